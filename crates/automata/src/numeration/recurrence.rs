//! Digits for weights that follow a recurrence. A number takes as many of each weight as it can,
//! the largest first.

use dashu_int::{IBig, UBig};

use super::{Base, Numeration, Order};

pub(super) fn digits(base: Base, number: &UBig) -> Vec<u8> {
    let ([a, b], mut rest) = (base.recurrence(), IBig::from(number.clone()));
    let ([mut lower, mut weight], mut length) = (base.first_weights().map(IBig::from), 0);
    while weight <= rest {
        lower *= b;
        lower += &weight * a;
        std::mem::swap(&mut weight, &mut lower);
        length += 1;
    }
    let mut digits = vec![0; length];
    for digit in digits.iter_mut().rev() {
        // `b` is 1 or -1, and so its own inverse.
        weight -= &lower * a;
        weight *= b;
        std::mem::swap(&mut weight, &mut lower);
        while weight <= rest {
            rest -= &weight;
            *digit += 1;
        }
    }
    digits
}

pub(super) fn number(base: Base, digits: &[u8]) -> UBig {
    // Horner's rule for `u w(i) + v w(i - 1)`.
    let ([a, b], [before, first]) = (base.recurrence(), base.first_weights());
    let step = |(u, v): (IBig, IBig), &digit: &u8| (v + &u * a + digit, u * b);
    let (u, v) = digits.iter().rfold((IBig::ZERO, IBig::ZERO), step);
    UBig::try_from(u * first + v * before).expect("the weights are positive")
}

pub(super) fn code(base: Base, number: u64) -> Option<u64> {
    let ([a, b], radix) = (base.recurrence(), u64::from(base.digit_count()));
    let ([mut lower, mut weight], mut length) = (base.first_weights(), 0);
    let mut rest = i64::try_from(number).ok()?;
    while weight <= rest {
        (lower, weight) = (weight, weight.checked_mul(a)?.checked_add(b * lower)?);
        length += 1;
    }
    (0..length).try_fold(0_u64, |code, _| {
        (lower, weight) = (b * (weight - a * lower), lower);
        let digit = rest / weight;
        rest %= weight;
        code.checked_mul(radix)?.checked_add(digit as u64)
    })
}

pub(super) fn decode(base: Base, mut code: u64) -> Option<u64> {
    let ([a, b], radix) = (base.recurrence(), u64::from(base.digit_count()));
    let mut room = Numeration { base, order: Order::LeastFirst }.room();
    // A weight is at most its power of the radix, so only the one after the last can overflow.
    let ([mut lower, mut weight], mut number) = (base.first_weights().map(|w| w as u64), 0);
    while code != 0 {
        let digit = code % radix;
        if digit > room.highest().into() {
            return None;
        }
        number += digit * weight;
        let next = weight.wrapping_mul(a as u64).wrapping_add(lower.wrapping_mul(b as u64));
        (code, room, lower, weight) = (code / radix, room.after(digit as u32), weight, next);
    }
    Some(number)
}
