//! Numbers that hold a multiple of a divisor which is made of parameters, such as `q * m + r`.
//!
//! No automaton multiplies `q` by `m`. But where `r` is known to lie between two fixed multiples of
//! `m`, it can carry only so much into `q`, and each carry is a linear case. Such bounds are read
//! off the binders and remainders that make up `r`. They are never assumed.

use grundy_base::{Error, Int, Result, Span};
use grundy_language::{Binary, Compare, Unary, arithmetic};

use super::auxiliary::{Meaning, NATURAL};
use super::{Linear, Translator, Value, beyond};
use crate::logic::{Formula, TRUE, Var};

/// So many different carries are taken case by case.
const MAX_CARRIES: i64 = 32;

/// The number `times * divisor + plus`. Its formulas mean nothing unless the divisor is positive.
#[derive(Clone, Debug, PartialEq)]
pub struct Multiple {
    pub times: Linear,
    pub divisor: Linear,
    pub plus: Linear,
}

pub(super) fn not_plain(span: &Span) -> Error {
    beyond("no automaton follows this operation beside division by a parameter", span)
        .hint("a number that is divided by a parameter may also be added, compared and divided by a constant")
}

impl Multiple {
    fn minus(&self, other: &Self) -> Self {
        Self {
            times: self.times.minus(&other.times),
            plus: self.plus.minus(&other.plus),
            ..self.clone()
        }
    }

    fn scaled(&self, factor: &Int) -> Self {
        Self { times: self.times.times(factor), plus: self.plus.times(factor), ..self.clone() }
    }
}

impl From<Multiple> for Value {
    fn from(number: Multiple) -> Self {
        match number.times.as_constant() {
            Some(times) => number.plus.plus_times(&number.divisor, times).into(),
            None => Value::Multiple(number),
        }
    }
}

impl Translator<'_> {
    /// Lets numbers be multiples of `divisor`.
    pub(crate) fn admit_divisor(&mut self, divisor: &Linear) {
        if divisor.as_constant().is_none() && !self.divisors.contains(divisor) {
            self.divisors.push(divisor.clone());
        }
    }

    /// The number with this quotient and remainder. The caller has to see to it that the remainder
    /// is below the divisor wherever a formula about it counts.
    pub(crate) fn divided(&mut self, [remainder, quotient]: [Var; 2], divisor: &Linear) -> Value {
        self.auxiliaries.ceilings.insert(remainder, vec![divisor.plus_constant(-1)]);
        Multiple { times: quotient.into(), divisor: divisor.clone(), plus: remainder.into() }.into()
    }

    /// The remainder and the quotient of a number.
    pub(crate) fn divide(
        &mut self,
        number: &Value,
        divisor: &Linear,
        span: &Span,
    ) -> Result<[Linear; 2]> {
        let number = as_multiple(number, divisor, span)?;
        let (Multiple { times, plus, .. }, carries) = (&number, self.carries(&number, span)?);
        let rest = |carry: i64| plus.plus_times(divisor, &Int::from(-carry));
        if let [only] = carries[..] {
            return Ok([rest(only), times.plus_constant(only)]);
        }
        let case = |&carry: &i64| {
            let enough = self.compare_numbers(Compare::GreaterEq, &rest(carry), &Linear::default());
            let no_more = self.compare_numbers(Compare::Less, &rest(carry), divisor);
            (self.logic.and([enough, no_more]), Linear::constant(carry))
        };
        let cases = carries.iter().map(case).collect();
        let carry = self.choose(cases);
        let meaning = Meaning::Rest(plus.clone(), divisor.clone());
        let remainder = self.auxiliary(meaning, NATURAL, plus.anchor(), |t, remainder| {
            let equal = |&carry: &i64| t.compare_numbers(Compare::Equal, remainder, &rest(carry));
            let ways = Vec::from_iter(carries.iter().map(equal));
            let both = [t.compare_numbers(Compare::Less, remainder, divisor), t.logic.or(ways)];
            t.logic.and(both)
        });
        Ok([remainder, times.plus(&carry)])
    }

    /// Numbers whose lexicographic order is that of the value. For a place that is its power.
    pub fn in_order_of_weight(&mut self, value: &Value, span: &Span) -> Result<Vec<Linear>> {
        Ok(match value {
            Value::Place(place) => vec![place.power.clone()],
            Value::Multiple(own) => {
                self.divide(value, &own.divisor, span)?.into_iter().rev().collect()
            }
            other => vec![other.number(span)?.clone()],
        })
    }

    pub(super) fn compare_multiples(
        &mut self,
        op: Compare,
        a: &Value,
        b: &Value,
        span: &Span,
    ) -> Result<Formula> {
        let [a, b] = alike(a, b, span)?;
        let (mut excess, is_equation) = match op {
            Compare::Less | Compare::LessEq => (a.minus(&b), false),
            Compare::Greater | Compare::GreaterEq => (b.minus(&a), false),
            Compare::Equal | Compare::NotEqual => (a.minus(&b), true),
        };
        if matches!(op, Compare::LessEq | Compare::GreaterEq) {
            excess.plus = excess.plus.plus_constant(-1);
        }
        let (zero, relation) =
            (Linear::default(), if is_equation { Compare::Equal } else { Compare::Less });
        let mut ways = Vec::new();
        if let Value::Number(excess) = self.flattened(excess.clone().into(), span)? {
            ways.push(self.compare_numbers(relation, &excess, &zero));
        } else {
            // With its carry taken out, `plus` is below the divisor. So the excess is 0 if that and
            // the quotient are, and it is negative if the quotient is.
            let carries = self.carries(&excess, span)?;
            for &carry in &carries {
                let rest = excess.plus.plus_times(&excess.divisor, &Int::from(-carry));
                let low = match is_equation {
                    true => self.compare_numbers(Compare::Equal, &rest, &zero),
                    false if carries.last() == Some(&carry) => TRUE,
                    false => self.compare_numbers(Compare::Less, &rest, &excess.divisor),
                };
                let high =
                    self.compare_numbers(relation, &excess.times.plus_constant(carry), &zero);
                ways.push(self.logic.and([high, low]));
            }
        }
        let holds = self.logic.or(ways);
        Ok(if op == Compare::NotEqual { self.logic.not(holds) } else { holds })
    }

    /// `None` if the operation has nothing to do with the divisors.
    pub(super) fn on_multiples(
        &mut self,
        op: Binary,
        a: &Value,
        b: &Value,
        span: &Span,
    ) -> Result<Option<Value>> {
        let is_multiple = |value: &Value| matches!(value, Value::Multiple(_));
        let value = match (op, a, b) {
            (Binary::Mul, Value::Multiple(own), factor)
            | (Binary::Mul, factor, Value::Multiple(own))
                if let Some(factor) = factor.constant() =>
            {
                own.scaled(factor).into()
            }
            (Binary::Mul, Value::Number(times), other)
                if let Some((factor, divisor)) = self.as_divisor(other, span) =>
            {
                Multiple { times: times.times(&factor), divisor, plus: Linear::default() }.into()
            }
            (Binary::Mul, other, Value::Number(_)) if self.as_divisor(other, span).is_some() => {
                return self.on_multiples(op, b, a, span);
            }
            (Binary::Div | Binary::Mod, ..)
                if let Some((factor, divisor)) = self.as_divisor(b, span) =>
            {
                let [plus, quotient] = self.divide(a, &divisor, span)?;
                match op {
                    Binary::Div => self.quotient(&quotient, &factor).into(),
                    _ if factor.is_one() => plus.into(),
                    _ => {
                        Multiple { times: self.remainder(&quotient, &factor), divisor, plus }.into()
                    }
                }
            }
            (Binary::Div | Binary::Mod, Value::Multiple(own), _)
                if let Some(by) = b.constant().filter(|by| **by > Int::ZERO) =>
            {
                let few = Multiple { times: self.remainder(&own.times, by), ..own.clone() };
                let few = self.flattened(few.into(), span)?.number(span)?.clone();
                match op {
                    Binary::Mod => self.remainder(&few, by).into(),
                    _ => {
                        let [times, plus] = [&own.times, &few].map(|part| self.quotient(part, by));
                        Multiple { times, plus, ..own.clone() }.into()
                    }
                }
            }
            _ if !is_multiple(a) && !is_multiple(b) => return Ok(None),
            (Binary::Add | Binary::Sub, ..) => {
                let [a, b] = alike(a, b, span)?;
                a.minus(&if op == Binary::Add { b.scaled(&Int::NEG_ONE) } else { b }).into()
            }
            _ => {
                let (plain_a, plain_b) =
                    (self.flattened(a.clone(), span)?, self.flattened(b.clone(), span)?);
                if (&plain_a, &plain_b) == (a, b) {
                    return Ok(None);
                }
                self.binary(op, &plain_a, &plain_b, span)?
            }
        };
        Ok(Some(value))
    }

    pub(super) fn on_multiple(&mut self, op: Unary, a: &Multiple, span: &Span) -> Result<Value> {
        let (a, negated) = (Value::from(a.clone()), Value::from(a.scaled(&Int::NEG_ONE)));
        match op {
            Unary::Neg => Ok(negated),
            Unary::Abs => self.values_in_order(&a, &negated, span).map(|[_, larger]| larger),
            _ => {
                let plain = self.flattened(a, span)?.number(span)?.clone();
                self.unary(op, &plain.into(), span)
            }
        }
    }

    pub(super) fn select_multiple(
        &mut self,
        cases: &[(Formula, Value)],
        divisor: &Linear,
        span: &Span,
    ) -> Result<Value> {
        let (mut times, mut plus) = (Vec::new(), Vec::new());
        for (condition, value) in cases {
            let own = as_multiple(value, divisor, span)?;
            times.push((*condition, own.times));
            plus.push((*condition, own.plus));
        }
        Ok(Multiple {
            times: self.choose(times),
            divisor: divisor.clone(),
            plus: self.choose(plus),
        }
        .into())
    }

    /// An ordinary number, if it is a multiple with few values for `times`. Otherwise itself.
    pub(crate) fn flattened(&mut self, value: Value, span: &Span) -> Result<Value> {
        let Value::Multiple(own) = &value else { return Ok(value) };
        let with = |_: &mut Self, times: Value| {
            Ok(Multiple { times: times.number(span)?.clone(), ..own.clone() }.into())
        };
        Ok(self.by_cases(&own.times.clone().into(), span, with)?.unwrap_or(value))
    }

    /// The factor and the divisor, if a value is a positive constant times a divisor.
    fn as_divisor(&mut self, value: &Value, span: &Span) -> Option<(Int, Linear)> {
        let Value::Number(number) = value else { return None };
        let (factor, divisor) = self.divisors.iter().find_map(|divisor| {
            let (var, own) = divisor.terms.first_key_value()?;
            let factor = number.terms.get(var)? / own;
            (factor > Int::ZERO && divisor.times(&factor) == *number)
                .then(|| (factor, divisor.clone()))
        })?;
        let is_not_positive = self.compare_numbers(Compare::LessEq, &divisor, &Linear::default());
        self.undefined_where(
            is_not_positive,
            beyond("this divisor is not shown to be positive", span),
        );
        Some((factor, divisor))
    }

    /// The values that `plus // divisor` may have.
    fn carries(&self, Multiple { divisor, plus, .. }: &Multiple, span: &Span) -> Result<Vec<i64>> {
        let multiples =
            |number: Linear| i64::try_from(self.multiples_above(&number, divisor)?).ok();
        match (multiples(plus.times(&Int::NEG_ONE)), multiples(plus.plus_constant(1))) {
            (Some(below), Some(above)) if below.saturating_add(above) <= MAX_CARRIES => {
                Ok(Vec::from_iter(-below..above.max(1 - below)))
            }
            (Some(_), Some(_)) => Err(beyond(
                &format!("this may carry more than the limit of {MAX_CARRIES} into a quotient by a parameter"),
                span,
            )
            .hint("carries are counted for the least divisor, without the conditions after `for all`")),
            _ => Err(beyond(
                "this mixes a multiple of a parameter with a number that may be far larger than that parameter",
                span,
            )),
        }
    }

    /// A number c with `number <= c * divisor`, wherever the divisor is positive.
    fn multiples_above(&self, number: &Linear, divisor: &Linear) -> Option<Int> {
        let rounded_up = |a: &Int, b: &Int| a / b + Int::from(a % b > Int::ZERO);
        let ceiling = self.ceiling(number, divisor)?;
        let for_term = |(var, factor): (&Var, &Int)| {
            (*factor > Int::ZERO)
                .then(|| rounded_up(ceiling.terms.get(var).unwrap_or(&Int::ZERO), factor))
        };
        let enough =
            divisor.terms.iter().map(for_term).collect::<Option<Vec<Int>>>()?.into_iter().max()?;
        let left = (&ceiling.constant - &enough * &divisor.constant).max(Int::ZERO);
        let common =
            divisor.terms.values().cloned().fold(divisor.constant.clone(), arithmetic::gcd);
        Some(enough + rounded_up(&left, &divisor.constant.clone().max(common)))
    }

    /// An upper bound that has only the variables of the divisor.
    fn ceiling(&self, number: &Linear, divisor: &Linear) -> Option<Linear> {
        let mut ceiling = Linear::constant(number.constant.clone());
        for (var, factor) in &number.terms {
            let own = match self.auxiliaries.highest.get(var) {
                _ if divisor.terms.contains_key(var) => Linear::from(*var),
                _ if *factor < Int::ZERO => continue,
                Some(highest) => Linear::constant(highest.clone()),
                None => {
                    let each = self
                        .auxiliaries
                        .ceilings
                        .get(var)?
                        .iter()
                        .map(|own| self.ceiling(own, divisor));
                    each.collect::<Option<Vec<Linear>>>()?.into_iter().reduce(|a, b| a.join(&b))?
                }
            };
            ceiling = ceiling.plus_times(&own, factor);
        }
        Some(ceiling)
    }
}

/// Both as multiples of the divisor that one of them has.
fn alike(a: &Value, b: &Value, span: &Span) -> Result<[Multiple; 2]> {
    let ((Value::Multiple(own), _) | (_, Value::Multiple(own))) = (a, b) else {
        unreachable!("one of them is a multiple")
    };
    Ok([as_multiple(a, &own.divisor, span)?, as_multiple(b, &own.divisor, span)?])
}

fn as_multiple(value: &Value, divisor: &Linear, span: &Span) -> Result<Multiple> {
    match value {
        Value::Multiple(own) if own.divisor == *divisor => Ok(own.clone()),
        Value::Multiple(_) => {
            Err(beyond("this mixes numbers that are divided by different parameters", span))
        }
        other => {
            let plus = other.number(span)?.clone();
            Ok(Multiple { times: Linear::default(), divisor: divisor.clone(), plus })
        }
    }
}
