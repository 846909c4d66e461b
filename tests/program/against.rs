//! `check --against`.

use serde_json::{Value, json};

use crate::support::{Run, command, finish, grundy};

const KAYLES: [u64; 12] = [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6];

fn against(game: &str, file: impl AsRef<[u8]>) -> Run {
    finish(&mut command(&format!("check {game} --against -")), file.as_ref())
}

fn answer(game: &str, file: impl AsRef<[u8]>, code: i32) -> Value {
    against(&format!("{game} --json"), file).exits(code).json()
}

/// The values of Kayles, with `n` and `g` of the pattern filled in on each line.
fn rows(first: u64, pattern: &str) -> String {
    let row =
        |(n, g): (u64, u64)| pattern.replace('n', &n.to_string()).replace('g', &g.to_string());
    (first..).zip(KAYLES).map(row).collect()
}

#[test]
fn every_form_is_read_whole_and_a_wrong_term_is_found() {
    let forms = [
        format!("# A002186\n\n{}", rows(0, "n g\n")),
        format!("Grundy values for n from zero\n{}", rows(0, "n g\n")),
        rows(0, "g\n"),
        rows(0, "g "),
        rows(0, "g, ") + "...",
        format!("values = [{}];", rows(0, "g, ")),
        format!("[{}]", rows(0, "(n, g), ")),
        format!("A002186 ,{}", rows(0, "g,")),
        "0, 1,\n2, 3,\n1, 4,\n3, 2,\n1, 4,\n2, 6".to_owned(),
        "Grundy values\n0 1 2 3 1\n4 3 2 1 4\n2 6".to_owned(),
        "%I A002186\n%S A002186 0,1,2,3,1,\n%T A002186 4,3,2,1,\n%U A002186 4,2,6\n%O A002186 0,3"
            .to_owned(),
        format!("\u{feff}Kayles;\r\n;\r\nHeap;Nim value\r\n{}", rows(0, "\"n\";\"g\"\r\n")),
        format!("grundy\tn\n{}", rows(0, "g.0\tn\n")),
        format!("who,n,grundy\n{}", rows(0, "\"a, b\",n,g\n")),
        rows(0, "n,g,\n"),
        rows(0, "n: g\n"),
        "0: 0 1 2 3 1\n5: 4 3 2 1 4\n10: 2 6 ...".to_owned(),
        "n,0,1,2,3\n0,0,1,2,3\n4,1,4,3,2\n8,1,4,2,6".to_owned(),
        format!(",grundy\n{}", rows(0, "n,g\n")),
        format!(",0\n{}", rows(0, "n,g\n")),
        format!("#,n,grundy,note\n{}", rows(0, "1,n,g,\"a\n# b\"\n")),
        format!("| n | grundy |\n|---|---|\n{}", rows(0, "| n | g |\n")),
        format!("Gr\u{fffd}\u{fffd}e\n{}", rows(0, "n g # \u{fffd}\n")),
        format!("```\ngrundy,n\n-,tokens\n{}```", rows(0, "g.000e+00,n\n")),
    ];
    for form in forms {
        let agreement = answer("kayles", &form, 0);
        assert_eq!((&agreement["compared"], &agreement["max"]["n"]), (&json!(12), &json!(11)));
        let last = form.replace("A002186", "-------").rfind('6').unwrap();
        let wrong = format!("{}7{}", &form[..last], &form[last + 1..]);
        let first = &answer("kayles", &wrong, 1)["first_difference"];
        assert_eq!((&first["position"], &first["expected"]), (&json!([11]), &json!(7)), "{form}");
    }
    let marked = format!("\u{feff}{}", rows(0, "n g\r\n"));
    let wide: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(answer("kayles", wide, 0)["compared"], 12);
}

/// Each game with one that differs from it, and the flags that say what a table holds.
const TABLES: [(&str, &str, &[&str]); 8] = [
    ("wythoff --max 60", "ryuo --max 60", &[""]),
    ("kayles --max 30", "dawson --max 30", &["", "--by 'grundy - n'", "--misere --max n=12"]),
    (
        "dawson --max 30",
        "0.07 --max 30",
        &["--where P", "--outcomes", "--outcomes --where 'n > 3'", "--where N --by '-n'"],
    ),
    (
        "wythoff",
        "nim --set n=2",
        &["--max 2", "--total 9", "--from 3 5", "--max 9 --misere", "--max 9 --outcomes"],
    ),
    (
        "wythoff --max 9",
        "nim --set n=2 --max 9",
        &[
            "--where P",
            "--where 'grundy < 3' --by grundy",
            "--by 'grundy - 1'",
            "--by 'P * 2 ** 70'",
        ],
    ),
    ("welter --set n=2", "nim --set n=2", &["--max 5", "--total 8 --outcomes"]),
    (
        "amalgamation --max 7",
        "amalgamation --set t=1 --max 7",
        &["", "--outcomes", "--where 'x > 0'", "--where P --by z", "--total 12 --where P"],
    ),
    ("lctr --total 6", "lctr --total 6 --misere", &["--list", "--list --outcomes"]),
];

#[test]
fn what_table_writes_is_read_back() {
    let mut trips = 0;
    for (game, other, flags) in TABLES {
        for flags in flags {
            for format in ["text", "csv", "json", "npy", "tex", "bfile"] {
                for layout in ["--list", "--grid"] {
                    if flags.contains("--list") && layout == "--grid" {
                        continue;
                    }
                    let flags = flags.replace("--list", "");
                    let table = grundy(&format!("table {game} {flags} --format {format} {layout}"));
                    if table.code == Some(2) {
                        continue;
                    }
                    let (file, case) = (table.exits(0).bytes, (game, &flags, format, layout));
                    let run = against(&format!("{game} {flags} --json"), &file);
                    assert_eq!(run.code, Some(0), "{case:?}: {}{}", run.out, run.err);
                    assert_eq!(run.json()["compared"], run.json()["terms"], "{case:?}");
                    let run = against(&format!("{other} {flags}"), &file);
                    assert_eq!(run.code, Some(1), "{case:?}: {}{}", run.out, run.err);
                    trips += 1;
                }
            }
        }
    }
    assert!(trips > 190, "{trips}");
}

#[test]
fn a_table_of_an_expression_is_refused_without_by() {
    for table in [
        "kayles --by 'grundy + 1' --format csv --list",
        "kayles --by 'grundy + 1' --format csv --grid",
        "kayles --by 'grundy - 1' --format csv --list",
        "wythoff --by x --format csv --list",
        "wythoff --by x --format tex --grid",
    ] {
        let file = grundy(&format!("table {table} --max 9")).exits(0).out;
        against(table.split(' ').next().unwrap(), file).refuses("`--by`");
    }
    let by_hand = format!("n,value\n{}", rows(0, "n,g\n"));
    against("kayles", &by_hand).exits(0);
    against("kayles --by grundy", by_hand.replace("11,6", "11,7")).exits(1);
}

#[test]
fn a_grid_is_read_by_its_corner() {
    assert_eq!(answer("wythoff", ",0,1,2\n0,0,1,2\n1,1,2,0\n2,2,0,1", 0)["compared"], 9);
    against("wythoff", ",0,1,2\n0,0,0,0\n1,0,1,1").refuses("numbered rows");
    against("wythoff", "[[0,1,2],[1,2,0],[2,0,1]]").refuses("or a grid");
    against("wythoff", "0\n1 2\n2 0 1\n3 4 5 6").refuses("triangle");
    against("wythoff", "0\n1 1\n2 2 2\n3 0 0 3").exits(0);
    against("wythoff", "0,0\n1,2\n3,5\n4,7").refuses("--outcomes");
    against("wythoff", "  0 1 2\n0 0 1 2\n1 1 2 0").refuses("may be");
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("first.game");
    std::fs::write(&path, "position x, y\nmove x -> u for u < x").unwrap();
    let game = format!("'{}'", path.display());
    against(&game, "x\\y,0,1\n0,0,0\n1,1,1").exits(0);
    against(&game, "y\\x,0,1\n0,0,1\n1,0,1").exits(0);
    against(&game, "x\\y,0,1\n0,0,1\n1,0,1").exits(1);
    against(&game, ",0,1\n0,0,1\n1,0,1").refuses("x downwards, or a grid with y downwards");
}

#[test]
fn a_list_of_p_positions_must_be_whole() {
    let file = grundy("table grundys-game --max 2000 --where P --format bfile").exits(0).out;
    assert_eq!(answer("grundys-game --where P", &file, 0)["compared"], 42);
    against("grundys-game", &file).refuses("--where P");
    against("grundys-game --where P", "0, 1, 2, 7, 10").exits(1).prints("(4) is a position");
    against("grundys-game --outcomes", "0, 1, 2, 3, 4").exits(1).prints("(3) is no P-position");
    against("grundys-game --outcomes --max 9", "0, 1, 2, 4").exits(1).prints("lacks it");
    against("kayles --where 'n > 2'", rows(0, "n g\n")).refuses("or else their values");
    against("kayles --outcomes", "1 0\n").exits(0);
    against("wythoff --outcomes", "(0, 0), (2, 1), (3, 5)").exits(0);
    against("wythoff --where P", "x,y,grundy\n0,0,0\n3,5,0").exits(1).prints("(1, 2)");
    against("wythoff --outcomes", "x,y,grundy\n0,0,0\n0,1,1").refuses("column of values");
    against("wythoff", "x,y\n0,0\n1,2").refuses("--outcomes");
}

#[test]
fn a_sequence_runs_along_a_condition() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("no-repeat.game");
    let rules = "position n, last\nmove n, last -> n - k, k for 1 <= k <= n if k != last";
    std::fs::write(&path, rules).unwrap();
    let game = format!("'{}' --where 'last == 0'", path.display());
    let terms = [0, 1, 1, 2, 3, 3, 2, 4, 5, 5, 6, 7, 7, 6, 4, 8];
    let lines =
        |skip| String::from_iter((0..).zip(terms).skip(skip).map(|(n, g)| format!("{n} {g}\n")));
    for file in [format!("{terms:?}"), lines(0), format!("n grundy\n{}", lines(0))] {
        assert_eq!(answer(&game, &file, 0)["compared"], 16);
        assert_eq!(
            answer(&game, file.replace(" 8", " 9"), 1)["first_difference"]["position"],
            json!([15, 0])
        );
    }
    assert_eq!(answer(&game, lines(1), 0)["compared"], 15);

    let lower = "wythoff --where 'P and x > 0' --by x";
    let file = grundy(&format!("table {lower} --max 300 --format bfile")).exits(0).out;
    assert_eq!(answer(lower, &file, 0)["compared"], file.lines().count());
    against("wythoff --where P", &file).refuses("--by");
    let file = grundy("table wythoff --max 5 --where N --by y --format bfile").exits(0).out;
    against("wythoff --where N --by y", &file).refuses("depends on the range");
    against("wythoff --where 'x > 7'", "x,y,grundy\n0,0,0\n0,1,1").refuses("no term");
    grundy("check nim --against nim --where P").refuses("not a game");
}

#[test]
fn a_shifted_offset_is_noticed() {
    assert_eq!(answer("kayles", "1 2 3 1 4 3 2", 0)["offset"], 1);
    against("kayles", "3 1 4 3 2 1 4").exits(1).prints("if the list starts at n = 3");
    against("kayles", "9 0 1 2 3 1 4 3").exits(1).prints("without the first 1 term");
    against("kayles", rows(1, "n g\n")).exits(1).prints("is the value of n - 1");
    assert_eq!(answer("kayles", "%S 1,2,3,1,4,3,2\n%O 0,2", 1)["shift"], 1);
    let slip = answer("kayles", "1 2 3 1 4 3 9 1", 1);
    assert_eq!(
        (&slip["shift"], &slip["first_difference"]["position"]),
        (&json!(null), &json!([7]))
    );
}

#[test]
fn the_range_is_bounded() {
    let far = "0 0\n1 1\n18446744073709551615 4\n";
    against("kayles", far).exits(3).says("--max");
    against("wythoff", far).exits(3).says("--max");
    against("kayles --max 50", far).exits(0).prints("left out 1");
    against("kayles --max 3", "7 2\n8 1").refuses("no term");
}

#[test]
fn an_unclear_file_is_refused() {
    for (file, cause) in [
        ("", "no values"),
        ("n\n0\n1\n2\n3", "none of values"),
        ("5 4", "may be a list"),
        ("0 1\n2 3\n1 4\n3 2\n1 4\n2 6", "may be a list"),
        ("0,0,0\n0,1,1\n0,2,2", "without a header"),
        ("0 0\n1 1\n2\n3 3", "line 3"),
        ("0 O\n1 1\n2 2", "line 1"),
        ("n,grundy\n#N/A,0\n1,1", "`#N/A`"),
        ("O,0\n1,1\n2,2", "`O`"),
        ("n,grundy\n1.2E+03,4", "`1.2E+03`"),
        ("0, 1,, 3", "missing"),
        ("0, 1, ..., 4", "`...`"),
        ("0, 1, -2", "`-2`"),
        ("512, 1,234, 7", "thousands"),
        ("997\n998\n999\n1,100", "thousands"),
        ("n,grundy\n1,200,4", "more cells"),
        ("n;grundy\n1.000;4", "`1.000`"),
        ("x,y,grundy\n0,0,0", "`n,grundy`"),
        ("n,grundy\n,0\n1,1\n2,2", "line 2: a number is missing"),
        ("0,1\n0,0\n1,1\n2,2\n3,3\n4,1", "a header of numbers"),
        ("0 1 2 3\n0 0 1 2 3\n4 1 4 3 2", "without a header"),
        ("0, 1, 2, 3 foo\n1, 4, 3", "line 1"),
        ("n,grundy,n\n0,0,5\n1,1,6", "do not match"),
        ("1", "may be a list"),
        ("0 0 1 2 3\n4 1 4 3 2", "may be a list"),
        ("0: 0 1 2\n1: 3 1 4", "number of a row"),
        ("0, 1, 2, ...\n4, 2, 6, 4", "missing"),
        ("n,grundy,note\n0,0,\"open\n1,7,\n", "never closed"),
        ("0\u{fffd}0\n1 1\n2 2", "as UTF-8"),
        ("n,gr\u{fffd}\n0,0\n1,1", "as UTF-8"),
        ("PK\0\0\0\0 0 0", "as UTF-8"),
        ("A000001 ,0,1,1\nA000002 ,1,2,2", "second sequence"),
    ] {
        against("kayles", file).refuses(cause);
    }
    against("nim", "0, 1, 2").refuses("3 coordinates");
    against("-", "").refuses("standard input");
    assert_eq!(answer("kayles", "n,grundy\n\"1,200\",4", 0)["max"]["n"], 1200);
}

#[test]
fn a_header_without_a_column_for_the_position_is_refused() {
    for file in [",nimvalue", ",nimvalue\n,0"] {
        for flags in ["", "--outcomes", "--where P"] {
            against(&format!("kayles {flags}"), file).exits(2);
        }
    }
}
