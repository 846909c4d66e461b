//! The solution that a claim offers.

use grundy_base::{Error, ErrorKind, Result};
use grundy_kernel::{Step, Verifier};
use grundy_language::Claim;

use super::Session;
use crate::candidate::Candidate;
use crate::measure;
use crate::verdict::Verdict;

impl Session<'_> {
    /// Tries the solutions that the open claims offer, those that give values first, until the
    /// verifier accepts one. Says whether it did.
    pub(super) fn solve_as_claimed(
        &mut self,
        verifier: &mut Verifier,
        chosen: &[usize],
    ) -> Result<bool> {
        if chosen.is_empty() {
            return Ok(false);
        }
        verifier.require(&Step::Moves)?;
        // A claim of the file may lend its solution to claims that were asked for instead of it.
        let claims = self.claims;
        let is_asked = |lent: &Claim| {
            claims.iter().any(|claim| claim.condition.identity() == lent.condition.identity())
        };
        let lent = self.file.rules().claims.iter().filter(|lent| !is_asked(lent));
        let own = self.open(|_| true).into_iter().map(|k| (Some(k), &claims[k]));
        let offers = own.chain(lent.map(|claim| (None, claim)));
        let mut offers: Vec<_> =
            offers.filter_map(|(k, claim)| Some((k, claim, Candidate::of(claim)?))).collect();
        offers.sort_by_key(|(.., candidate)| candidate.offer.is_outcome);
        if offers.is_empty() {
            return Ok(false);
        }

        measure::find(verifier)?;
        let mut blameless = chosen.to_vec();
        for (own, Claim { name, .. }, candidate) in offers {
            if own.is_some_and(|k| !self.verdicts[k].is_open()) {
                continue;
            }
            verifier.theory().budget().note(|| format!("trying claim `{name}` as the solution"));
            let reason = match candidate.mistake(verifier) {
                Ok(None) => return Ok(true),
                Ok(Some(truth)) => {
                    for k in self.open(|_| true) {
                        if truth.refutes(verifier.theory(), &claims[k], own == Some(k)) {
                            self.verdicts[k] = Verdict::Refuted(truth.counterexample());
                        }
                    }
                    let position = self.file.show_position(&truth.position);
                    Error::limit(format!("the solution of claim `{name}` is wrong at {position}"))
                }
                Err(error) if own.is_none() && error.kind() == ErrorKind::Input => continue,
                Err(error) => error,
            };
            // A claim's own trouble is the best reason for it.
            self.blame(&blameless, &reason)?;
            blameless.retain(|&k| Some(k) != own);
        }
        Ok(false)
    }
}
