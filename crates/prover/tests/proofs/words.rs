//! Claims in the words of the papers that they come from. Each has a false twin, which is true on
//! the small table that `prove` looks at first.

use grundy_base::Int;
use grundy_prover::{Verdict, prove};
use grundy_tables::Settings;

use crate::support::parse;

fn verdict(rules: &str, claim: &str) -> Verdict {
    let file = parse(&format!("{rules}\nclaim {claim}"));
    let last = &file.rules().claims[file.rules().claims.len() - 1..];
    prove(&file, last, &Settings::default()).unwrap().verdicts.remove(0)
}

fn assert_proved(rules: &str, claim: &str) {
    let found = verdict(rules, claim);
    assert!(matches!(found, Verdict::Proved(_)), "{claim}: {found:?}");
}

fn assert_refuted(rules: &str, claim: &str, position: &[u64]) {
    let (found, expected) = (verdict(rules, claim), position.iter().map(|&x| Int::from(x)));
    assert!(
        matches!(&found, Verdict::Refuted(at) if at.position.iter().cloned().eq(expected)),
        "{claim}: {found:?}"
    );
}

#[test]
fn ones_are_counted_up_to_a_constant() {
    // After arXiv:2205.11851.
    let rules = "position x, p \n legal p <= 1
                 move take: x -> x - t for 1 <= t <= ceil(x / 2)
                 move pass: p -> 0 if p == 1 and x > 0";
    assert_proved(rules, "p == 0 implies (P iff popcount(x + 2) == 1)");
    assert_refuted(rules, "p == 0 implies (P iff popcount(x + 2) in {1, 24})", &[(1 << 24) - 3, 0]);
}

#[test]
fn a_filtered_list_is_indexed() {
    // After arXiv:2411.07497.
    let rules = "param n = 4 \n position p[n] \n def at(i) = p[i % n]
        move one: p[i] -> u for i < n, u < p[i]
        move two: p[i], p[(i+d) % n] -> u, v for i < n, 1 <= d < n, u < at(i), v < at(i+d)
            if all(at(i+j) == 0 for 1 <= j < d)
        def live = [q for q in p if q > 0]";
    let claim = "P iff len(live) == 0 or len(live) == 3 and min(live) == max(live)
        or len(live) == 4 and live[0] == live[2] != live[1] == live[3]";
    assert_proved(rules, claim);
    assert_refuted(rules, &format!("{claim} != 64"), &[1, 64, 1, 64]);
}

#[test]
fn an_exponent_may_run_up_to_a_number() {
    let rules = "position x \n move x -> x - 2 ** i for i <= x";
    assert_proved(rules, "grundy == x % 3");
    assert_proved(rules, "any(x % 2 ** i == x for i <= x)");
    assert_refuted(rules, "x < 5000 or all((x - 1) % 2 ** i != 99999 for i < x)", &[100_000]);
    // True, but only because `i` ends at x. Without that end it would be false.
    let beyond = verdict("position x", "x > 9 or x == 8 or all(2 ** i != 64 * x for i <= x)");
    assert!(matches!(beyond, Verdict::Undecided { .. }), "{beyond:?}");
    let rules = "position x \n move x -> 0 for i <= (if x < 18 then x else 0) if x > 0 and 2 ** i > 9999 * x";
    let far = verdict(rules, "x > 17 or P");
    assert!(matches!(far, Verdict::Undecided { .. }), "{far:?}");
}

const NIM: &str =
    "position x, y \n unordered x, y \n move x -> u for u < x \n claim grundy == x xor y";

#[test]
fn a_value_is_the_mex_of_those_of_the_options() {
    assert_proved(NIM, "grundy == mex(grundy(o) for o in options)");
    assert_refuted(NIM, "y < 5000 or grundy == mex(grundy(u, y) for u < x)", &[0, 5000]);
    let rules = "position n \n move n -> n - s for s in {1, 3, 4}
                 claim grundy == [0, 1, 0, 1, 2, 3, 2][n % 7]";
    assert_proved(rules, "n >= 4 implies grundy == mex(grundy(n - s) for s in {1, 3, 4})");
    assert_refuted(rules, "n < 5000 or grundy == mex(grundy(n - 1), grundy(n - 4))", &[5003]);
}

#[test]
fn another_position_has_options() {
    assert_proved(NIM, "(y, x) in options(y + 1, x)");
    assert_proved(NIM, "P implies all(any(P(q) for q in options(o)) for o in options)");
    assert_proved(NIM, "len(options(0, 3)) == 3");
    assert_refuted(NIM, "y < 5000 or (x, y) in options(x + 1, y + 1)", &[0, 5000]);
    let file = parse(&format!("{NIM} \n claim y < 5000 or (0, 0) not in options(x - 1, y + 1)"));
    let error = prove(&file, &file.rules().claims, &Settings::default()).unwrap_err();
    assert!(error.message().contains("options of what is no position"), "{error}");
}

#[test]
fn claims_range_over_all_numbers() {
    assert_proved(NIM, "all(N(x, y + k) for k > 0)");
    assert_proved(NIM, "any(grundy(x, k) == y for k >= 0)");
    assert_refuted(NIM, "any(P(x, k) for k > y)", &[0, 0]);
    assert_refuted(NIM, "all(grundy(x, k) != 10 ** 6 for k >= 0)", &[0, 0]);
    let halving = "position n \n move n -> n - t for 1 <= t <= n // 2";
    assert_proved(halving, "P iff any(n == 2 ** k - 1 for k >= 0)");
    assert_refuted(halving, "P iff any(n == 2 ** k - 1 for k >= 0 if k != 30)", &[(1 << 30) - 1]);
    let finite = "position n \n legal n < 5 \n move n -> n - 1";
    assert_proved(finite, "P iff any(n == 2 * k for k >= 0)");
    assert_refuted(finite, "all(k != 5000 + n for k >= 0)", &[0]);
    // False beyond the numbers that a table tries, so no table is evidence.
    let open = verdict(finite, "all(k * k != 10 ** 8 + n for k >= 0)");
    assert!(matches!(open, Verdict::Undecided { checked: None, .. }), "{open:?}");
}

#[test]
fn a_claim_about_all_numbers_keeps_no_table_from_the_others() {
    let file = parse("position n \n claim all(k >= 0 for k >= n) \n claim n * n != 49");
    let verdicts = prove(&file, &file.rules().claims, &Settings::default()).unwrap().verdicts;
    assert!(matches!(verdicts[..], [Verdict::Proved(_), Verdict::Refuted(_)]), "{verdicts:?}");
}

#[test]
fn a_move_applies_all_round_a_circle() {
    // CN(4, 2) of Dufour and Heubach, arXiv:1211.0091.
    let rules = "position p[4] \n cyclic p
        move p[0], p[1] -> u, v for u <= p[0], v <= p[1] if u + v < sum(p[:2])";
    assert_proved(rules, "P iff p[0] == p[2] and p[1] == p[3]");
    assert_refuted(rules, "P iff p[0] == p[2] and p[1] == p[3] != 64", &[0, 64, 0, 64]);
}
