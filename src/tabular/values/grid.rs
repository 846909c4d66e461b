//! Tables with one axis for each coordinate.

use std::collections::HashSet;

use super::{Reader, Term, Terms, natural, naturals};
use crate::Result;
use crate::tabular::Row;

impl Reader<'_> {
    /// Whether this is `x,y\z,0,1,2`, or `n,0,1,2` for one coordinate, or has an empty corner.
    pub(super) fn heads_grid(&self, row: &Row) -> bool {
        let labels = self.game.coordinates().len().max(2) - 1;
        let Some((corner, indices)) = row.cells.split_at_checked(labels) else { return false };
        let last = &corner[labels - 1];
        let known = last.split(['\\', '/']).map(|name| self.axis(name)).collect::<Option<Vec<_>>>();
        let indices: Option<Vec<u64>> = indices.iter().map(|cell| row.natural(cell)).collect();
        let is_corner = known.is_some() || last.contains('\\') || labels == 1 && last.is_empty();
        known.is_some_and(|axes| axes.len() == 2)
            || is_corner && indices.is_some_and(|k| !k.is_empty() && k.is_sorted_by(|a, b| a < b))
    }

    /// The terms of a grid, if the rows are one.
    pub(super) fn grid(&self, rows: &[Row]) -> Result<Option<Terms>> {
        let [header, rows @ ..] = rows else { return Ok(None) };
        let (coordinates, is_bare) = (self.game.coordinates(), header.cell(0).is_empty());
        let (dimension, labels) = (coordinates.len(), coordinates.len().max(2) - 1);
        // A table that is moved to the right has no corner.
        if !self.heads_grid(header) || is_bare && rows.iter().all(|row| row.cell(0).is_empty()) {
            return Ok(None);
        }
        let mut indices = naturals(header, &header.cells[labels..])?;
        let corner = header.cells[..labels].join("\\");
        let axis = |name: &str| self.axis(name);
        let mut axes = Vec::from_iter(corner.split(['\\', '/']).filter_map(axis));
        axes.extend(
            (dimension == 2 && axes.len() == 1 && axis(&corner).is_some()).then(|| 1 - axes[0]),
        );
        if axes.len() != dimension || axes.iter().collect::<HashSet<_>>().len() != dimension {
            if !is_bare && corner.split(['\\', '/']).count() != dimension {
                return Err(self.unclear(header));
            }
            axes = (0..dimension).collect();
        }
        let name_it =
            format!("write `{}` in the corner; {}", coordinates.join("\\"), self.advice());
        let is_square = rows.len() == indices.len();
        if is_bare && indices.iter().copied().eq(0..=dimension as u64) && !is_square {
            return Err(header.two_readings("a grid", "numbered rows of positions").hint(name_it));
        }
        let doubt = rows.first().and_then(|row| self.doubt_heading(row, row.cell(0)));
        let mut terms = Terms { reading: "a grid".to_owned(), doubt, ..Terms::default() };
        for row in rows {
            // A large grid is printed in parts, each under its own header.
            if !is_bare && row.cells.starts_with(&header.cells[..labels]) {
                indices = naturals(row, &row.cells[labels..])?;
                continue;
            }
            // The values of one coordinate need no label, and one with spaces may have none.
            let skip = if dimension == 1 && row.separator == ' ' && row.width == indices.len() {
                0
            } else {
                labels
            };
            if row.width < skip + indices.len() || row.cells.len() > skip + indices.len() {
                return Err(row.error("this row does not match the header of the grid"));
            }
            let label = match dimension {
                1 => vec![row.natural(row.cell(0)).filter(|_| skip == 1).unwrap_or(0)],
                _ => (0..labels).map(|k| natural(row, row.cell(k))).collect::<Result<_>>()?,
            };
            for (&index, cell) in indices.iter().zip(row.cells.iter().skip(skip)) {
                if cell.is_empty() || cell == "·" || cell == "-1" && self.file.by.is_none() {
                    continue;
                }
                let mut key = vec![label[0].saturating_add(index); dimension];
                if dimension > 1 {
                    axes.iter().zip(label.iter().chain([&index])).for_each(|(&k, &at)| key[k] = at);
                }
                self.push(&mut terms, row, key, Some(cell))?;
            }
        }
        let cells: HashSet<_> = terms.list.iter().map(|t| (t.key.clone(), &t.value)).collect();
        let is_mirrored = |t: &Term| cells.contains(&(vec![t.key[1], t.key[0]], &t.value));
        let is_unordered = self.game.rules().groups.iter().any(|group| group.members.len() == 2);
        if dimension == 1 && !terms.list.is_sorted_by(|a, b| a.key < b.key) {
            return Err(header
                .two_readings("one list in several rows", "several lists")
                .hint(self.advice()));
        } else if is_bare && dimension == 2 && !is_unordered && !terms.list.iter().all(is_mirrored)
        {
            let [down, across] =
                [0, 1].map(|k| format!("a grid with {} downwards", coordinates[k]));
            return Err(header.two_readings(&down, &across).hint(name_it));
        }
        Ok(Some(terms))
    }
}
