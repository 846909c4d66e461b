//! `discover`, and the commands that call on it.

use std::fs;

use serde_json::json;

use crate::certificate::{UNCLAIMED, altered, given};
use crate::support::{grundy, inside, with_rules};

const HEAP: &str = "position n\nmove take: n -> u for u < n\n";
const BOUNDED: &str = "param k = 2\nposition n\nmove n -> n - s for 1 <= s <= k\n";
/// Automata cannot square a number, so the prover refuses this game at once.
const SQUARES: &str = "position n\nmove n -> n - k * k for 1 <= k <= n\n";

fn power_of_ten(exponent: usize) -> String {
    format!("1{}", "0".repeat(exponent))
}

#[test]
fn a_formula_becomes_the_only_claim_of_the_certificate() {
    let directory = tempfile::tempdir().unwrap();
    let run = |line: &str| inside(directory.path(), line);
    let claims = "claim discovered: grundy == n % 2\nclaim undefined: grundy == 1 // n";
    fs::write(directory.path().join("my.game"), format!("{HEAP}{claims}")).unwrap();
    let found = run("discover my.game -o proof.json --json").exits(0).json();
    assert_eq!((&found["status"], &found["solved"]), (&json!("proved"), &json!("grundy")));
    assert_eq!((&found["base"], &found["reason"]), (&json!(2), &json!(null)));
    assert_eq!(found["certificate"], "proof.json");

    let theorem = format!("grundy == {}", found["formula"].as_str().unwrap());
    run(&format!("check my.game --max 40 --engine plain --claim '{theorem}'")).exits(0);
    let verified = run("verify proof.json --json").exits(0).json();
    let claim = json!({ "name": "discovered'", "condition": theorem, "for_all": null, "status": "proved", "method": "solution", "assumes": null, "vacuous": false });
    assert_eq!((&verified["claims"], &verified["states"]), (&json!([claim]), &found["states"]));
    run("export proof.json --to mona").exits(0).prints(&theorem);
    run("discover my.game -o my.game").refuses("the rule file itself");
}

#[test]
fn an_undecided_game_shows_nothing_like_a_solution() {
    let directory = tempfile::tempdir().unwrap();
    fs::write(directory.path().join("my.game"), SQUARES).unwrap();
    let run = inside(directory.path(), "discover my.game -o proof.json --json");
    let found = run.exits(3).says("no certificate was written").json();
    assert_eq!(found["status"], "undecided");
    assert!(found["reason"].is_string() && !directory.path().join("proof.json").exists());
    for field in ["solved", "formula", "description", "base", "states", "certificate"] {
        assert_eq!(found.get(field), Some(&json!(null)), "{field}");
    }
    grundy("discover nim --timeout 0").exits(3).prints("time limit").prints("nothing is proved");
}

#[test]
fn a_failure_reports_what_was_tried() {
    let found = grundy("discover chomp --timeout 1 --json").exits(3).json();
    assert!(found["reach"]["positions"].as_u64().unwrap() > 0);
    let attempts = found["attempts"].as_array().unwrap();
    assert!(attempts.iter().any(|attempt| attempt["growth"][0]["states"].is_u64()));
    grundy("discover chomp --timeout 1").exits(3).prints(" digit").prints("The tables reached");
}

#[test]
fn wythoffs_game_is_solved_with_phi() {
    grundy("discover wythoff --outcomes")
        .exits(0)
        .prints("proved  P iff x == floor((y - x) * phi)");
}

#[test]
fn a_period_is_named_and_a_false_one_is_not() {
    let found = grundy("discover kayles --json").exits(0).json();
    assert_eq!(found["description"], "periodic in n, with period 12, from n = 71 on");
    // The tables end before the period 2 breaks.
    let late = "position n\nmove n -> n - 1\nmove n -> n - 2 if n == 40000";
    let found = with_rules(late, "discover - --json").exits(0).json();
    assert_ne!(found["description"], "periodic in n, with period 2");
}

#[test]
fn values_without_a_formula_may_have_one_for_the_p_positions() {
    let rules = "position x, y\nmove x -> u for u < x\nmove y -> y - 1\nmove y -> y // 2 if y > 0";
    let found = with_rules(rules, "discover - --json").exits(0).json();
    let claim = format!("P iff {}", found["outcome_formula"].as_str().unwrap());
    with_rules(rules, &format!("check - --max 300 --claim '{claim}'")).exits(0);
}

#[test]
fn outcomes_are_discovered_alone() {
    let split = "position n\nmove n -> u for u < n\nmove n -> a plus n - a for 1 <= a < n";
    let finite = format!("{HEAP}legal n <= 9");
    for rules in [BOUNDED, split, &finite] {
        let found = with_rules(rules, "discover - --outcomes --json").exits(0).json();
        assert_eq!((&found["solved"], &found["reason"]), (&json!("outcome"), &json!(null)));
        let claim = format!("P iff {}", found["formula"].as_str().unwrap());
        with_rules(rules, &format!("check - --max 30 --claim '{claim}'")).exits(0);
    }
    let found = grundy("discover chomp --outcomes --timeout 1 --json").exits(3).json();
    let attempts = found["attempts"].as_array().unwrap();
    assert!(!attempts.is_empty() && attempts.iter().all(|own| own["subject"] == "the P-positions"));
}

#[test]
fn one_formula_is_discovered_and_certified_for_a_family() {
    let directory = tempfile::tempdir().unwrap();
    let run = |line: &str| inside(directory.path(), line);
    let piles = "param n = 2\nparam k = 2\nposition pile[n]\nunordered pile
        move pile[0] -> pile[0] - s for 1 <= s <= k";
    // The claim is false, and plays no part.
    let heap = format!("{BOUNDED}claim discovered for all k >= 5: grundy == n % k");
    for (rules, flags, for_all, claim) in [
        (piles, "", "n >= 1 and k >= 1", "grundy == nimsum(p % (k + 1) for p in pile)"),
        (&heap, "", "k >= 1", "grundy == n % (k + 1)"),
        (&heap, "--outcomes", "k >= 1", "P iff n % (k + 1) == 0"),
    ] {
        fs::write(directory.path().join("my.game"), rules).unwrap();
        let line = format!("discover my.game --for-all '{for_all}' {flags} -o proof.json --json");
        let found = run(&line).exits(0).json();
        assert!(claim.ends_with(found["formula"].as_str().unwrap()), "{found}");
        assert_eq!(found["solved"], if flags.is_empty() { "grundy" } else { "outcome" });
        let verified = &run("verify proof.json --json").exits(0).json()["claims"][0];
        assert_eq!(
            (&verified["condition"], &verified["for_all"]),
            (&json!(claim), &json!(for_all))
        );
    }
}

#[test]
fn a_formula_that_fails_in_a_far_member_is_not_proved() {
    let rules = "param k = 2\nposition n\nmove n -> u for u < n if k != 1000 or u > 0";
    let line = "discover - --for-all 'k >= 1' --outcomes --json";
    let found = with_rules(rules, line).exits(3).json();
    assert_eq!((&found["formula"], &found["conjecture"]), (&json!(null), &json!(null)));
    assert_eq!(found["members"][0]["parameters"], json!({ "k": "1" }));
}

#[test]
fn a_formula_beyond_the_prover_is_only_a_conjecture() {
    let rules = "param k = 2\nposition n\nmove n -> u for u < n if u <= n * n * k";
    with_rules(rules, "discover - --for-all 'k >= 1'")
        .exits(3)
        .prints("undecided  for all k >= 1: grundy == n")
        .prints("Nothing is proved for the whole family");
}

#[test]
fn bad_families_are_bad_input() {
    with_rules(BOUNDED, "discover - --for-all 'n >= 1'").exits(2);
    with_rules(BOUNDED, "discover - --for-all 'k < 0'").refuses("no natural numbers");
    let rules = "param k = 2\nposition n\nmove n -> n - k";
    with_rules(rules, "discover - --for-all k").refuses("this is for k = 0");
}

#[test]
fn bad_rules_are_bad_input() {
    with_rules("position n\nmove n -> 1 // n - 1", "discover -").refuses("division by 0");
    with_rules("position n\nmove n -> 1 - n", "discover -").refuses("cycle");
}

#[test]
fn a_certificate_needs_no_claims() {
    given(UNCLAIMED, "verify -").exits(0).prints("the certificate gives the P-positions");
    for (tool, sign) in [("walnut", "eval "), ("dot", "digraph")] {
        given(UNCLAIMED, &format!("export - --to {tool} --json")).exits(0).prints(sign);
    }
    let line = "value wythoff 4 6 --solution -";
    given(UNCLAIMED, line).exits(0).prints("both → (3, 5)");
    let wrong = altered(UNCLAIMED, "/automaton/states/0/0", json!(false));
    assert!(!given(&wrong, "verify -").exits(1).out.contains("proved"));
    given(&wrong, line).exits(1);
}

#[test]
fn prove_says_when_it_discovered_the_solution() {
    let rules = format!("{HEAP}claim grundy <= 2 * n");
    with_rules(&rules, "prove -").exits(0).prints("was discovered");
    assert_eq!(with_rules(&rules, "prove - --json").json()["discovered"], true);
    assert_eq!(grundy("prove nim --json").json()["discovered"], false);
}

#[test]
fn a_huge_position_is_answered_whatever_the_claims() {
    let huge = power_of_ten(99);
    let cases = [
        ("", "discovery"),
        ("claim grundy == n % 2", "discovery"),
        ("claim grundy == 1 // n", "discovery"),
        ("claim P iff n == 0", "discovery"),
        ("claim grundy == 1 // n\nclaim grundy == n % 2\nclaim grundy == n", "claim"),
    ];
    for (claims, method) in cases {
        let run = with_rules(&format!("{HEAP}{claims}"), &format!("value - {huge} --json"));
        let found = run.exits(0).json();
        assert_eq!(
            (&found["grundy"], &found["method"]),
            (&json!(huge), &json!(method)),
            "{claims}"
        );
        assert_eq!(found["winning_moves"], json!([{ "move": "take", "to": [[0]] }]));
    }
    with_rules(HEAP, &format!("value - {huge} plus {huge}"))
        .prints("It is a P-position")
        .prints("was discovered and proved");
}

#[test]
fn a_slow_table_gives_way_to_a_proof() {
    let found = grundy("value nim 3000 4000 5000 --json").exits(0).json();
    assert_eq!((&found["grundy"], &found["method"]), (&json!(3000 ^ 4000 ^ 5000), &json!("claim")));
}

#[test]
fn a_short_search_needs_no_proof() {
    let rules = "position n\nmove n -> isqrt(n) if n > 1";
    // Nine square roots lead to 1.
    let found = with_rules(rules, &format!("value - {} --json", power_of_ten(100))).exits(0).json();
    assert_eq!((&found["grundy"], &found["method"]), (&json!(1), &json!("search")));
}

#[test]
fn no_answer_names_every_limit() {
    let line = format!("value - {}", power_of_ten(20));
    let run = with_rules(SQUARES, &line).exits(3).says("2^32").says("no table");
    assert_eq!(run.says("the prover has no answer").out, "");
    let plain = with_rules(HEAP, &format!("{line} --engine plain")).exits(3).says("2^32");
    assert!(!plain.err.contains("prover"));
}
