//! Automata as they pass from one theory to another, with the tracks of a [`crate::Solution`].

use grundy_automata::{Automaton, Track};
use grundy_language::Result;

use super::Theory;
use crate::logic::{Body, Formula, Var};

impl Theory<'_> {
    fn tracks(&self) -> Vec<Var> {
        [&self.coordinates[..], &[self.value]].concat()
    }

    /// The automaton of a formula about the coordinates, and perhaps the value.
    pub fn lend(&mut self, formula: Formula) -> Result<Automaton> {
        let map: Vec<(Track, Track)> = self.tracks().iter().map(|var| var.0).zip(0..).collect();
        self.decider.run(|builder| {
            let automaton = builder.automaton(&self.translator.logic, formula)?;
            Ok(builder.context.rename(&automaton, &map)?)
        })
    }

    /// Says that an automaton in this theory's base accepts the coordinates, and perhaps the value.
    pub fn borrow(&mut self, automaton: &Automaton) -> Result<Formula> {
        let has_value = automaton.tracks().contains(&(self.coordinates.len() as Track));
        let parameters = if has_value { self.tracks() } else { self.coordinates.clone() };
        self.accepts(automaton, &parameters)
    }

    pub(super) fn accepts(&mut self, automaton: &Automaton, parameters: &[Var]) -> Result<Formula> {
        let map: Vec<(Track, Track)> = (0..).zip(parameters.iter().map(|var| var.0)).collect();
        let renamed = self.decider.run(|builder| {
            let same = automaton.numeration() == builder.context.numeration();
            let automaton =
                if same { automaton.clone() } else { builder.context.reverse(automaton)? };
            Ok(builder.context.rename(&automaton, &map)?)
        })?;
        let (logic, meaning) =
            (&mut self.translator.logic, "the automaton of the certificate accepts");
        let accepts = logic.define("automaton", meaning, parameters, Body::Automaton(renamed));
        Ok(logic.call(accepts, parameters))
    }
}
