//! The automaton of `factors · xs ≤ most`, with the bounds by which the checker believes it.

use std::collections::BinaryHeap;

use grundy_base::Result;

use super::automaton::{Automaton, Digits};
use crate::print::listed;

/// With `n` digits to come, those that were read are worth `u` weights of place `n` and `v` of the
/// place below it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Read {
    Worth(i64, i64),
    Settled(bool),
}

impl Digits<'_> {
    /// What each letter adds.
    fn sums(self, factors: &[i64]) -> Result<Vec<i64>> {
        let sum = |digits: Vec<usize>| {
            digits.iter().zip(factors).map(|(&digit, factor)| digit as i64 * factor).sum()
        };
        Ok(self.letters(factors.len())?.into_iter().map(sum).collect())
    }

    /// No factor is 0 and the answer is not always the same, so every track is kept.
    pub fn linear(self, factors: &[i64], most: i64) -> Result<Automaton> {
        let (sums, [a, b]) = (self.sums(factors)?, self.base.recurrence());
        let [least, greatest] =
            [sums.iter().min(), sums.iter().max()].map(|sum| sum.copied().unwrap_or(0));
        let never_falls = |u: i64, v: i64, least: i64| match b {
            0 => (a - 1) * u + least >= 0,
            _ => u.min(v) + least >= 0,
        };
        let settled = |u: i64, v: i64| match u + v * self.before() <= most {
            true if never_falls(-u, -v, -greatest) => Read::Settled(true),
            false if never_falls(u, v, least) => Read::Settled(false),
            _ => Read::Worth(u, v),
        };
        let step = |read: &Read, letter: usize| match *read {
            Read::Worth(u, v) => settled(a * u + v + sums[letter], b * u),
            done => done,
        };
        let accepts = |read: &Read| match *read {
            Read::Worth(u, v) => u + v * self.before() <= most,
            Read::Settled(answer) => answer,
        };
        Ok(self.build(factors.len(), Read::Worth(0, 0), step, accepts)?.automaton)
    }

    /// The `Bounds` that show that the automaton answers `answer` only where the sum is small enough.
    pub fn bounds(self, automaton: &Automaton, factors: &[i64], answer: bool) -> Result<String> {
        let (sums, [a, b]) = (self.sums(factors)?, self.base.recurrence());
        let is_dead = |&state: &u32| {
            automaton.accepts[state as usize] != answer
                && automaton.row(state).iter().all(|&next| next == state)
        };
        let (mut known, mut open) =
            (vec![Vec::new(); automaton.states()], BinaryHeap::from([(0, 0, 0u32)]));
        while let Some((u, v, state)) = open.pop() {
            self.budget.check_time()?;
            let own: &mut Vec<(i64, i64)> = &mut known[state as usize];
            if is_dead(&state) || own.iter().any(|bound| u <= bound.0 && v <= bound.1) {
                continue;
            }
            own.retain(|bound| bound.0 > u || bound.1 > v);
            own.push((u, v));
            open.extend(
                automaton
                    .row(state)
                    .iter()
                    .zip(&sums)
                    .map(|(&next, sum)| (a * u + v + sum, b * u, next)),
            );
        }
        let triples = known
            .iter()
            .enumerate()
            .flat_map(|(state, own)| own.iter().map(move |(u, v)| format!("({state}, {u}, {v})")));
        Ok(format!(
            "⟨[{}], [{}]⟩",
            listed((0..automaton.states() as u32).filter(is_dead)),
            listed(triples)
        ))
    }
}
