//! Recognises moves that slide along a fixed direction by any amount.

use grundy_language::{Case, Clause, Expr, Fold, Term, Var};

use crate::affine::Affine;

/// Steps and offsets stay small, so that arithmetic on them and coordinates cannot overflow.
const MAX_STEP: i64 = 1 << 16;

/// A case whose options are `position + offset + j * direction` for j = 0, 1, 2, ...
///
/// How far j runs is left to the binder. Unless that is plain, the compiled code checks at each
/// position that it runs until a coordinate turns negative.
#[derive(Clone)]
pub(crate) struct Ray<'a> {
    pub offset: Vec<i64>,
    /// Negative in at least one coordinate.
    pub direction: Vec<i64>,
    pub low: &'a Expr,
    pub high: &'a Expr,
    /// 1 if the binder rises from `low` as j does, and -1 if it falls from `high`.
    pub sign: i64,
    /// The conditions of the case, none of which mentions the binder.
    pub guards: Vec<&'a Expr>,
    /// Whether the form of the binder shows that the ray runs to its end.
    pub always_complete: bool,
}

impl<'a> Ray<'a> {
    pub fn of(case: &'a Case) -> Option<Self> {
        let (mut guards, mut binder) = (Vec::new(), None);
        for clause in &case.clauses {
            match clause {
                Clause::If(guard) => guards.push(guard),
                Clause::Range { var, low, high } if binder.is_none() => {
                    binder = Some((*var, low, high));
                }
                _ => return None,
            }
        }
        let binder = binder?;
        if guards.iter().any(|guard| uses(guard, binder.0)) {
            return None;
        }
        Some(Self { guards, ..Self::through(case.single()?, binder)? })
    }

    /// The ray of the tuples `values`, as a binder goes through its range.
    pub fn through(values: &[Expr], (var, low, high): (Var, &'a Expr, &'a Expr)) -> Option<Self> {
        let linear = |expr: &Expr| Linear::of(expr, var, values.len());
        let values: Vec<Linear> = values.iter().map(linear).collect::<Option<_>>()?;
        // The option next to the position is at one end of the binder's range or the other.
        let at_low = low.as_constant().and_then(|_| linear(low)).filter(|low| low.constant >= 0);
        // A binder that runs up to the least of several bounds is complete if it is with each.
        let highs = match high.term() {
            Term::Fold(Fold::Min, list) => list.items().filter(|items| !items.is_empty()),
            _ => None,
        };
        let span = |high: &Expr| at_low.as_ref().and_then(|low| linear(high)?.plus(-1, low));
        let spans: Vec<_> = highs.unwrap_or(vec![high]).into_iter().map(span).collect();
        let mut ends = [(at_low, 1), (linear(high), -1)].into_iter();
        let ((offset, direction), sign) =
            ends.find_map(|(end, sign)| Some((slide(&values, &end?, sign)?, sign)))?;
        let outlasts = |span: &Linear, index: usize| {
            direction[index] < 0 && span.is_coordinate(index) && span.constant >= offset[index]
        };
        let is_enough = |span: &Linear| (0..offset.len()).any(|index| outlasts(span, index));
        let always_complete = spans.iter().all(|span| span.as_ref().is_some_and(is_enough));
        Some(Self { offset, direction, low, high, sign, guards: Vec::new(), always_complete })
    }

    /// The coordinates that fall along the ray, with the size of their steps.
    pub fn falling(&self) -> impl Iterator<Item = (usize, i64)> {
        let steps = self.direction.iter().enumerate();
        steps.filter(|(_, step)| **step < 0).map(|(index, step)| (index, -step))
    }

    /// Whether no coordinate rises along the ray.
    pub fn descends(&self) -> bool {
        self.direction.iter().all(|step| *step <= 0)
    }

    /// Whether the options are all that comes before the position on the position's own line.
    pub fn is_own_line(&self) -> bool {
        self.descends() && self.offset == self.direction
    }

    /// How many tuples of the ray from `arranged` come before a falling coordinate is negative.
    pub fn room(&self, arranged: &[u64]) -> u64 {
        let room = |(index, step): (usize, i64)| {
            let near = arranged[index].checked_add_signed(self.offset[index]);
            near.map_or(0, |near| near / step as u64 + 1)
        };
        self.falling().map(room).min().unwrap_or(0)
    }
}

pub(super) fn uses(expr: &Expr, var: Var) -> bool {
    expr.contains(|term| matches!(term, Term::Var(used) if *used == var))
}

/// The offset and direction of `values` as the binder leaves `end` in steps of `sign`.
fn slide(values: &[Linear], end: &Linear, sign: i64) -> Option<(Vec<i64>, Vec<i64>)> {
    let (mut offset, mut direction) = (Vec::new(), Vec::new());
    for (index, value) in values.iter().enumerate() {
        let near = value.plus(value.binder, end)?;
        let own = near.is_coordinate(index);
        let step = value.binder * sign;
        // A rising coordinate that starts below 0 would leave a gap next to the position.
        if !own || (step > 0 && near.constant < 0) {
            return None;
        }
        offset.push(near.constant);
        direction.push(step);
    }
    direction.iter().any(|step| *step < 0).then_some((offset, direction))
}

/// A constant plus constant multiples of the coordinates and of one binder.
#[derive(Clone)]
struct Linear {
    constant: i64,
    binder: i64,
    coordinates: Vec<i64>,
}

impl Linear {
    fn of(expr: &Expr, var: Var, dimension: usize) -> Option<Self> {
        let mut zero = Self { constant: 0, binder: 0, coordinates: vec![0; dimension] };
        match expr.term() {
            Term::Const(value) => Some(Self { constant: small(value.try_into().ok()?)?, ..zero }),
            Term::Var(used) if *used == var => Some(Self { binder: 1, ..zero }),
            Term::Coord(index) => {
                zero.coordinates[*index] = 1;
                Some(zero)
            }
            term => zero.plus_term(term, |expr| Self::of(expr, var, dimension)),
        }
    }

    /// Whether it is that coordinate plus a constant, apart from the binder.
    fn is_coordinate(&self, index: usize) -> bool {
        self.coordinates.iter().enumerate().all(|(k, factor)| *factor == i64::from(k == index))
    }
}

impl Affine for Linear {
    fn as_constant(&self) -> Option<i64> {
        let mut factors = self.coordinates.iter().chain([&self.binder]);
        factors.all(|&factor| factor == 0).then_some(self.constant)
    }

    fn plus(&self, factor: i64, other: &Self) -> Option<Self> {
        let add = |a: i64, b: i64| small(a + factor * b);
        let pairs = self.coordinates.iter().zip(&other.coordinates);
        Some(Self {
            constant: add(self.constant, other.constant)?,
            binder: add(self.binder, other.binder)?,
            coordinates: pairs.map(|(a, b)| add(*a, *b)).collect::<Option<_>>()?,
        })
    }
}

fn small(number: i64) -> Option<i64> {
    (-MAX_STEP..=MAX_STEP).contains(&number).then_some(number)
}
