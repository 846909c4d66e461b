//! The values of all heaps of a finite octal or subtraction game, by its period.

use std::time::Duration;

use grundy_base::{Error, Result};
use grundy_language::Rules;
use grundy_search::range::Range;

use crate::period::{Line, find_period};
use crate::selector::{Settings, has_period_theorem};
use crate::table::table;

/// The search looks at one heap in so many, so that little is lost if a table has to follow.
const SHARE: u64 = 16;
/// It ends here, and without a limit of time after this long.
const LAST_HEAP: u64 = 1 << 26;
const TIME: Duration = Duration::from_secs(60);

#[derive(Clone, Debug)]
pub struct Periodic {
    /// The heaps before the period sets in; `None` for one that is no position.
    pub first: Vec<Option<u64>>,
    /// The values from there on, which repeat for ever.
    pub turn: Vec<u64>,
}

impl Periodic {
    /// If a theorem proves a period long before the heap `last`.
    pub fn find(rules: &Rules, last: u64, settings: &Settings) -> Result<Self> {
        if rules.dimension() > 1 || !has_period_theorem(rules) {
            return Err(Error::limit("no theorem on periods covers the game"));
        }
        let budget = &settings.budget;
        let budget = budget.within(budget.timeout().unwrap_or(TIME));
        let (max, settings) =
            (LAST_HEAP.min(last / SHARE), &Settings { budget, ..settings.clone() });
        let found =
            find_period(rules, &Line::of_one_heap(), Some(max), settings, &mut |_, _, _| false)?;
        let Some(period) = found.theorem.and(found.period) else {
            return Err(Error::limit(format!(
                "no period is proved up to heap {}",
                found.last_heap
            )));
        };
        let (start, end) = (period.preperiod, period.preperiod + period.period);
        let table = table(rules, &Range::new(rules, vec![end - 1])?, None, settings)?;
        let turn = (start..end).map(|heap| table.get(&[heap]).expect("large heaps are positions"));
        Ok(Self {
            first: (0..start).map(|heap| table.get(&[heap])).collect(),
            turn: turn.collect(),
        })
    }
}
