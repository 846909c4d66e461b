//! Finds the first place at which none of several strings of bits has a 1.
//!
//! Unsafe only for the vector instructions, which not every processor has, and their loads.
#![allow(unsafe_code)]

/// The bytes after the last string, since a search reads a little beyond its end.
pub(super) const MARGIN: usize = 72;
/// Eight bytes hold so many bits from any bit of the first on.
pub(super) const BITS_PER_WORD: u64 = 56;

/// A way to search, which this processor has the instructions for.
pub(super) trait Search: Copy {
    /// The number of strings, if it is made for just so many.
    const STRINGS: Option<usize> = None;

    /// The first open place from `from` on, or any number above `end` if there is none so far. Place
    /// `k` of a string is bit `origin + k`, with wrapping. `from` is at most `end`.
    fn first(self, bits: &[u8], origins: &[u64], from: u64, end: u64) -> u64;
}

/// Work that is compiled anew around each search, since a call would cost as much as the search.
pub(super) trait Job {
    type Output;

    /// Must be `#[inline(always)]`, as must all that leads from it to the search.
    fn run<S: Search>(self, search: S) -> Self::Output;
}

/// Runs a job on so many strings, which are `in_step` if every origin is a multiple of 8.
pub(super) fn run<J: Job>(job: J, is_portable: bool, strings: usize, in_step: bool) -> J::Output {
    #[cfg(target_arch = "x86_64")]
    if !is_portable && avx2::is_present() {
        // SAFETY: the processor has just been seen to have the instructions.
        return unsafe {
            match (strings, in_step) {
                (1, true) => avx2::run::<1, J>(job),
                (2, true) => avx2::run::<2, J>(job),
                (3, true) => avx2::run::<3, J>(job),
                (4, true) => avx2::run::<4, J>(job),
                _ => avx2::run::<0, J>(job),
            }
        };
    }
    let _ = (is_portable, strings, in_step);
    job.run(Portable)
}

/// Visits the open places of one string from `from` to `end`.
#[inline(always)]
pub(super) fn for_each_in_string(
    bits: &[u8],
    origin: u64,
    (mut from, end): (u64, u64),
    visit: &mut impl FnMut(u64),
) {
    while from <= end {
        let places = BITS_PER_WORD.min(end - from + 1);
        let mut open = !word(bits, origin.wrapping_add(from)) & ((1 << places) - 1);
        while open != 0 {
            visit(from + u64::from(open.trailing_zeros()));
            open &= open - 1;
        }
        from += places;
    }
}

/// Has the processor fetch so many lines of its cache from `bit` on, which a search will soon read.
#[inline(always)]
pub(super) fn prefetch(bits: &[u8], bit: u64, lines: usize) {
    #[cfg(target_arch = "x86_64")]
    for line in 0..lines {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        let address = bits.as_ptr().wrapping_add((bit / 8) as usize + 64 * line);
        // SAFETY: every such processor has the instruction, and it takes any address.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) };
    }
    let _ = (bits, bit, lines);
}

#[inline]
pub(super) fn word(bits: &[u8], bit: u64) -> u64 {
    let bytes = bits[(bit / 8) as usize..].first_chunk().expect("there is a margin");
    u64::from_le_bytes(*bytes) >> (bit % 8)
}

#[derive(Clone, Copy)]
struct Portable;

impl Search for Portable {
    #[inline]
    fn first(self, bits: &[u8], origins: &[u64], mut from: u64, end: u64) -> u64 {
        while from <= end {
            let marked = origins.iter().fold(0, |all, o| all | word(bits, o.wrapping_add(from)));
            if u64::from(marked.trailing_ones()) < BITS_PER_WORD {
                return from + u64::from(marked.trailing_ones());
            }
            from += BITS_PER_WORD;
        }
        from
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use super::{Job, Search};

    /// For `N` strings that are in step, or for any if `N` is 0. Only [`run`] makes one.
    #[derive(Clone, Copy)]
    struct Avx2<const N: usize>(());

    pub fn is_present() -> bool {
        is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
    }

    #[target_feature(enable = "avx2,bmi1,bmi2")]
    pub fn run<const N: usize, J: Job>(job: J) -> J::Output {
        job.run(Avx2::<N>(()))
    }

    impl<const N: usize> Search for Avx2<N> {
        const STRINGS: Option<usize> = if N == 0 { None } else { Some(N) };

        #[inline(always)]
        fn first(self, bits: &[u8], origins: &[u64], from: u64, end: u64) -> u64 {
            // SAFETY: `run` has the instructions.
            unsafe {
                if N == 0 {
                    any(bits, origins, from, end)
                } else {
                    few::<N>(bits, origins, from, end)
                }
            }
        }
    }

    /// For strings that are in step, and need no shifting.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn few<const N: usize>(bits: &[u8], origins: &[u64], from: u64, end: u64) -> u64 {
        let (mut start, mut before) = (from / 8 * 8, (1 << (from % 8)) - 1);
        loop {
            let mut strings = [&[0; 64]; N];
            let (mut low, mut high) = (_mm256_set_epi64x(0, 0, 0, before), _mm256_setzero_si256());
            for (string, origin) in strings.iter_mut().zip(&origins[..N]) {
                let at = (origin.wrapping_add(start) / 8) as usize;
                *string = bits[at..at + 64].try_into().expect("the length is right");
                low = _mm256_or_si256(low, load(*string));
                high = _mm256_or_si256(high, load(&string[32..]));
            }
            if let Some(byte) = first_open_byte(low, high) {
                let hidden = if byte == 0 { before as u8 } else { 0 };
                let marked = strings.iter().fold(hidden, |all, string| all | string[byte]);
                return start + 8 * byte as u64 + u64::from(marked.trailing_ones());
            }
            (start, before) = (start + 512, 0);
            if start > end {
                return start;
            }
        }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn any(bits: &[u8], origins: &[u64], mut from: u64, end: u64) -> u64 {
        while from <= end {
            let mut halves = [_mm256_setzero_si256(); 2];
            for origin in origins {
                let bit = origin.wrapping_add(from);
                let bytes = &bits[(bit / 8) as usize..][..65];
                let down = _mm_cvtsi32_si128((bit % 8) as i32);
                let up = _mm_cvtsi32_si128(8 - (bit % 8) as i32);
                for (half, at) in halves.iter_mut().zip([0, 32]) {
                    // The bytes one further on have the top bits, and agree on the others.
                    let most = _mm256_srl_epi64(load(&bytes[at..]), down);
                    let top = _mm256_sll_epi64(load(&bytes[at + 1..]), up);
                    *half = _mm256_or_si256(*half, _mm256_or_si256(most, top));
                }
            }
            if let Some(byte) = first_open_byte(halves[0], halves[1]) {
                // SAFETY: any bits make bytes.
                let bytes: [u8; 64] = unsafe { std::mem::transmute(halves) };
                return from + 8 * byte as u64 + u64::from(bytes[byte].trailing_ones());
            }
            from += 512;
        }
        from
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn load(bytes: &[u8]) -> __m256i {
        // SAFETY: the slice has the 32 bytes that are read.
        unsafe { _mm256_loadu_si256(bytes[..32].as_ptr().cast()) }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn first_open_byte(low: __m256i, high: __m256i) -> Option<usize> {
        let ones = _mm256_set1_epi8(-1);
        let full = |half| u64::from(_mm256_movemask_epi8(_mm256_cmpeq_epi8(half, ones)) as u32);
        let full = full(low) | full(high) << 32;
        (full != u64::MAX).then(|| full.trailing_ones() as usize)
    }
}

#[cfg(test)]
mod tests;
