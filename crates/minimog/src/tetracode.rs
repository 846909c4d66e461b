//! The tetracode: nine words of four digits modulo 3, any two digits of which fix the word.

/// The digits 0, 1 and 2, which are also the names of the MINIMOG's rows.
pub const SIGNS: [char; 3] = ['0', '+', '-'];

pub type Word = [usize; 4];

/// A word of which some digits are unknown.
pub type Reading = [Option<usize>; 4];

/// The first word that agrees with `reading`, and the only one if two digits are known.
pub fn fit(reading: Reading) -> Option<Word> {
    // The first digit is the step by which the other three go up.
    let mut words = (0..3).flat_map(|s| (0..3).map(move |a| [s, a, (a + s) % 3, (a + 2 * s) % 3]));
    words.find(|word| reading.iter().zip(word).all(|(known, &d)| known.is_none_or(|k| k == d)))
}

pub fn sign(digit: Option<usize>) -> char {
    digit.map_or('?', |digit| SIGNS[digit])
}

/// `+0?-`.
pub fn spell(reading: Reading) -> String {
    reading.into_iter().map(sign).collect()
}
