//! A solution of a game, from wherever one is to be had.

use grundy_automata::Base;
use grundy_base::{Error, Result};
use grundy_kernel::Proof;
use grundy_language::RuleFile;
use grundy_tables::Settings;

use super::prove_as_claimed;
use crate::candidate::Candidate;
use crate::discover::{Goal, Solved, Tables, discover};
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
