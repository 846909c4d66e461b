//! A summary as variables: which summaries occur, which are those of positions, and how moves
//! change them.

use grundy_automata::Automaton;
use grundy_base::{Int, Result};
use grundy_language::{Binary, Compare, Expr, Term};

use super::folds::{Growth, MAX_TOUCHED, Summary};
use super::touches::Touch;
use crate::logic::{Body, Formula, Predicate, TRUE, Var};
use crate::theory::{Obligation, Theory};
use crate::translate::{Linear, Value};

/// A set of summaries for each value of the `context`, which has to hold `start` and to be closed
/// under `step`. The least one would be best, but any will do that the obligations bear out.
pub struct Closure {
    pub context: Vec<Var>,
    pub before: Vec<Var>,
    pub after: Vec<Var>,
    /// About the context and `before`.
    pub start: Formula,
    /// About the context, `before` and `after`.
    pub step: Formula,
    /// For each variable of a summary.
    pub kinds: Vec<Growth>,
}

/// Gives an automaton for each closure. Its tracks are the context and then `before`.
pub type Invariants<'i> = dyn FnMut(&mut Theory, &Closure) -> Result<Automaton> + 'i;

/// Says something of the coordinates and the summary that a move gives.
pub(super) type OfResult<'f, T> = dyn FnMut(&mut T, &[Linear], &[Var]) -> Result<Formula> + 'f;

/// The variables and predicates of one summary, and the obligations so far.
pub(super) struct Tracks<'t, 'a> {
    pub theory: &'t mut Theory<'a>,
    pub summary: Summary<'a>,
    pub obligations: Vec<Obligation>,
    invariants: &'t mut Invariants<'t>,
    /// What the names of the obligations and predicates begin with.
    purpose: &'static str,
    divisor: Option<Linear>,
    /// For each accumulator, whether it takes two variables, for a remainder and a quotient.
    is_divided: Vec<bool>,
    /// The coordinates that no move changes.
    fixed: Vec<Var>,
    /// The summary of all piles, and of those that a move does not touch.
    pub whole: Vec<Var>,
    pub rest: Vec<Var>,
    /// The size and the index of each touched pile.
    pub sizes: Vec<Vec<Var>>,
    pub indices: Vec<Var>,
    /// Of the fixed coordinates, a summary, a pile, and the summary with that pile.
    adds: Option<Predicate>,
    /// Of the fixed coordinates and a summary.
    occurs: Option<Predicate>,
    /// Of the coordinates and a summary.
    position: Option<Predicate>,
}

pub(super) fn numbers(vars: &[Var]) -> Vec<Linear> {
    vars.iter().map(|&var| var.into()).collect()
}

impl<'t, 'a> Tracks<'t, 'a> {
    /// `summary` has met all other expressions that will be translated.
    pub fn new(
        theory: &'t mut Theory<'a>,
        mut summary: Summary<'a>,
        purpose: &'static str,
        invariants: &'t mut Invariants<'t>,
    ) -> Result<Self> {
        let legal = theory.rules.legal.iter().map(|legal| summary.of_statement(&legal.condition));
        let legal = legal.collect::<Result<Vec<_>>>()?;
        theory.admit_divisors()?;
        let divisor =
            summary.piles.divisor.as_ref().map(|divisor| theory.divisor(divisor)).transpose()?;
        let coordinates = theory.coordinates.iter().enumerate();
        let fixed =
            coordinates.filter_map(|(k, &var)| summary.is_fixed(k).then_some(var)).collect();
        let (obligations, is_divided, whole, rest, sizes, indices) = Default::default();
        let mut tracks = Self {
            theory,
            summary,
            obligations,
            invariants,
            purpose,
            divisor,
            is_divided,
            fixed,
            whole,
            rest,
            sizes,
            indices,
            adds: None,
            occurs: None,
            position: None,
        };
        tracks.choose_tracks();
        (tracks.whole, tracks.rest) = (tracks.fresh("all"), tracks.fresh("rest"));
        for _ in 0..MAX_TOUCHED {
            let (size, index) = (tracks.fresh_pile(), tracks.theory.logic().variable("index", 0));
            tracks.sizes.push(size);
            tracks.indices.push(index);
        }
        tracks.define_summaries(&legal)?;
        tracks.define_positions(&legal)?;
        Ok(tracks)
    }

    /// An accumulator is divided if a pile can make it far larger than the divisor.
    fn choose_tracks(&mut self) {
        let pile = self.fresh_pile();
        for place in 0..self.summary.accumulators.len() {
            self.is_divided.push(false);
            if self.divisor.is_some() {
                let (before, step) =
                    (self.fresh("before"), self.summary.accumulators[place].step.clone());
                self.begin(&before, &pile);
                let t = &mut self.theory.translator;
                self.is_divided[place] = match step.term() {
                    Term::Binary(Binary::Add, _, share) => {
                        !t.number(share).is_ok_and(|share| t.is_bounded(&share))
                    }
                    _ => t.number(&step).is_err(),
                };
            }
        }
    }

    /// New variables for a summary. Each stands beside those of the same accumulator in others.
    pub fn fresh(&mut self, name: &str) -> Vec<Var> {
        let (first, count) = (self.theory.coordinates.len() + 1, self.summary.accumulators.len());
        let anchors = self.is_divided.iter().enumerate().flat_map(|(k, &is_divided)| {
            [first + k].into_iter().chain(is_divided.then_some(first + count + 1 + k))
        });
        anchors.map(|anchor| self.theory.translator.logic.variable(name, anchor)).collect()
    }

    fn fresh_pile(&mut self) -> Vec<Var> {
        let first = self.theory.coordinates.len();
        let anchors = [first]
            .into_iter()
            .chain(self.divisor.is_some().then(|| first + self.summary.accumulators.len() + 1));
        anchors.map(|anchor| self.theory.translator.logic.variable("pile", anchor)).collect()
    }

    /// The variables of each accumulator.
    fn runs<'v>(&self, mut summary: &'v [Var]) -> Vec<&'v [Var]> {
        let run = |&is_divided: &bool| {
            summary.split_off(..1 + usize::from(is_divided)).expect("it has them all")
        };
        self.is_divided.iter().map(run).collect()
    }

    /// Starts the translator on expressions about this summary and this pile that it takes in.
    pub fn begin(&mut self, summary: &[Var], pile: &[Var]) {
        self.begin_at(&self.theory.tuple(), summary, pile);
    }

    /// The same, at other coordinates.
    pub fn begin_at(&mut self, coordinates: &[Linear], summary: &[Var], pile: &[Var]) {
        let touched = self
            .sizes
            .iter()
            .zip(&self.indices)
            .flat_map(|(size, index)| [&size[..], std::slice::from_ref(index)]);
        let touched = touched.chain(std::iter::repeat(&[][..])).take(2 * MAX_TOUCHED);
        let runs = [pile].into_iter().chain(touched).chain(self.runs(summary));
        let t = &mut self.theory.translator;
        let value = |run: &[Var]| match (run, &self.divisor) {
            (&[remainder, quotient], Some(divisor)) => t.divided([remainder, quotient], divisor),
            (&[var], _) => var.into(),
            _ => Value::from(Int::ZERO),
        };
        let values =
            Vec::from_iter(coordinates.iter().cloned().map(Value::from).chain(runs.map(value)));
        t.begin(&values);
    }

    /// Says that the remainders among these numbers are below the divisor.
    fn are_numbers(&mut self, runs: &[&[Var]]) -> Formula {
        let (t, Some(divisor)) = (&mut self.theory.translator, &self.divisor) else { return TRUE };
        let remainders = runs.iter().filter(|run| run.len() == 2);
        let below = Vec::from_iter(
            remainders.map(|run| t.compare_numbers(Compare::Less, &run[0].into(), divisor)),
        );
        t.logic.and(below)
    }

    fn define_summaries(&mut self, legal: &[Expr]) -> Result<()> {
        let (before, pile, after) = (self.fresh("before"), self.fresh_pile(), self.fresh("after"));
        self.begin(&before, &pile);
        let early = legal.iter().take_while(|legal| self.summary.is_of_one_pile(legal)).count();
        let is_member = self.conjunction(&legal[..early])?;
        self.demand_defined("members", "the condition on the parameters", TRUE);

        self.begin(&before, &pile);
        let (is_summary, is_pile) =
            (self.are_numbers(&self.runs(&before)), self.are_numbers(&[&pile]));
        let mut bounds = vec![is_summary];
        for (run, accumulator) in self.runs(&before).into_iter().zip(&self.summary.accumulators) {
            if let Growth::Bounded(most) = accumulator.kind {
                let t = &mut self.theory.translator;
                bounds.push(t.compare_numbers(
                    Compare::LessEq,
                    &run[0].into(),
                    &Linear::constant(most),
                ));
            }
        }
        let is_summary = self.theory.logic().and(bounds);
        let mut equations = vec![is_summary, is_pile];
        for (run, accumulator) in self.runs(&after).into_iter().zip(&self.summary.accumulators) {
            let (t, step) = (&mut self.theory.translator, &accumulator.step);
            let tracks = match (run, &self.divisor) {
                ([_, _], Some(divisor)) => {
                    t.value(step).and_then(|new| t.divide(&new, divisor, step.span()))?.into()
                }
                _ => vec![t.number(step)?],
            };
            equations.push(self.theory.are_equal(run, &tracks));
        }
        let definedness = std::mem::take(&mut self.theory.translator.definedness);
        let body = self.theory.logic().and(equations);
        let parameters = [&self.fixed[..], &before, &pile, &after].concat();
        self.adds = Some(self.define(
            "adds",
            "the first summary and the pile make the second summary",
            &parameters,
            body,
        ));

        let invariant = self.closure("summaries", &self.fixed.clone(), is_member, &pile, TRUE)?;
        let parameters = [&self.fixed[..], &before].concat();
        let holds = self.theory.logic().call(invariant, &parameters);
        let body = self.theory.logic().and([is_member, is_summary, holds]);
        self.occurs =
            Some(self.define("occurs", "some piles may have the summary", &parameters, body));

        let (occurs, adds) = (self.occurs(&before), self.adds(&before, &[numbers(&pile)], &after));
        let logic = self.theory.logic();
        let (domain, has_sum) = (logic.and([occurs, is_pile]), logic.exists(&after, adds));
        let violation = logic.unless(domain, has_sum);
        self.theory.translator.definedness = definedness;
        self.demand_defined("folds", "what a pile adds to a summary", domain);
        self.demand("folds_are_natural", "a summary consists of natural numbers", violation);
        Ok(())
    }

    fn define_positions(&mut self, legal: &[Expr]) -> Result<()> {
        let whole = self.whole.clone();
        self.begin(&whole, &[]);
        let so_far = self.conjunction(legal)?;
        let occurs = self.occurs(&whole);
        self.demand_defined("legal", "`legal`", occurs);
        let body = self.theory.logic().and([occurs, so_far]);
        self.position = Some(self.define(
            "position",
            "a position may have the coordinates and the summary",
            &self.state(),
            body,
        ));
        Ok(())
    }

    /// Each condition is evaluated only where those before it hold.
    fn conjunction(&mut self, conditions: &[Expr]) -> Result<Formula> {
        self.theory.translator.condition(&Expr::all(conditions.to_vec(), &self.summary.piles.span))
    }

    /// A predicate of the context and a summary. It holds of the summary of any piles that all meet
    /// `admitted`, wherever `applies` holds: those are the obligations.
    pub fn closure(
        &mut self,
        name: &str,
        context: &[Var],
        applies: Formula,
        pile: &[Var],
        admitted: Formula,
    ) -> Result<Predicate> {
        let (before, after) = (self.fresh("some"), self.fresh("more"));
        let is_empty = self.theory.are_equal(&before, &vec![Linear::default(); before.len()]);
        let (adds, runs) = (self.adds(&before, &[numbers(pile)], &after), self.runs(&before));
        let kinds = runs.iter().zip(&self.summary.accumulators).flat_map(|(run, own)| {
            let of_remainder = if own.kind == Growth::Sum { Growth::Other } else { own.kind };
            (run.len() == 2).then_some(of_remainder).into_iter().chain([own.kind])
        });
        let kinds = kinds.collect();
        let logic = self.theory.logic();
        let (start, step) = (logic.and([applies, is_empty]), logic.and([admitted, adds]));
        let step = logic.exists(pile, step);
        let closure = Closure { context: context.to_vec(), before, after, start, step, kinds };

        let automaton = (self.invariants)(self.theory, &closure)?;
        let [before, after] =
            [closure.before, closure.after].map(|summary| [context, &summary].concat());
        let body = self.theory.accepts(&automaton, &before)?;
        let invariant = self.define(name, "the invariant of the certificate holds", &before, body);
        let logic = self.theory.logic();
        let [holds, stays] = [before, after].map(|arguments| logic.call(invariant, &arguments));
        let (lacks_start, lacks_next) = (logic.unless(start, holds), logic.not(stays));
        let leaves = logic.and([holds, applies, admitted, adds, lacks_next]);
        self.demand(
            &format!("{name}_start"),
            &format!("the invariant `{name}` holds of no piles at all"),
            lacks_start,
        );
        self.demand(
            &format!("{name}_step"),
            &format!("the invariant `{name}` survives one more pile"),
            leaves,
        );
        Ok(invariant)
    }

    /// The variables that stand for a position.
    pub fn state(&self) -> Vec<Var> {
        [&self.theory.coordinates[..], &self.whole].concat()
    }

    pub fn occurs(&mut self, summary: &[Var]) -> Formula {
        let occurs = self.occurs.expect("it is defined at the start");
        self.theory.translator.logic.call(occurs, &[&self.fixed, summary].concat())
    }

    /// Says that the coordinates and the summary are those of a position.
    pub fn is_position(&mut self, state: &[Linear]) -> Formula {
        self.theory.translator.apply(self.position.expect("it is defined at the start"), state)
    }

    /// Says that these piles turn one summary into the other.
    pub fn adds(&mut self, before: &[Var], piles: &[Vec<Linear>], after: &[Var]) -> Formula {
        let Some((last, earlier)) = piles.split_last() else {
            return self.theory.are_equal(after, &numbers(before));
        };
        let between = if earlier.is_empty() { Vec::new() } else { self.fresh("between") };
        let (first, from) = if earlier.is_empty() {
            (TRUE, before)
        } else {
            (self.adds(before, earlier, &between), &between[..])
        };
        let arguments =
            [numbers(&self.fixed), numbers(from), last.clone(), numbers(after)].concat();
        let t = &mut self.theory.translator;
        let second = t.apply(self.adds.expect("it is defined at the start"), &arguments);
        let both = t.logic.and([first, second]);
        t.logic.exists(&between, both)
    }

    /// The variables of so many touched piles and of the rest.
    pub fn touched_vars(&self, touched: usize) -> Vec<Var> {
        [&self.sizes[..touched].concat(), &self.indices[..touched], &self.rest].concat()
    }

    /// Says that all piles are so many touched ones and the rest.
    pub fn is_split(&mut self, touched: usize) -> Formula {
        let (rest, sizes) = (
            self.rest.clone(),
            Vec::from_iter(self.sizes[..touched].iter().map(|size| numbers(size))),
        );
        let both = [self.occurs(&rest), self.adds(&rest, &sizes, &self.whole.clone())];
        self.theory.logic().and(both)
    }

    /// Says that the indices of so many touched piles are different and in range.
    pub fn are_indices(&mut self, touched: usize) -> Result<Formula> {
        let (t, length, mut all) =
            (&mut self.theory.translator, &self.summary.piles.length, Vec::new());
        t.begin(&numbers(&self.theory.coordinates));
        let length = t.number(length)?;
        for (slot, &index) in self.indices[..touched].iter().enumerate() {
            all.push(t.compare_numbers(Compare::Less, &index.into(), &length));
            let differs =
                |&other: &Var| t.compare_numbers(Compare::NotEqual, &index.into(), &other.into());
            all.extend(self.indices[..slot].iter().map(differs));
        }
        Ok(t.logic.and(all))
    }

    /// Says that a position has touched piles as this case names them.
    pub fn is_touched(&mut self, touch: &Touch) -> Result<Formula> {
        let all = [
            self.is_split(touch.piles),
            self.is_position(&numbers(&self.state())),
            self.are_indices(touch.piles)?,
        ];
        Ok(self.theory.logic().and(all))
    }

    /// Says that a case gives a result of which `holds` is true. That gets the coordinates, and the
    /// summary as new variables. The definedness conditions of the case are left in the translator.
    pub fn some_result(
        &mut self,
        touch: &Touch,
        holds: &mut OfResult<'_, Self>,
    ) -> Result<Formula> {
        self.begin(&self.whole.clone(), &[]);
        let branches = self.theory.translator.case_branches(touch.family, &touch.case)?;
        let (definedness, mut ways) =
            (std::mem::take(&mut self.theory.translator.definedness), Vec::new());
        for branch in branches {
            let (coordinates, sizes) = branch.parts[0].1.split_at(self.theory.coordinates.len());
            let (after, sizes) = (
                self.fresh("next"),
                Vec::from_iter(sizes.chunks(self.sizes[0].len()).map(<[_]>::to_vec)),
            );
            let both =
                [self.adds(&self.rest.clone(), &sizes, &after), holds(self, coordinates, &after)?];
            let t = &mut self.theory.translator;
            let both = t.logic.and(both);
            let reaches = t.logic.exists(&after, both);
            ways.push(t.somewhere(&branch.scope, reaches));
        }
        self.theory.translator.definedness = definedness;
        Ok(self.theory.logic().or(ways))
    }

    pub fn define(
        &mut self,
        name: &str,
        meaning: &str,
        parameters: &[Var],
        body: Formula,
    ) -> Predicate {
        let name = format!("{}_{name}", self.purpose);
        self.theory.logic().define(&name, meaning, parameters, Body::Formula(body))
    }

    pub fn demand(&mut self, name: &str, meaning: &str, violation: Formula) {
        // With all else bound, each variable is dropped as early as it can be.
        let (coordinates, logic) = (&self.theory.coordinates, &mut self.theory.translator.logic);
        let others = Vec::from_iter(
            logic.free(violation).iter().copied().filter(|var| !coordinates.contains(var)),
        );
        let violation = logic.exists(&others, violation);
        self.obligations.push(Obligation::new(
            &format!("{}_{name}", self.purpose),
            meaning,
            violation,
        ));
    }

    /// That what was just translated is defined where `domain` holds.
    pub fn demand_defined(&mut self, name: &str, what: &str, domain: Formula) {
        if let Some(Obligation { name, meaning, violation, .. }) =
            self.theory.defined(name, what, domain, &[])
        {
            self.demand(&name, &meaning, violation);
        }
    }
}
