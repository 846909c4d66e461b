//! What is said at a limit of time or memory. No test here is timed.

use std::sync::Arc;
use std::time::{Duration, Instant};

use grundy::{Cancel, Game, Observer, Options, RuleFile};
use serde_json::json;

use crate::support::{command, grundy, inside, with_rules};

const SLOW: &str = "param t = sum(1 for i < 200, j < 200)\nposition n\nmove n -> n - 1";

#[test]
fn the_clock_starts_before_the_rules_are_read() {
    for line in ["value - 3", "table -", "prove -", "period -", "check - --against nim"] {
        with_rules(SLOW, &format!("{line} --timeout 0")).exits(3).says("time limit of 0 s");
    }
    let directory = tempfile::tempdir().unwrap();
    std::fs::write(directory.path().join("slow.game"), SLOW).unwrap();
    let sweep = inside(directory.path(), "sweep period slow.game --timeout 0 --json");
    sweep.prints("time limit of 0 s");

    let cancel = Cancel::new();
    cancel.cancel();
    let read = RuleFile::new("slow", SLOW).parse_within(&Options::new().cancelled_by(&cancel));
    assert_eq!(read.unwrap_err().to_string(), "the computation was cancelled");
}

#[test]
fn input_that_never_comes_ends_at_the_limit() {
    let mut child = command("verify - --timeout 0.14").spawn().unwrap();
    let _open = child.stdin.take();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(3));
    assert!(String::from_utf8_lossy(&output.stderr).contains("time limit of 0.14 s was reached"));
}

#[test]
fn calls_can_share_a_clock_and_name_the_whole_limit() {
    let start = Instant::now().checked_sub(Duration::from_secs(2)).unwrap();
    let late = Options::new().timeout(Duration::from_millis(1140)).counted_from(start);
    let nim = Game::load("nim").unwrap();
    let proof = nim.prove(&[], &late).unwrap();
    let error = nim.value([1000, 2000, 3000], &late).unwrap_err();
    for error in [proof.findings()[0].reason().unwrap(), &error] {
        assert_eq!(error.to_string(), "the time limit of 1.14 s was reached");
    }
}

#[test]
fn memory_is_named_as_it_was_given() {
    grundy("table nim --max 100000 --memory 1500M").exits(3).says("the limit is 1500 MiB");
    grundy("classify kayles --max 500 --memory 1.25M").exits(3).says("1.25 MiB");
}

#[test]
fn a_range_without_positions_is_no_evidence() {
    let rules = "position x, y\nlegal x > 1000000\nmove y -> u for u < y\nclaim x * y >= grundy";
    let claim = &with_rules(rules, "prove - --json").exits(3).json()["claims"][0];
    assert_eq!(claim["checked"], json!(null));
    assert!(!with_rules(rules, "prove -").exits(3).out.contains("holds for"));
}

#[test]
fn growth_is_reported_only_of_three_tables() {
    let rules = "position p[5]\nmove p[i], p[(i + 1) % 5] -> p[i] - k, p[(i + 1) % 5] - 2 * k \
                 for i < 5, 1 <= k <= p[i]";
    let found = with_rules(rules, "discover - --json --memory 1M").exits(3).json();
    let attempts = found["attempts"].as_array().unwrap();
    let short = Vec::from_iter(attempts.iter().filter(|attempt| attempt["growth"][2].is_null()));
    assert!(!short.is_empty() && short.iter().all(|attempt| attempt["end"] != "growing"));
    assert!(!found["reason"].as_str().unwrap().contains("kept growing"), "{found}");
}

#[test]
fn a_cancelled_proof_gives_no_diagnosis_and_no_advice() {
    struct Canceller(Cancel);
    impl Observer for Canceller {
        fn note(&self, text: &str) {
            if text.contains("the table reaches") {
                self.0.cancel();
            }
        }
    }
    let cancel = Cancel::new();
    let options = Options::new().cancelled_by(&cancel).observer(Arc::new(Canceller(cancel)));
    let found = Game::load("chomp").unwrap().discover(&options).unwrap();
    assert_eq!(found.reason().unwrap().to_string(), "the computation was cancelled");
}
