//! Tells from its expressions whether a question needs values.

use grundy_language::{Compare, Expr, Fold, Piece, Term};
use grundy_search::Wanted;

/// For expressions that are evaluated where `filter` holds.
pub(crate) fn wanted<'a>(
    filter: Option<&'a Expr>,
    others: impl IntoIterator<Item = &'a Expr>,
) -> Wanted {
    // The value of a P-position is known exactly.
    let exact = filter.is_some_and(begins_with_p);
    match filter.into_iter().chain(others).all(|expr| is_settled(expr, exact)) {
        true if exact => Wanted::PPositions,
        true => Wanted::Outcomes,
        false => Wanted::Values,
    }
}

/// The operator, if `expr` compares the value of the position with 0.
fn comparison_with_zero(expr: &Expr) -> Option<Compare> {
    let Term::Compare(op, a, b) = expr.term() else { return None };
    let fits = |value: &Expr, zero: &Expr| {
        matches!(value.term(), Term::Grundy) && zero.as_constant().is_some_and(|c| c.is_zero())
    };
    (fits(a, b) || fits(b, a)).then_some(*op)
}

/// Whether it is `P` or `P and ...`, so that nothing else is evaluated at an N-position.
fn begins_with_p(filter: &Expr) -> bool {
    match filter.term() {
        Term::Fold(Fold::All, list) => {
            matches!(list.0.first(), Some(Piece::Item(first)) if begins_with_p(first))
        }
        _ => is_p(filter),
    }
}

/// Whether it says no more than `P` or `N`.
pub(crate) fn is_outcome(expr: &Expr) -> bool {
    matches!(comparison_with_zero(expr), Some(Compare::Equal | Compare::NotEqual))
}

/// Whether it says no more than `P`.
pub(crate) fn is_p(expr: &Expr) -> bool {
    comparison_with_zero(expr) == Some(Compare::Equal)
}

/// Whether the position and its outcome, or its value if that is `exact`, settle `expr`.
fn is_settled(expr: &Expr, exact: bool) -> bool {
    match expr.term() {
        _ if comparison_with_zero(expr).is_some() => true,
        Term::Grundy => exact,
        term if term.looks_around() => false,
        term @ (Term::Const(_)
        | Term::Coord(_)
        | Term::Var(_)
        | Term::Unary(..)
        | Term::Binary(..)
        | Term::Compare(..)
        | Term::Implies(..)
        | Term::Iff(..)
        | Term::If(..)
        | Term::Fold(..)
        | Term::Index(..)
        | Term::Member(..)
        | Term::Undefined(_)) => {
            let mut settled = true;
            term.for_each_child(&mut |child| settled = settled && is_settled(child, exact));
            settled
        }
        _ => false,
    }
}
