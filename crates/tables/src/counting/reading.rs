//! A question, read as one about the values of the positions in a box.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use grundy_base::{Error, Int, Result};
use grundy_language::{Binary, Compare, Evaluator, Expr, Fold, Rules, Term, Unary};
use grundy_search::range::Range;

use super::spectrum::Weight;
use super::{Question, Rows};
use crate::selector::Settings;

pub(super) struct Reading<'a> {
    /// What the range and the filter leave of each coordinate.
    pub sides: Vec<RangeInclusive<i128>>,
    /// The rest of the filter, which like `by` speaks of the value alone.
    conditions: Vec<Expr>,
    by: &'a Expr,
    /// The summand is the coordinates with these factors, plus an expression in the value.
    factors: BTreeMap<usize, Int>,
    rest: Expr,
}

impl<'a> Reading<'a> {
    pub fn new(question: &'a Question, range: &Range) -> Result<Self> {
        if !range.fills_box() {
            return Err(Error::limit("the range is no box"));
        }
        let mut sides = Vec::from_iter(range.bounds().iter().map(|&max| 0..=i128::from(max)));
        let mut conditions = Vec::new();
        for condition in question.filter.iter().flat_map(Expr::conjuncts) {
            // A table tries the earlier conditions outside these bounds too, and might fail there.
            match bounds(&condition).filter(|_| conditions.iter().all(never_fails)) {
                Some((k, low, high)) => {
                    sides[k] = low.max(*sides[k].start())..=high.min(*sides[k].end());
                }
                None => conditions.push(about_the_value(&condition)?.clone()),
            }
        }
        let (by, span) = (about_the_value(&question.by)?, question.by.span());
        let summand = question.summand.clone().unwrap_or_else(|| Expr::constant(0, span));
        let (factors, rest) = match with_plus(&summand).as_linear() {
            Some((factors, constant)) => (factors, Expr::constant(constant, span)),
            None => (BTreeMap::new(), about_the_value(&summand)?.clone()),
        };
        Ok(Self { sides, conditions, by, factors, rest })
    }

    /// Those of the coordinates of a summand, which have to be the same in each copy.
    pub fn factors(&self, copies: &[Vec<usize>]) -> Result<Vec<Int>> {
        let factor = |k| self.factors.get(k).cloned().unwrap_or_default();
        let mut each =
            Vec::from_iter(copies.iter().map(|own| Vec::from_iter(own.iter().map(factor))));
        each.dedup();
        let only = each.pop().filter(|_| each.is_empty());
        only.ok_or_else(|| Error::limit("the sum tells unordered coordinates apart"))
    }

    /// The answer, given the positions of the box by their values.
    pub fn rows(&self, rules: &Rules, weights: Vec<Weight>, settings: &Settings) -> Result<Rows> {
        let (mut rows, budget) = (Rows::new(), &settings.budget);
        let filter = Expr::all(self.conditions.clone(), self.by.span());
        let anywhere = vec![Int::ZERO; rules.dimension()];
        for (value, Weight { count, sum }) in weights.into_iter().enumerate() {
            let mut oracle = |_: &[Int]| Ok(Int::from(value));
            let mut evaluator = Evaluator::new(&anywhere, budget).with_values(rules, &mut oracle);
            if !count.is_zero() && evaluator.truth(&filter)? {
                let row = rows.entry(evaluator.number(self.by)?).or_default();
                row.1 += sum + evaluator.number(&self.rest)? * &count;
                row.0 += count;
            }
            budget.check_time()?;
            if rows.len() as u64 > Question::most_rows(settings) {
                return Err(Error::limit("the counts have more rows than fit in memory"));
            }
        }
        Ok(rows)
    }
}

fn about_the_value(expr: &Expr) -> Result<&Expr> {
    match expr.contains(|term| matches!(term, Term::Coord(_)) || term.looks_around()) {
        true => Err(Error::limit("a sum of games is counted by its value alone").at(expr.span())),
        false => Ok(expr),
    }
}

fn never_fails(condition: &Expr) -> bool {
    !condition.contains(|term| {
        !matches!(
            term,
            Term::Grundy | Term::Const(_) | Term::Compare(..) | Term::Unary(Unary::Not, _)
        )
    })
}

/// The coordinate that a comparison bounds, with its least and its greatest value.
fn bounds(condition: &Expr) -> Option<(usize, i128, i128)> {
    let Term::Compare(op, a, b) = condition.term() else { return None };
    let (mut terms, constant) = a.binary(Binary::Sub, b).as_linear()?;
    let (k, factor) = terms.pop_first().filter(|_| terms.is_empty())?;
    let sign = i8::try_from(factor).ok().filter(|sign| matches!(sign, 1 | -1))?;
    // Every coordinate lies well within this.
    let far = 1i128 << 100;
    let root = i128::try_from((-constant * sign).clamp((-far).into(), far.into())).ok()?;
    let [below, at, above] = [-sign, 0, sign].map(|difference| op.holds(&difference, &0));
    let low = if below { -far } else { root + i128::from(!at) };
    let high = if above { far } else { root - i128::from(!at) };
    (*op != Compare::NotEqual).then_some((k, low, high))
}

/// With `+` in place of each `sum` of a fixed list.
fn with_plus(expr: &Expr) -> Expr {
    expr.replacing(&|inner| {
        let Term::Fold(Fold::Sum, list) = inner.term() else { return None };
        list.items()?.into_iter().map(with_plus).reduce(|a, b| a.binary(Binary::Add, &b))
    })
}
