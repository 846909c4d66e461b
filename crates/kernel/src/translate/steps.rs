//! A binder that counts steps of a divisor, as `q` does in `x - m * q for q <= x`.
//!
//! It has to be an ordinary number, and no automaton compares that with a multiple of `m`. But the
//! comparison is clear up to one step beyond `x // m`, and more steps are seldom of any use. So the
//! binder gets no upper bound, and it is demanded that whatever lies further makes no difference.

use grundy_base::{Error, Result, Span};
use grundy_language::{Binary, Compare, Expr, Term};

use super::powers::too_many_places;
use super::{Branch, Linear, Multiple, Scope, Translator, Value};
use crate::logic::{Formula, Var};

impl Translator<'_> {
    pub(super) fn look_for_steps(&mut self, expr: &Expr) {
        let Term::Binary(Binary::Mul, a, b) = expr.term() else { return };
        for (count, step) in [(a, b), (b, a)].into_iter().filter(|_| !self.divisors.is_empty()) {
            if step.contains(|term| matches!(term, Term::Coord(k) if *k < self.rules.varying)) {
                count.walk(&mut |inner| {
                    if let Term::Var(var) = inner.term() {
                        self.steps.insert(*var);
                    }
                });
            }
        }
    }

    /// The scope and the value of such a binder.
    pub(super) fn count_of_steps(
        &mut self,
        var: Var,
        low: &Value,
        high: &Multiple,
        span: &Span,
    ) -> Result<(Scope, Value)> {
        let [remainder, quotient] = self.divide(&high.clone().into(), &high.divisor, span)?;
        let (count, next) = (Linear::from(var), quotient.plus_constant(1));
        let mut at_least = |number: &Linear, bound: u8| {
            self.compare_numbers(Compare::GreaterEq, number, &Linear::constant(bound))
        };
        let [is_natural, has_rest, has_step, is_long] = [
            at_least(&quotient, 0),
            at_least(&remainder, 1),
            at_least(&quotient, 1),
            at_least(&high.divisor, 2),
        ];
        let [is_within, is_further] =
            [Compare::Less, Compare::Greater].map(|op| self.compare_numbers(op, &count, &next));
        let is_above_low = self.compare(Compare::GreaterEq, &var.into(), low, span)?;
        let has_long_step = self.logic.and([has_step, is_long]);
        let may_be_within = self.logic.or([is_within, has_rest, has_long_step]);
        let guards = vec![is_natural, is_above_low, may_be_within];
        Ok((Scope { vars: vec![var], guards, doubts: vec![is_further] }, var.into()))
    }

    /// Demands that `matters`, which includes the guards, is false wherever they are in doubt.
    pub(super) fn dismiss_doubts(&mut self, scope: &Scope, matters: Formula) {
        let in_doubt = self.logic.or(scope.doubts.iter().copied());
        let both = self.logic.and([matters, in_doubt]);
        let somewhere = self.logic.exists(&scope.vars, both);
        let error = if self.divisors.is_empty() {
            too_many_places()
        } else {
            Error::limit("a binder counts more steps of a parameter than fit into its bound")
                .hint("for steps of `m` up to `x`, write `for q <= x // m`")
        };
        self.undefined_where(somewhere, error);
    }

    /// A result with a negative coordinate is no move.
    pub(super) fn dismiss_doubts_of_move(&mut self, Branch { scope, parts }: &Branch) {
        if scope.doubts.is_empty() {
            return;
        }
        let mut natural = Vec::new();
        for (present, tuple) in parts {
            for coordinate in tuple {
                let is_negative =
                    self.compare_numbers(Compare::Less, coordinate, &Linear::default());
                let spoils = self.logic.and([*present, is_negative]);
                natural.push(self.logic.not(spoils));
            }
        }
        let natural = self.logic.and(natural);
        let matters = self.in_scope(scope, natural);
        self.dismiss_doubts(scope, matters);
    }
}
