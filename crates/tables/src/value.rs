//! Who wins a position or a sum of positions, and how.

use grundy_base::{Error, Int, Result};
use grundy_language::Rules;
use grundy_search::{Method, Value, WinningMoves, after_move, is_misere_sum, places};

use crate::selector::{self, Settings};
use crate::solver::Solver;

/// The value of the sum of `parts`, each in any arrangement, and up to `max_moves` winning moves.
pub fn value(
    rules: &Rules,
    parts: &[Vec<Int>],
    max_moves: usize,
    settings: &Settings,
) -> Result<Value> {
    value_beside(rules, parts, 0, max_moves, settings)
}

/// The same in normal play, beside another game of the value `beside`, whose moves are not listed.
pub fn value_beside(
    rules: &Rules,
    parts: &[Vec<Int>],
    beside: u64,
    max_moves: usize,
    settings: &Settings,
) -> Result<Value> {
    let (parts, budget) = (positions(rules, parts, settings)?, &settings.budget);
    if let Some(value) = selector::value(rules, &parts, beside, max_moves, settings)? {
        return Ok(value);
    }
    let mut solver = Solver::new(rules, &parts, settings);
    let (grundy, adds) =
        (beside ^ solver.value_of_sum(&parts.concat())?, !is_misere_sum(rules, parts.len()));
    let (mut found, mut complete) = (WinningMoves::new(max_moves), true);
    for place in places(&parts) {
        if grundy == 0 || !complete {
            break;
        }
        // This may be above the part's own value, so no part can be passed over.
        let others = adds.then(|| solver.value(&parts[place])).transpose()?.map(|own| grundy ^ own);
        complete = rules.for_each_option(&parts[place], budget, &mut |index, option| {
            let to = || after_move(&parts, place, option);
            let left = match others {
                Some(others) => others ^ solver.value_of_sum(option)?,
                None => solver.value_of_sum(&to().concat())?,
            };
            Ok(left != 0 || found.add(index, to(), budget)?)
        })?;
    }
    let method = if solver.has_table() { Method::Table } else { Method::Search };
    Ok(Value { parts, grundy, winning_moves: found.into_list(), complete, method })
}

/// The ascending forms of the parts of a sum that a user gave.
pub(crate) fn positions(
    rules: &Rules,
    parts: &[Vec<Int>],
    settings: &Settings,
) -> Result<Vec<Vec<Int>>> {
    if parts.is_empty() {
        return Err(Error::input("no position was given"));
    }
    parts.iter().map(|part| rules.position(part, &settings.budget)).collect()
}
