//! Values and winning moves from a proved solution, for coordinates of any size.

use std::collections::BTreeSet;

use grundy_language::{Claim, Compare, Error, Int, Result, RuleFile};
use grundy_tables::{Settings, WinningMove};

use crate::refute::inconsistent;
use crate::stack::on_large_stack;
use crate::verify::establish;
use crate::{Kind, Proof, Solution};
use grundy_kernel::logic::{Formula, Var};
use grundy_kernel::theory::{Branch, Theory};
use grundy_kernel::translate::Linear;

/// One move may be found this often, in different arrangements of its result.
const REPEATS: usize = 24;

#[derive(Clone, Debug)]
pub struct Answer {
    /// The parts in ascending form, in the order given.
    pub parts: Vec<Vec<Int>>,
    /// `None` for an N-position of a solution that gives only outcomes.
    pub grundy: Option<Int>,
    pub lost: bool,
    pub winning_moves: Vec<WinningMove>,
    /// Whether no winning move is left out.
    pub complete: bool,
}

/// Verifies a solution, and answers from it. The outer error is a fault of the position or a
/// limit; the inner one says why the solution is invalid.
pub fn value(
    file: &RuleFile,
    claims: &[Claim],
    solution: &Solution,
    parts: &[Vec<Int>],
    max_moves: usize,
    settings: &Settings,
) -> Result<std::result::Result<Answer, Error>> {
    let (rules, budget) = (file.rules(), &settings.budget);
    let parts =
        parts.iter().map(|part| rules.position(part, budget)).collect::<Result<Vec<_>>>()?;
    if parts.is_empty() {
        return Err(Error::input("no position was given"));
    }
    if parts.len() != 1 && rules.is_misere() {
        return Err(Error::limit(
            "misère values do not add, so the solution says nothing of a sum",
        )
        .hint("without `--solution`, the sum is searched"));
    }
    if parts.len() != 1 && solution.kind == Kind::Outcome {
        return Err(Error::limit(
            "the solution gives only outcomes, and those of a sum do not follow from them",
        ));
    }
    let proof = Proof::Solved(solution.clone());
    on_large_stack(|| match establish(file, claims, &proof, budget) {
        Ok(mut theory) => answer(&mut theory, parts, max_moves).map(Ok),
        Err(error) if error.kind() == grundy_language::ErrorKind::Input => Ok(Err(error)),
        Err(error) => Err(error),
    })
}

fn answer(theory: &mut Theory, parts: Vec<Vec<Int>>, max_moves: usize) -> Result<Answer> {
    let kind = theory.solution().1;
    let values = parts.iter().map(|part| theory.look_up(part)?.ok_or_else(inconsistent));
    let values = values.collect::<Result<Vec<Int>>>()?;
    let total = values.iter().fold(Int::ZERO, |total, value| total ^ value);
    let (mut moves, mut complete) = (BTreeSet::new(), true);
    let limit = max_moves.saturating_add(1).saturating_mul(REPEATS);
    for (index, case, branches) in theory.cases().into_iter().filter(|_| !total.is_zero()) {
        for branch in &branches {
            let (formula, results) = spell_out(theory, index, branch)?;
            let free: Vec<Var> =
                results.concat().into_iter().filter(|v| !theory.coordinates.contains(v)).collect();
            for (place, (part, own)) in parts.iter().zip(&values).enumerate() {
                theory.rules.for_each_arrangement(case, part, &mut |arranged| {
                    let mut fixed: Vec<(Var, Int)> =
                        theory.coordinates.iter().copied().zip(arranged.iter().cloned()).collect();
                    fixed.extend(
                        (kind != Kind::Outcome)
                            .then(|| (theory.value, kind.encode(&(own ^ &total)))),
                    );
                    let found = theory.decider.solutions(
                        &theory.translator.logic,
                        formula,
                        &fixed,
                        &free,
                        limit,
                    )?;
                    complete &= found.len() < limit;
                    for tuple in found {
                        let known: Vec<(Var, Int)> =
                            fixed.iter().cloned().chain(free.iter().copied().zip(tuple)).collect();
                        let option = read_option(theory, &results, &known);
                        moves.insert((
                            index,
                            [&parts[..place], &option, &parts[place + 1..]].concat(),
                        ));
                    }
                    Ok(true)
                })?;
            }
        }
    }
    // The same sum may list its parts in another order.
    let mut seen = BTreeSet::new();
    moves.retain(|(index, to): &(usize, Vec<Vec<Int>>)| {
        let mut sorted = to.clone();
        sorted.sort();
        seen.insert((*index, sorted))
    });
    complete &= moves.len() <= max_moves;
    let winning_moves =
        moves.into_iter().take(max_moves).map(|(index, to)| WinningMove { index, to }).collect();
    let lost = total.is_zero();
    Ok(Answer {
        parts,
        grundy: (kind != Kind::Outcome || lost).then_some(total),
        lost,
        winning_moves,
        complete,
    })
}

/// The parts that are there, each in ascending form, the least first.
fn read_option(theory: &Theory, results: &[Vec<Var>], known: &[(Var, Int)]) -> Vec<Vec<Int>> {
    let value = |var: &Var| {
        known
            .iter()
            .find(|(other, _)| other == var)
            .map(|(_, value)| value.clone())
            .unwrap_or_default()
    };
    let there = results.iter().filter(|part| value(&part[0]).is_one());
    let sorted = there.map(|part| {
        let mut position: Vec<Int> = part[1..].iter().map(value).collect();
        theory.rules.sort(&mut position);
        position
    });
    let mut option: Vec<Vec<Int>> = sorted.collect();
    option.sort();
    option
}

/// Says that a branch leads to the value, with variables for its result. For each part they
/// are 1 or 0 for whether it is there, and then its coordinates.
fn spell_out(
    theory: &mut Theory,
    index: usize,
    branch: &Branch,
) -> Result<(Formula, Vec<Vec<Var>>)> {
    let mut all = vec![theory.reaches(&theory.rules.moves[index], branch)?];
    let (t, mut results) = (&mut theory.translator, Vec::new());
    for (present, part) in &branch.parts {
        let absent = t.logic.not(*present);
        let numbers =
            [(0, Linear::constant(1))].into_iter().chain(part.iter().cloned().enumerate());
        let vars = numbers.map(|(anchor, number)| {
            let number = t.choose(vec![(*present, number), (absent, Linear::default())]);
            number.as_var().filter(|var| theory.coordinates.contains(var)).unwrap_or_else(|| {
                let var = t.logic.variable("result", anchor);
                all.push(t.compare_numbers(Compare::Equal, &var.into(), &number));
                var
            })
        });
        results.push(vars.collect());
    }
    let all = t.logic.and(all);
    Ok((t.somewhere(&branch.scope, all), results))
}
