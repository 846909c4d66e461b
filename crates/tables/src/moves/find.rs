//! The move that a player means by the position that they name.

use grundy_base::{Budget, Error, ErrorKind, Int, Result};
use grundy_language::Rules;
use grundy_search::{WinningMove, after_move, places};

use super::walk::Walk;
use super::{arrange, explain, is_terminal};

/// One way to understand what was named: the part at `place` becomes `pieces`.
pub(super) struct Reading {
    pub place: usize,
    pub pieces: Vec<Vec<Int>>,
}

/// The move from the sum `from` to the sum `to`, or an error that says why there is none.
///
/// New parts that have no move may be left out of `to`, or it may be what one part becomes. If it
/// is exactly the result of a move, that is the move. Otherwise it must have only one reading.
pub fn find_move(
    rules: &Rules,
    from: &[Vec<Int>],
    to: &[Vec<Int>],
    budget: &Budget,
) -> Result<WinningMove> {
    let (from, to) = (arrange(rules, from, budget)?, arrange(rules, to, budget)?);
    if without(&to, &from).is_some_and(|rest| rest.is_empty()) {
        return Err(Error::input("that is the position as it stands, and a move must change it"));
    }
    let (mut readings, mut found) = (Vec::new(), Vec::new());
    for place in places(&from) {
        if let Some(pieces) = without(&to, &[&from[..place], &from[place + 1..]].concat()) {
            let whole = Reading { place, pieces };
            match follow(rules, &from, &whole, budget)? {
                Some(exact) if exact.to.len() == to.len() => return Ok(exact),
                Some(shortened) if found.is_empty() => found.push(shortened),
                _ => {}
            }
            readings.push(whole);
        }
    }
    // Whoever repeats all the other parts may well mean the whole sum, even where that is no move.
    let is_failed_sum = !readings.is_empty() && found.is_empty();
    for place in places(&from).filter(|_| from.len() > 1) {
        let short = Reading { place, pieces: to.clone() };
        let is_same = |a: &WinningMove, b: &WinningMove| {
            without(&a.to, &b.to).is_some_and(|rest| rest.is_empty())
        };
        let other = follow(rules, &from, &short, budget)?;
        found.extend(other.filter(|other| !found.iter().any(|known| is_same(known, other))));
        readings.push(short);
    }
    match found.len() {
        0 => Err(explain::no_move(rules, &from, &to, &readings, budget)),
        _ if is_failed_sum => Err(explain::only_for_a_part(rules, &to, &found)),
        1 => Ok(found.remove(0)),
        _ => Err(explain::ambiguous(rules, &to, &found)),
    }
}

/// What is left of `sum` after taking out `parts`, if it has them all.
pub(super) fn without(sum: &[Vec<Int>], parts: &[Vec<Int>]) -> Option<Vec<Vec<Int>>> {
    let mut rest = sum.to_vec();
    for part in parts {
        rest.remove(rest.iter().position(|other| other == part)?);
    }
    Some(rest)
}

impl Reading {
    /// The number of parts that `option` has beyond the pieces, if it is what they name.
    pub fn unnamed(&self, rules: &Rules, option: &[Int], budget: &Budget) -> Result<Option<usize>> {
        let option: Vec<_> = option.chunks(rules.dimension()).map(<[Int]>::to_vec).collect();
        let Some(rest) = without(&option, &self.pieces) else { return Ok(None) };
        for part in &rest {
            if !is_terminal(rules, part, budget)? {
                return Ok(None);
            }
        }
        Ok(Some(rest.len()))
    }

    /// Whether `rules` can give the pieces at all: a game without `plus` gives exactly one.
    pub fn is_possible(&self, rules: &Rules) -> bool {
        let mut cases = rules.moves.iter().flat_map(|family| &family.cases);
        cases.any(|case| {
            let fixed = case.parts.iter().filter(|part| part.clauses.is_empty()).count();
            match self.pieces.len() {
                0 => fixed == 0,
                named => named <= fixed || fixed < case.parts.len(),
            }
        })
    }
}

fn follow(
    rules: &Rules,
    from: &[Vec<Int>],
    reading: &Reading,
    budget: &Budget,
) -> Result<Option<WinningMove>> {
    // No piece at all also stands for pieces that have no move.
    let is_possible = reading.is_possible(rules);
    if !is_possible && !reading.pieces.is_empty() {
        return Ok(None);
    }
    let walk = Walk { wanted: &reading.pieces, ..Walk::new(rules, budget) };
    let mut found = None;
    let searched = walk.for_each_option(&from[reading.place], &mut |index, option| {
        let Some(unnamed) = reading.unnamed(rules, option, budget)? else { return Ok(true) };
        if unnamed == 0 || found.is_none() {
            found = Some(WinningMove { index, to: after_move(from, reading.place, option) });
        }
        Ok(unnamed > 0 && is_possible)
    });
    match searched {
        Err(error) if error.kind() != ErrorKind::Limit => Err(error),
        Err(error) if found.is_none() => {
            let message = format!("the move could not be checked: {}", error.message());
            let hinted = error.hints().iter().fold(Error::limit(message), Error::hint);
            Err(error.remedies().iter().cloned().fold(hinted, Error::remedy))
        }
        _ => Ok(found),
    }
}
