//! Each kind of obligation has a false twin: a proof in which it is the one that fails.

use grundy_automata::{Base, Numeration, Order};
use grundy_kernel::{Kind, Proof, Reading, Solution, Step, Theory};
use grundy_language::Claim;
use grundy_prover::{Validity, verify};
use grundy_tables::Settings;

use crate::support::parse;

const BINARY: Numeration = Numeration { base: Base::Radix(2), order: Order::LeastFirst };
const NIM: &str = "position x\nmove take: x -> u for u < x\n";
const STILL: &str = "position x\n";

/// The names of the false obligations, where the solution is a `relation` of the coordinates and `v`.
fn broken(rules: &str, measure: &[&str], kind: Kind, relation: &str) -> Vec<String> {
    let (file, settings) = (parse(rules), Settings::default());
    let wider = parse(&format!("position {}, v", file.rules().coordinates.join(", ")));
    let mut theory = Theory::new(wider.rules(), BINARY, &settings.budget);
    let condition = wider.condition("", relation).unwrap().negated();
    let denial = theory.obligations(&Step::Claim(Claim { name: String::new(), condition }));
    let automaton = theory.lend(denial.unwrap().pop().unwrap().violation).unwrap().listing();
    let measure = measure.iter().map(|text| text.to_string()).collect();
    let proof = Proof::Solved(Solution { measure, kind, automaton });

    let (claims, mut names) = (&file.rules().claims, Vec::new());
    let mut theory = Theory::new(file.rules(), BINARY, &settings.budget);
    let steps = proof.steps(&file, claims, &settings.budget).unwrap();
    for step in [Step::Positions(Reading::AsWritten)].into_iter().chain(steps) {
        for obligation in theory.obligations(&step).unwrap() {
            if theory.is_satisfiable(obligation.violation).unwrap() {
                names.push(obligation.name);
            }
        }
    }
    match verify(&file, claims, &proof, &settings) {
        Validity::Valid(_) => assert!(names.is_empty(), "{names:?}"),
        Validity::Invalid(error) => assert!(!names.is_empty(), "{error}"),
        Validity::Undecided(error) => panic!("{error}"),
    }
    names
}

#[test]
fn play_must_end() {
    let nim = |measure| broken(NIM, measure, Kind::Value, "v == x");
    assert!(nim(&["x"]).is_empty());
    assert_eq!(nim(&["x // 2"]), ["take_lowers_the_measure"]);
    assert_eq!(nim(&[]), ["take_lowers_the_measure"]);
    assert_eq!(nim(&["x - 1"]), ["measure_is_natural"]);
    assert_eq!(nim(&["x", "(x - 1) | 1"]), ["measure_is_defined"]);
}

#[test]
fn a_place_is_not_mistaken_for_its_power_in_a_measure() {
    let rules = "position x\nmove up: x -> 5 if x == 4\nmove down: x -> 4 if x == 5";
    assert_eq!(
        broken(rules, &["bit_length(x)"], Kind::Outcome, "x != 5"),
        ["up_lowers_the_measure", "down_lowers_the_measure"]
    );
}

#[test]
fn the_solution_must_be_a_symmetric_function() {
    assert_eq!(broken(STILL, &[], Kind::Value, "v == 0 and x != 9"), ["some_value"]);
    // The smaller of two values breaks condition 3 or 4 as well.
    assert_eq!(
        broken(STILL, &[], Kind::Value, "v <= 1"),
        ["one_value", "smaller_values_are_reached"]
    );
    assert_eq!(broken(STILL, &[], Kind::Place, "v == 0"), ["value_is_a_place"]);
    let piles = |position: &str, relation| {
        let rules = format!("position {position}\nunordered {position}\nmove x -> u for u < x");
        broken(&rules, &[&position.replace(',', " +")], Kind::Value, relation)
    };
    assert_eq!(piles("x, y", "v == x"), ["solution_is_symmetric"]);
    // Only the rotation shows this one.
    assert_eq!(piles("x, y, z", "v == x xor y"), ["solution_is_symmetric"]);
}

#[test]
fn the_solution_must_be_the_mex() {
    assert_eq!(broken(NIM, &["x"], Kind::Value, "v == min(x, 9)"), ["take_changes_the_value"]);
    assert_eq!(broken(NIM, &["x"], Kind::Outcome, "x in {0, 9}"), ["take_changes_the_value"]);
    assert_eq!(
        broken(NIM, &["x"], Kind::Value, "v == x + (x > 9)"),
        ["smaller_values_are_reached"]
    );
    assert_eq!(broken(STILL, &[], Kind::Outcome, "x != 9"), ["smaller_values_are_reached"]);
    let misere = format!("{NIM}misere");
    assert_eq!(broken(&misere, &["x"], Kind::Value, "v == x"), ["the_end_has_value_1"]);
    assert_eq!(broken(&misere, &["x"], Kind::Outcome, "x == 0"), ["the_end_has_value_1"]);
}

#[test]
fn rules_must_be_defined_and_claims_true() {
    let with = |line| broken(&format!("{NIM}{line}"), &["x"], Kind::Value, "v == x");
    assert_eq!(with("legal (x - 1) | 1 >= 0"), ["legal_is_defined"]);
    assert_eq!(with("move m: x -> 0 if (x - 1) | 1 == 1"), ["move_m_is_defined"]);
    assert_eq!(with("claim c: grundy(x - 1) >= 0"), ["claim_c_is_defined"]);
    assert_eq!(with("claim c: grundy != 9"), ["claim_c"]);
}
