//! Claims, and what can be read off their form.

use grundy_base::Int;

use crate::{Clause, Compare, Expr, Fold, List, Piece, Quantity, Term, Unary};

#[derive(Clone, Debug)]
pub struct Claim {
    pub name: String,
    pub condition: Expr,
}

/// A claim as it was given, which can be [stated](crate::RuleFile::state) for any member of a
/// family, and for all at once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClaimText {
    pub name: String,
    /// `None` for the claim that the file makes under this name.
    pub text: Option<String>,
}

/// The solution that a claim offers: the `E` of `grundy == E`, or the `C` of `P iff C`.
#[derive(Clone, Debug)]
pub struct Offer {
    /// The `A` of `A implies ...`, if the claim speaks only of a part of the game.
    pub part: Option<Expr>,
    pub said: Expr,
    pub is_outcome: bool,
}

impl Claim {
    /// For each thing that it asserts, the conditions under which it does. Those of
    /// `(A implies B) and (C implies (D implies E))` are `[A]` and `[C, D]`.
    pub fn premises(&self) -> Vec<Vec<Expr>> {
        premises(&self.condition, &[])
    }
}

fn premises(claim: &Expr, given: &[Expr]) -> Vec<Vec<Expr>> {
    let under = |premise: Expr, rest: &Expr| premises(rest, &[given, &[premise]].concat());
    match claim.term() {
        Term::Implies(premise, rest) => under(premise.clone(), rest),
        Term::If(test, yes, no) => {
            let cases = [(test.clone(), yes), (test.negated(), no)].into_iter();
            let asserted = cases.filter(|(_, case)| case.as_constant() != Some(&Int::ONE));
            asserted.flat_map(|(premise, case)| under(premise, case)).collect()
        }
        Term::Fold(Fold::All, List(pieces)) => {
            let of_piece = |piece: &Piece| match piece {
                Piece::Item(item) => premises(item, given),
                Piece::For(clauses, List(body))
                    if let ([Clause::If(test)], [Piece::Item(item)]) =
                        (&clauses[..], &body[..]) =>
                {
                    under(test.clone(), item)
                }
                _ => vec![given.to_vec()],
            };
            pieces.iter().flat_map(of_piece).collect()
        }
        _ => vec![given.to_vec()],
    }
}

impl Offer {
    /// What a condition says outright about a quantity, if it says nothing else.
    pub fn of(quantity: Quantity, claim: &Expr) -> Option<Self> {
        let whole = |said, is_outcome| Some(Self { part: None, said, is_outcome });
        let is_plain = |expr: &Expr| !expr.contains(Term::is_about_play);
        match claim.term() {
            Term::Implies(premise, rest) if is_plain(premise) => {
                Some(Self::of(quantity, rest)?.within(premise))
            }
            Term::If(test, yes, no) if is_plain(test) => {
                let cases = [(test.clone(), yes), (test.negated(), no)].into_iter();
                let asserted = cases.filter(|(_, case)| case.as_constant() != Some(&Int::ONE));
                let offers =
                    asserted.map(|(test, case)| Some(Self::of(quantity, case)?.within(&test)));
                offers.collect::<Option<Vec<_>>>()?.into_iter().reduce(Self::or)
            }
            Term::Fold(Fold::All, list) => {
                let offers = list.items()?.into_iter().map(|item| Self::of(quantity, item));
                offers.collect::<Option<Vec<_>>>()?.into_iter().reduce(Self::or)
            }
            Term::Compare(Compare::Equal, a, b) | Term::Iff(a, b) => {
                let (subject, said) = if is_plain(b) { (a, b) } else { (b, a) };
                match claim.term() {
                    _ if !is_plain(said) => None,
                    Term::Compare(..) => {
                        whole(names(quantity, subject).then(|| said.clone())?, false)
                    }
                    _ if says_lost(quantity, subject)? => whole(said.clone(), true),
                    _ => whole(said.negated(), true),
                }
            }
            _ => whole(Expr::constant(u8::from(says_lost(quantity, claim)?), claim.span()), true),
        }
    }

    fn within(self, premise: &Expr) -> Self {
        let both = |part| Expr::all([premise.clone(), part], premise.span());
        Self { part: Some(self.part.map_or_else(|| premise.clone(), both)), ..self }
    }

    /// What this says on its part, and `other` elsewhere.
    #[must_use]
    pub fn or(self, other: Self) -> Self {
        let Some(part) = &self.part else { return self };
        let is_outcome = self.is_outcome || other.is_outcome;
        let said = |offer: &Self| match offer.is_outcome == is_outcome {
            true => offer.said.clone(),
            false => offer.said.compare(Compare::Equal, &Expr::constant(0, part.span())),
        };
        let said = part.choose(&said(&self), &said(&other));
        let part = other.part.map(|rest| Expr::fold(Fold::Any, [part.clone(), rest], part.span()));
        Self { part, said, is_outcome }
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
