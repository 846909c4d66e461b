//! Conditions 2 to 4: a relation between positions and values is the Grundy function.

use grundy_automata::{Automaton, Binary as Digits};
use grundy_base::{Int, Result};
use grundy_language::{Compare, Expr, Quantity};

use super::{Obligation, Reading, Theory, Topic};
use crate::logic::{Body, Formula, TRUE, Var};
use crate::proof::Kind;
use crate::translate::{Adopted, Linear, Value};

/// What it takes to find the true value where a solution is right at all the options. It serves
/// refutations, and no proof rests on it.
#[derive(Clone)]
pub struct Recursion {
    pub solution: Adopted,
    /// Says that a position is not one that `misere` gives the value 1.
    pub takes_mex: Formula,
    /// Each says that some option has the value `Theory::value`, or is a P-position.
    pub ruled_out: Vec<Formula>,
}

impl Theory<'_> {
    /// The solution that was adopted for a quantity.
    pub fn solution(&self, quantity: Quantity) -> Option<Adopted> {
        self.translator.defined.solutions[quantity as usize]
    }

    /// Says that the position has the value `self.value`, or is a P-position.
    pub fn says(&mut self, solution: Adopted) -> Formula {
        let parameters = self.parameters(solution.kind != Kind::Outcome);
        self.logic().call(solution.predicate, &parameters)
    }

    /// The same by the solution for `grundy`; or without `values`, that it is a P-position.
    pub fn says_of_play(&mut self, values: bool) -> Formula {
        let solution = self.solution(Quantity::Grundy).expect("a solution is adopted first");
        let has_value = self.says(solution);
        if values || solution.kind == Kind::Outcome {
            return has_value;
        }
        let is_zero = self.value_is(Compare::Equal, solution.kind, Int::ZERO);
        let both = self.logic().and([has_value, is_zero]);
        self.translator.logic.exists(&[self.value], both)
    }

    /// Compares the value that `self.value` stands for with a constant.
    pub(super) fn value_is(&mut self, op: Compare, kind: Kind, constant: Int) -> Formula {
        let constant = Linear::constant(kind.encode(&constant));
        self.translator.compare_numbers(op, &self.value.into(), &constant)
    }

    /// Says that `self.value` stands for a value at all.
    pub fn is_value(&mut self, kind: Kind) -> Formula {
        match kind {
            Kind::Place => self.translator.logic.binary(Digits::Power, &[self.value]),
            Kind::Value | Kind::Outcome => TRUE,
        }
    }

    /// Takes a formula as the solution. The obligations are condition 2.
    pub(super) fn adopt_formula(
        &mut self,
        quantity: Quantity,
        said: &Expr,
        is_outcome: bool,
        reading: Reading,
    ) -> Result<(Adopted, Vec<Obligation>)> {
        let (tuple, position) = (self.tuple_for(reading), self.is_position());
        let t = &mut self.translator;
        t.begin(&tuple);
        let (kind, holds) = if is_outcome {
            (Kind::Outcome, t.condition(said)?)
        } else {
            let (kind, number) = match t.value(said)? {
                place @ Value::Place(_) => (Kind::Place, t.two_to_the(&place, said.span())?),
                other => (Kind::Value, other.number(said.span())?.clone()),
            };
            (kind, t.compare_numbers(Compare::Equal, &self.value.into(), &number))
        };
        let solution = self.adopt(quantity, kind, [holds, position]);
        // Symmetry goes first: without it, the formula has to be given again to be read sorted.
        Ok((solution, [self.is_symmetric(solution), self.is_function(solution)].concat()))
    }

    /// Takes an automaton, with the tracks of [`crate::Solution`], as the solution. The
    /// obligations are condition 2.
    pub fn adopt_automaton(
        &mut self,
        quantity: Quantity,
        automaton: &Automaton,
        kind: Kind,
    ) -> Result<(Adopted, Vec<Obligation>)> {
        let accepted = self.accepts(automaton, &self.parameters(kind != Kind::Outcome))?;
        let position = self.is_position();
        let solution = self.adopt(quantity, kind, [accepted, position]);
        Ok((solution, [self.is_function(solution), self.is_symmetric(solution)].concat()))
    }

    fn adopt(&mut self, quantity: Quantity, kind: Kind, parts: [Formula; 2]) -> Adopted {
        let (name, meaning) = describe(quantity, kind);
        let (parameters, body) = (self.parameters(kind != Kind::Outcome), self.logic().and(parts));
        let predicate = self.logic().define(name, meaning, &parameters, Body::Formula(body));
        let solution = Adopted { quantity, predicate, kind };
        *self.translator.defined.solutions[quantity as usize].insert(solution)
    }

    fn is_symmetric(&mut self, solution: Adopted) -> Vec<Obligation> {
        let symmetry = self.symmetry(solution.predicate, "what the solution says of a position");
        Vec::from_iter(symmetry.map(|symmetry| Obligation { topic: Topic::Symmetry, ..symmetry }))
    }

    fn is_function(&mut self, solution: Adopted) -> Vec<Obligation> {
        if solution.kind == Kind::Outcome {
            return Vec::new();
        }
        let (has_value, position) = (self.says(solution), self.is_position());
        let (_, has_larger) = self.larger_value(solution);
        let (is_value, logic) = (self.is_value(solution.kind), &mut self.translator.logic);
        let some = logic.exists(&[self.value], has_value);
        let two = logic.and([has_value].into_iter().chain(has_larger));
        let mut conditions = vec![
            ("some_value", "every position has a value", logic.unless(position, some)),
            ("one_value", "no position has two values", two),
        ];
        if solution.kind == Kind::Place {
            let meaning = "every value is given as a power of two";
            conditions.push(("value_is_a_place", meaning, logic.unless(has_value, is_value)));
        }
        let obligation = |(name, meaning, violation)| Obligation {
            topic: Topic::Function,
            ..Obligation::new(name, &format!("condition 2: {meaning}"), violation)
        };
        conditions.into_iter().map(obligation).collect()
    }

    /// A new variable, and the formulas that say that it is the value and is above `self.value`.
    fn larger_value(&mut self, solution: Adopted) -> (Var, [Formula; 2]) {
        let t = &mut self.translator;
        let own = t.logic.variable("own", self.coordinates.len());
        let has_own = t.logic.call(solution.predicate, &[&self.coordinates[..], &[own]].concat());
        (own, [has_own, t.compare_numbers(Compare::Less, &self.value.into(), &own.into())])
    }

    /// Conditions 3 and 4.
    pub(super) fn mex(&mut self, solution: Adopted) -> Result<Vec<Obligation>> {
        let (has_value, outcomes) = (self.says(solution), solution.kind == Kind::Outcome);
        let meaning =
            if outcomes { "leads to a P-position" } else { "leads to an option with the value" };
        let reaches = self.some_move_reaches(solution, meaning)?;
        let ruled_out = self.on_all_arrangements(&reaches)?;
        let misere = self.is_misere(solution.quantity);
        let (takes_mex, mut all) = if misere { self.has_option()? } else { (TRUE, Vec::new()) };

        // The solution is symmetric, so one arrangement of each case stands for all.
        let parameters = self.parameters(!outcomes);
        for (case, predicate) in self.cases().iter().zip(reaches) {
            let name = &self.rules.moves[case.index].name;
            let reached = self.logic().call(predicate, &parameters);
            let what = if outcomes { "joins two P-positions" } else { "keeps the value" };
            let meaning = format!("condition 3: move `{name}` never {what}");
            let violation = self.logic().and([has_value, reached]);
            all.push(Obligation::new(&format!("{name}_changes_the_value"), &meaning, violation));
        }

        let (owed, meaning) = if outcomes {
            let position = self.is_position();
            let meaning = "condition 4: every other position has a move to a P-position";
            (self.logic().unless(position, has_value), meaning)
        } else {
            let (own, [has_own, less]) = self.larger_value(solution);
            let is_value = self.is_value(solution.kind);
            let below = self.logic().and([has_own, less, is_value]);
            let meaning = "condition 4: every smaller value belongs to some option";
            (self.logic().exists(&[own], below), meaning)
        };
        let missed: Vec<Formula> = ruled_out.iter().map(|way| self.logic().not(*way)).collect();
        let violation = self.logic().and([owed, takes_mex].into_iter().chain(missed));
        all.push(Obligation::new("smaller_values_are_reached", meaning, violation));

        if misere {
            let not_one = if outcomes {
                TRUE
            } else {
                self.value_is(Compare::NotEqual, solution.kind, Int::ONE)
            };
            let ended = self.logic().not(takes_mex);
            let meaning = "under misère play a position without options has the value 1";
            let violation = self.logic().and([has_value, not_one, ended]);
            all.push(Obligation::new("the_end_has_value_1", meaning, violation));
        }
        self.recursion = Some(Recursion { solution, takes_mex, ruled_out });
        Ok(all)
    }

    /// Says that the position has an option. The obligation is that this is symmetric.
    fn has_option(&mut self) -> Result<(Formula, Vec<Obligation>)> {
        let coordinates = self.coordinates.clone();
        let possible =
            self.for_some_move("is_possible", "is possible", &coordinates, |theory, _, branch| {
                Ok(theory.is_move(branch))
            })?;
        let (ways, position) = (self.on_all_arrangements(&possible)?, self.is_position());
        let logic = self.logic();
        let some = logic.or(ways);
        let body = Body::Formula(logic.and([some, position]));
        let has_option =
            logic.define("has_option", "the position has an option", &coordinates, body);
        Ok((
            logic.call(has_option, &coordinates),
            Vec::from_iter(self.symmetry(has_option, "whether a position has an option")),
        ))
    }
}

/// The name and the meaning of a solution, by which the reader of an export tells them apart.
fn describe(quantity: Quantity, kind: Kind) -> (&'static str, &'static str) {
    use Quantity::{Grundy, MisereGrundy, Remoteness};
    match (quantity, kind) {
        (Grundy, Kind::Value) => ("solution", "the position has the value"),
        (Grundy, Kind::Place) => {
            ("solution", "2 to the power of the position's value is the last argument")
        }
        (Grundy, Kind::Outcome) => ("lost", "the tuple is a P-position"),
        (MisereGrundy, Kind::Value) => ("misere_grundy", "the position has the misere value"),
        (MisereGrundy, Kind::Place) => {
            ("misere_grundy", "2 to the power of the position's misere value is the last argument")
        }
        (MisereGrundy, Kind::Outcome) => ("misere_lost", "the tuple is a misere P-position"),
        (Remoteness, Kind::Place) => {
            ("remoteness", "2 to the power of the position's remoteness is the last argument")
        }
        (Remoteness, _) => ("remoteness", "the position has the remoteness"),
    }
}
