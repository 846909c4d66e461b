//! P-positions that meet an equation but for a few exceptions. Its right side then goes by cases,
//! as in `nimsum(pile) == (if max(pile) <= 1 then 1 else 0)`.

use std::cmp::Reverse;

use grundy_base::Result;

use crate::bank::Bank;
use crate::cases::arrange;
use crate::context::Context;
use crate::rows::Row;
use crate::term::{Node, Op, Term, binary, choice, constant};

/// The terms that may be the left side, and the most values that it has at the P-positions.
const TERMS: usize = 300;
const MOST_VALUES: usize = 4;
/// There is at most one exception for so many P-positions.
const RARITY: usize = 8;

pub fn by_cases(context: &Context, lost: &[Row]) -> Result<Option<Term>> {
    let rows = &context.rows;
    let bank = Bank::grow(context, &rows.block(&rows.order), TERMS)?;
    let equations = |left: Term| {
        let equal = |value: &i32| binary(Op::Equal, &left, &constant(*value));
        let cases = Vec::from_iter(few_values(context, &left, lost)?.iter().map(equal));
        let is_rare = rows.misfits(&cases[0], &rows.order).nth(lost.len() / RARITY).is_none();
        is_rare.then_some((left, cases))
    };
    let Some((left, cases)) = bank.entries.iter().map(|entry| bank.term(entry)).find_map(equations)
    else {
        return Ok(None);
    };
    Ok(arrange(context, cases, 1)?.map(|chain| binary(Op::Equal, &left, &right_side(&chain))))
}

/// The values of a term at some rows, the commonest first, if there are several but not many.
fn few_values(context: &Context, term: &Term, rows: &[Row]) -> Option<Vec<i32>> {
    let mut counts = Vec::<(i32, usize)>::new();
    for (_, value) in context.rows.evaluate(term, rows) {
        match counts.iter().position(|&(known, _)| known == value) {
            Some(place) => counts[place].1 += 1,
            None if counts.len() < MOST_VALUES => counts.push((value, 1)),
            None => return None,
        }
    }
    counts.sort_by_key(|&(_, count)| Reverse(count));
    (counts.len() > 1).then(|| counts.into_iter().map(|(value, _)| value).collect())
}

/// Of a chain of `if`s over equations.
fn right_side(chain: &Term) -> Term {
    match &**chain {
        Node::If(condition, a, b) => choice(condition, &right_side(a), &right_side(b)),
        Node::Binary(Op::Equal, _, right) => right.clone(),
        _ => unreachable!("every case is an equation"),
    }
}
