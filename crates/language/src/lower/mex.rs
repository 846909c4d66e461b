//! The least natural number that a list lacks, in terms that every engine and the prover know.

use grundy_base::{Int, Result, Span};

use super::Lowering;
use super::fold::constants;
use super::lists::{length, weight};
use crate::{Binary, Clause, Compare, Expr, Fold, List, Piece, Term, Unary};

/// For a list up to this long, the candidates are tried one by one.
const SHORT: usize = 8;

impl Lowering {
    pub(super) fn mex(&mut self, list: &List, span: &Span) -> Result<Expr> {
        if let Some(mut numbers) = constants(list) {
            numbers.sort_unstable();
            let next = |mex: Int, number: &Int| if mex == *number { mex + 1 } else { mex };
            return self.checked(Term::Const(numbers.into_iter().fold(Int::ZERO, next)), span);
        }
        if let Some(length) = length(list).filter(|&length| length <= SHORT) {
            return (0..length).try_rfold(Expr::constant(length, span), |later, candidate| {
                let candidate = Expr::constant(candidate, span);
                let is_missing = self.lacks(list, &candidate, span)?;
                self.build(Term::If(is_missing, candidate, later), span)
            });
        }
        // It is 0, or follows an element. Automata could not count up to the length of the list.
        let [element, candidate] = [self.fresh(), self.fresh()];
        let [before, mex] = [element, candidate].map(|var| Expr::new(Term::Var(var), span.clone()));
        let next = self.binary(Binary::Add, before.clone(), Expr::constant(1, span), span)?;
        let is_natural = self.compare_with(&before, Compare::GreaterEq, 0)?;
        let each = vec![Clause::In { var: element, list: list.clone() }, Clause::If(is_natural)];
        let candidates =
            List(vec![Piece::Item(Expr::constant(0, span)), Piece::For(each, List::of([next]))]);
        let missing = vec![
            Clause::In { var: candidate, list: candidates },
            Clause::If(self.lacks(list, &mex, span)?),
        ];
        self.checked(Term::Fold(Fold::Min, List(vec![Piece::For(missing, List::of([mex]))])), span)
    }

    fn lacks(&mut self, list: &List, number: &Expr, span: &Span) -> Result<Expr> {
        self.spend(weight(list), span)?;
        let has = self.build(Term::Member(number.clone(), list.clone()), span)?;
        self.build(Term::Unary(Unary::Not, has), span)
    }
}
