//! The formats and layouts of `table`.

use std::process::Stdio;

use serde_json::json;

use crate::support::{Run, command, finish, grundy, with_rules};

/// Two coins on a strip: the diagonal is no position.
const COINS: &str = "table welter --set n=2 --max 2";

/// The header of a `.npy` file, and its elements.
fn npy(run: &Run, width: usize) -> (&str, Vec<i64>) {
    assert_eq!(&run.bytes[..8], b"\x93NUMPY\x01\x00");
    let start = 10 + usize::from(u16::from_le_bytes([run.bytes[8], run.bytes[9]]));
    assert_eq!((start % 64, run.bytes[start - 1]), (0, b'\n'));
    let element = |bytes: &[u8]| match bytes.try_into() {
        Ok(narrow) => i32::from_le_bytes(narrow).into(),
        Err(_) => i64::from_le_bytes(bytes.try_into().unwrap()),
    };
    let header = str::from_utf8(&run.bytes[10..start]).unwrap().trim_end();
    (header, run.bytes[start..].chunks(width).map(element).collect())
}

#[test]
fn two_coordinates_make_a_grid() {
    let grid = "\
Wythoff's game
Grundy values for x, y ≤ 3

x\\y │ 0 1 2 3
────┼────────
  0 │ 0 1 2 3
  1 │ 1 2 0 4
  2 │ 2 0 1 5
  3 │ 3 4 5 6
";
    assert_eq!(grundy("table wythoff --max 3").exits(0).out, grid);
    grundy(COINS).prints("1 │ 0 · 2\n");
}

#[test]
fn other_tables_are_lists() {
    grundy("table amalgamation --max 1")
        .prints("x  y  z  grundy\n0  0  0       0\n0  0  1       1\n");
    grundy("table wythoff --max 1 --list").prints("x  y  grundy\n0  0       0\n0  1       1\n");
    let losing = "where P\n\nx  y  grundy\n0  0       0\n1  2       0\n3  5       0\n";
    assert!(grundy("table wythoff --max 5 --where P").out.ends_with(losing));
}

#[test]
fn csv_has_a_header_and_rows() {
    let list = grundy(&format!("{COINS} --format csv")).exits(0).out;
    assert_eq!(list, "coin[0],coin[1],grundy\n0,1,0\n0,2,1\n1,2,2\n");
    let grid = grundy(&format!("{COINS} --format csv --grid")).out;
    assert_eq!(grid, "coin[0]\\coin[1],0,1,2\n0,-1,0,1\n1,0,-1,2\n2,1,2,-1\n");
    assert_eq!(grundy("table kayles --max 2 --format csv --grid").out, "n,0,1,2\ngrundy,0,1,2\n");
}

#[test]
fn json_has_rows_or_a_grid() {
    let expected = json!({
        "parameters": { "n": "2" },
        "coordinates": ["coin[0]", "coin[1]"],
        "max": { "coin[0]": 2, "coin[1]": 2 },
        "exhaustive": false,
        "rows": [[0, 1, 0], [0, 2, 1], [1, 2, 2]],
    });
    assert_eq!(grundy(&format!("{COINS} --json")).exits(0).json(), expected);
    assert_eq!(grundy("table nim --where false --json").json()["rows"], json!([]));

    let grid = |line: &str| grundy(&format!("{line} --grid --json")).json()["grid"].take();
    assert_eq!(grid("table kayles --max 4"), json!([0, 1, 2, 3, 1]));
    assert_eq!(grid(COINS), json!([[-1, 0, 1], [0, -1, 2], [1, 2, -1]]));
    assert_eq!(grid("table nim --max 1"), json!([[[0, 1], [1, 0]], [[1, 0], [0, 1]]]));
    assert_eq!(grid("table chocolate --max x=1,y=0,z=1 --where P"), json!([[[0, -1]], [[-1, 0]]]));
}

#[test]
fn npy_is_one_array() {
    let list = grundy(&format!("{COINS} --format npy")).exits(0);
    let header = "{'descr': '<u4', 'fortran_order': False, 'shape': (3, 3, )}";
    assert_eq!(npy(&list, 4), (header, vec![0, 1, 0, 0, 2, 1, 1, 2, 2]));
    let grid = grundy(&format!("{COINS} --format npy --grid"));
    let header = "{'descr': '<i4', 'fortran_order': False, 'shape': (3, 3, )}";
    assert_eq!(npy(&grid, 4), (header, vec![-1, 0, 1, 0, -1, 2, 1, 2, -1]));
}

#[test]
fn values_outgrow_a_byte() {
    let run = grundy("table nim --set n=1 --max 300 --format npy --grid");
    assert_eq!(npy(&run, 4).1, (0..=300).collect::<Vec<_>>());
}

#[test]
fn latex_keeps_names_and_titles_as_text() {
    let rules = "game 50% \\input{x}\nposition big_heap, y\nmove big_heap -> u for u < big_heap";
    let grid = r"% 50% \input{x}
% Grundy values for big_heap, y ≤ 1
\begin{tabular}{r|*{2}{r}}
\textit{big\_heap$\backslash$y} & 0 & 1 \\
\hline
0 & 0 & 0 \\
1 & 1 & 1 \\
\end{tabular}
";
    assert_eq!(with_rules(rules, "table - --max 1 --format tex").exits(0).out, grid);
    let list = with_rules(rules, "table - --max 1 --format tex --where 'y == 0\n and N'");
    let list = list.prints(r"\textit{big\_heap} & \textit{y} & $\mathcal{G}$ \\");
    list.prints("where y == 0  and N\n\\begin").prints("\\hline\n1 & 0 & 1 \\\\\n\\end");
}

#[test]
fn the_time_limit_also_stops_the_writing() {
    // 55 positions, in a grid of 11^9 cells.
    let mut program = command("table welter --set n=9 --max 10 --grid --format npy --timeout 0.3");
    finish(program.stdout(Stdio::null()), b"").exits(3).says("time limit");
}

#[test]
fn a_grid_past_the_limit_is_refused() {
    grundy("table welter --set n=12 --max 12 --grid").exits(3).says("2^34 cells");
}
