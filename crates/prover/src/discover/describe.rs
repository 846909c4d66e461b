//! A solution in words. Each phrase is about the very automaton that was proved.

use grundy_automata::Context;
use grundy_language::Rules;

use crate::learn::{Encoding, Guess, Guide};
use grundy_kernel::{Kind, Solution};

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
