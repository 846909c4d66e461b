//! The real MONA on true and false exports.

use std::io::{self, Write};
use std::process::Command;
use std::{env, fs, thread};

use grundy_base::ErrorKind;
use grundy_kernel::Proof;
use grundy_prover::export::Source;
use grundy_prover::export::mona;

use crate::cases::{self, CATALOGUE, Case, FINITE, PLAY};
use crate::families;

/// Whether MONA is installed. If not, the test says so in the way of the test harness.
fn installed() -> bool {
    let found = Command::new("mona").output().is_ok();
    if !found {
        assert!(env::var_os("CI").is_none_or(|ci| ci.is_empty()), "CI needs the program `mona`");
        let test = thread::current().name().unwrap_or("mona").to_owned();
        // Unlike `eprintln!`, this is not captured.
        let line = format!("\ntest {test} ... ignored, needs mona\n");
        io::stderr().write_all(line.as_bytes()).unwrap();
    }
    found
}

fn check(case: &Case) {
    let script = mona(&case.statements, &case.heading).unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, &script).unwrap();
    let output = Command::new("mona").arg("-q").arg(file.path()).output().unwrap();
    let answer = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success(), "{}: {}\n{answer}", case.label, output.status);

    // A satisfying example follows the counter-example, and may have any flags.
    let valid = answer.starts_with("Formula is valid");
    assert!(valid || answer.starts_with("A counter-example"), "{}: {answer}", case.label);
    let flags = answer.split("A satisfying example").nth(usize::from(valid)).unwrap();
    let flags = flags.lines().filter_map(|line| line.strip_prefix("holds_")?.split_once(" = "));
    let answers: Vec<_> =
        flags.map(|(name, flag)| (name.to_owned(), valid || flag == "true")).collect();
    assert_eq!(valid, answers.iter().all(|(_, holds)| *holds), "{}", case.label);
    case.judge(&answers);
}

fn check_all(cases: impl IntoIterator<Item = Case>) {
    if installed() {
        cases.into_iter().for_each(|case| check(&case));
    }
}

fn catalogue(source: Source) -> impl Iterator<Item = Case> {
    CATALOGUE.iter().map(move |(game, set)| {
        let file = cases::parse(&cases::rules(game), set);
        Case::new(&format!("{game} {set}"), &file, &cases::proof(&file), source)
    })
}

#[test]
fn accepts_the_catalogue_by_its_formulas() {
    check_all(catalogue(Source::Claims));
}

#[test]
fn accepts_the_catalogue_by_its_automata() {
    check_all(catalogue(Source::Automaton));
}

#[test]
fn accepts_a_proof_by_exhaustion() {
    assert_eq!(cases::proof(&cases::parse(FINITE, "")), Proof::Exhaustion);
    check_all(cases::proved("finite", FINITE, ""));
}

#[test]
fn accepts_options_misere_values_and_remoteness() {
    check_all(cases::proved("play", PLAY, ""));
}

#[test]
fn names_the_obligations_that_false_twins_break() {
    check_all(cases::false_twins());
}

#[test]
fn judges_a_parameter_as_a_coordinate() {
    check_all(families::PARAMETER.cases());
}

#[test]
fn judges_divided_coordinates() {
    check_all(families::DIVIDED.cases());
}

#[test]
fn judges_divided_values_with_several_carries() {
    check_all(families::RYUO.cases().into_iter().take(2));
}

#[test]
fn judges_a_solution_on_a_part() {
    check_all(families::PART.cases());
}

#[test]
fn judges_induction() {
    check_all(families::INDUCTION.cases());
}

#[test]
fn judges_summaries() {
    check_all(families::SUMMARY.cases());
}

#[test]
fn judges_each_member() {
    check_all(families::MEMBERS.cases());
}

#[test]
fn a_part_is_stated_by_the_claim_only_if_that_says_the_same() {
    let cases = families::parts();
    let has_automaton =
        |case: &Case| mona(&case.statements, &case.heading).unwrap().contains("pred automaton");
    assert_eq!(cases.each_ref().map(has_automaton), [false, true]);
    check_all(cases);
}

#[test]
fn agrees_with_arithmetic() {
    check_all([false, true].map(cases::arithmetic));
}

#[test]
fn is_not_misled_by_names_or_comments() {
    check_all(cases::awkward());
}

#[test]
fn takes_formulas_in_other_bases_but_not_automata() {
    for base in ["3", "fibonacci"] {
        let [formula, automaton] = cases::proved(base, &cases::in_base(base), "");
        let error = mona(&automaton.statements, &automaton.heading).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit);
        assert!(error.hints()[0].contains("Walnut"));
        check_all([formula]);
    }
}

#[test]
fn a_script_that_mona_cannot_read_is_refused() {
    let mut case = cases::arithmetic(false);
    case.statements[0].obligations = vec![case.statements[0].obligations[0].clone(); 10_000];
    let error = mona(&case.statements, &case.heading).unwrap_err();
    assert!(error.message().contains("MONA cannot read"));
}
