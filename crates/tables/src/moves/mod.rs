//! The legal moves of a sum, for someone who plays it. Positions may be of any size.

mod explain;
mod find;
mod hull;
mod opening;
mod walk;

use grundy_base::{Budget, ErrorKind, Int, Result};
use grundy_language::Rules;
use grundy_search::{WinningMove, WinningMoves, after_move, places};

pub use find::find_move;
pub use opening::opening;
use walk::{SHORT, Walk};

/// The ascending forms of the parts of a sum, which may have none.
pub fn arrange(rules: &Rules, parts: &[Vec<Int>], budget: &Budget) -> Result<Vec<Vec<Int>>> {
    parts.iter().map(|part| explain::position(rules, part, budget)).collect()
}

/// Up to `most` moves, sorted by move and result, and whether those are all. A limit is an error
/// only if it came before the first move.
pub fn legal_moves(
    rules: &Rules,
    parts: &[Vec<Int>],
    most: usize,
    budget: &Budget,
) -> Result<(Vec<WinningMove>, bool)> {
    let (parts, walk) = (arrange(rules, parts, budget)?, Walk::new(rules, budget));
    let mut found = WinningMoves::new(most);
    for place in places(&parts) {
        let ended = walk.for_each_option(&parts[place], &mut |index, option| {
            let to = after_move(&parts, place, option);
            let words = to.iter().flatten().map(|number| 4 + number.as_sign_words().1.len());
            let bytes = 128 + 16 * words.sum::<usize>();
            found.add_sized(index, to, bytes, budget)
        });
        match ended {
            Ok(true) => {}
            Ok(false) => return Ok((found.into_list(), false)),
            Err(error) => {
                let found = found.into_list();
                let is_of_use = error.kind() == ErrorKind::Limit && !found.is_empty();
                return if is_of_use { Ok((found, false)) } else { Err(error) };
            }
        }
    }
    Ok((found.into_list(), true))
}

/// Whether a position in ascending form has no move.
fn is_terminal(rules: &Rules, position: &[Int], budget: &Budget) -> Result<bool> {
    Walk::new(rules, budget).for_each_option(position, &mut |_, _| Ok(false))
}

/// A move that changes little, from among those near either end of each binder's range.
pub fn gentle_move(
    rules: &Rules,
    parts: &[Vec<Int>],
    budget: &Budget,
) -> Result<Option<WinningMove>> {
    let parts = arrange(rules, parts, budget)?;
    let mut best: Option<(Int, WinningMove)> = None;
    let searched = places(&parts).try_for_each(|place| {
        [false, true].into_iter().try_for_each(|downwards| {
            let walk = Walk { downwards, ..Walk::new(rules, budget) };
            let ended = walk.for_each_case(&parts[place], &mut |index, case, arranged| {
                let mut seen = 0;
                walk.options(case, arranged, &mut |option, _| {
                    let to = after_move(&parts, place, option);
                    let change = distance(&parts, &to);
                    if best.as_ref().is_none_or(|(least, _)| change < *least) {
                        best = Some((change, WinningMove { index, to }));
                    }
                    seen += 1;
                    Ok(seen < 4 * SHORT)
                })?;
                Ok(true)
            });
            ended.map(drop)
        })
    });
    match searched {
        Err(error) if error.kind() != ErrorKind::Limit || best.is_none() => Err(error),
        _ => Ok(best.map(|(_, found)| found)),
    }
}

/// How far apart two sums are: the largest parts are compared, then the next, and so on.
fn distance(a: &[Vec<Int>], b: &[Vec<Int>]) -> Int {
    let [a, b] = [a, b].map(|sum| {
        let mut parts = sum.to_vec();
        parts.sort_unstable_by(|a, b| b.cmp(a));
        parts.concat()
    });
    let gap = |k: usize| {
        let [a, b] = [&a, &b].map(|numbers| numbers.get(k).cloned().unwrap_or_default());
        if a < b { b - a } else { a - b }
    };
    (0..a.len().max(b.len())).map(gap).sum()
}
