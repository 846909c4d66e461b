//! Claims about `misere_grundy` and `remoteness`, each of which needs a solution of its own.

use grundy_automata::{Base, Numeration, Order};
use grundy_language::{Claim, Error, ErrorKind, Quantity, Result, RuleFile, show_position};
use grundy_tables::Settings;

use super::demand;
use crate::measure::Measure;
use crate::needs::{can_state, mentions_binary, needs_further_solution, quantities};
use crate::solve::solve_in;
use crate::verify::confirm;
use crate::{Counterexample, Goal, Kind, Proof, Report, Solution, Verdict};
use grundy_kernel::theory::{Candidate, Theory};

impl Report {
    /// Adds to the proof the solutions that the open claims need, and decides those claims.
    pub(super) fn by_further_solutions(
        &mut self,
        file: &RuleFile,
        claims: &[Claim],
        settings: &Settings,
    ) -> Result<()> {
        let (rules, budget) = (file.rules(), &settings.budget);
        let needs = |k: usize| quantities(rules, &claims[k].condition);
        let (mut open, mut goal) = (Vec::new(), Goal::Outcomes);
        for (k, claim) in claims.iter().enumerate() {
            if !self.verdicts[k].is_open() || !needs_further_solution(rules, claim) {
                continue;
            }
            let stated = |kind| can_state(rules, claim, kind, budget);
            match stated(Kind::Value).or_else(|error| stated(Kind::Place).or(Err(error))) {
                Ok(()) => open.push(k),
                Err(error) => self.verdicts[k].blame(&error)?,
            }
            if open.contains(&k) && stated(Kind::Outcome).is_err() {
                goal = Goal::Values;
            }
        }

        let known = self.proof.iter().flat_map(Proof::solutions);
        let mut solutions: Vec<_> =
            known.map(|(quantity, solution)| (quantity, solution.clone())).collect();
        for quantity in [Quantity::Grundy, Quantity::MisereGrundy, Quantity::Remoteness] {
            let is_enough = |(known, solution): &(Quantity, Solution)| {
                *known == quantity && (goal == Goal::Outcomes || solution.kind != Kind::Outcome)
            };
            if solutions.iter().any(is_enough)
                || !open.iter().any(|&k| needs(k).contains(&quantity))
            {
                continue;
            }
            // All solutions of one proof are in one base.
            let binary = claims.iter().any(|claim| mentions_binary(&claim.condition));
            let base = solutions.first().map(|(_, solution)| solution.automaton.numeration.base);
            let base = base.or(binary.then_some(Base::Radix(2)));
            let found = match quantity {
                Quantity::Grundy => {
                    solve_in(base, file, goal, settings).map(|found| found.solution)
                }
                Quantity::MisereGrundy => {
                    solve_in(base, &misere_twin(file, claims), goal, settings)
                        .map(|found| found.solution)
                }
                Quantity::Remoteness => self.remoteness(file, claims, base, settings),
            };
            match found {
                Ok(solution) => {
                    solutions.retain(|(known, _)| *known != quantity);
                    solutions.push((quantity, solution));
                }
                Err(error) => {
                    let error =
                        error.hint(format!("this is about the solution for `{}`", quantity.name()));
                    for k in open.extract_if(.., |&mut k| needs(k).contains(&quantity)) {
                        self.verdicts[k].blame(&error)?;
                    }
                }
            }
        }
        if open.is_empty() {
            return Ok(());
        }
        let (proof, proved) = (Proof::of(solutions), self.proved(claims));
        match confirm(file, &proved, &proof, budget) {
            Ok(mut theory) => self.decide(&mut theory, claims, &open, proof).map(|_| ()),
            Err(error) => open.iter().try_for_each(|&k| self.verdicts[k].blame(&error)),
        }
    }

    /// Takes the solution from a claim `remoteness == E`, and refutes those that are wrong.
    fn remoteness(
        &mut self,
        file: &RuleFile,
        claims: &[Claim],
        base: Option<Base>,
        settings: &Settings,
    ) -> Result<Solution> {
        let mut reason = Error::limit("no claim gives the remoteness to start from")
            .hint("add one of the form `remoteness == E`");
        let numeration =
            Numeration { base: base.unwrap_or(Base::Radix(2)), order: Order::LeastFirst };
        let (mut theory, _) = Theory::new(file.rules(), numeration, &settings.budget)?;
        let defined = theory.define_moves()?;
        demand(&mut theory, &defined)?;
        let measure = Measure::find(file, &mut theory)?;
        theory.turn_to(Quantity::Remoteness);
        for (k, claim) in claims.iter().chain(&file.rules().claims).enumerate() {
            let candidate = Candidate::about(Quantity::Remoteness, claim);
            let Some(candidate @ Candidate::Value(_)) = candidate else { continue };
            if matches!(self.verdicts.get(k), Some(Verdict::Refuted(_))) {
                continue;
            }
            let mut attempt = || {
                let defined = theory.candidate_is_defined(&candidate)?;
                demand(&mut theory, &defined)?;
                let (function, mex) = (theory.adopt_formula(&candidate)?, theory.mex()?);
                let all = [&function[..], &mex.conditions].concat();
                let wrong = theory.first_broken(&all)?.is_some();
                wrong
                    .then(|| {
                        crate::refute::first_mistake(
                            &mut theory,
                            &function,
                            &mex,
                            &measure.components,
                        )
                    })
                    .transpose()
            };
            match attempt() {
                Ok(None) => {
                    let (kind, automaton) = theory.solution_listing()?;
                    return Ok(Solution { measure: measure.texts, kind, automaton });
                }
                Ok(Some(truth)) => {
                    let (name, position) = (&claim.name, show_position(&truth.position));
                    reason = Error::limit(format!(
                        "claim `{name}` is wrong at {position}, where the remoteness is {}",
                        truth.value
                    ));
                    if let Some(verdict) = self.verdicts.get_mut(k) {
                        let position = truth.position;
                        *verdict = Verdict::Refuted(Counterexample {
                            position,
                            grundy: None,
                            lost: None,
                            comparison: None,
                        });
                    }
                }
                Err(error) if error.kind() == ErrorKind::Input && k >= claims.len() => {}
                Err(error) if error.kind() == ErrorKind::Input => return Err(error),
                Err(error) => reason = error,
            }
        }
        Err(reason)
    }
}

/// The game under `misere`, whose claims are the solutions that were offered for it.
fn misere_twin(file: &RuleFile, claims: &[Claim]) -> RuleFile {
    let offered = |claim: &Claim| {
        let condition = Candidate::about(Quantity::MisereGrundy, claim)?.into_claim();
        Some(Claim { name: claim.name.clone(), condition })
    };
    file.misere_twin(claims.iter().chain(&file.rules().claims).filter_map(offered).collect())
}
