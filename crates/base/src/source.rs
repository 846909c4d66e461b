//! Texts, and places in them.

use std::fmt;
use std::sync::Arc;

/// A rule file or an expression from the command line, with the name that messages give it.
#[derive(Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
}

/// A range of bytes in a [`Source`]. It keeps its text alive, so an error can be shown anywhere.
#[derive(Clone)]
pub struct Span {
    pub source: Arc<Source>,
    pub start: usize,
    pub end: usize,
}

impl Span {
    /// From the start of this span to the end of `last`.
    #[must_use]
    pub fn to(&self, last: &Span) -> Span {
        Span { end: last.end, ..self.clone() }
    }

    /// The text under the span.
    pub fn text(&self) -> &str {
        self.source.text.get(self.start..self.end).unwrap_or("")
    }
}

/// Some text of a rule file on one line, without its comments.
pub fn one_line(text: &str) -> String {
    let code = text.lines().map(|line| line.split('#').next().unwrap_or(line));
    code.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

impl PartialEq for Span {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.source, &other.source)
            && (self.start, self.end) == (other.start, other.end)
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}..{}", self.source.name, self.start, self.end)
    }
}
