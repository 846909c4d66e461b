//! The limits of a rule file, and the refusals that name them.

use std::thread;

use crate::{Error, Result};

/// No rule file may be larger than this.
pub const MAX_FILE_BYTES: usize = 1 << 20;
/// Of brackets, prefix operators and binders, as written.
pub(crate) const MAX_NESTING: usize = 200;
pub(crate) const MAX_COORDINATES: usize = 64;
/// Of the rules, once `def`s and loops are expanded.
pub(crate) const MAX_TERMS: u64 = 1_000_000;
/// Of one expression, once `def`s and loops are expanded.
pub(crate) const MAX_DEPTH: u32 = 1000;

/// Enough for the parser and the lowering at their limits, in an unoptimised build.
const STACK_BYTES: usize = 64 << 20;

pub(crate) fn too_nested() -> Error {
    Error::input(format!("the nesting is deeper than the limit of {MAX_NESTING}"))
}

pub(crate) fn too_deep() -> Error {
    Error::input(format!("once expanded, this is nested deeper than the limit of {MAX_DEPTH}"))
}

pub(crate) fn too_many_terms() -> Error {
    Error::input("expanding `def`s, loops and constants passes the limit of a million terms")
}

/// Runs `work` on a stack of known size, whatever the caller's is.
pub(crate) fn on_large_stack<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        let worker = worker.map_err(|why| Error::limit(format!("cannot start a thread: {why}")))?;
        worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
