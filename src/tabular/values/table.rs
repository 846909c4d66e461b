//! Tables with a header.

use super::{Key, Reader, Terms, letters, naturals};
use crate::Result;
use crate::tabular::row::{quote, words};
use crate::tabular::{OPENING, Row};

const VALUE_NAMES: &str = "grundy grundyvalue grundynumber value nimvalue nimber sg g gn an";
const HEAP_NAMES: &str = "n heap heapsize pile size position index";

/// The columns of the position, and that of the value.
type Columns = (Vec<usize>, Option<usize>);

impl Reader<'_> {
    /// What a header says, or `None` for a title. With `by_order`, the columns with other names
    /// fill the open places.
    pub(super) fn columns(&self, row: &Row, by_order: bool) -> Result<Option<Columns>> {
        let coordinates = self.game.coordinates();
        let names = Vec::from_iter(row.cells.iter().map(|cell| letters(cell)));
        let mut free = Vec::from_iter((0..names.len()).filter(|&k| !row.cells[k].is_empty()));
        let mut take = |fits: &dyn Fn(usize) -> bool, is_first: bool| {
            let found = Vec::from_iter((0..free.len()).filter(|&at| fits(free[at])));
            (found.len() == 1 || is_first && found.len() > 1).then(|| free.remove(found[0]))
        };
        let among = |list: &str, k: usize| list.split(' ').any(|name| name == names[k]);
        let mut keys =
            Vec::from_iter(coordinates.iter().map(|n| take(&|k| row.cells[k] == *n, n == "value")));
        for (key, name) in keys.iter_mut().zip(coordinates) {
            *key = key.or_else(|| take(&|k| names[k] == letters(name), false));
        }
        if keys.iter().all(Option::is_none) {
            let whole = if keys.len() == 1 { HEAP_NAMES } else { "position" };
            keys = take(&|k| among(whole, k), false).map_or(keys, |k| vec![Some(k)]);
        }
        let by = self.file.by.as_deref().map(letters).filter(|by| by != "grundy");
        let is_value = |k| {
            by.as_ref().map_or(among(VALUE_NAMES, k), |by| among("value", k) || names[k] == *by)
        };
        let mut value = take(&is_value, false);

        let has_keys = !keys.contains(&None);
        let may_lack = self.file.outcomes || self.file.filter.is_some() && by.is_none();
        // Words with spaces between them, such as "Grundy values for n < 9", need not name columns.
        if row.separator == ' ' && !free.is_empty() {
            return Ok(None);
        } else if by.is_some() && value.is_none() && free.iter().any(|&k| names[k] == "grundy") {
            return Err(row.error("this heads Grundy values").hint("leave out `--by`"));
        } else if has_keys && value.is_none() && free.is_empty() && !may_lack {
            let error = row.error("this heads a list of positions, and there is none of values");
            return Err(error.hint(format!("`--outcomes` reads P-positions; {}", self.advice())));
        }
        let is_whole = value.is_some() || may_lack && (free.is_empty() || self.file.outcomes);
        let known = keys.iter().flatten().count() + value.iter().len();
        let is_line =
            self.file.filter.is_some() && known == 2 && value.is_some() && free.is_empty();
        if has_keys && is_whole || is_line {
            return Ok(Some((keys.into_iter().flatten().collect(), value)));
        } else if !by_order || row.separator == ' ' {
            return Ok(None);
        }
        let wanted = keys.len() + usize::from(!self.file.outcomes);
        // pandas leaves its index without a heading.
        if row.cell(0).is_empty() && known + free.len() + 1 == wanted {
            free.insert(0, 0);
        }
        if known + free.len() != wanted {
            let is_title =
                known + free.len() < 2 || known == 0 && !free.iter().any(|&k| is_value(k));
            return if is_title { Ok(None) } else { Err(self.unclear(row)) };
        }
        let mut free = free.into_iter();
        let keys = keys.iter().map(|key| key.or_else(|| free.next())).collect::<Option<_>>();
        let keys = keys.ok_or_else(|| self.unclear(row))?;
        value = value.or_else(|| free.next());
        Ok(Some((keys, value)))
    }

    pub(super) fn table(
        &self,
        header: &Row,
        (keys, value): Columns,
        rows: &[Row],
    ) -> Result<Terms> {
        header.check_text()?;
        let (coordinates, rules) = (self.game.coordinates(), self.game.rules());
        let names = Vec::from_iter(keys.iter().map(|&k| quote(header.cell(k))));
        let mut reading = format!("a table with {} for the position", names.join(", "));
        reading.extend(value.map(|k| format!(" and {} for the value", quote(header.cell(k)))));
        // The header of JSON or an array is made up, and has no line.
        let doubt = value
            .filter(|_| header.line > 0)
            .and_then(|k| self.doubt_heading(header, header.cell(k)));
        let mut terms = Terms { reading, doubt, ..Terms::default() };
        let axis = self.axis(header.cell(keys[0]));
        if let Some(axis) = axis.filter(|_| keys.len() < coordinates.len()) {
            terms.key = Key::Coordinate(axis);
        }
        for row in rows.iter().filter(|row| row.cells != header.cells) {
            if row.cells.len() > header.cells.len() {
                let error = row.error("there are more cells than in the header");
                return Err(
                    error.hint("write numbers in digits alone, and give each column a name")
                );
            }
            let mut cells = Vec::from_iter(keys.iter().map(|&k| row.cell(k)));
            // One cell may hold a whole position, and a partition there lacks its last zeros.
            if keys.len() == 1 && terms.key == Key::Position && cells[0].starts_with(OPENING) {
                cells = words(cells[0]).collect();
                let missing = coordinates.len().saturating_sub(cells.len());
                let end = rules.partition.as_ref().and_then(|p| p.members.end.checked_sub(missing));
                if let Some(end) = end {
                    cells.splice(end..end, vec!["0"; missing]);
                }
            }
            if terms.key == Key::Position && cells.len() != coordinates.len() {
                return Err(self.unclear(row));
            }
            self.push(&mut terms, row, naturals(row, &cells)?, value.map(|k| row.cell(k)))?;
        }
        Ok(terms)
    }
}
