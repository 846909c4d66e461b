//! The b-files of the OEIS: one line `n a(n)` for each term, with no gap in `n`.

use std::io;

use super::{Column, Entry, Sink, Table};
use crate::{Error, Game, Result};

/// The sequence that a table stands for.
pub(super) enum Sequence {
    /// The value of each heap.
    Values,
    /// The heaps that meet the filter, from index 1.
    Heaps,
    /// An expression at the positions that meet the filter, from index 1.
    Derived,
    /// The values of so many whole antidiagonals, from index 0.
    Antidiagonals(u64),
}

pub(super) fn admit(game: &Game, is_filtered: bool) -> Result<()> {
    let message = match game.coordinates().len() {
        1 => return Ok(()),
        2 if !is_filtered => return Ok(()),
        2 => "a b-file has one number for each term, but the positions are pairs".to_owned(),
        more => format!("a b-file takes one or two coordinates, and the game has {more}"),
    };
    Err(Error::input(message).hint(
        "`--where COND --by EXPR` makes a sequence of any game, and `--format csv` lists positions",
    ))
}

impl Sequence {
    pub fn of(table: &Table) -> Result<Self> {
        let gap = |at: String| {
            let cause = match table.range.start() {
                Some(start) => format!("play from {start} does not reach {at}"),
                None => format!("{at} is no position"),
            };
            Error::input(format!("a b-file has no gaps, but {cause}"))
                .hint("`--format csv` lists the positions with their values")
        };
        match (&table.column, &table.filter) {
            (Column::Expression(_), Some(_)) => return Ok(Self::Derived),
            (Column::Nothing, _) | (_, Some(_)) => return Ok(Self::Heaps),
            _ => {}
        }
        if let [rows, columns] = table.range.reach[..] {
            let count =
                rows.min(columns).min(table.range.total().unwrap_or(rows)).saturating_add(1);
            return match antidiagonals(count).find(|pair| table.get(pair).is_none()) {
                Some([x, y]) => Err(gap(format!("({x}, {y})"))),
                None => Ok(Self::Antidiagonals(count)),
            };
        }
        let mut next = None;
        table.values.for_each_row(|heap, _| match next.replace(heap[0].saturating_add(1)) {
            Some(expected) if expected != heap[0] => Err(gap(expected.to_string())),
            _ => Ok(()),
        })?;
        Ok(Self::Values)
    }

    pub fn write(&self, table: &Table, out: &mut Sink) -> io::Result<()> {
        let mut line = |index, term: Entry| out.number(index).put(" ").entry(term).put("\n").step();
        let (values, mut index) = (&table.values, 0);
        match *self {
            Self::Values => values.for_each_row(|heap, code| line(heap[0], values.entry(code))),
            Self::Heaps => values.for_each_row(|heap, _| {
                index += 1;
                line(index, Entry::Natural(heap[0]))
            }),
            Self::Derived => values.for_each_row(|_, code| {
                index += 1;
                line(index, values.entry(code))
            }),
            Self::Antidiagonals(count) => {
                let terms = antidiagonals(count).filter_map(|pair| table.entry(&pair));
                (0..).zip(terms).try_for_each(|(index, term)| line(index, term))
            }
        }
    }
}

fn antidiagonals(count: u64) -> impl Iterator<Item = [u64; 2]> {
    (0..count).flat_map(|sum| (0..=sum).map(move |x| [x, sum - x]))
}

/// The pair at `index` in the order (0, 0), (0, 1), (1, 0), (0, 2), ...
pub(crate) fn by_antidiagonals(index: u64) -> [u64; 2] {
    let index = u128::from(index);
    let sum = ((8 * index + 1).isqrt() - 1) / 2;
    let x = index - sum * (sum + 1) / 2;
    [x as u64, (sum - x) as u64]
}
