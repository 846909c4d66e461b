//! Checks a proof. It takes the measure and the automaton as hints, and trusts neither.

use grundy_language::{Budget, Claim, Error, ErrorKind, Result, RuleFile, show_position};
use grundy_tables::{Range, Settings};

use crate::Proof;
use crate::measure::Measure;
use crate::prove::{numeration, speaks_of_values};
use crate::stack::on_large_stack;
use crate::statement::{four_conditions, read};
use crate::theory::{Obligation, Theory};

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
    let solution = if let Proof::Solved(solution) = proof { Some(solution) } else { None };
    let given = solution.map(|solution| read(rules, solution, budget)).transpose()?;
    let numeration = solution.map_or_else(|| numeration(rules, claims), |s| s.automaton.numeration);
    let (mut theory, groundwork) = Theory::new(rules, numeration, budget)?;
    show(&mut theory, &groundwork)?;
    if let (Some(solution), Some(given)) = (solution, given) {
        let defined = theory.define_moves()?;
        show(&mut theory, &defined)?;
        let conditions =
            four_conditions(&mut theory, &Measure::parse(file, solution.measure.clone())?, &given)?;
        show(&mut theory, &conditions)?;
    }
    for claim in claims {
        if solution.is_none() && speaks_of_values(&claim.condition) {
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

fn show(theory: &mut Theory, obligations: &[Obligation]) -> Result<()> {
    let Some(broken) = theory.first_false(obligations)? else { return Ok(()) };
    let place =
        theory.witness(broken.flaw).map(|position| format!(" at {}", show_position(&position)));
    Err(Error::input(format!("this is false{}: {}", place.unwrap_or_default(), broken.meaning)))
}
