//! The options of a position whose binders may run over more numbers than could ever be tried.
//!
//! A long range is halved again and again, and a half is dropped where [`Hulls`] show that it holds
//! no move, or none with the wanted result. What is left goes to the exact evaluator, which alone
//! says that something is a move.

use grundy_base::{Budget, Int, Result};
use grundy_language::{Case, Clause, Evaluator, Expr, Part, Rules, Var};

use super::hull::{Hull, Hulls};

/// A range of at most so many numbers is not halved.
pub(super) const SHORT: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct Walk<'a> {
    pub rules: &'a Rules,
    pub budget: &'a Budget,
    /// Options that lack one of these parts may be passed over.
    pub wanted: &'a [Vec<Int>],
    /// Whether long ranges are taken from the top.
    pub downwards: bool,
    /// Whether to go on past a guard that fails, and report it.
    pub unguarded: bool,
}

/// Gets the parts of an option, end to end, and the first guard that failed on the way to it.
type Visit<'a> = dyn FnMut(&[Int], Option<&Expr>) -> Result<bool> + 'a;

impl<'a> Walk<'a> {
    pub fn new(rules: &'a Rules, budget: &'a Budget) -> Self {
        Self { rules, budget, wanted: &[], downwards: false, unguarded: false }
    }

    /// As [`Rules::for_each_option`].
    pub fn for_each_option(
        &self,
        position: &[Int],
        visit: &mut dyn FnMut(usize, &[Int]) -> Result<bool>,
    ) -> Result<bool> {
        self.for_each_case(position, &mut |index, case, arranged| {
            self.options(case, arranged, &mut |option, _| visit(index, option))
        })
    }

    /// Visits every case, with the index of its move, in every arrangement that it tells apart.
    pub fn for_each_case(
        &self,
        position: &[Int],
        visit: &mut impl FnMut(usize, &Case, &[Int]) -> Result<bool>,
    ) -> Result<bool> {
        for (index, family) in self.rules.moves.iter().enumerate() {
            for case in &family.cases {
                let go_on = self.rules.for_each_arrangement(case, position, &mut |arranged| {
                    self.budget.check_time()?;
                    visit(index, case, arranged)
                });
                if !go_on.map_err(|error| error.in_position(position))? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    pub fn options(&self, case: &Case, arranged: &[Int], visit: &mut Visit) -> Result<bool> {
        self.descend(case, &case.clauses, &mut Evaluator::new(arranged, self.budget), None, visit)
    }

    fn descend(
        &self,
        case: &Case,
        clauses: &[Clause],
        evaluator: &mut Evaluator,
        failed: Option<&Expr>,
        visit: &mut Visit,
    ) -> Result<bool> {
        let Some((first, rest)) = clauses.split_first() else {
            let mut parts = Vec::new();
            let is_move = self.rules.result(case, evaluator, self.budget, &mut parts)?;
            return Ok(!is_move || visit(&parts, failed)?);
        };
        let (var, low, bound) = match first {
            Clause::Range { var, low, high } => (*var, low, high),
            Clause::If(guard) if self.unguarded => {
                let failed = failed.or((!evaluator.truth(guard)?).then_some(guard));
                return self.descend(case, rest, evaluator, failed, visit);
            }
            _ => {
                return evaluator.each(&clauses[..1], &mut |inner| {
                    self.descend(case, rest, inner, failed, visit)
                });
            }
        };
        let low = evaluator.number(low)?.max(Int::ZERO);
        let whole = Hull { low, high: evaluator.number(bound)? };
        // The stack holds two numbers for each binary digit of the bound.
        let words = whole.high.as_sign_words().1.len() as u64;
        self.budget.check_memory(words * words * 1024)?;
        let mut stack = vec![whole];
        while let Some(range) = stack.pop() {
            self.budget.check_time()?;
            if &range.high - &range.low < Int::from(SHORT) {
                let [low, high] = [range.low, range.high].map(|n| Expr::constant(n, bound.span()));
                let go_on = evaluator.each(&[Clause::Range { var, low, high }], &mut |inner| {
                    self.descend(case, rest, inner, failed, visit)
                })?;
                if !go_on {
                    return Ok(false);
                }
            } else if self.is_promising(case, rest, evaluator, var, &range) {
                let middle: Int = (&range.low + &range.high) >> 1;
                let upper = Hull { low: &middle + 1, high: range.high };
                let lower = Hull { low: range.low, high: middle };
                stack.extend(if self.downwards { [lower, upper] } else { [upper, lower] });
            }
        }
        Ok(true)
    }

    /// False only if no value of `var` in `range` gives a move that is wanted.
    fn is_promising(
        &self,
        case: &Case,
        rest: &[Clause],
        evaluator: &mut Evaluator,
        var: Var,
        range: &Hull,
    ) -> bool {
        let open = vec![(var, Some(range.clone()))];
        let mut hulls = Hulls { evaluator, open, coordinates: None };
        for clause in rest {
            match clause {
                Clause::If(guard) if !self.unguarded && hulls.truth(guard) == Some(false) => {
                    return false;
                }
                Clause::Range { var, low, high } => {
                    let low = hulls.of(low).map_or(Int::ZERO, |low| low.low.max(Int::ZERO));
                    let range = hulls.of(high).map(|high| Hull { low, high: high.high });
                    if range.as_ref().is_some_and(|range| range.low > range.high) {
                        return false;
                    }
                    hulls.open.push((*var, range));
                }
                Clause::In { var, .. }
                | Clause::Lists { var, .. }
                | Clause::Endless { var, .. } => hulls.open.push((*var, None)),
                Clause::If(_) | Clause::Options { .. } => {}
            }
        }
        let parts: Vec<_> = case.parts.iter().map(|part| self.bounds(part, &mut hulls)).collect();
        let may_be = |part: &Option<Vec<Hull>>, wanted: &[Int]| {
            part.as_ref().is_none_or(|part| part.iter().zip(wanted).all(|(a, b)| a.holds(b)))
        };
        self.wanted.iter().all(|wanted| parts.iter().any(|part| may_be(part, wanted)))
            && parts.into_iter().flatten().all(|part| self.may_be_position(part, &mut hulls))
    }

    /// Bounds on the ascending form of a part, if it is always there and they are known.
    fn bounds(&self, part: &Part, hulls: &mut Hulls) -> Option<Vec<Hull>> {
        let ends = part.coordinates.iter().map(|coordinate| {
            let hull = part.clauses.is_empty().then(|| hulls.of(coordinate))??;
            Some((hull.low, hull.high))
        });
        let (mut lows, mut highs): (Vec<_>, Vec<_>) = ends.collect::<Option<_>>()?;
        // The k-th least number lies between the k-th least of the lows and that of the highs.
        self.rules.sort(&mut lows);
        self.rules.sort(&mut highs);
        Some(lows.into_iter().zip(highs).map(|(low, high)| Hull { low, high }).collect())
    }

    fn may_be_position(&self, part: Vec<Hull>, hulls: &mut Hulls) -> bool {
        if part.iter().any(|coordinate| coordinate.high < Int::ZERO) {
            return false;
        }
        let mut hulls =
            Hulls { evaluator: hulls.evaluator, open: Vec::new(), coordinates: Some(part) };
        self.rules.legal.iter().all(|legal| hulls.truth(&legal.condition) != Some(false))
    }
}
