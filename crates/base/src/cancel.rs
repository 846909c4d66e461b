//! Ending a computation from outside.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

/// Raises the flag of every [`crate::Budget`] that is tied to it, so engines poll nothing new.
#[derive(Debug, Default)]
pub struct CancelToken(Mutex<State>);

#[derive(Debug, Default)]
struct State {
    is_cancelled: bool,
    flags: Vec<Weak<AtomicBool>>,
}

impl CancelToken {
    pub fn cancel(&self) {
        let mut state = self.lock();
        state.is_cancelled = true;
        for flag in state.flags.drain(..).filter_map(|flag| flag.upgrade()) {
            flag.store(true, Ordering::Relaxed);
        }
    }

    pub fn is_cancelled(&self) -> bool {
        self.lock().is_cancelled
    }

    pub(crate) fn tie(&self, flag: &Arc<AtomicBool>) {
        let mut state = self.lock();
        if state.is_cancelled {
            return flag.store(true, Ordering::Relaxed);
        }
        state.flags.retain(|flag| flag.strong_count() > 0);
        state.flags.push(Arc::downgrade(flag));
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
