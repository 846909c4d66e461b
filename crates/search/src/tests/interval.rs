//! Random expressions on random boxes, against the exact evaluator.

use std::sync::Arc;

use fastrand::Rng;
use grundy_base::{Budget, Int, Source, Span};
use grundy_language::{
    Binary, Clause, Compare, Evaluator, Expr, Fold, List, Piece, Term, Unary, Var,
};

use crate::interval::{Enclosure, INFINITY, Interval};

struct Generator {
    random: Rng,
    span: Span,
    variables: u32,
}

impl Generator {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())]
    }

    fn number(&mut self, depth: u32) -> Expr {
        use {Binary::*, Fold::*, Unary::*};
        let below = depth.saturating_sub(1);
        let term = match self.random.u32(..if depth == 0 { 4 } else { 13 }) {
            0 if self.random.u8(..8) == 0 => {
                let power = Int::ONE << self.pick(&[63, 64, 99, 100, 101, 127, 130]);
                Term::Const(power * self.pick(&[1, -1]))
            }
            0 => Term::Const(self.random.i32(-2..6).into()),
            1 if self.variables > 0 => Term::Var(Var(self.random.u32(..self.variables))),
            1..=3 => Term::Coord(self.random.usize(..2)),
            4 => Term::Unary(
                self.pick(&[Neg, Abs, Isqrt, Popcount, BitLength, V2, Prime, TrialBound]),
                self.number(below),
            ),
            5..=8 => {
                let op = self.pick(&[Add, Sub, Mul, Div, Mod, Pow, BitAnd, BitOr, Xor, Shl, Shr]);
                Term::Binary(op, self.number(below), self.number(below))
            }
            9 => Term::If(self.condition(below), self.number(below), self.number(below)),
            10 => Term::Fold(
                self.pick(&[Sum, Nimsum, Min, Max, Gcd, Len]),
                self.list(below, Self::number),
            ),
            11 => Term::Index(self.list(below, Self::number), self.number(below)),
            _ => return self.condition(below),
        };
        Expr::new(term, self.span.clone())
    }

    fn condition(&mut self, depth: u32) -> Expr {
        use Compare::*;
        let below = depth.saturating_sub(1);
        let term = match self.random.u32(..if depth == 0 { 1 } else { 8 }) {
            0..=2 => {
                let op = self.pick(&[Less, LessEq, Greater, GreaterEq, Equal, NotEqual]);
                Term::Compare(op, self.number(below), self.number(below))
            }
            3 => Term::Unary(Unary::Not, self.condition(below)),
            4 => Term::Implies(self.condition(below), self.condition(below)),
            5 => Term::Iff(self.condition(below), self.condition(below)),
            6 => Term::Member(self.number(below), self.list(below, Self::number)),
            _ => Term::Fold(self.pick(&[Fold::All, Fold::Any]), self.list(below, Self::condition)),
        };
        Expr::new(term, self.span.clone())
    }

    fn list(&mut self, depth: u32, item: fn(&mut Self, u32) -> Expr) -> List {
        let below = depth.saturating_sub(1);
        let length = self.random.usize(..4);
        let piece = |_| match self.random.u32(..if depth == 0 { 1 } else { 7 }) {
            0..=2 => Piece::Item(item(self, depth)),
            3 => Piece::Sorted(self.list(below, item)),
            4 => Piece::Set(self.list(below, item)),
            kind => {
                let var = Var(self.variables);
                let binder = if kind == 5 {
                    Clause::In { var, list: self.list(below, Self::number) }
                } else {
                    let ends = List::of([self.number(0), Expr::constant(3, &self.span)]);
                    let high = Expr::new(Term::Fold(Fold::Min, ends), self.span.clone());
                    Clause::Range { var, low: self.number(0), high }
                };
                self.variables += 1;
                let guard = self.random.bool().then(|| Clause::If(self.condition(below)));
                let body = self.list(below, item);
                self.variables -= 1;
                Piece::For([binder].into_iter().chain(guard).collect(), body)
            }
        };
        List((0..length).map(piece).collect())
    }

    /// A side of a box, and some numbers on it.
    fn side(&mut self) -> (Interval, [Int; 3]) {
        let low = self.pick(&[0, 0, 1, 2, 3, 7, 1 << 64]);
        if self.random.u8(..4) == 0 {
            let far = Int::from(low) + (Int::ONE << self.pick(&[2, 7, 70, 140]));
            return (Interval::new(low, INFINITY), [low.into(), (low + 1).into(), far]);
        }
        let high = low + self.pick(&[0, 0, 1, 2, 9]);
        (Interval::new(low, high), [low, self.random.i128(low..=high), high].map(Int::from))
    }
}

#[test]
fn every_exact_value_lies_in_its_enclosure() {
    let source = Arc::new(Source { name: String::new(), text: String::new() });
    let span = Span { source, start: 0, end: 0 };
    let mut generator = Generator { random: Rng::with_seed(1), span, variables: 0 };
    let (budget, mut bounded) = (Budget::default(), 0);
    for round in 0..60_000 {
        let expr = generator.number(1 + round % 3);
        let ((first, xs), (second, ys)) = (generator.side(), generator.side());
        let enclosure = Enclosure::new(&[first, second]).of(&expr);
        bounded += u32::from(!enclosure.may_be_undefined && enclosure.high < INFINITY);
        for point in xs.iter().flat_map(|x| ys.iter().map(|y| [x.clone(), y.clone()])) {
            let sound = match Evaluator::new(&point, &budget).number(&expr) {
                Ok(value) => {
                    (enclosure.low == -INFINITY || value >= enclosure.low.into())
                        && (enclosure.high == INFINITY || value <= enclosure.high.into())
                }
                Err(error) => enclosure.may_be_undefined || error.message().contains("2^20 bits"),
            };
            assert!(sound, "{expr:?} at {point:?} is outside {enclosure:?}");
        }
    }
    assert!(bounded > 20_000, "only {bounded} enclosures said anything");
}
