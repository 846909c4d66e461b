//! What automata say of the formulas of a theory, and how automata pass between theories.

use grundy_automata::{Automaton, Track};
use grundy_base::{Error, ErrorKind, Int, Result};
use grundy_language::Evaluator;

use super::{Obligation, Theory};
use crate::decide::tracks;
use crate::logic::{Body, Formula, Var};
use crate::proof::{Kind, too_many_tracks};
use crate::translate::DefinednessCondition;

impl Theory<'_> {
    pub fn is_satisfiable(&mut self, formula: Formula) -> Result<bool> {
        self.decider
            .run(|builder| Ok(!builder.automaton(&self.translator.logic, formula)?.is_empty()))
    }

    /// Values for `vars` with which the formula can hold: of those with the least largest one,
    /// the lexicographically least.
    pub fn least(&mut self, formula: Formula, vars: &[Var]) -> Result<Option<Vec<Int>>> {
        self.decider.run(|builder| {
            let whole = builder.automaton(&self.translator.logic, formula)?;
            if whole.is_empty() {
                return Ok(None);
            }
            let wanted = tracks(vars);
            let others: Vec<Track> =
                whole.tracks().iter().copied().filter(|t| !wanted.contains(t)).collect();
            let shadow = builder.context.exists(&whole, &others)?;
            Ok(builder.context.least(&shadow, &wanted)?.map(integers))
        })
    }

    /// Up to `limit` tuples for `free` that meet the formula; `fixed` gives its other variables.
    pub fn solutions(
        &mut self,
        formula: Formula,
        fixed: &[(Var, Int)],
        free: &[Var],
        limit: usize,
    ) -> Result<Vec<Vec<Int>>> {
        let natural = |(var, value): &(Var, Int)| Some((var.0, value.clone().try_into().ok()?));
        let Some(fixed) = fixed.iter().map(natural).collect::<Option<Vec<_>>>() else {
            return Ok(Vec::new());
        };
        self.decider.run(|builder| {
            let automaton = builder.automaton(&self.translator.logic, formula)?;
            // The search takes as long in either order, so it gets no turns.
            builder.context.set_work_limit(u64::MAX);
            let found = builder.context.solutions(&automaton, &fixed, &tracks(free), limit)?;
            Ok(found.into_iter().map(integers).collect())
        })
    }

    /// The work of the automata so far, which is the same on every run.
    pub fn work(&self) -> u64 {
        self.decider.work()
    }

    /// Gives up after so much more work.
    pub fn allow(&mut self, work: u64) {
        self.decider.most = self.work().saturating_add(work);
    }

    /// The index of the first obligation that does not hold.
    pub fn first_broken(&mut self, obligations: &[Obligation]) -> Result<Option<usize>> {
        for (index, Obligation { violation, meaning, .. }) in obligations.iter().enumerate() {
            let broken = self.is_satisfiable(*violation)?;
            self.budget.note(|| format!("{}: {meaning}", if broken { "false" } else { "shown" }));
            if broken {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    /// Turns a false obligation that something is defined into the error that evaluation meets.
    pub fn refuse_undefined(&mut self, broken: &Obligation) -> Result<()> {
        // What is evaluated after an undefined expression means nothing, so the first one counts.
        for DefinednessCondition { error, formula, exact } in &broken.definedness {
            if !self.is_satisfiable(*formula)? {
                continue;
            }
            if error.kind() == ErrorKind::Limit {
                return Err(error.clone());
            }
            if *exact {
                return Err(error.clone().in_position(&self.witness(*formula)?));
            }
            let doubt = Error::limit(format!(
                "it could not be shown that evaluation never meets this error: {}",
                error.message()
            ));
            return Err(error.span().into_iter().fold(doubt, Error::at));
        }
        Ok(())
    }

    /// The first coordinates at which a satisfiable formula can hold.
    pub fn least_tuple(&mut self, formula: Formula) -> Result<Vec<Int>> {
        let least = self.least(formula, &self.coordinates.clone())?;
        least.ok_or_else(|| Error::limit("the prover lost a counterexample; please report this"))
    }

    /// The same, in ascending form.
    pub fn witness(&mut self, formula: Formula) -> Result<Vec<Int>> {
        let mut position = self.least_tuple(formula)?;
        self.rules.sort(&mut position);
        Ok(position)
    }

    /// The value for which the [tracks](Theory::value_tracks) of a solution stand at a position.
    pub fn decode(&self, kind: Kind, position: &[Int], tracks: &[Int]) -> Option<Int> {
        match (kind, tracks) {
            (Kind::Value, [value]) => Some(value.clone()),
            (Kind::Place, [power]) => power.trailing_zeros().map(Int::from),
            (Kind::Divided, [remainder, quotient]) => {
                let divisor = Evaluator::new(position, self.budget)
                    .number(&self.rules.divided.first()?.divisor);
                Some(quotient * divisor.ok()? + remainder)
            }
            _ => None,
        }
    }

    /// The automaton of a formula about the coordinates and perhaps the value, with the tracks of
    /// a [`crate::Solution`].
    pub fn lend(&mut self, formula: Formula) -> Result<Automaton> {
        self.automaton_of(formula, &self.parameters(Kind::Divided))
    }

    /// The automaton of a formula about `vars`, each of which has its place among them as its track.
    pub fn automaton_of(&mut self, formula: Formula, vars: &[Var]) -> Result<Automaton> {
        let map: Vec<(Track, Track)> = vars.iter().map(|var| var.0).zip(0..).collect();
        self.decider.run(|builder| {
            let automaton = builder.automaton(&self.translator.logic, formula)?;
            Ok(builder.context.rename(&automaton, &map)?)
        })
    }

    /// Says that such an automaton accepts the coordinates, and perhaps the value.
    pub(crate) fn borrow(&mut self, automaton: &Automaton) -> Result<Formula> {
        let has_value = automaton.tracks().contains(&(self.coordinates.len() as Track));
        self.accepts(
            automaton,
            &self.parameters(if has_value { Kind::Value } else { Kind::Outcome }),
        )
    }

    /// Says that an automaton with such tracks accepts these variables.
    pub fn accepts(&mut self, automaton: &Automaton, parameters: &[Var]) -> Result<Formula> {
        if automaton.numeration().base != self.decider.base() {
            return Err(Error::input("the solutions are in different bases"));
        }
        if automaton.tracks().iter().any(|&track| track as usize >= parameters.len()) {
            return Err(too_many_tracks());
        }
        let map: Vec<(Track, Track)> = (0..).zip(parameters.iter().map(|var| var.0)).collect();
        let renamed = self.decider.run(|builder| {
            let automaton = builder.in_own_order(automaton)?;
            Ok(builder.context.rename(&automaton, &map)?)
        })?;
        let (logic, meaning) = (self.logic(), "the automaton of the certificate accepts");
        let accepts = logic.define("automaton", meaning, parameters, Body::Automaton(renamed));
        Ok(logic.call(accepts, parameters))
    }
}

fn integers(naturals: Vec<impl Into<Int>>) -> Vec<Int> {
    naturals.into_iter().map(Into::into).collect()
}
