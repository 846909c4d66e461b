//! Replaces what expressions say of all the piles by *accumulators*: numbers that start at 0 and
//! take in one pile after another, in any order. Together they are the *summary* of the piles.
//!
//! The expressions that come out have more coordinates than the game. After its own come the pile
//! that is being taken in, the size and the index of each pile that a move touches, and the accumulators.
//!
//! A certificate stores invariants as automata with a track for each accumulator. So which
//! accumulators a fold gets, and the order in which they are added, are part of its format.

use grundy_base::{Error, Result, Span};
use grundy_language::{
    Binary, Clause, Compare, Expr, Fold, List, Piece, Piles, Rules, Term, Unary,
};

use super::shares::Share;
use crate::translate::beyond;

/// A move may name so many piles.
pub(super) const MAX_TOUCHED: usize = 3;
const MAX_ACCUMULATORS: usize = 24;
/// Binary digits are added up modulo at most this.
const MAX_MODULUS: usize = 8;

pub(super) struct Accumulator {
    /// Its value once another pile is taken in.
    pub step: Expr,
    pub kind: Growth,
}

/// What an accumulator does as piles come in. It only makes the automata and the search smaller.
#[derive(Clone, Copy, PartialEq)]
pub enum Growth {
    /// It adds up without end.
    Sum,
    /// It is the greatest or the least of something.
    Extreme,
    /// It has a binary 1 only where some pile has one.
    Digits,
    /// It stays at most this.
    Bounded(usize),
    Other,
}

/// What a run of accumulators stands for. Equal things share one.
#[derive(Clone, PartialEq)]
enum Meaning {
    Fold(Fold, Vec<Share>),
    /// The pile with so many before it, in ascending order for `Min` and descending for `Max`.
    Rank(Fold, usize),
    /// For each residue but 0, the places at which so many of these numbers have a binary 1.
    Digits(Expr, usize),
}

pub(super) struct Summary<'a> {
    pub rules: &'a Rules,
    pub piles: &'a Piles,
    pub accumulators: Vec<Accumulator>,
    /// The folds that it has met, as they are written.
    pub folds: Vec<String>,
    /// How far `any` and `all` count the piles that settle them. One is enough for their value, but
    /// more show that the next move can unsettle them again.
    pub witnesses: usize,
    known: Vec<(Meaning, Vec<Expr>)>,
}

pub(super) fn not_covered(what: &str, span: &Span) -> Error {
    beyond(&format!("no summary of the piles covers {what}"), span)
}

impl<'a> Summary<'a> {
    pub fn new(rules: &'a Rules, piles: &'a Piles) -> Self {
        Self {
            rules,
            piles,
            accumulators: Vec::new(),
            folds: Vec::new(),
            witnesses: 1,
            known: Vec::new(),
        }
    }

    /// The pile that is being taken in.
    pub fn pile(&self) -> Expr {
        Expr::coordinate(self.rules.dimension(), &self.piles.span)
    }

    /// The size and the index of a pile that a move touches.
    pub fn touched(&self, slot: usize, span: &Span) -> [Expr; 2] {
        [1, 2].map(|offset| Expr::coordinate(self.rules.dimension() + 2 * slot + offset, span))
    }

    /// An expression about a position in ascending form.
    pub fn of_statement(&mut self, expr: &Expr) -> Result<Expr> {
        self.summarised(expr, self.piles.is_unordered)
    }

    /// An expression of a move, in which the touched piles have been replaced.
    pub fn of_move(&mut self, expr: &Expr) -> Result<Expr> {
        self.summarised(expr, false)
    }

    fn summarised(&mut self, expr: &Expr, ascends: bool) -> Result<Expr> {
        let span = expr.span();
        let result = match expr.term() {
            Term::Var(var) if *var == self.piles.var => {
                return Err(not_covered("this use of them", span));
            }
            term if term.looks_around() => {
                return Err(not_covered("this question about play", span));
            }
            Term::Binary(Binary::Mod, sum, modulus)
                if let Some(digits) = self.digit_sum(sum, modulus, ascends)? =>
            {
                digits
            }
            Term::Fold(fold, list) if self.draws_on_piles(list) => {
                self.fold(*fold, list, span, ascends)?
            }
            Term::Member(element, list) if self.draws_on_piles(list) => {
                let (others, shares) = self.shares(list, true, span)?;
                let equal = |share: Share| Share {
                    term: share.term.compare(Compare::Equal, element),
                    ..share
                };
                let among_others = Expr::new(Term::Member(element.clone(), others), span.clone());
                let among_others = self.summarised(&among_others, ascends)?;
                let among_piles =
                    self.some(shares.into_iter().map(equal).collect(), span, ascends)?;
                any_of(vec![among_others, among_piles], span)
            }
            Term::Index(list, index) if self.draws_on_piles(list) => {
                let is_sorted = match &list.0[..] {
                    [Piece::Sorted(inner)] => self.is_array(inner),
                    _ => ascends && self.is_array(list),
                };
                let rank = self.rank(index).filter(|_| is_sorted);
                let (order, rank) =
                    rank.ok_or_else(|| not_covered("this choice of a pile", span))?;
                let (count, pile) = (self.count(span)?, self.ranked(order, rank, span)?);
                let exists = count.compare(Compare::Greater, &Expr::constant(rank, span));
                exists.choose(&pile, &Expr::undefined("an index is out of range", span))
            }
            _ => return expr.with_children(&mut |child| self.summarised(child, ascends)),
        };
        let text = grundy_base::one_line(span.text());
        let is_same = |own: &String| own.replace(' ', "") == text.replace(' ', "");
        if *span != self.piles.span && !self.folds.iter().any(is_same) {
            self.folds.push(text);
        }
        Ok(result)
    }

    fn fold(&mut self, fold: Fold, list: &List, span: &Span, ascends: bool) -> Result<Expr> {
        let counts_once = matches!(fold, Fold::Min | Fold::Max | Fold::All | Fold::Any);
        let (others, mut shares) = self.shares(list, counts_once, span)?;
        let others = others.with_exprs(&mut |expr| self.summarised(expr, ascends))?;
        let with_others = |fold, own: &[Expr]| {
            let pieces = others.0.iter().cloned().chain(own.iter().cloned().map(Piece::Item));
            Expr::new(Term::Fold(fold, List(pieces.collect())), span.clone())
        };
        // The list has lost its order, so `all` and `any` may stop nowhere before the end.
        let unordered = |of_piles: Expr| {
            let whole = Term::Member(Expr::constant(0, span), others.clone());
            let parts = [Expr::new(whole, span.clone()), of_piles.clone()];
            after(&parts, with_others(fold, &[of_piles]), span)
        };
        Ok(match fold {
            Fold::Gcd => return Err(not_covered("`gcd`", span)),
            Fold::Sum | Fold::Nimsum => with_others(fold, &self.accumulate(fold, shares, span)?),
            Fold::Len => {
                // An element counts as 1, but it has to be defined.
                for Share { term, .. } in &mut shares {
                    *term = match term.term() {
                        Term::Coord(_) => Expr::constant(1, span),
                        _ => term.compare(Compare::Equal, term),
                    };
                }
                self.accumulate(Fold::Sum, shares, span)?[0]
                    .binary(Binary::Add, &with_others(fold, &[]))
            }
            Fold::Any => unordered(self.some(shares, span, ascends)?),
            Fold::All => {
                shares.iter_mut().for_each(|share| share.term = share.term.negated());
                unordered(self.some(shares, span, ascends)?.negated())
            }
            Fold::Min | Fold::Max => {
                let state = self.accumulate(fold, shares, span)?;
                state[0].choose(&with_others(fold, &state[1..]), &with_others(fold, &[]))
            }
        })
    }

    /// Says that some pile meets a condition. One that compares it with what a move may change is
    /// settled by the least or the greatest.
    fn some(&mut self, shares: Vec<Share>, span: &Span, ascends: bool) -> Result<Expr> {
        let mut ways = Vec::new();
        for Share { guard, term } in shares {
            let (is_negated, comparison) = match term.term() {
                Term::Unary(Unary::Not, inner) => (true, inner),
                _ => (false, &term),
            };
            ways.push(match comparison.term() {
                Term::Compare(
                    op @ (Compare::Less | Compare::LessEq | Compare::Greater | Compare::GreaterEq),
                    a,
                    b,
                ) if !self.is_of_one_pile(&term) && self.has_pile(a) != self.has_pile(b) => {
                    let is_left = self.has_pile(a);
                    let (own, bound) = if is_left { (a, b) } else { (b, a) };
                    let wants_least = (op.holds(&0, &1) != is_negated) == is_left;
                    let share = Share { guard, term: own.clone() };
                    let state = self.accumulate(
                        if wants_least { Fold::Min } else { Fold::Max },
                        vec![share],
                        span,
                    )?;
                    let bound = self.summarised(bound, ascends)?;
                    let holds = if is_left {
                        state[1].compare(*op, &bound)
                    } else {
                        bound.compare(*op, &state[1])
                    };
                    Expr::all(
                        [state[0].clone(), if is_negated { holds.negated() } else { holds }],
                        span,
                    )
                }
                // It may count more witnesses than one, and the answer may be used as a number.
                _ => self.accumulate(Fold::Any, vec![Share { guard, term }], span)?[0]
                    .compare(Compare::Greater, &Expr::constant(0, span)),
            });
        }
        Ok(any_of(ways, span))
    }

    fn count(&mut self, span: &Span) -> Result<Expr> {
        let one = Expr::constant(1, span);
        Ok(self
            .accumulate(Fold::Sum, vec![Share { guard: one.clone(), term: one }], span)?
            .remove(0))
    }

    /// The accumulators of a fold. `Min` and `Max` have two: whether there is an element, and which.
    fn accumulate(&mut self, fold: Fold, mut shares: Vec<Share>, span: &Span) -> Result<Vec<Expr>> {
        let (meaning, witnesses) = (Meaning::Fold(fold, shares.clone()), self.witnesses);
        let kinds: &[Growth] = match fold {
            Fold::Min | Fold::Max => &[Growth::Bounded(1), Growth::Extreme],
            Fold::Any => &[Growth::Bounded(witnesses)],
            Fold::Sum => &[Growth::Sum],
            _ => &[Growth::Other],
        };
        let (width, combine) =
            (kinds.len(), |from: &[Expr], shares: &[Share]| combine(fold, witnesses, from, shares));
        if shares
            .iter()
            .all(|share| self.is_of_one_pile(&share.guard) && self.is_of_one_pile(&share.term))
        {
            let [zero, one] = [0, 1].map(|number| Expr::constant(number, span));
            // Any other guard has to be shown to be defined, even if it guards only 0.
            let adds_nothing = |Share { guard, term }: &Share| {
                *guard == zero || width == 1 && *guard == one && *term == zero
            };
            if shares.iter().all(adds_nothing) {
                return Ok(vec![zero; width]);
            }
            // A position has a pile, and the greatest of natural numbers can start from 0.
            if fold == Fold::Max && shares.iter().any(|share| share.guard == one) {
                let negative = Expr::undefined("a pile gives a negative number", span);
                for Share { term, .. } in &mut shares {
                    *term = term.compare(Compare::GreaterEq, &zero).choose(term, &negative);
                }
                let step =
                    |own: &[Expr]| combine(&[one.clone(), own[0].clone()], &shares).split_off(1);
                return Ok(
                    [vec![one.clone()], self.add(meaning, &kinds[1..], span, step)?].concat()
                );
            }
            return self.add(meaning, kinds, span, |state| combine(state, &shares));
        }

        // What a pile adds depends on whether it ties with the greatest, or the least. So when a
        // pile beats all before it, the fold starts again from one in which none of those ties.
        let hint = "what a pile adds to a fold may depend on that pile, on parameters, and on whether it is the greatest or the least";
        let mut ties =
            self.ties(&shares).ok_or_else(|| not_covered("this fold", span).hint(hint))?;
        if fold == Fold::Max {
            // There may be no untied pile, so no guard may pass for one that always holds.
            for Share { guard, .. } in &mut ties.untied {
                *guard = Expr::all([guard.clone()], span);
            }
        }
        let best = self.accumulate(ties.order, vec![ties.key.clone()], span)?;
        let untied = self.accumulate(fold, ties.untied.clone(), span)?;
        let (Share { guard, term: key }, beats) =
            (&ties.key, if ties.order == Fold::Min { Compare::Less } else { Compare::Greater });
        let is_first_or = |op| {
            Expr::all(
                [
                    guard.clone(),
                    Expr::fold(Fold::Any, [best[0].negated(), key.compare(op, &best[1])], span),
                ],
                span,
            )
        };
        let mut state = self.add(meaning, kinds, span, |state| {
            let [anew, tied, apart] =
                [(&untied[..], &ties.tied), (state, &ties.tied), (state, &ties.untied)]
                    .map(|(from, shares)| combine(from, shares));
            let step = |k: usize| {
                is_first_or(beats)
                    .choose(&anew[k], &is_first_or(Compare::Equal).choose(&tied[k], &apart[k]))
            };
            (0..width).map(step).collect()
        })?;
        state[0] = best[0]
            .choose(&state[0], &Expr::undefined("`min` or `max` of nothing is undefined", span));
        Ok(state)
    }

    /// `sum(p >> i & 1 for p in pile) % c`, for all places at once.
    fn digit_sum(&mut self, sum: &Expr, modulus: &Expr, ascends: bool) -> Result<Option<Expr>> {
        let (span, modulus) =
            (sum.span(), modulus.as_constant().and_then(|own| usize::try_from(own).ok()));
        let (Term::Fold(Fold::Sum, list), Some(modulus @ 2..=MAX_MODULUS)) = (sum.term(), modulus)
        else {
            return Ok(None);
        };
        let Some((number, place)) = self.digit_of_each(list, span) else { return Ok(None) };
        let masks = self.add(
            Meaning::Digits(number.clone(), modulus),
            &vec![Growth::Digits; modulus - 1],
            span,
            |masks| {
                let without =
                    |a: &Expr, b: &Expr| a.binary(Binary::Xor, &a.binary(Binary::BitAnd, b));
                let from_zero =
                    masks.iter().fold(number.clone(), |left, mask| without(&left, mask));
                let arriving = [from_zero]
                    .into_iter()
                    .chain(masks.iter().map(|mask| mask.binary(Binary::BitAnd, &number)));
                masks
                    .iter()
                    .zip(arriving)
                    .map(|(mask, new)| without(mask, &number).binary(Binary::BitOr, &new))
                    .collect()
            },
        )?;
        let (place, one) = (self.summarised(&place, ascends)?, Expr::constant(1, span));
        let weighted = |(k, mask): (usize, &Expr)| {
            mask.binary(Binary::Shr, &place)
                .binary(Binary::BitAnd, &one)
                .binary(Binary::Mul, &Expr::constant(k + 1, span))
        };
        Ok(Some(Expr::fold(Fold::Sum, masks.iter().enumerate().map(weighted), span)))
    }

    /// The pile with `rank` before it. It is 0 while there are too few.
    fn ranked(&mut self, order: Fold, rank: usize, span: &Span) -> Result<Expr> {
        if rank == 0 {
            let share = Share { guard: Expr::constant(1, span), term: self.pile() };
            return Ok(self.accumulate(order, vec![share], span)?.remove(1));
        }
        let (count, before) = (self.count(span)?, self.ranked(order, rank - 1, span)?);
        let later = Expr::fold(
            if order == Fold::Min { Fold::Max } else { Fold::Min },
            [before, self.pile()],
            span,
        );
        let count_is = |op| count.compare(op, &Expr::constant(rank, span));
        let mut state = self.add(Meaning::Rank(order, rank), &[Growth::Extreme], span, |own| {
            let earlier = Expr::fold(order, [own[0].clone(), later.clone()], span);
            vec![
                count_is(Compare::Less)
                    .choose(&own[0], &count_is(Compare::Equal).choose(&later, &earlier)),
            ]
        })?;
        Ok(state.remove(0))
    }

    /// Accumulators of these kinds, whose `steps` are given in terms of themselves.
    fn add(
        &mut self,
        meaning: Meaning,
        kinds: &[Growth],
        span: &Span,
        steps: impl FnOnce(&[Expr]) -> Vec<Expr>,
    ) -> Result<Vec<Expr>> {
        if let Some((_, state)) = self.known.iter().find(|(own, _)| *own == meaning) {
            return Ok(state.clone());
        }
        if self.accumulators.len() + kinds.len() > MAX_ACCUMULATORS {
            return Err(beyond(
                &format!("a summary of the piles has at most {MAX_ACCUMULATORS} numbers"),
                span,
            ));
        }
        let first = self.rules.dimension() + 1 + 2 * MAX_TOUCHED + self.accumulators.len();
        let state = Vec::from_iter((first..first + kinds.len()).map(|k| Expr::coordinate(k, span)));
        self.accumulators.extend(
            steps(&state).into_iter().zip(kinds).map(|(step, &kind)| Accumulator { step, kind }),
        );
        self.known.push((meaning, state.clone()));
        Ok(state)
    }

    /// The clauses of a move, in which the touched piles have been replaced.
    pub fn of_clauses(&mut self, clauses: &[Clause]) -> Result<Vec<Clause>> {
        Clause::with_exprs(clauses, &mut |expr| self.of_move(expr))
    }
}

/// `result`, but undefined wherever one of the conditions is.
fn after(conditions: &[Expr], result: Expr, span: &Span) -> Expr {
    let evaluated =
        |own: &Expr| Expr::fold(Fold::Any, [own.clone(), Expr::constant(1, span)], span);
    Expr::all(conditions.iter().map(evaluated).chain([result]), span)
}

/// Says that one of the ways holds. That hides no error in another, which a member may meet first.
fn any_of(ways: Vec<Expr>, span: &Span) -> Expr {
    match &ways[..] {
        [_] => Expr::fold(Fold::Any, ways, span),
        _ => after(&ways, Expr::fold(Fold::Any, ways.clone(), span), span),
    }
}

/// The accumulators of a fold after the shares of one more pile.
fn combine(fold: Fold, witnesses: usize, state: &[Expr], shares: &[Share]) -> Vec<Expr> {
    shares.iter().fold(state.to_vec(), |state, Share { guard, term }| {
        let [zero, one] = [0, 1].map(|number| Expr::constant(number, term.span()));
        match fold {
            Fold::Sum => vec![state[0].binary(Binary::Add, &guard.choose(term, &zero))],
            Fold::Nimsum => vec![state[0].binary(Binary::Xor, &guard.choose(term, &zero))],
            Fold::Any => {
                let more =
                    [state[0].binary(Binary::Add, &one), Expr::constant(witnesses, term.span())];
                vec![
                    guard
                        .choose(term, &zero)
                        .choose(&Expr::fold(Fold::Min, more, term.span()), &state[0]),
                ]
            }
            Fold::Min | Fold::Max => {
                let best = Expr::fold(fold, [state[1].clone(), term.clone()], term.span());
                vec![
                    guard.choose(&one, &state[0]),
                    guard.choose(&state[0].choose(&best, term), &state[1]),
                ]
            }
            Fold::Gcd | Fold::All | Fold::Len => {
                unreachable!("these are refused, or put in terms of the others")
            }
        }
    })
}
