//! Finds the solution from the rules alone. docs/discovery.md describes the method.

mod choices;
mod climb;
mod describe;
mod formula_search;
mod learner_run;
mod portfolio;
mod reason;
mod report;
mod search;
mod slope;
mod table_schedule;
mod theorem;
mod verifier;

use grundy_automata::Base;
use grundy_base::{Crew, ErrorKind, Result};
use grundy_formulas::Target;
use grundy_kernel::Kind;
use grundy_language::RuleFile;
use grundy_tables::Settings;

use crate::learn::Encoding;
use crate::needs::base_for_game;
use learner_run::LearnerRun;
use portfolio::Portfolio;
pub use report::{Attempt, Discovery, End, Goal, Solved};
use search::Search;
use table_schedule::TableSchedule;
pub use theorem::theorem;
pub(crate) use verifier::{GuessVerifier, Ruling};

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
        crew: &Crew::new(settings.threads),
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
    // A job on another thread knows only that it was stopped, and not why.
    let stopped = stopped.map(|error| settings.budget.check_time().err().unwrap_or(error));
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

fn target_of(kind: Kind) -> Target {
    if kind == Kind::Outcome { Target::Outcome } else { Target::Value }
}
