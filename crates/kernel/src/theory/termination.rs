//! Condition 1: play ends, because every move lowers a measure.

use grundy_language::{Compare, Expr, Int, Result, Term};

use super::{Obligation, Theory};
use crate::logic::{FALSE, Formula};
use crate::translate::{Linear, Value, beyond};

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
    fn does_not_fall(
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
    fn rises(&mut self, measure: &[Expr]) -> Result<Vec<(usize, Vec<Linear>, Formula)>> {
        let (before, position) = (self.measure_of(measure, &self.tuple())?, self.is_position());
        let mut rises = Vec::new();
        for (index, _, branches) in self.cases() {
            for branch in &branches {
                let is_move = self.is_move(branch);
                for (present, part) in &branch.parts {
                    let after = self.measure_of(measure, part)?;
                    let stays = self.does_not_fall(measure, &before, &after)?;
                    let (first, rest) = stays.split_at(stays.len().min(1));
                    let violation =
                        [first, &branch.scope.guards, &[*present], rest, &[position, is_move]]
                            .concat();
                    rises.push((index, part.clone(), self.translator.logic.and(violation)));
                }
            }
        }
        Ok(rises)
    }

    pub fn termination(&mut self, measure: &[Expr]) -> Result<Vec<Obligation>> {
        let (numbers, position) = (self.measure_of(measure, &self.tuple())?, self.is_position());
        // Where it is undefined, its formulas before and after a move need not agree.
        let mut obligations = self.defined("measure", "the measure", position, &[]);
        let (t, zero) = (&mut self.translator, Value::from(Int::ZERO));
        let natural = (numbers.iter().zip(measure))
            .map(|(number, expr)| t.compare(Compare::GreaterEq, number, &zero, expr.span()))
            .collect::<Result<Vec<Formula>>>()?;
        let natural = t.logic.and(natural);
        let violation = t.logic.unless(position, natural);
        if violation != FALSE {
            obligations.push(Obligation::new(
                "measure_is_natural",
                "the measure of a position consists of natural numbers",
                violation,
            ));
        }
        let rises = self.rises(measure)?;
        for (index, family) in self.rules.moves.iter().enumerate() {
            let violation = self
                .translator
                .logic
                .or(rises.iter().filter(|rise| rise.0 == index).map(|rise| rise.2));
            let meaning = format!("condition 1: move `{}` lowers the measure", family.name);
            obligations.push(Obligation::new(
                &format!("{}_lowers_the_measure", family.name),
                &meaning,
                violation,
            ));
        }
        Ok(obligations)
    }

    /// A move that does not lower the measure: its index, and the positions before and after it,
    /// in ascending form.
    pub fn rising_move(&mut self, measure: &[Expr]) -> Result<Option<(usize, [Vec<Int>; 2])>> {
        for (index, part, rise) in self.rises(measure)? {
            if !self.decider.is_satisfiable(&self.translator.logic, rise)? {
                continue;
            }
            let before = self
                .decider
                .least(&self.translator.logic, rise, &self.coordinates)?
                .unwrap_or_default();
            let mut fixed = self.fix(rise, &self.tuple(), &before);
            let mut after = Vec::new();
            for number in &part {
                after.push(self.least_value(fixed, number)?.unwrap_or_default());
                fixed = self.fix(fixed, std::slice::from_ref(number), &after[after.len() - 1..]);
            }
            let mut ends = [before, after];
            ends.iter_mut().for_each(|position| self.rules.sort(position));
            return Ok(Some((index, ends)));
        }
        Ok(None)
    }

    /// `formula`, with some numbers held at given values.
    pub fn fix(&mut self, formula: Formula, numbers: &[Linear], values: &[Int]) -> Formula {
        let t = &mut self.translator;
        let equal = |(number, value): (&Linear, &Int)| {
            t.compare_numbers(Compare::Equal, number, &Linear::constant(value.clone()))
        };
        let equal: Vec<Formula> = numbers.iter().zip(values).map(equal).collect();
        t.logic.and([formula].into_iter().chain(equal))
    }

    /// The least natural value that `number` takes where `formula` holds.
    pub fn least_value(&mut self, formula: Formula, number: &Linear) -> Result<Option<Int>> {
        let t = &mut self.translator;
        let var = t.logic.variable("least", number.anchor());
        let equal = t.compare_numbers(Compare::Equal, &var.into(), number);
        let both = t.logic.and([formula, equal]);
        Ok(self.decider.least(&t.logic, both, &[var])?.and_then(|mut values| values.pop()))
    }
}
