//! What the writers of automata have in common.

use grundy_automata::{Edge, Listing};
pub(super) use grundy_kernel::listing::{build, in_order};

/// Whether a state of a minimal automaton rejects whatever follows.
pub(super) fn is_dead(listing: &Listing, state: u32) -> bool {
    let listed = &listing.states[state as usize];
    !listed.accepting && listed.transitions == Edge::State(state)
}
