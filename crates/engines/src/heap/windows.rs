//! The values that the takes of a heap reach. Their windows move little from heap to heap, so only
//! the heaps that enter or leave one are looked at.

use grundy_base::Budget;

use super::shape::{Take, Window};
use super::values::Values;

/// Each level has a bit for every full word of the one below.
const LEVELS: usize = 4;

#[derive(Clone, Default)]
pub(super) struct Windows {
    windows: Vec<Window>,
    holes: Vec<usize>,
    /// The options with each value.
    counts: Vec<u32>,
    options: usize,
    /// The lowest level says which counts are positive.
    levels: [Vec<u64>; LEVELS],
}

impl Windows {
    pub fn new(takes: usize) -> Self {
        Self { windows: vec![Window::default(); takes], ..Self::default() }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.counts) + self.counts.len() / 7
    }

    pub fn has_options(&self) -> bool {
        self.options > 0
    }

    /// Moves on to heap `n`, unless the shape does not cover it.
    #[inline]
    pub fn move_to(
        &mut self,
        n: usize,
        takes: &[Take],
        values: &Values,
        budget: &Budget,
    ) -> Option<()> {
        while let Some(hole) = self.holes.pop() {
            self.add(values.get(hole));
        }
        for (place, take) in takes.iter().enumerate() {
            let new = take.at(n, &mut self.holes, budget)?;
            let old = std::mem::replace(&mut self.windows[place], new);
            if new != old {
                self.shift(old, new, take.step as usize, values);
            }
        }
        for place in 0..self.holes.len() {
            self.remove(values.get(self.holes[place]));
        }
        Some(())
    }

    #[inline]
    fn shift(&mut self, old: Window, new: Window, step: usize, values: &Values) {
        let (first, end) = (old.first.max(new.first), old.end.min(new.end));
        let overlap = first < end && (step == 1 || old.first % step == new.first % step);
        let outside = |window: Window| match overlap {
            true => [(window.first, first), (end, window.end)],
            false => [(window.first, window.end), (0, 0)],
        };
        for (mut heap, end) in outside(new) {
            while heap < end {
                self.add(values.get(heap));
                heap += step;
            }
        }
        for (mut heap, end) in outside(old) {
            while heap < end {
                self.remove(values.get(heap));
                heap += step;
            }
        }
    }

    #[inline]
    fn add(&mut self, value: u32) {
        let mut bit = value as usize;
        if bit >= self.counts.len() {
            self.grow(bit);
        }
        self.options += 1;
        self.counts[bit] += 1;
        for level in &mut self.levels {
            level[bit / 64] |= 1 << (bit % 64);
            bit /= 64;
            if level[bit] != u64::MAX {
                return;
            }
        }
    }

    #[inline]
    fn remove(&mut self, value: u32) {
        let mut bit = value as usize;
        self.options -= 1;
        self.counts[bit] -= 1;
        if self.counts[bit] > 0 {
            return;
        }
        for level in &mut self.levels {
            let was_full = level[bit / 64] == u64::MAX;
            level[bit / 64] &= !(1 << (bit % 64));
            bit /= 64;
            if !was_full {
                return;
            }
        }
    }

    #[cold]
    fn grow(&mut self, value: usize) {
        let mut length = value + value / 8 + 64;
        self.counts.resize(length, 0);
        for level in &mut self.levels {
            length = length.div_ceil(64);
            level.resize(length, 0);
        }
    }

    /// The least value from `from` on that no take reaches.
    #[inline]
    pub fn next_missing(&self, from: usize) -> usize {
        match self.counts.get(from) {
            Some(1..) => self.next_clear(0, from),
            _ => from,
        }
    }

    #[inline]
    pub fn has(&self, value: usize) -> bool {
        matches!(self.counts.get(value), Some(1..))
    }

    fn next_clear(&self, level: usize, mut bit: usize) -> usize {
        loop {
            let Some(word) = self.levels.get(level).and_then(|words| words.get(bit / 64)) else {
                return bit;
            };
            let clear = !word >> (bit % 64);
            if clear != 0 {
                return bit + clear.trailing_zeros() as usize;
            }
            bit = 64 * self.next_clear(level + 1, bit / 64 + 1);
        }
    }
}
