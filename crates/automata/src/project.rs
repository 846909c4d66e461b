//! The existential quantifier.
//!
//! A witness may have more digits than the numbers that remain. The automaton must therefore be
//! free to read any number of further letters that are zero on the remaining tracks: before the
//! word if the most significant digit comes first, and after it otherwise.

use crate::diagram::{Graph, Link, index, is_state};
use crate::subsets::Choices;
use crate::{Automaton, Context, Order, Result, Track};

impl Context<'_> {
    /// The tuples that some values on `tracks` complete to a tuple of `a`.
    pub fn exists(&mut self, a: &Automaton, tracks: &[Track]) -> Result<Automaton> {
        self.begin(&[a])?;
        let bits = self.numeration.base.bits() as usize;
        let mut guessed = vec![false; a.tracks.len() * bits];
        for column in tracks.iter().filter_map(|&track| a.column(track)) {
            guessed[column * bits..][..bits].fill(true);
        }
        if !guessed.contains(&true) {
            return Ok(a.clone());
        } else if !guessed.contains(&false) {
            return Ok(self.constant(true));
        }
        let start = match self.numeration.order {
            Order::MostFirst => after_leading_zeros(&a.graph, &guessed),
            Order::LeastFirst => vec![0],
        };
        let (dead, universal) = (a.sink(false), a.sink(true));
        let choices = Choices { nodes: &a.graph.nodes, guessed: &guessed, dead, universal };
        let roots = |state| std::slice::from_ref(&a.graph.roots[state as usize]);
        let mut graph = self.determinise(choices, start, roots, |state| a.is_accepting(state))?;
        if self.numeration.order == Order::LeastFirst {
            accept_before_trailing_zeros(&mut graph);
        }
        self.minimise(graph, &a.tracks)
    }

    /// The tuples that all values on `tracks` complete to a tuple of `a`.
    pub fn for_all(&mut self, a: &Automaton, tracks: &[Track]) -> Result<Automaton> {
        Ok(self.exists(&a.complement(), tracks)?.complement())
    }
}

/// The states that can be reached while every bit that is not guessed is zero.
fn after_leading_zeros(graph: &Graph, guessed: &[bool]) -> Vec<Link> {
    let mut seen = vec![false; graph.roots.len() + graph.nodes.len()];
    let (mut states, mut pending) = (Vec::new(), vec![0]);
    while let Some(link) = pending.pop() {
        let vertex = if is_state(link) { index(link) } else { graph.roots.len() + index(link) };
        if std::mem::replace(&mut seen[vertex], true) {
            continue;
        }
        if is_state(link) {
            states.push(link);
            pending.push(graph.roots[link as usize]);
        } else {
            let node = graph.nodes[index(link)];
            pending.push(node.low);
            if guessed[node.level as usize] {
                pending.push(node.high);
            }
        }
    }
    states
}

/// Makes every state accept from which zeros lead to one that does.
fn accept_before_trailing_zeros(graph: &mut Graph) {
    let mut seen = graph.accepting.clone();
    let mut path = Vec::new();
    for first in 0..seen.len() {
        let mut state = first;
        while !std::mem::replace(&mut seen[state], true) {
            path.push(state);
            state = graph.after_zeros(state);
        }
        let accepting = graph.accepting[state];
        path.drain(..).for_each(|state| graph.accepting[state] = accepting);
    }
}
