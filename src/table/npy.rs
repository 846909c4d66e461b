//! NumPy's `.npy` format, version 1.0.
//!
//! No type is narrower than 32 bits, because NumPy lets `x + y` wrap silently in a narrow one.

use std::io;

use super::{Grid, Sink, Table};

pub(super) fn list(table: &Table, out: &mut Sink) -> io::Result<()> {
    let largest = table.values.bounds().iter().fold(table.values.largest(), |a, &b| a.max(b));
    let wide = u32::try_from(largest).is_err();
    header(if wide { "<u8" } else { "<u4" }, &[table.len(), table.names().len() as u64 + 1], out);
    table.values.for_each_row(|position, value| {
        position.iter().for_each(|&coordinate| element(coordinate, wide, out));
        element(value, wide, out);
        out.step()
    })
}

pub(super) fn grid(grid: &Grid, out: &mut Sink) -> io::Result<()> {
    const MINUS_ONE: u64 = u64::MAX;
    let wide = i32::try_from(grid.table.values.largest()).is_err();
    let shape: Vec<u64> = grid.max.iter().map(|max| max + 1).collect();
    header(if wide { "<i8" } else { "<i4" }, &shape, out);
    grid.for_each_line(|line| {
        line.cells().try_for_each(|cell| {
            element(cell.unwrap_or(MINUS_ONE), wide, out);
            out.step()
        })
    })
}

#[inline]
fn element(number: u64, wide: bool, out: &mut Sink) {
    if wide {
        out.put(number.to_le_bytes());
    } else {
        out.put((number as u32).to_le_bytes());
    }
}

fn header(element_type: &str, shape: &[u64], out: &mut Sink) {
    const MAGIC: &[u8] = b"\x93NUMPY\x01\x00";
    let shape: String = shape.iter().map(|length| format!("{length}, ")).collect();
    let fields =
        format!("{{'descr': '{element_type}', 'fortran_order': False, 'shape': ({shape})}}");
    // The data start at a multiple of 64 bytes, after a line that is padded with spaces.
    let start = MAGIC.len() + size_of::<u16>();
    let length = (start + fields.len() + 1).next_multiple_of(64) - start;
    out.put(MAGIC).put((length as u16).to_le_bytes());
    out.put(format!("{fields:0$}\n", length - 1));
}
