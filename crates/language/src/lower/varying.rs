//! What is lowered differently in a family as one game, where some parameters are coordinates.

use grundy_base::{Error, Result, Span};

use super::Lowering;
use super::resolve::Context;
use super::scope::{Coordinates, Role};
use super::value::Value;
use crate::syntax::ast::{Name, Node};
use crate::{Clause, Compare, Expr, Fold, List, Piece, Piles, Term};

impl Lowering {
    pub(super) fn is_family(&self) -> bool {
        !self.scope.varying.is_empty()
    }

    /// The parameters with which every position of the one game begins.
    pub(super) fn varying(&self, span: &Span) -> Vec<Expr> {
        (0..self.scope.varying.len()).map(|index| Expr::coordinate(index, span)).collect()
    }

    /// The value of what is a constant in each member, if it is not the same in all.
    pub(super) fn varying_value(&mut self, node: &mut Node) -> Result<Option<Value>> {
        if !self.is_family() {
            return Ok(None);
        }
        self.scope.resolve(node, Context::Rules)?;
        let value = self.value(node)?;
        let (whole, varying) = (length(value.elements(), &node.span), self.scope.varying.len());
        if whole.contains(|term| matches!(term, Term::Coord(index) if *index >= varying)) {
            return Err(Error::input("this must not depend on the position").at(&node.span));
        }
        Ok(whole.contains(|term| matches!(term, Term::Coord(_))).then_some(value))
    }

    /// Declares a parameter, if it varies or follows one that does. The condition is then one that
    /// is undefined where the parameter is: such a member is no game, even if nothing uses it.
    pub(super) fn varying_parameter(
        &mut self,
        name: &Name,
        default: &mut Node,
    ) -> Result<Option<Expr>> {
        let value = match self.scope.varying.iter().position(|own| *own == name.text) {
            Some(index) => Value::Number(Expr::coordinate(index, &name.span)),
            None if let Some(value) = self.varying_value(default)? => value,
            None => return Ok(None),
        };
        let (elements, var) = (value.elements(), self.fresh());
        self.scope.declare(name, Role::Parameter(value))?;
        let each = vec![Clause::In { var, list: elements }];
        let evaluated = Piece::For(each, List::of([Expr::constant(1, &name.span)]));
        Ok(Some(Expr::new(Term::Fold(Fold::All, List(vec![evaluated])), default.span.clone())))
    }

    /// Declares the array whose length varies. The conditions say that it has that length.
    pub(super) fn piles(&mut self, name: &Name, length: Expr, span: &Span) -> Result<[Expr; 2]> {
        if self.scope.piles.is_some() {
            return Err(Error::limit("only one array can have a length that varies").at(span));
        }
        let var = self.fresh();
        let array = List(vec![Piece::Bound(Expr::new(Term::Var(var), name.span.clone()))]);
        let value = self.sequence(array.clone(), false, false, span)?;
        let coordinates = Coordinates { first: self.scope.dimension, length: 0, is_array: true };
        self.scope.declare(name, Role::Coordinates(coordinates, value))?;

        let one = Expr::constant(1, span);
        let too_short = Expr::undefined("an array needs a length of at least 1", span);
        let conditions = [
            length.compare(Compare::GreaterEq, &one).choose(&one, &too_short),
            self::length(array, span).compare(Compare::Equal, &length),
        ];
        let (name, span) = (name.text.clone(), span.clone());
        self.scope.piles =
            Some(Piles { name, var, length, is_unordered: false, divisor: None, span });
        Ok(conditions)
    }

    /// Refuses `what` in a family whose members have different numbers of coordinates.
    pub(super) fn refuse_with_piles(&self, what: &str, span: &Span) -> Result<()> {
        match self.scope.piles {
            Some(_) => Err(Error::limit(format!("no summary of the piles covers {what}")).at(span)),
            None => Ok(()),
        }
    }

    /// Lowers what the rest of the file does not depend on, so that an error spoils nothing else.
    pub(super) fn apart<T>(&mut self, lower: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let result = lower(self);
        (self.locals, self.signs, self.copies) = (Vec::new(), Vec::new(), 1);
        result
    }
}

fn length(list: List, span: &Span) -> Expr {
    Expr::new(Term::Fold(Fold::Len, list), span.clone())
}
