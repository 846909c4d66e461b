//! Reads off a list what each pile puts into it.

use grundy_base::{Result, Span};
use grundy_language::{Binary, Clause, Compare, Expr, Fold, List, Piece, Term, Var};

use super::folds::{Summary, not_covered};

/// Of the piles with at most so many before or after them, a summary can know each.
const MAX_RANK: usize = 4;

/// An element that a pile gives where the guard holds. Both speak of [`Summary::pile`].
#[derive(Clone, PartialEq)]
pub(super) struct Share {
    pub guard: Expr,
    pub term: Expr,
}

/// Shares that compare each pile with the greatest or the least.
pub(super) struct Ties {
    /// `Max` or `Min`, and of what.
    pub order: Fold,
    pub key: Share,
    /// The shares of a pile that ties with it, and of any other.
    pub tied: Vec<Share>,
    pub untied: Vec<Share>,
}

impl Summary<'_> {
    pub fn is_array(&self, list: &List) -> bool {
        matches!(&list.0[..], [Piece::Bound(name)] if *name.term() == Term::Var(self.piles.var))
    }

    /// Whether a list has elements for each pile.
    pub fn draws_on_piles(&self, list: &List) -> bool {
        list.0.iter().any(|piece| match piece {
            Piece::Item(_) => false,
            Piece::Bound(name) => *name.term() == Term::Var(self.piles.var),
            Piece::Sorted(inner) | Piece::Set(inner) => self.draws_on_piles(inner),
            Piece::For(clauses, body) => match clauses.first() {
                Some(Clause::In { list, .. }) => self.draws_on_piles(list),
                Some(Clause::Range { var, low, high }) => {
                    let mut is_index = false;
                    let rest = List(vec![Piece::For(clauses[1..].to_vec(), body.clone())]);
                    rest.for_each_expr(&mut |expr| {
                        is_index |= expr.contains(|term| self.is_pile_at(term, *var))
                    });
                    is_index
                        && self.rank(low) == Some((Fold::Min, 0))
                        && self.rank(high) == Some((Fold::Max, 0))
                }
                _ => false,
            },
        })
    }

    fn is_pile_at(&self, term: &Term, var: Var) -> bool {
        matches!(term, Term::Index(list, index) if self.is_array(list) && *index.term() == Term::Var(var))
    }

    /// The elements of a list that come from no pile, and those that each pile gives, in no order.
    /// If `counts_once`, it does not matter how often an element comes.
    pub fn shares(
        &self,
        list: &List,
        counts_once: bool,
        span: &Span,
    ) -> Result<(List, Vec<Share>)> {
        let (mut others, mut shares) = (List::default(), Vec::new());
        let itself = Share { guard: Expr::constant(1, span), term: self.pile() };
        for piece in &list.0 {
            match piece {
                _ if !self.draws_on_piles(&List(vec![piece.clone()])) => {
                    others.0.push(piece.clone())
                }
                Piece::Item(_) | Piece::Bound(_) => shares.push(itself.clone()),
                Piece::Set(_) if !counts_once => {
                    return Err(not_covered("the set of their sizes", span));
                }
                Piece::Sorted(inner) | Piece::Set(inner) => {
                    let (own, more) = self.shares(inner, counts_once, span)?;
                    others.0.extend(own.0);
                    shares.extend(more);
                }
                Piece::For(clauses, body) => {
                    let (var, sources, is_index) = match &clauses[0] {
                        Clause::In { var, list } => {
                            let (list, sources) = self.shares(list, counts_once, span)?;
                            let own =
                                [&[Clause::In { var: *var, list: list.clone() }], &clauses[1..]]
                                    .concat();
                            others.0.extend(
                                (!list.0.is_empty()).then(|| Piece::For(own, body.clone())),
                            );
                            (*var, sources, false)
                        }
                        Clause::Range { var, .. } => (*var, vec![itself.clone()], true),
                        _ => unreachable!("no other clause draws on the piles"),
                    };
                    let rest = List(vec![Piece::For(clauses[1..].to_vec(), body.clone())]);
                    for Share { guard, term } in sources {
                        let bound = |expr: &Expr| match is_index {
                            _ if self.is_length(expr) => Some(self.piles.length.clone()),
                            true => self.is_pile_at(expr.term(), var).then(|| term.clone()),
                            false => (*expr.term() == Term::Var(var)).then(|| term.clone()),
                        };
                        // The element is evaluated even where nothing is made of it.
                        let guard = match term.term() {
                            Term::Coord(_) => guard,
                            _ => both(&guard, &term.compare(Compare::Equal, &term)),
                        };
                        let rest = rest.with_exprs(&mut |expr| {
                            let expr = expr.replacing(&bound);
                            match expr.contains(|term| *term == Term::Var(var)) {
                                true => Err(not_covered("a fold that uses a pile's index", span)),
                                false => Ok(expr),
                            }
                        })?;
                        flatten(&rest, &guard, &mut shares, span)?;
                    }
                }
            }
        }
        Ok((others, shares))
    }

    pub fn has_pile(&self, expr: &Expr) -> bool {
        expr.contains(|term| *term == Term::Coord(self.rules.dimension()))
    }

    fn is_length(&self, expr: &Expr) -> bool {
        matches!(expr.term(), Term::Fold(Fold::Len, list) if self.is_array(list))
    }

    /// Whether an expression depends on nothing but one pile and what no move changes.
    pub fn is_of_one_pile(&self, expr: &Expr) -> bool {
        let mut bound = Vec::new();
        expr.walk(&mut |inner| {
            let Some(list) = inner.term().list() else { return };
            list.for_each_clause(&mut |clause| bound.extend(bound_by(clause)));
        });
        !expr.contains(|term| match term {
            Term::Coord(k) => *k != self.rules.dimension() && !self.is_fixed(*k),
            Term::Var(var) => !bound.contains(var),
            _ => term.is_about_play(),
        })
    }

    /// Whether this is a coordinate of the game that no move changes.
    pub fn is_fixed(&self, coordinate: usize) -> bool {
        let mut parts =
            self.rules.moves.iter().flat_map(|family| &family.cases).flat_map(|case| &case.parts);
        coordinate < self.rules.dimension()
            && parts.all(|part| *part.coordinates[coordinate].term() == Term::Coord(coordinate))
    }

    /// If an index is a small constant: `Min` and that. If it is so far before the last: `Max` and that.
    pub fn rank(&self, index: &Expr) -> Option<(Fold, usize)> {
        let small = |expr: &Expr| {
            let (terms, constant) = expr
                .replacing(&|own| self.is_length(own).then(|| self.piles.length.clone()))
                .as_linear()?;
            usize::try_from(constant).ok().filter(|&rank| rank <= MAX_RANK && terms.is_empty())
        };
        let last = self.piles.length.binary(Binary::Sub, &Expr::constant(1, index.span()));
        small(index)
            .map(|rank| (Fold::Min, rank))
            .or_else(|| Some((Fold::Max, small(&last.binary(Binary::Sub, index))?)))
    }

    /// Takes apart shares that would be of one pile, but for comparisons such as `p == max(pile)`.
    pub fn ties(&self, shares: &[Share]) -> Option<Ties> {
        let mut found = None;
        for expr in shares.iter().flat_map(|share| [&share.guard, &share.term]) {
            expr.walk(&mut |inner| found = found.take().or_else(|| self.tie(inner)));
        }
        let (order, key, _) = found?;
        let settled = |is_tied: bool| {
            let truth = |expr: &Expr| {
                let (own_order, own_key, truths) = self.tie(expr)?;
                (own_order == order && own_key == key)
                    .then(|| Expr::constant(u8::from(truths[usize::from(is_tied)]), expr.span()))
            };
            let settled =
                |expr: &Expr| Some(expr.replacing(&truth)).filter(|own| self.is_of_one_pile(own));
            shares
                .iter()
                .map(|own| Some(Share { guard: settled(&own.guard)?, term: settled(&own.term)? }))
                .collect::<Option<_>>()
        };
        Some(Ties { tied: settled(true)?, untied: settled(false)?, order, key })
    }

    /// For a comparison of a pile's key with the greatest or least key: its truth where they differ,
    /// and where they do not.
    fn tie(&self, expr: &Expr) -> Option<(Fold, Share, [bool; 2])> {
        let Term::Compare(op, a, b) = expr.term() else { return None };
        [(a, b, 1), (b, a, -1)].into_iter().find_map(|(own, best, side)| {
            let Term::Fold(order @ (Fold::Min | Fold::Max), list) = best.term() else {
                return None;
            };
            // Inside it, the pile of the outer fold could not be told from its own.
            let (others, shares) =
                self.shares(list, true, best.span()).ok().filter(|_| !self.has_pile(best))?;
            let ([], [key]) = (&others.0[..], &shares[..]) else { return None };
            // A pile that fails the guard differs from one that meets it, but may lie on either side.
            let is_clear = key.guard.as_constant().is_some_and(|truth| !truth.is_zero())
                || key.term == self.pile() && matches!(op, Compare::Equal | Compare::NotEqual);
            let excess = if *order == Fold::Min { side } else { -side };
            (key.term == *own
                && is_clear
                && self.is_of_one_pile(&key.guard)
                && self.is_of_one_pile(own))
            .then(|| (*order, key.clone(), [op.holds(&excess, &0), op.holds(&0, &0)]))
        })
    }

    /// The number and the place, if each pile gives a list the binary digit of one at the other,
    /// and the place is not the same for all positions.
    pub fn digit_of_each(&self, list: &List, span: &Span) -> Option<(Expr, Expr)> {
        let (others, shares) = self.shares(list, false, span).ok()?;
        let ([], [Share { guard, term }]) = (&others.0[..], &shares[..]) else { return None };
        let is = |expr: &Expr, number: u8| expr.as_constant() == Some(&number.into());
        let digit = match term.term() {
            Term::Compare(Compare::Equal, digit, one) if is(one, 1) => digit,
            _ => term,
        };
        let shifted = match digit.term() {
            Term::Binary(Binary::BitAnd, shifted, one) if is(one, 1) => shifted,
            Term::Binary(Binary::Mod, shifted, two) if is(two, 2) => shifted,
            _ => return None,
        };
        let Term::Binary(Binary::Shr, number, place) = shifted.term() else { return None };
        let is_apart = !self.is_of_one_pile(place) && !self.has_pile(place);
        (is(guard, 1) && self.is_of_one_pile(number) && is_apart)
            .then(|| (number.clone(), place.clone()))
    }
}

pub(super) fn bound_by(clause: &Clause) -> Option<Var> {
    match clause {
        Clause::Range { var, .. }
        | Clause::Endless { var, .. }
        | Clause::In { var, .. }
        | Clause::Lists { var, .. } => Some(*var),
        Clause::If(_) | Clause::Options { .. } => None,
    }
}

fn both(first: &Expr, second: &Expr) -> Expr {
    first.choose(second, &Expr::constant(0, second.span()))
}

/// Adds the elements of a list that has conditions but no binders.
fn flatten(list: &List, guard: &Expr, shares: &mut Vec<Share>, span: &Span) -> Result<()> {
    let unclear = || not_covered("a binder inside one over the piles", span);
    for piece in &list.0 {
        match piece {
            Piece::Item(term) => shares.push(Share { guard: guard.clone(), term: term.clone() }),
            Piece::For(clauses, body) => {
                let guard =
                    clauses.iter().try_fold(guard.clone(), |guard, clause| match clause {
                        Clause::If(condition) => Ok(both(&guard, condition)),
                        _ => Err(unclear()),
                    })?;
                // A condition above no element is still evaluated.
                if body.0.is_empty() {
                    return Err(unclear());
                }
                flatten(body, &guard, shares, span)?;
            }
            Piece::Bound(_) | Piece::Sorted(_) | Piece::Set(_) => return Err(unclear()),
        }
    }
    Ok(())
}
