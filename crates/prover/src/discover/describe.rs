//! A solution in words. Each phrase is about the very automaton that was proved.

use grundy_automata::Context;
use grundy_base::Result;
use grundy_formulas::{Judgement, Period, Problem, READABLE, Target};
use grundy_kernel::{Kind, Solution, Verifier};
use grundy_language::Rules;

use super::report::Solved;
use super::verifier::{Ruling, compare_formula, follows};
use crate::learn::{Encoding, Guess, Guide};

/// Adds what is short to say of a solution, and follows from it: its period, and a formula for the
/// P-positions if the values have no short one. The problem is that of the solution.
pub(super) fn add_consequences(solved: &mut Solved, problem: &Problem) -> Result<()> {
    let proved = solved.proved.clone();
    let verifier = || Verifier::resume(&proved, problem.budget);
    let rules = problem.file.rules();
    // A period of 1 says nothing that a formula does not show.
    let is_news = |period: &Period| period.length > 1 || solved.formula.is_none();
    if let Some(period) = grundy_formulas::period(problem).filter(is_news)
        && follows(&mut verifier()?, &period_as_claim(period, rules, problem.target))
    {
        solved.description = Some(period_in_words(period, rules));
    }
    let is_short = solved.formula.as_ref().is_some_and(|formula| formula.len() <= READABLE);
    if problem.target == Target::Value && !is_short {
        let (mut verifier, target) = (verifier()?, Target::Outcome);
        solved.outcome_formula =
            grundy_formulas::search(&Problem { target, ..*problem }, &mut |text| {
                compare_formula(&mut verifier, target, text).map(|ruling| match ruling {
                    Ruling::Right(_) => Judgement::Right,
                    Ruling::WrongAt(position, value) => Judgement::WrongAt(position, value),
                    Ruling::Unclear => Judgement::Unusable,
                })
            })?;
    }
    Ok(())
}

fn period_as_claim(period: Period, rules: &Rules, target: Target) -> String {
    let Period { coordinate, length, saltus, start } = period;
    let (mut later, name) = (rules.coordinates.clone(), &rules.coordinates[coordinate]);
    later[coordinate] = format!("{name} + {length}");
    let later = later.join(", ");
    match target {
        Target::Value => format!("{name} >= {start} implies grundy({later}) == grundy + {saltus}"),
        Target::Outcome => format!("{name} >= {start} implies (P({later}) iff P)"),
    }
}

fn period_in_words(period: Period, rules: &Rules) -> String {
    let Period { coordinate, length, saltus, start } = period;
    let name = &rules.coordinates[coordinate];
    let saltus = if saltus == 0 { String::new() } else { format!(" and saltus {saltus}") };
    let start = if start == 0 { String::new() } else { format!(", from {name} = {start} on") };
    format!("periodic in {name}, with period {length}{saltus}{start}")
}

pub(super) fn describe(
    guess: &Guess,
    solution: &Solution,
    rules: &Rules,
    context: &mut Context,
) -> String {
    let Encoding::Residue(guide) = guess.encoding else { return describe_automaton(solution) };
    let (residues, states, base) = (guess.residues(), guess.states(), context.numeration().base);
    let (Some(least), Some(most)) = (residues.first(), residues.last()) else {
        return describe_automaton(solution);
    };
    let name = match (guide, &rules.coordinates[..]) {
        (_, [only]) => only,
        (Guide::NimSum, _) => "the nim sum",
        _ => "the sum of the coordinates",
    };
    let source = format!("that an automaton with {states} states gives in {base}");
    match (guide, &residues[..]) {
        (Guide::Zero, _) => format!("a number from {least} to {most} {source}"),
        (_, [0]) => name.to_owned(),
        (Guide::NimSum, [0, 1]) if let Ok(set) = guess.set(1, context) => {
            format!(
                "{name}, with its last bit flipped on a set that {} states recognise",
                set.states()
            )
        }
        (Guide::NimSum, _) => format!("{name} xor a number from {least} to {most} {source}"),
        (Guide::Sum, _) => format!("{name} plus a number from {least} to {most} {source}"),
    }
}

fn describe_automaton(solution: &Solution) -> String {
    let (states, base) = (solution.automaton.states.len(), solution.automaton.numeration.base);
    match solution.kind {
        _ if states == 1 && !solution.automaton.states[0].accepting => "there are none".to_owned(),
        _ if states == 1 => "all positions".to_owned(),
        Kind::Outcome => format!("a set that {states} states recognise in {base}"),
        Kind::Value | Kind::Divided => {
            format!("a function whose graph {states} states recognise in {base}")
        }
        Kind::Place => format!("a place among the binary digits that {states} states find"),
    }
}
