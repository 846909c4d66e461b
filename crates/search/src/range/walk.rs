//! The positions under a total, or with a partition, one coordinate after the other.

use grundy_base::{Budget, Int, Result};
use grundy_language::Rules;

use super::reach::Visit;
use super::{Region, Share};
use crate::interval::Interval;

/// The beginnings that an estimate follows, without and with `legal` to try on each.
const SAMPLES: [usize; 2] = [2048, 128];

pub(super) struct Walk<'a> {
    /// Without the moves, and without the condition that a partition falls, which the walk keeps.
    rules: Rules,
    bounds: &'a [u64],
    total: u128,
    axes: Vec<Axis>,
    /// [`Rules::tail`].
    tail: usize,
    /// With the length of the beginnings that are its pieces.
    share: Option<(&'a Share<'a>, usize)>,
    budget: &'a Budget,
}

#[derive(Clone, Copy, Default)]
struct Axis {
    /// Whether it is a part that the one before bounds.
    falls: bool,
    /// The member of its group before it, the number of those after it, and the least gap.
    after: Option<usize>,
    later: u64,
    gap: u64,
}

impl<'a> Walk<'a> {
    pub fn new(rules: &Rules, bounds: &'a [u64], total: Option<u64>, budget: &'a Budget) -> Self {
        let mut rules = Rules { moves: Vec::new(), claims: Vec::new(), ..rules.clone() };
        let mut axes = vec![Axis::default(); bounds.len()];
        let tail = rules.tail();
        if let Some(partition) = rules.partition.take() {
            rules.legal.remove(0);
            partition.members.skip(1).for_each(|part| axes[part].falls = true);
        }
        for group in &rules.groups {
            for (place, &member) in group.members.iter().enumerate() {
                let after = place.checked_sub(1).map(|before| group.members[before]);
                let later = (group.members.len() - 1 - place) as u64;
                axes[member] = Axis { falls: false, after, later, gap: group.distinct.into() };
            }
        }
        Self {
            rules,
            bounds,
            total: total.map_or(u128::MAX, u128::from),
            axes,
            tail,
            share: None,
            budget,
        }
    }

    /// Visits the ascending forms in lexicographic order.
    pub fn for_each(mut self, share: Option<&'a Share>, visit: &mut Visit) -> Result<()> {
        self.share = share.map(|share| {
            let counts = self.beginnings();
            let enough = counts.iter().position(|&count| count >= share.pieces);
            (share, enough.unwrap_or(counts.len() - 1) + 1)
        });
        let mut tuple = vec![0; self.bounds.len()];
        self.complete(&mut tuple, 0, self.total, self.rules.legal.is_empty(), visit)
    }

    /// Visits the positions that begin with the first `length` coordinates of `tuple`, whose others
    /// are 0. `is_legal` says that `legal` holds for all.
    fn complete(
        &self,
        tuple: &mut [u64],
        length: usize,
        left: u128,
        is_legal: bool,
        visit: &mut Visit,
    ) -> Result<()> {
        // Most of a partition is its padding.
        let is_whole = length == tuple.len()
            || (length > self.tail && tuple[length - 1] == 0)
            || (left == 0 && self.rules.groups.is_empty());
        if let Some((share, depth)) = self.share
            && (length == depth || is_whole && length < depth)
            && !(share.is_ours)()?
        {
            return Ok(());
        }
        if is_whole {
            return if is_legal || self.admits(tuple)? { visit(tuple) } else { Ok(()) };
        }
        let Some(choices) = self.choices(&tuple[..length], left) else { return Ok(()) };
        self.choose(tuple, length, choices, left, is_legal, visit)?;
        tuple[length] = 0;
        Ok(())
    }

    fn choose(
        &self,
        tuple: &mut [u64],
        length: usize,
        (low, high): (u64, u64),
        left: u128,
        is_legal: bool,
        visit: &mut Visit,
    ) -> Result<()> {
        let legality =
            if is_legal { Some(true) } else { self.legality(&tuple[..length], (low, high), left) };
        match legality {
            Some(false) => Ok(()),
            None if low < high => {
                let middle = low.midpoint(high);
                self.choose(tuple, length, (low, middle), left, false, visit)?;
                self.choose(tuple, length, (middle + 1, high), left, false, visit)
            }
            _ => (low..=high).try_for_each(|next| {
                self.budget.check_time()?;
                tuple[length] = next;
                self.complete(tuple, length + 1, left - u128::from(next), legality.is_some(), visit)
            }),
        }
    }

    /// The least and the greatest value of the coordinate after `tuple`, if it can have any.
    #[inline]
    fn choices(&self, tuple: &[u64], left: u128) -> Option<(u64, u64)> {
        let Axis { falls, after, later, gap } = self.axes[tuple.len()];
        let low = after.map_or(Some(0), |before| tuple[before].checked_add(gap))?;
        // The later members of its group take at least as much each.
        let share = match later {
            0 => left,
            _ => left.checked_sub((gap * later * (later + 1) / 2).into())? / u128::from(later + 1),
        };
        let mut high = share.min(self.bounds[tuple.len()].into()) as u64;
        if falls {
            high = high.min(tuple[tuple.len() - 1]);
        }
        (low <= high).then_some((low, high))
    }

    /// What `legal` says of all tuples that begin with `tuple` and then one of the choices.
    fn legality(&self, tuple: &[u64], (low, high): (u64, u64), left: u128) -> Option<bool> {
        let mut sides: Vec<_> = tuple.iter().map(|&n| Interval::point(n.into())).collect();
        sides.push(Interval::new(low.into(), high.into()));
        for axis in sides.len()..self.bounds.len() {
            let most = (left - u128::from(low)).min(self.bounds[axis].into()) as i128;
            let before = if self.axes[axis].falls { sides[axis - 1].high } else { most };
            sides.push(Interval::new(0, most.min(before)));
        }
        let region = Region(sides).narrow(&self.rules, true);
        region.map_or(Some(false), |region| region.legality(&self.rules, &mut 0))
    }

    fn admits(&self, tuple: &[u64]) -> Result<bool> {
        let mut exact: Vec<Int> = tuple.iter().map(|&n| n.into()).collect();
        self.rules.admit(&mut exact, self.budget)
    }

    /// About how many positions there are: always the same answer, and the exact one for few.
    /// It follows a sample of the beginnings of each length, as for a box.
    pub fn estimate(&self) -> f64 {
        self.beginnings().pop().unwrap_or(0.0)
    }

    /// The same for the beginnings of each length from 1 on.
    fn beginnings(&self) -> Vec<f64> {
        let mut counts = Vec::new();
        let has_legal = !self.rules.legal.is_empty();
        let (sample, mut random) = (SAMPLES[usize::from(has_legal)], fastrand::Rng::with_seed(0));
        let (mut level, mut weight) = (vec![(Vec::new(), self.total)], 1.0);
        for _ in self.bounds {
            let choices = level.iter().map(|(tuple, left)| self.choices(tuple, *left));
            let choices: Vec<_> = choices.collect();
            let width = |(low, high): (u64, u64)| (high - low) as f64 + 1.0;
            let all: f64 = choices.iter().flatten().copied().map(width).sum();
            let step = (all / sample as f64).max(1.0);
            let (mut next, mut pick) = (Vec::new(), random.f64() * step);
            for ((tuple, left), choices) in level.iter().zip(choices) {
                let Some((low, high)) = choices else { continue };
                while pick < width((low, high)) {
                    let n = low.saturating_add(pick as u64).min(high);
                    if !has_legal || self.legality(tuple, (n, n), *left) != Some(false) {
                        next.push(([tuple.as_slice(), &[n]].concat(), left - u128::from(n)));
                    }
                    pick += step;
                }
                pick -= width((low, high));
            }
            (level, weight) = (next, (weight * step).min(f64::MAX));
            counts.push(weight * level.len() as f64);
            if self.budget.check_time().is_err() {
                return vec![0.0];
            }
        }
        level.retain(|(tuple, _)| !has_legal || self.admits(tuple).unwrap_or(true));
        counts[self.bounds.len() - 1] = (weight * level.len() as f64).min(f64::MAX);
        counts
    }
}
