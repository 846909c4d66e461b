//! The plain engine: a memoised search with the exact evaluator. It handles every rule file.

use grundy_language::{Budget, Expr, Int, Result, Rules};

use crate::batch::Known;

pub(crate) struct Search<'a> {
    _rules: &'a Rules,
}

impl<'a> Search<'a> {
    pub fn new(rules: &'a Rules, _budget: Budget) -> Self {
        Self { _rules: rules }
    }

    pub fn value(&mut self, _position: &[Int], _known: &dyn Known) -> Result<u64> {
        Err(grundy_language::Error::limit("not built yet"))
    }

    pub fn evaluate(&mut self, _expr: &Expr, _position: &[Int], _known: &dyn Known) -> Result<Int> {
        Err(grundy_language::Error::limit("not built yet"))
    }
}
