//! Conditions that pick out positions: `legal`, the premise of a claim, and a filter.
//!
//! One that picks nothing, or that was written for another order of unordered coordinates than
//! the ascending one, makes true statements out of false ones. Nothing here bears on a proof.

use std::time::Duration;

use grundy_base::{Budget, Error, Int, Result, show_position};
use grundy_kernel::{Proof, Proved, Reading, Step, Theory, Topic, Verifier};
use grundy_language::{Claim, Compare, Evaluator, Expr, Fold, Group, Rules, Term};
use grundy_tables::{Engine, Range, Settings};

use crate::evidence::{Claims, Effort, Subject, on_clock, small_game};
use crate::needs::numeration;
use crate::verdict::Verdict;

const SAMPLES: u64 = 2000;
const FIRST_POSITIONS: Effort = (&[10.0, 100.0, 3e3], Duration::from_millis(500));
/// A condition that takes longer than this to look into is let through.
const PATIENCE: Duration = Duration::from_secs(3);

/// Refuses rules without a position, and a `legal` that was written for another order.
pub fn check_legal(rules: &Rules, budget: &Budget) -> Result<()> {
    let Some(last) = rules.legal.last() else { return Ok(()) };
    let conditions: Vec<Expr> = rules.legal.iter().map(|legal| legal.condition.clone()).collect();
    (1..=conditions.len()).try_for_each(|end| check_order(rules, &conditions[..end], budget))?;
    let settings = Settings { budget: budget.within(PATIENCE).unobserved(), ..Settings::default() };
    if is_met(rules, &Expr::constant(1, &last.span), &settings) == Some(false) {
        return Err(Error::input("the game has no position")
            .at(&last.span)
            .hint("a position is a tuple of natural numbers that meets every `legal`"));
    }
    Ok(())
}

/// Refuses conditions that, taken together, fit two unequal coordinates of a group only where the
/// earlier is the larger. With `unordered x, y`, both `x > y` and `y == 0` are such.
pub fn check_order(rules: &Rules, conditions: &[Expr], budget: &Budget) -> Result<()> {
    let Some(last) = conditions.last() else { return Ok(()) };
    let condition = Expr::all(conditions.iter().flat_map(conjuncts), last.span());
    if rules.groups_ordered_by(&condition).is_empty() {
        return Ok(());
    }
    let budget = budget.within(PATIENCE).unobserved();
    let found = other_order(rules, &condition, &budget);
    let Some((group, [earlier, later], tuple)) = found else { return Ok(()) };
    let [earlier, later] = [earlier, later].map(|k| &rules.coordinates[k]);
    Err(Error::input(format!(
        "this can be read in two ways: where {earlier} and {later} differ, it is true only with \
         {earlier} > {later}, as at {}",
        show_position(&tuple)
    ))
    .at(last.span())
    .hint(format!(
        "`{}` puts every position in the order {}, so that is never looked at",
        group.span.text(),
        rules.show_order(group)
    ))
    .hint("write the condition for that order, or for any order with `min`, `max` or `or`"))
}

/// Whether a claim that is proved is shown to have a premise that no position meets.
pub fn is_vacuous(proved: &Proved, claim: &Claim, settings: &Settings) -> bool {
    let (file, settings) = (proved.file(), on_clock(settings, settings.budget.unobserved()));
    let premise = premise_of(claim);
    if !premise.contains(Term::is_about_play)
        && let Some(is_met) = is_met(file.rules(), &premise, &settings)
    {
        return !is_met;
    }
    let unmet = [Claim { name: claim.name.clone(), condition: premise.negated() }];
    let (tables, mut verdicts) = (Claims(file, &unmet), [Verdict::open()]);
    // Most premises are met among the first positions, sooner than the rules could be compiled.
    let plain = Settings { engine: Engine::Plain, ..settings.clone() };
    if tables.gather(FIRST_POSITIONS, &mut verdicts, &plain).is_err() || !verdicts[0].is_open() {
        return false;
    }
    match Range::whole(file.rules()).filter(|_| *proved.proof() == Proof::Exhaustion) {
        Some(whole) => {
            tables.refute_on(&whole, &mut verdicts, &settings).is_ok() && verdicts[0].is_open()
        }
        None => Verifier::resume(proved, &settings.budget)
            .and_then(|mut verifier| verifier.require(&Step::Claim(unmet[0].clone())))
            .is_ok(),
    }
}

/// The condition under which a claim asserts anything.
pub(crate) fn premise_of(claim: &Claim) -> Expr {
    let span = claim.condition.span();
    Expr::fold(
        Fold::Any,
        claim.premises().into_iter().map(|premises| Expr::all(premises, span)),
        span,
    )
}

/// The parts of a conjunction that speak of the coordinates alone.
pub(crate) fn conjuncts(condition: &Expr) -> Vec<Expr> {
    condition.conjuncts().into_iter().filter(|own| !own.contains(Term::is_about_play)).collect()
}

/// Two neighbours in a group that `condition` lets differ only in descending order, and a tuple
/// that meets it although its ascending form does not.
fn other_order<'a>(
    rules: &'a Rules,
    condition: &Expr,
    budget: &Budget,
) -> Option<(&'a Group, [usize; 2], Vec<Int>)> {
    let neighbours =
        |group: &'a Group| group.members.windows(2).map(move |k| (group, [k[0], k[1]]));
    let mut open: Vec<_> =
        rules.groups_ordered_by(condition).into_iter().flat_map(neighbours).collect();
    let meets = |tuple: &[Int]| Evaluator::new(tuple, budget).truth(condition).unwrap_or(false);
    let ascending = |tuple: &[Int]| {
        let mut sorted = tuple.to_vec();
        rules.sort(&mut sorted);
        sorted
    };
    let mut missed = Vec::new();
    for tuple in samples(rules, condition) {
        if open.is_empty() || budget.check_time().is_err() {
            return None;
        }
        let sorted = ascending(&tuple);
        if meets(&sorted) {
            open.retain(|(_, [a, b])| sorted[*a] == sorted[*b]);
        } else if meets(&tuple) {
            missed.push(tuple);
        }
    }

    let span = condition.span();
    let coordinate = |k| Expr::new(Term::Coord(k), span.clone());
    let compare = |sign, [a, b]: [usize; 2]| {
        Expr::new(Term::Compare(sign, coordinate(a), coordinate(b)), span.clone())
    };
    let tuples = Rules { groups: Vec::new(), legal: Vec::new(), ..rules.clone() };
    let ask = |more: Vec<Expr>| {
        example(&tuples, &Expr::all(more.into_iter().chain([condition.clone()]), span), budget)
    };
    open.into_iter().find_map(|(group, pair @ [a, b])| {
        let sampled = missed.iter().find(|tuple| tuple[a] > tuple[b]).cloned();
        let tuple = sampled.or_else(|| ask(vec![compare(Compare::Greater, pair)]).ok()?)?;
        let order = rules.groups.iter().flat_map(neighbours);
        let order = order.map(|(_, other)| {
            compare(if other == pair { Compare::Less } else { Compare::LessEq }, other)
        });
        // Where automata cannot express the condition, the samples have the last word.
        let fits = meets(&ascending(&tuple)) || matches!(ask(order.collect()), Ok(Some(_)));
        (!fits && budget.check_time().is_ok()).then_some((group, pair, tuple))
    })
}

/// Whether some position meets a condition on the coordinates; `None` if that was not settled.
pub(crate) fn is_met(rules: &Rules, condition: &Expr, settings: &Settings) -> Option<bool> {
    let (budget, span) = (&settings.budget, condition.span());
    let legal = rules.legal.iter().map(|legal| legal.condition.clone());
    let brief = budget.within(PATIENCE / 4);
    let mut tuples = samples(rules, &Expr::all(legal.chain([condition.clone()]), span))
        .take_while(|_| brief.check_time().is_ok());
    if tuples.any(|mut tuple| {
        rules.admit(&mut tuple, &brief).unwrap_or(false)
            && Evaluator::new(&tuple, &brief).truth(condition).unwrap_or(false)
    }) {
        return Some(true);
    }
    if let Some(whole) = small_game(rules) {
        let still = Rules { moves: Vec::new(), ..rules.clone() };
        let unmet = Claim { name: String::new(), condition: condition.negated() };
        let check = grundy_tables::check(&still, &whole, &[unmet], settings).ok()?;
        return Some(check.claims[0].counterexample.is_some());
    }
    example(rules, condition, budget).ok().map(|found| found.is_some())
}

/// The first position that meets a condition, by automata.
pub(crate) fn example(
    rules: &Rules,
    condition: &Expr,
    budget: &Budget,
) -> Result<Option<Vec<Int>>> {
    let unmet = [Claim { name: String::new(), condition: condition.negated() }];
    let mut theory = Theory::new(rules, numeration(rules, &unmet, budget), budget);
    let mut obligations = theory.obligations(&Step::Positions(Reading::AsWritten))?;
    // Only ascending forms are asked about, and there `legal` is right as it is written.
    obligations.retain(|obligation| obligation.topic != Topic::Symmetry);
    obligations.extend(theory.obligations(&Step::Claim(unmet[0].clone()))?);
    let Some(broken) = theory.first_broken(&obligations)? else { return Ok(None) };
    theory.refuse_undefined(&obligations[broken])?;
    theory.witness(obligations[broken].violation).map(Some)
}

/// Tuples of growing size, of which the later ones draw on the numbers that the condition names.
fn samples(rules: &Rules, condition: &Expr) -> impl Iterator<Item = Vec<Int>> + use<> {
    let mut named = Vec::new();
    condition
        .walk(&mut |expr| named.extend(expr.as_constant().filter(|c| **c > Int::ZERO).cloned()));
    let (dimension, mut random) = (rules.dimension(), fastrand::Rng::with_seed(1));
    (0..SAMPLES).map(move |round| {
        let draw = |_| match random.choice(&named) {
            Some(number) if round > SAMPLES / 4 && random.bool() => number + random.i64(-1..=1),
            _ => Int::from(random.u64(..=round.isqrt() / (1 + round % 4))),
        };
        let mut tuple: Vec<Int> = (0..dimension).map(draw).collect();
        // Chance alone would not give a long tuple that falls, as a partition does, or one that
        // rises throughout, as `distinct` asks.
        match round % 5 {
            1 => tuple.sort_by(|a, b| b.cmp(a)),
            2 => {
                tuple.sort();
                tuple.iter_mut().enumerate().for_each(|(place, number)| *number += place);
            }
            _ => {}
        }
        tuple
    })
}
