//! Chooses the formulas that get a predicate of their own. A formula that is written out is then
//! shallow, and the whole text is proportional to the graph of formulas.

use std::collections::BTreeMap;

use hashbrown::{HashMap, HashSet};

use super::Statement;
use grundy_kernel::logic::{Body, Formula, Logic, Node, Predicate};

/// The most atoms and quantifiers in a formula that is repeated, and in one that is a part of another.
const REPEATED: usize = 3;
const NESTED: usize = 10;

pub(super) enum Entry {
    Definition(Predicate),
    Part(Formula),
}

#[derive(Default)]
struct Uses {
    all: usize,
    as_a_part: bool,
}

/// All that the obligations need, each after what it needs itself.
pub(super) fn outline(statement: &Statement) -> Vec<Entry> {
    let logic = &statement.logic;
    let (mut entries, mut defined) = (Vec::new(), HashSet::new());
    let mut sizes: HashMap<Formula, usize> = HashMap::new();
    for (formula, uses) in uses(statement) {
        let node = logic.node(formula);
        if let Node::Call(predicate, _) = *node
            && defined.insert(predicate)
        {
            entries.push(Entry::Definition(predicate));
        }
        let own = usize::from(!matches!(node, Node::And(_) | Node::Or(_) | Node::Iff(..)));
        let mut size =
            own + parts(node).iter().map(|&part| sizes[&unsigned(logic, part)]).sum::<usize>();
        if uses.all > 1 && size > REPEATED || uses.as_a_part && size > NESTED {
            entries.push(Entry::Part(formula));
            size = 1;
        }
        sizes.insert(formula, size);
    }
    entries
}

/// The most free variables of a formula that the obligations need.
pub(super) fn most_variables(statement: &Statement) -> usize {
    uses(statement)
        .into_keys()
        .map(|formula| statement.logic.free(formula).len())
        .max()
        .unwrap_or(0)
}

/// Of every formula that is reached, other than negations.
fn uses(statement: &Statement) -> BTreeMap<Formula, Uses> {
    let logic = &statement.logic;
    let (mut found, mut called) = (BTreeMap::<Formula, Uses>::new(), HashSet::new());
    let mut open: Vec<(Formula, bool)> =
        statement.obligations.iter().map(|o| (o.violation, false)).collect();
    while let Some((formula, as_a_part)) = open.pop() {
        let formula = unsigned(logic, formula);
        let uses = found.entry(formula).or_default();
        uses.all += 1;
        uses.as_a_part |= as_a_part;
        match logic.node(formula) {
            _ if uses.all > 1 => {}
            Node::Call(predicate, _) => {
                if let Body::Formula(body) = logic.definition(*predicate).body
                    && called.insert(*predicate)
                {
                    open.push((body, false));
                }
            }
            // A conjunction stays with its quantifier, which is pushed into it.
            Node::Exists(_, body) => open.push((*body, !matches!(logic.node(*body), Node::And(_)))),
            node => open.extend(parts(node).into_iter().map(|part| (part, true))),
        }
    }
    found
}

fn parts(node: &Node) -> Vec<Formula> {
    match node {
        Node::And(parts) | Node::Or(parts) => parts.clone(),
        Node::Iff(a, b) => vec![*a, *b],
        Node::Not(inner) | Node::Exists(_, inner) => vec![*inner],
        Node::Const(_) | Node::Linear { .. } | Node::Binary(..) | Node::Call(..) => Vec::new(),
    }
}

fn unsigned(logic: &Logic, formula: Formula) -> Formula {
    if let Node::Not(inner) = logic.node(formula) { *inner } else { formula }
}
