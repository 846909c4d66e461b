//! Numbers that are places of binary digits, such as `v2(x)`.
//!
//! No automaton relates a place to its number, but one can point at it: place k is carried as 2^k.

use grundy_automata::Binary as Digits;
use grundy_base::{Error, Int, Result, Span};
use grundy_language::{Binary, Compare};

use super::{Linear, Translator, Value, beyond};
use crate::logic::{FALSE, Formula};

/// Places that differ by a constant become a factor, which may have this many digits.
const MAX_APART: usize = 1 << 12;

/// The number `log2(power) + offset`.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub power: Linear,
    pub offset: Int,
}

pub(super) fn mixed(span: &Span) -> Error {
    beyond("the place of a binary digit is used as an ordinary number", span).hint(
        "a place may be compared with places and constants, moved by a constant, taken modulo \
         a constant, or used as the i of `2 ** i` and `x >> i & 1`",
    )
}

impl Translator<'_> {
    pub(super) fn compare_places(
        &mut self,
        op: Compare,
        a: &Value,
        b: &Value,
        span: &Span,
    ) -> Result<Formula> {
        let (powers, _) = self.aligned(&[a, b], span)?;
        Ok(self.compare_numbers(op, &powers[0], &powers[1]))
    }

    pub(super) fn on_places(
        &mut self,
        op: Binary,
        a: &Value,
        b: &Value,
        span: &Span,
    ) -> Result<Option<Value>> {
        let moved = |place: &Place, by: Int| {
            Value::Place(Place { offset: &place.offset + by, ..place.clone() })
        };
        Ok(Some(match (op, a, b) {
            (Binary::Add, Value::Place(place), by) | (Binary::Add, by, Value::Place(place))
                if let Some(by) = by.constant() =>
            {
                moved(place, by.clone())
            }
            (Binary::Sub, Value::Place(place), by) if let Some(by) = by.constant() => {
                moved(place, -by)
            }
            (Binary::Pow, _, Value::Place(_)) if a.constant() == Some(&2.into()) => {
                self.two_to_the(b, span)?.into()
            }
            (Binary::Shl, _, Value::Place(_)) if let Some(factor) = a.constant() => {
                self.demand_natural(&Linear::constant(factor.clone()), "a shift", span);
                self.two_to_the(b, span)?.times(factor).into()
            }
            _ => return Ok(None),
        }))
    }

    /// `number >> places & 1`.
    pub(super) fn bit(&mut self, number: &Linear, places: &Value, span: &Span) -> Result<Value> {
        self.demand_natural(number, "a shift", span);
        let power = self.two_to_the(places, span)?;
        let is_set = self.digits(Digits::And, &[number, &power, &power]);
        Ok(self.indicator(is_set).into())
    }

    /// Undefined where the exponent is negative.
    pub fn two_to_the(&mut self, exponent: &Value, span: &Span) -> Result<Linear> {
        let negative = self.compare(Compare::Less, exponent, &Int::ZERO.into(), span)?;
        self.undefined_where(
            negative,
            Error::input("a negative exponent or shift is undefined").at(span),
        );
        let Place { power, offset } = self.place(exponent, span)?;
        let power = if offset >= Int::ZERO {
            power.times(&factor(&offset, span)?)
        } else {
            self.quotient(&power, &factor(&-offset, span)?)
        };
        self.auxiliaries.powers.insert(power.clone());
        Ok(power)
    }

    /// The value whose condition holds. No two conditions may hold at once.
    pub(super) fn select(
        &mut self,
        mut cases: Vec<(Formula, Value)>,
        span: &Span,
    ) -> Result<Value> {
        cases.retain(|(condition, _)| *condition != FALSE);
        if let [(_, only @ Value::Ones(_))] = &cases[..] {
            return Ok(only.clone());
        }
        if let Some((_, Value::Multiple(own))) =
            cases.iter().find(|case| matches!(case.1, Value::Multiple(_)))
        {
            return self.select_multiple(&cases, &own.divisor, span);
        }
        let (conditions, values): (Vec<Formula>, Vec<&Value>) =
            cases.iter().map(|(c, v)| (*c, v)).unzip();
        if values.iter().any(|value| matches!(value, Value::Place(_))) {
            let (powers, offset) = self.aligned(&values, span)?;
            let power = self.choose(conditions.into_iter().zip(powers).collect());
            return Ok(Value::Place(Place { power, offset }));
        }
        let numbers =
            values.iter().map(|value| value.number(span).cloned()).collect::<Result<Vec<_>>>()?;
        Ok(self.choose(conditions.into_iter().zip(numbers).collect()).into())
    }

    /// The values as places with one offset: their powers, and the offset.
    fn aligned(&mut self, values: &[&Value], span: &Span) -> Result<(Vec<Linear>, Int)> {
        let places =
            values.iter().map(|value| self.place(value, span)).collect::<Result<Vec<_>>>()?;
        let least = places.iter().map(|place| &place.offset).min().cloned().unwrap_or_default();
        let power =
            |place: &Place| Ok(place.power.times(&factor(&(&place.offset - &least), span)?));
        Ok((places.iter().map(power).collect::<Result<_>>()?, least))
    }

    fn place(&mut self, value: &Value, span: &Span) -> Result<Place> {
        if let Value::Place(place) = value {
            return Ok(place.clone());
        }
        if let Some(constant) = value.number(span)?.as_constant() {
            return Ok(Place { power: Linear::constant(1), offset: constant.clone() });
        }
        match self.by_cases(value, span, |t, case| t.place(&case, span).map(Value::Place))? {
            Some(Value::Place(place)) => Ok(place),
            _ => Err(mixed(span)),
        }
    }
}

fn factor(places: &Int, span: &Span) -> Result<Int> {
    let places = usize::try_from(places).ok().filter(|places| *places <= MAX_APART);
    places
        .map(|places| Int::ONE << places)
        .ok_or_else(|| beyond("these places are too far apart", span))
}
