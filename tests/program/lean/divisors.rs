//! A parameter as a divisor.

use std::fs;

use super::{accepted, export, installed, lake};

#[test]
fn lean_accepts_a_divisor_and_rejects_another() {
    let rules = "param k = 2\nposition x\nmove x -> x - s for 1 <= s <= k\n\
                 claim value for all k >= 1: grundy == x % (k + 1)";
    if !installed() {
        return;
    }
    let project = accepted("prove -", rules, 2);
    let path = project.path().join("Statement.lean");
    let statement = fs::read_to_string(&path).unwrap();
    assert!(statement.contains("∀ k : Nat, k ≥ 1 →"), "{statement}");
    assert!(statement.contains("grundy ⟨x⟩ = x % (k + 1)"), "{statement}");

    fs::write(&path, statement.replace("= x % (k + 1)", "= x % (k + 2)")).unwrap();
    let output = lake(project.path(), &["build"]).unwrap_err();
    assert!(output.contains("error: Proof/") && !output.contains("error: Statement"), "{output}");
}

#[test]
fn lean_accepts_outcomes_by_a_multiple_of_the_divisor() {
    let rules = "param m = 2\nposition x\nmisere\nmove x -> x - m\n\
                 claim losing for all m >= 1: P iff x % (2 * m) >= m";
    if installed() {
        accepted("prove -", rules, 2);
    }
}

#[test]
fn what_lean_cannot_divide_is_named() {
    for (rules, cause) in [
        (
            "param a = 2\nparam b = 3\nposition x, y\nmove x -> x - a\nmove y -> y - b\n\
             claim value for all a >= 1, b >= 1: grundy == (x // a + y // b) % 2",
            "two different divisors",
        ),
        (
            "param k = 3\nposition x\nmove x -> x - s for 1 <= s < k - 1\n\
             claim value for all k >= 2: grundy == x % (k - 1)",
            "a divisor that is not a sum of parameters and a constant",
        ),
        (
            "param m = 3\nposition x\nmove x -> x - 1 if x % m > 0\n\
             claim value for all m >= 1: grundy == x % m % 2\n\
             claim low for all m >= 1: x < m implies grundy == x % 2",
            "may be far above the divisor",
        ),
    ] {
        // The certificate may have one member to fall back on.
        let message = export("prove -", rules)
            .map_or_else(|error| error.to_string(), |own| own.notes().concat());
        assert!(message.contains("does not cover") && message.contains(cause), "{message}");
    }
}
