//! Room for the recursion over expressions and formulas, whatever stack the caller has.

use std::{panic, thread};

use grundy_language::{Error, Result};

/// Enough for the deepest formula that `decide` accepts. Only what is used takes memory.
const STACK_BYTES: usize = 256 << 20;

pub(crate) fn on_large_stack<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        let worker = worker.map_err(|error| {
            Error::limit(format!("the prover could not start a thread: {error}"))
        })?;
        worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
    })
}
