//! Finds the solution from the rules alone. docs/discovery.md describes the method.

mod choices;
mod describe;
mod learner_run;
mod portfolio;
mod report;
mod slope;
mod table_schedule;
mod theorem;
mod verifier;

use std::time::Duration;

use grundy_automata::{Base, Numeration, Order};
use grundy_base::{Budget, Error, ErrorKind, Result};
use grundy_formulas::{Effort, Judgement, Problem, Target};
use grundy_kernel::{Kind, Verifier};
use grundy_language::RuleFile;
use grundy_tables::Settings;

use crate::evidence::{small_game, tabulate};
use crate::learn::{Data, Encoding};
use crate::needs::base_for_game;
use learner_run::{Allowance, LearnerRun};
use portfolio::Portfolio;
pub use report::{Attempt, Discovery, End, Goal, Solved};
use table_schedule::{Obstacle, TableSchedule};
pub use theorem::theorem;
use verifier::compare_formula;
pub(crate) use verifier::{GuessVerifier, Ruling};

/// What a run may spend on the first table. A unit of either is very roughly 10 ns.
const FIRST_ALLOWANCE: Allowance =
    Allowance { learning: 1_400_000, proving: 700_000, repairs: true };
/// Formulas are fitted to a table of at most so many cells, unless a period is to be found.
const FORMULA_CELLS: f64 = 3e6;
/// The tables before this one serve only to see how the guesses grow.
const FIRST_PROOFS: usize = 2;
/// After this table, the next and its repairs cost more than a long search for a formula.
const LONG_SEARCH: usize = 4;
/// A guess that is nearly right is repaired up to this allowance before the long search.
const EARLY_ALLOWANCE: u64 = 1 << 28;
/// In a finite game with no more positions than this, a long search would find only coincidences.
const FEW_POSITIONS: u64 = 2000;
/// The repairs on the last table end with this allowance, if the time limit has not ended them.
const LAST_ALLOWANCE: u64 = 1 << 31;
const TARGETS: [Target; 2] = [Target::Value, Target::Outcome];

/// The tables that discovery may make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tables {
    /// Those that take a small share of the time, since the caller has another use for it.
    Cheap,
    /// Any that the time allows.
    Any,
}

/// With a `base`, no other is tried.
pub fn discover(
    file: &RuleFile,
    goal: Goal,
    base: Option<Base>,
    tables: Tables,
    settings: &Settings,
) -> Result<Discovery> {
    let rules = file.rules();
    let base = base.or_else(|| base_for_game(rules, &settings.budget));
    let mut search = Search {
        file,
        settings,
        goal,
        portfolio: Portfolio::new(base.map_or_else(|| choices::bases(rules), |base| vec![base])),
        base,
        tables,
        schedule: TableSchedule::new(rules, settings),
        solved: None,
        long_searches: Vec::new(),
    };
    let stopped = search.run().err();
    if let Some(error) = stopped.as_ref().filter(|error| error.kind() == ErrorKind::Input) {
        return Err(error.clone());
    }
    let is_solved = search.is_solved();
    let reason = (!is_solved).then(|| stopped.clone().unwrap_or_else(|| search.reason()));
    let mut attempts = Vec::new();
    for LearnerRun { encoding, mut attempt, .. } in search.portfolio.runs {
        let overtaken = is_solved || search.solved.is_some() && encoding == Encoding::Outcome;
        let is_early = attempt.end == End::Growing && !attempt.keeps_growing();
        if attempt.end != End::TooManyStates && (overtaken || is_early || stopped.is_some()) {
            attempt.end = End::Unfinished;
        }
        attempts.extend((!attempt.growth.is_empty()).then_some(attempt));
    }
    Ok(Discovery { solved: search.solved, reason, attempts, reach: search.schedule.reach })
}

struct Search<'a> {
    file: &'a RuleFile,
    settings: &'a Settings,
    goal: Goal,
    base: Option<Base>,
    tables: Tables,
    portfolio: Portfolio,
    schedule: TableSchedule<'a>,
    solved: Option<Solved>,
    /// The long searches for a formula that ran to their end, and whether each was for a solution.
    long_searches: Vec<(Target, bool)>,
}

impl<'a> Search<'a> {
    /// Whether there is no better solution to look for.
    fn is_solved(&self) -> bool {
        let best = if self.goal == Goal::OnlyOutcomes { self.goal } else { Goal::Values };
        self.solved.as_ref().is_some_and(|solved| solved.meets(best))
    }

    /// Whether a solution of this kind would be news.
    fn wants(&self, target: Target) -> bool {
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
    fn lacking_formula(&self, target: Target) -> Option<&Solved> {
        let solved = self.solved.as_ref()?;
        let wanted = match self.goal {
            Goal::Everything => target_of(solved.solution().kind),
            Goal::OnlyOutcomes => Target::Outcome,
            Goal::Values | Goal::Outcomes => return None,
        };
        let has_one = solved.formula.is_some() && solved.is_outcome == (wanted == Target::Outcome);
        (target == wanted && !has_one).then_some(solved)
    }

    fn run(&mut self) -> Result<()> {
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
        let mut data = self.schedule.first(finite.clone())?;
        let verifier = GuessVerifier::new(self.file, self.base, &self.settings.budget)?;
        let mut effort = Effort::Thorough;
        if finite.is_some() {
            if data.table.rows() <= FEW_POSITIONS {
                effort = Effort::Glance;
            }
            if let Err(error) = self.list_finite_game(&data, &verifier) {
                self.look_for_formulas(&data, &verifier, Effort::Glance)?;
                return if self.solved.is_some() { Ok(()) } else { Err(error) };
            }
        } else {
            data = self.climb(data, &verifier)?;
        }
        self.look_for_formulas(&data, &verifier, effort)?;
        self.add_consequences(&data)
    }

    fn add_consequences(&mut self, data: &Data) -> Result<()> {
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
        };
        describe::add_consequences(solved, &problem)
    }

    /// Gives every run its share of each table, and returns the table to fit formulas to.
    fn climb(&mut self, mut data: Data<'a>, verifier: &GuessVerifier) -> Result<Data<'a>> {
        // A period may need a long table to show; other formulas show early or never.
        let is_sequence = data.rules.dimension() == 1;
        let (mut allowance, mut modest, mut searched) = (FIRST_ALLOWANCE, None, false);
        for stage in 0.. {
            self.portfolio.enter(&data, stage);
            if stage == FIRST_PROOFS || stage > FIRST_PROOFS && is_sequence {
                // A guess that is right goes before the formulas, but repairs cost more than they.
                let once = Allowance { repairs: false, ..allowance };
                self.learn(&data, verifier, LearnerRun::is_ripe, once)?;
                self.look_for_formulas(&data, verifier, Effort::Glance)?;
            }
            let proving = if stage < FIRST_PROOFS { 0 } else { allowance.proving };
            self.learn(&data, verifier, |_| true, Allowance { proving, ..allowance })?;
            if stage == LONG_SEARCH && !is_sequence {
                searched = true;
                self.repair(&data, verifier, allowance.with_more_proving(), EARLY_ALLOWANCE)?;
                self.look_for_formulas(&data, verifier, Effort::Thorough)?;
            }
            let hopeless = !self.open_runs().any(LearnerRun::is_in);
            let is_open = TARGETS.into_iter().any(|target| self.wants(target));
            if !is_open || hopeless && stage > FIRST_PROOFS && !is_sequence {
                break;
            }
            allowance.learning += allowance.learning / 2;
            allowance.proving *= 3;
            let promising = self.open_runs().any(LearnerRun::is_promising);
            // Once nothing is left that learns values, the engine for outcomes can make the tables.
            let learns_values = |run: &LearnerRun| run.is_in() && run.target() == Target::Value;
            let needs_values = !searched || self.open_runs().any(learns_values);
            let won = (!needs_values).then(|| self.file.condition("", "N")).transpose()?;
            let mut larger = self.schedule.next(promising, won.as_ref())?;
            if larger.is_none() && stage >= FIRST_PROOFS {
                // All that is cheaper than a slow table goes first.
                let fitted = modest.as_ref().unwrap_or(&data);
                let repaired = self.repair(&data, verifier, allowance, EARLY_ALLOWANCE)?;
                searched = true;
                self.look_for_formulas(fitted, verifier, Effort::Thorough)?;
                self.repair(&data, verifier, repaired, LAST_ALLOWANCE)?;
                if self.tables == Tables::Any
                    && self.could_use_a_table()
                    && self.schedule.become_patient()
                {
                    self.look_for_formulas(fitted, verifier, Effort::Thorough)?;
                    larger = self.schedule.next(promising, won.as_ref())?;
                }
            }
            match larger {
                Some(larger) if larger.cells > FORMULA_CELLS && !is_sequence => {
                    modest.get_or_insert(std::mem::replace(&mut data, larger));
                }
                Some(larger) => data = larger,
                None if stage < FIRST_PROOFS => {}
                None => break,
            }
        }
        Ok(modest.unwrap_or(data))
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
    fn could_use_a_table(&self) -> bool {
        let has_answer = self.solved.is_some() && self.goal == Goal::Everything;
        // A run that has fallen behind, and has no trend of its own, goes by that of the others.
        let one_grows = self.open_runs().any(|run| run.attempt.keeps_growing());
        let grows = |own: &Attempt| own.keeps_growing() || one_grows && own.growth.len() < 3;
        let is_unclear = |run: &LearnerRun| run.is_promising() || !grows(&run.attempt);
        self.open_runs().any(|run| run.is_in() && (!has_answer || is_unclear(run)))
    }

    fn open_runs(&self) -> impl Iterator<Item = &LearnerRun> {
        self.portfolio.runs.iter().filter(|run| self.wants(run.target()))
    }

    /// Gives a turn to the runs that are `chosen`, first to those for the values.
    fn learn(
        &mut self,
        data: &Data,
        verifier: &GuessVerifier,
        chosen: fn(&LearnerRun) -> bool,
        allowance: Allowance,
    ) -> Result<()> {
        let budget = &self.settings.budget;
        for target in TARGETS {
            if self.wants(target)
                && let Some(solved) =
                    self.portfolio.run(data, verifier, (target, chosen), allowance, budget)?
            {
                self.solved = Some(solved);
            }
        }
        Ok(())
    }

    /// The automaton of a finite game is its table.
    fn list_finite_game(&mut self, data: &Data, verifier: &GuessVerifier) -> Result<()> {
        let kind = if self.wants(Target::Value) { Kind::Value } else { Kind::Outcome };
        let numeration =
            Numeration { base: self.base.unwrap_or(Base::Radix(2)), order: Order::MostFirst };
        let automaton = tabulate(self.file.rules(), kind, numeration, self.settings)?;
        if let Ruling::Right(proved) =
            verifier.automaton(&automaton, kind, Some(&data.table), &mut { u64::MAX })?
        {
            let description = Some("as in the table of this finite game".to_owned());
            self.solved = Some(Solved { description, ..Solved::new(proved, true) });
        }
        Ok(())
    }

    /// Looks for a formula that is a better solution, or is equal to the automaton that is proved.
    fn look_for_formulas(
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
        for target in TARGETS {
            let solves = self.wants(target);
            let searched =
                if self.long_searches.contains(&(target, solves)) && effort == Effort::Thorough {
                    continue;
                } else if solves {
                    self.search_formula(data, (target, effort, self.base), budget, |text| {
                        budget.note(|| format!("trying the formula {text}"));
                        verifier.formula(target, text)
                    })
                } else if let Some(solved) = self.lacking_formula(target).cloned() {
                    Verifier::resume(&solved.proved, budget).and_then(|mut verifier| {
                        let base = Some(solved.base());
                        self.search_formula(data, (target, effort, base), budget, |text| {
                            compare_formula(&mut verifier, target, text)
                        })
                    })
                } else {
                    continue;
                };
            if searched.is_err() && budget.check_time().is_err() {
                return whole.check_time();
            }
            searched?;
            self.long_searches.extend((effort == Effort::Thorough).then_some((target, solves)));
        }
        Ok(())
    }

    /// Puts the formulas that fit a table before `rule`, and keeps the first that it finds right.
    fn search_formula(
        &mut self,
        data: &Data,
        (target, effort, base): (Target, Effort, Option<Base>),
        budget: &Budget,
        mut rule: impl FnMut(&str) -> Result<Ruling>,
    ) -> Result<()> {
        budget.note(|| "looking for a formula".to_owned());
        let (file, table) = (self.file, &data.table);
        let binary = base.is_none_or(|base| base == Base::Radix(2));
        let problem = Problem { file, table, target, binary, parameters: &[], effort, budget };
        let searched = grundy_formulas::search(&problem, &mut |text| {
            Ok(match rule(text)? {
                Ruling::Right(proved) => {
                    let (formula, is_outcome) = (Some(text.to_owned()), target == Target::Outcome);
                    self.solved = Some(Solved { formula, is_outcome, ..Solved::new(proved, true) });
                    Judgement::Right
                }
                Ruling::WrongAt(position, value) => Judgement::WrongAt(position, value),
                Ruling::Unclear => Judgement::Unusable,
            })
        });
        searched.map(|_| ())
    }

    /// Why a search that ran to its end has not found what it looked for.
    fn reason(&self) -> Error {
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

fn target_of(kind: Kind) -> Target {
    if kind == Kind::Outcome { Target::Outcome } else { Target::Value }
}
