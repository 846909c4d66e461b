//! What the operators mean, on exact integers. Every other evaluator is tested against this one.

use dashu_base::{Abs, BitTest, Gcd, SquareRoot, UnsignedAbs};
use dashu_int::UBig;
use grundy_base::{Error, Int, Result};

use super::number_theory;
use crate::{Binary, Unary};

/// No integer may be longer than this.
pub const MAX_BITS: usize = 1 << 20;
/// [`MAX_BITS`] as messages show it.
pub const MAX_BITS_SHOWN: &str = "2^20 bits";

pub fn unary(op: Unary, a: Int) -> Result<Int> {
    Ok(match op {
        Unary::Neg => -a,
        Unary::Not => Int::from(a.is_zero()),
        Unary::Abs => a.abs(),
        Unary::Isqrt => natural(a, "`isqrt`")?.sqrt().into(),
        Unary::Popcount => natural(a, "`popcount`")?.count_ones().into(),
        Unary::BitLength => natural(a, "`bit_length`")?.bit_len().into(),
        Unary::Prime => number_theory::prime(&a)?.into(),
        Unary::Fibonacci => number_theory::fibonacci(&a)?,
        Unary::TrialBound => number_theory::trial_bound(&a)?,
        Unary::V2 => {
            let zeros = natural(a, "`v2`")?.trailing_zeros();
            zeros.ok_or_else(|| Error::input("`v2` of 0 is undefined"))?.into()
        }
    })
}

pub fn binary(op: Binary, a: Int, b: Int) -> Result<Int> {
    match op {
        Binary::Add => bounded(a + b),
        Binary::Sub => bounded(a - b),
        Binary::Mul => bounded(a * b),
        Binary::Div => Ok(floor_div(a, b)?.0),
        Binary::Mod => Ok(floor_div(a, b)?.1),
        Binary::Pow => power(a, b),
        Binary::BitAnd => Ok((natural(a, "`&`")? & natural(b, "`&`")?).into()),
        Binary::BitOr => Ok((natural(a, "`|`")? | natural(b, "`|`")?).into()),
        Binary::Xor => Ok((natural(a, "`xor`")? ^ natural(b, "`xor`")?).into()),
        Binary::Shl => {
            let (a, places) = (natural(a, "`<<`")?, natural(b, "`<<`")?);
            match usize::try_from(places) {
                _ if a.is_zero() => Ok(Int::ZERO),
                Ok(places) if places <= MAX_BITS => bounded((a << places).into()),
                _ => Err(too_long()),
            }
        }
        Binary::Shr => {
            let (a, places) = (natural(a, "`>>`")?, natural(b, "`>>`")?);
            Ok(usize::try_from(places).map_or(Int::ZERO, |places| (a >> places).into()))
        }
    }
}

/// The greatest common divisor of the magnitudes; that of 0 and 0 is 0.
pub fn gcd(a: Int, b: Int) -> Int {
    if a.is_zero() && b.is_zero() { Int::ZERO } else { a.gcd(b).into() }
}

/// The number of binary digits of the magnitude.
pub fn bits(a: &Int) -> usize {
    let (_, words) = a.as_sign_words();
    words.last().map_or(0, |top| words.len() * 8 * size_of_val(top) - top.leading_zeros() as usize)
}

fn natural(a: Int, operator: &str) -> Result<UBig> {
    if a < Int::ZERO {
        return Err(Error::input(format!("{operator} of a negative number is undefined")));
    }
    Ok(a.unsigned_abs())
}

fn floor_div(a: Int, b: Int) -> Result<(Int, Int)> {
    if b.is_zero() {
        return Err(Error::input("division by 0"));
    }
    let (quotient, rest) = (&a / &b, a % &b);
    let rounded_up = !rest.is_zero() && (rest < Int::ZERO) != (b < Int::ZERO);
    Ok(if rounded_up { (quotient - 1, rest + b) } else { (quotient, rest) })
}

fn power(base: Int, exponent: Int) -> Result<Int> {
    if exponent < Int::ZERO {
        return Err(Error::input("a negative exponent is undefined"));
    }
    if bits(&base) <= 1 {
        // The powers of -1, 0 and 1 repeat, so any exponent will do.
        let reduced = if exponent.is_zero() { 0 } else { 2 - usize::from(exponent.bit(0)) };
        return Ok(base.pow(reduced));
    }
    match usize::try_from(exponent) {
        Ok(exponent) if (bits(&base) - 1).saturating_mul(exponent) <= MAX_BITS => {
            bounded(base.pow(exponent))
        }
        _ => Err(too_long()),
    }
}

fn bounded(a: Int) -> Result<Int> {
    if bits(&a) > MAX_BITS { Err(too_long()) } else { Ok(a) }
}

pub(crate) fn too_long() -> Error {
    Error::too_long(format!("an integer is longer than the limit of {MAX_BITS_SHOWN}"))
}
