//! Builds an automaton breadth first. Each transition leads to an earlier state if neither the
//! table nor an example objects, and to a new state otherwise.
//!
//! An example travels along the transitions that are settled, and waits at the first that is not.
//! This is the folding of Oncina and García's RPNI, with the table as further evidence.

use grundy_base::{Budget, Result};
use hashbrown::HashMap;

use super::alphabet::Letter;
use super::ranking::Ranking;
use super::signature::{Head, Prefix, Signatures};
use super::{Example, Guess, Label};

/// The rest of an example's word, and its label.
type Demand<'e> = (&'e [Letter], Label);

struct Merger<'s, 'a, 'e> {
    signatures: &'s mut Signatures<'a>,
    letters: usize,
    /// The first word that leads to each state.
    words: Vec<Vec<Letter>>,
    prefixes: Vec<Prefix>,
    heads: Vec<Head>,
    labels: Vec<Option<Label>>,
    ranking: Ranking,
    /// The settled transitions, by state and then by letter.
    next: Vec<u32>,
    /// By transition.
    waiting: Vec<Vec<Demand<'e>>>,
    demanded: HashMap<(usize, &'e [Letter]), Label>,
    /// What to take back if the transition at hand turns out wrong.
    changes: Vec<Change>,
}

enum Change {
    Labelled(usize),
    Waits(usize),
}

/// An automaton that gets every example right, or `None` if it would have too many states.
pub(super) fn merge(
    signatures: &mut Signatures,
    examples: &[Example],
    max_states: usize,
    budget: &Budget,
) -> Result<Option<Guess>> {
    let mut merger = Merger {
        letters: signatures.alphabet.letters(),
        signatures,
        words: Vec::new(),
        prefixes: Vec::new(),
        heads: Vec::new(),
        labels: Vec::new(),
        ranking: Ranking::default(),
        next: Vec::new(),
        waiting: Vec::new(),
        demanded: HashMap::new(),
        changes: Vec::new(),
    };
    let own = merger.signatures.label(&[], &[]).map(|label| (&[][..], label));
    let start = merger.add_state(Vec::new());
    for demand in examples.iter().map(|example| (&example.word[..], example.label)).chain(own) {
        merger.send(start, demand);
    }
    while merger.next.len() < merger.waiting.len() {
        budget.check_time()?;
        merger.settle_next();
        if merger.words.len() > max_states {
            return Ok(None);
        }
    }
    Ok(Some(merger.finish()))
}

impl<'e> Merger<'_, '_, 'e> {
    fn add_state(&mut self, word: Vec<Letter>) -> usize {
        let prefix = self.signatures.prefix(&word);
        self.prefixes.push(prefix);
        self.heads.push(self.signatures.head(prefix));
        self.words.push(word);
        self.labels.push(None);
        self.ranking.add_state();
        self.waiting.resize(self.words.len() * self.letters, Vec::new());
        self.words.len() - 1
    }

    fn word_of(&self, transition: usize) -> Vec<Letter> {
        let (state, letter) = (transition / self.letters, transition % self.letters);
        [&self.words[state][..], &[letter as Letter]].concat()
    }

    fn settle_next(&mut self) {
        let transition = self.next.len();
        let word = self.word_of(transition);
        let mut demands = std::mem::take(&mut self.waiting[transition]);
        demands.extend(self.signatures.label(&word, &[]).map(|label| (&[][..], label)));
        let prefix = self.signatures.prefix(&word);
        let head = self.signatures.head(prefix);
        // Far from the start the table says little, so the likeliest state that it allows is taken.
        let mut ranking = std::mem::take(&mut self.ranking);
        ranking.leave(transition / self.letters);
        let mut tried = 0;
        let target = ranking.states().find(|&state| {
            tried += 1;
            head.allows(&self.heads[state])
                && self.signatures.are_alike(prefix, self.prefixes[state])
                && self.settle(state, &demands)
        });
        self.signatures.work += 20 + tried / 2;
        self.ranking = ranking;
        if let Some(state) = target {
            return self.ranking.count_use(state);
        }
        // The demands came through one transition, so they agree with one another.
        let state = self.add_state(word);
        self.next.push(state as u32);
        for demand in demands {
            self.send(state, demand);
        }
    }

    /// Leads the next transition to a state, if that meets the demands.
    fn settle(&mut self, state: usize, demands: &[Demand<'e>]) -> bool {
        self.changes.clear();
        self.next.push(state as u32);
        let fits =
            demands.iter().all(|&demand| self.allows(state, demand) && self.send(state, demand));
        if !fits {
            self.take_back();
        }
        fits
    }

    fn allows(&mut self, state: usize, (rest, label): Demand) -> bool {
        self.signatures.label(&self.words[state], rest).is_none_or(|known| known == label)
    }

    /// Follows a demand from a state, and says whether it can be met.
    fn send(&mut self, mut state: usize, (mut rest, label): Demand<'e>) -> bool {
        loop {
            if rest.is_empty() {
                if let Some(known) = self.labels[state] {
                    return known == label;
                }
                self.labels[state] = Some(label);
                self.changes.push(Change::Labelled(state));
                // Least significant digit first, the word may go on with zeros.
                if !self.signatures.alphabet.is_least_first() {
                    return true;
                }
            }
            let transition = state * self.letters + usize::from(*rest.first().unwrap_or(&0));
            rest = rest.get(1..).unwrap_or(&[]);
            match self.next.get(transition) {
                Some(&next) => state = next as usize,
                None => return self.wait(transition, (rest, label)),
            }
        }
    }

    fn wait(&mut self, transition: usize, (rest, label): Demand<'e>) -> bool {
        if let Some(&known) = self.demanded.get(&(transition, rest)) {
            return known == label;
        }
        let word = self.word_of(transition);
        if self.signatures.label(&word, rest).is_some_and(|known| known != label) {
            return false;
        }
        self.demanded.insert((transition, rest), label);
        self.waiting[transition].push((rest, label));
        self.changes.push(Change::Waits(transition));
        true
    }

    fn take_back(&mut self) {
        self.next.pop();
        for change in self.changes.drain(..) {
            match change {
                Change::Labelled(state) => self.labels[state] = None,
                Change::Waits(transition) => {
                    if let Some((rest, _)) = self.waiting[transition].pop() {
                        self.demanded.remove(&(transition, rest));
                    }
                }
            }
        }
    }

    /// A state of which nothing is known says what zeros lead to.
    fn finish(self) -> Guess {
        let after_zeros = |state: usize| {
            let path = std::iter::successors(Some(state), |state| {
                Some(self.next[state * self.letters] as usize)
            });
            path.take(self.labels.len()).find_map(|state| self.labels[state])
        };
        let labels =
            (0..self.labels.len()).map(|state| after_zeros(state).unwrap_or(Label::NOTHING));
        let Signatures { alphabet, encoding, .. } = *self.signatures;
        Guess {
            alphabet,
            encoding,
            letters: self.letters,
            labels: labels.collect(),
            next: self.next,
        }
    }
}
