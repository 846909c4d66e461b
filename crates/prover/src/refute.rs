//! Turns a failed proof into a position at which a claim is really false.

use grundy_language::{Claim, Error, ErrorKind, Evaluator, Expr, Int, Quantity, Result, Term};

use crate::{Counterexample, Kind};
use grundy_kernel::theory::{Mex, Obligation, Theory};
use grundy_kernel::translate::Value;

/// A position, and its true value; for a solution of outcomes, 0 or 1.
pub(crate) struct Truth {
    pub position: Vec<Int>,
    pub value: Int,
    pub kind: Kind,
}

/// The true value at a position where the adopted solution is wrong. Condition 1 holds, and one
/// of `function`, which is condition 2, or of `mex` does not.
///
/// Of the positions that break a condition, this takes one with the least measure. By induction
/// the solution is right at all its options, so their mex is its value.
pub(crate) fn first_mistake(
    theory: &mut Theory,
    function: &[Obligation],
    mex: &Mex,
    measure: &[Expr],
) -> Result<Truth> {
    let (tuple, kind) = (theory.tuple(), theory.solution().1);
    let logic = &mut theory.translator.logic;
    let violations =
        function.iter().chain(&mex.conditions).map(|Obligation { violation, .. }| {
            let mut values = logic.free(*violation).to_vec();
            values.retain(|var| !theory.coordinates.contains(var));
            logic.exists(&values, *violation)
        });
    let violations: Vec<_> = violations.collect();
    let mut wrong = logic.or(violations);
    for (value, expr) in theory.measure_of(measure, &tuple)?.into_iter().zip(measure) {
        let number = match value {
            // A place is least where its power is.
            Value::Place(place) => place.power,
            other => other.number(expr.span())?.clone(),
        };
        let least = theory.least_value(wrong, &number)?.ok_or_else(inconsistent)?;
        wrong = theory.fix(wrong, &[number], &[least]);
    }
    let position = theory.witness(wrong)?;

    let (is_value, here) =
        (theory.is_value(kind), theory.fix(grundy_kernel::logic::TRUE, &tuple, &position));
    let logic = &mut theory.translator.logic;
    let missed: Vec<_> = mex.options.iter().map(|option| logic.not(*option)).collect();
    let missed = logic.and([here, is_value].into_iter().chain(missed));
    let takes_mex = logic.and([here, mex.takes_mex]);
    let value = if !theory.decider.is_satisfiable(logic, takes_mex)? {
        Int::ONE
    } else if kind == Kind::Outcome {
        (!theory.decider.is_satisfiable(logic, missed)?).into()
    } else {
        let least = theory.least_value(missed, &theory.value.into())?;
        least.and_then(|least| kind.decode(least)).ok_or_else(inconsistent)?
    };
    Ok(Truth { position, value, kind })
}

/// The counterexample at a position where automata found a claim false, by a solution that is
/// proved. The exact evaluator has to agree, as far as it can follow.
pub(crate) fn counterexample(
    theory: &mut Theory,
    claim: &Claim,
    position: Vec<Int>,
) -> Result<Counterexample> {
    let (rules, budget) = (theory.rules, theory.budget.aside(std::time::Duration::from_secs(1)));
    let kind = theory.translator.solution.map(|(_, kind)| kind);
    let mut oracle = |quantity: Quantity, other: &[Int]| {
        let is_own = quantity == Quantity::MisereGrundy && rules.is_misere();
        theory.turn_to(if is_own { Quantity::Grundy } else { quantity });
        let value = theory.translator.solution.map(|_| theory.look_up(other));
        theory.turn_to(Quantity::Grundy);
        value.transpose()?.flatten().ok_or_else(inconsistent)
    };
    let value = kind.map(|_| oracle(Quantity::Grundy, &position)).transpose()?;
    match Evaluator::new(&position, &budget).with_play(rules, &mut oracle).truth(&claim.condition) {
        Ok(true) => return Err(inconsistent()),
        Err(error) if error.kind() == ErrorKind::Input && !error.is_too_long() => {
            return Err(inconsistent());
        }
        Ok(false) | Err(_) => {}
    }
    Ok(match kind.zip(value) {
        Some((kind, value)) => Truth { position, value, kind }.counterexample(),
        None => Counterexample { position, grundy: None, lost: None, comparison: None },
    })
}

impl Truth {
    pub fn counterexample(&self) -> Counterexample {
        let known = self.kind != Kind::Outcome || self.value.is_zero();
        Counterexample {
            position: self.position.clone(),
            grundy: known.then(|| self.value.clone()),
            lost: Some(self.value.is_zero()),
            comparison: None,
        }
    }

    /// Whether the exact evaluator finds `claim` false here. `offered` says that it is the claim
    /// that the wrong solution came from.
    pub fn refutes(&self, theory: &Theory, claim: &Claim, offered: bool) -> bool {
        let looks_around = claim.condition.contains(Term::looks_around);
        if looks_around || (self.counterexample().grundy.is_none() && !offered) {
            return false;
        }
        let (budget, mut oracle) =
            (theory.budget.aside(std::time::Duration::from_secs(1)), |_: &[Int]| {
                Ok(self.value.clone())
            });
        match Evaluator::new(&self.position, &budget)
            .with_values(theory.rules, &mut oracle)
            .truth(&claim.condition)
        {
            Ok(holds) => !holds,
            // Its binders may run too far for the evaluator; the automata have the last word then.
            Err(error) => offered && error.kind() == ErrorKind::Limit,
        }
    }
}

pub(crate) fn inconsistent() -> Error {
    Error::limit("the automata and the exact evaluator disagree, so nothing is asserted")
        .hint("this is a fault in grundy; please report it with the rule file")
}
