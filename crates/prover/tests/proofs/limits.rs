//! Formulas that are too large are undecided; they neither overflow the stack nor fill the memory.

use grundy_base::{Machine, on_stack};
use grundy_kernel::Proof;
use grundy_prover::{Validity, verify};
use grundy_tables::Settings;

use crate::support::{parse, solution};

#[test]
fn huge_formulas_are_undecided() {
    for (claim, reason) in [
        ("sum(1 for a < 250, b < 250, c < 250, d < 250) > x", "two million"),
        ("sorted(x + a + b for a < 250, b < 250)[0] == x", "sorts at most"),
        ("nimsum(x for a < 200, b < 200) == 0", "nest too deeply"),
    ] {
        let file = parse(&format!("position x\nclaim {claim}"));
        let work = || verify(&file, &file.rules().claims, &Proof::Arithmetic, &Settings::default());
        let validity = on_stack(Machine::this().prover_stack(), work).unwrap();
        let Validity::Undecided(error) = validity else { panic!("{claim}: {validity:?}") };
        assert!(error.message().contains(reason), "{claim}: {error}");
    }
}

#[test]
fn a_hint_at_a_huge_base_is_passed_over() {
    for base in [100, 1000] {
        solution(&parse(&format!(
            "position x\nbase {base}\nmove x -> x - 1\nclaim grundy == x % 2"
        )));
    }
}
