//! Tells which of sixteen values, one for each last four bits, are among the nim sums of some pairs.
//!
//! The last four bits of a sum pick a value from a table in one instruction, and the higher bits are
//! compared with it. Unsafe for those instructions, which are chosen when the program runs.
#![allow(unsafe_code)]

use super::planes::Parts;

pub(super) const SLOTS: usize = 16;
pub(super) const CHUNK: usize = 32;

/// Bit `k` of the result says whether a nim sum ends in the four bits `k`, with `sought[k]` before them.
pub(super) type Sift = fn(Parts<CHUNK>, sought: &[u8; SLOTS]) -> u16;

/// `None` without vector instructions, where one value at a time is faster.
pub(super) fn choose() -> Option<Sift> {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the processor has just been seen to have the instructions.
        return Some(|parts, sought| unsafe { avx2::sift(parts, sought) });
    }
    None
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::{CHUNK, Parts, SLOTS};

    #[target_feature(enable = "avx2")]
    pub fn sift(Parts { small, low, high }: Parts<CHUNK>, sought: &[u8; SLOTS]) -> u16 {
        const BITS: u128 = 0x8040_2010_0804_0201;
        // SAFETY, here and below: any bytes make a vector, and any vector makes numbers.
        let vector = |bytes: &[u8; CHUNK]| unsafe { transmute::<[u8; CHUNK], __m256i>(*bytes) };
        let table = |bytes: [u8; SLOTS]| unsafe { transmute::<_, __m256i>([bytes, bytes]) };
        // The two bytes of `1 << slot`, for each slot.
        let (sought, bits) = (table(*sought), [BITS, BITS << 64].map(|b| table(b.to_le_bytes())));
        let mut found = [_mm256_setzero_si256(); 2];
        for ((small, low), high) in small.iter().rev().zip(low).zip(high) {
            let slots = _mm256_xor_si256(vector(&small.low), vector(low));
            let rest = _mm256_xor_si256(vector(&small.high), vector(high));
            let hits = _mm256_cmpeq_epi8(_mm256_shuffle_epi8(sought, slots), rest);
            for (found, bits) in found.iter_mut().zip(bits) {
                let bits = _mm256_and_si256(hits, _mm256_shuffle_epi8(bits, slots));
                *found = _mm256_or_si256(*found, bits);
            }
        }
        let [a, b] = found;
        let words = _mm256_or_si256(_mm256_unpacklo_epi8(a, b), _mm256_unpackhi_epi8(a, b));
        unsafe { transmute::<__m256i, [u16; 16]>(words) }.iter().fold(0, |all, word| all | word)
    }
}
