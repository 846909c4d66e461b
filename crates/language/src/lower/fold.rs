//! Builds expressions: folds constants, and holds them to the limits.

use grundy_base::{Int, Result, Span};

use super::Lowering;
use crate::definedness::{is_total, is_total_list};
use crate::limits::{MAX_DEPTH, MAX_TERMS, too_deep, too_many_terms};
use crate::{Binary, Compare, Evaluator, Expr, Fold, List, Piece, Term, arithmetic};

impl Lowering {
    /// The expression for `term`, or a simpler one with the same values and the same errors.
    pub(super) fn build(&mut self, term: Term, span: &Span) -> Result<Expr> {
        let term = match term {
            Term::If(condition, a, b) if let Some(holds) = truth(&condition) => {
                return Ok(if holds { a } else { b });
            }
            Term::Implies(a, b) if let Some(holds) = truth(&a) => {
                return Ok(if holds { b } else { Expr::constant(1, span) });
            }
            Term::Fold(fold @ (Fold::All | Fold::Any), list) => {
                let mut list = settle(fold == Fold::Any, list);
                if let [Piece::Item(_)] = list.0.as_slice()
                    && let Some(Piece::Item(only)) = list.0.pop()
                {
                    return Ok(only);
                }
                Term::Fold(fold, list)
            }
            term => term,
        };
        let expr = self.checked(term, span)?;
        if !is_foldable(expr.term()) {
            return Ok(expr);
        }
        let mut cost = 0;
        expr.term().for_each_child(&mut |child| cost += child.as_constant().map_or(0, weight));
        self.spend(cost, span)?;
        let result = Evaluator::new(&[], &self.budget).number(&expr);
        self.checked(result.map_or_else(|e| Term::Undefined(e.message()), Term::Const), span)
    }

    /// The expression for exactly `term`.
    pub(super) fn checked(&mut self, term: Term, span: &Span) -> Result<Expr> {
        let cost = if let Term::Const(value) = &term { weight(value) } else { 0 };
        self.spend(cost, span)?;
        let expr = Expr::new(term, span.clone());
        if expr.size() > MAX_TERMS {
            return Err(too_many_terms().at(span));
        }
        if expr.depth() > MAX_DEPTH { Err(too_deep().at(span)) } else { Ok(expr) }
    }

    /// The same expression, known by the place where it is used.
    pub(super) fn respan(&mut self, expr: &Expr, span: &Span) -> Result<Expr> {
        if matches!(expr.term(), Term::Undefined(_)) {
            return Ok(expr.clone());
        }
        let mut children = 0;
        expr.term().for_each_child(&mut |_| children += 1);
        self.spend(children, span)?;
        self.checked(expr.term().clone(), span)
    }

    pub(super) fn binary(&mut self, op: Binary, a: Expr, b: Expr, span: &Span) -> Result<Expr> {
        self.build(Term::Binary(op, a, b), span)
    }

    /// Compares an expression with a constant.
    pub(super) fn compare_with(&mut self, a: &Expr, op: Compare, b: usize) -> Result<Expr> {
        self.build(Term::Compare(op, a.clone(), Expr::constant(b, a.span())), a.span())
    }
}

pub fn truth(condition: &Expr) -> Option<bool> {
    condition.as_constant().map(|value| !value.is_zero())
}

/// The elements, if all are constants.
pub fn constants(list: &List) -> Option<Vec<&Int>> {
    list.items()?.into_iter().map(Expr::as_constant).collect()
}

/// Long integers take time and memory, so they count as many steps.
fn weight(value: &Int) -> usize {
    arithmetic::bits(value) / 32
}

fn is_foldable(term: &Term) -> bool {
    let mut constant = true;
    term.for_each_child(&mut |child| constant &= child.as_constant().is_some());
    match term {
        Term::Unary(..) | Term::Binary(..) | Term::Compare(..) | Term::Iff(..) => constant,
        Term::Fold(_, list) | Term::Index(list, _) | Term::Member(_, list) => {
            constant && list.items().is_some()
        }
        _ => false,
    }
}

/// Takes the constants out of `all` or `any`, which a condition equal to `decisive` settles.
fn settle(decisive: bool, list: List) -> List {
    let mut kept = List::default();
    for piece in list.0 {
        let constant = if let Piece::Item(item) = &piece { truth(item) } else { None };
        if constant == Some(decisive) {
            if is_total_list(&kept) {
                kept.0.clear();
            }
            kept.0.push(piece);
            break;
        }
        if constant.is_none() {
            kept.0.push(piece);
        }
    }
    kept
}

/// Whether every piece is a single item that is defined everywhere.
pub fn is_plain(list: &List) -> bool {
    list.0.iter().all(|piece| matches!(piece, Piece::Item(item) if is_total(item)))
}
