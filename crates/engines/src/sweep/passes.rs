//! Carries out a plan: stage by stage, and then through the table once more if it is kept.
//!
//! Unsafe because it is here that the contracts of the compiled code and its memory are met.
#![allow(unsafe_code)]

use std::ops::RangeInclusive;
use std::sync::atomic::Ordering;

use grundy_checkpoint::Reader;
use grundy_search::Shape;

use super::mex_lower_bound::full_words;
use super::scheduler::{Pass, Scheduler};
use super::state::{self, Place};
use super::worker::{Job, Setback};
use crate::compiler::{self, Setting, skip};
use crate::planner::{Plan, Stage};
use crate::storage::{Lines, Store, Stores};
use crate::tiling::Tiling;

/// Sweeps the stages of `plan`, from a saved state if there is one.
pub(super) fn run(plan: &Plan, job: &Job, resumed: Option<Reader>) -> Result<Stores, Setback> {
    let store = |stage: &Stage| {
        let store = || Store::new(stage.table_shape(), plan.cell_bytes(), stage.mirrored);
        stage.stored.then(store).transpose()
    };
    let mut stores = Stores(plan.stages.iter().map(store).collect::<Result<_, _>>()?);
    let (mut start, mut saved_lines) = (Place::default(), None);
    if let Some(mut input) = resumed {
        (start, saved_lines) = state::load(plan, &mut stores, &mut input)?;
        input.finish()?;
    }
    // A checkpoint of a face should not go through a table that is not begun.
    if let Some((window, store)) = plan.stages[0].window.as_ref().zip(stores.0[0].as_ref()) {
        // SAFETY: no thread has begun.
        unsafe { store.keep_only(window.axis, 0..=0) };
    }

    let (&Job { rules, bounds, columns, resources, .. }, reports) = (job, job.report.is_some());
    let range = Shape::of(rules, bounds);
    let table = stores.0[0].as_ref().filter(|_| plan.stages[0].window.is_none());
    let rereads = reports && table.is_some();
    let total = plan.stages.iter().map(|stage| stage.region.swept.size()).sum::<f64>()
        + if rereads { range.size() } else { 0.0 };
    let scheduler = Scheduler::new(plan, job, &stores, total as u64);
    scheduler.done.store(start.cells, Ordering::Relaxed);
    let reader = compiler::reader(
        rules,
        &range.max,
        columns,
        job.needs_positions(),
        [table, None],
        resources,
    )?;

    let skipped = |pass: usize| if pass == start.pass { start.steps } else { 0 };
    let rest = |pass: usize, lines: Option<&Lines>, steps: u64| {
        let session = job.report.as_ref().map(|report| report.session);
        let Some(session) = session.filter(|session| session.is_due() && scheduler.is_whole())
        else {
            return Ok(());
        };
        let place = Place { pass, steps, cells: scheduler.done.load(Ordering::Relaxed) };
        // SAFETY: no thread is at work while a pass rests.
        Ok(session.save(|out| unsafe { state::save(plan, &place, &stores, lines, out) })?)
    };
    for (pass, (number, stage)) in plan.stages.iter().enumerate().rev().enumerate().skip(start.pass)
    {
        let lines = saved_lines.take().map_or_else(|| stage.lines(), Ok)?;
        let count = stage.bundles.iter().map(|bundle| bundle.users.len()).sum();
        let skip = skip::vectorised(count).filter(|_| !resources.is_portable);
        if number == 0 && count > 0 {
            let instructions = if skip.is_some() { "AVX2" } else { "portable code" };
            super::note(resources, || format!("takes the mex of bitsets with {instructions}"));
        }
        let setting = Setting { plan, stage: number, stores: &stores, lines: &lines, skip };
        let kernel = compiler::kernel(&setting, resources)?;
        let pass = Pass {
            task: &|worker, corner, run| {
                if let Some((low, high)) = worker.fresh_block.take() {
                    // SAFETY: this thread is about to sweep the block.
                    let word = unsafe { full_words(stage, &lines, &low, &high) };
                    worker.scratch.start_at(word, lines.word_offset(word));
                }
                // SAFETY: the cells are those of the stage, and only a plan whose blocks on one
                // wavefront share no line is swept in parallel.
                unsafe { worker.solve(&kernel, number, corner, run) }?;
                let is_reported = reports && number == 0 && !rereads;
                // SAFETY: where the table is not read again, the first stage is the range.
                if is_reported { unsafe { worker.report(&reader, corner, run) } } else { Ok(()) }
            },
            skipped: skipped(pass),
            rest: &|steps| rest(pass, Some(&lines), steps),
            enter: &|slab: RangeInclusive<u64>| {
                if let Some((window, store)) = stage.window.as_ref().zip(stores.0[number].as_ref())
                {
                    // SAFETY: all threads rest between slabs.
                    unsafe { store.keep_only(window.axis, window.needed_by(slab)) };
                }
            },
        };
        scheduler.visit(stage, &pass).map_err(|setback| scheduler.graver(setback))?;
    }
    if rereads {
        let last = plan.stages.len();
        let pass = Pass {
            // SAFETY: the cells are those of the range.
            task: &|worker, corner, run| unsafe { worker.report(&reader, corner, run) },
            skipped: skipped(last),
            rest: &|steps| rest(last, None, steps),
            enter: &|_| {},
        };
        scheduler
            .by_tiles(&Tiling::new(&range), true, &pass)
            .map_err(|setback| scheduler.graver(setback))?;
    }
    drop(reader);
    scheduler.finish()?;
    Ok(stores)
}
