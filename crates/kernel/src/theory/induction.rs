//! Induction on a claim that relates values to values.
//!
//! The values stay unknown. Each tuple that is met gets variables for its own, and all that is
//! assumed of them is true of the real values at a counterexample with the least measure. If that
//! cannot be, there is no counterexample.
//!
//! Tuples are met whatever the guards of the moves say, so one may be negative, or hold an auxiliary
//! that has no value. Each fact is therefore stated only if its tuple is a position. That gives all its
//! coordinates values, and there the moves and the measure are defined, so their formulas are exact.

use grundy_base::{Error, Int, Result};
use grundy_language::{Claim, Compare, Expr, Term};

use super::{Obligation, Theory};
use crate::logic::{Formula, TRUE, Var};
use crate::proof::Reach;
use crate::translate::{Assumed, Linear, Value, beyond};

const MAX_OPTIONS: usize = 15;
const MAX_TUPLES: usize = 200;

type Tuple = Vec<Linear>;

impl Theory<'_> {
    /// The moves have to be defined, and the measure has to be one that they lower.
    pub(super) fn induction(
        &mut self,
        claim: &Claim,
        measure: &[Expr],
        reach: Reach,
    ) -> Result<Vec<Obligation>> {
        let span = claim.condition.span();
        if claim.condition.contains(Term::needs_more_than_values) {
            return Err(beyond("induction takes only claims about `grundy`, `P` and `N`", span));
        }
        let most = self.neighbours(&self.tuple())?.len().max(1);
        let obligations = self.by_unknown_values(claim, measure, reach, None).or_else(|_| {
            self.by_unknown_values(claim, measure, reach, Some(most.ilog2() as usize + 1))
        });
        self.translator.defined.assumed = None;
        obligations
    }

    fn by_unknown_values(
        &mut self,
        claim: &Claim,
        measure: &[Expr],
        reach: Reach,
        digits: Option<usize>,
    ) -> Result<Vec<Obligation>> {
        self.translator.defined.assumed = Some(Assumed::Unknown { digits, asked: Vec::new() });
        let mut obligations = self.claim(claim)?;
        let named = Vec::from_iter(self.unknowns().iter().map(|(tuple, _)| tuple.clone()));

        let mut facts = Vec::new();
        for tuple in self.around(named, reach.recursion)? {
            facts.push(self.recursion_at(&tuple, digits, claim)?);
        }
        let own = self.measure_of(measure, &self.tuple())?;
        for tuple in self.around(vec![self.tuple()], reach.hypothesis)?.iter().skip(1) {
            let position = self.translator.is_position(tuple);
            let lower = self.measure_of(measure, tuple)?;
            let stays = self.does_not_fall(measure, &own, &lower)?;
            let (excuses, places) = (
                [self.logic().not(position), self.logic().and(stays)],
                Vec::from_iter(0..tuple.len() as u64),
            );
            // The claim is about whichever arrangement ascends.
            self.rules.for_all_arrangements(&places, &mut |sources| {
                let arranged = Vec::from_iter(sources.iter().map(|&k| tuple[k as usize].clone()));
                let ascends = self.is_ascending(&arranged);
                self.translator.begin(&arranged);
                let holds = self.translator.condition(&claim.condition)?;
                let ascends = self.logic().and(ascends);
                let descends = self.logic().not(ascends);
                facts.push(self.logic().or(excuses.into_iter().chain([descends, holds])));
                Ok(self.unknowns().len() <= MAX_TUPLES)
            })?;
        }

        let vars: Vec<Var> = self.unknowns().iter().flat_map(|(_, vars)| vars.clone()).collect();
        for Obligation { violation, meaning, definedness, .. } in &mut obligations {
            let all = self.logic().and([*violation].into_iter().chain(facts.iter().copied()));
            *violation = self.logic().exists(&vars, all);
            *meaning += ", if it is so at those nearby that have a lower measure";
            // It may be undefined only for values that no position has.
            definedness.clear();
        }
        Ok(obligations)
    }

    fn unknowns(&self) -> &[(Tuple, Vec<Var>)] {
        match &self.translator.defined.assumed {
            Some(Assumed::Unknown { asked, .. }) => asked,
            _ => unreachable!("the values are unknown"),
        }
    }

    /// The tuples, and then those that at most so many moves may lead to.
    fn around(&mut self, mut tuples: Vec<Tuple>, moves: usize) -> Result<Vec<Tuple>> {
        let mut done = 0;
        for _ in 0..moves.min(MAX_TUPLES) {
            for place in std::mem::replace(&mut done, tuples.len())..tuples.len() {
                for (_, option) in self.neighbours(&tuples[place].clone())? {
                    if !tuples.contains(&option) {
                        tuples.push(option);
                    }
                }
            }
            if tuples.len() > MAX_TUPLES {
                return Err(Error::limit(format!(
                    "induction would take more than {MAX_TUPLES} positions"
                )));
            }
        }
        Ok(tuples)
    }

    /// All that may be an option of a position, each with the formula that says that it is.
    fn neighbours(&mut self, position: &[Linear]) -> Result<Vec<(Formula, Tuple)>> {
        let (rules, places, mut options) =
            (self.rules, Vec::from_iter(0..position.len()), Vec::new());
        for family in &rules.moves {
            let too_many = || {
                beyond(
                    &format!("induction takes at most {MAX_OPTIONS} options, none of them a sum"),
                    &family.span,
                )
            };
            for case in &family.cases {
                rules.for_each_arrangement(case, &places, &mut |sources| {
                    self.translator
                        .begin(&Vec::from_iter(sources.iter().map(|&k| position[k].clone())));
                    for branch in self.translator.case_branches(family, case)? {
                        let ([(TRUE, tuple)], [], 0..MAX_OPTIONS) =
                            (&branch.parts[..], &branch.scope.vars[..], options.len())
                        else {
                            return Err(too_many());
                        };
                        let (is_move, mut tuple) = (self.is_move(&branch), tuple.clone());
                        rules.sort(&mut tuple);
                        options.push((self.translator.somewhere(&branch.scope, is_move), tuple));
                    }
                    Ok(true)
                })?;
            }
        }
        Ok(options)
    }

    /// Says that if a tuple is a position, its value follows from those of its options.
    fn recursion_at(
        &mut self,
        tuple: &[Linear],
        digits: Option<usize>,
        claim: &Claim,
    ) -> Result<Formula> {
        let (options, span) = (self.neighbours(tuple)?, claim.condition.span());
        let t = &mut self.translator;
        let (own, position) = (t.unknown_value(tuple), t.is_position(tuple));
        let has_option = t.logic.or(options.iter().map(|option| option.0));
        // Under misère play the end counts as a move to the value 0.
        let has_ended = self.rules.is_misere().then(|| t.logic.not(has_option));
        let (mut rules, mut all_below) = (Vec::new(), TRUE);
        for value in (0..digits.map_or(1, |digits| 1 << digits)).map(Int::from) {
            let mut ways = Vec::from_iter(has_ended.filter(|_| value.is_zero()));
            let value = Value::from(value);
            for (is_move, option) in &options {
                let theirs = t.unknown_value(option);
                let has_it = t.compare(Compare::Equal, &theirs, &value, span)?;
                ways.push(t.logic.and([*is_move, has_it]));
            }
            let (is_own, is_taken) =
                (t.compare(Compare::Equal, &own, &value, span)?, t.logic.or(ways));
            let is_mex = t.logic.unless(all_below, is_taken);
            rules.push(t.logic.iff(is_own, is_mex));
            all_below = t.logic.and([all_below, is_taken]);
        }
        let excuses = [t.logic.not(position), t.logic.and(rules)];
        Ok(t.logic.or(excuses))
    }
}
