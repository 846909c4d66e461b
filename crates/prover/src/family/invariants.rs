//! Finds the invariants of a proof by summaries: take in one pile after another until no new
//! summary turns up.
//!
//! A sum never settles, so once it has passed a threshold it may be any larger number with the same
//! remainder. That loses how two sums compare, and so what is seen to last of that is kept.

use grundy_automata::Automaton;
use grundy_base::{Error, Result};
use grundy_kernel::logic::{Formula, Var};
use grundy_kernel::translate::Linear;
use grundy_kernel::{Closure, Theory};
use grundy_language::Compare;

const MAX_ROUNDS: usize = 80;

/// What is still told apart of a sum.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Widening {
    pub threshold: u64,
    pub modulus: u64,
}

pub(super) fn invariant(
    theory: &mut Theory,
    closure: &Closure,
    widening: Widening,
) -> Result<Automaton> {
    let Closure { context, before, after, start, step, growing } = closure;
    let [tracks, next_tracks] = [before, after].map(|summary| [&context[..], summary].concat());
    let (facts, mut set) = (comparisons(theory, closure)?, theory.automaton_of(*start, &tracks)?);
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
        for &place in growing {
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

/// That one sum is at most another, for the pairs where no pile changes it.
fn comparisons(
    theory: &mut Theory,
    Closure { before, after, step, growing, .. }: &Closure,
) -> Result<Formula> {
    let mut facts = Vec::new();
    for (&a, &b) in
        growing.iter().flat_map(|a| growing.iter().map(move |b| (a, b))).filter(|(a, b)| a != b)
    {
        let t = &mut theory.translator;
        let [holds, stays] = [before, after]
            .map(|own| t.compare_numbers(Compare::LessEq, &own[a].into(), &own[b].into()));
        let changes = t.logic.unless(holds, stays);
        let changes = t.logic.and([changes, *step]);
        if !theory.is_satisfiable(changes)? {
            facts.push(holds);
        }
    }
    Ok(theory.logic().and(facts))
}
