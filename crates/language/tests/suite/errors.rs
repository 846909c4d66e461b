//! What is refused, where, and with what advice.

use crate::{assert_error, refusal};

const START: &str = "param t = 2\nposition x, y, pile[3]\n";

/// The rest of the file, the underlined text, and words of the message or its hints.
#[rustfmt::skip]
const REFUSED: &[(&str, &str, &str)] = &[
    // What could be misread.
    ("claim x ^ y == 0", "^", "`xor` for the nim sum, or `**`"),
    ("claim x / 2 == 0", "/", "`a // b`"),
    ("def unused(a) = a / 2", "/", "`a // b`"),
    ("claim floor(x / 2 + 1) == 0", "/", "last operation"),
    ("claim ceil(x / 2 * 3) == 0", "/", "last operation"),
    ("move x -> u for u in 1..x", "..", "`1 <= k <= x`"),
    ("move x -> u for u in range(x)", "range", "`for u < x`"),
    ("claim y == 2x", "2x", "`2 * x`"),
    ("claim y == 2(x + 1)", "(", "`*`"),
    ("claim y == t(x + 1)", "t", "`t * (...)`"),
    ("claim y == 1.5", "1.5", "whole"),
    ("claim y < 1e6", "1e6", "`10 ** 6`"),
    ("def f = 1 if x > 0 else 2", "if", "`if C then A else B`"),
    ("claim sum(1 if p > 0 else 2 for p in pile) > 0", "if", "`if C then A else B`"),
    ("move x -> 1 if x > 1 else 0", "else", "`if C then A else B`"),
    ("claim x + y = 1 mod 3", "mod", "`(x + y) % 3 == 1`"),
    ("claim x = y mod 3", "mod", "congruence"),
    ("claim grundy = x + y mod 3", "mod", "congruence"),
    ("claim x = y (mod 3)", "(", "congruence"),
    ("claim x == 0 xor y == 0", "xor", "`(A) != (B)`"),
    ("claim x > 0 & y > 0", "&", "`and`"),
    ("claim x > 0 && y > 0", "&&", "`and`"),
    ("claim P iff x == 0 iff y == 0", "iff", "two ways"),
    ("claim P -> x == 0", "->", "`implies`"),
    ("move x -> u for u < x, y < 5", "y", "after `if`"),
    ("move x -> k for 1 <= k <= x <= 5", "x", "`x` is a coordinate"),
    ("move x -> u for u < x, u < 5", "u", "in use"),
    ("move x -> u for x > u", "x > u", "`u < x`"),
    ("move x -> u for 2 * u < x", "2 * u", "new name"),
    ("move x -> u for u", "u", "no range"),
    ("move x -> u for u < x and u > 1", "and", "commas between binders"),
    ("move x -> u where u < x", "where", "`for`"),
    ("move x -> u < x", "<", "needs parentheses"),
    ("move x -> if y > 0 then 0 else 1", "if", "needs parentheses"),
    ("move (x, y) -> (y, x)", "(", "without parentheses"),
    ("move x, y -> (y, x)", ",", "without parentheses"),
    // Syntax.
    ("claim (x > 0\nclaim P", "(", "never closed"),
    ("claim (x > 0]", "]", "expected `)`"),
    ("claim x >", "", "nothing follows"),
    ("claim x @ y", "@", "U+0040"),
    ("claim P; claim N", ";", "line of its own"),
    ("claim theorem 2: P", "theorem", "one word"),
    ("moev x -> 0", "moev", "did you mean `move`?"),
    ("claim pile[0][1] > 0", "[", "one index"),
    ("move x -> plus(1, 2)", ")", "`a plus b`"),
    // Names.
    ("claim sum(piles) > 0", "piles", "did you mean `pile`?"),
    ("claim X > 0", "X", "did you mean `x`?"),
    ("claim grundi > 0", "grundi", "did you mean `grundy`?"),
    ("claim p", "p", "did you mean `P`?"),
    ("claim later > 0\ndef later = 1", "later", "earlier"),
    ("claim all(zz > 0 for i < 0)", "zz", "unknown name"),
    ("def f(a) = f(a - 1)", "f", "not recursive"),
    ("def f(a, a) = a", "a", "two arguments"),
    ("def f(a) = a\nclaim f(1, 2) > 0", "f", "takes 1 argument, not 2"),
    ("claim abs() > 0", "abs", "takes 1 argument, not 0"),
    ("claim sum > 0", "sum", "needs its arguments"),
    ("param x = 1", "x", "already a coordinate"),
    ("param N = 1", "N", "cannot be defined"),
    ("def Grundy = 1", "Grundy", "cannot be defined"),
    ("param Base = 1", "Base", "keyword"),
    ("move x -> 0 if P", "P", "only a claim"),
    ("def g = grundy\ndef h(a) = g + a\nlegal h(1) > 0", "h", "only a claim"),
    ("claim a: P\nclaim a: N", "a", "two claims"),
    ("move move2: x -> 0\nmove y -> 0", "move y -> 0", "two moves"),
    // Kinds and counts.
    ("claim x xor y", "x xor y", "expected a condition, found a number"),
    ("claim not x", "x", "expected a condition"),
    ("claim count(p for p in pile) > 0", "p", "expected a condition"),
    ("claim pile > 0", "pile", "expected a number, found a list"),
    ("claim x in y", "y", "expected a list"),
    ("claim P(x, y)", "P(x, y)", "5 coordinates, not 2"),
    ("move x, y -> 0", "0", "2 targets but 1 value"),
    ("move pile -> [p for p in pile if p > 0]", "[p for p in pile if p > 0]", "length"),
    ("move x, x -> 0, 1", "x", "twice"),
    ("move pile, pile[1] -> pile, 1", "pile[1]", "twice"),
    ("move pile[3] -> 0", "pile[3]", "out of range"),
    ("move t -> 0", "t", "no coordinate"),
    ("move x[0] -> 0", "x[0]", "no array"),
    // Declarations.
    ("param u = x + 1", "x + 1", "depends on the position"),
    ("param u = 1 + 1 // 0", "1 // 0", "division by 0"),
    ("position z", "position z", "only one"),
    ("unordered y, x", "x", "put `x` before `y`"),
    ("unordered pile\ndistinct pile", "pile", "in a group already"),
    ("unordered pile[3]", "pile[3]", "for the whole array write `pile`"),
    ("base 1", "1", "`base fibonacci`"),
];

#[test]
fn mistakes_are_underlined_and_explained() {
    for (text, underlined, words) in REFUSED {
        assert_error(&refusal(&format!("{START}{text}")), underlined, words);
    }
}

#[test]
fn a_file_needs_statements_and_a_position() {
    assert_error(&refusal(""), "", "no `position` statement");
    assert_error(&refusal("game Nim # only"), "", "no `position` statement");
    assert_error(&refusal("Some title\nposition x"), "Some", "a statement");
    assert_error(&refusal("position p[0]"), "p[0]", "at least 1");
}

#[test]
fn a_chain_without_a_lower_end_is_told_to_get_one() {
    let error = refusal("position n\nmove n -> a plus b for a < b < n");
    assert_error(&error, "a", "`0 <= a`");
}
