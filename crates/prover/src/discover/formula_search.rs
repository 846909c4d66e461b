//! The search for formulas that are a better solution, or are equal to the automaton that is proved.

use std::time::Duration;

use grundy_automata::Base;
use grundy_base::{Budget, LEAST_MEMORY, Result};
use grundy_formulas::{Effort, Judgement, Problem, Target};
use grundy_kernel::Verifier;

use super::Solved;
use super::learner_run::LearnerRun;
use super::search::{Search, TARGETS};
use super::verifier::{GuessVerifier, Ruling, compare_formula};
use crate::learn::Data;

impl Search<'_> {
    /// Looks for the values, and then for the P-positions. A search mostly finds nothing, so on
    /// that assumption another thread may begin the second.
    pub fn look_for_formulas(
        &mut self,
        data: &Data,
        verifier: &GuessVerifier,
        effort: Effort,
    ) -> Result<()> {
        let whole = &self.settings.budget;
        // Guesses that are nearly right keep most of the time, and at first any guess may be.
        let waits = |run: &LearnerRun| run.is_promising() || effort == Effort::Glance;
        let budget = &match self.open_runs().any(waits) {
            true => whole.ending_after(whole.left().unwrap_or(Duration::MAX) / 3),
            false => whole.clone(),
        };
        let mut targets = &TARGETS[..];
        while !targets.is_empty() {
            let due = Vec::from_iter(targets.iter().copied().filter(|&t| self.is_due(t, effort)));
            let at_once = due.len().min((budget.memory() / LEAST_MEMORY) as usize).max(1);
            let share = budget.with_memory(budget.memory() / at_once as u64);
            let found = self.crew.in_order(due.len(), at_once, &share, |index, budget| {
                let found = self.search_for(due[index], data, verifier, effort, budget);
                let goes_on = matches!(found, Ok(None));
                (found, goes_on)
            });
            targets = &[];
            for (target, found) in due.into_iter().zip(found) {
                // The flag of a job's own clock may rise a moment before this one.
                let is_late = budget.check_time().is_err() || budget.left() == Some(Duration::ZERO);
                if found.is_err() && is_late {
                    return whole.check_time();
                }
                let search = (target, self.wants(target));
                if let Some(solved) = found? {
                    self.solved = Some(solved);
                    // The P-positions may be the goal, and still need a formula of their own.
                    targets = if target == Target::Value { &[Target::Outcome] } else { &[] };
                }
                self.long_searches.extend((effort == Effort::Thorough).then_some(search));
            }
        }
        Ok(())
    }

    /// Whether the best that is wanted seems to be periodic. That is a formula at once.
    pub fn shows_a_period(&self, data: &Data) -> bool {
        let budget = &self.settings.budget;
        let problem = |&target| self.problem(data, (target, Effort::Glance, self.base), budget);
        self.wanted_targets().first().map(problem).is_some_and(|p| grundy_formulas::is_periodic(&p))
    }

    fn is_due(&self, target: Target, effort: Effort) -> bool {
        let solves = self.wants(target);
        (solves || self.lacking_formula(target).is_some())
            && !(effort == Effort::Thorough && self.long_searches.contains(&(target, solves)))
    }

    /// The solution with the formula, if one is found.
    fn search_for(
        &self,
        target: Target,
        data: &Data,
        verifier: &GuessVerifier,
        effort: Effort,
        budget: &Budget,
    ) -> Result<Option<Solved>> {
        // A short term has a small automaton, which would hardly keep growing.
        let runs = Vec::from_iter(self.open_runs().filter(|run| run.target() == target));
        let is_doubtful = !runs.is_empty() && !runs.iter().any(|run| run.is_promising());
        let effort =
            if effort == Effort::Thorough && is_doubtful { Effort::Doubtful } else { effort };
        if let Some(solved) = self.lacking_formula(target).filter(|_| !self.wants(target)) {
            let mut verifier = Verifier::resume(&solved.proved, budget)?;
            let problem = self.problem(data, (target, effort, Some(solved.base())), budget);
            return first_right(&problem, |text| compare_formula(&mut verifier, target, text));
        }
        first_right(&self.problem(data, (target, effort, self.base), budget), |text| {
            budget.note(|| format!("trying the formula {text}"));
            verifier.formula(target, text, budget)
        })
    }

    fn problem<'p>(
        &'p self,
        data: &'p Data,
        (target, effort, base): (Target, Effort, Option<Base>),
        budget: &'p Budget,
    ) -> Problem<'p> {
        let (file, table) = (self.file, &data.table);
        let binary = base.is_none_or(|base| base == Base::Radix(2));
        Problem { file, table, target, binary, parameters: &[], effort, budget, crew: self.crew }
    }
}

/// Puts the formulas that fit a table before `rule`, up to the first that it finds right.
fn first_right(
    problem: &Problem,
    mut rule: impl FnMut(&str) -> Result<Ruling>,
) -> Result<Option<Solved>> {
    problem.budget.note(|| "looking for a formula".to_owned());
    let (is_outcome, mut solved) = (problem.target == Target::Outcome, None);
    let formula = grundy_formulas::search(problem, &mut |text| {
        Ok(match rule(text)? {
            Ruling::Right(proved) => {
                solved = Some(Solved::new(proved, true));
                Judgement::Right
            }
            Ruling::WrongAt(position, value) => Judgement::WrongAt(position, value),
            Ruling::Unclear => Judgement::Unusable,
        })
    })?;
    Ok(solved.map(|solved| Solved { formula, is_outcome, ..solved }))
}
