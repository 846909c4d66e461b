//! `period`.

use serde_json::{Value, json};

use crate::support::{grundy, with_rules};

fn summary(answer: &Value) -> Value {
    json!([answer["status"], answer["period"], answer["preperiod"], answer["saltus"]])
}

#[test]
fn a_proved_period_names_its_proof() {
    let dawson = grundy("period dawson --json").exits(0).json();
    assert_eq!(summary(&dawson), json!(["proved", 34, 52, 0]));
    assert_eq!((&dawson["method"], &dawson["largest_value"]), (&json!("guy-smith"), &json!(9)));
    let nim = grundy("period nim --set n=1 --max 1000").exits(0);
    nim.prints("proved  period 1, preperiod 0, saltus 1").prints("for every");
}

#[test]
fn a_period_that_ends_beyond_the_range_is_only_observed() {
    let rules = "position n\nmove n -> n - 1\nmove n -> n - 2 if n * n > 10 ** 18";
    let answer = with_rules(rules, "period - --max 500 --json").exits(3).json();
    assert_eq!(summary(&answer), json!(["observed", 2, 0, 0]));
    assert_eq!(answer["method"], json!(null));
    let text = with_rules(rules, "period - --max 500").exits(3);
    assert!(!text.prints("for 0 ≤ n ≤ 498").prints("not proved").out.contains("every"));
}

#[test]
fn a_period_is_proved_only_if_every_later_heap_is_a_position() {
    for (legal, status, code) in [
        ("n <= 1000", "observed", 3),
        ("n != 1000000001", "observed", 3),
        ("n > 1 or n == 1", "proved", 0),
    ] {
        let rules = format!("position n\nlegal {legal}\nmove n -> n - 1");
        let answer = with_rules(&rules, "period - --max 100 --json").exits(code).json();
        assert_eq!((&answer["status"], &answer["period"]), (&json!(status), &json!(2)), "{legal}");
    }
}

#[test]
fn no_period_says_how_far_it_looked() {
    let answer = grundy("period grundys-game --max 2000 --json").exits(3).json();
    assert_eq!(summary(&answer), json!(["none", null, null, null]));
    assert_eq!(answer["last_heap"], 2000);
    grundy("period grundys-game --max 2000").exits(3).prints("No period was found for n ≤ 2,000");
}

#[test]
fn several_coordinates_are_refused() {
    grundy("period wythoff").refuses("all but one coordinate");
    grundy("period wythoff --at x=1,y=2").refuses("leaves 0 free");
    grundy("period wythoff --at z=1").refuses("`z`, which is no coordinate");
    grundy("period wythoff --at y=1 --at y=2").refuses("twice");
    grundy("period wythoff --at y=-1").refuses("one natural number");
    with_rules(WITH_PASS, "period - --at p=2").refuses("no position has");
}

const WITH_PASS: &str =
    "position x, p\nlegal p <= 1\nmove x -> x - s for s in {1, 2}\nmove p -> 0 if p == 1 and x > 0";

#[test]
fn a_period_along_one_coordinate_is_proved() {
    // Wythoff's row 1 is 1 2 0 4 5 3 ..., and the heap passes the fixed pile on the way.
    let row = grundy("period wythoff --at x=1 --json").exits(0).json();
    assert_eq!((summary(&row), &row["at"]), (json!(["proved", 3, 0, 3]), &json!({"x": 1})));
    // With the pass the values are 0 2 1 3 0 1 2 0 1 2 ...
    let text = with_rules(WITH_PASS, "period - --at p=1").exits(0);
    text.prints("grundy(x + 3, 1) == grundy(x, 1) for every x ≥ 4");
    // Two coins have the value (x xor y) - 1.
    let coins = "position x, y\ndistinct x, y\nmove x -> u for u < x";
    let answer = with_rules(coins, "period - --at y=2 --json").exits(0).json();
    assert_eq!(summary(&answer), json!(["proved", 4, 3, 4]));
}

#[test]
fn a_period_along_one_coordinate_that_does_not_last_is_only_observed() {
    let late = "position x, y\nmove x -> x - 1\nmove x -> x - 2 if x == 100000000 and y == 3";
    let answer = with_rules(late, "period - --at y=3 --max 100 --timeout 8 --json").exits(3).json();
    assert_eq!(summary(&answer), json!(["observed", 2, 0, 0]));
    let gap = "position x, y\nlegal x != 1000000001 or y != 3\nmove x -> x - 1";
    let answer = with_rules(gap, "period - --at y=3 --max 100 --json").exits(3).json();
    assert_eq!(summary(&answer), json!(["observed", 2, 0, 0]));
}

#[test]
fn a_period_that_is_known_to_end_is_still_observed() {
    let rules = "position n\nmove n -> n - 1\nmove n -> n - 2 if n == 100000000";
    let answer = with_rules(rules, "period - --max 5000 --json").exits(3).json();
    assert_eq!(summary(&answer), json!(["observed", 2, 0, 0]));
    assert_eq!((&answer["fails_at"], &answer["method"]), (&json!(100_000_000), &json!(null)));
    let text = with_rules(rules, "period - --max 5000").exits(3);
    text.prints("for 0 ≤ n ≤ 4998").prints("another value at n = 100,000,000");
}

#[test]
fn a_period_that_sets_in_late_is_observed() {
    let rules = "position n\nmove n -> n - 1\nmove n -> n - 2 if n * n == 640000";
    let answer = with_rules(rules, "period - --max 1000 --json").exits(3).json();
    assert_eq!(summary(&answer), json!(["observed", 2, 801, 0]));
}
