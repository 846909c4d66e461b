//! Whether claims hold on a range.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use grundy_checkpoint::{Reader, Writer};
use grundy_language::{Budget, Claim, Error, ErrorKind, Int, Result, Rules, Term, show_position};
use grundy_search::batch::{Accumulator, Batch, keep_first};

use crate::arrangements::Arrangements;
use crate::blame::blame;
use crate::outcome::{NOT_ZERO, Wanted};
use crate::scan::scan_for;
use crate::solver::Solver;
use crate::{Range, Settings};

/// The time to explain the counterexamples in, once the check itself has met a limit.
const GRACE: Duration = Duration::from_millis(200);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Check {
    pub positions: u64,
    pub arrangements: Int,
    /// One for each claim, in order.
    pub claims: Vec<Verdict>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub name: String,
    /// The first one; `None` if the claim holds on the range.
    pub counterexample: Option<Counterexample>,
    /// For `A implies B`, the number of positions that meet `A`.
    pub premise_met: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counterexample {
    pub position: Vec<u64>,
    pub grundy: u64,
    /// These two are given where the claim mentions them.
    pub misere_grundy: Option<u64>,
    pub remoteness: Option<u64>,
    /// The comparison that is to blame, if there is one.
    pub comparison: Option<Comparison>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Comparison {
    /// The source text of the whole comparison.
    pub text: String,
    pub left: Side,
    pub right: Side,
    /// Whether the sides are conditions, as those of `iff` are, worth 1 for true and 0 for false.
    pub conditions: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Side {
    pub text: String,
    pub value: Int,
}

/// A check that did not get through its range.
#[derive(Clone, Debug)]
pub struct Unfinished {
    pub error: Error,
    /// After a limit, one entry for each claim: a counterexample if any was met by then. It need
    /// not be the first.
    pub counterexamples: Vec<Option<Counterexample>>,
}

impl From<Unfinished> for Error {
    fn from(unfinished: Unfinished) -> Self {
        unfinished.error
    }
}

/// Tries every claim at every position. A claim that is undefined at one of them is an error.
pub fn check(
    rules: &Rules,
    range: &Range,
    claims: &[Claim],
    settings: &Settings,
) -> std::result::Result<Check, Unfinished> {
    // The claims come first, then the premises of those that have one.
    let mut columns: Vec<_> = claims.iter().map(|claim| claim.condition.clone()).collect();
    let premise_of = |claim: &Claim| {
        let Term::Implies(premise, _) = claim.condition.term() else { return None };
        // A constant one is false, or it would have been folded away.
        if premise.as_constant().is_some() {
            return None;
        }
        columns.push(premise.clone());
        Some(columns.len() - 1)
    };
    let premises: Vec<Option<usize>> = claims.iter().map(premise_of).collect();
    let earliest = Mutex::new(vec![None; claims.len()]);
    let new = || Findings {
        bounds: range.bounds(),
        earliest: &earliest,
        positions: 0,
        arrangements: Arrangements::new(rules),
        failures: vec![None; claims.len()],
        met: vec![0; columns.len()],
    };
    let counterexamples = |settings: &Settings| -> Vec<Result<Option<Counterexample>>> {
        let explain = |(claim, failure): (&Claim, &Option<Failure>)| {
            failure.clone().map(|failure| explain(rules, claim, failure, settings)).transpose()
        };
        let earliest = earliest.lock().unwrap_or_else(PoisonError::into_inner);
        claims.iter().zip(earliest.iter()).map(explain).collect()
    };
    let unfinished = |error: Error, found: Vec<Result<Option<Counterexample>>>| {
        let without_value = found.iter().find_map(|found| found.as_ref().err().cloned());
        let counterexamples = found.into_iter().map(|found| found.ok().flatten()).collect();
        Unfinished { error: without_value.unwrap_or(error), counterexamples }
    };
    let wanted = Wanted::by(None, &columns);
    let tallies = scan_for(wanted, rules, range, &columns, settings, &new).map_err(|error| {
        if error.kind() != ErrorKind::Limit {
            return Unfinished { error, counterexamples: Vec::new() };
        }
        let budget = Budget::new(settings.budget.memory(), Some(GRACE));
        unfinished(error, counterexamples(&Settings { budget, ..settings.clone() }))
    })?;
    let found = counterexamples(settings);
    let explained: Result<Vec<_>> = found.iter().cloned().collect();
    let explained = explained.map_err(|error| unfinished(error, found))?;
    let verdict = |((claim, premise), counterexample): ((&Claim, Option<usize>), _)| {
        let met = |premise: usize| tallies.iter().map(|tally| tally.met[premise]).sum();
        let premise_met =
            premise.map(met).or(matches!(claim.condition.term(), Term::Implies(..)).then_some(0));
        Verdict { name: claim.name.clone(), counterexample, premise_met }
    };
    Ok(Check {
        positions: tallies.iter().map(|tally| tally.positions).sum(),
        arrangements: tallies.iter().map(|tally| tally.arrangements.total()).sum(),
        claims: claims.iter().zip(premises).zip(explained).map(verdict).collect(),
    })
}

/// Works out the value at a failure if only the outcome is known, and finds what is to blame.
fn explain(
    rules: &Rules,
    claim: &Claim,
    (position, mut grundy): Failure,
    settings: &Settings,
) -> Result<Counterexample> {
    if grundy == NOT_ZERO {
        let exact = [position.iter().map(|&coordinate| Int::from(coordinate)).collect()];
        grundy = Solver::new(rules, &exact, settings).value(&exact[0]).map_err(|error| {
            let (name, shown) = (&claim.name, show_position(&position));
            Error::limit(format!(
                "`{name}` fails at the N-position {shown}, whose value is out of reach"
            ))
            .hint(format!("the search for it stopped, as {}", error.message()))
        })?;
    }
    Ok(blame(rules, &claim.condition, position, grundy, settings))
}

/// A position at which a claim fails, and the value there.
type Failure = (Vec<u64>, u64);

struct Findings<'a> {
    bounds: &'a [u64],
    positions: u64,
    arrangements: Arrangements<'a>,
    /// For each claim, the first failure that this tally has seen,
    failures: Vec<Option<Failure>>,
    /// and the first that any has, which outlives a scan that stops.
    earliest: &'a Mutex<Vec<Option<Failure>>>,
    /// For each column, the number of positions that meet it.
    met: Vec<u64>,
}

impl Accumulator for Findings<'_> {
    fn add(&mut self, batch: &Batch) -> Result<()> {
        self.positions += batch.len as u64;
        self.arrangements.add(batch);
        for (column, total) in self.met.iter_mut().enumerate() {
            let truths = batch.column(column);
            let met = truths.iter().filter(|&&truth| truth != 0).count();
            *total += met as u64;
            let Some(first) = self.failures.get_mut(column).filter(|_| met < batch.len) else {
                continue;
            };
            for row in (0..batch.len).filter(|&row| truths[row] == 0) {
                let (position, grundy) = (batch.position(row), batch.values[row]);
                if keep_first(first, position, grundy) {
                    let mut earliest = self.earliest.lock().unwrap_or_else(PoisonError::into_inner);
                    keep_first(&mut earliest[column], position, grundy);
                }
            }
        }
        Ok(())
    }

    fn save(tallies: &[&Self], out: &mut Writer) {
        out.number(tallies.iter().map(|tally| tally.positions).sum());
        out.integer(&tallies.iter().map(|tally| tally.arrangements.total()).sum());
        for column in 0..tallies[0].met.len() {
            out.number(tallies.iter().map(|tally| tally.met[column]).sum());
        }
        for failure in &*tallies[0].earliest.lock().unwrap_or_else(PoisonError::into_inner) {
            out.list(failure, |out, (position, grundy)| {
                position.iter().for_each(|&coordinate| out.number(coordinate));
                out.number(*grundy);
            });
        }
    }

    fn load(&mut self, input: &mut Reader) -> Result<()> {
        input.add_to(&mut self.positions)?;
        self.arrangements.earlier = input.integer()?;
        input.require(self.arrangements.earlier >= Int::ZERO)?;
        self.met.iter_mut().try_for_each(|met| input.add_to(met))?;
        for failure in &mut self.failures {
            if input.flag()? {
                let position = self.bounds.iter().map(|&bound| input.at_most(bound));
                *failure = Some((position.collect::<Result<_>>()?, input.number()?));
            }
        }
        self.earliest.lock().unwrap_or_else(PoisonError::into_inner).clone_from(&self.failures);
        Ok(())
    }
}
