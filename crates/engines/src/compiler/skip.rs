//! What compiled code does to many words of lines at once. Above all it passes over those that some
//! lines fill together, so that a mex can start near its end.
//!
//! Unsafe because compiled code passes plain addresses, and for the vector instructions. Every
//! line is as [`crate::storage::Lines`] describes it, and no other thread writes to it.
#![allow(unsafe_code)]

/// The first chunk of a line.
type Line = *mut [u64; 8];

/// So many lines are passed as arguments. For more, the first two are a list and its length.
pub(crate) const IN_REGISTERS: usize = 4;

/// Returns the first word that is not full, counted from the start, and looks from `chunk` on.
pub(crate) type Skip =
    unsafe extern "C" fn(chunk: usize, plane: usize, Line, Line, Line, Line) -> usize;

/// The routine for `count` lines, if this processor has the instructions for one.
pub(crate) fn vectorised(count: usize) -> Option<Skip> {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1") {
        use avx2::{few, many};
        let unrolled: [Skip; IN_REGISTERS] = [few::<1>, few::<2>, few::<3>, few::<4>];
        return Some(unrolled.get(count.checked_sub(1)?).copied().unwrap_or(many));
    }
    let _ = count;
    None
}

/// The number of leading chunks that a line fills alone, which it keeps in chunk `last`.
pub(crate) unsafe extern "C" fn full_chunks(line: Line, plane: usize, last: usize) -> u64 {
    // Comparing the arrays instead would call `memcmp`, for each line of each mex.
    let is_full = |chunk: [u64; 8]| chunk.iter().all(|&word| word == u64::MAX);
    // SAFETY: the last chunk is never full, so the count stays within the line.
    unsafe {
        let count = &raw mut (*line.byte_add(last * plane))[1];
        while is_full(*line.byte_add(*count as usize * plane)) {
            *count += 1;
        }
        *count
    }
}

/// Adds the values of `other` to `line`.
pub(crate) unsafe extern "C" fn absorb(
    line: Line,
    other: Line,
    plane: usize,
    chunks: usize,
) -> u64 {
    for offset in (0..chunks).map(|chunk| chunk * plane) {
        // SAFETY: both lines have so many chunks.
        let (chunk, more) = unsafe { (&mut *line.byte_add(offset), *other.byte_add(offset)) };
        // Memory that is never written costs nothing.
        if more.iter().fold(0, |all, word| all | word) != 0 {
            chunk.iter_mut().zip(more).for_each(|(word, more)| *word |= more);
        }
    }
    0
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use super::Line;

    #[target_feature(enable = "avx2,bmi1")]
    pub unsafe extern "C" fn few<const N: usize>(
        chunk: usize,
        plane: usize,
        a: Line,
        b: Line,
        c: Line,
        d: Line,
    ) -> usize {
        // SAFETY: see the module's note.
        unsafe { skip(chunk, plane, &[a, b, c, d][..N]) }
    }

    #[target_feature(enable = "avx2,bmi1")]
    pub unsafe extern "C" fn many(
        chunk: usize,
        plane: usize,
        list: Line,
        count: Line,
        _: Line,
        _: Line,
    ) -> usize {
        // SAFETY: the list has `count` lines.
        unsafe { skip(chunk, plane, std::slice::from_raw_parts(list.cast(), count.addr())) }
    }

    #[inline]
    #[target_feature(enable = "avx2,bmi1")]
    unsafe fn skip(mut chunk: usize, plane: usize, lines: &[Line]) -> usize {
        let union = |offset: usize| {
            // SAFETY: the last chunk begins with a word of zeros, which ends the scan.
            let half = |line: &Line| unsafe { _mm256_loadu_si256(line.byte_add(offset).cast()) };
            lines
                .iter()
                .fold(_mm256_setzero_si256(), |union, line| _mm256_or_si256(union, half(line)))
        };
        let ones = _mm256_set1_epi64x(-1);
        let full_words =
            |half| _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(half, ones)));
        loop {
            let (low, high) = (union(chunk * plane), union(chunk * plane + 32));
            if _mm256_testc_si256(_mm256_and_si256(low, high), ones) == 0 {
                return 8 * chunk
                    + (full_words(low) | full_words(high) << 4).trailing_ones() as usize;
            }
            chunk += 1;
        }
    }
}
