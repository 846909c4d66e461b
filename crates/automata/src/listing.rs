//! Automata as plain data, for certificates and exports.

use crate::context::MAX_LEVELS;
use crate::diagram::{Graph, Link, index, is_state};
use crate::{Automaton, Context, Exhausted, Numeration, Order, Track};

/// An automaton, digit by digit. State 0 is the start.
///
/// Only the words that are valid in its numeration count: a listing may accept others.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Listing {
    pub numeration: Numeration,
    /// Ascending.
    pub tracks: Vec<Track>,
    pub states: Vec<ListedState>,
    /// Children come before their parents, and tracks ascend along every path.
    pub nodes: Vec<ListedNode>,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct ListedState {
    pub accepting: bool,
    pub transitions: Edge,
}

/// A test of one track's digit.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct ListedNode {
    pub track: Track,
    /// One for each digit.
    pub children: Vec<Edge>,
}

/// The next state, or a further test on the way to it.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Edge {
    State(u32),
    Node(u32),
}

/// Why a listing was not read.
#[derive(Clone, PartialEq, Eq, Debug)]
pub enum ListingError {
    Malformed(String),
    Exhausted(Exhausted),
}

impl From<Exhausted> for ListingError {
    fn from(limit: Exhausted) -> Self {
        ListingError::Exhausted(limit)
    }
}

impl Listing {
    /// The state after one letter. `digit(k)` is that of the `k`th of the tracks.
    pub fn follow(&self, state: u32, digit: impl Fn(usize) -> usize) -> u32 {
        let mut edge = self.states[state as usize].transitions;
        loop {
            match edge {
                Edge::State(next) => return next,
                Edge::Node(node) => {
                    let node = &self.nodes[node as usize];
                    let column = self.tracks.partition_point(|&track| track < node.track);
                    edge = node.children[digit(column)];
                }
            }
        }
    }
}

impl Automaton {
    /// The automaton as plain data. Equal sets have equal listings.
    pub fn listing(&self) -> Listing {
        let (mut nodes, mut listed) = (Vec::new(), vec![None; self.nodes()]);
        let state = |(state, &root)| ListedState {
            accepting: self.is_accepting(state),
            transitions: self.list(root, &mut nodes, &mut listed),
        };
        let states = (0..).zip(&self.graph.roots).map(state).collect();
        Listing { numeration: self.numeration, tracks: self.tracks.to_vec(), states, nodes }
    }

    fn list(&self, link: Link, nodes: &mut Vec<ListedNode>, listed: &mut [Option<u32>]) -> Edge {
        if is_state(link) {
            return Edge::State(link);
        } else if let Some(node) = listed[index(link)] {
            return Edge::Node(node);
        }
        let base = self.numeration.base;
        let column = (self.graph.get(link).level / base.bits()) as usize;
        let mut children = Vec::with_capacity(base.digit_count() as usize);
        for digit in 0..base.digit_count() {
            let child = self.graph.follow(link, base.bits(), column, digit as u8);
            children.push(self.list(child, nodes, listed));
        }
        listed[index(link)] = Some(nodes.len() as u32);
        nodes.push(ListedNode { track: self.tracks[column], children });
        Edge::Node(nodes.len() as u32 - 1)
    }
}

impl Context<'_> {
    /// Reads a listing from any source. It need not be minimal, but it must be in this context's
    /// numeration, and its answer must not depend on padding zeros.
    pub fn from_listing(&mut self, listing: &Listing) -> Result<Automaton, ListingError> {
        self.begin(&[])?;
        check(listing, self.numeration).map_err(ListingError::Malformed)?;
        self.poll(listing.states.len() * 8)?;
        let mut graph = Graph::default();
        let mut links = Vec::with_capacity(listing.nodes.len());
        let link = |links: &[Link], edge| match edge {
            Edge::State(state) => state,
            Edge::Node(node) => links[node as usize],
        };
        for node in &listing.nodes {
            self.spend(node.children.len(), || graph.bytes())?;
            let children: Vec<Link> =
                node.children.iter().map(|&edge| link(&links, edge)).collect();
            let column = listing.tracks.partition_point(|&track| track < node.track);
            links.push(graph.digit_node(self.numeration.base.bits(), column, &children));
        }
        graph.roots = listing.states.iter().map(|state| link(&links, state.transitions)).collect();
        graph.accepting = listing.states.iter().map(|state| state.accepting).collect();
        let automaton = self.minimise(graph, &listing.tracks)?;
        let automaton = self.settle(automaton)?;
        if !ignores_padding(&automaton) {
            let reason = "the automaton's answer changes when a number is padded with zeros";
            return Err(ListingError::Malformed(reason.into()));
        }
        Ok(automaton)
    }
}

/// Relies on the automaton being minimal.
fn ignores_padding(automaton: &Automaton) -> bool {
    let graph = &automaton.graph;
    match automaton.numeration.order {
        Order::MostFirst => graph.after_zeros(0) == 0,
        Order::LeastFirst => (0..automaton.states())
            .all(|state| graph.accepting[state] == graph.accepting[graph.after_zeros(state)]),
    }
}

fn check(listing: &Listing, numeration: Numeration) -> Result<(), String> {
    let Listing { tracks, states, nodes, .. } = listing;
    let digits = listing.numeration.base.digit_count();
    if !listing.numeration.base.is_supported() {
        return Err(format!("{} is not supported", listing.numeration.base));
    } else if listing.numeration != numeration {
        return Err("the automaton has another base or digit order than expected".into());
    } else if tracks.len() > MAX_LEVELS / numeration.base.bits() as usize {
        return Err(format!("the automaton has too many tracks ({})", tracks.len()));
    } else if !tracks.is_sorted_by(|a, b| a < b) {
        return Err("the automaton's tracks are not in ascending order".into());
    } else if states.is_empty() {
        return Err("the automaton has no states".into());
    }
    let exists = |edge, node_count| match edge {
        Edge::State(state) => (state as usize) < states.len(),
        Edge::Node(node) => (node as usize) < node_count,
    };
    for (at, ListedNode { track, children }) in nodes.iter().enumerate() {
        let is_out_of_order = |edge: &Edge| matches!(*edge, Edge::Node(child) if nodes[child as usize].track <= *track);
        if tracks.binary_search(track).is_err() {
            return Err(format!("node {at} tests track {track}, which is not listed"));
        } else if children.len() != digits as usize {
            return Err(format!("node {at} has {} children instead of {digits}", children.len()));
        } else if !children.iter().all(|&edge| exists(edge, at)) {
            return Err(format!(
                "node {at} has a child that is neither a state nor an earlier node"
            ));
        } else if children.iter().any(is_out_of_order) {
            return Err(format!("node {at} has a child that does not test a later track"));
        }
    }
    match states.iter().position(|state| !exists(state.transitions, nodes.len())) {
        Some(at) => Err(format!("state {at} leads to a state or node that does not exist")),
        None => Ok(()),
    }
}
