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
    grundy("period wythoff").refuses("coordinate");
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
