//! The forms of claim that offer a solution.

use grundy_base::{Int, Result};
use grundy_kernel::{Failure, Given, Reading, Step, Topic, Verifier};
use grundy_language::{Claim, Compare, Expr, Fold, List, Quantity, Term, Unary};

use crate::refute::{Truth, first_mistake};

/// What a claim offers as the solution: the `E` of `grundy == E`, or the `C` of `P iff C`.
pub(crate) struct Candidate {
    quantity: Quantity,
    said: Expr,
    pub is_outcome: bool,
}

impl Candidate {
    pub fn of(claim: &Claim) -> Option<Self> {
        Self::about(Quantity::Grundy, claim)
    }

    pub fn about(quantity: Quantity, claim: &Claim) -> Option<Self> {
        let (Term::Compare(Compare::Equal, a, b) | Term::Iff(a, b)) = claim.condition.term() else {
            return None;
        };
        let (subject, said) = if b.contains(Term::is_about_play) { (b, a) } else { (a, b) };
        if said.contains(Term::is_about_play) {
            return None;
        }
        let (said, is_outcome) = match claim.condition.term() {
            Term::Compare(..) => (names(quantity, subject).then(|| said.clone())?, false),
            _ if says_lost(quantity, subject)? => (said.clone(), true),
            _ => (said.negated(), true),
        };
        Some(Self { quantity, said, is_outcome })
    }

    /// The claim that offers it for `grundy`.
    pub fn into_claim(self) -> Expr {
        let new = |term| Expr::new(term, self.said.span().clone());
        let equals = |other: Expr| new(Term::Compare(Compare::Equal, new(Term::Grundy), other));
        match self.is_outcome {
            true => new(Term::Iff(equals(new(Term::Const(Int::ZERO))), self.said.clone())),
            false => equals(self.said.clone()),
        }
    }

    pub fn step(&self, reading: Reading) -> Step {
        let (said, is_outcome) = (self.said.clone(), self.is_outcome);
        Step::Solution(self.quantity, Given::Formula { said, is_outcome, reading })
    }

    /// Has the verifier try it, which has accepted a measure. An undefined formula is an error.
    pub fn propose(&self, verifier: &mut Verifier) -> Result<Option<Failure>> {
        let theory = verifier.theory();
        if let Some(defined) = theory.formula_is_defined(&self.said)?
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
            let span = self.said.span().clone();
            let both = List::of([self.said, Expr::constant(0, &span)]);
            self.said = Expr::new(Term::Fold(Fold::Max, both), span);
            failure = self.propose(verifier)?;
        }
        failure.map(|failure| first_mistake(verifier, &failure)).transpose()
    }
}

fn names(quantity: Quantity, expr: &Expr) -> bool {
    match expr.term() {
        Term::Other(own, None) => *own == quantity,
        term => matches!(term, Term::Grundy) && quantity == Quantity::Grundy,
    }
}

/// `true` for `P` and `false` for `N`, however they are written.
fn says_lost(quantity: Quantity, expr: &Expr) -> Option<bool> {
    match expr.term() {
        Term::Unary(Unary::Not, inner) => says_lost(quantity, inner).map(|lost| !lost),
        Term::Compare(op, a, b) if names(quantity, a) && b.as_constant()?.is_zero() => match op {
            Compare::Equal => Some(true),
            Compare::NotEqual | Compare::Greater => Some(false),
            _ => None,
        },
        _ => None,
    }
}
