//! The runs that compete for the budget.

use grundy_automata::{Base, Numeration};
use grundy_base::{Budget, Crew, LEAST_MEMORY, Result};
use grundy_formulas::Target;

use super::Solved;
use super::choices::choices;
use super::learner_run::{Allowance, LearnerRun};
use super::slope;
use super::verifier::GuessVerifier;
use crate::learn::{Data, Encoding};

/// The bases after these are long shots: they start later, and get fewer states.
pub(super) const LIKELY_BASES: usize = 3;
/// What a proof is taken to hold for each unit of its work.
const BYTES_PER_WORK: u64 = 4;

pub(super) struct Portfolio {
    /// The likeliest first.
    bases: Vec<Base>,
    pub runs: Vec<LearnerRun>,
}

impl Portfolio {
    pub fn new(bases: Vec<Base>) -> Self {
        Self { bases, runs: Vec::new() }
    }

    /// Starts the runs in the first so many bases that suit a table, and sets aside those that do
    /// not suit it.
    pub fn enter(&mut self, data: &Data, bases: usize) {
        // A single base was prescribed.
        if self.bases.len() > 1
            && let Some(base) = slope::base(data)
        {
            self.bases.retain(|&other| other != base);
            self.bases.insert(0, base);
        }
        self.start(data, bases);
        let choices = choices(data, &self.bases);
        self.runs.iter_mut().for_each(|run| run.set_suited(choices.contains(&key(run))));
    }

    /// Starts the runs in the first so many bases that suit a table.
    pub fn start(&mut self, data: &Data, bases: usize) {
        for (encoding, numeration) in choices(data, &self.bases[..bases.min(self.bases.len())]) {
            if !self.runs.iter().any(|run| key(run) == (encoding, numeration)) {
                let long_shot = self.bases.iter().skip(LIKELY_BASES).any(|&b| b == numeration.base);
                self.runs.push(LearnerRun::new(encoding, numeration, long_shot));
            }
        }
    }

    /// The runs that are `chosen`, target by target and the likeliest first. Of the guesses that are
    /// large and growing, it drops all but one for each target and likely base.
    pub fn turns(&mut self, targets: &[Target], chosen: fn(&LearnerRun) -> bool) -> Vec<usize> {
        let mut turns = Vec::from_iter(0..self.runs.len());
        turns.retain(|&index| {
            targets.contains(&self.runs[index].target()) && self.runs[index].is_in()
        });
        turns.sort_by_key(|&index| {
            let run = &self.runs[index];
            (run.target() != targets[0], run.attempt.numeration.base != self.bases[0], run.states())
        });
        let mut served = Vec::new();
        turns.retain(|&index| {
            let run = &mut self.runs[index];
            let own = (run.target(), run.attempt.numeration.base);
            run.dropped = !run.is_cheap_or_promising() && (run.long_shot || served.contains(&own));
            served.push(own);
            !run.dropped && chosen(run)
        });
        turns
    }

    /// Lets the runs take their turns, until one succeeds.
    pub fn run(
        &mut self,
        turns: &[usize],
        data: &Data,
        verifier: &GuessVerifier,
        allowance: Allowance,
        (crew, budget): (&Crew, &Budget),
    ) -> Result<Option<Solved>> {
        // The shares of memory go by the limit and not by the threads, and so does the result.
        let room = budget.memory() / LEAST_MEMORY.max(BYTES_PER_WORK * allowance.proving);
        let at_once = turns.len().min(room as usize).max(1);
        let budget = budget.with_memory(budget.memory() / at_once as u64);
        let take_turn = |turn: usize, budget: &Budget| {
            let mut run = self.runs[turns[turn]].clone();
            let solved = run.take_turn(data, verifier, allowance, budget);
            let goes_on = matches!(solved, Ok(None));
            ((run, solved), goes_on)
        };
        let taken = crew.in_order(turns.len(), at_once, &budget, take_turn);
        for (&index, (run, solved)) in turns.iter().zip(taken) {
            self.runs[index] = run;
            if let Some(solved) = solved? {
                self.runs.remove(index);
                return Ok(Some(solved));
            }
        }
        Ok(None)
    }
}

fn key(run: &LearnerRun) -> (Encoding, Numeration) {
    (run.encoding, run.attempt.numeration)
}
