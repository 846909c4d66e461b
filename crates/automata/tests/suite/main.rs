//! The automata against plain integer arithmetic.

mod atoms;
mod formula;
mod limits;
mod listings;
mod logic;
mod numerations;
mod theorems;
mod welter;
mod witnesses;

use std::sync::atomic::AtomicBool;

use dashu_int::{IBig, UBig};
use grundy_automata::{Automaton, Base, Context, Numeration, Order, Relation, Track};

static NEVER: AtomicBool = AtomicBool::new(false);

const ORDERS: [Order; 2] = [Order::MostFirst, Order::LeastFirst];

fn context(base: Base, order: Order) -> Context<'static> {
    Context::new(Numeration { base, order }, &NEVER)
}

fn contexts() -> impl Iterator<Item = Context<'static>> {
    let bases = [2, 3, 5, 10].map(Base::Radix).into_iter().chain([
        Base::Fibonacci,
        Base::Ostrowski(2),
        Base::Chebyshev(3),
    ]);
    bases.flat_map(|base| ORDERS.map(|order| context(base, order)))
}

fn linear(
    context: &mut Context,
    terms: &[(Track, i64)],
    relation: Relation,
    constant: impl Into<IBig>,
) -> Automaton {
    let terms: Vec<_> = terms.iter().map(|&(track, weight)| (track, weight.into())).collect();
    context.linear(&terms, relation, &constant.into()).unwrap()
}

fn accepts(automaton: &Automaton, tracks: &[Track], values: &[u64]) -> bool {
    let values: Vec<_> = tracks.iter().copied().zip(big(values)).collect();
    automaton.accepts(&values)
}

fn big(values: &[u64]) -> Vec<UBig> {
    values.iter().map(|&value| value.into()).collect()
}

/// All triples with entries below `side`, in lexicographic order.
fn cube(side: u64) -> impl Iterator<Item = [u64; 3]> {
    (0..side.pow(3)).map(move |n| [n / side / side, n / side % side, n % side])
}
