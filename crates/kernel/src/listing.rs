//! Automata for other provers. No verdict of the kernel rests on this.

use grundy_automata::{Automaton, Context, Exhausted, Listing, Numeration, Order};
use grundy_base::{Budget, Error, Result};

const MAX_MEMORY: u64 = 1 << 30;
const MAX_WORK: u64 = 1 << 30;

/// Builds an automaton within fixed limits, far above what another tool could take in.
pub fn build(
    numeration: Numeration,
    budget: &Budget,
    automaton: impl FnOnce(&mut Context) -> std::result::Result<Automaton, Exhausted>,
) -> Result<Listing> {
    let mut context = Context::new(numeration, budget.expired());
    context.set_memory(MAX_MEMORY.min(budget.memory()));
    context.set_work_limit(MAX_WORK);
    let too_large = || Error::limit("the automaton is too large to export");
    let built =
        automaton(&mut context).map_err(|_| budget.check_time().err().unwrap_or_else(too_large));
    Ok(built?.listing())
}

/// The listing of an automaton for the same numbers, which reads their digits in this order.
pub fn in_order(automaton: &Automaton, order: Order, budget: &Budget) -> Result<Listing> {
    let numeration = Numeration { order, ..automaton.numeration() };
    if automaton.numeration() == numeration {
        return Ok(automaton.listing());
    }
    build(numeration, budget, |context| context.reverse(automaton))
}
