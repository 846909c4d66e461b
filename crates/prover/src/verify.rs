//! Checks a proof. It takes the measure and the automaton as hints, and trusts neither.

use grundy_language::{Budget, Claim, Error, ErrorKind, Quantity, Result, RuleFile, show_position};
use grundy_tables::{Range, Settings};

use crate::Proof;
use crate::measure::Measure;
use crate::needs::{numeration, quantities};
use crate::refute::inconsistent;
use crate::stack::on_large_stack;
use crate::statement::{four_conditions, read};
use grundy_kernel::theory::{Obligation, Theory};

#[derive(Clone, Debug)]
pub enum Validity {
    /// With the number of positions, where the proof is by exhaustion.
    Valid { positions: Option<u64> },
    /// What is wrong with it.
    Invalid(Error),
    /// The limit that was reached, or what automata cannot express.
    Undecided(Error),
}

pub fn verify(file: &RuleFile, claims: &[Claim], proof: &Proof, settings: &Settings) -> Validity {
    let checked = on_large_stack(|| match proof {
        Proof::Exhaustion => exhaust(file, claims, settings).map(Some),
        _ => establish(file, claims, proof, &settings.budget).map(|_| None),
    });
    match checked {
        Ok(positions) => Validity::Valid { positions },
        Err(error) if error.kind() == ErrorKind::Input => Validity::Invalid(error),
        Err(error) => Validity::Undecided(error),
    }
}

fn exhaust(file: &RuleFile, claims: &[Claim], settings: &Settings) -> Result<u64> {
    let unbounded =
        || Error::input("the proof is by exhaustion, but `legal` is not shown to bound the game");
    let whole = Range::whole(file.rules()).ok_or_else(unbounded)?;
    let check = grundy_tables::check(file.rules(), &whole, claims, settings)?;
    match check
        .claims
        .iter()
        .find_map(|verdict| Some((&verdict.name, verdict.counterexample.as_ref()?)))
    {
        Some((name, found)) => {
            Err(Error::input(format!("claim `{name}` fails at {}", show_position(&found.position))))
        }
        None => Ok(check.positions),
    }
}

/// The theory in which every obligation of the proof is shown. A false one is an input error.
pub(crate) fn establish<'a>(
    file: &'a RuleFile,
    claims: &[Claim],
    proof: &Proof,
    budget: &'a Budget,
) -> Result<Theory<'a>> {
    let rules = file.rules();
    let numerations = Vec::from_iter(proof.solutions().map(|(_, s)| s.automaton.numeration));
    if numerations.iter().any(|numeration| numeration.base != numerations[0].base) {
        return Err(Error::input("the solutions are in different bases"));
    }
    let given = proof.solutions().map(|(_, solution)| read(rules, solution, budget));
    let given = given.collect::<Result<Vec<_>>>()?;
    let numeration = numerations.first().copied().unwrap_or_else(|| numeration(rules, claims));
    let (mut theory, groundwork) = Theory::new(rules, numeration, budget)?;
    show(&mut theory, &groundwork)?;
    for ((quantity, solution), given) in proof.solutions().zip(given) {
        let defined = theory.define_moves()?;
        show(&mut theory, &defined)?;
        theory.turn_to(quantity);
        let conditions =
            four_conditions(&mut theory, &Measure::parse(file, solution.measure.clone())?, &given)?;
        show(&mut theory, &conditions)?;
    }
    theory.turn_to(Quantity::Grundy);
    for claim in claims {
        if quantities(rules, &claim.condition)
            .iter()
            .any(|&needed| proof.solution(needed).is_none())
        {
            return Err(Error::input(format!(
                "claim `{}` speaks of values, and there is no solution",
                claim.name
            )));
        }
        let obligations = theory.claim(claim)?;
        show(&mut theory, &obligations)?;
    }
    Ok(theory)
}

/// As [`establish`], for what the prover has shown already: a false obligation is a fault in grundy.
pub(crate) fn confirm<'a>(
    file: &'a RuleFile,
    claims: &[Claim],
    proof: &Proof,
    budget: &'a Budget,
) -> Result<Theory<'a>> {
    let blame =
        |error: Error| if error.kind() == ErrorKind::Input { inconsistent() } else { error };
    establish(file, claims, proof, budget).map_err(blame)
}

fn show(theory: &mut Theory, obligations: &[Obligation]) -> Result<()> {
    let Some(broken) = theory.first_false(obligations)? else { return Ok(()) };
    let place = theory
        .witness(broken.violation)
        .map(|position| format!(" at {}", show_position(&position)));
    Err(Error::input(format!("this is false{}: {}", place.unwrap_or_default(), broken.meaning)))
}
