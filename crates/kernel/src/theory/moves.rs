//! The moves as formulas.

use grundy_language::{Binary, Case, Compare, Error, Int, Move, Quantity, Result, Term};

use super::{Obligation, Theory};
use crate::Kind;
use crate::logic::{Body, Formula, Predicate, TRUE, Var};
use crate::translate::{Linear, Scope, Translator, Value, beyond};

/// The options of a position are a union over arrangements, of which there may be this many.
const MAX_ARRANGEMENTS: usize = 5040;

/// For every way to meet the scope, a sum that is an option if its parts are positions.
#[derive(Clone)]
pub struct Branch {
    pub scope: Scope,
    /// Each with the condition under which it is there.
    pub parts: Vec<(Formula, Vec<Linear>)>,
}

impl<'a> Theory<'a> {
    /// Translates the moves. The obligations are that they are defined.
    pub fn define_moves(&mut self) -> Result<Vec<Obligation>> {
        let (mut all, mut obligations) = (Vec::new(), Vec::new());
        for family in &self.rules.moves {
            let mut cases = Vec::new();
            for case in &family.cases {
                self.translator.begin(&self.tuple());
                cases.push(branches(&mut self.translator, family, case)?);
                let (name, what) =
                    (format!("move_{}", family.name), format!("move `{}`", family.name));
                let position = self.is_position();
                obligations.extend(self.defined(&name, &what, position, &[]));
            }
            all.push(cases);
        }
        self.branches = all;
        Ok(obligations)
    }

    /// Each case, with the index of its move and its branches.
    pub fn cases(&self) -> Vec<(usize, &'a Case, Vec<Branch>)> {
        assert_eq!(self.branches.len(), self.rules.moves.len(), "the moves are defined first");
        let families = self.rules.moves.iter().zip(&self.branches).enumerate();
        let cases = families.flat_map(|(index, (family, branches))| {
            family
                .cases
                .iter()
                .zip(branches)
                .map(move |(case, branches)| (index, case, branches.clone()))
        });
        cases.collect()
    }

    /// Says that the parts of a branch are positions.
    pub fn is_move(&mut self, branch: &Branch) -> Formula {
        let t = &mut self.translator;
        let admitted = branch.parts.iter().map(|(present, part)| {
            let is_position = t.is_position(part);
            let spoils = t.logic.unless(*present, is_position);
            t.logic.not(spoils)
        });
        let admitted: Vec<Formula> = admitted.collect();
        t.logic.and(admitted)
    }

    /// Says that a branch is a move, to an option whose value is `self.value`; for a solution of
    /// outcomes, to a P-position. The solution holds only of positions.
    pub fn reaches(&mut self, family: &Move, branch: &Branch) -> Result<Formula> {
        let (solution, kind) = self.translator.solution.expect("a solution is defined first");
        let value = Linear::from(self.value);
        if let [(TRUE, part)] = &branch.parts[..] {
            let value = (kind != Kind::Outcome).then_some(value);
            return Ok(self
                .translator
                .apply(solution, &part.iter().cloned().chain(value).collect::<Vec<_>>()));
        }
        let reason = match kind {
            _ if self.quantity == Quantity::Remoteness => {
                "the remoteness of a sum does not follow from its parts"
            }
            _ if self.is_misere() => "misère values do not add",
            Kind::Outcome => {
                "outcomes do not add, so a game with `plus` needs a claim of the form `grundy == E`"
            }
            Kind::Place => "no automaton takes the xor of two places of digits",
            Kind::Value => "",
        };
        if !reason.is_empty() {
            return Err(beyond(reason, &family.span));
        }
        let (is_move, span) = (self.is_move(branch), &family.span);
        let (t, mut total) = (&mut self.translator, Value::from(Int::ZERO));
        for (present, part) in &branch.parts {
            let (own, absent) =
                (t.grundy(part, span)?.number(span)?.clone(), t.logic.not(*present));
            let own = t.choose(vec![(*present, own), (absent, Linear::default())]);
            total = t.binary(Binary::Xor, &total, &own.into(), span)?;
        }
        let equal = t.compare(Compare::Equal, &total, &value.into(), span)?;
        Ok(t.logic.and([equal, is_move]))
    }

    /// For each case, a predicate that says that `body` holds of one of its moves from the
    /// arrangement given.
    pub(super) fn for_some_move(
        &mut self,
        name: &str,
        meaning: &str,
        parameters: &[Var],
        body: impl Fn(&mut Self, &Move, &Branch) -> Result<Formula>,
    ) -> Result<Vec<Predicate>> {
        let mut predicates = Vec::new();
        for (index, _, branches) in self.cases() {
            let (family, mut ways) = (&self.rules.moves[index], Vec::new());
            for branch in &branches {
                let holds = body(self, family, branch)?;
                ways.push(self.translator.somewhere(&branch.scope, holds));
            }
            let (name, meaning) =
                (format!("{}_{name}", family.name), format!("move `{}` {meaning}", family.name));
            let body = Body::Formula(self.translator.logic.or(ways));
            predicates.push(self.translator.logic.define(&name, &meaning, parameters, body));
        }
        Ok(predicates)
    }

    /// The predicates of [`Theory::for_some_move`], on each arrangement that their case can tell
    /// from the others.
    pub(super) fn on_all_arrangements(&mut self, predicates: &[Predicate]) -> Result<Vec<Formula>> {
        let mut calls = Vec::new();
        for ((index, case, _), &predicate) in self.cases().into_iter().zip(predicates) {
            let logic = &mut self.translator.logic;
            let rest = logic.definition(predicate).parameters[self.coordinates.len()..].to_vec();
            let complete =
                self.rules.for_each_arrangement(case, &self.coordinates, &mut |arranged| {
                    calls.push(logic.call(predicate, &[arranged, &rest].concat()));
                    Ok(calls.len() <= MAX_ARRANGEMENTS)
                })?;
            if !complete {
                let reason =
                    format!("the moves apply in more than {MAX_ARRANGEMENTS} different ways");
                return Err(Error::limit(reason).at(&self.rules.moves[index].span));
            }
        }
        Ok(calls)
    }
}

fn branches(t: &mut Translator, family: &Move, case: &Case) -> Result<Vec<Branch>> {
    for clause in case.clauses.iter().chain(case.parts.iter().flat_map(|part| &part.clauses)) {
        clause.for_each_expr(&mut |expr| t.look_for_shifts(expr));
    }
    for (index, value) in case.parts.iter().flat_map(|part| part.coordinates.iter().enumerate()) {
        t.look_for_shifts(value);
        value.walk(&mut |expr| {
            if let Term::Var(var) = expr.term() {
                t.anchors.entry(*var).or_insert(index);
            }
        });
    }
    let mut branches = Vec::new();
    t.each(&case.clauses, false, &mut |t| {
        let (mark, mut parts) = (t.mark(), Vec::new());
        for part in &case.parts {
            t.each(&part.clauses, true, &mut |t| {
                let Scope { vars, guards } = t.scope_since(mark);
                if !vars.is_empty() {
                    return Err(beyond(
                        "no automaton follows a sum with any number of parts",
                        &family.span,
                    ));
                }
                let tuple =
                    part.coordinates.iter().map(|value| t.number(value)).collect::<Result<_>>()?;
                parts.push((t.logic.and(guards), tuple));
                Ok(())
            })?;
        }
        branches.push(Branch { scope: t.scope_since(0), parts });
        Ok(())
    })?;
    Ok(branches)
}
