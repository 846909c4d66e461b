//! Limits of time and memory, and the channel for progress and notes.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use crate::stack::no_thread;
use crate::{Error, Machine, Result, Switch};

const TIMER_STACK_BYTES: usize = 128 << 10;

/// Hears how a long computation is going. Calls may come from any thread.
pub trait Observer: Send + Sync {
    /// `done` of `total` steps are finished; the total is `None` where it is not known.
    fn progress(&self, done: u64, total: Option<u64>);
    /// Why an engine did what it did.
    fn note(&self, text: &str);
}

/// What one computation may spend. Clones share one clock.
#[derive(Clone)]
pub struct Budget {
    memory: u64,
    /// The limit of the whole computation, of which `memory` may be a share.
    whole: u64,
    timeout: Option<Duration>,
    start: Instant,
    // A flag, not a clock reading, so that inner loops and compiled code can afford to poll it.
    expired: Arc<AtomicBool>,
    // Dropping the last sender wakes the timer thread and ends it.
    timer: Option<Sender<()>>,
    observer: Option<Arc<dyn Observer>>,
    switch: Option<Arc<Switch>>,
}

impl Budget {
    /// Starts the clock. `memory` is in bytes.
    pub fn new(memory: u64, timeout: Option<Duration>) -> Self {
        let expired = Arc::new(AtomicBool::new(timeout.is_some_and(|time| time.is_zero())));
        let timer = timeout.and_then(|time| {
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
        let start = Instant::now();
        Self { memory, whole: memory, timeout, start, expired, timer, observer: None, switch: None }
    }

    /// Time is also up once `switch` is thrown, here and on every clock that is made from this one.
    #[must_use]
    pub fn tied_to(mut self, switch: Arc<Switch>) -> Self {
        switch.tie(&self.expired);
        self.switch = Some(switch);
        self
    }

    fn afresh(&self, time: Duration) -> Self {
        let fresh = Self { whole: self.whole, ..Self::new(self.memory, Some(time)) };
        self.switch.iter().cloned().fold(fresh, Self::tied_to)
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
        self.afresh(self.timeout.map_or(most, |timeout| most.min(timeout / 4)))
    }

    /// A clock of its own for a part of the work: `most`, or what is left if that is less.
    #[must_use]
    pub fn within(&self, most: Duration) -> Self {
        let left =
            self.timeout.map_or(most, |timeout| timeout.saturating_sub(self.start.elapsed()));
        Self { observer: self.observer.clone(), ..self.afresh(most.min(left)) }
    }

    /// The same limits, but its flag is set only `grace` after that of this one, which the caller
    /// keeps. So work can first reach a point at which it is saved.
    #[must_use]
    pub fn lingering(&self, grace: Duration) -> Self {
        const GLANCE: Duration = Duration::from_millis(50);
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
        self.timeout.map_or_else(|| self.clone(), |time| self.within(time / parts))
    }

    /// The same limits, for work that is not worth telling of.
    #[must_use]
    pub fn unobserved(&self) -> Self {
        Self { observer: None, ..self.clone() }
    }

    pub fn timeout(&self) -> Option<Duration> {
        self.timeout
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
        if self.switch.as_ref().is_some_and(|switch| switch.is_thrown()) {
            return Error::limit("the computation was cancelled");
        }
        if self.timeout.is_some() && self.timer.is_none() {
            return no_thread();
        }
        let seconds = self.timeout.unwrap_or_default().as_secs_f64();
        Error::limit(format!("the time limit of {seconds} s was reached"))
            .hint("allow more with `--timeout SECONDS`")
    }

    /// Fails if `bytes` is above the limit of memory.
    #[inline]
    pub fn check_memory(&self, bytes: u64) -> Result<()> {
        if bytes <= self.memory {
            return Ok(());
        }
        let limit = Self::show_bytes(self.memory as f64);
        let error = Error::limit(format!("the memory limit of {limit} was reached"));
        Err(self.with_share_noted(error).hint(self.how_to_get_more()))
    }

    /// Explains a limit of memory that is well below the one that was set.
    pub fn with_share_noted(&self, error: Error) -> Error {
        if self.memory >= self.whole / 10 * 9 {
            return error;
        }
        let whole = Self::show_bytes(self.whole as f64);
        error.hint(format!("that is the share of one part of the work; the whole may take {whole}"))
    }

    /// The hint for a limit of memory.
    pub fn how_to_get_more(&self) -> &'static str {
        match Machine::this().most_memory().is_some_and(|most| self.whole >= most) {
            true => "raise the cap that `ulimit` or the container puts on memory",
            false => "allow more with `--memory`",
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

    /// A size as messages show it, such as `1.5 GiB`.
    pub fn show_bytes(bytes: f64) -> String {
        let mut size = bytes;
        for unit in ["B", "KiB", "MiB", "GiB", "TiB", "PiB"] {
            if size < 1024.0 {
                return format!("{} {unit}", (size * 10.0).round() / 10.0);
            }
            size /= 1024.0;
        }
        format!("{bytes:.1e} B")
    }
}

impl Default for Budget {
    /// No limit of time, and 2 GiB.
    fn default() -> Self {
        Self::new(2 << 30, None)
    }
}
