//! Auxiliary variables, and the comparisons that quantify them.

use grundy_automata::{Binary, Relation};
use grundy_base::{Int, Result, Span};
use grundy_language::Compare;
use hashbrown::{HashMap, HashSet};

use super::{Linear, Translator, Value};
use crate::logic::{FALSE, Formula, Predicate, TRUE, Var};

/// What an auxiliary stands for. Equal things share a variable, so that they can cancel.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Meaning {
    /// A number, where it is natural, beside a coordinate.
    Copy(Linear, usize),
    /// The number whose condition holds. No two conditions hold at once.
    Choice(Vec<(Formula, Linear)>),
    Quotient(Linear, Int),
    Remainder(Linear, Int),
    /// The remainder by a divisor that is made of parameters.
    Rest(Linear, Linear),
    /// The last argument of a relation that the others determine.
    Digits(Binary, Vec<Var>),
    /// One of the last arguments of a predicate, by its place among them.
    Result(Predicate, Vec<Linear>, usize),
    /// Something that is not worth sharing.
    Unique(usize),
}

/// Bounds on a number, where they are known.
pub(super) type Bounds = (Option<Int>, Option<Int>);
pub(super) const NATURAL: Bounds = (Some(Int::ZERO), None);

#[derive(Default)]
pub(super) struct Auxiliaries {
    known: HashMap<Meaning, Linear>,
    /// For each auxiliary: the variables that are defined with it, and their formula.
    definitions: HashMap<Var, (Vec<Var>, Formula)>,
    /// Upper bounds. That of a binder holds only within its scope, as all that mentions it does.
    pub highest: HashMap<Var, Int>,
    /// Numbers of which the greatest is an upper bound too, where [`Multiple`](super::Multiple)s
    /// need one. They have only older variables.
    pub ceilings: HashMap<Var, Vec<Linear>>,
    /// The numbers that are known to be powers of two, or 0: half a power is rounded down.
    pub powers: HashSet<Linear>,
}

impl Translator<'_> {
    pub fn compare_numbers(&mut self, op: Compare, a: &Linear, b: &Linear) -> Formula {
        let bare = self.bare_comparison(op, a, b);
        let closed = self.close(bare);
        if op == Compare::NotEqual { self.logic.not(closed) } else { closed }
    }

    /// With its auxiliaries free. `NotEqual` is left to the caller to negate.
    pub(super) fn bare_comparison(&mut self, op: Compare, a: &Linear, b: &Linear) -> Formula {
        let (excess, relation) = match op {
            Compare::Less => (a.minus(b).plus_constant(1), Relation::AtMost),
            Compare::LessEq => (a.minus(b), Relation::AtMost),
            Compare::Greater => (b.minus(a).plus_constant(1), Relation::AtMost),
            Compare::GreaterEq => (b.minus(a), Relation::AtMost),
            Compare::Equal | Compare::NotEqual => (a.minus(b), Relation::Equal),
        };
        self.logic.linear(excess.terms.into_iter().collect(), relation, -excess.constant)
    }

    /// Says that the auxiliaries of `core` have values, and that it holds for those.
    pub(super) fn close(&mut self, core: Formula) -> Formula {
        let definitions =
            self.logic.free(core).iter().filter_map(|v| self.auxiliaries.definitions.get(v));
        let (vars, mut formulas): (Vec<Vec<Var>>, Vec<Formula>) = definitions.cloned().unzip();
        // Those with few variables, such as constants, go first: they make the rest smaller.
        formulas.sort_by_key(|&formula| (self.logic.free(formula).len(), formula));
        let body = self.logic.and([core].into_iter().chain(formulas));
        self.logic.exists(&vars.concat(), body)
    }

    /// The number that `definition` describes; it must allow at most one, within the bounds.
    pub(super) fn auxiliary(
        &mut self,
        meaning: Meaning,
        (low, high): Bounds,
        anchor: usize,
        definition: impl FnOnce(&mut Self, &Linear) -> Formula,
    ) -> Linear {
        if let Some(known) = self.auxiliaries.known.get(&meaning) {
            return known.clone();
        }
        let var = self.logic.variable("t", anchor);
        let (number, vars, unique) = if let Some(low) = low {
            let low = low.min(Int::ZERO);
            self.auxiliaries.highest.extend(high.map(|high| (var, high - &low)));
            (Linear::from(var).plus_constant(low), vec![var], TRUE)
        } else {
            // A difference of two naturals, one of which is 0.
            let vars = [var, self.logic.variable("t", anchor)];
            let zero =
                vars.map(|v| self.bare_comparison(Compare::Equal, &v.into(), &Linear::default()));
            (Linear::from(var).minus(&vars[1].into()), vars.into(), self.logic.or(zero))
        };
        if !self.divisors.is_empty() {
            self.note_ceilings(&meaning, &number);
        }
        let formula = definition(self, &number);
        let formula = self.logic.and([unique, formula]);
        self.auxiliaries.definitions.extend(vars.iter().map(|&var| (var, (vars.clone(), formula))));
        self.auxiliaries.known.insert(meaning, number.clone());
        number
    }

    /// For the variables of a new auxiliary, which is `number`.
    fn note_ceilings(&mut self, meaning: &Meaning, number: &Linear) {
        // It lies between the least and the greatest of 0 and these.
        let extremes = match meaning {
            Meaning::Copy(own, _) | Meaning::Quotient(own, _) => vec![own.clone()],
            Meaning::Choice(cases) => cases.iter().map(|(_, own)| own.clone()).collect(),
            Meaning::Rest(_, divisor) => vec![divisor.plus_constant(-1)],
            Meaning::Digits(Binary::And | Binary::Or | Binary::Xor, vars) => {
                vec![vars.iter().fold(Linear::default(), |sum, &var| sum.plus(&var.into()))]
            }
            _ => return,
        };
        for (var, sign) in &number.terms {
            let with_zero = extremes.iter().cloned().chain([Linear::default()]);
            let ceilings = with_zero.map(|own| own.plus_constant(-&number.constant).times(sign));
            self.auxiliaries.ceilings.insert(*var, ceilings.collect());
        }
    }

    pub(super) fn is_auxiliary(&self, var: Var) -> bool {
        self.auxiliaries.definitions.contains_key(&var)
    }

    pub(crate) fn is_bounded(&self, number: &Linear) -> bool {
        self.bounds(number).1.is_some()
    }

    pub(super) fn bounds(&self, number: &Linear) -> Bounds {
        let (mut low, mut high) = (Some(number.constant.clone()), Some(number.constant.clone()));
        for (var, factor) in &number.terms {
            let bound = if *factor > Int::ZERO { &mut high } else { &mut low };
            let highest = self.auxiliaries.highest.get(var);
            *bound = bound.take().zip(highest).map(|(bound, highest)| bound + factor * highest);
        }
        (low, high)
    }

    /// A variable that equals `number`. It has no value where the number is negative.
    pub(super) fn variable_for(&mut self, number: &Linear, anchor: usize) -> Var {
        number.as_var().unwrap_or_else(|| {
            let bounds = (Some(Int::ZERO), self.bounds(number).1);
            let meaning = Meaning::Copy(number.clone(), anchor);
            let copy = self.auxiliary(meaning, bounds, anchor, |t, copy| {
                t.compare_numbers(Compare::Equal, copy, number)
            });
            copy.as_var().expect("a natural auxiliary is one variable")
        })
    }

    /// Says that the arguments have values, which are natural and meet the predicate.
    pub fn apply(&mut self, predicate: Predicate, arguments: &[Linear]) -> Formula {
        let slots = self.logic.definition(predicate).parameters.clone();
        assert_eq!(slots.len(), arguments.len());
        let vars: Vec<Var> = arguments
            .iter()
            .zip(slots)
            .map(|(a, slot)| self.variable_for(a, slot.anchor()))
            .collect();
        let call = self.logic.call(predicate, &vars);
        if call != TRUE {
            return self.close(call);
        }
        let natural = arguments.iter().zip(&vars).map(|(argument, var)| {
            let definitions = &self.auxiliaries.definitions;
            // A comparison with 0 may fold to `TRUE`, and then holds where an auxiliary has no value.
            if argument.terms.keys().any(|own| definitions.contains_key(own)) {
                let (own, definition) = &definitions[var];
                return self.logic.exists(own, *definition);
            }
            self.compare_numbers(Compare::GreaterEq, argument, &Linear::default())
        });
        let natural: Vec<Formula> = natural.collect();
        self.logic.and(natural)
    }

    /// The remaining arguments of a predicate in which they are a function of the first ones.
    pub(super) fn results_of(&mut self, function: Predicate, arguments: &[Linear]) -> Vec<Var> {
        let slots = self.logic.definition(function).parameters[arguments.len()..].to_vec();
        let result = |(place, slot): (usize, &Var)| {
            let meaning = Meaning::Result(function, arguments.to_vec(), place);
            let result = self.auxiliary(meaning, NATURAL, slot.anchor(), |t, result| {
                let others = (0..slots.len()).filter(|&other| other != place);
                let others =
                    Vec::from_iter(others.map(|k| t.logic.variable("t", slots[k].anchor())));
                let mut rest = Vec::from_iter(others.iter().map(|&var| Linear::from(var)));
                rest.insert(place, result.clone());
                let holds = t.apply(function, &[arguments, &rest].concat());
                t.logic.exists(&others, holds)
            });
            result.as_var().expect("a natural auxiliary is one variable")
        };
        slots.iter().enumerate().map(result).collect()
    }

    /// Says that natural numbers are in a relation of binary digits.
    pub fn digits(&mut self, relation: Binary, arguments: &[&Linear]) -> Formula {
        let vars: Vec<Var> = arguments.iter().map(|a| self.variable_for(a, a.anchor())).collect();
        let core = self.logic.binary(relation, &vars);
        self.close(core)
    }

    /// The last argument of a relation of binary digits that is a function of the others, which
    /// it treats alike.
    pub(super) fn digits_of(
        &mut self,
        relation: Binary,
        arguments: &[&Linear],
        high: Option<Int>,
    ) -> Linear {
        let mut vars: Vec<Var> =
            arguments.iter().map(|a| self.variable_for(a, a.anchor())).collect();
        vars.sort_unstable();
        let anchor = vars.last().map_or(0, |var| var.anchor());
        let meaning = Meaning::Digits(relation.clone(), vars.clone());
        self.auxiliary(meaning, (Some(Int::ZERO), high), anchor, |t, result| {
            vars.extend(result.as_var());
            let core = t.logic.binary(relation, &vars);
            t.close(core)
        })
    }

    /// The number whose condition holds. No two conditions may hold at once.
    pub fn choose(&mut self, mut cases: Vec<(Formula, Linear)>) -> Linear {
        cases.retain(|(condition, _)| *condition != FALSE);
        if cases.len() <= 1 {
            return cases.pop().map(|(_, number)| number).unwrap_or_default();
        }
        let (lows, highs): (Vec<_>, Vec<_>) =
            cases.iter().map(|(_, number)| self.bounds(number)).unzip();
        // No bound at all sorts first.
        let bounds = (
            lows.into_iter().min().flatten(),
            highs.into_iter().try_fold(Int::ZERO, |a, b| Some(a.max(b?))),
        );
        let last = |(condition, number): &(Formula, Linear)| {
            number.anchor().max(self.logic.free(*condition).last().map_or(0, |var| var.anchor()))
        };
        let anchor = cases.iter().map(last).max().unwrap_or(0);
        self.auxiliary(Meaning::Choice(cases.clone()), bounds, anchor, |t, chosen| {
            let cases = cases.iter().map(|(condition, number)| {
                let equal = t.compare_numbers(Compare::Equal, chosen, number);
                t.logic.and([*condition, equal])
            });
            let cases: Vec<Formula> = cases.collect();
            t.logic.or(cases)
        })
    }

    /// 1 where the condition holds, else 0.
    pub(super) fn indicator(&mut self, condition: Formula) -> Linear {
        let otherwise = self.logic.not(condition);
        self.choose(vec![(condition, Linear::constant(1)), (otherwise, Linear::default())])
    }

    /// The smaller and the larger of two numbers.
    pub(super) fn in_order(&mut self, a: &Linear, b: &Linear) -> [Linear; 2] {
        let (a, b) = (a.min(b), a.max(b));
        let yes = self.compare_numbers(Compare::LessEq, a, b);
        let no = self.logic.not(yes);
        [[a, b], [b, a]]
            .map(|[first, second]| self.choose(vec![(yes, first.clone()), (no, second.clone())]))
    }

    /// The same for any values that can be compared.
    pub(super) fn values_in_order(
        &mut self,
        a: &Value,
        b: &Value,
        span: &Span,
    ) -> Result<[Value; 2]> {
        if let (Value::Number(a), Value::Number(b)) = (a, b) {
            return Ok(self.in_order(a, b).map(Value::Number));
        }
        let yes = self.compare(Compare::LessEq, a, b, span)?;
        let no = self.logic.not(yes);
        let mut either =
            |a: &Value, b: &Value| self.select(vec![(yes, a.clone()), (no, b.clone())], span);
        Ok([either(a, b)?, either(b, a)?])
    }

    /// The ascending form of a tuple.
    pub fn ascending(&mut self, tuple: &[Linear]) -> Vec<Linear> {
        let mut ascending = tuple.to_vec();
        for group in &self.rules.groups {
            for k in swaps(group.members.len()) {
                let [a, b] = [k - 1, k].map(|k| group.members[k]);
                [ascending[a], ascending[b]] = self.in_order(&ascending[a], &ascending[b]);
            }
        }
        ascending
    }
}

/// Putting the numbers at k - 1 and k in order, for each of these k in turn, sorts a list.
pub(super) fn swaps(length: usize) -> impl Iterator<Item = usize> {
    (1..length).flat_map(|end| (1..=end).rev())
}
