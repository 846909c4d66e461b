//! What terms say of all the piles, as numbers that start at 0 and take in one pile after another.

use grundy_base::Result;
use grundy_language::{Compare, Fold};

use crate::statement::uncovered;
use crate::term::{Function, Head, Sort, Term};

/// As in `Checker/Piles.lean`.
#[derive(Clone, Copy, PartialEq)]
pub enum Op {
    Sum,
    Xor,
    Max,
    Least,
}

#[derive(PartialEq)]
pub struct Accumulator {
    pub op: Op,
    /// What [`pile`] puts in.
    share: Term,
}

/// The `k`th accumulator is the variable `wk`.
pub struct Summary {
    pub accumulators: Vec<Accumulator>,
    /// The parameters that a share may speak of.
    pub ranging: Vec<Term>,
}

/// The pile that is being taken in.
pub fn pile() -> Term {
    Term::var("q", Sort::Nat)
}

/// The value of the position at hand, or one that it owes.
pub fn value() -> Term {
    Term::var("v", Sort::Nat)
}

/// Stands in formulas for a term of Lean that automata never see.
pub fn verbatim(text: &str) -> Term {
    Term::var(text, Sort::Nat)
}

impl Summary {
    /// With accumulators for the folds, as the tactic `folds` rewrites them, and [`value`] for `grundy`.
    pub fn of(&mut self, term: &Term) -> Result<Term> {
        let (fold, var, body) = match (term.head(), term.parts()) {
            (Head::Grundy, _) => return Ok(value()),
            (Head::Fold(fold), [var, body, _]) => (*fold, var, body),
            (head, parts) => {
                let parts = parts.iter().map(|part| self.of(part)).collect::<Result<_>>()?;
                return Ok(Term::new(head.clone(), parts));
            }
        };
        if body.free().iter().any(|own| own != var && !self.ranging.contains(own)) {
            return Err(uncovered(
                "a fold whose elements depend on more than one pile and the parameters",
            ));
        }
        let body = body.substituted(std::slice::from_ref(var), &[pile()]);
        let (element, [zero, one]) = (&body.parts()[1], [0, 1].map(Term::number));
        let conditions =
            Vec::from_iter(Some(body.parts()[0].clone()).filter(|own| *own != Term::truth(true)));
        let guarded =
            |share: Term| conditions.iter().fold(share, |share, own| own.choose(&share, &zero));
        let (op, share) = match fold {
            Fold::Len => (Op::Sum, guarded(one.clone())),
            Fold::Sum => (Op::Sum, guarded(element.clone())),
            Fold::Nimsum => (Op::Xor, guarded(element.clone())),
            Fold::Max => (Op::Max, guarded(element.clone())),
            Fold::Min => (Op::Least, guarded(element.with(Head::Add, &one))),
            Fold::All => (Op::Max, element.for_all(&[], &conditions).choose(&zero, &one)),
            Fold::Any => (Op::Max, element.for_some(&[], &conditions).choose(&one, &zero)),
            Fold::Gcd => return Err(uncovered("`gcd` of any number of piles")),
        };
        let own = self.add(op, share);
        Ok(match fold {
            Fold::Min => own.with(Head::Sub, &one),
            Fold::All => own.equals(&zero),
            Fold::Any => own.compare(Compare::NotEqual, &zero),
            _ => own,
        })
    }

    pub fn add(&mut self, op: Op, share: Term) -> Term {
        let new = Accumulator { op, share };
        let place = self.accumulators.iter().position(|own| *own == new).unwrap_or_else(|| {
            self.accumulators.push(new);
            self.accumulators.len() - 1
        });
        Term::var(&format!("w{place}"), Sort::Nat)
    }

    /// The summary of these piles, in front of some that have the summary `rest`.
    pub fn with(&self, piles: &[Term], rest: &[Term]) -> Vec<Term> {
        let zero = Term::number(0);
        let all = |(Accumulator { op, share }, rest): (&Accumulator, &Term)| {
            piles.iter().rfold(rest.clone(), |b, own| {
                let a = share.substituted(&[pile()], std::slice::from_ref(own));
                match op {
                    Op::Sum => a.with(Head::Add, &b),
                    Op::Xor => a.with(Head::Xor, &b),
                    Op::Max => a.with(Head::Function(Function::Max), &b),
                    Op::Least => {
                        let least = a.with(Head::Function(Function::Min), &b);
                        a.equals(&zero).choose(&b, &b.equals(&zero).choose(&a, &least))
                    }
                }
            })
        };
        self.accumulators.iter().zip(rest).map(all).collect()
    }

    /// The summary of a list that Lean has in sight.
    pub fn of_list(&self, list: &str) -> Vec<Term> {
        let fold = |Accumulator { op, share }: &Accumulator| {
            let op = match op {
                Op::Sum => "sum",
                Op::Xor => "xor",
                Op::Max => "max",
                Op::Least => "least",
            };
            verbatim(&format!("(Piles.fold .{op} (fun {} : Nat => {share}) {list})", pile()))
        };
        self.accumulators.iter().map(fold).collect()
    }
}
