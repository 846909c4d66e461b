//! The one error type of the library.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use std::{fmt, io};

use grundy_base::{Source, Span};

use crate::wording::FrontEnd;

/// The result of anything in this crate that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// What sort of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The rules, a position, a range or an expression is wrong, or a rule file cannot be read.
    Input,
    /// There is no answer within a limit of time, memory or size.
    Limit,
    /// A certificate is well-formed, but something that it says is false.
    Invalid,
    /// Writing a result failed.
    Output(io::ErrorKind),
}

/// Why there is no answer. `Display` gives the cause in one line; [`Error::render`] also shows the
/// place in the rules and what to do.
///
/// ```
/// use grundy::{ErrorKind, Game};
///
/// let error = "position x\nmove x -> y".parse::<Game>().unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Input);
/// assert!(error.render(false).contains("move x -> y"));
/// ```
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    /// For each front end, in the order of [`FrontEnd::ALL`].
    diagnostics: [grundy_base::Error; 3],
}

impl Error {
    // Not `From`, which would make the internal type part of the public interface.
    pub(crate) fn new(diagnostic: grundy_base::Error) -> Self {
        let kind = match diagnostic.kind() {
            grundy_base::ErrorKind::Input => ErrorKind::Input,
            grundy_base::ErrorKind::Limit => ErrorKind::Limit,
        };
        Self { kind, diagnostics: FrontEnd::ALL.map(|_| diagnostic.clone()) }
    }

    /// Bad input, of which the message names an argument.
    pub(crate) fn worded(message: impl Fn(FrontEnd) -> String) -> Self {
        let diagnostics =
            FrontEnd::ALL.map(|front_end| grundy_base::Error::input(message(front_end)));
        Self { kind: ErrorKind::Input, diagnostics }
    }

    #[doc(hidden)]
    pub fn input(message: impl Into<String>) -> Self {
        Self::new(grundy_base::Error::input(message))
    }

    #[doc(hidden)]
    pub fn limit(message: impl Into<String>) -> Self {
        Self::new(grundy_base::Error::limit(message))
    }

    pub(crate) fn invalid(diagnostic: grundy_base::Error) -> Self {
        Self { kind: ErrorKind::Invalid, ..Self::new(diagnostic) }
    }

    pub(crate) fn output(error: io::Error) -> Self {
        let message = format!("cannot write the result: {error}");
        Self { kind: ErrorKind::Output(error.kind()), ..Self::input(message) }
    }

    #[doc(hidden)]
    pub fn unwritable(path: &Path, error: &io::Error) -> Self {
        let message = format!("cannot write `{}`: {error}", path.display());
        Self { kind: ErrorKind::Output(error.kind()), ..Self::input(message) }
    }

    pub(crate) fn hint(self, hint: impl Into<String>) -> Self {
        let hint = hint.into();
        self.advise(|_| hint.clone())
    }

    /// Adds a hint that names an argument.
    pub(crate) fn advise(mut self, hint: impl Fn(FrontEnd) -> String) -> Self {
        for (diagnostic, front_end) in self.diagnostics.iter_mut().zip(FrontEnd::ALL) {
            *diagnostic = diagnostic.clone().hint(hint(front_end));
        }
        self
    }

    /// Adds a hint about what the page never does, and Python does by other means.
    pub(crate) fn hints_apart(self, usual: &str, python: &str) -> Self {
        self.advise(|front_end| if front_end == FrontEnd::Python { python } else { usual }.into())
    }

    /// What sort of error this is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The text that [`Error::render`] underlines, if there is any.
    pub fn expression(&self) -> Option<&str> {
        self.diagnostics[0].span().map(Span::text)
    }

    /// The name of the text that is to blame, and which of its characters, counted from 0.
    #[doc(hidden)]
    pub fn place(&self) -> Option<(&str, Range<usize>)> {
        let span = self.diagnostics[0].span()?;
        let start = span.source.text.get(..span.start)?.chars().count();
        Some((&span.source.name, start..start + span.text().chars().count()))
    }

    /// The whole diagnostic: the cause, the underlined line if there is one, and any hints.
    /// `colour` adds the escape sequences of a terminal.
    pub fn render(&self, colour: bool) -> String {
        self.render_for(FrontEnd::CommandLine, colour)
    }

    /// The same, in the words of any front end.
    #[doc(hidden)]
    pub fn render_for(&self, front_end: FrontEnd, colour: bool) -> String {
        let diagnostic = &self.diagnostics[front_end as usize];
        let mut shown = grundy_base::Error::input(diagnostic.message());
        if let Some(span) = diagnostic.span() {
            let (name, text) = (front_end.source(&span.source.name), span.source.text.clone());
            shown = shown.at(&Span { source: Arc::new(Source { name, text }), ..span.clone() });
        }
        self.hints(front_end).into_iter().fold(shown, grundy_base::Error::hint).render(colour)
    }

    /// The same without its label, where it is part of an answer or of an exception.
    #[doc(hidden)]
    pub fn lines(&self, front_end: FrontEnd) -> Vec<String> {
        let text = self.render_for(front_end, false);
        text.strip_prefix("error: ").unwrap_or(&text).lines().map(str::to_owned).collect()
    }

    /// What to do. The remedies that this front end offers come last, on one line.
    #[doc(hidden)]
    pub fn hints(&self, front_end: FrontEnd) -> Vec<String> {
        let diagnostic = &self.diagnostics[front_end as usize];
        let remedies =
            Vec::from_iter(diagnostic.remedies().iter().filter_map(|r| front_end.word(r)));
        let line = (!remedies.is_empty()).then(|| remedies.join("; or "));
        diagnostic.hints().iter().cloned().chain(line).collect()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.diagnostics[0].fmt(f)
    }
}

impl std::error::Error for Error {}
