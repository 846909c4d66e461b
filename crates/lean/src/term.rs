//! Lean's terms and propositions, as far as rules need them.

use std::rc::Rc;

use grundy_base::Int;
use grundy_language::{Compare, Fold};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sort {
    Nat,
    /// A `Nat` that is the place of a binary digit. Automata read 2 to its power.
    Place,
    /// A `Nat` that automata read as its quotient and its remainder by the divisor of the proof.
    Divided,
    Int,
    Prop,
    /// Of natural numbers: any number of piles.
    List,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Term(Rc<(Head, Vec<Term>)>);

/// Each means what it does in Lean: `Sub` on `Nat` stops at 0, and `Div` on `Int` leaves no
/// negative remainder.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Head {
    Var(String, Sort),
    /// A natural number.
    Number(Int),
    Truth(bool),
    /// From `Nat` to `Int`.
    Cast,
    Neg,
    Add,
    Sub,
    Mul,
    Div,
    Mod,
    /// `Div` and `Mod` of a divided variable by the divisor. Each is a track of automata.
    Quotient,
    Remainder,
    Pow,
    BitAnd,
    BitOr,
    Xor,
    Shl,
    Shr,
    Function(Function),
    If,
    Compare(Compare),
    Not,
    And,
    Or,
    Implies,
    Iff,
    /// These three bind their first part in the second. A `Sum` is over the numbers below its third.
    Forall,
    Exists,
    Sum,
    /// Of the piles in its third part. It binds one of them in `condition → element`.
    Fold(Fold),
    Cons,
    Call(Rc<Def>),
    /// The value of the position that the parts make up.
    Grundy,
    /// A proposition about the parts, of which only the text is known.
    Opaque(String),
    /// That an automaton accepts the parts.
    Holds(AutomatonName),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Function {
    ToNat,
    NatAbs,
    Min,
    Max,
    Gcd,
    Sqrt,
    FloorDiv,
    FloorMod,
    /// The statement defines these three, where it needs them.
    BitLength,
    V2,
    Popcount,
}

/// The automaton of this number, negated so many times.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AutomatonName {
    pub number: usize,
    pub negations: usize,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Def {
    pub name: String,
    /// Whether the Grundy function is passed to it, before its parameters.
    pub asks: bool,
    pub parameters: Vec<Term>,
    pub body: Term,
}

impl std::hash::Hash for Def {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

impl Def {
    pub fn new(name: &str, parameters: &[Term], body: Term) -> Rc<Self> {
        let (name, asks) = (name.to_owned(), body.asks());
        Rc::new(Self { name, asks, parameters: parameters.to_vec(), body })
    }

    pub fn call(self: &Rc<Self>, arguments: &[Term]) -> Term {
        Term::new(Head::Call(self.clone()), arguments.to_vec())
    }

    pub fn body_for(&self, arguments: &[Term]) -> Term {
        self.body.substituted(&self.parameters, arguments)
    }
}

impl Term {
    pub fn new(head: Head, parts: Vec<Term>) -> Self {
        Self(Rc::new((head, parts)))
    }

    pub fn var(name: &str, sort: Sort) -> Self {
        Self::new(Head::Var(name.to_owned(), sort), Vec::new())
    }

    pub fn number(value: impl Into<Int>) -> Self {
        match value.into() {
            value if value < Int::ZERO => Self::number(-value).under(Head::Cast).under(Head::Neg),
            value => Self::new(Head::Number(value), Vec::new()),
        }
    }

    pub fn truth(value: bool) -> Self {
        Self::new(Head::Truth(value), Vec::new())
    }

    pub fn under(&self, head: Head) -> Self {
        Self::new(head, vec![self.clone()])
    }

    pub fn with(&self, head: Head, other: &Self) -> Self {
        Self::new(head, vec![self.clone(), other.clone()])
    }

    pub fn compare(&self, op: Compare, other: &Self) -> Self {
        self.with(Head::Compare(op), other)
    }

    pub fn equals(&self, other: &Self) -> Self {
        self.compare(Compare::Equal, other)
    }

    pub fn and(&self, other: &Self) -> Self {
        self.with(Head::And, other)
    }

    pub fn or(&self, other: &Self) -> Self {
        self.with(Head::Or, other)
    }

    pub fn negated(&self) -> Self {
        self.under(Head::Not)
    }

    pub fn choose(&self, a: &Self, b: &Self) -> Self {
        Self::new(Head::If, vec![self.clone(), a.clone(), b.clone()])
    }

    pub fn all(items: impl IntoIterator<Item = Self>) -> Self {
        Self::chain(&Head::And, items).unwrap_or_else(|| Self::truth(true))
    }

    pub fn any(items: impl IntoIterator<Item = Self>) -> Self {
        Self::chain(&Head::Or, items).unwrap_or_else(|| Self::truth(false))
    }

    /// Grouped to the right, as Lean groups its connectives.
    fn chain(head: &Head, items: impl IntoIterator<Item = Self>) -> Option<Self> {
        Vec::from_iter(items).into_iter().rev().reduce(|rest, item| item.with(head.clone(), &rest))
    }

    /// `∀ vars, premises → self`.
    pub fn for_all(&self, vars: &[Self], premises: &[Self]) -> Self {
        let body = premises.iter().rfold(self.clone(), |rest, own| own.with(Head::Implies, &rest));
        vars.iter().rfold(body, |body, var| var.with(Head::Forall, &body))
    }

    /// `∃ vars, conditions ∧ self`.
    pub fn for_some(&self, vars: &[Self], conditions: &[Self]) -> Self {
        let body = conditions.iter().rfold(self.clone(), |rest, own| own.and(&rest));
        vars.iter().rfold(body, |body, var| var.with(Head::Exists, &body))
    }

    pub fn head(&self) -> &Head {
        &self.0.0
    }

    pub fn parts(&self) -> &[Term] {
        &self.0.1
    }

    pub fn is_var(&self) -> bool {
        matches!(self.head(), Head::Var(..))
    }

    pub fn is_place(&self) -> bool {
        matches!(self.head(), Head::Var(_, Sort::Place))
    }

    /// A variable of the same sort as this one, but never an `Int`.
    pub fn renamed(&self, name: &str) -> Self {
        match self.head() {
            Head::Var(_, sort @ (Sort::Place | Sort::Divided)) => Self::var(name, *sort),
            _ => Self::var(name, Sort::Nat),
        }
    }

    /// Never `Place` or `Divided`, which only a variable itself is.
    pub fn sort(&self) -> Sort {
        use Function::{FloorDiv, FloorMod, Max, Min};
        match self.head() {
            Head::Var(_, Sort::Place | Sort::Divided) | Head::Number(_) | Head::Grundy => Sort::Nat,
            Head::Quotient | Head::Remainder => Sort::Nat,
            Head::Var(_, sort) => *sort,
            Head::Cast | Head::Neg | Head::Function(FloorDiv | FloorMod) => Sort::Int,
            Head::Add | Head::Sub | Head::Mul | Head::Div | Head::Mod | Head::Pow => {
                self.parts()[0].sort()
            }
            Head::Function(Min | Max) => self.parts()[0].sort(),
            Head::BitAnd | Head::BitOr | Head::Xor | Head::Shl | Head::Shr | Head::Function(_) => {
                Sort::Nat
            }
            Head::If | Head::Sum => self.parts()[1].sort(),
            Head::Fold(Fold::All | Fold::Any) => Sort::Prop,
            Head::Fold(_) => Sort::Nat,
            Head::Cons => Sort::List,
            Head::Call(def) => def.body.sort(),
            _ => Sort::Prop,
        }
    }

    /// The same number as an `Int`.
    pub fn as_int(&self) -> Self {
        match self.head() {
            _ if self.sort() == Sort::Int => self.clone(),
            Head::Add | Head::Mul => self.map(Self::as_int),
            _ => self.under(Head::Cast),
        }
    }

    /// The same number as a `Nat`, if it is not negative.
    pub fn as_nat(&self) -> Self {
        match self.head() {
            _ if self.sort() == Sort::Nat => self.clone(),
            Head::Cast => self.parts()[0].clone(),
            _ => self.under(Head::Function(Function::ToNat)),
        }
    }

    pub fn as_constant(&self) -> Option<Int> {
        match self.head() {
            Head::Number(value) => Some(value.clone()),
            Head::Cast => self.parts()[0].as_constant(),
            Head::Neg => self.parts()[0].as_constant().map(|value| -value),
            _ => None,
        }
    }

    pub fn map(&self, new: impl FnMut(&Self) -> Self) -> Self {
        Self::new(self.head().clone(), self.parts().iter().map(new).collect())
    }

    /// Whether `test` holds of it or of a term inside it. Definitions are not opened.
    pub fn contains(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        test(self) || self.parts().iter().any(|part| part.contains(test))
    }

    /// Whether it speaks of the Grundy function.
    pub fn asks(&self) -> bool {
        self.contains(&|term| match term.head() {
            Head::Call(def) => def.asks,
            head => *head == Head::Grundy,
        })
    }

    pub fn binds(&self) -> bool {
        matches!(self.head(), Head::Forall | Head::Exists | Head::Sum | Head::Fold(_))
    }

    /// Its free variables, in the order in which they first occur.
    pub fn free(&self) -> Vec<Self> {
        fn collect(term: &Term, bound: &mut Vec<Term>, free: &mut Vec<Term>) {
            if term.binds() {
                bound.push(term.parts()[0].clone());
                collect(&term.parts()[1], bound, free);
                bound.pop();
                term.parts()[2..].iter().for_each(|part| collect(part, bound, free));
            } else if !term.is_var() {
                term.parts().iter().for_each(|part| collect(part, bound, free));
            } else if !bound.contains(term) && !free.contains(term) {
                free.push(term.clone());
            }
        }
        let mut free = Vec::new();
        collect(self, &mut Vec::new(), &mut free);
        free
    }

    /// With `values` for `vars`. Each bound variable is named by its depth, above all such names in
    /// the values, so terms that differ only in those names come out equal.
    pub fn substituted(&self, vars: &[Self], values: &[Self]) -> Self {
        fn inside(term: &Term, pairs: &mut Vec<(Term, Term)>, depth: usize) -> Term {
            if term.is_var() {
                return pairs
                    .iter()
                    .rfind(|pair| pair.0 == *term)
                    .map_or(term, |pair| &pair.1)
                    .clone();
            } else if !term.binds() {
                return term.map(|part| inside(part, pairs, depth));
            }
            let (old, rest) = (&term.parts()[0], &term.parts()[2..]);
            let new = old.renamed(&format!("b·{depth}"));
            pairs.push((old.clone(), new.clone()));
            let mut parts = vec![new, inside(&term.parts()[1], pairs, depth + 1)];
            pairs.pop();
            parts.extend(rest.iter().map(|part| inside(part, pairs, depth)));
            Term::new(term.head().clone(), parts)
        }
        let kept = self.free().into_iter().filter(|var| !vars.contains(var));
        let depth = |var: Self| match var.head() {
            Head::Var(name, _) => name.strip_prefix("b·")?.parse::<usize>().ok(),
            _ => None,
        };
        let taken = values.iter().flat_map(Self::free).chain(kept).filter_map(depth).max();
        let mut pairs = Vec::from_iter(vars.iter().cloned().zip(values.iter().cloned()));
        inside(self, &mut pairs, taken.map_or(0, |depth| depth + 1))
    }

    pub fn with_value(&self, var: &Self, value: &Self) -> Self {
        self.substituted(std::slice::from_ref(var), std::slice::from_ref(value))
    }

    /// With every definition opened, and arithmetic on numerals done. Lean sees both by itself.
    pub fn unfolded(&self) -> Self {
        let term = self.map(Self::unfolded);
        let constants = term.parts().iter().map(Self::as_constant).collect::<Option<Vec<_>>>();
        let value = match (term.head(), constants.as_deref()) {
            (Head::Call(def), _) => return def.body_for(term.parts()).unfolded(),
            (Head::Add, Some([a, b])) => a + b,
            (Head::Mul, Some([a, b])) => a * b,
            (Head::Sub, Some([a, b])) if a >= b => a - b,
            (Head::Div, Some([a, b])) if *a >= Int::ZERO && *b > Int::ZERO => a / b,
            (Head::Mod, Some([a, b])) if *a >= Int::ZERO && *b > Int::ZERO => a % b,
            _ => return term,
        };
        if term.sort() == Sort::Int { Self::number(value).as_int() } else { Self::number(value) }
    }
}
