//! The forms of claim that offer a solution.

use grundy_base::Result;
use grundy_kernel::{Failure, Given, Reading, Step, Topic, Verifier};
use grundy_language::{Claim, Compare, Expr, Fold, Offer, Quantity, Term};

use crate::refute::{Truth, first_mistake};

/// What a claim offers as the solution for a quantity.
pub(crate) struct Candidate {
    pub quantity: Quantity,
    pub offer: Offer,
}

impl Candidate {
    pub fn of(claim: &Claim) -> Option<Self> {
        Self::about(Quantity::Grundy, claim)
    }

    /// Only if it is for the whole game.
    pub fn about(quantity: Quantity, claim: &Claim) -> Option<Self> {
        let offer = Offer::of(quantity, &claim.condition).filter(|offer| offer.part.is_none())?;
        Some(Self { quantity, offer })
    }

    /// The claim that offers it for `grundy`.
    pub fn into_claim(self) -> Expr {
        let Offer { said, is_outcome, .. } = self.offer;
        let (span, value) = (said.span(), Expr::new(Term::Grundy, said.span().clone()));
        let is_lost = value.compare(Compare::Equal, &Expr::constant(0, span));
        match is_outcome {
            true => Expr::new(Term::Iff(is_lost, said.clone()), span.clone()),
            false => value.compare(Compare::Equal, &said),
        }
    }

    pub fn step(&self, reading: Reading) -> Step {
        Step::Solution(self.quantity, Given::Formula(self.offer.clone(), reading))
    }

    /// Has the verifier try it, which has accepted a measure. An undefined formula is an error.
    pub fn propose(&self, verifier: &mut Verifier) -> Result<Option<Failure>> {
        let theory = verifier.theory();
        if let Some(defined) = theory.formula_is_defined(&self.offer)?
            && theory.is_satisfiable(defined.violation)?
        {
            theory.refuse_undefined(&defined)?;
        }
        match verifier.attempt(&self.step(Reading::AsWritten))? {
            Some(failure) if failure.broken.topic == Topic::Symmetry => {
                verifier.attempt(&self.step(Reading::Sorted))
            }
            answer => Ok(answer),
        }
    }

    /// The same, with the first position at which it is wrong. It is taken as 0 where it is negative.
    pub fn mistake(mut self, verifier: &mut Verifier) -> Result<Option<Truth>> {
        let mut failure = self.propose(verifier)?;
        // A defined formula can lack a value only by being negative.
        if failure.as_ref().is_some_and(|failure| failure.broken.topic == Topic::Function) {
            let (said, span) = (self.offer.said.clone(), self.offer.said.span().clone());
            self.offer.said = Expr::fold(Fold::Max, [said, Expr::constant(0, &span)], &span);
            failure = self.propose(verifier)?;
        }
        failure.map(|failure| first_mistake(verifier, &failure)).transpose()
    }
}
