//! Expressions as linear forms in the binder of a move.

use grundy_language::{Binary, Expr, Fold, List, Piece, Term, Unary, Var};

use super::number::Number;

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

    pub fn plus(&self, factor: i64, other: &Self) -> Option<Self> {
        let sum = self.factor.checked_add(other.factor.checked_mul(factor)?)?;
        let rest = self.rest.plus(factor, &other.rest)?;
        (sum.unsigned_abs() < 1 << 32).then_some(Self { factor: sum, rest })
    }

    pub fn as_constant(&self) -> Option<i64> {
        self.rest.as_constant().filter(|_| self.factor == 0)
    }

    pub fn as_number(&self) -> Option<&Number> {
        (self.factor == 0).then_some(&self.rest)
    }
}

impl Binders {
    pub fn form(&self, expr: &Expr) -> Option<Form> {
        let linear = || match expr.term() {
            Term::Const(_) => Form::constant(constant(expr)?),
            Term::Coord(_) => Number::linear(1, 0).map(Form::of),
            Term::Var(var) => Some(self.0.iter().rfind(|(own, _)| own == var)?.1.clone()),
            Term::Unary(Unary::Neg, a) => Form::default().plus(-1, &self.form(a)?),
            Term::Binary(op, a, b) => self.binary(*op, &self.form(a)?, &self.form(b)?),
            Term::Fold(Fold::Sum, list) => (plain_items(list)?.into_iter())
                .try_fold(Form::default(), |sum, item| sum.plus(1, &self.form(item)?)),
            _ => None,
        };
        linear().or_else(|| (!self.mentions_binder(expr)).then(|| Form::of(Number::exact(expr))))
    }

    fn binary(&self, op: Binary, a: &Form, b: &Form) -> Option<Form> {
        let divisor = || b.as_constant().filter(|&divisor| divisor > 0);
        match op {
            Binary::Add => a.plus(1, b),
            Binary::Sub => a.plus(-1, b),
            Binary::Mul => match a.as_constant() {
                Some(factor) => Form::default().plus(factor, b),
                None => Form::default().plus(b.as_constant()?, a),
            },
            Binary::Div => a.as_number()?.over(divisor()?).map(Form::of),
            Binary::Mod if a.factor % divisor()? == 0 => {
                a.rest.plus(-divisor()?, &a.rest.over(divisor()?)?).map(Form::of)
            }
            _ => None,
        }
    }

    fn mentions_binder(&self, expr: &Expr) -> bool {
        let is_ours = |var: &Var| self.0.iter().any(|(own, _)| own == var);
        expr.contains(|term| matches!(term, Term::Var(var) if is_ours(var)))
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

/// The elements of a list that has them written out, one by one.
pub(super) fn plain_items(list: &List) -> Option<Vec<&Expr>> {
    items(list).filter(|_| list.0.iter().all(|piece| matches!(piece, Piece::Item(_))))
}
