//! The Boolean operations.

use crate::automaton::ascending;
use crate::diagram::{BOTTOM, Graph, Link, NONE, Node, index, is_state};
use crate::hash::PairMap;
use crate::{Automaton, Context, Result, Track};

#[derive(Clone, Copy, PartialEq)]
enum Connective {
    And,
    Iff,
}

impl Context<'_> {
    pub fn not(&mut self, a: &Automaton) -> Result<Automaton> {
        self.begin(&[a])?;
        Ok(a.complement())
    }

    pub fn and(&mut self, a: &Automaton, b: &Automaton) -> Result<Automaton> {
        self.product(a, b, Connective::And)
    }

    pub fn or(&mut self, a: &Automaton, b: &Automaton) -> Result<Automaton> {
        Ok(self.and(&a.complement(), &b.complement())?.complement())
    }

    pub fn iff(&mut self, a: &Automaton, b: &Automaton) -> Result<Automaton> {
        self.product(a, b, Connective::Iff)
    }

    /// The tuples of `a` that are not in `b`.
    pub fn minus(&mut self, a: &Automaton, b: &Automaton) -> Result<Automaton> {
        self.and(a, &b.complement())
    }

    fn product(
        &mut self,
        a: &Automaton,
        b: &Automaton,
        connective: Connective,
    ) -> Result<Automaton> {
        self.begin(&[a, b])?;
        for (a, b) in [(a, b), (b, a)] {
            if a.is_universal() {
                return Ok(b.clone());
            } else if a.is_empty() {
                return Ok(if connective == Connective::And { a.clone() } else { b.complement() });
            }
        }
        let tracks = ascending(a.tracks().iter().chain(b.tracks()).copied());
        self.levels(tracks.len())?;
        let expected = (a.nodes() + a.states() + b.nodes() + b.states()).min(1 << 12);
        let mut product = Product {
            a: Factor::new(a, &tracks, connective),
            b: Factor::new(b, &tracks, connective),
            known: PairMap::with_capacity(2 * expected),
            pairs: Vec::with_capacity(expected),
            dead: NONE,
            graph: Graph { nodes: Vec::with_capacity(2 * expected), ..Graph::default() },
            context: self,
        };
        product.graph.roots.reserve(expected);
        product.link(0, 0)?;
        while let Some(&(p, q)) = product.pairs.get(product.graph.roots.len()) {
            let root = product.link(a.graph.roots[p as usize], b.graph.roots[q as usize])?;
            product.graph.roots.push(root);
        }
        let Product { mut graph, pairs, known, .. } = product;
        drop(known);
        let accepts = |(p, q)| match connective {
            Connective::And => a.is_accepting(p) && b.is_accepting(q),
            Connective::Iff => a.is_accepting(p) == b.is_accepting(q),
        };
        graph.accepting = pairs.into_iter().map(accepts).collect();
        self.minimise(graph, &tracks)
    }
}

struct Factor<'a> {
    nodes: &'a [Node],
    /// The product's level for each of its own.
    levels: Vec<u32>,
    /// The state in which the product rejects whatever the other factor does, or `NONE`.
    dead: Link,
}

impl<'a> Factor<'a> {
    fn new(automaton: &'a Automaton, tracks: &[Track], connective: Connective) -> Self {
        Self {
            nodes: &automaton.graph.nodes,
            levels: levels_among(automaton, automaton.tracks(), tracks),
            dead: if connective == Connective::And { automaton.sink(false) } else { NONE },
        }
    }

    #[inline]
    fn get(&self, link: Link) -> Node {
        if is_state(link) {
            return Node { level: BOTTOM, low: link, high: link };
        }
        let node = self.nodes[index(link)];
        Node { level: self.levels[node.level as usize], ..node }
    }
}

/// For each level of `automaton`, whose columns are called `names`, its level among `tracks`.
pub(crate) fn levels_among(automaton: &Automaton, names: &[Track], tracks: &[Track]) -> Vec<u32> {
    let bits = automaton.numeration.base.bits();
    let mut levels = Vec::with_capacity(names.len() * bits as usize);
    for name in names {
        let column = tracks.partition_point(|track| track < name) as u32;
        levels.extend(column * bits..(column + 1) * bits);
    }
    levels
}

struct Product<'a, 'c> {
    context: &'a mut Context<'c>,
    a: Factor<'a>,
    b: Factor<'a>,
    known: PairMap,
    /// The factors' states for each state.
    pairs: Vec<(Link, Link)>,
    dead: Link,
    graph: Graph,
}

impl Product<'_, '_> {
    #[inline]
    fn link(&mut self, a: Link, b: Link) -> Result<Link> {
        if a == self.a.dead || b == self.b.dead {
            if self.dead == NONE {
                // Any state will do for the other factor: this pair only ever leads to itself.
                self.dead = self.pairs.len() as Link;
                self.pairs.push(if a == self.a.dead { (a, 0) } else { (0, b) });
            }
            return Ok(self.dead);
        }
        match self.known.get(a, b) {
            Some(link) => Ok(link),
            None => self.build(a, b),
        }
    }

    fn build(&mut self, a: Link, b: Link) -> Result<Link> {
        let (x, y) = (self.a.get(a), self.b.get(b));
        let level = x.level.min(y.level);
        let link = if level == BOTTOM {
            self.pairs.push((a, b));
            self.pairs.len() as Link - 1
        } else {
            let (a_low, a_high) = if x.level == level { (x.low, x.high) } else { (a, a) };
            let (b_low, b_high) = if y.level == level { (y.low, y.high) } else { (b, b) };
            let (low, high) = (self.link(a_low, b_low)?, self.link(a_high, b_high)?);
            self.graph.node(level, low, high)
        };
        self.context.spend(3, || self.known.bytes() + self.graph.bytes() + self.pairs.len() * 8)?;
        self.known.make_room(self.context)?;
        Ok(self.known.get_or_insert(a, b, link))
    }
}
