//! Comma-separated values. The only text in them is the names of coordinates, which hold no
//! comma or quote and cannot start a spreadsheet formula, so nothing needs quoting.

use std::io;

use super::{Grid, Sink, Table};

pub(super) fn list(table: &Table, out: &mut Sink) -> io::Result<()> {
    out.put(table.names().join(",")).put(",grundy\n");
    table.values.for_each_row(|position, value| {
        for &coordinate in position {
            out.number(coordinate).put(",");
        }
        out.number(value).put("\n").step()
    })
}

pub(super) fn grid(grid: &Grid, out: &mut Sink) -> io::Result<()> {
    out.put(grid.headings().join(","));
    grid.columns().try_for_each(|column| out.put(",").number(column).spill())?;
    out.put("\n");
    grid.for_each_line(|line| {
        if line.label().is_empty() {
            out.put("grundy");
        }
        for (axis, &index) in line.label().iter().enumerate() {
            out.put(if axis == 0 { "" } else { "," }).number(index);
        }
        line.cells().try_for_each(|cell| match cell {
            Some(value) => out.put(",").number(value).step(),
            None => out.put(",-1").step(),
        })?;
        out.put("\n").spill()
    })
}
