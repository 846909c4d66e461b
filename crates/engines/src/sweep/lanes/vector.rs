//! The sweep of a tile in lanes, with AVX-512.

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::RangeInclusive;
use std::ptr::with_exposed_provenance_mut;
use std::sync::atomic::Ordering::Relaxed;

use super::Tile;
use super::cube::{Cells, Cube, LANES, OPEN, SIDE, STEPS, STRIPS, VECTORS, Words};

/// From so many words on, it is quicker to copy whole chunks of the lines.
const SPREAD: usize = 3;

/// Says whether there was room for every value.
///
/// # Safety
/// No other thread works on the lines of the tile.
#[target_feature(enable = "avx512f,avx512cd,avx512bw,avx512vl")]
pub unsafe fn solve(tile: &Tile, cube: &mut Cube) -> bool {
    let Cube { words, values, singles, blank, is_spread, .. } = cube;
    let words = &mut words[..if *is_spread { 8 } else { 1 }];
    let (mut spans, mut inside, mut sweeps) = (Vec::new(), Vec::new(), 0);
    for single in &singles[..tile.singles] {
        spans.push((span(single), single));
    }
    // For each strip, the steps at which cells are left.
    let mut open = [(1u32 << STEPS) - 1; STRIPS];
    *values = *blank;
    for first in (0..tile.known[0].len()).step_by(words.len()) {
        if (first..first + words.len()).all(|word| tile.is_full(word)) {
            continue;
        }
        // SAFETY: by the contract above, here and below.
        unsafe { exchange::<false>(tile, first, words) };
        let mut has_changed = false;
        for (copy, word) in words.iter_mut().zip(first..) {
            if open != [0; STRIPS] && !tile.is_full(word) {
                inside.clear();
                inside.extend(spans.iter().filter(|(span, _)| span.contains(&word)).map(|s| s.1));
                has_changed |= sweep(copy, values, &inside, &mut open, word);
                sweeps += 1;
            }
        }
        if has_changed {
            unsafe { exchange::<true>(tile, first, words) };
        }
        if open == [0; STRIPS] {
            *is_spread = sweeps >= SPREAD;
            return true;
        }
    }
    false
}

/// Copies one word of the lines or one chunk, from them or `BACK`, and notes what they all have.
///
/// # Safety
/// As for [`solve`].
#[target_feature(enable = "avx512f")]
unsafe fn exchange<const BACK: bool>(tile: &Tile, first: usize, words: &mut [Words]) {
    let offset = tile.lines.word_offset(first as u64) as usize;
    for (axis, addresses) in tile.addresses.0.iter().enumerate() {
        for (number, lines) in addresses.iter().enumerate() {
            let at = |lane: usize| with_exposed_provenance_mut::<u64>(lines[lane] + offset);
            let mut square = [_mm512_setzero_si512(); LANES];
            // SAFETY: each word, or the chunk that it begins, lies within a line through the tile.
            unsafe {
                match (&mut *words, BACK) {
                    ([word], false) => {
                        *word.vector(axis, number) = std::array::from_fn(|lane| *at(lane))
                    }
                    ([word], true) => {
                        word.vector(axis, number)
                            .iter()
                            .enumerate()
                            .for_each(|(lane, bits)| *at(lane) = *bits);
                    }
                    (words, false) => {
                        for (lane, row) in square.iter_mut().enumerate() {
                            *row = at(lane).cast::<__m512i>().read_unaligned();
                        }
                        for (word, column) in words[..8].iter_mut().zip(transpose(square)) {
                            store(word.vector(axis, number), column);
                        }
                    }
                    (words, true) => {
                        for (word, column) in words[..8].iter_mut().zip(&mut square) {
                            *column = load(word.vector(axis, number));
                        }
                        for (lane, row) in transpose(square).into_iter().enumerate() {
                            at(lane).cast::<__m512i>().write_unaligned(row);
                        }
                    }
                }
            }
        }
        for (word, known) in words.iter_mut().zip(&tile.known[axis][first..]) {
            let mut common = _mm512_set1_epi64(-1);
            for number in 0..VECTORS {
                common = _mm512_and_si512(common, load(word.vector(axis, number)));
            }
            known.store(_mm512_reduce_and_epi64(common) as u64, Relaxed);
        }
    }
}

#[inline]
#[target_feature(enable = "avx512f")]
fn transpose(rows: [__m512i; 8]) -> [__m512i; 8] {
    let (mut pairs, mut quads, mut columns) = (rows, rows, rows);
    for k in [0, 2, 4, 6] {
        pairs[k] = _mm512_unpacklo_epi64(rows[k], rows[k + 1]);
        pairs[k + 1] = _mm512_unpackhi_epi64(rows[k], rows[k + 1]);
    }
    for k in [0, 1, 4, 5] {
        quads[k] = _mm512_shuffle_i64x2::<0x88>(pairs[k], pairs[k + 2]);
        quads[k + 2] = _mm512_shuffle_i64x2::<0xdd>(pairs[k], pairs[k + 2]);
    }
    for k in 0..4 {
        columns[k] = _mm512_shuffle_i64x2::<0x88>(quads[k], quads[k + 4]);
        columns[k + 4] = _mm512_shuffle_i64x2::<0xdd>(quads[k], quads[k + 4]);
    }
    columns
}

/// The words in which the values of a single option lie.
#[target_feature(enable = "avx512f,avx512bw")]
fn span(single: &Cells) -> RangeInclusive<usize> {
    let (mut least, mut end) = (OPEN, 0);
    for &value in single.flat() {
        (least, end) = (value.min(least), value.wrapping_add(1).max(end));
    }
    usize::from(least / 64)..=usize::from(end.saturating_sub(1) / 64)
}

/// Gives each open cell the least value of `word` that no option has, if there is one, and says
/// whether any cell got a value.
#[inline(never)]
#[target_feature(enable = "avx512f,avx512cd,avx512bw,avx512vl")]
fn sweep(
    words: &mut Words,
    values: &mut Cells,
    singles: &[&Cells],
    open: &mut [u32; STRIPS],
    word: usize,
) -> bool {
    let (one, base) = (_mm512_set1_epi64(1), _mm512_set1_epi64(64 * word as i64));
    let (top, none) = (_mm512_set1_epi64(64 * word as i64 + 63), _mm_set1_epi16(OPEN as i16));
    let mut has_changed = false;
    for (strip, open) in open.iter_mut().enumerate() {
        for step in 0..STEPS {
            if *open >> step & 1 == 0 {
                continue;
            }
            let mut blocked = [_mm512_setzero_si512(); SIDE];
            for single in singles {
                for (blocked, values) in blocked.iter_mut().zip(&single.0[strip][step]) {
                    // A shift by more than 63 gives 0.
                    let place = _mm512_sub_epi64(_mm512_cvtepu16_epi64(load_narrow(values)), base);
                    *blocked = _mm512_or_si512(*blocked, _mm512_sllv_epi64(one, place));
                }
            }
            let (along_z, row) =
                (&mut words.along_z[strip * SIDE + step % SIDE], &mut values.0[strip][step]);
            let mut on_z = load(along_z);
            for (z, cells) in row.iter_mut().enumerate() {
                let along_x =
                    words.along_x[z][STEPS - step..].first_chunk_mut().expect("there is room");
                let along_y = &mut words.along_y[strip * SIDE + z];
                let (on_x, on_y, before) = (load(along_x), load(along_y), load_narrow(cells));
                let others = _mm512_or_si512(_mm512_or_si512(on_x, on_y), blocked[z]);
                let (taken, is_open) =
                    (_mm512_or_si512(others, on_z), _mm_cmpeq_epi16_mask(before, none));
                let bit = _mm512_maskz_andnot_epi64(is_open, taken, _mm512_add_epi64(taken, one));
                on_z = _mm512_or_si512(on_z, bit);
                store(along_x, _mm512_or_si512(on_x, bit));
                store(along_y, _mm512_or_si512(on_y, bit));
                let value = _mm512_sub_epi64(top, _mm512_lzcnt_epi64(bit));
                let after =
                    _mm512_mask_cvtepi64_epi16(before, _mm512_test_epi64_mask(bit, bit), value);
                // SAFETY: any bits make numbers, here and in the functions below.
                *cells = unsafe { transmute::<__m128i, [u16; LANES]>(after) };
            }
            has_changed |= _mm512_cmpneq_epi64_mask(on_z, load(along_z)) != 0;
            store(along_z, on_z);
        }
        // Only now, since reading them whole just after they were written in parts is slow.
        for (step, row) in values.0[strip].iter().enumerate() {
            let mut most = 0;
            for &value in row.as_flattened() {
                most = value.max(most);
            }
            *open &= !(u32::from(most != OPEN) << step);
        }
    }
    has_changed
}

#[inline]
fn load(words: &[u64; LANES]) -> __m512i {
    unsafe { transmute(*words) }
}

#[inline]
fn load_narrow(values: &[u16; LANES]) -> __m128i {
    unsafe { transmute(*values) }
}

#[inline]
fn store(words: &mut [u64; LANES], vector: __m512i) {
    *words = unsafe { transmute::<__m512i, [u64; LANES]>(vector) };
}
