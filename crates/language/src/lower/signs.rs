//! Which ranges reach below 0.
//!
//! `-5 <= k <= 5` and `-x <= d <= x` plainly do, while `x - 3 <= u < x` starts at 0. The form of
//! the lower bound decides. Whether it folds to a constant must not, since that depends on which
//! loops are unrolled.

use grundy_base::{Error, Int, Result, Span, one_line};

use super::Lowering;
use super::builtins::BUILTINS;
use super::scope::{Role, Scope};
use crate::syntax::ast::{Form, Meaning, Name, Node, Operator};
use crate::{Binary, Evaluator, Expr};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    /// It is made of numbers and parameters alone.
    Constant,
    /// It negates something, or has a name that is bound to negative numbers.
    Signed,
    Natural,
}

impl Lowering {
    /// The sign of the names that a range binds, if `low` puts its start at `first`.
    pub(super) fn sign_of_range(
        &self,
        [low, high]: [&Node; 2],
        strict: bool,
        first: &Expr,
    ) -> Result<Sign> {
        let is_signed = match self.sign(low) {
            // Where it is undefined, evaluating the range will say so.
            Sign::Constant => {
                let first = Evaluator::new(&[], &self.budget).number(first);
                self.budget.check_time()?;
                first.is_ok_and(|first| first < Int::ZERO)
            }
            sign => sign == Sign::Signed || is_negation(low, high),
        };
        match is_signed {
            true if self.scope.ranges_start_at_zero => {
                Err(starting_at_zero(low, strict, &self.scope))
            }
            true => Ok(Sign::Signed),
            false => Ok(Sign::Natural),
        }
    }

    pub(super) fn sign(&self, node: &Node) -> Sign {
        match (self.is_constant(node), self.has_minus(node)) {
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

    fn has_minus(&self, node: &Node) -> bool {
        let is_signed = match &node.form {
            Form::Call(name, arguments) if is_never_negative(name, arguments) => return false,
            Form::Name(name) | Form::Call(name, _) => self.sign_of(name) == Sign::Signed,
            form => matches!(form, Form::Negative(_)),
        };
        is_signed || node.children().into_iter().any(|child| self.has_minus(child))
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

/// `abs(...)` and `max(0, ...)`.
fn is_never_negative(function: &Name, arguments: &[Node]) -> bool {
    let Meaning::Builtin(index) = function.meaning else { return false };
    let has_number = || arguments.iter().any(|argument| matches!(argument.form, Form::Number(_)));
    BUILTINS[index].0 == "abs" || BUILTINS[index].0 == "max" && has_number()
}

/// `0 - x`, or `a - b` below `b - a`.
fn is_negation(low: &Node, high: &Node) -> bool {
    let difference = |node: &Node| match &node.without_parentheses().form {
        Form::Arithmetic(first, links) if let [last] = &links[..] => {
            let is_difference = last.operator == Operator::Binary(Binary::Sub);
            is_difference.then(|| [&first.span, &last.operand.span].map(|s| one_line(s.text())))
        }
        _ => None,
    };
    difference(low).is_some_and(|[a, b]| a == "0" || difference(high) == Some([b, a]))
}

/// With the edit that makes the range start at 0, as it did when its text was stored.
fn starting_at_zero(low: &Node, strict: bool, scope: &Scope) -> Error {
    let (span, bound) = (&low.span, low.span.text());
    let (before, after) = (&span.source.text[..span.start], &span.source.text[span.end..]);
    // Letter case does not matter to a function, and the file may have taken its name.
    let max = if scope.by_name.contains_key("max") { "Max" } else { "max" };
    let first = match &low.form {
        Form::Negative(number) if matches!(number.form, Form::Number(_)) => " 0".to_owned(),
        _ if strict => format!(" {max}(0, ({bound}) + 1)"),
        _ => format!(" {max}(0, {bound})"),
    };
    let first = if before.ends_with(' ') { first.trim_start() } else { &first };
    let error = Error::input("this range starts at 0").at(span).spelt_out(span, first);
    let mut in_comment = false;
    let less = after.char_indices().find(|&(_, c)| {
        in_comment = c != '\n' && (in_comment || matches!(c, '#' | '＃'));
        !in_comment && matches!(c, '<' | '＜')
    });
    match less.filter(|_| strict) {
        Some((gap, less)) => {
            let start = span.end + gap;
            error.spelt_out(&Span { start, end: start + less.len_utf8(), ..span.clone() }, "<=")
        }
        None => error,
    }
}
