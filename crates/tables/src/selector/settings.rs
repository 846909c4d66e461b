//! How a range is to be computed.

use std::sync::Arc;

use grundy_checkpoint::Checkpoint;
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
    /// For the first question that is asked with these settings.
    pub checkpoint: Option<Arc<Checkpoint>>,
}

impl Settings {
    /// Gives the run a checkpoint, and the budget that goes with it.
    #[must_use]
    pub fn keeping(self, checkpoint: Checkpoint) -> Self {
        Self { budget: checkpoint.budget(), checkpoint: Some(Arc::new(checkpoint)), ..self }
    }

    pub(crate) fn claim_checkpoint(&self) -> Option<&Checkpoint> {
        self.checkpoint.as_deref()?.claim()
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self { engine: Engine::Auto, threads: 1, budget: Budget::default(), checkpoint: None }
    }
}
