//! Room for recursion, whatever stack the caller has.

use std::{panic, thread};

use crate::{Error, Machine, Result};

/// Runs `work` on a thread of its own. Expressions are walked recursively, and the deepest that
/// the language allows would overflow the stack of an ordinary thread.
pub fn on_large_stack<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    on_stack(Machine::this().stack(), work)?
}

/// Runs `work` on a stack of so many bytes. Only the pages that are touched cost memory.
pub fn on_stack<T: Send>(bytes: usize, work: impl FnOnce() -> T + Send) -> Result<T> {
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(bytes).spawn_scoped(scope, work);
        let worker = worker.map_err(|_| no_thread())?;
        Ok(worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload)))
    })
}

pub(crate) fn no_thread() -> Error {
    Error::limit("the system refuses to start a thread")
        .hint("a cap on memory or on processes is too tight: see `ulimit -a`")
}
