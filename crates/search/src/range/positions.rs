//! Lists the positions below some bounds, or estimates their number.

use grundy_base::{Budget, Int, Result};
use grundy_language::Rules;

use super::{Region, Share};
use crate::layout::Shape;

/// Up to this volume, trying every tuple is cheaper than halving a region again.
const SMALL: f64 = 16.0;
/// About the number of terms that an estimate evaluates.
const ESTIMATE_EFFORT: u64 = 1_000_000;

/// Visits the ascending forms in lexicographic order, skipping regions that `legal` rules out.
pub fn for_each_position(
    rules: &Rules,
    bounds: &[u64],
    budget: &Budget,
    share: Option<&Share>,
    mut visit: impl FnMut(&[u64]) -> Result<()>,
) -> Result<()> {
    let whole = Region::below(rules, bounds);
    let piece =
        share.map(|share| (whole.as_ref().map_or(0.0, Region::volume) / share.pieces).max(SMALL));
    // With each region, whether it lies in a piece that is ours.
    let mut stack = Vec::from_iter(whole.map(|whole| (whole, share.is_none())));
    let mut exact = Vec::new();
    while let Some((region, mut is_ours)) = stack.pop() {
        budget.check_time()?;
        if let Some(share) = share.filter(|_| !is_ours && Some(region.volume()) <= piece) {
            is_ours = (share.is_ours)()?;
            if !is_ours {
                continue;
            }
        }
        let legality = region.legality(rules, &mut 0);
        if legality != Some(false) && !is_ours || legality.is_none() && region.volume() > SMALL {
            stack.extend(
                region.halves(rules).into_iter().flatten().rev().map(|half| (half, is_ours)),
            );
        } else if legality != Some(false) {
            region.for_each_run(rules, |tuple, end| {
                let last = tuple.len() - 1;
                (tuple[last]..=end).try_for_each(|coordinate| {
                    budget.check_time()?;
                    tuple[last] = coordinate;
                    if legality.is_none() {
                        exact.clear();
                        exact.extend(tuple.iter().map(|&coordinate| Int::from(coordinate)));
                        if !rules.admit(&mut exact, budget)? {
                            return Ok(());
                        }
                    }
                    visit(tuple)
                })
            })?;
        }
    }
    Ok(())
}

/// About how many positions there are: always the same answer, and the exact one without `legal`.
///
/// Halves regions level by level, and follows only a random sample of those that `legal` leaves,
/// each standing for its share of the level (Rubinstein's stochastic enumeration).
pub fn estimate_positions(rules: &Rules, bounds: &[u64], budget: &Budget) -> f64 {
    let Some(whole) = Region::below(rules, bounds) else { return 0.0 };
    let tuples = Shape::of(rules, bounds).size();
    let mut effort = bounds.len() as u64;
    if let Some(legal) = whole.legality(rules, &mut effort) {
        return if legal { tuples } else { 0.0 };
    }
    let levels: u64 = bounds.iter().map(|bound| u64::from(65 - bound.leading_zeros())).sum();
    let sample = (ESTIMATE_EFFORT / (2 * levels * effort)).clamp(4, 256) as usize;
    let mut random = fastrand::Rng::with_seed(0);
    let (mut level, mut weight, mut positions) = (vec![whole], 1.0, 0.0);
    while !level.is_empty() && budget.check_time().is_ok() {
        let mut next = Vec::new();
        for region in level {
            if let Some(halves) = region.halves(rules) {
                next.extend(halves.filter(|half| half.legality(rules, &mut 0) != Some(false)));
            } else {
                let mut tuple: Vec<Int> = region.0.iter().map(|side| side.low.into()).collect();
                if rules.admit(&mut tuple, budget).unwrap_or(true) {
                    positions += weight;
                }
            }
        }
        // Evenly spaced picks keep every part of the level in the sample.
        let (step, start) = ((next.len() as f64 / sample as f64).max(1.0), random.f64());
        let picks = (0..sample.min(next.len())).map(|k| ((k as f64 + start) * step) as usize);
        level = picks.filter_map(|pick| next.get(pick).cloned()).collect();
        weight *= step;
    }
    tuples.min(positions)
}
