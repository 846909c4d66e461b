//! A finished automaton.

use std::sync::Arc;

use dashu_int::UBig;

use crate::diagram::{Graph, Link, NONE};
use crate::numeration::digit_at;
use crate::{Numeration, Track};

/// A set of tuples of natural numbers. Equal sets in one numeration are `==`; cloning is cheap.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct Automaton {
    pub(crate) numeration: Numeration,
    /// Ascending. The graph knows a track only by its place in this list, its *column*.
    pub(crate) tracks: Arc<[Track]>,
    /// Minimal, with states and nodes in canonical order and nodes sorted by level, deepest first.
    pub(crate) graph: Arc<Graph>,
    /// The graph's start never accepts, so that a set shares its graph with its complement.
    pub(crate) negated: bool,
}

impl Automaton {
    pub(crate) fn constant(numeration: Numeration, value: bool) -> Self {
        let graph = Graph { accepting: vec![false], roots: vec![0], nodes: Vec::new() };
        Self { numeration, tracks: Arc::default(), graph: Arc::new(graph), negated: value }
    }

    pub fn numeration(&self) -> Numeration {
        self.numeration
    }

    /// The tracks that membership depends on, ascending.
    pub fn tracks(&self) -> &[Track] {
        &self.tracks
    }

    /// The number of states, with the one that rejects everything.
    pub fn states(&self) -> usize {
        self.graph.roots.len()
    }

    /// The number of nodes in the transition diagrams.
    pub fn nodes(&self) -> usize {
        self.graph.nodes.len()
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> u64 {
        (size_of::<Graph>() + self.graph.bytes() + size_of_val(self.tracks())) as u64
    }

    pub fn is_empty(&self) -> bool {
        self.states() == 1 && !self.negated
    }

    pub fn is_universal(&self) -> bool {
        self.states() == 1 && self.negated
    }

    /// Whether the tuple is in the set. A track without a value is zero.
    pub fn accepts(&self, values: &[(Track, UBig)]) -> bool {
        let Numeration { base, order } = self.numeration;
        let digits_of = |track: &Track| {
            let value = values.iter().find(|(other, _)| other == track);
            value.map_or(Vec::new(), |(_, value)| base.digits(value))
        };
        let columns: Vec<Vec<u8>> = self.tracks.iter().map(digits_of).collect();
        let length = columns.iter().map(Vec::len).max().unwrap_or(0);
        let mut link = 0;
        for time in 0..length {
            link = self.graph.roots[link as usize];
            for (column, digits) in columns.iter().enumerate() {
                let digit = digit_at(digits, order.place(time, length));
                link = self.graph.follow(link, base.bits(), column, digit);
            }
        }
        self.is_accepting(link)
    }

    #[inline]
    pub(crate) fn is_accepting(&self, state: Link) -> bool {
        self.graph.accepting[state as usize] != self.negated
    }

    /// The state that gives `answer` whatever follows, or [`NONE`].
    pub(crate) fn sink(&self, answer: bool) -> Link {
        let mut states = (0..).zip(&self.graph.roots);
        let sink =
            states.find(|&(state, &root)| root == state && self.is_accepting(state) == answer);
        sink.map_or(NONE, |(state, _)| state)
    }

    pub(crate) fn column(&self, track: Track) -> Option<usize> {
        self.tracks.binary_search(&track).ok()
    }

    pub(crate) fn complement(&self) -> Self {
        Self { negated: !self.negated, ..self.clone() }
    }
}

/// The different tracks among `tracks`, ascending.
pub(crate) fn ascending(tracks: impl IntoIterator<Item = Track>) -> Vec<Track> {
    let mut tracks: Vec<Track> = tracks.into_iter().collect();
    tracks.sort_unstable();
    tracks.dedup();
    tracks
}

/// The tracks 0, 1, ..., on which a relation is built before it is renamed.
pub(crate) fn first_tracks(count: usize) -> Vec<Track> {
    (0..count as Track).collect()
}
