//! Condition 1: play ends, because every move lowers a measure.

use grundy_base::{Int, Result};
use grundy_language::{Compare, Expr, Term};

use super::{Obligation, Theory};
use crate::logic::{FALSE, Formula};
use crate::translate::{Linear, MoveCase, Value, beyond};

impl Theory<'_> {
    /// The measure of a position in any arrangement, with its definedness conditions left in the translator.
    pub fn measure_of(&mut self, measure: &[Expr], position: &[Linear]) -> Result<Vec<Value>> {
        let (tuple, mut values, mut conditions) = (self.tuple(), Vec::new(), Vec::new());
        for expr in measure {
            // Equal numbers come out as equal combinations, so most symmetry shows at once.
            let (plain, mut symmetric) = (self.component(expr, &tuple)?, true);
            for image in self.generators(&tuple) {
                symmetric &= self.component(expr, &image)? == plain;
            }
            let read =
                if symmetric { position.to_vec() } else { self.translator.ascending(position) };
            values.push(self.component(expr, &read)?);
            conditions.append(&mut self.translator.definedness);
        }
        self.translator.definedness = conditions;
        Ok(values)
    }

    /// A measure may not lean on the solution that it is to justify.
    fn component(&mut self, expr: &Expr, tuple: &[Linear]) -> Result<Value> {
        if expr.contains(Term::is_about_play) {
            return Err(beyond("a measure may not speak of values or options", expr.span()));
        }
        self.translator.begin(tuple);
        self.translator.value(expr)
    }

    /// Says that `after` is not lexicographically below `before`. One expression may come out as
    /// a place before a move and as a plain number after it.
    pub(super) fn does_not_fall(
        &mut self,
        measure: &[Expr],
        before: &[Value],
        after: &[Value],
    ) -> Result<Vec<Formula>> {
        let t = &mut self.translator;
        let (mut tied, mut parts) = (Vec::new(), Vec::new());
        for ((before, after), expr) in before.iter().zip(after).zip(measure) {
            let less = t.compare(Compare::Less, after, before, expr.span())?;
            let falls_here = t.logic.and(tied.iter().copied().chain([less]));
            parts.push(t.logic.not(falls_here));
            tied.push(t.compare(Compare::Equal, after, before, expr.span())?);
        }
        Ok(parts)
    }

    /// For each part of each move: the index of the move, the part, and a formula that says that
    /// the move is possible and does not lower the measure. Its binders are free.
    pub fn rises(&mut self, measure: &[Expr]) -> Result<Vec<(usize, Vec<Linear>, Formula)>> {
        let (before, position) = (self.measure_of(measure, &self.tuple())?, self.is_position());
        let mut rises = Vec::new();
        for MoveCase { index, branches, .. } in &*self.cases() {
            for branch in branches {
                let is_move = self.is_move(branch);
                for (present, part) in &branch.parts {
                    let after = self.measure_of(measure, part)?;
                    let stays = self.does_not_fall(measure, &before, &after)?;
                    let (first, rest) = stays.split_at(stays.len().min(1));
                    let violation =
                        [first, &branch.scope.guards, &[*present], rest, &[position, is_move]]
                            .concat();
                    rises.push((*index, part.clone(), self.translator.logic.and(violation)));
                }
            }
        }
        Ok(rises)
    }

    pub(super) fn termination(&mut self, measure: &[Expr]) -> Result<Vec<Obligation>> {
        let (numbers, position) = (self.measure_of(measure, &self.tuple())?, self.is_position());
        // Where it is undefined, its formulas before and after a move need not agree.
        let mut obligations = Vec::from_iter(self.defined("measure", "the measure", position, &[]));
        let (t, zero) = (&mut self.translator, Value::from(Int::ZERO));
        let natural = (numbers.iter().zip(measure))
            .map(|(number, expr)| t.compare(Compare::GreaterEq, number, &zero, expr.span()))
            .collect::<Result<Vec<Formula>>>()?;
        let natural = t.logic.and(natural);
        let violation = t.logic.unless(position, natural);
        if violation != FALSE {
            let meaning = "the measure of a position consists of natural numbers";
            obligations.push(Obligation::new("measure_is_natural", meaning, violation));
        }
        let rises = self.rises(measure)?;
        for (index, family) in self.rules.moves.iter().enumerate() {
            let own = rises.iter().filter(|rise| rise.0 == index).map(|rise| rise.2);
            let name = format!("{}_lowers_the_measure", family.name);
            let meaning = format!("condition 1: move `{}` lowers the measure", family.name);
            obligations.push(Obligation::new(&name, &meaning, self.logic().or(own)));
        }
        Ok(obligations)
    }
}
