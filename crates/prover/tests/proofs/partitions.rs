//! Partitions and number theory: proved where automata can follow, and else checked on a range.

use grundy_prover::Verdict;

use crate::support::{confirm, parse, report};

#[test]
fn true_claims_are_proved_and_their_false_twins_refuted() {
    let rows = "position row[3]\npartition row\ndef far = row[2] > 10 ** 9\nclaim";
    for (claim, twin) in [
        ("row[0] >= row[2]", "far implies row[0] > row[2]"),
        (
            "conjugate([p % 4 for p in row], 3)[0] == count(p % 4 > 0 for p in row)",
            "far implies conjugate([p % 4 for p in row], 3)[1] == count(p % 4 > 0 for p in row)",
        ),
        ("prime(row[0] % 6) iff row[0] % 6 in {2, 3, 5}", "far implies prime(row[0] % 3 + 2)"),
        ("fibonacci(row[0] % 7) <= 8", "far implies fibonacci(row[0] % 8) <= 8"),
        (
            "2 in divisors(row[0] % 4 + 1) iff row[0] % 2 == 1",
            "far implies 3 not in divisors(row[0] % 4 + 1)",
        ),
    ] {
        let verdict = report(&parse(&format!("{rows} {claim}"))).verdicts.remove(0);
        assert!(matches!(verdict, Verdict::Proved(_)), "{claim}: {verdict:?}");
        let file = parse(&format!("{rows} {twin}"));
        let Verdict::Refuted(found) = &report(&file).verdicts[0] else { panic!("{twin} is false") };
        confirm(&file, &file.rules().claims[0], found);
    }
}

#[test]
fn what_no_automaton_follows_is_named_and_checked_on_a_range() {
    for (rules, name) in [
        ("position r[9]\npartition r\nclaim prime(r[0]) implies r[0] > 1", "`prime`"),
        (
            "position n\nmove n -> plus(q) for q in partitions(n) if len(q) > 1\nclaim grundy <= n",
            "`partitions`",
        ),
    ] {
        let Verdict::Undecided { reason, checked } = &report(&parse(rules)).verdicts[0] else {
            panic!("no automaton can tell: {rules}")
        };
        assert!(reason.message().contains(name), "{reason}");
        assert!(checked.as_ref().is_some_and(|checked| checked.positions > 5), "{rules}");
    }
}
