//! Picks an engine, and hands every position of a range to a tally.

mod cut;

use grundy_language::{Budget, Error, Expr, Result, Rules, Term};
use grundy_search::batch::Accumulator;
use grundy_search::range::{Region, estimate_positions, largest_fitting, tighten};

use crate::ledger::Ledger;
use crate::outcome::{self, Wanted};
use crate::plain::Memo;
use crate::play::{Groundwork, Later, asks_remoteness_throughout, is_plain, shares};
use crate::{Engine, Range, Settings, heap, is_misere_sum, misere, plain, tuned};

/// A column that is `expr` where `filter` holds, and 0 elsewhere.
pub(crate) fn guarded(filter: Option<&Expr>, expr: &Expr) -> Expr {
    let Some(filter) = filter else { return expr.clone() };
    let term = Term::If(filter.clone(), expr.clone(), Expr::constant(0, expr.span()));
    Expr::new(term, expr.span().clone())
}

/// As [`scan`], but it may leave out the values and the positions that are not wanted.
pub(crate) fn scan_for<T: Accumulator>(
    wanted: Wanted,
    rules: &Rules,
    range: &Range,
    columns: &[Expr],
    settings: &Settings,
    new: &(impl Fn() -> T + Sync),
) -> Result<Vec<T>> {
    let ledger = Ledger::new(new, settings.claim_checkpoint());
    match outcome::scan(rules, range, columns, wanted, settings, &ledger)? {
        Some(tally) => Ok(vec![tally]),
        None => {
            let scan = Scan::plan(rules, range, columns, settings, &|_| 0.0).map_err(|error| {
                let suits = wanted != Wanted::Values;
                suits
                    .then(|| outcome_refusal(rules, range, settings, true))
                    .flatten()
                    .unwrap_or(error)
            });
            scan?.run(&ledger)
        }
    }
}

/// The refusal of a range for which even the engine for outcomes lacks memory. It names a range that
/// would fit only if that engine `is_all` that takes any.
pub(crate) fn outcome_refusal(
    rules: &Rules,
    range: &Range,
    settings: &Settings,
    is_all: bool,
) -> Option<Error> {
    let (budget, most) = (&settings.budget, range.max().iter().copied().max()?);
    let exceeds = |bytes: &f64| *bytes > budget.memory() as f64;
    let needed = outcome::memory(rules, range, settings).filter(exceeds)?;
    let fits = |n: u64| {
        let smaller = Range::new(rules, vec![n; rules.dimension()]).ok();
        smaller.and_then(|r| outcome::memory(rules, &r, settings)).is_some_and(|b| !exceeds(&b))
    };
    let fitting = is_all.then(|| largest_fitting(most, fits)).flatten();
    budget.check_time().ok()?;
    Some(refusal(needed, budget, fitting.map(|n| format!("--max {n}"))))
}

/// Hands every position of the range, with the columns evaluated there, to exactly one of the
/// tallies that are returned.
pub(crate) fn scan<T: Accumulator>(
    rules: &Rules,
    range: &Range,
    columns: &[Expr],
    settings: &Settings,
    new: &(impl Fn() -> T + Sync),
) -> Result<Vec<T>> {
    Scan::plan(rules, range, columns, settings, &|_| 0.0)?.run(&Ledger::new(new, None))
}

/// A scan that is estimated to fit in memory.
pub(crate) struct Scan<'a> {
    rules: &'a Rules,
    range: &'a Range,
    columns: &'a [Expr],
    settings: &'a Settings,
    /// The bytes that the caller keeps beside the engine, for given bounds.
    storage: &'a dyn Fn(&[u64]) -> f64,
}

impl<'a> Scan<'a> {
    /// Refuses at once what no engine can do beside `storage`.
    pub fn plan(
        rules: &'a Rules,
        range: &'a Range,
        columns: &'a [Expr],
        settings: &'a Settings,
        storage: &'a dyn Fn(&[u64]) -> f64,
    ) -> Result<Self> {
        let scan = Self { rules, range, columns, settings, storage };
        let may_tune = settings.engine != Engine::Plain && !is_misere_sum(rules, 1);
        if scan.is_cut(may_tune) {
            scan.check_cut_fit(may_tune)
        } else {
            scan.check_fit(may_tune)
        }?;
        Ok(scan)
    }

    pub fn run<T: Accumulator>(&self, ledger: &Ledger<T>) -> Result<Vec<T>> {
        let bounds = self.range.bounds();
        if Region::below(self.rules, bounds).is_none() {
            return Ok(Vec::new());
        }
        if self.columns.iter().all(is_plain) {
            return self.run_engine(ledger);
        }
        let settings = self.beside((self.storage)(bounds));
        let may_sweep = settings.engine != Engine::Plain && (!self.is_cut(true) || self.is_dense());
        let ground = Groundwork::new(self.rules, bounds, self.columns, may_sweep, &settings)?;
        let later = Later::new(&ground);
        let (columns, settings) = (&later.gates, &ground.settings);
        let scan = Scan { columns, settings, storage: &|_| 0.0, ..*self };
        later.finish(scan.run_engine(&ledger.around(&|| later.before(ledger.tally()))))
    }

    fn run_engine<T: Accumulator>(&self, ledger: &Ledger<T>) -> Result<Vec<T>> {
        let Self { rules, columns, .. } = *self;
        let bounds = self.range.bounds();
        let settings = self.beside((self.storage)(bounds) + self.range.bytes());
        if is_misere_sum(rules, 1) {
            return misere::scan(rules, self.range, columns, &settings, ledger);
        }
        if settings.engine == Engine::Plain {
            settings.budget.note(|| "the plain engine takes every move, as asked".to_owned());
        } else if self.is_cut(true) {
            if let Some(tallies) = self.run_cut(&settings, ledger)? {
                return Ok(tallies);
            }
        } else if let Some(tallies) = heap::scan(rules, bounds, columns, &settings, ledger)? {
            return Ok(tallies);
        } else if let Some(tallies) = tuned::scan(rules, bounds, columns, &settings, ledger)? {
            return Ok(tallies);
        } else {
            self.check_fit(false)?;
            settings
                .budget
                .note(|| "the plain engine takes every move: the tuned one declined".to_owned());
        }
        plain::scan(rules, self.range, columns, &settings.budget, ledger)
    }

    /// The settings for an engine that must leave room for `storage` bytes.
    pub fn beside(&self, storage: f64) -> Settings {
        let budget = &self.settings.budget;
        let budget = budget.with_memory(budget.memory().saturating_sub(storage as u64));
        Settings { budget, ..self.settings.clone() }
    }

    /// The bytes that a scan up to `bounds` takes with an engine that fits, or else the thriftier.
    fn estimate(&self, bounds: &[u64], may_tune: bool) -> f64 {
        if Region::below(self.rules, bounds).is_none() {
            return 0.0;
        }
        let storage = (self.storage)(bounds);
        let least = self.remoteness_bytes(bounds);
        if storage + least > self.settings.budget.memory() as f64 {
            return storage + least;
        }
        let settings = self.beside(storage);
        let tuned = may_tune.then(|| {
            heap::memory(self.rules, bounds)
                .filter(|&bytes| bytes <= settings.budget.memory() as f64)
                .or_else(|| tuned::memory(self.rules, bounds, self.columns, &settings))
        });
        let tuned = tuned.flatten().unwrap_or(f64::INFINITY);
        if tuned <= settings.budget.memory() as f64 {
            return storage + tuned;
        }
        storage + tuned.min(plain::memory(self.rules, bounds, &settings.budget))
    }

    /// The memory that must be shared out for the search for remoteness to keep a whole box.
    fn remoteness_bytes(&self, bounds: &[u64]) -> f64 {
        if !self.columns.iter().any(asks_remoteness_throughout) {
            return 0.0;
        }
        let positions = estimate_positions(self.rules, bounds, &self.settings.budget);
        positions * Memo::bytes_per_position(bounds) * shares(self.columns) as f64
    }

    fn check_fit(&self, may_tune: bool) -> Result<()> {
        let budget = &self.settings.budget;
        let limit = budget.memory() as f64;
        let needed = self.estimate(self.range.bounds(), may_tune);
        if needed <= limit {
            return budget.check_time();
        }
        let most = self.range.max().iter().copied().max().unwrap_or(0);
        let fitting = largest_fitting(most, |n| {
            self.estimate(&tighten(self.rules, &vec![n; self.rules.dimension()]), may_tune) <= limit
        });
        budget.check_time()?;
        Err(refusal(needed, budget, fitting.map(|n| format!("--max {n}"))))
    }
}

/// The error for a range that takes too much memory, with the flag for one that would fit.
fn refusal(needed: f64, budget: &Budget, fitting: Option<String>) -> Error {
    let needed = match needed {
        ..1e300 => format!("about {}", Budget::show_bytes(needed)),
        _ => "over 1e300 B".to_owned(),
    };
    let limit = budget.memory_limit();
    let error =
        Error::limit(format!("this range needs {needed} of memory, and the limit is {limit}"));
    budget.with_share_noted(error).hint(match fitting {
        Some(flag) => format!("`{flag}` would fit; or {}", budget.how_to_get_more()),
        None => budget.how_to_get_more().to_owned(),
    })
}
