//! The values of a range by the numbers of its positions, which all threads read and write.
//!
//! It is only a cache. Two threads may find one value, and a value that it has no room for stays in
//! the memo of its thread.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

use grundy_language::Rules;
use grundy_search::Known;
use grundy_search::range::Range;

use super::numbering::Numbering;

/// A hash table has so many slots for each position that is expected, and a search tries so many.
const SLOTS: f64 = 1.6;
const MAX_PROBES: usize = 256;

pub struct Shared {
    numbering: Numbering,
    /// A value plus 1, or 0.
    values: Vec<AtomicU32>,
    /// Where most numbers are no positions: a number plus 1 for each slot, or 0.
    keys: Option<Vec<AtomicU64>>,
}

/// A [`Shared`] that takes no memory yet.
pub(super) struct Draft {
    numbering: Numbering,
    slots: Option<f64>,
}

impl Draft {
    /// For a range with about so many positions.
    pub fn new(rules: &Rules, range: &Range, positions: f64) -> Option<Self> {
        let (numbering, slots) =
            (Numbering::of(rules, range, positions)?, SLOTS * positions + 1000.0);
        let is_dense = numbering.count() as f64 <= 3.0 * slots;
        Some(Self { numbering, slots: (!is_dense).then_some(slots) })
    }

    pub fn bytes(&self) -> f64 {
        self.slots.map_or(4.0 * self.numbering.count() as f64, |slots| 12.0 * slots)
    }

    pub fn build(self) -> Shared {
        let length = self.slots.map_or(self.numbering.count(), |slots| slots as u64);
        let keys = self.slots.map(|_| (0..length).map(|_| AtomicU64::new(0)).collect());
        let values = (0..length).map(|_| AtomicU32::new(0)).collect();
        Shared { numbering: self.numbering, values, keys }
    }
}

impl Shared {
    /// The cell of a position. One that has none gets one if it is to `claim` it.
    #[inline]
    pub(super) fn cell(&self, position: &[u64], claim: bool) -> Option<&AtomicU32> {
        let number = self.numbering.number(position)?;
        let Some(keys) = &self.keys else { return Some(&self.values[number as usize]) };
        // Neighbouring numbers share a line of the cache.
        let hash = (number / 8).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let start = ((u128::from(hash) * keys.len() as u128) >> 64) as usize + number as usize % 8;
        for slot in
            (start..start + MAX_PROBES).map(|k| if k < keys.len() { k } else { k - keys.len() })
        {
            let mut key = keys[slot].load(Relaxed);
            if key == 0 && claim {
                key = keys[slot]
                    .compare_exchange(0, number + 1, Relaxed, Relaxed)
                    .err()
                    .unwrap_or(number + 1);
            }
            if key == 0 || key == number + 1 {
                return (key != 0).then(|| &self.values[slot]);
            }
        }
        None
    }
}

impl Known for Shared {
    #[inline]
    fn value(&self, position: &[u64]) -> Option<u64> {
        self.cell(position, false)?.load(Relaxed).checked_sub(1).map(u64::from)
    }
}
