//! Counts over a range of any length. No automaton adds them up, but whether there are at least
//! so many is first-order.

use grundy_base::{Int, Result, Span};
use grundy_language::{Compare, Fold, List};

use super::lists::Element;
use super::{Scope, Translator, Value, beyond};
use crate::logic::{Formula, Logic, TRUE};

/// A count may be compared with the constants below this.
const MAX_COUNT: usize = 5;
const MAX_ELEMENTS: usize = 8;

pub(super) fn only_small_counts(span: &Span) -> grundy_base::Error {
    let reason =
        "a count over a range of varying length can only be compared with a constant below";
    beyond(&format!("{reason} {MAX_COUNT}"), span)
}

impl Translator<'_> {
    /// `len`, or the `sum` of conditions. Each copy of the list has binders of its own.
    pub(super) fn count(&mut self, fold: Fold, list: &List, span: &Span) -> Result<Value> {
        let mut copies = Vec::new();
        for _ in 0..MAX_COUNT {
            let mut scopes = Vec::new();
            for Element { mut scope, value } in self.elements(list, true)? {
                let is_condition = value.number(span).is_ok_and(|number| {
                    matches!(self.bounds(number), (Some(low), Some(high)) if low >= Int::ZERO && high <= Int::ONE)
                });
                match fold {
                    Fold::Len => {}
                    Fold::Sum if is_condition => {
                        scope.guards.push(self.compare(
                            Compare::Equal,
                            &value,
                            &Int::ONE.into(),
                            span,
                        )?);
                    }
                    _ => {
                        return Err(beyond(
                            "no automaton adds up a list whose length varies",
                            span,
                        ));
                    }
                }
                scopes.push(scope);
            }
            if scopes.len() > MAX_ELEMENTS {
                return Err(beyond(
                    &format!("the prover counts over at most {MAX_ELEMENTS} ranges at once"),
                    span,
                ));
            }
            copies.push(scopes);
        }
        let at_least = (1..=MAX_COUNT).map(|count| self.ascending_ways(&copies[..count], None));
        Ok(Value::Count { at_least: at_least.collect() })
    }

    /// Says that each copy has a way that comes after the one before: a later element, or the same
    /// with lexicographically larger binders.
    fn ascending_ways(
        &mut self,
        copies: &[Vec<Scope>],
        before: Option<(usize, &Scope)>,
    ) -> Formula {
        let Some((copy, rest)) = copies.split_first() else { return TRUE };
        let mut ways = Vec::new();
        for (place, scope) in copy.iter().enumerate().skip(before.map_or(0, |(place, _)| place)) {
            let is_later = match before {
                Some((same, earlier)) if same == place => self.comes_after(scope, earlier),
                _ => TRUE,
            };
            let others = self.ascending_ways(rest, Some((place, scope)));
            let both = self.logic.and([others, is_later]);
            ways.push(self.somewhere(scope, both));
        }
        self.logic.or(ways)
    }

    fn comes_after(&mut self, scope: &Scope, earlier: &Scope) -> Formula {
        let pairs = scope.vars.iter().zip(&earlier.vars);
        pairs.rfold(Logic::constant(false), |later, (&own, &other)| {
            let [above, equal] = [Compare::Greater, Compare::Equal]
                .map(|op| self.compare_numbers(op, &own.into(), &other.into()));
            let tied = self.logic.and([equal, later]);
            self.logic.or([above, tied])
        })
    }

    /// Says that `holds` is true of the count, if it is the same for all from the cap on.
    pub(super) fn count_is(
        &mut self,
        at_least: &[Formula],
        bound: &Value,
        holds: impl Fn(&Int, &Int) -> bool,
        span: &Span,
    ) -> Result<Formula> {
        let bound = bound.constant().filter(|&bound| *bound < Int::from(MAX_COUNT));
        let bound = bound.ok_or_else(|| only_small_counts(span))?;
        // Every count above the bound compares alike.
        let last = usize::try_from(bound).map_or(0, |bound| bound + 1);
        let reaches = |count: usize| count.checked_sub(1).map_or(TRUE, |k| at_least[k]);
        let counts = (0..=last).filter(|&count| holds(&count.into(), bound));
        let ways: Vec<Formula> = counts
            .map(|count| {
                if count == last {
                    reaches(count)
                } else {
                    self.logic.unless(reaches(count), reaches(count + 1))
                }
            })
            .collect();
        Ok(self.logic.or(ways))
    }
}
