//! What tables can say: counterexamples, how far a statement holds, and all of a finite game.

#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use grundy_automata::{Automaton, Numeration, Track};
use grundy_base::{Budget, Error, Int, Machine, Result};
use grundy_kernel::{EngineWord, Kind, Proved, Question, context, exhausted};
use grundy_language::{Claim, RuleFile, Rules, Term};
use grundy_tables::{EngineKind, Range, Settings, Unfinished, is_misere_sum};

use crate::needs::needs_further_solution;
use crate::verdict::{Checked, Counterexample, Verdict, is_limit};

/// The cells of some ranges, and the time for all of them.
pub(crate) type Effort = (&'static [f64], Duration);

/// Before any automaton is built, a small table finds the plain mistakes.
pub(crate) const GLANCE: Effort = (&[3e3], Duration::from_secs(1));
/// Before discovery, larger ones spare it the claims that fail a little further on.
pub(crate) const LOOK: Effort = (&[5e4, 5e5], Duration::from_millis(500));
/// What stays undecided is checked on growing ranges.
pub(crate) const SEARCH: Effort = (&[5e4, 5e5, 4e6], Duration::from_secs(3));
/// Sums multiply fast, so where whole ones are searched the ranges climb in small steps.
const SUM_SIZES: &[f64] = &[11.0, 21.0, 31.0, 41.0, 100.0, 500.0, 3e3];

/// A finite game up to this size is gone through before automata are tried.
const SMALL_GAME: f64 = 3e5;
/// A larger one gets this long before discovery is tried.
pub(crate) const QUICK_EXHAUSTION: Duration = Duration::from_secs(5);
/// The positions and the time up to which the reference search, and no engine, goes through a
/// finite game. For a first proof that is only where it is as quick as compiling the rules.
pub(crate) const REFERENCE_TO_PROVE: (f64, Duration) = (400.0, Duration::from_millis(250));
pub(crate) const REFERENCE_TO_VERIFY: (f64, Duration) = (1e6, Duration::from_secs(5));
/// A finite game is written out as an automaton up to this many arrangements.
const MAX_LISTED: usize = 1_000_000;

/// Statements that tables can try, each with its verdict.
pub(crate) trait Subject: Sync {
    type Refutation: Clone + Send;

    fn question(&self) -> Question<'_>;

    /// Those of the game that the ranges belong to.
    fn rules(&self) -> &Rules;

    /// Whether the open statements take a search of whole sums.
    fn searches_sums(&self, verdicts: &[Verdict<Self::Refutation>]) -> bool;

    /// Refutes the open statements that fail on a range. If it gets through, it counts the positions.
    fn refute_on(
        &self,
        range: &Range,
        verdicts: &mut [Verdict<Self::Refutation>],
        settings: &Settings,
    ) -> Result<u64>;

    /// Tries the open statements on growing ranges, for as long as the effort lasts.
    fn gather(
        &self,
        (sizes, time): Effort,
        verdicts: &mut [Verdict<Self::Refutation>],
        settings: &Settings,
    ) -> Result<()> {
        self.climb(sizes, verdicts, &on_clock(settings, settings.budget.aside(time)))
    }

    /// The same, on the clock of `settings`.
    fn climb(
        &self,
        sizes: &[f64],
        verdicts: &mut [Verdict<Self::Refutation>],
        settings: &Settings,
    ) -> Result<()> {
        climb_together(self, sizes, verdicts, settings)
    }

    /// Goes through a finite game, with all verdicts open. It refutes the statements that fail,
    /// and returns the proof of the others.
    fn exhaust(
        &self,
        (most, time): (f64, Duration),
        verdicts: &mut [Verdict<Self::Refutation>],
        settings: &Settings,
    ) -> Result<Option<Proved>> {
        let (question, budget) = (self.question(), &settings.budget);
        let whole = question.finite()?.1;
        let cells = whole.cells(self.rules());
        // An estimate takes longer than an engine needs for a small game.
        let fits =
            cells <= most || cells > SMALL_GAME && whole.estimate(self.rules(), budget) <= most;
        let searched = fits.then(|| question.by_search(&budget.aside(time)));
        let Some(searched) = searched.filter(|searched| !is_limit(searched)) else {
            return question.on_the_word_of(|whole| {
                let (choices, chosen) = mpsc::channel();
                let settings = Settings { choices: Some(choices), ..settings.clone() };
                let positions = self.refute_on(whole, verdicts, &settings)?;
                let engines = BTreeSet::from_iter(chosen.try_iter().map(EngineKind::name));
                let engine = Vec::from_iter(engines).join(" and the ");
                let holds = verdicts.iter().map(Verdict::is_open).collect();
                Ok(EngineWord { engine, positions, holds })
            });
        };
        let all_hold = |proved: &Proved| match question {
            Question::Claims(_, claims) => claims.iter().all(|claim| proved.covers(claim)),
            Question::Agreement(_) => true,
        };
        // The tables say where it first goes wrong, and what is to blame.
        if !matches!(&searched, Ok(Some(proved)) if all_hold(proved)) {
            self.refute_on(&whole, verdicts, settings)?;
        }
        searched
    }

    /// Runs `work`, which gives so many verdicts, and adds what a late search finds.
    fn with_late_search(
        &self,
        count: usize,
        settings: &Settings,
        work: impl FnOnce() -> Result<Vec<Verdict<Self::Refutation>>>,
    ) -> Result<Vec<Verdict<Self::Refutation>>> {
        let search = |late: &Settings| {
            let mut found = vec![Verdict::open(); count];
            self.climb(SEARCH.0, &mut found, late).map(|()| found)
        };
        let (verdicts, found) = beside(settings, search, work);
        let mut verdicts = verdicts?;
        if let Some(found) = found.filter(|_| verdicts.iter().any(Verdict::is_open)) {
            verdicts.iter_mut().zip(found?).for_each(|(verdict, found)| verdict.merge(found));
        }
        Ok(verdicts)
    }
}

fn climb_together<S: Subject + ?Sized>(
    subject: &S,
    sizes: &[f64],
    verdicts: &mut [Verdict<S::Refutation>],
    settings: &Settings,
) -> Result<()> {
    for &cells in if subject.searches_sums(verdicts) { SUM_SIZES } else { sizes } {
        if !verdicts.iter().any(Verdict::is_open) {
            break;
        }
        let range = Range::with_cells(subject.rules(), cells)?;
        let found = subject.refute_on(&range, verdicts, settings);
        if is_limit(&found) {
            break;
        }
        let checked = Checked { range, positions: found? };
        verdicts.iter_mut().for_each(|verdict| verdict.holds_on(checked.clone()));
    }
    Ok(())
}

/// Runs `work`. If that is about to use up the time, `search` runs beside it for the last seconds,
/// since none will be left afterwards. It is told to stop as soon as `work` has ended.
fn beside<T, S: Send>(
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
        let builder = thread::Builder::new().stack_size(Machine::this().stack());
        let searcher = builder.spawn_scoped(scope, move || {
            (ended.recv_timeout(pause) == Err(RecvTimeoutError::Timeout)).then(|| search(late))
        });
        let answer = work();
        drop(working);
        late.budget.expired().store(true, Ordering::Relaxed);
        let found = searcher.ok().map(|searcher| searcher.join());
        (answer, found.and_then(|found| found.unwrap_or_else(|cause| panic::resume_unwind(cause))))
    })
}

/// Claims about one game.
#[derive(Clone, Copy)]
pub(crate) struct Claims<'a>(pub &'a RuleFile, pub &'a [Claim]);

impl Subject for Claims<'_> {
    type Refutation = Counterexample;

    fn question(&self) -> Question<'_> {
        Question::Claims(self.0, self.1)
    }

    fn rules(&self) -> &Rules {
        self.0.rules()
    }

    /// A claim about all numbers is likely to stop a table, so each has its own.
    fn climb(&self, sizes: &[f64], verdicts: &mut [Verdict], settings: &Settings) -> Result<()> {
        let (endless, others): (Vec<usize>, Vec<usize>) =
            (0..self.1.len()).partition(|&k| self.1[k].condition.contains(Term::is_endless));
        for chosen in [&others[..]].into_iter().chain(endless.chunks(1)) {
            let (claims, mut found): (Vec<Claim>, Vec<Verdict>) =
                chosen.iter().map(|&k| (self.1[k].clone(), verdicts[k].clone())).unzip();
            climb_together(&Claims(self.0, &claims), sizes, &mut found, settings)?;
            chosen.iter().zip(found).for_each(|(&k, found)| verdicts[k] = found);
        }
        Ok(())
    }

    fn searches_sums(&self, verdicts: &[Verdict]) -> bool {
        let mut open = self.1.iter().zip(verdicts).filter(|(_, verdict)| verdict.is_open());
        is_misere_sum(self.rules(), 1)
            || self.rules().splitting_move().is_some()
                && open.any(|(claim, _)| needs_further_solution(claim))
    }

    fn refute_on(
        &self,
        range: &Range,
        verdicts: &mut [Verdict],
        settings: &Settings,
    ) -> Result<u64> {
        let pairs = self.1.iter().cloned().zip(verdicts);
        let (claims, verdicts): (Vec<Claim>, Vec<&mut Verdict>) =
            pairs.filter(|(_, verdict)| verdict.is_open()).unzip();
        let (end, counterexamples) =
            match grundy_tables::check(self.rules(), range, &claims, settings) {
                Ok(check) => {
                    let found = check.claims.into_iter().map(|claim| claim.counterexample);
                    (Ok(check.positions), found.collect())
                }
                Err(Unfinished { error, counterexamples }) => (Err(error), counterexamples),
            };
        for (verdict, found) in verdicts.into_iter().zip(counterexamples) {
            let Some(found) = found else { continue };
            *verdict = Verdict::Refuted(Counterexample {
                position: found.position.into_iter().map(Int::from).collect(),
                grundy: Some(found.grundy.into()),
                lost: Some(found.grundy == 0),
                comparison: found.comparison,
            });
        }
        end
    }
}

pub(crate) fn on_clock(settings: &Settings, budget: Budget) -> Settings {
    Settings { budget, ..settings.clone() }
}

/// All positions of a finite game that is small enough to go through at once.
pub(crate) fn small_game(rules: &Rules) -> Option<Range> {
    Range::whole(rules).filter(|whole| whole.cells(rules) <= SMALL_GAME)
}

/// The table of a finite game, in every arrangement, as an automaton of values or of outcomes.
pub(crate) fn tabulate(
    rules: &Rules,
    kind: Kind,
    numeration: Numeration,
    settings: &Settings,
) -> Result<Automaton> {
    let whole = Range::whole(rules)
        .ok_or_else(|| Error::input("`legal` is not shown to bound the game"))?;
    let (budget, mut tuples) = (&settings.budget, Vec::new());
    grundy_tables::table(rules, &whole, None, settings)?.for_each_row(|position, value| {
        budget.check_time()?;
        if kind == Kind::Outcome && value > 0 {
            return Ok(());
        }
        let complete = rules.for_all_arrangements(position, &mut |arranged| {
            tuples.push([arranged, &[value][..kind.tracks()]].concat());
            Ok(tuples.len() <= MAX_LISTED)
        })?;
        let too_many =
            || Error::limit("the game has more than a million arrangements to write out");
        complete.then_some(()).ok_or_else(too_many)
    })?;
    let tracks: Vec<Track> = (0..(rules.dimension() + kind.tracks()) as Track).collect();
    let listed = context(numeration, budget).from_tuples(&tracks, &tuples);
    listed.map_err(|limit| exhausted(limit, budget))
}
