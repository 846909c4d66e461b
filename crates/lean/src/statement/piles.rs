//! Any number of piles as a list: its folds, and the moves on its first elements.

use grundy_base::Result;
use grundy_language::{Case, Clause, Expr, Fold, List, Piece, Term as Rule};

use super::game::Constructor;
use super::translate::{Translator, uncovered};
use crate::term::{Head, Sort, Term};

/// A move may name the piles below this index.
const MOST_TOUCHED: usize = 2;

/// `a :: b :: rest`, of some piles and then a list.
pub fn listing(piles: &[Term]) -> Option<Term> {
    piles.iter().cloned().rev().reduce(|rest, pile| pile.with(Head::Cons, &rest))
}

fn place(index: &Expr) -> Option<usize> {
    usize::try_from(index.as_constant()?).ok()
}

impl Translator<'_> {
    pub(super) fn is_array(&self, list: &List) -> bool {
        let is_it = |name: &Expr| {
            self.file.rules().piles.as_ref().is_some_and(|own| *name.term() == Rule::Var(own.var))
        };
        matches!(&list.0[..], [Piece::Bound(name)] if is_it(name))
    }

    /// Whether it is the array, or a loop through that.
    pub(super) fn draws_on_piles(&self, piece: &Piece) -> bool {
        match piece {
            Piece::For(clauses, _) => {
                matches!(clauses.first(), Some(Clause::In { list, .. }) if self.is_array(list))
            }
            _ => self.is_array(&List(vec![piece.clone()])),
        }
    }

    fn array(&self) -> Term {
        self.coordinates[self.coordinates.len() - 1].clone()
    }

    pub(super) fn touched(&self, index: &Expr) -> Result<Term> {
        let pile = place(index).and_then(|k| self.sight.touched.get(k).cloned());
        pile.ok_or_else(|| uncovered("this index into any number of piles"))
    }

    /// What a pile puts into a fold of numbers.
    pub(super) fn share(&mut self, element: &Expr) -> Result<Term> {
        match self.natural(element)? {
            (share, None) => Ok(share),
            _ => Err(uncovered("a fold of the piles whose elements may be negative")),
        }
    }

    /// The 0 that stands for the least or greatest of no piles must not meet other elements.
    pub(super) fn refuse_empty_extreme(&self, fold: Fold, list: &List) -> Result<()> {
        let mut selects = false;
        list.for_each_clause(&mut |clause| selects |= matches!(clause, Clause::If(_)));
        let is_mixed = selects && list.0.len() > 1 && self.file.rules().piles.is_some();
        match fold {
            Fold::Min | Fold::Max if is_mixed => Err(uncovered("this function of such a list")),
            _ => Ok(()),
        }
    }

    /// The fold of a piece that [draws on the piles](Self::draws_on_piles).
    pub(super) fn of_piles(
        &mut self,
        fold: Fold,
        piece: &Piece,
        element: &dyn Fn(&mut Self, &Expr) -> Result<Term>,
    ) -> Result<Term> {
        let (mut clauses, mut inner) = (Vec::new(), piece);
        while let Piece::For(own, List(body)) = inner
            && let [only] = &body[..]
        {
            clauses.extend(own.iter().cloned());
            inner = only;
        }
        let (var, name, conditions, item) = match (&clauses[..], inner) {
            ([], Piece::Bound(item)) if let Rule::Var(var) = item.term() => {
                (*var, "p".to_owned(), &[][..], item)
            }
            ([Clause::In { var, .. }, rest @ ..], Piece::Item(item))
                if rest.iter().all(|own| matches!(own, Clause::If(_))) =>
            {
                (*var, self.file.name_of(*var), rest, item)
            }
            _ => return Err(uncovered("a fold in which a pile gives several elements")),
        };
        self.apart(|this| {
            let pile = this.bind(var, &name, Sort::Nat);
            let condition = Term::all(this.clauses(conditions)?.conditions);
            let element = if fold == Fold::Len { pile.clone() } else { element(this, item)? };
            let body = condition.with(Head::Implies, &element);
            Ok(Term::new(Head::Fold(fold), vec![pile, body, this.array()]))
        })
    }

    /// The list has to be long enough for the piles that a case changes: it is an error of the rules
    /// if the case applies to a shorter one. Of later piles that is not so, and they are refused.
    pub(super) fn move_on_piles(&mut self, case: &Case) -> Result<Constructor> {
        if case.single().is_none() {
            return Err(uncovered("`plus` with any number of piles"));
        }
        let (changed, array) = (&case.parts[0].piles, self.array());
        let places = changed.iter().map(|[index, _]| place(index)).collect::<Option<Vec<_>>>();
        let places = places.ok_or_else(|| uncovered("a move on a pile whose index varies"))?;
        // No array is empty, so any move may look at the first pile.
        let mut reads = false;
        let mut look = |expr: &Expr| {
            reads |= expr.contains(|own| matches!(own, Rule::Index(list, _) if self.is_array(list)))
        };
        case.clauses.iter().for_each(|clause| clause.for_each_expr(&mut look));
        case.parts[0].coordinates.iter().for_each(look);
        let count = places.iter().max().map_or(reads.into(), |last| last.saturating_add(1));
        if count > MOST_TOUCHED {
            return Err(uncovered(&format!(
                "a move on over {MOST_TOUCHED} of any number of piles"
            )));
        }
        let name = &self.file.rules().piles.as_ref().expect("the number of piles varies").name;
        let mut piles =
            Vec::from_iter((0..count).map(|k| self.fresh(&format!("{name}{k}"), Sort::Nat)));
        self.sight.touched = piles.clone();
        piles.push(if count == 0 { array.clone() } else { self.fresh("rest", Sort::List) });

        let (mut own, mut after) = (self.constructor(case)?, piles.clone());
        for (k, [_, size]) in places.into_iter().zip(changed) {
            let (size, condition) = self.natural(size)?;
            condition.iter().for_each(|condition| self.assume(condition));
            own.conditions.extend(condition);
            after[k] = size;
        }
        own.parts[0].extend(listing(&after));
        let whole = listing(&piles).expect("it has the rest");
        for term in own.conditions.iter_mut().chain(&mut own.parts[0]) {
            *term = spelt_out(term, &array, &whole);
        }
        Ok(Constructor { piles, ..own })
    }
}

/// Unlike a substitution, this keeps the author's names. No two in sight are the same.
fn spelt_out(term: &Term, array: &Term, whole: &Term) -> Term {
    if term == array { whole.clone() } else { term.map(|part| spelt_out(part, array, whole)) }
}
