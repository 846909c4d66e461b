//! One clock for a whole command, from before its rules are read.
//!
//! The library polls it. As a last resort, a watchdog ends a program that runs on regardless, but
//! only while that can lose nothing: before the work begins, and during work that keeps no file.

use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};
use std::{process, thread};

use grundy::Options;
use grundy::words::out_of_time;

use crate::print;

/// The time that the library has for winding up.
const MARGIN: Duration = Duration::from_millis(850);
const STACK_BYTES: usize = 256 << 10;

struct Clock {
    start: Instant,
    limit: Duration,
    keeps_files: bool,
}

static CLOCK: OnceLock<Clock> = OnceLock::new();
static IS_WATCHED: Mutex<bool> = Mutex::new(true);

pub fn start(limit: Duration, keeps_files: bool) {
    CLOCK.get_or_init(|| Clock { start: Instant::now(), limit, keeps_files });
    let watch = move || {
        thread::sleep(limit.saturating_add(MARGIN));
        // Held to the end, so that no result is begun meanwhile.
        let is_watched = IS_WATCHED.lock().unwrap_or_else(PoisonError::into_inner);
        if *is_watched {
            process::exit(print::failure(out_of_time(limit)) as i32);
        }
    };
    // The work can do without it.
    let _ = thread::Builder::new().stack_size(STACK_BYTES).spawn(watch);
}

/// Options that are on this clock, if it was started.
pub fn options() -> Options {
    let timed = |clock: &Clock| Options::new().timeout(clock.limit).counted_from(clock.start);
    CLOCK.get().map(timed).unwrap_or_default()
}

pub fn work_begins() {
    if CLOCK.get().is_some_and(|clock| clock.keeps_files) {
        work_ends();
    }
}

pub fn work_ends() {
    *IS_WATCHED.lock().unwrap_or_else(PoisonError::into_inner) = false;
}
