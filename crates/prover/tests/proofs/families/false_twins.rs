//! Each kind of obligation has a false twin: a proof in which it is the one that fails.

use grundy_automata::Listing;
use grundy_base::Budget;
use grundy_kernel::{BINARY, Kind, Proof, Reach, Reading, Solution, Step, Theory};
use grundy_language::{Claim, Family};
use grundy_prover::{Validity, Verdict, verify_family};
use grundy_tables::Settings;

use super::{by_summaries, divisors, family, named, one_game, verdict};
use crate::support::parse;

const NONE: [&str; 0] = [];

/// The automaton of a relation between these tracks.
fn automaton(tracks: &str, relation: &str) -> Listing {
    let (file, budget) = (parse(&format!("position {tracks}")), Budget::default());
    let mut theory = Theory::new(file.rules(), BINARY, &budget);
    let condition = file.condition("", relation).unwrap().negated();
    let denial = theory.obligations(&Step::Claim(Claim { name: String::new(), condition }));
    theory.lend(denial.unwrap().pop().unwrap().violation).unwrap().listing()
}

fn is_valid(family: &Family, by: &str, proof: &Proof) -> bool {
    let validity = verify_family(family, &divisors(by), &[named("c")], proof, &Settings::default());
    matches!(validity, Validity::Valid(_))
}

/// The names of the false obligations of a proof of claim `c`. The verifier has to agree.
fn broken(family: &Family, by: &str, proof: &Proof) -> Vec<String> {
    let (game, budget, mut names) = (one_game(family, by).unwrap(), Budget::default(), Vec::new());
    let steps = proof.steps(&game, &[game.state(&named("c")).unwrap()], &budget).unwrap();
    let mut theory = Theory::new(game.rules(), BINARY, &budget);
    for step in [Step::Positions(Reading::AsWritten)].into_iter().chain(steps) {
        for obligation in theory.obligations(&step).unwrap() {
            if theory.is_satisfiable(obligation.violation).unwrap() {
                names.push(obligation.name);
            }
        }
    }
    names.dedup();
    assert_eq!(is_valid(family, by, proof), names.is_empty(), "{names:?}");
    names
}

/// The game on `x` and `y` for all `t`, with a solution on a part that has the value in `v`.
fn on_part(rules: &str, part: &str, kind: Kind, relation: &str) -> Vec<String> {
    let claim = if rules.contains("claim") { "" } else { "claim c: t >= 0" };
    let family = family(&parse(&format!("param t = 1\nposition x, y\n{rules}\n{claim}")), "t");
    let measure = vec!["x + y".to_owned()];
    let solution = Solution { measure, kind, automaton: automaton("t, x, y, v", relation) };
    broken(&family, "", &Proof::Part { part: automaton("t, x, y", part), solution })
}

#[test]
fn a_move_that_leaves_the_part_must_be_answered() {
    let nim = "unordered x, y\nmove take: x -> u for u < x";
    for (kind, zero) in [(Kind::Value, "v == 0"), (Kind::Outcome, "t >= 0")] {
        assert_eq!(on_part(nim, "x == y", kind, zero), NONE);
        assert_eq!(on_part(nim, "x == y and x != t", kind, zero), ["take_is_answered"]);
    }
    // Under misère play the end has the value 1, so it needs an answer only from that value.
    let misere = "misere\nlegal y == 0\nmove take: x -> x - 1";
    assert_eq!(on_part(misere, "x == 1", Kind::Value, "v == 0"), NONE);
    let short = format!("{misere}\nmove clear: x -> 0 if x == 2");
    assert_eq!(on_part(&short, "x in {1, 2}", Kind::Value, "v == x - 1"), ["clear_is_answered"]);
}

#[test]
fn a_sum_must_stay_in_the_part() {
    let rules = "legal y == 0\nmove split: x -> x - 1 plus x - 1";
    assert_eq!(on_part(rules, "x <= t", Kind::Value, "v == (x > 0)"), NONE);
    assert_eq!(on_part(rules, "x == t", Kind::Value, "v == 0"), ["split_stays"]);
}

#[test]
fn the_part_must_be_symmetric() {
    let step = "unordered x, y\nmove x, y -> 0, 0 if x + y > 0";
    let with = |part| on_part(step, part, Kind::Outcome, "x + y == 0");
    assert_eq!(with("x + y <= t"), NONE);
    assert_eq!(with("x <= y"), ["part_is_symmetric"]);
}

#[test]
fn a_claim_must_not_ask_outside_the_part() {
    let with = |claim: &str| {
        let rules = format!("legal y == 0\nmove x -> u for u < x\nclaim c: {claim}");
        on_part(&rules, "x <= t", Kind::Outcome, "x == 0")
    };
    assert_eq!(with("x < t implies N(x + 1, 0)"), NONE);
    assert_eq!(with("x <= t implies N(x + 1, 0)"), ["claim_c_is_defined"]);
    assert_eq!(with("x > t implies N"), ["claim_c_is_defined"]);
}

/// The game on `x`, which is `q * m + r`, with a solution whose value is `w * m + v`.
fn divided(condition: &str, rules: &str, kind: Kind, relation: &str) -> Vec<String> {
    let claim = if rules.contains("claim") { "" } else { "claim c: x >= 0" };
    let family = family(&parse(&format!("param m = 2\nposition x\n{rules}\n{claim}")), condition);
    let automaton = automaton("m, r, q, v, w", relation);
    broken(&family, "x: m", &Proof::Solved(Solution { measure: vec!["x".into()], kind, automaton }))
}

#[test]
fn a_divided_value_is_ordered_by_its_quotient_and_has_a_true_remainder() {
    let nim = |relation| divided("m >= 1", "move take: x -> u for u < x", Kind::Divided, relation);
    assert_eq!(nim("v == r and w == q"), NONE);
    assert_eq!(nim("v == r and w == 2 * q"), ["smaller_values_are_reached"]);
    assert_eq!(nim("v == r and w == min(q, 9)"), ["take_changes_the_value"]);
    // Every position but 0 is given the remainder 1, which is none for m = 1.
    let clear = |condition| {
        divided(condition, "move x -> 0 if x > 0", Kind::Divided, "v == (r + q > 0) and w == 0")
    };
    assert_eq!(clear("m >= 2"), NONE);
    assert_eq!(clear("m >= 1"), ["value_is_divided"]);
}

#[test]
fn a_divisor_must_be_positive() {
    // Otherwise the member with m = 0, in which the claim is false, would have no positions.
    let still = |condition| divided(condition, "claim c: m > 0", Kind::Outcome, "m >= 0");
    assert_eq!(still("m >= 1"), NONE);
    assert_eq!(still("m"), ["legal_is_defined"]);
}

#[test]
fn steps_beyond_the_quotient_must_make_no_difference() {
    let with = |line: &str| {
        let rules = format!("move take: x -> x - m * k for 1 <= k <= x\n{line}");
        divided("m >= 1", &rules, Kind::Value, "v == q")
    };
    assert_eq!(with("claim c: any(m * k == x - x % m for k <= x)"), NONE);
    // For x = 1 and m = 2 no such k is within the bound.
    let far = "claim c: m > 1 and x > 0 implies any(m * k > x + 2 * m for k <= x)";
    assert_eq!(with(far), ["claim_c_is_defined"]);
    let far = "move far: x -> 0 for k <= x if m * k > x + 2 * m and x >= m";
    assert_eq!(with(far), ["move_far_is_defined"]);
}

#[test]
fn induction_needs_a_measure_and_every_case() {
    let with = |lines: &str, measure: &str, [recursion, hypothesis]: [usize; 2]| {
        let file = parse(&format!("param t = 1\nposition x\nmove take: x -> x - t\n{lines}"));
        let (measure, reach) = (vec![measure.to_owned()], Reach { recursion, hypothesis });
        broken(&family(&file, "t >= 1"), "", &Proof::Induction { measure, reach })
    };
    let period = "move far: x -> x - 3 * t\nclaim c: P iff N(x + t)";
    assert_eq!(with(period, "x", [2, 2]), NONE);
    assert_eq!(with(period, "x", [0, 0]), ["claim_c"]);
    assert_eq!(with("claim c: P iff N(x + t) or x == 1000003", "x", [2, 2]), ["claim_c"]);
    assert_eq!(with("claim c: P iff P(x + t)", "x", [2, 2]), ["claim_c"]);
    assert_eq!(with("misere\nclaim c: x < t implies P", "x", [1, 1]), ["claim_c"]);
    assert_eq!(with("claim c: P(x - 1) or N(x - 1)", "x", [1, 1]), ["claim_c_is_defined"]);
    // No values at all meet the recursion where a move leads nowhere else, so anything would follow.
    let endless = "move stay: x -> x\nclaim c: P and N";
    assert_eq!(with(endless, "x", [1, 1]), ["stay_lowers_the_measure"]);
    assert_eq!(with("claim c: P iff N(x + t)", "x - 1", [1, 1]), ["measure_is_natural"]);
}

#[test]
fn a_tuple_without_a_value_is_no_position() {
    let with = |result: &str, claim: &str| {
        let rules =
            format!("move x, y -> x - 1, {result} if y > 0\nclaim c: y > 0 or y == 0 and {claim}");
        let file = parse(&format!("param t = 1\nposition x, y\n{rules}"));
        let (measure, reach) = (vec!["x".to_owned()], Reach { recursion: 1, hypothesis: 1 });
        broken(&family(&file, "t"), "", &Proof::Induction { measure, reach })
    };
    for result in ["y & (y - 1)", "y xor (y - 1)", "2 ** v2(y)", "6 // (2 * (y > 0))"] {
        assert_eq!(with(result, "P"), NONE, "{result}");
        assert_eq!(with(result, "(x > 99999 implies N)"), ["claim_c"], "{result}");
    }
}

#[test]
fn a_coordinate_is_divided_only_once() {
    let family = family(&parse("param m = 3\nposition x\nclaim c: x % m == 0"), "m >= 1");
    for by in ["x: 1; (x % 1): m", "x: 1; (x // 1): m", "x: 1; x: m"] {
        let error = one_game(&family, by).unwrap_err();
        assert!(error.message().contains("is no coordinate, or is divided twice"), "{error}");
        assert!(!is_valid(&family, by, &Proof::Arithmetic));
    }
}

const NIM: &str = "unordered pile\nmove take: pile[0] -> u for u < pile[0]\n";
const BOUTON: &str = "claim c: grundy == nimsum(pile)";
/// Its automata are much smaller.
const CLEAR: &str = "unordered pile\nmove take: pile[0] -> 0 if pile[0] > 0\n";
const PARITY: &str = "claim c: grundy == odd";

fn piles(rules: &str, measure: &[&str]) -> (Family, Proof) {
    let start = "param n = 3\nposition pile[n]\ndef odd = nimsum(p > 0 for p in pile)";
    let family = family(&parse(&format!("{start}\n{rules}")), "n >= 1");
    let proof = by_summaries(&one_game(&family, "").unwrap(), measure, u64::MAX).unwrap();
    (family, proof)
}

fn summarised(rules: &str) -> Vec<String> {
    let (family, proof) = piles(rules, &["sum(pile)"]);
    broken(&family, "", &proof)
}

#[test]
fn every_invariant_must_start_and_survive() {
    let (family, proof) = piles(&format!("{NIM}{BOUTON}"), &["sum(pile)"]);
    assert_eq!(broken(&family, "", &proof), NONE);
    let Proof::Summary(hints) = proof else { unreachable!() };
    let with = |place: usize, invariant| {
        let mut hints = hints.clone();
        hints.invariants[place] = invariant;
        broken(&family, "", &Proof::Summary(hints))
    };
    // Each has `n` and two accumulators, and that of the useless piles also a value and a summary.
    let (short, long) = ("n, a, b", "n, v, c, d, a, b");
    let names =
        ["ending_summaries", "solving_summaries", "solving_useless_beside_0", "claim_summaries"];
    for (place, name) in names.into_iter().enumerate() {
        let tracks = if name.contains("useless") { long } else { short };
        assert_eq!(with(place, automaton(tracks, "n < 0")), [format!("{name}_start")]);
        assert_eq!(with(place, automaton(tracks, "a + b == 0"))[0], format!("{name}_step"));
    }
    assert_eq!(with(2, automaton(long, "n >= 0")), ["solving_smaller_values_are_reached"]);
}

#[test]
fn a_summary_must_be_natural_and_all_else_defined() {
    let with = |lines: &str| summarised(&format!("{CLEAR}claim s: grundy == odd\n{lines}"));
    // Otherwise no summary would stand for an empty pile.
    assert_eq!(with("claim c: min(p - 1 for p in pile) >= 0"), ["claim_folds_are_natural"]);
    assert_eq!(with("claim c: max(2 // (p % 2) for p in pile) >= 0")[0], "claim_folds_is_defined");
    assert_eq!(
        with("claim c: sum(0 for p in pile if 2 // (p % 2) > 0) == 0")[0],
        "claim_folds_is_defined"
    );
    assert_eq!(with("claim c: n > 1 or pile[1] >= 0"), ["claim_c_is_defined"]);
    assert_eq!(with("claim c: grundy != 1 or n != 50"), ["claim_c"]);
    let with = |line: &str| summarised(&format!("{CLEAR}{line}\n{PARITY}"));
    assert_eq!(with("move m: pile[1] -> 0 if pile[1] > 0"), ["solving_move_m_is_defined"]);
    let twice = "move m: pile[0], pile[i] -> 0, pile[i] for i < n if pile[0] > 0";
    assert!(with(twice).contains(&"solving_move_m_is_defined".to_owned()));
    assert_eq!(
        with("legal 2 // (n % 2) > 0"),
        ["solving_legal_is_defined", "claim_legal_is_defined"]
    );
}

/// Each is undefined where all piles are empty, although another part of it is true there.
#[test]
fn a_summary_hides_no_error_by_its_order() {
    let with =
        |claim: &str| summarised(&format!("{CLEAR}claim s: grundy == odd\nclaim c: {claim}"));
    let least = "min(q for q in pile if q > 0)";
    for claim in [
        format!("any([p >= {least} for p in pile], max(pile) == 0)"),
        format!("not all([p < {least} for p in pile], max(pile) > 0)"),
        format!("any({least} > 0, [p >= 0 for p in pile])"),
        format!("any({{[p >= 0 for p in pile], [p >= {least} for p in pile]}})"),
        format!("any({{max(pile) == 0, {least} > 0, [p > 0 for p in pile]}})"),
        format!("0 in {{0, [p % 2 + (p == {least}) for p in pile]}}"),
    ] {
        assert_eq!(with(&format!("max(pile) > 0 implies {claim}")), NONE, "{claim}");
        assert_eq!(with(&claim)[0], "claim_c_is_defined", "{claim}");
    }
}

#[test]
fn play_must_end_on_any_number_of_piles() {
    let with = |line: &str, measure: &[&str]| {
        let (family, proof) = piles(&format!("{CLEAR}{line}\n{PARITY}"), measure);
        broken(&family, "", &proof)
    };
    assert_eq!(with("", &["max(pile)"]), ["ending_take_lowers_the_measure"]);
    assert_eq!(with("", &["sum(pile) - 1"]), ["ending_measure_is_natural"]);
    assert_eq!(with("", &["sum(pile)", "(n - 2) | 1"])[0], "ending_measure_is_defined");
    let up = "move up: pile[0] -> 1 if pile[0] == 0 and n == 50";
    assert_eq!(with(up, &["sum(pile)"]), ["ending_up_lowers_the_measure"]);
}

#[test]
fn the_solution_must_be_the_mex_on_any_number_of_piles() {
    let clear = |claim: &str| summarised(&format!("{CLEAR}claim c: {claim}"));
    let (kept, missed) =
        (["solving_take_changes_the_value"], ["solving_smaller_values_are_reached"]);
    assert_eq!(summarised("claim c: grundy == -(n == 5)")[0], "solving_some_value");
    assert_eq!(clear("grundy == (if n < 5 then odd else 0)"), kept);
    assert_eq!(clear("P iff odd == 0 or n == 5"), kept);
    assert_eq!(clear("grundy == odd + (n == 5)"), missed);
    assert_eq!(clear("P iff odd == 0 and n != 5"), missed);
    let ended = ["solving_the_end_has_value_1"];
    assert_eq!(summarised(&format!("misere\n{CLEAR}{PARITY}")), ended);
    assert_eq!(summarised(&format!("misere\n{CLEAR}claim c: P iff odd == 0")), ended);

    assert_eq!(clear("odd == 0 implies P"), NONE);
    assert_eq!(clear("odd == 0 and all(p > 0 for p in pile) implies P"), missed);
}

#[test]
fn piles_that_are_not_unordered_keep_their_places() {
    let from = |binder: &str| {
        summarised(&format!("move pile[i] -> 0 for {binder} if pile[i] > 0\n{PARITY}"))
    };
    assert_eq!(from("i < n"), NONE);
    for binder in ["i < 1", "i < min(n, 5)", "1 <= i < n"] {
        assert_eq!(from(binder), ["solving_smaller_values_are_reached"]);
    }
}

#[test]
fn every_member_needs_a_proof_of_its_own() {
    let file = parse(
        "param m = 1\nposition x\nmove x -> x - m\nlegal x * m < 40\nclaim c: P iff x // m % 2 == 0",
    );
    let [few, more, all] = ["1 <= m <= 3", "1 <= m <= 4", "m >= 1"].map(|own| family(&file, own));
    let Ok(Verdict::Proved(proved)) = verdict(&few, "c", &Settings::default()) else { panic!() };
    let Proof::Members(proofs) = proved.proof() else { panic!("{:?}", proved.proof()) };
    assert!(!is_valid(&more, "", proved.proof()) && !is_valid(&all, "", proved.proof()));
    for place in 0..proofs.len() {
        let mut proofs = proofs.clone();
        proofs[place].1 = Proof::Arithmetic;
        assert!(!is_valid(&few, "", &Proof::Members(proofs.clone())));
        proofs.remove(place);
        assert!(!is_valid(&few, "", &Proof::Members(proofs)));
    }
    let twin = parse(&format!("{} or m == 2 and x == 19", file.text()));
    assert!(!is_valid(&family(&twin, "1 <= m <= 3"), "", proved.proof()));
}
