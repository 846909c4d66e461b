//! What the tests share.

use std::fs;

use grundy_base::Int;
use grundy_kernel::{Proof, Proved, Solution};
use grundy_language::{Claim, Evaluator, RuleFile};
use grundy_prover::{Counterexample, Report, Validity, Verdict, prove_as_claimed, verify};
use grundy_tables::{Range, Settings};

pub fn parse(text: &str) -> RuleFile {
    RuleFile::parse("test", text.as_bytes(), &[]).unwrap_or_else(|error| panic!("{text}\n{error}"))
}

/// A game of the catalogue, such as `nim` or `nim n=4`.
pub fn game(name: &str) -> RuleFile {
    let mut words = name.split(' ');
    let path = format!("{}/../../games/{}.game", env!("CARGO_MANIFEST_DIR"), words.next().unwrap());
    let overrides = words.map(|word| word.split_once('=').unwrap());
    let overrides: Vec<_> = overrides.map(|(name, value)| (name.into(), value.into())).collect();
    RuleFile::parse(name, &fs::read(path).unwrap(), &overrides).unwrap()
}

/// The report on the file's claims. Whatever it calls proved has to pass `verify`.
pub fn report(file: &RuleFile) -> Report {
    let (claims, settings, text) = (&file.rules().claims, Settings::default(), file.text());
    let report =
        prove_as_claimed(file, claims, &settings).unwrap_or_else(|error| panic!("{text}\n{error}"));
    let pairs = claims.iter().zip(&report.verdicts);
    let proved: Vec<Claim> =
        pairs.filter(|(_, v)| matches!(v, Verdict::Proved(_))).map(|(c, _)| c.clone()).collect();
    assert_eq!(report.proved().is_some(), !proved.is_empty(), "{text}");
    if let Some(proof) = &proof(&report) {
        let validity = verify(file, &proved, proof, &settings);
        assert!(matches!(validity, Validity::Valid(_)), "{text}\n{validity:?}");
    }
    report
}

pub fn proof(report: &Report) -> Option<Proof> {
    report.proved().map(|proved| proved.proof().clone())
}

pub fn solution(file: &RuleFile) -> Solution {
    let report = report(file);
    let Some(Proof::Solved(solution)) = proof(&report) else {
        panic!("{}\n{report:?}", file.text())
    };
    solution
}

/// What the verifier makes of a solution alone.
pub fn verified(file: &RuleFile, solution: &Solution) -> Option<Proved> {
    match verify(file, &[], &Proof::Solved(solution.clone()), &Settings::default()) {
        Validity::Valid(proved) => Some(proved),
        Validity::Invalid(_) => None,
        Validity::Undecided(error) => panic!("{}\n{error}", file.text()),
    }
}

pub fn true_value(file: &RuleFile, position: &[Int]) -> Int {
    let value = grundy_tables::value(file.rules(), &[position.to_vec()], 0, &Settings::default());
    value.unwrap().grundy.into()
}

/// Every position of a small range, with its value.
pub fn rows(file: &RuleFile, cells: f64) -> Vec<(Vec<Int>, Int)> {
    let (range, mut rows) = (Range::with_cells(file.rules(), cells).unwrap(), Vec::new());
    let table = grundy_tables::table(file.rules(), &range, None, &Settings::default()).unwrap();
    let listed = table.for_each_row(|position, value| {
        rows.push((position.iter().map(|&x| Int::from(x)).collect(), value.into()));
        grundy_base::Result::Ok(())
    });
    listed.unwrap();
    rows
}

pub fn holds(file: &RuleFile, claim: &Claim, position: &[Int]) -> bool {
    let (settings, mut oracle) = (Settings::default(), |other: &[Int]| Ok(true_value(file, other)));
    let evaluator = Evaluator::new(position, &settings.budget);
    evaluator.with_values(file.rules(), &mut oracle).truth(&claim.condition).unwrap()
}

pub fn confirm(file: &RuleFile, claim: &Claim, found: &Counterexample) {
    let (value, context) =
        (true_value(file, &found.position), format!("{}\n{found:?}", file.text()));
    assert!(!holds(file, claim, &found.position), "{context}");
    assert!(found.lost.is_none_or(|lost| lost == value.is_zero()), "{context}");
    assert!(found.grundy.as_ref().is_none_or(|grundy| *grundy == value), "{context}");
}
