//! Marks the nim sums of all the splits of a heap in one pass, where no sparse space helps.
//!
//! Vector registers hold a bit for each unmarked value, and look up 64 sums at once. Only the sums
//! that pass are marked one by one. Unsafe for those instructions, which are chosen when the program runs.
#![allow(unsafe_code)]

use super::planes::{Parts, Planes, Span};
use super::shape::Pairs;

/// A byte of a value picks eight bits from the registers, and its last three bits one of those.
pub(super) const LIMIT: usize = 1 << 11;
/// The values that one instruction looks among.
const PAGE: usize = 1 << 10;
const CHUNK: usize = 64;

/// Sets the mark of each nim sum to 1. All are below `limit`.
type Pass = fn(Parts<CHUNK>, marks: &mut [u8; LIMIT], limit: usize, passed: &mut Passed);

pub(super) struct Filter {
    pass: Pass,
    planes: Planes<CHUNK, 3>,
    spans: Vec<Span>,
    marks: Box<Marks>,
    passed: Box<Passed>,
}

#[repr(align(64))]
struct Marks([u8; LIMIT]);

/// The two planes of the sums that are waiting to be marked.
type Passed = [[u8; ROOM]; 2];
/// At least a run, so that a leg always gets on.
const ROOM: usize = 33 * CHUNK;

impl Filter {
    /// `None` if the processor lacks the instructions.
    pub fn new() -> Option<Self> {
        let (planes, passed) = (Planes::default(), Box::new([[0; ROOM]; 2]));
        Some(Self {
            pass: choose()?,
            planes,
            spans: vec![],
            marks: Box::new(Marks([0; LIMIT])),
            passed,
        })
    }

    pub fn bytes(&self) -> usize {
        self.planes.bytes()
    }

    /// The least value that is neither taken nor the nim sum of a pair, or else `limit`. That is a
    /// power of two above all `values`, up to [`LIMIT`].
    pub fn mex(
        &mut self,
        values: &[u16],
        pairs: impl Iterator<Item = Pairs>,
        limit: usize,
        is_taken: impl Fn(usize) -> bool,
    ) -> usize {
        let marks = &mut self.marks.0;
        marks[..limit.max(PAGE)].fill(0);
        self.spans.clear();
        self.planes.lay_out(
            values,
            pairs,
            |span| self.spans.push(span),
            |sum| marks[sum % LIMIT] = 1,
        );
        for span in &self.spans {
            (self.pass)(self.planes.parts(span), marks, limit, &mut self.passed);
        }
        for (first, marks) in (0..limit).step_by(8).zip(marks.as_chunks().0) {
            let mut unmarked = u64::from_le_bytes(*marks) ^ u64::from_le_bytes([1; 8]);
            while unmarked != 0 {
                let value = first + unmarked.trailing_zeros() as usize / 8;
                if !is_taken(value) {
                    return value;
                }
                unmarked &= unmarked - 1;
            }
        }
        limit
    }
}

fn choose() -> Option<Pass> {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512vbmi")
        && is_x86_feature_detected!("avx512vbmi2")
        && is_x86_feature_detected!("popcnt")
    {
        // SAFETY: the processor has just been seen to have the instructions.
        return Some(|parts, marks, limit, passed| unsafe {
            match limit {
                ..=PAGE => avx512::pass::<1>(parts, marks, passed),
                _ => avx512::pass::<2>(parts, marks, passed),
            }
        });
    }
    None
}

#[cfg(target_arch = "x86_64")]
mod avx512 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::{CHUNK, LIMIT, PAGE, Parts, Passed, ROOM};

    /// The chunks are taken in *runs*, since memory is faster when it is read in order.
    const RUNS: usize = 128;
    const LONGEST_RUN: usize = 16;
    const FIRST_CHUNKS: usize = 8;

    /// Neighbouring pairs have few different sums. So each *leg* takes runs from all over, halfway
    /// between those of the legs before it, and the registers are then filled anew.
    #[target_feature(enable = "avx512vbmi,avx512vbmi2,popcnt")]
    pub fn pass<const PAGES: usize>(
        parts: Parts<CHUNK>,
        marks: &mut [u8; LIMIT],
        passed: &mut Passed,
    ) {
        let chunks = parts.small.len();
        let run = chunks.div_ceil(RUNS).clamp(1, LONGEST_RUN);
        let mut gap = (chunks / run / FIRST_CHUNKS.div_ceil(run)).next_power_of_two();
        leg::<PAGES>(parts, run, 0, run * gap, marks, passed);
        while gap > 1 {
            leg::<PAGES>(parts, run, run * gap / 2, run * gap, marks, passed);
            gap /= 2;
        }
    }

    /// Takes a run from chunk `first`, and from every `step` chunks after it.
    #[target_feature(enable = "avx512vbmi,avx512vbmi2,popcnt")]
    fn leg<const PAGES: usize>(
        Parts { small, low, high }: Parts<CHUNK>,
        run: usize,
        first: usize,
        step: usize,
        marks: &mut [u8; LIMIT],
        passed: &mut Passed,
    ) {
        let bits = _mm512_set1_epi64(0x8040_2010_0804_0201_u64.cast_signed());
        let (low, high, mut start) = (&low[..small.len()], &high[..small.len()], first);
        while start < small.len() {
            let mut pages = [[_mm512_setzero_si512(); 2]; PAGES];
            for (page, marks) in pages.iter_mut().zip(marks.as_chunks().0) {
                *page = unmarked(marks);
            }
            let mut count = 0;
            while start < small.len() && count + CHUNK * run <= ROOM {
                for k in start..small.len().min(start + run) {
                    let small = &small[small.len() - 1 - k];
                    let low = _mm512_xor_si512(vector(small.low), vector(low[k]));
                    let high = _mm512_xor_si512(vector(small.high), vector(high[k]));
                    let look_up = |[a, b]: [__m512i; 2]| _mm512_permutex2var_epi8(a, high, b);
                    let mut bytes = look_up(pages[0]);
                    if let Some(&page) = pages.get(1) {
                        bytes =
                            _mm512_mask_mov_epi8(bytes, _mm512_movepi8_mask(high), look_up(page));
                    }
                    let pass = _mm512_test_epi8_mask(bytes, _mm512_shuffle_epi8(bits, low));
                    for (plane, sums) in passed.iter_mut().zip([low, high]) {
                        let kept = _mm512_maskz_compress_epi8(pass, sums);
                        // SAFETY: any vector makes bytes.
                        let kept = unsafe { transmute::<__m512i, [u8; CHUNK]>(kept) };
                        plane[count..count + CHUNK].copy_from_slice(&kept);
                    }
                    count += pass.count_ones() as usize;
                }
                start += step;
            }
            mark(&passed[0][..count], &passed[1][..count], marks);
        }
    }

    /// Kept apart from the wide instructions, with which the compiler would make it slower.
    #[inline(never)]
    fn mark(low: &[u8], high: &[u8], marks: &mut [u8; LIMIT]) {
        for (&low, &high) in low.iter().zip(high) {
            marks[8 * usize::from(high) + usize::from(low % 8)] = 1;
        }
    }

    #[inline]
    #[target_feature(enable = "avx512bw")]
    fn unmarked(marks: &[u8; PAGE]) -> [__m512i; 2] {
        let words: [u64; PAGE / CHUNK] = std::array::from_fn(|word| {
            let marks = vector(marks.as_chunks().0[word]);
            _mm512_testn_epi8_mask(marks, marks)
        });
        // SAFETY: any numbers make vectors.
        unsafe { transmute(words) }
    }

    #[inline(always)]
    fn vector(bytes: [u8; CHUNK]) -> __m512i {
        // SAFETY: any bytes make a vector.
        unsafe { transmute(bytes) }
    }
}

#[cfg(test)]
mod tests;
