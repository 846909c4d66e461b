//! How numbers are written: their digits, which words are valid, how they add, and the names.
//!
//! Only this module tells one base from another. A new one is a variant of [`Base`], an arm in each
//! `match` here and in `room.rs`, and a place in [`Base::named`]. The language lists the words that
//! `base` takes.

mod fibonacci;
mod recurrence;
mod room;

use std::fmt;

use dashu_int::UBig;
use dashu_int::ops::{BitTest, DivRemAssign, SquareRootRem};

pub use room::Room;

/// The weights of the digits.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Base {
    /// Powers of a radix from 2 to [`Base::MAX_RADIX`].
    Radix(u32),
    /// 1, 2, 3, 5, 8, ..., with digits 0 and 1 and no adjacent ones.
    Fibonacci,
    /// 1, a, a² + 1, ...: Ostrowski's for the continued fraction `[a; a, a, ...]`, with `a` from 2
    /// (Pell's) to [`Base::MAX_FACTOR`]. The highest digit, `a`, stands only before a zero.
    Ostrowski(u32),
    /// 1, a, a² - 1, ..., the values of Chebyshev's polynomials at `a / 2`, with `a` from 3 to
    /// [`Base::MAX_FACTOR`]. Between two of the highest digit, `a - 1`, is one below `a - 2`. It is
    /// Ostrowski's for the period `1, a - 2`, with two places taken as one.
    Chebyshev(u32),
}

/// The end at which an automaton starts to read.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Order {
    MostFirst,
    LeastFirst,
}

/// A base and a digit order.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Numeration {
    pub base: Base,
    pub order: Order,
}

impl Order {
    /// The other order.
    pub fn reversed(self) -> Self {
        match self {
            Order::MostFirst => Order::LeastFirst,
            Order::LeastFirst => Order::MostFirst,
        }
    }

    /// The place (0 for the units) of the letter read at `time` in a word of `length` letters.
    pub(crate) fn place(self, time: usize, length: usize) -> usize {
        match self {
            Order::MostFirst => length - 1 - time,
            Order::LeastFirst => time,
        }
    }
}

/// Digits.
impl Base {
    pub const MAX_RADIX: u32 = 256;
    /// The largest `a` of a [`recurrence`](Self::recurrence) without a radix.
    pub const MAX_FACTOR: u32 = 63;

    /// Whether automata can be built in this base.
    pub fn is_supported(self) -> bool {
        match self {
            Base::Radix(radix) => (2..=Self::MAX_RADIX).contains(&radix),
            Base::Fibonacci => true,
            Base::Ostrowski(a) => (2..=Self::MAX_FACTOR).contains(&a),
            Base::Chebyshev(a) => (3..=Self::MAX_FACTOR).contains(&a),
        }
    }

    /// The number of different digits.
    pub fn digit_count(self) -> u32 {
        match self {
            Base::Radix(count) | Base::Chebyshev(count) => count,
            Base::Fibonacci => 2,
            Base::Ostrowski(a) => a.saturating_add(1),
        }
    }

    /// The number of diagram levels that one track takes.
    pub(crate) fn bits(self) -> u32 {
        assert!(self.is_supported(), "unsupported base {self:?}");
        (self.digit_count() - 1).ilog2() + 1
    }

    /// The digits of `number`, least significant first, without padding.
    pub fn digits(self, number: &UBig) -> Vec<u8> {
        assert!(self.is_supported(), "unsupported base {self:?}");
        match self {
            Base::Radix(2) => (0..number.bit_len()).map(|place| number.bit(place).into()).collect(),
            Base::Radix(radix) => radix_digits(number.clone(), radix.into()),
            _ => recurrence::digits(self, number),
        }
    }

    /// The number with these digits, least significant first.
    pub fn number(self, digits: &[u8]) -> UBig {
        match self {
            Base::Radix(radix) => {
                let radix = u64::from(radix);
                digits.chunks(u64::MAX.ilog(radix) as usize).rfold(UBig::ZERO, |high, chunk| {
                    let low = chunk.iter().rfold(0, |sum, &digit| sum * radix + u64::from(digit));
                    high * radix.pow(chunk.len() as u32) + low
                })
            }
            _ => recurrence::number(self, digits),
        }
    }

    /// The *code* of a number: its digits, read in the radix [`digit_count`](Self::digit_count), so
    /// that plain arithmetic joins and splits them. `None` if that takes more than 64 bits.
    #[inline]
    pub fn code(self, number: u64) -> Option<u64> {
        match self {
            Base::Radix(_) => Some(number),
            Base::Fibonacci => fibonacci::code(number),
            _ => recurrence::code(self, number),
        }
    }

    /// The number with this code, or `None` if its digits are not valid.
    #[inline]
    pub fn decode(self, code: u64) -> Option<u64> {
        match self {
            Base::Radix(_) => Some(code),
            Base::Fibonacci => fibonacci::decode(code),
            _ => recurrence::decode(self, code),
        }
    }
}

/// Weights.
impl Base {
    /// `[a, b]` such that the weights of the places follow `w(i + 1) = a w(i) + b w(i - 1)`. The
    /// larger root of `θ² = a θ + b` is the *ratio* of the base.
    #[inline]
    pub fn recurrence(self) -> [i64; 2] {
        match self {
            Base::Radix(radix) => [radix.into(), 0],
            Base::Fibonacci => [1, 1],
            Base::Ostrowski(a) => [a.into(), 1],
            Base::Chebyshev(a) => [a.into(), -1],
        }
    }

    /// `w(-1)`, which only starts the recurrence, and the weight `w(0)` of the units.
    #[inline]
    pub fn first_weights(self) -> [i64; 2] {
        [(self == Base::Fibonacci).into(), 1]
    }

    /// `[r, d]` such that the square root of `radicand` is `r (2 θ - a) / d`, if the ratio θ is
    /// irrational and there are such numbers.
    pub fn root_by_ratio(self, radicand: &UBig) -> Option<[UBig; 2]> {
        let [a, b] = self.recurrence();
        let discriminant = UBig::from((a * a + 4 * b).unsigned_abs());
        let (root, rest) = (radicand * &discriminant).sqrt_rem();
        (b != 0 && rest.is_zero()).then_some([root, discriminant])
    }

    /// The base with the least ratio in whose field the square root of `radicand` lies.
    pub fn for_root(radicand: &UBig) -> Option<Self> {
        Self::named().find(|base| base.root_by_ratio(radicand).is_some())
    }
}

/// Addition. With `i` digits to come, a weighted sum of the leading digits of some numbers is
/// `u w(i) + v w(i - 1)`, where `w` gives the weight of a place.
impl Base {
    /// The same sum in the weights of the next lower place.
    #[inline]
    pub(crate) fn carry_down(self, u: i64, v: i64) -> (i64, i64) {
        let [a, b] = self.recurrence();
        (a * u + v, b * u)
    }

    /// The sum for `i = 0`, and a second number. If the two have the same sign, the sum has that
    /// sign for every `i`.
    #[inline]
    pub(crate) fn last_sums(self, u: i64, v: i64) -> [i64; 2] {
        match self {
            Base::Radix(_) => [u, u],
            Base::Fibonacci => [u + v, 2 * u + v],
            Base::Ostrowski(a) => [u, i64::from(a) * u + v],
            // The step to `i = 1`: once the sum has moved away from zero, it keeps doing so.
            Base::Chebyshev(a) => [u, i64::from(a - 1) * u + v],
        }
    }
}

/// Names.
impl Base {
    /// The bases that discovery tries for every game, the likeliest first.
    pub const USUAL: [Self; 3] = [Base::Radix(2), Base::Fibonacci, Base::Radix(3)];

    /// Those without a radix, by ascending ratio.
    pub fn named() -> impl Iterator<Item = Self> {
        let pairs = (2..=Self::MAX_FACTOR).flat_map(|a| [Base::Chebyshev(a), Base::Ostrowski(a)]);
        [Base::Fibonacci].into_iter().chain(pairs.filter(|base| base.is_supported()))
    }

    /// What people call it, and what Walnut does.
    fn names(self) -> [String; 2] {
        match self {
            Base::Radix(radix) => [format!("base {radix}"), radix.to_string()],
            Base::Fibonacci => ["Fibonacci".to_owned(), "fib".to_owned()],
            Base::Ostrowski(2) => ["Pell".to_owned(), "ost2".to_owned()],
            Base::Ostrowski(a) => [format!("Ostrowski({a})"), format!("ost{a}")],
            Base::Chebyshev(a) => [format!("Chebyshev({a})"), format!("cheb{a}")],
        }
    }

    /// `base 3` or `Fibonacci`, for a table. `Display` gives the name for a sentence.
    pub fn short_name(self) -> String {
        let [name, _] = self.names();
        name
    }

    /// Such as `fib`. Walnut knows that and the radixes; a script has to define the others.
    pub fn walnut_name(self) -> String {
        let [_, name] = self.names();
        name
    }

    /// `3`, `fibonacci` or `ostrowski(3)`, as in a rule file, a certificate and JSON.
    pub fn word(self) -> String {
        self.radix().map_or_else(|| self.short_name().to_lowercase(), |radix| radix.to_string())
    }

    /// The base with this [`word`](Self::word), if it is supported.
    pub fn from_word(word: &str) -> Option<Self> {
        let named = Self::named().find(|base| base.word() == word);
        named.or(word.parse().ok().map(Base::Radix)).filter(|base| base.is_supported())
    }

    /// Words to follow "words", if only some words are valid.
    pub fn restriction(self) -> Option<String> {
        match self {
            Base::Radix(_) => None,
            Base::Fibonacci => Some("without adjacent ones".to_owned()),
            Base::Ostrowski(a) => Some(format!("with a 0 in the place below each {a}")),
            Base::Chebyshev(a) => {
                Some(format!("with a digit below {} between any two {}s", a - 2, a - 1))
            }
        }
    }

    /// `None` unless the weights are the powers of one number.
    pub fn radix(self) -> Option<u32> {
        if let Base::Radix(radix) = self { Some(radix) } else { None }
    }
}

impl Numeration {
    /// Such as `lsd_2`.
    pub fn walnut_name(self) -> String {
        let base = self.base.walnut_name();
        format!("{}_{base}", if self.order == Order::MostFirst { "msd" } else { "lsd" })
    }

    /// MONA takes a number as the set of the places of its binary ones.
    pub fn suits_mona(self) -> bool {
        self.base == Base::Radix(2)
    }
}

impl fmt::Display for Base {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let noun = if self.radix().is_some() { "" } else { " numeration" };
        write!(f, "{}{noun}", self.short_name())
    }
}

impl fmt::Display for Numeration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let end = if self.order == Order::MostFirst { "most" } else { "least" };
        write!(f, "{}, {end} significant digit first", self.base)
    }
}

fn radix_digits(mut number: UBig, radix: u64) -> Vec<u8> {
    let per_chunk = u64::MAX.ilog(radix);
    let mut digits = Vec::new();
    while !number.is_zero() {
        let mut chunk: u64 = number.div_rem_assign(radix.pow(per_chunk));
        for _ in 0..per_chunk {
            if chunk == 0 && number.is_zero() {
                break;
            }
            digits.push((chunk % radix) as u8);
            chunk /= radix;
        }
    }
    digits
}

/// The digit at `place`, which may lie in the padding.
pub(crate) fn digit_at(digits: &[u8], place: usize) -> u8 {
    digits.get(place).copied().unwrap_or(0)
}
