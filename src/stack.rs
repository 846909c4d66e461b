//! A stack that is deep enough for any rule file, and for the formulas that the prover makes of it.

use grundy_base::{Machine, on_stack};

use crate::{Error, Result};

pub(crate) fn with_deep_stack<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    on_stack(Machine::this().prover_stack(), work).map_err(Error::new)?
}
