//! Whether a theorem about a family says anything.

use std::time::Duration;

use grundy_base::{Int, Result};
use grundy_kernel::{Proof, Proved};
use grundy_language::{Claim, ClaimText, Family, Term};
use grundy_tables::Settings;

use super::lenders::lenders;
use super::members::small_members;
use super::summaries::by_summaries;
use crate::evidence::on_clock;
use crate::premise::{is_met, is_vacuous, premise_of};

const PATIENCE: Duration = Duration::from_secs(3);

/// Whether a claim that is proved is shown to have a premise that no position of any member meets.
pub fn is_vacuous_for_all(
    family: &Family,
    text: &ClaimText,
    proved: &Proved,
    settings: &Settings,
) -> bool {
    let settings = &on_clock(settings, settings.budget.aside(PATIENCE).unobserved());
    let is_met_in = |parameters: &[Int]| {
        let member = family.member(parameters, &settings.budget).ok()?;
        let premise = Some(premise_of(&member.state(text).ok()?))
            .filter(|own| !own.contains(Term::is_about_play))?;
        is_met(member.rules(), &premise, settings)
    };
    let shown = || -> Result<bool> {
        if let Proof::Members(members) = proved.proof() {
            return Ok(members.iter().all(|(parameters, _)| is_met_in(parameters) == Some(false)));
        }
        let (file, claim) = (proved.file(), proved.file().state(text)?);
        // A certificate may be about a family without members.
        let members = small_members(family, 3, &settings.budget).unwrap_or_default();
        if members.iter().any(|own| is_met_in(own) == Some(true)) {
            return Ok(false);
        }
        let unmet = Claim { condition: premise_of(&claim).negated(), ..claim.clone() };
        Ok(match file.rules().piles {
            Some(_) => by_summaries(
                file,
                &unmet,
                text,
                &lenders(file, text, &[]),
                &mut Vec::new(),
                &settings.budget,
            )
            .is_ok(),
            None => is_vacuous(proved, &claim, settings),
        })
    };
    shown().unwrap_or(false)
}
