//! What an engine hands to a command: positions with their values, a few thousand at a time.

use std::cmp::Ordering;

use grundy_base::{Int, Result};
use grundy_checkpoint::{Reader, Writer};
use hashbrown::HashMap;

/// Stands in a column for a number that is kept in [`Batch::wide`].
pub const WIDE: i64 = i64::MIN;

/// Stands in a batch for the value of an N-position, of which only that is known.
pub const NOT_ZERO: u64 = u32::MAX as u64;

/// Least largest coordinate first, then lexicographic.
#[inline]
pub fn witness_order(a: &[u64], b: &[u64]) -> Ordering {
    a.iter().max().cmp(&b.iter().max()).then_with(|| a.cmp(b))
}

/// Keeps a witness if it comes before the one kept so far, and says whether it did.
pub fn keep_first<T>(first: &mut Option<(Vec<u64>, T)>, position: &[u64], found: T) -> bool {
    let is_earlier = first.as_ref().is_none_or(|(first, _)| witness_order(position, first).is_lt());
    if is_earlier {
        *first = Some((position.to_vec(), found));
    }
    is_earlier
}

/// A tuple as the exact evaluator takes it.
#[inline]
pub fn exact(tuple: &[u64]) -> Vec<Int> {
    tuple.iter().map(|&coordinate| coordinate.into()).collect()
}

/// Some positions of a range, in no particular order, with the expressions asked for at each.
pub struct Batch {
    pub dimension: usize,
    /// The number of rows in use. The vectors below have room for `capacity`.
    pub len: usize,
    /// The ascending forms, end to end.
    pub coordinates: Vec<u64>,
    pub values: Vec<u64>,
    /// One vector for each expression.
    pub columns: Vec<Vec<i64>>,
    /// Column, row and number of each entry that is [`WIDE`].
    pub wide: Vec<(usize, usize, Int)>,
}

/// Sums up batches. Each thread has its own, so the sum must not depend on who saw what, or when.
pub trait Accumulator: Send + Sized {
    /// Whether it reads `coordinates`. If not, an engine may leave them out.
    const NEEDS_POSITIONS: bool = true;

    fn add(&mut self, batch: &Batch) -> Result<()>;

    /// Writes what all accumulators of a scan hold, for a checkpoint. One that is never given a
    /// checkpoint writes nothing.
    fn save(_all: &[&Self], _out: &mut Writer) {}

    /// Adds all that [`Accumulator::save`] wrote to this one.
    fn load(&mut self, input: &mut Reader) -> Result<()> {
        Err(input.damaged())
    }
}

/// Values that are known already, which a search need not work out again.
pub trait Known: Send + Sync {
    /// The value of a position in ascending form.
    fn value(&self, position: &[u64]) -> Option<u64>;
}

impl Known for () {
    fn value(&self, _: &[u64]) -> Option<u64> {
        None
    }
}

impl Known for &dyn Known {
    fn value(&self, position: &[u64]) -> Option<u64> {
        (**self).value(position)
    }
}

impl Batch {
    pub fn new(dimension: usize, columns: usize, capacity: usize) -> Self {
        Self {
            dimension,
            len: 0,
            coordinates: vec![0; capacity * dimension],
            values: vec![0; capacity],
            columns: vec![vec![0; capacity]; columns],
            wide: Vec::new(),
        }
    }

    /// Drops the rows at positions that are not kept. No wide number may have been set yet.
    pub fn retain(&mut self, keeps: impl Fn(&[u64]) -> bool) {
        let (dimension, mut kept) = (self.dimension, 0);
        for row in 0..self.len {
            if keeps(self.position(row)) {
                self.coordinates
                    .copy_within(row * dimension..(row + 1) * dimension, kept * dimension);
                self.values[kept] = self.values[row];
                self.columns.iter_mut().for_each(|column| column[kept] = column[row]);
                kept += 1;
            }
        }
        self.len = kept;
    }

    #[inline]
    pub fn clear(&mut self) {
        self.len = 0;
        self.wide.clear();
    }

    #[inline]
    pub fn position(&self, row: usize) -> &[u64] {
        &self.coordinates[row * self.dimension..][..self.dimension]
    }

    /// Those of all rows, end to end.
    #[inline]
    pub fn positions(&self) -> &[u64] {
        &self.coordinates[..self.len * self.dimension]
    }

    #[inline]
    pub fn column(&self, column: usize) -> &[i64] {
        &self.columns[column][..self.len]
    }

    /// Gives the number at a column and a row, also where the entry is [`WIDE`].
    pub fn exact(&self) -> impl Fn(usize, usize) -> Int {
        let wide: HashMap<_, _> = self.wide.iter().map(|(c, row, n)| ((*c, *row), n)).collect();
        move |column, row| match self.columns[column][row] {
            WIDE => wide[&(column, row)].clone(),
            narrow => narrow.into(),
        }
    }

    #[inline]
    pub fn set(&mut self, column: usize, row: usize, number: Int) {
        let narrow = i64::try_from(&number).unwrap_or(WIDE);
        self.columns[column][row] = narrow;
        if narrow == WIDE {
            self.wide.push((column, row, number));
        }
    }
}
