//! Bounds on an expression while some binders are still open, for numbers of any size.
//!
//! The intervals of `grundy-search` have ends of 128 bits, which keeps that trusted code small and
//! fast. Here a pile may have a hundred digits, and only the speed of a search depends on a bound.

use grundy_base::Int;
use grundy_language::arithmetic::binary;
use grundy_language::{Binary, Compare, Evaluator, Expr, Fold, Term, Unary, Var};

/// Every value that the expression can take lies from `low` to `high`.
#[derive(Clone, Debug)]
pub(super) struct Hull {
    pub low: Int,
    pub high: Int,
}

impl Hull {
    fn point(value: Int) -> Self {
        Self { low: value.clone(), high: value }
    }

    fn of_truth(truth: Option<bool>) -> Self {
        Self { low: (truth == Some(true)).into(), high: (truth != Some(false)).into() }
    }

    pub fn holds(&self, value: &Int) -> bool {
        self.low <= *value && *value <= self.high
    }

    fn truth(&self) -> Option<bool> {
        if self.holds(&Int::ZERO) { (self.low == self.high).then_some(false) } else { Some(true) }
    }
}

/// What is not open is worked out exactly. `None` stands for a value of which nothing is known.
pub(super) struct Hulls<'a, 'b> {
    pub evaluator: &'a mut Evaluator<'b>,
    pub open: Vec<(Var, Option<Hull>)>,
    /// Takes the place of the evaluator's coordinates.
    pub coordinates: Option<Vec<Hull>>,
}

impl Hulls<'_, '_> {
    pub fn truth(&mut self, expr: &Expr) -> Option<bool> {
        self.of(expr)?.truth()
    }

    pub fn of(&mut self, expr: &Expr) -> Option<Hull> {
        let is_open = |term: &Term| match term {
            Term::Var(var) => self.open.iter().any(|(open, _)| open == var),
            Term::Coord(_) => self.coordinates.is_some(),
            _ => false,
        };
        if !expr.contains(is_open) {
            return self.evaluator.number(expr).ok().map(Hull::point);
        }
        match expr.term() {
            Term::Var(var) => self.open.iter().rev().find(|(open, _)| open == var)?.1.clone(),
            Term::Coord(index) => self.coordinates.as_ref()?.get(*index).cloned(),
            Term::Unary(Unary::Not, a) => Some(Hull::of_truth(self.truth(a).map(|a| !a))),
            Term::Unary(Unary::Neg, a) => self.of(a).map(|a| Hull { low: -a.high, high: -a.low }),
            Term::Binary(op, a, b) => operate(*op, self.of(a)?, self.of(b)?),
            Term::Compare(op, a, b) => {
                Some(Hull::of_truth(compare(*op, &self.of(a)?, &self.of(b)?)))
            }
            Term::If(condition, a, b) => match self.truth(condition) {
                Some(truth) => self.of(if truth { a } else { b }),
                None => {
                    let (a, b) = (self.of(a)?, self.of(b)?);
                    Some(Hull { low: a.low.min(b.low), high: a.high.max(b.high) })
                }
            },
            Term::Fold(fold, list) => self.fold(*fold, &list.items()?),
            _ => None,
        }
    }

    fn fold(&mut self, fold: Fold, items: &[&Expr]) -> Option<Hull> {
        let mut is_false = |item: &&Expr| self.truth(item) == Some(false);
        let join: fn(Int, Int) -> Int = match fold {
            Fold::All => return items.iter().any(&mut is_false).then(|| Hull::point(Int::ZERO)),
            Fold::Any => return items.iter().all(&mut is_false).then(|| Hull::point(Int::ZERO)),
            Fold::Sum => |a, b| a + b,
            Fold::Min => Int::min,
            Fold::Max => Int::max,
            Fold::Nimsum | Fold::Gcd | Fold::Len => return None,
        };
        let hulls: Vec<Hull> = items.iter().map(|item| self.of(item)).collect::<Option<_>>()?;
        hulls
            .into_iter()
            .reduce(|a, b| Hull { low: join(a.low, b.low), high: join(a.high, b.high) })
    }
}

fn operate(op: Binary, a: Hull, b: Hull) -> Option<Hull> {
    // These are monotone in each operand, so their extremes lie at the corners.
    let is_monotone = match op {
        Binary::Add | Binary::Sub | Binary::Mul => true,
        Binary::Div => !b.holds(&Int::ZERO),
        Binary::Shl | Binary::Shr => b.low >= Int::ZERO,
        Binary::Pow => a.low > Int::ZERO && b.low >= Int::ZERO,
        Binary::Mod if b.low > Int::ZERO => return Some(Hull { low: Int::ZERO, high: b.high - 1 }),
        Binary::Mod | Binary::BitAnd | Binary::BitOr | Binary::Xor => false,
    };
    if !is_monotone {
        return None;
    }
    let corners = [(&a.low, &b.low), (&a.low, &b.high), (&a.high, &b.low), (&a.high, &b.high)];
    let corners = corners.iter().map(|&(a, b)| binary(op, a.clone(), b.clone()).ok());
    let corners: Vec<Int> = corners.collect::<Option<_>>()?;
    Some(Hull { low: corners.iter().min()?.clone(), high: corners.into_iter().max()? })
}

fn compare(op: Compare, a: &Hull, b: &Hull) -> Option<bool> {
    let (least, most) = (&a.low - &b.high, &a.high - &b.low);
    let truth = op.holds(&least, &Int::ZERO);
    // The truth can change only where the difference passes zero.
    let nearest_zero = Int::ZERO.clamp(least, most.clone());
    [nearest_zero, most].iter().all(|other| op.holds(other, &Int::ZERO) == truth).then_some(truth)
}
