//! The tuned engine: compiles the rules and sweeps a range in an order in which options come first.
//!
//! [`plan`] guesses the shape of the game from samples, [`jit`] writes the code, and [`sweep`] runs
//! it. A cell gets a value only from the values of all its options. Wherever one is missing, or an
//! expression leaves 64 bits or is undefined, the plain search takes that cell. So a bad guess
//! costs time and never a wrong value.

mod crew;
mod floor;
pub(crate) mod jit;
mod misere_table;
pub(crate) mod plan;
mod skip;
mod state;
mod storage;
mod sweep;
mod walk;
mod worker;

use grundy_language::{Budget, Expr, Result, Rules};
use grundy_search::batch::{Accumulator, Batch, Known};

use crate::Settings;
use crate::ledger::{Account, Ledger, Resumed};
pub(crate) use misere_table::{MisereReader, MisereTable};
use plan::Plan;
use storage::Stores;
use worker::Halt;

/// Reports every position up to `bounds` to some tallies, or declines with `None`.
pub(crate) fn scan<T: Accumulator>(
    rules: &Rules,
    bounds: &[u64],
    columns: &[Expr],
    settings: &Settings,
    ledger: &Ledger<T>,
) -> Result<Option<Vec<T>>> {
    ledger.run("tuned", |account, resumed| {
        let swept = attempt(rules, bounds, Some(columns), settings, account, resumed)?;
        Ok(swept.map(|(_, tallies)| tallies))
    })
}

/// The bytes that [`scan`] takes, unless it would decline whatever the memory.
pub(crate) fn memory(
    rules: &Rules,
    bounds: &[u64],
    columns: &[Expr],
    settings: &Settings,
) -> Option<f64> {
    Some(first_plan(rules, bounds, Some(columns), settings).ok()?.bytes(settings.threads))
}

/// How far back a position looks, if [`scan`] would keep only that much of its table.
pub(crate) fn window_depth(
    rules: &Rules,
    bounds: &[u64],
    columns: &[Expr],
    settings: &Settings,
) -> Option<u64> {
    let plan = first_plan(rules, bounds, Some(columns), settings).ok()?;
    plan.stages[0].window.as_ref().map(|window| window.depth)
}

/// The values of all positions up to `bounds`, or `None` if the engine declines.
pub(crate) fn solve(
    rules: &Rules,
    bounds: &[u64],
    settings: &Settings,
) -> Result<Option<Box<dyn Known>>> {
    Ok(tables(rules, bounds, settings)?.map(|stores| Box::new(stores) as Box<dyn Known>))
}

fn tables(rules: &Rules, bounds: &[u64], settings: &Settings) -> Result<Option<Stores>> {
    let account = Ledger::new(&|| Unused, None).account("tuned");
    Ok(attempt(rules, bounds, None, settings, &account, None)?.map(|(stores, _)| stores))
}

struct Unused;

impl Accumulator for Unused {
    fn add(&mut self, _: &Batch) -> Result<()> {
        Ok(())
    }
}

/// Without columns, it is the table itself that is wanted.
fn first_plan<'a>(
    rules: &'a Rules,
    bounds: &[u64],
    columns: Option<&[Expr]>,
    settings: &'a Settings,
) -> std::result::Result<Plan<'a>, &'static str> {
    let mut plan = Plan::new(rules, bounds, columns.unwrap_or_default(), &settings.budget)?;
    match columns {
        Some(_) => plan.follow_frontier(settings.budget.memory()),
        None => plan.keep_values(),
    }
    Ok(plan)
}

/// Sweeps, and starts again with more room for as long as that is what was lacking.
fn attempt<T: Accumulator>(
    rules: &Rules,
    bounds: &[u64],
    columns: Option<&[Expr]>,
    settings: &Settings,
    account: &Account<T>,
    mut resumed: Option<Resumed<T>>,
) -> Result<Option<(Stores, Vec<T>)>> {
    let decline = |reason: &str| {
        settings.budget.note(|| format!("the tuned engine declines: {reason}"));
        Ok(None)
    };
    let mut plan = match first_plan(rules, bounds, columns, settings) {
        Ok(plan) => plan,
        Err(reason) => return decline(reason),
    };
    if let Some(Resumed { input, .. }) = &mut resumed {
        state::adopt(&mut plan, input)?;
    }
    loop {
        let bytes = plan.bytes(settings.threads);
        if bytes > settings.budget.memory() as f64 {
            return decline(&format!("it needs {}", Budget::show_bytes(bytes)));
        }
        if !plan.fits_cells() {
            return decline("values may need more than 31 bits");
        }
        plan.describe().into_iter().for_each(|line| note(settings, || line));
        match sweep::run(&plan, bounds, columns, settings, account, resumed.take()) {
            Ok(swept) => return Ok(Some(swept)),
            Err(Halt::Error(error)) => return Err(error),
            Err(Halt::Decline(reason)) => return decline(&reason),
            Err(Halt::KeepValues) => {
                note(settings, || "starts again, since a position needs the table".into());
                plan.keep_values();
            }
            Err(Halt::Overflow(stage)) => {
                note(settings, || "starts again with room for larger values".into());
                plan.stages[stage].limit *= 4;
            }
        }
    }
}

fn note(settings: &Settings, text: impl FnOnce() -> String) {
    settings.budget.note(|| format!("tuned engine: {}", text()));
}
