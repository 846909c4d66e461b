//! One guess: the methods in turn, and a case for each value of a flag.

use grundy_base::Result;

use crate::context::Context;
use crate::cover::{self, Sets};
use crate::simplify::simplify;
use crate::term::{Op, Term, by, choice, coordinate};
use crate::{Effort, Target, cases, equation, meet, periodic, ruler};

/// With a formula of this length, the costlier searches are left out.
const SHORT: usize = 40;

/// The best formula found that fits the rows, and that the judge has not seen.
pub fn guess(context: &Context, scale: usize) -> Result<Option<Term>> {
    let (printer, rows) = (&context.printer, &context.rows);
    let periodic = periodic::of_one_term(context, scale)?.into_iter();
    let table = periodic::of_residues(context, 1.0).filter(|term| context.is_answer(term));
    let periodic = printer.shortest(periodic.chain(table));
    let length = periodic.as_ref().map_or(usize::MAX, |term| printer.length(term));
    let is_sequence = periodic.is_some() && context.free().len() == 1;
    let mut found = Vec::from_iter(periodic.or_else(|| ruler::term(context)));
    let wants_more = found.iter().all(|term| printer.length(term) > SHORT);
    let is_doubtful = context.problem.effort == Effort::Doubtful;
    let terms = 20_000 * if is_doubtful { scale.div_ceil(4) } else { scale };
    let one_term = |context: &Context| meet::term(context, &rows.order, terms);
    match context.problem.target {
        Target::Value if is_sequence => {
            // A period says more than a trick of arithmetic that is hardly shorter, or is obscure.
            let is_better =
                |term: &Term| printer.length(term) < length / 2 && !term.counts_digits();
            found.extend(one_term(context)?.filter(is_better));
        }
        Target::Value if wants_more => {
            let several = |context: &Context| in_cases(context, scale);
            found.extend(context.both([&one_term, &several], SHORT)?.into_iter().flatten());
        }
        Target::Value => found.extend(one_term(context)?),
        Target::Outcome if is_sequence => {}
        Target::Outcome => {
            let (inside, outside): (Vec<_>, Vec<_>) =
                rows.order.iter().partition(|&&row| rows.value(row) == 1);
            if wants_more {
                found.extend(by_flag(context, scale)?);
                found.extend(equation::by_cases(context, &inside)?);
            }
            let sets = Sets { inside: &inside, outside: &outside, ring: cover::ring(context) };
            found.splice(..0, sets.separate(context, scale)?);
        }
    }
    found.retain(|term| context.fits(term));
    let found = found.into_iter().map(|term| simplify(context, term));
    let found = found.collect::<Result<Vec<_>>>()?.into_iter().filter(|term| context.allows(term));
    // A formula that holds in every order of the piles is worth some length.
    Ok(found
        .min_by_key(|term| printer.length(term) * if context.is_symmetric(term) { 3 } else { 4 }))
}

/// Values by the cases of a flag, or by any cases.
fn in_cases(context: &Context, scale: usize) -> Result<Option<Term>> {
    let flagged = by_flag(context, scale)?;
    if flagged.as_ref().is_some_and(|term| context.printer.length(term) <= SHORT) {
        return Ok(flagged);
    }
    let found = flagged.into_iter().chain(cases::split(context, scale)?);
    let found = found.filter(|term| context.fits(term)).map(|term| simplify(context, term));
    Ok(context.printer.shortest(found.collect::<Result<Vec<_>>>()?))
}

/// A formula of its own for each value of the first flag that is not fixed yet.
fn by_flag(context: &Context, scale: usize) -> Result<Option<Term>> {
    let Some(&flag) = context.flags.first() else { return Ok(None) };
    let mut cases = Vec::new();
    for value in 0..=context.problem.table.bounds()[flag] as i32 {
        let part = context.with_flag_at(value);
        if part.rows.order.is_empty() {
            continue;
        }
        let case = guess(&part, scale)?;
        context.work.set(part.work.get());
        let Some(case) = case else { return Ok(None) };
        cases.push((by(Op::Equal, &coordinate(flag), value), case));
    }
    let Some((_, last)) = cases.pop() else { return Ok(None) };
    Ok(Some(cases.iter().rfold(last, |rest, (test, case)| choice(test, case, &rest))))
}
