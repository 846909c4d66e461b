//! Wording that messages, reports and pictures share.
//!
//! This module is no part of the public interface.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};

use crate::{Position, Range};
pub use grundy_base::one_line;

pub const STRONG: Style = Style::new().bold();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// Reads a size such as `4G`, in bytes. The units are powers of 1024.
pub fn size(text: &str) -> Result<u64, &'static str> {
    // The parser wants a digit before the point of `.5G`.
    let bytes = parse_size::Config::new().with_binary().parse_size(format!("0{}", text.trim()));
    bytes.ok().filter(|&bytes| bytes > 0).ok_or("write a size such as 500M or 4G")
}

/// `12,341`.
pub fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (place, digit) in digits.chars().enumerate() {
        if place > 0 && (digits.len() - place).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// `1 position`, `12,341 positions`.
pub fn counted(number: impl Display, noun: &str) -> String {
    let number = grouped(number);
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// `a`, `a and b`, `a, b and c`.
pub fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    let items = Vec::from_iter(items.into_iter().map(|item| item.to_string()));
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// Words to follow "positions": `with x, y, z ≤ 40`, or `of the whole game`.
pub fn within(range: &Range) -> String {
    if range.is_exhaustive() { "of the whole game".to_owned() } else { format!("with {range}") }
}

/// `(1) + (4)`.
pub fn sum(parts: &[Position]) -> String {
    if parts.is_empty() {
        return "nothing".to_owned();
    }
    parts.iter().map(Position::to_string).collect::<Vec<_>>().join(" + ")
}

/// A line of someone else's text, which cannot steer the terminal.
pub fn printable(line: &str) -> String {
    let reorders = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    line.replace(|c: char| c.is_control() && c != '\t' || reorders(c), "\u{fffd}")
}

/// The width of a column that holds these texts.
pub fn width<T: AsRef<str>>(texts: impl IntoIterator<Item = T>) -> usize {
    // Wider entries stick out, rather than push every line off the screen.
    const WIDEST: usize = 60;
    texts.into_iter().map(|text| text.as_ref().chars().count()).max().unwrap_or(0).min(WIDEST)
}

/// The lines under a verdict that say what it assumes.
pub fn assumptions(order: Option<&str>, is_vacuous: bool) -> Vec<String> {
    let vacuous = is_vacuous.then(|| paint(DOUBTFUL, "vacuously: no position meets the premise"));
    order.map(|order| format!("with {order}")).into_iter().chain(vacuous).collect()
}

/// Words to end a sentence about so many true claims.
pub fn how_many_vacuously(vacuous: usize, true_claims: usize) -> String {
    match vacuous {
        0 => String::new(),
        _ if vacuous == true_claims => ", but only vacuously".to_owned(),
        _ => format!(", {} of them only vacuously", grouped(vacuous)),
    }
}

/// A limit of memory as it was typed, such as `1500 MiB`.
pub fn memory_limit(bytes: u64) -> String {
    grundy_base::Budget::show_limit(bytes)
}

/// The error of a computation that has reached this limit of time.
pub fn out_of_time(limit: std::time::Duration) -> crate::Error {
    crate::Error::new(grundy_base::Budget::time_limit_reached(limit))
}
