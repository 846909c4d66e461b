//! `cyclic` and `dihedral`. Each move is written out for every arrangement, so that no engine or
//! prover need know them.

use grundy_base::{Result, Span};

use super::Lowering;
use super::moves::Draft;
use crate::{Clause, Expr, Group, Legal, Part, Rules, Term};

/// Coordinates that stand in a circle, in this order.
pub struct Circle {
    pub members: Vec<usize>,
    pub reflects: bool,
    pub span: Span,
}

impl Circle {
    /// For each coordinate, the one whose value it gets.
    fn arrangement(&self, turn: usize, is_reflected: bool, dimension: usize) -> Vec<usize> {
        let (mut sources, mut turned) = (Vec::from_iter(0..dimension), self.members.clone());
        turned.rotate_left(turn % self.members.len());
        if is_reflected {
            turned.reverse();
        }
        self.members.iter().zip(turned).for_each(|(&member, source)| sources[member] = source);
        sources
    }
}

impl Lowering {
    /// Makes the rules the same in every arrangement of a circle.
    pub(super) fn go_round(
        &mut self,
        circle: &Circle,
        rules: &mut Rules,
        moves: &mut [Vec<Draft>],
    ) -> Result<()> {
        let (length, dimension) = (circle.members.len(), rules.dimension());
        let sides = if circle.reflects && length > 2 { &[false, true][..] } else { &[false] };
        let turns = |&side| (0..length).map(move |turn| circle.arrangement(turn, side, dimension));
        let all = Vec::from_iter(sides.iter().flat_map(turns));
        for (family, cases) in rules.moves.iter().zip(moves) {
            for case in std::mem::take(cases) {
                let first = cases.len();
                for sources in &all {
                    let new = self.arranged(&case, sources, &family.span)?;
                    if !cases[first..].contains(&new) {
                        cases.push(new);
                    }
                }
            }
        }
        self.demand_symmetry(circle, &all[1..], rules)
    }

    fn arranged(
        &mut self,
        (clauses, parts): &Draft,
        sources: &[usize],
        span: &Span,
    ) -> Result<Draft> {
        let new = &mut |expr: &Expr| self.keep(expr, span).map(|()| renamed(expr, sources));
        let mut arranged = Vec::new();
        for part in parts {
            let mut coordinates = part.coordinates.clone();
            for (&source, value) in sources.iter().zip(&part.coordinates) {
                coordinates[source] = new(value)?;
            }
            let clauses = Clause::with_exprs(&part.clauses, new)?;
            arranged.push(Part { clauses, coordinates, piles: Vec::new() });
        }
        Ok((Clause::with_exprs(clauses, new)?, arranged))
    }

    /// A `legal` that tells arrangements apart may be meant for all of them or for one. So unless it
    /// is plainly symmetric, one before it is undefined wherever the `others` disagree with it.
    fn demand_symmetry(
        &mut self,
        circle: &Circle,
        others: &[Vec<usize>],
        rules: &mut Rules,
    ) -> Result<()> {
        let Circle { members, span, .. } = circle;
        let (mut members, span) = (members.clone(), span.clone());
        members.sort_unstable();
        let whole = Expr::all(rules.legal.iter().map(|legal| legal.condition.clone()), &span);
        let groups = vec![Group { members, distinct: false, span: span.clone() }];
        if (Rules { groups, ..Rules::default() }).groups_ordered_by(&whole).is_empty() {
            return Ok(());
        }
        let same = |sources: &Vec<usize>| {
            Expr::new(Term::Iff(whole.clone(), renamed(&whole, sources)), span.clone())
        };
        let agree = Expr::all(others.iter().map(same), &span);
        let message = "`legal` holds in some, but not in every arrangement of the circle";
        let term = Term::If(agree, Expr::constant(1, &span), Expr::undefined(message, &span));
        let condition = self.checked(term, &span)?;
        self.keep(&condition, &span)?;
        let is_member = |term: &Term| matches!(term, Term::Coord(k) if circle.members.contains(k));
        let first = rules.legal.iter().position(|own| own.condition.contains(is_member));
        rules.legal.insert(first.unwrap_or(rules.legal.len()), Legal { condition, span });
        Ok(())
    }
}

fn renamed(expr: &Expr, sources: &[usize]) -> Expr {
    expr.replacing(&|inner| match inner.term() {
        Term::Coord(k) => Some(Expr::coordinate(sources[*k], inner.span())),
        _ => None,
    })
}
