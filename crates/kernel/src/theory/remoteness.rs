//! What takes the place of conditions 3 and 4 for remoteness.
//!
//! Remoteness shows the outcome: it is even at the P-positions, or under `misere` odd. The mover
//! goes to a P-position if there is one, as soon as possible, and otherwise as late as possible.

use grundy_automata::Binary as Digits;
use grundy_base::{Error, Int, Result, Span};
use grundy_language::{Binary, Compare};

use super::{Obligation, Recursion, Theory};
use crate::logic::{Body, Formula, TRUE, Var};
use crate::proof::Kind;
use crate::translate::{Adopted, Place, Value};

impl Theory<'_> {
    /// The condition that the remoteness follows from that of the options.
    pub(super) fn remoteness(&mut self, solution: Adopted) -> Result<Vec<Obligation>> {
        match solution.kind {
            Kind::Outcome => return Err(Error::input("outcomes do not give the remoteness")),
            Kind::Divided => {
                return Err(Error::limit("the remoteness is a multiple of a parameter"));
            }
            Kind::Value | Kind::Place => {}
        }
        let has_value = self.says(solution);
        let right = match self.rules.moves.first() {
            Some(family) => self.follows_from_options(solution, &family.span)?,
            None => self.value_is(solution.kind, 0),
        };
        // The true value is then the least one that is not ruled out.
        let ruled_out = vec![self.logic().not(right)];
        self.recursion = Some(Recursion { solution, takes_mex: TRUE, ruled_out });
        let meaning =
            "the remoteness is 0 at the end, and else 1 more than that of the best option";
        let violation = self.logic().unless(has_value, right);
        Ok(vec![Obligation::new("remoteness_follows", meaning, violation)])
    }

    fn follows_from_options(&mut self, solution: Adopted, span: &Span) -> Result<Formula> {
        let (kind, parameters) = (solution.kind, self.parameters(solution.kind));
        let reaches = self.some_move_reaches(solution, "leads to an option with the remoteness")?;
        let ways = self.on_all_arrangements(&reaches)?;
        let (t, coordinates) = (&mut self.translator, &self.coordinates);
        let body = Body::Formula(t.logic.or(ways));
        let some_option =
            t.logic.define("some_option", "some option has the remoteness", &parameters, body);
        let [best, other] = ["best", "other"].map(|name| t.logic.variable(name, coordinates.len()));
        let [has_best, has_other] = [best, other]
            .map(|var| t.logic.call(some_option, &[&coordinates[..], &[var]].concat()));

        let read = |var: Var| match kind {
            Kind::Place => Value::Place(Place { power: var.into(), offset: Int::ZERO }),
            _ => var.into(),
        };
        let number = |n: u8| Value::from(Int::from(n));
        let residue = u8::from(self.rules.is_misere());
        let mut is_lost = |var: Var| {
            if kind == Kind::Place {
                let parity = Digits::PlaceMod { modulus: 2, residue: residue.into() };
                return Ok(t.logic.binary(parity, &[var]));
            }
            let parity = t.binary(Binary::Mod, &var.into(), &number(2), span)?;
            t.compare(Compare::Equal, &parity, &number(residue), span)
        };
        let (best_wins, other_wins) = (is_lost(best)?, is_lost(other)?);
        let sooner = t.compare_numbers(Compare::Less, &other.into(), &best.into());
        let later = t.compare_numbers(Compare::Greater, &other.into(), &best.into());
        let next = t.binary(Binary::Add, &read(best), &number(1), span)?;
        let is_next = t.compare(Compare::Equal, &read(self.value[0]), &next, span)?;
        let is_zero = t.compare(Compare::Equal, &read(self.value[0]), &number(0), span)?;

        let logic = &mut t.logic;
        let (wins_sooner, or_later) =
            (logic.and([other_wins, sooner]), logic.or([other_wins, later]));
        let if_lost = logic.unless(or_later, best_wins);
        let is_better = logic.or([wins_sooner, if_lost]);
        let better = logic.and([has_other, is_better]);
        let better = logic.exists(&[other], better);
        let unbeaten = logic.unless(has_best, better);
        let follows = logic.and([unbeaten, is_next]);
        let (follows, goes_on) =
            (logic.exists(&[best], follows), logic.exists(&[other], has_other));
        let has_ended = logic.unless(is_zero, goes_on);
        Ok(logic.or([follows, has_ended]))
    }
}
