//! A table seen as a box with one axis for each coordinate.

use std::io;
use std::ops::RangeInclusive;

use super::{Entry, Format, Table};
use crate::{Error, Result};

/// Many unordered coordinates make a box that is vastly larger than the table.
const MAX_CELLS: u64 = 1 << 34;

pub(super) struct Grid<'a> {
    pub table: &'a Table,
    /// The last index of each axis.
    pub max: Vec<u64>,
    cells: u64,
}

/// The cells that differ only in the last coordinate.
pub(super) struct Line<'a> {
    grid: &'a Grid<'a>,
    tuple: Vec<u64>,
}

impl<'a> Grid<'a> {
    pub fn new(table: &'a Table, format: Format) -> Result<Self> {
        let mut max = table.range.reach.clone();
        // A program expects the shape that it asked for; a reader is spared the empty margins.
        if matches!(format, Format::Text | Format::Tex) {
            let (bounds, groups) = (table.values.bounds(), &table.game.rules().groups);
            for (axis, max) in max.iter_mut().enumerate() {
                let group = groups.iter().find(|group| group.members.contains(&axis));
                let largest = group.and_then(|group| group.members.last()).unwrap_or(&axis);
                *max = bounds[*largest].min(*max);
            }
        }
        let cells = max.iter().fold(1u64, |n, max| n.saturating_mul(max.saturating_add(1)));
        if cells > MAX_CELLS {
            return Err(Error::limit("the grid has more than the limit of 2^34 cells")
                .hints_apart(
                    "list the positions with `--list`, or lower `--max`",
                    "use `rows`, or lower `max=`",
                ));
        }
        Ok(Self { table, max, cells })
    }

    pub fn cells(&self) -> u64 {
        self.cells
    }

    /// The indices of the last axis.
    pub fn columns(&self) -> RangeInclusive<u64> {
        0..=self.max[self.max.len() - 1]
    }

    /// The headings of the columns that label a line, such as `x` and `y\z`.
    /// The last one names the last axis too, and is all there is for one coordinate.
    pub fn headings(&self) -> Vec<String> {
        match self.table.names() {
            [rest @ .., down, across] => [rest, &[format!("{down}\\{across}")]].concat(),
            names => names.to_vec(),
        }
    }

    /// Visits the lines in lexicographic order.
    pub fn for_each_line(
        &self,
        mut visit: impl FnMut(&mut Line) -> io::Result<()>,
    ) -> io::Result<()> {
        let last = self.max.len() - 1;
        let mut line = Line { grid: self, tuple: vec![0; last + 1] };
        loop {
            visit(&mut line)?;
            let Some(axis) = (0..last).rfind(|&axis| line.tuple[axis] < self.max[axis]) else {
                return Ok(());
            };
            line.tuple[axis] += 1;
            line.tuple[axis + 1..].fill(0);
        }
    }
}

impl<'a> Line<'a> {
    /// The coordinates that the cells share.
    pub fn label(&self) -> &[u64] {
        &self.tuple[..self.tuple.len() - 1]
    }

    /// Whether this is the first line of a two-dimensional slice, other than the first.
    pub fn starts_later_slice(&self) -> bool {
        self.label().last() == Some(&0) && self.label().iter().any(|&index| index > 0)
    }

    pub fn cells(&mut self) -> impl Iterator<Item = Option<Entry<'a>>> {
        self.cells_in(self.grid.columns())
    }

    pub fn cells_in(
        &mut self,
        columns: RangeInclusive<u64>,
    ) -> impl Iterator<Item = Option<Entry<'a>>> {
        let last = self.tuple.len() - 1;
        columns.map(move |column| {
            self.tuple[last] = column;
            self.grid.table.entry(&self.tuple)
        })
    }
}
