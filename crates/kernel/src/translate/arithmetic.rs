//! The operators, as far as automata can follow them.

use grundy_automata::Binary as Digits;
use grundy_base::{Error, Int, Result, Span};
use grundy_language::{Binary, Compare, Expr, Fold, Term, Unary, arithmetic};

use super::auxiliary::Meaning;
use super::ones::on_ones;
use super::powers::{is_constant_power, is_power_of_two};
use super::{Linear, Ones, Place, Translator, Value, beyond};
use crate::logic::{FALSE, Formula};

/// A number with at most this many values is taken case by case where nothing else works.
pub(super) const FEW: usize = 64;
/// Counting ones or places modulo more than this is not attempted.
const MAX_MODULUS: u32 = 256;

impl Translator<'_> {
    /// Looks at the operands as written, for some forms that mean more than their parts.
    pub(super) fn operation(
        &mut self,
        op: Binary,
        a: &Expr,
        b: &Expr,
        span: &Span,
    ) -> Result<Value> {
        let is = |expr: &Expr, number: u8| expr.as_constant() == Some(&number.into());
        let last_bit_of = match op {
            Binary::BitAnd if is(a, 1) => Some(b),
            Binary::BitAnd if is(b, 1) => Some(a),
            Binary::Mod if is(b, 2) => Some(a),
            _ => None,
        };
        if let Some(shifted) = last_bit_of
            && let Term::Binary(Binary::Shr, number, places) = shifted.term()
        {
            let (number, places) = (self.number(number)?, self.value(places)?);
            return self.bit(&number, &places, shifted.span());
        }
        if let Some(quotient) = last_bit_of
            && let Term::Binary(Binary::Div, number, power) = quotient.term()
            && is_power_of_two(power)
            && let (Value::Number(number), Value::Number(power)) =
                (self.value(number)?, self.value(power)?)
        {
            if op == Binary::BitAnd {
                self.demand_natural(&number, "a bit operation", span);
            }
            return Ok(self.digit_at(&number, &power, span).into());
        }
        let (by_power, modulus) =
            (is_power_of_two(b), b.as_constant().and_then(|m| u32::try_from(m).ok()));
        let a = match modulus {
            Some(modulus @ 1..=MAX_MODULUS) if op == Binary::Mod => {
                self.congruent(a, modulus)?.into()
            }
            _ => self.value(a)?,
        };
        let b = self.value(b)?;
        // Division would take a state for each remainder.
        if let (Binary::Mod, Value::Number(a), Value::Number(b)) = (op, &a, &b)
            && by_power
            && a.as_constant().is_none()
            && b.as_constant().is_some_and(|power| *power > MAX_MODULUS.into())
        {
            return Ok(self.modulo_power(a, b, span).into());
        }
        self.binary(op, &a, &b, span)
    }

    /// A number that is congruent to `expr`, which may count ones or places.
    fn congruent(&mut self, expr: &Expr, modulus: u32) -> Result<Linear> {
        let (number, offset, relation): (_, _, fn(u32, u32) -> Digits) = match expr.term() {
            Term::Binary(op @ (Binary::Add | Binary::Sub), a, b) => {
                let (a, b) = (self.congruent(a, modulus)?, self.congruent(b, modulus)?);
                return Ok(if *op == Binary::Add { a.plus(&b) } else { a.minus(&b) });
            }
            Term::Fold(Fold::Sum, list) if let Some(items) = list.items() => {
                let add = |sum: Linear, item| Ok(sum.plus(&self.congruent(item, modulus)?));
                return items.into_iter().try_fold(Linear::default(), add);
            }
            Term::Unary(Unary::Popcount, a) => {
                let a = self.number(a)?;
                self.demand_natural(&a, "`popcount`", expr.span());
                (a, Int::ZERO, |modulus, residue| Digits::PopcountMod { modulus, residue })
            }
            _ => match self.value(expr)? {
                Value::Place(Place { power, offset }) => {
                    (power, offset, |modulus, residue| Digits::PlaceMod { modulus, residue })
                }
                other @ Value::Multiple(_) => {
                    let rest =
                        self.binary(Binary::Mod, &other, &Int::from(modulus).into(), expr.span())?;
                    return rest.number(expr.span()).cloned();
                }
                other => return other.number(expr.span()).cloned(),
            },
        };
        let case = |residue| {
            (self.digits(relation(modulus, residue), &[&number]), Linear::constant(residue))
        };
        let cases = (0..modulus).map(case).collect();
        Ok(self.choose(cases).plus_constant(offset))
    }

    pub(super) fn unary(&mut self, op: Unary, a: &Value, span: &Span) -> Result<Value> {
        if let Some(constant) = a.constant() {
            return Ok(self.exact(arithmetic::unary(op, constant.clone()), span));
        }
        if let Value::Multiple(a) = a {
            return self.on_multiple(op, a, span);
        }
        let number = a.number(span)?;
        if op == Unary::Neg {
            return Ok(number.times(&Int::NEG_ONE).into());
        }
        if let Some(value) = self.by_cases(a, span, |t, case| t.unary(op, &case, span))? {
            return Ok(value);
        }
        let relation = match op {
            Unary::Abs => {
                let [_, larger] = self.in_order(number, &number.times(&Int::NEG_ONE));
                return Ok(self.variable_for(&larger, number.anchor()).into());
            }
            Unary::V2 => {
                let zero = self.compare_numbers(Compare::Equal, number, &Linear::default());
                self.undefined_where(zero, Error::input("`v2` of 0 is undefined").at(span));
                self.demand_natural(number, "`v2`", span);
                Digits::LowestBit
            }
            Unary::BitLength => {
                self.demand_natural(number, "`bit_length`", span);
                Digits::BitLength
            }
            Unary::Popcount => {
                self.demand_natural(number, "`popcount`", span);
                return Ok(Value::Ones(Ones { of: vec![number.clone()], plus: Linear::default() }));
            }
            Unary::Prime => return Err(beyond("no automaton decides `prime`", span)),
            Unary::Fibonacci => return Err(beyond("no automaton computes `fibonacci`", span)),
            Unary::TrialBound => return Err(beyond("no automaton lists `divisors`", span)),
            _ => {
                return Err(beyond(
                    "automata take a square root only of a constant times a square",
                    span,
                ));
            }
        };
        Ok(Value::Place(Place {
            power: self.digits_of(relation, &[number], None),
            offset: Int::ZERO,
        }))
    }

    pub fn binary(&mut self, op: Binary, a: &Value, b: &Value, span: &Span) -> Result<Value> {
        if let (Some(a), Some(b)) = (a.constant(), b.constant()) {
            return Ok(self.exact(arithmetic::binary(op, a.clone(), b.clone()), span));
        }
        let direct = match (a, b) {
            (Value::Number(a), Value::Number(b)) => self.on_numbers(op, a, b, span),
            (Value::Ones(_), _) | (_, Value::Ones(_)) => on_ones(op, a, b),
            _ => self.on_places(op, a, b, span)?,
        };
        if let Some(value) = direct {
            return Ok(value);
        }
        if let Some(value) = self.on_multiples(op, a, b, span)? {
            return Ok(value);
        }
        if let Some(value) = self.by_cases(b, span, |t, b| t.binary(op, a, &b, span))? {
            return Ok(value);
        }
        if let Some(value) = self.by_cases(a, span, |t, a| t.binary(op, &a, b, span))? {
            return Ok(value);
        }
        a.number(span).and(b.number(span))?;
        let reason = match op {
            Binary::Mul => "two variables are multiplied, which no automaton can follow",
            Binary::Div | Binary::Mod => "the divisor is a variable, which no automaton can follow",
            Binary::Pow => "no automaton can follow this power",
            _ => "no automaton can follow a shift by this many places",
        };
        Err(beyond(reason, span))
    }

    fn on_numbers(&mut self, op: Binary, a: &Linear, b: &Linear, span: &Span) -> Option<Value> {
        let number = match op {
            Binary::Add => a.plus(b),
            Binary::Sub => a.minus(b),
            Binary::Mul => {
                let (factor, other) = if a.as_constant().is_some() { (a, b) } else { (b, a) };
                let product = other.times(factor.as_constant()?);
                if is_constant_power(factor) && self.auxiliaries.powers.contains(other) {
                    self.auxiliaries.powers.insert(product.clone());
                }
                product
            }
            Binary::Mod if self.auxiliaries.powers.contains(b) => self.modulo_power(a, b, span),
            Binary::Div | Binary::Mod if b.as_constant()?.is_zero() => {
                return Some(self.undefined(Error::input("division by 0").at(span)));
            }
            Binary::Div => self.quotient(a, b.as_constant()?),
            Binary::Mod => self.remainder(a, b.as_constant()?),
            Binary::Pow => match u8::try_from(b.as_constant()?).ok()? {
                0 => Linear::constant(1),
                1 => a.clone(),
                _ => return None,
            },
            Binary::Shl | Binary::Shr => {
                let factor =
                    match arithmetic::binary(Binary::Shl, Int::ONE, b.as_constant()?.clone()) {
                        Ok(factor) => factor,
                        Err(error) if error.is_too_long() => return None,
                        Err(error) => return Some(self.undefined(error.at(span))),
                    };
                self.demand_natural(a, "a shift", span);
                if op == Binary::Shl { a.times(&factor) } else { self.quotient(a, &factor) }
            }
            Binary::BitAnd | Binary::BitOr | Binary::Xor => {
                self.demand_natural(a, "a bit operation", span);
                self.demand_natural(b, "a bit operation", span);
                let highs = [a, b].map(|number| self.bounds(number).1);
                let ones =
                    |high: &Option<Int>| Some((Int::ONE << arithmetic::bits(high.as_ref()?)) - 1);
                let either =
                    ones(&highs[0]).zip(ones(&highs[1])).map(|(a, b): (Int, Int)| a.max(b));
                match op {
                    Binary::BitAnd => {
                        self.digits_of(Digits::And, &[a, b], highs.into_iter().flatten().min())
                    }
                    _ if *a == Linear::default() => b.clone(),
                    Binary::BitOr => self.digits_of(Digits::Or, &[a, b], either),
                    _ => self.digits_of(Digits::Xor, &[a, b], either),
                }
            }
        };
        Some(number.into())
    }

    /// Rounded down. The divisor is not 0.
    pub(super) fn quotient(&mut self, a: &Linear, divisor: &Int) -> Linear {
        if *divisor < Int::ZERO {
            return self.quotient(&a.times(&Int::NEG_ONE), &-divisor);
        }
        if divisor.is_one() {
            return a.clone();
        }
        let floor =
            |bound: Option<Int>| arithmetic::binary(Binary::Div, bound?, divisor.clone()).ok();
        let (low, high) = self.bounds(a);
        let meaning = Meaning::Quotient(a.clone(), divisor.clone());
        self.auxiliary(meaning, (floor(low), floor(high)), a.anchor(), |t, quotient| {
            let rest = t.logic.variable("r", a.anchor());
            let division = t.division(a, divisor, quotient, &rest.into());
            t.logic.exists(&[rest], division)
        })
    }

    /// With the sign of the divisor, which is not 0.
    pub(super) fn remainder(&mut self, a: &Linear, divisor: &Int) -> Linear {
        if *divisor < Int::ZERO {
            return self.remainder(&a.times(&Int::NEG_ONE), &-divisor).times(&Int::NEG_ONE);
        }
        // A congruent number without negative factors has a natural quotient.
        let reduce = |number: &Int| (number % divisor + divisor) % divisor;
        let mut a = Linear { constant: reduce(&a.constant), ..a.clone() };
        a.terms.values_mut().for_each(|factor| *factor = reduce(factor));
        a.terms.retain(|_, factor| !factor.is_zero());
        if self.bounds(&a).1.is_some_and(|high| high < *divisor) {
            return a;
        }
        let meaning = Meaning::Remainder(a.clone(), divisor.clone());
        self.auxiliary(meaning, (Some(Int::ZERO), Some(divisor - 1)), a.anchor(), |t, rest| {
            let quotient = t.logic.variable("q", a.anchor());
            let division = t.division(&a, divisor, &quotient.into(), rest);
            t.logic.exists(&[quotient], division)
        })
    }

    fn division(&mut self, a: &Linear, divisor: &Int, quotient: &Linear, rest: &Linear) -> Formula {
        let small = self.bare_comparison(Compare::Less, rest, &Linear::constant(divisor.clone()));
        let exact = self.bare_comparison(Compare::Equal, a, &rest.plus_times(quotient, divisor));
        let both = self.logic.and([small, exact]);
        self.close(both)
    }

    /// If `number` is known to have few values: what `each` makes of the one that it has.
    pub(super) fn by_cases(
        &mut self,
        number: &Value,
        span: &Span,
        mut each: impl FnMut(&mut Self, Value) -> Result<Value>,
    ) -> Result<Option<Value>> {
        let Value::Number(number) = number else { return Ok(None) };
        let (Some(low), Some(high)) = self.bounds(number) else { return Ok(None) };
        if number.as_constant().is_some() || &high - &low >= FEW.into() {
            return Ok(None);
        }
        let mut cases = Vec::new();
        for case in (0..FEW).map(|step| &low + step).take_while(|case| *case <= high) {
            self.check_limits()?;
            let applies =
                self.compare_numbers(Compare::Equal, number, &Linear::constant(case.clone()));
            if applies != FALSE {
                cases.push((applies, self.assuming(applies, |t| each(t, case.into()))?));
            }
        }
        self.select(cases, span).map(Some)
    }

    pub(super) fn demand_natural(&mut self, number: &Linear, operation: &str, span: &Span) {
        if self.bounds(number).0.is_none_or(|low| low < Int::ZERO) {
            let negative = self.compare_numbers(Compare::Less, number, &Linear::default());
            self.undefined_where(
                negative,
                Error::input(format!("{operation} of a negative number is undefined")).at(span),
            );
        }
    }

    fn exact(&mut self, result: Result<Int>, span: &Span) -> Value {
        result.map_or_else(|error| self.undefined(error.at(span)), Value::from)
    }
}
