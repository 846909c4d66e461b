//! Searches the splits of a heap for sixteen nim sums at once, where no sparse space helps.
//!
//! Each *slot* looks for the least value with its last four bits that is not yet found. The search
//! goes round and round the pairs, and a value that has been all the way round belongs to no split.

use super::nibbles::{CHUNK, SLOTS, Sift};
use super::planes::{Planes, Span};
use super::shape::Pairs;

/// A value is four bits and a byte.
pub(super) const LIMIT: usize = 1 << 12;
/// The values whose marks make a word for each slot.
const PAGE: usize = 32 * SLOTS;
/// A slot takes up its next value at the end of a *leg*. Short legs cost more for each pair.
const LEGS: usize = 16;
const LEAST_CHUNKS: usize = 8;

pub(super) struct Sieve {
    sift: Sift,
    planes: Planes<CHUNK, 4>,
    legs: Vec<Span>,
}

/// What a search cost beyond one round, which it takes to show that the mex is missing.
pub(super) struct Effort {
    pub pairs: usize,
    pub finds: usize,
}

struct Slots<F> {
    /// By page and slot, a bit for each value that is still to be taken up.
    waiting: [[u32; SLOTS]; LIMIT / PAGE],
    is_taken: F,
    /// The least value that is known to be missing. Only smaller ones are sought.
    mex: usize,
    /// A bit for each slot that is at work.
    busy: u16,
    /// The higher bits of each value, and the step at which it has been all the way round.
    sought: [u8; SLOTS],
    due: [usize; SLOTS],
}

impl Sieve {
    pub fn new(sift: Sift) -> Self {
        Self { sift, planes: Planes::default(), legs: vec![] }
    }

    pub fn bytes(&self) -> usize {
        self.planes.bytes()
    }

    /// The least value that is unmarked, not taken, and the nim sum of none of the pairs. There is a
    /// mark, 0 or 1, for every value below a power of two that exceeds all `values`, up to [`LIMIT`].
    pub fn mex(
        &mut self,
        values: &[u16],
        pairs: impl Iterator<Item = Pairs>,
        marks: &mut [u32],
        is_taken: impl Fn(usize) -> bool,
    ) -> (usize, Effort) {
        self.lay_out(values, pairs, marks);
        let (round, mut slots) = (self.legs.len(), Slots::new(marks, is_taken));
        (0..SLOTS).for_each(|slot| slots.advance(slot, round));
        let (mut step, mut next_due, mut finds) = (0, round, 0);
        let mut legs = self.legs.iter().cycle();
        loop {
            if step >= next_due {
                let Some(due) = slots.settle(step) else { break };
                next_due = due;
            }
            let Some(leg) = legs.next() else { break };
            let found = (self.sift)(self.planes.parts(leg), &slots.sought);
            step += 1;
            for slot in ones(found & slots.busy) {
                slots.advance(slot, step + round);
                finds += 1;
            }
        }
        let each = self.legs.first().map_or(0, |leg| CHUNK * leg.chunks.len());
        (slots.mex, Effort { pairs: step.saturating_sub(round) * each, finds })
    }

    /// Puts the pairs into legs, and marks those that fill no chunk.
    fn lay_out(&mut self, values: &[u16], all: impl Iterator<Item = Pairs>, marks: &mut [u32]) {
        self.legs.clear();
        let add = |Span { total, chunks }| {
            let length = chunks.len().div_ceil(LEGS).max(LEAST_CHUNKS);
            let leg = |start: usize| Span { total, chunks: start..chunks.end.min(start + length) };
            // In this order memory is read in one direction, which the processor foresees.
            self.legs.extend(chunks.clone().step_by(length).rev().map(leg));
        };
        self.planes.lay_out(values, all, add, |sum| marks[sum] = 1);
    }
}

impl<F: Fn(usize) -> bool> Slots<F> {
    fn new(marks: &[u32], is_taken: F) -> Self {
        let mut waiting = [[u32::MAX; SLOTS]; LIMIT / PAGE];
        for (words, page) in waiting.iter_mut().zip(marks.chunks(PAGE)) {
            let mut marked = [0; SLOTS];
            for marks in page.as_chunks::<SLOTS>().0.iter().rev() {
                marked = std::array::from_fn(|slot| 2 * marked[slot] + marks[slot]);
            }
            *words = marked.map(|word| !word);
        }
        Self { waiting, is_taken, mex: marks.len(), busy: 0, sought: [0; _], due: [0; _] }
    }

    /// Has a slot take up its next value, or rest if none is below the mex.
    #[inline]
    fn advance(&mut self, slot: usize, due: usize) {
        self.busy &= !(1 << slot);
        for (page, words) in self.waiting.iter_mut().enumerate() {
            while words[slot] != 0 {
                let value = PAGE * page + SLOTS * words[slot].trailing_zeros() as usize + slot;
                words[slot] &= words[slot] - 1;
                if value >= self.mex {
                    return;
                } else if !(self.is_taken)(value) {
                    (self.sought[slot], self.due[slot]) = ((value / SLOTS) as u8, due);
                    self.busy |= 1 << slot;
                    return;
                }
            }
        }
    }

    /// Notes the values that have been all the way round. Gives the first step at which another can
    /// have been, if any is still sought.
    fn settle(&mut self, step: usize) -> Option<usize> {
        let value = |slot: usize| SLOTS * usize::from(self.sought[slot]) + slot;
        let missing = ones(self.busy).filter(|&slot| self.due[slot] <= step).map(value);
        self.mex = missing.fold(self.mex, usize::min);
        let below = ones(self.busy).filter(|&slot| value(slot) < self.mex);
        self.busy = below.fold(0, |busy, slot| busy | 1 << slot);
        ones(self.busy).map(|slot| self.due[slot]).min()
    }
}

#[inline]
fn ones(mut bits: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        place
    })
}

#[cfg(test)]
mod tests;
