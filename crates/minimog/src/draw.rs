//! A set of points in the MINIMOG and in Curtis's kitten.

use crate::array::{Cells, INFINITY, Labelling};
use crate::tetracode::{SIGNS, sign};

/// The body of the kitten, in the modulo-11 labelling that Curtis drew it in.
const TRIANGLE: [&[u8]; 5] = [&[6], &[2, 10], &[5, 7, 3], &[6, 9, 4, 6], &[2, 10, 8, 2, 10]];

/// The kitten on a grid of 11 columns, where neighbours in a row are two columns apart.
fn kitten_grid() -> Vec<[Cells; 11]> {
    let cell = |label| Labelling::Modulo11.cell(label);
    let mut grid = vec![[Cells::NONE; 11]; 7];
    (grid[0][5], grid[6][0], grid[6][10]) = (cell(INFINITY), cell(0), cell(1));
    for (row, labels) in TRIANGLE.iter().enumerate() {
        for (place, &label) in labels.iter().enumerate() {
            grid[row + 1][5 - row + 2 * place] = cell(label);
        }
    }
    grid
}

/// Four characters, with brackets round a point of the set.
fn mark(cell: Cells, set: Cells, labelling: Labelling) -> String {
    let name = labelling.names(cell).replace("inf", "∞");
    format!("{:>4}", if set.meets(cell) { format!("[{name}]") } else { format!("{name} ") })
}

fn join(lines: &[String]) -> String {
    lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
}

/// The three rows of the array with what `show` makes of each cell, and under them the count and
/// the odd one out of each column. Each has its heading.
pub fn rows(set: Cells, show: impl Fn(Cells) -> String) -> Vec<(String, [String; 4])> {
    let cells = |row| [0, 1, 2, 3].map(|column| show(Cells::at(row, column)));
    let mut rows = Vec::from_iter((0..3).map(|row| (format!("row {}", SIGNS[row]), cells(row))));
    if set != Cells::NONE {
        rows.push(("count".to_owned(), set.counts().map(|count| count.to_string())));
        rows.push(("reads".to_owned(), set.reading().map(|digit| sign(digit).to_string())));
    }
    rows
}

pub fn minimog(set: Cells, labelling: Labelling) -> String {
    let mut lines = Vec::new();
    for (place, (head, cells)) in rows(set, |c| mark(c, set, labelling)).into_iter().enumerate() {
        let cells = if place < 3 { cells } else { cells.map(|cell| format!("{cell:>3} ")) };
        lines.extend((place == 3).then(|| format!("{}┼{}", "─".repeat(8), "─".repeat(19))));
        lines.push(format!("{head:>7} │{}", cells.join(" ")));
    }
    join(&lines)
}

pub fn kitten(set: Cells, labelling: Labelling) -> String {
    let line = |row: &[Cells; 11]| row.map(|cell| mark(cell, set, labelling)).concat();
    join(&kitten_grid().iter().map(line).collect::<Vec<_>>())
}

/// Both pictures as one displayed formula that needs no package, with the points in boxes.
pub fn latex(set: Cells, labelling: Labelling) -> String {
    let entry = |cell: Cells| {
        let name = labelling.names(cell).replace("inf", r"\infty");
        if set.meets(cell) { format!(r"\fbox{{${name}$}}") } else { name }
    };
    let row = |row: usize| {
        let cells = [0, 1, 2, 3].map(|column| entry(Cells::at(row, column)));
        format!(r"  {} & {} \\", SIGNS[row], cells.join(" & "))
    };
    let mut lines = vec![r"\[".to_owned(), r"\begin{array}{c|cccc}".to_owned()];
    lines.extend((0..3).map(row));
    lines.extend([r"\end{array}", r"\qquad", r"\begin{array}{*{11}{@{}c}}"].map(str::to_owned));
    lines.extend(kitten_grid().iter().map(|row| format!(r"  {} \\", row.map(entry).join(" & "))));
    lines.extend([r"\end{array}", r"\]"].map(str::to_owned));
    join(&lines)
}

#[cfg(test)]
mod tests;
