//! How a range is to be computed.

use std::sync::Arc;
use std::sync::mpsc::Sender;

use grundy_base::Budget;
use grundy_checkpoint::Checkpoint;
use grundy_search::Resources;

use super::EngineKind;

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
    /// Engines that are not asked. The reference search always is.
    pub switched_off: Vec<EngineKind>,
    /// Hears of each engine that has answered a request.
    pub choices: Option<Sender<EngineKind>>,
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

    pub(crate) fn with_memory(&self, bytes: u64) -> Self {
        Self { budget: self.budget.with_memory(bytes), ..self.clone() }
    }

    pub(super) fn allows(&self, kind: EngineKind) -> bool {
        let is_off = self.engine == Engine::Plain || self.switched_off.contains(&kind);
        kind == EngineKind::Reference || !is_off
    }

    pub(crate) fn resources(&self) -> Resources {
        let is_portable = self.engine == Engine::Portable;
        Resources { budget: self.budget.clone(), threads: self.threads, is_portable }
    }

    pub(super) fn report(&self, choice: EngineKind) {
        // Nobody has to listen.
        let _ = self.choices.as_ref().map(|choices| choices.send(choice));
    }

    pub(crate) fn claim_checkpoint(&self) -> Option<&Checkpoint> {
        self.checkpoint.as_deref()?.claim()
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            engine: Engine::Auto,
            switched_off: Vec::new(),
            choices: None,
            threads: 1,
            budget: Budget::default(),
            checkpoint: None,
        }
    }
}
