//! Threads for jobs that would otherwise be done one after the other, with the same result.

#[cfg(test)]
mod tests;

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use crate::{Budget, CancelToken, Machine};

/// Jobs run side by side only if each can have this much memory.
pub const LEAST_MEMORY: u64 = 512 << 20;
/// How often the clock and the idle threads are looked at while jobs run.
const POLL: Duration = Duration::from_millis(5);

/// Keeps count of the threads that may work, also where a job has jobs of its own.
pub struct Crew {
    threads: usize,
    /// Every caller has a thread of its own besides these.
    idle: AtomicUsize,
}

impl Crew {
    pub fn new(threads: usize) -> Self {
        Self { threads, idle: threads.saturating_sub(1).into() }
    }

    /// Does some work on every item. Whenever a thread is idle, it takes half of those that are left.
    pub fn map<T: Sync, U: Send>(&self, items: &[T], work: &(impl Fn(&T) -> U + Sync)) -> Vec<U> {
        let mut results = Vec::with_capacity(items.len());
        while results.len() < items.len() {
            let left = &items[results.len()..];
            if left.len() == 1 || !self.hire() {
                results.push(work(&left[0]));
                continue;
            }
            let (ours, theirs) = left.split_at(left.len().div_ceil(2));
            let help = || {
                let results = self.map(theirs, work);
                self.idle.fetch_add(1, Relaxed);
                results
            };
            thread::scope(|scope| {
                let helper = thread::Builder::new().spawn_scoped(scope, help);
                results.extend(self.map(ours, work));
                let joined = helper.map_or_else(|_| Ok(help()), |helper| helper.join());
                results.extend(joined.unwrap_or_else(|cause| panic::resume_unwind(cause)));
            });
        }
        results
    }

    /// As [`Crew::map`], where it takes thousands of items to be worth a thread.
    pub fn map_chunks<T: Sync, U: Send, F: Fn(&T) -> U + Sync>(
        &self,
        items: &[T],
        work: &F,
    ) -> impl Iterator<Item = U> + use<T, U, F> {
        let chunks = Vec::from_iter(items.chunks(2048));
        self.map(&chunks, &|chunk| Vec::from_iter(chunk.iter().map(work))).into_iter().flatten()
    }

    /// The results of so many jobs, up to the first that says not to go on. Later jobs are begun
    /// early, no more than `at_once` at a time, and are cancelled if they turn out needless.
    pub fn in_order<T: Send>(
        &self,
        count: usize,
        at_once: usize,
        budget: &Budget,
        job: impl Fn(usize, &Budget) -> (T, bool) + Sync,
    ) -> Vec<T> {
        if self.threads.min(count).min(at_once) > 1 {
            return self.side_by_side(count, at_once, budget, job);
        }
        let mut goes_on = true;
        let next = |index| {
            let result;
            (result, goes_on) = goes_on.then(|| job(index, budget))?;
            Some(result)
        };
        (0..count).map_while(next).collect()
    }

    /// The caller only waits, so that it can pass on the end of the time. Its thread goes to a job.
    fn side_by_side<T: Send>(
        &self,
        mut needed: usize,
        at_once: usize,
        budget: &Budget,
        job: impl Fn(usize, &Budget) -> (T, bool) + Sync,
    ) -> Vec<T> {
        let (sender, finished) = mpsc::channel();
        let work = &|index: usize, token: Arc<CancelToken>| {
            let own = budget.ending_after(Duration::MAX).tied_to(token);
            let result = panic::catch_unwind(AssertUnwindSafe(|| job(index, &own)));
            sender.send((index, result)).expect("the caller waits for every job");
        };
        let mut results = Vec::from_iter((0..needed).map(|_| None));
        let (mut tokens, mut running) = (Vec::<Arc<CancelToken>>::new(), 0);
        thread::scope(|scope| {
            while running > 0 || tokens.len() < needed {
                while tokens.len() < needed && running < at_once && (running == 0 || self.hire()) {
                    let index = tokens.len();
                    tokens.push(Arc::default());
                    running += 1;
                    let token = tokens[index].clone();
                    let builder = thread::Builder::new().stack_size(Machine::this().prover_stack());
                    if builder.spawn_scoped(scope, move || work(index, token)).is_err() {
                        work(index, tokens[index].clone());
                    }
                }
                if let Ok((index, result)) = finished.recv_timeout(POLL) {
                    running -= 1;
                    self.idle.fetch_add(usize::from(running > 0), Relaxed);
                    if !matches!(result, Ok((_, true))) {
                        needed = needed.min(index + 1);
                    }
                    results[index] = Some(result);
                }
                let kept = if budget.check_time().is_ok() { needed } else { 0 };
                tokens.iter().skip(kept).for_each(|token| token.cancel());
            }
        });
        let results = results.into_iter().take(needed).flatten();
        results.map(|result| result.unwrap_or_else(|cause| panic::resume_unwind(cause)).0).collect()
    }

    fn hire(&self) -> bool {
        self.idle.fetch_update(Relaxed, Relaxed, |idle| idle.checked_sub(1)).is_ok()
    }
}
