//! The threads of a sweep, and the order in which they visit a box.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard};

use grundy_base::{Error, ErrorKind};
use grundy_search::reference::Search;
use grundy_search::{Batch, ExactFallback, Halt, Resources, lock, witness_order};
use rayon::ThreadPool;
use rayon::prelude::*;

use super::worker::{Job, Setback, Worker};
use crate::compiler::Scratch;
use crate::planner::{Order, Plan, Stage};
use crate::storage::Stores;
use crate::threads;
use crate::tiling::{Patterns, RUN, Tiling, Walk, level_of};

/// A wavefront is shared out in portions of at most this many blocks.
const PORTION: usize = 4096;
/// A level is shared out if the one before had so many cells, in so many pieces for each thread.
const LEAST_LEVEL: u64 = 256;
const PIECES: u64 = 12;
const CELLS_PER_REPORT: u64 = 1 << 14;

/// What is done with a run of cells, given as a corner and offsets from it.
pub(super) type Task<'t, 'a, T = ()> =
    dyn Fn(&mut Worker<'a>, &[u64], &[u32]) -> Result<T, Setback> + Sync + 't;

/// One visit of a box. Its *steps* are blocks, or cells where there are no tiles, and come in an
/// order that does not depend on the threads.
pub(super) struct Pass<'t, 'a> {
    pub task: &'t Task<'t, 'a>,
    /// Is offered each tile first, and says whether it has dealt with all of it.
    pub shortcut: &'t Task<'t, 'a, bool>,
    /// No cell whose coordinates have a greater sum is needed.
    pub total: Option<u64>,
    /// The steps that an earlier run has made.
    pub skipped: u64,
    /// Hears how many steps are made, at a time when no thread is at work.
    pub rest: &'t (dyn Fn(u64) -> Result<(), Setback> + Sync),
    /// Hears the coordinates, along the axis of the slabs, of the slab that comes next.
    pub enter: &'t (dyn Fn(RangeInclusive<u64>) + Sync),
}

/// The threads, each with its worker.
pub(super) struct Scheduler<'a> {
    resources: &'a Resources,
    pool: Option<ThreadPool>,
    workers: Vec<Mutex<Worker<'a>>>,
    /// The cells visited, for the display of progress.
    pub done: AtomicU64,
    total: u64,
}

impl<'a> Scheduler<'a> {
    pub fn new(plan: &Plan, job: &'a Job<'a>, stores: &'a Stores, total: u64) -> Self {
        let budget = &job.resources.budget;
        let pool = (total > RUN as u64).then(|| threads::pool(job.resources)).flatten();
        let threads = pool.as_ref().map_or(1, ThreadPool::current_num_threads);
        let spare = budget.memory().saturating_sub(plan.bytes(threads) as u64);
        let search = || {
            let search = Search::new(job.rules, budget.with_memory(spare / threads as u64));
            if plan.stages[0].is_remoteness { search.for_remoteness() } else { search }
        };
        let worker = |thread| {
            Mutex::new(Worker {
                job,
                stores,
                thread,
                patterns: Patterns::default(),
                scratch: Scratch::new(RUN, plan.value_bound()),
                batch: Batch::new(job.rules.dimension(), job.columns.len(), RUN),
                search: search(),
                cube: None,
                fallback: ExactFallback::new(job.rules, job.columns, budget),
                fresh_block: None,
                searched: 0,
            })
        };
        let workers = (0..threads).map(worker).collect();
        Self { resources: job.resources, pool, workers, done: AtomicU64::new(0), total }
    }

    fn worker(&self, index: usize) -> MutexGuard<'_, Worker<'a>> {
        lock(&self.workers[index])
    }

    /// Runs a pass over every cell of a stage, in its order.
    pub fn visit(&self, stage: &Stage, pass: &Pass<'_, 'a>) -> Result<(), Setback> {
        match &stage.region.order {
            Order::Tiles => self.by_tiles(&stage.tiling(), stage.is_parallel(), pass),
            Order::Lexicographic { by_sum, priority } => {
                let ones = vec![1; priority.len()];
                // The steps in a checkpoint are those of the order.
                let may_reorder = self.pool.is_some()
                    && pass.total.is_none()
                    && !self.worker(0).job.has_checkpoint();
                let graded = stage.region.weights.as_ref().filter(|&w| may_reorder || *w == ones);
                let shape = &stage.region.swept;
                let (low, high, chains) = (vec![0; ones.len()], shape.max.clone(), &shape.chains);
                let sum = graded.or(by_sum.then_some(&ones)).map(|weights| (0, &**weights));
                let walk = Walk { low, high, chains, priority, sum };
                match self.pool.as_ref().filter(|_| graded.is_some()) {
                    Some(pool) => pool.install(|| self.by_levels(walk, true, pass)),
                    None => self.by_levels(walk, false, pass),
                }
            }
        }
    }

    /// Whether every position so far has counted, since no column was undefined.
    pub fn is_whole(&self) -> bool {
        self.workers.iter().all(|worker| lock(worker).fallback.undefined.is_none())
    }

    /// Bad input goes before a limit.
    pub fn graver(&self, setback: Setback) -> Setback {
        match setback {
            Setback::Halt(Halt::Error(limit)) if limit.kind() == ErrorKind::Limit => {
                self.first_undefined().unwrap_or(limit).into()
            }
            other => other,
        }
    }

    /// The error at the first position where a column was found to be undefined.
    fn first_undefined(&self) -> Option<Error> {
        let undefined =
            (0..self.workers.len()).filter_map(|k| self.worker(k).fallback.undefined.take());
        undefined.min_by(|a, b| witness_order(&a.0, &b.0)).map(|(_, error)| error)
    }

    pub fn by_tiles(
        &self,
        tiling: &Tiling,
        parallel: bool,
        pass: &Pass<'_, 'a>,
    ) -> Result<(), Setback> {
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
        pass: &Pass<'_, 'a>,
    ) -> Result<(), Setback> {
        let dimension = tiling.shape.max.len();
        let work = |index: usize, block: &[u64]| {
            let mut worker = self.worker(index);
            worker.fresh_block = Some(tiling.extent(block));
            let mut patterns = std::mem::take(&mut worker.patterns);
            let mut cells = 0;
            let mut count = |run: &[u32]| {
                cells += run.len() / dimension;
                if cells >= RUN {
                    self.advance(std::mem::take(&mut cells));
                }
            };
            let result = tiling.for_each_tile(block, &mut patterns, &mut |corner, tile| {
                let is_beyond = pass.total.is_some_and(|total| corner.iter().sum::<u64>() > total);
                if is_beyond || (pass.shortcut)(&mut worker, corner, tile)? {
                    count(tile);
                    return Ok(());
                }
                tile.chunks(RUN * dimension).try_for_each(|run| {
                    count(run);
                    (pass.task)(&mut worker, corner, run)
                })
            });
            self.advance(cells);
            self.resources.budget.check_time()?;
            worker.patterns = patterns;
            result
        };
        // Of several setbacks the first is reported, so that it does not depend on the threads.
        let share_out = |blocks: &mut Vec<u64>, steps: u64| {
            let on_pool = |block| work(rayon::current_thread_index().unwrap_or(0), block).err();
            match parallel {
                _ if blocks.is_empty() => return Ok(()),
                true => {
                    let setback =
                        blocks.par_chunks(dimension).with_max_len(1).find_map_first(on_pool);
                    setback.map_or(Ok(()), Err)?;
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

    /// Goes through `walk` with every sum, or once if it has none.
    fn by_levels(
        &self,
        mut walk: Walk,
        parallel: bool,
        pass: &Pass<'_, 'a>,
    ) -> Result<(), Setback> {
        let origin = walk.low.clone();
        for index in 0..self.workers.len() {
            self.worker(index).fresh_block = None;
            self.worker(index).scratch.start_at(0, 0);
        }
        let flush = |run: &mut Vec<u32>, thread: usize| {
            if !run.is_empty() {
                (pass.task)(&mut self.worker(thread), &origin, run)?;
                self.advance(run.drain(..).len() / origin.len());
            }
            Ok::<_, Setback>(())
        };
        let add = |run: &mut Vec<u32>, cell: &[u64]| {
            run.extend(cell.iter().map(|&coordinate| coordinate as u32));
            run.len() == RUN * cell.len()
        };
        let weights = walk.sum.map_or(&[][..], |(_, weights)| weights);
        let (mut run, mut steps, mut last_size) = (Vec::new(), 0, 0);
        let top = level_of(weights, &walk.high);
        for level in 0..=top.min(pass.total.unwrap_or(top)) {
            walk.sum.iter_mut().for_each(|(sum, _)| *sum = level);
            let before = steps;
            if parallel && last_size >= LEAST_LEVEL && steps >= pass.skipped {
                flush(&mut run, 0)?;
                let pieces = walk.pieces(PIECES * self.workers.len() as u64);
                let cells = pieces.par_iter().with_max_len(1).map(|piece| {
                    let thread = rayon::current_thread_index().unwrap_or(0);
                    let (mut run, mut cells) = (Vec::new(), 0);
                    piece.for_each(&mut |cell| {
                        cells += 1;
                        if add(&mut run, cell) { flush(&mut run, thread) } else { Ok(()) }
                    })?;
                    flush(&mut run, thread).map(|()| cells)
                });
                // Of several setbacks the first is reported.
                steps += cells.collect::<Vec<_>>().into_iter().sum::<Result<u64, _>>()?;
                (pass.rest)(steps)?;
            } else {
                walk.for_each(&mut |cell| {
                    steps += 1;
                    if steps > pass.skipped && add(&mut run, cell) {
                        flush(&mut run, 0)?;
                        (pass.rest)(steps)?;
                    }
                    Ok::<_, Setback>(())
                })?;
            }
            last_size = steps - before;
        }
        if run.is_empty() { Ok(()) } else { flush(&mut run, 0).and_then(|()| (pass.rest)(steps)) }
    }

    fn advance(&self, cells: usize) {
        let before = self.done.fetch_add(cells as u64, Ordering::Relaxed);
        let done = before + cells as u64;
        // In a small range each cell may be slow, so every run counts.
        if before / CELLS_PER_REPORT != done / CELLS_PER_REPORT
            || self.total < 100 * CELLS_PER_REPORT
        {
            self.resources.budget.progress(done.min(self.total), Some(self.total));
        }
    }

    pub fn finish(self) -> Result<(), Setback> {
        if let Some(error) = self.first_undefined() {
            return Err(error.into());
        }
        let searched: u64 = self.workers.iter().map(|worker| lock(worker).searched).sum();
        if searched > 0 {
            super::note(self.resources, || format!("left {searched} cells to the plain search"));
        }
        Ok(())
    }
}
