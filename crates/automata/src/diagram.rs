//! Transition diagrams in flat arrays.
//!
//! A level is one bit of one track's digit: with `bits` levels to a track, the automaton's `i`th
//! track has the levels from `i * bits` on, most significant bit first.

use std::ops::Range;

/// A state's number, or a node's index plus [`NODE`].
pub(crate) type Link = u32;

pub(crate) const NODE: Link = 1 << 31;
pub(crate) const NONE: Link = u32::MAX;
/// The level of a link to a state: below all others.
pub(crate) const BOTTOM: u32 = u32::MAX;

#[inline]
pub(crate) fn is_state(link: Link) -> bool {
    link < NODE
}

/// The index of the node that `link` names.
#[inline]
pub(crate) fn index(link: Link) -> usize {
    (link & !NODE) as usize
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
pub(crate) struct Node {
    pub level: u32,
    pub low: Link,
    pub high: Link,
}

/// States and their diagrams. State 0 is the start, and children come before parents.
#[derive(PartialEq, Eq, Hash, Debug, Default)]
pub(crate) struct Graph {
    pub accepting: Vec<bool>,
    pub roots: Vec<Link>,
    pub nodes: Vec<Node>,
}

impl Graph {
    pub fn bytes(&self) -> usize {
        self.roots.len() * 5 + size_of_val(&self.nodes[..])
    }

    /// Adds a node, unless it would decide nothing. Equal nodes are merged by minimisation.
    #[inline]
    pub fn node(&mut self, level: u32, low: Link, high: Link) -> Link {
        if low == high {
            return low;
        }
        self.nodes.push(Node { level, low, high });
        NODE + (self.nodes.len() - 1) as u32
    }

    /// Adds the diagram that leads from digit `d` of the `column`th track to `children[d]`.
    ///
    /// A bit that can only be zero is not tested, which is how a pattern that is no digit comes to
    /// be read as one.
    pub fn digit_node(&mut self, bits: u32, column: usize, children: &[Link]) -> Link {
        self.bit_nodes((column as u32 + 1) * bits - 1, children)
    }

    fn bit_nodes(&mut self, last_level: u32, children: &[Link]) -> Link {
        if let [only] = children {
            return *only;
        }
        let bit = (children.len() - 1).ilog2();
        let (low, high) = children.split_at(1 << bit);
        let (low, high) = (self.bit_nodes(last_level, low), self.bit_nodes(last_level, high));
        self.node(last_level - bit, low, high)
    }

    /// The node that `link` names; a state counts as a node at the bottom that leads to itself.
    #[inline]
    pub fn get(&self, link: Link) -> Node {
        if is_state(link) {
            Node { level: BOTTOM, low: link, high: link }
        } else {
            self.nodes[index(link)]
        }
    }

    /// Follows one digit of the `column`th track. All earlier tracks must have been followed.
    #[inline]
    pub fn follow(&self, mut link: Link, bits: u32, column: usize, digit: u8) -> Link {
        let last_level = (column as u32 + 1) * bits - 1;
        loop {
            let node = self.get(link);
            if node.level > last_level {
                return link;
            }
            link = if digit >> (last_level - node.level) & 1 == 0 { node.low } else { node.high };
        }
    }

    /// The state after `state` has read zero on every track.
    pub fn after_zeros(&self, state: usize) -> usize {
        let mut link = self.roots[state];
        while !is_state(link) {
            link = self.nodes[index(link)].low;
        }
        link as usize
    }
}

/// Sorts nodes by level, deepest first and otherwise stably, and gives the range of each level in
/// that order. In the nodes and in `roots`, a link to a node becomes its new index plus `offset`.
pub(crate) fn sort_by_level<E>(
    nodes: &mut Vec<Node>,
    roots: &mut [Link],
    levels: usize,
    offset: u32,
    mut spend: impl FnMut(usize) -> Result<(), E>,
) -> Result<Vec<Range<usize>>, E> {
    let mut layers = vec![0..0; levels];
    for node in nodes.iter() {
        layers[node.level as usize].end += 1;
    }
    let mut total = 0;
    for layer in layers.iter_mut().rev() {
        let size = layer.end;
        *layer = total..total;
        total += size;
    }
    let mut sorted = vec![Node::default(); nodes.len()];
    let mut moved: Vec<Link> = Vec::with_capacity(nodes.len());
    let relink = |moved: &[Link], link| if is_state(link) { link } else { moved[index(link)] };
    for chunk in nodes.chunks(1 << 16) {
        spend(chunk.len() / 2)?;
        for &Node { level, low, high } in chunk {
            let end = &mut layers[level as usize].end;
            sorted[*end] = Node { level, low: relink(&moved, low), high: relink(&moved, high) };
            moved.push(offset + *end as u32);
            *end += 1;
        }
    }
    for root in roots {
        *root = relink(&moved, *root);
    }
    *nodes = sorted;
    layers.reverse();
    Ok(layers)
}
