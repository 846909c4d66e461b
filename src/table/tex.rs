//! A LaTeX `tabular` that needs no packages.

use std::io;

use super::{Grid, Sink, Table};

const END_OF_ROW: &str = " \\\\\n";

pub(super) fn list(table: &Table, out: &mut Sink) -> io::Result<()> {
    begin(table, table.names().len(), 1, out);
    for name in table.names() {
        out.put(italic(name)).put(" & ");
    }
    out.put("$\\mathcal{G}$").put(END_OF_ROW).put("\\hline\n");
    table.values.for_each_row(|position, value| {
        for &coordinate in position {
            out.number(coordinate).put(" & ");
        }
        out.number(value).put(END_OF_ROW).step()
    })?;
    end(out)
}

pub(super) fn grid(grid: &Grid, out: &mut Sink) -> io::Result<()> {
    let headings: Vec<String> = grid.headings().iter().map(|heading| italic(heading)).collect();
    begin(grid.table, headings.len(), grid.columns().end() + 1, out);
    out.put(headings.join(" & "));
    grid.columns().try_for_each(|column| out.put(" & ").number(column).spill())?;
    out.put(END_OF_ROW).put("\\hline\n");
    grid.for_each_line(|line| {
        if line.starts_later_slice() {
            out.put("\\hline\n");
        }
        if line.label().is_empty() {
            out.put("$\\mathcal{G}$");
        }
        for (axis, &index) in line.label().iter().enumerate() {
            out.put(if axis == 0 { "" } else { " & " }).number(index);
        }
        line.cells().try_for_each(|cell| match cell {
            Some(value) => out.put(" & ").number(value).step(),
            None => out.put(" &").step(),
        })?;
        out.put(END_OF_ROW).spill()
    })?;
    end(out)
}

fn begin(table: &Table, labels: usize, values: u64, out: &mut Sink) {
    for line in [table.game.to_string(), table.caption()] {
        // TeX reads `^^M` as a character of its own; apart, the carets are plain text.
        out.put("% ").put(line.replace('^', "^ ")).put("\n");
    }
    out.put(format!("\\begin{{tabular}}{{{}|*{{{values}}}{{r}}}}\n", "r".repeat(labels)));
}

fn end(out: &mut Sink) -> io::Result<()> {
    out.put("\\end{tabular}\n").spill()
}

fn italic(text: &str) -> String {
    let mut tex = String::from("\\textit{");
    for c in text.chars() {
        match c {
            '\\' => tex.push_str("$\\backslash$"),
            '^' | '~' => tex.extend(['\\', c, '{', '}']),
            '_' | '&' | '%' | '$' | '#' | '{' | '}' => tex.extend(['\\', c]),
            _ => tex.push(c),
        }
    }
    tex + "}"
}
