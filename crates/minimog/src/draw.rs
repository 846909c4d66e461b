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

/// The array, with the count and the odd one out under each column.
pub fn minimog(set: Cells, labelling: Labelling) -> String {
    let line = |head: String, cells: [String; 4]| format!("{head:>7} │{}", cells.join(" "));
    let row = |row: usize| {
        let cells = [0, 1, 2, 3].map(|column| mark(Cells::at(row, column), set, labelling));
        line(format!("row {}", SIGNS[row]), cells)
    };
    let mut lines: Vec<_> = (0..3).map(row).collect();
    if set != Cells::NONE {
        lines.push(format!("{}┼{}", "─".repeat(8), "─".repeat(19)));
        lines.push(line("count".to_owned(), set.counts().map(|count| format!("{count:>3} "))));
        lines.push(line("reads".to_owned(), set.reading().map(|d| format!("{:>3} ", sign(d)))));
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
