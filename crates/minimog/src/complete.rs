//! From five points to their hexad, by trying each column for the sixth.

use crate::array::{Cells, Labelling, is_staircase};
use crate::draw;
use crate::tetracode::{self, Reading, SIGNS, Word, spell};

/// The sixth point of a hexad, and how it was found.
#[derive(Clone, Debug)]
pub struct Completion {
    five: Cells,
    column: usize,
    sixth: Cells,
}

/// What comes of putting the sixth point in one column.
enum Trial {
    Full,
    Staircase,
    NoWord,
    /// The word needs a gap in the very row where the column has its point.
    Blocked(Word),
    /// Two full columns, of which the tetracode says nothing.
    TwoColumns(Cells),
    Fits(Word, Cells),
}

/// The hexad through five points. `None` for any other number of points.
pub fn complete(five: Cells) -> Option<Completion> {
    if five.count() != 5 {
        return None;
    }
    (0..4).find_map(|column| match attempt(five, column) {
        Trial::TwoColumns(sixth) | Trial::Fits(_, sixth) => {
            Some(Completion { five, column, sixth })
        }
        _ => None,
    })
}

fn other_columns(five: Cells, column: usize) -> Reading {
    let mut reading = five.reading();
    reading[column] = None;
    reading
}

fn attempt(five: Cells, column: usize) -> Trial {
    let mut counts = five.counts();
    counts[column] += 1;
    if counts[column] > 3 {
        return Trial::Full;
    }
    if is_staircase(counts) {
        return Trial::Staircase;
    }
    // Unless it makes two full columns, at least two digits are known, so the word is the only one.
    let others = other_columns(five, column);
    let Some(word) = tetracode::fit(others) else { return Trial::NoWord };
    let gaps = (0..3).map(|row| Cells::at(row, column)).filter(|&cell| !five.meets(cell));
    let mut suitable =
        gaps.filter(|&cell| five.with(cell).reading()[column].is_none_or(|d| d == word[column]));
    match suitable.next() {
        None => Trial::Blocked(word),
        Some(sixth) if others == [None; 4] => Trial::TwoColumns(sixth),
        Some(sixth) => Trial::Fits(word, sixth),
    }
}

impl Completion {
    pub fn sixth(&self) -> Cells {
        self.sixth
    }

    pub fn hexad(&self) -> Cells {
        self.five.with(self.sixth)
    }

    /// The five points in the array, the trial of each column, and the hexad in the array.
    pub fn working(&self, labelling: Labelling) -> String {
        let trial =
            |column| format!("  column {}: {}\n", column + 1, self.trial(column, labelling));
        format!(
            "{}\n\nTry the sixth point in each column:\n{}\n{}",
            draw::minimog(self.five, labelling),
            (0..4).map(trial).collect::<String>(),
            draw::minimog(self.hexad(), labelling),
        )
    }

    /// The trial that succeeds, in one line.
    pub fn reason(&self, labelling: Labelling) -> String {
        format!("column {}: {}", self.column + 1, self.trial(self.column, labelling))
    }

    fn trial(&self, column: usize, labelling: Labelling) -> String {
        let others = spell(other_columns(self.five, column));
        let fits =
            |word: Word| format!("the others read {others}, part of {}", spell(word.map(Some)));
        match attempt(self.five, column) {
            Trial::Full => "no, it is full".to_owned(),
            Trial::Staircase => "no, the counts would be 0, 1, 2, 3 in some order".to_owned(),
            Trial::NoWord => format!("no, the others read {others}, part of no tetracode word"),
            Trial::Blocked(word) => {
                format!("no, {}, but row {} cannot be a gap", fits(word), SIGNS[word[column]])
            }
            Trial::TwoColumns(sixth) => {
                format!("two full columns are a hexad; add {}", labelling.names(sixth))
            }
            Trial::Fits(word, sixth) => {
                let (sixth, row) = (labelling.names(sixth), SIGNS[word[column]]);
                match self.five.counts()[column] {
                    0 => format!("{}; add {sixth} in row {row}", fits(word)),
                    1 => format!("{}; add {sixth} to leave a gap in row {row}", fits(word)),
                    _ => format!("{}; add {sixth} to fill the column", fits(word)),
                }
            }
        }
    }
}
