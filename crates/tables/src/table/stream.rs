//! Passes P-positions on as they are found, and keeps none.

use std::sync::Mutex;

use grundy_language::{Expr, Result, Rules};
use grundy_search::batch::{Accumulator, Batch};

use super::lock;
use super::tallies::{filter_columns, for_each_kept};
use crate::ledger::Ledger;
use crate::outcome::{self, Wanted};
use crate::{Range, Settings};

type Visit<'a> = dyn FnMut(&[u64]) -> Result<()> + Send + 'a;

struct Relay<'a, 'b>(&'a Mutex<&'a mut Visit<'b>>);

impl Accumulator for Relay<'_, '_> {
    fn add(&mut self, batch: &Batch) -> Result<()> {
        for_each_kept(batch, &mut **lock(self.0))
    }
}

/// Visits the rows that [`super::table`] would have, some at a time and laid end to end. It says
/// `false`, perhaps after the first of them, unless the engine for outcomes can find them all.
pub fn relay_rows(
    rules: &Rules,
    range: &Range,
    filter: &Expr,
    settings: &Settings,
    visit: &mut Visit,
) -> Result<bool> {
    let (wanted, visit) = (Wanted::by(Some(filter), []), Mutex::new(visit));
    if wanted != Wanted::PPositions {
        return Ok(false);
    }
    let (new, columns) = (|| Relay(&visit), filter_columns(filter));
    Ok(outcome::scan(rules, range, columns, wanted, settings, &Ledger::new(&new, None))?.is_some())
}
