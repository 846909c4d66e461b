//! `list[start:stop:step]`, as in Python.

use grundy_base::{Error, Int, Result, Span};

use super::Lowering;
use super::fold::truth;
use super::lists::length;
use super::value::Value;
use crate::definedness::is_total_list;
use crate::syntax::ast::Node;
use crate::{Binary, Clause, Compare, Expr, Fold, List, Piece, Term};

/// The places of a list that a slice takes, counted in the direction of its step. They are those
/// from `first` on and below `end` that are a multiple of `stride` apart.
struct Places {
    first: Expr,
    end: Expr,
    stride: Int,
}

impl Lowering {
    pub(super) fn slice(
        &mut self,
        node: &Node,
        [start, stop, step]: &[Option<Node>; 3],
        span: &Span,
    ) -> Result<Value> {
        let sequence = self.value(node)?.sequence(&node.span)?;
        let (list, step) = (self.copy(&sequence, span)?, self.step(step.as_ref())?);
        let (known, is_reversed) = (length(&list), step < Int::ZERO);
        let all =
            known.map_or_else(|| Term::Fold(Fold::Len, list.clone()), |n| Term::Const(n.into()));
        let all = self.build(all, span)?;
        let mut place = |end: &Option<Node>| {
            end.as_ref().map(|end| self.place(end, &all, is_reversed)).transpose()
        };
        let places = Places {
            first: place(start)?.unwrap_or_else(|| Expr::constant(0, span)),
            end: place(stop)?.unwrap_or_else(|| all.clone()),
            stride: if is_reversed { -step } else { step },
        };
        let taken = match self.known_slice(&list, &places, is_reversed, span)? {
            Some(items) => List::of(items),
            None => {
                let var = self.fresh();
                let place = self.checked(Term::Var(var), span)?;
                let high = self.binary(Binary::Sub, all, Expr::constant(1, span), span)?;
                let is_taken = Clause::If(self.takes(&places, &place, span)?);
                let index = if is_reversed {
                    self.binary(Binary::Sub, high.clone(), place, span)?
                } else {
                    place
                };
                let each = Clause::Range { var, low: Expr::constant(0, span), high };
                let element = self.checked(Term::Index(list, index), span)?;
                List(vec![Piece::For(vec![each, is_taken], List::of([element]))])
            }
        };
        self.sequence(taken, sequence.conditions, false, span)
    }

    fn step(&mut self, node: Option<&Node>) -> Result<Int> {
        let Some(node) = node else { return Ok(Int::ONE) };
        let step = self.number(node)?.as_constant().filter(|step| !step.is_zero()).cloned();
        step.ok_or_else(|| {
            Error::input("the step of a slice must be a constant other than 0").at(&node.span)
        })
    }

    /// An end of a slice as one of its [`Places`]. A negative one counts back from the `length`.
    fn place(&mut self, node: &Node, length: &Expr, is_reversed: bool) -> Result<Expr> {
        let (end, span) = (self.number(node)?, &node.span);
        let is_negative = self.compare_with(&end, Compare::Less, 0)?;
        let from_the_back = self.binary(Binary::Add, length.clone(), end.clone(), span)?;
        let mut place = self.build(Term::If(is_negative, from_the_back, end), span)?;
        if is_reversed {
            let last = self.binary(Binary::Sub, length.clone(), Expr::constant(1, span), span)?;
            place = self.binary(Binary::Sub, last, place, span)?;
        }
        self.build(Term::Fold(Fold::Max, List::of([place, Expr::constant(0, span)])), span)
    }

    fn takes(&mut self, places: &Places, place: &Expr, span: &Span) -> Result<Expr> {
        let Places { first, end, stride } = places;
        let mut conditions = vec![
            self.build(Term::Compare(Compare::LessEq, first.clone(), place.clone()), span)?,
            self.build(Term::Compare(Compare::Less, place.clone(), end.clone()), span)?,
        ];
        if !stride.is_one() {
            let gap = self.binary(Binary::Sub, place.clone(), first.clone(), span)?;
            let rest = self.binary(Binary::Mod, gap, Expr::constant(stride.clone(), span), span)?;
            conditions.push(self.compare_with(&rest, Compare::Equal, 0)?);
        }
        self.build(Term::Fold(Fold::All, List::of(conditions)), span)
    }

    /// The elements, if it is known in advance which they are.
    fn known_slice(
        &mut self,
        list: &List,
        places: &Places,
        is_reversed: bool,
        span: &Span,
    ) -> Result<Option<Vec<Expr>>> {
        let Some(items) = self.items(list, span)? else { return Ok(None) };
        let (is_total, mut taken) = (is_total_list(list), Vec::new());
        for place in 0..items.len() {
            let index = if is_reversed { items.len() - 1 - place } else { place };
            match truth(&self.takes(places, &Expr::constant(place, span), span)?) {
                None => return Ok(None),
                Some(false) => {}
                Some(true) if is_total => taken.push(items[index].clone()),
                // As with an index, the whole list is evaluated.
                Some(true) => {
                    self.spend(items.len(), span)?;
                    taken.push(
                        self.checked(Term::Index(list.clone(), Expr::constant(index, span)), span)?,
                    );
                }
            }
        }
        Ok(Some(taken))
    }
}
