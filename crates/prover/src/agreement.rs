//! Whether two games have the same values, or outcomes, at every position that they share.
//!
//! The proof is a solution of each, or the exhaustion of one that is finite. A solution of one game
//! is the first guess for the other, so a variant that changes nothing needs no search.

use std::time::Duration;

use grundy_base::{Budget, ErrorKind, Int, Result};
use grundy_kernel::{Kind, Pair, Proved, Question, Verifier, compare};
use grundy_language::{RuleFile, Rules};
use grundy_tables::{Range, Settings, check_comparable, contrast, is_misere_sum};

use crate::discover::{Goal, GuessVerifier, Ruling, Solved, Tables};
use crate::evidence::{
    GLANCE, LOOK, QUICK_EXHAUSTION, REFERENCE_TO_PROVE, SEARCH, Subject, on_clock,
};
use crate::prove::solve;
use crate::refute::{Truth, true_at};
use crate::verdict::{Verdict, inconsistent, is_limit};

type Agreement = Verdict<Disagreement>;

#[derive(Clone, Debug)]
pub struct Disagreement {
    pub position: Vec<Int>,
    /// In each game, whether it is a P-position, and its value if that is known.
    pub sides: [(bool, Option<Int>); 2],
}

pub fn prove_agreement(pair: Pair, settings: &Settings) -> Result<Verdict<Disagreement>> {
    check_comparable(pair.files.map(RuleFile::rules))?;
    let tables = Contrast { pair, lead: 0 };
    let work = || {
        let mut verdicts = vec![Verdict::open()];
        tables.gather(GLANCE, &mut verdicts, settings)?;
        tables.gather(LOOK, &mut verdicts, settings)?;
        if verdicts[0].is_open() {
            match settle(pair, settings) {
                Ok(settled) => verdicts[0].merge(settled),
                Err(error) => verdicts[0].blame(&error)?,
            }
        }
        tables.gather(SEARCH, &mut verdicts, settings).map(|()| verdicts)
    };
    Ok(tables.with_late_search(1, settings, work)?.remove(0))
}

impl Disagreement {
    pub fn of_values(position: &[u64], values: [u64; 2]) -> Self {
        let position = position.iter().map(|&coordinate| coordinate.into()).collect();
        Self { position, sides: values.map(|value| (value == 0, Some(value.into()))) }
    }

    /// `None` unless the games differ there in what is compared.
    fn between(truths: [Truth; 2], outcomes: bool) -> Option<Self> {
        let [ours, theirs] = truths.each_ref().map(|truth| (truth.value.is_zero(), truth.grundy()));
        let values_differ = ours.1.as_ref().zip(theirs.1.as_ref()).is_some_and(|(a, b)| a != b);
        let differ = ours.0 != theirs.0 || values_differ && !outcomes;
        differ.then(|| Self { position: truths[0].position.clone(), sides: [ours, theirs] })
    }
}

/// The tables of two games, on ranges of the game `lead`.
struct Contrast<'a> {
    pair: Pair<'a>,
    lead: usize,
}

impl Subject for Contrast<'_> {
    type Refutation = Disagreement;

    fn question(&self) -> Question<'_> {
        Question::Agreement(self.pair)
    }

    fn rules(&self) -> &Rules {
        self.pair.files[self.lead].rules()
    }

    fn searches_sums(&self, _: &[Agreement]) -> bool {
        self.pair.files.iter().any(|file| is_misere_sum(file.rules(), 1))
    }

    fn refute_on(
        &self,
        range: &Range,
        verdicts: &mut [Agreement],
        settings: &Settings,
    ) -> Result<u64> {
        let order = [self.lead, 1 - self.lead];
        let rules = order.map(|k| self.pair.files[k].rules());
        let found = contrast(rules, range, self.pair.outcomes, settings)?;
        if let Some((position, values)) = found.first {
            verdicts[0] =
                Verdict::Refuted(Disagreement::of_values(&position, order.map(|k| values[k])));
        }
        Ok(found.compared)
    }
}

/// A finite game gets a short turn first, and all the time that the automata leave.
fn settle(pair: Pair, settings: &Settings) -> Result<Agreement> {
    let quick = on_clock(settings, settings.budget.aside(QUICK_EXHAUSTION));
    let is_finite = Question::Agreement(pair).finite().is_ok();
    match is_finite.then(|| exhaust(pair, REFERENCE_TO_PROVE, &quick)) {
        Some(settled) if !is_limit(&settled) => settled,
        Some(_) if quick.budget.check_time().is_err() => {
            let settled = by_automata(pair, &on_clock(settings, settings.budget.share(2)));
            if is_limit(&settled) { exhaust(pair, REFERENCE_TO_PROVE, settings) } else { settled }
        }
        _ => by_automata(pair, settings),
    }
}

pub(crate) fn exhaust(
    pair: Pair,
    reference: (f64, Duration),
    settings: &Settings,
) -> Result<Agreement> {
    let (lead, mut verdicts) = (Question::Agreement(pair).finite()?.0, vec![Verdict::open()]);
    let proved = Contrast { pair, lead }.exhaust(reference, &mut verdicts, settings)?;
    Ok(proved.map_or(verdicts.remove(0), Verdict::Proved))
}

/// Solves one game, tries its solution on the other, and else solves that too.
fn by_automata(pair: Pair, settings: &Settings) -> Result<Agreement> {
    let goal = if pair.outcomes { Goal::Outcomes } else { Goal::Values };
    let (mut solved, mut reason): ([Option<Solved>; 2], _) = ([None, None], None);
    // A game that its share of the time did not solve gets what the other has left.
    let third = on_clock(settings, settings.budget.share(3));
    let mut was_cut_short = false;
    for (turn, (own, time)) in [(0, &third), (1, settings), (0, settings)].into_iter().enumerate() {
        if turn == 2 && (!was_cut_short || solved[0].is_some()) {
            break;
        }
        let base = solved[1 - own].as_ref().map(Solved::base);
        let found = match solve(pair.files[own], goal, base, Tables::Any, time) {
            Ok(found) => solved[own].insert(found),
            Err(error) if error.kind() == ErrorKind::Input => return Err(error),
            Err(_) if turn == 0 && time.budget.check_time().is_err() => {
                was_cut_short = true;
                continue;
            }
            Err(error) => {
                let about = format!("this is about the {} game", ["first", "second"][own]);
                reason.get_or_insert(error.hint(about));
                continue;
            }
        };
        let is_enough = found.meets(goal);
        match transfer(pair, own, &found.proved, &settings.budget.share(3)) {
            Ok(Some(Verdict::Proved(other))) => {
                solved[1 - own] = Some(Solved::new(other, false));
                if is_enough {
                    break;
                }
            }
            Ok(Some(refuted)) => return Ok(refuted),
            Err(error) if error.kind() == ErrorKind::Input => return Err(error),
            Ok(None) | Err(_) => {}
        }
    }
    let [Some(a), Some(b)] = &solved else { return Err(reason.unwrap_or_else(inconsistent)) };
    let (solved, budget) = ([&a.proved, &b.proved], &settings.budget);
    let position = match compare(solved, pair.outcomes, budget)? {
        Ok(proved) => return Ok(Verdict::Proved(proved)),
        Err(position) => position,
    };
    let truth = |k: usize| true_at(Verifier::resume(solved[k], budget)?.theory(), &position);
    let found = Disagreement::between([truth(0)?, truth(1)?], pair.outcomes);
    found.map(Verdict::Refuted).ok_or_else(inconsistent)
}

/// Tries the solution of game `own` on the other game. What is proved is that it solves that too.
fn transfer(pair: Pair, own: usize, solved: &Proved, budget: &Budget) -> Result<Option<Agreement>> {
    let (mut verifier, other) = (Verifier::resume(solved, budget)?, pair.files[1 - own]);
    let by_outcomes = pair.outcomes && other.rules().splitting_move().is_none();
    let kind =
        solved.proof().solutions().find(|_| !by_outcomes).map_or(Kind::Outcome, |(_, s)| s.kind);
    let theory = verifier.theory();
    let says = theory.says_of_play(!by_outcomes);
    let guess = theory.lend(says)?;
    let ruling = GuessVerifier::new(other, None, budget)?.automaton(
        &guess,
        kind,
        None,
        &mut { u64::MAX },
        budget,
    )?;
    Ok(match ruling {
        Ruling::Right(proved) => Some(Verdict::Proved(proved)),
        Ruling::WrongAt(position, value) => {
            let position = Vec::from_iter(position.into_iter().map(Int::from));
            if !pair.files[own].rules().admit(&mut position.clone(), budget)? {
                return Ok(None);
            }
            let mut truths =
                [true_at(theory, &position)?, Truth { position, value: value.into(), kind }];
            truths.swap(0, own);
            Disagreement::between(truths, pair.outcomes).map(Verdict::Refuted)
        }
        Ruling::Unclear => None,
    })
}
