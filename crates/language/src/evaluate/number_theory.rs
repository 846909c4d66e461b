//! Primes, Fibonacci numbers and the bound of trial division.

use grundy_base::{Error, Int, Result};

use crate::arithmetic::{MAX_BITS, bits, too_long};

/// Trial division takes seconds at this size.
const MAX_DIVIDED: u64 = 1 << 48;
/// No composite below 3 * 10^23 is a strong probable prime to all these bases (Sorenson and
/// Webster, Strong pseudoprimes to twelve prime bases, 2017).
const BASES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];

pub fn prime(n: &Int) -> Result<bool> {
    match u64::try_from(n) {
        Ok(n) => Ok(is_prime(n)),
        Err(_) if *n < Int::ZERO => Ok(false),
        Err(_) => Err(Error::limit("`prime` takes numbers below the limit of 2^64")),
    }
}

/// Miller and Rabin's test, which these bases make exact.
fn is_prime(n: u64) -> bool {
    if n < 2 || BASES.iter().any(|&base| n.is_multiple_of(base)) {
        return BASES.contains(&n);
    }
    let times = |a: u64, b: u64| (u128::from(a) * u128::from(b) % u128::from(n)) as u64;
    let twos = (n - 1).trailing_zeros();
    let odd = (n - 1) >> twos;
    let passes = |&base: &u64| {
        let digits = (0..=odd.ilog2()).rev();
        let power = digits.fold(1, |p, k| times(times(p, p), [1, base][(odd >> k & 1) as usize]));
        let squares = std::iter::successors(Some(power), |&p| Some(times(p, p)));
        power == 1 || squares.take(twos as usize).any(|square| square == n - 1)
    };
    n < 41 * 41 || BASES.iter().all(passes)
}

/// By doubling, from F(0) = 0 and F(1) = 1.
pub fn fibonacci(n: &Int) -> Result<Int> {
    if *n < Int::ZERO {
        return Err(Error::input("`fibonacci` of a negative number is undefined"));
    }
    // Two steps gain more than one binary digit.
    let n = usize::try_from(n).ok().filter(|&n| n <= 2 * MAX_BITS).ok_or_else(too_long)?;
    let (mut this, mut next) = (Int::ZERO, Int::ONE);
    for digit in (0..usize::BITS - n.leading_zeros()).rev() {
        let (even, odd) = (&this * (&next * 2 - &this), &this * &this + &next * &next);
        (this, next) = if n >> digit & 1 == 0 { (even, odd) } else { (odd.clone(), even + odd) };
    }
    if bits(&this) > MAX_BITS { Err(too_long()) } else { Ok(this) }
}

pub fn trial_bound(n: &Int) -> Result<Int> {
    if *n < Int::ONE {
        return Err(Error::input("`divisors` of a number below 1 is undefined"));
    }
    let n = u64::try_from(n).ok().filter(|&n| n <= MAX_DIVIDED);
    Ok(n.ok_or_else(|| Error::limit("`divisors` takes numbers up to the limit of 2^48"))?
        .isqrt()
        .into())
}
