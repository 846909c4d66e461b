//! Picks an engine, and hands every position of a range to a tally.

use std::cmp::Ordering;

/// Least largest coordinate first, then lexicographic.
pub(crate) fn witness_order(a: &[u64], b: &[u64]) -> Ordering {
    a.iter().max().cmp(&b.iter().max()).then_with(|| a.cmp(b))
}
