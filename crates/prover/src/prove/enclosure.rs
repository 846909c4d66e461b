//! A small part of a game that holds given positions, and that play cannot leave.
//!
//! The least such part may need no finite description, and tables need a condition that they can
//! evaluate. So each case of the premise gets all the bounds on coordinates and their differences
//! that it meets, and a move that breaks one of them loosens it.

use grundy_base::{Budget, Int, Result};
use grundy_kernel::logic::Formula;
use grundy_kernel::translate::Linear;
use grundy_kernel::{Theory, Verifier};
use grundy_language::{Binary, Compare, Evaluator, Expr, Fold, Term};

use crate::premise::conjuncts;
use crate::refute::least_move;

/// A bound that is broken more often than this is given up.
const MAX_LOOSENINGS: usize = 3;
/// In the work of automata.
const MAX_WORK: u64 = 400_000_000;

/// Says that a number is at most a constant.
struct Bound {
    number: Expr,
    most: Int,
    loosened: usize,
}

/// The condition for the part, unless that is the whole game. The moves have to be defined.
pub(super) fn enclosure(premise: &Expr, verifier: &mut Verifier) -> Result<Option<Expr>> {
    let (theory, span) = (verifier.theory(), premise.span());
    theory.allow(MAX_WORK);
    let mut cases =
        disjuncts(premise).iter().map(|case| bounds(theory, case)).collect::<Result<Vec<_>>>()?;
    let budget = theory.budget();
    loop {
        let conditions =
            cases.iter().map(|case| Expr::all(case.iter().map(Bound::condition), span));
        let part = Expr::fold(Fold::Any, conditions, span);
        let outside = ascending_with(theory, &part.negated())?;
        if !theory.is_satisfiable(outside)? {
            return Ok(None);
        }
        let Some([before, after]) = leaving_move(theory, &part)? else { return Ok(Some(part)) };
        let holds = |case: &&mut Vec<Bound>| case.iter().all(|bound| bound.is_met(&before, budget));
        let Some(case) = cases.iter_mut().find(holds) else { return Ok(None) };
        let broken = case.iter().filter(|bound| !bound.is_met(&after, budget)).count();
        case.retain_mut(|bound| bound.is_met(&after, budget) || bound.loosen(&after, budget));
        // Where a condition is undefined, automata and evaluation need not agree.
        if broken == 0 {
            return Ok(None);
        }
    }
}

impl Bound {
    fn condition(&self) -> Expr {
        self.number.compare(Compare::LessEq, &Expr::constant(self.most.clone(), self.number.span()))
    }

    fn is_met(&self, position: &[Int], budget: &Budget) -> bool {
        Evaluator::new(position, budget)
            .number(&self.number)
            .is_ok_and(|number| number <= self.most)
    }

    /// Says whether it is still worth keeping.
    fn loosen(&mut self, position: &[Int], budget: &Budget) -> bool {
        let Ok(number) = Evaluator::new(position, budget).number(&self.number) else {
            return false;
        };
        (self.most, self.loosened) = (number, self.loosened + 1);
        self.loosened <= MAX_LOOSENINGS
    }
}

fn disjuncts(condition: &Expr) -> Vec<Expr> {
    match condition.term() {
        Term::Fold(fold @ (Fold::Any | Fold::All), list)
            if let Some(items) =
                list.items().filter(|items| *fold == Fold::Any || items.len() == 1) =>
        {
            items.into_iter().flat_map(disjuncts).collect()
        }
        _ => vec![condition.clone()],
    }
}

/// The bounds that hold wherever a condition does, but not at all positions.
fn bounds(theory: &mut Theory, case: &Expr) -> Result<Vec<Bound>> {
    let (rules, span, tuple) = (theory.rules(), case.span(), theory.tuple());
    let (inside, anywhere) =
        (ascending_with(theory, case)?, ascending_with(theory, &Expr::constant(1, span))?);
    let own = conjuncts(case).into_iter().map(|part| Bound {
        number: part.negated(),
        most: Int::ZERO,
        loosened: MAX_LOOSENINGS,
    });
    let mut bounds = Vec::from_iter(own);
    for (first, second) in
        (rules.varying..tuple.len()).flat_map(|k| (0..tuple.len()).map(move |other| (k, other)))
    {
        let (mut number, mut linear) = (Expr::coordinate(first, span), tuple[first].clone());
        if first != second {
            (number, linear) = (
                number.binary(Binary::Sub, &Expr::coordinate(second, span)),
                linear.minus(&tuple[second]),
            );
        }
        if let Some(most) = greatest(theory, inside, &linear)?
            && greatest(theory, anywhere, &linear)?.is_none_or(|everywhere| everywhere > most)
        {
            bounds.push(Bound { number, most, loosened: 0 });
        }
    }
    Ok(bounds)
}

/// The least natural number that `number` never exceeds where a formula holds.
fn greatest(theory: &mut Theory, formula: Formula, number: &Linear) -> Result<Option<Int>> {
    let (coordinates, most) = (theory.coordinates().to_vec(), theory.value());
    let exceeds = theory.translator.compare_numbers(Compare::Greater, number, &most.into());
    let both = theory.logic().and([formula, exceeds]);
    let sometimes = theory.logic().exists(&coordinates, both);
    let never = theory.logic().not(sometimes);
    Ok(theory.least(never, &[most])?.and_then(|mut least| least.pop()))
}

/// Says that the coordinates are a position in ascending form that meets a condition.
fn ascending_with(theory: &mut Theory, condition: &Expr) -> Result<Formula> {
    let both = [theory.meets(&theory.tuple(), condition)?, theory.is_position()];
    let ascends = theory.ascends();
    Ok(theory.logic().and(both.into_iter().chain(ascends)))
}

/// The ascending forms before and after a move out of a part.
fn leaving_move(theory: &mut Theory, part: &Expr) -> Result<Option<[Vec<Int>; 2]>> {
    let inside = |theory: &mut Theory, tuple: &[Linear]| {
        let ascending = theory.translator.ascending(tuple);
        theory.meets(&ascending, part)
    };
    let from = [inside(theory, &theory.tuple())?, theory.is_position()];
    for branch in theory.cases().iter().flat_map(|case| &case.branches) {
        for (present, option) in &branch.parts {
            let (stays, is_move) = (inside(theory, option)?, theory.is_move(branch));
            let leaves = theory.logic().unless(*present, stays);
            let all =
                theory.logic().and([&from[..], &branch.scope.guards, &[leaves, is_move]].concat());
            if theory.is_satisfiable(all)? {
                return least_move(theory, all, option).map(Some);
            }
        }
    }
    Ok(None)
}
