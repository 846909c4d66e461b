//! Rules that keep the author's names, for those who write them out again.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::{Expr, Var};

/// A `def` with the arguments that it was given at one place.
#[derive(Clone, Debug)]
pub struct DefUse {
    pub name: String,
    pub parameters: Vec<(Var, String)>,
    pub body: Expr,
    pub arguments: Vec<Expr>,
}

/// What lowering would otherwise forget.
#[derive(Debug, Default)]
pub struct Written {
    /// Whether short loops are unrolled as ever. If not, only those are whose names index.
    pub unrolled: bool,
    pub notes: Mutex<Notes>,
}

#[derive(Debug, Default)]
pub struct Notes {
    /// By the identity of the expression that the use became, which is kept alive beside it.
    pub uses: HashMap<usize, (Expr, DefUse)>,
    pub names: HashMap<Var, String>,
}

impl Written {
    pub fn notes(&self) -> MutexGuard<'_, Notes> {
        self.notes.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
