//! The moves, and what they lead to.

use std::sync::Arc;

use grundy_base::{Error, Int, Result};
use grundy_language::{Binary, Compare, Move, Quantity};

use super::{Obligation, Theory};
use crate::logic::{Body, Formula, Predicate, TRUE, Var};
use crate::proof::Kind;
use crate::translate::{Adopted, Branch, Linear, MoveCase, Value, beyond};

/// The options of a position are a union over arrangements, of which there may be this many.
const MAX_ARRANGEMENTS: usize = 5040;

impl<'a> Theory<'a> {
    /// Translates the moves. The obligations are that they are defined.
    pub(super) fn define_moves(&mut self) -> Result<Vec<Obligation>> {
        let (mut cases, mut obligations) = (Vec::new(), Vec::new());
        for (index, family) in self.rules.moves.iter().enumerate() {
            let (name, what) = (format!("move_{}", family.name), format!("move `{}`", family.name));
            for case in &family.cases {
                self.translator.begin(&self.tuple());
                let branches = self.translator.case_branches(family, case)?;
                cases.push(MoveCase { index, case, branches });
                let position = self.is_position();
                obligations.extend(self.defined(&name, &what, position, &[]));
            }
        }
        self.translator.defined.moves = Some(cases.into());
        Ok(obligations)
    }

    pub fn cases(&self) -> Arc<[MoveCase<'a>]> {
        self.translator.defined.moves.clone().expect("the moves are defined first")
    }

    /// Says that the parts of a branch are positions.
    pub fn is_move(&mut self, branch: &Branch) -> Formula {
        self.all_parts_meet(
            self.translator.defined.position.expect("positions are defined first"),
            branch,
        )
    }

    pub(super) fn all_parts_meet(&mut self, predicate: Predicate, branch: &Branch) -> Formula {
        let t = &mut self.translator;
        let admitted = branch.parts.iter().map(|(present, part)| {
            let meets = t.apply(predicate, part);
            let spoils = t.logic.unless(*present, meets);
            t.logic.not(spoils)
        });
        let admitted: Vec<Formula> = admitted.collect();
        t.logic.and(admitted)
    }

    /// Says that a branch is a move, to an option whose value is `self.value`; for a solution of
    /// outcomes, to a P-position. The solution holds only of positions.
    pub fn reaches(
        &mut self,
        solution: Adopted,
        family: &Move,
        branch: &Branch,
    ) -> Result<Formula> {
        let Adopted { quantity, predicate, kind, .. } = solution;
        if let [(TRUE, part)] = &branch.parts[..] {
            let value = self.value_tracks(kind).iter().map(|&var| var.into());
            let arguments = Vec::from_iter(part.iter().cloned().chain(value));
            return Ok(self.translator.apply(predicate, &arguments));
        }
        let reason = match kind {
            _ if quantity == Quantity::Remoteness => {
                "the remoteness of a sum does not follow from its parts"
            }
            _ if self.is_misere(quantity) => "misère values do not add",
            Kind::Outcome => {
                "outcomes do not add, so a game with `plus` needs a claim of the form `grundy == E`"
            }
            Kind::Place => "no automaton takes the xor of two places of digits",
            Kind::Divided => "no automaton takes the xor of two multiples of a parameter",
            Kind::Value => "",
        };
        if !reason.is_empty() {
            return Err(beyond(reason, &family.span));
        }
        let (is_move, span) = (self.is_move(branch), &family.span);
        let (t, mut total) = (&mut self.translator, Value::from(Int::ZERO));
        for (present, part) in &branch.parts {
            let (own, absent) =
                (t.solved(quantity, part, span)?.number(span)?.clone(), t.logic.not(*present));
            let own = t.choose(vec![(*present, own), (absent, Linear::default())]);
            total = t.binary(Binary::Xor, &total, &own.into(), span)?;
        }
        let equal = t.compare(Compare::Equal, &total, &self.value[0].into(), span)?;
        let is_solved = solution.part.map_or(TRUE, |part| self.all_parts_meet(part, branch));
        Ok(self.logic().and([equal, is_move, is_solved]))
    }

    /// For each case, a predicate that says that one of its moves [reaches](Theory::reaches) the value.
    pub(super) fn some_move_reaches(
        &mut self,
        solution: Adopted,
        meaning: &str,
    ) -> Result<Vec<Predicate>> {
        let parameters = self.parameters(solution.kind);
        self.for_some_move("reaches", meaning, &parameters, |theory, family, branch| {
            theory.reaches(solution, family, branch)
        })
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
        for MoveCase { index, branches, .. } in &*self.cases() {
            let (family, mut ways) = (&self.rules.moves[*index], Vec::new());
            for branch in branches {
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
        for (MoveCase { index, case, .. }, &predicate) in self.cases().iter().zip(predicates) {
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
                return Err(Error::limit(reason).at(&self.rules.moves[*index].span));
            }
        }
        Ok(calls)
    }
}
