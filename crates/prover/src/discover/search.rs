//! The state of a discovery: what is solved, what is still wanted, and who is working on it.

use grundy_automata::{Base, Numeration, Order};
use grundy_base::{Crew, Error, Result};
use grundy_formulas::{Effort, Problem, Target};
use grundy_kernel::Kind;
use grundy_language::RuleFile;
use grundy_tables::Settings;

use super::learner_run::{Allowance, LearnerRun};
use super::portfolio::Portfolio;
use super::table_schedule::TableSchedule;
use super::verifier::{GuessVerifier, Ruling};
use super::{Goal, Solved, Tables, describe, target_of};
use crate::evidence::{small_game, tabulate};
use crate::learn::Data;

/// In a finite game with no more positions than this, a long search would find only coincidences.
const FEW_POSITIONS: u64 = 2000;
pub(super) const TARGETS: [Target; 2] = [Target::Value, Target::Outcome];

pub(super) struct Search<'a> {
    pub file: &'a RuleFile,
    pub settings: &'a Settings,
    pub crew: &'a Crew,
    pub goal: Goal,
    pub base: Option<Base>,
    pub tables: Tables,
    pub portfolio: Portfolio,
    pub schedule: TableSchedule<'a>,
    pub solved: Option<Solved>,
    /// The long searches for a formula that ran to their end, and whether each was for a solution.
    pub long_searches: Vec<(Target, bool)>,
}

impl Search<'_> {
    /// Whether there is no better solution to look for.
    pub fn is_solved(&self) -> bool {
        let best = if self.goal == Goal::OnlyOutcomes { self.goal } else { Goal::Values };
        self.solved.as_ref().is_some_and(|solved| solved.meets(best))
    }

    /// Whether a solution of this kind would be news.
    pub fn wants(&self, target: Target) -> bool {
        // The outcome of a sum depends on the values of its parts.
        let splits = self.file.rules().splitting_move().is_some();
        match (target, self.goal) {
            (Target::Outcome, _) => self.solved.is_none() && !splits,
            (Target::Value, Goal::Everything | Goal::Values) => !self.is_solved(),
            (Target::Value, Goal::Outcomes) => self.solved.is_none(),
            (Target::Value, Goal::OnlyOutcomes) => self.solved.is_none() && splits,
        }
    }

    /// The solution, if a formula of this kind for it would be news.
    pub fn lacking_formula(&self, target: Target) -> Option<&Solved> {
        let solved = self.solved.as_ref()?;
        let wanted = match self.goal {
            Goal::Everything => target_of(solved.solution().kind),
            Goal::OnlyOutcomes => Target::Outcome,
            Goal::Values | Goal::Outcomes => return None,
        };
        let has_one = solved.formula.is_some() && solved.is_outcome == (wanted == Target::Outcome);
        (target == wanted && !has_one).then_some(solved)
    }

    pub fn open_runs(&self) -> impl Iterator<Item = &LearnerRun> {
        self.portfolio.runs.iter().filter(|run| self.wants(run.target()))
    }

    pub fn wanted_targets(&self) -> Vec<Target> {
        TARGETS.into_iter().filter(|&target| self.wants(target)).collect()
    }

    pub fn run(&mut self) -> Result<()> {
        let rules = self.file.rules();
        if let Some(family) = rules.splitting_move().filter(|_| rules.is_misere()) {
            let reason = "misère values do not add, so automata cannot follow a move with `plus`";
            return Err(Error::limit(reason).at(&family.span));
        }
        if rules.binds_lists() {
            // Such a table is out of reach, so the verifier's refusal must not wait for it.
            GuessVerifier::new(self.file, self.base, &self.settings.budget)?;
        }
        // A table comes first: it names a cycle, where the prover would only miss a measure.
        let finite = small_game(rules);
        let data = self.schedule.first(finite.clone())?;
        let verifier = GuessVerifier::new(self.file, self.base, &self.settings.budget)?;
        if finite.is_none() {
            return self.climb(data, &verifier);
        }
        if let Err(error) = self.list_finite_game(&data, &verifier) {
            self.look_for_formulas(&data, &verifier, Effort::Glance)?;
            return if self.solved.is_some() { Ok(()) } else { Err(error) };
        }
        let is_tiny = data.table.rows() <= FEW_POSITIONS;
        self.finish(&data, &verifier, if is_tiny { Effort::Glance } else { Effort::Thorough })
    }

    /// The last search for formulas, and what else is short to say of the solution.
    pub fn finish(&mut self, data: &Data, verifier: &GuessVerifier, effort: Effort) -> Result<()> {
        self.look_for_formulas(data, verifier, effort)?;
        let is_for_people = matches!(self.goal, Goal::Everything | Goal::OnlyOutcomes);
        let Some(solved) = self.solved.as_mut().filter(|_| is_for_people) else { return Ok(()) };
        let problem = Problem {
            file: self.file,
            table: &data.table,
            target: if solved.is_outcome { Target::Outcome } else { Target::Value },
            binary: solved.base() == Base::Radix(2),
            parameters: &[],
            effort: Effort::Glance,
            budget: &self.settings.budget,
            crew: self.crew,
        };
        describe::add_consequences(solved, &problem)
    }

    /// Gives a turn to the runs that are `chosen`, first to those for the values.
    pub fn learn(
        &mut self,
        data: &Data,
        verifier: &GuessVerifier,
        chosen: fn(&LearnerRun) -> bool,
        allowance: Allowance,
    ) -> Result<()> {
        let turns = self.portfolio.turns(&self.wanted_targets(), chosen);
        let means = (self.crew, &self.settings.budget);
        if let Some(solved) = self.portfolio.run(&turns, data, verifier, allowance, means)? {
            self.solved = Some(solved);
        }
        Ok(())
    }

    /// The automaton of a finite game is its table.
    fn list_finite_game(&mut self, data: &Data, verifier: &GuessVerifier) -> Result<()> {
        let kind = if self.wants(Target::Value) { Kind::Value } else { Kind::Outcome };
        let numeration =
            Numeration { base: self.base.unwrap_or(Base::Radix(2)), order: Order::MostFirst };
        let automaton = tabulate(self.file.rules(), kind, numeration, self.settings)?;
        if let Ruling::Right(proved) = verifier.automaton(
            &automaton,
            kind,
            Some(&data.table),
            &mut { u64::MAX },
            &self.settings.budget,
        )? {
            let description = Some("as in the table of this finite game".to_owned());
            self.solved = Some(Solved { description, ..Solved::new(proved, true) });
        }
        Ok(())
    }
}
