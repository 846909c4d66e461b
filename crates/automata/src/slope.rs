//! The line whose slope is the ratio θ of a numeration without a radix.
//!
//! θ times a weight is nearly the next weight, so `m θ` is nearly `m` with a zero appended. The
//! errors of the places are the powers of the conjugate of θ. In a valid word they add up to less
//! than 1 either way, and the sum has the sign of its term for the last digit that is not zero.

use std::cmp::Ordering;

use crate::{Automaton, Context, Order, Result, Track};

/// After the leading digits of `s` and `m`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    /// How `s` without its last digit compares with `m`.
    so_far: Ordering,
    /// That digit.
    last: i64,
    /// The sign of the amount by which `m` with a zero appended exceeds `m θ`.
    error: i64,
}

impl Context<'_> {
    /// The pairs with `s <= m θ`, where θ is the larger root of `θ² = a θ + b` for the base's
    /// [`recurrence`](crate::Base::recurrence).
    ///
    /// # Panics
    /// If the base has a radix.
    pub fn below_slope(&mut self, s: Track, m: Track) -> Result<Automaton> {
        let base = self.numeration.base;
        assert!(base.radix().is_none(), "{base} has no irrational ratio");
        self.begin(&[])?;
        let ([_, b], [before, _]) = (base.recurrence(), base.first_weights());
        // The conjugate is `-b / θ`. Place 0 has its first power, or in Fibonacci's its second.
        let error_of_units = (-b).pow(1 + before as u32);
        let count = i64::from(base.digit_count());
        let step = |state: &State, letter: i64| State {
            so_far: state.so_far.then(state.last.cmp(&(letter / count))),
            last: letter % count,
            error: if letter / count == 0 { -b * state.error } else { error_of_units },
        };
        let accepts =
            |state: &State| state.so_far.then(state.last.cmp(&0)).then(state.error.cmp(&0)).is_le();
        let start = State { so_far: Ordering::Equal, last: 0, error: 0 };
        let graph = self.explore(&[1, count], start, step, accepts)?;
        let automaton = self.minimise(graph, &[0, 1])?;
        let automaton = match self.numeration.order {
            Order::MostFirst => self.settle(automaton)?,
            Order::LeastFirst => self.turn(automaton)?,
        };
        self.place_on(&automaton, &[s, m])
    }
}
