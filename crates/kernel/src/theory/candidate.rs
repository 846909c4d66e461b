//! The forms of claim that offer a solution.

use grundy_language::{Claim, Compare, Expr, Fold, Int, List, Quantity, Term, Unary};

/// What a claim offers as the solution.
#[derive(Clone)]
pub enum Candidate {
    /// `grundy == E`.
    Value(Expr),
    /// `P iff C`.
    Outcome(Expr),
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
        match claim.condition.term() {
            Term::Compare(..) => names(quantity, subject).then(|| Candidate::Value(said.clone())),
            _ if says_lost(quantity, subject)? => Some(Candidate::Outcome(said.clone())),
            _ => Some(Candidate::Outcome(Expr::new(
                Term::Unary(Unary::Not, said.clone()),
                said.span().clone(),
            ))),
        }
    }

    /// The claim that offers it for `grundy`.
    pub fn into_claim(self) -> Expr {
        let (Candidate::Value(said) | Candidate::Outcome(said)) = &self;
        let new = |term| Expr::new(term, said.span().clone());
        let equals = |other: Expr| new(Term::Compare(Compare::Equal, new(Term::Grundy), other));
        match self {
            Candidate::Value(_) => equals(said.clone()),
            Candidate::Outcome(_) => {
                new(Term::Iff(equals(new(Term::Const(Int::ZERO))), said.clone()))
            }
        }
    }

    /// The same, but 0 where it would be negative.
    pub fn made_natural(&self) -> Self {
        let Candidate::Value(expr) = self else { return self.clone() };
        let both = List::of([expr.clone(), Expr::constant(0, expr.span())]);
        Candidate::Value(Expr::new(Term::Fold(Fold::Max, both), expr.span().clone()))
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
