//! The solution of a sum of games: the xor of those of its summands.
//!
//! It is a guess like any other. The verifier holds it against the rules of the whole game, so no
//! proof rests on the game being a sum.

use std::time::Duration;

use grundy_automata::{Automaton, Base, Binary, Context, Track};
use grundy_base::{Error, Result};
use grundy_kernel::{BINARY, Given, Kind, Step, Verifier, context, exhausted};
use grundy_language::{Quantity, RuleFile, Summand};
use grundy_tables::Settings;

use crate::discover::{Goal, Solved, Tables, discover};
use crate::evidence::on_clock;
use crate::measure;

/// It takes at most this long, and a third of what is left.
const TIME: Duration = Duration::from_secs(40);

/// `None` unless the game is a sum of games that are solved in base 2.
pub(super) fn solve_as_sum(
    file: &RuleFile,
    base: Option<Base>,
    settings: &Settings,
) -> Option<Solved> {
    base.is_none_or(|base| base == BINARY.base).then_some(())?;
    let (summands, budget) = (file.summands()?, &settings.budget);
    budget.note(|| "the game is a sum, so each summand is solved alone".to_owned());
    let time = budget.left().map_or(TIME, |left| TIME.min(left / 3));
    let solved = solve(file, &summands, &on_clock(settings, budget.ending_after(time)));
    solved.inspect_err(|why| budget.note(|| format!("that gives no solution: {why}"))).ok()
}

fn solve(file: &RuleFile, summands: &[Summand], settings: &Settings) -> Result<Solved> {
    let budget = &settings.budget;
    let mut verifier = Verifier::new(file, BINARY, budget)?;
    measure::find(&mut verifier)?;
    let mut parts = Vec::new();
    for Summand { file, copies, .. } in summands {
        let found = discover(file, Goal::Values, Some(BINARY.base), Tables::Cheap, settings)?;
        let solved = found.solved.filter(|own| own.solution().kind == Kind::Value);
        let unsolved = || Error::limit("no automaton gives the values of a summand");
        let automaton = solved.ok_or_else(unsolved)?.solution().read(budget)?;
        parts.extend(copies.iter().map(|copy| (automaton.clone(), copy.as_slice())));
    }
    let sum = xor(&mut context(BINARY, budget), &parts, file.rules().dimension() as Track);
    let given = Given::Automaton(sum.map_err(|limit| exhausted(limit, budget))?, Kind::Value, None);
    verifier.require(&Step::Solution(Quantity::Grundy, given))?;
    Ok(Solved::new(verifier.proved(), true))
}

/// Each part is a solution with the coordinates that it is to read. The xor goes on the track `value`.
fn xor(
    context: &mut Context,
    parts: &[(Automaton, &[usize])],
    value: Track,
) -> grundy_automata::Result<Automaton> {
    let (before, own) = (value + 1, value + 2);
    let adds = context.binary(&Binary::Xor, &[before, own, value])?;
    let mut sum = context.binary(&Binary::Xor, &[value, value, value])?;
    for (solution, coordinates) in parts {
        let tracks = coordinates.iter().map(|&k| k as Track).chain([own]);
        let part = context.reverse(solution)?;
        let part = context.rename(&part, &Vec::from_iter((0..).zip(tracks)))?;
        let part = context.and(&part, &adds)?;
        let part = context.exists(&part, &[own])?;
        let earlier = context.rename(&sum, &[(value, before)])?;
        let both = context.and(&earlier, &part)?;
        sum = context.exists(&both, &[before])?;
    }
    Ok(sum)
}
