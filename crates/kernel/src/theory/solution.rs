//! Conditions 2 to 4: a relation between positions and values is the Grundy function.

use std::cell::Cell;

use grundy_automata::{Automaton, Binary as Digits, Listing};
use grundy_language::{Compare, Error, Int, Quantity, Result};

use super::{Candidate, Obligation, Theory};
use crate::Kind;
use crate::logic::{Body, Formula, Predicate, TRUE, Var};
use crate::translate::{Linear, Value};

const THE_SOLUTION: &str = "what the solution says of a position";

/// Conditions 3 and 4, and what it takes to find the true value where they fail.
pub struct Mex {
    /// Under `misere`: that the next formula does not depend on the arrangement.
    pub groundwork: Vec<Obligation>,
    /// Says that a position is not one that `misere` gives the value 1.
    pub takes_mex: Formula,
    /// Each says that some option has the value `Theory::value`, or is a P-position.
    pub options: Vec<Formula>,
    pub conditions: Vec<Obligation>,
}

impl Theory<'_> {
    pub(super) fn parameters(&self, kind: Kind) -> Vec<Var> {
        self.coordinates
            .iter()
            .copied()
            .chain((kind != Kind::Outcome).then_some(self.value))
            .collect()
    }

    /// Takes a formula as the solution. The obligations are condition 2.
    pub fn adopt_formula(&mut self, candidate: &Candidate) -> Result<Vec<Obligation>> {
        let (Candidate::Value(expr) | Candidate::Outcome(expr)) = candidate;
        let is_value = matches!(candidate, Candidate::Value(_));
        let kind = Cell::new(if is_value { Kind::Value } else { Kind::Outcome });
        let (name, meaning) = describe(self.quantity, kind.get());
        let parameters = self.parameters(kind.get());
        let (solution, symmetry) =
            self.in_any_arrangement(name, meaning, THE_SOLUTION, &parameters, |theory, tuple| {
                let (position, t) = (theory.is_position(), &mut theory.translator);
                t.begin(tuple);
                let said = if is_value {
                    let number = match t.value(expr)? {
                        place @ Value::Place(_) => {
                            kind.set(Kind::Place);
                            t.two_to_the(&place, expr.span())?
                        }
                        other => {
                            kind.set(Kind::Value);
                            other.number(expr.span())?.clone()
                        }
                    };
                    t.compare_numbers(Compare::Equal, &theory.value.into(), &number)
                } else {
                    t.condition(expr)?
                };
                Ok(t.logic.and([said, position]))
            })?;
        if kind.get() == Kind::Place {
            self.translator.logic.explain(solution, describe(self.quantity, Kind::Place).1);
        }
        self.translator.solution = Some((solution, kind.get()));
        Ok([self.is_function(solution, kind.get()), symmetry].concat())
    }

    /// The obligations that the formula of a candidate is defined.
    pub fn candidate_is_defined(&mut self, candidate: &Candidate) -> Result<Vec<Obligation>> {
        let (Candidate::Value(expr) | Candidate::Outcome(expr)) = candidate;
        self.translator.begin(&self.tuple());
        self.translator.value(expr)?;
        let (position, ascends) = (self.is_position(), self.ascends());
        Ok(self.defined("solution", "the solution", position, &ascends))
    }

    /// Takes an automaton, with the tracks of [`crate::Solution`], as the solution. The
    /// obligations are condition 2.
    pub fn adopt_automaton(
        &mut self,
        automaton: &Automaton,
        kind: Kind,
    ) -> Result<Vec<Obligation>> {
        let parameters = self.parameters(kind);
        let (accepted, position) = (self.accepts(automaton, &parameters)?, self.is_position());
        let logic = &mut self.translator.logic;
        let (body, (name, meaning)) =
            (logic.and([accepted, position]), describe(self.quantity, kind));
        let solution = logic.define(name, meaning, &parameters, Body::Formula(body));
        self.translator.solution = Some((solution, kind));
        Ok(self
            .is_function(solution, kind)
            .into_iter()
            .chain(self.symmetry(solution, THE_SOLUTION))
            .collect())
    }

    /// The solution that was adopted last, as [`crate::Solution`] has it.
    pub fn solution_listing(&mut self) -> Result<(Kind, Listing)> {
        let (formula, kind) = self.solution();
        Ok((kind, self.lend(formula)?.listing()))
    }

    /// Says that the position is a P-position, by the solution.
    pub fn is_lost(&mut self) -> Formula {
        let (has_value, kind) = self.solution();
        if kind == Kind::Outcome {
            return has_value;
        }
        let zero = self.fix(has_value, &[self.value.into()], &[kind.encode(&Int::ZERO)]);
        self.translator.logic.exists(&[self.value], zero)
    }

    /// Says that the position has the value `self.value`, or is a P-position.
    pub fn solution(&mut self) -> (Formula, Kind) {
        let (solution, kind) = self.translator.solution.expect("a solution is adopted first");
        let parameters = self.parameters(kind);
        (self.translator.logic.call(solution, &parameters), kind)
    }

    /// What the solution says of a position: its value, or for outcomes 0 or 1.
    pub fn look_up(&mut self, position: &[Int]) -> Result<Option<Int>> {
        let (formula, kind) = self.solution();
        let fixed: Vec<(Var, Int)> =
            self.coordinates.iter().copied().zip(position.iter().cloned()).collect();
        let free = &self.parameters(kind)[fixed.len()..];
        let found = self.decider.solutions(&self.translator.logic, formula, &fixed, free, 1)?.pop();
        Ok(match kind {
            Kind::Outcome => Some(found.is_none().into()),
            _ => found.and_then(|mut values| kind.decode(values.pop()?)),
        })
    }

    fn is_function(&mut self, solution: Predicate, kind: Kind) -> Vec<Obligation> {
        if kind == Kind::Outcome {
            return Vec::new();
        }
        let (has_value, position) = (self.solution().0, self.is_position());
        let (other, has_other) = self.another_value(solution);
        let t = &mut self.translator;
        let some = t.logic.exists(&[self.value], has_value);
        let less = t.compare_numbers(Compare::Less, &self.value.into(), &other.into());
        let mut obligations = vec![
            Obligation::new(
                "some_value",
                "condition 2: every position has a value",
                t.logic.unless(position, some),
            ),
            Obligation::new(
                "one_value",
                "condition 2: no position has two values",
                t.logic.and([has_value, has_other, less]),
            ),
        ];
        if kind == Kind::Place {
            let is_power = t.logic.binary(Digits::Power, &[self.value]);
            let meaning = "condition 2: every value is given as a power of two";
            obligations.push(Obligation::new(
                "value_is_a_place",
                meaning,
                t.logic.unless(has_value, is_power),
            ));
        }
        obligations
    }

    /// A new variable, and the formula that says that it is the value.
    fn another_value(&mut self, solution: Predicate) -> (Var, Formula) {
        let other = self.translator.logic.variable("own", self.coordinates.len());
        (other, self.translator.logic.call(solution, &[&self.coordinates[..], &[other]].concat()))
    }

    /// Conditions 3 and 4 for the solution that was adopted last.
    pub fn mex(&mut self) -> Result<Mex> {
        let (has_value, kind) = self.solution();
        if self.quantity == Quantity::Remoteness {
            let has_values = kind != Kind::Outcome;
            return if has_values {
                self.remoteness()
            } else {
                Err(Error::input("outcomes do not give the remoteness"))
            };
        }
        let outcomes = kind == Kind::Outcome;
        let meaning =
            if outcomes { "leads to a P-position" } else { "leads to an option with the value" };
        let reaches =
            self.for_some_move("reaches", meaning, &self.parameters(kind), Self::reaches)?;
        let options = self.on_all_arrangements(&reaches)?;
        let (takes_mex, groundwork) = self.takes_mex()?;

        // The solution is symmetric, so one arrangement of each case stands for all.
        let mut conditions = Vec::new();
        for ((index, ..), predicate) in self.cases().into_iter().zip(reaches) {
            let (name, parameters) = (&self.rules.moves[index].name, self.parameters(kind));
            let reached = self.translator.logic.call(predicate, &parameters);
            let what = if outcomes { "joins two P-positions" } else { "keeps the value" };
            let violation = self.translator.logic.and([has_value, reached]);
            conditions.push(Obligation::new(
                &format!("{name}_changes_the_value"),
                &format!("condition 3: move `{name}` never {what}"),
                violation,
            ));
        }

        let (owed, meaning) = if outcomes {
            let position = self.is_position();
            (
                self.translator.logic.unless(position, has_value),
                "every other position has a move to a P-position",
            )
        } else {
            let (own, has_own) =
                self.another_value(self.translator.solution.expect("it is adopted").0);
            let less =
                self.translator.compare_numbers(Compare::Less, &self.value.into(), &own.into());
            let is_value = self.is_value(kind);
            let below = self.translator.logic.and([has_own, less, is_value]);
            (
                self.translator.logic.exists(&[own], below),
                "every smaller value belongs to some option",
            )
        };
        let (misere, t) = (self.is_misere(), &mut self.translator);
        let missed: Vec<Formula> = options.iter().map(|option| t.logic.not(*option)).collect();
        let violation = t.logic.and([owed, takes_mex].into_iter().chain(missed));
        conditions.push(Obligation::new(
            "smaller_values_are_reached",
            &format!("condition 4: {meaning}"),
            violation,
        ));

        if misere {
            let one = Linear::constant(kind.encode(&Int::ONE));
            let not_one = if outcomes {
                TRUE
            } else {
                t.compare_numbers(Compare::NotEqual, &self.value.into(), &one)
            };
            let ended = t.logic.not(takes_mex);
            let meaning = "under misère play a position without options has the value 1";
            conditions.push(Obligation::new(
                "the_end_has_value_1",
                meaning,
                t.logic.and([has_value, not_one, ended]),
            ));
        }
        Ok(Mex { groundwork, takes_mex, options, conditions })
    }

    /// Says that `self.value` stands for a value at all.
    pub fn is_value(&mut self, kind: Kind) -> Formula {
        if kind == Kind::Place {
            self.translator.logic.binary(Digits::Power, &[self.value])
        } else {
            TRUE
        }
    }

    fn takes_mex(&mut self) -> Result<(Formula, Vec<Obligation>)> {
        if !self.is_misere() {
            return Ok((TRUE, Vec::new()));
        }
        let coordinates = self.coordinates.clone();
        let possible =
            self.for_some_move("is_possible", "is possible", &coordinates, |theory, _, branch| {
                Ok(theory.is_move(branch))
            })?;
        let (ways, position) = (self.on_all_arrangements(&possible)?, self.is_position());
        let logic = &mut self.translator.logic;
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
