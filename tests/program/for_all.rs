//! Claims about families, as `check`, `prove` and `sweep` take them.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::{Run, grundy, inside, with_rules};

/// The value of a heap is `x % (m + 1)`, as long as `least` is 1.
const STEPS: &str = "game Steps\nparam m = 2\nparam least = 1\nposition x\n\
                     move x -> x - k for least <= k <= min(m, x)\n";
const PERIOD: &str = "P iff x % (m + 1) == 0";
const NIM: &str = "param n = 3\nposition pile[n]\nunordered pile\n\
                   move pile[0] -> u for u < pile[0]\nclaim bouton: grundy == nimsum(pile)";

fn steps(claims: &str, line: &str) -> Run {
    with_rules(&format!("{STEPS}{claims}\n"), line)
}

fn period(line: &str) -> Run {
    steps(&format!("claim period: {PERIOD}"), line)
}

fn claim(run: Run) -> Value {
    run.json()["claims"][0].take()
}

/// The values of one parameter in a list of members.
fn values(members: &Value, name: &str) -> Vec<u64> {
    let value = |member: &Value| member[name].as_str().unwrap().parse().unwrap();
    members.as_array().unwrap().iter().map(value).collect()
}

#[test]
fn a_family_holds_only_as_evidence() {
    let run = period("check - --for-all 'm >= 1' --max 20").exits(0);
    let run = run.prints("Steps (least = 1)\n").prints("for all m >= 1: P iff");
    run.prints("11 and 12 at the positions with x ≤ 20").prints("evidence, not a proof");

    let check = period("check - --for-all 'm >= 1' --max 20 --json").exits(0).json();
    assert_eq!((&check["positions"], &check["max"]), (&json!(12 * 21), &Value::Null));
    let claim = &check["claims"][0];
    assert_eq!((&claim["for_all"], &claim["checked_here"]), (&json!("m >= 1"), &json!(false)));
    assert_eq!(values(&claim["checked_members"], "m"), Vec::from_iter(1..=12));
    let range = json!({ "max": { "x": 20 }, "positions": 21, "vacuous": false });
    assert_eq!(claim["checked_ranges"][11], range);

    let line = "check - --for-all 'm >= 1' --max 10 --claim 'x == m implies N'";
    period(line).exits(0).prints("but only vacuously for m = 11 and 12");
}

#[test]
fn a_failure_names_the_member_and_the_position() {
    for command in ["check", "prove"] {
        let line = format!("{command} - --for-all 'm >= 1' --claim 'grundy <= 4'");
        period(&line).exits(1).prints("for m = 5, at (5), which has value 5");
        let found = claim(period(&format!("{line} --json")).exits(1));
        assert_eq!(found["parameters"], json!({ "m": "5" }));
        assert_eq!(found["counterexample"], json!([5]));
    }
}

#[test]
fn every_parameter_varies() {
    // The smallest members all have m = 100.
    let line = "check - --for-all 'm >= 100' --for-all 'least >= 1' --claim 'm < 102' --json";
    assert_eq!(claim(period(line).exits(1))["parameters"], json!({ "m": "102", "least": "1" }));
    let line = "check - --for-all 'm == 5, 1 <= least <= 2' --claim 'grundy <= 5' --json";
    assert_eq!(values(&claim(period(line).exits(0))["checked_members"], "least"), [1, 2]);
}

#[test]
fn members_that_are_too_large_are_left_out_and_named() {
    let line = "check - --for-all 'n in {1, 2, 30}' --max pile=40";
    with_rules(NIM, line).exits(0).prints("left out as too large or too slow: n = 30");
    let found = claim(with_rules(NIM, &format!("{line} --json")));
    assert_eq!(values(&found["checked_members"], "n"), [1, 2]);
    assert_eq!(values(&found["skipped_members"], "n"), [30]);

    let line = "check - --for-all 'n >= 30' --max 40 --memory 10M --engine plain --timeout 2";
    let found = claim(with_rules(NIM, &format!("{line} --json")).exits(3));
    assert_eq!((&found["status"], &found["checked_members"]), (&json!("undecided"), &json!([])));
}

#[test]
fn bounds_hold_in_each_member_or_are_refused_with_its_name() {
    let found = claim(with_rules(NIM, "check - --for-all '1 <= n <= 2' --total 3 --json").exits(0));
    assert_eq!(found["checked_ranges"][1]["positions"], 6);
    let found = claim(period("check - --for-all 'm >= 1' --from 9 --json").exits(0));
    assert_eq!(found["checked_ranges"][0]["from"], json!([9]));
    for bounds in ["--from 1,2,3", "--max pile[2]=4"] {
        with_rules(NIM, &format!("check - --for-all 'n >= 1' {bounds}")).refuses("for n = 1");
    }
    let directory = tempfile::tempdir().unwrap();
    let line = "check nim --for-all 'n >= 1' --checkpoint kept";
    inside(directory.path(), line).refuses("a checkpoint is for one game");
    assert!(!directory.path().join("kept").exists());
}

#[test]
fn bad_conditions_are_refused() {
    for command in ["check", "prove"] {
        let refuses = |flags: &str, text| period(&format!("{command} - {flags}")).refuses(text);
        refuses("--for-all 'q >= 1'", "`q`");
        refuses("--for-all 'x >= 1'", "`x`");
        refuses("--for-all 'm >='", "--for-all");
        refuses("--for-all 'm < 0'", "no natural numbers meet `m < 0`");
        refuses("--for-all 'm >= 1' --set m=3", "were given values");
        refuses("--for-all 'm >= 1' --against nim", "cannot be used with");
        refuses("--for-all 'm >= 1' --claim 'x // (m - 4) <= x'", "this is for m = 4");
    }
    grundy("sweep period nim --for-all 'n >= 1'").refuses("takes no `--for-all`");
}

#[test]
fn a_parameter_that_is_set_keeps_its_value() {
    for command in ["check", "prove"] {
        let line = format!("{command} - --for-all 'm >= least' --set least=2 --json");
        assert_eq!(claim(period(&line).exits(1))["parameters"], json!({ "m": "2" }));
    }
}

#[test]
fn the_members_are_in_misere_play_if_the_game_is() {
    let misere = "--misere --for-all '1 <= m <= 3' --claim";
    for command in ["check", "prove"] {
        period(&format!("{command} - {misere} 'P iff x % (m + 1) == 1'")).exits(0);
        period(&format!("{command} - {misere} period")).exits(1).prints("for m = 1, at (0)");
    }
}

#[test]
fn a_family_is_proved() {
    let run = with_rules(NIM, "prove - --for-all 'n >= 1'").exits(0);
    run.prints("proved  bouton  for all n >= 1: grundy == nimsum(pile)");
    let found = claim(with_rules(NIM, "prove - --for-all 'n >= 1' --json").exits(0));
    assert_eq!((&found["for_all"], &found["method"]), (&json!("n >= 1"), &json!("summary")));
}

#[test]
fn a_quantified_claim_gets_the_full_range_and_a_glance_at_other_members() {
    let line = "check - --max 5000 --json";
    let mut plain = period(line).exits(0).json();
    let mut family = steps(&format!("claim period for all m >= 1: {PERIOD}"), line).exits(0).json();
    let found = family["claims"][0].take();
    assert_eq!(values(&found["checked_members"], "m"), [1, 3, 4, 5, 6]);
    assert_eq!(found["checked_ranges"][0]["max"], json!({ "x": 100 }));
    assert_eq!(plain["claims"][0].take()["checked_members"], json!([]));
    assert_eq!(family, plain);

    let small = "claim small for all m >= 1: grundy <= 2";
    steps(small, "check -").exits(1).prints("for m = 3, at (3)");
    steps(small, "check - --max 2").exits(0).prints("evidence, not a proof");
    steps(small, "check - --set m=2").exits(0);
}

#[test]
fn a_game_that_is_no_member_does_not_count_against_the_claim() {
    let large = "claim large for all m >= 3: x == 3 implies N";
    let found = claim(steps(large, "check - --json").exits(0));
    assert_eq!((&found["checked_here"], &found["premise_met"]), (&json!(false), &json!(12)));
    let both = format!("{large}\nclaim own: grundy <= 2");
    steps(&both, "check - --max 9").exits(0).prints("10 positions").prints("is no member");
    let run = steps(large, "check - --set m=2").exits(1);
    run.prints("first at (3)").prints("the rules claim it only for all m >= 3");
}

#[test]
fn a_new_condition_does_not_inherit_the_quantifier_of_a_nameless_claim() {
    let nameless = "claim for all m >= 1: grundy <= m";
    for command in ["check", "prove"] {
        let found = claim(steps(nameless, &format!("{command} - --claim 'grundy <= 2' --json")));
        assert_eq!((&found["for_all"], &found["parameters"]), (&Value::Null, &Value::Null));
        steps(nameless, &format!("{command} - --claim 'grundy <= 2' --for-all 'm >= 1'")).exits(1);
    }
}

fn write_steps(directory: &Path, quantifier: &str) {
    let rules = format!("{STEPS}claim period{quantifier}: {PERIOD}\n");
    fs::write(directory.join("steps.game"), rules).unwrap();
}

#[test]
fn a_swept_parameter_is_fixed_while_another_ranges() {
    let line = "sweep check - --set least=1,2 --for-all 'm >= least' --format csv";
    period(line).exits(1).prints("period: holds").prints("period: fails for m=2 at (1)");
}

#[test]
fn stored_work_goes_on_after_the_claims_gain_a_quantifier() {
    let directory = tempfile::tempdir().unwrap();
    let run = |line: &str| inside(directory.path(), line);
    let lines = [
        "check steps.game --max 50 --checkpoint kept",
        "sweep check steps.game --set m=1,2 -o fixed.jsonl",
        "sweep value steps.game --position 7 -o values.jsonl",
        "sweep check steps.game -o ranging.jsonl",
    ];
    write_steps(directory.path(), "");
    lines.iter().for_each(|line| drop(run(line).exits(0)));

    write_steps(directory.path(), " for all m >= 1");
    run(lines[0]).exits(0).prints("for all m >= 1");
    run(lines[1]).exits(0).says("has 2 members already");
    run(lines[2]).exits(0).says("has 1 member already");
    // That row was about m = 2 alone.
    run(lines[3]).exits(0).says("1/1 steps.game: holds");
    let rows = fs::read_to_string(directory.path().join("ranging.jsonl")).unwrap();
    let row: Value = serde_json::from_str(&rows).unwrap();
    assert_eq!(row["result"]["claims"][0]["for_all"], "m >= 1");
    run(lines[3]).exits(0).says("has 1 member already");

    write_steps(directory.path(), " for all m >= 2");
    run(lines[3]).refuses("is about other rules");
}

#[test]
fn rows_are_told_apart_where_only_a_swept_value_makes_a_range_negative() {
    let rules = "param low = 0\nposition x\nmove x -> x - 2 - d for low <= d <= 1";
    let run = with_rules(rules, "sweep value - --position 9 --set low=0,-1,1").exits(0);
    let digest = |row| serde_json::from_str::<Value>(row).unwrap()["rules_sha256"].take();
    let digests = Vec::from_iter(run.out.lines().map(digest));
    assert_eq!(digests[0], digests[2]);
    assert_ne!(digests[0], digests[1]);
}

#[test]
fn a_parameter_either_ranges_or_follows_or_keeps_its_value() {
    let rules = "param k = 2\nparam m = k + 1\nposition x\nmove x -> x - 1";
    for command in ["check", "prove"] {
        let run = |flags: &str| with_rules(rules, &format!("{command} - --claim 'm > k' {flags}"));
        run("--for-all 'k >= 1'").exits(0);
        run("--for-all 'm >= 3'").exits(0);
        run("--for-all 'k >= 1' --set m=3").exits(1).prints("for k = 3");
        run("--for-all 'k >= 1' --set m=k+1").refuses("depends on `k`, which varies");
        run("--for-all 'k >= 1, m >= 3'").refuses("`m` cannot range on its own");
    }
}

#[test]
fn a_quantifier_has_one_reading() {
    let rules = "param m = 2\nparam least = 1\nposition x\nclaim c: x >= 0";
    let run = |flags: &str| with_rules(rules, &format!("prove - {flags} --json"));
    period("prove - --for-all 'least, m >= 1'").refuses("`least >= 0` or `least >= 1`");
    for (flags, printed) in [
        ("--for-all 'least, m'", "least, m"),
        ("--for-all 'm >= 1, least'", "m >= 1, least"),
        ("--for-all least --for-all 'm >= 1'", "least >= 0 and m >= 1"),
        (
            "--for-all 'not if m > 1 then m > 5 else m > 0, least > 0'",
            "(not if m > 1 then m > 5 else m > 0) and least > 0",
        ),
    ] {
        assert_eq!(claim(run(flags).exits(0))["for_all"], printed);
    }
}

#[test]
fn a_list_that_only_the_members_fold_keeps_its_sign() {
    // For k = 50 this is -5.
    let rules = "param k = 2\nposition x\nmove x -> x - 1\n\
                 param t = if k == 50 then min(b for a in [i - 5 for i < 100], a <= b <= 0) else 0";
    with_rules(rules, "prove - --set k=50 --claim 't == 0'").exits(1);
    let run = with_rules(rules, "prove - --for-all k --claim 't == 0'").exits(3);
    run.prints("whether this range reaches below 0");
}

#[test]
fn discovery_tries_the_sum_of_the_bounds_as_a_divisor() {
    let rules = "param b = 7\nposition x\nmove x -> x - s for 1 <= s <= b";
    let run = with_rules(rules, "prove - --for-all 'b >= 1' --claim 'grundy(x + b + 1) == grundy'");
    run.exits(0).prints("a remainder by b + 1").prints("discovered");
}

#[test]
fn claims_that_are_chosen_together_share_their_solution() {
    let line =
        "prove - --for-all 'm >= 1' --claim 'grundy <= m' --claim 'grundy == x % (m + 1)' --json";
    let found = steps("", line).exits(0).json();
    assert_eq!(found["claims"][0]["status"], "proved");
    assert!(!steps("", &line.replace(" --json", "")).exits(0).out.contains("discovered"));

    let rules = NIM.replace("claim bouton: grundy == nimsum(pile)", "");
    let claims = "--claim 'grundy <= 2 * max(pile)' --claim 'grundy == nimsum(pile)'";
    with_rules(&rules, &format!("prove - --for-all 'n >= 1' {claims}")).exits(0);
}

#[test]
fn several_claims_make_up_one_solution_on_any_number_of_piles() {
    let rules = "param n = 3\nposition s, pile[n]\nlegal s <= 1\nunordered pile\n\
        move pile[0] -> u for u < pile[0]\nmove s -> 0 if s == 1 and any(p > 0 for p in pile)\n\
        claim c: s == 0 implies grundy == nimsum(pile)\n\
        claim d: s == 1 and nimsum(pile) == 0 and any(p>0 for p in pile) implies N";
    let run = with_rules(rules, "prove - --for-all 'n >= 1' --claim d").exits(0);
    run.prints("the solution in `d` and `c`")
        .prints("known by `nimsum(pile)` and `any(p>0 for p in pile)`, apart");
}

#[test]
fn what_is_beyond_the_methods_is_named() {
    let reason = |rules: &str, flags: &str| {
        claim(with_rules(rules, &format!("prove - {flags} --timeout 3 --json")).exits(3))
    };
    let found = reason(NIM, "--for-all 'n >= 1' --claim 'all(pile[i] + 400 > i for i < n)'");
    assert!(found["reason"].as_str().unwrap().contains("uses a pile's index"), "{found}");
    let found = reason(STEPS, "--for-all 'm >= 100' --claim 'grundy(x + 50) != x % (m + 1)'");
    assert!(found["reason"].as_str().unwrap().contains("the limit of 32"), "{found}");
    let rules = "param a = 1\nparam b = 2\nposition x\nmove x -> x - s for a <= s <= b";
    let found = reason(rules, "--for-all '1 <= a <= b' --claim 'grundy == x % (a + b) // a'");
    assert_eq!(found["expression"], "x % (a + b) // a");
}
