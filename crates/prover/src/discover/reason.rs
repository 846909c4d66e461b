//! Why discovery gave up.

use grundy_base::Error;

use super::Goal;
use super::search::Search;
use super::table_schedule::Obstacle;

impl Search<'_> {
    /// Why a search that ran to its end has not found what it looked for.
    pub fn reason(&self) -> Error {
        let subject = if self.goal == Goal::OnlyOutcomes {
            "the P-positions"
        } else if self.solved.is_some() || self.file.rules().splitting_move().is_some() {
            "the Grundy function"
        } else {
            "the Grundy function or the P-positions"
        };
        let failure = format!("discovery did not find {subject}");
        let Some(reach) = self.schedule.reach.as_ref().map(|reach| reach.range.max()[0]) else {
            return Error::limit(format!("{failure}: no table reaches a position"));
        };
        let alive = Vec::from_iter(self.open_runs().filter(|run| run.is_in()));
        let cause = if self.open_runs().next().is_none() {
            "the game has too many coordinates to learn an automaton"
        } else if alive.is_empty() {
            "the automata that fit the table are too large"
        } else if alive.iter().any(|run| run.is_promising()) {
            "the most likely automaton could not be proved"
        } else if alive.iter().all(|run| run.attempt.keeps_growing()) {
            "the automata kept growing with the table"
        } else {
            "the tables are too small to tell whether an automaton does"
        };
        let text = format!("{failure}: no formula fits, and {cause} (coordinates up to {reach})");
        match self.schedule.obstacle.as_ref().filter(|_| self.could_use_a_table()) {
            Some(Obstacle::Time) => self.settings.budget.short_of_time(|limit| {
                format!("{text}; the time limit of {limit} leaves too little for a larger table")
            }),
            Some(Obstacle::Other(error)) => {
                Error::limit(text).hint(format!("a larger table could not be made: {error}"))
            }
            None => Error::limit(text),
        }
    }
}
