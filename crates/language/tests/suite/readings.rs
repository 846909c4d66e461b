//! Notation with two readings, in rule files and in stored text.

use grundy_language::StoredText;

use crate::{evaluate, file, refusal};

const GAME: &str = "param t = 2\nposition x, y\n";

/// What is typed, the reading that the grammar has, and the other one.
const TWO_READINGS: &[[&str; 3]] = &[
    ["x + y mod 3", "x + (y mod 3)", "(x + y) mod 3"],
    ["x - 2 * y mod 3", "x - (2 * y mod 3)", "(x - 2 * y) mod 3"],
    ["x mod t + 1", "(x mod t) + 1", "x mod (t + 1)"],
    ["x mod 2 * t", "(x mod 2) * t", "x mod (2 * t)"],
    ["x xor y mod 3", "x xor (y mod 3)", "(x xor y) mod 3"],
    ["x ⊕ y − 1", "x ⊕ (y − 1)", "(x ⊕ y) − 1"],
    ["x + 1 xor y", "(x + 1) xor y", "x + (1 xor y)"],
    ["x & y + 1", "x & (y + 1)", "(x & y) + 1"],
    ["1 << x + 1", "1 << (x + 1)", "(1 << x) + 1"],
    ["x | y xor 1", "x | (y xor 1)", "(x | y) xor 1"],
    ["2 * if x > 1 then x else y + 1", "else (y + 1)", "2 * (if x > 1 then x else y) + 1"],
    ["x > 0 implies y > 0 iff x > y", "(x > 0 implies y > 0) iff", "implies (y > 0 iff x > y)"],
    ["x > 0 iff y > 0 implies x > y", "iff (y > 0 implies x > y)", "(x > 0 iff y > 0) implies"],
    ["x > 0 implies y > 0 implies x > y", "implies (y > 0 implies x > y)", ") and (y > 0 implies"],
    ["if x > 0 then true else y > 0 iff x > y", "else (y > 0 iff x > y)", "else y > 0) iff x > y"],
    ["x != y != 2", "x != y and y != 2", "len({x, y, 2}) == 3"],
    ["x > 0 == y > 0", "x > 0 and 0 == y and y > 0", "(x > 0) == (y > 0)"],
    ["0 < x == 0 < y", "0 < x and x == 0 and 0 < y", "(0 < x) == (0 < y)"],
    ["x < y == y < x", "x < y and y == y and y < x", "(x < y) == (y < x)"],
    ["(x == 0) == y > 0", "(x == 0) == y and y > 0", "(x == 0) == (y > 0)"],
    ["floor(x + y mod 3)", "x + (y mod 3)", "(x + y) mod 3"],
    ["x in [y - 1, y + 1]", "x in {y - 1, y + 1}", "y - 1 <= x <= y + 1"],
    ["true == x < y", "true == x and x < y", "true == (x < y)"],
    ["true & x > 0", "(true & x) > 0", "true & (x > 0)"],
    ["4 = x mod 3", "4 = (x mod 3)", "(x - 4) % 3 = 0"],
    ["x in [1, 3]", "x in {1, 3}", "1 <= x <= 3"],
    ["sum(k for k in [t, x])", "k in {t, x}", "t <= k <= x"],
    ["max(x, 1,500)", "1, 500", "1500"],
    ["x in {1,000}", "1, 000", "1000"],
    ["ceil(x // 2)", "x // 2", "ceil(x / 2)"],
];

fn stored(rules: &str, expression: &str) -> StoredText {
    let expressions = vec![expression.to_owned()];
    StoredText { rules: rules.to_owned(), overrides: Vec::new(), expressions }
}

#[test]
fn both_readings_are_spelt_out() {
    for [typed, ours, theirs] in TWO_READINGS {
        let in_argument = file(GAME).number("--by", typed).unwrap_err();
        for error in [in_argument, refusal(&format!("{GAME}def unused(a) = {typed}"))] {
            let advice = error.hints().join(" ");
            assert!(error.message().contains("can be read in two ways"), "{typed}: {error}");
            assert!(advice.contains(ours) && advice.contains(theirs), "{typed}: {advice}");
        }
    }
}

#[test]
fn what_has_one_reading_is_read() {
    for text in [
        "(x + y) mod 3",
        "2 * x mod 3",
        "x mod 2 ** t",
        "x + y % 3",
        "x mod 3 = y mod 3",
        "x // t xor y // t",
        "x >> 1 & 1",
        "x xor y & 1",
        "x == 0 == y",
        "0 < x == y < 5",
        "x in [0, 1]",
        "sum(p for p in [x, y])",
        "x in {10,100,1000}",
        "all(x > y for x < 3)",
        "all(t > 0 for 1 <= u <= t)",
    ] {
        assert!(evaluate(&file(GAME), text, &[1, 2]).is_ok(), "{text}");
    }
}

#[test]
fn stored_text_keeps_the_reading_of_the_grammar() {
    for (typed, at, value) in [
        ("x + y mod 3", [4, 5], 6),
        ("x xor y + 1 mod 2 * 3", [1, 4], 6),
        ("not x != y != 2", [1, 2], 1),
        ("x in [1, 3]", [2, 0], 0),
        ("sum(k for k in [t, x])", [2, 0], 4),
        ("ceil(x // 2)", [3, 0], 1),
        ("sum(t + k for 1 <= t <= k <= x)", [2, 0], 9),
        ("count(true for -5 <= k <= 5)", [0, 0], 6),
        ("count(true for -x < k <= 5)", [0, 0], 5),
        ("count(true for -x < k <= 5)", [3, 0], 6),
        ("count(true for-3 # 1 < 2\n< k < 2)", [0, 0], 2),
        ("count(true for t - 4 < k < 2)", [0, 0], 2),
    ] {
        let current = stored(GAME, typed).spelt_out(true);
        let found = evaluate(&file(&current.rules), &current.expressions[0], &at);
        assert_eq!(found.unwrap(), value.into(), "{typed} became {}", current.expressions[0]);
    }
    for [typed, ..] in TWO_READINGS {
        let current = stored(&format!("{GAME}def unused(a) = {typed}"), typed).spelt_out(false);
        assert!(file(&current.rules).number("--by", &current.expressions[0]).is_ok(), "{typed}");
    }
    let claim = "all(t < x for t < x)";
    let twice = stored(&format!("{GAME}claim any(t > 0 for t < y)\nclaim {claim}"), claim);
    let twice = twice.spelt_out(true);
    assert!(twice.rules.ends_with(&twice.expressions[0]), "{twice:?}");
    let in_a_def = stored("position x\ndef f(a) = count(true for a <= k <= 1)", "f(-1)");
    assert!(in_a_def.has_signed_range());
    let current = in_a_def.spelt_out(true);
    assert_eq!(evaluate(&file(&current.rules), "f(-1)", &[0]).unwrap(), 2.into());
    assert!(!stored(GAME, "count(true for x - 3 <= k <= 1)").has_signed_range());
}
