//! The text of a code to its digits.

use std::iter::Peekable;
use std::str::Chars;

use grundy_base::{Error, Result};

use super::{Code, Digit, POINTS, Remainder, Sizes};

const MAX_CHARACTERS: usize = 1000;
const MAX_HEAPS: usize = 1000;

pub fn code(text: &str) -> Result<Code> {
    if text.chars().count() > MAX_CHARACTERS {
        return Err(Error::input(format!(
            "the take-and-break code is longer than the limit of {MAX_CHARACTERS} characters"
        )));
    }
    Reader { text, rest: text.chars().peekable() }.code()
}

struct Reader<'a> {
    text: &'a str,
    rest: Peekable<Chars<'a>>,
}

/// A number of heaps as it is written: `2`, or `3!+`.
struct Count {
    heaps: usize,
    sizes: Option<Sizes>,
    or_more: bool,
}

impl Reader<'_> {
    fn code(&mut self) -> Result<Code> {
        let mut digits = vec![self.before_the_point()?];
        digits.extend(self.digits()?);
        let mut tail = Vec::new();
        if self.eat('[') {
            tail = self.digits()?;
            if tail.is_empty() {
                return Err(self.expected("a digit to repeat"));
            }
            if !self.eat(']') {
                return Err(self.expected("a digit or `]`"));
            }
            if self.rest.peek().is_some() {
                return Err(self.refusal("nothing can follow the digits that repeat"));
            }
        } else if digits.len() == 1 || self.rest.peek().is_some() {
            return Err(self.expected("a digit"));
        }
        Ok(Code { digits, tail })
    }

    fn before_the_point(&mut self) -> Result<Digit> {
        if self.text.starts_with(['O', 'o']) {
            return Err(self
                .refusal("it begins with the letter O")
                .hint("write a zero; or, for the digit 24, `{3,4}`"));
        }
        let mut digits = self.digits()?;
        if self.rest.next_if(|sign| POINTS.contains(sign)).is_none() {
            return Err(self.expected("a point"));
        }
        let digit = digits.pop().unwrap_or_default();
        if digits.iter().any(|digit| !digit.is_empty()) {
            return Err(self
                .refusal("digits further left of the point add tokens, which is not supported")
                .hint("write the game as a rule file, where a move may raise a heap"));
        }
        let fault = match digit.first() {
            Some(Remainder::Whole | Remainder::OneHeap) => "leaving one heap would be a pass",
            Some(Remainder::Nothing) => "it cannot leave no heap",
            _ => return Ok(digit),
        };
        Err(self
            .refusal(&format!("the digit before the point takes nothing, so {fault}"))
            .hint("that digit can only split, as 4, 8, C and `{2+}` do"))
    }

    fn digits(&mut self) -> Result<Vec<Digit>> {
        let mut digits = Vec::new();
        while let Some(counts) = self.counts()? {
            let of_all = self.sizes();
            if of_all.is_some() && counts.iter().any(|count| count.sizes.is_some()) {
                return Err(self.refusal("a set has suffixes both inside and after its braces"));
            }
            digits.push(digit(&counts, of_all));
        }
        Ok(digits)
    }

    /// The numbers of heaps that the next digit allows, if a digit is next.
    fn counts(&mut self) -> Result<Option<Vec<Count>>> {
        if self.eat('{') {
            return self.set().map(Some);
        }
        if self.eat('*') {
            return Ok(Some(vec![Count { heaps: 0, sizes: None, or_more: true }]));
        }
        let value = self.rest.next_if(char::is_ascii_alphanumeric).and_then(|c| c.to_digit(36));
        Ok(value.map(|value| {
            let bits = (0..6).filter(|bit| value >> bit & 1 == 1);
            bits.map(|heaps| Count { heaps, sizes: None, or_more: false }).collect()
        }))
    }

    fn set(&mut self) -> Result<Vec<Count>> {
        let mut counts = Vec::new();
        loop {
            self.skip_spaces();
            counts.push(Count {
                heaps: self.heaps()?,
                sizes: self.sizes(),
                or_more: self.eat('+'),
            });
            self.skip_spaces();
            if self.eat('}') {
                break;
            }
            if !self.eat(',') {
                return Err(self.expected("`,` or `}`"));
            }
        }
        counts.sort_by_key(|count| count.heaps);
        match counts.windows(2).find(|pair| pair[0].or_more || pair[0].heaps == pair[1].heaps) {
            Some(pair) => Err(self.refusal(&format!("a set covers {} twice", pair[1].heaps))),
            None => Ok(counts),
        }
    }

    fn heaps(&mut self) -> Result<usize> {
        let number: String =
            std::iter::from_fn(|| self.rest.next_if(char::is_ascii_digit)).collect();
        if number.is_empty() {
            return Err(self.expected("a number of heaps"));
        }
        number.parse().ok().filter(|&heaps| heaps <= MAX_HEAPS).ok_or_else(|| {
            self.refusal(&format!("{number} heaps are more than the limit of {MAX_HEAPS}"))
        })
    }

    fn sizes(&mut self) -> Option<Sizes> {
        let suffixes = [('!', Sizes::Different), ('?', Sizes::NotAllEqual), ('=', Sizes::Equal)];
        suffixes.into_iter().find(|&(sign, _)| self.eat(sign)).map(|(_, sizes)| sizes)
    }

    fn eat(&mut self, sign: char) -> bool {
        self.rest.next_if_eq(&sign).is_some()
    }

    fn skip_spaces(&mut self) {
        while self.eat(' ') {}
    }

    fn expected(&mut self, wanted: &str) -> Error {
        let found = match self.rest.peek() {
            Some(sign) => format!("`{}`", sign.escape_debug()),
            None => "the end".to_owned(),
        };
        self.refusal(&format!("expected {wanted}, found {found}"))
            .hint("codes look like `0.77`, `4!.0`, `0.3[07]` and `0.{0,2+}`")
    }

    fn refusal(&self, reason: &str) -> Error {
        let text = self.text.escape_debug();
        Error::input(format!("cannot read `{text}` as a take-and-break code: {reason}"))
    }
}

/// A suffix says nothing about one heap or none.
fn digit(counts: &[Count], of_all: Option<Sizes>) -> Digit {
    let allows = |heaps| counts.iter().any(|c| c.heaps == heaps || c.or_more && c.heaps < heaps);
    let unsplit = match (allows(0), allows(1)) {
        (true, true) => Some(Remainder::Whole),
        (true, false) => Some(Remainder::Nothing),
        (false, true) => Some(Remainder::OneHeap),
        (false, false) => None,
    };
    let splits = counts.iter().filter(|count| count.heaps >= 2 || count.or_more).map(|count| {
        let sizes = count.sizes.or(of_all).unwrap_or(Sizes::Any);
        Remainder::Split { heaps: count.heaps.max(2), or_more: count.or_more, sizes }
    });
    splits.chain(unsplit).collect()
}
