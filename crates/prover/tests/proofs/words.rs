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
    assert_refuted(rules, "all((x - 1) % 2 ** i != 99999 for i < x)", &[100_000]);
    // True, but only because `i` ends at x. Without that end it would be false.
    let beyond = verdict(rules, "all(2 ** i != 64 * x for i <= x) or x > 9 or x == 8");
    assert!(matches!(beyond, Verdict::Undecided { .. }), "{beyond:?}");
    let rules = "position x \n move x -> 0 for i <= x if x > 0 and 2 ** i > 9999 * x";
    let far = verdict(rules, "x > 17 or P");
    assert!(matches!(far, Verdict::Undecided { .. }), "{far:?}");
}
