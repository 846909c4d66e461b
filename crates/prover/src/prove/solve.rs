//! A solution of a game, from wherever one is to be had.

use grundy_automata::Base;
use grundy_base::{Budget, Error, Result};
use grundy_kernel::{Kind, Proof, Step, Theory};
use grundy_language::{Claim, RuleFile};
use grundy_tables::Settings;

use super::prove_as_claimed;
use super::summands::solve_as_sum;
use crate::candidate::Candidate;
use crate::discover::{Goal, Solved, Tables, discover};
use crate::needs::{can_state, numeration};
use crate::verdict::Verdict;

/// Claims go before discovery, and values before outcomes unless those are the goal. With a
/// `base`, no other will do.
pub fn solve(
    file: &RuleFile,
    goal: Goal,
    base: Option<Base>,
    tables: Tables,
    settings: &Settings,
) -> Result<Solved> {
    let claimed =
        match claimed(file, settings).filter(|own| base.is_none_or(|base| base == own.base())) {
            Some(solved) if solved.meets(goal) => return Ok(solved),
            outcomes => outcomes,
        };
    if let Some(solved) = solve_as_sum(file, base, settings) {
        return Ok(solved);
    }
    let discovery = match discover(file, goal, base, tables, settings) {
        Ok(discovery) => discovery,
        Err(error) => return claimed.ok_or(error),
    };
    match discovery.solved {
        Some(solved) if solved.meets(goal) => Ok(solved),
        outcomes => claimed.or(outcomes).ok_or_else(|| {
            discovery.reason.unwrap_or_else(|| Error::limit("no solution was found"))
        }),
    }
}

/// Whether a claim gives the values, and automata can follow both it and the moves.
pub fn may_solve_as_claimed(file: &RuleFile, budget: &Budget) -> bool {
    let rules = file.rules();
    let gives_values = |claim: &Claim| {
        Candidate::of(claim).is_some_and(|own| !own.offer.is_outcome)
            && [Kind::Value, Kind::Place]
                .into_iter()
                .any(|kind| can_state(rules, claim, kind, budget).is_ok())
    };
    rules.claims.iter().any(gives_values)
        && Theory::new(rules, numeration(rules, &[], budget), budget)
            .obligations(&Step::Moves)
            .is_ok()
}

/// The claims are taken one by one, so that a false or undefined one spoils nothing.
fn claimed(file: &RuleFile, settings: &Settings) -> Option<Solved> {
    let claims = file.rules().claims.iter();
    let mut offers: Vec<_> =
        claims.filter_map(|claim| Some((Candidate::of(claim)?, claim))).collect();
    offers.sort_by_key(|(candidate, _)| candidate.offer.is_outcome);
    for (_, claim) in offers {
        let report = prove_as_claimed(file, std::slice::from_ref(claim), settings);
        match report.map(|mut report| report.verdicts.remove(0)) {
            Ok(Verdict::Proved(proved)) if matches!(proved.proof(), Proof::Solved(_)) => {
                return Some(Solved::new(proved, false));
            }
            Ok(Verdict::Refuted(_)) | Err(_) => {}
            // Before it gives up, the prover tries the solutions of the other claims too.
            Ok(_) => break,
        }
    }
    None
}
