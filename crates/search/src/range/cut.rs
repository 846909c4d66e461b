//! Ranges that are no boxes: under a total, in reach of a position, or with a partition.

use std::sync::Arc;

use grundy_base::{Budget, Result};
use grundy_language::Rules;

use super::walk::Walk;
use super::{
    MODEST_MAX, MODEST_MISERE, MODEST_OPTIONS, Range, estimate_options, estimate_positions,
    for_each_position, largest_fitting, shown_bounds,
};
use crate::play::is_misere_sum;

/// A position that is kept takes this, beside its coordinates.
pub const BYTES_PER_KEPT: usize = 32;

/// All that play from a position can reach.
#[derive(Debug)]
pub(super) struct Reach {
    start: Vec<u64>,
    /// Those within the other limits, [`trimmed`] and in order.
    positions: Vec<Box<[u64]>>,
    bytes: usize,
}

/// A tuple without its last zeros. That keeps the lexicographic order.
#[inline]
pub fn trimmed(tuple: &[u64]) -> &[u64] {
    &tuple[..tuple.iter().rposition(|&n| n != 0).map_or(0, |last| last + 1)]
}

#[inline]
fn sum(tuple: &[u64]) -> u128 {
    tuple.iter().map(|&n| u128::from(n)).sum()
}

impl Range {
    /// The positions within `max` whose coordinates sum to at most `total`.
    pub fn under_total(rules: &Rules, max: &[Option<u64>], total: u64) -> Result<Self> {
        let mut range =
            Self::new(rules, max.iter().map(|max| max.unwrap_or(total).min(total)).collect())?;
        range.exhaustive &= sum(&range.bounds) <= total.into();
        Ok(Self { total: Some(total), ..range })
    }

    /// The positions that play from `start` can reach, itself too, as far as they lie within the
    /// other limits. `for_each_met` lists them, from a search that takes `beside` bytes.
    pub fn reached(
        start: Vec<u64>,
        (max, total): (&[Option<u64>], Option<u64>),
        (budget, beside): (&Budget, u64),
        for_each_met: impl FnOnce(&mut dyn FnMut(&[u64]) -> Result<()>) -> Result<()>,
    ) -> Result<Self> {
        let (mut positions, mut bytes, mut extent) = (Vec::new(), 0, vec![0; max.len()]);
        for_each_met(&mut |position| {
            let is_below = position.iter().zip(max).all(|(n, max)| max.is_none_or(|max| *n <= max));
            if is_below && total.is_none_or(|total| sum(position) <= total.into()) {
                extent.iter_mut().zip(position).for_each(|(most, &n)| *most = n.max(*most));
                bytes += BYTES_PER_KEPT + size_of_val(trimmed(position));
                positions.push(Box::<[u64]>::from(trimmed(position)));
            }
            budget.check_time()?;
            budget.check_memory(beside + bytes as u64)
        })?;
        positions.sort_unstable();
        positions.dedup();
        let asked = max.iter().zip(&extent).map(|(max, &most)| max.unwrap_or(most)).collect();
        let reach = Some(Arc::new(Reach { start, positions, bytes }));
        Ok(Self { max: asked, bounds: extent, exhaustive: false, total, reach })
    }

    /// The largest total, up to `most`, whose range takes the plain engine at most so much work.
    pub(super) fn modest_total(rules: &Rules, max: &[Option<u64>], work: f64, most: u64) -> u64 {
        let budget = Budget::default();
        let shown = shown_bounds(rules, max);
        let bounds = |n: u64| Vec::from_iter(shown.iter().map(|shown| shown.unwrap_or(n).min(n)));
        let positions = |n: u64| Walk::new(rules, &bounds(n), Some(n), &budget).estimate();
        let fits = |n: u64| positions(n) * estimate_options(rules, &bounds(n)) <= work;
        largest_fitting(most, fits).unwrap_or(0)
    }

    pub(super) fn modest_partitions(rules: &Rules, max: &[Option<u64>]) -> Result<Self> {
        let most = if is_misere_sum(rules, 1) { MODEST_MISERE / 2 } else { MODEST_MAX };
        let total = Self::modest_total(rules, max, MODEST_OPTIONS, most);
        Self::under_total(rules, max, if total >= 10 { total - total % 5 } else { total })
    }

    /// The bound on the sum of the coordinates.
    pub fn total(&self) -> Option<u64> {
        self.total
    }

    /// The position from which all others can be reached.
    pub fn start(&self) -> Option<&[u64]> {
        self.reach.as_ref().map(|reach| reach.start.as_slice())
    }

    /// Whether it has every position of its box.
    pub fn fills_box(&self) -> bool {
        self.reach.is_none() && self.total.is_none_or(|total| sum(&self.bounds) <= total.into())
    }

    /// Whether it is a box, and one that is no mere frame for a partition.
    pub fn is_box(&self, rules: &Rules) -> bool {
        self.fills_box() && rules.partition.is_none()
    }

    /// Whether a position of its box is in the range.
    #[inline]
    pub fn keeps(&self, position: &[u64]) -> bool {
        match &self.reach {
            Some(reach) => {
                reach.positions.binary_search_by(|p| (**p).cmp(trimmed(position))).is_ok()
            }
            None => self.total.is_none_or(|total| sum(position) <= total.into()),
        }
    }

    /// Visits the ascending forms in lexicographic order.
    pub fn for_each(
        &self,
        rules: &Rules,
        budget: &Budget,
        mut visit: impl FnMut(&[u64]) -> Result<()>,
    ) -> Result<()> {
        if self.is_box(rules) {
            return for_each_position(rules, &self.bounds, budget, visit);
        }
        let Some(reach) = &self.reach else {
            return Walk::new(rules, &self.bounds, self.total, budget).for_each(&mut visit);
        };
        let mut tuple = Vec::new();
        reach.positions.iter().try_for_each(|position| {
            budget.check_time()?;
            position[..].clone_into(&mut tuple);
            tuple.resize(rules.dimension(), 0);
            visit(&tuple)
        })
    }

    /// About how many positions it has.
    pub fn estimate(&self, rules: &Rules, budget: &Budget) -> f64 {
        match &self.reach {
            Some(reach) => reach.positions.len() as f64,
            None if self.is_box(rules) => estimate_positions(rules, &self.bounds, budget),
            None => Walk::new(rules, &self.bounds, self.total, budget).estimate(),
        }
    }

    /// The bytes that the range itself takes.
    pub fn bytes(&self) -> f64 {
        self.reach.as_ref().map_or(0.0, |reach| reach.bytes as f64)
    }

    /// About how many coordinates a position has once it is [`trimmed`].
    pub fn typical_length(&self, rules: &Rules) -> f64 {
        let length = trimmed(&self.bounds).len() as f64;
        match (&rules.partition, self.total) {
            (Some(partition), Some(total)) if partition.members.end == rules.dimension() => {
                length.min(partition.members.start as f64 + 2.0 * (total as f64).sqrt())
            }
            _ => length,
        }
    }
}
