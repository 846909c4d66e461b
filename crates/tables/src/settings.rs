//! How a range is to be computed.

use grundy_language::Budget;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Engine {
    /// The tuned engine wherever the shape of the rules allows it, else the plain one.
    #[default]
    Auto,
    /// A memoised search with the exact evaluator.
    Plain,
    /// As `Auto`, without the instructions that only some processors have.
    Portable,
}

#[derive(Clone)]
pub struct Settings {
    pub engine: Engine,
    /// At least 1. Results never depend on it.
    pub threads: usize,
    pub budget: Budget,
}

impl Default for Settings {
    fn default() -> Self {
        Self { engine: Engine::Auto, threads: 1, budget: Budget::default() }
    }
}
