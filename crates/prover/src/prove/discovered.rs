//! The solution from discovery, where the claims give none that settles them.

use grundy_automata::Base;
use grundy_language::{Claim, Quantity, Result, RuleFile};
use grundy_tables::Settings;

use super::{Report, Verdict};
use crate::discover::search;
use crate::needs::{can_state, mentions_binary, quantities};
use crate::verify::confirm;
use crate::{Discovery, Goal, Kind, Proof, Solution, Solved};

impl Report {
    /// Looks for a solution that settles the open claims about values.
    pub(super) fn by_discovery(
        &mut self,
        file: &RuleFile,
        claims: &[Claim],
        settings: &Settings,
    ) -> Result<()> {
        let has_outcomes = match &self.proof {
            Some(Proof::Solved(Solution { kind: Kind::Outcome, .. })) => true,
            Some(Proof::Solved(_)) => return Ok(()),
            _ => false,
        };
        let (mut open, mut goal) = (Vec::new(), Goal::Outcomes);
        for (k, claim) in claims.iter().enumerate() {
            if !self.verdicts[k].is_open()
                || quantities(file.rules(), &claim.condition) != [Quantity::Grundy]
            {
                continue;
            }
            let stated = |kind| can_state(file.rules(), claim, kind, &settings.budget);
            match stated(Kind::Outcome) {
                Ok(()) if has_outcomes => {}
                Ok(()) => open.push(k),
                Err(_) => {
                    match stated(Kind::Value).or_else(|error| stated(Kind::Place).or(Err(error))) {
                        Ok(()) => {
                            goal = Goal::Values;
                            open.push(k);
                        }
                        Err(error) => self.verdicts[k].blame(&error)?,
                    }
                }
            }
        }
        if open.is_empty() {
            return Ok(());
        }
        // One proof has to cover all claims, in one base.
        let binary = |k: usize| mentions_binary(&claims[k].condition);
        let proved = || (0..claims.len()).filter(|&k| matches!(self.verdicts[k], Verdict::Proved));
        let only_binary = proved().any(binary) || open.iter().copied().all(binary);
        let Discovery { solved, reason, .. } = search(
            file,
            goal,
            only_binary.then_some(Base::Radix(2)),
            crate::Tables::Any,
            settings,
        )?;
        if let Some(Solved { solution, .. }) = solved {
            let proved = self.proved(claims);
            let proof = Proof::Solved(solution);
            let mut theory = confirm(file, &proved, &proof, &settings.budget)?;
            self.discovered = self.decide(&mut theory, claims, &open, proof)?;
            open.retain(|&k| {
                can_state(file.rules(), &claims[k], Kind::Outcome, &settings.budget).is_err()
            });
        }
        let Some(reason) = reason else { return Ok(()) };
        open.iter().try_for_each(|&k| self.verdicts[k].blame(&reason))
    }
}
