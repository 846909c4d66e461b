//! The solution that a claim offers.

use grundy_language::{Claim, Error, ErrorKind, Int, Result, RuleFile, show_position};

use super::{Report, Verdict, demand};
use crate::Solution;
use crate::measure::Measure;
use grundy_kernel::theory::{Candidate, Theory};

impl Report {
    /// Tries the solutions that the open claims offer, those that give values first.
    pub(super) fn solve(
        &mut self,
        file: &RuleFile,
        theory: &mut Theory,
        claims: &[Claim],
        chosen: &[usize],
    ) -> Result<Option<Solution>> {
        if !chosen.iter().any(|&k| self.verdicts[k].is_open()) {
            return Ok(None);
        }
        let defined = theory.define_moves()?;
        demand(theory, &defined)?;
        // A claim of the file may lend its solution to claims that were asked for instead of it.
        let own = claims
            .iter()
            .zip(&self.verdicts)
            .enumerate()
            .filter(|(_, (_, verdict))| verdict.is_open());
        let asked = |lent: &&Claim| {
            claims.iter().any(|claim| claim.condition.identity() == lent.condition.identity())
        };
        let lent =
            file.rules().claims.iter().filter(|lent| !asked(lent)).map(|claim| (None, claim));
        let offers = own.map(|(k, (claim, _))| (Some(k), claim)).chain(lent);
        let mut offers: Vec<_> =
            offers.filter_map(|(k, claim)| Some((k, claim, Candidate::of(claim)?))).collect();
        offers.sort_by_key(|(.., candidate)| matches!(candidate, Candidate::Outcome(_)));
        if offers.is_empty() {
            return Ok(None);
        }

        let measure = Measure::find(file, theory)?;
        let mut blamed = Vec::new();
        for (own, claim, candidate) in offers {
            if own.is_some_and(|k| !self.verdicts[k].is_open()) {
                continue;
            }
            theory.budget.note(|| format!("trying claim `{}` as the solution", claim.name));
            let reason = match self.try_candidate(theory, claims, own, &candidate, &measure) {
                Ok(None) => {
                    let (kind, automaton) = theory.solution_listing()?;
                    return Ok(Some(Solution { measure: measure.texts, kind, automaton }));
                }
                Ok(Some(position)) => Error::limit(format!(
                    "the solution of claim `{}` is wrong at {}",
                    claim.name,
                    show_position(&position)
                )),
                Err(error) if own.is_none() && error.kind() == ErrorKind::Input => continue,
                Err(error) => error,
            };
            // A claim's own trouble is the best reason for it.
            for &k in chosen.iter().filter(|k| !blamed.contains(*k)) {
                self.verdicts[k].blame(&reason)?;
            }
            blamed.extend(own);
        }
        Ok(None)
    }

    /// `None` if conditions 2 to 4 hold, else a position at which the candidate is wrong.
    fn try_candidate(
        &mut self,
        theory: &mut Theory,
        claims: &[Claim],
        own: Option<usize>,
        candidate: &Candidate,
        measure: &Measure,
    ) -> Result<Option<Vec<Int>>> {
        let defined = theory.candidate_is_defined(candidate)?;
        demand(theory, &defined)?;
        let function = theory.adopt_formula(candidate)?;
        if theory.first_broken(&function)?.is_some() {
            // A defined formula can lack a value only by being negative.
            let function = theory.adopt_formula(&candidate.made_natural())?;
            demand(theory, &function)?;
        }
        let mex = theory.mex()?;
        demand(theory, &mex.groundwork)?;
        if theory.first_broken(&mex.conditions)?.is_none() {
            return Ok(None);
        }
        let truth = crate::refute::first_mistake(theory, &[], &mex, &measure.components)?;
        for (k, (claim, verdict)) in claims.iter().zip(&mut self.verdicts).enumerate() {
            if verdict.is_open() && truth.refutes(theory, claim, own == Some(k)) {
                *verdict = Verdict::Refuted(truth.counterexample());
            }
        }
        Ok(Some(truth.position))
    }
}
