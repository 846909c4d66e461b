//! Induction, for a claim that relates values to values.

use grundy_base::{Budget, Error, Result};
use grundy_kernel::{BINARY, Measure, Proved, Reach, Step, Theory, Verifier};
use grundy_tables::Settings;

use super::Session;
use crate::candidate::Candidate;
use crate::measure;
use crate::verdict::Verdict;

/// The recursion and the hypothesis are taken ever further from the position.
const REACHES: [[usize; 2]; 8] = [[0, 0], [0, 1], [1, 1], [1, 2], [2, 2], [2, 3], [3, 3], [4, 4]];
/// For all of them together, in the work of automata.
const MAX_WORK: u64 = 300_000_000;

impl Session<'_> {
    /// A claim that gives the solution itself gains nothing from it.
    pub(super) fn allows_induction(&self, k: usize, budget: &Budget) -> bool {
        let (rules, claim) = (self.file.rules(), &self.claims[k]);
        let step = |measure| {
            Step::Induction(claim.clone(), measure, Reach { recursion: 0, hypothesis: 0 })
        };
        let mut theory = Theory::new(rules, BINARY, budget);
        let stated = Measure::parse(self.file, Vec::new())
            .and_then(|measure| theory.obligations(&step(measure)));
        Candidate::of(claim).is_none() && stated.is_ok()
    }

    pub(super) fn by_induction(&mut self, k: usize, _: &Proved, settings: &Settings) -> Result<()> {
        if !self.allows_induction(k, &settings.budget) {
            return Ok(());
        }
        let mut verifier = Verifier::new(self.file, BINARY, &settings.budget)?;
        let measure = measure::find(&mut verifier)?;
        verifier.theory().allow(MAX_WORK);
        let mut suspect = None;
        for [recursion, hypothesis] in REACHES {
            match verifier.attempt(&Step::Induction(
                self.claims[k].clone(),
                measure.clone(),
                Reach { recursion, hypothesis },
            )) {
                Ok(None) => {
                    self.verdicts[k] = Verdict::Proved(verifier.proved());
                    return Ok(());
                }
                Ok(Some(failure)) => {
                    suspect = verifier.theory().witness(failure.broken.violation).ok().or(suspect)
                }
                Err(_) => break,
            }
        }
        self.suspects.extend(suspect);
        Err(Error::limit("the claim does not follow by induction from the values nearby"))
    }
}
