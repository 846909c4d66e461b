//! The array of three rows and four columns, its labellings, and which sets are hexads.

use crate::tetracode::{self, Reading};

/// The label that stands for infinity in the modulo-11 labelling.
pub const INFINITY: u8 = 11;

/// A way to give the labels 0 to 11 to the cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Labelling {
    Shuffle,
    Modulo11,
}

impl Labelling {
    pub(crate) fn rows(self) -> [[u8; 4]; 3] {
        match self {
            Self::Shuffle => [[6, 3, 0, 9], [5, 2, 7, 10], [4, 1, 8, 11]],
            Self::Modulo11 => [[0, 3, INFINITY, 2], [5, 9, 8, 10], [4, 1, 6, 7]],
        }
    }

    /// The cell with this label; no cell for a label above 11.
    pub fn cell(self, label: u8) -> Cells {
        let place = self.rows().as_flattened().iter().position(|&other| other == label);
        place.map_or(Cells::NONE, |place| Cells::at(place / 4, place % 4))
    }

    /// The labels of the cells, ascending.
    pub fn labels(self, cells: Cells) -> Vec<u8> {
        (0..12).filter(|&label| cells.meets(self.cell(label))).collect()
    }

    /// The labels of the cells as text, such as `0, 3, inf`.
    pub fn names(self, cells: Cells) -> String {
        let name = |label| match (self, label) {
            (Self::Modulo11, INFINITY) => "inf".to_owned(),
            _ => label.to_string(),
        };
        self.labels(cells).into_iter().map(name).collect::<Vec<_>>().join(", ")
    }
}

/// A set of cells: three bits for each column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cells(u16);

impl Cells {
    pub const NONE: Self = Self(0);

    pub(crate) fn at(row: usize, column: usize) -> Self {
        Self(1 << (3 * column + row))
    }

    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    fn columns(self) -> [u16; 4] {
        [0, 1, 2, 3].map(|column| (self.0 >> (3 * column)) & 0b111)
    }

    pub(crate) fn counts(self) -> [u32; 4] {
        self.columns().map(u16::count_ones)
    }

    /// The odd one out of each column: the row of its only point, or of its only gap.
    pub(crate) fn reading(self) -> Reading {
        self.columns().map(|bits| match bits.count_ones() {
            1 => Some(bits.trailing_zeros() as usize),
            2 => Some(bits.trailing_ones() as usize),
            _ => None,
        })
    }

    pub fn is_hexad(self) -> bool {
        self.count() == 6
            && !is_staircase(self.counts())
            && tetracode::fit(self.reading()).is_some()
    }
}

/// Whether the columns hold 0, 1, 2 and 3 points in some order, as those of no hexad do.
pub(crate) fn is_staircase(mut counts: [u32; 4]) -> bool {
    counts.sort_unstable();
    counts == [0, 1, 2, 3]
}

/// Every set that passes the test for a hexad.
pub fn hexads() -> impl Iterator<Item = Cells> {
    (0..1 << 12).map(Cells).filter(|cells| cells.is_hexad())
}
