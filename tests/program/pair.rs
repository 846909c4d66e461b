//! `check` and `prove` with `--against GAME`, and certificates with more than one solution.

use std::fs;

use serde_json::json;

use crate::certificate::{altered, given};
use crate::support::{grundy, inside};

// These files stay as they are: every later release has to accept them.
const AGAINST: &str = include_str!("../certificates/v1-against.json");
const FURTHER: &str = include_str!("../certificates/v1-further.json");

fn variant(extra: &str) -> String {
    format!("position x, y\nunordered x, y\nmove x -> u for u < x\nmove x, y -> {extra}\n")
}

#[test]
fn a_variant_is_compared_with_its_original() {
    let directory = tempfile::tempdir().unwrap();
    fs::write(directory.path().join("harmless.game"), variant("x - 1, y - 2")).unwrap();
    fs::write(directory.path().join("rules.txt"), variant("x - 3, y - 3")).unwrap();
    let run = |line: &str| inside(directory.path(), line);

    let found =
        run("check nim --set n=2 --against rules.txt --max 9 --outcomes --json").exits(1).json();
    assert_eq!((&found["status"], &found["counterexample"]), (&json!("fails"), &json!([3, 3])));
    assert_eq!((&found["positions"], &found["outcomes"]), (&json!(55), &json!(["P", "N"])));
    run("check harmless.game --against nim --set n=2 --max 9")
        .exits(0)
        .prints("agree on this range");
    run("prove nim --set n=2 --against rules.txt --outcomes").exits(1).prints("at (3, 3)");
    run("prove nim --set n=2 --against harmless.game --outcomes -o same.json")
        .exits(0)
        .prints("proved");
    for (name, parity) in [("even.game", 0), ("odd.game", 1)] {
        let rules = format!(
            "position n\nlegal n % 2 == {parity}\nmove n -> n - 2\nclaim grundy == n // 2 % 2"
        );
        fs::write(directory.path().join(name), rules).unwrap();
    }
    run("prove even.game --against odd.game").exits(0).prints("vacuously");
    run("verify same.json").exits(0).prints("x - 1, y - 2").prints("the same outcomes");
    run("export same.json --to mona -o same.mona").refuses("comparison");
}

#[test]
fn parameters_go_to_both_games_unless_told_otherwise() {
    grundy("check amalgamation --against amalgamation --set t=4 --max 9").exits(0);
    grundy("check amalgamation --against amalgamation --set-against t=4 --max 9").exits(1);
    grundy("prove kayles --against 0.77").exits(0);
    grundy("check nim --against wythoff").refuses("different numbers of coordinates");
    grundy("check nim --against nim --set k=2").refuses("`k`");
    grundy("check nim --against wythof").refuses("did you mean");
    grundy("check kayles --against - --set-against t=1").refuses("second game");
}

#[test]
fn stored_certificates_verify_and_altered_ones_do_not() {
    given(AGAINST, "verify -").exits(0);
    given(altered(AGAINST, "/against/rules/3", json!("move x, y -> x - 3, y - 3")), "verify -")
        .exits(1);
    given(altered(AGAINST, "/against/compares", json!("values")), "verify -").exits(3);
    let claims = json!([{ "name": "smuggled", "condition": "false" }]);
    given(altered(AGAINST, "/claims", claims), "verify -").refuses("has no claims");

    given(FURTHER, "verify -").exits(0).prints("`remoteness`").prints("`misere_grundy`");
    given(FURTHER, "value nim 5 9 --set n=2 --solution -").exits(0).prints("value 12");
    given(altered(FURTHER, "/further", json!([])), "verify -").exits(1);
    given(altered(FURTHER, "/further/0/quantity", json!("remoteness")), "verify -")
        .refuses("each once");
}

#[test]
fn a_circle_is_the_game_that_is_spelt_out_by_hand() {
    let directory = tempfile::tempdir().unwrap();
    let write = |name: &str, rules: &str| fs::write(directory.path().join(name), rules).unwrap();
    let run = |line: &str| inside(directory.path(), line);
    let take = "move p[0], p[1] -> u, v for u <= p[0], v <= p[1] if u + v < sum(p[:2])";
    write("five.game", &format!("position p[5]\ncyclic p\n{take}"));
    run("check five.game --against circular --max 5").exits(0).prints("7,776 positions");

    // This move is not its own reflection.
    let push = "move p[0], p[1] -> u, p[1] + 1 for u < p[0] - 1";
    let by_hand = |sides: &str| {
        let next = "p[(i + d) % 4]";
        let rule = format!("p[i], {next} -> u, {next} + 1 for i < 4, d in {sides}, u < p[i] - 1");
        format!("position p[4]\nmove {rule}")
    };
    for (word, own, other) in [("cyclic", "{1}", "{1, 3}"), ("dihedral", "{1, 3}", "{1}")] {
        write("circle.game", &format!("position p[4]\n{word} p\n{push}"));
        write("own.game", &by_hand(own));
        write("other.game", &by_hand(other));
        run("check circle.game --against own.game --max 5").exits(0);
        run("check circle.game --against own.game --max 3 --engine plain").exits(0);
        run("check circle.game --against other.game --max 5").exits(1);
    }
}
