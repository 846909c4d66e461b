//! How an expression is distributed over a range.

use grundy_language::{Expr, Int, Result, Rules};

use crate::{Range, Settings};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stats {
    /// Each value of the expression with its number of positions, ascending.
    pub rows: Vec<(Int, u64)>,
    /// The positions that were counted: those of the range that meet the filter.
    pub positions: u64,
}

pub fn stats(
    _rules: &Rules,
    _range: &Range,
    _by: &Expr,
    _filter: Option<&Expr>,
    _settings: &Settings,
) -> Result<Stats> {
    Err(grundy_language::Error::limit("not built yet"))
}
