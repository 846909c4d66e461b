//! Carries out a plan: stage by stage, and then through the table once more if it is kept.

use std::ops::RangeInclusive;
use std::sync::atomic::Ordering;

use grundy_language::Expr;
use grundy_search::batch::Accumulator;
use grundy_search::layout::Shape;

use super::crew::{Crew, Pass};
use super::jit::{self, Setting};
use super::plan::{Plan, Stage};
use super::state::{self, Place};
use super::storage::{Lines, Store, Stores};
use super::walk::Tiling;
use super::worker::{Halt, Job};
use super::{floor, skip};
use crate::ledger::{Account, Resumed};
use crate::{Engine, Settings};

/// Sweeps the stages of `plan`. With `columns`, it reports the positions up to `bounds`.
pub(super) fn run<T: Accumulator>(
    plan: &Plan,
    bounds: &[u64],
    columns: Option<&[Expr]>,
    settings: &Settings,
    account: &Account<T>,
    resumed: Option<Resumed<T>>,
) -> Result<(Stores, Vec<T>), Halt> {
    let store = |stage: &Stage| {
        let store = || Store::new(stage.table_shape(), plan.cell_bytes(), stage.mirrored);
        stage.stored.then(store).transpose()
    };
    let mut stores = Stores(plan.stages.iter().map(store).collect::<Result<_, _>>()?);
    let (mut start, mut saved_lines, mut saved_tally) = (Place::default(), None, None);
    if let Some(Resumed { tally, mut input }) = resumed {
        (start, saved_lines) = state::load(plan, &mut stores, &mut input)?;
        input.finish()?;
        saved_tally = Some(tally);
    }
    // A checkpoint of a face should not go through a table that is not begun.
    if let Some((window, store)) = plan.stages[0].window.as_ref().zip(stores.0[0].as_ref()) {
        store.keep_only(window.axis, 0..=0);
    }

    let (rules, reports) = (plan.rules, columns.is_some());
    let job =
        Job { rules, bounds, columns: columns.unwrap_or_default(), stores: &stores, settings };
    let range = Shape::of(rules, bounds);
    let table = stores.0[0].as_ref().filter(|_| plan.stages[0].window.is_none());
    let rereads = reports && table.is_some();
    let total = plan.stages.iter().map(|stage| stage.region.swept.size()).sum::<f64>()
        + if rereads { range.size() } else { 0.0 };
    let mut new = || saved_tally.take().unwrap_or_else(|| account.tally());
    let crew = Crew::new(plan, &job, total as u64, &mut new);
    crew.done.store(start.cells, Ordering::Relaxed);
    // The plain evaluator needs the position of an entry that the compiled code leaves to it.
    let positions = T::NEEDS_POSITIONS || !job.columns.is_empty();
    let reader = jit::reader(rules, &range.max, job.columns, positions, table, settings);
    let reader = reader.map_err(not_compiled)?;

    let skipped = |pass: usize| if pass == start.pass { start.steps } else { 0 };
    let rest = |pass: usize, lines: Option<&Lines>, steps: u64| {
        if !account.is_due() {
            return Ok(());
        }
        let place = Place { pass, steps, cells: crew.done.load(Ordering::Relaxed) };
        let state = |out: &mut _| state::save(plan, &place, &stores, lines, out);
        Ok(crew.with_tallies(|tallies| account.save(tallies, state))?)
    };
    for (pass, (number, stage)) in plan.stages.iter().enumerate().rev().enumerate().skip(start.pass)
    {
        let lines = saved_lines.take().map_or_else(|| stage.lines(), Ok)?;
        let count = stage.bundles.iter().map(|bundle| bundle.users.len()).sum();
        let skip = skip::vectorised(count).filter(|_| settings.engine != Engine::Portable);
        if number == 0 && count > 0 {
            let instructions = if skip.is_some() { "AVX2" } else { "portable code" };
            super::note(settings, || format!("takes the mex of bitsets with {instructions}"));
        }
        let setting = Setting { plan, stage: number, stores: &stores, lines: &lines, skip };
        let kernel = jit::kernel(&setting, settings).map_err(not_compiled)?;
        let pass = Pass {
            task: &|worker, corner, run| {
                if let Some((low, high)) = worker.fresh_block.take() {
                    let word = floor::full_words(stage, &lines, &low, &high);
                    worker.scratch.start_at(word, lines.word_offset(word));
                }
                worker.solve(&job, &kernel, number, corner, run)?;
                let is_reported = reports && number == 0 && !rereads;
                if is_reported { worker.report(&job, &reader, corner, run) } else { Ok(()) }
            },
            skipped: skipped(pass),
            rest: &|steps| rest(pass, Some(&lines), steps),
            enter: &|slab: RangeInclusive<u64>| {
                if let Some((window, store)) = stage.window.as_ref().zip(stores.0[number].as_ref())
                {
                    store.keep_only(window.axis, window.needed_by(slab));
                }
            },
        };
        crew.visit(stage, &pass).map_err(|halt| crew.graver(halt))?;
    }
    if rereads {
        let last = plan.stages.len();
        let pass = Pass {
            task: &|worker, corner, run| worker.report(&job, &reader, corner, run),
            skipped: skipped(last),
            rest: &|steps| rest(last, None, steps),
            enter: &|_| {},
        };
        crew.by_tiles(&Tiling::new(&range), true, &pass).map_err(|halt| crew.graver(halt))?;
    }
    drop(reader);
    let tallies = crew.finish()?;
    Ok((stores, tallies))
}

fn not_compiled(failure: jit::Failure) -> Halt {
    debug_assert!(!format!("{failure:?}").contains("Verifier"), "{failure:?}");
    Halt::Decline(format!("the rules cannot be compiled here: {failure}"))
}
