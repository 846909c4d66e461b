//! A row of cells, and the numbers in it.

use super::{CLOSING, OPENING, SEPARATORS, Source};
use crate::printable::printable;
use crate::{Error, Integer, Result};

const QUOTES: [char; 7] = ['"', '\'', '“', '”', '„', '‘', '’'];
const FIXED_SPACES: [char; 3] = ['\u{a0}', '\u{2009}', '\u{202f}'];

pub(super) struct Row<'a> {
    pub source: &'a Source,
    /// Counted from 1.
    pub line: usize,
    /// Without its comment.
    pub text: String,
    /// Without the empty ones at the end.
    pub cells: Vec<String>,
    /// With them.
    pub width: usize,
    /// A space stands for any white space, and for a single cell.
    pub separator: char,
}

impl<'a> Row<'a> {
    pub fn new(source: &'a Source, line: usize, text: impl Into<String>) -> Self {
        Self { source, line, text: text.into(), cells: Vec::new(), width: 0, separator: ' ' }
    }

    pub fn cut(&mut self, separator: char, cells: impl IntoIterator<Item = impl AsRef<str>>) {
        let cells = cells.into_iter().map(|c| c.as_ref().trim().trim_matches(QUOTES).trim().into());
        self.cells = cells.filter(|cell: &String| separator != ' ' || !cell.is_empty()).collect();
        (self.width, self.separator) = (self.cells.len(), separator);
        while self.cells.pop_if(|cell| cell.is_empty()).is_some() {}
    }

    /// The same line with other text, of which every word is a cell.
    pub fn with_text(&self, text: &str) -> Self {
        let mut row = Self::new(self.source, self.line, text);
        row.cut(' ', words(text));
        row
    }

    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        words(&self.text)
    }

    /// The name and the numbers of `B := [[1, 2]]`, `Kayles: 0, 1, 2` or `12: 4 1 2`.
    pub fn labelled(&self) -> Option<(&str, Self)> {
        let (label, rest) = self.text.split_once([':', '='])?;
        let rest = self.with_text(rest.trim_start_matches('=').trim());
        let is_list = rest.text.starts_with(OPENING) || !rest.text.contains(char::is_alphabetic);
        is_list.then_some((label.trim(), rest))
    }

    /// Whether it may be passed over above `next`. A first row with a slip in it may not.
    pub fn is_title(&self, next: Option<&Self>) -> bool {
        let is_date = |word: &str| word.matches(['-', '/', '.', ':']).count() > 1;
        let is_numeral = |word: &&str| {
            let has_letter = word.contains(|c: char| c.is_alphabetic() && !"eE".contains(c));
            word.contains("..") || word.contains(char::is_numeric) && !has_letter && !is_date(word)
        };
        let (all, numerals) = (self.words().count(), self.words().filter(is_numeral).count());
        let fits = next.is_some_and(|next| [all, numerals].contains(&next.words().count()));
        let has_word = self.words().any(|word| word.matches(char::is_alphabetic).count() > 2);
        // Such as `S(2, 3, 7)`, `pile[0] pile[1]` and `Table 1`.
        let is_name = self.text.starts_with(char::is_alphabetic)
            && (self.text.contains('(')
                || self.text.contains("[0]")
                || has_word && self.separator == ' ' && numerals == 1);
        let is_remark = has_word && self.words().take(2).any(|word| self.integer(word).is_none());
        2 * numerals < all || numerals < 5 && (is_name || is_remark && !fits && next.is_some())
    }

    /// A whole number, perhaps as a spreadsheet shows it: `1,024`, `3.0` or `1.20e+01`.
    pub fn integer(&self, cell: &str) -> Option<Integer> {
        if let Ok(number) = cell.strip_prefix('+').unwrap_or(cell).parse() {
            return Some(number);
        }
        let is_zero = |digits: &str| digits.bytes().all(|digit| digit == b'0');
        if let Some((mantissa, exponent)) = cell.split_once(['e', 'E']) {
            // With fewer digits than places, it may have been rounded.
            let (whole, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
            let (digits, rest) = fraction.split_at_checked(exponent.parse().ok()?)?;
            return format!("{whole}{digits}").parse().ok().filter(|_| is_zero(rest));
        }
        let mark = cell.chars().find(|&c| !c.is_ascii_digit() && c != '-')?;
        let (first, rest) = cell.split_once(mark)?;
        if (mark == '.' || mark == ',' && self.separator != ',') && is_zero(rest) {
            // `1.000` is one in some countries, and a thousand in others.
            if rest.len() != 3 || first == "0" {
                return first.parse().ok();
            } else if mark == '.' || self.separator == ';' {
                return None;
            }
        }
        let groups = ",.'’".contains(mark)
            || FIXED_SPACES.contains(&mark)
            || mark == ' ' && self.separator != ',';
        let leads = (1..=3).contains(&first.len()) && !first.starts_with('0');
        let is_grouped = groups && leads && rest.split(mark).all(is_group);
        cell.replace(mark, "").parse().ok().filter(|_| is_grouped)
    }

    pub fn natural(&self, cell: &str) -> Option<u64> {
        cell.parse().ok().or_else(|| self.integer(cell)?.to_u64())
    }

    /// Refuses a row in which what separates numbers may be meant to group digits.
    pub fn check_groups(&self) -> Result<()> {
        let groups_at = |marks: &[char]| {
            let bare: String = self.text.split('"').step_by(2).collect();
            bare.split(marks).zip(bare.split(marks).skip(1)).any(|(before, after)| {
                before.ends_with(|c: char| c.is_ascii_digit())
                    && after.bytes().take_while(u8::is_ascii_digit).count() == 3
            })
        };
        let is_padded = self.filled().skip(1).any(|cell| is_group(cell) && cell.starts_with('0'));
        let is_mixed = self.text.contains(',')
            && self.text.split('"').step_by(2).any(|bare| bare.contains(", "))
            && groups_at(&[','])
            || !self.text.is_ascii() && groups_at(&FIXED_SPACES);
        if (is_padded || is_mixed) && ", ".contains(self.separator) {
            return Err(self.grouped());
        }
        Ok(())
    }

    pub fn grouped(&self) -> Error {
        self.two_readings("several numbers", "one with a thousands separator")
            .hint("write numbers in digits alone, and separate them all in the same way")
    }

    /// Refuses a row that could not be decoded.
    pub fn check_text(&self) -> Result<()> {
        if self.text.contains('\u{fffd}') { Err(self.error("")) } else { Ok(()) }
    }

    pub fn error(&self, message: &str) -> Error {
        let undecoded = self.text.contains('\u{fffd}');
        let message = if undecoded { "this is not UTF-8: save the file as UTF-8" } else { message };
        let line = if self.line == 0 { String::new() } else { format!(", line {}", self.line) };
        Error::input(format!("`{}`{line}: {message}", self.source.name))
    }

    pub fn two_readings(&self, first: &str, second: &str) -> Error {
        self.error(&format!("this may be {first}, or {second}"))
    }
}

pub(super) fn is_gap(c: char) -> bool {
    c.is_whitespace() || SEPARATORS.contains(&c) || QUOTES.contains(&c)
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    let parts = |c| is_gap(c) || OPENING.contains(&c) || CLOSING.contains(&c);
    text.split(parts).filter(|word| !word.is_empty())
}

pub(super) fn is_group(text: &str) -> bool {
    text.len() == 3 && text.bytes().all(|byte| byte.is_ascii_digit())
}

pub(super) fn quote(cell: &str) -> String {
    let start: String = cell.chars().take(40).collect();
    format!("`{}{}`", printable(&start), if start.len() < cell.len() { "…" } else { "" })
}

/// The number of open brackets after one more character.
pub(super) fn depth_after(depth: usize, c: char) -> usize {
    match c {
        '[' | '{' | '(' => depth + 1,
        ']' | '}' | ')' => depth.saturating_sub(1),
        _ => depth,
    }
}

pub(super) fn has_brackets(text: &str) -> bool {
    text.bytes().any(|byte| depth_after(1, byte.into()) != 1)
}

/// Splits at the separators that are outside all brackets.
pub(crate) fn items(text: &str, separates: impl Fn(char) -> bool) -> Vec<&str> {
    let mut depth = 0usize;
    let parts = text.split(|c| {
        depth = depth_after(depth, c);
        depth == 0 && separates(c)
    });
    parts.map(str::trim).collect()
}
