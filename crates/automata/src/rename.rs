//! Giving tracks other names.

use crate::automaton::ascending;
use crate::diagram::{Graph, Link, NODE, NONE, Node, index, is_state};
use crate::hash::PairMap;
use crate::product::levels_among;
use crate::{Automaton, Context, Result, Track};

impl Context<'_> {
    /// Replaces the first track of each pair by the second, all at once. Tracks that get the same
    /// name hold the same number. Nothing is copied if the tracks keep their order.
    pub fn rename(&mut self, a: &Automaton, map: &[(Track, Track)]) -> Result<Automaton> {
        self.begin(&[a])?;
        let name =
            |&track: &Track| map.iter().find(|pair| pair.0 == track).map_or(track, |pair| pair.1);
        let names: Vec<Track> = a.tracks.iter().map(name).collect();
        if names.is_sorted_by(|a, b| a < b) {
            return Ok(Automaton { tracks: names.into(), ..a.clone() });
        }
        let tracks = ascending(names.iter().copied());
        let graph = self.reorder(a, &levels_among(a, &names, &tracks))?;
        if tracks.len() == names.len() {
            self.renumber(graph, &tracks)
        } else {
            self.minimise(graph, &tracks)
        }
    }

    /// Renames the tracks 0, 1, ... to `tracks`.
    pub(crate) fn place_on(&mut self, a: &Automaton, tracks: &[Track]) -> Result<Automaton> {
        self.rename(a, &(0..).zip(tracks.iter().copied()).collect::<Vec<_>>())
    }

    /// The graph of `a` with each level moved to the one that `levels` gives.
    fn reorder(&mut self, a: &Automaton, levels: &[u32]) -> Result<Graph> {
        let mut reorder = Reorder {
            context: self,
            graph: Graph::default(),
            unique: levels.iter().map(|_| PairMap::with_capacity(0)).collect(),
            known: PairMap::with_capacity(0),
        };
        let mut copies: Vec<Link> = Vec::with_capacity(a.nodes());
        let copy = |copies: &[Link], link| if is_state(link) { link } else { copies[index(link)] };
        for layer in a.graph.nodes.chunk_by(|a, b| a.level == b.level) {
            reorder.known.reset(layer.len());
            for node in layer {
                let (low, high) = (copy(&copies, node.low), copy(&copies, node.high));
                copies.push(reorder.select(levels[node.level as usize], low, high)?);
            }
        }
        let mut graph = reorder.graph;
        graph.roots = a.graph.roots.iter().map(|&root| copy(&copies, root)).collect();
        graph.accepting = (0..a.states() as Link).map(|state| a.is_accepting(state)).collect();
        drop_unused_nodes(&mut graph);
        Ok(graph)
    }
}

struct Reorder<'a, 'c> {
    context: &'a mut Context<'c>,
    graph: Graph,
    /// By level, the node with given children.
    unique: Vec<PairMap>,
    /// The results of `select` for the level that is being moved.
    known: PairMap,
}

impl Reorder<'_, '_> {
    /// The diagram that is `low` where the bit at `level` is zero, and `high` elsewhere.
    fn select(&mut self, level: u32, low: Link, high: Link) -> Result<Link> {
        if low == high {
            return Ok(low);
        }
        self.context.spend(3, || {
            let unique: usize = self.unique.iter().map(PairMap::bytes).sum();
            unique + self.known.bytes() + self.graph.bytes()
        })?;
        let (x, y) = (self.graph.get(low), self.graph.get(high));
        let top = x.level.min(y.level).min(level);
        let (x_low, x_high) = if x.level == top { (x.low, x.high) } else { (low, low) };
        let (y_low, y_high) = if y.level == top { (y.low, y.high) } else { (high, high) };
        if top == level {
            return Ok(self.node(level, x_low, y_high));
        } else if let Some(link) = self.known.get(low, high) {
            return Ok(link);
        }
        let children = (self.select(level, x_low, y_low)?, self.select(level, x_high, y_high)?);
        let link = self.node(top, children.0, children.1);
        Ok(self.known.get_or_insert(low, high, link))
    }

    fn node(&mut self, level: u32, low: Link, high: Link) -> Link {
        self.unique[level as usize].node(&mut self.graph, Node { level, low, high })
    }
}

fn drop_unused_nodes(graph: &mut Graph) {
    let mut moved = vec![NONE; graph.nodes.len()];
    let keep = |moved: &mut [Link], link| {
        if !is_state(link) {
            moved[index(link)] = link;
        }
    };
    graph.roots.iter().for_each(|&root| keep(&mut moved, root));
    for (at, node) in graph.nodes.iter().enumerate().rev() {
        if moved[at] != NONE {
            keep(&mut moved, node.low);
            keep(&mut moved, node.high);
        }
    }
    let relink = |moved: &[Link], link| if is_state(link) { link } else { moved[index(link)] };
    let mut kept = 0;
    for at in 0..moved.len() {
        if moved[at] != NONE {
            let mut node = graph.nodes[at];
            (node.low, node.high) = (relink(&moved, node.low), relink(&moved, node.high));
            graph.nodes[kept] = node;
            moved[at] = NODE + kept as Link;
            kept += 1;
        }
    }
    graph.nodes.truncate(kept);
    graph.roots.iter_mut().for_each(|root| *root = relink(&moved, *root));
}
