//! Finds the invariants of a proof by summaries: take in one pile after another until no new
//! summary turns up.
//!
//! A sum never settles, so once it has passed a threshold it may be any larger number with the same
//! remainder. That loses how two sums compare, and so what is seen to last of that is kept.

use grundy_automata::{Automaton, Binary as Digits};
use grundy_base::{Error, Result};
use grundy_kernel::logic::{Formula, Logic, Var};
use grundy_kernel::translate::Linear;
use grundy_kernel::{Closure, Growth, Theory};
use grundy_language::Compare;

const MAX_ROUNDS: usize = 80;

/// What is still told apart of a summary.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Widening {
    pub threshold: u64,
    pub modulus: u64,
    /// Whether the invariants for useless piles know their greatest and least, and how often each
    /// binary digit comes.
    pub is_detailed: bool,
}

pub(super) fn invariant(
    theory: &mut Theory,
    closure: &Closure,
    widening: Widening,
) -> Result<Automaton> {
    let Closure { context, before, after, kinds, .. } = closure;
    let of_kind = |kind| Vec::from_iter((0..kinds.len()).filter(|&place| kinds[place] == kind));
    let (growing, [tracks, next_tracks]) =
        (of_kind(Growth::Sum), [before, after].map(|summary| [&context[..], summary].concat()));
    let forgets =
        !widening.is_detailed && context.iter().any(|var| !theory.coordinates().contains(var));
    let forgotten = of_kind(Growth::Extreme)
        .into_iter()
        .filter(|_| forgets)
        .flat_map(|place| [before[place], after[place]]);
    let forgotten = Vec::from_iter(forgotten);
    let digits = Vec::from_iter(of_kind(Growth::Digits).iter().map(|&place| before[place]));
    let [start, step] =
        &[closure.start, closure.step].map(|formula| theory.logic().exists(&forgotten, formula));
    let (facts, mut set) =
        (comparisons(theory, closure, &growing, *step)?, theory.automaton_of(*start, &tracks)?);
    for round in 0..MAX_ROUNDS {
        let holds = theory.accepts(&set, &tracks)?;
        let both = theory.logic().and([holds, *step]);
        let image = theory.logic().exists(before, both);
        let image = theory.automaton_of(image, &next_tracks)?;
        let reached = theory.accepts(&image, &tracks)?;
        let new = theory.logic().unless(reached, holds);
        if !theory.is_satisfiable(new)? {
            theory.budget().note(|| {
                format!(
                    "an invariant of {} states covers any number of piles, after {round}",
                    set.states()
                )
            });
            return Ok(set);
        }
        let mut union = theory.logic().or([holds, reached]);
        if forgets && !digits.is_empty() {
            union = with_any_digits(theory.logic(), union, before, &digits);
        }
        for &place in &growing {
            let automaton = theory.automaton_of(union, &tracks)?;
            let wider = widened(theory, &automaton, &tracks, context.len() + place, widening)?;
            union = theory.logic().or([union, wider]);
        }
        let union = theory.logic().and([union, facts]);
        set = theory.automaton_of(union, &tracks)?;
    }
    Err(Error::limit(format!("the summaries of the piles do not settle within {MAX_ROUNDS} piles")))
}

/// Says that a set has the tuple with a smaller number at `place` that is not told apart from its own.
fn widened(
    theory: &mut Theory,
    set: &Automaton,
    tracks: &[Var],
    place: usize,
    widening: Widening,
) -> Result<Formula> {
    let (mut arguments, own) = (tracks.to_vec(), tracks[place]);
    let [smaller, steps] =
        ["smaller", "steps"].map(|name| theory.logic().variable(name, own.anchor()));
    arguments[place] = smaller;
    let (holds, t) = (theory.accepts(set, &arguments)?, &mut theory.translator);
    let is_large = t.compare_numbers(
        Compare::GreaterEq,
        &smaller.into(),
        &Linear::constant(widening.threshold),
    );
    let sum = Linear::from(smaller).plus_times(&steps.into(), &widening.modulus.into());
    let is_sum = t.compare_numbers(Compare::Equal, &own.into(), &sum);
    let is_congruent = t.logic.exists(&[steps], is_sum);
    let all = t.logic.and([holds, is_large, is_congruent]);
    Ok(t.logic.exists(&[smaller], all))
}

/// Lets the `digits` of a summary have a binary 1 wherever one of them has in any summary of the set.
fn with_any_digits(logic: &mut Logic, set: Formula, summary: &[Var], digits: &[Var]) -> Formula {
    let place = logic.variable("place", digits[0].anchor());
    let has_one =
        Vec::from_iter(digits.iter().map(|&own| logic.binary(Digits::And, &[own, place, place])));
    let all = [logic.binary(Digits::Power, &[place]), logic.or(has_one)];
    let (has_one, rest) = (logic.and(all), logic.exists(digits, set));
    let in_set = logic.and([has_one, set]);
    let is_known = logic.exists(summary, in_set);
    let is_new = logic.unless(has_one, is_known);
    let has_new = logic.exists(&[place], is_new);
    logic.unless(rest, has_new)
}

/// That one sum is at most another, for the pairs where no pile changes it.
fn comparisons(
    theory: &mut Theory,
    Closure { before, after, .. }: &Closure,
    growing: &[usize],
    step: Formula,
) -> Result<Formula> {
    let mut facts = Vec::new();
    for (&a, &b) in
        growing.iter().flat_map(|a| growing.iter().map(move |b| (a, b))).filter(|(a, b)| a != b)
    {
        let t = &mut theory.translator;
        let [holds, stays] = [before, after]
            .map(|own| t.compare_numbers(Compare::LessEq, &own[a].into(), &own[b].into()));
        let changes = t.logic.unless(holds, stays);
        let changes = t.logic.and([changes, step]);
        if !theory.is_satisfiable(changes)? {
            facts.push(holds);
        }
    }
    Ok(theory.logic().and(facts))
}
