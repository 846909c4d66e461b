//! Boxes of ascending tuples, and what `legal` shows about them.

use grundy_language::Rules;

use crate::interval::{Enclosure, INFINITY, Interval};

/// The terms that [`shown_bounds`] evaluates before it settles for what it has.
const MAX_EFFORT: u64 = 5_000_000;

/// The tuples of a box in which every group ascends.
#[derive(Clone)]
pub struct Region(pub Vec<Interval>);

impl Region {
    /// The tuples up to `bounds`, if there are any.
    pub fn below(rules: &Rules, bounds: &[u64]) -> Option<Self> {
        Self(bounds.iter().map(|&bound| Interval::new(0, bound.into())).collect())
            .narrow(rules, true)
    }

    /// Draws in the ends that the order of the groups rules out; `None` if nothing is left.
    /// Unless `strict`, `distinct` counts as `unordered`.
    pub(super) fn narrow(mut self, rules: &Rules, strict: bool) -> Option<Self> {
        let sides = &mut self.0;
        for group in &rules.groups {
            let gap = i128::from(strict && group.distinct);
            for pair in group.members.windows(2) {
                sides[pair[1]].low = sides[pair[1]].low.max(sides[pair[0]].low + gap);
            }
            for pair in group.members.windows(2).rev() {
                sides[pair[0]].high = sides[pair[0]].high.min(sides[pair[1]].high - gap);
            }
        }
        sides.iter().all(|side| side.low <= side.high).then_some(self)
    }

    /// Whether every tuple meets `legal`, or none does; `None` if neither is shown, or if `legal`
    /// may be undefined somewhere. Adds the work to `effort`.
    pub fn legality(&self, rules: &Rules, effort: &mut u64) -> Option<bool> {
        let mut verdict = Some(true);
        for legal in &rules.legal {
            let mut enclosure = Enclosure::new(&self.0);
            let value = enclosure.of(&legal.condition);
            *effort += enclosure.steps;
            match value.truth() {
                _ if value.may_be_undefined => return None,
                Some(false) => return Some(false),
                Some(true) => {}
                None => verdict = None,
            }
        }
        verdict
    }

    /// The lexicographically earlier and later half of a finite region; `None` for a single tuple.
    pub fn halves(&self, rules: &Rules) -> Option<impl DoubleEndedIterator<Item = Self> + use<>> {
        let axis = self.0.iter().position(|side| side.low < side.high)?;
        let middle = (self.0[axis].low + self.0[axis].high) / 2;
        let (mut earlier, mut later) = (self.clone(), self.clone());
        earlier.0[axis].high = middle;
        later.0[axis].low = middle + 1;
        Some([earlier, later].map(|half| half.narrow(rules, true)).into_iter().flatten())
    }

    /// The number of tuples in the box, ascending or not.
    pub fn volume(&self) -> f64 {
        self.0.iter().map(|side| (side.high - side.low + 1) as f64).product()
    }

    /// Visits a finite region in lexicographic order, a run at a time: the first tuple of the run,
    /// whose last coordinate the visitor may change, and the last value of that coordinate.
    pub fn for_each_run<E>(
        &self,
        rules: &Rules,
        mut visit: impl FnMut(&mut [u64], u64) -> Result<(), E>,
    ) -> Result<(), E> {
        let (mut odometer, end) = (self.odometer(rules), self.0[self.0.len() - 1].high as u64);
        while let Some(tuple) = odometer.advance() {
            visit(tuple, end)?;
        }
        Ok(())
    }

    pub fn odometer(&self, rules: &Rules) -> Odometer {
        let mut before = vec![None; self.0.len()];
        for group in &rules.groups {
            for pair in group.members.windows(2) {
                before[pair[1]] = Some((pair[0], u64::from(group.distinct)));
            }
        }
        Odometer { sides: self.0.clone(), before, tuple: Vec::new() }
    }
}

/// Gives the first tuple of each run of a finite region, in turn.
pub struct Odometer {
    sides: Vec<Interval>,
    /// For each coordinate, the member of its group before it and the least gap.
    before: Vec<Option<(usize, u64)>>,
    tuple: Vec<u64>,
}

impl Odometer {
    #[inline]
    pub fn advance(&mut self) -> Option<&mut [u64]> {
        let (Self { sides, before, tuple }, mut settled) = (self, 0);
        if tuple.is_empty() {
            tuple.resize(sides.len(), 0);
        } else {
            let axis = (0..sides.len() - 1).rfind(|&axis| tuple[axis] < sides[axis].high as u64)?;
            tuple[axis] += 1;
            settled = axis + 1;
        }
        // The region is narrowed, so these least values are within it.
        for axis in settled..sides.len() {
            let least = before[axis].map_or(0, |(other, gap)| tuple[other] + gap);
            tuple[axis] = least.max(sides[axis].low as u64);
        }
        Some(tuple)
    }
}

/// Tightens bounds on the ascending form, where `None` is no bound. Every tuple that is cut off is
/// shown not to ascend, or to break `legal` with every expression on the way defined.
pub fn shown_bounds(rules: &Rules, given: &[Option<u64>]) -> Vec<Option<u64>> {
    let side = |bound: &Option<u64>| Interval::new(0, bound.map_or(INFINITY, i128::from));
    let mut region = Region(given.iter().map(side).collect());
    let mut effort = 0;
    // Each round can carry a bound over to one more coordinate.
    for _ in 0..=given.len() {
        let before = region.0.clone();
        for axis in 0..given.len() {
            let mut is_empty_from = |low: i128| {
                let mut tail = region.clone();
                tail.0[axis].low = low;
                tail.narrow(rules, false).is_none_or(|tail| {
                    effort < MAX_EFFORT && tail.legality(rules, &mut effort) == Some(false)
                })
            };
            let (mut kept, mut cut) = (0, region.0[axis].high.min(1 << 64));
            if cut == 0 || !is_empty_from(cut) {
                continue;
            }
            while kept + 1 < cut {
                let middle = (kept + cut) / 2;
                if is_empty_from(middle) { cut = middle } else { kept = middle }
            }
            region.0[axis].high = cut - 1;
            region = region.clone().narrow(rules, false).unwrap_or(region);
        }
        if region.0 == before {
            break;
        }
    }
    region.0.iter().map(|side| u64::try_from(side.high).ok()).collect()
}
