//! Binders over partitions and subsets.

use std::time::Duration;

use grundy_base::{Budget, ErrorKind, Int};
use grundy_language::Evaluator;

use crate::{evaluate, file, ints};

/// The value for `n`, which must be the same whether `n` is a coordinate or a constant.
fn value(text: &str, n: i64) -> Int {
    let found = evaluate(&file("position n"), text, &[n]).unwrap();
    let constant = file(&format!("param n = {n}\nposition x"));
    assert_eq!(evaluate(&constant, text, &[0]).unwrap(), found, "{text}");
    found
}

#[test]
fn partitions_are_counted_as_in_the_books() {
    let counts = [1, 1, 2, 3, 5, 7, 11, 15, 22, 30, 42, 56, 77];
    for (n, count) in (0..).zip(counts) {
        assert_eq!(value("count(true for q in partitions(n))", n), count.into());
        assert_eq!(value("count(true for k <= n, q in partitions(n, k))", n), count.into());
        for claim in [
            "all(sum(q) == n and all(p > 0 for p in q) for q in partitions(n))",
            "all(q[i] >= q[i + 1] for q in partitions(n), i < len(q) - 1)",
            "all(sum(q) == n and len(q) == k for k <= n + 1, q in partitions(n, k))",
            "all(count(true for q in partitions(n, k)) == count(q[0] == k for q in partitions(n))
                 for 1 <= k <= n)",
            // Euler's theorem.
            "count(len({q}) == len(q) for q in partitions(n))
             == count(all(p % 2 == 1 for p in q) for q in partitions(n))",
        ] {
            assert_eq!(value(claim, n), Int::ONE, "{claim} at {n}");
        }
    }
    assert_eq!(value("count(true for q in partitions(n))", 30), 5604.into());
}

#[test]
fn a_bound_list_is_a_list() {
    for (text, n, expected) in [
        ("count(true for q in partitions(n - 5))", 4, 0),
        ("count(true for q in partitions(n, -1))", 0, 0),
        ("count(true for q in partitions(n, 0))", 3, 0),
        ("count(true for q in partitions(n, 10 ** 30))", 3, 0),
        ("count(true for q in partitions(n, n - 2))", 5000, 2),
        ("count(2 in q for q in partitions(n))", 5, 3),
        ("sum(max(q) - min(q) for q in partitions(n, 2))", 7, 9),
        ("len([q for q in partitions(n)])", 4, 12),
        ("[q for q in partitions(n)][1]", 4, 3),
        ("sum(sorted(q)[0] for q in partitions(n))", 4, 9),
        ("count(true for q in partitions(n), s in subsets(q))", 3, 14),
        ("count(true for s in subsets([n, n, n]))", 1, 8),
        ("sum(s[0] for s in subsets([n, 1, 10]) if len(s) == 2)", 100, 201),
        ("count(all(s) for s in subsets([k < 2 for k < n]))", 4, 4),
        ("any(len(q) == 2 for q in partitions(n))", 127, 1),
        ("any(len(s) == 2 for s in subsets([k for k < n]))", 32, 1),
    ] {
        assert_eq!(value(text, n), expected.into(), "{text}");
    }
}

#[test]
fn a_long_loop_over_lists_keeps_the_time_limit() {
    let game = file("position n");
    let endless = game.number("--by", "count(true for q in partitions(n))").unwrap();
    let budget = Budget::new(1 << 20, Some(Duration::ZERO));
    let error = Evaluator::new(&ints(&[127]), &budget).number(&endless).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
}
