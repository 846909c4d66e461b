//! Shows from the form of the moves that they are defined everywhere, and that play ends.
//!
//! The measure is the number of coordinates that are not 0, and then their sum.

use grundy_language::{Binary, Case, Clause, Compare, Expr, Fold, Rules, Term, Var};
use grundy_search::{Enclosure, INFINITY, Interval};

use crate::planner::Site;

/// Whether `legal` and the cases of `sites` are defined at every tuple, and lower the measure.
/// Without `may_merge`, they must not raise any coordinate.
pub(super) fn is_shown(rules: &Rules, sites: &[Site], may_merge: bool) -> bool {
    let anywhere = || Facts {
        coordinates: vec![Interval::new(0, INFINITY); rules.dimension()],
        binders: Vec::new(),
    };
    let mut cases = sites.chunk_by(|a, b| a.case_number == b.case_number);
    rules.legal.iter().all(|legal| anywhere().defined(&legal.condition).is_some())
        && cases.all(|sites| anywhere().descends(sites[0].case, may_merge) == Some(true))
}

/// What holds wherever the clauses so far are met.
struct Facts {
    coordinates: Vec<Interval>,
    /// Each binder with its values, and the most by which it exceeds each coordinate.
    binders: Vec<(Var, Interval, Vec<i128>)>,
}

impl Facts {
    /// `None` if something may be undefined.
    fn descends(mut self, case: &Case, may_merge: bool) -> Option<bool> {
        let axes = 0..self.coordinates.len();
        for clause in &case.clauses {
            match clause {
                Clause::If(condition) => {
                    self.defined(condition)?;
                    self.assume(condition);
                }
                Clause::Range { var, low, high } => {
                    let least = self.defined(low)?.low.max(0);
                    let values = Interval::new(least, self.defined(high)?.high.max(least));
                    let excess = axes.clone().map(|axis| self.excess(high, axis)).collect();
                    self.binders.push((*var, values, excess));
                }
                _ => return None,
            }
        }
        let (mut raises, mut fills, mut lowers, mut empties) = (false, false, false, false);
        for (axis, value) in case.single()?.iter().enumerate() {
            let (after, excess) = (self.defined(value)?, self.excess(value, axis));
            let may_be_empty = self.coordinates[axis].low == 0;
            raises |= excess > 0;
            fills |= excess > 0 && may_be_empty;
            lowers |= excess < 0;
            empties |= after.high <= 0 && !may_be_empty;
        }
        Some((lowers && !raises) || (may_merge && empties && !fills))
    }

    fn enclose(&self, expr: &Expr) -> Interval {
        let mut enclosure = Enclosure::new(&self.coordinates);
        self.binders.iter().for_each(|(var, values, _)| enclosure.bind(*var, *values));
        enclosure.of(expr)
    }

    fn defined(&self, expr: &Expr) -> Option<Interval> {
        Some(self.enclose(expr)).filter(|values| !values.may_be_undefined)
    }

    /// Takes lower bounds on coordinates from a condition that holds.
    fn assume(&mut self, condition: &Expr) {
        let (small, large, gap) = match condition.term() {
            Term::Fold(Fold::All, list) => {
                return list.items().into_iter().flatten().for_each(|item| self.assume(item));
            }
            Term::Compare(Compare::Less, a, b) | Term::Compare(Compare::Greater, b, a) => (a, b, 1),
            Term::Compare(Compare::LessEq, a, b) | Term::Compare(Compare::GreaterEq, b, a) => {
                (a, b, 0)
            }
            _ => return,
        };
        self.at_least(large, self.enclose(small).low + gap);
    }

    fn at_least(&mut self, expr: &Expr, least: i128) {
        match expr.term() {
            Term::Coord(axis) => {
                let side = &mut self.coordinates[*axis];
                *side = Interval::new(side.low.max(least), INFINITY);
            }
            Term::Fold(Fold::Min, list) => {
                list.items().into_iter().flatten().for_each(|item| self.at_least(item, least));
            }
            _ => {}
        }
    }

    /// A number that `expr` minus coordinate `axis` never exceeds. Finite ends of intervals are
    /// so small that what began as no bound stays far above 0.
    fn excess(&self, expr: &Expr, axis: usize) -> i128 {
        let excess = |expr: &Expr| self.excess(expr, axis);
        let by_form = match expr.term() {
            Term::Coord(own) if *own == axis => Some(0),
            Term::Var(var) => self.binders.iter().rfind(|b| b.0 == *var).map(|b| b.2[axis]),
            Term::Binary(Binary::Add, a, b) => {
                let sum = |a, b| excess(a).saturating_add(self.enclose(b).high);
                Some(sum(a, b).min(sum(b, a)))
            }
            Term::Binary(Binary::Sub, a, b) => Some(excess(a).saturating_sub(self.enclose(b).low)),
            Term::Binary(Binary::Div, a, b) => {
                let (dividend, divisor) = (self.enclose(a).low, self.enclose(b).low);
                let shrinks = dividend > 0 && divisor > 1;
                (dividend >= 0 && divisor > 0).then(|| excess(a) - i128::from(shrinks))
            }
            Term::Fold(Fold::Min, list) => {
                list.items().and_then(|all| all.into_iter().map(excess).min())
            }
            Term::Fold(Fold::Max, list) => {
                list.items().and_then(|all| all.into_iter().map(excess).max())
            }
            _ => None,
        };
        by_form.unwrap_or(INFINITY).min(self.enclose(expr).high - self.coordinates[axis].low)
    }
}
