//! Finds the coordinates that a move treats alike, so that nobody has to try n! arrangements.
//!
//! A case is put in a normal form that forgets only what cannot change its options, or whether
//! they are defined. Two coordinates are alike if swapping them gives the same form again. The
//! test may miss a symmetry, which costs time; it never invents one.
//!
//! The limit on the length of integers does not count as undefinedness here: whichever order of a
//! product stays within it gives the exact result.

mod graph;
mod normal;
#[cfg(test)]
mod tests;

use crate::{Case, Clause, Expr, Group, List, Part, Piece, Rules, Term};
use graph::Graph;

impl Case {
    pub fn new(clauses: Vec<Clause>, parts: Vec<Part>, groups: &[Group]) -> Self {
        let mut classes = Vec::new();
        if !groups.is_empty() {
            let (mut graph, root) = normal::form(&clauses, &parts, groups);
            for group in groups {
                classes.extend(partition(&group.members, &mut graph, root));
            }
        }
        Self { clauses, parts, classes }
    }
}

impl Rules {
    /// The groups whose ascending order an expression may rely on.
    pub fn groups_ordered_by(&self, expr: &Expr) -> Vec<&Group> {
        if self.groups.is_empty() {
            return Vec::new();
        }
        // Coordinates are told apart by what uses them, and nothing uses one that stands alone.
        let used = matches!(expr.term(), Term::Coord(_)).then(|| expr.negated());
        let (mut graph, root) = normal::form_of(used.as_ref().unwrap_or(expr));
        self.groups
            .iter()
            .filter(|group| partition(&group.members, &mut graph, root).len() > 1)
            .collect()
    }

    /// The order that a claim or `legal` assumes, such as `x ≤ y`; `None` if any order would do.
    pub fn assumed_order(&self, claim: &Expr) -> Option<String> {
        let legal = self.legal.iter().map(|legal| legal.condition.clone());
        let whole = Expr::all(legal.chain([claim.clone()]), claim.span());
        if let Some(piles) = self.piles.as_ref().filter(|piles| piles.is_unordered) {
            let picks = whole.contains(|term| matches!(term, Term::Index(List(pieces), index) if matches!(pieces[..], [Piece::Bound(_)]) && !matches!(index.term(), Term::Var(_))));
            return picks.then(|| format!("{} in ascending order", piles.name));
        }
        let groups = self.groups_ordered_by(&whole);
        let orders: Vec<String> = groups.iter().map(|group| self.show_order(group)).collect();
        (!orders.is_empty()).then(|| orders.join(" and "))
    }

    pub fn show_order(&self, Group { members, distinct, .. }: &Group) -> String {
        let mut names: Vec<&str> = members.iter().map(|&k| self.coordinates[k].as_str()).collect();
        let arrays: Vec<_> = names.iter().map(|name| Some(name.split_once('[')?.0)).collect();
        let is_run = members.windows(2).all(|pair| pair[0] + 1 == pair[1]);
        if names.len() > 4 && is_run && arrays.iter().all(|a| a.is_some() && *a == arrays[0]) {
            names.splice(2..names.len() - 1, ["…"]);
        }
        names.join(if *distinct { " < " } else { " ≤ " })
    }
}

/// The swaps of one member with each of the others generate every permutation of a class, so a
/// newcomer is tried against the first member alone.
fn partition(members: &[usize], graph: &mut Graph, root: graph::Id) -> Vec<Vec<usize>> {
    let mut classes: Vec<Vec<usize>> = Vec::new();
    for &member in members {
        let twin = classes.iter().position(|class| graph.are_siblings(class[0], member));
        let alike = |class: &Vec<usize>| graph.survives_swap(root, class[0], member);
        match twin.or_else(|| classes.iter().position(alike)) {
            Some(place) => classes[place].push(member),
            None => classes.push(vec![member]),
        }
    }
    classes
}
