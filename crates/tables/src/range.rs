//! Finite sets of positions.

use grundy_language::{Budget, Result, Rules};

/// Every position whose ascending form is at most `max`, coordinate by coordinate.
#[derive(Clone, Debug)]
pub struct Range {
    max: Vec<u64>,
    exhaustive: bool,
}

impl Range {
    pub fn new(_rules: &Rules, max: Vec<u64>) -> Result<Self> {
        Ok(Self { max, exhaustive: false })
    }

    /// `max` has an entry for every coordinate. One that is `None` gets the bound that `legal` or
    /// a later member of its group shows, or else a modest one.
    pub fn partial(_rules: &Rules, _max: &[Option<u64>], _budget: &Budget) -> Result<Self> {
        Err(grundy_language::Error::limit("not built yet"))
    }

    /// The whole game if `legal` is shown to bound every coordinate, else a modest range.
    pub fn default_for(rules: &Rules, budget: &Budget) -> Result<Self> {
        Self::partial(rules, &vec![None; rules.dimension()], budget)
    }

    pub fn max(&self) -> &[u64] {
        &self.max
    }

    /// Whether every position of the game is shown to lie inside.
    pub fn is_exhaustive(&self) -> bool {
        self.exhaustive
    }
}
