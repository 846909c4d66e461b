//! Turns a failed proof into a position at which a claim is really false.

use std::time::Duration;

use grundy_base::{ErrorKind, Int, Result};
use grundy_kernel::logic::{Formula, TRUE, Var};
use grundy_kernel::translate::Linear;
use grundy_kernel::{Failure, Kind, Recursion, Theory, Verifier};
use grundy_language::{Claim, Compare, Evaluator, Quantity, Term};

use crate::verdict::{Counterexample, inconsistent};

/// The exact evaluator gets this long to confirm a counterexample.
const PATIENCE: Duration = Duration::from_secs(1);

/// A position, and its true value; for a solution of outcomes, 0 or 1.
pub(crate) struct Truth {
    pub position: Vec<Int>,
    pub value: Int,
    pub kind: Kind,
}

/// The true value at a position where the solution that has just failed is wrong.
///
/// Of the positions that break a condition, this takes one with the least measure. By induction
/// the solution is right at all its options, so their mex is its value.
pub(crate) fn first_mistake(verifier: &mut Verifier, failure: &Failure) -> Result<Truth> {
    let measure = verifier.measure().expect("play is shown to end first").clone();
    let theory = verifier.theory();
    let Recursion { solution, takes_mex, ruled_out } =
        theory.recursion.clone().expect("the step gave a solution");
    let (tuple, coordinates, kind) = (theory.tuple(), theory.coordinates().to_vec(), solution.kind);
    let logic = theory.logic();
    let violations = [&failure.broken].into_iter().chain(&failure.untried).map(|obligation| {
        let mut values = logic.free(obligation.violation).to_vec();
        values.retain(|var| !coordinates.contains(var));
        logic.exists(&values, obligation.violation)
    });
    let violations: Vec<_> = violations.collect();
    let mut wrong = logic.or(violations);
    let components = measure.components();
    for (value, expr) in theory.measure_of(components, &tuple)?.into_iter().zip(components) {
        let numbers = theory.translator.in_order_of_weight(&value, expr.span())?;
        wrong = least_values(theory, wrong, &numbers)?.0;
    }
    let position = theory.witness(wrong)?;

    let (is_value, here) = (theory.is_value(kind), fix(theory, TRUE, &tuple, &position));
    let logic = theory.logic();
    let missed: Vec<_> = ruled_out.iter().map(|way| logic.not(*way)).collect();
    let missed = logic.and([here, is_value].into_iter().chain(missed));
    let takes_mex = logic.and([here, takes_mex]);
    let value = if !theory.is_satisfiable(takes_mex)? {
        Int::ONE
    } else if kind == Kind::Outcome {
        (!theory.is_satisfiable(missed)?).into()
    } else {
        let tracks = Vec::from_iter(theory.value_tracks(kind).iter().rev().map(|&var| var.into()));
        let least = Vec::from_iter(least_values(theory, missed, &tracks)?.1.into_iter().rev());
        theory.decode(kind, &position, &least).ok_or_else(inconsistent)?
    };
    Ok(Truth { position, value, kind })
}

/// The counterexample to the claim that has just failed. The exact evaluator has to agree, as far
/// as it can follow.
pub(crate) fn counterexample(
    theory: &mut Theory,
    claim: &Claim,
    failure: &Failure,
) -> Result<Counterexample> {
    let position = theory.witness(failure.broken.violation)?;
    // A solution on a part need not know the value of the position itself.
    let truth = match theory.solution(Quantity::Grundy) {
        Some(solution) if solution.part.is_none() => Some(true_at(theory, &position)?),
        _ => true_at(theory, &position).ok(),
    };
    let (rules, budget) = (theory.rules(), theory.budget().aside(PATIENCE));
    let mut oracle = |quantity, other: &[Int]| Ok(look_up(theory, quantity, other)?.value);
    match Evaluator::new(&position, &budget).with_play(rules, &mut oracle).truth(&claim.condition) {
        Ok(true) => Err(inconsistent()),
        Err(error) if error.kind() == ErrorKind::Input && !error.is_too_long() => {
            Err(inconsistent())
        }
        Ok(false) | Err(_) => Ok(match truth {
            Some(truth) => truth.counterexample(),
            None => Counterexample { position, ..Counterexample::default() },
        }),
    }
}

/// What the proved solution for `grundy` says of a position.
pub(crate) fn true_at(theory: &mut Theory, position: &[Int]) -> Result<Truth> {
    look_up(theory, Quantity::Grundy, position)
}

fn look_up(theory: &mut Theory, quantity: Quantity, position: &[Int]) -> Result<Truth> {
    let solution = theory.solution(quantity).ok_or_else(inconsistent)?;
    let (says, kind) = (theory.says(solution), solution.kind);
    let fixed: Vec<(Var, Int)> =
        theory.coordinates().iter().copied().zip(position.iter().cloned()).collect();
    if solution.part.is_some() {
        let is_known = theory.domain(solution.part);
        theory.solutions(is_known, &fixed, &[], 1)?.pop().ok_or_else(inconsistent)?;
    }
    let free = theory.value_tracks(kind).to_vec();
    let found = theory.solutions(says, &fixed, &free, 1)?.pop();
    let value = match kind {
        Kind::Outcome => Some(found.is_none().into()),
        _ => found.and_then(|tracks| theory.decode(kind, position, &tracks)),
    };
    Ok(Truth { position: position.to_vec(), value: value.ok_or_else(inconsistent)?, kind })
}

/// `formula`, with some numbers held at given values.
pub(crate) fn fix(
    theory: &mut Theory,
    formula: Formula,
    numbers: &[Linear],
    values: &[Int],
) -> Formula {
    let t = &mut theory.translator;
    let equal = |(number, value): (&Linear, &Int)| {
        t.compare_numbers(Compare::Equal, number, &Linear::constant(value.clone()))
    };
    let equal: Vec<Formula> = numbers.iter().zip(values).map(equal).collect();
    t.logic.and([formula].into_iter().chain(equal))
}

/// The least natural value that `number` takes where `formula` holds.
pub(crate) fn least_value(
    theory: &mut Theory,
    formula: Formula,
    number: &Linear,
) -> Result<Option<Int>> {
    let t = &mut theory.translator;
    let var = t.logic.variable("least", number.anchor());
    let equal = t.compare_numbers(Compare::Equal, &var.into(), number);
    let both = t.logic.and([formula, equal]);
    Ok(theory.least(both, &[var])?.and_then(|mut values| values.pop()))
}

/// The lexicographically least values that some numbers take where `formula` holds, and the formula
/// with them held there.
fn least_values(
    theory: &mut Theory,
    mut formula: Formula,
    numbers: &[Linear],
) -> Result<(Formula, Vec<Int>)> {
    let mut values = Vec::new();
    for number in numbers {
        values.push(least_value(theory, formula, number)?.ok_or_else(inconsistent)?);
        formula = fix(theory, formula, std::slice::from_ref(number), &values[values.len() - 1..]);
    }
    Ok((formula, values))
}

/// The ascending forms before and after the least move of which a satisfiable formula speaks.
pub(crate) fn least_move(
    theory: &mut Theory,
    formula: Formula,
    option: &[Linear],
) -> Result<[Vec<Int>; 2]> {
    let before = theory.least_tuple(formula)?;
    let fixed = fix(theory, formula, &theory.tuple(), &before);
    let mut ends = [before, least_values(theory, fixed, option)?.1];
    ends.iter_mut().for_each(|position| theory.rules().sort(position));
    Ok(ends)
}

impl Truth {
    /// The value, unless only the outcome is known of an N-position.
    pub fn grundy(&self) -> Option<Int> {
        (self.kind != Kind::Outcome || self.value.is_zero()).then(|| self.value.clone())
    }

    pub fn counterexample(&self) -> Counterexample {
        let (position, lost) = (self.position.clone(), Some(self.value.is_zero()));
        Counterexample { position, grundy: self.grundy(), lost, comparison: None }
    }

    /// Whether the exact evaluator finds `claim` false here. `offered` says that it is the claim
    /// that the wrong solution came from.
    pub fn refutes(&self, theory: &Theory, claim: &Claim, offered: bool) -> bool {
        if claim.condition.contains(Term::looks_around) || (self.grundy().is_none() && !offered) {
            return false;
        }
        let (budget, mut oracle) =
            (theory.budget().aside(PATIENCE), |_: &[Int]| Ok(self.value.clone()));
        let evaluator = Evaluator::new(&self.position, &budget);
        match evaluator.with_values(theory.rules(), &mut oracle).truth(&claim.condition) {
            Ok(holds) => !holds,
            // Its binders may run too far for the evaluator; the automata have the last word then.
            Err(error) => offered && error.kind() == ErrorKind::Limit,
        }
    }
}
