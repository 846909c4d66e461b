//! Carries out a plan: stage by stage, and then through the table once more if it is kept.
//!
//! Unsafe because it is here that the contracts of the compiled code and its memory are met.
#![allow(unsafe_code)]

use std::ops::RangeInclusive;
use std::sync::atomic::Ordering;

use grundy_checkpoint::Reader;
use grundy_search::Shape;

use super::lanes::{Cube, Lanes};
use super::mex_lower_bound::full_words;
use super::scheduler::{Pass, Scheduler};
use super::state::{self, Place};
use super::worker::{Job, Setback, Worker};
use crate::compiler::{self, Setting, skip};
use crate::planner::{Order, Plan, Stage};
use crate::storage::{Lines, Store, Stores};
use crate::tiling::{RUN, Tiling};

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
    let reader = reports.then(|| {
        compiler::reader(rules, &range.max, columns, job.needs_positions(), table, resources)
    });
    let reader = reader.transpose()?;
    // SAFETY: for every use below, the cells are those of the range.
    let report = |worker: &mut Worker, corner: &[u64], run: &[u32]| {
        reader.as_ref().map_or(Ok(()), |reader| unsafe { worker.report(reader, corner, run) })
    };
    let total = job.report.as_ref().and_then(|report| report.within?.total());
    // Where no move raises the sum, nothing under a total needs a cell beyond it.
    let stays_below = !plan.looks_around
        && !matches!(plan.stages[0].region.order, Order::Lexicographic { by_sum: false, .. });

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
        let count = stage.bundles.iter().map(|bundle| stage.readers(bundle).len()).sum();
        let skip = skip::vectorised(count).filter(|_| !resources.is_portable);
        if number == 0 && count > 0 && !stage.is_remoteness {
            let instructions = if skip.is_some() { "AVX2" } else { "portable code" };
            super::note(resources, || format!("takes the mex of bitsets with {instructions}"));
        }
        let setting = Setting { plan, stage: number, stores: &stores, lines: &lines, skip };
        let kernel = compiler::kernel(&setting, resources)?;
        let lanes = Lanes::new(&setting, resources)?;
        // Where the table is not read again, the first stage is the range.
        let is_reported = number == 0 && !rereads;
        let pass = Pass {
            task: &|worker, corner, run| {
                if let Some((low, high)) =
                    worker.fresh_block.take().filter(|_| !stage.is_remoteness)
                {
                    // SAFETY: this thread is sweeping the block.
                    let word = unsafe { full_words(stage, &lines, &low, &high) };
                    worker.scratch.start_at(word, lines.word_offset(word));
                }
                // SAFETY: the cells are those of the stage, and only cells that share no line are
                // swept in parallel.
                unsafe { worker.solve(&kernel, number, corner, run) }?;
                if is_reported { report(worker, corner, run) } else { Ok(()) }
            },
            shortcut: &|worker, corner, tile| {
                let Some(lanes) = lanes.as_ref().filter(|lanes| lanes.takes(corner)) else {
                    return Ok(false);
                };
                let cube = worker.cube.get_or_insert_with(|| Cube::new(tile));
                // SAFETY: as for the task.
                if !unsafe { lanes.solve(cube, corner) }.ok_or(Setback::Overflow(number))? {
                    return Ok(false);
                }
                for (number, run) in tile.chunks(RUN * corner.len()).enumerate() {
                    let cube = worker.cube.as_ref().expect("it has just been made");
                    cube.read(number * RUN, worker.scratch.values_mut(RUN));
                    report(worker, corner, run)?;
                }
                Ok(true)
            },
            total: total.filter(|_| number == 0 && stays_below),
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
            task: &|worker, corner, run| report(worker, corner, run),
            shortcut: &|_, _, _| Ok(false),
            total,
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
