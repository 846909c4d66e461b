//! Proofs by exhaustion.

use std::fs;

use super::{accepted, export, installed, lake};

#[test]
fn lean_accepts_a_finite_game_but_no_other_table_or_claim() {
    let rules = "position x, y, z\ndistinct x, y, z\nlegal max(x, y, z) <= 5\nmisere\n\
                 move x -> u for u < x\n\
                 claim alone: count(P(x, y, s) for s <= 5 if s not in {x, y}) ** 2 <= 1";
    if !installed() {
        return;
    }
    let project = accepted("prove -", rules, 2);
    for (name, old, new) in [
        // The end of play, {0, 1, 2}, has the rank 0 and the value 1.
        ("Proof/Section1.lean", "(nat_lit 0x7) (nat_lit 0x1)", "(nat_lit 0x7) (nat_lit 0x0)"),
        ("Statement.lean", "^ 2 ≤ 1", "^ 2 ≤ 0"),
    ] {
        let path = project.path().join(name);
        let text = fs::read_to_string(&path).unwrap();
        assert!(text.contains(old), "no `{old}` in:\n{text}");
        fs::write(&path, text.replace(old, new)).unwrap();
        let output = lake(project.path(), &["build"]).expect_err(new);
        assert!(output.contains("error: Proof/Section1"), "{output}");
        fs::write(&path, text).unwrap();
    }
}

#[test]
fn lean_accepts_a_finite_game_of_sums() {
    let rules = "position n\nlegal n <= 12\nmove n -> a plus n - a for 1 <= a < n if 2 * a != n\n\
                 claim lower: grundy * grundy > 0 implies any(grundy(a) < grundy for a < n)";
    if installed() {
        let project = accepted("prove -", rules, 2);
        let proof = fs::read_to_string(project.path().join("Proof/Section1.lean")).unwrap();
        assert!(proof.contains("Game.exhausted"));
    }
}

#[test]
fn a_finite_game_that_lean_cannot_go_through_is_refused() {
    for (legal, cause) in
        [("2 ** x <= 9 and y < 2", "not linear"), ("x < 3000 and y < 3000", "too large for Lean")]
    {
        let rules =
            format!("position x, y\nlegal {legal}\nmove x -> x - 1\nclaim grundy * grundy <= 1");
        let error = export("prove -", &rules).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
