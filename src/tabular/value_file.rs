//! A file of values, before it is read for a game.

use std::io::Read;
use std::path::Path;

use super::Source;
use crate::Result;

const MAX_MEBIBYTES: u64 = 16;

/// Values from elsewhere, for [`Game::compare`](crate::Game::compare): a b-file of the OEIS, a
/// list of terms, a CSV, or whatever [`Table::write`](crate::Table::write) wrote.
///
/// ```
/// use grundy::{Bounds, Game, Options, Status, ValueFile};
///
/// let file = ValueFile::read("notes", "1, 3, 4, 6, 8".as_bytes())?.filter("P and x > 0").by("x");
/// let comparison = Game::load("wythoff")?.compare(&file, &Bounds::default(), &Options::new())?;
/// assert_eq!((comparison.status(), comparison.compared()), (Status::Holds, 5));
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct ValueFile {
    pub(crate) source: Source,
    pub(crate) filter: Option<String>,
    pub(crate) by: Option<String>,
    pub(crate) outcomes: bool,
}

impl ValueFile {
    /// The values in a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Source::open(path.as_ref(), MAX_MEBIBYTES).map(Self::new)
    }

    /// The values in a stream of at most 16 MiB. Messages call it `name`.
    pub fn read(name: &str, reader: impl Read) -> Result<Self> {
        Source::read(name, reader, MAX_MEBIBYTES).map(Self::new)
    }

    fn new(source: Source) -> Self {
        Self { source, filter: None, by: None, outcomes: false }
    }

    /// Says that the file is about the positions that meet this condition.
    #[must_use]
    pub fn filter(self, condition: &str) -> Self {
        Self { filter: Some(condition.to_owned()), ..self }
    }

    /// Says that it has this expression in place of the value.
    #[must_use]
    pub fn by(self, expression: &str) -> Self {
        Self { by: Some(expression.to_owned()), outcomes: false, ..self }
    }

    /// Says that it lists the P-positions, with nothing beside them.
    #[must_use]
    pub fn outcomes(self) -> Self {
        Self { by: None, outcomes: true, ..self }
    }

    /// What messages call the file.
    pub fn name(&self) -> &str {
        &self.source.name
    }
}
