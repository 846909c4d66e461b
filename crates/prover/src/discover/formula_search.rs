//! The search for formulas that are a better solution, or are equal to the automaton that is proved.

use std::time::Duration;

use grundy_automata::Base;
use grundy_base::{Budget, Result};
use grundy_formulas::{Effort, Judgement, LEAST_MEMORY, Problem, Target};
use grundy_kernel::Verifier;

use super::Solved;
use super::learner_run::LearnerRun;
use super::search::{Search, TARGETS};
use super::verifier::{GuessVerifier, Ruling, compare_formula};
use crate::evidence::on_clock;
use crate::learn::Data;

/// All that discovery does after a search for formulas.
type Rest<'r, 'a> = &'r (dyn Fn(&mut Search<'a>) -> Result<()> + Sync);

/// How a job ended.
enum Ending {
    Found(Target),
    /// There is no formula, or no more time for one.
    GaveUp,
    RestIsDone,
}

impl<'a> Search<'a> {
    pub fn look_for_formulas(
        &mut self,
        data: &Data,
        verifier: &GuessVerifier,
        effort: Effort,
    ) -> Result<()> {
        self.search_before(&TARGETS, data, verifier, effort, None)
    }

    /// A long search mostly finds nothing, so on that assumption other threads begin the rest.
    pub fn search_long_before(
        &mut self,
        data: &Data,
        verifier: &GuessVerifier,
        rest: Rest<'_, 'a>,
    ) -> Result<()> {
        self.search_before(&TARGETS, data, verifier, Effort::Thorough, Some(rest))
    }

    /// Whether the best that is wanted seems to be periodic. That is a formula at once.
    pub fn shows_a_period(&self, data: &Data) -> bool {
        let budget = &self.settings.budget;
        let problem = |&target| self.problem(data, (target, Effort::Glance, self.base), budget);
        self.wanted_targets().first().map(problem).is_some_and(|p| grundy_formulas::is_periodic(&p))
    }

    /// There is a job for each target that is due, and one for the rest. Each starts from the state
    /// in which the earlier ones have found nothing.
    fn search_before(
        &mut self,
        targets: &[Target],
        data: &Data,
        verifier: &GuessVerifier,
        effort: Effort,
        rest: Option<Rest<'_, 'a>>,
    ) -> Result<()> {
        let go_on = |search: &mut Self| rest.map_or(Ok(()), |rest| rest(search));
        let due = Vec::from_iter(targets.iter().copied().filter(|&t| self.is_due(t, effort)));
        if due.is_empty() {
            return go_on(self);
        }
        let (whole, count) = (&self.settings.budget, due.len() + usize::from(rest.is_some()));
        // Guesses that are nearly right keep most of the time, and at first any guess may be.
        let waits = |run: &LearnerRun| run.is_promising() || effort == Effort::Glance;
        let third = || whole.ending_after(whole.left().unwrap_or(Duration::MAX) / 3);
        let share = self.open_runs().any(waits).then(third);
        let at_once = if whole.memory() >= 4 * LEAST_MEMORY { count } else { 1 };
        let job = |index: usize, budget: &Budget| {
            let quarters = match due.get(index) {
                _ if at_once == 1 => 4,
                Some(_) => 1 + usize::from(rest.is_none()),
                None => 4 - due.len(),
            };
            let budget = budget.with_memory(budget.memory() / 4 * quarters as u64);
            let mut own =
                Self { settings: on_clock(&self.settings, budget.clone()), ..self.clone() };
            due[..index].iter().for_each(|&target| own.note_search(target, effort));
            let Some(&target) = due.get(index) else {
                let ending = go_on(&mut own).map(|()| Ending::RestIsDone);
                return ((own, ending), false);
            };
            let left = share.as_ref().and_then(Budget::left);
            let brief = left.map_or(budget.clone(), |left| budget.ending_after(left));
            let (ending, goes_on) = match own.search_for(target, data, verifier, effort, &brief) {
                Ok(true) => (Ok(Ending::Found(target)), false),
                Ok(false) => (Ok(Ending::GaveUp), true),
                Err(_) if brief.check_time().is_err() => (Ok(Ending::GaveUp), false),
                Err(error) => (Err(error), false),
            };
            ((own, ending), goes_on)
        };
        let (last, ending) =
            self.crew.in_order(count, at_once, whole, job).pop().expect("one is due");
        *self = Self { settings: self.settings.clone(), ..last };
        match ending? {
            Ending::Found(Target::Value) => {
                self.search_before(&[Target::Outcome], data, verifier, effort, rest)
            }
            Ending::Found(Target::Outcome) => go_on(self),
            Ending::GaveUp => self.settings.budget.check_time().and_then(|()| go_on(self)),
            Ending::RestIsDone => Ok(()),
        }
    }

    fn is_due(&self, target: Target, effort: Effort) -> bool {
        let solves = self.wants(target);
        (solves || self.lacking_formula(target).is_some())
            && !(effort == Effort::Thorough && self.long_searches.contains(&(target, solves)))
    }

    /// Notes that a search has run to its end in vain.
    fn note_search(&mut self, target: Target, effort: Effort) {
        if effort == Effort::Thorough {
            self.long_searches.push((target, self.wants(target)));
        }
    }

    /// Says whether it has found a formula.
    fn search_for(
        &mut self,
        target: Target,
        data: &Data,
        verifier: &GuessVerifier,
        effort: Effort,
        budget: &Budget,
    ) -> Result<bool> {
        // A short term has a small automaton, which would hardly keep growing.
        let runs = Vec::from_iter(self.open_runs().filter(|run| run.target() == target));
        let is_doubtful = !runs.is_empty() && !runs.iter().any(|run| run.is_promising());
        let own = if effort == Effort::Thorough && is_doubtful { Effort::Doubtful } else { effort };
        let found = match self.lacking_formula(target).filter(|_| !self.wants(target)) {
            Some(solved) => {
                let mut verifier = Verifier::resume(&solved.proved, budget)?;
                let problem = self.problem(data, (target, own, Some(solved.base())), budget);
                first_right(&problem, |text| compare_formula(&mut verifier, target, text))?
            }
            None => first_right(&self.problem(data, (target, own, self.base), budget), |text| {
                budget.note(|| format!("trying the formula {text}"));
                verifier.formula(target, text, budget)
            })?,
        };
        let is_found = found.is_some();
        match found {
            Some(solved) => self.solved = Some(solved),
            None => self.note_search(target, effort),
        }
        Ok(is_found)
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
