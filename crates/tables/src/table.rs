//! The values of a range, kept for output.

use grundy_language::{Expr, Result, Rules};

use crate::{Range, Settings};

pub struct Table {
    rows: u64,
    largest: u64,
    extent: Vec<u64>,
}

impl Table {
    /// The number of positions that meet the filter.
    pub fn rows(&self) -> u64 {
        self.rows
    }

    /// The largest value in any row; 0 if there is none.
    pub fn largest(&self) -> u64 {
        self.largest
    }

    /// For every coordinate, a number that no row exceeds: the range, cut down by `legal`.
    pub fn bounds(&self) -> &[u64] {
        &self.extent
    }

    /// The value of a tuple in any arrangement; `None` if it is in no row.
    pub fn get(&self, _tuple: &[u64]) -> Option<u64> {
        None
    }

    /// Visits the ascending forms and their values in lexicographic order, up to the first error.
    pub fn for_each_row<E>(
        &self,
        _visit: impl FnMut(&[u64], u64) -> std::result::Result<(), E>,
    ) -> std::result::Result<(), E> {
        Ok(())
    }
}

pub fn table(
    _rules: &Rules,
    _range: &Range,
    _filter: Option<&Expr>,
    _settings: &Settings,
) -> Result<Table> {
    Err(grundy_language::Error::limit("not built yet"))
}
