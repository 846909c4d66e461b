//! Listings, sound and damaged.

use fastrand::Rng;
use grundy_automata::{Base, Edge, ListedState, Listing, ListingError, Order, Relation};

use crate::formula::{FREE, for_each};
use crate::{accepts, context, contexts, cube, linear};

/// What the listing says about the tuple when it is written with `padding` further zeros.
fn run(listing: &Listing, values: [u64; 3], padding: usize) -> bool {
    let digits = values.map(|value| listing.numeration.base.digits(&value.into()));
    let mut places: Vec<_> = (0..digits.iter().map(Vec::len).max().unwrap() + padding).collect();
    if listing.numeration.order == Order::MostFirst {
        places.reverse();
    }
    let mut state = &listing.states[0];
    for place in places {
        let mut edge = state.transitions;
        state = loop {
            match edge {
                Edge::State(next) => break &listing.states[next as usize],
                Edge::Node(node) => {
                    let node = &listing.nodes[node as usize];
                    let digits =
                        &digits[FREE.iter().position(|&track| track == node.track).unwrap()];
                    edge = node.children[usize::from(*digits.get(place).unwrap_or(&0))];
                }
            }
        };
    }
    state.accepting
}

fn damage(listing: &mut Listing, rng: &mut Rng) {
    let (states, nodes) = (listing.states.len(), listing.nodes.len());
    let edge = match rng.u8(..8) {
        0 => Edge::Node(u32::MAX),
        1 | 2 => Edge::Node(rng.u32(..=nodes as u32)),
        _ => Edge::State(rng.u32(..=states as u32)),
    };
    let (state, node) = (rng.usize(..states), listing.nodes.get_mut(rng.usize(..nodes.max(1))));
    match (rng.u8(..12), node) {
        (0, _) => listing.states[state].transitions = edge,
        (1, _) => listing.states.truncate(state),
        (2, _) => listing.tracks.reverse(),
        (3, Some(node)) => node.track = *rng.choice(&[3, 4, 70]).unwrap(),
        (4, Some(node)) => node.children.push(edge),
        (5..10, Some(node)) => {
            let digit = rng.usize(..node.children.len());
            node.children[digit] = edge;
        }
        _ => listing.states[state].accepting ^= true,
    }
}

#[test]
fn a_listing_describes_its_automaton() {
    for_each(30, 20, |context, _, formula, a| {
        let listing = a.listing();
        assert!(cube(6).all(|values| run(&listing, values, 1) == formula.holds(values)));
        assert_eq!(context.from_listing(&listing), Ok(a));
    });
}

#[test]
fn a_damaged_listing_is_refused_or_read_as_it_stands() {
    let outcomes = std::cell::Cell::new((0, 0));
    for_each(31, 10, |context, rng, _, a| {
        for _ in 0..12 {
            let mut listing = a.listing();
            damage(&mut listing, rng);
            let (read, refused) = outcomes.get();
            let Ok(b) = context.from_listing(&listing) else {
                outcomes.set((read, refused + 1));
                continue;
            };
            outcomes.set((read + 1, refused));
            for values in cube(6) {
                let expected = accepts(&b, FREE, &values);
                assert!((0..3).all(|padding| run(&listing, values, padding) == expected));
            }
        }
    });
    let (read, refused) = outcomes.get();
    assert!(read > 100 && refused > 100, "{read} read, {refused} refused");
}

#[test]
fn dependence_on_padding_is_refused() {
    for mut context in contexts() {
        let state = |accepting, next| ListedState { accepting, transitions: Edge::State(next) };
        let states = vec![state(true, 1), state(false, 0)];
        let even_length =
            Listing { numeration: context.numeration(), tracks: vec![], states, nodes: vec![] };
        let error = context.from_listing(&even_length).unwrap_err();
        assert!(format!("{error:?}").contains("padded with zeros"), "{error:?}");
    }
}

#[test]
fn another_numeration_is_refused() {
    let mut binary = context(Base::Radix(2), Order::MostFirst);
    let mut listing = linear(&mut binary, &[(0, 1)], Relation::Equal, 6).listing();
    let result = context(Base::Radix(2), Order::LeastFirst).from_listing(&listing);
    assert!(matches!(result, Err(ListingError::Malformed(_))));
    for radix in [0, 1, u32::MAX] {
        listing.numeration.base = Base::Radix(radix);
        let error =
            context(Base::Radix(radix), Order::MostFirst).from_listing(&listing).unwrap_err();
        assert_eq!(error, ListingError::Malformed(format!("base {radix} is not supported")));
    }
}
