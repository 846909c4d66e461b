//! Numbers without a header: lists, b-files and entries of the OEIS.

use std::collections::HashSet;

use super::{Key, Reader, Terms, natural, naturals};
use crate::tabular::row::{has_brackets, is_group, words};
use crate::tabular::{Row, counts_up};
use crate::{Error, Integer, Result};

/// A row, and the numbers in it.
type Line<'a> = (&'a Row<'a>, Vec<&'a str>);

impl Reader<'_> {
    /// Rows such as `12: 4 1 2`, each under the index of its first term.
    pub(super) fn labelled(&self, rows: &[Row]) -> Result<Terms> {
        let reading = "rows of terms, each after the index of its first".to_owned();
        let mut terms = Terms { key: Key::Index, reading, ..Terms::default() };
        for row in rows {
            let (label, rest) = row.labelled().ok_or_else(|| row.error("this row has no index"))?;
            let first =
                natural(row, label.split(['-', '–', '+', '.']).next().unwrap_or(label).trim())?;
            if terms.list.last().is_some_and(|last| last.key[0] >= first) {
                let error = row.two_readings("the index of a term", "the number of a row");
                return Err(
                    error.hint(format!("label a row by its first index; {}", self.advice()))
                );
            }
            for (place, cell) in (0..).zip(listed(&rest)?) {
                self.push(&mut terms, row, vec![first.saturating_add(place)], Some(cell))?;
            }
        }
        Ok(terms)
    }

    pub(super) fn without_header(&self, rows: &[Row]) -> Result<Terms> {
        let dimension = self.game.coordinates().len();
        let mut lines = Vec::new();
        for row in rows {
            lines.extend(Some((row, listed(row)?)).filter(|(_, cells)| !cells.is_empty()));
        }
        let [before @ .., (last, _)] = &lines[..] else { return Ok(Terms::default()) };
        let (top, width) = (lines[0].0, lines[0].1.len());
        let unclear = |other| Err(self.list_or(top, other));
        let runs_on = |row: &Row| row.text.trim_end().ends_with(',');
        let mostly =
            |width| 2 * lines.iter().filter(|(_, c)| c.len() == width).count() >= lines.len();
        let is_set = self.file.outcomes && dimension > 1;
        let is_bfile = before.is_empty()
            && width == 2
            && top.separator == ' '
            && ["0 ", "1 "].iter().any(|index| top.text.starts_with(index));
        let may_be_list = !is_set && !is_bfile;
        if may_be_list && before.is_empty() && [1, dimension + 1].contains(&width) && !runs_on(last)
        {
            let other = if width == 1 { "a lone number" } else { "one position with its value" };
            return unclear(other);
        }
        // Commas join the lines of a list. A spreadsheet would put one on the last line too.
        if may_be_list
            && before.iter().all(|(row, _)| runs_on(row))
            && (before.is_empty() || !runs_on(last))
        {
            return self.list(rows);
        }
        if let Some(size) = [dimension, 1].into_iter().find(|size| is_set || mostly(size + 1)) {
            return self.keyed(&lines, size, is_set, is_bfile);
        }
        let is_grouped = |cells: &[&str]| cells.len() > 1 && cells[1..].iter().all(|c| is_group(c));
        if let Some((row, _)) = lines.iter().find(|(_, c)| is_grouped(c)).filter(|_| mostly(1)) {
            return Err(row.grouped());
        }
        let number = |(row, cells): &Line| row.natural(cells[0]).unwrap_or(0);
        let steps = |pair: &[Line]| {
            number(&pair[1]).checked_sub(number(&pair[0])) == Some(pair[0].1.len() as u64 - 1)
        };
        let is_block = width > 1 && lines.iter().all(|(_, cells)| cells.len() == width);
        let ascends =
            lines.is_sorted_by_key(|line| start(line, width)) && (lines.len() > 2 || width == 3);
        let has_corner =
            lines[1].1.len() == width + 1 && (dimension > 1 || lines.get(1..3).is_some_and(steps));
        if is_block && (ascends || dimension > 1)
            || width > 1 && counts_across(&lines[0]) && (has_corner || is_block && lines.len() == 2)
            || width > 2 && lines.windows(2).all(steps)
        {
            return unclear("a table without a header");
        }
        let is_triangle = dimension == 2 && width.abs_diff(lines[1].1.len()) == 1;
        let doubt = is_triangle.then(|| self.list_or(top, "the rows of a triangle"));
        Ok(Terms { doubt, ..self.list(rows)? })
    }

    /// Lines that begin with a position or an index of `size` numbers.
    fn keyed(&self, lines: &[Line], size: usize, is_set: bool, is_bfile: bool) -> Result<Terms> {
        let (top, dimension) = (lines[0].0, self.game.coordinates().len());
        // Positions mostly ascend, or they all differ.
        let keys = Vec::from_iter(lines.iter().map(|line| start(line, size)));
        let rises = keys.windows(2).filter(|pair| pair[0] < pair[1]).count();
        if rises + 1 < keys.len()
            && let different = keys.iter().collect::<HashSet<_>>().len()
            && different < keys.len()
            && 4 * rises.min(different) < 3 * (keys.len() - 1)
        {
            return Err(self.list_or(top, "a table whose positions repeat"));
        }
        let (names, width) = (self.game.coordinates().join(", "), size + usize::from(!is_set));
        let (key, reading) = match size {
            1 => (Key::Index, "lines `n a(n)`".to_owned()),
            _ if is_set => (Key::Position, format!("rows of {names}")),
            _ => (Key::Position, format!("rows of {names} and the value")),
        };
        let mut terms = Terms { key, reading, ..Terms::default() };
        for (row, cells) in lines {
            if cells.len() != width {
                return Err(row.error(&format!("{width} numbers are expected on each line")));
            }
            self.push(&mut terms, row, naturals(row, &cells[..size])?, cells.get(size).copied())?;
        }
        let other = if is_bfile && !is_set {
            Some("a list")
        } else if counts_across(&lines[0]) && keys[1..].contains(&keys[0]) {
            Some("a header of numbers above them")
        } else if dimension == 2
            && size == 1
            && !counts_up(&Vec::from_iter(terms.list.iter().map(|term| term.key[0])))
        {
            Some("P-positions, which `--outcomes` reads")
        } else {
            (dimension == 2 && (width, lines.len()) == (3, 3)).then_some("a grid")
        };
        let doubt = other.map(|other| top.two_readings(&terms.reading, other).hint(self.advice()));
        Ok(Terms { doubt, ..terms })
    }

    fn list_or(&self, row: &Row, other: &str) -> Error {
        let how = format!("put a list on one line, with commas; {}", self.advice());
        row.two_readings("a list", other).hint(how)
    }

    fn list(&self, rows: &[Row]) -> Result<Terms> {
        let reading = "a list of terms".to_owned();
        let mut terms = Terms { key: Key::Place, reading, ..Terms::default() };
        for (place, row) in rows.iter().enumerate() {
            let gap = row.text.split(',').skip_while(|c| c.trim().is_empty()).map(str::trim);
            let gap = Vec::from_iter(gap).windows(2).any(|p| p[0].is_empty() && !p[1].is_empty());
            let skips =
                place + 1 < rows.len() && (row.text.contains("..") || row.text.contains('…'));
            let has_more = || rows[place + 1..].iter().any(|row| row.words().next().is_some());
            if gap
                || skips && has_more()
                || row.cells.iter().skip_while(|c| c.is_empty()).any(String::is_empty)
            {
                return Err(row.error("a term is missing here"));
            }
            for cell in listed(row)? {
                let key = vec![terms.list.len() as u64];
                self.push(&mut terms, row, key, Some(cell))?;
            }
        }
        Ok(terms)
    }

    /// The internal format of the OEIS, or a line of its file of all sequences.
    pub(super) fn oeis_entry(&self, text: &str) -> Result<Option<Terms>> {
        let (mut rows, mut offset, mut starts) = (Vec::new(), None, 0);
        for (line, content) in (1..).zip(text.lines().map(str::trim)) {
            let tagged = content.strip_prefix('%').and_then(|rest| rest.split_at_checked(1));
            let (tag, rest) = tagged.unwrap_or(("", content));
            let number = rest.trim_start().strip_prefix('A').and_then(|r| r.split_at_checked(6));
            let after = number.filter(|(n, _)| n.parse::<u32>().is_ok()).map(|(_, r)| r.trim());
            let row = || Row::new(self.source, line, "").with_text(after.unwrap_or(rest));
            let is_stripped = tag.is_empty()
                && after.is_some_and(|r| r.starts_with(',') && !r.contains(char::is_alphabetic))
                && !row().cells.is_empty();
            starts += usize::from(tag == "S" || is_stripped);
            if starts > 1 {
                return Err(row().error("a second sequence starts here").hint("keep only one"));
            } else if is_stripped || matches!(tag, "S" | "T" | "U") {
                rows.push(row());
            } else if tag == "O" {
                offset = Some(row());
            }
        }
        if starts == 0 {
            return Ok(None);
        }
        let mut terms = self.list(&rows)?;
        terms.reading = "the terms of an OEIS entry".to_owned();
        if let Some(row) = offset {
            let offset = natural(&row, row.cell(0))?;
            terms.list.iter_mut().for_each(|term| term.key[0] = term.key[0].saturating_add(offset));
            terms.key = Key::Index;
            terms.reading += &format!(" with offset {offset}");
        }
        Ok(Some(terms))
    }
}

/// The numbers of a row of a list, without the brackets and dots around them.
fn listed<'a>(row: &'a Row) -> Result<Vec<&'a str>> {
    row.check_groups()?;
    let mut cells = Vec::with_capacity(row.cells.len());
    for cell in row.filled() {
        if has_brackets(cell) { cells.extend(words(cell)) } else { cells.push(cell) }
    }
    let last = cells.pop().map(|last| last.trim_end_matches(['.', '…', ';', ' ']));
    cells.extend(last.filter(|last| !last.is_empty()));
    Ok(cells)
}

fn start((row, cells): &Line, count: usize) -> Vec<Option<Integer>> {
    cells.iter().take(count).map(|cell| row.integer(cell)).collect()
}

fn counts_across((row, cells): &Line) -> bool {
    counts_up(&Vec::from_iter(cells.iter().filter_map(|cell| row.natural(cell))))
}
