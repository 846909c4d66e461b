//! What the prover says of one statement.

use grundy_base::{Error, ErrorKind, Int, Result};
use grundy_kernel::Proved;
use grundy_tables::{Comparison, Range};

/// `R` is what refutes a statement.
#[derive(Clone, Debug)]
pub enum Verdict<R = Counterexample> {
    Proved(Proved),
    Refuted(R),
    Undecided { reason: Error, checked: Option<Checked> },
}

/// A position at which a claim is false.
#[derive(Clone, Debug, Default)]
pub struct Counterexample {
    pub position: Vec<Int>,
    /// Its value and whether it is a P-position, as far as the refutation found them.
    pub grundy: Option<Int>,
    pub lost: Option<bool>,
    pub comparison: Option<Comparison>,
}

/// A range on which a statement holds.
#[derive(Clone, Debug)]
pub struct Checked {
    pub range: Range,
    pub positions: u64,
}

impl<R> Verdict<R> {
    /// One that nothing has been tried on. Its reason is never meant to be seen.
    pub(crate) fn open() -> Self {
        Self::Undecided { reason: inconsistent(), checked: None }
    }

    pub(crate) fn is_open(&self) -> bool {
        matches!(self, Self::Undecided { .. })
    }

    /// Gives a limit as the reason for an open verdict. Bad input stays an error.
    pub(crate) fn blame(&mut self, error: &Error) -> Result<()> {
        match self {
            _ if error.kind() == ErrorKind::Input => return Err(error.clone()),
            Self::Undecided { reason, .. } => *reason = error.clone(),
            _ => {}
        }
        Ok(())
    }

    /// Notes a range on which an open statement holds, unless it has a larger one.
    pub(crate) fn holds_on(&mut self, range: Checked) {
        if let Self::Undecided { checked, .. } = self
            && range.positions >= checked.as_ref().map_or(1, |known| known.positions)
        {
            *checked = Some(range);
        }
    }

    /// Adds to an open verdict what another search has found.
    pub(crate) fn merge(&mut self, found: Self) {
        match found {
            Self::Undecided { checked: Some(range), .. } => self.holds_on(range),
            Self::Proved(_) | Self::Refuted(_) if self.is_open() => *self = found,
            _ => {}
        }
    }
}

pub(crate) fn is_limit<T>(result: &Result<T>) -> bool {
    result.as_ref().is_err_and(|error| error.kind() == ErrorKind::Limit)
}

pub(crate) fn inconsistent() -> Error {
    Error::limit("the automata and the exact evaluator disagree, so nothing is asserted")
        .hint("this is a fault in grundy; please report it with the rule file")
}
