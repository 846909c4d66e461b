//! What the writers of automata have in common.

use std::sync::atomic::AtomicBool;

use grundy_automata::{Automaton, Context, Edge, Exhausted, Listing, Numeration, Order};
use grundy_language::{Error, Result};

const MAX_MEMORY: u64 = 1 << 30;
const MAX_WORK: u64 = 1 << 30;

/// A context with fixed limits, far above what another tool could take in.
pub(super) fn context(numeration: Numeration) -> Context<'static> {
    static NEVER: AtomicBool = AtomicBool::new(false);
    let mut context = Context::new(numeration, &NEVER);
    context.set_memory(MAX_MEMORY);
    context.set_work_limit(MAX_WORK);
    context
}

pub(super) fn too_large(_: Exhausted) -> Error {
    Error::limit("the automaton is too large to export")
}

pub(super) fn in_order(automaton: &Automaton, order: Order) -> Result<Listing> {
    let numeration = Numeration { order, ..automaton.numeration() };
    if automaton.numeration() == numeration {
        return Ok(automaton.listing());
    }
    Ok(context(numeration).reverse(automaton).map_err(too_large)?.listing())
}

/// Whether a state of a minimal automaton rejects whatever follows.
pub(super) fn is_dead(listing: &Listing, state: u32) -> bool {
    let listed = &listing.states[state as usize];
    !listed.accepting && listed.transitions == Edge::State(state)
}
