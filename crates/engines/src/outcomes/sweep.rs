//! Finds the P-positions of a box, row by row in lexicographic order.

use std::cmp::Ordering;

use grundy_checkpoint::{Reader, Writer};
use grundy_language::Rules;
use grundy_search::range::Region;
use grundy_search::{Declined, Halt, Resources, Shape, exact};

use super::bundles::Directions;
use super::lines::{Lines, Row};
use super::open::{self, Job, Search};
use super::report::Reporter;
use crate::compiler::{self, Lookups, Probe, Probed};
use crate::storage::OutcomeStore;

/// A *stretch* is rows of one plane, after which the state can be saved. It has at most so many rows,
/// and about so many cells.
const ROWS_PER_STRETCH: u64 = 256;
const CELLS_PER_STRETCH: u64 = 1 << 22;

pub(super) struct Sweep<'a> {
    rules: &'a Rules,
    directions: &'a Directions,
    resources: &'a Resources,
    max: &'a [u64],
    /// Goes through the options that no line stands for.
    probe: Probe<'a>,
    own: Option<&'a OutcomeStore>,
    /// The bytes of all stores.
    stored: &'a mut [u8],
    lines: Lines,
    is_misere: bool,
    one_each: bool,
    /// The first row that is not done, without its last coordinate, and the cells before it.
    start: Vec<u64>,
    done: u64,
}

/// Rows of the plane of `cell`, from one height to another. Each goes up to `end`.
struct Stretch<'a, 's, 'r> {
    sweep: &'a mut Sweep<'s>,
    cell: &'a mut [u64],
    heights: (u64, u64),
    slant: Slant,
    end: u64,
    reporter: &'a mut Reporter<'r>,
}

/// Where the rows of a plane begin.
#[derive(Clone, Copy)]
struct Slant {
    at_zero: u64,
    /// All ones if that rises with the height, and else 0.
    tie: u64,
}

impl Slant {
    #[inline(always)]
    fn at(self, height: u64) -> u64 {
        self.at_zero.wrapping_add(height & self.tie)
    }
}

impl<'a> Sweep<'a> {
    pub fn new(
        rules: &'a Rules,
        directions: &'a Directions,
        lookups: &Lookups<'a>,
        stored: &'a mut [u8],
        resources: &'a Resources,
    ) -> Result<Self, Halt> {
        Ok(Self {
            rules,
            directions,
            resources,
            max: lookups.max,
            probe: compiler::probe(rules, lookups, resources)?,
            own: lookups.own,
            stored,
            lines: Lines::new(rules, lookups.max, directions)?,
            is_misere: rules.is_misere(),
            one_each: directions.cover_rows(),
            start: vec![0; lookups.max.len() - 1],
            done: 0,
        })
    }

    /// Writes the state before `row`.
    fn save(&self, row: &[u64], out: &mut Writer) {
        row.iter().for_each(|&coordinate| out.number(coordinate));
        out.number(self.done);
        out.pages(self.stored);
        out.pages(&self.lines.bits);
    }

    /// Takes over a saved state. Any bits will do, since none of them is used as an index.
    pub fn load(&mut self, input: &mut Reader) -> grundy_base::Result<()> {
        for (coordinate, max) in self.start.iter_mut().zip(self.max) {
            *coordinate = input.at_most(max + 1)?;
        }
        self.done = input.number()?;
        input.pages(self.stored)?;
        input.pages(&mut self.lines.bits)
    }

    /// A saved state begins with the numbers in `place`.
    pub fn run(&mut self, reporter: &mut Reporter, place: &[u64]) -> Result<(), Halt> {
        let Self { rules, max, resources: Resources { budget, .. }, .. } = *self;
        let Some(mut planes) = Region::below(rules, max) else { return Ok(()) };
        let (height, last) = (max.len() - 2, max.len() - 1);
        // Without room for the height to rise, each run is the first row of a plane.
        let top = std::mem::take(&mut planes.0[height].high) as u64;
        let is_tied = rules.groups.iter().any(|group| group.members.ends_with(&[height, last]));
        let (tie, is_portable) = (if is_tied { u64::MAX } else { 0 }, self.resources.is_portable);
        let rows = CELLS_PER_STRETCH.div_ceil(max[last] + 1).min(ROWS_PER_STRETCH);
        let (total, mut told) = (Shape::of(rules, max).size() as u64, self.done);
        let (strings, in_step) = self.lines.strings();
        planes.for_each_run(rules, |cell, end| {
            let (bottom, corner) = (cell[height], cell[last]);
            let mut low = match cell[..height].cmp(&self.start[..height]) {
                Ordering::Less => return Ok(()),
                Ordering::Equal => bottom.max(self.start[height]),
                Ordering::Greater => bottom,
            };
            let slant = Slant { at_zero: corner.wrapping_sub(bottom & tie), tie };
            while low <= top {
                let high = top.min(low + rows - 1);
                let (heights, sweep) = ((low, high), &mut *self);
                let stretch = Stretch { sweep, cell, heights, slant, end, reporter };
                open::run(stretch, is_portable, strings, in_step)?;
                let cells = (high - low + 1) * (2 * end + 2 - slant.at(low) - slant.at(high)) / 2;
                self.done = self.done.saturating_add(cells);
                if self.done - told > total >> 10 {
                    told = self.done;
                    budget.progress(told.min(total), Some(total));
                }
                (low, cell[height]) = (high + 1, high + 1);
                reporter.rest(|out| {
                    out.numbers(place);
                    self.save(&cell[..last], out);
                })?;
            }
            Ok(())
        })
    }

    /// Whether a cell from which no ray leads to a P-position is one.
    #[inline(always)]
    fn is_lost(&self, cell: &[u64]) -> Result<bool, Halt> {
        #[allow(unsafe_code)]
        // SAFETY: the cell is one of a row of the box.
        let probed = unsafe { self.probe.run(cell, self.stored) };
        self.resources.budget.check_time()?;
        match probed {
            Probed::NoPosition | Probed::Won => Ok(false),
            Probed::Failed => Err(Declined::Shape("a move cannot be worked out in 64 bits").into()),
            Probed::Missed => Err(Declined::Shape("a move leads beyond what was planned").into()),
            Probed::Lost if self.is_misere => self.has_option(cell),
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

impl Job for Stretch<'_, '_, '_> {
    type Output = Result<(), Halt>;

    #[inline(always)]
    fn run<S: Search>(self, search: S) -> Self::Output {
        let Self { sweep, cell, heights, slant, end, reporter } = self;
        let (last, needs_all) = (cell.len() - 1, reporter.needs_all());
        sweep.resources.budget.check_time()?;
        sweep.lines.list_rows::<S>(cell, heights, (move |y| slant.at(y), end), needs_all);
        for row in 0..sweep.lines.rows.len() {
            let Row { height, first: mut unheard, floor: mut from, .. } = sweep.lines.rows[row];
            cell[last - 1] = height;
            if from <= end && sweep.lines.enter_row::<S>(row) {
                while let Some(open) = sweep.lines.first_open(search, row, from, end) {
                    (cell[last], from) = (open, open + 1);
                    if sweep.lines.is_marked_along(cell) || !sweep.is_lost(cell)? {
                        continue;
                    }
                    sweep.lines.mark::<S>(row, cell);
                    if let Some(store) = sweep.own {
                        store.insert(sweep.stored, cell);
                    }
                    if needs_all {
                        cell[last] = std::mem::replace(&mut unheard, open + 1);
                        reporter.won(cell, open)?;
                        cell[last] = open;
                    }
                    reporter.lost(cell)?;
                    if sweep.one_each {
                        break;
                    }
                }
            }
            if needs_all {
                cell[last] = unheard;
                reporter.won(cell, end + 1)?;
            }
        }
        Ok(())
    }
}
