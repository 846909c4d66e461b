//! Whether the values of a game are those of a file.

mod align;
mod trial;

use self::trial::Trial;
use crate::stack::with_deep_stack;
use crate::{Bounds, Game, Integer, Options, Position, Range, Result, Status, ValueFile};

/// The answer of [`Game::compare`].
#[derive(Clone, Debug)]
pub struct Comparison {
    range: Range,
    reading: String,
    title_lines: Vec<usize>,
    terms: u64,
    compared: u64,
    offset: Option<u64>,
    differences: u64,
    first_difference: Option<Difference>,
    shift: Option<i64>,
}

/// A term that is not the value of its position, or a position that only one side lists.
#[derive(Clone, Debug)]
pub struct Difference {
    position: Position,
    ours: Option<Integer>,
    theirs: Option<Integer>,
    line: usize,
}

impl Game {
    /// Holds the terms of `file` within `bounds` against the values of the game. A coordinate
    /// without a bound goes as far as the file, unless that calls for a table of more than a million
    /// positions, and more than 100 for each term. A sequence is laid over a game of two
    /// coordinates by antidiagonals.
    ///
    /// ```
    /// use grundy::{Bounds, Game, Options, Status, ValueFile};
    ///
    /// let file = ValueFile::read("notes", "1, 2, 3, 1, 4, 3, 2, ...".as_bytes())?;
    /// let comparison = Game::load("kayles")?.compare(&file, &Bounds::default(), &Options::new())?;
    /// assert_eq!((comparison.status(), comparison.offset()), (Status::Holds, Some(1)));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn compare(
        &self,
        file: &ValueFile,
        bounds: &Bounds,
        options: &Options,
    ) -> Result<Comparison> {
        let settings = options.start();
        with_deep_stack(|| Trial::new(self, file, bounds, &settings)?.run())
    }
}

impl Comparison {
    /// `Holds` if every term that was compared agrees, else `Fails`.
    pub fn status(&self) -> Status {
        if self.differences == 0 { Status::Holds } else { Status::Fails }
    }

    /// The least range around the terms compared. The file need not have all its positions.
    pub fn range(&self) -> &Range {
        &self.range
    }

    /// How the file was read, in words, such as "a list of terms".
    pub fn reading(&self) -> &str {
        &self.reading
    }

    /// The lines of the file, counted from 1, that were passed over as its title.
    pub fn title_lines(&self) -> &[usize] {
        &self.title_lines
    }

    /// The number of terms in the file, and of the positions that it should list and does not.
    pub fn terms(&self) -> u64 {
        self.terms
    }

    /// The number of terms within the bounds.
    pub fn compared(&self) -> u64 {
        self.compared
    }

    /// For a list without indices, the one that its first term was given, mostly 0 or 1.
    pub fn offset(&self) -> Option<u64> {
        self.offset
    }

    /// The number of terms that differ.
    pub fn differences(&self) -> u64 {
        self.differences
    }

    /// The one with the least index; in a table, with the least largest coordinate.
    pub fn first_difference(&self) -> Option<&Difference> {
        self.first_difference.as_ref()
    }

    /// If the terms differ, what would make them agree when added to every index or coordinate.
    /// Terms that this moves out of bounds do not count.
    pub fn shift(&self) -> Option<i64> {
        self.shift
    }
}

impl Difference {
    /// The position, in ascending form.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Its value, or `None` if it is no position of the game or fails the condition.
    pub fn grundy(&self) -> Option<u64> {
        self.ours.as_ref().and_then(Integer::to_u64)
    }

    /// What the file has, or 0 where only [`values`](Self::values) can say.
    pub fn expected(&self) -> u64 {
        self.theirs.as_ref().and_then(Integer::to_u64).unwrap_or(0)
    }

    /// What the game has and what the file has, of any sign and size. The second is `None` if the
    /// file lacks the position, or has no values.
    pub fn values(&self) -> [Option<&Integer>; 2] {
        [self.ours.as_ref(), self.theirs.as_ref()]
    }

    /// The line of the file, counted from 1; 0 for a missing position, and in JSON or an array.
    pub fn line(&self) -> usize {
        self.line
    }
}
