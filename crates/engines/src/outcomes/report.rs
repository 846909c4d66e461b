//! Turns rows into batches, with compiled columns.
//!
//! Unsafe because it calls compiled code. The sweeps hand it only cells of the box of the range.
#![allow(unsafe_code)]

use grundy_checkpoint::Writer;
use grundy_search::{
    Batch, Declined, EngineSession, ExactFallback, Halt, NOT_ZERO, Request, WIDE, Wanted,
};

use crate::compiler::{self, Lookups, Probe, Probed, Reader, Scratch};

const BATCH_ROWS: usize = 1024;

pub(super) struct Reporter<'a> {
    request: &'a Request<'a>,
    session: &'a EngineSession<'a>,
    /// The accumulator that it hands its batches to.
    thread: usize,
    /// Tells which cells meet `legal`, if there is any.
    legal: Option<Probe<'a>>,
    reader: Reader<'a>,
    /// The cells of the batch and their values, as the reader takes them.
    cells: Vec<u32>,
    scratch: Scratch,
    batch: Batch,
    fallback: ExactFallback<'a>,
}

impl<'a> Reporter<'a> {
    pub fn new(
        request: &'a Request<'a>,
        session: &'a EngineSession<'a>,
        thread: usize,
    ) -> Result<Self, Declined> {
        let (Request { rules, columns, resources, .. }, bounds) = (request, request.range.bounds());
        let nothing = Lookups { max: bounds, sites: Vec::new(), own: None };
        let legal = (!rules.legal.is_empty()).then(|| compiler::probe(rules, &nothing, resources));
        let reader = compiler::reader(rules, bounds, columns, true, None, resources);
        Ok(Self {
            request,
            session,
            // P-positions alone go to one accumulator, in order.
            thread: if request.wanted == Wanted::PPositions { 0 } else { thread },
            legal: legal.transpose()?,
            reader: reader?,
            cells: Vec::new(),
            scratch: Scratch::new(BATCH_ROWS, 1),
            batch: Batch::new(bounds.len(), columns.len(), BATCH_ROWS),
            fallback: ExactFallback::new(rules, columns, &resources.budget),
        })
    }

    /// Whether it needs the N-positions too.
    pub fn needs_all(&self) -> bool {
        self.request.wanted != Wanted::PPositions
    }

    #[inline(always)]
    pub fn lost(&mut self, cell: &[u64]) -> Result<(), Halt> {
        self.push(cell, 0)
    }

    /// Takes the cells of a row from `cell` to just before `end`, none of which is a P-position.
    pub fn won(&mut self, cell: &mut [u64], end: u64) -> Result<(), Halt> {
        let last = cell.len() - 1;
        for coordinate in cell[last]..end {
            cell[last] = coordinate;
            // SAFETY: see the module's note.
            match self.legal.as_ref().map(|legal| unsafe { legal.run(cell, &[]) }) {
                Some(Probed::NoPosition) => {}
                Some(Probed::Failed) => {
                    return Err(Declined::Shape("`legal` cannot be worked out in 64 bits").into());
                }
                _ => self.push(cell, NOT_ZERO)?,
            }
        }
        Ok(())
    }

    /// Saves the `state` of the sweep, if it is time to.
    #[inline]
    pub fn rest(&mut self, state: impl FnOnce(&mut Writer)) -> Result<(), Halt> {
        if self.session.is_due() {
            self.flush()?;
            if self.is_whole() {
                self.session.save(state)?;
            }
        }
        Ok(())
    }

    /// If not, the counting has stopped at an undefined column.
    pub fn is_whole(&self) -> bool {
        self.fallback.undefined.is_none()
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
    pub fn flush(&mut self) -> Result<(), Halt> {
        let counted = self.count();
        self.batch.clear();
        counted
    }

    fn count(&mut self) -> Result<(), Halt> {
        let Self { request, batch, cells, scratch, fallback, .. } = self;
        request.within().inspect(|range| batch.retain(|position| range.keeps(position)));
        if !request.columns.is_empty() {
            cells.clear();
            cells.extend(batch.positions().iter().map(|&coordinate| coordinate as u32));
            scratch.values_mut(batch.len).copy_from_slice(&batch.values[..batch.len]);
            // SAFETY: see the module's note.
            if unsafe { self.reader.run(scratch, &vec![0; batch.dimension], cells, batch) } {
                fallback.fill(batch, WIDE, &mut |_, _| unreachable!("no other value is wanted"))?;
            }
        }
        if fallback.undefined.is_none() {
            self.session.add(self.thread, batch)?;
        }
        Ok(request.resources.budget.check_time()?)
    }

    /// How a scan ends whose sweep came to this `result`.
    pub fn conclude(mut reporters: Vec<Self>, result: Result<(), Halt>) -> Result<(), Halt> {
        // Even after a limit the last rows count, for one may be a counterexample.
        let result = reporters.iter_mut().map(Self::flush).fold(result, Result::and);
        let Some(Self { mut fallback, .. }) = reporters.pop() else { return result };
        reporters.into_iter().for_each(|other| fallback.join(other.fallback));
        match result {
            Err(Halt::Error(error)) => Ok(fallback.verdict(Err(error))?),
            Ok(()) => Ok(fallback.verdict(Ok(()))?),
            declined => declined,
        }
    }
}
