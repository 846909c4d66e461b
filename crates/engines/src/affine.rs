//! Reads sums and constant multiples, for every kind of affine form.

use grundy_language::{Binary, Expr, Fold, Term, Unary};

pub(crate) trait Affine: Sized {
    /// `self + factor * other`, unless that is too large.
    fn plus(&self, factor: i64, other: &Self) -> Option<Self>;

    fn as_constant(&self) -> Option<i64>;

    /// Adds `term` to this form, if it is a linear combination of operands that `read` knows.
    fn plus_term(self, term: &Term, read: impl Fn(&Expr) -> Option<Self>) -> Option<Self> {
        let add = |sum: Self, item| sum.plus(1, &read(item)?);
        match term {
            Term::Unary(Unary::Neg, a) => self.plus(-1, &read(a)?),
            Term::Binary(Binary::Add, a, b) => add(add(self, a)?, b),
            Term::Binary(Binary::Sub, a, b) => add(self, a)?.plus(-1, &read(b)?),
            Term::Binary(Binary::Mul, a, b) => match (read(a)?, read(b)?) {
                (a, b) if let Some(factor) = a.as_constant() => self.plus(factor, &b),
                (a, b) => self.plus(b.as_constant()?, &a),
            },
            Term::Fold(Fold::Sum, list) => list.items()?.into_iter().try_fold(self, add),
            _ => None,
        }
    }
}
