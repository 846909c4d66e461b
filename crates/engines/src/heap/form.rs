//! Expressions as linear forms in the binder of a move.

use grundy_language::{Binary, Expr, List, Piece, Term, Var};

use super::number::Number;
use crate::affine::Affine;

/// `factor * k + rest`, where `k` is the one binder that stays a range.
#[derive(Clone, Default)]
pub(super) struct Form {
    pub factor: i64,
    pub rest: Number,
}

/// What each binder so far stands for.
#[derive(Clone, Default)]
pub(super) struct Binders(pub Vec<(Var, Form)>);

impl Form {
    pub fn of(rest: Number) -> Self {
        Self { factor: 0, rest }
    }

    pub fn constant(value: i64) -> Option<Self> {
        Number::linear(0, value).map(Self::of)
    }

    pub fn as_number(&self) -> Option<&Number> {
        (self.factor == 0).then_some(&self.rest)
    }
}

impl Affine for Form {
    fn plus(&self, factor: i64, other: &Self) -> Option<Self> {
        let sum = self.factor.checked_add(other.factor.checked_mul(factor)?)?;
        let rest = self.rest.plus(factor, &other.rest)?;
        (sum.unsigned_abs() < 1 << 32).then_some(Self { factor: sum, rest })
    }

    fn as_constant(&self) -> Option<i64> {
        self.rest.as_constant().filter(|_| self.factor == 0)
    }
}

impl Binders {
    pub fn form(&self, expr: &Expr) -> Option<Form> {
        let linear = || match expr.term() {
            Term::Const(_) => Form::constant(constant(expr)?),
            Term::Coord(_) => Number::linear(1, 0).map(Form::of),
            Term::Var(var) => Some(self.0.iter().rfind(|(own, _)| own == var)?.1.clone()),
            Term::Binary(op @ (Binary::Div | Binary::Mod), a, b) => {
                divided(*op, &self.form(a)?, self.form(b)?.as_constant().filter(|&d| d > 0)?)
            }
            term => Form::default().plus_term(term, |expr| self.form(expr)),
        };
        linear().or_else(|| (!self.mentions_binder(expr)).then(|| Form::of(Number::exact(expr))))
    }

    fn mentions_binder(&self, expr: &Expr) -> bool {
        let is_ours = |var: &Var| self.0.iter().any(|(own, _)| own == var);
        expr.contains(|term| matches!(term, Term::Var(var) if is_ours(var)))
    }
}

fn divided(op: Binary, a: &Form, divisor: i64) -> Option<Form> {
    match op {
        Binary::Div => a.as_number()?.over(divisor).map(Form::of),
        _ if a.factor % divisor == 0 => a.rest.plus(-divisor, &a.rest.over(divisor)?).map(Form::of),
        _ => None,
    }
}

pub(super) fn constant(expr: &Expr) -> Option<i64> {
    i64::try_from(expr.as_constant()?).ok()
}

/// The elements of a list without loops, perhaps with repeats and out of order.
pub(super) fn items(list: &List) -> Option<Vec<&Expr>> {
    let pieces = list.0.iter().map(|piece| match piece {
        Piece::Item(item) => Some(vec![item]),
        Piece::Sorted(inner) | Piece::Set(inner) => items(inner),
        _ => None,
    });
    Some(pieces.collect::<Option<Vec<_>>>()?.concat())
}
