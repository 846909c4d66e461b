//! The values of a game's misère form, and compiled code for columns that speak of them.

use grundy_language::{Expr, Result, Rules};
use grundy_search::batch::{Batch, Known};

use super::jit::{self, Reader, Scratch};
use super::storage::Stores;
use super::tables;
use crate::Settings;

pub(crate) struct MisereTable(Stores);

pub(crate) struct MisereReader<'a> {
    reader: Reader<'a>,
    bounds: &'a [u64],
    columns: usize,
}

impl MisereTable {
    /// `None` if the engine declines. A fault in the rules is left for the scan itself to find.
    pub fn new(misere: &Rules, bounds: &[u64], settings: &Settings) -> Result<Option<Self>> {
        settings.budget.note(|| "a table of the misère form gives `misere_grundy`".to_owned());
        let solved = tables(misere, bounds, settings);
        settings.budget.check_time()?;
        Ok(solved.ok().flatten().map(Self))
    }

    pub fn bytes(&self) -> u64 {
        let arrays = self.0.0.iter().flatten().map(|store| &store.cells);
        arrays.map(|array| array.layout.cells * array.slot_bytes).sum()
    }

    /// For positions up to `bounds`, which are those of the table.
    pub fn reader<'a>(
        &'a self,
        rules: &'a Rules,
        bounds: &'a [u64],
        columns: &[Expr],
        settings: &'a Settings,
    ) -> Option<MisereReader<'a>> {
        let reader = jit::misere_reader(rules, bounds, columns, self.0.0[0].as_ref()?, settings);
        Some(MisereReader { reader: reader.ok()?, bounds, columns: columns.len() })
    }
}

impl Known for MisereTable {
    fn value(&self, position: &[u64]) -> Option<u64> {
        self.0.value(position)
    }
}

impl MisereReader<'_> {
    /// Its columns at the rows of a batch, with `WIDE` where it has no answer.
    pub fn run(&self, batch: &Batch) -> Option<Vec<Vec<i64>>> {
        let (dimension, values) = (batch.dimension, &batch.values[..batch.len]);
        let coordinates = &batch.coordinates[..batch.len * dimension];
        // The code relies on these bounds.
        let is_inside = |cell: &[u64]| cell.iter().zip(self.bounds).all(|(c, max)| c <= max);
        if !coordinates.chunks(dimension).all(is_inside)
            || values.iter().any(|&value| value > u32::MAX.into())
        {
            return None;
        }
        let pattern: Vec<u32> = coordinates.iter().map(|&coordinate| coordinate as u32).collect();
        let mut read = Batch::new(dimension, self.columns, batch.len);
        self.reader.run(&Scratch::holding(values), &vec![0; dimension], &pattern, &mut read);
        Some(read.columns)
    }
}
