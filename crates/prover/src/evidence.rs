//! What tables can say: counterexamples, how far a claim holds, and all of a finite game.

use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use grundy_language::{Claim, ErrorKind, Int, Result, Rules};
use grundy_tables::{Range, Settings, Unfinished, is_misere_sum};

use crate::needs::needs_further_solution;
use crate::stack::on_large_stack;
use crate::{Counterexample, Verdict};

/// Before any automaton is built, a small table finds the plain mistakes.
pub(crate) const GLANCE: (&[f64], Duration) = (&[3e3], Duration::from_secs(1));
/// Before discovery, larger ones spare it the claims that fail a little further on.
pub(crate) const LOOK: (&[f64], Duration) = (&[5e4, 5e5], Duration::from_millis(500));
/// What stays undecided is checked on growing ranges.
pub(crate) const SEARCH: (&[f64], Duration) = (&[5e4, 5e5, 4e6], Duration::from_secs(3));
/// Sums multiply fast, so where whole ones are searched the ranges climb in small steps.
pub(crate) const SUM_SIZES: &[f64] = &[11.0, 21.0, 31.0, 41.0, 100.0, 500.0, 3e3];

/// A range on which a claim holds.
#[derive(Clone, Debug)]
pub struct Checked {
    pub range: Range,
    pub positions: u64,
}

/// Runs `work`. If that is about to use up the time, `search` runs beside it for the last seconds,
/// since none will be left afterwards. It is told to stop as soon as `work` has ended.
pub(crate) fn with_late_search<T, S: Send>(
    settings: &Settings,
    search: impl FnOnce(&Settings) -> Result<S> + Send,
    work: impl FnOnce() -> T,
) -> (T, Option<Result<S>>) {
    let budget = &settings.budget;
    let Some((left, whole)) = budget.left().zip(budget.timeout()) else { return (work(), None) };
    let pause = left.saturating_sub(SEARCH.1.min(whole / 4));
    let budget = budget.within(left).with_memory(budget.memory() / 8).unobserved();
    let late = &Settings { budget, threads: 1, ..settings.clone() };
    thread::scope(|scope| {
        let (working, ended) = mpsc::channel::<()>();
        let searcher = thread::Builder::new().spawn_scoped(scope, move || {
            let is_late = ended.recv_timeout(pause) == Err(RecvTimeoutError::Timeout);
            is_late.then(|| on_large_stack(|| search(late)))
        });
        let answer = work();
        drop(working);
        late.budget.expired().store(true, Ordering::Relaxed);
        let found = searcher.ok().map(|searcher| searcher.join());
        (answer, found.and_then(|found| found.unwrap_or_else(|cause| panic::resume_unwind(cause))))
    })
}

/// Adds what another search has found to the verdicts that are open.
pub(crate) fn merge(verdicts: &mut [Verdict], found: Vec<Verdict>) {
    for (verdict, found) in verdicts.iter_mut().zip(found) {
        match (verdict, found) {
            (Verdict::Undecided { checked, .. }, Verdict::Undecided { checked: other, .. }) => {
                *checked = larger(checked.take(), other);
            }
            (verdict @ Verdict::Undecided { .. }, found) => *verdict = found,
            _ => {}
        }
    }
}

pub(crate) fn larger(one: Option<Checked>, other: Option<Checked>) -> Option<Checked> {
    one.into_iter().chain(other).max_by_key(|checked| checked.positions)
}

/// Checks the undecided claims on ranges with so many cells, for as long as the time lasts.
pub(crate) fn gather(
    rules: &Rules,
    claims: &[Claim],
    verdicts: &mut [Verdict],
    (sizes, time): (&[f64], Duration),
    settings: &Settings,
) -> Result<()> {
    let settings = Settings { budget: settings.budget.aside(time), ..settings.clone() };
    climb(rules, claims, verdicts, sizes, &settings)
}

/// The same, on the clock of `settings`.
pub(crate) fn climb(
    rules: &Rules,
    claims: &[Claim],
    verdicts: &mut [Verdict],
    sizes: &[f64],
    settings: &Settings,
) -> Result<()> {
    let does_not_add = |(claim, verdict): (&Claim, &Verdict)| {
        verdict.is_open() && needs_further_solution(rules, claim)
    };
    let searches_sums = is_misere_sum(rules, 1)
        || rules.splitting_move().is_some() && claims.iter().zip(&*verdicts).any(does_not_add);
    for &cells in if searches_sums { SUM_SIZES } else { sizes } {
        if check(rules, claims, verdicts, &Range::with_cells(rules, cells)?, settings)?.is_none() {
            break;
        }
    }
    Ok(())
}

/// Checks the undecided claims on a range. Returns its number of positions if it got through.
pub(crate) fn check(
    rules: &Rules,
    claims: &[Claim],
    verdicts: &mut [Verdict],
    range: &Range,
    settings: &Settings,
) -> Result<Option<u64>> {
    let pairs = claims.iter().cloned().zip(verdicts);
    let (claims, verdicts): (Vec<Claim>, Vec<&mut Verdict>) =
        pairs.filter(|(_, verdict)| verdict.is_open()).unzip();
    if claims.is_empty() {
        return Ok(None);
    }
    let (positions, counterexamples) = match grundy_tables::check(rules, range, &claims, settings) {
        Ok(check) => {
            (Some(check.positions), check.claims.into_iter().map(|c| c.counterexample).collect())
        }
        Err(Unfinished { error, counterexamples }) if error.kind() == ErrorKind::Limit => {
            (None, counterexamples)
        }
        Err(unfinished) => return Err(unfinished.error),
    };
    for (verdict, counterexample) in verdicts.into_iter().zip(counterexamples) {
        match (counterexample, positions, &mut *verdict) {
            (Some(found), ..) => {
                *verdict = Verdict::Refuted(Counterexample {
                    position: found.position.into_iter().map(Int::from).collect(),
                    grundy: Some(found.grundy.into()),
                    lost: Some(found.grundy == 0),
                    comparison: found.comparison,
                });
            }
            (None, Some(positions @ 1..), Verdict::Undecided { checked, .. }) => {
                *checked =
                    larger(checked.take(), Some(Checked { range: range.clone(), positions }));
            }
            _ => {}
        }
    }
    Ok(positions)
}

#[cfg(test)]
mod tests {
    use grundy_language::Budget;

    use super::*;

    #[test]
    fn a_late_search_runs_only_beside_work_that_uses_up_the_time() {
        let settings = |seconds| Settings {
            budget: Budget::new(1 << 30, Some(Duration::from_secs(seconds))),
            ..Settings::default()
        };
        assert!(with_late_search(&settings(3600), |_| Ok(()), || ()).1.is_none());
        let (sender, receiver) = mpsc::channel();
        let search = move |_: &Settings| Ok(sender.send(7).is_ok());
        let (heard, found) = with_late_search(&settings(0), search, || receiver.recv());
        assert_eq!((heard, found.unwrap().unwrap()), (Ok(7), true));
    }
}
