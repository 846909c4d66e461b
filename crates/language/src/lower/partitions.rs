//! `conjugate` and `divisors`, written out as loops, so that no engine or prover need know them.

use std::sync::Arc;

use grundy_base::{Error, Result, Span};

use super::Lowering;
use super::value::Value;
use crate::limits::MAX_COORDINATES;
use crate::syntax::ast::Node;
use crate::{Binary, Clause, Compare, Evaluator, Expr, Fold, List, Piece};
use crate::{Term, Unary};

impl Lowering {
    /// A list whose length belongs to it as that of an array does, whichever loops are unrolled.
    pub(super) fn array(&mut self, list: List, span: &Span) -> Result<Value> {
        let mut value = self.sequence(list, false, false, span)?;
        if let Value::List(sequence) = &mut value
            && let Some(sequence) = Arc::get_mut(sequence)
        {
            sequence.is_array = true;
        }
        Ok(value)
    }

    pub(super) fn conjugate(&mut self, arguments: &[Node], span: &Span) -> Result<Value> {
        let sequence = self.value(&arguments[0])?.sequence(&arguments[0].span)?;
        let parts = self.copy(&sequence, span)?;
        let room = match arguments.get(1) {
            Some(room) => Some(self.room(room)?),
            // In a member it may be an array, which is padded.
            None if self.is_family() && !sequence.is_array => {
                return Err(
                    Error::limit("the length of this conjugate may depend on a parameter").at(span)
                );
            }
            None => sequence.is_array.then_some(parts.0.len()),
        };
        let mut with_zero = parts.clone();
        with_zero.0.push(Piece::Item(Expr::constant(0, span)));
        let mut columns = self.build(Term::Fold(Fold::Max, with_zero.clone()), span)?;
        if !sequence.is_array {
            let least = self.build(Term::Fold(Fold::Min, with_zero), span)?;
            let negative = self.compare_with(&least, Compare::Less, 0)?;
            let message = "`conjugate` of a negative part is undefined".to_owned();
            columns = self.unless(negative, message, columns, span)?;
        }
        let Some(room) = room else {
            let var = self.fresh();
            let column = self.checked(Term::Var(var), span)?;
            let each = Clause::Range { var, low: Expr::constant(1, span), high: columns };
            let height = self.height(&parts, &column, span)?;
            let list = List(vec![Piece::For(vec![each], List::of([height]))]);
            return self.settled(list, span);
        };
        let heights = (1..=room).map(|k| self.height(&parts, &Expr::constant(k, span), span));
        let mut heights = heights.collect::<Result<Vec<_>>>()?;
        // A list with an element that may be undefined is always evaluated whole.
        let too_wide = self.compare_with(&columns, Compare::Greater, room)?;
        let message = format!("the conjugate does not fit: it has more than {room} parts");
        heights[0] = self.unless(too_wide, message, heights[0].clone(), span)?;
        self.array(List::of(heights), span)
    }

    fn room(&mut self, node: &Node) -> Result<usize> {
        let room = self.number(node)?.as_constant().and_then(|room| usize::try_from(room).ok());
        room.filter(|room| (1..=MAX_COORDINATES).contains(room)).ok_or_else(|| {
            let message = format!("this length must be a constant from 1 to {MAX_COORDINATES}");
            Error::input(message).at(&node.span)
        })
    }

    /// The number of parts that reach a column, counted from 1.
    fn height(&mut self, parts: &List, column: &Expr, span: &Span) -> Result<Expr> {
        let reaches = |this: &mut Self, part: &Expr| {
            this.build(Term::Compare(Compare::GreaterEq, part.clone(), column.clone()), span)
        };
        let list = if let Some(items) = parts.items() {
            List::of(items.into_iter().map(|part| reaches(self, part)).collect::<Result<Vec<_>>>()?)
        } else {
            let var = self.fresh();
            let part = self.checked(Term::Var(var), span)?;
            let each = Clause::In { var, list: parts.clone() };
            List(vec![Piece::For(vec![each], List::of([reaches(self, &part)?]))])
        };
        self.build(Term::Fold(Fold::Sum, list), span)
    }

    fn unless(&mut self, fault: Expr, message: String, value: Expr, span: &Span) -> Result<Expr> {
        let undefined = self.checked(Term::Undefined(message), span)?;
        self.build(Term::If(fault, undefined, value), span)
    }

    /// The set of d and n // d, for each divisor d up to the square root.
    pub(super) fn divisors(&mut self, argument: &Node, span: &Span) -> Result<Value> {
        let (n, var) = (self.number(argument)?, self.fresh());
        let high = self.build(Term::Unary(Unary::TrialBound, n.clone()), span)?;
        let divisor = self.checked(Term::Var(var), span)?;
        let rest = self.binary(Binary::Mod, n.clone(), divisor.clone(), span)?;
        let divides = self.compare_with(&rest, Compare::Equal, 0)?;
        let cofactor = self.binary(Binary::Div, n, divisor.clone(), span)?;
        let trial = Clause::Range { var, low: Expr::constant(1, span), high };
        let pairs = Piece::For(vec![trial, Clause::If(divides)], List::of([divisor, cofactor]));
        self.settled(List(vec![Piece::Set(List(vec![pairs]))]), span)
    }

    /// The value of a loop, worked out at once if it is short and needs nothing from outside.
    fn settled(&mut self, mut list: List, span: &Span) -> Result<Value> {
        let (mut is_closed, mut turns) = (true, 0usize);
        list.for_each_clause(&mut |clause| {
            if let Clause::Range { high, .. } = clause {
                let high = high.as_constant().and_then(|high| usize::try_from(high).ok());
                is_closed &= high.is_some();
                turns = turns.saturating_add(high.unwrap_or(0));
            }
        });
        if is_closed
            && (turns <= SHORT_LOOP || self.unroll_all)
            && let () = self.spend(turns, span)?
            && let Ok(numbers) = Evaluator::new(&[], &self.budget).list(&list)
        {
            list = List::of(numbers.into_iter().map(|number| Expr::constant(number, span)));
        }
        self.sequence(list, false, false, span)
    }
}

const SHORT_LOOP: usize = 1000;
