//! The methods for whole families, for parts of games, and induction.

mod false_twins;
// The search for invariants, without the look at tables that comes before it in the prover.
#[path = "../../../src/family/invariants.rs"]
mod invariants;
mod members;
mod mutants;
mod theorems;

use grundy_base::{Budget, Result};
use grundy_kernel::{BINARY, Closure, Proof, Summaries, Summarised, Theory};
use grundy_language::{ClaimText, Family, Quantifier, RuleFile};
use grundy_prover::{MemberCounterexample, Validity, Verdict, prove_family, verify_family};
use grundy_tables::Settings;

use crate::support::confirm;
use invariants::{Widening, invariant};

fn family(file: &RuleFile, condition: &str) -> Family {
    Family::new(file, &Quantifier::parse(file, "", &[condition]).unwrap()).unwrap()
}

fn named(name: &str) -> ClaimText {
    ClaimText { name: name.to_owned(), text: None }
}

/// Reads `x: m; y: m + 1`.
fn divisors(text: &str) -> Vec<(String, String)> {
    let pairs = text.split("; ").filter_map(|pair| pair.split_once(": "));
    pairs.map(|(name, divisor)| (name.to_owned(), divisor.to_owned())).collect()
}

fn one_game(family: &Family, by: &str) -> Result<RuleFile> {
    family.as_one_game(&Budget::default())?.divided(&divisors(by))
}

/// What is proved has to pass `verify_family`, and a counterexample has to be one.
fn verdict(
    family: &Family,
    name: &str,
    settings: &Settings,
) -> Result<Verdict<MemberCounterexample>> {
    let claims = [named(name)];
    let verdict = prove_family(family, &claims, settings)?.remove(0).verdict;
    match &verdict {
        Verdict::Proved(proved) => {
            let (by, proof) = (proved.file().divisors(), proved.proof());
            let validity = verify_family(family, by, &claims, proof, &Settings::default());
            assert!(matches!(validity, Validity::Valid(_)), "{name}: {validity:?}");
        }
        Verdict::Refuted(MemberCounterexample { member, found, .. }) => {
            confirm(member, &member.state(&claims[0])?, found)
        }
        Verdict::Undecided { .. } => {}
    }
    Ok(verdict)
}

/// A proof by summaries of the claim `c`, which may well be wrong. That gives the solution, unless
/// there is a claim `s`. It has the least invariants that the prover finds within `work`.
fn by_summaries(game: &RuleFile, measure: &[&str], work: u64) -> Result<Proof> {
    let (budget, claim) = (Budget::default(), game.state(&named("c"))?);
    let mut hints = Summarised {
        solution: vec![named(if game.state(&named("s")).is_ok() { "s" } else { "c" })],
        measure: measure.iter().map(|text| text.to_string()).collect(),
        folds: Vec::from_iter(game.rules().is_misere().then(|| "max(pile)".to_owned())),
        invariants: Vec::new(),
    };
    let summaries = Summaries::read(&hints, game, &budget)?;
    let find = &mut |theory: &mut Theory, closure: &Closure| {
        let automaton =
            invariant(theory, closure, Widening { threshold: 3, modulus: 2, is_detailed: true })?;
        hints.invariants.push(automaton.listing());
        Ok(automaton)
    };
    let mut theory = Theory::new(game.rules(), BINARY, &budget);
    theory.allow(work);
    theory.termination_by_summaries(&summaries, find)?;
    theory.solution_by_summaries(&summaries, find)?;
    theory.claim_by_summaries(&claim, &summaries, find)?;
    Ok(Proof::Summary(hints))
}
