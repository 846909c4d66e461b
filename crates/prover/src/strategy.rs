//! Values and winning moves from a proved solution, for coordinates of any size.

use std::collections::{BTreeMap, BTreeSet};

use grundy_base::{Budget, Error, Int, Remedy, Result};
use grundy_kernel::logic::{Formula, Var};
use grundy_kernel::translate::{Adopted, Branch, Linear, MoveCase};
use grundy_kernel::{Kind, Proved, Theory, Verifier};
use grundy_language::{Compare, Quantity, Rules};
use grundy_tables::WinningMove;

use crate::refute::true_at;

/// One move may be found this often, in different arrangements of its result.
const REPEATS: usize = 24;
/// A value that is a place takes so many digits.
const LAST_PLACE: u32 = 1 << 16;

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

/// The parts of a sum in ascending form, unless a solution of this kind says nothing of it.
pub fn admit(
    rules: &Rules,
    kind: Kind,
    parts: &[Vec<Int>],
    budget: &Budget,
) -> Result<Vec<Vec<Int>>> {
    let parts =
        parts.iter().map(|part| rules.position(part, budget)).collect::<Result<Vec<_>>>()?;
    if parts.is_empty() {
        return Err(Error::input("no position was given"));
    }
    if parts.len() != 1 && rules.is_misere() {
        return Err(Error::limit(
            "misère values do not add, so the solution says nothing of a sum",
        )
        .remedy(Remedy::WithoutSolution));
    }
    if parts.len() != 1 && kind == Kind::Outcome {
        return Err(Error::limit(
            "the solution gives only outcomes, and those of a sum do not follow from them",
        ));
    }
    Ok(parts)
}

/// Answers from a proof that has a solution for `grundy`.
pub fn value(
    proved: &Proved,
    parts: &[Vec<Int>],
    max_moves: usize,
    budget: &Budget,
) -> Result<Answer> {
    value_beside(proved, parts, &Int::ZERO, max_moves, budget)
}

/// The same in normal play, beside another game of the value `beside`, whose moves are not listed.
pub fn value_beside(
    proved: &Proved,
    parts: &[Vec<Int>],
    beside: &Int,
    max_moves: usize,
    budget: &Budget,
) -> Result<Answer> {
    let mut verifier = Verifier::resume(proved, budget)?;
    let (rules, theory) = (proved.file().rules(), verifier.theory());
    let solution = theory.solution(Quantity::Grundy).expect("the game is solved");
    let (kind, parts) = (solution.kind, admit(rules, solution.kind, parts, budget)?);
    if !beside.is_zero()
        && kind != Kind::Value
        && (kind != Kind::Place || *beside > LAST_PLACE.into())
    {
        return Err(Error::limit("the solution says nothing of a sum with so large a value"));
    }
    let coordinates = theory.coordinates().to_vec();
    let values = parts.iter().map(|part| Ok(true_at(theory, part)?.value));
    let values = values.collect::<Result<Vec<Int>>>()?;
    let total = values.iter().fold(beside.clone(), |total, value| total ^ value);
    let (mut moves, mut complete) = (BTreeSet::new(), true);
    let limit = max_moves.saturating_add(1).saturating_mul(REPEATS);
    for MoveCase { index, case, branches } in theory.cases().iter().filter(|_| !total.is_zero()) {
        for branch in branches {
            let (formula, results) = spell_out(theory, solution, *index, branch)?;
            let free: Vec<Var> =
                results.concat().into_iter().filter(|v| !coordinates.contains(v)).collect();
            for (place, (part, own)) in parts.iter().zip(&values).enumerate() {
                let wanted =
                    (kind != Kind::Outcome).then(|| (theory.value(), kind.encode(&(own ^ &total))));
                rules.for_each_arrangement(case, part, &mut |arranged| {
                    let position = coordinates.iter().copied().zip(arranged.iter().cloned());
                    let fixed: Vec<(Var, Int)> = position.chain(wanted.clone()).collect();
                    let found = theory.solutions(formula, &fixed, &free, limit)?;
                    complete &= found.len() < limit;
                    for tuple in found {
                        let known = fixed.iter().cloned().chain(free.iter().copied().zip(tuple));
                        let option = read_option(rules, &results, &known.collect());
                        let sum = [&parts[..place], &option, &parts[place + 1..]].concat();
                        moves.insert((*index, sum));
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
    let grundy = (kind != Kind::Outcome || lost).then_some(total);
    Ok(Answer { parts, grundy, lost, winning_moves, complete })
}

/// The parts that are there, each in ascending form, the least first.
fn read_option(rules: &Rules, results: &[Vec<Var>], known: &BTreeMap<Var, Int>) -> Vec<Vec<Int>> {
    let value = |var: &Var| known[var].clone();
    let there = results.iter().filter(|part| value(&part[0]).is_one());
    let sorted = there.map(|part| {
        let mut position: Vec<Int> = part[1..].iter().map(value).collect();
        rules.sort(&mut position);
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
    solution: Adopted,
    index: usize,
    branch: &Branch,
) -> Result<(Formula, Vec<Vec<Var>>)> {
    let mut all = vec![theory.reaches(solution, &theory.rules().moves[index], branch)?];
    let coordinates = theory.coordinates().to_vec();
    let (t, mut results) = (&mut theory.translator, Vec::new());
    for (present, part) in &branch.parts {
        let absent = t.logic.not(*present);
        let numbers =
            [(0, Linear::constant(1))].into_iter().chain(part.iter().cloned().enumerate());
        let vars = numbers.map(|(anchor, number)| {
            let number = t.choose(vec![(*present, number), (absent, Linear::default())]);
            number.as_var().filter(|var| coordinates.contains(var)).unwrap_or_else(|| {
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
