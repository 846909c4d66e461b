//! The solution from discovery, where the claims give none that settles them.

use grundy_base::Result;
use grundy_kernel::{Kind, Verifier};
use grundy_language::Quantity;
use grundy_tables::Settings;

use super::summands::solve_as_sum;
use super::{Session, proof_among};
use crate::discover::{Discovery, Goal, Tables, discover};
use crate::needs::{base_for_claims, can_state};

impl Session<'_> {
    /// Looks for a solution that settles the open claims about values.
    pub(super) fn by_discovery(&mut self, settings: &Settings) -> Result<()> {
        let known = proof_among(&self.verdicts).and_then(|p| p.proof().solution(Quantity::Grundy));
        let has_outcomes = match known.map(|solution| solution.kind) {
            Some(Kind::Value | Kind::Place) => return Ok(()),
            kind => kind.is_some(),
        };
        let mut open = self.goals(self.open(|needed| needed == [Quantity::Grundy]), settings)?;
        open.retain(|&(_, goal)| goal == Goal::Values || !has_outcomes);
        let Some(goal) = open.iter().map(|&(_, goal)| goal).min() else { return Ok(()) };
        // One proof has to cover all claims, in one base.
        let rules = self.file.rules();
        let needed = open.iter().map(|&(k, _)| base_for_claims(rules, [&self.claims[k]]));
        let by_all = needed.reduce(|a, b| a.filter(|_| a == b)).flatten();
        let base = base_for_claims(rules, self.proved_claims()).or(by_all);
        let (solved, reason) = match solve_as_sum(self.file, base, settings) {
            None => discover(self.file, goal, base, Tables::Any, settings)
                .map(|Discovery { solved, reason, .. }| (solved, reason))?,
            solved => (solved, None),
        };
        if let Some(solved) = solved {
            let mut verifier = Verifier::resume(&solved.proved, &settings.budget)?;
            self.discovered =
                self.decide(&mut verifier, &Vec::from_iter(open.iter().map(|&(k, _)| k)))?;
            open.retain(|&(_, goal)| goal == Goal::Values);
        }
        let Some(reason) = reason else { return Ok(()) };
        open.iter().try_for_each(|&(k, _)| self.verdicts[k].blame(&reason))
    }

    /// The chosen claims that automata can state, each with what a solution has to give for that.
    pub(super) fn goals(
        &mut self,
        chosen: Vec<usize>,
        settings: &Settings,
    ) -> Result<Vec<(usize, Goal)>> {
        let mut goals = Vec::new();
        for k in chosen {
            let stated =
                |kind| can_state(self.file.rules(), &self.claims[k], kind, &settings.budget);
            if stated(Kind::Outcome).is_ok() {
                goals.push((k, Goal::Outcomes));
                continue;
            }
            match stated(Kind::Value).or_else(|error| stated(Kind::Place).or(Err(error))) {
                Ok(()) => goals.push((k, Goal::Values)),
                Err(error) => self.verdicts[k].blame(&error)?,
            }
        }
        Ok(goals)
    }
}
