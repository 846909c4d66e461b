//! Limits of time and memory, and the channel for progress and notes.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use crate::stack::no_thread;
use crate::{CancelToken, Error, Machine, Remedy, Result};

const TIMER_STACK_BYTES: usize = 128 << 10;
const UNITS: [&str; 6] = ["B", "KiB", "MiB", "GiB", "TiB", "PiB"];
const TASK_STACK_BYTES: usize = 8 << 20;
/// How often a thread that waits looks at a flag.
const GLANCE: Duration = Duration::from_millis(50);
/// How far beyond the limit a side task may run, so that a result is not lost at the last moment.
const OVERTIME: Duration = Duration::from_millis(200);

/// Hears how a computation is going. Calls may come from any thread.
pub trait Observer: Send + Sync {
    /// `done` of `total` steps of the current stage are finished. The total may be unknown.
    fn progress(&self, _done: u64, _total: Option<u64>) {}

    /// Says which engine took which part of the work, and why.
    fn note(&self, _text: &str) {}
}

/// What one computation may spend. Clones share one clock.
#[derive(Clone)]
pub struct Budget {
    memory: u64,
    /// The limit of the whole computation, of which `memory` may be a share.
    whole: u64,
    /// The limit of time as it was given. Messages name it, and never a share of it.
    limit: Option<Duration>,
    /// The time that this part of the work was meant to have.
    timeout: Option<Duration>,
    end: Option<Instant>,
    cause: Cause,
    // A flag, not a clock reading, so that inner loops and compiled code can afford to poll it.
    expired: Arc<AtomicBool>,
    // Dropping the last sender wakes the timer thread and ends it.
    timer: Option<Sender<()>>,
    observer: Option<Arc<dyn Observer>>,
    token: Option<Arc<CancelToken>>,
}

/// What sets the end of a clock.
#[derive(Clone, Copy)]
enum Cause {
    Limit,
    Share,
    /// A time that no limit would lengthen.
    Fixed(Duration),
}

impl Budget {
    /// Starts the clock. `memory` is in bytes.
    pub fn new(memory: u64, timeout: Option<Duration>) -> Self {
        Self::since(Instant::now(), memory, timeout)
    }

    /// With a clock that has been running since `start`.
    pub fn since(start: Instant, memory: u64, timeout: Option<Duration>) -> Self {
        let left = timeout.map(|time| time.saturating_sub(start.elapsed()));
        let expired = Arc::new(AtomicBool::new(left.is_some_and(|time| time.is_zero())));
        let timer = left.and_then(|time| {
            let (sender, receiver) = mpsc::channel();
            let flag = Arc::clone(&expired);
            let timer = thread::Builder::new().stack_size(TIMER_STACK_BYTES).spawn(move || {
                if receiver.recv_timeout(time) == Err(RecvTimeoutError::Timeout) {
                    flag.store(true, Ordering::Relaxed);
                }
            });
            // Work that nothing could stop does not begin.
            expired.fetch_or(timer.is_err(), Ordering::Relaxed);
            timer.ok().map(|_| sender)
        });
        let (limit, end) = (timeout, timeout.and_then(|time| start.checked_add(time)));
        let (whole, cause, observer, token) = (memory, Cause::Limit, None, None);
        Self { memory, whole, limit, timeout, end, cause, expired, timer, observer, token }
    }

    /// Time is also up once `token` is cancelled, here and on every clock that is made from this one.
    #[must_use]
    pub fn tied_to(mut self, token: Arc<CancelToken>) -> Self {
        token.tie(&self.expired);
        self.token = Some(token);
        self
    }

    /// A clock that runs for `time`, and for no more than `overtime` after this one has ended.
    fn afresh(&self, time: Duration, cause: Cause, overtime: Duration) -> Self {
        let last = self.end.and_then(|end| end.checked_add(overtime));
        let (span, cause) = match last.map(|last| last.saturating_duration_since(Instant::now())) {
            Some(left) if left <= time => (left, self.cause),
            _ => (time, cause),
        };
        let timeout = Some(self.timeout.map_or(time, |own| own.min(time)));
        let (whole, limit) = (self.whole, self.limit);
        let fresh = Self { whole, limit, timeout, cause, ..Self::new(self.memory, Some(span)) };
        self.token.iter().cloned().fold(fresh, Self::tied_to)
    }

    #[must_use]
    pub fn observed_by(mut self, observer: Arc<dyn Observer>) -> Self {
        self.observer = Some(observer);
        self
    }

    /// The same clock with another limit of memory, for a part of the work.
    #[must_use]
    pub fn with_memory(&self, memory: u64) -> Self {
        Self { memory, ..self.clone() }
    }

    /// A clock of its own for a side task: `most`, or less if this budget is short of that.
    #[must_use]
    pub fn aside(&self, most: Duration) -> Self {
        match self.timeout.map(|timeout| timeout / 4).filter(|&share| share < most) {
            Some(share) => self.afresh(share, Cause::Share, OVERTIME),
            None => self.afresh(most, Cause::Fixed(most), OVERTIME),
        }
    }

    /// A clock of its own for a part of the work: `most`, or what is left if that is less.
    #[must_use]
    pub fn within(&self, most: Duration) -> Self {
        let fresh = self.afresh(most, Cause::Fixed(most), Duration::ZERO);
        Self { observer: self.observer.clone(), ..fresh }
    }

    /// The same limits, but its flag is set only `grace` after that of this one, which the caller
    /// keeps. So work can first reach a point at which it is saved.
    #[must_use]
    pub fn lingering(&self, grace: Duration) -> Self {
        let (strict, expired) = (Arc::clone(&self.expired), Arc::new(AtomicBool::new(false)));
        let (lenient, (sender, receiver)) = (Arc::clone(&expired), mpsc::channel());
        let watch = move || {
            let lasts = |time| receiver.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
            while !strict.load(Ordering::Relaxed) && lasts(GLANCE) {}
            if lasts(grace) {
                lenient.store(true, Ordering::Relaxed);
            }
        };
        match thread::Builder::new().spawn(watch) {
            Ok(_) => Self { expired, timer: Some(sender), ..self.clone() },
            Err(_) => self.clone(),
        }
    }

    /// For a part of the work that may take one part in so many of the time limit, if there is one.
    #[must_use]
    pub fn share(&self, parts: u32) -> Self {
        let Some(time) = self.timeout else { return self.clone() };
        let fresh = self.afresh(time / parts, Cause::Share, Duration::ZERO);
        Self { observer: self.observer.clone(), ..fresh }
    }

    /// The same limit, reached after `time`, so that the rest is left for winding up.
    #[must_use]
    pub fn ending_after(&self, time: Duration) -> Self {
        Self { cause: self.cause, ..self.within(time) }
    }

    /// Waits for work that cannot poll, until time is up. It is then left to end on its own thread.
    pub fn wait_for<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        self.check_time()?;
        let (working, ended) = mpsc::channel::<()>();
        let worker = thread::Builder::new().stack_size(TASK_STACK_BYTES).spawn(move || {
            let _working = working;
            work()
        });
        let worker = worker.map_err(|_| no_thread())?;
        while ended.recv_timeout(GLANCE) == Err(RecvTimeoutError::Timeout) {
            self.check_time()?;
        }
        Ok(worker.join().unwrap_or_else(|payload| std::panic::resume_unwind(payload)))
    }

    /// The same limits, for work that is not worth telling of.
    #[must_use]
    pub fn unobserved(&self) -> Self {
        Self { observer: None, ..self.clone() }
    }

    pub fn timeout(&self) -> Option<Duration> {
        self.timeout
    }

    /// The time until the clock ends, if it ever does.
    pub fn left(&self) -> Option<Duration> {
        self.end.map(|end| end.saturating_duration_since(Instant::now()))
    }

    /// The limit of memory, in bytes.
    pub fn memory(&self) -> u64 {
        self.memory
    }

    /// The flag that is set when time is up.
    pub fn expired(&self) -> &AtomicBool {
        &self.expired
    }

    /// Fails once time is up.
    #[inline]
    pub fn check_time(&self) -> Result<()> {
        if self.expired.load(Ordering::Relaxed) { Err(self.out_of_time()) } else { Ok(()) }
    }

    #[cold]
    fn out_of_time(&self) -> Error {
        if self.token.as_ref().is_some_and(|token| token.is_cancelled()) {
            return Error::limit("the computation was cancelled");
        }
        if self.timeout.is_some() && self.timer.is_none() {
            return no_thread();
        }
        match self.cause {
            Cause::Limit => Self::time_limit_reached(self.limit.unwrap_or_default()),
            Cause::Share => self.short_of_time(|limit| {
                format!("the time limit of {limit} leaves too little for one step of the work")
            }),
            Cause::Fixed(time) => {
                Error::limit(format!("a step of the work was given up after {}", seconds(time)))
            }
        }
    }

    /// An error that more time would mend. `message` is given the limit, such as `15 s`.
    pub fn short_of_time(&self, message: impl FnOnce(&str) -> String) -> Error {
        Error::limit(message(&seconds(self.limit.unwrap_or_default()))).remedy(Remedy::MoreTime)
    }

    pub fn time_limit_reached(limit: Duration) -> Error {
        Error::limit(format!("the time limit of {} was reached", seconds(limit)))
            .remedy(Remedy::MoreTime)
    }

    /// Fails if `bytes` is above the limit of memory.
    #[inline]
    pub fn check_memory(&self, bytes: u64) -> Result<()> {
        if bytes <= self.memory {
            return Ok(());
        }
        let error =
            Error::limit(format!("the memory limit of {} was reached", self.memory_limit()));
        Err(self.short_of_memory(error))
    }

    /// The limit of memory of the whole computation, as messages name it.
    pub fn memory_limit(&self) -> String {
        Self::show_limit(self.whole)
    }

    /// Explains a failure that came well below the limit of memory.
    pub fn with_share_noted(&self, error: Error) -> Error {
        if self.memory >= self.whole / 10 * 9 {
            return error;
        }
        error.hint("this part of the work has to share that memory with others")
    }

    /// Adds the way to get more memory to an error that more would mend.
    pub fn short_of_memory(&self, error: Error) -> Error {
        self.with_share_noted(error).remedy(self.how_to_get_more())
    }

    /// The remedy for a limit of memory.
    pub fn how_to_get_more(&self) -> Remedy {
        match Machine::this().most_memory().is_some_and(|most| self.whole >= most) {
            true => Remedy::HigherCap,
            false => Remedy::MoreMemory,
        }
    }

    pub fn progress(&self, done: u64, total: Option<u64>) {
        if let Some(observer) = &self.observer {
            observer.progress(done, total);
        }
    }

    pub fn note(&self, text: impl FnOnce() -> String) {
        if let Some(observer) = &self.observer {
            observer.note(&text());
        }
    }

    /// A size that may have been typed: `1500M` is shown as `1500 MiB`, and `1.25G` as `1.25 GiB`.
    pub fn show_limit(bytes: u64) -> String {
        let top = (bytes.max(1).ilog2() as usize / 10).min(UNITS.len() - 1);
        let exactly = |power: usize, parts: f64| {
            let unit = (1u64 << (10 * power)) as f64;
            let size = (bytes as f64 / unit * parts).round() / parts;
            ((size * unit) as u64 == bytes).then(|| format!("{size} {}", UNITS[power]))
        };
        let typed = exactly(top, 100.0).or_else(|| exactly(top.checked_sub(1)?, 1.0));
        typed.unwrap_or_else(|| Self::show_bytes(bytes as f64))
    }

    /// A size as messages show it, such as `1.5 GiB`.
    pub fn show_bytes(bytes: f64) -> String {
        let mut size = bytes;
        for unit in UNITS {
            if size < 1024.0 {
                return format!("{} {unit}", (size * 10.0).round() / 10.0);
            }
            size /= 1024.0;
        }
        format!("{bytes:.1e} B")
    }
}

/// One division gives the number that was typed, where `as_secs_f64` makes 1.1400000000000001.
fn seconds(time: Duration) -> String {
    format!("{} s", time.as_nanos() as f64 / 1e9)
}

impl Default for Budget {
    /// No limit of time, and 2 GiB.
    fn default() -> Self {
        Self::new(2 << 30, None)
    }
}
