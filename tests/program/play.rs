//! Options and remoteness in commands, and `classify`.

use serde_json::json;

use crate::support::{grundy, with_rules};

/// The classes that a game is in, from the output for `--json`.
fn classes(found: &serde_json::Value) -> String {
    let held = found["classes"].as_array().unwrap().iter().filter(|class| class["holds"] == true);
    held.map(|class| class["name"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_examples_of_gurvich_and_ho_fall_into_their_classes() {
    for (game, expected) in [
        ("nim --max 8", "domestic tame miserable forced returnable"),
        ("misere-nim --max 8", "domestic tame miserable forced returnable"),
        ("wythoff --max 30", "domestic tame miserable returnable"),
        ("euclid --max 30", "domestic tame miserable forced returnable"),
        ("moore --max 5", "domestic tame miserable returnable"),
        ("subtraction --max 100", "domestic tame miserable pet returnable"),
    ] {
        assert_eq!(
            classes(&grundy(&format!("classify {game} --json")).exits(0).json()),
            expected,
            "{game}"
        );
    }
    let mark = "position n\nmove n -> n - 1\nmove n -> n // 2 if n > 0";
    let found = with_rules(mark, "classify - --max 200 --json").exits(0).json();
    let witness = json!({ "position": [[8]], "grundy": 0, "misere_grundy": 2, "option": null });
    assert_eq!(
        found["classes"][0],
        json!({ "name": "domestic", "holds": false, "witness": witness })
    );
}

#[test]
fn a_witness_has_its_values_and_its_option() {
    let found = grundy("classify wythoff --max 9 --json").exits(0).json();
    let option = json!({ "position": [[0, 2]], "grundy": 2, "misere_grundy": 2, "option": null });
    let witness =
        json!({ "position": [[1, 2]], "grundy": 0, "misere_grundy": 1, "option": option });
    assert_eq!(
        found["classes"][4],
        json!({ "name": "forced", "holds": false, "witness": witness })
    );
}

#[test]
fn the_fastest_win_comes_first_however_few_are_listed() {
    let found = grundy("value wythoff 2 2 --fastest --moves 1 --json").exits(0).json();
    assert_eq!(
        found["winning_moves"],
        json!([{ "move": "both", "to": [[0, 0]], "remoteness": 0 }])
    );
    assert_eq!(
        (&found["remoteness"], &found["winning_moves_complete"]),
        (&json!(1), &json!(false))
    );
    let lost = grundy("value nim 0 5 5 --fastest --json").exits(0).json();
    assert_eq!(
        (&lost["remoteness"], &lost["delaying_move"]["to"]),
        (&json!(10), &json!([[0, 4, 5]]))
    );
    grundy("value kayles 300 --fastest --memory 2M").exits(3).says("memory limit");
}

#[test]
fn a_counterexample_shows_what_the_claim_mentions() {
    grundy("check nim --max 3 --claim 'remoteness < 4 or misere_grundy > 0'")
        .exits(1)
        .prints("(0, 2, 2), which has value 0 and misère value 0 and remoteness 4");
    let found = grundy("check nim --max 3 --claim 'remoteness < 4' --json").exits(1).json();
    assert_eq!(found["claims"][0]["remoteness"], 4);
    assert!(found["claims"][0]["misere_grundy"].is_null());
}

#[test]
fn ranges_need_not_be_boxes() {
    let claim = "--claim '(N iff any(P(o) for o in options)) and (P iff remoteness % 2 == 0)'";
    grundy(&format!("check lctr --total 9 {claim}")).exits(0);
    grundy(&format!("check wythoff --from 9,12 {claim}")).exits(0);
    let rows =
        |flags| grundy(&format!("stats wythoff --total 40 {flags} --json")).json()["rows"].take();
    assert_eq!(rows("--by misere_grundy"), rows("--by grundy --misere"));
    grundy("classify wythoff --total 7").exits(0).prints("pet         yes");
    grundy("classify wythoff --total 8").exits(0).prints("pet         no   (3, 5)");
}

#[test]
fn a_finite_game_is_settled_by_exhaustion() {
    let rules =
        "position x, y\nlegal x <= 6 and y <= 6\nmove x -> u for u < x\nmove y -> u for u < y";
    let claim = "prove - --claim 'P implies remoteness == 2 * x and len(options) == x + y'";
    with_rules(rules, claim).exits(0).prints("proved");
    with_rules(rules, "prove - --claim 'misere_grundy == grundy'").exits(1);
}

/// The first search is long enough to look ahead, while the second meets most sums on its way up.
#[test]
fn a_long_search_of_sums_agrees_with_many_short_ones() {
    let alone = grundy("value kayles 38 --fastest --json").exits(0).json();
    let rows = grundy("table kayles --max 38 --by remoteness --json").exits(0).json();
    assert_eq!(rows["rows"][38], json!([38, alone["remoteness"]]));
}
