//! The plain engine: a memoised search with the exact evaluator. It handles every rule file, and
//! is the reference for everything else.

mod scan;

use grundy_language::{Budget, Expr, Result, Rules};
use grundy_search::batch::Accumulator;
use grundy_search::range::estimate_positions;
pub(crate) use grundy_search::reference::{Memo, Search};

use crate::Range;
use crate::ledger::Ledger;
pub(crate) use scan::{Listing, SEARCH, Searcher};

/// About the bytes that [`scan`] takes, if play stays within the bounds.
pub(crate) fn memory(rules: &Rules, bounds: &[u64], budget: &Budget) -> f64 {
    // A quarter more allows for the line of play, and for an estimate on the low side.
    1024.0 + 1.25 * estimate_positions(rules, bounds, budget) * Memo::bytes_per_position(bounds)
}

/// Hands every position of the range to a tally.
pub(crate) fn scan<T: Accumulator>(
    rules: &Rules,
    range: &Range,
    columns: &[Expr],
    budget: &Budget,
    ledger: &Ledger<T>,
) -> Result<Vec<T>> {
    let (listing, mut search) =
        (Listing { rules, range, columns, budget }, Search::new(rules, budget.clone()));
    ledger.run_last(SEARCH, |account, resumed| listing.scan(&mut search, account, resumed))
}

impl Searcher for Search<'_> {
    fn solve(&mut self, position: &[grundy_language::Int]) -> Result<u64> {
        self.value(position, &())
    }

    fn recall(&mut self, position: &[u64], value: u64) -> Result<()> {
        self.recall(position, value)
    }
}
