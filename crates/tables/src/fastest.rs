//! How long play lasts when the winner hurries and the loser delays, and by which moves.

use std::collections::BTreeMap;

use grundy_base::{Int, Result};
use grundy_language::Rules;
use grundy_search::reference::Memo;
use grundy_search::{WinningMove, is_lost, remoteness_key};

use crate::selector::{Settings, survey};
use crate::solver::Solver;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fastest {
    pub remoteness: u64,
    /// The winning moves with the remoteness that each leaves, the fastest first.
    pub winning_moves: Vec<(WinningMove, u64)>,
    /// Whether no winning move is left out.
    pub complete: bool,
    /// From a P-position with a move, the first of those that delay longest.
    pub delaying_move: Option<(WinningMove, u64)>,
}

/// The remoteness of the sum of `parts`, each in any arrangement, and its `max_moves` fastest wins.
pub fn fastest(
    rules: &Rules,
    parts: &[Vec<Int>],
    max_moves: usize,
    settings: &Settings,
) -> Result<Fastest> {
    let (budget, is_misere) = (&settings.budget, rules.is_misere());
    let parts = parts.iter().map(|p| rules.position(p, budget)).collect::<Result<Vec<_>>>()?;
    let mut search = Solver::new(rules, &parts, settings).for_remoteness();
    if search.takes_sums(parts.len()) {
        let least = Memo::least_bytes(rules.dimension());
        parts.iter().try_for_each(|part| survey(rules, part, least, settings))?;
    }
    let remoteness = search.value_of_sum(&parts.concat())?;
    let is_won = !is_lost(is_misere, remoteness);
    let most = if is_won { max_moves } else { 1 };
    let (mut best, mut complete) = (BTreeMap::new(), true);
    for (place, part) in parts.iter().enumerate() {
        rules.for_each_option(part, budget, &mut |index, option| {
            let mut to = parts.clone();
            let pieces = rules.in_order(option);
            to.splice(place..=place, pieces.chunks(rules.dimension()).map(<[Int]>::to_vec));
            let left = search.value_of_sum(&to.concat())?;
            if is_won && !is_lost(is_misere, left) {
                return Ok(true);
            }
            let bytes = 128 + 2 * to.len() * (32 + size_of_val(&**part));
            budget.check_memory((best.len() * bytes) as u64)?;
            let mut sum = to.clone();
            sum.sort_unstable();
            let key = (remoteness_key(is_misere, left), index, sum);
            best.entry(key).or_insert((WinningMove { index, to }, left));
            if best.len() > most {
                best.pop_last();
                complete = !is_won;
            }
            Ok(true)
        })?;
    }
    let mut winning_moves: Vec<_> = best.into_values().collect();
    let delaying_move = winning_moves.pop_if(|_| !is_won);
    Ok(Fastest { remoteness, winning_moves, complete, delaying_move })
}
