//! Results as JSON and as text, once for the command line, the page, sweeps and Python.
//!
//! This module is no part of the public interface. The JSON fields that it writes are.

pub(crate) mod argument;
mod compare;
mod design;
pub mod json;
pub mod method;
mod verify;

use std::fmt::Display;
use std::path::Path;

pub use compare::compare;
pub use design::{design, distribution};
pub use verify::verify;

use crate::wording::FrontEnd;
use crate::words::{self, BAD, DOUBTFUL, GOOD, paint};
use crate::{
    Certificate, Counts, Error, ErrorKind, Game, PeriodStatus, ProofStatus, Range, Result, Status,
};

/// What is said of one result.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// What `--json` prints.
    pub fields: serde_json::Value,
    /// The text, with the colours of a terminal.
    pub lines: Vec<String>,
    pub warnings: Vec<String>,
    /// The verdict in a word, or `answered`.
    pub status: String,
    pub exit: Exit,
    pub range: Option<Range>,
    pub certificate: Option<Certificate>,
    /// What a histogram can be drawn from.
    pub counts: Option<Counts>,
    /// The limit that left this without an answer. The fields then say how far it got.
    pub unsettled: Option<Error>,
}

/// The exit codes of the program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Exit {
    #[default]
    Answered = 0,
    ClaimFails = 1,
    BadInput = 2,
    NoAnswer = 3,
}

impl Report {
    /// An answer about a game.
    pub fn new(
        game: &Game,
        range: Option<&Range>,
        fields: serde_json::Value,
        lines: Vec<String>,
    ) -> Self {
        let fields = json::about(game, range, fields);
        Self { fields, lines, range: range.cloned(), status: "answered".into(), ..Self::default() }
    }

    pub(crate) fn with_status(self, status: impl Display + Into<Exit>) -> Self {
        Self { status: status.to_string(), exit: status.into(), ..self }
    }

    pub(crate) fn with_certificate(mut self, certificate: Option<&Certificate>) -> Self {
        self.fields["certificate"] = serde_json::Value::Null;
        Self { certificate: certificate.cloned(), ..self }
    }

    /// Names the file that the command line has saved the certificate in.
    pub fn saved_as(&mut self, path: &Path) {
        self.fields["certificate"] = path.display().to_string().into();
        let unsaved = FrontEnd::CommandLine.how_to_draw(None);
        if let Some(line) = self.lines.iter_mut().find(|line| **line == unsaved) {
            *line = FrontEnd::CommandLine.how_to_draw(Some(path));
        }
    }

    pub fn settled(mut self) -> Result<Self> {
        self.unsettled.take().map_or(Ok(self), Err)
    }
}

/// A line for each claim, with its status, name and condition, and its details below.
pub(crate) fn verdicts<'a, S: Copy + Display + Into<Exit>>(
    claims: impl Iterator<Item = (S, &'a str, String, Vec<String>)>,
) -> Vec<String> {
    let (claims, mut lines) = (Vec::from_iter(claims), Vec::new());
    let margin = words::width(claims.iter().map(|claim| claim.0.to_string()));
    let width = words::width(claims.iter().map(|claim| claim.1));
    for (status, name, condition, details) in claims {
        let style = match status.into() {
            Exit::Answered => GOOD,
            Exit::ClaimFails => BAD,
            _ => DOUBTFUL,
        };
        let status = paint(style, format!("{status:margin$}"));
        lines.push(format!("{status}  {name:width$}  {condition}"));
        lines.extend(details.iter().map(|detail| format!("{:margin$}  {detail}", "")));
    }
    lines
}

impl From<Status> for Exit {
    fn from(status: Status) -> Self {
        match status {
            Status::Holds => Self::Answered,
            Status::Fails => Self::ClaimFails,
            Status::Undecided => Self::NoAnswer,
        }
    }
}

impl From<PeriodStatus> for Exit {
    fn from(status: PeriodStatus) -> Self {
        if status == PeriodStatus::Proved { Self::Answered } else { Self::NoAnswer }
    }
}

impl From<ProofStatus> for Exit {
    fn from(status: ProofStatus) -> Self {
        match status {
            ProofStatus::Proved => Self::Answered,
            ProofStatus::Refuted => Self::ClaimFails,
            ProofStatus::Undecided => Self::NoAnswer,
        }
    }
}

impl From<&Error> for Exit {
    fn from(error: &Error) -> Self {
        match error.kind() {
            ErrorKind::Limit => Self::NoAnswer,
            ErrorKind::Invalid => Self::ClaimFails,
            ErrorKind::Input | ErrorKind::Output(_) => Self::BadInput,
        }
    }
}

/// A game as the catalogue lists it.
pub fn game(game: &Game) -> serde_json::Value {
    serde_json::json!({
        "name": game.name(),
        "title": game.title(),
        "coordinates": game.coordinates(),
        "parameters": json::parameters(game),
        "claims": game.claims().collect::<Vec<_>>(),
        "rules": game.text(),
    })
}
