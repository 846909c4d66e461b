//! A proof to its fields, and back.

use std::collections::HashSet;

use grundy_base::Int;
use grundy_kernel::{Proof, Reach, Summarised};
use grundy_language::{ClaimText, Quantity};

use super::Method;
use super::fields::*;
use super::read::one_word;

/// Longer numbers would take too long to read.
const MAX_DIGITS: usize = 100_000;

impl ProofFields {
    pub fn new(proof: &Proof) -> Self {
        let mut fields = Self { method: Method::of(proof).to_string(), ..Self::default() };
        for (quantity, solution) in proof.solutions() {
            let (measure, automaton) =
                (solution.measure.clone(), AutomatonFields::of_solution(solution));
            match quantity {
                Quantity::Grundy => {
                    (fields.measure, fields.automaton) = (Some(measure), Some(automaton))
                }
                _ => fields.further.push(FurtherFields {
                    quantity: quantity.name().to_owned(),
                    measure,
                    automaton,
                }),
            }
        }
        match proof {
            Proof::Exhaustion | Proof::Arithmetic | Proof::Solved(_) | Proof::Joint(_) => {}
            Proof::Part { part, solution } => {
                (fields.measure, fields.part) =
                    (Some(solution.measure.clone()), Some(AutomatonFields::new(part)));
                fields.automaton = Some(AutomatonFields::of_solution(solution));
            }
            &Proof::Induction { ref measure, reach: Reach { recursion, hypothesis } } => {
                (fields.measure, fields.reach) =
                    (Some(measure.clone()), Some(ReachFields { recursion, hypothesis }));
            }
            Proof::Summary(Summarised { solution, measure, folds, invariants }) => {
                let offer = |ClaimText { name, text }| OfferFields { name, condition: text };
                (fields.measure, fields.folds) = (Some(measure.clone()), folds.clone());
                fields.solution = solution.iter().cloned().map(offer).collect();
                fields.invariants = invariants.iter().map(AutomatonFields::new).collect();
            }
            Proof::Members(members) => {
                let member = |(values, proof): &(Vec<Int>, Proof)| Self {
                    member: values.iter().map(Int::to_string).collect(),
                    ..Self::new(proof)
                };
                fields.members = members.iter().map(member).collect();
            }
        }
        fields
    }

    /// The fields about a family or a member have to be taken out first.
    pub fn proof(mut self) -> Result<Proof, String> {
        let method = std::mem::take(&mut self.method);
        let proof = self.take(&method)?;
        match serde_json::to_value(&self)
            .ok()
            .as_ref()
            .and_then(|left| left.as_object()?.keys().find(|key| *key != "method"))
        {
            Some(field) => Err(format!("a proof by `{method}` has no `{field}`")),
            None => Ok(proof),
        }
    }

    /// Takes out the fields that a method needs.
    fn take(&mut self, method: &str) -> Result<Proof, String> {
        let lacks = |field: &str| format!("the method `{method}` needs `{field}`");
        Ok(match method {
            "exhaustion" => Proof::Exhaustion,
            "arithmetic" => Proof::Arithmetic,
            "solution" => {
                let mut solutions = Vec::new();
                if self.further.is_empty() || self.measure.is_some() || self.automaton.is_some() {
                    let both = self.measure.take().zip(self.automaton.take());
                    let (measure, automaton) =
                        both.ok_or_else(|| lacks("measure` and `automaton"))?;
                    solutions.push((Quantity::Grundy, automaton.solution(measure)?));
                }
                for FurtherFields { quantity, measure, automaton } in
                    std::mem::take(&mut self.further)
                {
                    let unused =
                        |known: &Quantity| solutions.iter().all(|(listed, _)| listed != known);
                    let mut known =
                        [Quantity::MisereGrundy, Quantity::Remoteness].into_iter().filter(unused);
                    let quantity = known.find(|known| known.name() == quantity);
                    let quantity = quantity
                        .ok_or("`quantity` must be `misere_grundy` or `remoteness`, each once")?;
                    solutions.push((quantity, automaton.solution(measure)?));
                }
                Proof::of(solutions)
            }
            "part" => {
                let measure = self.measure.take().ok_or_else(|| lacks("measure"))?;
                let solution =
                    self.automaton.take().ok_or_else(|| lacks("automaton"))?.solution(measure)?;
                Proof::Part {
                    part: self.part.take().ok_or_else(|| lacks("part"))?.listing()?,
                    solution,
                }
            }
            "induction" => {
                let ReachFields { recursion, hypothesis } =
                    self.reach.take().ok_or_else(|| lacks("reach"))?;
                let measure = self.measure.take().ok_or_else(|| lacks("measure"))?;
                Proof::Induction { measure, reach: Reach { recursion, hypothesis } }
            }
            "summary" => Proof::Summary(Summarised {
                solution: self
                    .solution
                    .drain(..)
                    .map(|OfferFields { name, condition }| {
                        one_word("claim", &name).map(|()| ClaimText { name, text: condition })
                    })
                    .collect::<Result<_, _>>()?,
                measure: self.measure.take().ok_or_else(|| lacks("measure"))?,
                folds: std::mem::take(&mut self.folds),
                invariants: self
                    .invariants
                    .drain(..)
                    .map(AutomatonFields::listing)
                    .collect::<Result<_, _>>()?,
            }),
            "members" => {
                let (mut members, mut seen) = (Vec::new(), HashSet::new());
                for mut own in self.members.drain(..) {
                    let number =
                        |text: String| (text.len() <= MAX_DIGITS).then(|| text.parse().ok())?;
                    let values: Option<Vec<Int>> = own.member.drain(..).map(number).collect();
                    let values = values.ok_or("`member` must list whole numbers")?;
                    if own.method == "members" {
                        return Err("the proof for one member has no `members`".into());
                    } else if !seen.insert(values.clone()) {
                        return Err("a member is listed twice".into());
                    }
                    members.push((values, own.proof()?));
                }
                Proof::Members(members)
            }
            _ => {
                let known = "`exhaustion`, `arithmetic`, `solution`, `part`, `induction`, `summary` or `members`";
                return Err(format!("`method` must be {known}"));
            }
        })
    }
}
