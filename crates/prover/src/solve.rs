//! A solution of a game, from wherever one is to be had.

use grundy_automata::Base;
use grundy_language::{Error, Result, RuleFile};
use grundy_tables::Settings;

use crate::discover::search;
use crate::stack::on_large_stack;
use crate::{Goal, Kind, Proof, Solution, Tables, Verdict, prove_as_claimed};
use grundy_kernel::theory::Candidate;

/// A solution that has been verified.
pub struct Found {
    pub solution: Solution,
    /// Whether it comes from discovery, and not from a claim.
    pub discovered: bool,
}

/// Claims go before discovery, and values before outcomes unless those are the goal.
pub fn solve(file: &RuleFile, goal: Goal, tables: Tables, settings: &Settings) -> Result<Found> {
    on_large_stack(|| solve_with(None, file, goal, tables, settings))
}

pub(crate) fn solve_in(
    base: Option<Base>,
    file: &RuleFile,
    goal: Goal,
    settings: &Settings,
) -> Result<Found> {
    solve_with(base, file, goal, Tables::Any, settings)
}

fn solve_with(
    base: Option<Base>,
    file: &RuleFile,
    goal: Goal,
    tables: Tables,
    settings: &Settings,
) -> Result<Found> {
    let is_enough = |found: &Found| goal == Goal::Outcomes || found.solution.kind != Kind::Outcome;
    let claimed = claimed(file, settings)
        .filter(|solution| base.is_none_or(|base| base == solution.automaton.numeration.base));
    let claimed = match claimed.map(|solution| Found { solution, discovered: false }) {
        Some(found) if is_enough(&found) => return Ok(found),
        outcomes => outcomes,
    };
    let discovery = match search(file, goal, base, tables, settings) {
        Ok(discovery) => discovery,
        Err(error) => return claimed.ok_or(error),
    };
    match discovery.solved.map(|solved| Found { solution: solved.solution, discovered: true }) {
        Some(found) if is_enough(&found) => Ok(found),
        outcomes => claimed.or(outcomes).ok_or_else(|| {
            discovery.reason.unwrap_or_else(|| Error::limit("no solution was found"))
        }),
    }
}

/// The claims are taken one by one, so that a false or undefined one spoils nothing.
fn claimed(file: &RuleFile, settings: &Settings) -> Option<Solution> {
    let claims = file.rules().claims.iter();
    let mut offers: Vec<_> =
        claims.filter_map(|claim| Some((Candidate::of(claim)?, claim))).collect();
    offers.sort_by_key(|(candidate, _)| matches!(candidate, Candidate::Outcome(_)));
    for (_, claim) in offers {
        let Ok(report) = prove_as_claimed(file, std::slice::from_ref(claim), settings) else {
            continue;
        };
        if let Some(Proof::Solved(solution)) = report.proof {
            return Some(solution);
        }
        // Before it gives up, the prover tries the solutions of the other claims too.
        if !matches!(report.verdicts[..], [Verdict::Refuted(_)]) {
            break;
        }
    }
    None
}
