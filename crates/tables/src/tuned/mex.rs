//! The least value that is on none of some lines, and was not seen singly.
//!
//! Unsafe because compiled code passes plain addresses, and for the vector instructions.
#![allow(unsafe_code)]

/// The values seen singly at one position: those whose entry equals the stamp.
#[repr(C)]
pub(crate) struct Seen {
    pub entries: *mut u32,
    pub stamp: u64,
    /// Any answer from here up means that there is no room for the value.
    pub limit: u64,
}

type Line = *const u64;

/// # Safety
/// `lines` points to `count` lines. Each has no bit set above `limit`, and is followed by 320 zero
/// bits. `seen` has `limit` entries.
pub(crate) type Mex = unsafe extern "C" fn(seen: &Seen, lines: *const Line, count: usize) -> u64;

/// The best routine for `count` lines on this processor, and its name.
pub(crate) fn select(count: usize, portable: bool) -> (Mex, &'static str) {
    if count == 0 {
        return (without_lines, "no bitsets");
    }
    #[cfg(target_arch = "x86_64")]
    if !portable && is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1") {
        use avx2::mex;
        let unrolled: [Mex; 6] = [mex::<1>, mex::<2>, mex::<3>, mex::<4>, mex::<5>, mex::<6>];
        return (unrolled.get(count - 1).copied().unwrap_or(mex::<0>), "AVX2");
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = portable;
    (by_words, "portable bitsets")
}

unsafe extern "C" fn without_lines(seen: &Seen, _: *const Line, _: usize) -> u64 {
    // SAFETY: by the contract of `Mex`.
    let entries = unsafe { std::slice::from_raw_parts(seen.entries, seen.limit as usize) };
    entries.iter().position(|&entry| entry != seen.stamp as u32).unwrap_or(entries.len()) as u64
}

unsafe extern "C" fn by_words(seen: &Seen, lines: *const Line, count: usize) -> u64 {
    // SAFETY: by the contract of `Mex`.
    unsafe { scan(seen, std::slice::from_raw_parts(lines, count), |word| word) }
}

/// `skip` may pass over words that are full, from the given one on.
#[inline(always)]
unsafe fn scan(seen: &Seen, lines: &[Line], skip: impl Fn(usize) -> usize) -> u64 {
    let mut word = 0;
    loop {
        word = skip(word);
        // SAFETY: a word above `limit` has a free bit, which ends the scan.
        let mut free = !lines.iter().fold(0, |union, line| union | unsafe { *line.add(word) });
        while free != 0 {
            let value = word as u64 * 64 + u64::from(free.trailing_zeros());
            // SAFETY: `value` is below `limit` where the entry is read.
            if value >= seen.limit
                || unsafe { *seen.entries.add(value as usize) } != seen.stamp as u32
            {
                return value;
            }
            free &= free - 1;
        }
        word += 1;
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use super::{Line, Seen, scan};

    /// `N` is the number of lines, or 0 to take it from `count`.
    #[target_feature(enable = "avx2,bmi1")]
    pub unsafe extern "C" fn mex<const N: usize>(
        seen: &Seen,
        lines: *const Line,
        count: usize,
    ) -> u64 {
        // SAFETY: by the contract of `Mex`.
        let lines = unsafe { std::slice::from_raw_parts(lines, if N == 0 { count } else { N }) };
        let skip = |mut word: usize| loop {
            let mut union = _mm256_setzero_si256();
            for line in lines {
                // SAFETY: the words before this one are within `limit`, and four more follow.
                union =
                    _mm256_or_si256(union, unsafe { _mm256_loadu_si256(line.add(word).cast()) });
            }
            let full = _mm256_cmpeq_epi64(union, _mm256_set1_epi64x(-1));
            let full = _mm256_movemask_pd(_mm256_castsi256_pd(full));
            if full != 0b1111 {
                break word + full.trailing_ones() as usize;
            }
            word += 4;
        };
        // SAFETY: by the contract of `Mex`.
        unsafe { scan(seen, lines, skip) }
    }
}
