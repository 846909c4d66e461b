//! What one thread does with a run of cells, and how it asks the plain search for help.

use grundy_language::{Error, Expr, Rules};
use grundy_search::batch::{Accumulator, Batch, exact};

use super::jit::{Kernel, Reader, Scratch, Stop};
use super::storage::{Store, Stores};
use super::walk::Patterns;
use crate::Settings;
use crate::gaps::{self, Undefined};
use crate::plain::Search;

/// Why a sweep ends early.
pub(super) enum Halt {
    /// The plain search needs the values of the range, which were not kept.
    KeepValues,
    /// A value of this stage is larger than there is room for.
    Overflow(usize),
    /// The plain engine has to take over, for this reason.
    Decline(String),
    Error(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Halt::Error(error)
    }
}

/// What all threads share.
pub(super) struct Job<'a> {
    pub rules: &'a Rules,
    /// The range that was asked for.
    pub bounds: &'a [u64],
    pub columns: &'a [Expr],
    pub stores: &'a Stores,
    pub settings: &'a Settings,
}

pub(super) struct Worker<'a, T> {
    pub patterns: Patterns,
    /// The least and greatest coordinates of a block that has just been begun.
    pub fresh_block: Option<(Vec<u64>, Vec<u64>)>,
    pub scratch: Scratch,
    pub batch: Batch,
    pub search: Search<'a>,
    pub tally: T,
    pub undefined: Undefined,
    /// How many cells the plain search had to work out.
    pub searched: u64,
}

impl<T: Accumulator> Worker<'_, T> {
    /// Gives the cells of a run their values, in stage number `stage`.
    pub fn solve(
        &mut self,
        job: &Job,
        kernel: &Kernel,
        stage: usize,
        corner: &[u64],
        pattern: &[u32],
    ) -> Result<(), Halt> {
        let (mut start, mut known) = (0, None);
        loop {
            let stop = kernel.run(&mut self.scratch, corner, pattern, start, known);
            // Compiled loops fail once time is up, so what they left undone must not be used.
            job.settings.budget.check_time()?;
            let cell = match stop {
                Stop::Finished => return Ok(()),
                Stop::Overflow => return Err(Halt::Overflow(stage)),
                Stop::Unknown(_) if !job.stores.0[stage].as_ref().is_some_and(Store::is_whole) => {
                    return Err(Halt::KeepValues);
                }
                Stop::Unknown(cell) => cell,
            };
            let offsets = &pattern[cell * corner.len()..];
            let tuple: Vec<u64> =
                corner.iter().zip(offsets).map(|(c, &k)| c + u64::from(k)).collect();
            known = self.search(job, &tuple).map_err(|error| {
                let asked = tuple.iter().zip(job.bounds).all(|(coordinate, max)| coordinate <= max);
                if asked || job.settings.budget.check_time().is_err() {
                    Halt::Error(error)
                } else {
                    // The range may never reach this cell.
                    Halt::Decline(format!("outside the range, {}", error.message()))
                }
            })?;
            if known.is_none() {
                self.scratch.skip(cell);
            }
            start = cell + usize::from(known.is_none());
        }
    }

    /// The value of a tuple by the plain search, if it is a position.
    fn search(&mut self, job: &Job, tuple: &[u64]) -> Result<Option<u64>, Error> {
        self.searched += 1;
        let mut position = exact(tuple);
        if !job.rules.admit(&mut position, &job.settings.budget)? {
            return Ok(None);
        }
        self.search.value(&position, job.stores).map(Some)
    }

    /// Hands the positions of a run to the tally.
    pub fn report(
        &mut self,
        job: &Job,
        reader: &Reader,
        corner: &[u64],
        pattern: &[u32],
    ) -> Result<(), Halt> {
        let cells = pattern.len() / corner.len();
        // Where every cell is a position and only values are wanted, there is nothing to read.
        if !T::NEEDS_POSITIONS
            && job.columns.is_empty()
            && job.rules.legal.is_empty()
            && job.stores.0[0].is_none()
        {
            self.batch.values[..cells].copy_from_slice(self.scratch.values(cells));
            self.batch.len = cells;
            return Ok(self.tally.add(&self.batch)?);
        }
        let has_gaps = reader.run(&self.scratch, corner, pattern, &mut self.batch);
        job.settings.budget.check_time()?;
        if has_gaps {
            gaps::fill(
                &mut self.batch,
                job.columns,
                (&mut self.search, job.stores),
                &mut self.undefined,
            )?;
        }
        if self.undefined.is_none() {
            self.tally.add(&self.batch)?;
        }
        Ok(())
    }
}
