//! Expressions of the intermediate form: no names, `def`s, parameters or arrays are left in them.

use std::sync::Arc;

use crate::{Int, Span};

/// A name bound by a [`Clause`]. A use refers to the innermost enclosing clause that binds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Var(pub u32);

/// A shared, immutable expression with an integer value. A condition is worth 1 or 0.
#[derive(Clone, Debug)]
pub struct Expr(Arc<Node>);

#[derive(Debug)]
struct Node {
    term: Term,
    span: Span,
    size: u64,
    depth: u32,
}

#[derive(Clone, Debug)]
pub enum Term {
    Const(Int),
    /// A coordinate, by its place in the position.
    Coord(usize),
    Var(Var),
    Unary(Unary, Expr),
    Binary(Binary, Expr, Expr),
    Compare(Compare, Expr, Expr),
    /// The right side is evaluated only where the left one holds.
    Implies(Expr, Expr),
    Iff(Expr, Expr),
    /// Only the chosen branch is evaluated.
    If(Expr, Expr, Expr),
    Fold(Fold, List),
    /// An element of a list, counted from 0. The whole list is evaluated.
    Index(List, Expr),
    /// Whether a number is in a list. The whole list is evaluated.
    Member(Expr, List),
    /// The value of the position at hand.
    Grundy,
    /// The value of another position, given whole and in any arrangement.
    GrundyAt(Vec<Expr>),
    /// An error with this message, if evaluation ever gets here.
    Undefined(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unary {
    Neg,
    Not,
    Abs,
    Isqrt,
    Popcount,
    BitLength,
    V2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binary {
    Add,
    Sub,
    Mul,
    /// Rounds down.
    Div,
    /// Has the sign of the divisor.
    Mod,
    Pow,
    BitAnd,
    BitOr,
    Xor,
    Shl,
    Shr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Compare {
    Less,
    LessEq,
    Greater,
    GreaterEq,
    Equal,
    NotEqual,
}

/// `and` is `All`, `or` is `Any`, and `count` is the `Sum` of conditions.
/// `All` and `Any` stop at the first element that settles them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fold {
    Sum,
    Nimsum,
    Min,
    Max,
    Gcd,
    All,
    Any,
    Len,
}

/// A flat list of numbers: its pieces, one after the other.
#[derive(Clone, Debug, Default)]
pub struct List(pub Vec<Piece>);

#[derive(Clone, Debug)]
pub enum Piece {
    Item(Expr),
    /// The list, once for every way to meet the clauses.
    For(Vec<Clause>, List),
    /// The list in ascending order.
    Sorted(List),
    /// The list in ascending order, without repeats.
    Set(List),
}

/// One step of a binder list. Later clauses see the variables of earlier ones.
#[derive(Clone, Debug)]
pub enum Clause {
    /// Every natural number from `low` to `high`, both included. `low` is evaluated first.
    Range {
        var: Var,
        low: Expr,
        high: Expr,
    },
    /// Every element of the list, which is evaluated whole beforehand.
    In {
        var: Var,
        list: List,
    },
    If(Expr),
}

impl Expr {
    pub fn new(term: Term, span: Span) -> Self {
        let (mut size, mut depth) = (1u64, 0);
        term.for_each_child(&mut |child| {
            size = size.saturating_add(child.size());
            depth = depth.max(child.depth());
        });
        if let Term::Fold(_, list) | Term::Index(list, _) | Term::Member(_, list) = &term {
            depth += list.nesting();
        }
        Self(Arc::new(Node { term, span, size, depth: depth + 1 }))
    }

    pub fn constant(value: impl Into<Int>, span: &Span) -> Self {
        Self::new(Term::Const(value.into()), span.clone())
    }

    pub fn term(&self) -> &Term {
        &self.0.term
    }

    pub fn span(&self) -> &Span {
        &self.0.span
    }

    /// The number of terms, counting a shared one at each use.
    pub fn size(&self) -> u64 {
        self.0.size
    }

    /// A bound on the levels of terms, clauses and lists inside one another.
    pub fn depth(&self) -> u32 {
        self.0.depth
    }

    /// Equal for clones of one expression, and for no others while both live.
    pub fn identity(&self) -> usize {
        Arc::as_ptr(&self.0) as usize
    }

    pub fn as_constant(&self) -> Option<&Int> {
        match self.term() {
            Term::Const(value) => Some(value),
            _ => None,
        }
    }

    /// Visits this expression and every one inside it, outermost first.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        visit(self);
        self.term().for_each_child(&mut |child| child.walk(visit));
    }

    /// Whether `test` holds for this term or one inside it.
    pub fn contains(&self, test: impl Fn(&Term) -> bool) -> bool {
        let mut found = false;
        self.walk(&mut |expr| found |= test(expr.term()));
        found
    }
}

impl Term {
    /// Visits the expressions directly inside this term, those in its lists and clauses too.
    pub fn for_each_child<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        match self {
            Term::Const(_) | Term::Coord(_) | Term::Var(_) | Term::Grundy | Term::Undefined(_) => {}
            Term::Unary(_, a) => visit(a),
            Term::Binary(_, a, b)
            | Term::Compare(_, a, b)
            | Term::Implies(a, b)
            | Term::Iff(a, b) => {
                [a, b].into_iter().for_each(visit);
            }
            Term::If(condition, a, b) => [condition, a, b].into_iter().for_each(visit),
            Term::Fold(_, list) => list.for_each_expr(visit),
            Term::Index(list, a) | Term::Member(a, list) => {
                visit(a);
                list.for_each_expr(visit);
            }
            Term::GrundyAt(coordinates) => coordinates.iter().for_each(visit),
        }
    }
}

impl List {
    pub fn of(items: impl IntoIterator<Item = Expr>) -> Self {
        Self(items.into_iter().map(Piece::Item).collect())
    }

    /// The elements, if every piece is a single item.
    pub fn items(&self) -> Option<Vec<&Expr>> {
        let items = self.0.iter().map(|piece| match piece {
            Piece::Item(expr) => Some(expr),
            _ => None,
        });
        items.collect()
    }

    /// A bound on the levels of clauses and lists above its expressions.
    pub(crate) fn nesting(&self) -> u32 {
        let of_clause = |clause: &Clause| match clause {
            Clause::In { list, .. } => 1 + list.nesting(),
            _ => 1,
        };
        let of_piece = |piece: &Piece| match piece {
            Piece::Item(_) => 0,
            Piece::For(clauses, body) => {
                clauses.iter().map(of_clause).sum::<u32>() + body.nesting()
            }
            Piece::Sorted(list) | Piece::Set(list) => 1 + list.nesting(),
        };
        self.0.iter().map(of_piece).max().unwrap_or(0)
    }

    /// Visits the outermost expressions of the list and of its clauses.
    pub fn for_each_expr<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        for piece in &self.0 {
            match piece {
                Piece::Item(expr) => visit(expr),
                Piece::For(clauses, body) => {
                    clauses.iter().for_each(|clause| clause.for_each_expr(visit));
                    body.for_each_expr(visit);
                }
                Piece::Sorted(list) | Piece::Set(list) => list.for_each_expr(visit),
            }
        }
    }
}

impl Clause {
    /// Visits the outermost expressions of the clause.
    pub fn for_each_expr<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        match self {
            Clause::Range { low, high, .. } => [low, high].into_iter().for_each(visit),
            Clause::In { list, .. } => list.for_each_expr(visit),
            Clause::If(condition) => visit(condition),
        }
    }
}

impl Compare {
    pub fn holds<T: Ord>(self, a: &T, b: &T) -> bool {
        match self {
            Compare::Less => a < b,
            Compare::LessEq => a <= b,
            Compare::Greater => a > b,
            Compare::GreaterEq => a >= b,
            Compare::Equal => a == b,
            Compare::NotEqual => a != b,
        }
    }
}
