//! A tally for the part of a box that lies in a range.

use grundy_checkpoint::{Reader, Writer};
use grundy_language::Result;
use grundy_search::batch::{Accumulator, Batch};

use crate::Range;

pub(crate) struct Within<'a, T> {
    pub range: &'a Range,
    pub tally: T,
}

impl<T: Accumulator> Accumulator for Within<'_, T> {
    fn add(&mut self, batch: &Batch) -> Result<()> {
        let inside = |&row: &usize| self.range.keeps(batch.position(row));
        let rows: Vec<usize> = (0..batch.len).filter(inside).collect();
        let pick = |column: &Vec<i64>| rows.iter().map(|&row| column[row]).collect();
        let wide = batch.wide.iter().filter_map(|(column, row, number)| {
            Some((*column, rows.binary_search(row).ok()?, number.clone()))
        });
        self.tally.add(&Batch {
            dimension: batch.dimension,
            len: rows.len(),
            coordinates: rows.iter().flat_map(|&row| batch.position(row)).copied().collect(),
            values: rows.iter().map(|&row| batch.values[row]).collect(),
            columns: batch.columns.iter().map(pick).collect(),
            wide: wide.collect(),
        })
    }

    fn save(tallies: &[&Self], out: &mut Writer) {
        T::save(&Vec::from_iter(tallies.iter().map(|outer| &outer.tally)), out);
    }

    fn load(&mut self, input: &mut Reader) -> Result<()> {
        self.tally.load(input)
    }

    fn is_whole(&self) -> bool {
        self.tally.is_whole()
    }
}
