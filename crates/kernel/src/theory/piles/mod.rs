//! Any number of piles. A move touches a few, and the others are known by a summary.
//!
//! What is said of all moves is first-order in those piles and that summary. That some move exists
//! is shown by way of the piles that are of no use: docs/proofs.md has the argument. A formula
//! here may hold of summaries that no piles have, so a false obligation refutes nothing.

mod folds;
mod shares;
#[cfg(test)]
mod tests;
mod touches;
mod tracks;
mod usefulness;

use grundy_automata::Automaton;
use grundy_base::{Budget, Error, Int, Result};
use grundy_language::{Claim, Compare, Expr, Offer, Quantity, RuleFile, Term};

use super::{Obligation, Theory};
use crate::logic::{FALSE, Formula, TRUE, Var};
use crate::proof::{Kind, Measure, Summarised, read};
use crate::translate::{Assumed, Linear, beyond};
pub use folds::Growth;
use folds::{MAX_TOUCHED, Summary};
use touches::Touch;
pub use tracks::{Closure, Invariants};
use tracks::{Tracks, numbers};

/// The hints of a proof by summaries, ready for use.
#[derive(Clone)]
pub struct Summaries {
    written: Summarised,
    offer: Option<Offer>,
    measure: Measure,
    folds: Vec<Expr>,
    invariants: Vec<Automaton>,
}

impl Summaries {
    pub fn read(written: &Summarised, file: &RuleFile, budget: &Budget) -> Result<Self> {
        let offer = |claim| {
            let Claim { name, condition } = file.state(claim)?;
            Offer::of(Quantity::Grundy, &condition)
                .ok_or_else(|| Error::input(format!("claim `{name}` gives no solution")))
        };
        Ok(Self {
            offer: written
                .solution
                .iter()
                .map(offer)
                .collect::<Result<Vec<_>>>()?
                .into_iter()
                .reduce(Offer::or),
            measure: Measure::parse(file, written.measure.clone())?,
            folds: written
                .folds
                .iter()
                .map(|text| file.number("a fold", text))
                .collect::<Result<_>>()?,
            invariants: written
                .invariants
                .iter()
                .map(|own| read(own, budget))
                .collect::<Result<_>>()?,
            written: written.clone(),
        })
    }

    pub fn written(&self) -> &Summarised {
        &self.written
    }
}

impl<'a> Theory<'a> {
    pub(super) fn by_summaries(
        &mut self,
        claim: &Claim,
        hints: &Summaries,
    ) -> Result<Vec<Obligation>> {
        let mut given = hints.invariants.iter().cloned();
        let next = &mut |_: &mut Theory, _: &Closure| {
            given.next().ok_or_else(|| Error::input("the proof has too few invariants"))
        };
        let mut all = Vec::new();
        if hints.offer.is_some() {
            all.extend(self.termination_by_summaries(hints, next)?);
            all.extend(self.solution_by_summaries(hints, next)?);
        }
        all.extend(self.claim_by_summaries(claim, hints, next)?);
        Ok(all)
    }

    /// Condition 1.
    pub fn termination_by_summaries(
        &mut self,
        hints: &Summaries,
        invariants: &mut Invariants,
    ) -> Result<Vec<Obligation>> {
        let mut summary = self.summary();
        let (touches, components) = (summary.touches()?, hints.measure.components());
        if let Some(component) = components.iter().find(|own| own.contains(Term::is_about_play)) {
            return Err(beyond("a measure may not speak of values or options", component.span()));
        }
        let measure =
            components.iter().map(|own| summary.of_statement(own)).collect::<Result<Vec<_>>>()?;
        let mut tracks = Tracks::new(self, summary, "ending", invariants)?;
        // The solution's summary tells more, and shows that `legal` and the moves are defined.
        tracks.obligations.retain(|own| own.name != "ending_legal_is_defined");
        let (state, whole) = (numbers(&tracks.state()), tracks.whole.clone());
        let position = tracks.is_position(&state);

        tracks.begin(&whole, &[]);
        let t = &mut tracks.theory.translator;
        let before = measure.iter().map(|own| t.value(own)).collect::<Result<Vec<_>>>()?;
        let natural = before
            .iter()
            .zip(&measure)
            .map(|(own, expr)| t.compare(Compare::GreaterEq, own, &Int::ZERO.into(), expr.span()));
        let natural = natural.collect::<Result<Vec<_>>>()?;
        let natural = t.logic.and(natural);
        let violation = t.logic.unless(position, natural);
        tracks.demand_defined("measure", "the measure", position);
        tracks.demand(
            "measure_is_natural",
            "the measure of a position consists of natural numbers",
            violation,
        );

        for touch in &touches {
            let (is_touched, name) = (tracks.is_touched(touch)?, &touch.family.name);
            let rises = tracks.some_result(touch, &mut |tracks, coordinates, summary| {
                let is_move = tracks.is_position(&[coordinates, &numbers(summary)].concat());
                tracks.begin_at(coordinates, summary, &[]);
                let after = measure
                    .iter()
                    .map(|own| tracks.theory.translator.value(own))
                    .collect::<Result<Vec<_>>>()?;
                let stays = tracks.theory.does_not_fall(&measure, &before, &after)?;
                Ok(tracks.theory.logic().and(stays.into_iter().chain([is_move])))
            })?;
            let violation = tracks.theory.logic().and([is_touched, rises]);
            let meaning = format!("condition 1: move `{name}` lowers the measure");
            tracks.demand(&format!("{name}_lowers_the_measure"), &meaning, violation);
        }
        Ok(tracks.obligations)
    }

    /// Conditions 2 to 4, for the solution that the hints offer.
    pub fn solution_by_summaries(
        &mut self,
        hints: &Summaries,
        invariants: &mut Invariants,
    ) -> Result<Vec<Obligation>> {
        let (mut summary, offer) =
            (self.summary(), hints.offer.as_ref().expect("the hints offer a solution"));
        if offer.part.is_some() {
            summary.witnesses = MAX_TOUCHED;
        }
        hints.folds.iter().try_for_each(|fold| summary.of_statement(fold).map(drop))?;
        let offer = summary.of_offer(offer)?;
        let touches = summary.touches()?;
        let mut tracks = Tracks::new(self, summary, "solving", invariants)?;
        for touch in &touches {
            let (is_touched, name) = (tracks.is_touched(touch)?, &touch.family.name);
            tracks.some_result(touch, &mut |_, _, _| Ok(TRUE))?;
            tracks.demand_defined(&format!("move_{name}"), &format!("move `{name}`"), is_touched);
        }
        tracks.mex(&offer, &touches)?;
        Ok(tracks.obligations)
    }

    /// That a claim is defined and true, if the solution that the hints offer is right.
    pub fn claim_by_summaries(
        &mut self,
        claim: &Claim,
        hints: &Summaries,
        invariants: &mut Invariants,
    ) -> Result<Vec<Obligation>> {
        let mut summary = self.summary();
        hints.folds.iter().try_for_each(|fold| summary.of_statement(fold).map(drop))?;
        let offer = hints.offer.as_ref().map(|offer| summary.of_offer(offer)).transpose()?;
        let condition = summary.of_statement(&claim.condition)?;
        if offer.is_none() && condition.contains(Term::is_about_play) {
            return Err(Error::input(format!(
                "claim `{}` speaks of values, and there is no solution",
                claim.name
            )));
        }
        let mut tracks = Tracks::new(self, summary, "claim", invariants)?;
        let (position, whole) =
            (tracks.is_position(&numbers(&tracks.state())), tracks.whole.clone());
        tracks.begin(&whole, &[]);
        let value = offer.map(|offer| tracks.theory.offered(&offer)).transpose()?;
        tracks.theory.translator.defined.assumed =
            value.map(|(part, value)| Assumed::AtHand(part, value));
        tracks.begin(&whole, &[]);
        let holds = tracks.theory.translator.condition(&condition);
        tracks.theory.translator.defined.assumed = None;
        let (violation, what) =
            (tracks.theory.logic().unless(position, holds?), format!("claim `{}`", claim.name));
        tracks.demand_defined(&claim.name, &what, position);
        tracks.demand(&claim.name, &format!("{what} holds at every position"), violation);
        Ok(tracks.obligations)
    }

    /// The folds of the piles that a proof keeps track of, as they are written.
    pub fn folds_of(&self, claim: &Claim, hints: &Summaries) -> Result<Vec<String>> {
        let mut summary = self.summary();
        if let Some(offer) = &hints.offer {
            summary.of_offer(offer)?;
            summary.touches()?;
        }
        let legal = self.rules.legal.iter().map(|legal| &legal.condition);
        for expr in legal.chain([&claim.condition]).chain(&hints.folds) {
            summary.of_statement(expr)?;
        }
        Ok(summary.folds)
    }

    fn summary(&self) -> Summary<'a> {
        Summary::new(self.rules, self.rules.piles.as_ref().expect("the number of piles varies"))
    }
}

impl Summary<'_> {
    fn of_offer(&mut self, Offer { part, said, is_outcome }: &Offer) -> Result<Offer> {
        let part = part.as_ref().map(|part| self.of_statement(part)).transpose()?;
        Ok(Offer { part, said: self.of_statement(said)?, is_outcome: *is_outcome })
    }
}

impl Tracks<'_, '_> {
    fn mex(&mut self, offer: &Offer, touches: &[Touch]) -> Result<()> {
        let (state, whole) = (self.state(), self.whole.clone());
        let position = self.is_position(&numbers(&state));
        self.begin(&whole, &[]);
        let (part, value) = self.theory.offered(offer)?;
        let (kind, holds) = self.theory.is_the_value(&value, offer.said.span())?;
        self.demand_defined("solution", "the solution", position);
        let tracks = self.theory.value_tracks(kind).to_vec();
        let (domain, parameters) =
            (self.theory.logic().and([position, part]), [&state[..], &tracks].concat());
        let body = self.theory.logic().and([domain, holds]);
        let solution = self.define(
            "solution",
            "the position has the value, or is a P-position",
            &parameters,
            body,
        );
        let has_value = self.theory.logic().call(solution, &parameters);

        // The values that some option has to have.
        let mut owed = vec![if kind == Kind::Outcome {
            self.theory.logic().unless(domain, has_value)
        } else {
            let some = self.theory.logic().exists(&tracks, has_value);
            let violation = self.theory.logic().unless(domain, some);
            self.demand("some_value", "condition 2: every position has a value", violation);
            self.theory.is_smaller_value(solution, &state, kind)
        }];
        let reaches = &mut |own: &mut Self, coordinates: &[Linear], summary: &[_]| {
            Ok(own
                .theory
                .translator
                .apply(solution, &[coordinates, &numbers(summary), &numbers(&tracks)].concat()))
        };
        for touch in touches {
            let all = [self.is_touched(touch)?, has_value, self.some_result(touch, reaches)?];
            let (name, violation) = (&touch.family.name, self.theory.logic().and(all));
            let what =
                if kind == Kind::Outcome { "joins two P-positions" } else { "keeps the value" };
            self.demand(
                &format!("{name}_changes_the_value"),
                &format!("condition 3: move `{name}` never {what}"),
                violation,
            );
            if offer.part.is_some() {
                let (outside, reached) = (
                    self.theory.logic().unless(position, part),
                    self.is_reached(touch, has_value, &tracks)?,
                );
                owed.push(self.theory.logic().and([outside, reached]));
            }
        }
        let mut owed = self.theory.logic().or(owed);

        if self.theory.rules.is_misere() {
            // A position without options has the value 1, as if it had a move to the value 0.
            let is_move = &mut |own: &mut Self, coordinates: &[Linear], summary: &[_]| {
                Ok(own.is_position(&[coordinates, &numbers(summary)].concat()))
            };
            let is_zero = if kind == Kind::Outcome { TRUE } else { self.theory.value_is(kind, 0) };
            let mut may_move = FALSE;
            for touch in touches {
                let both = [self.is_touched(touch)?, self.some_result(touch, is_move)?];
                let (both, touched) =
                    (self.theory.logic().and(both), self.touched_vars(touch.piles));
                let some = self.theory.logic().exists(&touched, both);
                may_move = self.theory.logic().or([may_move, some]);
            }
            let logic = self.theory.logic();
            let (is_excused, is_lost) =
                (logic.unless(is_zero, may_move), logic.and([has_value, is_zero]));
            owed = logic.unless(owed, is_excused);
            let is_lost = logic.exists(&tracks, is_lost);
            let meaning = "under misère play a position without options has the value 1";
            self.demand_a_move(("the_end_has_value_1", meaning), is_lost, &[], touches, is_move)?;
        }
        let meaning = match (kind, &offer.part) {
            (_, Some(_)) => {
                "conditions 3 and 4: every value that a position in or beside the part owes belongs to some option"
            }
            (Kind::Outcome, None) => "condition 4: every other position has a move to a P-position",
            _ => "condition 4: every smaller value belongs to some option",
        };
        self.demand_a_move(("smaller_values_are_reached", meaning), owed, &tracks, touches, reaches)
    }

    /// Says that a case leads to the position from one of which `from` holds.
    fn is_reached(&mut self, touch: &Touch, from: Formula, value: &[Var]) -> Result<Formula> {
        let state = self.state();
        let option = Vec::from_iter(
            state.iter().map(|var| self.theory.logic().variable("option", var.anchor())),
        );
        let is_it = &mut |own: &mut Self, coordinates: &[Linear], summary: &[_]| {
            Ok(own.theory.are_equal(&option, &[coordinates, &numbers(summary)].concat()))
        };
        let all = [self.is_touched(touch)?, from, self.some_result(touch, is_it)?];
        let (all, earlier) =
            (self.theory.logic().and(all), [&state[..], &self.touched_vars(touch.piles)].concat());
        let body = self.theory.logic().exists(&earlier, all);
        let name = &touch.family.name;
        let meaning =
            format!("move `{name}` leads here from a position of the part with the value");
        let reached =
            self.define(&format!("{name}_comes_from"), &meaning, &[&option, value].concat(), body);
        Ok(self.theory.logic().call(reached, &[&state, value].concat()))
    }
}
