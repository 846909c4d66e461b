//! Carries out a plan: stage by stage, wavefront by wavefront.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use grundy_language::{Error, ErrorKind, Expr};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::jit::{self, Scratch, Setting};
use super::mex;
use super::plan::{Order, Plan};
use super::storage::{Array, Store, Stores, Zeroed};
use super::walk::{Patterns, Tiling, Walk};
use super::worker::{Halt, Job, RUN, Worker};
use crate::batch::{Batch, Tally};
use crate::layout::Shape;
use crate::plain::Search;
use crate::scan::witness_order;
use crate::{Engine, Settings};

/// The plain evaluator recurses as deep as expressions nest.
const STACK_BYTES: usize = 64 << 20;
/// A wavefront is shared out in portions of at most this many blocks.
const PORTION: usize = 4096;
const CELLS_PER_REPORT: u64 = 1 << 14;

/// Sweeps the stages of `plan`. With `columns`, it reports the positions up to `bounds`.
pub(super) fn run<T: Tally>(
    plan: &Plan,
    bounds: &[u64],
    columns: Option<&[Expr]>,
    settings: &Settings,
    new: &impl Fn() -> T,
) -> Result<(Stores, Vec<T>), Halt> {
    let store = |stage: &super::plan::Stage| {
        let cells = stage.stored.then(|| Array::new(stage.table_shape(), plan.cell_bytes()));
        Ok(cells.transpose()?.map(|cells| Store { cells, mirrored: stage.mirrored }))
    };
    let stores = Stores(plan.stages.iter().map(store).collect::<Result<_, Halt>>()?);
    let (rules, reports) = (plan.rules, columns.is_some());
    let job =
        Job { rules, bounds, columns: columns.unwrap_or_default(), stores: &stores, settings };
    let range = Shape::of(rules, bounds);
    let rereads = reports && plan.stages[0].stored;
    let total = plan.stages.iter().map(|stage| stage.region.swept.size()).sum::<f64>()
        + if rereads { range.size() } else { 0.0 };
    let crew = Crew::new(plan, &job, total as u64, new);
    let reader = jit::reader(rules, &range.max, job.columns, stores.0[0].as_ref(), settings);
    let reader = reader.map_err(not_compiled)?;

    for (number, stage) in plan.stages.iter().enumerate().rev() {
        let lines = stage.bundles.iter().map(|b| Array::new(b.keys.clone(), stage.line_bytes()));
        let lines = lines.collect::<Result<Vec<_>, _>>()?;
        let empty_line = &Zeroed::new(stage.line_bytes())?;
        let count = stage.bundles.iter().map(|bundle| bundle.users.len()).sum();
        let (mex, instructions) = mex::select(count, settings.engine == Engine::Portable);
        if number == 0 {
            super::note(settings, || format!("takes the mex with {instructions}"));
        }
        let setting =
            Setting { plan, stage: number, stores: &stores, lines: &lines, empty_line, mex };
        let kernel = jit::kernel(&setting, settings).map_err(not_compiled)?;
        let region = &stage.region;
        crew.visit(&region.swept, &region.order, stage.is_parallel(), &|worker, corner, run| {
            worker.solve(&job, &kernel, number, corner, run)?;
            if reports && !stage.stored {
                worker.report(&job, &reader, corner, run)
            } else {
                Ok(())
            }
        })?;
    }
    if rereads {
        crew.visit(&range, &Order::Tiles, true, &|worker, corner, run| {
            worker.report(&job, &reader, corner, run)
        })?;
    }
    drop(reader);
    let tallies = crew.finish()?;
    Ok((stores, tallies))
}

fn not_compiled(failure: jit::Failure) -> Halt {
    debug_assert!(!format!("{failure:?}").contains("Verifier"), "{failure:?}");
    Halt::Decline(format!("the rules cannot be compiled here: {failure}"))
}

/// What is done with a run of cells, given as a corner and offsets from it.
type Task<'t, 'a, T> = dyn Fn(&mut Worker<'a, T>, &[u64], &[u32]) -> Result<(), Halt> + Sync + 't;

/// The threads, each with its worker.
struct Crew<'a, T> {
    settings: &'a Settings,
    pool: Option<ThreadPool>,
    workers: Vec<Mutex<Worker<'a, T>>>,
    done: AtomicU64,
    total: u64,
}

impl<'a, T: Tally> Crew<'a, T> {
    fn new(plan: &Plan, job: &Job<'a>, total: u64, new: &impl Fn() -> T) -> Self {
        let Settings { threads, budget, .. } = job.settings;
        let builder = ThreadPoolBuilder::new().num_threads(*threads).stack_size(STACK_BYTES);
        // Where the system grants no threads, the caller's own does the work.
        let pool = (*threads > 1 && total > RUN as u64).then(|| builder.build().ok()).flatten();
        let threads = pool.as_ref().map_or(1, ThreadPool::current_num_threads);
        let spare = budget.memory().saturating_sub(plan.bytes(threads) as u64);
        let worker = |_| {
            Mutex::new(Worker {
                patterns: Patterns::default(),
                scratch: Scratch::new(RUN, plan.value_bound()),
                batch: Batch::new(job.rules.dimension(), job.columns.len(), RUN),
                search: Search::new(job.rules, budget.with_memory(spare / threads as u64)),
                tally: new(),
                undefined: None,
                searched: 0,
            })
        };
        let workers = (0..threads).map(worker).collect();
        Self { settings: job.settings, pool, workers, done: AtomicU64::new(0), total }
    }

    fn worker(&self, index: usize) -> MutexGuard<'_, Worker<'a, T>> {
        self.workers[index].lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs `task` on every cell of `shape`, in `order`.
    fn visit(
        &self,
        shape: &Shape,
        order: &Order,
        parallel: bool,
        task: &Task<'_, 'a, T>,
    ) -> Result<(), Halt> {
        let outcome = match (order, self.pool.as_ref().filter(|_| parallel)) {
            (Order::Tiles, Some(pool)) => pool.install(|| self.by_tiles(shape, true, task)),
            (Order::Tiles, None) => self.by_tiles(shape, false, task),
            (Order::Lexicographic { by_sum, priority }, _) => {
                self.in_turn(shape, *by_sum, priority, task)
            }
        };
        outcome.map_err(|halt| match halt {
            // Bad input goes before a limit.
            Halt::Error(limit) if limit.kind() == ErrorKind::Limit => {
                self.first_undefined().unwrap_or(limit).into()
            }
            other => other,
        })
    }

    /// The error at the first position where a column was found to be undefined.
    fn first_undefined(&self) -> Option<Error> {
        let undefined = (0..self.workers.len()).filter_map(|k| self.worker(k).undefined.take());
        undefined.min_by(|a, b| witness_order(&a.0, &b.0)).map(|(_, error)| error)
    }

    fn by_tiles(&self, shape: &Shape, parallel: bool, task: &Task<'_, 'a, T>) -> Result<(), Halt> {
        let (tiling, dimension) = (Tiling::new(shape), shape.max.len());
        self.workers
            .iter()
            .enumerate()
            .for_each(|(k, _)| self.worker(k).patterns = Patterns::default());
        let work = |index: usize, block: &[u64]| {
            let mut worker = self.worker(index);
            let mut patterns = std::mem::take(&mut worker.patterns);
            let result = tiling.for_each_tile(block, &mut patterns, &mut |corner, pattern| {
                pattern
                    .chunks(RUN * dimension)
                    .try_for_each(|run| task(&mut worker, corner, run))?;
                self.advance(pattern.len() / dimension);
                self.settings.budget.check_time().map_err(Halt::from)
            });
            worker.patterns = patterns;
            result
        };
        // Of several halts the first is reported, so that it does not depend on the threads.
        let share_out = |blocks: Vec<u64>| {
            let on_pool = |block| work(rayon::current_thread_index().unwrap_or(0), block).err();
            blocks.par_chunks(dimension).with_max_len(1).find_map_first(on_pool).map_or(Ok(()), Err)
        };
        for wave in 0..tiling.waves() {
            if !parallel {
                tiling.wave(wave).for_each(&mut |block| work(0, block))?;
                continue;
            }
            let mut blocks = Vec::new();
            tiling.wave(wave).for_each(&mut |block| {
                blocks.extend_from_slice(block);
                if blocks.len() < PORTION * dimension {
                    Ok(())
                } else {
                    share_out(std::mem::take(&mut blocks))
                }
            })?;
            share_out(blocks)?;
        }
        Ok(())
    }

    fn in_turn(
        &self,
        shape: &Shape,
        by_sum: bool,
        priority: &[usize],
        task: &Task<'_, 'a, T>,
    ) -> Result<(), Halt> {
        let (mut worker, origin) = (self.worker(0), vec![0; shape.max.len()]);
        let mut flush = |run: &mut Vec<u32>| {
            task(&mut worker, &origin, run)?;
            self.advance(run.drain(..).len() / origin.len());
            Ok::<_, Halt>(())
        };
        let (low, high) = (origin.clone(), shape.max.clone());
        let mut walk = Walk { low, high, chains: &shape.chains, priority, sum: None };
        let mut run = Vec::new();
        for level in 0..=if by_sum { shape.max.iter().sum() } else { 0 } {
            walk.sum = by_sum.then_some(level);
            walk.for_each(&mut |cell| {
                run.extend(cell.iter().map(|&coordinate| coordinate as u32));
                if run.len() < RUN * cell.len() { Ok(()) } else { flush(&mut run) }
            })?;
        }
        flush(&mut run)
    }

    fn advance(&self, cells: usize) {
        let before = self.done.fetch_add(cells as u64, Ordering::Relaxed);
        let done = before + cells as u64;
        // In a small range each cell may be slow, so every run counts.
        if before / CELLS_PER_REPORT != done / CELLS_PER_REPORT
            || self.total < 100 * CELLS_PER_REPORT
        {
            self.settings.budget.progress(done.min(self.total), Some(self.total));
        }
    }

    fn finish(self) -> Result<Vec<T>, Halt> {
        if let Some(error) = self.first_undefined() {
            return Err(error.into());
        }
        let workers = self.workers.into_iter();
        let workers: Vec<Worker<T>> = workers
            .map(|worker| worker.into_inner().unwrap_or_else(PoisonError::into_inner))
            .collect();
        let searched: u64 = workers.iter().map(|worker| worker.searched).sum();
        if searched > 0 {
            super::note(self.settings, || format!("left {searched} cells to the plain search"));
        }
        Ok(workers.into_iter().map(|worker| worker.tally).collect())
    }
}
