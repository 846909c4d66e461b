//! Division by `2 ** i`, and a binder `i` of it that runs up to an ordinary number.

use grundy_automata::Binary as Digits;
use grundy_base::{Error, Int, Result, Span};
use grundy_language::{Binary, Compare, Expr, Term};

use super::{Linear, Place, Scope, Translator, Value};
use crate::logic::{Formula, Var};

/// Whether it is `2 ** i` or `1 << i`, where `i` was not known when the rules were read.
pub(super) fn is_power_of_two(expr: &Expr) -> bool {
    let is = |base: &Expr, number: u8| base.as_constant() == Some(&number.into());
    match expr.term() {
        Term::Binary(Binary::Pow, base, _) => is(base, 2),
        Term::Binary(Binary::Shl, base, _) => is(base, 1),
        _ => false,
    }
}

pub(super) fn is_constant_power(number: &Linear) -> bool {
    number.as_constant().is_some_and(|n| *n > Int::ZERO && (n & (n - Int::ONE)).is_zero())
}

impl Translator<'_> {
    /// The divisor is a power of two, or 0.
    pub(super) fn modulo_power(&mut self, a: &Linear, power: &Linear, span: &Span) -> Linear {
        let zero = self.compare_numbers(Compare::Equal, power, &Linear::default());
        self.undefined_where(zero, Error::input("division by 0").at(span));
        let mask = power.plus_constant(-1);
        let high = self.bounds(&mask).1.map(|high| high.max(Int::ZERO));
        let low_digits = self.digits_of(Digits::And, &[a, &mask], high.clone());
        if self.bounds(a).0.is_some_and(|low| low >= Int::ZERO) {
            return low_digits;
        }
        // The digits of a negative number are the opposites of those of -1 - a.
        let opposites = self.digits_of(Digits::And, &[&Linear::constant(-1).minus(a), &mask], high);
        let is_negative = self.compare_numbers(Compare::Less, a, &Linear::default());
        let is_natural = self.logic.not(is_negative);
        let rest =
            self.choose(vec![(is_natural, low_digits), (is_negative, mask.minus(&opposites))]);
        self.variable_for(&rest, a.anchor()).into()
    }

    /// `a // power % 2`.
    pub(super) fn digit_at(&mut self, a: &Linear, power: &Linear, span: &Span) -> Linear {
        let rest = self.modulo_power(a, &power.times(&2.into()), span);
        let is_set = self.compare_numbers(Compare::GreaterEq, &rest, power);
        self.indicator(is_set)
    }

    /// The scope and the value of `i` in `2 ** i for i <= high`.
    ///
    /// No automaton compares a place with a number. But `i <= high` is clear up to the length of
    /// `high`, and is no more than that where `high` is below 3. The other places are in doubt.
    pub(super) fn place_up_to_number(
        &mut self,
        var: Var,
        low: &Value,
        high: &Linear,
        span: &Span,
    ) -> Result<(Scope, Value)> {
        let place = Value::Place(Place { power: var.into(), offset: Int::ZERO });
        let end = self.digits_of(Digits::BitLength, &[high], None);
        let is_within = self.compare_numbers(Compare::LessEq, &var.into(), &end);
        let is_long = self.compare_numbers(Compare::GreaterEq, high, &Linear::constant(3));
        let guards = vec![
            self.logic.binary(Digits::Power, &[var]),
            self.compare(Compare::GreaterEq, &place, low, span)?,
            self.logic.or([is_within, is_long]),
        ];
        let doubts = vec![self.logic.not(is_within)];
        Ok((Scope { vars: vec![var], guards, doubts }, place))
    }

    /// Demands that where `matters` holds for such a place in doubt, it also does for a clear one.
    pub(super) fn dismiss_far_places(&mut self, scope: &Scope, matters: Formula) {
        if scope.doubts.is_empty() {
            return;
        }
        let in_doubt = self.logic.or(scope.doubts.iter().copied());
        let clear = self.logic.unless(matters, in_doubt);
        let [anywhere, clearly] = [matters, clear].map(|own| self.logic.exists(&scope.vars, own));
        let only_in_doubt = self.logic.unless(anywhere, clearly);
        self.undefined_where(only_in_doubt, too_many_places());
    }
}

pub(super) fn too_many_places() -> Error {
    Error::limit("the `i` of `2 ** i` runs up to a number, and matters beyond the digits of that")
        .hint("bound it by a place, as in `for i <= bit_length(x)`")
}
