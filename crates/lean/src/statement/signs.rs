//! Where Lean's subtraction on `Nat`, which stops at 0, is the subtraction of the rules.

use std::collections::HashMap;

use grundy_base::Int;
use grundy_language::Compare;

use crate::term::{Head, Sort, Term};

/// Multiples of natural numbers. The constant is the multiple of `None`.
type Combination = HashMap<Option<Term>, Int>;

/// Combinations that are known not to be negative.
#[derive(Clone, Default)]
pub struct Known(Vec<Combination>);

impl Known {
    /// Takes note that a condition holds, or that it does not.
    pub fn assume(&mut self, condition: &Term, holds: bool) {
        match (condition.head(), condition.parts(), holds) {
            (Head::Not, [inner], _) => self.assume(inner, !holds),
            (Head::And, parts, true) | (Head::Or, parts, false) => {
                parts.iter().for_each(|part| self.assume(part, holds));
            }
            (Head::Compare(op), [a, b], _) if a.sort() == Sort::Nat => {
                let gaps: &[(&Term, &Term, u8)] = match (op, holds) {
                    (Compare::Less, true) | (Compare::GreaterEq, false) => &[(b, a, 1)],
                    (Compare::LessEq, true) | (Compare::Greater, false) => &[(b, a, 0)],
                    (Compare::Greater, true) | (Compare::LessEq, false) => &[(a, b, 1)],
                    (Compare::GreaterEq, true) | (Compare::Less, false) => &[(a, b, 0)],
                    (Compare::Equal, true) | (Compare::NotEqual, false) => &[(a, b, 0), (b, a, 0)],
                    _ if *b == Term::number(0) => &[(a, b, 1)],
                    _ => &[],
                };
                self.0.extend(gaps.iter().map(|&(high, low, gap)| difference(high, low, gap)));
            }
            _ => {}
        }
    }

    /// Whether `low ≤ high` follows from at most two of the things that are known.
    pub fn is_at_most(&self, low: &Term, high: &Term) -> bool {
        let (goal, nothing) = (difference(high, low, 0), Combination::new());
        let known = || self.0.iter().rev().take(16).chain([&nothing]);
        let follows = |a: &Combination, b: &Combination| {
            let at = |of: &Combination, key| of.get(key).cloned().unwrap_or_default();
            goal.keys()
                .chain(a.keys())
                .chain(b.keys())
                .all(|key| at(&goal, key) >= at(a, key) + at(b, key))
        };
        known().any(|a| known().any(|b| follows(a, b)))
    }
}

fn difference(high: &Term, low: &Term, gap: u8) -> Combination {
    fn add(sum: &mut Combination, term: &Term, factor: &Int) {
        match (term.head(), term.parts()) {
            (Head::Number(value), _) => *sum.entry(None).or_default() += factor * value,
            (Head::Add, parts) => parts.iter().for_each(|part| add(sum, part, factor)),
            (Head::Mul, [a, b]) if let Some(times) = a.as_constant() => {
                add(sum, b, &(factor * times))
            }
            _ => *sum.entry(Some(term.clone())).or_default() += factor,
        }
    }
    let mut sum = Combination::from([(None, -Int::from(gap))]);
    add(&mut sum, high, &Int::ONE);
    add(&mut sum, low, &Int::NEG_ONE);
    sum
}

/// The natural numbers that a term adds and those that it subtracts, if it does nothing else.
pub fn signed_parts(term: &Term) -> Option<[Vec<Term>; 2]> {
    let joined =
        |[a, b]: [Vec<Term>; 2], [c, d]: [Vec<Term>; 2]| [[a, c].concat(), [b, d].concat()];
    let negated = |[added, subtracted]: [Vec<Term>; 2]| [subtracted, added];
    Some(match (term.head(), term.parts()) {
        _ if term.as_constant() == Some(Int::ZERO) => [Vec::new(), Vec::new()],
        _ if term.sort() == Sort::Nat => [vec![term.clone()], Vec::new()],
        (Head::Cast, [a]) => signed_parts(a)?,
        (Head::Neg, [a]) => negated(signed_parts(a)?),
        (Head::Add, [a, b]) => joined(signed_parts(a)?, signed_parts(b)?),
        (Head::Sub, [a, b]) => joined(signed_parts(a)?, negated(signed_parts(b)?)),
        (Head::Mul, [a, b]) => match [signed_parts(a)?, signed_parts(b)?] {
            [[a, c], [b, d]] if c.is_empty() && d.is_empty() => {
                [vec![sum(a).with(Head::Mul, &sum(b))], c]
            }
            _ => return None,
        },
        _ => return None,
    })
}

pub fn sum(terms: Vec<Term>) -> Term {
    terms.into_iter().reduce(|a, b| a.with(Head::Add, &b)).unwrap_or_else(|| Term::number(0))
}
