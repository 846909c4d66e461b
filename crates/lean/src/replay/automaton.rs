//! Automata as plain tables, built the way the checker replays them. They read the most
//! significant digits first.

use std::hash::Hash;

use grundy_automata::{Base, Listing};
use grundy_base::{Budget, Error, Result};
use hashbrown::HashMap;

/// Lean would need hours for anything near these.
const MOST_TRANSITIONS: usize = 1 << 24;
const MOST_STATES: usize = 1 << 18;
const MOST_LETTER_BITS: usize = 13;

/// A letter has one digit for each track, that of the first track foremost. State 0 is the start.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Automaton {
    pub tracks: usize,
    pub letters: usize,
    next: Vec<u32>,
    pub accepts: Vec<bool>,
}

/// An automaton with the states of the construction that it is the smallest form of.
pub struct Built<S> {
    pub automaton: Automaton,
    /// The tracks of the construction that make a difference.
    pub kept: Vec<usize>,
    /// Each with the state of `automaton` that it has become.
    pub states: Vec<(S, u32)>,
    /// The pairs of those states that some letter joins. Lean takes a step for each.
    pub edges: usize,
}

/// A numeration, as the checker has it.
#[derive(Clone, Copy)]
pub struct Digits<'a> {
    pub base: Base,
    pub budget: &'a Budget,
}

fn too_large(what: &str) -> Error {
    Error::too_large(format!("the proof is too large for Lean: one of its automata has {what}"))
}

impl Automaton {
    pub fn states(&self) -> usize {
        self.accepts.len()
    }

    pub fn row(&self, state: u32) -> &[u32] {
        &self.next[state as usize * self.letters..][..self.letters]
    }

    /// For each state, the number of its class. That of the start is 0.
    fn classes(&self, budget: &Budget) -> Result<Vec<u32>> {
        let (mut classes, mut count) =
            (Vec::from_iter(self.accepts.iter().map(|&own| u32::from(own))), 0);
        loop {
            budget.check_time()?;
            let mut known = HashMap::new();
            let class = |state: usize| {
                let targets = self.row(state as u32).iter().map(|&next| classes[next as usize]);
                let fresh = known.len() as u32;
                *known.entry(Vec::from_iter(targets.chain([classes[state]]))).or_insert(fresh)
            };
            classes = (0..self.states()).map(class).collect();
            if std::mem::replace(&mut count, known.len()) == known.len() {
                return Ok(classes);
            }
        }
    }
}

impl Digits<'_> {
    pub fn count(self) -> usize {
        self.base.digit_count() as usize
    }

    pub fn bits(self) -> usize {
        (self.count() - 1).ilog2() as usize + 1
    }

    /// The number of kinds of digits. Without a radix, the highest digit is a kind of its own.
    pub fn memory(self) -> usize {
        if self.base.radix().is_some() { 1 } else { 2 }
    }

    pub fn kind(self, digit: usize) -> usize {
        usize::from(self.memory() > 1 && digit + 1 == self.count())
    }

    /// The digits below this may follow one of a kind.
    pub fn room(self, kind: usize) -> usize {
        if kind == 0 { self.count() } else { 1 }
    }

    /// Whether a word may end with a digit of this kind.
    pub fn ends(self, kind: usize) -> bool {
        kind as i64 <= self.before()
    }

    /// What stands for a weight before that of the units.
    pub fn before(self) -> i64 {
        if self.base.radix().is_some() { 1 } else { self.base.first_weights()[0] }
    }

    pub fn name(self) -> String {
        match (self.base.radix(), self.base.recurrence()) {
            (Some(2), _) => "binary".to_owned(),
            (Some(radix), _) => format!("radix {radix} {}", self.bits()),
            (None, [a, _]) => format!("ostrowski {a} {} {}", self.before(), self.bits()),
        }
    }

    /// The digits of each letter.
    pub fn letters(self, tracks: usize) -> Result<Vec<Vec<usize>>> {
        if tracks * self.bits() > MOST_LETTER_BITS {
            return Err(too_large(&format!(
                "{tracks} tracks, and the limit is {}",
                MOST_LETTER_BITS / self.bits()
            )));
        }
        let digit = |letter: usize, track: usize| {
            letter / self.count().pow((tracks - 1 - track) as u32) % self.count()
        };
        Ok((0..self.count().pow(tracks as u32))
            .map(|letter| (0..tracks).map(|track| digit(letter, track)).collect())
            .collect())
    }

    /// For each letter, what an automaton reads whose tracks are at these places.
    fn views(self, tracks: usize, places: &[usize]) -> Result<Vec<usize>> {
        let view = |digits: Vec<usize>| {
            places.iter().fold(0, |letter, &place| letter * self.count() + digits[place])
        };
        Ok(self.letters(tracks)?.into_iter().map(view).collect())
    }

    /// The states that `step` leads to from `start`.
    pub fn build<S: Clone + Eq + Hash>(
        self,
        tracks: usize,
        start: S,
        step: impl Fn(&S, usize) -> S,
        accepts: impl Fn(&S) -> bool,
    ) -> Result<Built<S>> {
        let letters = self.letters(tracks)?.len();
        let (mut states, mut numbers) =
            (vec![start.clone()], HashMap::<S, u32>::from([(start, 0)]));
        let (mut next, mut edges) = (Vec::new(), 0);
        while let Some(state) = states.get(next.len() / letters).cloned() {
            self.budget.check_time()?;
            if states.len() > MOST_STATES.min(MOST_TRANSITIONS / letters) {
                return Err(too_large(&format!(
                    "over {} states",
                    MOST_STATES.min(MOST_TRANSITIONS / letters)
                )));
            }
            let mut number = |letter| {
                *numbers.entry(step(&state, letter)).or_insert_with_key(|new| {
                    states.push(new.clone());
                    states.len() as u32 - 1
                })
            };
            let mut row = Vec::from_iter((0..letters).map(&mut number));
            next.extend(&row);
            row.sort_unstable();
            edges += row.chunk_by(|a, b| a == b).count();
        }
        let whole =
            Automaton { tracks, letters, next, accepts: states.iter().map(accepts).collect() };
        let classes = whole.classes(self.budget)?;
        let mut firsts = Vec::new();
        for (state, &class) in (0..).zip(&classes) {
            firsts.extend((class as usize == firsts.len()).then_some(state));
        }
        let target = |state: u32, letter: usize| classes[whole.row(state)[letter] as usize];
        let weight = |track: usize| self.count().pow((tracks - 1 - track) as u32);
        let without = |letter: usize, track: usize| {
            letter - letter / weight(track) % self.count() * weight(track)
        };
        let matters = |&track: &usize| {
            firsts.iter().any(|&state| {
                (0..letters)
                    .any(|letter| target(state, letter) != target(state, without(letter, track)))
            })
        };
        let kept = Vec::from_iter((0..tracks).filter(matters));
        let widened = |digits: Vec<usize>| {
            digits.iter().zip(&kept).map(|(digit, &track)| digit * weight(track)).sum()
        };
        let wide: Vec<usize> = self.letters(kept.len())?.into_iter().map(widened).collect();
        let automaton = Automaton {
            tracks: kept.len(),
            letters: wide.len(),
            next: firsts
                .iter()
                .flat_map(|&state| wide.iter().map(move |&letter| target(state, letter)))
                .collect(),
            accepts: firsts.iter().map(|&state| whole.accepts[state as usize]).collect(),
        };
        Ok(Built { automaton, kept, states: states.into_iter().zip(classes).collect(), edges })
    }

    /// That of a listing which reads the most significant digits first.
    pub fn of_listing(self, listing: &Listing) -> Result<Built<u32>> {
        let letters = self.letters(listing.tracks.len())?;
        let step =
            |&state: &u32, letter: usize| listing.follow(state, |column| letters[letter][column]);
        self.build(listing.tracks.len(), 0, step, |&state| listing.states[state as usize].accepting)
    }

    /// Each side is an automaton with the places of its tracks.
    pub fn product(
        self,
        tracks: usize,
        sides: [(&Automaton, &[usize]); 2],
        op: impl Fn(bool, bool) -> bool,
    ) -> Result<Built<[u32; 2]>> {
        let [(a, first), (b, second)] = sides;
        let (first, second) = (self.views(tracks, first)?, self.views(tracks, second)?);
        let step =
            |&[p, q]: &[u32; 2], letter: usize| [a.row(p)[first[letter]], b.row(q)[second[letter]]];
        self.build(tracks, [0, 0], step, |&[p, q]| op(a.accepts[p as usize], b.accepts[q as usize]))
    }

    /// Says that some number at place 0 leads `of` to a state whose answer is `wanted`. A state is a
    /// set of guesses, in words of 64. With it comes how many more digits that number may need.
    pub fn projection(
        self,
        tracks: usize,
        of: &Automaton,
        places: &[usize],
        wanted: bool,
    ) -> Result<(Built<Vec<u64>>, usize)> {
        let (views, memory) = (self.views(tracks + 1, places)?, self.memory());
        let (letters, words) = (views.len() / self.count(), (of.states() * memory).div_ceil(64));
        let step = |set: &Vec<u64>, letter: usize| {
            let mut next = vec![0; words];
            for guess in members(set) {
                for digit in 0..self.room(guess % memory) {
                    let state = of.row((guess / memory) as u32)[views[digit * letters + letter]];
                    let guess = state as usize * memory + self.kind(digit);
                    next[guess / 64] |= 1 << (guess % 64);
                }
            }
            next
        };
        let (mut start, mut zeros) = (vec![0; words], 0);
        start[0] = 1;
        while step(&start, 0) != start {
            (start, zeros) = (step(&start, 0), zeros + 1);
        }
        let accepts = |set: &Vec<u64>| {
            members(set)
                .any(|guess| of.accepts[guess / memory] == wanted && self.ends(guess % memory))
        };
        Ok((self.build(tracks, start, step, accepts)?, zeros))
    }
}

pub fn members(set: &[u64]) -> impl Iterator<Item = usize> + '_ {
    set.iter().enumerate().flat_map(|(k, &word)| {
        let rests = std::iter::successors(Some(word), |&rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(move |rest| k * 64 + rest.trailing_zeros() as usize)
    })
}
