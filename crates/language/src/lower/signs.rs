//! Which ranges reach below 0.
//!
//! `-5 <= k <= 5` and `-x <= d <= x` plainly do, while `x - 3 <= u < x` starts at 0. The form of
//! the lower bound decides. Whether it folds to a constant must not, since that depends on which
//! loops are unrolled.

use grundy_base::{Error, Int, Result, Span, one_line};

use super::Lowering;
use super::builtins::BUILTINS;
use super::fold::constants;
use super::scope::{Role, Scope};
use crate::definedness::is_natural;
use crate::syntax::ast::{Form, Meaning, Name, Node, Operator};
use crate::{Binary, Evaluator, Expr, List, Piece, Term};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sign {
    /// It is made of numbers and parameters alone.
    Constant,
    Natural,
    /// In a family as one game: it may be `Signed` in some members and `Natural` in others.
    Varying,
    /// It negates something, or has a name that is bound to negative numbers.
    Signed,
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
            // Such a range starts at `first` in every member, whichever sign that has.
            Sign::Constant if varies(first) => {
                return Ok(if is_natural(first) { Sign::Natural } else { Sign::Varying });
            }
            // Where it is undefined, evaluating the range will say so.
            Sign::Constant => {
                let first = Evaluator::new(&[], &self.budget).number(first);
                first.is_ok_and(|first| first < Int::ZERO)
            }
            Sign::Varying => {
                let reason = "whether this range reaches below 0 depends on a parameter";
                return Err(Error::limit(reason).at(&low.span));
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

    /// The sign of a name that is bound to the elements of a list.
    pub(super) fn sign_of_elements(&self, node: &Node, list: &List) -> Sign {
        let mut may_vary = false;
        list.for_each_expr(&mut |expr| may_vary |= varies(expr));
        let is_folded_alike = || self.is_written_out(node) && constants(list).is_some();
        let is_negative = |number: &&Int| **number < Int::ZERO;
        match self.sign(node) {
            // A member may unroll other loops than the one game does, and so fold other lists.
            // So may a file that is not read as written.
            Sign::Constant
                if may_vary || (self.is_family() || self.keeps_loops()) && !is_folded_alike() =>
            {
                let list = if let [Piece::Set(inner)] = &list.0[..] { inner } else { list };
                let all_natural =
                    list.items().is_some_and(|items| items.into_iter().all(is_natural));
                if all_natural { Sign::Natural } else { Sign::Varying }
            }
            Sign::Constant if constants(list).is_some_and(|all| all.iter().any(is_negative)) => {
                Sign::Signed
            }
            Sign::Constant => Sign::Natural,
            sign => sign,
        }
    }

    /// Whether it has no loop, not even in a function or a `def`.
    fn is_written_out(&self, node: &Node) -> bool {
        let may_loop = match &node.form {
            Form::Name(Name { meaning: Meaning::Global(index), .. }) => {
                !matches!(self.scope.globals[*index].role, Role::Parameter(_))
            }
            form => matches!(form, Form::Name(_) | Form::Call(..) | Form::Each(..)),
        };
        !may_loop && node.children().into_iter().all(|child| self.is_written_out(child))
    }

    pub(super) fn sign(&self, node: &Node) -> Sign {
        if self.is_constant(node) { Sign::Constant } else { self.minus(node) }
    }

    fn is_constant(&self, node: &Node) -> bool {
        let is_open = matches!(&node.form, Form::Name(name) | Form::Call(name, _)
            if self.sign_of(name) != Sign::Constant);
        !is_open && node.children().into_iter().all(|child| self.is_constant(child))
    }

    /// Whether it is `Signed`, or else `Varying`, or else `Natural`.
    fn minus(&self, node: &Node) -> Sign {
        let own = match &node.form {
            Form::Call(name, arguments) if is_never_negative(name, arguments) => {
                return Sign::Natural;
            }
            // An end such as -1 is a place, and no element.
            Form::Slice(list, _) => return self.minus(list),
            Form::Name(name) | Form::Call(name, _) => self.sign_of(name),
            Form::Negative(_) => Sign::Signed,
            _ => Sign::Natural,
        };
        let inner = node.children().into_iter().map(|child| self.minus(child));
        inner.chain([own, Sign::Natural]).max().unwrap_or(own)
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

/// Whether what is a constant in each member of a family is not the same in all.
fn varies(constant: &Expr) -> bool {
    constant.contains(|term| matches!(term, Term::Coord(_)))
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
