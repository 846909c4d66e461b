//! Turns rows into batches, with the tuned engine's compiled columns.

use grundy_checkpoint::Writer;
use grundy_language::{Expr, Rules};
use grundy_search::batch::{Accumulator, Batch};

use super::{Halt, NOT_ZERO, Wanted, not_compiled};
use crate::Settings;
use crate::gaps::{self, Undefined};
use crate::ledger::Account;
use crate::plain::Search;
use crate::tuned::jit::{self, Lookups, Probe, Probed, Reader, Scratch};

const BATCH_ROWS: usize = 1024;

pub(super) struct Reporter<'a, T> {
    columns: &'a [Expr],
    wanted: Wanted,
    /// Set during the sweep of a face, of which nothing is reported.
    pub is_muted: bool,
    settings: &'a Settings,
    account: &'a Account<'a, T>,
    /// Tells which cells meet `legal`, if there is any.
    legal: Option<Probe<'a>>,
    reader: Reader<'a>,
    /// The cells of the batch and their values, as the reader takes them.
    cells: Vec<u32>,
    scratch: Scratch,
    batch: Batch,
    search: Search<'a>,
    tally: T,
    /// The first position at which a column is undefined.
    undefined: Undefined,
}

impl<'a, T: Accumulator> Reporter<'a, T> {
    pub fn new(
        rules: &'a Rules,
        bounds: &'a [u64],
        columns: &'a [Expr],
        wanted: Wanted,
        settings: &'a Settings,
        account: &'a Account<'a, T>,
        tally: T,
    ) -> Result<Self, Halt> {
        let nothing = Lookups { max: bounds, sites: Vec::new(), own: None };
        let legal = (!rules.legal.is_empty()).then(|| jit::probe(rules, &nothing, settings));
        let reader = jit::reader(rules, bounds, columns, true, None, settings);
        Ok(Self {
            columns,
            wanted,
            is_muted: false,
            settings,
            account,
            legal: legal.transpose().map_err(not_compiled)?,
            reader: reader.map_err(not_compiled)?,
            cells: Vec::new(),
            scratch: Scratch::new(BATCH_ROWS, 1),
            batch: Batch::new(bounds.len(), columns.len(), BATCH_ROWS),
            search: Search::new(rules, settings.budget.clone()),
            tally,
            undefined: None,
        })
    }

    /// Whether it needs the N-positions too.
    pub fn needs_all(&self) -> bool {
        !self.is_muted && self.wanted != Wanted::PPositions
    }

    #[inline(always)]
    pub fn lost(&mut self, cell: &[u64]) -> Result<(), Halt> {
        if self.is_muted { Ok(()) } else { self.push(cell, 0) }
    }

    /// Takes the cells of a row from `cell` to just before `end`, none of which is a P-position.
    pub fn won(&mut self, cell: &mut [u64], end: u64) -> Result<(), Halt> {
        let last = cell.len() - 1;
        for coordinate in cell[last]..end {
            cell[last] = coordinate;
            match self.legal.as_ref().map(|legal| legal.run(cell, &[])) {
                Some(Probed::NoPosition) => {}
                Some(Probed::Failed) => {
                    return Err("`legal` cannot be worked out in 64 bits".into());
                }
                _ => self.push(cell, NOT_ZERO)?,
            }
        }
        Ok(())
    }

    /// Saves the tally with the `state` of the sweep, if it is time to.
    #[inline]
    pub fn rest(&mut self, state: impl FnOnce(&mut Writer)) -> Result<(), Halt> {
        if self.account.is_due() {
            self.flush()?;
            // The tally has stopped counting at an undefined column.
            if self.undefined.is_none() {
                self.account.save(&[&self.tally], state)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn push(&mut self, cell: &[u64], value: u64) -> Result<(), Halt> {
        let Batch { len, coordinates, values, .. } = &mut self.batch;
        let slots = &mut coordinates[*len * cell.len()..(*len + 1) * cell.len()];
        // For so few numbers a call to copy them would cost the most.
        match (slots, cell) {
            ([a, b], &[x, y]) => (*a, *b) = (x, y),
            ([a, b, c], &[x, y, z]) => (*a, *b, *c) = (x, y, z),
            ([a, b, c, d], &[w, x, y, z]) => (*a, *b, *c, *d) = (w, x, y, z),
            (slots, _) => slots.copy_from_slice(cell),
        }
        values[*len] = value;
        *len += 1;
        if *len == BATCH_ROWS { self.flush() } else { Ok(()) }
    }

    #[inline(never)]
    fn flush(&mut self) -> Result<(), Halt> {
        let counted = self.count();
        self.batch.clear();
        counted
    }

    fn count(&mut self) -> Result<(), Halt> {
        let Self { batch, cells, scratch, columns, .. } = self;
        if !columns.is_empty() {
            cells.clear();
            cells.extend(batch.positions().iter().map(|&coordinate| coordinate as u32));
            (0..batch.len).for_each(|row| scratch.set(row, batch.values[row]));
            if self.reader.run(scratch, &vec![0; batch.dimension], cells, batch) {
                gaps::fill(batch, columns, (&mut self.search, &()), &mut self.undefined)?;
            }
        }
        if self.undefined.is_none() {
            self.tally.add(batch)?;
        }
        Ok(self.settings.budget.check_time()?)
    }

    /// The tally, given how the sweep ended.
    pub fn finish(mut self, swept: Result<(), Halt>) -> Result<T, Halt> {
        // Even after a limit the last rows count, for one may be a counterexample.
        let ended = swept.and(self.flush());
        match (ended, self.undefined) {
            (Err(halt @ Halt::Decline(_)), _) => Err(halt),
            // Bad input goes before a limit.
            (_, Some((_, error))) => Err(error.into()),
            (ended, None) => ended.map(|()| self.tally),
        }
    }
}
