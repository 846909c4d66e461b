//! Welter's function, written out with xor, so that no engine or prover need know it.
//!
//! It is the nim sum of the numbers and of the mates of all their pairs (Conway, On Numbers and
//! Games, chapter 13). The mate of a and b is d xor (d - 1), where d is a xor b.

use grundy_base::{Result, Span};

use super::Lowering;
use crate::{Binary, Clause, Compare, Expr, Fold, List, Piece, Term};

impl Lowering {
    pub(super) fn welter(&mut self, list: List, span: &Span) -> Result<Term> {
        let (differ, terms) = match self.items(&list, span)? {
            Some(items) => self.pair_by_pair(&items, span)?,
            None => self.by_loops(list, span)?,
        };
        let value = self.build(Term::Fold(Fold::Nimsum, terms), span)?;
        let repeated = Term::Undefined("`welter` of a repeated number is undefined".into());
        Ok(Term::If(differ, value, self.checked(repeated, span)?))
    }

    /// The condition that the numbers differ, and the terms of the nim sum.
    fn pair_by_pair(&mut self, items: &[Expr], span: &Span) -> Result<(Expr, List)> {
        let (mut differ, mut terms) = (Vec::new(), Vec::new());
        for (index, a) in items.iter().enumerate() {
            terms.push(a.clone());
            for b in &items[..index] {
                differ.push(
                    self.build(Term::Compare(Compare::NotEqual, a.clone(), b.clone()), span)?,
                );
                terms.push(self.mate(a, b, span)?);
            }
        }
        Ok((self.build(Term::Fold(Fold::All, List::of(differ)), span)?, List::of(terms)))
    }

    /// The same for a list whose length depends on the position.
    fn by_loops(&mut self, list: List, span: &Span) -> Result<(Expr, List)> {
        let vars = [self.fresh(), self.fresh()];
        let (a, b) =
            (self.checked(Term::Var(vars[0]), span)?, self.checked(Term::Var(vars[1]), span)?);
        let pairs = |this: &mut Self, op: Compare, item: Expr| {
            let mut clauses = vars.map(|var| Clause::In { var, list: list.clone() }).to_vec();
            clauses.push(Clause::If(this.build(Term::Compare(op, a.clone(), b.clone()), span)?));
            Ok(Piece::For(clauses, List::of([item])))
        };
        let mate = self.mate(&a, &b, span)?;
        let (mates, equal) =
            (pairs(self, Compare::Less, mate)?, pairs(self, Compare::Equal, a.clone())?);
        // Without repeats, each number is equal only to itself.
        let equal = self.build(Term::Fold(Fold::Len, List(vec![equal])), span)?;
        let length = self.build(Term::Fold(Fold::Len, list.clone()), span)?;
        let differ = self.build(Term::Compare(Compare::Equal, equal, length), span)?;
        Ok((differ, List(list.0.into_iter().chain([mates]).collect())))
    }

    fn mate(&mut self, a: &Expr, b: &Expr, span: &Span) -> Result<Expr> {
        let apart = self.binary(Binary::Xor, a.clone(), b.clone(), span)?;
        let below = self.binary(Binary::Sub, apart.clone(), Expr::constant(1, span), span)?;
        self.binary(Binary::Xor, apart, below, span)
    }
}
