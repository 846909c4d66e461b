//! The values of the heaps as two planes of bytes, laid out so that vectors pair the parts of splits.
//!
//! One plane has the last `BITS` bits of each value, and the other the eight before them.

use std::ops::Range;

use super::shape::{Pairs, parts};

/// So many heaps may be kept that are no longer needed as larger parts.
const SLACK: usize = 4096;

#[derive(Default)]
pub(super) struct Planes<const CHUNK: usize, const BITS: u32> {
    /// The heaps from 0 on, as smaller parts.
    small: Vec<Chunk<CHUNK>>,
    /// The heaps from `base` on, as larger parts.
    low: Vec<u8>,
    high: Vec<u8>,
    base: usize,
}

/// Neighbouring heaps, the largest first.
#[repr(align(64))]
#[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
pub(super) struct Chunk<const CHUNK: usize> {
    pub low: [u8; CHUNK],
    pub high: [u8; CHUNK],
}

/// Pairs with one total, whose smaller parts fill some chunks.
pub(super) struct Span {
    pub total: usize,
    pub chunks: Range<usize>,
}

/// The parts of a [`Span`]. The last of `small` goes with the first of `low` and `high`.
#[derive(Clone, Copy)]
#[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
pub(super) struct Parts<'a, const CHUNK: usize> {
    pub small: &'a [Chunk<CHUNK>],
    pub low: &'a [[u8; CHUNK]],
    pub high: &'a [[u8; CHUNK]],
}

impl<const CHUNK: usize, const BITS: u32> Planes<CHUNK, BITS> {
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.small) + 2 * self.low.len()
    }

    /// Gives `span` the pairs that fill chunks, and `mark` the nim sum of each of the others.
    #[inline]
    pub fn lay_out(
        &mut self,
        values: &[u16],
        all: impl Iterator<Item = Pairs>,
        mut span: impl FnMut(Span),
        mut mark: impl FnMut(usize),
    ) {
        let (mut small_end, mut large_start) = (0, values.len());
        for Pairs { total, first, end } in all {
            let chunks = first.div_ceil(CHUNK)..end / CHUNK;
            let mut mark = |smaller: Range<usize>| {
                let (small, large) = parts(values, total, smaller);
                small.iter().zip(large.iter().rev()).for_each(|(a, b)| mark(usize::from(a ^ b)));
            };
            if chunks.is_empty() {
                mark(first..end);
                continue;
            }
            mark(first..CHUNK * chunks.start);
            mark(CHUNK * chunks.end..end);
            small_end = small_end.max(chunks.end);
            large_start = large_start.min(total + 1 - CHUNK * chunks.end);
            span(Span { total, chunks });
        }
        for heaps in values.as_chunks::<CHUNK>().0[..small_end].iter().skip(self.small.len()) {
            let from_end: [_; CHUNK] = std::array::from_fn(|k| heaps[CHUNK - 1 - k]);
            self.small.push(Chunk { low: from_end.map(Self::low), high: from_end.map(Self::high) });
        }
        if large_start < self.base || large_start > self.base + SLACK && small_end > 0 {
            self.base = large_start.saturating_sub(SLACK / 2);
            self.low.clear();
            self.high.clear();
        }
        for &value in &values[self.base + self.low.len()..] {
            self.low.push(Self::low(value));
            self.high.push(Self::high(value));
        }
    }

    /// For pairs of the last [`Self::lay_out`].
    #[inline]
    pub fn parts(&self, Span { total, chunks }: &Span) -> Parts<'_, CHUNK> {
        let start = total + 1 - CHUNK * chunks.end - self.base;
        let [low, high] =
            [&self.low, &self.high].map(|plane| &plane[start..].as_chunks().0[..chunks.len()]);
        Parts { small: &self.small[chunks.clone()], low, high }
    }

    fn low(value: u16) -> u8 {
        (value % (1 << BITS)) as u8
    }

    fn high(value: u16) -> u8 {
        (value >> BITS) as u8
    }
}
