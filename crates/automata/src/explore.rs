//! Automata whose next state depends only on a weighted sum of the digits.

use std::hash::Hash;

use hashbrown::HashMap;

use crate::diagram::{Graph, Link, Node, index, is_state};
use crate::hash::PairMap;
use crate::{Context, Result};

/// What a state is taken to hold, with its entry in the hash table.
const STATE_BYTES: usize = 256;

impl Context<'_> {
    /// The graph of the states that `step` reaches from `start`. The second argument of `step` is
    /// the sum of the digits of a letter, each multiplied by the weight of its column.
    pub(crate) fn explore<S: Clone + Eq + Hash>(
        &mut self,
        weights: &[i64],
        start: S,
        step: impl Fn(&S, i64) -> S,
        accepts: impl Fn(&S) -> bool,
    ) -> Result<Graph> {
        let (pattern, sums) = self.sum_diagram(weights)?;
        let mut graph = Graph::default();
        let mut numbers = HashMap::with_capacity(16);
        numbers.insert(start.clone(), 0);
        let mut states = vec![start];
        let mut unique: Vec<PairMap> =
            (0..self.levels(weights.len())?).map(|_| PairMap::with_capacity(0)).collect();
        let (mut leaves, mut copies) = (Vec::new(), Vec::new());
        while let Some(state) = states.get(graph.roots.len()).cloned() {
            self.spend(3 * sums.len() + pattern.nodes.len(), || {
                let unique: usize = unique.iter().map(PairMap::bytes).sum();
                unique + graph.bytes() + (states.len() + sums.len()) * STATE_BYTES
            })?;
            leaves.clear();
            for &sum in &sums {
                leaves.push(*numbers.entry(step(&state, sum)).or_insert_with_key(|next| {
                    states.push(next.clone());
                    states.len() as Link - 1
                }));
            }
            copies.clear();
            let copy =
                |copies: &[Link], link| if is_state(link) { &leaves } else { copies }[index(link)];
            for node in &pattern.nodes {
                let (low, high) = (copy(&copies, node.low), copy(&copies, node.high));
                copies.push(
                    unique[node.level as usize].node(&mut graph, Node { low, high, ..*node }),
                );
            }
            graph.roots.push(copy(&copies, pattern.roots[0]));
            graph.accepting.push(accepts(&state));
        }
        Ok(graph)
    }

    /// One diagram that leads each letter to its sum's place in the list of all sums.
    fn sum_diagram(&mut self, weights: &[i64]) -> Result<(Graph, Vec<i64>)> {
        let base = self.numeration.base;
        self.levels(weights.len())?;
        let digits = 0..i64::from(base.digit_count());
        let mut partial_sums = vec![vec![0]];
        let mut held = 0;
        for (column, weight) in weights.iter().enumerate() {
            let count = partial_sums[column].len() * base.digit_count() as usize;
            held += 32 * count;
            self.poll(held)?;
            self.spend(count, || held)?;
            let extend = |sum| digits.clone().map(move |digit| sum + digit * weight);
            let mut sums: Vec<i64> = partial_sums[column].iter().flat_map(extend).collect();
            sums.sort_unstable();
            sums.dedup();
            partial_sums.push(sums);
        }
        let mut pattern = Graph::default();
        let mut links: Vec<Link> = (0..partial_sums[weights.len()].len() as Link).collect();
        let mut children = Vec::new();
        for (column, weight) in weights.iter().enumerate().rev() {
            let mut above = Vec::with_capacity(partial_sums[column].len());
            for sum in &partial_sums[column] {
                self.spend(base.digit_count() as usize, || held)?;
                children.clear();
                children.extend(digits.clone().map(|digit| {
                    links[partial_sums[column + 1]
                        .partition_point(|&next| next < sum + digit * weight)]
                }));
                above.push(pattern.digit_node(base.bits(), column, &children));
            }
            links = above;
        }
        pattern.roots = links;
        Ok((pattern, partial_sums.swap_remove(weights.len())))
    }
}
