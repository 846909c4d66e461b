//! The one error type of the library.

use std::ops::Range;
use std::path::Path;
use std::{fmt, io};

use grundy_base::Remedy;
use grundy_language as language;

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
    diagnostic: language::Error,
}

impl Error {
    // Not `From`, which would make the internal type part of the public interface.
    pub(crate) fn new(diagnostic: language::Error) -> Self {
        let kind = match diagnostic.kind() {
            language::ErrorKind::Input => ErrorKind::Input,
            language::ErrorKind::Limit => ErrorKind::Limit,
        };
        Self { kind, diagnostic }
    }

    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self::new(language::Error::input(message))
    }

    pub(crate) fn limit(message: impl Into<String>) -> Self {
        Self::new(language::Error::limit(message))
    }

    pub(crate) fn invalid(diagnostic: language::Error) -> Self {
        Self { kind: ErrorKind::Invalid, diagnostic }
    }

    pub(crate) fn output(error: io::Error) -> Self {
        let diagnostic = language::Error::input(format!("cannot write the result: {error}"));
        Self { kind: ErrorKind::Output(error.kind()), diagnostic }
    }

    #[doc(hidden)]
    pub fn unwritable(path: &Path, error: &io::Error) -> Self {
        let message = format!("cannot write `{}`: {error}", path.display());
        Self { kind: ErrorKind::Output(error.kind()), ..Self::input(message) }
    }

    pub(crate) fn hint(self, hint: impl Into<String>) -> Self {
        Self { diagnostic: self.diagnostic.hint(hint), ..self }
    }

    /// What sort of error this is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The text that [`Error::render`] underlines, if there is any.
    pub fn expression(&self) -> Option<&str> {
        self.diagnostic.span().map(language::Span::text)
    }

    /// The name of the text that is to blame, and which of its characters, counted from 0.
    #[doc(hidden)]
    pub fn place(&self) -> Option<(&str, Range<usize>)> {
        let span = self.diagnostic.span()?;
        let start = span.source.text.get(..span.start)?.chars().count();
        Some((&span.source.name, start..start + span.text().chars().count()))
    }

    /// The whole diagnostic: the cause, the underlined line if there is one, and any hints.
    /// `colour` adds the escape sequences of a terminal.
    pub fn render(&self, colour: bool) -> String {
        self.render_for(colour, as_flag)
    }

    /// The same, with the remedies in the words of another front end. One that it has no words
    /// for is left out.
    #[doc(hidden)]
    pub fn render_for(&self, colour: bool, words: impl Fn(&Remedy) -> Option<String>) -> String {
        let remedies: Vec<String> = self.diagnostic.remedies().iter().filter_map(words).collect();
        let line = (!remedies.is_empty()).then(|| remedies.join("; or "));
        line.into_iter().fold(self.diagnostic.clone(), language::Error::hint).render(colour)
    }
}

/// A remedy as the command line offers it.
fn as_flag(remedy: &Remedy) -> Option<String> {
    Some(match remedy {
        Remedy::MoreTime => "allow more with `--timeout SECONDS`".into(),
        Remedy::MoreMemory => "allow more with `--memory`".into(),
        Remedy::SmallerMax(max) => format!("`--max {max}` would fit"),
        Remedy::SmallerTotal(total) => format!("`--total {total}` would fit"),
        Remedy::SetParameter { name, value } if value.contains(' ') => {
            format!("write, say, `--set '{name}={value}'`")
        }
        Remedy::SetParameter { name, value } => format!("write, say, `--set {name}={value}`"),
        Remedy::SameEngineAndMemory => "give the same `--engine` and `--memory`".into(),
        Remedy::StreamOutcomes => "`--outcomes` writes them to a .npy file instead".into(),
        Remedy::CompareOutcomes => "`--outcomes` asks about the outcomes alone".into(),
        Remedy::WithoutSolution => "without `--solution`, the sum is searched".into(),
        Remedy::ExportToWalnut => "try `--to walnut`".into(),
    })
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.diagnostic.fmt(f)
    }
}

impl std::error::Error for Error {}
