//! Encloses the values that an expression takes on a box of tuples.
//!
//! Proofs by exhaustion rest on this, so every answer errs on the wide side. The limit on the
//! length of integers is not modelled: it is no part of what an expression means.

use grundy_base::Int;
use grundy_language::{
    Binary, Clause, Compare, Expr, Fold, List, Piece, Term, Unary, Var, arithmetic,
};

/// As `high`, or negated as `low`: no bound.
pub const INFINITY: i128 = i128::MAX;
/// Finite ends stay within this, so that sums and saturated products are never taken for finite.
const LARGEST: i128 = 1 << 100;
/// The turns of loops that one evaluation unrolls before it gives up on them.
const MAX_TURNS: u32 = 1 << 12;

/// Wherever the expression is defined, `low <= value <= high`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    pub low: i128,
    pub high: i128,
    /// False only if the expression is defined on the whole box.
    pub may_be_undefined: bool,
}

impl Interval {
    const UNKNOWN: Self = Self { low: -INFINITY, high: INFINITY, may_be_undefined: true };

    pub fn new(low: i128, high: i128) -> Self {
        Self {
            low: if low < -LARGEST { -INFINITY } else { low.min(LARGEST) },
            high: if high > LARGEST { INFINITY } else { high.max(-LARGEST) },
            may_be_undefined: false,
        }
    }

    pub fn point(value: i128) -> Self {
        Self::new(value, value)
    }

    pub fn as_point(self) -> Option<i128> {
        (self.low == self.high).then_some(self.low)
    }

    /// As a condition, wherever it is defined; `None` if it may go either way.
    pub fn truth(self) -> Option<bool> {
        if self.low > 0 || self.high < 0 { Some(true) } else { self.as_point().map(|_| false) }
    }

    fn condition(truth: Option<bool>) -> Self {
        truth.map_or(Self::new(0, 1), |truth| Self::point(truth.into()))
    }

    fn undefined_if(self, may: bool) -> Self {
        Self { may_be_undefined: self.may_be_undefined || may, ..self }
    }

    fn hull(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
            .undefined_if(self.may_be_undefined || other.may_be_undefined)
    }
}

pub struct Enclosure<'a> {
    coordinates: &'a [Interval],
    bindings: Vec<(Var, Interval)>,
    turns: u32,
    /// The terms evaluated so far, for callers that ration their effort.
    pub steps: u64,
}

impl<'a> Enclosure<'a> {
    pub fn new(coordinates: &'a [Interval]) -> Self {
        Self { coordinates, bindings: Vec::new(), turns: 0, steps: 0 }
    }

    /// Gives `var` its values for everything enclosed from now on.
    pub fn bind(&mut self, var: Var, values: Interval) {
        self.bindings.push((var, values));
    }

    pub fn of(&mut self, expr: &Expr) -> Interval {
        self.steps += 1;
        match expr.term() {
            Term::Const(value) => {
                let beyond = if *value < Int::ZERO { -INFINITY } else { INFINITY };
                Interval::point(i128::try_from(value).unwrap_or(beyond))
            }
            Term::Coord(index) => *self.coordinates.get(*index).unwrap_or(&Interval::UNKNOWN),
            Term::Var(var) => {
                let binding = self.bindings.iter().rev().find(|(bound, _)| bound == var);
                binding.map_or(Interval::UNKNOWN, |binding| binding.1)
            }
            Term::Unary(op, a) => {
                let a = self.of(a);
                unary(*op, a).undefined_if(a.may_be_undefined)
            }
            Term::Binary(op, a, b) => self.both(a, b, |a, b| binary(*op, a, b)),
            Term::Compare(op, a, b) => {
                self.both(a, b, |a, b| Interval::condition(compare(*op, a, b)))
            }
            Term::Iff(a, b) => self.both(a, b, |a, b| {
                Interval::condition(a.truth().zip(b.truth()).map(|(a, b)| a == b))
            }),
            Term::Implies(a, b) => {
                let (a, b) = (self.of(a), self.of(b));
                let b = Interval::condition(b.truth()).undefined_if(b.may_be_undefined);
                choose(a, b, Interval::point(1))
            }
            Term::If(condition, a, b) => choose(self.of(condition), self.of(a), self.of(b)),
            Term::Fold(kind, list) => {
                let mut elements = Vec::new();
                let whole = self.elements(list, &mut elements).is_some();
                fold(*kind, &elements, whole)
            }
            Term::Index(list, index) => self.index(list, index).unwrap_or(Interval::UNKNOWN),
            Term::Member(element, list) => {
                let element = self.of(element);
                let Some(list) = self.list(list) else { return Interval::UNKNOWN };
                let equal = |&other| Interval::condition(compare(Compare::Equal, element, other));
                fold(Fold::Any, &list.iter().map(equal).collect::<Vec<_>>(), true)
                    .undefined_if(element.may_be_undefined)
            }
            Term::Grundy | Term::GrundyAt(_) | Term::Undefined(_) => Interval::UNKNOWN,
            Term::Other(..) | Term::IsOption(..) | Term::OfSum(..) => Interval::UNKNOWN,
        }
    }

    fn both(
        &mut self,
        a: &Expr,
        b: &Expr,
        op: impl Fn(Interval, Interval) -> Interval,
    ) -> Interval {
        let (a, b) = (self.of(a), self.of(b));
        op(a, b).undefined_if(a.may_be_undefined || b.may_be_undefined)
    }

    fn defined(&mut self, expr: &Expr) -> Option<Interval> {
        Some(self.of(expr)).filter(|value| !value.may_be_undefined)
    }

    fn index(&mut self, list: &List, index: &Expr) -> Option<Interval> {
        let (list, index) = (self.list(list)?, self.defined(index)?);
        let places = usize::try_from(index.low).ok()?..=usize::try_from(index.high).ok()?;
        list.get(places)?.iter().copied().reduce(Interval::hull)
    }

    /// The elements of a list that is defined and has one length on the whole box.
    fn list(&mut self, list: &List) -> Option<Vec<Interval>> {
        let mut elements = Vec::new();
        self.elements(list, &mut elements)?;
        elements.iter().all(|element| !element.may_be_undefined).then_some(elements)
    }

    /// Appends the elements of a list. After `None`, what was appended is only its beginning.
    fn elements(&mut self, list: &List, out: &mut Vec<Interval>) -> Option<()> {
        for piece in &list.0 {
            match piece {
                Piece::Item(expr) => out.push(self.of(expr)),
                Piece::Bound(_) => return None,
                Piece::For(clauses, body) => self.unroll(clauses, body, out)?,
                Piece::Sorted(inner) => {
                    // The k-th least element lies between the k-th least ends.
                    let (mut lows, mut highs): (Vec<_>, Vec<_>) =
                        self.list(inner)?.iter().map(|element| (element.low, element.high)).unzip();
                    lows.sort_unstable();
                    highs.sort_unstable();
                    out.extend(lows.into_iter().zip(highs).map(|(a, b)| Interval::new(a, b)));
                }
                Piece::Set(inner) => {
                    let points = self.list(inner)?.into_iter().map(Interval::as_point);
                    let points: std::collections::BTreeSet<_> = points.collect::<Option<_>>()?;
                    out.extend(points.into_iter().map(Interval::point));
                }
            }
        }
        Some(())
    }

    fn unroll(&mut self, clauses: &[Clause], body: &List, out: &mut Vec<Interval>) -> Option<()> {
        let Some((first, rest)) = clauses.split_first() else { return self.elements(body, out) };
        let (var, values): (_, Box<dyn Iterator<Item = Interval>>) = match first {
            Clause::If(condition) => {
                let holds = self.defined(condition)?.truth()?;
                return if holds { self.unroll(rest, body, out) } else { Some(()) };
            }
            Clause::Lists { .. } | Clause::Options { .. } | Clause::Endless { .. } => return None,
            Clause::In { var, list } => (var, Box::new(self.list(list)?.into_iter())),
            Clause::Range { var, low, high } => {
                let (low, high) = (self.defined(low)?.as_point()?, self.defined(high)?.as_point()?);
                (var, Box::new((low.max(0)..=high).map(Interval::point)))
            }
        };
        for value in values {
            self.turns = Some(self.turns + 1).filter(|&turns| turns <= MAX_TURNS)?;
            self.bindings.push((*var, value));
            let whole = self.unroll(rest, body, out);
            self.bindings.pop();
            whole?;
        }
        Some(())
    }
}

fn choose(condition: Interval, a: Interval, b: Interval) -> Interval {
    let chosen = condition.truth().map_or(a.hull(b), |holds| if holds { a } else { b });
    chosen.undefined_if(condition.may_be_undefined)
}

fn compare(op: Compare, a: Interval, b: Interval) -> Option<bool> {
    let possible = [
        (a.low < b.high, op.holds(&0, &1)),
        (a.low <= b.high && b.low <= a.high, op.holds(&0, &0)),
        (a.high > b.low, op.holds(&1, &0)),
    ];
    match (possible.contains(&(true, true)), possible.contains(&(true, false))) {
        (true, true) => None,
        (holds, _) => Some(holds),
    }
}

/// Applies a function that never falls to the ends of an interval of naturals.
fn rising(a: Interval, function: impl Fn(i128) -> i128) -> Interval {
    Interval::new(function(a.low), if a.high == INFINITY { INFINITY } else { function(a.high) })
}

fn bit_length(a: i128) -> i128 {
    (128 - a.leading_zeros()).into()
}

fn unary(op: Unary, a: Interval) -> Interval {
    match (op, a.as_point()) {
        (Unary::Neg, _) => Interval::new(-a.high, -a.low),
        (Unary::Not, _) => Interval::condition(a.truth().map(|holds| !holds)),
        (Unary::Abs, _) => Interval::new(a.low.max(-a.high).max(0), a.high.max(-a.low)),
        (Unary::Prime | Unary::Fibonacci | Unary::TrialBound, Some(a)) if a < 1 << 14 => {
            let value = arithmetic::unary(op, a.into()).map(i128::try_from);
            value.map_or(Interval::UNKNOWN, |value| Interval::point(value.unwrap_or(INFINITY)))
        }
        (Unary::Prime, _) => Interval::new(0, 1).undefined_if(a.high > u64::MAX.into()),
        (Unary::Fibonacci | Unary::TrialBound, _) => Interval::UNKNOWN,
        _ if a.low < i128::from(op == Unary::V2) => Interval::UNKNOWN,
        (Unary::Isqrt, _) => rising(a, i128::isqrt),
        (Unary::BitLength, _) => rising(a, bit_length),
        (Unary::Popcount, Some(a)) => Interval::point(a.count_ones().into()),
        (Unary::V2, Some(a)) => Interval::point(a.trailing_zeros().into()),
        (Unary::Popcount | Unary::V2, None) => Interval::new(0, rising(a, bit_length).high),
    }
}

fn binary(op: Binary, a: Interval, b: Interval) -> Interval {
    let corners = |function: fn(i128, i128) -> i128| {
        let corners = [(a.low, b.low), (a.low, b.high), (a.high, b.low), (a.high, b.high)];
        let values = corners.map(|(a, b)| function(a, b));
        Interval::new(
            values.into_iter().fold(INFINITY, Ord::min),
            values.into_iter().fold(-INFINITY, Ord::max),
        )
    };
    let ones = || rising(a.hull(b), |end| (1 << bit_length(end)) - 1).high;
    let power_of_two = || binary(Binary::Pow, Interval::point(2), b);
    match (op, a.as_point().zip(b.as_point())) {
        (Binary::Add, _) => {
            Interval::new(a.low.saturating_add(b.low), a.high.saturating_add(b.high))
        }
        (Binary::Sub, _) => binary(Binary::Add, a, unary(Unary::Neg, b)),
        (Binary::Mul, _) => corners(i128::saturating_mul),
        (Binary::Div | Binary::Mod, _) if b.low <= 0 => Interval::UNKNOWN,
        (Binary::Div, _) => corners(|a, b| if a.abs() == INFINITY { a } else { a.div_euclid(b) }),
        (Binary::Mod, Some((a, b))) => Interval::point(a.rem_euclid(b)),
        (Binary::Mod, None) => Interval::new(0, b.high - 1),
        _ if a.low < 0 || b.low < 0 => Interval::UNKNOWN,
        // On naturals a power is monotone in each argument, whichever way.
        (Binary::Pow, _) => corners(|a, b| a.saturating_pow(b.min(128) as u32)),
        (Binary::Shl, _) => binary(Binary::Mul, a, power_of_two()),
        (Binary::Shr, _) => binary(Binary::Div, a, power_of_two()),
        (Binary::BitAnd, Some((a, b))) => Interval::point(a & b),
        (Binary::BitOr, Some((a, b))) => Interval::point(a | b),
        (Binary::Xor, Some((a, b))) => Interval::point(a ^ b),
        (Binary::BitAnd, None) => Interval::new(0, a.high.min(b.high)),
        (Binary::BitOr, None) => Interval::new(a.low.max(b.low), ones()),
        (Binary::Xor, None) => Interval::new(0, ones()),
    }
}

/// Unless `whole`, the elements are followed by others of which nothing is known.
fn fold(kind: Fold, elements: &[Interval], whole: bool) -> Interval {
    if let Fold::All | Fold::Any = kind {
        let neutral = Interval::point((kind == Fold::All).into());
        let settled = unary(Unary::Not, neutral);
        let end = if whole { neutral } else { Interval::UNKNOWN };
        return elements.iter().rfold(end, |rest, &element| match kind {
            Fold::All => choose(element, rest, settled),
            _ => choose(element, settled, rest),
        });
    }
    if !whole || elements.iter().any(|element| element.may_be_undefined) {
        return Interval::UNKNOWN;
    }
    let each = elements.iter().copied();
    let total = |op| {
        let add = |sum: Interval, b| binary(op, sum, b).undefined_if(sum.may_be_undefined);
        each.clone().fold(Interval::point(0), add)
    };
    let extreme = |pick: fn(i128, i128) -> i128| {
        let pick =
            |a: Interval, b: Interval| Interval::new(pick(a.low, b.low), pick(a.high, b.high));
        each.clone().reduce(pick).unwrap_or(Interval::UNKNOWN)
    };
    match kind {
        Fold::Sum => total(Binary::Add),
        Fold::Nimsum => total(Binary::Xor),
        Fold::Min => extreme(Ord::min),
        Fold::Max => extreme(Ord::max),
        Fold::Len => Interval::point(elements.len() as i128),
        Fold::Gcd | Fold::All | Fold::Any => Interval::new(0, INFINITY),
    }
}
