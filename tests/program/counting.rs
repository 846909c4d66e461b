//! Counts from theorems, and games that are sums.

use serde_json::{Value, json};

use crate::support::{grundy, inside, with_rules};

/// Project Euler's problem 310.
const SQUARES: &str = "\
position a, b, c
unordered a, b, c
move a -> a - k * k for 1 <= k <= isqrt(a)
";

const MIXED: &str = "\
position a, b, c
move few: a -> a - s for s in {1, 3, 4}
move any: b -> u for u < b
move one: c -> c - s for s in {1, 2}
";

const XOR: &str = "grundy == [0, 1, 0, 1, 2, 3, 2][a % 7] xor b xor c % 3";

fn count_and_method(mut fields: Value) -> Value {
    json!([fields["positions"].take(), fields["method"].take()])
}

#[test]
fn nim_is_counted_from_its_claim() {
    let filter = "pile[0] >= 1 and pile[1] == 2 * pile[0] and pile[2] == 3 * pile[0]";
    let line = format!("stats nim --max {} --where '{filter} and P' --by 0 --json", 3u64 << 30);
    assert_eq!(count_and_method(grundy(&line).json()), json!([2_178_309, "claim"]));
}

#[test]
fn three_heaps_are_counted_from_one() {
    let found = with_rules(SQUARES, "stats - --max 100000 --where P --by 0 --json").json();
    assert_eq!(count_and_method(found), json!([2_586_528_661_783u64, "sum"]));
}

#[test]
fn an_octal_game_is_counted_from_its_period() {
    let count = |max: u64| {
        count_and_method(grundy(&format!("stats 0.07 --max {max} --where N --by 0 --json")).json())
    };
    assert_eq!(count(1_000_000), json!([852_938, "period"]));
    // Each turn of 34 heaps has 29 N-positions.
    let turns = (10u64.pow(18) - 1_000_000) / 34;
    assert_eq!(
        count(1_000_000 + 34 * turns),
        json!([(852_938 + 29 * turns).to_string(), "period"])
    );
}

#[test]
fn a_table_can_be_asked_for_and_says_the_same() {
    for (question, method) in [
        ("nim --max 90 --by grundy --sum 'sum(pile)' --where 'pile[0] > 2'", "sum"),
        ("kayles --max 100001 --by 'n % 3' --sum grundy", "period"),
    ] {
        let (mut theorem, mut table) = (
            grundy(&format!("stats {question} --json")).json(),
            grundy(&format!("stats {question} --json --engine table")).json(),
        );
        assert_eq!([theorem["method"].take(), table["method"].take()], [method, "table"]);
        assert_eq!(theorem, table);
    }
    grundy("stats nim --max 10000000 --by P --engine table").exits(3).says("of memory");
}

#[test]
fn counts_may_pass_64_bits() {
    let (directory, max) = (tempfile::tempdir().unwrap(), u64::MAX);
    let run = inside(directory.path(), &format!("stats nim --max {max} --by P -o h.svg --json"));
    // Zero with two equal piles, and the triples of different positive piles with the nim sum 0.
    let lost = u128::from(max) + 1 + u128::from(max) * u128::from(max - 1) / 6;
    assert_eq!(run.json()["rows"][1], json!({ "value": 1, "count": lost.to_string() }));
    let picture = std::fs::read_to_string(directory.path().join("h.svg")).unwrap();
    assert!(picture.contains("positions / 10^"));
}

#[test]
fn what_is_undefined_in_a_huge_range_is_bad_input() {
    let line = "stats nim --max 1000000000000 --where P --by '[0, 1][pile[0] // 999 * 2]'";
    grundy(line).refuses("(999, ");
    grundy("stats nim --max 1000000000000 --by 'pile[0] * pile[1]'").exits(3).says("no theorem");
    grundy("stats nim --max 1000000000000 --by grundy").exits(3).says("rows");
}

#[test]
fn a_sum_has_the_values_and_the_moves_that_a_search_finds() {
    let tied = "position a, b, c\nunordered a, c\nmove b -> b // 2 if b > 0\n\
                move a -> u for u < a\nmove a, c -> a - 1, c - 1";
    let mut random = fastrand::Rng::with_seed(1);
    for (rules, round) in
        [SQUARES, MIXED, tied].into_iter().flat_map(|r| (0..4).map(move |k| (r, k)))
    {
        let [a, b, c] = [0; 3].map(|_| random.u8(85..100));
        let more = if round % 2 == 0 { String::new() } else { format!("plus {a} 3 {a}") };
        let value =
            |flags| with_rules(rules, &format!("value - {a} {b} {c} {more} --json {flags}")).json();
        let (mut sum, mut search) = (value(""), value("--engine table"));
        assert_eq!(sum["method"].take(), "sum");
        assert_ne!(search["method"].take(), "sum");
        assert_eq!(sum, search, "{rules}");
    }
}

#[test]
fn each_summand_is_valued_in_its_own_way() {
    let (a, b) = (7 * 10u128.pow(20) + 5, 1u128 << 80);
    let value = with_rules(MIXED, &format!("value - {a} {b} 4 --json")).json();
    assert_eq!(value["grundy"], (3 ^ b ^ 1).to_string());
    assert_eq!(value["winning_moves"], json!([{ "move": "any", "to": [[a.to_string(), 2, 4]] }]));
    // No move in a heap with small values makes up for this one.
    let rules = "position b, a\nmove b -> u for u < b\nmove a -> a - s for s in {1, 3, 4}";
    let value = with_rules(rules, &format!("value - {} {a} --json", 1u64 << 40)).json();
    assert_eq!((&value["grundy"], &value["method"]), (&json!(1u64 << 40 | 3), &json!("sum")));
}

#[test]
fn a_sum_is_proved_from_its_summands_and_its_false_twins_are_not() {
    let directory = tempfile::tempdir().unwrap();
    let run = |line: &str| inside(directory.path(), line);
    let write = |rules: &str| std::fs::write(directory.path().join("sum.game"), rules).unwrap();
    // It offers no solution of its own.
    let claim = XOR.replace("==", "<=");
    write(MIXED);
    run(&format!("prove sum.game --claim '{claim}' -v -o sum.cert")).exits(0).says("is a sum");
    run("verify sum.cert").exits(0);

    // The move that ties the coordinates lies beyond every table.
    let tie = "move a, b -> a - 7, b if b == 2 ** 40 and a >= 2 ** 40\n";
    for twin in [tie, "misere\n"] {
        write(&format!("{MIXED}{twin}"));
        let found = run(&format!("prove sum.game --claim '{XOR}' -v")).exits(1);
        assert!(!found.err.contains("is a sum"));
    }
}
