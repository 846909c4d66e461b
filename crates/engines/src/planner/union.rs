//! Recognises loops whose options are those of an earlier position and a few more. Like a ray, such
//! a loop needs only a running union of values.

use grundy_base::Int;
use grundy_language::{Binary, Case, Clause, Compare, Expr, Fold, Term, Unary, Var};

use super::ray::{Ray, uses};

/// An orthant of unordered piles takes a line for every order of its rays.
const MAX_RAYS: usize = 4;

#[derive(Clone)]
pub(crate) enum Union<'a> {
    Prefix(Prefix<'a>),
    Orthant(Orthant<'a>),
}

/// A loop on which one coordinate bears only through the end of the range, as in Chomp. Along that
/// axis, the options of a position begin with those of the positions below it.
#[derive(Clone)]
pub(crate) struct Prefix<'a> {
    pub axis: usize,
    /// The conditions before the binder.
    pub guards: Vec<&'a Expr>,
    pub var: Var,
    pub low: &'a Expr,
    pub high: &'a Expr,
    /// The clauses after it.
    pub rest: &'a [Clause],
}

/// Several binders that each slide their own coordinates down a ray, as in Moore's Nim.
///
/// *Layer* k of a position is the tuples that the rays from k on reach, with at least one step on
/// ray k. It grows along that ray by the next layer, so a line can keep it.
#[derive(Clone)]
pub(crate) struct Orthant<'a> {
    /// Each begins at the position or one step below it. The first has the guards.
    pub rays: Vec<Ray<'a>>,
    /// The options are so many of the first layers.
    pub layers_read: usize,
}

impl<'a> Union<'a> {
    /// Layers are passed on from cell to cell, so an orthant needs a box that `is_full` of positions.
    pub fn of(case: &'a Case, is_full: bool) -> Option<Self> {
        let orthant = Orthant::of(case).filter(|_| is_full);
        orthant.map(Self::Orthant).or_else(|| Prefix::of(case).map(Self::Prefix))
    }
}

impl<'a> Prefix<'a> {
    fn of(case: &'a Case) -> Option<Self> {
        let guards = Vec::from_iter(case.clauses.iter().map_while(condition));
        let (Clause::Range { var, low, high }, rest) =
            case.clauses[guards.len()..].split_first()?
        else {
            return None;
        };
        let mut inside = vec![low];
        for clause in rest.iter().chain(case.parts.iter().flat_map(|part| &part.clauses)) {
            clause.for_each_expr(&mut |expr| inside.push(expr));
        }
        inside.extend(case.parts.iter().flat_map(|part| &part.coordinates));
        let is_idle = |&axis: &usize| {
            let is_capped = high.as_linear().is_some_and(|(factors, constant)| {
                factors.into_iter().eq([(axis, Int::ONE)]) && constant <= Int::ZERO
            });
            let below = is_capped.then_some(*var);
            reads(high, axis, None)
                && never_falls(high, axis)
                && !inside.iter().any(|expr| reads(expr, axis, below))
        };
        let axis = (0..case.parts.first()?.coordinates.len()).rfind(is_idle)?;
        Some(Self { axis, guards, var: *var, low, high, rest })
    }
}

/// Whether `expr` is seen not to fall as a coordinate rises. A line may hold some of the options of
/// a turn of the loop that failed, so no later position may have fewer turns.
fn never_falls(expr: &Expr, axis: usize) -> bool {
    let rises = |expr: &Expr| never_falls(expr, axis);
    let is_positive = |expr: &Expr| expr.as_constant().is_some_and(|c| *c > Int::ZERO);
    !reads(expr, axis, None)
        || match expr.term() {
            Term::Coord(_) => true,
            Term::Unary(Unary::Isqrt, a) => rises(a),
            Term::Binary(Binary::Add, a, b) => rises(a) && rises(b),
            Term::Binary(Binary::Sub, a, b) => rises(a) && !reads(b, axis, None),
            Term::Binary(Binary::Mul, a, b) if is_positive(a) => rises(b),
            Term::Binary(Binary::Mul | Binary::Div, a, b) => is_positive(b) && rises(a),
            Term::Fold(Fold::Min | Fold::Max, list) => {
                list.items().is_some_and(|items| items.into_iter().all(rises))
            }
            _ => false,
        }
}

/// Whether `expr` depends on a coordinate, which is at least the binder `below`.
fn reads(expr: &Expr, axis: usize, below: Option<Var>) -> bool {
    let is_below = |item: &&Expr| matches!(item.term(), Term::Var(var) if Some(*var) == below);
    match expr.term() {
        Term::Coord(own) => *own == axis,
        Term::Fold(Fold::Min, list)
            if let Some(items) = list.items().filter(|items| items.iter().any(is_below)) =>
        {
            items.iter().any(|item| *item.term() != Term::Coord(axis) && reads(item, axis, below))
        }
        term => {
            let mut found = false;
            term.for_each_child(&mut |child| found = found || reads(child, axis, below));
            found
        }
    }
}

impl<'a> Orthant<'a> {
    fn of(case: &'a Case) -> Option<Self> {
        let (values, mut binders) = (case.single()?, Vec::new());
        for clause in &case.clauses {
            match clause {
                Clause::Range { var, low, high } => binders.push((*var, low, high)),
                Clause::If(_) => {}
                _ => return None,
            }
        }
        let is_bound = |expr: &Expr| binders.iter().any(|binder| uses(expr, binder.0));
        let stays = |(k, value): (usize, &Expr)| is_bound(value) || *value.term() == Term::Coord(k);
        if !(2..=MAX_RAYS).contains(&binders.len()) || !values.iter().enumerate().all(stays) {
            return None;
        }
        // A coordinate with two binders in it is linear in neither.
        let ray = |binder: &(Var, &'a Expr, &'a Expr)| {
            let own = |(k, value): (usize, &Expr)| match uses(value, binder.0) {
                true => value.clone(),
                false => Expr::coordinate(k, value.span()),
            };
            let ray = Ray::through(&Vec::from_iter(values.iter().enumerate().map(own)), *binder)?;
            let moves = |k: usize| uses(&values[k], binder.0) == (ray.direction[k] < 0);
            let is_near = ray.is_own_line() || ray.offset.iter().all(|&step| step == 0);
            (ray.always_complete && ray.descends() && is_near && (0..values.len()).all(moves))
                .then_some(ray)
        };
        let mut rays: Vec<Ray> = binders.iter().map(ray).collect::<Option<_>>()?;
        let (filters, guards): (Vec<_>, _) =
            case.clauses.iter().filter_map(condition).partition(|&expr| is_bound(expr));
        let vars = Vec::from_iter(binders.iter().map(|binder| binder.0));
        let layers_read = match (rays.iter().position(Ray::is_own_line), &*filters) {
            (Some(strict), []) => {
                rays.swap(0, strict);
                1
            }
            (None, [filter]) if demands_a_step(filter, &vars, &rays) => rays.len(),
            _ => return None,
        };
        rays[0].guards = guards;
        Some(Self { rays, layers_read })
    }
}

/// Whether `filter` says just that some ray takes a step, as `u + v < x + y` does.
fn demands_a_step(filter: &Expr, vars: &[Var], rays: &[Ray]) -> bool {
    let Term::Compare(op, a, b) = filter.term() else { return false };
    let (dimension, span) = (rays[0].direction.len(), filter.span());
    // The steps of the rays stand as further coordinates.
    let in_steps = |expr: &Expr| {
        let k = vars.iter().position(|&var| *expr.term() == Term::Var(var))?;
        let (ray, steps) = (&rays[k], Expr::coordinate(dimension + k, span));
        Some(match ray.sign {
            1 => ray.low.binary(Binary::Add, &steps),
            _ => ray.high.binary(Binary::Sub, &steps),
        })
    };
    let Some((factors, constant)) = a.binary(Binary::Sub, b).replacing(&in_steps).as_linear()
    else {
        return false;
    };
    // With factors of one sign, more steps only lead further from the value for none.
    let holds = |difference: &Int| op.holds(difference, &Int::ZERO);
    let rises = factors.values().all(|factor| *factor > Int::ZERO);
    (rises || factors.values().all(|factor| *factor < Int::ZERO))
        && factors.keys().copied().eq(dimension..dimension + rays.len())
        && *op != Compare::Equal
        && !holds(&constant)
        && factors.values().all(|factor| holds(&(factor + &constant)))
}

fn condition(clause: &Clause) -> Option<&Expr> {
    if let Clause::If(condition) = clause { Some(condition) } else { None }
}
