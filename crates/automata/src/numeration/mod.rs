//! How numbers are written: their digits, which words are valid, how they add, and the names.
//!
//! Only this module tells one base from another. A new one is a variant of [`Base`], an arm in each
//! `match` here, a place in [`Base::NAMED`], and a file like `fibonacci.rs`. The language lists
//! the words that `base` takes.

mod fibonacci;

use std::fmt;

use dashu_int::UBig;
use dashu_int::ops::{BitTest, DivRemAssign};

use crate::diagram::Graph;

/// The weights of the digits.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Base {
    /// Powers of a radix from 2 to [`Base::MAX_RADIX`].
    Radix(u32),
    /// 1, 2, 3, 5, 8, ..., with digits 0 and 1 and no adjacent ones.
    Fibonacci,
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

/// What becomes of a digit that makes a word invalid.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum InvalidDigit {
    /// The rule of every finished automaton.
    ReadAsZero,
    /// The rule that means the same in both digit orders.
    Reject,
}

/// Makes a graph follow a rule in one column. If the flag is set, it is negated first.
type Repair = fn(&Graph, bool, u32, InvalidDigit) -> Graph;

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

    /// Whether automata can be built in this base.
    pub fn is_supported(self) -> bool {
        (2..=Self::MAX_RADIX).contains(&self.digit_count())
    }

    /// The number of different digits.
    pub fn digit_count(self) -> u32 {
        match self {
            Base::Radix(radix) => radix,
            Base::Fibonacci => 2,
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
            Base::Fibonacci => fibonacci::digits(number.clone()),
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
            Base::Fibonacci => fibonacci::number(digits),
        }
    }

    /// The *code* of a number: its digits, read in the radix [`digit_count`](Self::digit_count), so
    /// that plain arithmetic joins and splits them. `None` if that takes more than 64 bits.
    #[inline]
    pub fn code(self, number: u64) -> Option<u64> {
        match self {
            Base::Radix(_) => Some(number),
            Base::Fibonacci => fibonacci::code(number),
        }
    }

    /// The number with this code, or `None` if its digits are not valid.
    #[inline]
    pub fn decode(self, code: u64) -> Option<u64> {
        match self {
            Base::Radix(_) => Some(code),
            Base::Fibonacci => fibonacci::decode(code),
        }
    }
}

/// Validity.
impl Numeration {
    /// Words to follow "words", if only some words are valid.
    pub fn restriction(self) -> Option<&'static str> {
        match self.base {
            Base::Radix(_) => None,
            Base::Fibonacci => Some("without adjacent ones"),
        }
    }

    /// `letter` with zero for each digit that may not follow its like in the letter `before`.
    /// A letter has a digit for each track, in the radix [`Base::digit_count`].
    pub fn read_after(self, before: u32, letter: u32) -> u32 {
        match self.base {
            Base::Radix(_) => letter,
            Base::Fibonacci => letter & !before,
        }
    }

    /// `None` if every word is valid.
    pub(crate) fn repair(self) -> Option<Repair> {
        match self.base {
            Base::Radix(_) => None,
            Base::Fibonacci => Some(fibonacci::remember_last_digit),
        }
    }
}

/// Addition. With `i` digits to come, a weighted sum of the leading digits of some numbers is
/// `u w(i) + v w(i - 1)`, where `w` gives the weight of a place.
impl Base {
    /// The same sum in the weights of the next lower place.
    #[inline]
    pub(crate) fn carry_down(self, u: i64, v: i64) -> (i64, i64) {
        match self {
            Base::Radix(radix) => (u * i64::from(radix), 0),
            Base::Fibonacci => (u + v, u),
        }
    }

    /// The sum for `i = 0`, and a number with its sign for `i = 1`. If the two signs are the same,
    /// the sum has that sign for every `i`.
    #[inline]
    pub(crate) fn last_sums(self, u: i64, v: i64) -> [i64; 2] {
        match self {
            Base::Radix(_) => [u, u],
            Base::Fibonacci => [u + v, 2 * u + v],
        }
    }
}

/// Names.
impl Base {
    /// The bases that discovery tries for every game, the likeliest first.
    pub const USUAL: [Self; 3] = [Base::Radix(2), Base::Fibonacci, Base::Radix(3)];
    /// Those that have a word for a name.
    pub const NAMED: [Self; 1] = [Base::Fibonacci];

    /// What people call it, and what Walnut does.
    fn names(self) -> [String; 2] {
        match self {
            Base::Radix(radix) => [format!("base {radix}"), radix.to_string()],
            Base::Fibonacci => ["Fibonacci".to_owned(), "fib".to_owned()],
        }
    }

    /// `base 3` or `Fibonacci`, for a table. `Display` gives the name for a sentence.
    pub fn short_name(self) -> String {
        let [name, _] = self.names();
        name
    }

    /// `3` or `fibonacci`, as in a rule file, a certificate and JSON.
    pub fn word(self) -> String {
        self.radix().map_or_else(|| self.short_name().to_lowercase(), |radix| radix.to_string())
    }

    /// The base with this [`word`](Self::word), if it is supported.
    pub fn from_word(word: &str) -> Option<Self> {
        let named = Self::NAMED.into_iter().find(|base| base.word() == word);
        named.or(word.parse().ok().map(Base::Radix)).filter(|base| base.is_supported())
    }

    /// `None` unless the weights are the powers of one number.
    pub fn radix(self) -> Option<u32> {
        if let Base::Radix(radix) = self { Some(radix) } else { None }
    }
}

impl Numeration {
    /// Such as `lsd_2`.
    pub fn walnut_name(self) -> String {
        let [_, base] = self.base.names();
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
