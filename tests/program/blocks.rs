//! Files of blocks.

use grundy::Design;

const FANO: [[u64; 3]; 7] =
    [[2, 3, 5], [3, 4, 6], [4, 5, 7], [1, 5, 6], [2, 6, 7], [1, 3, 7], [1, 2, 4]];

fn read(text: impl AsRef<[u8]>) -> grundy::Result<Vec<Vec<u64>>> {
    Ok(Design::read("test", text.as_ref())?.blocks().collect())
}

/// The Fano plane, with `N` in the pattern for the number of a row, and `A`, `B`, `C` for points.
fn fano(header: &str, pattern: &str, order: [usize; 7]) -> String {
    let row = |k: usize| {
        let numbers = [k as u64 + 1].into_iter().chain(FANO[k]);
        "NABC".chars().zip(numbers).fold(pattern.into(), |row: String, (mark, number)| {
            row.replace(mark, &number.to_string())
        })
    };
    format!("{header}\n{}", order.map(row).join("\n"))
}

#[test]
fn the_number_of_a_row_is_no_point() {
    let plane = read(format!("{FANO:?}")).unwrap();
    for order in [[0, 1, 2, 3, 4, 5, 6], [6, 5, 3, 0, 4, 1, 2]] {
        for name in ["block_id", "Block No.", "#", "i", "", "Block #", "BlockID", "Unnamed: 0"] {
            for (header, pattern) in [
                (format!("{name},a,b,c"), "N,A,B,C"),
                (format!("{name},a,b,c"), "N,A,B,C,"),
                (format!("{name};p1;p2;p3;"), "N;A;B;C;"),
                (format!("Fano\n\n{name},points"), "N,\"A, B, C\""),
                (format!("{name},points,note"), "N,\"[A, B, C]\",\"two\nlines\""),
            ] {
                let text = fano(&header, pattern, order);
                assert_eq!(read(&text).unwrap(), plane, "{text}");
            }
        }
        for (header, pattern) in [
            ("a,b,c,id", "A,B,C,N"),
            ("id,a,b,c\ncount,pt,pt,pt", "N,A,B,C"),
            ("block a b c", "N A B C"),
            ("| no | a | b | c |\n|--|--|--|--|", "| N | A | B | C |"),
            ("", "N: A B C"),
            ("", "bN = {A, B, C}"),
            ("i,j,k", "A,B,C"),
            ("Pl\u{fffd}ne", "A B C # \u{fffd}"),
        ] {
            let text = fano(header, pattern, order);
            assert_eq!(read(&text).unwrap(), plane, "{text}");
        }
        for (header, pattern) in [
            ("", "N A B C"),
            ("", "A,B,C,N"),
            ("k,a,b,c", "N,A,B,C"),
            ("# id a b c", "N A B C"),
            ("Zeile,a,b,c", "N,A,B,C"),
            ("a,b,c,weight", "A,B,C,10"),
            ("0,1,2", "A,B,C"),
            ("", "ABC"),
            ("", "N,ABC"),
            ("id,block", "N,ABC"),
            ("k,a,b,c", "N0,A,B,C"),
            ("block", "ABC"),
        ] {
            let text = fano(header, pattern, order);
            let error = read(&text).expect_err(&text).render(false);
            assert!(error.contains("this may be") && error.contains("braces"), "{text}: {error}");
        }
    }
    assert!(read("124 235 346 457 561 672 713").is_err());
    assert_eq!(read("{124}\n{235}").unwrap(), [[124], [235]]);
    assert_eq!(read(fano("", "{N, A, B, C}", [0, 1, 2, 3, 4, 5, 6])).unwrap()[0].len(), 4);
}

#[test]
fn a_range_of_gap_may_have_a_step() {
    assert_eq!(read("[ [ 1 .. 3 ], [ 1, 4 .. 7 ] ]").unwrap(), [[1, 2, 3], [1, 4, 7]]);
    assert_eq!(read("[ [ 3, 2 .. 1 ], [ 1,\n 4 ..\n 7 ] ]").unwrap(), [[1, 2, 3], [1, 4, 7]]);
    assert!(read("{1, 4 .. 7}, {2, 5 .. 8}").unwrap_err().to_string().contains("may be"));
    assert!(read("[[1, 4 .. 8], [1 .. 3]]").unwrap_err().to_string().contains("steps"));
}

#[test]
fn what_is_not_utf_8_is_refused_where_it_counts() {
    for text in ["1 2\u{fffd}3\n1 4 5", "a,b,\u{fffd}c\n1,2,3\n1,4,5", "1 2 \0\0\0\0", "\u{fffd}"] {
        assert!(read(text).unwrap_err().render(false).contains("as UTF-8"), "{text}");
    }
}

#[test]
fn every_notation_gives_the_same_blocks() {
    let expected = [[1, 2, 3], [1, 4, 5]];
    for text in [
        "1 2 3\n\n5\t4 1 # last\n",
        "S(2,3,7)\na,b,c\n1,2,3,\n,,,\n\"1\",\"4\",\"5\"",
        "7 points and 2 blocks\n1;2;3\n1; 4; 5;",
        "a,b,c,Remarks\n1,2,3,\"checked, 2 times\"\n1,4,5,",
        "Blocks;;;\nBlock;p1;p2;p3\n1;1;2;3\n;;;\n2;1;4;5",
        "name\ta\tb\tc\nB1\t1\t2\t3\nB2\t1\t4\t5",
        ",0,1,2\n0,1,2,3\n1,1,4,5",
        "block,,\n1,2,3\n1,4,5",
        "1 2 3; 1 4 5",
        "A 2-(7,3,1) design\n2024-01-05\nDesign 2 of 5\n1 2 3\n1 4 5",
        "S(2,3)\n```\n１ ２ ３\n1.000e+00 4 5\n```",
        "1,2,3;1,4,5",
        "1 2 3, 1 4 5",
        "{1, 2, 3}\n{1, 4, 5}",
        "{{1,2,3},{1,4,5}}",
        "[\n1 2 3\n1 4 5\n]",
        "B := [ [ 1 .. 3 ], [ 1,\n 4, 5 ] ];;",
        "blocks =\n[(1.0, 2.0, 3.0), (1, 4, 5)]",
    ] {
        assert_eq!(read(text).unwrap(), expected, "{text}");
    }
}

#[test]
fn each_slip_has_its_message() {
    for (text, message) in [
        ("title\n\n", "has no blocks"),
        ("1 2\n1 2 3\n1 4 5", "line 1: block 1 has size 2"),
        ("1 2 3\n\n1 4 4", "line 3: block 2 has the point 4 twice"),
        ("1 2 3\n3 2 1", "line 2: block 2 repeats block 1, on line 1"),
        ("1 2 x\n1 4 5", "line 1: `x` is no point"),
        ("[[1,2,x],\n[1,4,5],[2,4,6]]", "line 1: `x` is no point"),
        ("1 2 3\n1 -4 5", "line 2: `-4` is no point"),
        ("[[1,2],[3,4]", "never closed"),
        ("{1,2\n{3,4}", "line 1: a bracket is not closed"),
        ("{1,2}\n3,4\n{5,6}", "line 2: something stands outside"),
        ("{1,2}\n{3,4]", "line 2: a closing bracket"),
        ("#REF!,2,3\n1,4,5", "line 1: `#REF!` is no point"),
        ("1,4,5\n#N/A,2,3", "line 2: `#N/A` is no point"),
        ("about 1,2,3\n1,4,5", "line 1: `about` is no point"),
        ("a,b,c\n1,2,x\n1,4,5", "line 2: `x` is no point"),
        ("a,b,c,note\n1,2,3,ok\n1,O,5,ok", "line 3: `O` is no point"),
        ("[[],[]]", "is empty"),
        ("[1 .. 99999999999]", "limit of 4096"),
    ] {
        let error = read(text).unwrap_err().to_string();
        assert!(error.contains(message), "{text}: {error}");
    }
}
