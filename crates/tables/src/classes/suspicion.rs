//! For each class, a condition that holds wherever a position keeps the game out of it. Compiled
//! code evaluates it, so that the definitions have to be tried at few positions.

use std::sync::Arc;

use grundy_base::{Source, Span};
use grundy_language::{
    Clause, Compare, Expr, Fold, List, Owner, Piece, Quantity, Rules, Term, Var,
};

use super::Class;

/// `rules` are in normal play.
pub(super) fn of(class: Class, rules: &Rules) -> Expr {
    // Nothing here can be undefined, so no message points at it.
    let source = Arc::new(Source { name: String::new(), text: String::new() });
    let writer =
        Writer { dimension: rules.dimension() as u32, span: &Span { source, start: 0, end: 0 } };
    let here @ [normal, misere] = &writer.values(0);
    let [zero, one, two] = &[0, 1, 2].map(|number| Expr::constant(number, writer.span));
    let (all, any) = (|items| writer.fold(Fold::All, items), |items| writer.fold(Fold::Any, items));
    let are = |[a, b]: &[Expr; 2], [c, d]: [&Expr; 2]| {
        all(vec![a.compare(Compare::Equal, c), b.compare(Compare::Equal, d)])
    };
    let swap = any(vec![are(here, [zero, one]), are(here, [one, zero])]);
    let (differ, option) = (normal.compare(Compare::NotEqual, misere), &writer.values(1));
    // The options of a sum are no column, so there every candidate is tried.
    let among_options = |condition: Expr| match rules.splitting_move() {
        Some(_) => one.clone(),
        None => condition,
    };
    match class {
        Class::Domestic => {
            all(vec![swap.negated(), differ, writer.fold(Fold::Min, here.to_vec()).negated()])
        }
        Class::Tame => all(vec![swap.negated(), differ]),
        Class::Pet => {
            all(vec![swap.negated(), any(vec![differ, normal.compare(Compare::Less, two)])])
        }
        Class::Miserable => {
            let [a, b] =
                [[zero, one], [one, zero]].map(|to| writer.some_option(1, are(option, to)));
            all(vec![swap.negated(), among_options(a.compare(Compare::NotEqual, &b))])
        }
        Class::Forced => {
            let strays = writer.some_option(1, are(option, [misere, normal]).negated());
            all(vec![swap, among_options(strays)])
        }
        Class::Returnable => {
            let returns = writer.some_option(2, are(&writer.values(2), [normal, misere]));
            let is_stuck = all(vec![returns.negated(), writer.some_option(2, one.clone())]);
            all(vec![swap, among_options(writer.some_option(1, is_stuck))])
        }
    }
}

/// Writes about the position at hand, which has depth 0, an option of that, and so on.
struct Writer<'a> {
    dimension: u32,
    span: &'a Span,
}

impl Writer<'_> {
    fn expr(&self, term: Term) -> Expr {
        Expr::new(term, self.span.clone())
    }

    fn fold(&self, fold: Fold, items: Vec<Expr>) -> Expr {
        Expr::fold(fold, items, self.span)
    }

    fn vars(&self, depth: u32) -> Vec<Var> {
        (0..self.dimension).map(|k| Var(depth * self.dimension + k)).collect()
    }

    fn tuple(&self, depth: u32) -> Option<Vec<Expr>> {
        (depth > 0)
            .then(|| self.vars(depth).into_iter().map(|var| self.expr(Term::Var(var))).collect())
    }

    /// In normal and in misère play.
    fn values(&self, depth: u32) -> [Expr; 2] {
        let normal = self.tuple(depth).map_or(Term::Grundy, Term::GrundyAt);
        [normal, Term::Other(Quantity::MisereGrundy, self.tuple(depth))].map(|term| self.expr(term))
    }

    fn some_option(&self, depth: u32, condition: Expr) -> Expr {
        let of = self.tuple(depth - 1).map(|tuple| Owner { tuple, span: self.span.clone() });
        let each = vec![Clause::Options { vars: self.vars(depth), of }];
        self.expr(Term::Fold(Fold::Any, List(vec![Piece::For(each, List::of([condition]))])))
    }
}
