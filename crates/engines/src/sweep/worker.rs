//! What one thread does with a run of cells, and how it asks the plain search for help.
//!
//! Unsafe because it calls compiled code.
#![allow(unsafe_code)]

use grundy_base::Error;
use grundy_language::{Expr, Rules};
use grundy_search::range::Range;
use grundy_search::reference::Search;
use grundy_search::{Batch, Declined, EngineSession, ExactFallback, Halt, Resources, WIDE, exact};

use super::lanes::Cube;
use crate::compiler::{Kernel, Reader, Scratch, Stop};
use crate::storage::{Store, Stores};
use crate::tiling::Patterns;

/// Why a sweep ends early.
pub(super) enum Setback {
    /// The plain search needs the values of the range, which were not kept.
    KeepValues,
    /// A value of this stage is larger than there is room for.
    Overflow(usize),
    Halt(Halt),
}

impl<H: Into<Halt>> From<H> for Setback {
    fn from(halt: H) -> Self {
        Self::Halt(halt.into())
    }
}

/// What all threads share.
pub(super) struct Job<'a> {
    pub rules: &'a Rules,
    /// The range that was asked for.
    pub bounds: &'a [u64],
    pub columns: &'a [Expr],
    /// Without one, it is the table itself that is wanted.
    pub report: Option<Report<'a>>,
    pub resources: &'a Resources,
}

/// Where the positions go.
pub(super) struct Report<'a> {
    pub session: &'a EngineSession<'a>,
    /// Given if only these positions of the box go there.
    pub within: Option<&'a Range>,
}

impl Job<'_> {
    pub fn has_checkpoint(&self) -> bool {
        self.report.as_ref().is_some_and(|report| report.session.has_checkpoint())
    }

    /// The exact evaluator needs the position of an entry that compiled code leaves to it.
    pub fn needs_positions(&self) -> bool {
        let needs = |report: &Report| report.session.needs_positions || report.within.is_some();
        !self.columns.is_empty() || self.report.as_ref().is_some_and(needs)
    }
}

pub(super) struct Worker<'a> {
    pub job: &'a Job<'a>,
    pub stores: &'a Stores,
    pub thread: usize,
    pub patterns: Patterns,
    /// The least and greatest coordinates of a block that has just been begun.
    pub fresh_block: Option<(Vec<u64>, Vec<u64>)>,
    pub scratch: Scratch,
    /// Made when the first tile goes by lanes.
    pub cube: Option<Box<Cube>>,
    pub batch: Batch,
    pub search: Search<'a>,
    pub fallback: ExactFallback<'a>,
    /// How many cells the plain search had to work out.
    pub searched: u64,
}

impl Worker<'_> {
    /// Gives the cells of a run their values, in stage number `stage`.
    ///
    /// # Safety
    /// As for [`Kernel::run`].
    pub unsafe fn solve(
        &mut self,
        kernel: &Kernel,
        stage: usize,
        corner: &[u64],
        pattern: &[u32],
    ) -> Result<(), Setback> {
        let (job, mut start, mut known) = (self.job, 0, None);
        loop {
            // SAFETY: by the contract above; a value is known only at a cell where it stopped.
            let stop = unsafe { kernel.run(&mut self.scratch, corner, pattern, start, known) };
            // Compiled loops fail once time is up, so what they left undone must not be used.
            job.resources.budget.check_time()?;
            let cell = match stop {
                Stop::Finished => return Ok(()),
                Stop::Overflow => return Err(Setback::Overflow(stage)),
                Stop::Unknown(_) if !self.stores.0[stage].as_ref().is_some_and(Store::is_whole) => {
                    return Err(Setback::KeepValues);
                }
                Stop::Unknown(cell) => cell,
            };
            let offsets = &pattern[cell * corner.len()..];
            let tuple: Vec<u64> =
                corner.iter().zip(offsets).map(|(c, &k)| c + u64::from(k)).collect();
            known = self.search(&tuple).map_err(|error| {
                let asked = tuple.iter().zip(job.bounds).all(|(coordinate, max)| coordinate <= max);
                if asked || job.resources.budget.check_time().is_err() {
                    Halt::Error(error)
                } else {
                    // The range may never reach this cell.
                    Declined::Fault(format!("outside the range, {}", error.message())).into()
                }
            })?;
            if known.is_none() {
                self.scratch.skip(cell);
            }
            start = cell + usize::from(known.is_none());
        }
    }

    /// The value of a tuple by the plain search, if it is a position.
    fn search(&mut self, tuple: &[u64]) -> Result<Option<u64>, Error> {
        self.searched += 1;
        let mut position = exact(tuple);
        if !self.job.rules.admit(&mut position, &self.job.resources.budget)? {
            return Ok(None);
        }
        self.search.value(&position, self.stores).map(Some)
    }

    /// Hands the positions of a run to the session.
    ///
    /// # Safety
    /// As for [`Reader::run`].
    pub unsafe fn report(
        &mut self,
        reader: &Reader,
        corner: &[u64],
        pattern: &[u32],
    ) -> Result<(), Setback> {
        let Self { job, stores, batch, search, fallback, .. } = self;
        let Some(Report { session, within }) = job.report else { return Ok(()) };
        // Where every cell is a position and only values are wanted, there is nothing to read.
        if !job.needs_positions() && job.rules.legal.is_empty() && stores.0[0].is_none() {
            batch.len = pattern.len() / corner.len();
            batch.values[..batch.len].copy_from_slice(self.scratch.values(batch.len));
            return Ok(session.add(self.thread, batch)?);
        }
        // SAFETY: by the contract above.
        let has_gaps = unsafe { reader.run(&self.scratch, corner, pattern, batch) };
        job.resources.budget.check_time()?;
        within.inspect(|range| batch.retain(|position| range.keeps(position)));
        if has_gaps {
            fallback.fill(batch, WIDE, &mut |_, other| search.value(other, *stores))?;
        }
        if fallback.undefined.is_none() {
            session.add(self.thread, batch)?;
        }
        Ok(())
    }
}
