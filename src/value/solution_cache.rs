//! What the prover has said of a game, kept from one move to the next.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use grundy_prover::{Goal, Solved, Tables};

use crate::{Error, Game, Options, Result};

#[derive(Default)]
pub(crate) struct SolutionCache {
    attempts: Mutex<Vec<Attempt>>,
    summands: OnceLock<Vec<Self>>,
}

struct Attempt {
    goal: Goal,
    time: Option<Duration>,
    memory: u64,
    result: Result<Solved>,
}

impl SolutionCache {
    /// One for each summand of the game.
    pub fn of_summands(&self, count: usize) -> &[Self] {
        self.summands.get_or_init(|| (0..count).map(|_| Self::default()).collect())
    }

    /// A solution that was found for this goal or a higher one.
    pub fn solution(&self, goal: Goal) -> Option<Solved> {
        let attempts = self.attempts();
        let mut useful = attempts.iter().filter(|old| old.goal == goal || old.goal == Goal::Values);
        useful.find_map(|old| old.result.clone().ok())
    }

    /// Calls the prover, unless it has succeeded before, or failed with no less to spend.
    pub fn solve(
        &self,
        game: &Game,
        goal: Goal,
        tables: Tables,
        options: &Options,
    ) -> Result<Solved> {
        if let Some(found) = self.solution(goal) {
            return Ok(found);
        }
        let settings = options.start_proof();
        let (time, memory) = (settings.budget.timeout(), settings.budget.memory());
        let covers = |old: &&Attempt| old.goal == goal && old.time >= time && old.memory >= memory;
        if let Some(old) = self.attempts().iter().find(covers) {
            return old.result.clone();
        }
        let result =
            grundy_prover::solve(&game.file, goal, None, tables, &settings).map_err(Error::new);
        // A cancelled search may have settled for less than it could find.
        if !options.is_cancelled() {
            self.attempts().push(Attempt { goal, time, memory, result: result.clone() });
        }
        result
    }

    fn attempts(&self) -> MutexGuard<'_, Vec<Attempt>> {
        self.attempts.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
