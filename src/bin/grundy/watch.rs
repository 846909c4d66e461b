//! Ends the program if it holds much more memory than it may.
//!
//! Engines count their own memory, but not all that reading a file or wording a result takes. And a
//! control group refuses no request: it kills without a word.

use std::io::{self, Write};
use std::time::Duration;
use std::{fs, process, thread};

use grundy::Machine;
use grundy::report::Exit;
use grundy::words::memory_limit;

const PAUSE: Duration = Duration::from_millis(10);
const STACK_BYTES: usize = 128 << 10;
/// For the rules, the compiler and the threads, beside what `--memory` is about.
const SLACK_BYTES: u64 = 48 << 20;

/// Watches over the limit of the control group, and over `memory` if that is given.
pub fn start(memory: Option<u64>) {
    let asked = memory.map(|bytes| {
        let most = bytes.saturating_add(bytes / 4 + SLACK_BYTES);
        let limit = memory_limit(bytes);
        (
            most,
            format!(
                "the memory limit of {limit} was reached\n  = help: allow more with `--memory`"
            ),
        )
    });
    let granted = Machine::this().group().map(|bytes| {
        (bytes / 16 * 15, "the memory of the container or batch job is used up".to_owned())
    });
    let Some((most, message)) = asked.into_iter().chain(granted).min() else { return };
    let watch = move || {
        while let Some(bytes) = held() {
            if bytes > most {
                let _ = writeln!(io::stderr(), "error: {message}");
                process::exit(Exit::NoAnswer as i32);
            }
            thread::sleep(PAUSE);
        }
    };
    // The work can do without it.
    let _ = thread::Builder::new().stack_size(STACK_BYTES).spawn(watch);
}

/// The bytes in use that belong to no file, on Linux.
fn held() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("RssAnon:"))?;
    Some(line.split_whitespace().next()?.parse::<u64>().ok()? << 10)
}
