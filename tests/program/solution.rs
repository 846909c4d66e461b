//! `value --solution`.

use std::fs;

use grundy::{Game, Options, Position};
use serde_json::json;

use crate::certificate::{ARITHMETIC, EXHAUSTION, OUTCOME, SOLUTION, altered, given};
use crate::support::{command, finish, grundy};

#[test]
fn a_solution_answers_as_a_search_does() {
    let options = Options::new();
    let cases = [
        ("amalgamation", "0 2 4; 7 3 5; 6 6 0; 1 2 4 plus 3 3 9"),
        ("lasker", "0; 7; 3 plus 8 plus 5"),
        ("delete-nim", "3 4; 7 0 plus 2 1"),
        ("misere-nim", "0 0 0; 1 1 1; 1 1 5; 3 5 7"),
    ];
    for (name, positions) in cases {
        let game = Game::load(name).unwrap();
        let proof = game.prove(&[], &options).unwrap();
        for text in positions.split(';') {
            let parts = Position::parse_sum(text).unwrap();
            let searched = game.value_of_sum(&parts, &options).unwrap();
            let read = game.value_from(proof.certificate().unwrap(), &parts, &options).unwrap();
            assert_eq!(read.outcome(), searched.outcome(), "{name} {text}");
            assert!(game.is_misere() || read.grundy() == searched.grundy(), "{name} {text}");
            let sums = |value: &grundy::Value| {
                let sorted = |win: &grundy::Move| {
                    let mut parts = win.to().to_vec();
                    parts.sort();
                    (win.name().to_owned(), parts)
                };
                let mut sums: Vec<_> = value.winning_moves().iter().map(sorted).collect();
                sums.sort();
                sums
            };
            assert_eq!(sums(&read), sums(&searched), "{name} {text}");
        }
    }
}

#[test]
fn coordinates_may_have_a_thousand_digits() {
    let (even, odd) = (format!("1{}", "0".repeat(999)), format!("1{}1", "0".repeat(998)));
    let line = format!("value nim --set n=2 {even} 1 --solution - --json");
    let found = given(SOLUTION, &line).exits(0).json();
    assert_eq!((&found["grundy"], &found["method"]), (&json!(odd), &json!("solution")));
    assert_eq!(found["winning_moves"], json!([{ "move": "take", "to": [[1, 1]] }]));
    let line = format!("value nim --set n=2 {even} 1 plus 0 {odd} --solution -");
    given(SOLUTION, &line).exits(0).prints("It is a P-position");
}

#[test]
fn outcomes_give_no_values() {
    let found =
        given(OUTCOME, "value misere-nim --set n=2 2 9 --solution - --json").exits(0).json();
    assert_eq!((&found["grundy"], &found["outcome"]), (&json!(null), &json!("N")));
    assert_eq!(found["winning_moves"][0]["to"], json!([[2, 2]]));
}

#[test]
fn other_methods_are_searched_or_refused() {
    let line = "value hexad 1 3 5 7 9 11 --json";
    assert_eq!(given(EXHAUSTION, &format!("{line} --solution -")).exits(0).out, grundy(line).out);
    given(ARITHMETIC, "value nim 1 2 3 --solution -").refuses("holds no solution");
}

#[test]
fn only_a_valid_certificate_for_the_same_rules_is_used() {
    given(SOLUTION, "value nim 1 2 3 --solution -").refuses("other parameters: n = 2, not 3");
    given(SOLUTION, "value misere-nim --set n=2 1 2 --solution -").refuses("other rules");
    given(SOLUTION, "value wythoff 1 2 --solution -").refuses("other rules");
    given(EXHAUSTION, "value wythoff 1 2 --solution -").refuses("other rules");
    given(SOLUTION, "value nim --set n=2 1 2 3 --solution -").refuses("3 coordinates");
    let false_claim = altered(SOLUTION, "/claims", json!([{ "name": "a", "condition": "P" }]));
    for wrong in [altered(SOLUTION, "/automaton/states/0/0", json!(false)), false_claim] {
        assert_eq!(
            given(wrong, "value nim --set n=2 1 2 --solution -").exits(1).says("invalid").out,
            ""
        );
    }

    let directory = tempfile::tempdir().unwrap();
    let play = |rules: &str| {
        fs::write(directory.path().join("my.game"), rules).unwrap();
        let mut command = command("value my.game 1 6 --solution -");
        finish(command.current_dir(directory.path()), SOLUTION.as_bytes())
    };
    let same = "game Mine\nparam n = 2\nposition pile[n] # two\nunordered pile\n\
        claim all(k >= 0 for k < pile[0])\nmove lower: pile[0] → k\n  for k < pile[0]";
    play(same).exits(0).prints("has Grundy value 7").prints("lower → (1, 1)");
    // The values are still those of Nim, but the rules are not.
    play(&format!("{same}\nmove pile[0] -> 0 if pile[0] > 0")).refuses("other rules");
}
