//! Ranges that are no boxes: under a total, in reach of a position, or with a partition.

use std::sync::Arc;

use grundy_base::{Budget, Result};
use grundy_language::Rules;

use super::reach::{Reach, Visit, trimmed};
use super::walk::Walk;
use super::{
    MODEST_MAX, MODEST_MISERE, MODEST_OPTIONS, Range, Share, estimate_options, estimate_positions,
    for_each_position, largest_fitting, shown_bounds,
};
use crate::play::is_misere_sum;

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
        rules: &Rules,
        start: Vec<u64>,
        (max, total): (&[Option<u64>], Option<u64>),
        memory: (&Budget, u64),
        for_each_met: impl Fn(&mut Visit) -> Result<()>,
    ) -> Result<Self> {
        let is_inside = |position: &[u64]| {
            position.iter().zip(max).all(|(n, max)| max.is_none_or(|max| *n <= max))
                && total.is_none_or(|total| sum(position) <= total.into())
        };
        let reach = Reach::new(rules, start, memory, &|visit| {
            for_each_met(&mut |position| if is_inside(position) { visit(position) } else { Ok(()) })
        })?;
        let asked = max.iter().zip(&reach.extent).map(|(max, &most)| max.unwrap_or(most)).collect();
        let (bounds, reach) = (reach.extent.clone(), Some(Arc::new(reach)));
        Ok(Self { max: asked, bounds, exhaustive: false, total, reach })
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
            Some(reach) => reach.has(position),
            None => self.total.is_none_or(|total| sum(position) <= total.into()),
        }
    }

    /// Visits the ascending forms in lexicographic order.
    pub fn for_each(
        &self,
        rules: &Rules,
        budget: &Budget,
        visit: impl FnMut(&[u64]) -> Result<()>,
    ) -> Result<()> {
        self.for_each_of(rules, budget, None, visit)
    }

    /// The same for a share of them, if one is given.
    pub fn for_each_of(
        &self,
        rules: &Rules,
        budget: &Budget,
        share: Option<&Share>,
        mut visit: impl FnMut(&[u64]) -> Result<()>,
    ) -> Result<()> {
        if self.is_box(rules) {
            return for_each_position(rules, &self.bounds, budget, share, visit);
        }
        match &self.reach {
            Some(reach) => reach.for_each(rules, budget, share, &mut visit),
            None => Walk::new(rules, &self.bounds, self.total, budget).for_each(share, &mut visit),
        }
    }

    /// About how many positions it has.
    pub fn estimate(&self, rules: &Rules, budget: &Budget) -> f64 {
        match &self.reach {
            Some(reach) => reach.count as f64,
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
        self.total
            .map_or(length, |total| length.min(rules.tail() as f64 + 2.0 * (total as f64).sqrt()))
    }
}
