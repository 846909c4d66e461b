//! Most guards and bounds matter only for small heaps. From some heap on, they need no evaluating.

use super::number::Number;
use super::shape::{Choice, Shape};

impl Shape {
    /// A shape with the same moves at every heap from `from` on.
    pub fn settled(&self, from: i64) -> Self {
        let mut settled = self.clone();
        settled.takes.retain_mut(|take| take.choice.settle(from));
        settled.splits.retain_mut(|split| split.choice.settle(from));
        settled
    }
}

impl Choice {
    /// Says whether the choice may still have a number.
    fn settle(&mut self, from: i64) -> bool {
        let (guards, holes) = (self.guards.iter().map(|g| &g.1), self.holes.iter().map(|h| &h.1));
        let mut numbers = self.lows.iter().chain(&self.highs).chain(guards).chain(holes);
        // Anything else might be undefined at a later heap.
        if !numbers.all(|number| number.as_linear().is_some()) {
            return true;
        }
        let mut closed = false;
        self.guards.retain(|(test, number)| {
            let sign = lasting_sign(number, from);
            closed |= sign.is_some_and(|sign| !test.passes(sign));
            sign.is_none()
        });
        keep_tightest(&mut self.lows, 1, from);
        keep_tightest(&mut self.highs, -1, from);
        !closed
    }
}

/// The sign of a number without rounding, if it is the same at every heap from `from` on.
fn lasting_sign(number: &Number, from: i64) -> Option<i64> {
    let linear = number.as_linear().filter(|linear| linear.divisor == 1)?;
    let sign = (linear.slope * from + linear.offset).signum();
    (linear.slope == 0 || linear.slope.signum() == sign).then_some(sign)
}

/// Drops each bound that another one is beyond, in the direction of `sign`.
fn keep_tightest(bounds: &mut Vec<Number>, sign: i128, from: i64) {
    // Rounding down keeps the order of two fractions.
    let is_beyond = |a: &Number, b: &Number| {
        let (Some(a), Some(b)) = (a.as_linear(), b.as_linear()) else { return false };
        let cross = |x: i64, y: i64| {
            sign * (i128::from(x) * i128::from(b.divisor) - i128::from(y) * i128::from(a.divisor))
        };
        let (slope, offset) = (cross(a.slope, b.slope), cross(a.offset, b.offset));
        slope >= 0 && slope.saturating_mul(from.into()).saturating_add(offset) >= 0
    };
    let mut kept: Vec<Number> = Vec::new();
    for bound in bounds.drain(..) {
        if !kept.iter().any(|other| is_beyond(other, &bound)) {
            kept.retain(|other| !is_beyond(&bound, other));
            kept.push(bound);
        }
    }
    *bounds = kept;
}
