//! What an automaton says of words that are not valid.

use hashbrown::HashMap;

use crate::diagram::{Graph, Link, NONE, index, is_state};
use crate::{Automaton, Context, Numeration, Order, Result, Room};

/// What becomes of a digit that makes a word invalid.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum InvalidDigit {
    /// The rule of every finished automaton.
    ReadAsZero,
    /// The rule that means the same in both digit orders.
    Reject,
}

/// What an entry of the hash table is taken to hold, with its state or node.
const ENTRY_BYTES: usize = 64;

impl Context<'_> {
    /// The finished automaton that agrees with `a` on valid words. Constructions are free to get
    /// invalid words wrong, and are repaired here.
    pub(crate) fn settle(&mut self, a: Automaton) -> Result<Automaton> {
        self.settle_by(a, self.numeration.order, InvalidDigit::ReadAsZero)
    }

    /// The automaton that agrees with `a` on the words that are valid in `order`, and follows
    /// `rule` on the rest.
    pub(crate) fn settle_by(
        &mut self,
        mut a: Automaton,
        order: Order,
        rule: InvalidDigit,
    ) -> Result<Automaton> {
        if self.numeration.base.radix().is_some() {
            return Ok(a);
        }
        let room = Numeration { order, ..self.numeration }.room();
        for &track in a.tracks.clone().iter() {
            if let Some(column) = a.column(track) {
                let graph = Repair::run(self, &a, column, rule, room)?;
                a = self.minimise(graph, &a.tracks)?;
            }
        }
        Ok(a)
    }
}

/// Makes one column follow the rule, by running `a` beside the automaton for valid words.
struct Repair<'a, 'c> {
    context: &'a mut Context<'c>,
    a: &'a Automaton,
    column: usize,
    rule: InvalidDigit,
    /// A state of `a`, or `NONE` once the word is rejected; the room; and whether it accepts.
    states: Vec<(Link, Room, bool)>,
    numbers: HashMap<(Link, bool, bool), Link>,
    /// The copies of links down to the column, and of pairs of links below it.
    above: HashMap<(Link, bool), Link>,
    below: HashMap<(Link, Link, bool), Link>,
    graph: Graph,
}

impl<'a, 'c> Repair<'a, 'c> {
    fn run(
        context: &'a mut Context<'c>,
        a: &'a Automaton,
        column: usize,
        rule: InvalidDigit,
        room: Room,
    ) -> Result<Graph> {
        let (states, numbers, above, below, graph) = Default::default();
        let mut repair = Self { context, a, column, rule, states, numbers, above, below, graph };
        repair.below(0, 0, room)?;
        while let Some(&(state, room, accepting)) = repair.states.get(repair.graph.roots.len()) {
            let root = match state {
                NONE => repair.graph.roots.len() as Link,
                _ => repair.above(a.graph.roots[state as usize], room)?,
            };
            repair.graph.roots.push(root);
            repair.graph.accepting.push(accepting);
        }
        Ok(repair.graph)
    }

    fn spend(&mut self) -> Result<()> {
        self.context.spend(1, || (self.above.len() + self.below.len()) * ENTRY_BYTES)
    }

    /// The copy of a diagram in which the column's digit is still to be read.
    fn above(&mut self, link: Link, room: Room) -> Result<Link> {
        if let Some(&copy) = self.above.get(&(link, room.is_tight())) {
            return Ok(copy);
        }
        self.spend()?;
        let (a, base) = (self.a, self.a.numeration.base);
        let node = a.graph.get(link);
        let copy = if node.level < self.column as u32 * base.bits() {
            let (low, high) = (self.above(node.low, room)?, self.above(node.high, room)?);
            self.graph.node(node.level, low, high)
        } else {
            let column = self.column;
            let after = |digit| a.graph.follow(link, base.bits(), column, digit as u8);
            let mut children = Vec::with_capacity(base.digit_count() as usize);
            for digit in 0..base.digit_count() {
                let (next, left) = (after(digit), room.after(digit));
                children.push(match (digit <= room.highest(), left.may_end(), self.rule) {
                    (true, true, _) => self.below(next, next, left)?,
                    // Only the next letter, or the end, will tell whether this digit is valid.
                    (true, false, InvalidDigit::ReadAsZero) => self.below(next, after(0), left)?,
                    (true, false, InvalidDigit::Reject) => self.below(next, NONE, left)?,
                    (false, _, InvalidDigit::ReadAsZero) => children[0],
                    (false, _, InvalidDigit::Reject) => self.state(NONE, room, false),
                });
            }
            self.graph.digit_node(base.bits(), column, &children)
        };
        self.above.insert((link, room.is_tight()), copy);
        Ok(copy)
    }

    /// The copy of a diagram below the column. If the word ends with this letter, the answer is
    /// that of the diagram `ending`, or no if that is `NONE`.
    fn below(&mut self, link: Link, ending: Link, room: Room) -> Result<Link> {
        if let Some(&copy) = self.below.get(&(link, ending, room.is_tight())) {
            return Ok(copy);
        }
        self.spend()?;
        // `NONE` is no node, and stays what it is.
        let node = |link| self.a.graph.nodes.get(index(link)).filter(|_| !is_state(link)).copied();
        let nodes = [link, ending].map(node);
        let copy = match nodes.iter().flatten().map(|node| node.level).min() {
            None => self.state(link, room, ending != NONE && self.a.is_accepting(ending)),
            Some(level) => {
                let [next, end] = [(link, nodes[0]), (ending, nodes[1])].map(|(link, node)| {
                    let tested = node.filter(|node| node.level == level);
                    tested.map_or([link; 2], |node| [node.low, node.high])
                });
                let low = self.below(next[0], end[0], room)?;
                let high = self.below(next[1], end[1], room)?;
                self.graph.node(level, low, high)
            }
        };
        self.below.insert((link, ending, room.is_tight()), copy);
        Ok(copy)
    }

    fn state(&mut self, state: Link, room: Room, accepting: bool) -> Link {
        *self.numbers.entry((state, room.is_tight(), accepting)).or_insert_with(|| {
            self.states.push((state, room, accepting));
            self.states.len() as Link - 1
        })
    }
}
