//! Which words of digits are valid: an automaton with two states, in either digit order.

use super::{Base, Numeration, Order};

/// What the digits of a number that have been read allow next. Every digit up to the highest may
/// come, so zero always may.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Room {
    numeration: Numeration,
    is_tight: bool,
}

impl Numeration {
    /// Before the first digit of a word.
    #[inline]
    pub fn room(self) -> Room {
        let at_units = self.order == Order::LeastFirst;
        Room { numeration: self, is_tight: at_units && matches!(self.base, Base::Ostrowski(_)) }
    }
}

impl Room {
    /// Whether some digit may not come next.
    #[inline]
    pub fn is_tight(self) -> bool {
        self.is_tight
    }

    /// The highest digit that may come next.
    #[inline]
    pub fn highest(self) -> u32 {
        let Numeration { base, order } = self.numeration;
        match (self.is_tight, base, order) {
            (false, ..) => base.digit_count() - 1,
            (true, Base::Ostrowski(_), Order::MostFirst) => 0,
            (true, ..) => base.digit_count() - 2,
        }
    }

    /// After a digit that may come.
    #[inline]
    pub fn after(self, digit: u32) -> Self {
        let is_tight = match (self.numeration.base, self.numeration.order) {
            (Base::Radix(_), _) => false,
            (Base::Fibonacci, _) | (Base::Ostrowski(_), Order::LeastFirst) => digit > 0,
            (Base::Ostrowski(a), Order::MostFirst) => digit == a,
            (Base::Chebyshev(_), _) => digit == self.highest(),
        };
        Self { is_tight, ..self }
    }

    /// Whether the word may end here.
    pub fn may_end(self) -> bool {
        let Numeration { base, order } = self.numeration;
        !(self.is_tight && order == Order::MostFirst && matches!(base, Base::Ostrowski(_)))
    }

    /// Whether `digit` may come next, and if it `is_last`, end the word.
    pub fn allows(self, digit: u32, is_last: bool) -> bool {
        digit <= self.highest() && (!is_last || self.after(digit).may_end())
    }
}
