//! Looks for one nim sum among the splits of a heap.
//!
//! Unsafe for the vector instructions, which are chosen when the program runs.
#![allow(unsafe_code)]

/// Pairs each of `small` with one of `large`, taken from the end. Gives the number of pairs that it
/// went through if one has the nim sum `value`. The lengths are equal.
pub(super) type Occurs = fn(small: &[u16], large: &[u16], value: u16) -> Option<usize>;

const CHUNK: usize = 64;

pub(super) fn choose(portable: bool) -> (Occurs, &'static str) {
    #[cfg(target_arch = "x86_64")]
    if !portable && is_x86_feature_detected!("avx2") {
        // SAFETY: the processor has just been seen to have the instructions.
        return (|small, large, value| unsafe { avx2::occurs(small, large, value) }, "AVX2");
    }
    let _ = portable;
    (|small, large, value| by_chunks(small, large, value, any), "portable code")
}

#[inline(always)]
fn by_chunks(
    small: &[u16],
    large: &[u16],
    value: u16,
    in_chunk: impl Fn(&[u16; CHUNK], &[u16; CHUNK], u16) -> bool,
) -> Option<usize> {
    let ((smalls, small_rest), (large_rest, larges)) = (small.as_chunks(), large.as_rchunks());
    let found = smalls.iter().zip(larges.iter().rev()).position(|(a, b)| in_chunk(a, b, value));
    let in_rest = || any(small_rest, large_rest, value).then_some(small.len());
    found.map(|chunk| CHUNK * (chunk + 1)).or_else(in_rest)
}

#[inline(always)]
fn any<T: AsRef<[u16]> + ?Sized>(small: &T, large: &T, value: u16) -> bool {
    let pairs = small.as_ref().iter().zip(large.as_ref().iter().rev());
    pairs.fold(false, |found, (a, b)| found | (a ^ b == value))
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use super::{CHUNK, by_chunks};

    #[target_feature(enable = "avx2")]
    pub fn occurs(small: &[u16], large: &[u16], value: u16) -> Option<usize> {
        let half = _mm_setr_epi8(14, 15, 12, 13, 10, 11, 8, 9, 6, 7, 4, 5, 2, 3, 0, 1);
        let (reverse, wanted) = (_mm256_set_m128i(half, half), _mm256_set1_epi16(value as i16));
        by_chunks(small, large, value, |small: &[u16; CHUNK], large, _| {
            let mut found = _mm256_setzero_si256();
            for (a, b) in
                small.as_chunks::<16>().0.iter().zip(large.as_chunks::<16>().0.iter().rev())
            {
                // SAFETY: each chunk has 32 bytes, and the loads need no alignment.
                let (a, b) = unsafe {
                    (_mm256_loadu_si256(a.as_ptr().cast()), _mm256_loadu_si256(b.as_ptr().cast()))
                };
                let b = _mm256_shuffle_epi8(_mm256_permute4x64_epi64::<0b0100_1110>(b), reverse);
                found = _mm256_or_si256(found, _mm256_cmpeq_epi16(_mm256_xor_si256(a, wanted), b));
            }
            _mm256_testz_si256(found, found) == 0
        })
    }
}
