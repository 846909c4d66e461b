//! Sums of `popcount`s. No automaton counts ones for ever, but one can count up to a constant.

use grundy_automata::Binary as Digits;
use grundy_base::{Error, Int, Result, Span};
use grundy_language::{Binary, Compare};

use super::{Linear, Translator, Value, beyond};
use crate::logic::TRUE;

/// Ones are counted up to this.
const MAX_ONES: usize = 64;

/// The ones of some natural numbers together, plus a number.
#[derive(Clone, Debug, PartialEq)]
pub struct Ones {
    pub of: Vec<Linear>,
    pub plus: Linear,
}

pub(super) fn only_few_ones(span: &Span) -> Error {
    let reason =
        format!("automata can count ones only up to {MAX_ONES}, or else modulo a constant");
    beyond(&reason, span)
}

/// Sums, and differences with a number.
pub(super) fn on_ones(op: Binary, a: &Value, b: &Value) -> Option<Value> {
    let (of, plus) = match (op, a, b) {
        (Binary::Add, Value::Ones(a), Value::Ones(b)) => {
            ([&a.of[..], &b.of].concat(), a.plus.plus(&b.plus))
        }
        (Binary::Add, Value::Ones(a), Value::Number(b))
        | (Binary::Add, Value::Number(b), Value::Ones(a)) => (a.of.clone(), a.plus.plus(b)),
        (Binary::Sub, Value::Ones(a), Value::Number(b)) => (a.of.clone(), a.plus.minus(b)),
        _ => return None,
    };
    Some(Value::Ones(Ones { of, plus }))
}

impl Translator<'_> {
    /// A number that equals the sum where that is at most `bound`, and is above `bound` elsewhere.
    pub(super) fn ones_up_to(&mut self, sum: &Ones, bound: &Value, span: &Span) -> Result<Value> {
        let most = self.bounds(&bound.number(span)?.minus(&sum.plus)).1;
        let most = most.and_then(|most| usize::try_from(most.max(Int::ZERO)).ok());
        let most = most.filter(|&most| most <= MAX_ONES).ok_or_else(|| only_few_ones(span))?;
        let add = |total: Linear, number| total.plus(&self.count_ones(number, most + 1));
        Ok(sum.of.iter().fold(sum.plus.clone(), add).into())
    }

    /// The ones of a number, or `cap` if there are more.
    fn count_ones(&mut self, number: &Linear, cap: usize) -> Linear {
        let (mut rest, mut reached, mut cases) = (number.clone(), TRUE, Vec::new());
        for count in 0..cap {
            // This drops the lowest one. Where none is left it has no value, and so is not above 0.
            if count > 0 {
                rest = self.digits_of(Digits::And, &[&rest, &rest.plus_constant(-1)], None);
            }
            let has_more = self.compare_numbers(Compare::Greater, &rest, &Linear::default());
            cases.push((self.logic.unless(reached, has_more), Linear::constant(count)));
            reached = has_more;
        }
        cases.push((reached, Linear::constant(cap)));
        self.choose(cases)
    }
}
