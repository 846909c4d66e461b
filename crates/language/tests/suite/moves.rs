//! Positions and their options.

use grundy_language::Budget;

use crate::{assert_error, file, ints, options};

#[rustfmt::skip]
const OPTIONS: &[(&str, &[i64], &str)] = &[
    ("position x, y\nmove x -> u for u < x", &[2, 3], "(0, 3) (1, 3)"),
    ("position x, y\nmove x, y -> y, x - 1", &[2, 3], "(3, 1)"),
    ("position x, y\nmove x -> x - 3", &[2, 3], ""),
    ("position x, y\nmove x -> x - 3\nunordered x, y", &[2, 3], "(0, 2)"),
    ("position x, y\ndistinct x, y\nmove x -> x - 1", &[2, 3], "(1, 3)"),
    ("position x, t, y\nunordered x, y\nmove y -> 0", &[2, 1, 3], "(0, 1, 2) (0, 1, 3)"),
    ("position p[3]\nunordered p[1], p[2]\nmove p[1] -> 0", &[5, 1, 2], "(5, 0, 1) (5, 0, 2)"),
    // `legal` reads a group in ascending order, and a `def` reads it as its user does.
    ("position x, y\nunordered x, y\ndef d = x\nlegal d <= 1\nmove x -> 2 * d", &[1, 3], "(1, 6)"),
    ("position n\nmove n -> n - s for s in {-1, 2, 9}", &[4], "(2) (5)"),
    ("position n\nmove n -> (if n > 3 then 0 else 1) if n > 0", &[4], "(0)"),
    ("position n\nmove n -> (n > 3)", &[4], "(1)"),
    ("position n\nmove n -> 8 // n if n > 0", &[0], ""),
    ("position n\nmove n -> a plus n - a for 1 <= a < n", &[3], "(1)+(2) (2)+(1)"),
    ("position n\nmove n -> a plus 1 - a for a < n", &[3], "(0)+(1) (1)+(0)"),
    ("position n, t\nmove n -> 0 plus 1 plus 2", &[3, 7], "(0, 7)+(1, 7)+(2, 7)"),
    ("position n\nmove n -> plus(i for i < k) for k < n", &[3], "none (0) (0)+(1)"),
    ("position n\nmove n -> 9 plus plus(i for i < 3 if i != n)", &[1], "(9)+(0)+(2)"),
    ("position x, y\nmove x, y -> plus(i, 0 for i < x)", &[2, 5], "(0, 0)+(1, 0)"),
    ("position p[2], t\nmove p, t -> [q - 1 for q in p], 0", &[2, 5, 1], "(1, 4, 0)"),
    ("position p[3]\nmove p -> sorted(p)", &[3, 1, 2], "(1, 2, 3)"),
    ("position p[2]\nmove p -> (if p[0] > 1 then [0, 1] else [1, 0])", &[2, 5], "(0, 1)"),
    ("position p[2], i\nmove p[i], i -> 9, 0", &[2, 5, 1], "(2, 9, 0)"),
    ("position p[2], i\nmove p[i], p[0] -> 9, 8", &[2, 5, 1], "(8, 9, 1)"),
    ("position p[2]\nmove p[i], p[j] -> 0, 9 for i < 2, j < 2 if p[i] < p[j]", &[2, 5], "(0, 9)"),
    ("param n = 1\nposition p[n]\nmove p[0], p[1] -> 0, 0 if n > 1", &[2], ""),
];

#[test]
fn moves_give_their_options() {
    for &(text, position, wanted) in OPTIONS {
        assert_eq!(options(&file(text), position).unwrap(), wanted, "{text}");
    }
}

#[test]
fn a_whole_array_can_be_rebuilt_at_the_greatest_length() {
    let file = file("position p[64]\nmove p -> [j % 2 for j < 64]");
    assert!(options(&file, &[5; 64]).unwrap().starts_with("(0, 1, 0, 1, "));
}

#[test]
fn undefined_moves_name_the_place_and_the_position() {
    for (rule, position, underlined, words) in [
        ("p[i] -> 0", [0, 0, 2], "p[i]", "out of range for a list of 2 at position (0, 0, 2)"),
        ("p[i - 1] -> 0", [0, 0, 0], "p[i - 1]", "out of range"),
        ("p[k] -> 0 for k < 3", [0, 0, 0], "p[k]", "index 2 is out of range"),
        ("p[0], p[i] -> 1, 2", [0, 0, 0], "p[i]", "twice"),
        ("p[i], p[1] -> 1, 2", [0, 0, 1], "p[1]", "twice"),
        ("p[j], p[k] -> 1, 2 for j < 2, k < 2", [0, 0, 0], "p[k]", "twice"),
        ("i -> u for u < 1 // i if false", [0, 0, 0], "1 // i", "division by 0"),
        ("i -> plus(u for u < 1 // i if false)", [0, 0, 0], "1 // i", "division by 0"),
    ] {
        let file = file(&format!("position p[2], i\nmove {rule}"));
        assert_error(&options(&file, &position).expect_err(rule), underlined, words);
    }
}

#[test]
fn a_tuple_that_is_no_position_names_the_rule() {
    let file = file("position x, y\ndistinct x, y\nlegal y < 9");
    let position = |tuple: &[i64]| file.rules().position(&ints(tuple), &Budget::default());
    assert_eq!(position(&[5, 2]).unwrap(), ints(&[2, 5]));
    assert_error(&position(&[1]).unwrap_err(), "", "`position x, y` asks for 2");
    assert_error(&position(&[-1, 1]).unwrap_err(), "", "natural numbers");
    assert_error(&position(&[1, 1]).unwrap_err(), "distinct x, y", "breaks `distinct`");
    assert_error(&position(&[9, 1]).unwrap_err(), "legal y < 9", "breaks `legal`");
}
