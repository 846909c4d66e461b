//! What an expression can stand for while it is lowered: a number, a condition or a list.

use std::sync::Arc;

use grundy_base::{Error, Result, Span};

use crate::{Binary, Expr, List, Term};

#[derive(Clone, Debug)]
pub enum Value {
    Number(Expr),
    Condition(Expr),
    List(Arc<Sequence>),
}

#[derive(Debug)]
pub struct Sequence {
    pub list: List,
    /// Whether every element is a condition.
    pub conditions: bool,
    /// Whether it was written in braces.
    pub is_set: bool,
    /// Whether it is an array of the position, or a conjugate that is padded like one.
    pub is_array: bool,
    /// Whether it consists of single items that are defined everywhere, so that one of them can be
    /// taken without evaluating the rest.
    pub plain: bool,
    /// What it costs to copy.
    pub weight: usize,
}

impl Value {
    pub fn scalar(expr: Expr, is_condition: bool) -> Self {
        if is_condition { Value::Condition(expr) } else { Value::Number(expr) }
    }

    /// Whether it is a condition, or a list of nothing else.
    pub fn is_conditions(&self) -> bool {
        match self {
            Value::Number(_) => false,
            Value::Condition(_) => true,
            Value::List(sequence) => sequence.conditions,
        }
    }

    /// A number is a list of one.
    pub fn elements(&self) -> List {
        match self {
            Value::Number(expr) | Value::Condition(expr) => List::of([expr.clone()]),
            Value::List(sequence) => sequence.list.clone(),
        }
    }

    pub fn is_list(&self) -> bool {
        matches!(self, Value::List(_))
    }

    pub fn describe(&self) -> &'static str {
        match self {
            Value::Number(_) => "a number",
            Value::Condition(_) => "a condition",
            Value::List(sequence) if sequence.is_set => "a set",
            Value::List(_) => "a list",
        }
    }

    pub fn number(self, span: &Span) -> Result<Expr> {
        match self {
            Value::Number(expr) | Value::Condition(expr) => Ok(expr),
            Value::List(_) => Err(self
                .mismatch("a number", span)
                .hint("take one element with `[i]`, or use a function such as `sum`")),
        }
    }

    pub fn condition(self, span: &Span) -> Result<Expr> {
        let hint = match &self {
            Value::Condition(expr) => return Ok(expr.clone()),
            Value::Number(expr) if matches!(expr.term(), Term::Binary(Binary::BitOr, ..)) => {
                "`|` is the bitwise or; for \"a divides b\" write `b % a == 0`"
            }
            Value::Number(_) => "compare it, as in `x != 0`",
            Value::List(_) => "use `all(...)` or `any(...)`",
        };
        Err(self.mismatch("a condition", span).hint(hint))
    }

    pub fn sequence(self, span: &Span) -> Result<Arc<Sequence>> {
        match self {
            Value::List(sequence) => Ok(sequence),
            _ => Err(self.mismatch("a list or a set", span)),
        }
    }

    pub fn mismatch(&self, wanted: &str, span: &Span) -> Error {
        Error::input(format!("expected {wanted}, found {}", self.describe())).at(span)
    }
}
