//! A stack that is deep enough for any rule file.

use std::{panic, thread};

use crate::{Error, Result};

/// Only the pages that are touched cost memory.
const STACK_BYTES: usize = 64 << 20;

/// Runs `work` on a thread of its own. Expressions are walked recursively, and the deepest that
/// the language allows would overflow the stack of an ordinary thread.
pub(crate) fn with_deep_stack<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        let worker = worker.map_err(|e| Error::limit(format!("cannot start a thread: {e}")))?;
        worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
    })
}
