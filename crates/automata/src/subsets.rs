//! The subset construction, on diagrams.
//!
//! A set of links is kept sorted. States then come first and the nodes of the topmost level last,
//! so splitting a set on its next level touches only its tail.

use crate::diagram::{Graph, Link, NONE, Node, index, is_state};
use crate::hash::ListMap;
use crate::{Context, Result};

/// A nondeterministic automaton.
pub(crate) struct Choices<'a> {
    /// Sorted by level, deepest first.
    pub nodes: &'a [Node],
    /// For each level, whether its bit is guessed instead of read.
    pub guessed: &'a [bool],
    /// A state that can be left out of every set, or `NONE`.
    pub dead: Link,
    /// A state that accepts everything, and so makes the rest of a set irrelevant, or `NONE`.
    pub universal: Link,
}

impl Context<'_> {
    /// The deterministic graph that starts in all of `start`, where `roots` gives the diagrams of a
    /// state. A set accepts if one of its states does.
    pub(crate) fn determinise<'r>(
        &mut self,
        choices: Choices,
        start: Vec<Link>,
        roots: impl Fn(Link) -> &'r [Link],
        accepts: impl Fn(Link) -> bool,
    ) -> Result<Graph> {
        let expected = (2 * choices.nodes.len() + 8).min(1 << 12);
        let mut subsets = Subsets {
            context: self,
            choices,
            stack: start,
            known: ListMap::with_capacity(expected),
            sets: Vec::with_capacity(expected),
            graph: Graph { nodes: Vec::with_capacity(expected), ..Graph::default() },
        };
        subsets.stack.reserve(64);
        subsets.link(0)?;
        while let Some(&entry) = subsets.sets.get(subsets.graph.roots.len()) {
            let set = subsets.known.list(entry);
            subsets.graph.accepting.push(set.iter().any(|&state| accepts(state)));
            subsets.stack.extend(set.iter().flat_map(|&state| roots(state)));
            let root = subsets.link(0)?;
            subsets.graph.roots.push(root);
        }
        Ok(subsets.graph)
    }
}

struct Subsets<'a, 'c> {
    context: &'a mut Context<'c>,
    choices: Choices<'a>,
    /// The sets that are being split, one after the other.
    stack: Vec<Link>,
    known: ListMap,
    /// The entry in `known` of each new state.
    sets: Vec<u32>,
    graph: Graph,
}

impl Subsets<'_, '_> {
    /// Takes the links from `start` on off the stack, and gives the diagram of their union.
    fn link(&mut self, start: usize) -> Result<Link> {
        let top = loop {
            self.tidy(start);
            let units = 2 + (self.stack.len() - start) / 2;
            self.context.spend(units, || {
                self.known.bytes() + self.graph.bytes() + 4 * (self.sets.len() + self.stack.len())
            })?;
            match self.top(start) {
                Some((level, tail)) if self.choices.guessed[level as usize] => {
                    for at in tail..self.stack.len() {
                        let node = self.choices.nodes[index(self.stack[at])];
                        self.stack[at] = node.low;
                        self.stack.push(node.high);
                    }
                }
                top => break top,
            }
        };
        let entry = self.known.entry(&self.stack[start..], self.context)?;
        if *self.known.value(entry) == NONE {
            *self.known.value(entry) = match top {
                None => {
                    self.sets.push(entry);
                    self.sets.len() as Link - 1
                }
                Some((level, tail)) => {
                    let end = self.stack.len();
                    self.stack.extend_from_within(start..);
                    for at in tail..end {
                        let node = self.choices.nodes[index(self.stack[at])];
                        self.stack[at - start + end] = node.low;
                        self.stack[at] = node.high;
                    }
                    let (low, high) = (self.link(end)?, self.link(start)?);
                    self.graph.node(level, low, high)
                }
            };
        }
        self.stack.truncate(start);
        Ok(*self.known.value(entry))
    }

    /// Sorts the set, and drops what adds nothing to it.
    #[inline]
    fn tidy(&mut self, start: usize) {
        let set = &mut self.stack[start..];
        set.sort_unstable();
        let (mut length, mut previous) = (0, NONE);
        for at in 0..set.len() {
            let link = set[at];
            if link == self.choices.universal {
                (set[0], length) = (link, 1);
                break;
            }
            set[length] = link;
            length += usize::from(link != previous && link != self.choices.dead);
            previous = link;
        }
        self.stack.truncate(start + length);
    }

    /// The topmost level in the set and the place where its nodes begin, unless all are states.
    #[inline]
    fn top(&self, start: usize) -> Option<(u32, usize)> {
        let level_of =
            |&link: &Link| (!is_state(link)).then(|| self.choices.nodes[index(link)].level);
        let set = &self.stack[start..];
        let level = level_of(set.last()?)?;
        let count = set.iter().rev().take_while(|link| level_of(link) == Some(level)).count();
        Some((level, self.stack.len() - count))
    }
}
