//! What the scripts look like.

use grundy_kernel::Proof;
use grundy_prover::export::Source;
use grundy_prover::export::{mona, walnut};

use crate::cases::{self, Case};

fn scripts(case: &Case) -> [String; 2] {
    [
        mona(&case.statements, &case.heading).unwrap(),
        walnut(&case.statements, &case.heading).unwrap().script,
    ]
}

#[test]
fn a_script_quotes_its_game_and_has_only_the_helpers_that_it_uses() {
    let [case, _] = cases::proved("nim", &cases::rules("nim"), "n=2");
    let [mona, walnut] = scripts(&case);
    for script in [&mona, &walnut] {
        for said in [
            "#   | move take: pile[0] -> u for u < pile[0]",
            "#   | n = 2",
            "#   | pile[0] + pile[1]",
            "# condition 4",
        ] {
            assert!(script.contains(said), "no `{said}` in {script}");
        }
        assert!(
            script.contains("xor(") && !script.contains("bit_and") && !script.contains("plus(")
        );
    }
    assert!(mona.contains("less(U, Pile0)") && walnut.contains("(u < pile0)"));
}

#[test]
fn a_script_tells_its_solutions_apart() {
    let file = cases::parse(cases::PLAY, "");
    let mut proof = cases::proof(&file);
    *proof.texts_mut().pop().unwrap() = "x + 2 * y".to_owned();
    for script in scripts(&Case::new("play", &file, &proof, Source::Claims)) {
        for said in [
            "# The measure:\n#   | x + y\n",
            "# The measure for `remoteness`:\n#   | x + 2 * y\n",
            "in place of 3 and 4",
            "# solution(",
            "# misere_grundy(",
            "# remoteness(",
        ] {
            assert!(script.contains(said), "no `{said}` in {script}");
        }
    }
}

#[test]
fn scripts_are_printable_ascii() {
    for script in cases::awkward().iter().flat_map(scripts) {
        assert!(script.chars().all(|c| matches!(c, '\n' | ' '..='~')));
        assert!(script.contains("\\u{e8}"));
    }
}

#[test]
fn shared_formulas_are_written_once() {
    // Each step mentions the one before it several times, so a tree would have millions of leaves.
    let claim = (0..24).fold("x".to_owned(), |inner, k| format!("max({inner} + 1, y + {k})"));
    let file =
        cases::parse(&format!("position x, y\nmove x -> u for u < x\nclaim c: {claim} > x"), "");
    for script in scripts(&Case::new("nested", &file, &Proof::Arithmetic, Source::Claims)) {
        assert!(script.len() < 50_000, "{} bytes", script.len());
    }
}
