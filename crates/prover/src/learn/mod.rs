//! Guesses an automaton from a table. Nothing here is trusted: the prover checks every guess.
//!
//! A state stands for the first digits of a position, and two such prefixes get one state if the
//! table shows no difference between what can follow them (`merge`). A guess is then tested on the
//! table, and each mistake becomes an example that the next guess has to get right.

mod alphabet;
mod data;
mod encoding;
mod guess;
mod merge;
mod ranking;
mod signature;

use fastrand::Rng;
use grundy_automata::Numeration;
use grundy_base::{Budget, Result};

use alphabet::{Alphabet, Letter};
pub(crate) use data::Data;
use encoding::Label;
pub(crate) use encoding::{Encoding, Guide};
pub(crate) use guess::Guess;
use signature::Signatures;

/// The transitions of a guess are listed letter by letter, so neither may be too many.
const MAX_LETTERS: usize = 1 << alphabet::MAX_TRACKS;
const MAX_TRANSITIONS: usize = 32_000;
/// The mistakes of one guess that are turned into examples.
const MISTAKES_AT_ONCE: usize = 48;
/// The words that a guess accepts are tested too, since few random words are accepted.
const ACCEPTED_WORDS: usize = 1000;
const VARIATIONS: usize = 200;

/// A word and what the automaton has to say of it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Example {
    word: Vec<Letter>,
    label: Label,
}

/// Learns one encoding in one numeration from one table.
pub(crate) struct Learner<'a> {
    signatures: Signatures<'a>,
    /// Rows of the table, the shortest first.
    tests: Vec<Example>,
    examples: Vec<Example>,
    random: Rng,
}

pub(crate) enum Fit {
    /// It agrees with all examples and tests.
    Guess(Guess),
    TooManyStates(usize),
    /// The work ran out, at a guess with so many states.
    Unsettled(usize),
}

impl<'a> Learner<'a> {
    pub fn can_read(encoding: Encoding, numeration: Numeration, dimension: usize) -> bool {
        let letters =
            (numeration.base.digit_count() as usize).checked_pow(encoding.tracks(dimension) as u32);
        letters.is_some_and(|letters| letters <= MAX_LETTERS)
    }

    pub fn new(data: &'a Data, encoding: Encoding, numeration: Numeration) -> Self {
        let alphabet = Alphabet::new(numeration, encoding.tracks(data.rules.dimension()));
        let mut random = Rng::with_seed(0);
        let signatures = Signatures::new(data, encoding, alphabet, &mut random);
        let mut learner = Self { signatures, tests: Vec::new(), examples: Vec::new(), random };
        let rows = data.rows().iter();
        learner.tests = rows.filter_map(|(tuple, value)| learner.example(tuple, *value)).collect();
        learner
    }

    /// The work done so far, in units of about 10 ns.
    pub fn work(&self) -> u64 {
        self.signatures.work
    }

    /// The word for a tuple with its true value, or `None` if it is no position.
    pub fn example(&self, tuple: &[u64], value: Option<u64>) -> Option<Example> {
        let Signatures { alphabet, encoding, .. } = &self.signatures;
        if !encoding.has_value_track() {
            let label = value.map_or(Label::NOTHING, |value| encoding.label(tuple, value));
            return Some(Example { word: alphabet.spell(tuple.iter().copied())?, label });
        }
        let word = alphabet.spell(tuple.iter().copied().chain([encoding.track(value?)?]))?;
        Some(Example { word, label: Label::ACCEPT })
    }

    /// The word that says that a position does not have this number on the value's track.
    pub fn counterexample(&self, tuple: &[u64], track: u64) -> Option<Example> {
        let word = self.signatures.alphabet.spell(tuple.iter().copied().chain([track]))?;
        Some(Example { word, label: Label::NOTHING })
    }

    /// Tests every later guess on so many more random rows.
    pub fn add_tests(&mut self, count: usize) {
        let data = self.signatures.data;
        for _ in 0..count {
            let tuple = data.random_tuple(&mut self.random);
            self.tests.extend(self.example(&tuple, data.table.get(&tuple)));
        }
        self.tests.sort_by_key(|test| test.word.len());
    }

    /// What a guess says of words like `near` whose coordinates sum to less than `total`.
    pub fn variations(&mut self, guess: &Guess, near: &Example, total: u64) -> Vec<Example> {
        let (alphabet, dimension) =
            (self.signatures.alphabet, self.signatures.data.rules.dimension());
        let (random, length) = (&mut self.random, near.word.len().max(1));
        let mut words = guess.accepted_words(VARIATIONS / 4, length, random);
        for _ in 0..VARIATIONS {
            let mut word = near.word.clone();
            word.resize(length, 0);
            for _ in 0..1 << random.u32(..=length.ilog2() + 1) {
                word[random.usize(..length)] = random.u16(..alphabet.letters() as u16);
            }
            words.push(word[random.usize(..length)..].to_vec());
            words.push(word[..=random.usize(..length)].to_vec());
            words.push(word);
        }
        let is_below = |word: &&Vec<Letter>| {
            let add = |sum: u64, code| sum.checked_add(alphabet.numeration.base.decode(code)?);
            (alphabet.piece(word))
                .and_then(|piece| piece.codes.into_iter().take(dimension).try_fold(0, add))
                .is_some_and(|sum| sum < total)
        };
        let example = |word: &Vec<Letter>| Example {
            word: alphabet.trim(word).to_vec(),
            label: guess.label(word),
        };
        let examples: Vec<Example> = words.iter().filter(is_below).map(example).collect();
        // Within the table, the table knows better.
        examples.into_iter().filter(|e| self.signatures.label(&[], &e.word).is_none()).collect()
    }

    /// Tests every later guess on these.
    pub fn expect(&mut self, tests: &[Example]) {
        self.tests.extend_from_slice(tests);
    }

    pub fn teach(&mut self, example: Example) {
        self.signatures.add_suffixes(&example.word);
        self.examples.push(example);
    }

    /// Guesses until the tests pass, or the work has reached `most`.
    pub fn fit(&mut self, max_states: usize, most: u64, budget: &Budget) -> Result<Fit> {
        let max_states = max_states.min(MAX_TRANSITIONS / self.signatures.alphabet.letters());
        loop {
            let Some(guess) =
                merge::merge(&mut self.signatures, &self.examples, max_states, budget)?
            else {
                return Ok(Fit::TooManyStates(max_states));
            };
            let mistakes = self.mistakes(&guess);
            if mistakes.is_empty() {
                return Ok(Fit::Guess(guess));
            } else if self.work() > most {
                return Ok(Fit::Unsettled(guess.states()));
            }
            mistakes.into_iter().for_each(|mistake| self.teach(mistake));
        }
    }

    fn mistakes(&mut self, guess: &Guess) -> Vec<Example> {
        let wrong = self.tests.iter().filter(|test| !guess.agrees(test));
        let mut mistakes: Vec<Example> = wrong.take(MISTAKES_AT_ONCE).cloned().collect();
        self.signatures.work += 3 * self.tests.len() as u64;
        if !matches!(self.signatures.encoding, Encoding::Residue(_)) {
            let (alphabet, longest) = (self.signatures.alphabet, self.signatures.digits() + 1);
            let words = guess.accepted_words(ACCEPTED_WORDS, longest, &mut self.random);
            self.signatures.work +=
                50 * words.len() as u64 + (guess.transitions() * longest) as u64;
            let wrong = words
                .into_iter()
                .filter(|word| self.signatures.label(&[], word) == Some(Label::NOTHING));
            for word in wrong.take(MISTAKES_AT_ONCE) {
                let word = alphabet.trim(&word).to_vec();
                let mistake = Example { word, label: Label::NOTHING };
                if !mistakes.contains(&mistake) {
                    mistakes.push(mistake);
                }
            }
        }
        mistakes
    }
}
