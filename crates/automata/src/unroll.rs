//! The words of one length, as a layered graph that reads one digit of one track at each step.

use std::ops::RangeInclusive;

use crate::diagram::Link;
use crate::hash::PairMap;
use crate::{Automaton, Context, Result};

/// Joins a vertex before a step to one after it. Each layer numbers its vertices from zero.
#[derive(Clone, Copy)]
pub(crate) struct Arrow {
    pub from: u32,
    pub to: u32,
    pub digit: u8,
}

pub(crate) struct Unrolled<'a> {
    a: &'a Automaton,
    /// The arrows of each step, sorted by their origin and then by digit.
    pub steps: Vec<Vec<Arrow>>,
    /// What the vertices of the last layer stand for: states, between two letters.
    pub last: Vec<Link>,
    known: PairMap,
    bytes: usize,
}

impl<'a> Unrolled<'a> {
    pub fn new(a: &'a Automaton, start: Vec<Link>) -> Self {
        Self { a, steps: Vec::new(), last: start, known: PairMap::with_capacity(0), bytes: 0 }
    }

    /// Goes from the states of the last layer to their diagrams.
    pub fn begin_letter(&mut self) {
        self.last.iter_mut().for_each(|state| *state = self.a.graph.roots[*state as usize]);
    }

    /// Reads any of `digits` in `column`, or on a track that the automaton ignores. It follows an
    /// arrow only if `wanted` agrees, given the link that it leads to.
    pub fn step(
        &mut self,
        context: &mut Context,
        column: Option<usize>,
        digits: RangeInclusive<u8>,
        wanted: impl Fn(Link) -> bool,
    ) -> Result<()> {
        let bits = self.a.numeration.base.bits();
        let (mut arrows, mut next) = (Vec::new(), Vec::new());
        self.known.reset(self.last.len());
        for (from, &link) in (0..).zip(&self.last) {
            context
                .spend(2 * digits.len(), || self.bytes + self.known.bytes() + 16 * arrows.len())?;
            for digit in digits.clone() {
                let link =
                    column.map_or(link, |column| self.a.graph.follow(link, bits, column, digit));
                if wanted(link) {
                    let to = self.known.get_or_insert(link, 0, next.len() as u32);
                    if to as usize == next.len() {
                        next.push(link);
                    }
                    arrows.push(Arrow { from, to, digit });
                }
            }
        }
        self.bytes += 32 + arrows.capacity() * size_of::<Arrow>();
        self.steps.push(arrows);
        self.last = next;
        Ok(())
    }

    pub fn accepts(&self) -> bool {
        self.last.iter().any(|&state| self.a.is_accepting(state))
    }

    /// The steps, with only the arrows that lie on the way to an accepting state.
    pub fn trim(mut self) -> Vec<Vec<Arrow>> {
        let mut alive: Vec<bool> =
            self.last.iter().map(|&state| self.a.is_accepting(state)).collect();
        for arrows in self.steps.iter_mut().rev() {
            arrows.retain(|arrow| alive.get(arrow.to as usize) == Some(&true));
            alive.clear();
            alive.resize(arrows.last().map_or(0, |arrow| arrow.from as usize + 1), false);
            arrows.iter().for_each(|arrow| alive[arrow.from as usize] = true);
        }
        self.steps
    }
}
