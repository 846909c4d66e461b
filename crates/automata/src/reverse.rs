//! Changing the digit order.

use std::ops::Range;

use crate::diagram::{Graph, Link, NODE, NONE, is_state, sort_by_level};
use crate::hash::PairMap;
use crate::settle::InvalidDigit;
use crate::subsets::Choices;
use crate::{Automaton, Context, Result};

impl Context<'_> {
    /// The set of `a`, which has this context's base and either digit order, in this context's order.
    pub fn reverse(&mut self, a: &Automaton) -> Result<Automaton> {
        assert_eq!(a.numeration.base, self.numeration.base, "automaton of another base");
        self.begin(&[])?;
        if a.numeration == self.numeration { Ok(a.clone()) } else { self.turn(a.clone()) }
    }

    /// The finished automaton for the words of `a` read backwards. `a` is taken to be in the
    /// other order, whichever it claims.
    pub(crate) fn turn(&mut self, a: Automaton) -> Result<Automaton> {
        let a = self.settle_by(a, self.numeration.order.reversed(), InvalidDigit::Reject)?;
        let Inverse { mut graph, targets, .. } = Inverse::new(self, &a)?;
        let levels = self.levels(a.tracks.len())?;
        self.poll(3 * graph.bytes())?;
        sort_by_level(&mut graph.nodes, &mut graph.roots, levels, NODE, |units| {
            self.spend(units, || 0)
        })?;
        let mut arrivals = vec![Vec::new(); a.states()];
        for (target, root) in targets.into_iter().zip(graph.roots) {
            arrivals[target as usize].push(root);
        }
        let dead = a.states() as Link;
        let guessed = vec![false; levels];
        let choices = Choices { nodes: &graph.nodes, guessed: &guessed, dead, universal: NONE };
        let start = (0..dead).filter(|&state| a.is_accepting(state)).collect();
        let graph = self.determinise(
            choices,
            start,
            |state| &arrivals[state as usize],
            |state| state == 0,
        )?;
        // Reversing a deterministic automaton whose states are all reachable gives a minimal one.
        let turned = self.renumber(graph, &a.tracks)?;
        self.settle(turned)
    }
}

/// For each pair of a source and a target, a diagram that leads to the source on the letters that
/// lead from there to the target, and to a new dead state on the rest.
struct Inverse<'a> {
    a: &'a Automaton,
    /// The state of `a` that rejects everything, which is never needed as a target.
    sink: Link,
    graph: Graph,
    /// The target of each root of `graph`.
    targets: Vec<Link>,
    /// For the current source: lists of targets with their diagrams, ascending, for each link.
    known: PairMap,
    lists: Vec<Range<usize>>,
    arrivals: Vec<(Link, Link)>,
}

impl<'a> Inverse<'a> {
    fn new(context: &mut Context, a: &'a Automaton) -> Result<Self> {
        let mut inverse = Self {
            a,
            sink: a.sink(false),
            graph: Graph::default(),
            targets: Vec::new(),
            known: PairMap::with_capacity(0),
            lists: Vec::new(),
            arrivals: Vec::new(),
        };
        for (source, &root) in (0..).zip(&a.graph.roots) {
            inverse.known.reset(inverse.lists.len());
            inverse.lists.clear();
            inverse.arrivals.clear();
            for at in inverse.list(context, source, root)? {
                let (target, link) = inverse.arrivals[at];
                inverse.targets.push(target);
                inverse.graph.roots.push(link);
            }
        }
        Ok(inverse)
    }

    fn list(&mut self, context: &mut Context, source: Link, link: Link) -> Result<Range<usize>> {
        if let Some(list) = self.known.get(link, 0) {
            return Ok(self.lists[list as usize].clone());
        }
        let mut start = self.arrivals.len();
        if !is_state(link) {
            let node = self.a.graph.get(link);
            let low = self.list(context, source, node.low)?;
            let high = self.list(context, source, node.high)?;
            start = self.arrivals.len();
            self.merge(node.level, [low, high]);
        } else if link != self.sink {
            self.arrivals.push((link, source));
        }
        let list = start..self.arrivals.len();
        context.spend(2 + list.len(), || 2 * self.graph.bytes() + 8 * self.arrivals.len())?;
        self.known.get_or_insert(link, 0, self.lists.len() as u32);
        self.lists.push(list.clone());
        Ok(list)
    }

    fn merge(&mut self, level: u32, mut lists: [Range<usize>; 2]) {
        let dead = self.a.states() as Link;
        loop {
            let heads = lists.clone().map(|list| self.arrivals[list].first().copied());
            let Some(target) = heads.iter().flatten().map(|head| head.0).min() else { return };
            let [low, high] = [0, 1].map(|side| match heads[side] {
                Some((head, link)) if head == target => {
                    lists[side].start += 1;
                    link
                }
                _ => dead,
            });
            self.arrivals.push((target, self.graph.node(level, low, high)));
        }
    }
}
