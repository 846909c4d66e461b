//! The hexads of the Steiner system S(5, 6, 12), found as by hand: from the MINIMOG and the
//! tetracode, with no list of hexads and no search of a game.
//!
//! ```
//! use grundy::minimog::{Labelling, Set, hexads};
//!
//! let five = Set::parse("K A 2 3 4", Labelling::Shuffle)?;
//! assert_eq!(five.complete()?.hexad().to_string(), "{0, 1, 2, 3, 4, 11}");
//!
//! let position = Set::parse("0 2 3 4 6 9", Labelling::Shuffle)?;
//! let wins: Vec<_> = position.exchanges()?.into_iter().filter(|e| e.wins()).collect();
//! assert_eq!(wins[0].completion().hexad().to_string(), "{0, 1, 2, 3, 6, 9}");
//!
//! assert_eq!(hexads(Labelling::Modulo11).len(), 132);
//! # Ok::<(), grundy::Error>(())
//! ```

use std::fmt;

use fieldwork::Fieldwork;
use grundy_minimog::{self as inner, Cells, INFINITY};

use crate::position::{is_separator, narrow};
use crate::printable::printable;
use crate::{Error, Result};

/// The least sum of a position of the hexad game.
const LEAST_SUM: u8 = 21;

/// The names of the twelve cells of the MINIMOG. `Display` gives `shuffle` or `modulo-11`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Labelling {
    /// 0 to 11, such that the hexads are the P-positions of the hexad game.
    Shuffle,
    /// 0 to 10 and infinity, such that PSL(2, 11) takes hexads to hexads.
    #[strum(to_string = "modulo-11")]
    Modulo11,
}

/// The name of a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Point {
    /// 0 to 11 in the shuffle labelling, and 0 to 10 in the other.
    Number(u8),
    /// The twelfth point of the modulo-11 labelling, written `inf`.
    Infinity,
}

/// A set of points, with the labelling that names them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Set {
    cells: Cells,
    labelling: Labelling,
}

/// The answer of [`Set::complete`].
#[derive(Clone, Debug)]
pub struct Completion {
    found: inner::Completion,
    labelling: Labelling,
}

/// One coin of a position dropped, and the other five completed to their hexad.
#[derive(Clone, Debug, Fieldwork)]
#[fieldwork(get(doc_template = "{}"))]
pub struct Exchange {
    /// The coin that was dropped.
    #[field(copy)]
    dropped: Point,
    /// The hexad through the other five.
    completion: Completion,
}

/// All the hexads, in lexicographic order.
pub fn hexads(labelling: Labelling) -> Vec<Set> {
    let mut all: Vec<_> = inner::hexads().map(|cells| Set { cells, labelling }).collect();
    all.sort_by_cached_key(Set::points);
    all
}

impl Labelling {
    fn inner(self) -> inner::Labelling {
        match self {
            Self::Shuffle => inner::Labelling::Shuffle,
            Self::Modulo11 => inner::Labelling::Modulo11,
        }
    }

    fn read(self, word: &str) -> Result<Cells> {
        let (highest, points) = match self {
            Self::Shuffle => (11, "the points are 0 to 11, or cards: A = 1, J = 11, K or Q = 0"),
            Self::Modulo11 => (10, "the points of the modulo-11 labelling are 0 to 10 and `inf`"),
        };
        let refuse = |why: &str| Error::input(format!("`{}` {why}", printable(word))).hint(points);
        let number = match word.to_ascii_lowercase().as_str() {
            "inf" | "infinity" | "∞" if self == Self::Modulo11 => {
                return Ok(self.inner().cell(INFINITY));
            }
            "inf" | "infinity" | "∞" => return Err(refuse("needs the modulo-11 labelling")),
            "k" | "q" => 0,
            "a" => 1,
            "j" => 11,
            digits if digits.bytes().all(|b| b.is_ascii_digit()) => {
                digits.parse().unwrap_or(u8::MAX)
            }
            _ => return Err(refuse("is not a point")),
        };
        if number > highest {
            return Err(refuse(&format!("is above {highest}, the highest number of a point")));
        }
        Ok(self.inner().cell(number))
    }
}

impl Set {
    /// Reads distinct points, separated by spaces or commas, with or without brackets.
    /// A point is a number, `inf`, or a card: `A` is 1, `J` is 11, and `K` or `Q` is 0.
    pub fn parse(text: &str, labelling: Labelling) -> Result<Self> {
        let text: String = text.chars().map(narrow).collect();
        let mut cells = Cells::NONE;
        for word in text.split(is_separator).filter(|word| !word.is_empty()) {
            let cell = labelling.read(word)?;
            if cells.meets(cell) {
                let name = labelling.inner().names(cell);
                let error = Error::input(format!("the point {name} is repeated"));
                let is_card = text.contains(['A', 'J', 'K', 'Q', 'a', 'j', 'k', 'q']);
                return Err(if is_card { error.hint("A = 1, J = 11, K or Q = 0") } else { error });
            }
            cells = cells.with(cell);
        }
        Ok(Self { cells, labelling })
    }

    /// The points, ascending, with infinity last.
    pub fn points(&self) -> Vec<Point> {
        let point = |label| match (self.labelling, label) {
            (Labelling::Modulo11, INFINITY) => Point::Infinity,
            _ => Point::Number(label),
        };
        self.labelling.inner().labels(self.cells).into_iter().map(point).collect()
    }

    /// The same cells of the MINIMOG under another labelling. A hexad stays a hexad.
    pub fn relabel(&self, labelling: Labelling) -> Self {
        Self { labelling, ..*self }
    }

    /// Whether this is a block of the Steiner system.
    pub fn is_hexad(&self) -> bool {
        self.cells.is_hexad()
    }

    /// The one hexad through five points.
    pub fn complete(&self) -> Result<Completion> {
        let found = inner::complete(self.cells);
        let found = found.ok_or_else(|| self.miscount(5, "a hexad is completed from"))?;
        Ok(Completion { found, labelling: self.labelling })
    }

    /// Drops each coin of a position of the hexad game in turn, lowest first, and completes the
    /// rest. The winning moves are the exchanges that [win](Exchange::wins).
    pub fn exchanges(&self) -> Result<Vec<Exchange>> {
        if self.labelling != Labelling::Shuffle {
            return Err(Error::input(
                "moves need the shuffle labelling: the hexads of the modulo-11 labelling are not \
                 the P-positions of the game",
            )
            .hint(
                "a move lowers a number, and the map between the labellings does not keep order",
            ));
        }
        if self.cells.count() != 6 {
            return Err(self.miscount(6, "a position has"));
        }
        let labelling = self.labelling.inner();
        let coins = labelling.labels(self.cells);
        let sum: u8 = coins.iter().sum();
        if sum < LEAST_SUM {
            let message = format!("{self} is no position: its sum is {sum}, below {LEAST_SUM}");
            return Err(Error::input(message));
        }
        let exchange = |coin| {
            let rest = Self { cells: self.cells.without(labelling.cell(coin)), ..*self };
            Ok(Exchange { dropped: Point::Number(coin), completion: rest.complete()? })
        };
        coins.into_iter().map(exchange).collect()
    }

    /// The set in the MINIMOG, as lines of text with its points in brackets.
    pub fn in_minimog(&self) -> String {
        inner::minimog(self.cells, self.labelling.inner())
    }

    /// The same as data: the heading and the cells of each row.
    #[doc(hidden)]
    pub fn rows(&self) -> Vec<(String, [String; 4])> {
        inner::rows(self.cells, |cell| self.labelling.inner().names(cell))
    }

    /// The set in Curtis's kitten, likewise.
    pub fn in_kitten(&self) -> String {
        inner::kitten(self.cells, self.labelling.inner())
    }

    /// Both pictures as a displayed LaTeX formula that needs no package.
    pub fn to_latex(&self) -> String {
        inner::latex(self.cells, self.labelling.inner())
    }

    fn miscount(&self, wanted: usize, purpose: &str) -> Error {
        let given = self.cells.count();
        let fault = if given < wanted { "few" } else { "many" };
        Error::input(format!("too {fault} points: {purpose} {wanted}, not {given}"))
    }
}

impl Completion {
    /// The five points and the sixth.
    pub fn hexad(&self) -> Set {
        Set { cells: self.found.hexad(), labelling: self.labelling }
    }

    /// The sixth point.
    pub fn added(&self) -> Point {
        Set { cells: self.found.sixth(), labelling: self.labelling }.points()[0]
    }

    /// Every step, with pictures, for a person to follow.
    pub fn working(&self) -> String {
        self.found.working(self.labelling.inner())
    }

    /// The step that finds the sixth point, in one line.
    pub fn reason(&self) -> String {
        self.found.reason(self.labelling.inner())
    }
}

impl Exchange {
    /// Whether the coin goes down, which makes the exchange a winning move.
    pub fn wins(&self) -> bool {
        self.completion.added() < self.dropped
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Infinity => f.pad("inf"),
        }
    }
}

/// `{0, 3, inf}`.
impl fmt::Display for Set {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{{{}}}", self.labelling.inner().names(self.cells)))
    }
}
