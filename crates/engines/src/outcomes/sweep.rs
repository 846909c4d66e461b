//! Finds the P-positions of a box, row by row.

use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use grundy_language::Rules;
use grundy_search::{Declined, Halt, Resources, exact};

use super::bundles::Directions;
use super::legs::{Baton, Leg, Strip};
use super::lines::{Lines, Row};
use super::open::{self, Job, Search};
use super::report::Reporter;
use crate::compiler::{Probe, Probed};
use crate::storage::{Bits, OutcomeStore};

/// A leg is swept in *bands* of at most so many heights, whose strings stay in the cache.
const BAND: u64 = 256;
/// It has at least so many bands for each thread, so that others can follow it.
const BANDS_PER_THREAD: u64 = 4;

/// What all threads share.
pub(super) struct Sweep<'a> {
    pub rules: &'a Rules,
    pub directions: &'a Directions,
    pub resources: &'a Resources,
    /// Goes through the options that no line stands for.
    pub probe: Probe<'a>,
    pub own: Option<&'a OutcomeStore>,
    /// All stores.
    pub stored: &'a Bits,
    /// Where every row ends.
    pub end: u64,
    pub threads: u64,
    pub has_failed: AtomicBool,
}

/// The P-positions of a leg.
#[derive(Default)]
pub(super) struct Found {
    /// Their heights and last coordinates.
    cells: Vec<[u32; 2]>,
    /// The number of a strip, and its cells in one band.
    stretches: Vec<(usize, Range<usize>)>,
}

/// The rows of a strip in one band.
struct Stretch<'a, 'b> {
    sweep: &'a Sweep<'a>,
    lines: &'a mut Lines<'b>,
    strip: &'a mut Strip,
    heights: (u64, u64),
    one_each: bool,
    found: &'a mut Vec<[u32; 2]>,
}

impl Sweep<'_> {
    /// Sweeps a leg, and hands it to the reporter if there is one.
    pub fn run(
        &self,
        leg: &mut Leg,
        lines: &mut Lines,
        found: &mut Found,
        reporter: Option<&mut Reporter>,
    ) -> Result<(), Halt> {
        let low = leg.strips.iter().map(|strip| strip.heights.0).min().unwrap_or(0);
        let high = leg.strips.iter().map(|strip| strip.heights.1).max().unwrap_or(0);
        let bands = if self.threads > 1 { BANDS_PER_THREAD * self.threads } else { 1 };
        let band = (high + 1 - low).div_ceil(bands).min(BAND);
        let ((strings, in_step), one_each) = (lines.strings(), self.directions.cover_rows());
        let may_pass = |height: u64| {
            leg.before.wait_for(height);
            !self.has_failed.load(Relaxed)
        };
        found.cells.clear();
        found.stretches.clear();
        for bottom in (low..=high).step_by(band as usize) {
            if !may_pass(bottom + band) {
                return Ok(());
            }
            for (number, strip) in leg.strips.iter_mut().enumerate() {
                let heights = (strip.heights.0.max(bottom), strip.heights.1.min(bottom + band - 1));
                if heights.0 <= heights.1 {
                    let (sweep, first) = (self, found.cells.len());
                    let stretch =
                        Stretch { sweep, lines, strip, heights, one_each, found: &mut found.cells };
                    open::run(stretch, self.resources.is_portable, strings, in_step)?;
                    found.stretches.push((number, first..found.cells.len()));
                }
            }
            leg.own.reach(bottom + band);
        }
        if !may_pass(Baton::SWEPT) {
            return Ok(());
        }
        leg.own.reach(Baton::SWEPT);
        // A list of P-positions is wanted in order.
        match reporter {
            Some(reporter) if reporter.needs_all() || may_pass(Baton::REPORTED) => {
                self.report(&mut leg.strips, found, reporter)
            }
            _ => Ok(()),
        }
    }

    fn report(
        &self,
        strips: &mut [Strip],
        found: &mut Found,
        reporter: &mut Reporter,
    ) -> Result<(), Halt> {
        found.stretches.sort_by_key(|(strip, _)| *strip);
        for stretches in found.stretches.chunk_by(|a, b| a.0 == b.0) {
            let Strip { cell, heights, slant } = &mut strips[stretches[0].0];
            let (last, all) = (cell.len() - 1, stretches.iter().map(|s| &found.cells[s.1.clone()]));
            if !reporter.needs_all() {
                for &[height, place] in all.flatten() {
                    (cell[last - 1], cell[last]) = (height.into(), place.into());
                    reporter.lost(cell)?;
                }
                continue;
            }
            let mut lost = all.flatten().peekable();
            for height in heights.0..=heights.1 {
                (cell[last - 1], cell[last]) = (height, slant.at(height));
                while let Some(&[_, place]) = lost.next_if(|lost| u64::from(lost[0]) == height) {
                    reporter.won(cell, place.into())?;
                    cell[last] = place.into();
                    reporter.lost(cell)?;
                    cell[last] += 1;
                }
                reporter.won(cell, self.end + 1)?;
            }
        }
        reporter.flush()
    }

    /// Whether a cell from which no ray leads to a P-position is one.
    #[inline(always)]
    fn is_lost(&self, cell: &[u64]) -> Result<bool, Halt> {
        #[allow(unsafe_code)]
        // SAFETY: the cell is one of a row of the box.
        let probed = unsafe { self.probe.run(cell, self.stored.bytes()) };
        self.resources.budget.check_time()?;
        match probed {
            Probed::NoPosition | Probed::Won => Ok(false),
            Probed::Failed => Err(Declined::Shape("a move cannot be worked out in 64 bits").into()),
            Probed::Missed => Err(Declined::Shape("a move leads beyond what was planned").into()),
            Probed::Lost if self.rules.is_misere() => self.has_option(cell),
            Probed::Lost => Ok(true),
        }
    }

    fn has_option(&self, cell: &[u64]) -> Result<bool, Halt> {
        let Self { rules, directions, resources, .. } = self;
        let has_holes = !rules.legal.is_empty() || rules.groups.iter().any(|group| group.distinct);
        Ok((!has_holes && directions.have_room(cell))
            || !rules.for_each_option(&exact(cell), &resources.budget, &mut |_, _| Ok(false))?)
    }
}

impl Job for Stretch<'_, '_> {
    type Output = Result<(), Halt>;

    #[inline(always)]
    fn run<S: Search>(self, search: S) -> Self::Output {
        let Self { sweep, lines, strip: Strip { cell, slant, .. }, heights, one_each, found } =
            self;
        let (cell, slant, end) = (cell.as_mut_slice(), *slant, sweep.end);
        let last = cell.len() - 1;
        sweep.resources.budget.check_time()?;
        lines.list_rows::<S>(cell, heights, (move |y| slant.at(y), end));
        for row in 0..lines.rows.len() {
            let Row { height, floor: mut from, .. } = lines.rows[row];
            cell[last - 1] = height;
            if from > end || !lines.enter_row::<S>(row) {
                continue;
            }
            while let Some(open) = lines.first_open(search, row, from, end) {
                (cell[last], from) = (open, open + 1);
                if lines.is_marked_along(cell) || !sweep.is_lost(cell)? {
                    continue;
                }
                lines.mark::<S>(row, cell);
                if let Some(store) = sweep.own {
                    store.insert(sweep.stored, cell);
                }
                // A plan has no coordinate above 2^31.
                found.push([height as u32, open as u32]);
                if one_each {
                    break;
                }
            }
        }
        Ok(())
    }
}
