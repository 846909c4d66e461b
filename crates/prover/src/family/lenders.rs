//! The claims from which another may take its solution.

use grundy_language::{Claim, ClaimText, Offer, Quantity, RuleFile};

pub(super) fn gives_a_solution(claim: &Claim) -> bool {
    Offer::of(Quantity::Grundy, &claim.condition).is_some()
}

/// Those of the file, and then those that were chosen together with `claim`.
pub(super) fn lenders(file: &RuleFile, claim: &ClaimText, chosen: &[ClaimText]) -> Vec<ClaimText> {
    let own =
        file.rules().claims.iter().map(|own| ClaimText { name: own.name.clone(), text: None });
    own.chain(chosen.iter().filter(|other| other.text.is_some()).cloned())
        .filter(|other| other.name != claim.name)
        .filter(|other| file.state(other).is_ok_and(|other| gives_a_solution(&other)))
        .collect()
}
