//! Hands the proof in a certificate to the kernel.

use grundy_base::{Budget, Error, ErrorKind, Int, Result, show_position};
use grundy_kernel::{Pair, Proof, Proved, Verifier, by_members, compare};
use grundy_language::{Claim, ClaimText, Family, RuleFile};
use grundy_tables::{Settings, check_comparable};

use crate::agreement;
use crate::evidence::{Claims, REFERENCE_TO_VERIFY, Subject};
use crate::needs::numeration;
use crate::verdict::{Verdict, inconsistent};

#[derive(Clone, Debug)]
pub enum Validity {
    Valid(Proved),
    /// What is wrong with it.
    Invalid(Error),
    /// The limit that was reached, or what automata cannot express.
    Undecided(Error),
}

pub fn verify(file: &RuleFile, claims: &[Claim], proof: &Proof, settings: &Settings) -> Validity {
    validity(check(file, claims, proof, settings))
}

/// `divisors` are those of the [one game](Family::as_one_game) that the proof is about.
pub fn verify_family(
    family: &Family,
    divisors: &[(String, String)],
    claims: &[ClaimText],
    proof: &Proof,
    settings: &Settings,
) -> Validity {
    let Proof::Members(proofs) = proof else {
        return validity(family.as_one_game(&settings.budget).and_then(|file| {
            let file = file.divided(divisors)?;
            let claims =
                claims.iter().map(|claim| file.state(claim)).collect::<Result<Vec<_>>>()?;
            check(&file, &claims, proof, settings)
        }));
    };
    let [claim] = claims else {
        return Validity::Invalid(Error::input("a proof member by member is for one claim"));
    };
    validity(by_members(family, claim, &settings.budget, |values, member, claim| {
        let own = proofs
            .iter()
            .find(|(own, _)| own == values)
            .ok_or_else(|| Error::input("there is no proof"));
        own.and_then(|(_, proof)| check(member, std::slice::from_ref(claim), proof, settings))
            .map_err(|error| error.hint(format!("this is for {}", family.show_member(values))))
    }))
}

fn check(file: &RuleFile, claims: &[Claim], proof: &Proof, settings: &Settings) -> Result<Proved> {
    match proof {
        Proof::Exhaustion => exhaust(file, claims, settings),
        _ => replay(file, claims, proof, &settings.budget),
    }
}

pub fn verify_agreement(pair: Pair, proofs: [&Proof; 2], settings: &Settings) -> Validity {
    let differ = |at: &[Int]| Error::input(format!("the games differ at {}", show_position(at)));
    validity(check_comparable(pair.files.map(RuleFile::rules)).and_then(|()| match proofs {
        [Proof::Exhaustion, Proof::Exhaustion] => {
            match agreement::exhaust(pair, REFERENCE_TO_VERIFY, settings)? {
                Verdict::Proved(proved) => Ok(proved),
                Verdict::Refuted(found) => Err(differ(&found.position)),
                Verdict::Undecided { reason, .. } => Err(reason),
            }
        }
        [Proof::Solved(_), Proof::Solved(_)] => {
            let solved = |k: usize| replay(pair.files[k], &[], proofs[k], &settings.budget);
            let compared = compare([&solved(0)?, &solved(1)?], pair.outcomes, &settings.budget)?;
            compared.map_err(|position| differ(&position))
        }
        _ => Err(Error::input("two games are compared by exhaustion, or by a solution of each")),
    }))
}

fn validity(checked: Result<Proved>) -> Validity {
    match checked {
        Ok(proved) => Validity::Valid(proved),
        Err(error) if error.kind() == ErrorKind::Input => Validity::Invalid(error),
        Err(error) => Validity::Undecided(error),
    }
}

fn replay(file: &RuleFile, claims: &[Claim], proof: &Proof, budget: &Budget) -> Result<Proved> {
    let steps = proof.steps(file, claims, budget)?;
    let numeration = proof.numeration().unwrap_or_else(|| numeration(file.rules(), claims, budget));
    let mut verifier = Verifier::new(file, numeration, budget)?;
    steps.iter().try_for_each(|step| verifier.require(step))?;
    Ok(verifier.proved())
}

fn exhaust(file: &RuleFile, claims: &[Claim], settings: &Settings) -> Result<Proved> {
    let mut verdicts = vec![Verdict::open(); claims.len()];
    let proved = Claims(file, claims).exhaust(REFERENCE_TO_VERIFY, &mut verdicts, settings)?;
    for (claim, verdict) in claims.iter().zip(verdicts) {
        if let Verdict::Refuted(found) = verdict {
            let position = show_position(&found.position);
            return Err(Error::input(format!("claim `{}` fails at {position}", claim.name)));
        }
    }
    proved.filter(|proved| claims.iter().all(|claim| proved.covers(claim))).ok_or_else(inconsistent)
}
