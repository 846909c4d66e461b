//! The way from table to table, and what is tried on each.

use std::rc::Rc;

use grundy_base::Result;
use grundy_formulas::{Effort, Target};

use super::learner_run::{Allowance, LearnerRun};
use super::portfolio::LIKELY_BASES;
use super::search::Search;
use super::verifier::GuessVerifier;
use super::{Attempt, Goal, Tables};
use crate::learn::Data;

/// What a run may spend on the first table. A unit of either is very roughly 10 ns.
const FIRST_ALLOWANCE: Allowance = Allowance { learning: 1_400_000, proving: 700_000 };
/// Formulas are fitted to a table of at most so many cells, unless a period is to be found.
const FORMULA_CELLS: f64 = 3e6;
/// The tables before this one serve only to see how the guesses grow.
const FIRST_PROOFS: usize = 2;
/// After this table, the next and its repairs cost more than a long search for a formula.
const LONG_SEARCH: usize = 4;
/// A guess that is nearly right is repaired up to this allowance before the long search.
const EARLY_ALLOWANCE: u64 = 1 << 28;
/// The repairs on the last table end with this allowance, if the time limit has not ended them.
const LAST_ALLOWANCE: u64 = 1 << 31;

/// How far the climb has got.
struct Stage<'a> {
    /// The number of tables before this one.
    number: usize,
    data: Rc<Data<'a>>,
    /// The table to fit formulas to.
    modest: Rc<Data<'a>>,
    /// The table before, as long as some runs have yet to see it.
    previous: Option<Rc<Data<'a>>>,
    allowance: Allowance,
    /// Whether there has been a long search for formulas.
    searched: bool,
}

impl<'a> Search<'a> {
    /// Gives every run its share of each table, and finishes the search.
    pub fn climb(&mut self, first: Data<'a>, verifier: &GuessVerifier) -> Result<()> {
        let data = Rc::new(first);
        let (modest, allowance) = (data.clone(), FIRST_ALLOWANCE);
        let mut stage =
            Stage { number: 0, data, modest, previous: None, allowance, searched: false };
        loop {
            self.study(&stage, verifier)?;
            if stage.number == LONG_SEARCH && !self.is_sequence() {
                stage.searched = true;
                self.repair(
                    &stage.data,
                    verifier,
                    stage.allowance.with_more_proving(),
                    EARLY_ALLOWANCE,
                )?;
                self.look_for_formulas(&stage.data, verifier, Effort::Thorough)?;
            }
            if !self.advance(&mut stage, verifier)? {
                return self.finish(&stage.modest, verifier, Effort::Thorough);
            }
        }
    }

    /// A period may need a long table to show; other formulas show early or never.
    fn is_sequence(&self) -> bool {
        self.file.rules().dimension() == 1
    }

    /// Learns from the table of a stage, the cheapest ways first.
    fn study(&mut self, stage: &Stage, verifier: &GuessVerifier) -> Result<()> {
        let (number, data, allowance) = (stage.number, &*stage.data, stage.allowance);
        // Most games are solved in the likeliest base or by a formula, so the other bases wait.
        self.portfolio.enter(data, if number <= FIRST_PROOFS { 1 } else { usize::MAX });
        if number < FIRST_PROOFS {
            if self.shows_a_period(data) {
                self.look_for_formulas(data, verifier, Effort::Glance)?;
            }
            return self.learn(data, verifier, |_| true, Allowance { proving: 0, ..allowance });
        }
        if number == FIRST_PROOFS || self.is_sequence() {
            // A guess that is right, or nearly so, goes before the formulas.
            self.learn(data, verifier, LearnerRun::is_ripe, allowance)?;
            self.look_for_formulas(data, verifier, Effort::Glance)?;
        }
        if let Some(previous) = &stage.previous {
            // It takes two tables to see how a guess grows.
            self.portfolio.start(previous, LIKELY_BASES);
            let allowance = Allowance { proving: 0, ..FIRST_ALLOWANCE };
            self.learn(previous, verifier, LearnerRun::is_new, allowance)?;
            self.portfolio.enter(data, usize::MAX);
        }
        self.learn(data, verifier, |_| true, allowance)
    }

    /// Goes on to the next stage, unless there is no use or no time for one.
    fn advance(&mut self, stage: &mut Stage<'a>, verifier: &GuessVerifier) -> Result<bool> {
        let hopeless = !self.open_runs().any(LearnerRun::is_in);
        if self.wanted_targets().is_empty()
            || hopeless && stage.number > FIRST_PROOFS && !self.is_sequence()
        {
            return Ok(false);
        }
        stage.allowance.learning += stage.allowance.learning / 2;
        stage.allowance.proving *= 3;
        let promising = self.open_runs().any(LearnerRun::is_promising);
        // Once nothing is left that learns values, the engine for outcomes can make the tables.
        let learns_values = |run: &LearnerRun| run.is_in() && run.target() == Target::Value;
        let needs_values = !stage.searched || self.open_runs().any(learns_values);
        let won = (!needs_values).then(|| self.file.condition("", "N")).transpose()?;
        let mut larger = self.schedule.next(promising, won.as_ref())?;
        if larger.is_none() && stage.number >= FIRST_PROOFS {
            // All that is cheaper than a slow table goes first.
            let repaired = self.repair(&stage.data, verifier, stage.allowance, EARLY_ALLOWANCE)?;
            stage.searched = true;
            self.look_for_formulas(&stage.modest, verifier, Effort::Thorough)?;
            self.repair(&stage.data, verifier, repaired, LAST_ALLOWANCE)?;
            if self.tables == Tables::Any
                && self.could_use_a_table()
                && self.schedule.become_patient()
            {
                self.look_for_formulas(&stage.modest, verifier, Effort::Thorough)?;
                larger = self.schedule.next(promising, won.as_ref())?;
            }
            if larger.is_none() {
                return Ok(false);
            }
        }
        stage.number += 1;
        stage.previous = (stage.number == FIRST_PROOFS).then(|| stage.data.clone());
        stage.data = larger.map_or(stage.data.clone(), Rc::new);
        if stage.data.cells <= FORMULA_CELLS || self.is_sequence() {
            stage.modest = stage.data.clone();
        }
        Ok(true)
    }

    /// Gives more and more work to the guesses that are nearly right, and returns the allowance to
    /// go on with.
    fn repair(
        &mut self,
        data: &Data,
        verifier: &GuessVerifier,
        mut allowance: Allowance,
        most: u64,
    ) -> Result<Allowance> {
        while self.open_runs().any(LearnerRun::is_promising) && allowance.proving < most {
            self.learn(data, verifier, LearnerRun::is_promising, allowance)?;
            allowance = allowance.with_more_proving();
        }
        Ok(allowance)
    }

    /// Whether a guess that is still in the running may gain from a larger table. Once the
    /// P-positions are an answer, values whose automata keep growing are not pursued.
    pub fn could_use_a_table(&self) -> bool {
        let has_answer = self.solved.is_some() && self.goal == Goal::Everything;
        // A run that has fallen behind, and has no trend of its own, goes by that of the others.
        let one_grows = self.open_runs().any(|run| run.attempt.keeps_growing());
        let grows = |own: &Attempt| own.keeps_growing() || one_grows && own.growth.len() < 3;
        let is_unclear = |run: &LearnerRun| run.is_promising() || !grows(&run.attempt);
        self.open_runs().any(|run| run.is_in() && (!has_answer || is_unclear(run)))
    }
}
