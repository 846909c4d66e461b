//! The tuned engine. It may decline any job, and the plain engine then takes it.

use grundy_language::{Expr, Result, Rules};

use crate::Settings;
use crate::batch::{Known, Tally};

/// Hands every position up to `bounds` to the tallies. `None` declines.
pub(crate) fn scan<T: Tally>(
    _rules: &Rules,
    _bounds: &[u64],
    _columns: &[Expr],
    _settings: &Settings,
    _new: &(impl Fn() -> T + Sync),
) -> Result<Option<Vec<T>>> {
    Ok(None)
}

/// The bytes that [`scan`] would take; `None` if the shape of the rules does not suit it.
pub(crate) fn memory(
    _rules: &Rules,
    _bounds: &[u64],
    _columns: &[Expr],
    _settings: &Settings,
) -> Option<f64> {
    None
}

/// The values of every position up to `bounds`. `None` declines.
pub(crate) fn solve(
    _rules: &Rules,
    _bounds: &[u64],
    _settings: &Settings,
) -> Result<Option<Box<dyn Known>>> {
    Ok(None)
}
