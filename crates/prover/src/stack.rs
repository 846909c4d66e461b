//! Room for the recursion over expressions and formulas, whatever stack the caller has.

use grundy_language::{Machine, Result, on_stack};

pub(crate) fn on_large_stack<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    on_stack(Machine::this().prover_stack(), work)?
}
