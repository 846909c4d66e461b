//! Exact integers.

use std::fmt;
use std::str::FromStr;

use grundy_base::Int;

use crate::{Error, Result};

/// The decimal digits of 2^20 bits, the limit of the rule language.
const MAX_DIGITS: usize = 315_652;

/// An exact integer of any size: a coordinate, a Grundy value, or the value of an expression.
///
/// ```
/// use grundy::Integer;
///
/// let big: Integer = "18446744073709551616".parse()?;
/// assert!(big > Integer::from(u64::MAX));
/// assert_eq!(big.to_u64(), None);
/// assert_eq!(Integer::from(-7).to_i64(), Some(-7));
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Integer(pub(crate) Int);

impl Integer {
    /// The number, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        u64::try_from(&self.0).ok()
    }

    /// The number, if it fits.
    pub fn to_i64(&self) -> Option<i64> {
        i64::try_from(&self.0).ok()
    }
}

macro_rules! from_primitives {
    ($($primitive:ty),*) => {$(
        impl From<$primitive> for Integer {
            fn from(number: $primitive) -> Self {
                Self(number.into())
            }
        }
    )*};
}

from_primitives!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);

/// Reads decimal digits, with an optional minus sign.
impl FromStr for Integer {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let digits = text.strip_prefix('-').unwrap_or(text);
        if digits.len() > MAX_DIGITS {
            return Err(Error::input("a number is longer than the limit of 2^20 bits"));
        }
        let decimal = digits.bytes().all(|byte| byte.is_ascii_digit());
        let number = decimal.then(|| text.parse().ok()).flatten();
        number.map(Self).ok_or_else(|| Error::input(format!("`{text}` is not a whole number")))
    }
}

impl fmt::Display for Integer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Integer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
