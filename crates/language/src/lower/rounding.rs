//! `floor` and `ceil`, inside which arithmetic is exact: with `/`, and with one square root.
//!
//! A number there is `(a + b * sqrt(c)) / d`. Rounding it takes only `isqrt(c * b ** 2)` and `//`.

use std::sync::Arc;

use grundy_base::{Error, Result, Span};

use super::Lowering;
use super::builtins::{BUILTINS, Builtin};
use super::scope::{Role, Scope};
use crate::definedness::{is_natural, is_total};
use crate::syntax::ast::{Form, Link, Meaning, Name, Node, Operator};
use crate::{Binary, Compare, Expr, Term, Unary, arithmetic};

/// A power of a real number is multiplied out.
const MAX_EXPONENT: u8 = 16;

/// `(whole + times * sqrt(radicand)) / divisor`.
#[derive(Clone)]
struct Real {
    whole: Expr,
    root: Option<Root>,
    divisor: Expr,
}

#[derive(Clone)]
struct Root {
    times: Expr,
    radicand: Expr,
}

impl Real {
    fn of(whole: Expr) -> Self {
        Self { divisor: Expr::constant(1, whole.span()), root: None, whole }
    }
}

/// Whether real numbers may stand on both sides of it, or for `**` on the left.
pub fn is_real_operator(link: &Link<Operator>) -> bool {
    use Binary::{Add, Mul, Pow, Sub};
    matches!(link.operator, Operator::Slash | Operator::Binary(Add | Sub | Mul | Pow))
}

impl Scope {
    /// Whether it is `phi`, `sqrt`, or a `def` that is made of them.
    pub(super) fn names_a_real(&self, name: &Name) -> bool {
        match name.meaning {
            Meaning::Builtin(index) => matches!(BUILTINS[index].1, Builtin::Phi | Builtin::Sqrt),
            Meaning::Global(index) => {
                matches!(&self.globals[index].role, Role::Def(def) if def.is_real)
            }
            _ => false,
        }
    }

    /// Whether it has a root that is not yet rounded, or also a `/` if `quotients` is set.
    pub(super) fn is_real(&self, node: &Node, quotients: bool) -> bool {
        match &node.form {
            Form::Name(name) | Form::Call(name, _) => self.names_a_real(name),
            Form::Arithmetic(_, links)
                if quotients && links.iter().any(|link| link.operator == Operator::Slash) =>
            {
                true
            }
            Form::Parentheses(_) | Form::Negative(_) | Form::Arithmetic(..) => {
                node.children().into_iter().any(|child| self.is_real(child, quotients))
            }
            _ => false,
        }
    }
}

pub fn unrounded(span: &Span) -> Error {
    Error::input(format!("`{}` need not be a whole number, so it has to be rounded", span.text()))
        .at(span)
        .hint("write, say, `floor(n * phi)` or `ceil(n * sqrt(2))`")
        .hint("on the way to `floor` or `ceil` it can meet only `+`, `-`, `*`, `/` and `**`")
}

fn is(expr: &Expr, number: i8) -> bool {
    expr.as_constant() == Some(&number.into())
}

impl Lowering {
    pub(super) fn rounded(&mut self, argument: &Node, up: bool, span: &Span) -> Result<Expr> {
        let real = self.real(argument)?;
        let Some(Root { radicand, .. }) = &real.root else {
            if is(&real.divisor, 1) {
                return self.respan(&real.whole, span);
            } else if !up {
                return self.binary(Binary::Div, real.whole, real.divisor, span);
            }
            let negated = self.negative(&real.whole, span)?;
            let quotient = self.binary(Binary::Div, negated, real.divisor, span)?;
            return self.negative(&quotient, span);
        };
        let mut result = self.over_positive(&real, up, span)?;
        if !is_natural(&real.divisor) {
            let turned = self.scaled(&real, &Expr::constant(-1, span), span)?;
            let turned = Real { divisor: self.negative(&real.divisor, span)?, ..turned };
            let other = self.over_positive(&turned, up, span)?;
            let is_negative = self.compare_with(&real.divisor, Compare::Less, 0)?;
            result = self.build(Term::If(is_negative, other, result), span)?;
        }
        if is_natural(radicand) {
            return Ok(result);
        }
        let is_negative = self.compare_with(radicand, Compare::Less, 0)?;
        let refusal = Expr::undefined("`sqrt` of a negative number is undefined", span);
        self.build(Term::If(is_negative, refusal, result), span)
    }

    /// Rounds a number with a root, if its divisor is positive.
    fn over_positive(&mut self, real: &Real, up: bool, span: &Span) -> Result<Expr> {
        let Root { times, radicand } = real.root.as_ref().expect("it has a root");
        let [one, two] = [1, 2].map(|number| Expr::constant(number, span));
        let square = self.binary(Binary::Pow, times.clone(), two.clone(), span)?;
        let square = self.product(radicand, &square, span)?;
        let below = self.build(Term::Unary(Unary::Isqrt, square.clone()), span)?;
        // The root of a constant is irrational, or else it would have been taken.
        let gap = match radicand.as_constant() {
            Some(_) => one.clone(),
            None => {
                let back = self.binary(Binary::Pow, below.clone(), two, span)?;
                self.build(Term::Compare(Compare::NotEqual, back, square), span)?
            }
        };
        let above = self.sum(&below, &gap, span)?;
        let multiple = if up {
            let is_positive = self.compare_with(times, Compare::Greater, 0)?;
            let other = self.negative(&below, span)?;
            self.build(Term::If(is_positive, above, other), span)?
        } else if is_natural(times) {
            below
        } else {
            let is_negative = self.compare_with(times, Compare::Less, 0)?;
            let other = self.negative(&above, span)?;
            self.build(Term::If(is_negative, other, below), span)?
        };
        let mut total = self.sum(&real.whole, &multiple, span)?;
        if is(&real.divisor, 1) {
            return Ok(total);
        } else if up {
            let most = self.binary(Binary::Sub, real.divisor.clone(), one, span)?;
            total = self.sum(&total, &most, span)?;
        }
        self.binary(Binary::Div, total, real.divisor.clone(), span)
    }

    fn real(&mut self, node: &Node) -> Result<Real> {
        if !self.scope.is_real(node, true) {
            return self.number(node).map(Real::of);
        }
        let span = &node.span;
        self.deeper(span, |this| match &node.form {
            Form::Negative(inner) => {
                let inner = this.real(inner)?;
                this.scaled(&inner, &Expr::constant(-1, span), span)
            }
            Form::Arithmetic(first, links) => this.real_chain(first, links),
            Form::Name(name) => this.real_name(name, &[], span),
            Form::Call(name, arguments) => this.real_name(name, arguments, span),
            _ => this.real(node.without_parentheses()),
        })
    }

    fn real_name(&mut self, name: &Name, arguments: &[Node], span: &Span) -> Result<Real> {
        let number = |number: u8| Expr::constant(number, span);
        if let Meaning::Global(index) = name.meaning
            && let Role::Def(def) = &Arc::clone(&self.scope.globals[index]).role
        {
            let values = arguments.iter().map(|own| self.value(own)).collect::<Result<_>>()?;
            return self.inside(arguments, values, |this| this.real(&def.body));
        }
        let [argument] = arguments else {
            let root = Root { times: number(1), radicand: number(5) };
            return Ok(Real { whole: number(1), root: Some(root), divisor: number(2) });
        };
        let radicand = self.number(argument)?;
        if let Some(constant) = radicand.as_constant()
            && let Ok(root) = arithmetic::unary(Unary::Isqrt, constant.clone())
            && &root * &root == *constant
        {
            return Ok(Real::of(Expr::constant(root, span)));
        }
        Ok(Real { root: Some(Root { times: number(1), radicand }), ..Real::of(number(0)) })
    }

    fn real_chain(&mut self, first: &Node, links: &[Link<Operator>]) -> Result<Real> {
        let whole = links.iter().rposition(|link| !is_real_operator(link)).map_or(0, |k| k + 1);
        let mut result = match whole {
            0 => self.real(first)?,
            _ => Real::of(self.chain(first, &links[..whole])?),
        };
        for Link { operator, operand, .. } in &links[whole..] {
            let (mut other, span) = (self.real(operand)?, &first.span.to(&operand.span));
            result = match operator {
                Operator::Slash => {
                    other = self.inverse(&other, &operand.span)?;
                    self.times(&result, &other, span)?
                }
                Operator::Binary(Binary::Mul) => self.times(&result, &other, span)?,
                Operator::Binary(Binary::Pow) => self.power(&result, &other.whole, span)?,
                _ => {
                    if *operator == Operator::Binary(Binary::Sub) {
                        other = self.scaled(&other, &Expr::constant(-1, span), span)?;
                    }
                    self.plus(&result, &other, span)?
                }
            };
        }
        Ok(result)
    }

    fn plus(&mut self, a: &Real, b: &Real, span: &Span) -> Result<Real> {
        let radicand = shared_radicand(a, b, span)?;
        let (first, second) =
            (self.scaled(a, &b.divisor, span)?, self.scaled(b, &a.divisor, span)?);
        let root = match (first.root, second.root, radicand) {
            (Some(a), Some(b), Some(radicand)) => {
                Some(Root { times: self.sum(&a.times, &b.times, span)?, radicand })
            }
            (a, b, _) => a.or(b),
        };
        let whole = self.sum(&first.whole, &second.whole, span)?;
        Ok(Real { whole, root, divisor: self.product(&a.divisor, &b.divisor, span)? })
    }

    fn times(&mut self, a: &Real, b: &Real, span: &Span) -> Result<Real> {
        let (radicand, one) = (shared_radicand(a, b, span)?, Expr::constant(1, span));
        let divisor = self.product(&a.divisor, &b.divisor, span)?;
        let mut result = Real { divisor: one.clone(), ..self.scaled(a, &b.whole, span)? };
        if let (Some(root), Some(radicand)) = (&b.root, radicand) {
            let whole = match &a.root {
                Some(own) => self.product(&own.times, &radicand, span)?,
                None => Expr::constant(0, span),
            };
            let times_root =
                Real { whole, root: Some(Root { times: a.whole.clone(), radicand }), divisor: one };
            let rest = self.scaled(&times_root, &root.times, span)?;
            result = self.plus(&result, &rest, span)?;
        }
        Ok(Real { divisor, ..result })
    }

    fn power(&mut self, base: &Real, exponent: &Expr, span: &Span) -> Result<Real> {
        match exponent.as_constant().and_then(|own| u8::try_from(own).ok()) {
            Some(count @ 1..=MAX_EXPONENT) => {
                (1..count).try_fold(base.clone(), |power, _| self.times(&power, base, span))
            }
            _ => Err(Error::input(format!(
                "the exponent of a root or a quotient has to be a constant from 1 to {MAX_EXPONENT}"
            ))
            .at(span)),
        }
    }

    /// By way of the conjugate.
    fn inverse(&mut self, real: &Real, span: &Span) -> Result<Real> {
        let Real { whole, root, divisor } = real;
        let mut inverse = Real { divisor: whole.clone(), ..Real::of(Expr::constant(1, span)) };
        if let Some(Root { times, radicand }) = root {
            // Where the root is whole, the conjugate may be 0 although the number is not.
            if radicand.as_constant().is_none() && !is(whole, 0) {
                return Err(Error::input(
                    "a sum in a divisor may have only the root of a constant",
                )
                .at(span)
                .hint("multiply above and below by its conjugate"));
            }
            let root = Root { times: self.negative(times, span)?, radicand: radicand.clone() };
            let conjugate = Real { root: Some(root), ..Real::of(whole.clone()) };
            let norm = self.times(real, &conjugate, span)?.whole;
            inverse = Real { divisor: norm, ..conjugate };
        }
        // This is 1, unless the number was a division by 0.
        let defined = self.binary(Binary::Div, divisor.clone(), divisor.clone(), span)?;
        inverse.divisor = self.product(&inverse.divisor, &defined, span)?;
        self.scaled(&inverse, divisor, span)
    }

    fn scaled(&mut self, real: &Real, factor: &Expr, span: &Span) -> Result<Real> {
        let mut scaled = Real { whole: self.product(&real.whole, factor, span)?, ..real.clone() };
        if let Some(root) = &mut scaled.root {
            root.times = self.product(&root.times, factor, span)?;
        }
        Ok(scaled)
    }

    // These leave out what makes no difference, so that the prover sees linear numbers.

    fn sum(&mut self, a: &Expr, b: &Expr, span: &Span) -> Result<Expr> {
        match b.term() {
            _ if is(a, 0) => Ok(b.clone()),
            _ if is(b, 0) => Ok(a.clone()),
            Term::Unary(Unary::Neg, b) => self.binary(Binary::Sub, a.clone(), b.clone(), span),
            _ => self.binary(Binary::Add, a.clone(), b.clone(), span),
        }
    }

    fn product(&mut self, a: &Expr, b: &Expr, span: &Span) -> Result<Expr> {
        for (own, other) in [(a, b), (b, a)] {
            if is(own, 1) {
                return Ok(other.clone());
            } else if is(own, -1) {
                return self.negative(other, span);
            } else if is(own, 0) && is_total(other) {
                return Ok(own.clone());
            }
        }
        self.binary(Binary::Mul, a.clone(), b.clone(), span)
    }

    fn negative(&mut self, a: &Expr, span: &Span) -> Result<Expr> {
        self.build(Term::Unary(Unary::Neg, a.clone()), span)
    }
}

fn shared_radicand(a: &Real, b: &Real, span: &Span) -> Result<Option<Expr>> {
    match (&a.root, &b.root) {
        (Some(a), Some(b)) if a.radicand != b.radicand => {
            Err(Error::input("`floor` and `ceil` take the root of one number only")
                .at(span)
                .hint("`phi` is made of `sqrt(5)`; and write `sqrt(8)` as `2 * sqrt(2)`"))
        }
        (a, b) => Ok(a.as_ref().or(b.as_ref()).map(|root| root.radicand.clone())),
    }
}
