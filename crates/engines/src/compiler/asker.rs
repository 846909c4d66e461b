//! What compiled columns call for help: for a quantity that has no table, and to tell whether an
//! option has come before.
//!
//! Unsafe because that code passes plain addresses.
#![allow(unsafe_code)]

use std::hash::BuildHasher;
use std::ops::Range;
use std::slice;

use grundy_language::Quantity;
use hashbrown::{DefaultHashBuilder, HashTable};

/// The code takes no larger coordinate or quantity.
pub(crate) const MAX_NUMBER: u64 = 1 << 40;
/// The different options of a position may take so many words. More are for the exact evaluator,
/// which minds the memory.
const MAX_WORDS: usize = 1 << 21;

/// Gives a quantity of a sum whose parts are in ascending form and laid end to end, or `None` to
/// leave the column to the exact evaluator.
pub type Oracle<'a> = dyn FnMut(Quantity, &[u64]) -> Option<u64> + 'a;

pub(super) struct Asker<'a, 'b> {
    pub oracle: &'a mut Oracle<'b>,
    pub met: &'a mut Met,
}

/// The options that each of several nested loops has met.
#[derive(Default)]
pub struct Met {
    levels: Vec<(HashTable<Range<usize>>, Vec<u64>)>,
    hasher: DefaultHashBuilder,
}

/// -1 if there is no answer.
///
/// # Safety
/// `words` points to `length` numbers, here and below.
pub(super) unsafe extern "C" fn quantity(
    asker: &mut Asker,
    number: usize,
    words: *const u64,
    length: usize,
) -> i64 {
    // SAFETY: by the contract above.
    let parts = unsafe { slice::from_raw_parts(words, length) };
    let answer = (asker.oracle)(Quantity::ALL[number], parts);
    answer.filter(|&answer| answer <= MAX_NUMBER).map_or(-1, |answer| answer as i64)
}

/// Begins a loop.
pub(super) extern "C" fn forget(asker: &mut Asker, level: usize) -> i64 {
    let levels = &mut asker.met.levels;
    levels.resize_with(levels.len().max(level + 1), Default::default);
    let (index, words) = &mut levels[level];
    index.clear();
    words.clear();
    0
}

/// 1 the first time that a loop asks about an option, then 0, and -1 if there is no room.
pub(super) unsafe extern "C" fn is_new(
    asker: &mut Asker,
    level: usize,
    words: *const u64,
    length: usize,
) -> i64 {
    // SAFETY: by the contract above.
    let option = unsafe { slice::from_raw_parts(words, length) };
    let Met { levels, hasher } = asker.met;
    let ((index, words), hash) = (&mut levels[level], hasher.hash_one(option));
    if index.find(hash, |known| words[known.clone()] == *option).is_some() {
        return 0;
    }
    words.extend_from_slice(option);
    let place = words.len() - length..words.len();
    index.insert_unique(hash, place, |known| hasher.hash_one(&words[known.clone()]));
    if words.len() > MAX_WORDS { -1 } else { 1 }
}
