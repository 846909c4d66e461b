//! Finds the values that every cell of a block has among its options, so that no mex need look
//! at them.
//!
//! A value that is on all lines of one direction through the block is such a value. In games that
//! are like Nim this leaves each cell a single word to look at. Reading the lines in one go also
//! brings them into the cache much sooner than the cells would, one after the other.
//!
//! Unsafe because it reads memory that compiled code writes.
#![allow(unsafe_code)]

use std::convert::Infallible;

use crate::planner::Stage;
use crate::storage::Lines;
use crate::tiling::Walk;

/// The number of leading words that are full at every cell from `low` to `high`.
///
/// # Safety
/// The cells are those of a block that this thread is sweeping.
pub(super) unsafe fn full_words(stage: &Stage, lines: &Lines, low: &[u64], high: &[u64]) -> u64 {
    // The first entry of a key is always 0 here; the second steps through neighbouring lines.
    let priority: Vec<usize> = [0].into_iter().chain((1..low.len()).rev()).collect();
    let mut directions: Vec<Vec<usize>> = Vec::new();
    for (bundle, array) in stage.bundles.iter().zip(&lines.bundles) {
        // Along an axis the keys of a block form a box, and no other thread has a line of it.
        for (site, sources) in &bundle.users {
            let always =
                stage.region.sites[*site].ray.as_ref().is_some_and(|r| r.guards.is_empty());
            if !(always && bundle.is_along_axis()) {
                continue;
            }
            let key = |corner: &[u64]| -> Vec<u64> {
                let entries = sources.iter().zip(&bundle.keys.max);
                entries.map(|(&source, &max)| corner[source].min(max)).collect()
            };
            let (chains, priority) = (&bundle.keys.chains, &priority);
            let keys = Walk { low: key(low), high: key(high), chains, priority, sum: None };
            let mut through = Vec::new();
            let Ok(()) = keys.for_each::<Infallible>(&mut |key| {
                through.push(array.address + array.layout.index(key) * array.slot_bytes as usize);
                Ok(())
            });
            directions.push(through);
        }
    }
    for chunk in 0..lines.chunks() - 1 {
        let mut union = [0; 8];
        for through in &directions {
            // SAFETY: these lines go through the block along an axis, so no other thread has one.
            let common = unsafe { lines.common(through, chunk) };
            union = std::array::from_fn(|word| union[word] | common[word]);
        }
        if let Some(word) = union.iter().position(|&word| word != u64::MAX) {
            return 8 * chunk + word as u64;
        }
    }
    0
}
