//! Values by cases: a few terms that between them are right everywhere, and conditions that say
//! where each applies.

use grundy_base::Result;

use crate::bank::{Bank, Entry};
use crate::context::Context;
use crate::cover::Sets;
use crate::lanes::{Lanes, WIDTH};
use crate::meet::{self, Meeting};
use crate::rows::Row;
use crate::term::{Op, Term, by, choice, constant};

/// A case may be a term of the bank and a constant up to this.
const OFFSET: i32 = 12;

/// A longer case is a table.
const SHORT_CASE: usize = 50;

pub fn split(context: &Context, scale: usize) -> Result<Option<Term>> {
    // A table is right in most places, but short terms often make the shorter whole.
    let mut choices = Vec::from_iter(cases(context, scale, usize::MAX)?);
    if choices.iter().flatten().any(|case| context.printer.length(case) > SHORT_CASE) {
        choices.splice(..0, cases(context, scale, SHORT_CASE)?);
    }
    let mut found = Vec::new();
    for (count, cases) in choices.iter().enumerate() {
        let kept = context.work.get() - context.work.get() / (choices.len() - count);
        context.work.set(context.work.get() - kept);
        // Conditions are sought at a glance first, since most are simple and there may be many.
        found.extend(match arrange(context, cases.clone(), 1)? {
            None if scale > 1 => arrange(context, cases.clone(), scale / 5)?,
            term => term,
        });
        context.work.set(context.work.get() + kept);
    }
    Ok(context.printer.shortest(found))
}

/// Terms of at most this length, of which one is right at each row.
fn cases(context: &Context, scale: usize, longest: usize) -> Result<Option<Vec<Term>>> {
    let (mut cases, mut open) = (Vec::new(), context.rows.order.clone());
    while !open.is_empty() {
        if cases.len() == if scale == 1 { 4 } else { 8 } {
            return Ok(None);
        }
        let Some(case) = widest(context, &open, 1500 + 1500 * scale, longest)? else {
            return Ok(None);
        };
        open = context.rows.misfits(&case, &open).collect();
        cases.push(case);
    }
    Ok(Some(cases))
}

/// A short term that is right at many of the rows.
fn widest(
    context: &Context,
    rows: &[Row],
    capacity: usize,
    longest: usize,
) -> Result<Option<Term>> {
    let bank = Bank::grow(context, &context.rows.block(rows), capacity)?;
    let values = context.rows.values(rows);
    let differences = |entry: &Entry| commonest_difference(&values, &entry.lanes);
    let differences = context.problem.crew.map_chunks(&bank.entries, &differences);
    let ranked = bank.entries.iter().zip(differences);
    let mut ranked = Vec::from_iter(
        ranked.map(|(entry, (count, offset))| (entry.cost as i32 - count, entry, offset)),
    );
    ranked.sort_by_key(|&(rank, ..)| rank);
    let mut terms = Vec::from_iter(values.iter().take(16).map(|&value| constant(value)));
    let ranked = ranked.iter().map(|&(_, entry, offset)| by(Op::Add, &bank.term(entry), offset));
    terms.extend(ranked.filter(|term| context.printer.length(term) <= longest).take(48));
    terms.extend(Meeting::new(context, &bank).fits(&values)?);
    let sample = &rows[..rows.len().min(16 * WIDTH)];
    let scored = terms.into_iter().map(|term| {
        let right = sample.len() - context.rows.misfits(&term, sample).count();
        (right as f64 / (40.0 + context.printer.length(&term).min(40) as f64), right, term)
    });
    let best = scored.rev().max_by(|a, b| a.0.total_cmp(&b.0));
    match best {
        Some((_, right, term)) if 6 * right >= sample.len() => Ok(Some(term)),
        _ => meet::term(context, rows, capacity),
    }
}

/// The commonest small value of `a - b`, after how often it occurs.
fn commonest_difference(a: &Lanes, b: &Lanes) -> (i32, i32) {
    let mut counts = [0; 2 * OFFSET as usize + 1];
    for (a, b) in a.iter().zip(b) {
        if let Some(count) = counts.get_mut(a.wrapping_sub(*b).wrapping_add(OFFSET) as usize) {
            *count += 1;
        }
    }
    counts
        .into_iter()
        .zip(-OFFSET..)
        .max_by_key(|&(count, by)| (count, -by.abs()))
        .unwrap_or((0, 0))
}

/// A chain of `if`s over the cases, the rarest first where that works.
pub fn arrange(context: &Context, mut cases: Vec<Term>, scale: usize) -> Result<Option<Term>> {
    let (rows, mut open, mut chain) = (&context.rows, context.rows.order.clone(), Vec::new());
    let mut failures = 0;
    while cases.len() > 1 {
        let mut found = None::<(usize, Term)>;
        for index in (0..cases.len()).rev() {
            // Where another case is right as well, the condition may go either way.
            let others = cases.iter().enumerate().filter(|&(other, _)| other != index);
            let inside =
                others.fold(open.clone(), |left, (_, case)| rows.misfits(case, &left).collect());
            if inside.is_empty() {
                found = None;
                cases.remove(index);
                break;
            }
            context.spend(20 * cases.len() * open.len())?;
            let outside = Vec::from_iter(rows.misfits(&cases[index], &open));
            let sets = Sets { inside: &inside, outside: &outside, ring: None };
            let length = |term: &Term| context.printer.length(term);
            match sets.separate(context, scale)? {
                Some(new) if found.as_ref().is_none_or(|(_, old)| length(&new) < length(old)) => {
                    found = Some((index, new));
                }
                Some(_) => {}
                None => failures += 1,
            }
            match &found {
                Some((_, condition)) if length(condition) <= 30 || index == 0 || failures > 2 => {
                    break;
                }
                None if index == 0 || failures > 2 => return Ok(None),
                _ => {}
            }
        }
        if let Some((index, condition)) = found {
            open = rows.failing(&condition, &open);
            chain.push((condition, cases.remove(index)));
        }
    }
    let chained =
        |last| chain.iter().rfold(last, |rest, (condition, case)| choice(condition, case, &rest));
    Ok(cases.pop().map(chained))
}
