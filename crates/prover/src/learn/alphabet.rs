//! Tuples as words, for numbers of at most 64 bits. Numbers are handled as their
//! [codes](grundy_automata::Base::code), whose digits plain arithmetic joins and splits.

use grundy_automata::{Numeration, Order};

/// One digit for each track; that of track 0 is the least significant.
pub(super) type Letter = u16;

#[derive(Clone, Copy)]
pub(super) struct Alphabet {
    pub numeration: Numeration,
    pub radix: u64,
    pub tracks: usize,
}

/// With more, even binary digits make too many letters.
pub(super) const MAX_TRACKS: usize = 10;

/// A part of a word, as a code for each track.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Piece {
    pub codes: [u64; MAX_TRACKS],
    /// The radix to the power of its length.
    pub scale: u64,
}

impl Alphabet {
    pub fn new(numeration: Numeration, tracks: usize) -> Self {
        Self { numeration, radix: numeration.base.digit_count().into(), tracks }
    }

    pub fn letters(&self) -> usize {
        self.radix.pow(self.tracks as u32) as usize
    }

    pub fn is_least_first(&self) -> bool {
        self.numeration.order == Order::LeastFirst
    }

    /// The number of digits of a code.
    pub fn length(&self, code: u64) -> usize {
        code.checked_ilog(self.radix).map_or(0, |place| place as usize + 1)
    }

    /// A code without its last digit, and that digit. The usual radixes need no division.
    #[inline]
    fn split(&self, code: u64) -> (u64, u64) {
        match self.radix {
            2 => (code / 2, code % 2),
            3 => (code / 3, code % 3),
            radix => (code / radix, code % radix),
        }
    }

    /// The shortest word for a number on each track.
    pub fn spell(&self, numbers: impl IntoIterator<Item = u64>) -> Option<Vec<Letter>> {
        let (mut letters, mut length, mut scale) = ([0; u64::BITS as usize], 0, 1);
        for number in numbers {
            let (mut code, mut place) = (self.numeration.base.code(number)?, 0);
            while code > 0 {
                let (rest, digit) = self.split(code);
                letters[place] += (digit * scale) as Letter;
                (code, place) = (rest, place + 1);
            }
            (length, scale) = (length.max(place), scale * self.radix);
        }
        let mut word = letters[..length].to_vec();
        if !self.is_least_first() {
            word.reverse();
        }
        Some(word)
    }

    /// Puts zero for each digit that would be invalid in these last letters of a word, after a zero.
    pub fn make_valid(&self, suffix: &mut [Letter]) {
        let (radix, length) = (self.radix as u32, suffix.len());
        for scale in (0..self.tracks as u32).map(|track| radix.pow(track)) {
            let mut room = self.numeration.room().after(0);
            for (at, letter) in suffix.iter_mut().enumerate() {
                let digit = u32::from(*letter) / scale % radix;
                let kept = if room.allows(digit, at + 1 == length) { digit } else { 0 };
                *letter -= ((digit - kept) * scale) as Letter;
                room = room.after(kept);
            }
        }
    }

    /// The word without its padding.
    pub fn trim<'w>(&self, word: &'w [Letter]) -> &'w [Letter] {
        if self.is_least_first() {
            &word[..word.iter().rposition(|&letter| letter != 0).map_or(0, |last| last + 1)]
        } else {
            &word[word.iter().position(|&letter| letter != 0).unwrap_or(word.len())..]
        }
    }

    /// `None` if the word is too long.
    pub fn piece(&self, word: &[Letter]) -> Option<Piece> {
        let scale = self.radix.checked_pow(word.len() as u32)?;
        let mut codes = [0; MAX_TRACKS];
        for step in 0..word.len() {
            let at = if self.is_least_first() { word.len() - 1 - step } else { step };
            let mut letter = u64::from(word[at]);
            for code in &mut codes[..self.tracks] {
                let (rest, digit) = self.split(letter);
                (*code, letter) = (*code * self.radix + digit, rest);
            }
        }
        Some(Piece { codes, scale })
    }
}

#[cfg(test)]
mod tests;
