//! Which ranges reach below 0.
//!
//! `-5 <= k <= 5` and `-x <= d <= x` plainly do, while `x - 3 <= u < x` starts at 0. The form of
//! the lower bound decides. Whether it folds to a constant must not, since that depends on which
//! loops are unrolled.

use super::Lowering;
use super::builtins::BUILTINS;
use super::scope::Role;
use crate::syntax::ast::{Form, Meaning, Name, Node};
use crate::{Error, Evaluator, Expr, Int, Result, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    /// It is made of numbers and parameters alone.
    Constant,
    /// It begins with a minus sign, or with a name that is bound to negative numbers.
    Signed,
    Natural,
}

impl Lowering {
    /// The sign of the names that a range binds, if `low` puts its start at `first`.
    pub(super) fn sign_of_range(&self, low: &Node, strict: bool, first: &Expr) -> Result<Sign> {
        let is_signed = match self.sign(low) {
            // Where it is undefined, evaluating the range will say so.
            Sign::Constant => {
                let first = Evaluator::new(&[], &self.budget).number(first);
                self.budget.check_time()?;
                first.is_ok_and(|first| first < Int::ZERO)
            }
            sign => sign == Sign::Signed,
        };
        match is_signed {
            true if self.scope.ranges_start_at_zero => Err(starting_at_zero(low, strict)),
            true => Ok(Sign::Signed),
            false => Ok(Sign::Natural),
        }
    }

    pub(super) fn sign(&self, node: &Node) -> Sign {
        match (self.is_constant(node), self.begins_with_minus(node)) {
            (true, _) => Sign::Constant,
            (false, true) => Sign::Signed,
            (false, false) => Sign::Natural,
        }
    }

    fn is_constant(&self, node: &Node) -> bool {
        let is_open = matches!(&node.form, Form::Name(name) | Form::Call(name, _)
            if self.sign_of(name) != Sign::Constant);
        !is_open && node.children().into_iter().all(|child| self.is_constant(child))
    }

    fn begins_with_minus(&self, node: &Node) -> bool {
        match &node.form {
            Form::Negative(_) => true,
            Form::Parentheses(first) | Form::Arithmetic(first, _) => self.begins_with_minus(first),
            Form::Name(name) | Form::Call(name, _) => self.sign_of(name) == Sign::Signed,
            Form::List(items) | Form::Set(items) => items.iter().any(|i| self.begins_with_minus(i)),
            _ => false,
        }
    }

    fn sign_of(&self, name: &Name) -> Sign {
        match name.meaning {
            // A name that is not bound yet is bound inside the expression, and adds nothing to it.
            Meaning::Local(index) => self.signs.get(index).copied().unwrap_or(Sign::Constant),
            Meaning::Global(index) => match &self.scope.globals[index].role {
                Role::Parameter(_) => Sign::Constant,
                Role::Coordinates(..) => Sign::Natural,
                Role::Def(def) => def.sign,
            },
            Meaning::Builtin(index) if !BUILTINS[index].1.is_about_play() => Sign::Constant,
            Meaning::Builtin(_) | Meaning::Open => Sign::Natural,
        }
    }
}

/// With the edit that makes the range start at 0, as it did when its text was stored.
fn starting_at_zero(low: &Node, strict: bool) -> Error {
    let (span, bound) = (&low.span, low.span.text());
    let first = match &low.form {
        Form::Negative(number) if matches!(number.form, Form::Number(_)) => "0".to_owned(),
        _ if strict => format!("(if {bound} < 0 then 0 else ({bound}) + 1)"),
        _ => format!("(if {bound} < 0 then 0 else {bound})"),
    };
    let error = Error::input("this range starts at 0").at(span).spelt_out(span, first);
    match span.source.text[span.end..].match_indices(['<', '＜']).next().filter(|_| strict) {
        Some((gap, less)) => {
            let start = span.end + gap;
            error.spelt_out(&Span { start, end: start + less.len(), ..span.clone() }, "<=")
        }
        None => error,
    }
}
