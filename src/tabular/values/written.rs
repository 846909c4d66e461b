//! What `table` writes as LaTeX, JSON or a NumPy array, turned into rows.

use serde_json::Value;

use super::Reader;
use crate::Result;
use crate::tabular::{Row, Source};

pub(super) const NUMPY: &[u8] = b"\x93NUMPY";

/// A `tabular` as lines with semicolons, each where it was.
pub(super) fn without_latex(text: &str) -> String {
    let line = |line: &str| {
        let line = line.replace("\\hline", "");
        let is_command =
            line.trim().starts_with('\\') && !line.contains("\\\\") && !line.contains('&');
        if is_command || line.trim().starts_with('%') {
            return "\n".to_owned();
        }
        let plain = |part: &str| {
            let part = part.replace("\\textit", "").replace("\\mathcal", "");
            part.replace(['\\', '$', '{', '}'], "").replace('&', ";")
        };
        Vec::from_iter(line.split("\\backslash").map(plain)).join("\\") + "\n"
    };
    text.lines().map(line).collect()
}

fn row(source: &Source, cells: impl IntoIterator<Item = impl AsRef<str>>) -> Row<'_> {
    let mut row = Row::new(source, 0, "");
    row.cut(',', cells);
    row
}

impl<'a> Reader<'a> {
    fn header(&self, names: &[String], width: usize, heading: &str) -> Row<'a> {
        row(self.source, names.iter().map(String::as_str).chain([heading]).take(width))
    }

    /// A header and rows, if the text is a JSON object.
    pub(super) fn json(&self, text: &str) -> Result<Option<Vec<Row<'a>>>> {
        if !text.trim_start().strip_prefix('{').is_some_and(|r| r.trim_start().starts_with('"')) {
            return Ok(None);
        }
        let wrong = |cause: &str| self.source.error(&format!("is no table in JSON: {cause}"));
        let file: Value = serde_json::from_str(text).map_err(|error| wrong(&error.to_string()))?;
        let cell = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let cells = |list: &Value| Vec::from_iter(list.as_array().into_iter().flatten().map(cell));
        let (names, has_by) = (cells(&file["coordinates"]), file["by"].is_string());
        self.check_by(has_by)?;
        let mut rows = Vec::new();
        if let Some(list) = file["rows"].as_array() {
            rows.extend(list.iter().map(|entry| row(self.source, cells(entry))));
        } else if file["grid"].is_array() {
            let mut waiting = vec![(Vec::new(), &file["grid"])];
            while let Some((at, value)) = waiting.pop() {
                if let Some(list) = value.as_array() {
                    let within = |(k, v): (usize, _)| ([&at[..], &[k.to_string()]].concat(), v);
                    waiting.extend(list.iter().enumerate().rev().map(within));
                } else if !value.is_null() && (has_by || *value != -1) {
                    rows.push(row(self.source, at.into_iter().chain([cell(value)])));
                }
            }
        } else {
            return Err(wrong("it has neither `rows` nor `grid`"));
        }
        let width = rows.first().map_or(names.len() + 1, |row| row.width);
        rows.insert(0, self.header(&names, width, "value"));
        Ok(Some(rows))
    }

    /// A header and rows, for an array of integers.
    pub(super) fn npy(&self, bytes: &[u8]) -> Result<Vec<Row<'a>>> {
        let (shape, is_signed, numbers) = array(bytes).ok_or_else(|| {
            let error = self.source.error("is no whole NumPy array of integers, stored by rows");
            error.hint("save it as CSV")
        })?;
        let (names, dimension) = (self.game.coordinates(), self.game.coordinates().len());
        let width = dimension + usize::from(!self.file.outcomes);
        let mut is_list = shape.len() == 2 && shape[1] == width;
        // `table` writes a grid with a sign, and a list only if it needs one.
        if is_list && dimension == 2 && is_signed && !self.file.outcomes {
            is_list =
                !(self.reach)()?.iter().map(|max| max.saturating_add(1) as usize).eq(shape.clone());
            if is_list && !(self.file.by.is_some() && numbers.iter().any(|&number| number < 0)) {
                let error = row(self.source, [""]).two_readings("a grid", "rows of positions");
                return Err(error.hint("give the bounds of a grid with `--max`, or save it as CSV"));
            }
        }
        let mut rows =
            vec![self.header(names, if is_list { width } else { dimension + 1 }, "value")];
        if is_list {
            let lines = numbers.chunks(width).map(|line| line.iter().map(i128::to_string));
            rows.extend(lines.map(|line| row(self.source, line)));
        } else if shape.len() == dimension {
            for (index, number) in numbers.iter().enumerate().filter(|(_, n)| **n != -1) {
                let at = |k: usize| index / shape[k + 1..].iter().product::<usize>() % shape[k];
                let position = (0..dimension).map(|k| at(k).to_string());
                rows.push(row(self.source, position.chain([number.to_string()])));
            }
        } else {
            let error = self.source.error(&format!("has the shape {shape:?}, which does not fit"));
            return Err(error.hint("give the game and the flags that `table` was given"));
        }
        Ok(rows)
    }
}

/// The shape of an array in version 1.0 of the format, whether it is signed, and its elements.
fn array(bytes: &[u8]) -> Option<(Vec<usize>, bool, Vec<i128>)> {
    let (length, rest) = bytes.strip_prefix(NUMPY)?.strip_prefix(&[1, 0])?.split_first_chunk()?;
    let (header, data) = rest.split_at_checked(u16::from_le_bytes(*length).into())?;
    let header = str::from_utf8(header).ok().filter(|text| text.contains("order': False"))?;
    let between = |start: &str, end: char| header.split_once(start)?.1.split(end).next();
    let shape = between("'shape': (", ')')?.split([',', ' ']).filter(|word| !word.is_empty());
    let shape: Vec<usize> = shape.map(|length| length.parse().ok()).collect::<Option<_>>()?;
    let &[b'<' | b'|', kind @ (b'i' | b'u'), size @ (b'1' | b'2' | b'4' | b'8')] =
        between("'descr': '", '\'')?.as_bytes()
    else {
        return None;
    };
    let size = usize::from(size - b'0');
    let number = |bytes: &[u8]| {
        let sign = -i128::from(kind == b'i' && bytes[size - 1] >= 0x80);
        bytes.iter().rfold(sign, |number, &byte| number << 8 | i128::from(byte))
    };
    let is_whole = shape.iter().try_fold(size, |all, &n| all.checked_mul(n))? == data.len();
    is_whole.then(|| (shape, kind == b'i', data.chunks(size).map(number).collect()))
}
