//! How numbers are written as digits.

use dashu_int::UBig;
use dashu_int::ops::{BitTest, DivRemAssign};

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
            Base::Fibonacci => fibonacci_digits(number.clone()),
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
            Base::Fibonacci => {
                let (mut sum, mut weight, mut previous) = (UBig::ZERO, UBig::ONE, UBig::ONE);
                for &digit in digits {
                    if digit != 0 {
                        sum += &weight;
                    }
                    previous += &weight;
                    std::mem::swap(&mut weight, &mut previous);
                }
                sum
            }
        }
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

fn fibonacci_digits(mut number: UBig) -> Vec<u8> {
    let (mut weight, mut previous, mut length) = (UBig::ONE, UBig::ONE, 0);
    while weight <= number {
        previous += &weight;
        std::mem::swap(&mut weight, &mut previous);
        length += 1;
    }
    let mut digits = vec![0; length];
    for digit in digits.iter_mut().rev() {
        weight -= &previous;
        std::mem::swap(&mut weight, &mut previous);
        if weight <= number {
            number -= &weight;
            *digit = 1;
        }
    }
    digits
}

/// The digit at `place`, which may lie in the padding.
pub(crate) fn digit_at(digits: &[u8], place: usize) -> u8 {
    digits.get(place).copied().unwrap_or(0)
}
