//! Finding and reading the text of a game.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use grundy_language::MAX_FILE_BYTES;

use crate::{Error, Game, Result, catalogue};

/// The text of a game, not yet parsed, and any new values for its parameters.
///
/// ```
/// use grundy::RuleFile;
///
/// let game = RuleFile::builtin("nim")?.set("n", 5).parse()?;
/// assert_eq!(game.coordinates().len(), 5);
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct RuleFile {
    name: String,
    bytes: Vec<u8>,
    overrides: Vec<(String, String)>,
}

impl RuleFile {
    /// Rules held in memory. Messages call them `name`.
    pub fn new(name: impl Into<String>, text: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), bytes: text.into(), overrides: Vec::new() }
    }

    /// A game of the [`catalogue()`].
    pub fn builtin(name: &str) -> Result<Self> {
        match catalogue::text(name) {
            Some(text) => Ok(Self::new(name, text)),
            None => Err(unknown(format!("no built-in game is called `{name}`"), name)),
        }
    }

    /// The rules in a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let (path, name) = (path.as_ref(), path.as_ref().display().to_string());
        if path.is_dir() {
            return Err(Error::input(format!("`{name}` is a directory, not a rule file")));
        }
        let file = File::open(path).map_err(|error| unreadable(&name, &error))?;
        Self::read(name, file)
    }

    /// The rules in a stream, of which at most one byte more than the limit of 1 MiB is read.
    pub fn read(name: impl Into<String>, reader: impl Read) -> Result<Self> {
        let (name, mut bytes) = (name.into(), Vec::new());
        // The extra byte lets the parser see that the limit is passed.
        let outcome = reader.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes);
        outcome.map_err(|error| unreadable(&name, &error))?;
        Ok(Self::new(name, bytes))
    }

    /// The file at this path if there is one, else the built-in game of this name.
    pub fn find(name_or_path: impl AsRef<Path>) -> Result<Self> {
        let (path, name) = (name_or_path.as_ref(), name_or_path.as_ref().to_string_lossy());
        let found = fs::metadata(path);
        if let Some(text) = catalogue::text(&name)
            && !found.as_ref().is_ok_and(|entry| !entry.is_dir())
        {
            return Ok(Self::new(name, text));
        }
        if !found.is_err_and(|error| error.kind() == io::ErrorKind::NotFound) {
            return Self::open(path);
        }
        if is_take_and_break_code(&name) {
            let message = format!("take-and-break codes such as `{name}` are not supported");
            return Err(Error::input(message)
                .hint("write the game as a rule file; `grundy games kayles` shows one for 0.77"));
        }
        let message = format!("`{name}` is neither a file nor a built-in game");
        Err(unknown(message, &path.file_name().unwrap_or_default().to_string_lossy()))
    }

    /// Gives a `param` another value, written as in the rules: `4`, or `"{2, 5, 7}"`.
    /// The last value given for a name counts.
    #[must_use]
    pub fn set(mut self, name: &str, value: impl Display) -> Self {
        self.overrides.retain(|(earlier, _)| earlier != name);
        self.overrides.push((name.to_owned(), value.to_string()));
        self
    }

    /// Replaces all that was set.
    pub(crate) fn set_all(self, overrides: Vec<(String, String)>) -> Self {
        Self { overrides, ..self }
    }

    /// Checks the rules.
    pub fn parse(&self) -> Result<Game> {
        let file = grundy_language::RuleFile::parse(&self.name, &self.bytes, &self.overrides);
        Ok(Game::new(self.name.clone(), file.map_err(Error::new)?))
    }
}

fn is_take_and_break_code(name: &str) -> bool {
    let digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    name.split_once('.').is_some_and(|(a, b)| digits(a) && digits(b) && !b.is_empty())
}

pub(crate) fn unreadable(name: &str, error: &io::Error) -> Error {
    Error::input(format!("cannot read `{name}`: {error}"))
}

fn unknown(message: String, name: &str) -> Error {
    Error::input(message).hint(match catalogue::nearest(name) {
        Some(nearest) => format!("did you mean the built-in game `{nearest}`?"),
        None => "`grundy games` lists the built-in games".to_owned(),
    })
}
