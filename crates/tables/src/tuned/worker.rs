//! What one thread does with a run of cells, and how it asks the plain search for help.

use grundy_language::{Error, ErrorKind, Expr, Rules};

use super::jit::{Kernel, Reader, Scratch, Stop};
use super::plan::exact;
use super::storage::Stores;
use super::walk::Patterns;
use crate::Settings;
use crate::batch::{Batch, Known, Tally, WIDE};
use crate::plain::Search;
use crate::scan::witness_order;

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
    /// The first position at which a column is undefined.
    pub undefined: Option<(Vec<u64>, Error)>,
    /// How many cells the plain search had to work out.
    pub searched: u64,
}

impl<T: Tally> Worker<'_, T> {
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
                Stop::Unknown(_) if job.stores.0[stage].is_none() => return Err(Halt::KeepValues),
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
        let gaps = reader.run(&self.scratch, corner, pattern, &mut self.batch);
        job.settings.budget.check_time()?;
        if gaps {
            (0..self.batch.len).try_for_each(|row| self.fill_gaps(job, row))?;
        }
        if self.undefined.is_none() {
            self.tally.add(&self.batch)?;
        }
        Ok(())
    }

    fn fill_gaps(&mut self, job: &Job, row: usize) -> Result<(), Error> {
        let position = self.batch.position(row).to_vec();
        if self.undefined.as_ref().is_some_and(|(first, _)| witness_order(first, &position).is_lt())
        {
            return Ok(());
        }
        let known =
            Besides { position: &position, value: self.batch.values[row], others: job.stores };
        for (column, expr) in job.columns.iter().enumerate() {
            if self.batch.columns[column][row] != WIDE {
                continue;
            }
            match self.search.evaluate(expr, &exact(&position), &known) {
                Ok(number) => self.batch.set(column, row, number),
                Err(error) if error.kind() == ErrorKind::Limit => return Err(error),
                Err(error) => {
                    self.undefined = Some((position, error));
                    break;
                }
            }
        }
        Ok(())
    }
}

/// One value, which may be in no table, besides those that are.
struct Besides<'a> {
    position: &'a [u64],
    value: u64,
    others: &'a Stores,
}

impl Known for Besides<'_> {
    fn value(&self, position: &[u64]) -> Option<u64> {
        if position == self.position { Some(self.value) } else { self.others.value(position) }
    }
}
