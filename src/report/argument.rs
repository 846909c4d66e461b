//! How a proof goes, where it is about a family or solves less than the whole game.

use grundy_kernel::{Kind, Proof, Proved, Reach, Summarised};
use grundy_language::{Family, Quantity};

use super::method;
use crate::certificate::Proofs;
use crate::words::{counted, listed};
use crate::{Certificate, Method, Solution};

/// A few lines on each proof of a certificate.
pub(crate) fn describe_all(certificate: &Certificate, proofs: &Proofs) -> Vec<String> {
    let sections = Vec::from_iter(certificate.sections().zip(proofs.iter()));
    let with_claims = sections.iter().filter(|((.., names), _)| !names.is_empty()).count();
    let (mut lines, mut last) = (Vec::new(), None);
    for ((family, proof, names), proved) in &sections {
        let subject = match with_claims {
            0 | 1 => "The proof".to_owned(),
            _ => format!("The proof of {}", listed(names.iter().map(|name| format!("`{name}`")))),
        };
        if family.is_some() || matches!(Method::of(proof), Method::Part | Method::Induction) {
            lines.extend(describe(&subject, *family, proved));
        } else if names.is_empty() && with_claims > 0 {
            last = Some(format!(
                "The certificate also has {} of {}.",
                method::solved(certificate),
                certificate.game()
            ));
        } else {
            let mut own = method::describe(certificate, proved.positions());
            own[0] = own[0].replacen("The proof", &subject, 1);
            lines.extend(own);
        }
    }
    lines.extend(last);
    lines
}

fn describe(subject: &str, family: Option<&Family>, proved: &Proved) -> Vec<String> {
    let lowers =
        |measure: &[String]| format!("every move lowers the measure {}", method::measure(measure));
    let solved = |quantity: Quantity, solution, place: &str| {
        let own = Solution(solution);
        let what = match (quantity, solution.kind) {
            (Quantity::Grundy, Kind::Outcome) => "the P-positions".to_owned(),
            (Quantity::Grundy, _) => "the Grundy values".to_owned(),
            (_, Kind::Outcome) => format!("the zeros of `{}`", quantity.name()),
            _ => format!("`{}`", quantity.name()),
        };
        format!(
            "an automaton of {} in {} gives {what}{place}",
            counted(own.states(), "state"),
            own.base()
        )
    };
    let (opening, steps) = match proved.proof() {
        Proof::Exhaustion | Proof::Arithmetic => {
            ("by arithmetic alone", vec!["it says nothing of values".to_owned()])
        }
        proof @ (Proof::Solved(_) | Proof::Joint(_)) => {
            let each = proof
                .solutions()
                .flat_map(|(quantity, own)| [solved(quantity, own, ""), lowers(&own.measure)]);
            ("by a solution that meets the four conditions", each.collect())
        }
        Proof::Part { solution, .. } => {
            let answered =
                "where a move leaves the part, another comes back to the same value".to_owned();
            (
                "by a solution on a part of the game",
                vec![
                    solved(Quantity::Grundy, solution, " in the part"),
                    answered,
                    lowers(&solution.measure),
                ],
            )
        }
        Proof::Induction { measure, reach: Reach { recursion, hypothesis } } => {
            let near = |moves: usize| format!("within {} of", counted(moves, "move"));
            let place = if *recursion == 0 { "at".to_owned() } else { near(*recursion) };
            let rule = format!(
                "each value is the mex of those of the options, {place} the positions that the claim names"
            );
            let assumed = (*hypothesis > 0).then(|| {
                format!(
                    "the claim is assumed {} the position, where the measure is lower",
                    near(*hypothesis)
                )
            });
            (
                "by induction, with the values left unknown",
                [rule].into_iter().chain(assumed).chain([lowers(measure)]).collect(),
            )
        }
        Proof::Summary(Summarised { solution, measure, invariants, .. }) => {
            let folds = if proved.folds().is_empty() {
                "their number".to_owned()
            } else {
                listed(proved.folds().iter().map(|fold| format!("`{fold}`")))
            };
            let most = invariants.iter().map(|own| own.states.len()).max().unwrap_or(0);
            let mut steps = vec![
                format!("the piles are known by {folds}, apart from the few that a move touches"),
                format!(
                    "automata of at most {} cover the summaries that piles can have",
                    counted(most, "state")
                ),
            ];
            if !solution.is_empty() {
                let claims = listed(solution.iter().map(|claim| format!("`{}`", claim.name)));
                steps.push(format!("the solution in {claims} meets the four conditions: where a move is needed, not every pile can be useless"));
                steps.push(lowers(measure));
            }
            ("by summaries, for any number of piles", steps)
        }
        Proof::Members(members) => {
            let own = |(values, proof): &(Vec<_>, _)| {
                Some(format!(
                    "for {} the method is `{}`",
                    family?.show_member(values),
                    Method::of(proof)
                ))
            };
            let steps = members.iter().take(MEMBERS_SHOWN).filter_map(own);
            let more = (members.len() > MEMBERS_SHOWN)
                .then(|| format!("and so on, for all {} members", members.len()));
            return indented(format!("{subject} goes member by member:"), steps.chain(more));
        }
    };
    indented(format!("{subject} is {opening}:"), parameters(proved).into_iter().chain(steps))
}

const MEMBERS_SHOWN: usize = 6;

fn indented(opening: String, steps: impl Iterator<Item = String>) -> Vec<String> {
    [opening].into_iter().chain(steps.map(|step| format!("  {step}"))).collect()
}

/// What becomes of the parameters that range.
fn parameters(proved: &Proved) -> Vec<String> {
    let (rules, divisors) = (proved.file().undivided().rules(), proved.file().divisors());
    let mut lines = Vec::from_iter(match &rules.coordinates[..rules.varying] {
        [] => None,
        [_] if rules.piles.is_some() => None,
        [only] => Some(format!("{only} is taken as a coordinate that no move changes")),
        names => Some(format!("{} are taken as coordinates that no move changes", listed(names))),
    });
    lines.extend(divisors.chunk_by(|a, b| a.1 == b.1).map(|run| {
        let is_piles =
            |name: &String| rules.piles.as_ref().is_some_and(|piles| piles.name == *name);
        let names = run.iter().map(|(name, _)| {
            if is_piles(name) { format!("each element of {name}") } else { name.clone() }
        });
        format!(
            "{} {} carried as a quotient and a remainder by {}",
            listed(names),
            if run.len() == 1 { "is" } else { "are" },
            run[0].1
        )
    }));
    lines
}
