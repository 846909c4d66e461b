//! Finds the solution from the rules alone. docs/discovery.md describes the method.

mod choices;
mod describe;
mod learner_run;
mod portfolio;
mod report;
mod table_schedule;
mod verifier;

use grundy_automata::{Base, Numeration, Order};
use grundy_base::{Error, ErrorKind, Result};
use grundy_formulas::{Effort, Judgement, Problem, Target};
use grundy_kernel::{Kind, Verifier};
use grundy_language::RuleFile;
use grundy_tables::Settings;

use crate::evidence::{small_game, tabulate};
use crate::learn::{Data, Encoding};
use crate::needs::needs_binary;
use learner_run::{Allowance, LearnerRun};
use portfolio::Portfolio;
pub use report::{Attempt, Discovery, End, Goal, Solved};
use table_schedule::{Obstacle, TableSchedule};
use verifier::compare_formula;
pub(crate) use verifier::{GuessVerifier, Ruling};

/// What a run may spend on the first table. A unit of either is very roughly 10 ns.
const FIRST_ALLOWANCE: Allowance = Allowance { learning: 1_400_000, proving: 700_000 };
/// Formulas are fitted to a table of at most so many cells, unless a period is to be found.
const FORMULA_CELLS: f64 = 3e6;
/// The tables before this one serve only to see how the guesses grow.
const FIRST_PROOFS: usize = 2;
/// After this table, the next and its repairs cost more than a long search for a formula.
const LONG_SEARCH: usize = 4;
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
    let base = base.or(needs_binary(rules).then_some(Base::Radix(2)));
    let mut search = Search {
        file,
        settings,
        goal,
        portfolio: Portfolio::new(base.map_or_else(|| choices::bases(rules), |base| vec![base])),
        base,
        tables,
        schedule: TableSchedule::new(rules, settings),
        solved: None,
    };
    let stopped = search.run().err();
    if let Some(error) = stopped.as_ref().filter(|error| error.kind() == ErrorKind::Input) {
        return Err(error.clone());
    }
    let has_values = search.has_values();
    let reason = (!has_values).then(|| stopped.clone().unwrap_or_else(|| search.reason()));
    let mut attempts = Vec::new();
    for LearnerRun { encoding, mut attempt, .. } in search.portfolio.runs {
        let overtaken = has_values || search.solved.is_some() && encoding == Encoding::Outcome;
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
}

impl<'a> Search<'a> {
    fn has_values(&self) -> bool {
        self.solved.as_ref().is_some_and(|solved| solved.meets(Goal::Values))
    }

    /// Whether a solution of this kind would be news.
    fn wants(&self, target: Target) -> bool {
        match target {
            Target::Outcome => {
                self.solved.is_none() && self.file.rules().splitting_move().is_none()
            }
            Target::Value => {
                !self.has_values() && (self.solved.is_none() || self.goal != Goal::Outcomes)
            }
        }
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
        if finite.is_some() {
            self.guess_formula(&data, &verifier, Target::Value, Effort::Glance)?;
            self.list_finite_game(&data, &verifier)?;
        } else {
            data = self.climb(data, &verifier)?;
        }
        self.find_formula(&data)
    }

    /// Gives every run its share of each table, and returns the table to fit formulas to.
    fn climb(&mut self, mut data: Data<'a>, verifier: &GuessVerifier) -> Result<Data<'a>> {
        // A period may need a long table to show; other formulas show early or never.
        let is_sequence = data.rules.dimension() == 1;
        let (mut allowance, mut modest, mut searched) = (FIRST_ALLOWANCE, None, false);
        for stage in 0.. {
            self.portfolio.enter(&data, stage);
            for target in TARGETS {
                if stage == FIRST_PROOFS || stage > FIRST_PROOFS && is_sequence {
                    self.guess_formula(&data, verifier, target, Effort::Glance)?;
                }
                let proving = if stage < FIRST_PROOFS { 0 } else { allowance.proving };
                self.learn(
                    &data,
                    verifier,
                    (target, |_| true),
                    Allowance { proving, ..allowance },
                )?;
            }
            if stage == LONG_SEARCH && !is_sequence {
                searched = true;
                self.search_long(&data, verifier)?;
            }
            let hopeless = !self.open_runs().any(LearnerRun::is_in);
            if !self.wants(Target::Value) || hopeless && stage > FIRST_PROOFS && !is_sequence {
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
                if !std::mem::replace(&mut searched, true) {
                    self.search_long(modest.as_ref().unwrap_or(&data), verifier)?;
                }
                self.repair(&data, verifier, allowance)?;
                if self.tables == Tables::Any
                    && self.could_use_a_table()
                    && self.schedule.become_patient()
                {
                    self.find_formula(modest.as_ref().unwrap_or(&data))?;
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
        if !searched {
            self.search_long(modest.as_ref().unwrap_or(&data), verifier)?;
        }
        Ok(modest.unwrap_or(data))
    }

    /// With no larger table at hand, the work goes to the guesses that are nearly right.
    fn repair(
        &mut self,
        data: &Data,
        verifier: &GuessVerifier,
        mut allowance: Allowance,
    ) -> Result<()> {
        while self.open_runs().any(LearnerRun::is_promising) && allowance.proving < LAST_ALLOWANCE {
            for target in TARGETS {
                self.learn(data, verifier, (target, LearnerRun::is_promising), allowance)?;
            }
            allowance.proving *= 4;
        }
        Ok(())
    }

    /// Whether a guess that is still in the running may gain from a larger table. Once the
    /// P-positions are an answer, values whose automata keep growing are not pursued.
    fn could_use_a_table(&self) -> bool {
        let has_answer = self.solved.is_some() && self.goal == Goal::Everything;
        let is_unclear = |run: &LearnerRun| run.is_promising() || !run.attempt.keeps_growing();
        self.open_runs().any(|run| run.is_in() && (!has_answer || is_unclear(run)))
    }

    fn search_long(&mut self, data: &Data, verifier: &GuessVerifier) -> Result<()> {
        TARGETS
            .into_iter()
            .try_for_each(|target| self.guess_formula(data, verifier, target, Effort::Thorough))
    }

    fn open_runs(&self) -> impl Iterator<Item = &LearnerRun> {
        self.portfolio.runs.iter().filter(|run| self.wants(run.target()))
    }

    fn learn(
        &mut self,
        data: &Data,
        verifier: &GuessVerifier,
        which: (Target, fn(&LearnerRun) -> bool),
        allowance: Allowance,
    ) -> Result<()> {
        if self.wants(which.0)
            && let Some(solved) =
                self.portfolio.run(data, verifier, which, allowance, &self.settings.budget)?
        {
            self.solved = Some(solved);
        }
        Ok(())
    }

    /// The automaton of a finite game is its table.
    fn list_finite_game(&mut self, data: &Data, verifier: &GuessVerifier) -> Result<()> {
        if !self.wants(Target::Value) {
            return Ok(());
        }
        let numeration =
            Numeration { base: self.base.unwrap_or(Base::Radix(2)), order: Order::MostFirst };
        let automaton = tabulate(self.file.rules(), numeration, self.settings)?;
        if let Ruling::Right(proved) =
            verifier.automaton(&automaton, Kind::Value, Some(&data.table), &mut { u64::MAX })?
        {
            let description = Some("as in the table of this finite game".to_owned());
            self.solved = Some(Solved { description, ..Solved::new(proved, true) });
        }
        Ok(())
    }

    /// Puts the formulas that fit a table before `rule`, and keeps the first that it finds right.
    fn search_formula(
        &mut self,
        data: &Data,
        (target, effort, base): (Target, Effort, Option<Base>),
        mut rule: impl FnMut(&str) -> Result<Ruling>,
    ) -> Result<()> {
        let (file, budget) = (self.file, &self.settings.budget);
        let binary = base.is_none_or(|base| base == Base::Radix(2));
        let problem =
            Problem { file, table: &data.table, target, binary, parameters: &[], effort, budget };
        let searched = grundy_formulas::search(&problem, &mut |text| {
            Ok(match rule(text)? {
                Ruling::Right(proved) => {
                    let formula = Some(text.to_owned());
                    self.solved = Some(Solved { formula, ..Solved::new(proved, true) });
                    Judgement::Right
                }
                Ruling::WrongAt(position, value) => Judgement::WrongAt(position, value),
                Ruling::Unclear => Judgement::Unusable,
            })
        });
        searched.map(|_| ())
    }

    /// Looks for a formula that is itself the solution.
    fn guess_formula(
        &mut self,
        data: &Data,
        verifier: &GuessVerifier,
        target: Target,
        effort: Effort,
    ) -> Result<()> {
        if !self.wants(target) {
            return Ok(());
        }
        let budget = &self.settings.budget;
        self.search_formula(data, (target, effort, self.base), |text| {
            budget.note(|| format!("trying the formula {text}"));
            verifier.formula(target, text)
        })
    }

    /// Looks for a formula that is equal to the learned automaton.
    fn find_formula(&mut self, data: &Data) -> Result<()> {
        let lacks_one = |solved: &Solved| solved.formula.is_none() && self.goal == Goal::Everything;
        let Some(solved) = self.solved.clone().filter(lacks_one) else { return Ok(()) };
        let target = target_of(solved.solution().kind);
        let mut verifier = Verifier::resume(&solved.proved, &self.settings.budget)?;
        self.search_formula(data, (target, Effort::Thorough, Some(solved.base())), |text| {
            compare_formula(&mut verifier, target, text)
        })
    }

    /// Why a search that ran to its end has not found the Grundy function.
    fn reason(&self) -> Error {
        let subject = if self.solved.is_some() || self.file.rules().splitting_move().is_some() {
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
