//! Rows as lines of JSON or of CSV, and back.

use std::path::Path;

use serde_json::Value;

use super::Row;
use super::row::VERSION;
use crate::query::Command;
use crate::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum RowFormat {
    Jsonl,
    Csv,
}

/// The layout of the rows of one sweep. A row is always one line.
#[derive(Clone, Debug)]
pub struct Sheet {
    format: RowFormat,
    parameters: Vec<String>,
    /// The fields of the result that CSV gives a column of their own.
    fields: &'static [&'static str],
}

impl RowFormat {
    pub fn of_path(path: &Path) -> Result<Self> {
        match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
            "jsonl" | "ndjson" => Ok(Self::Jsonl),
            "csv" => Ok(Self::Csv),
            _ => Err(Error::input(format!("the name `{}` gives no format", path.display()))
                .hint("end it in .jsonl or .csv")),
        }
    }
}

impl Sheet {
    pub fn new(format: RowFormat, command: Command, parameters: Vec<String>) -> Self {
        Self { format, parameters, fields: command.columns() }
    }

    /// The line above the rows, with its end, or nothing.
    pub fn header(&self) -> String {
        match self.format {
            RowFormat::Jsonl => String::new(),
            RowFormat::Csv => csv_line(self.columns().iter().map(|name| inert(name)).collect()),
        }
    }

    /// A row with the end of its line.
    pub fn line(&self, row: &Row) -> String {
        match self.format {
            RowFormat::Jsonl => row.to_json() + "\n",
            RowFormat::Csv => csv_line(self.cells(row)),
        }
    }

    /// What CSV has in each of its [columns](Self::columns).
    pub fn cells(&self, row: &Row) -> Vec<String> {
        let mut cells = vec![row.game.clone()];
        let set = |name| row.set.get(name).cloned().unwrap_or_default();
        cells.extend(self.parameters.iter().map(set));
        cells.extend([row.misere.to_string(), row.status.clone()]);
        cells.extend(self.fields.iter().map(|&field| cell(&row.result[field])));
        let reason = row.error.clone().unwrap_or_else(|| cell(&row.result["reason"]));
        cells.extend([reason, row.seconds.to_string(), row.to_json()]);
        cells.iter().map(|cell| inert(cell)).collect()
    }

    pub fn columns(&self) -> Vec<String> {
        let parameters = self.parameters.iter().map(String::as_str);
        let rest = [&["misere", "status"], self.fields, &["reason", "seconds", "json"]].concat();
        ["game"].into_iter().chain(parameters).chain(rest).map(str::to_owned).collect()
    }

    /// The rows of a file, or why it is none of this sweep's. Only a last line without an end may
    /// be broken, which is what an interrupted write leaves.
    pub(super) fn read(&self, text: &str) -> std::result::Result<Vec<Row>, String> {
        let numbered = text.split_inclusive('\n').zip(1..);
        let mut lines = numbered.filter(|(line, _)| !line.trim_matches(is_filler).is_empty());
        let mut separator = b',';
        if self.format == RowFormat::Csv && !self.header().starts_with(text) {
            let first = lines.next().map_or("", |(line, _)| line);
            let heads = |&separator: &u8| cells(first, separator) == self.columns();
            let wanted = || format!("its columns are not `{}`", self.header().trim_end());
            separator = b",;\t".iter().copied().find(heads).ok_or_else(wanted)?;
        } else if self.format == RowFormat::Csv {
            return Ok(Vec::new());
        }

        let mut rows = Vec::new();
        for (line, number) in lines {
            let json = match self.format {
                RowFormat::Jsonl => line.to_owned(),
                RowFormat::Csv => self.last_cell(line, separator),
            };
            match parse(&json) {
                Ok(row) => rows.push(row),
                Err(_) if self.is_torn(line) => {}
                Err(cause) => return Err(format!("line {number} {cause}")),
            }
        }
        Ok(rows)
    }

    fn last_cell(&self, line: &str, separator: u8) -> String {
        let mut cells = cells(line, separator);
        cells.pop().filter(|_| cells.len() + 1 == self.columns().len()).unwrap_or_default()
    }

    fn is_torn(&self, line: &str) -> bool {
        let start = format!("{{\"sweep\":{VERSION},");
        let begins_row = line.starts_with(&start) || start.starts_with(line);
        !line.ends_with('\n') && (begins_row || self.format == RowFormat::Csv)
    }
}

fn is_filler(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';')
}

fn parse(json: &str) -> std::result::Result<Row, String> {
    let foreign = || "is no row of a sweep".to_owned();
    let value: Value = serde_json::from_str(json).map_err(|_| foreign())?;
    match value["sweep"].as_u64() {
        Some(VERSION) => serde_json::from_value(value).map_err(|_| foreign()),
        Some(later) if later > VERSION => Err(format!("has version {later}, from a later grundy")),
        _ => Err(foreign()),
    }
}

/// A field of a result, in short.
fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => Vec::from_iter(items.iter().map(item)).join("; "),
        Value::Object(bounds) => {
            Vec::from_iter(bounds.iter().map(|(name, max)| format!("{name}={}", cell(max))))
                .join(" ")
        }
        _ => value.to_string(),
    }
}

/// A claim, a class or a row of statistics.
fn item(value: &Value) -> String {
    let first = |keys: &[&str]| keys.iter().find_map(|&key| value.get(key)).map(cell);
    let parts = [first(&["name", "value"]), first(&["status", "holds", "count"])];
    let text = Vec::from_iter(parts.into_iter().flatten()).join(": ");
    let member = Some(cell(&value["parameters"])).filter(|member| !member.is_empty());
    let text = member.map_or(text.clone(), |member| format!("{text} for {member}"));
    match value["counterexample"].as_array() {
        Some(at) => format!("{text} at ({})", Vec::from_iter(at.iter().map(cell)).join(", ")),
        None => text,
    }
}

fn csv_line(cells: Vec<String>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(cells).expect("writing to memory");
    String::from_utf8_lossy(&writer.into_inner().expect("writing to memory")).into_owned()
}

/// Text on one line, which a spreadsheet will not take for a formula.
fn inert(text: &str) -> String {
    let text = text.replace(|c: char| c.is_ascii_control(), " ");
    let runs = text.trim_start().starts_with(['=', '+', '-', '@']) && text.parse::<i128>().is_err();
    if runs { format!("'{text}") } else { text }
}

fn cells(line: &str, separator: u8) -> Vec<String> {
    let mut format = csv::ReaderBuilder::new();
    let mut reader = format.has_headers(false).delimiter(separator).from_reader(line.as_bytes());
    let record = reader.records().next().and_then(|record| record.ok()).unwrap_or_default();
    record.iter().map(str::to_owned).collect()
}
