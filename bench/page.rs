//! Keeps what the sections print, and writes their tables into docs/performance.md.
//!
//! The page has a comment `<!-- SECTION N -->` above the place of each table that it shows. Targets,
//! and whether they are met, stay in the benchmark's own output.

use std::fs;
use std::sync::Mutex;

use crate::Result;

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/performance.md");
const LEFT_OUT: [&str; 2] = ["Target", "Result"];

static SAID: Mutex<String> = Mutex::new(String::new());

/// Prints a line that may be part of a table.
macro_rules! say {
    ($($text:tt)*) => { $crate::page::record(&format!($($text)*)) };
}

pub fn record(text: &str) {
    println!("{text}");
    *SAID.lock().expect("no thread shares it") += &format!("{text}\n");
}

/// The tables that were printed.
fn tables() -> Vec<String> {
    let said = SAID.lock().expect("no thread shares it");
    let lines = Vec::from_iter(said.lines());
    let tables = lines.split(|line| !line.starts_with('|')).filter(|rows| !rows.is_empty());
    tables.map(without_targets).collect()
}

fn without_targets(rows: &[&str]) -> String {
    let cells = |row: &str| {
        let row = row.replace("\\|", "\0");
        Vec::from_iter(row[1..].split_terminator('|').map(|cell| cell.replace('\0', "\\|")))
    };
    let headings = cells(rows[0]);
    let shown = |row: &&str| {
        let kept =
            cells(row).into_iter().zip(&headings).filter(|(_, h)| !LEFT_OUT.contains(&h.trim()));
        format!("|{}\n", String::from_iter(kept.map(|(cell, _)| cell + "|")))
    };
    rows.iter().map(shown).collect()
}

pub fn shows(section: &str) -> Result<bool> {
    Ok(fs::read_to_string(PATH)?.contains(&format!("<!-- {section} ")))
}

pub fn write(section: &str) -> Result<()> {
    let (old, tables, mut new) = (fs::read_to_string(PATH)?, tables(), String::new());
    let mut lines = old.split_inclusive('\n').peekable();
    while let Some(line) = lines.next() {
        new += line;
        let Some(rest) = line.strip_prefix(&format!("<!-- {section} ")) else { continue };
        let number: usize = rest.trim_end().trim_end_matches(" -->").parse()?;
        new +=
            tables.get(number - 1).ok_or_else(|| format!("`{section}` has no table {number}"))?;
        while lines.next_if(|line| line.starts_with('|')).is_some() {}
    }
    Ok(fs::write(PATH, new)?)
}
