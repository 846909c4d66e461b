//! Counting the tuples of a finite set, and adding up their numbers.

use std::collections::BTreeMap;

use dashu_int::{IBig, UBig};

use crate::settle::InvalidDigit;
use crate::unroll::{Arrow, Unrolled};
use crate::{Automaton, Context, Relation, Result, Track};

/// The tuples that have the same numbers on some tracks, the *keys*.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    pub keys: Vec<UBig>,
    pub count: UBig,
    /// The sum over those tuples, for each track that is added up.
    pub sums: Vec<UBig>,
}

/// The words that lead to each vertex of a layer: their number, and then their sums so far.
type Layer = BTreeMap<u32, Vec<UBig>>;

impl Context<'_> {
    /// Counts the tuples on the tracks of `a`, apart for each tuple of `keys` that occurs. The set
    /// has to be finite, so unless it is empty it depends on the `keys` and the `summed` tracks.
    pub fn tally(&mut self, a: &Automaton, keys: &[Track], summed: &[Track]) -> Result<Vec<Tally>> {
        self.begin(&[a])?;
        if a.is_empty() {
            return Ok(Vec::new());
        }
        let is_bound = |track: &Track| a.tracks.contains(track);
        assert!(keys.iter().chain(summed).all(is_bound), "the set is finite");
        let numeration = self.numeration;
        let (length, width) = (self.longest(a)?, a.tracks.len());
        let steps = self.valid_words(a, length)?;
        let place_of = |step: usize| numeration.order.place(step / width, length);
        let weight = |place| numeration.base.number(&[vec![0; place], vec![1]].concat());
        let weights = Vec::from_iter((0..length).map(weight));

        let start = [vec![UBig::ONE], vec![UBig::ZERO; summed.len()]].concat();
        let mut pending = vec![(0, vec![UBig::ZERO; keys.len()], Layer::from([(0, start)]))];
        let mut found = Vec::new();
        while let Some((step, numbers, layer)) = pending.pop() {
            self.spend(8 * layer.len(), || 256 * (found.len() + pending.len() + layer.len()))?;
            let Some(arrows) = steps.get(step) else {
                let total = |k: usize| layer.values().map(|words| &words[k]).sum();
                let sums = (1..=summed.len()).map(total).collect();
                found.push(Tally { keys: numbers, count: total(0), sums });
                continue;
            };
            let is_here = |track: &Track| *track == a.tracks[step % width];
            let (key, sum) = (keys.iter().position(is_here), summed.iter().position(is_here));
            let weight = &weights[place_of(step)];
            // Words that differ in a digit of a key are kept apart from here on.
            let mut next = BTreeMap::<u8, Layer>::new();
            for (&vertex, words) in &layer {
                let own = &arrows[arrows.partition_point(|arrow| arrow.from < vertex)..];
                for &Arrow { to, digit, .. } in own.iter().take_while(|own| own.from == vertex) {
                    let layer = next.entry(if key.is_some() { digit } else { 0 }).or_default();
                    let after = layer.entry(to).or_insert_with(|| vec![UBig::ZERO; words.len()]);
                    after.iter_mut().zip(words).for_each(|(after, before)| *after += before);
                    if let Some(sum) = sum {
                        after[1 + sum] += &words[0] * weight * digit;
                    }
                }
            }
            for (digit, layer) in next {
                let mut numbers = numbers.clone();
                if let Some(key) = key {
                    numbers[key] += weight * digit;
                }
                pending.push((step + 1, numbers, layer));
            }
        }
        Ok(found)
    }

    /// A number of digits that is enough for every number of a finite set.
    fn longest(&mut self, a: &Automaton) -> Result<usize> {
        let mut most = UBig::from(u8::MAX);
        for &track in a.tracks.iter() {
            loop {
                let small = self.linear(&[(track, IBig::ONE)], Relation::AtMost, most.as_ibig())?;
                if self.minus(a, &small)?.is_empty() {
                    break;
                }
                most = &most * &most;
            }
        }
        Ok(self.numeration.base.digits(&most).len())
    }

    /// A layered graph with one path for each tuple, which is its only valid word of this length.
    fn valid_words(&mut self, a: &Automaton, length: usize) -> Result<Vec<Vec<Arrow>>> {
        let valid = self.settle_by(a.clone(), self.numeration.order, InvalidDigit::Reject)?;
        let (dead, last) = (valid.sink(false), (self.numeration.base.digit_count() - 1) as u8);
        let mut unrolled = Unrolled::new(&valid, vec![0]);
        for _ in 0..length {
            unrolled.begin_letter();
            for &track in a.tracks.iter() {
                unrolled.step(self, valid.column(track), 0..=last, |link| link != dead)?;
            }
        }
        Ok(unrolled.trim())
    }
}
