//! First-order formulas over the natural numbers, with equal ones shared.

use std::sync::atomic::{AtomicU64, Ordering};

use grundy_automata::{Automaton, Binary, Relation, Track};
use grundy_base::Int;
use grundy_language::arithmetic;
use hashbrown::HashMap;

/// A variable over the natural numbers. Its number is its track in an automaton, and so its place
/// in the order of the decision diagrams.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Var(pub Track);

/// The low bits of a variable's number tell it from the others beside the same coordinate.
const SERIAL_BITS: u32 = 24;

/// A formula of a [`Logic`]. Its parts are smaller than it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Formula(u32);

/// A predicate of a [`Logic`]. It calls only smaller ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Predicate(u32);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    Const(bool),
    /// The sum of the terms is equal to the constant, or at most the constant.
    Linear {
        terms: Vec<(Var, Int)>,
        equal: bool,
        constant: Int,
    },
    /// A relation between binary digits. Variables may repeat.
    Binary(Binary, Vec<Var>),
    Not(Formula),
    /// Best taken from left to right: the first parts keep the automata small.
    And(Vec<Formula>),
    Or(Vec<Formula>),
    Iff(Formula, Formula),
    /// An inner quantifier may bind the same variable again.
    Exists(Vec<Var>, Formula),
    /// Variables may repeat.
    Call(Predicate, Vec<Var>),
}

#[derive(Clone, Debug)]
pub struct Definition {
    /// Not always unique, and it may hold the name of a user's move.
    pub name: String,
    pub meaning: String,
    pub parameters: Vec<Var>,
    pub body: Body,
}

#[derive(Clone, Debug)]
pub enum Body {
    Formula(Formula),
    /// Its tracks are among the parameters.
    Automaton(Automaton),
}

pub struct Logic {
    /// Formulas are numbers, which mean something only in the logic that made them.
    identity: u64,
    /// Each node with its free variables, ascending.
    nodes: Vec<(Node, Vec<Var>)>,
    index: HashMap<Node, Formula>,
    definitions: Vec<Definition>,
    /// By serial number.
    names: Vec<String>,
    /// The parts and free variables of all nodes together.
    entries: usize,
}

pub const FALSE: Formula = Formula(0);
pub const TRUE: Formula = Formula(1);

impl Var {
    /// The coordinate that it stands beside.
    pub fn anchor(self) -> usize {
        (self.0 >> SERIAL_BITS) as usize
    }
}

impl Logic {
    pub(crate) fn new() -> Self {
        static MADE: AtomicU64 = AtomicU64::new(0);
        let mut logic = Self {
            identity: MADE.fetch_add(1, Ordering::Relaxed),
            nodes: Vec::new(),
            index: HashMap::new(),
            definitions: Vec::new(),
            names: Vec::new(),
            entries: 0,
        };
        logic.intern(Node::Const(false));
        logic.intern(Node::Const(true));
        logic
    }

    pub(crate) fn identity(&self) -> u64 {
        self.identity
    }

    pub fn node(&self, formula: Formula) -> &Node {
        &self.nodes[formula.0 as usize].0
    }

    pub fn free(&self, formula: Formula) -> &[Var] {
        &self.nodes[formula.0 as usize].1
    }

    pub fn definition(&self, predicate: Predicate) -> &Definition {
        &self.definitions[predicate.0 as usize]
    }

    /// A hint for readers. Several variables may have one name, and it may be a user's.
    pub fn name(&self, var: Var) -> &str {
        &self.names[(var.0 % (1 << SERIAL_BITS)) as usize]
    }

    /// The number of formulas and variables. A long formula counts as several.
    pub fn size(&self) -> usize {
        self.nodes.len() + self.names.len() + self.entries / 16
    }

    /// A new variable, ordered right after the others beside coordinate `anchor`. Diagrams stay
    /// small when a number is tested next to the numbers that it is compared with.
    pub fn variable(&mut self, name: &str, anchor: usize) -> Var {
        assert!(self.names.len() < 1 << SERIAL_BITS, "the translator stops long before");
        self.names.push(name.to_owned());
        Var((anchor as u32) << SERIAL_BITS | (self.names.len() as u32 - 1))
    }

    pub fn define(
        &mut self,
        name: &str,
        meaning: &str,
        parameters: &[Var],
        body: Body,
    ) -> Predicate {
        if let Body::Formula(body) = body {
            assert!(
                self.free(body).iter().all(|var| parameters.contains(var)),
                "`{name}` is closed"
            );
        }
        let (name, meaning) = (name.to_owned(), meaning.to_owned());
        self.definitions.push(Definition { name, meaning, parameters: parameters.to_vec(), body });
        Predicate(self.definitions.len() as u32 - 1)
    }

    pub fn constant(truth: bool) -> Formula {
        if truth { TRUE } else { FALSE }
    }

    /// The terms have different variables, in ascending order, and no factor 0.
    pub fn linear(
        &mut self,
        mut terms: Vec<(Var, Int)>,
        relation: Relation,
        mut constant: Int,
    ) -> Formula {
        let equal = matches!(relation, Relation::Equal);
        let mut divisor = terms.iter().fold(Int::ZERO, |d, (_, k)| arithmetic::gcd(d, k.clone()));
        let Some((_, first)) = terms.first() else {
            return Self::constant(if equal { constant.is_zero() } else { constant >= Int::ZERO });
        };
        if equal && *first < Int::ZERO {
            divisor = -divisor;
        }
        let rest = &constant % &divisor;
        if equal && !rest.is_zero() {
            return FALSE;
        }
        constant = constant / &divisor - Int::from(rest < Int::ZERO);
        terms.iter_mut().for_each(|(_, factor)| *factor /= &divisor);
        let positive = terms.iter().filter(|(_, factor)| *factor > Int::ZERO).count();
        if positive == terms.len() && constant < Int::ZERO {
            FALSE
        } else if positive == 0 && !equal && constant >= Int::ZERO {
            TRUE
        } else {
            self.intern(Node::Linear { terms, equal, constant })
        }
    }

    pub fn binary(&mut self, relation: Binary, arguments: &[Var]) -> Formula {
        self.intern(Node::Binary(relation, arguments.to_vec()))
    }

    pub fn call(&mut self, predicate: Predicate, arguments: &[Var]) -> Formula {
        let definition = self.definition(predicate);
        assert_eq!(definition.parameters.len(), arguments.len());
        match definition.body {
            Body::Formula(constant @ (TRUE | FALSE)) => constant,
            _ => self.intern(Node::Call(predicate, arguments.to_vec())),
        }
    }

    pub fn not(&mut self, formula: Formula) -> Formula {
        match *self.node(formula) {
            Node::Const(truth) => Self::constant(!truth),
            Node::Not(inner) => inner,
            _ => self.intern(Node::Not(formula)),
        }
    }

    pub fn and(&mut self, parts: impl IntoIterator<Item = Formula>) -> Formula {
        self.connect(parts, true)
    }

    pub fn or(&mut self, parts: impl IntoIterator<Item = Formula>) -> Formula {
        self.connect(parts, false)
    }

    /// `a` and not `b`.
    pub fn unless(&mut self, a: Formula, b: Formula) -> Formula {
        let not_b = self.not(b);
        self.and([a, not_b])
    }

    pub fn iff(&mut self, a: Formula, b: Formula) -> Formula {
        match (a.min(b), a.max(b)) {
            _ if a == b => TRUE,
            (TRUE, other) => other,
            (FALSE, other) => self.not(other),
            _ => self.intern(Node::Iff(a, b)),
        }
    }

    pub fn exists(&mut self, vars: &[Var], body: Formula) -> Formula {
        let used: Vec<Var> = self.free(body).iter().copied().filter(|v| vars.contains(v)).collect();
        if used.is_empty() { body } else { self.intern(Node::Exists(used, body)) }
    }

    fn connect(&mut self, parts: impl IntoIterator<Item = Formula>, all: bool) -> Formula {
        let mut kept: Vec<Formula> =
            parts.into_iter().filter(|&p| p != Self::constant(all)).collect();
        kept.dedup();
        match kept[..] {
            _ if kept.contains(&Self::constant(!all)) => Self::constant(!all),
            [] => Self::constant(all),
            [only] => only,
            _ => self.intern(if all { Node::And(kept) } else { Node::Or(kept) }),
        }
    }

    fn intern(&mut self, node: Node) -> Formula {
        if let Some(&formula) = self.index.get(&node) {
            return formula;
        }
        let mut free: Vec<Var> = match &node {
            Node::Const(_) => Vec::new(),
            Node::Linear { terms, .. } => terms.iter().map(|(var, _)| *var).collect(),
            Node::Binary(_, vars) | Node::Call(_, vars) => vars.clone(),
            Node::Not(inner) => self.free(*inner).to_vec(),
            Node::And(parts) | Node::Or(parts) => {
                parts.iter().flat_map(|p| self.free(*p)).copied().collect()
            }
            Node::Iff(a, b) => [self.free(*a), self.free(*b)].concat(),
            Node::Exists(bound, body) => {
                self.free(*body).iter().copied().filter(|v| !bound.contains(v)).collect()
            }
        };
        free.sort_unstable();
        free.dedup();
        free.shrink_to_fit();
        self.entries += match &node {
            Node::And(parts) | Node::Or(parts) => free.len() + parts.len(),
            Node::Linear { terms, .. } => 8 * terms.len(),
            _ => free.len(),
        };
        let formula = Formula(self.nodes.len() as u32);
        self.nodes.push((node.clone(), free));
        self.index.insert(node, formula);
        formula
    }
}
