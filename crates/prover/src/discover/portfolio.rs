//! The runs that compete for the budget.

use grundy_automata::Base;
use grundy_base::{Budget, Result};
use grundy_formulas::Target;

use super::Solved;
use super::choices::choices;
use super::learner_run::{Allowance, LearnerRun};
use super::slope;
use super::verifier::GuessVerifier;
use crate::learn::Data;

/// The bases after these are long shots: they start later, and get fewer states.
const LIKELY_BASES: usize = 3;

pub(super) struct Portfolio {
    /// The likeliest first.
    bases: Vec<Base>,
    pub runs: Vec<LearnerRun>,
}

impl Portfolio {
    pub fn new(bases: Vec<Base>) -> Self {
        Self { bases, runs: Vec::new() }
    }

    /// Starts the runs that suit a table, and sets the others aside. `stage` counts the tables
    /// before it.
    pub fn enter(&mut self, data: &Data, stage: usize) {
        // A single base was prescribed.
        if self.bases.len() > 1
            && let Some(base) = slope::base(data)
        {
            self.bases.retain(|&other| other != base);
            self.bases.insert(0, base);
        }
        let started = [1, LIKELY_BASES].get(stage).map_or(usize::MAX, |&bases| bases);
        let choices = choices(data, &self.bases[..started.min(self.bases.len())]);
        let key = |run: &LearnerRun| (run.encoding, run.attempt.numeration);
        for &(encoding, numeration) in &choices {
            if !self.runs.iter().any(|run| key(run) == (encoding, numeration)) {
                let long_shot = self.bases.iter().skip(LIKELY_BASES).any(|&b| b == numeration.base);
                self.runs.push(LearnerRun::new(encoding, numeration, long_shot));
            }
        }
        self.runs.iter_mut().for_each(|run| run.set_suited(choices.contains(&key(run))));
    }

    /// Gives a turn to the runs for one target that are `chosen`, until one succeeds.
    pub fn run(
        &mut self,
        data: &Data,
        verifier: &GuessVerifier,
        (target, chosen): (Target, fn(&LearnerRun) -> bool),
        allowance: Allowance,
        budget: &Budget,
    ) -> Result<Option<Solved>> {
        let mut turns = Vec::from_iter(0..self.runs.len());
        turns.retain(|&index| self.runs[index].target() == target && self.runs[index].is_in());
        turns.sort_by_key(|&index| {
            let run = &self.runs[index];
            (run.attempt.numeration.base != self.bases[0], run.states())
        });
        let mut served = Vec::new();
        for index in turns {
            let run = &mut self.runs[index];
            let base = run.attempt.numeration.base;
            // Of the guesses that are large and growing, one goes on for each likely base.
            if !run.is_cheap_or_promising() && (run.long_shot || served.contains(&base)) {
                run.dropped = true;
            } else if chosen(run)
                && let Some(solved) = run.take_turn(data, verifier, allowance, budget)?
            {
                self.runs.remove(index);
                return Ok(Some(solved));
            }
            served.push(base);
        }
        Ok(None)
    }
}
