//! Published theorems are proved as they are stated, and what fails only far out never is.

use std::time::Duration;

use grundy_base::{Budget, Int};
use grundy_kernel::Proof;
use grundy_language::{Claim, RuleFile};
use grundy_prover::{MemberCounterexample, Validity, Verdict, prove, verify};
use grundy_tables::Settings;

use super::{family, named, verdict};
use crate::support::{game, parse};

const PAIRS: &str = include_str!("games/pairs.game");
const NIM: &str =
    "param n = 3\nposition pile[n]\nunordered pile\nmove pile[0] -> u for u < pile[0]\n";

fn proof(file: &RuleFile, condition: &str, name: &str) -> Proof {
    match verdict(&family(file, condition), name, &Settings::default()).unwrap() {
        Verdict::Proved(proved) => proved.proof().clone(),
        other => panic!("{name} for all {condition}: {other:?}"),
    }
}

fn refutation(file: &RuleFile, condition: &str, name: &str) -> Vec<Int> {
    match verdict(&family(file, condition), name, &Settings::default()).unwrap() {
        Verdict::Refuted(MemberCounterexample { parameters, .. }) => parameters,
        other => panic!("{name} for all {condition}: {other:?}"),
    }
}

fn proof_for_one(file: &RuleFile, claim: Claim) -> Proof {
    let (claims, settings) = ([claim], Settings::default());
    let verdict = prove(file, &claims, &settings).unwrap().verdicts.remove(0);
    let Verdict::Proved(proved) = verdict else { panic!("{verdict:?}") };
    assert!(matches!(verify(file, &claims, proved.proof(), &settings), Validity::Valid(_)));
    proved.proof().clone()
}

#[test]
fn a_parameter_that_is_compared() {
    for name in ["conjecture1", "formula"] {
        let proof = proof(&game("amalgamation"), "t >= 2 and t % 2 == 0", name);
        assert!(matches!(proof, Proof::Solved(_)));
    }
    assert_eq!(refutation(&game("amalgamation"), "t >= 1", "conjecture1"), [Int::ONE]);
}

#[test]
fn a_parameter_that_divides() {
    assert!(matches!(proof(&game("ryuo"), "m >= 1", "value"), Proof::Solved(_)));
}

#[test]
fn any_number_of_piles() {
    for (file, condition, name) in [
        (game("nim"), "n >= 1", "bouton"),
        (game("misere-nim"), "n >= 1", "bouton"),
        (parse(include_str!("games/greedy.game")), "n >= 1", "losing"),
        (parse(include_str!("games/bounded-nim.game")), "n >= 1 and k >= 1", "value"),
    ] {
        assert!(matches!(proof(&file, condition, name), Proof::Summary(_)));
    }
    assert_eq!(refutation(&game("amalgamation-n"), "n >= 2", "conjecture1"), [Int::from(4)]);
}

#[test]
fn induction() {
    let file = parse(include_str!("games/two-vectors.game"));
    assert!(matches!(proof(&file, "a + b > 0 and c + d > 0", "p_to_p"), Proof::Induction { .. }));
}

#[test]
fn parts_of_four_pile_amalgamation() {
    let file = parse(PAIRS);
    assert!(matches!(proof(&file, "t >= 1", "equal_pairs"), Proof::Part { .. }));
    assert!(matches!(proof(&file, "t >= 2 and t % 2 == 0", "formula"), Proof::Part { .. }));
    let formula = file.state(&named("formula")).unwrap();
    assert!(matches!(proof_for_one(&file, formula), Proof::Part { .. }));
}

#[test]
fn a_part_of_chomp() {
    let file = game("chomp");
    let condition = file.condition("", "row[2] == 2 implies (P iff row[0] == row[1] + 2)").unwrap();
    let proof = proof_for_one(&file, Claim { name: "c".to_owned(), condition });
    assert!(matches!(proof, Proof::Part { .. }));
}

/// Claim `c` is proved of the rules with `FAULT` false, and not with this condition in its place.
fn is_spoilt(rules: &str, condition: &str, fault: &str) {
    proof(&parse(&rules.replace("FAULT", "0 > 1")), condition, "c");
    // The clock only cuts short the search for a counterexample, which comes after the proof.
    let budget = Budget::default().ending_after(Duration::from_secs(2));
    let family = family(&parse(&rules.replace("FAULT", fault)), condition);
    let verdict = verdict(&family, "c", &Settings { budget, ..Settings::default() });
    assert!(!matches!(verdict, Ok(Verdict::Proved(_))), "{rules}\n{fault}");
}

const TRACK: &str = "param t = 1\nposition x\nmove x -> u for u < x\nclaim c: grundy == x\n";
const DIVISOR: &str =
    "param m = 2\nposition x\nmove x -> x - s for 1 <= s < m\nclaim c: grundy == x % m\n";

#[test]
fn one_wrong_member_above_a_million_spoils_the_proof() {
    let rules = TRACK.replace("u < x", "u < x if not (FAULT and u == 2)");
    is_spoilt(&rules, "t >= 1", "t == 1000003");
    is_spoilt(&format!("{DIVISOR}move x -> x - m if FAULT"), "m >= 1", "m == 1000003");
}

#[test]
fn a_fault_from_fifty_piles_on_spoils_the_proof() {
    let claim = "claim c: grundy == nimsum(pile)";
    let twice = "move pile[0], pile[1] -> pile[0] - 1, pile[1] - 1 if FAULT";
    is_spoilt(&format!("{NIM}{twice}\n{claim}"), "n >= 2", "n >= 50");
    let crowded = NIM.replace("u < pile[0]", "u < pile[0] if not FAULT");
    is_spoilt(&format!("{crowded}{claim}"), "n >= 1", "count(p > 0 for p in pile) >= 50");
}

/// The move that never ends keeps conditions 2 to 4, so only the measure can tell.
#[test]
fn one_member_in_which_play_need_not_end_spoils_the_proof() {
    let up = "move x -> x + 1 if FAULT";
    is_spoilt(&format!("{TRACK}{up}"), "t >= 1", "t == 1000003");
    is_spoilt(&format!("{DIVISOR}{up}"), "m >= 1", "m == 1000003");
    is_spoilt(&format!("{}{up}", TRACK.replace("c:", "c: x < t implies")), "t >= 1", "t == 1003");
    let steps = "param t = 1\nposition x\nmove x -> x - t\nclaim c: P iff N(x + t)\n";
    is_spoilt(&format!("{steps}move x -> x + t if FAULT"), "t >= 1", "t == 1000003");
    let up = "move pile[0] -> pile[0] + 1 if FAULT\nclaim c: grundy == nimsum(pile)";
    is_spoilt(&format!("{NIM}{up}"), "n >= 1", "n == 1003");
}
