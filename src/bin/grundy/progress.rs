//! The progress bar, and the notes of `--verbose`.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use grundy::Observer;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::print;

/// Work that ends sooner shows no bar.
const DELAY: Duration = Duration::from_secs(1);
const FRAME: Duration = Duration::from_millis(100);

/// Shows progress on a terminal until it is dropped.
pub struct Progress {
    state: Arc<State>,
    painter: Option<(Sender<()>, JoinHandle<()>)>,
}

/// Engines only store two numbers here; the painter's thread does the drawing.
struct State {
    done: AtomicU64,
    /// 0 while unknown.
    total: AtomicU64,
    verbose: bool,
    bar: ProgressBar,
}

impl Progress {
    pub fn start(quiet: bool, verbose: bool) -> Self {
        let bar = ProgressBar::hidden();
        let state = Arc::new(State { done: 0.into(), total: 0.into(), verbose, bar });
        let start = || {
            let (stop, stopped) = mpsc::channel();
            let state = Arc::clone(&state);
            // The work can do without a bar.
            Some((stop, thread::Builder::new().spawn(move || state.paint(&stopped)).ok()?))
        };
        let painter = (!quiet && io::stderr().is_terminal()).then(start).flatten();
        Self { state, painter }
    }

    /// `None` where nothing would be shown.
    pub fn observer(&self) -> Option<Arc<dyn Observer>> {
        (self.state.verbose || self.painter.is_some()).then(|| Arc::clone(&self.state) as _)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((stop, painter)) = self.painter.take() {
            drop(stop);
            // The bar must be gone before the result is printed.
            let _ = painter.join();
        }
    }
}

impl State {
    fn paint(&self, stopped: &Receiver<()>) {
        let goes_on = |time| stopped.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
        if !goes_on(DELAY) {
            return;
        }
        self.bar.set_draw_target(ProgressDrawTarget::stderr());
        loop {
            let (done, total) = (self.done.load(Relaxed), self.total.load(Relaxed));
            let template = match (done, total) {
                (0, 0) => "{spinner} {elapsed}",
                (_, 0) => "{spinner} {human_pos} so far, {elapsed}",
                _ => "{bar:40} {percent:>3}%, {elapsed}",
            };
            self.bar.set_style(ProgressStyle::with_template(template).expect("a fixed template"));
            self.bar.update(|bar| {
                bar.set_len(total);
                bar.set_pos(done);
            });
            if !goes_on(FRAME) {
                return self.bar.finish_and_clear();
            }
        }
    }
}

impl Observer for State {
    fn progress(&self, done: u64, total: Option<u64>) {
        self.done.store(done, Relaxed);
        self.total.store(total.unwrap_or(0), Relaxed);
    }

    fn note(&self, text: &str) {
        if self.verbose {
            self.bar.suspend(|| print::aside("note", text));
        }
    }
}
