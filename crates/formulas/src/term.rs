//! The formulas that the search builds: a part of the rule language.

use std::sync::Arc;

use crate::slope::Slope;

pub type Term = Arc<Node>;

/// A condition is worth 1 or 0.
#[derive(Debug, PartialEq)]
pub enum Node {
    Constant(i32),
    Coordinate(usize),
    /// The member of a family that the enclosing [`Node::Fold`] has reached.
    Element,
    Unary(Unary, Term),
    Binary(Op, Term, Term),
    /// The sum, nim sum, minimum or maximum of a term in [`Node::Element`].
    Fold(Op, Arc<Family>, Term),
    /// For how many of the members (1) or pairs of members (2) a condition holds. It is written
    /// for the first member, or the first two.
    Count(Arc<Family>, usize, Term),
    /// A multiple of an irrational number, rounded down.
    Floor(Slope, Term),
    Welter(Arc<Family>),
    /// Whether, in every binary place, the number of ones is a multiple of this.
    Columns(Arc<Family>, i32),
    /// Whether the condition holds for some rotation of the array.
    Rotated(Arc<Family>, Term),
    If(Term, Term, Term),
    Index(Vec<i32>, Term),
    /// `in`, or with `false`, `not in`.
    In(Term, Vec<i32>, bool),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    Abs,
    V2,
    BitLength,
    Popcount,
    TwoToThe,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Add,
    Sub,
    Mul,
    /// By a positive number, as is `Mod`.
    Div,
    Mod,
    Xor,
    BitAnd,
    BitOr,
    Min,
    Max,
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
    And,
    Or,
}

/// Coordinates that belong together.
#[derive(Debug, PartialEq)]
pub struct Family {
    pub members: Vec<usize>,
    /// The name, if they are a whole array.
    pub array: Option<String>,
}

pub fn constant(value: i32) -> Term {
    Arc::new(Node::Constant(value))
}

pub fn coordinate(index: usize) -> Term {
    Arc::new(Node::Coordinate(index))
}

pub fn unary(op: Unary, a: &Term) -> Term {
    Arc::new(Node::Unary(op, a.clone()))
}

pub fn binary(op: Op, a: &Term, b: &Term) -> Term {
    Arc::new(Node::Binary(op, a.clone(), b.clone()))
}

/// `a op k`, with a factor in front and without steps that change nothing.
pub fn by(op: Op, a: &Term, k: i32) -> Term {
    match (op, k, &**a) {
        (Op::Add | Op::Xor, 0, _) | (Op::Mul | Op::Div, 1, _) => a.clone(),
        (Op::Add, _, Node::Constant(c)) => constant(c.wrapping_add(k)),
        (Op::Add, _, Node::Binary(Op::Add, a, c)) if let Node::Constant(c) = **c => {
            by(op, a, k.wrapping_add(c))
        }
        (Op::Add, _, Node::Binary(Op::Sub, a, c)) if let Node::Constant(c) = **c => {
            by(op, a, k.wrapping_sub(c))
        }
        (Op::Div, _, Node::Binary(Op::Div, a, c)) if let Node::Constant(c) = **c => {
            by(op, a, k.saturating_mul(c))
        }
        (Op::Add, ..0, _) => binary(Op::Sub, a, &constant(k.wrapping_neg())),
        (Op::Equal, 1, condition) if condition.is_condition() => a.clone(),
        (Op::Equal, 0, condition) if condition.is_condition() => negation(a),
        (Op::Greater, 0, Node::Binary(Op::Sub, a, b)) => binary(op, a, b),
        (Op::Equal, 0, Node::Binary(Op::Xor, a, b))
            if !matches!(**a, Node::Binary(Op::Xor, ..)) =>
        {
            binary(op, a, b)
        }
        (Op::Equal | Op::NotEqual | Op::AtMost | Op::AtLeast, _, Node::Binary(Op::Sub, a, b)) => {
            binary(op, a, &by(Op::Add, b, k))
        }
        (Op::Mul, ..) => binary(op, &constant(k), a),
        _ => binary(op, a, &constant(k)),
    }
}

/// As [`by`], where `k` may also be a term in the parameters.
pub fn step(op: Op, a: &Term, k: &Term) -> Term {
    match (op, &**k) {
        (_, &Node::Constant(k)) => by(op, a, k),
        (Op::Mul, _) => binary(op, k, a),
        _ => binary(op, a, k),
    }
}

pub fn join(op: Op, terms: impl IntoIterator<Item = Term>) -> Option<Term> {
    terms.into_iter().reduce(|a, b| binary(op, &a, &b))
}

/// A sum of multiples and a constant, with what is added before what is taken away.
pub fn combination(parts: &[(i32, Term)], offset: i32) -> Term {
    let with_sign = |sign: i32| {
        let parts = parts.iter().filter(move |(k, _)| k.signum() == sign);
        parts.map(|(k, term)| by(Op::Mul, term, k.abs()))
    };
    let take = |from: Term| with_sign(-1).fold(from, |a, b| binary(Op::Sub, &a, &b));
    match join(Op::Add, with_sign(1)) {
        Some(sum) => by(Op::Add, &take(sum), offset),
        None => take(constant(offset)),
    }
}

/// A sum of multiples as the factor of each different summand, and a constant.
pub fn like_terms(sum: &[(i32, &Term)]) -> (Vec<(i32, Term)>, i32) {
    let (mut open, mut parts, mut offset) = (sum.to_vec(), Vec::<(i32, Term)>::new(), 0i32);
    open.reverse();
    while let Some((k, term)) = open.pop() {
        match &**term {
            Node::Constant(c) => offset = offset.wrapping_add(k.wrapping_mul(*c)),
            Node::Binary(Op::Add, a, b) => open.extend([(k, b), (k, a)]),
            Node::Binary(Op::Sub, a, b) => open.extend([(-k, b), (k, a)]),
            Node::Binary(Op::Mul, c, a) if let Node::Constant(c) = **c => {
                open.push((k.wrapping_mul(c), a));
            }
            _ => match parts.iter_mut().find(|part| part.1 == *term) {
                Some(part) => part.0 += k,
                None => parts.push((k, term.clone())),
            },
        }
    }
    (parts, offset)
}

/// The sum of the multiples whose factor has this sign, without the sign.
pub fn side(parts: &[(i32, Term)], sign: i32) -> Term {
    let parts = parts.iter().filter(|(k, _)| k.signum() == sign);
    combination(&Vec::from_iter(parts.map(|(k, term)| (k.abs(), term.clone()))), 0)
}

pub fn choice(condition: &Term, then: &Term, otherwise: &Term) -> Term {
    Arc::new(Node::If(condition.clone(), then.clone(), otherwise.clone()))
}

pub fn negation(condition: &Term) -> Term {
    use Op::*;
    let opposites = [(Equal, NotEqual), (Less, AtLeast), (AtMost, Greater), (And, Or)];
    let opposite = |op: Op| {
        let mut both_ways = opposites.iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
        both_ways.find(|pair| pair.0 == op).map_or(op, |pair| pair.1)
    };
    match &**condition {
        Node::Binary(op @ (And | Or), a, b) => binary(opposite(*op), &negation(a), &negation(b)),
        Node::Binary(op, a, b) => binary(opposite(*op), a, b),
        Node::In(a, set, inside) => among(a, set, !inside),
        _ => binary(Equal, condition, &constant(0)),
    }
}

/// Whether `a` is one of the values, or with `inside` false, none of them.
pub fn among(a: &Term, values: &[i32], inside: bool) -> Term {
    match (values, inside) {
        (&[value], true) => by(Op::Equal, a, value),
        (&[value], false) => by(Op::NotEqual, a, value),
        _ => Arc::new(Node::In(a.clone(), values.to_vec(), inside)),
    }
}

impl Op {
    pub fn is_comparison(self) -> bool {
        use Op::*;
        matches!(self, Equal | NotEqual | Less | AtMost | Greater | AtLeast)
    }
}

impl Family {
    /// The members one by one (1), or in pairs (2).
    fn subsets(&self, size: usize) -> Vec<Vec<usize>> {
        let with = |(count, &b): (usize, &usize)| match size {
            1 => vec![vec![b]],
            _ => self.members[..count].iter().map(|&a| vec![a, b]).collect(),
        };
        self.members.iter().enumerate().flat_map(with).collect()
    }

    /// For each subset, the coordinates with those of the subset in the places of the first members.
    pub fn subsets_in_front<T: Clone>(&self, size: usize, coordinates: &[T]) -> Vec<Vec<T>> {
        let moved = |subset: Vec<usize>| {
            let mut moved = coordinates.to_vec();
            self.members
                .iter()
                .zip(subset)
                .for_each(|(&to, at)| moved[to] = coordinates[at].clone());
            moved
        };
        self.subsets(size).into_iter().map(moved).collect()
    }
}

/// The operands of a run of one associative operation.
pub fn chain(op: Op, term: &Term) -> Vec<Term> {
    match &**term {
        Node::Binary(inner, a, b) if *inner == op => [chain(op, a), chain(op, b)].concat(),
        _ => vec![term.clone()],
    }
}

/// The bodies of loops are left alone.
pub fn operands(term: &Node) -> Vec<&Term> {
    match term {
        Node::Unary(_, a) | Node::Floor(_, a) | Node::Index(_, a) | Node::In(a, ..) => vec![a],
        Node::Binary(_, a, b) => vec![a, b],
        Node::If(condition, a, b) => vec![condition, a, b],
        _ => Vec::new(),
    }
}

impl Node {
    /// Whether it counts binary digits, or speaks of their places.
    pub fn counts_digits(&self) -> bool {
        matches!(self, Node::Unary(op, _) if *op != Unary::Abs)
            || operands(self).into_iter().any(|operand| operand.counts_digits())
    }

    /// Whether this is the place of a binary digit, which the prover cannot mix with numbers.
    pub fn is_place(&self) -> bool {
        match self {
            Node::Unary(Unary::V2 | Unary::BitLength, _) => true,
            Node::Binary(Op::Add | Op::Sub | Op::Min | Op::Max, a, _) => a.is_place(),
            _ => false,
        }
    }

    pub fn is_condition(&self) -> bool {
        match self {
            Node::Binary(op, ..) => op.is_comparison() || matches!(op, Op::And | Op::Or),
            Node::If(_, a, b) => a.is_condition() && b.is_condition(),
            Node::Columns(..) | Node::Rotated(..) | Node::In(..) => true,
            _ => false,
        }
    }

    /// Whether it has finitely many values.
    pub fn is_bounded(&self) -> bool {
        match self {
            Node::Constant(_) | Node::Index(..) | Node::Count(..) => true,
            Node::Binary(Op::Mod, _, modulus) => modulus.is_bounded(),
            Node::Binary(Op::Add | Op::Mul | Op::Xor | Op::Max, a, b) => {
                a.is_bounded() && b.is_bounded()
            }
            Node::Fold(_, _, body) => body.is_bounded(),
            _ => self.is_condition(),
        }
    }

    /// Whether it is the sum, least or greatest of some coordinates, or a count of them by size or residue.
    pub fn is_tally(&self) -> bool {
        match self {
            Node::Coordinate(_) | Node::Element => true,
            Node::Binary(Op::Add | Op::Min | Op::Max, a, b) => a.is_tally() && b.is_tally(),
            Node::Fold(Op::Min | Op::Max, _, body) => body.is_tally(),
            Node::Fold(Op::Add, _, body) => match &**body {
                Node::Binary(_, _, k) => body.is_bounded() && matches!(**k, Node::Constant(_)),
                body => body.is_tally(),
            },
            _ => false,
        }
    }

    pub fn is_linear(&self) -> bool {
        match self {
            Node::Constant(_) | Node::Coordinate(_) | Node::Element => true,
            Node::Binary(Op::Add | Op::Sub, a, b) => a.is_linear() && b.is_linear(),
            Node::Binary(Op::Mul, k, a) => matches!(**k, Node::Constant(_)) && a.is_linear(),
            _ => false,
        }
    }
}
