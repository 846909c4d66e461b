//! Minimisation, and the canonical numbering of the result.
//!
//! States are split by the *signature* of their diagram: a number that two diagrams share exactly
//! when they lead every letter to the same block. While many states move, a round signs all nodes
//! in one sweep. Once few do, it signs only the nodes above those states, which keeps long chains
//! from taking quadratic time.

use std::ops::Range;
use std::sync::Arc;

use crate::diagram::{Graph, Link, NODE, NONE, Node, sort_by_level};
use crate::hash::PairMap;
use crate::partition::Partition;
use crate::{Automaton, Context, Result, Track};

/// Bytes held at the peak, for each node and for each state.
const NODE_BYTES: usize = 48;
const STATE_BYTES: usize = 56;

impl Context<'_> {
    /// The canonical automaton for `graph`, whose columns are `tracks`.
    pub(crate) fn minimise(&mut self, graph: Graph, tracks: &[Track]) -> Result<Automaton> {
        if graph.accepting.iter().all(|&accepting| accepting == graph.accepting[0]) {
            return Ok(self.constant(graph.accepting[0]));
        }
        let mut signed = Signed::new(self, graph, tracks.len())?;
        signed.refine(self)?;
        signed.quotient(self, tracks)
    }

    /// Like [`minimise`](Self::minimise), for a graph that has no equivalent states.
    pub(crate) fn renumber(&mut self, graph: Graph, tracks: &[Track]) -> Result<Automaton> {
        let mut signed = Signed::new(self, graph, tracks.len())?;
        for state in 0..signed.states() {
            signed.signatures[state] = state as u32;
        }
        signed.sign_all(self)?;
        signed.quotient(self, tracks)
    }
}

/// A graph whose links are *vertices*: the states, and then the nodes level by level.
struct Signed {
    graph: Graph,
    /// The nodes of each level, deepest first.
    layers: Vec<Range<usize>>,
    /// How many signatures each layer had in the last sweep.
    variety: Vec<usize>,
    /// By vertex. That of a state is its block.
    signatures: Vec<u32>,
    next_signature: u32,
    known: PairMap,
}

impl Signed {
    fn new(context: &mut Context, mut graph: Graph, tracks: usize) -> Result<Self> {
        let (states, nodes) = (graph.roots.len(), graph.nodes.len());
        context.poll(nodes * NODE_BYTES + states * STATE_BYTES)?;
        let levels = context.levels(tracks)?;
        let spend = |units| context.spend(units, || 0);
        let layers =
            sort_by_level(&mut graph.nodes, &mut graph.roots, levels, states as u32, spend)?;
        Ok(Self {
            graph,
            layers,
            variety: vec![16; levels],
            signatures: vec![0; states + nodes],
            next_signature: states as u32,
            known: PairMap::with_capacity(nodes.min(32)),
        })
    }

    fn states(&self) -> usize {
        self.graph.roots.len()
    }

    fn refine(&mut self, context: &mut Context) -> Result<()> {
        let states = self.states();
        let mut partition = Partition::new(states);
        for (state, &accepting) in (0..).zip(&self.graph.accepting) {
            partition.mark(state, 0, accepting.into());
        }
        let mut moved = Vec::with_capacity(states);
        let mut parents = None;
        let mut quiet_rounds = 0;
        for round in 0.. {
            moved.clear();
            partition.split(|state, block| {
                self.signatures[state as usize] = block;
                moved.push(state);
            });
            if moved.is_empty() && round > 0 {
                break;
            }
            let quiet = moved.len() * 8 < states;
            quiet_rounds += usize::from(quiet);
            // Listing the parents costs about two sweeps, and a sweep reclaims old signatures.
            if quiet
                && quiet_rounds > 2
                && (self.next_signature as usize) < 2 * self.signatures.len()
            {
                let parents = parents.get_or_insert_with(|| Parents::new(self));
                self.sign_above(context, parents, &moved)?;
                for state in parents.states.drain(..) {
                    self.mark(&mut partition, state);
                }
            } else {
                self.sign_all(context)?;
                context.spend(states, || 0)?;
                for state in 0..states as u32 {
                    self.mark(&mut partition, state);
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn mark(&self, partition: &mut Partition, state: u32) {
        let root = self.graph.roots[state as usize];
        partition.mark(state, self.signatures[state as usize], self.signatures[root as usize]);
    }

    /// Signs the node with this index. `known` must hold nodes of its level only.
    #[inline]
    fn sign(&mut self, node: usize) {
        let Node { low, high, .. } = self.graph.nodes[node];
        let (low, high) = (self.signatures[low as usize], self.signatures[high as usize]);
        let signature = if low == high {
            low
        } else {
            self.known.get_or_insert(low, high, self.next_signature)
        };
        self.next_signature += u32::from(signature == self.next_signature);
        self.signatures[self.graph.roots.len() + node] = signature;
    }

    fn sign_all(&mut self, context: &mut Context) -> Result<()> {
        const CHUNK: usize = 1 << 14;
        self.next_signature = self.states() as u32;
        for layer in 0..self.layers.len() {
            let Range { start, end } = self.layers[layer];
            let first_signature = self.next_signature;
            self.known.reset((end - start).min(4 * self.variety[layer]));
            for from in (start..end).step_by(CHUNK) {
                let to = end.min(from + CHUNK);
                context.spend((to - from).div_ceil(2), || 0)?;
                (from..to).for_each(|node| self.sign(node));
            }
            self.variety[layer] = (self.next_signature - first_signature) as usize;
        }
        Ok(())
    }

    /// Signs the nodes above the `moved` states, and lists the states above them in `parents`.
    ///
    /// Each of these diagrams reaches a block that is new, so it cannot be equivalent to one that
    /// is not signed now, and the signatures of earlier rounds need not be looked up.
    fn sign_above(
        &mut self,
        context: &mut Context,
        parents: &mut Parents,
        moved: &[u32],
    ) -> Result<()> {
        context.spend(moved.len() + self.layers.len() / 8, || 0)?;
        for &state in moved {
            parents.wake(&self.graph, state);
        }
        for level in (0..self.layers.len()).rev() {
            if parents.waiting[level].is_empty() {
                continue;
            }
            self.known.reset(parents.waiting[level].len());
            while let Some(vertex) = parents.waiting[level].pop() {
                context.spend(3, || 0)?;
                let node = vertex as usize - self.states();
                self.sign(node);
                parents.is_waiting[node] = false;
                parents.wake(&self.graph, vertex);
            }
        }
        Ok(())
    }

    /// One state for each block and one node for each signature, in the order in which a search
    /// from the start meets them, over the tracks that are still tested.
    fn quotient(self, context: &mut Context, tracks: &[Track]) -> Result<Automaton> {
        let mut copy = Quotient {
            links: vec![NONE; self.next_signature as usize],
            originals: Vec::with_capacity(self.states()),
            graph: Graph::default(),
            signed: &self,
        };
        copy.graph.nodes.reserve(self.graph.nodes.len().min(copy.links.len() - self.states()));
        copy.link(0);
        let mut roots = Vec::with_capacity(self.states());
        while let Some(&state) = copy.originals.get(roots.len()) {
            let before = copy.graph.nodes.len();
            roots.push(copy.link(self.graph.roots[state as usize]));
            context.spend(1 + copy.graph.nodes.len() - before, || 0)?;
        }
        let negated = self.graph.accepting[0];
        let accepts = |&state: &u32| self.graph.accepting[state as usize] != negated;
        let accepting = copy.originals.iter().map(accepts).collect();
        let mut nodes = copy.graph.nodes;
        drop(copy.links);
        let levels = self.layers.len();
        drop(self);
        roots.shrink_to_fit();
        let spend = |units| context.spend(units, || 0);
        let layers = sort_by_level(&mut nodes, &mut roots, levels, NODE, spend)?;

        let bits = context.numeration.base.bits() as usize;
        let mut tested = Vec::with_capacity(tracks.len());
        for (column, (layers, &track)) in layers.rchunks(bits).zip(tracks).enumerate() {
            let range = layers[0].start..layers[bits - 1].end;
            if !range.is_empty() {
                let skipped = ((column - tested.len()) * bits) as u32;
                if skipped > 0 {
                    nodes[range].iter_mut().for_each(|node| node.level -= skipped);
                }
                tested.push(track);
            }
        }
        let graph = Arc::new(Graph { accepting, roots, nodes });
        Ok(Automaton { numeration: context.numeration, tracks: tested.into(), graph, negated })
    }
}

struct Quotient<'a> {
    signed: &'a Signed,
    /// The copy of each signature.
    links: Vec<Link>,
    /// For each new state, an old one.
    originals: Vec<u32>,
    graph: Graph,
}

impl Quotient<'_> {
    #[inline]
    fn link(&mut self, vertex: u32) -> Link {
        let signature = self.signed.signatures[vertex as usize] as usize;
        if self.links[signature] == NONE {
            self.links[signature] = self.copy(vertex);
        }
        self.links[signature]
    }

    fn copy(&mut self, vertex: u32) -> Link {
        let Some(node) = (vertex as usize).checked_sub(self.signed.states()) else {
            self.originals.push(vertex);
            return self.originals.len() as Link - 1;
        };
        let Node { level, low, high } = self.signed.graph.nodes[node];
        let (low, high) = (self.link(low), self.link(high));
        self.graph.node(level, low, high)
    }
}

/// For each vertex, the nodes that have it as a child and the states that have it as their root.
struct Parents {
    starts: Vec<u32>,
    parents: Vec<u32>,
    /// By level, the nodes that must be signed again.
    waiting: Vec<Vec<u32>>,
    is_waiting: Vec<bool>,
    /// The states whose root has a new signature.
    states: Vec<u32>,
}

impl Parents {
    fn new(signed: &Signed) -> Self {
        let Graph { roots, nodes, .. } = &signed.graph;
        let arcs = || {
            let children = (roots.len() as u32..).zip(nodes);
            let children =
                children.flat_map(|(vertex, node)| [(vertex, node.low), (vertex, node.high)]);
            (0..).zip(roots.iter().copied()).chain(children)
        };
        let mut starts = vec![0; signed.signatures.len() + 1];
        arcs().for_each(|(_, child)| starts[child as usize] += 1);
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut parents = vec![0; total as usize];
        arcs().for_each(|(parent, child)| {
            starts[child as usize] -= 1;
            parents[starts[child as usize] as usize] = parent;
        });
        let waiting = vec![Vec::new(); signed.layers.len()];
        Self { starts, parents, waiting, is_waiting: vec![false; nodes.len()], states: Vec::new() }
    }

    /// Notes that `vertex` has a new signature.
    #[inline]
    fn wake(&mut self, graph: &Graph, vertex: u32) {
        let range =
            self.starts[vertex as usize] as usize..self.starts[vertex as usize + 1] as usize;
        for &parent in &self.parents[range] {
            match (parent as usize).checked_sub(graph.roots.len()) {
                None => self.states.push(parent),
                Some(node) if self.is_waiting[node] => {}
                Some(node) => {
                    self.is_waiting[node] = true;
                    self.waiting[graph.nodes[node].level as usize].push(parent);
                }
            }
        }
    }
}
