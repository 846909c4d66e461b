//! Finite sets.

use std::ops::Range;

use crate::automaton::first_tracks;
use crate::diagram::{Graph, Link};
use crate::numeration::digit_at;
use crate::{Automaton, Base, Context, Order, Result, Track};

impl Context<'_> {
    /// The set of `tuples`, each of which has one number for each of `tracks`.
    pub fn from_tuples(&mut self, tracks: &[Track], tuples: &[Vec<u64>]) -> Result<Automaton> {
        assert!(tuples.iter().all(|tuple| tuple.len() == tracks.len()), "tuple of another length");
        self.begin(&[])?;
        if tracks.is_empty() || tuples.is_empty() {
            return Ok(self.constant(!tuples.is_empty()));
        }
        let base = self.numeration.base;
        let largest = tuples.iter().flatten().fold(0, |largest, &number| number.max(largest));
        let length = base.digits(&largest.into()).len();
        let mut words = Vec::with_capacity(tuples.len());
        for tuple in tuples {
            let mut word = vec![0; length * tracks.len()];
            self.spend(4 * tracks.len() + word.len() / 8, || words.len() * (word.len() + 32))?;
            for (column, &number) in tuple.iter().enumerate() {
                for (place, digit) in base.digits(&number.into()).into_iter().enumerate() {
                    word[place * tracks.len() + column] = digit;
                }
            }
            words.push(word);
        }
        let automaton = self.finite_set(&first_tracks(tracks.len()), length, words)?;
        self.place_on(&automaton, tracks)
    }

    /// The set of `words` of `length` letters, least significant first, over ascending `tracks`.
    pub(crate) fn finite_set(
        &mut self,
        tracks: &[Track],
        length: usize,
        mut words: Vec<Vec<u8>>,
    ) -> Result<Automaton> {
        self.levels(tracks.len())?;
        words.sort_unstable();
        let mut trie = Trie {
            base: self.numeration.base,
            width: tracks.len(),
            length,
            states: vec![(0, 0..words.len()), (0, 0..0)],
            words,
            graph: Graph::default(),
        };
        while let Some((place, range)) = trie.states.get(trie.graph.roots.len()).cloned() {
            let before = trie.graph.nodes.len();
            // If a word has only zeros left, it is the first of those that share its beginning.
            let first = trie.words[range.clone()].first();
            let accepting = first
                .is_some_and(|word| word.iter().skip(place * trie.width).all(|&digit| digit == 0));
            trie.graph.accepting.push(accepting);
            let root = trie.link(place, 0, range);
            trie.graph.roots.push(root);
            let units = 1 + 3 * (trie.graph.nodes.len() - before);
            self.spend(units, || trie.graph.bytes() + size_of_val(&trie.states[..]))?;
        }
        let automaton = self.minimise(trie.graph, tracks)?;
        match self.numeration.order {
            Order::LeastFirst => self.settle(automaton),
            Order::MostFirst => self.turn(automaton),
        }
    }
}

const DEAD: Link = 1;

struct Trie {
    base: Base,
    width: usize,
    length: usize,
    words: Vec<Vec<u8>>,
    /// The number of letters read, and the words that begin with them.
    states: Vec<(usize, Range<usize>)>,
    graph: Graph,
}

impl Trie {
    fn link(&mut self, place: usize, column: usize, mut range: Range<usize>) -> Link {
        if range.is_empty() {
            return DEAD;
        } else if column == self.width && place == self.length {
            // Padding keeps the automaton in the state that is being built.
            return self.graph.roots.len() as Link;
        } else if column == self.width {
            self.states.push((place + 1, range));
            return self.states.len() as Link - 1;
        }
        let at = place * self.width + column;
        let mut children = vec![DEAD; self.base.digit_count() as usize];
        while !range.is_empty() {
            let words = &self.words[range.clone()];
            let digit = digit_at(&words[0], at);
            let end = range.start + words.partition_point(|word| digit_at(word, at) == digit);
            children[usize::from(digit)] = self.link(place, column + 1, range.start..end);
            range.start = end;
        }
        self.graph.digit_node(self.base.bits(), column, &children)
    }
}
