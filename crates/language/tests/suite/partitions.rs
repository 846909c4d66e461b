//! `partition`, `conjugate`, and the functions of number theory.

use grundy_base::{Budget, Int, Remedy, Result};
use grundy_language::{Evaluator, RuleFile};

use crate::ints;

const ROWS: &str = "param n = 4\nposition row[n]\npartition row\n";

fn parse(text: &str) -> Result<RuleFile> {
    RuleFile::parse("test.game", text.as_bytes(), &[])
}

fn at(position: &[i64], text: &str) -> Result<Int> {
    let expr = parse(ROWS)?.number("--by", text)?;
    Evaluator::new(&ints(position), &Budget::default()).number(&expr)
}

/// The list as the digits of one number, after a 1.
fn digits(position: &[i64], list: &str) -> Result<String> {
    let text = format!(
        "10 ** len({list}) + sum({list}[i] * 10 ** (len({list}) - 1 - i) for i < len({list}))"
    );
    Ok(at(position, &text)?.to_string()[1..].to_owned())
}

#[test]
fn partitions_are_typed_without_zeros() {
    let read = |rules: &str, tuple: &[i64]| {
        parse(rules)?.rules().position(&ints(tuple), &Budget::default())
    };
    assert_eq!(read(ROWS, &[3, 1]).unwrap(), ints(&[3, 1, 0, 0]));
    assert_eq!(read(ROWS, &[]).unwrap(), ints(&[0; 4]));
    assert_eq!(read(ROWS, &[1, 0, 0, 0, 0, 0]).unwrap(), ints(&[1, 0, 0, 0]));
    let between = "position a, row[3], b\npartition row";
    assert_eq!(read(between, &[7, 2, 9]).unwrap(), ints(&[7, 2, 0, 0, 9]));
    assert!(read(between, &[7]).is_err());
    let longer = Remedy::SetParameter { name: "n".into(), value: "5".into() };
    assert_eq!(read(ROWS, &[1; 5]).unwrap_err().remedies(), [longer]);
    assert!(read(ROWS, &[1, 2]).unwrap_err().message().contains("do not increase"));
}

#[test]
fn the_statement_takes_one_ungrouped_array_and_leaves_the_word_free() {
    for rules in [
        "x\npartition x",
        "a[3]\npartition a[0]",
        "a[2], b[2]\npartition a, b",
        "a[2]\npartition a\nunordered a",
    ] {
        let error = parse(&format!("position {rules}")).err().unwrap();
        assert!(error.message().contains("partition"), "{error}");
    }
    let own = "position partition\nmove\npartition -> u for u <\npartition if\npartition > 0";
    assert!(parse(own).unwrap().rules().partition.is_none());
}

#[test]
fn conjugates_are_whole_or_undefined() {
    assert_eq!(digits(&[3, 1, 0, 0], "conjugate(row)").unwrap(), "2110");
    assert_eq!(digits(&[3, 1, 0, 0], "conjugate(conjugate(row))").unwrap(), "3100");
    assert_eq!(digits(&[6, 2, 0, 0], "conjugate([p for p in row if p > 0])").unwrap(), "221111");
    assert_eq!(digits(&[6, 2, 0, 0], "conjugate(row, 7)").unwrap(), "2211110");
    assert_eq!(digits(&[0; 4], "conjugate([3, 1])").unwrap(), "211");
    for cut in ["conjugate(row)[3]", "len(conjugate(row))", "any(p > 0 for p in conjugate(row))"] {
        assert!(at(&[5, 1, 0, 0], cut).unwrap_err().message().contains("does not fit"), "{cut}");
    }
    assert!(at(&[0; 4], "len(conjugate([row[0] - 1]))").is_err());
    // Whether the binder is expanded or not.
    for n in ["5", "row[0]"] {
        let text = format!("count(len(conjugate(q)) == q[0] for q in partitions({n}))");
        assert_eq!(at(&[5, 0, 0, 0], &text).unwrap(), Int::from(7));
    }
}

#[test]
fn number_theory_is_exact_or_refused() {
    let holds = |text: &str| assert_eq!(at(&[36, 0, 0, 0], text).unwrap(), Int::ONE, "{text}");
    holds("all(prime(k) iff len(divisors(k)) == 2 for 1 <= k <= 4000)");
    holds("not prime(0) and not prime(-7) and prime(2 ** 61 - 1) and prime(2 ** 64 - 59)");
    // Strong pseudoprimes to the first 4 and the first 11 primes.
    holds("not prime(3215031751) and not prime(3825123056546413051)");
    holds("sum(divisors(row[0])) == 91 and divisors(row[0])[4] == 6 and len(divisors(1)) == 1");
    holds("fibonacci(0) == 0 and fibonacci(1) == 1 and fibonacci(100) == 354224848179261915075");
    holds("all(fibonacci(k + 2) == fibonacci(k + 1) + fibonacci(k) for k < 200)");
    holds("count(m in [fibonacci(k) for k <= 2 * bit_length(m) + 1] for m <= 1000) == 16");
    for refused in ["prime(2 ** 64)", "len(divisors(2 ** 48 + 1))", "fibonacci(10 ** 7)"] {
        assert!(at(&[0; 4], refused).unwrap_err().message().contains("limit"), "{refused}");
    }
    assert!(at(&[0; 4], "len(divisors(row[0]))").is_err() && at(&[0; 4], "fibonacci(-1)").is_err());
    assert_eq!(
        parse("param S = divisors(6)\nposition x").unwrap().rules().parameters[0].value,
        "[1, 2, 3, 6]"
    );
}
