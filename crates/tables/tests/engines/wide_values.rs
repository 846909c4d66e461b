//! Values that outgrow 8 and 16 bits, against known formulas.

use grundy_base::Int;
use grundy_language::RuleFile;
use grundy_tables::{Range, check, stats};

use crate::support::{TUNED, catalogue, rows, settings};

fn follows(file: &RuleFile, max: &[u64], positions: usize, formula: impl Fn(&[u64]) -> u64) {
    let rules = file.rules();
    let range = Range::new(rules, max.to_vec()).unwrap();
    let by = file.number("--by", "grundy").unwrap();
    for (engine, threads) in TUNED {
        let settings = settings(engine, threads);
        let rows = rows(rules, &range, &settings).unwrap();
        assert_eq!(rows.len(), positions);
        assert_eq!(rows.iter().find(|(position, value)| *value != formula(position)), None);

        let largest = rows.iter().map(|row| row.1).max().unwrap();
        let counted = stats(rules, &range, &by, None, &settings).unwrap();
        assert_eq!(counted.rows.last().unwrap().0, Int::from(largest));
        let checked = check(rules, &range, &rules.claims, &settings).unwrap();
        assert_eq!(checked.claims[0].counterexample, None);
    }
}

fn nim(piles: u32) -> RuleFile {
    catalogue("nim", &[("n".to_owned(), piles.to_string())])
}

#[test]
fn one_pile_of_nim_passes_16_bits() {
    follows(&nim(1), &[70_000], 70_001, |pile| pile[0]);
}

#[test]
fn two_piles_of_nim_pass_8_bits() {
    follows(&nim(2), &[300, 300], 301 * 302 / 2, |pile| pile[0] ^ pile[1]);
}

#[test]
fn values_that_are_looked_up_pass_16_bits() {
    let text = "position n\nmove n -> u for u < n\nmove n -> n // 2 if n > 0\nclaim grundy == n";
    let file = RuleFile::parse("halves.game", text.as_bytes(), &[]).unwrap();
    follows(&file, &[70_000], 70_001, |n| n[0]);
}

#[test]
fn sums_in_laskers_nim_pass_8_bits() {
    follows(&catalogue("lasker", &[]), &[1_100], 1_101, |n| match (n[0], n[0] % 4) {
        (0, _) => 0,
        (n, 0) => n - 1,
        (n, 3) => n + 1,
        (n, _) => n,
    });
}
