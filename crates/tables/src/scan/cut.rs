//! Scans of ranges that fill only a part of their box.

use grundy_language::{ErrorKind, Result};
use grundy_search::batch::Accumulator;
use grundy_search::range::largest_fitting;

use super::{Scan, refusal};
use crate::ledger::Ledger;
use crate::plain::Memo;
use crate::sparse::{self, Within};
use crate::{Range, Settings, tuned};

/// A sweep fills about this many cells in the time that a search takes for one position.
const CELLS_PER_POSITION: f64 = 150.0;
/// A box of fewer cells is swept in a moment, however few of them `legal` leaves.
const SMALL_BOX: f64 = 1e7;

impl Scan<'_> {
    /// Whether the cost should follow the number of positions, and not the size of the box.
    pub(super) fn is_cut(&self, may_tune: bool) -> bool {
        let Self { rules, range, .. } = *self;
        let may_be_sparse = || rules.dimension() > 1 && !rules.legal.is_empty();
        !range.is_box(rules)
            || may_tune && may_be_sparse() && range.cells(rules) > SMALL_BOX && !self.is_dense()
    }

    pub(super) fn is_dense(&self) -> bool {
        let positions = self.range.estimate(self.rules, &self.settings.budget);
        self.range.cells(self.rules) <= CELLS_PER_POSITION * positions
    }

    /// `None` leaves the range to the plain engine.
    pub(super) fn run_cut<T: Accumulator>(
        &self,
        settings: &Settings,
        ledger: &Ledger<T>,
    ) -> Result<Option<Vec<T>>> {
        let (&Self { rules, range, columns, .. }, budget) = (self, &settings.budget);
        if self.is_dense() {
            let within = || Within { range, tally: ledger.tally() };
            match tuned::scan(rules, range.bounds(), columns, settings, &ledger.around(&within)) {
                Ok(Some(all)) => return Ok(Some(all.into_iter().map(|w| w.tally).collect())),
                Ok(None) => {}
                Err(error) if range.fills_box() && error.kind() == ErrorKind::Input => {
                    return Err(error);
                }
                // The fault may lie outside the range. If not, the search finds it.
                Err(error) => {
                    budget.check_time()?;
                    budget.note(|| format!("the sweep of the whole box is given up: {error}"));
                }
            }
            self.check_search_fit(true)?;
        }
        let tallies = sparse::scan(rules, range, columns, settings, ledger)?;
        if tallies.is_none() {
            self.check_search_fit(false)?;
            budget.note(|| "the plain engine takes every move: the others declined".to_owned());
        }
        Ok(tallies)
    }

    pub(super) fn check_cut_fit(&self, may_tune: bool) -> Result<()> {
        let (&Self { rules, columns, .. }, bounds) = (self, self.range.bounds());
        if may_tune && self.is_dense() {
            let settings = self.beside((self.storage)(bounds) + self.range.bytes());
            let bytes = tuned::memory(rules, bounds, columns, &settings);
            if bytes.is_some_and(|bytes| bytes <= settings.budget.memory() as f64) {
                return Ok(());
            }
        }
        self.check_search_fit(may_tune)
    }

    fn check_search_fit(&self, is_compiled: bool) -> Result<()> {
        let (&Self { rules, range, .. }, budget) = (self, &self.settings.budget);
        let (positions, limit) = (range.estimate(rules, budget), budget.memory() as f64);
        let each = match is_compiled {
            true => sparse::bytes_per_position(rules, range),
            false => Memo::bytes_per_position(range.bounds()),
        };
        let needed = positions * each + (self.storage)(range.bounds()) + range.bytes();
        if needed <= limit {
            return budget.check_time();
        }
        // A smaller range takes no more for each position, and the estimates get some room.
        let most = 0.8 * limit * (positions / needed);
        let max = Vec::from_iter(range.max().iter().copied().map(Some));
        let (flag, largest) = match range.total() {
            Some(total) => ("--total", total),
            None => ("--max", range.max().iter().copied().max().unwrap_or(0)),
        };
        let smaller = |n: u64| match range.total() {
            Some(_) => Range::under_total(rules, &max, n),
            None => Range::new(rules, vec![n; rules.dimension()]),
        };
        let fits = |n: u64| smaller(n).is_ok_and(|range| range.estimate(rules, budget) <= most);
        let fitting = range.start().is_none().then(|| largest_fitting(largest, fits)).flatten();
        budget.check_time()?;
        Err(refusal(needed, budget, fitting.map(|n| format!("{flag} {n}"))))
    }
}
