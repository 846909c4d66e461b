//! What the writers of automata have in common.

use grundy_automata::{Automaton, Context, Edge, Listing, Numeration, Order};
use grundy_base::{Budget, Error, Result};

const MAX_MEMORY: u64 = 1 << 30;
const MAX_WORK: u64 = 1 << 30;

/// A context with fixed limits, far above what another tool could take in.
pub(super) fn context(numeration: Numeration, budget: &Budget) -> Context<'_> {
    let mut context = Context::new(numeration, budget.expired());
    context.set_memory(MAX_MEMORY);
    context.set_work_limit(MAX_WORK);
    context
}

pub(super) fn too_large(budget: &Budget) -> Error {
    budget
        .check_time()
        .err()
        .unwrap_or_else(|| Error::limit("the automaton is too large to export"))
}

pub(super) fn in_order(automaton: &Automaton, order: Order, budget: &Budget) -> Result<Listing> {
    let numeration = Numeration { order, ..automaton.numeration() };
    if automaton.numeration() == numeration {
        return Ok(automaton.listing());
    }
    Ok(context(numeration, budget).reverse(automaton).map_err(|_| too_large(budget))?.listing())
}

/// Whether a state of a minimal automaton rejects whatever follows.
pub(super) fn is_dead(listing: &Listing, state: u32) -> bool {
    let listed = &listing.states[state as usize];
    !listed.accepting && listed.transitions == Edge::State(state)
}
