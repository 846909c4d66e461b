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
