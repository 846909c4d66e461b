//! The values in which a period is looked for: from the engine for one heap, or else from tables.

use grundy_base::{Error, Result};
use grundy_checkpoint::{Checkpoint, Writer};
use grundy_language::Rules;
use grundy_search::range::Range;

use super::Line;
use crate::selector::{Sequence, Settings, Values};
use crate::table::table;

/// A checkpoint holds only the values. The search goes through them again, and so takes the same
/// course as one that was never stopped.
const ENGINE: &str = "period";
const HEAPS_PER_STEP: u64 = 2048;

pub(super) struct Source<'a> {
    rules: &'a Rules,
    line: &'a Line,
    pub sequence: Option<Sequence>,
    table: Values,
    least: u64,
    checkpoint: Option<&'a Checkpoint>,
    /// How many values the checkpoint has.
    saved: usize,
}

impl<'a> Source<'a> {
    pub fn new(
        rules: &'a Rules,
        line: &'a Line,
        sequence: Option<Sequence>,
        checkpoint: Option<&'a Checkpoint>,
    ) -> Result<Self> {
        let mut source = Self {
            rules,
            line,
            sequence,
            table: Values::default(),
            least: 0,
            checkpoint,
            saved: 0,
        };
        let Some(checkpoint) = checkpoint else { return Ok(source) };
        if let Some(mut input) = checkpoint.resume(ENGINE)? {
            if input.flag()? {
                let sequence = source.sequence.as_mut().ok_or_else(|| checkpoint.unclaimed())?;
                sequence.load(&mut input)?;
                source.saved = sequence.values.len();
            } else {
                source.least = input.at_most(u32::MAX.into())?;
                source.table = Values::load(1, |_| u64::MAX, &mut input)?;
                source.saved = source.table.len();
            }
            input.finish()?;
        }
        Ok(source)
    }

    /// With the least heap that is a position.
    pub fn values(&self) -> (&Values, u64) {
        self.sequence.as_ref().map_or((&self.table, self.least), |s| (&s.values, s.least()))
    }

    pub fn reach(&mut self, last: u64, settings: &Settings) -> Result<()> {
        while let Some(sequence) = &mut self.sequence {
            let step = last.min(sequence.values.len() as u64 + HEAPS_PER_STEP);
            if sequence.extend(step, None, &settings.budget)? {
                self.keep_if_due()?;
                if step == last {
                    return Ok(());
                }
            } else if let Some(stuck) = self.sequence.take()
                && stuck.values.len() >= self.table.len()
            {
                (self.least, self.table) = (stuck.least(), stuck.values);
            }
        }
        if self.table.len() as u64 <= last {
            self.tabulate(last, settings)?;
        }
        self.keep_if_due()
    }

    fn tabulate(&mut self, last: u64, settings: &Settings) -> Result<()> {
        let (mut corner, start) = (self.line.tuple(last), self.line.start(self.rules));
        self.rules.sort(&mut corner);
        let table = table(self.rules, &Range::new(self.rules, corner)?, None, settings)?;
        let get = |heap| table.get(&self.line.tuple(heap)).filter(|_| heap >= start);
        let least = (0..=last).find(|&heap| get(heap).is_some()).unwrap_or(last + 1);
        let mut values = Values::default();
        for heap in 0..=last {
            let value = get(heap).or((heap < least).then_some(0)).ok_or_else(|| {
                Error::input(format!(
                    "a period needs every heap from some size on, and {heap} is no position"
                ))
            })?;
            values
                .push(u32::try_from(value).map_err(|_| Error::limit("a value has over 32 bits"))?);
        }
        (self.table, self.least) = (values, least);
        settings.budget.check_memory(self.table.bytes() as u64)
    }

    fn keep_if_due(&mut self) -> Result<()> {
        let known = self.values().0.len();
        if let Some(checkpoint) = self.checkpoint.filter(|c| known > self.saved && c.is_due()) {
            self.saved = known;
            checkpoint.save(ENGINE, |out| self.write(out))?;
        }
        Ok(())
    }

    /// Saves what is new, however the search has ended.
    pub fn keep(&self) -> Result<()> {
        let checkpoint = self.checkpoint.filter(|_| self.values().0.len() > self.saved);
        checkpoint.map_or(Ok(()), |checkpoint| checkpoint.store(ENGINE, |out| self.write(out)))
    }

    fn write(&self, out: &mut Writer) {
        out.number(self.sequence.is_some().into());
        if self.sequence.is_none() {
            out.number(self.least);
        }
        self.values().0.save(out);
    }
}
