//! The threads of a sweep, and the order in which they visit a box.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use grundy_language::{Error, ErrorKind, Machine};
use grundy_search::batch::{Accumulator, Batch, witness_order};
use grundy_search::layout::Shape;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::jit::Scratch;
use super::plan::{Order, Plan, Stage};
use super::walk::{Patterns, RUN, Tiling, Walk};
use super::worker::{Halt, Job, Worker};
use crate::Settings;
use crate::plain::Search;

/// A wavefront is shared out in portions of at most this many blocks.
const PORTION: usize = 4096;
const CELLS_PER_REPORT: u64 = 1 << 14;

/// What is done with a run of cells, given as a corner and offsets from it.
pub(super) type Task<'t, 'a, T> =
    dyn Fn(&mut Worker<'a, T>, &[u64], &[u32]) -> Result<(), Halt> + Sync + 't;

/// One visit of a box. Its *steps* are blocks, or cells where there are no tiles, and come in an
/// order that does not depend on the threads.
pub(super) struct Pass<'t, 'a, T> {
    pub task: &'t Task<'t, 'a, T>,
    /// The steps that an earlier run has made.
    pub skipped: u64,
    /// Hears how many steps are made, at a time when no thread is at work.
    pub rest: &'t (dyn Fn(u64) -> Result<(), Halt> + Sync),
    /// Hears the coordinates, along the axis of the slabs, of the slab that comes next.
    pub enter: &'t (dyn Fn(RangeInclusive<u64>) + Sync),
}

/// The threads, each with its worker.
pub(super) struct Crew<'a, T> {
    settings: &'a Settings,
    pool: Option<ThreadPool>,
    workers: Vec<Mutex<Worker<'a, T>>>,
    /// The cells visited, for the display of progress.
    pub done: AtomicU64,
    total: u64,
}

impl<'a, T: Accumulator> Crew<'a, T> {
    pub fn new(plan: &Plan, job: &Job<'a>, total: u64, new: &mut impl FnMut() -> T) -> Self {
        let Settings { threads, budget, .. } = job.settings;
        // The plain evaluator recurses as deep as expressions nest.
        let builder =
            ThreadPoolBuilder::new().num_threads(*threads).stack_size(Machine::this().stack());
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
                fresh_block: None,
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

    /// Runs a pass over every cell of a stage, in its order.
    pub fn visit(&self, stage: &Stage, pass: &Pass<'_, 'a, T>) -> Result<(), Halt> {
        match &stage.region.order {
            Order::Tiles => self.by_tiles(&stage.tiling(), stage.is_parallel(), pass),
            Order::Lexicographic { by_sum, priority } => {
                self.in_turn(&stage.region.swept, *by_sum, priority, pass)
            }
        }
    }

    /// Shows all tallies, unless an undefined column has left them incomplete.
    pub fn with_tallies(&self, look: impl FnOnce(&[&T]) -> Result<(), Error>) -> Result<(), Error> {
        let workers = Vec::from_iter((0..self.workers.len()).map(|index| self.worker(index)));
        if workers.iter().any(|worker| worker.undefined.is_some()) {
            return Ok(());
        }
        look(&Vec::from_iter(workers.iter().map(|worker| &worker.tally)))
    }

    /// Bad input goes before a limit.
    pub fn graver(&self, halt: Halt) -> Halt {
        match halt {
            Halt::Error(limit) if limit.kind() == ErrorKind::Limit => {
                self.first_undefined().unwrap_or(limit).into()
            }
            other => other,
        }
    }

    /// The error at the first position where a column was found to be undefined.
    fn first_undefined(&self) -> Option<Error> {
        let undefined = (0..self.workers.len()).filter_map(|k| self.worker(k).undefined.take());
        undefined.min_by(|a, b| witness_order(&a.0, &b.0)).map(|(_, error)| error)
    }

    pub fn by_tiles(
        &self,
        tiling: &Tiling,
        parallel: bool,
        pass: &Pass<'_, 'a, T>,
    ) -> Result<(), Halt> {
        (0..self.workers.len()).for_each(|index| self.worker(index).patterns = Patterns::default());
        match self.pool.as_ref().filter(|_| parallel) {
            Some(pool) => pool.install(|| self.by_waves(tiling, true, pass)),
            None => self.by_waves(tiling, false, pass),
        }
    }

    fn by_waves(
        &self,
        tiling: &Tiling,
        parallel: bool,
        pass: &Pass<'_, 'a, T>,
    ) -> Result<(), Halt> {
        let dimension = tiling.shape.max.len();
        let work = |index: usize, block: &[u64]| {
            let mut worker = self.worker(index);
            worker.fresh_block = Some(tiling.extent(block));
            let mut patterns = std::mem::take(&mut worker.patterns);
            let mut cells = 0;
            let result = tiling.for_each_run(block, &mut patterns, &mut |corner, run| {
                cells += run.len() / dimension;
                if cells >= RUN {
                    self.advance(std::mem::take(&mut cells));
                }
                (pass.task)(&mut worker, corner, run)
            });
            self.advance(cells);
            self.settings.budget.check_time()?;
            worker.patterns = patterns;
            result
        };
        // Of several halts the first is reported, so that it does not depend on the threads.
        let share_out = |blocks: &mut Vec<u64>, steps: u64| {
            let on_pool = |block| work(rayon::current_thread_index().unwrap_or(0), block).err();
            match parallel {
                _ if blocks.is_empty() => return Ok(()),
                true => {
                    let halt = blocks.par_chunks(dimension).with_max_len(1).find_map_first(on_pool);
                    halt.map_or(Ok(()), Err)?;
                }
                false => work(0, blocks)?,
            }
            blocks.clear();
            (pass.rest)(steps)
        };
        let (portion, mut blocks, mut steps) = (if parallel { PORTION } else { 1 }, Vec::new(), 0);
        for slab in tiling.slabs() {
            (pass.enter)(tiling.span(&slab));
            for wave in tiling.waves(&slab) {
                wave.for_each(&mut |block| {
                    steps += 1;
                    if steps > pass.skipped {
                        blocks.extend_from_slice(block);
                    }
                    let is_full = blocks.len() == portion * dimension;
                    if is_full { share_out(&mut blocks, steps) } else { Ok(()) }
                })?;
                share_out(&mut blocks, steps)?;
            }
        }
        Ok(())
    }

    fn in_turn(
        &self,
        shape: &Shape,
        by_sum: bool,
        priority: &[usize],
        pass: &Pass<'_, 'a, T>,
    ) -> Result<(), Halt> {
        let origin = vec![0; shape.max.len()];
        self.worker(0).fresh_block = None;
        self.worker(0).scratch.start_at(0, 0);
        let flush = |run: &mut Vec<u32>, steps: u64| {
            (pass.task)(&mut self.worker(0), &origin, run)?;
            self.advance(run.drain(..).len() / origin.len());
            (pass.rest)(steps)
        };
        let (low, high) = (origin.clone(), shape.max.clone());
        let mut walk = Walk { low, high, chains: &shape.chains, priority, sum: None };
        let (mut run, mut steps) = (Vec::new(), 0);
        for level in 0..=if by_sum { shape.max.iter().sum() } else { 0 } {
            walk.sum = by_sum.then_some(level);
            walk.for_each(&mut |cell| {
                steps += 1;
                if steps > pass.skipped {
                    run.extend(cell.iter().map(|&coordinate| coordinate as u32));
                }
                if run.len() < RUN * cell.len() { Ok(()) } else { flush(&mut run, steps) }
            })?;
        }
        if run.is_empty() { Ok(()) } else { flush(&mut run, steps) }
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

    pub fn finish(self) -> Result<Vec<T>, Halt> {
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
