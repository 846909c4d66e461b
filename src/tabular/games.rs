//! Lists of games.

use std::path::Path;

use super::{Row, Source, items};
use crate::{Result, RuleFile};

/// What a spreadsheet may have above a column of games.
const HEADINGS: [&str; 6] = ["code", "codes", "game", "games", "name", "names"];
const TITLE_ROWS: usize = 10;

/// One game, or built-in games and codes between commas.
pub fn games(text: &str) -> Vec<String> {
    let list = if Path::new(text).exists() { vec![text] } else { items(text, |c| c == ',') };
    list.into_iter().filter(|name| !name.is_empty()).map(str::to_owned).collect()
}

/// The games that a file names, on lines or in cells. `#` starts a comment.
pub fn listed_games(path: &Path) -> Result<Vec<String>> {
    let source = Source::open(path, 64)?;
    let text = source.text()?;
    let rows = source.rows(&text)?;
    let heading = rows.iter().take(TITLE_ROWS).enumerate().find_map(|(top, row)| {
        let headed = |name: &&str| cells(row).iter().position(|c| c.eq_ignore_ascii_case(name));
        Some((top, HEADINGS.iter().find_map(headed)?))
    });
    let (above, body) = rows.split_at(heading.map_or(0, |(top, _)| top + 1));
    if let Some(row) = above.iter().find(|row| row.filled().all(is_known)) {
        let error = row.two_readings("a game", "a title above the heading");
        return Err(error.hint("put the heading first, or `#` before a title"));
    }
    above.last().map_or(Ok(()), Row::check_text)?;
    let table = above.last().zip(heading).filter(|(header, _)| header.width > 1);
    let mut listed = Vec::new();
    for row in body.iter().filter(|row| above.last().is_none_or(|top| top.cells != row.cells)) {
        row.check_text()?;
        let mut cells = cells(row);
        if let Some((header, (_, column))) = table {
            if cells.len() > header.width || row.width <= column {
                let error = row.error("the cells of this row do not match the heading");
                return Err(error.hint("put quotation marks around a cell with a comma or a `#`"));
            }
            cells = Vec::from_iter(cells.into_iter().nth(column));
        } else if row.separator == ',' {
            cells = with_point(row.text.trim()).map_or(cells, |code| vec![code]);
        }
        for name in cells.iter().flat_map(|c| with_point(c).map_or_else(|| games(c), |c| vec![c])) {
            // A path may hold spaces, so they part only what are all built-in games or codes.
            if name.split_whitespace().all(is_known) {
                listed.extend(name.split_whitespace().map(str::to_owned));
            } else if name.contains(char::is_control) {
                let error = row.error("a cell with a line break or a tab names no game");
                return Err(error.hint("put the heading `game` above the column of games"));
            } else {
                listed.push(name);
            }
        }
    }
    if listed.is_empty() { Err(source.lacks("lists no games", &text)) } else { Ok(listed) }
}

fn is_known(name: &str) -> bool {
    RuleFile::builtin(name).is_ok()
}

/// Spaces part no cells here.
fn cells(row: &Row) -> Vec<String> {
    match row.separator {
        ' ' => vec![row.text.trim().trim_matches('"').trim().to_owned()],
        _ => row.cells.clone(),
    }
}

/// Spreadsheets in much of the world write 0.77 as 0,77.
fn with_point(cell: &str) -> Option<String> {
    let digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let (whole, rest) = cell.split_once(',')?;
    (digits(whole) && digits(rest)).then(|| format!("{whole}.{rest}"))
}
