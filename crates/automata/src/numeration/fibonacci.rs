//! The codes of Fibonacci numeration, by bits. Discovery tries it for every game, so speed counts.

const WEIGHTS: [u64; 64] = {
    let (mut weights, mut place) = ([1; 64], 2);
    weights[1] = 2;
    while place < 64 {
        weights[place] = weights[place - 1] + weights[place - 2];
        place += 1;
    }
    weights
};

#[inline]
pub(super) fn code(mut number: u64) -> Option<u64> {
    let mut code = 0;
    while number > 0 {
        let place = WEIGHTS.partition_point(|&weight| weight <= number) - 1;
        if place == WEIGHTS.len() - 1 {
            return None;
        }
        code |= 1 << place;
        number -= WEIGHTS[place];
    }
    Some(code)
}

#[inline]
pub(super) fn decode(mut code: u64) -> Option<u64> {
    if code & (code >> 1) != 0 {
        return None;
    }
    let mut number = 0;
    while code != 0 {
        number += WEIGHTS[code.trailing_zeros() as usize];
        code &= code - 1;
    }
    Some(number)
}
