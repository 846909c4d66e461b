//! A solution on a part of the game, for a claim with a premise.

use grundy_base::{Error, ErrorKind, Result};
use grundy_kernel::{Given, Proved, Step, Verifier};
use grundy_language::{Expr, Fold, Offer, Quantity};
use grundy_tables::Settings;

use super::Session;
use super::enclosure::enclosure;
use crate::candidate::Candidate;
use crate::discover::{Discovery, Tables, discover};
use crate::evidence::on_clock;
use crate::needs::base_for_claims;
use crate::premise::conjuncts;
use crate::verdict::Verdict;

impl Session<'_> {
    /// The condition on the coordinates outside which a claim says nothing, if there is one.
    pub(super) fn premise(&self, k: usize) -> Option<Expr> {
        let span = self.claims[k].condition.span();
        let case = |premises: Vec<Expr>| {
            let plain = Vec::from_iter(premises.iter().flat_map(conjuncts));
            (!plain.is_empty()).then(|| Expr::all(plain, span))
        };
        let cases = self.claims[k].premises().into_iter().map(case).collect::<Option<Vec<_>>>()?;
        Some(Expr::fold(Fold::Any, cases, span))
    }

    /// Takes the solution from the claim itself, or else from all claims about parts together.
    pub(super) fn by_claimed_part(
        &mut self,
        k: usize,
        ends: &Proved,
        settings: &Settings,
    ) -> Result<()> {
        let offered = |condition: &Expr| {
            Offer::of(Quantity::Grundy, condition).filter(|own| own.part.is_some())
        };
        let own = &self.claims[k].condition;
        let mut others: Vec<&Expr> = Vec::new();
        for claim in self.claims.iter().chain(&self.file.rules().claims) {
            others.extend(
                (claim.condition != *own && !others.contains(&&claim.condition))
                    .then_some(&claim.condition),
            );
        }
        let (own, others) = (offered(own), Vec::from_iter(others.into_iter().filter_map(offered)));
        let together = own.iter().chain(&others).cloned().reduce(Offer::or);
        let together = together.filter(|_| others.len() + usize::from(own.is_some()) > 1);
        let lent = others.into_iter().filter(|_| own.is_none());
        for (place, offer) in own.clone().into_iter().chain(lent).chain(together).enumerate() {
            let mut verifier = Verifier::resume(ends, &settings.budget)?;
            match (Candidate { quantity: Quantity::Grundy, offer }).propose(&mut verifier) {
                Ok(None) => self.decide_on_part(&mut verifier, k)?,
                Ok(Some(failure)) if place == 0 => {
                    let position = verifier.theory().witness(failure.broken.violation)?;
                    let (shown, meaning) =
                        (self.file.show_position(&position), &failure.broken.meaning);
                    self.blame(&[k], &Error::limit(format!("the claims give no solution on a part: at {shown} this is false: {meaning}")))?;
                    self.suspects.push(position);
                }
                Err(error) if place == 0 && (own.is_some() || error.kind() != ErrorKind::Input) => {
                    return Err(error);
                }
                Ok(Some(_)) | Err(_) => {}
            }
            if !self.verdicts[k].is_open() {
                break;
            }
        }
        Ok(())
    }

    /// Discovers the solution of a part that holds the premise, and that play cannot leave. Where
    /// there is none, the moves that leave the premise are left out, in the hope that they change nothing.
    pub(super) fn by_discovered_part(
        &mut self,
        k: usize,
        ends: &Proved,
        settings: &Settings,
    ) -> Result<()> {
        let (Some(premise), budget) = (self.premise(k), &settings.budget) else { return Ok(()) };
        let Some((_, goal)) = self.goals(vec![k], settings)?.pop() else { return Ok(()) };
        let part = enclosure(&premise, &mut Verifier::resume(ends, budget)?)?;
        let (is_closed, part) = (part.is_some(), part.unwrap_or(premise));
        let settings =
            &if is_closed { settings.clone() } else { on_clock(settings, budget.share(4)) };
        budget.note(|| "looking for the solution of a part around the premise".to_owned());
        let base = base_for_claims(self.file.rules(), [&self.claims[k]]);
        let Discovery { solved, reason, .. } =
            discover(&self.file.restricted(part), goal, base, Tables::Any, settings)?;
        let Some(solved) = solved else { return reason.map_or(Ok(()), Err) };

        // That was proved of another game, so for this one it is only a hint.
        let mut inner = Verifier::resume(&solved.proved, budget)?;
        let (solution, positions) = (solved.solution(), inner.theory().is_position());
        let given = Given::Automaton(
            solution.read(budget)?,
            solution.kind,
            Some(inner.theory().lend(positions)?),
        );
        let mut verifier = Verifier::new(self.file, solution.automaton.numeration, budget)?;
        verifier.recall(ends)?;
        if verifier.attempt(&Step::Solution(Quantity::Grundy, given))?.is_none() {
            self.decide_on_part(&mut verifier, k)?;
            self.discovered |= matches!(self.verdicts[k], Verdict::Proved(_));
        }
        Ok(())
    }

    /// Decides a claim with the solution that the verifier has accepted, and with it those after
    /// it that ask for no other values.
    fn decide_on_part(&mut self, verifier: &mut Verifier, k: usize) -> Result<()> {
        self.try_claims(verifier, &[k])?;
        let open = self.open(|needed| needed == [Quantity::Grundy]);
        for &later in open.iter().filter(|&&later| later > k) {
            // One that fails has its own turn to come.
            verifier.attempt(&Step::Claim(self.claims[later].clone())).ok();
        }
        let proved = verifier.proved();
        for k in open.into_iter().filter(|&k| proved.covers(&self.claims[k])) {
            self.verdicts[k] = Verdict::Proved(proved.clone());
        }
        Ok(())
    }
}
