//! What a claim gets when it asks for the value of a position.

use grundy_base::{Int, Result, Span};
use grundy_language::{Compare, Quantity};

use super::{Linear, Place, Translator, Value, beyond};
use crate::logic::{Formula, Predicate, Var};
use crate::proof::Kind;

/// A predicate that is taken as the solution for a quantity, in any arrangement.
#[derive(Clone, Copy)]
pub struct Adopted {
    pub quantity: Quantity,
    pub predicate: Predicate,
    pub kind: Kind,
    /// The positions of which it speaks, unless those are all.
    pub part: Option<Predicate>,
}

/// Where the Grundy values come from, if not from a solution that was adopted.
#[derive(Clone)]
pub(crate) enum Assumed {
    /// The position at hand has this value, where the formula holds.
    AtHand(Formula, Value),
    /// Nothing is known of them. Each tuple that is asked about gets a variable for each binary
    /// digit of its value; or, if there are no `digits`, one that says whether it is 0.
    Unknown { digits: Option<usize>, asked: Vec<(Vec<Linear>, Vec<Var>)> },
}

impl Translator<'_> {
    pub(super) fn own_value(&mut self, span: &Span) -> Result<Value> {
        let Some(Assumed::AtHand(is_known, value)) = self.defined.assumed.clone() else {
            return self.solved(Quantity::Grundy, &self.at_hand(), span);
        };
        self.demand_known(is_known, span);
        Ok(value)
    }

    /// A quantity of a position, by its solution.
    pub(crate) fn solved(
        &mut self,
        of: Quantity,
        position: &[Linear],
        span: &Span,
    ) -> Result<Value> {
        if of == Quantity::Grundy && matches!(self.defined.assumed, Some(Assumed::Unknown { .. })) {
            // One variable cannot stand for the values of many positions.
            if !self.scope_since(0).vars.is_empty() {
                return Err(beyond("induction takes only a fixed number of other positions", span));
            }
            return Ok(self.unknown_value(position));
        }
        let missing = || beyond(&format!("`{}` is not known", of.name()), span);
        let Adopted { predicate, kind, part, .. } =
            self.defined.solutions[of as usize].ok_or_else(missing)?;
        if let Some(part) = part {
            let is_known = self.apply(part, position);
            self.demand_known(is_known, span);
        }
        Ok(match (kind, &self.results_of(predicate, position)[..]) {
            (Kind::Value, &[value]) => value.into(),
            (Kind::Place, &[power]) => {
                Value::Place(Place { power: power.into(), offset: Int::ZERO })
            }
            (Kind::Divided, &[remainder, quotient]) => {
                self.divided([remainder, quotient], &self.divisors[0].clone())
            }
            _ => Value::Outcome { zero: self.apply(predicate, position) },
        })
    }

    fn demand_known(&mut self, is_known: Formula, span: &Span) {
        let is_unknown = self.logic.not(is_known);
        self.undefined_where(
            is_unknown,
            beyond("this asks for a value outside the part that is solved", span),
        );
    }

    /// The same variables for all arrangements of a tuple.
    pub(crate) fn unknown_value(&mut self, position: &[Linear]) -> Value {
        let Some(Assumed::Unknown { digits, asked }) = &mut self.defined.assumed else {
            unreachable!("the values are unknown")
        };
        let (mut tuple, digits) = (position.to_vec(), *digits);
        self.rules.sort(&mut tuple);
        let place = asked.iter().position(|(own, _)| *own == tuple).unwrap_or_else(|| {
            let vars = (0..digits.unwrap_or(1)).map(|_| self.logic.variable("g", tuple.len()));
            asked.push((tuple.clone(), vars.collect()));
            asked.len() - 1
        });
        // The parity of a variable is settled by its first digit, so automata need no state for it.
        let vars = asked[place].1.clone();
        let parities =
            Vec::from_iter(vars.iter().map(|&var| self.remainder(&var.into(), &2.into())));
        match digits {
            None => Value::Outcome {
                zero: self.compare_numbers(Compare::Equal, &parities[0], &Linear::default()),
            },
            Some(_) => parities
                .iter()
                .rfold(Linear::default(), |high, low| low.plus_times(&high, &2.into()))
                .into(),
        }
    }
}
