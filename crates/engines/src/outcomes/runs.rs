//! Remembers stretches of set bits, so that a search need not go through them again.
//!
//! A long string fills up from its beginning, and each plane reads it anew. No bit is ever cleared,
//! so what is remembered stays true, whichever string it was learnt from.

use super::open::{BITS_PER_WORD, prefetch, word};

/// A shorter string is read about as soon as its run.
const LEAST_WIDTH: u64 = 2048;

pub(super) struct Runs {
    /// The first bit of a run and the one after its last, by where a search begins.
    runs: Vec<(u64, u64)>,
    shift: u32,
}

impl Runs {
    /// For so many bits in all, in strings of at least `width`.
    pub fn new(bits: u64, width: u64) -> Option<Self> {
        let shift = (width >= LEAST_WIDTH).then(|| width.ilog2())?;
        Some(Self { runs: vec![(0, 0); (bits >> shift) as usize + 1], shift })
    }

    /// The most bytes for so many bytes of strings.
    pub fn bytes(strings: f64, width: u64) -> f64 {
        if width < LEAST_WIDTH { 0.0 } else { strings * 256.0 / width as f64 }
    }

    /// A bit up to `end` before which all from `from` on are set. Each call gets one word further.
    #[inline(always)]
    pub fn skip(&mut self, bits: &[u8], from: u64, end: u64) -> u64 {
        let run = &mut self.runs[(from >> self.shift) as usize];
        let known = if (run.0..=run.1).contains(&from) { run.1.min(end) } else { from };
        if known == end {
            return end;
        }
        let ones = u64::from(word(bits, known).trailing_ones()).min(BITS_PER_WORD);
        // The search reads on into the next line of the cache.
        prefetch(bits, known + 512, 1);
        *run = (from, end.min(known + ones));
        run.1
    }
}

/// Long runs in the middle of a row. In a game like Wythoff's, one string fills the gap between two
/// lines of P-positions.
pub(super) struct Leaps {
    /// By where a search begins, as for [`Runs`].
    runs: [(u64, u64); 64],
    shift: u32,
}

impl Leaps {
    pub fn new(width: u64) -> Self {
        Self { runs: [(0, 0); _], shift: (width | 1).ilog2() }
    }

    /// A place up to `end` before which each from `from` on is set in some string.
    #[inline(always)]
    pub fn over(&mut self, bits: &[u8], origins: &[u64], from: u64, end: u64) -> u64 {
        if from >= end {
            return from;
        }
        origins.iter().fold(from, |from, origin| {
            self.leap(bits, origin.wrapping_add(from), origin.wrapping_add(end))
                .wrapping_sub(*origin)
        })
    }

    fn leap(&mut self, bits: &[u8], from: u64, end: u64) -> u64 {
        let run = &mut self.runs[(from >> self.shift) as usize % 64];
        let (mut first, mut at) = (from, from);
        while at < end {
            if (run.0..run.1).contains(&at) {
                (first, at) = (first.min(run.0), run.1);
                continue;
            }
            let ones = u64::from(word(bits, at).trailing_ones()).min(BITS_PER_WORD);
            at += ones;
            if ones < BITS_PER_WORD {
                break;
            }
        }
        if at - first > run.1 - run.0 {
            *run = (first, at);
        }
        at.min(end)
    }
}
