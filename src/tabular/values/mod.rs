//! Files of values: lists, b-files, entries of the OEIS, tables and grids.

mod grid;
mod list;
mod table;
mod written;

use super::row::quote;
use super::{OPENING, Row, Source, bracketed};
use crate::{Game, Integer, Result, ValueFile};

/// What the key of a term is.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Key {
    #[default]
    Position,
    Index,
    /// The one coordinate that a header names.
    Coordinate(usize),
    /// Its place in a list, from 0. The list does not say where it starts.
    Place,
}

pub(crate) struct Term {
    pub key: Vec<u64>,
    /// A list of positions has none.
    pub value: Option<Integer>,
    pub line: usize,
}

#[derive(Default)]
pub(crate) struct Terms {
    pub key: Key,
    pub list: Vec<Term>,
    /// Words to follow "read as".
    pub reading: String,
    pub title_lines: Vec<usize>,
    /// A less likely reading. Agreement rules it out, but a difference might come from it.
    pub doubt: Option<crate::Error>,
}

pub(crate) struct Reader<'a> {
    pub source: &'a Source,
    pub file: &'a ValueFile,
    pub game: &'a Game,
    /// How far `table` would go in each coordinate.
    pub reach: &'a dyn Fn() -> Result<Vec<u64>>,
}

/// About the bytes that it takes to read a file, from its rows to its terms.
pub(crate) fn memory(source: &Source) -> u64 {
    let (mut bytes, mut is_in_cell) = (0, false);
    for byte in &source.bytes {
        let is_gap = matches!(byte, b',' | b';' | b'|' | b'\t' | b' ' | b'\n');
        let ends_row = matches!(byte, b'\n' | b')' | b']' | b'}');
        bytes += 400 * usize::from(ends_row) + 200 * usize::from(!is_gap && !is_in_cell);
        is_in_cell = !is_gap;
    }
    let each = if source.bytes.starts_with(written::NUMPY) { 100 } else { 5 };
    (each * source.bytes.len() + bytes) as u64
}

impl<'a> Reader<'a> {
    pub fn read(&self) -> Result<Terms> {
        let is_array = self.source.bytes.starts_with(written::NUMPY);
        let mut text = if is_array { String::new() } else { self.source.numerals()? };
        // The title that `table` writes above its caption may be any text.
        if let [_, caption, gap, rest] = text.splitn(4, '\n').collect::<Vec<_>>()[..]
            && let Some(caption) = caption.strip_prefix("% ").or(gap.is_empty().then_some(caption))
            && ["Grundy values ", "Misère ", "P-positions ", "Values of "]
                .iter()
                .any(|start| caption.starts_with(start))
            && (caption.contains('≤') || caption.contains("play from"))
        {
            self.check_by(caption.starts_with("Values"))?;
            text = format!("\n\n{gap}\n{rest}");
        }
        if text.contains("\\begin{tabular}") {
            text = written::without_latex(&text);
        }
        let rows = if is_array { Some(self.npy(&self.source.bytes)?) } else { self.json(&text)? };
        let terms = if let Some(rows) = rows {
            let columns = self.columns(&rows[0], true)?.ok_or_else(|| self.unclear(&rows[0]))?;
            self.table(&rows[0], columns, &rows[1..])?
        } else if let Some(terms) = self.oeis_entry(&text)? {
            terms
        } else {
            self.rows(self.source.rows(&text)?)?
        };
        if terms.list.is_empty() {
            let error = self.source.lacks("has no values", &text);
            return Err(error.hint("give a b-file, a list of terms or a CSV"));
        }
        Ok(terms)
    }

    fn rows(&self, mut rows: Vec<Row>) -> Result<Terms> {
        for row in &mut rows {
            let is_list = |(name, rest): &(&str, Row)| {
                name.contains(char::is_alphabetic) && rest.cells.len() >= 3
                    || rest.text.starts_with(OPENING) && !name.contains(OPENING)
            };
            if let Some((_, rest)) = row.labelled().filter(is_list) {
                *row = rest;
            }
        }
        let is_named = |row: &Row| matches!(self.columns(row, false), Ok(Some(_)));
        let is_data = |&k: &usize| {
            let row = &rows[k];
            // Under a header, a column that is not used may hold text.
            let has_number = || row.filled().any(|cell| row.integer(cell).is_some());
            let is_entry = k > 0 && has_number() && is_named(&rows[k - 1]);
            !is_named(row) && (is_entry || !row.is_title(rows.get(k + 1)) || self.heads_grid(row))
        };
        let start = (0..rows.len()).find(is_data).unwrap_or(rows.len());
        let (above, data) = rows.split_at(start);
        data.iter().try_for_each(Row::check_text)?;
        let mut title_lines = Vec::from_iter(above.iter().map(|row| row.line));
        let top = (0..start).rfind(|&k| is_named(&rows[k])).or(start.checked_sub(1));
        let columns = top.map(|top| self.columns(&rows[top], true)).transpose();
        // Under a header, a row that lacks its first number heads no grid.
        let is_table = matches!(columns, Ok(Some(Some(_))))
            && (top.is_some_and(|top| is_named(&rows[top]))
                || data.first().is_some_and(|row| row.cell(0).is_empty()));
        let terms = if let Some(terms) = self.grid(if is_table { &[] } else { data })? {
            terms
        } else if let Some((top, columns)) = top.zip(columns?.flatten()) {
            title_lines.remove(top);
            self.table(&rows[top], columns, data)?
        } else if data.first().is_some_and(|row| row.labelled().is_some()) {
            self.labelled(data)?
        } else {
            self.without_header(bracketed(data)?.as_deref().unwrap_or(data))?
        };
        Ok(Terms { title_lines, ..terms })
    }

    /// Only an expression can be negative, or beyond 64 bits.
    fn push(&self, terms: &mut Terms, row: &Row, key: Vec<u64>, cell: Option<&str>) -> Result<()> {
        let read = |cell| match natural(row, cell) {
            Ok(number) => Ok(number.into()),
            Err(error) => match row.integer(cell) {
                Some(number) if self.file.by.is_some() => Ok(number),
                Some(_) => Err(terms.doubt.clone().unwrap_or(error)),
                None => Err(error),
            },
        };
        let value = cell.map(read).transpose()?;
        terms.list.push(Term { key, value, line: row.line });
        Ok(())
    }

    /// `table --by` heads its expression `value`, but so may anyone the Grundy values.
    fn doubt_heading(&self, row: &Row, heading: &str) -> Option<crate::Error> {
        (heading == "value" && self.file.by.is_none()).then(|| {
            row.two_readings(
                "a table of Grundy values",
                "of an expression, as `table --by` writes it",
            )
            .hint("give that expression with `--by`, or write `grundy` in place of `value`")
        })
    }

    /// Refuses a file that says that it holds an expression, if none is asked for, or the reverse.
    fn check_by(&self, has_by: bool) -> Result<()> {
        if has_by == self.file.by.is_some() || self.file.by.as_deref() == Some("grundy") {
            return Ok(());
        }
        let with = if has_by { "with" } else { "without" };
        let error = self.source.error(&format!("was written {with} `--by`"));
        Err(error.hint("give the flags that `table` was given"))
    }

    /// The coordinate of this name, or else of one that is spelt much the same.
    fn axis(&self, name: &str) -> Option<usize> {
        let find = |fits: &dyn Fn(&String) -> bool| self.game.coordinates().iter().position(fits);
        find(&|known| known == name).or_else(|| find(&|known| letters(known) == letters(name)))
    }

    fn unclear(&self, row: &Row) -> crate::Error {
        row.error("these columns do not match the coordinates and a value").hint(self.advice())
    }

    fn advice(&self) -> String {
        let value = if self.file.by.is_some() { ",value" } else { ",grundy" };
        let value = if self.file.outcomes { "" } else { value };
        let names = match self.game.coordinates() {
            [first, _, _, _, _, .., last] => format!("{first},…,{last}"),
            names => names.join(","),
        };
        format!("a table for this game has the header `{names}{value}`")
    }
}

fn natural(row: &Row, cell: &str) -> Result<u64> {
    row.natural(cell).ok_or_else(|| match cell {
        "" => row.error("a number is missing"),
        _ => row
            .error(&format!("{} is no plain natural number", quote(cell)))
            .hint("write numbers below 2^64 in digits alone, and put `#` before a remark"),
    })
}

fn naturals(row: &Row, cells: &[impl AsRef<str>]) -> Result<Vec<u64>> {
    cells.iter().map(|cell| natural(row, cell.as_ref())).collect()
}

/// `Grundy value` and `grundy_value` are one name.
fn letters(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
