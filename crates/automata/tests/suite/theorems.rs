//! Known theorems, each beside a false twin.

use grundy_automata::{Base, Edge, ListedNode, ListedState, Listing, Order, Relation};

use crate::{ORDERS, big, context, contexts, linear, welter};

#[test]
fn the_largest_sum_that_coins_of_3_and_5_miss_is_7() {
    for mut context in contexts() {
        let sum = linear(&mut context, &[(0, 3), (1, 5), (2, -1)], Relation::Equal, 0);
        let paid = context.exists(&sum, &[0, 1]).unwrap();
        for (from, missed) in [(8, None), (5, Some(big(&[7])))] {
            let large = linear(&mut context, &[(2, -1)], Relation::AtMost, -from);
            let unpaid = context.minus(&large, &paid).unwrap();
            assert_eq!(context.least(&unpaid, &[2]).unwrap(), missed);
        }
    }
}

#[test]
fn multiples_of_7_need_7_states_in_base_2() {
    for mut context in ORDERS.map(|order| context(Base::Radix(2), order)) {
        let product = linear(&mut context, &[(0, 7), (1, -1)], Relation::Equal, 0);
        assert_eq!(context.exists(&product, &[0]).unwrap().states(), 7);
    }
}

#[test]
fn no_number_has_adjacent_ones_in_fibonacci_numeration() {
    for order in [Order::MostFirst, Order::LeastFirst] {
        for (base, exists) in [(Base::Fibonacci, false), (Base::Radix(2), true)] {
            let mut context = context(base, order);
            let node =
                |one| ListedNode { track: 0, children: vec![Edge::State(0), Edge::State(one)] };
            let states = [(false, Edge::Node(0)), (false, Edge::Node(1)), (true, Edge::State(2))];
            let listing = Listing {
                numeration: context.numeration(),
                tracks: vec![0],
                states: states
                    .map(|(accepting, transitions)| ListedState { accepting, transitions })
                    .into(),
                nodes: vec![node(1), node(2)],
            };
            assert_eq!(!context.from_listing(&listing).unwrap().is_empty(), exists);
        }
    }
}

#[test]
fn welters_function_meets_the_mex_conditions_and_the_nim_sum_does_not() {
    for mut context in ORDERS.map(|order| context(Base::Radix(2), order)) {
        assert!(welter::counterexamples(&mut context, 4, true).unwrap().is_empty());
        assert!(!welter::counterexamples(&mut context, 4, false).unwrap().is_empty());
    }
}
