//! The values of a game's misère form, and compiled code for columns that speak of them.
//!
//! Unsafe because it calls that code.
#![allow(unsafe_code)]

use grundy_language::{Expr, Rules};
use grundy_search::{Batch, Halt, Known, Resources};

use super::tables;
use crate::compiler::{self, Reader, Scratch};
use crate::storage::Stores;

pub struct MisereTable(Stores);

pub struct MisereReader<'a> {
    /// Neighbours in a group, and the least gap between them.
    pairs: Vec<(usize, usize, u64)>,
    reader: Reader<'a>,
    bounds: &'a [u64],
    columns: usize,
}

impl MisereTable {
    pub fn new(misere: &Rules, bounds: &[u64], resources: &Resources) -> Result<Self, Halt> {
        resources.budget.note(|| "a table of the misère form gives `misere_grundy`".to_owned());
        tables(misere, bounds, resources).map(Self)
    }

    pub fn bytes(&self) -> u64 {
        self.0.bytes()
    }

    /// For positions up to `bounds`, which are those of the table.
    pub fn reader<'a>(
        &'a self,
        rules: &'a Rules,
        bounds: &'a [u64],
        columns: &[Expr],
        resources: &'a Resources,
    ) -> Option<MisereReader<'a>> {
        let reader = compiler::reader(
            rules,
            bounds,
            columns,
            false,
            [None, Some(self.0.0[0].as_ref()?)],
            resources,
        );
        let pairs = rules.groups.iter().flat_map(|group| {
            group.members.windows(2).map(|pair| (pair[0], pair[1], group.distinct.into()))
        });
        Some(MisereReader {
            pairs: pairs.collect(),
            reader: reader.ok()?,
            bounds,
            columns: columns.len(),
        })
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
        let is_inside = |cell: &[u64]| {
            cell.iter().zip(self.bounds).all(|(c, max)| c <= max)
                && self.pairs.iter().all(|&(a, b, gap)| cell[a] + gap <= cell[b])
        };
        if !coordinates.chunks(dimension).all(is_inside)
            || values.iter().any(|&value| value > u32::MAX.into())
        {
            return None;
        }
        let pattern: Vec<u32> = coordinates.iter().map(|&coordinate| coordinate as u32).collect();
        let mut read = Batch::new(dimension, self.columns, batch.len);
        // SAFETY: the cells have just been seen to ascend and to lie within the bounds.
        unsafe {
            self.reader.run(&Scratch::holding(values), &vec![0; dimension], &pattern, &mut read)
        };
        Some(read.columns)
    }
}
