//! What expressions are worth, and where they are undefined.

use grundy_language::{Budget, Evaluator, Int, RuleFile};

use crate::{assert_error, evaluate, file, ints};

const GAME: &str = "
param t = 2
param S = {7, 2, 5, 2}
position x, y, z, pile[3]
def twice(a) = 2 * a
def first(a, b) = a
def below(a) = sum(i for i < a)
def odd = [p % 2 == 1 for p in pile]
def hidden(x) = x + y
def ends(list) = list[0] + list[len(list) - 1]
";
const POSITION: [i64; 6] = [7, 3, 0, 5, 1, 4];

#[rustfmt::skip]
const VALUES: &[(&str, i64)] = &[
    ("x + y * 2 - 1", 12), ("x - y - 1", 3), ("-x // 2", -4), ("x // -2", -4), ("-x % 3", 2),
    ("x % -3", -2), ("-x // -2", 3), ("-y ** 2", -9), ("2 ** y ** 2", 512), ("z ** z", 1),
    ("(-1) ** (10 ** 30 + x)", -1), ("x | (8 xor 12 & 4)", 15), ("1 << (y + 1)", 16), ("x >> 1 & 1", 1),
    ("x >> 10 ** 30", 0), ("z << 10 ** 30", 0), ("(2 ** 200 + x) % 2 ** 100", 7), ("007", 7),
    ("x xor y == 4", 1), ("z < y < x", 1), ("z < x < y", 0), ("not x == y", 1), ("(x > y) + true", 2),
    ("true or false and false", 1), ("false implies (false implies false)", 1),
    ("x < y iff (false implies false)", 0), ("(x > y) == (y > z)", 1),
    ("x in S", 1), ("y not in S", 1), ("x in {y, x, x}", 1), ("4 in pile", 1), ("x in {}", 0),
    ("if x > y then 1 else 2 + 10", 1), ("10 + if x < y then 1 else (2 + 10)", 22),
    ("if z > 0 then x // z else if y > 3 then 1 else 2", 2),
    ("z > 0 and x // z > 1", 0), ("z == 0 or x // z > 1", 1), ("z > 0 implies v2(z) > 0", 1),
    ("z > 0 and 1 // 0 == 0", 0), ("t > 2 and pile[5] == 0", 0),
    ("any(x // (1 - i) > 0 for i < x)", 1), ("all(x // (1 - i) < 0 for i < 3)", 0),
    ("floor(x / 2)", 3), ("ceil(x / 2)", 4), ("ceil(-x / 2)", -3), ("floor(2 * x / y)", 4),
    ("ceil(3 * x / (y + 2))", 5), ("ceil(x / -2)", -3), ("ceil(6 / y)", 2), ("floor((x / 2))", 3),
    ("welter()", 0), ("welter(x)", 7), ("welter(0, 1, 2, 3)", 0), ("welter(2, 7)", 4),
    ("welter(1, 2, 3, 5, 8, 13, 21)", 14), ("welter(i for i < x)", 0), ("welter(2 + 5 * i for i < y - 1)", 4),
    ("min(pile)", 1), ("max(pile, x)", 7), ("sum(S)", 14), ("nimsum(pile, 1)", 1), ("sum()", 0),
    ("gcd(12, -18, z)", 6), ("gcd(z, z)", 0), ("gcd(-x)", 7), ("count(odd)", 2), ("all(odd)", 0),
    ("count(c and true for c in odd)", 2), ("all([])", 1), ("any([])", 0), ("odd[1] and true", 1),
    ("abs(y - x)", 4), ("isqrt(x + 1)", 2), ("popcount(x)", 3), ("bit_length(z)", 0),
    ("bit_length(x + 1)", 4), ("v2(x + 5)", 2), ("len(S)", 3), ("len({x, y, 7})", 2),
    ("sorted(pile)[1]", 4), ("sorted(3, 1, 2)[0]", 1), ("S[0]", 2), ("pile[y - 1]", 4),
    ("[pile, [x]][3]", 7), ("len(sorted(pile))", 3), ("[p for p in sorted(pile)][2]", 5),
    ("[p for p in pile if p > 1][1]", 4), ("len({p % 2 for p in pile})", 2),
    ("(if x > y then [x, y] else [y, x])[0]", 7), ("len(if x < y then pile else [])", 0),
    ("sum(i for i < x)", 21), ("sum(i for i <= x)", 28), ("sum(i for y < i < x)", 15),
    ("count(true for -5 <= i < 2)", 7), ("count(true for z - 5 <= i < 2)", 2),
    ("sum(s for s in {-3, 1})", -2), ("count(true for 1 <= a < b <= x)", 21),
    ("count(true for 0 < a <= b < c < 5)", 10), ("sum(j for i < x, j < i if j % 2 == 1)", 19),
    ("[10 * i + k for i < x, k in {1, 2}][3]", 12), ("sum(k for k <= 1000)", 500_500),
    ("sum(x for x in pile)", 10), ("max(0, p - 9 for p in pile)", 0),
    ("twice(twice(y))", 12), ("first(x, x // z)", 7), ("hidden(10)", 13), ("ends(pile)", 9),
    ("below(below(y + 1))", 15), ("sum(below(i) for i < x)", 35),
];

#[test]
fn expressions_have_their_values() {
    let file = file(GAME);
    for &(text, wanted) in VALUES {
        let value = evaluate(&file, text, &POSITION);
        assert_eq!(value.map_err(|e| e.render(false)), Ok(Int::from(wanted)), "{text}");
    }
}

#[test]
fn undefined_expressions_are_underlined() {
    let file = file(GAME);
    for (text, underlined, words) in [
        ("1 + x // z", "x // z", "division by 0"),
        ("1 + (x + 1) % (t - 2)", "(x + 1) % (t - 2)", "division by 0"),
        ("1 + 1 // 0", "1 // 0", "division by 0"),
        ("ceil(x / z)", "ceil(x / z)", "division by 0"),
        ("v2(z)", "v2(z)", "`v2` of 0"),
        ("(y - x) xor 1", "(y - x) xor 1", "negative"),
        ("nimsum(-x)", "nimsum(-x)", "negative"),
        ("welter(x, 1, x)", "welter(x, 1, x)", "repeated"),
        ("welter(i // 2 for i < x)", "welter(i // 2 for i < x)", "repeated"),
        ("welter(-x)", "welter(-x)", "negative"),
        ("1 << -x", "1 << -x", "negative"),
        ("2 ** -x", "2 ** -x", "negative exponent"),
        ("isqrt(-x)", "isqrt(-x)", "negative"),
        ("x ** 10 ** 9", "x ** 10 ** 9", "2^20 bits"),
        ("pile[y]", "pile[y]", "index 3 is out of range"),
        ("pile[3]", "pile[3]", "index 3 is out of range"),
        ("pile[-1]", "pile[-1]", "index -1 is out of range"),
        ("min(i for i < z)", "min(i for i < z)", "`min` of nothing"),
        ("max()", "max()", "`max` of nothing"),
        ("sum(i for i < 10 ** 12)", "10 ** 12", "2^32"),
        // Folding must not hide any of these.
        ("0 * (x // z)", "x // z", "division by 0"),
        ("x // z > 0 and false", "x // z", "division by 0"),
        ("[x, x // z][0]", "x // z", "division by 0"),
        ("len([x // z])", "x // z", "division by 0"),
        ("x in {x, x // z}", "x // z", "division by 0"),
        ("sum(1 for p in [x // z])", "x // z", "division by 0"),
        ("sum(1 for i < x // z if false)", "x // z", "division by 0"),
        ("len(if x // z > 0 then [] else [])", "x // z", "division by 0"),
    ] {
        assert_error(&evaluate(&file, text, &POSITION).expect_err(text), underlined, words);
    }
}

#[test]
fn claims_speak_of_other_positions() {
    let file = file("position x, y\nunordered x, y\nlegal y < 9\ndef lost(a) = P(a, 0)");
    let number = |text: &str| {
        let (position, budget) = (ints(&[1, 2]), Budget::default());
        let mut oracle = |at: &[Int]| Ok(&at[0] * 10 + &at[1]);
        let mut evaluator =
            Evaluator::new(&position, &budget).with_values(file.rules(), &mut oracle);
        evaluator.number(&file.number("--by", text).unwrap())
    };
    let cases = [("grundy", 12), ("P", 0), ("N", 1), ("grundy(5, x)", 15), ("N([y, x])", 1)];
    for (text, wanted) in cases.into_iter().chain([("lost(0)", 1)]) {
        assert_eq!(number(text).unwrap(), Int::from(wanted), "{text}");
    }
    assert_error(&number("P(9, x)").unwrap_err(), "P(9, x)", "(1, 9) is no position");
}

#[test]
fn a_declared_name_wins_over_a_built_in_from_there_on() {
    let file = file("def low = min(1, 2)\nparam min = 5\nposition sum\ndef abs(a) = a + 100");
    assert_eq!(evaluate(&file, "low + min + sum + abs(0) + MIN(8, 9)", &[10]).unwrap(), 124.into());
}

fn set(name: &str, value: &str) -> grundy_language::Result<RuleFile> {
    let text = "param n = 2\nparam S = {1, n}\nparam on = true\nparam L = [i * i for i <= n]
        position pile[n]";
    RuleFile::parse("test.game", text.as_bytes(), &[(name.into(), value.into())])
}

#[test]
fn overrides_reach_later_parameters() {
    for (name, value, wanted) in [
        ("n", "1 + 2", "3 {1, 3} true [0, 1, 4, 9]"),
        ("S", "{9, n, 9}", "2 {2, 9} true [0, 1, 4]"),
        ("on", "false", "2 {1, 2} false [0, 1, 4]"),
        ("L", "[3, -1]", "2 {1, 2} true [3, -1]"),
    ] {
        let file = set(name, value).unwrap();
        let values: Vec<_> = file.rules().parameters.iter().map(|p| p.value.as_str()).collect();
        assert_eq!(values.join(" "), wanted);
    }
    assert_eq!(set("n", "3").unwrap().rules().coordinates, ["pile[0]", "pile[1]", "pile[2]"]);
}

#[test]
fn bad_overrides_are_explained() {
    for (name, value, underlined, words) in [
        ("s", "1", "", "did you mean `S`? its parameters are: n, S, on, L"),
        ("n", "", "", "expected a value"),
        ("n", "{1}", "{1}", "expected a number, found a set"),
        ("S", "1,2", ",", "--set 'S={1, 2}'"),
        ("on", "1", "1", "`true` or `false`"),
        ("n", "1 // 0", "1 // 0", "division by 0"),
        ("n", "65", "pile[n]", "at most 64"),
    ] {
        assert_error(&set(name, value).unwrap_err(), underlined, words);
    }
}

#[test]
fn an_expression_of_the_command_line_has_its_own_source() {
    let error = file(GAME).condition("--claim", "x + 1").unwrap_err();
    assert_error(&error, "x + 1", "expected a condition");
    assert_eq!(error.span().unwrap().source.name, "--claim");
}
