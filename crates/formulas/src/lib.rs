//! The search for a short formula that fits a table. This crate knows nothing of automata: it
//! guesses, and a judge that the caller supplies decides.
//!
//! - `bank` enumerates the terms of the game's `grammar` by cost, and `meet` joins two or four
//!   of them to one that has the wanted values.
//! - `periodic` and `sequence` find periods with their exceptions, and tables of residues. `ruler`
//!   finds periods that take turns.
//! - `cover` writes a set as a union of `piece`s, which are conjunctions of `atoms`: equations,
//!   inequalities and congruences in linear forms and enumerated terms (`features`), conditions on
//!   binary `digits`, and `beatty` sequences. Or it has `counted` find a count of piles or pairs.
//! - `cases` covers the values with a few terms, and has `cover` say where each applies.
//!   `equation` does the same for the right side of an equation that the P-positions meet.
//! - `guess` tries these in turn, also for each value of a flag, and has `simplify` tidy up.
//!
//! The judge sees only what fits the whole table, and its counterexamples join the `rows`.
//! A [`Crew`] runs methods side by side, with the result that they have one after the other.

mod atoms;
mod bank;
mod beatty;
mod cases;
mod context;
mod counted;
mod cover;
mod digits;
mod equation;
mod features;
mod grammar;
mod guess;
mod lanes;
mod meet;
mod period;
mod periodic;
mod piece;
mod print;
mod rows;
mod ruler;
mod sequence;
mod simplify;
mod slope;
mod summands;
mod term;
mod union;

#[cfg(test)]
mod tests;

use std::sync::Arc;

use grundy_base::{Budget, Crew, Result};
use grundy_language::RuleFile;
use grundy_tables::Table;

use context::Context;
use guess::guess;
pub use period::{Period, is_periodic, period};
use rows::Rows;

struct Pass {
    /// A factor on the sizes of banks, samples and beams.
    scale: usize,
    guesses: usize,
    /// For all guesses together.
    work: usize,
    /// The most characters of a formula.
    longest: usize,
}

/// A longer formula is hard to take in, and is only the last resort.
pub const READABLE: usize = 200;

/// Longer text is no formula that a person would print.
const LONGEST: usize = 600;

const GLANCE: Pass = Pass { scale: 1, guesses: 5, work: 350_000_000, longest: READABLE };
const THOROUGH: Pass = Pass { scale: 20, guesses: 15, work: 3_000_000_000, longest: LONGEST };

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// An `E` with `grundy == E`.
    Value,
    /// A `C` with `P iff C`.
    Outcome,
}

/// Counted in work and not in time, so that results do not depend on the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    Glance,
    /// A glance, and then a search of about ten times its size.
    Thorough,
    /// The same with a quarter of the terms, where there is reason to think that none fits.
    Doubtful,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Judgement {
    Right,
    /// An ascending form and its true value. For [`Target::Outcome`], only whether it is 0 counts.
    WrongAt(Vec<u64>, u64),
    /// Undefined somewhere, beyond the judge, or wrong at a huge position.
    Unusable,
}

pub struct Problem<'a> {
    pub file: &'a RuleFile,
    pub table: &'a Table,
    pub target: Target,
    /// Whether operations on binary digits may be used.
    pub binary: bool,
    /// The coordinates that stand for parameters of a family. Terms may divide by them, take
    /// remainders by them and multiply by them, and no sum or nim sum of piles includes them.
    pub parameters: &'a [usize],
    pub effort: Effort,
    pub budget: &'a Budget,
    pub crew: &'a Crew,
}

/// An expression or condition of the rule language that the judge has called right.
pub fn search(
    problem: &Problem,
    judge: &mut dyn FnMut(&str) -> Result<Judgement>,
) -> Result<Option<String>> {
    let (passes, most): (&[Pass], u64) = match problem.effort {
        Effort::Glance => (&[GLANCE], 60_000),
        Effort::Thorough | Effort::Doubtful => {
            (&[Pass { guesses: 10, work: 2 * GLANCE.work, ..GLANCE }, THOROUGH], 200_000)
        }
    };
    let rules = problem.file.rules();
    // Without binary digits, every formula in one coordinate is periodic in the end.
    if !problem.binary && rules.dimension() == 1 && period(problem).is_none() {
        return Ok(None);
    }
    let room = problem.budget.memory() / (32 * (rules.dimension() as u64 + 8));
    let rows = Rows::sample(problem, most.min(room))?;
    if rows.order.is_empty() {
        return Ok(None);
    }
    let is_sample = (rows.order.len() as u64) < problem.table.rows();
    let mut context = Context::new(problem, rows, &periodic::along_axes(problem));
    // A larger search would not say it better than the period does.
    let is_periodic = is_periodic(problem);
    let passes = if is_periodic { &passes[..1] } else { passes };
    let heaps = periodic::heaps(&context);
    context.grammar.leaves.extend(heaps);
    let table = periodic::of_residues(&context, 0.85).filter(|_| problem.target == Target::Value);
    if let Some(table) = table {
        context.work.set(GLANCE.work);
        let leaf = periodic::without_list(&context, table)?;
        context.grammar.leaves.push((7, leaf));
    }
    for &Pass { scale, guesses, work, longest } in passes {
        // With a character for each value of the table, a formula could fit anything.
        context.longest =
            if is_periodic { LONGEST } else { longest }.min(context.rows.order.len() + 8);
        context.work.set(work);
        for _ in 0..guesses {
            let Some(term) = guess(&context, scale)? else { break };
            let Some(text) = context.printer.text(&term) else { break };
            let whole = summands::put_back(&context.rows.heaps, &term);
            let Some(whole) = context.printer.text(&whole) else { break };
            let misfit =
                if is_sample { context.rows.misfit_in_table(problem, &term)? } else { None };
            let judgement = match misfit {
                Some((position, value)) => Judgement::WrongAt(position, value),
                None => judge(&whole)?,
            };
            match judgement {
                Judgement::Right => return Ok(Some(whole)),
                // All that fit the rows would be wrong there too.
                Judgement::WrongAt(position, value)
                    if !Arc::make_mut(&mut context.rows).add(&position, value) =>
                {
                    return Ok(None);
                }
                Judgement::WrongAt(..) | Judgement::Unusable => {}
            }
            context.refused.push(text);
        }
    }
    Ok(None)
}
