//! Adjacent ones in Fibonacci numeration.
//!
//! Constructions are free to get words with adjacent ones wrong, and are repaired here.

use crate::diagram::{Graph, Link, index, is_state};
use crate::{Automaton, Base, Context, Result};

/// What becomes of a one that follows a one.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum SecondOne {
    /// The rule of every finished automaton.
    ReadAsZero,
    /// The rule that means the same in both digit orders.
    Reject,
}

impl Context<'_> {
    /// The automaton that agrees with `a` on words without adjacent ones and follows `rule` on the
    /// rest. In other bases that is `a`.
    pub(crate) fn settle(&mut self, mut a: Automaton, rule: SecondOne) -> Result<Automaton> {
        if self.numeration.base == Base::Fibonacci {
            for &track in a.tracks.clone().iter() {
                if let Some(column) = a.column(track) {
                    self.poll(4 * a.graph.bytes())?;
                    a = self.minimise(remember_last_digit(&a, column as u32, rule), &a.tracks)?;
                }
            }
        }
        Ok(a)
    }
}

/// State `2 q + d` is state `q` of `a` after digit `d` at `level`. One more state rejects.
fn remember_last_digit(a: &Automaton, level: u32, rule: SecondOne) -> Graph {
    let dead = 2 * a.states() as Link;
    let mut graph = Graph::default();
    // Two copies of each node: below `level` by the digit just read, else by the one before it.
    let mut copies: Vec<[Link; 2]> = Vec::with_capacity(a.nodes());
    let copy = |copies: &[[Link; 2]], link| {
        if is_state(link) { [2 * link, 2 * link + 1] } else { copies[index(link)] }
    };
    let read = |graph: &mut Graph, zero, one| {
        let after_one = if rule == SecondOne::Reject { dead } else { zero };
        [graph.node(level, zero, one), graph.node(level, zero, after_one)]
    };
    let from_above = |graph: &mut Graph, copies: &[[Link; 2]], link| {
        let [zero, one] = copy(copies, link);
        if a.graph.get(link).level > level { read(graph, zero, one) } else { [zero, one] }
    };
    for node in &a.graph.nodes {
        let (low, high) = if node.level < level {
            (from_above(&mut graph, &copies, node.low), from_above(&mut graph, &copies, node.high))
        } else {
            (copy(&copies, node.low), copy(&copies, node.high))
        };
        copies.push(if node.level == level {
            read(&mut graph, low[0], high[1])
        } else {
            [0, 1].map(|digit| graph.node(node.level, low[digit], high[digit]))
        });
    }
    for (state, &root) in (0..).zip(&a.graph.roots) {
        let roots = from_above(&mut graph, &copies, root);
        graph.roots.extend(roots);
        graph.accepting.extend([a.is_accepting(state); 2]);
    }
    graph.roots.push(dead);
    graph.accepting.push(false);
    graph
}
