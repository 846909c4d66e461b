//! The four conditions on a solution, and the claims.

use grundy_base::Result;
use grundy_language::Compare;

use super::problem::{Problem, Solution};
use super::summary::{value, verbatim};
use super::{Writer, position};
use crate::print::{arguments, listed};
use crate::term::{Head, Sort, Term};

impl Writer<'_> {
    /// Condition 1, and that there is a Grundy function.
    pub fn ends(&mut self, allowed: &Term) -> Result<()> {
        let (Problem { stones, .. }, measure) = (self.game, &self.game.hints.measure);
        let (state, most) = (self.game.state.clone(), [Term::var("most", Sort::Nat)]);
        let lowers =
            self.every_move("lowers", "every move lowers the measure", &|before, after| {
                let both =
                    |own: &Term| [before, after].map(|values| own.substituted(&state, values));
                let falls =
                    measure.iter().map(both).rfold(None, |rest: Option<Term>, [old, new]| {
                        let less = new.compare(Compare::Less, &old);
                        Some(
                            rest.map_or(less.clone(), |rest| less.or(&new.equals(&old).and(&rest))),
                        )
                    });
                falls.unwrap_or_else(|| Term::truth(false)).for_all(&[], &both(allowed))
            })?;

        // The moves from a state are bounded by its coordinates, its stones, and the folds that they use.
        let size = state[..self.game.y.len()]
            .iter()
            .rfold(stones.clone(), |rest, own| own.with(Head::Add, &rest));
        let is_small =
            |after: &[Term]| size.substituted(&state, after).compare(Compare::LessEq, &most[0]);
        let terms = self
            .game
            .cases
            .iter()
            .flat_map(|own| own.conditions.iter().chain(&own.coordinates).chain(&own.sizes));
        let used = Vec::from_iter(terms.flat_map(Term::free).chain(self.game.y.clone()));
        let far = self.may_move(&|before, after| {
            let pairs = state.iter().zip(before).zip(self.game.y.iter().chain(&self.game.r));
            let pairs = pairs.filter(|((own, _), var)| *own == stones || used.contains(var));
            Term::all(pairs.map(|((own, other), _)| own.equals(other)))
                .and(&is_small(after).negated())
        });
        let (near, meaning) =
            (self.define("near", far.negated()), "a position has finitely many options");
        let some =
            self.prove("bounded", meaning, &near.for_some(&most, &[]).for_all(&state, &[]))?;
        let finite = self.every_move("finite", meaning, &|before, after| {
            is_small(after).for_all(&most, &[near.substituted(&state, before)])
        })?;

        let (t, piles) = (self.game.t.clone(), format!("(piles{})", self.members()));
        let proof = format!(
            "{piles}.ends [{}] {lowers}\n    (fun s most => {}) (fun s => {some}{}) {finite}",
            listed(measure.iter().map(|own| format!("fun s => {}", self.at(own, "s")))),
            self.at(&near, "s"),
            arguments(&self.fields("s"))
        );
        let ends = self.declare("theorem", "ends", &format!("{piles}.Ends"), &proof);
        let statement = format!("Statement.PlayEnds{t} ∧ Statement.HasOneGrundy{t}");
        self.declare(
            "theorem",
            "well_defined",
            &statement,
            &format!("Proof.well_defined{t} {ends}.play {ends}.grundy"),
        );
        Ok(())
    }

    /// Conditions 2 to 4. The result says that a state may have [`value`], which `fit` proves of the true one.
    pub fn solves(
        &mut self,
        Solution { part, says, is_outcome }: Solution,
        allowed: &Term,
    ) -> Result<Term> {
        let (state, v, a) = (self.game.state.clone(), [value()], [Term::var("a", Sort::Nat)]);
        let (is_zero, zero) = (v[0].equals(&Term::number(0)), [Term::number(0)]);
        let domain = Vec::from_iter([allowed.clone()].into_iter().chain(part.clone()));
        let gives = if is_outcome { says.and(&is_zero) } else { says.clone() };
        let solution = self.define("solution", gives.for_some(&[], &domain));
        let has_other = [solution.substituted(&v, &a)];
        let is_smaller = v[0].compare(Compare::Less, &a[0]).for_some(&a, &has_other);
        let mut owes = vec![if is_outcome {
            says.negated().and(&is_zero).for_some(&[], &domain)
        } else {
            is_smaller.clone()
        }];
        owes.extend(part.map(|part| {
            let is_reached = self.may_move(&|before, after| {
                solution.substituted(&state, before).and(&self.is_here(after))
            });
            allowed.and(&part.negated()).and(&is_reached)
        }));
        let owes = self.define("owes", Term::any(owes));
        let other = a[0].compare(Compare::NotEqual, &v[0]).for_some(&a, &has_other).or(&owes);
        let other = self.define("other", other);
        let changes =
            self.every_move("changes", "every move changes the value", &|before, after| {
                let given =
                    [solution.substituted(&state, before), allowed.substituted(&state, after)];
                other.substituted(&state, after).for_all(&v, &given)
            })?;
        let (with_value, meaning) =
            ([&state[..], &v].concat(), "every smaller value belongs to some option");
        let smaller = self.prove("smaller", meaning, &owes.for_all(&with_value, &[is_smaller]))?;

        let mut stuck = Term::truth(false);
        let mut misere =
            "(fun _ => False.elim) (fun _ _ _ => False.elim) (fun h => nomatch h)".to_owned();
        if self.game.is_misere {
            let moves = self.may_move(&|before, after| {
                self.is_here(before).and(&allowed.substituted(&state, after))
            });
            stuck = self.define("stuck", moves.negated());
            let meaning = "the end of play has the value 1";
            let none = self.every_move("no_move", meaning, &|before, after| {
                allowed
                    .substituted(&state, after)
                    .negated()
                    .for_all(&[], &[stuck.substituted(&state, before)])
            })?;
            let alive = self.demand("alive", meaning, &solution.substituted(&v, &zero), allowed)?;
            misere = format!("(fun _ _ => rfl) {none} (fun _ p => {alive} p 0)");
        }
        let needs = self.define("needs", owes.and(&is_zero.and(&stuck).negated()));
        let pays = self.demand("pays", meaning, &needs, &solution)?;

        let fits =
            self.define("fits", v[0].equals(&a[0]).for_all(&a, &has_other).and(&owes.negated()));
        let (t, members) = (self.game.t.clone(), self.members());
        let statement = format!(
            "∀ grundy, Statement.IsGrundy{t} grundy → ∀ p, Statement.Legal{t} p → {}",
            self.at(&fits, &self.state_of("p")).substituted(&v, &[verbatim("(grundy p)")])
        );
        let proof = format!(
            "fun grundy h => (ends{members}).sound (fun s v => {}) (fun s v => {}) (fun s => {})\n    \
             (fun _ _ h => h.1) {changes} (fun s => {smaller}{}) {pays}\n    {misere} grundy ((grundy_iff{t} grundy).mpr h)",
            self.at(&solution, "s"),
            self.at(&owes, "s"),
            self.at(&stuck, "s"),
            arguments(&self.fields("s"))
        );
        self.declare("theorem", "fit", &statement, &proof);
        Ok(fits)
    }

    /// `fits` is given if the claim speaks of the value.
    pub fn claim(
        &mut self,
        k: usize,
        name: &str,
        condition: &Term,
        allowed: &Term,
        fits: Option<&Term>,
    ) -> Result<()> {
        let formula = fits.map_or(condition.clone(), |fits| {
            condition.for_all(&[value()], std::slice::from_ref(fits))
        });
        let given = [
            self.occurs.substituted(&self.game.r, &self.game.state[self.game.y.len()..]),
            allowed.clone(),
        ];
        let holds = self.prove(
            &format!("holds{k}"),
            &format!("the claim `{name}` holds"),
            &formula.for_all(&self.game.state, &given),
        )?;
        let (members, y, here) =
            (self.members(), arguments(&self.game.y), position(&self.game.y, &[], "rest"));
        let (grundy, value) = match fits {
            Some(_) => {
                (" grundy h", format!(" (grundy {here}) (fit{members} grundy h {here} legal)"))
            }
            None => ("", String::new()),
        };
        self.replay.text += &format!(
            "theorem claim{k} : Statement.{name} :=\n  fun{members}{grundy}{y} rest legal => cast {}\n    \
             ({holds}{y}{} (occurs{members} rest) (((piles{members}).legal_iff {here}).mp legal).2{value})\n",
            self.folds,
            arguments(&self.game.summary.of_list("rest"))
        );
        Ok(())
    }
}
