use serde_json::json;

use crate::support::{grundy, with_rules};

#[test]
fn claims_hold_on_a_named_range() {
    let run = grundy("check amalgamation --max 40").exits(0);
    let run = run.prints("12,341 positions (68,921 arrangements) with x, y, z ≤ 40");
    assert!(!run.prints("All 3 claims hold for x, y, z ≤ 40.").out.contains("prove"));

    let check = grundy("check amalgamation --max 40 --json").exits(0).json();
    assert_eq!((&check["positions"], &check["arrangements"]), (&json!(12341), &json!(68921)));
    assert_eq!(check["max"], json!({ "x": 40, "y": 40, "z": 40 }));
    assert_eq!(check["exhaustive"], false);
    assert_eq!(check["parameters"], json!({ "t": "2" }));
    for (place, name) in ["conjecture1", "formula", "theorem2"].into_iter().enumerate() {
        let claim = &check["claims"][place];
        assert_eq!((&claim["name"], &claim["status"]), (&json!(name), &json!("holds")));
        assert_eq!(claim.get("counterexample"), Some(&json!(null)));
    }
}

#[test]
fn a_false_conjecture_fails_at_its_first_counterexample() {
    grundy("check amalgamation-n").exits(1).prints("fails").prints("(4, 6, 8, 10)");
    let claim = grundy("check amalgamation-n --max 10 --json").exits(1).json()["claims"][0].take();
    assert_eq!(claim["status"], "fails");
    assert_eq!(claim["counterexample"], json!([4, 6, 8, 10]));
}

#[test]
fn a_counterexample_shows_the_value_and_both_sides() {
    let run = grundy("check amalgamation --max 9 --claim 'grundy == x xor y xor z'").exits(1);
    run.prints("(0, 2, 4), which has value 7").prints("grundy is 7").prints("x xor y xor z is 6");
    grundy("check wythoff --claim 'P iff x == y'").exits(1).prints("P is false");
}

#[test]
fn given_claims_replace_those_of_the_file() {
    let check =
        grundy("check amalgamation --max 5 --claim formula --claim 'x < t' --json").exits(1);
    let claims = check.json()["claims"].take();
    let summary = claims.as_array().unwrap().iter().map(|c| json!([c["name"], c["status"]]));
    assert!(summary.eq([json!(["formula", "holds"]), json!(["claim2", "fails"])]));
    grundy("check amalgamation --claim conjecture2").refuses("conjecture1, formula, theorem2");
}

#[test]
fn an_implication_counts_its_premise() {
    let run = grundy("check hexad").exits(0).prints("132 positions met the premise");
    assert_eq!(run.prints("at every position of the game").err, "");
    grundy("check kayles --max 20").exits(0).says("warning: no position met the premise");
    assert_eq!(grundy("check kayles --max 20 --quiet").exits(0).err, "");
    grundy("check hexad --max 3").exits(0).says("no positions");
}

#[test]
fn a_file_without_claims_says_how_to_make_one() {
    with_rules("position n\nmove n -> n - 1", "check -").refuses("no claims").says("--claim");
}

#[test]
fn an_undefined_claim_is_bad_input_even_if_another_fails() {
    grundy("check wythoff --max 5 --claim false --claim 'v2(5 - x) >= 0'").refuses("(5, 5)");
}

/// Play from 5 on never ends, which is a limit that does not depend on the clock.
const ENDLESS_FROM_5: &str = "position n\nmove n -> n - 1 if n < 5\nmove n -> n * n if n >= 5";

#[test]
fn a_counterexample_outlives_a_limit() {
    let line = "check - --max 9 --claim 'grundy == 0' --claim 'grundy < 2'";
    let run = with_rules(ENDLESS_FROM_5, &format!("{line} --json")).exits(1).says("may never end");
    let (json, claims) = (run.json(), &run.json()["claims"]);
    assert_eq!((&json["complete"], &json["positions"]), (&false.into(), &0.into()));
    assert_eq!(claims[0]["status"], "fails");
    assert_eq!(claims[0]["counterexample"][0], 1);
    assert_eq!(claims[1]["status"], "undecided");
    let run = with_rules(ENDLESS_FROM_5, line).exits(1).prints("may be earlier counterexamples");
    assert!(!run.prints("undecided  claim2").prints("grundy is 1").out.contains("first at"));
}

#[test]
fn an_undefined_claim_goes_before_a_limit() {
    let rules = "position x, y\nmove x -> x * x if y == 2 and x > 1";
    with_rules(rules, "check - --max 3 --claim '1 // (y - 3) == 0'").refuses("division by 0");
}

#[test]
fn a_limit_leaves_claims_undecided() {
    let run = grundy("check amalgamation --max 200 --timeout 0 --json").exits(3).says("time limit");
    assert_eq!(run.json()["claims"][0]["status"], "undecided");
}
