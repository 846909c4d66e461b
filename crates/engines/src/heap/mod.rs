//! The engine for one coordinate, where every move takes from the heap or splits it in two.
//!
//! `recognise` reads the rules as a [`shape`], and `sequence` works out the values in order, with
//! `windows` for the takes and `splits` for the rest. At a heap where an expression is undefined or
//! play does not go down, it declines, and another engine starts afresh.

mod filter;
mod form;
mod nibbles;
mod number;
mod occurs;
mod period;
mod planes;
mod recognise;
mod sequence;
mod settle;
mod shape;
mod sieve;
mod source;
mod sparse;
mod splits;
mod theorem;
mod value;
mod values;
mod windows;

#[cfg(test)]
mod tests;

use grundy_language::{Budget, ErrorKind, Evaluator, Expr, Int, Result, Rules};
use grundy_search::batch::{Accumulator, Batch, Known};

use crate::ledger::{Account, Ledger, Resumed};
use crate::plain::Search;
use crate::{Settings, tuned};
use number::MAX_HEAP;
pub use period::{Confirm, Period, PeriodSearch, Theorem, find_period};
use recognise::recognise;
use sequence::Sequence;
use shape::Shape;
use theorem::Hypotheses;
pub(crate) use value::value;

const SMALL_HEAPS: u64 = 255;
const BATCH_ROWS: usize = 2048;
/// A claim may look at heaps this many times the range, before a search is the better way.
const MAX_REACH: u64 = 16;
/// Where takes reach no farther back, looking each up is about as fast, and keeps few values.
const SHORT_TAKES: u64 = 72;
const MANY_BYTES: f64 = 1e8;

/// Whether the game is a finite octal or subtraction game, so that a period can be proved.
pub fn has_period_theorem(rules: &Rules) -> bool {
    let settings = Settings::default();
    // A move that goes up does so at a small heap, and stops this engine there.
    Sequence::new(rules, &settings).is_some_and(|mut sequence| {
        Hypotheses::of(&sequence.shape).is_some()
            && matches!(sequence.extend(SMALL_HEAPS, None, &settings.budget), Ok(true))
    })
}

/// Where every move has one result, compiled code is as good and evaluates claims faster.
fn is_worthwhile(shape: &Shape, last: u64) -> bool {
    let mut takes = shape.takes.iter().map(|take| &take.choice);
    last < MAX_HEAP / 2 && (!shape.splits.is_empty() || takes.any(|choice| !choice.is_single))
}

/// About the bytes that [`scan`] takes, unless it would decline.
pub(crate) fn memory(rules: &Rules, bounds: &[u64]) -> Option<f64> {
    recognise(rules)
        .filter(|shape| is_worthwhile(shape, bounds[0]))
        .map(|_| 2e6 + 3.0 * bounds[0] as f64)
}

fn start(rules: &Rules, last: u64, settings: &Settings) -> Option<Sequence> {
    let sequence = Sequence::new(rules, settings).filter(|s| is_worthwhile(&s.shape, last))?;
    settings.budget.note(|| sequence.describe());
    Some(sequence)
}

/// The values of the heaps up to `bounds`, or `None` if the engine declines.
pub(crate) fn solve(
    rules: &Rules,
    bounds: &[u64],
    settings: &Settings,
) -> Result<Option<Box<dyn Known>>> {
    let Some(mut sequence) = start(rules, bounds[0], settings) else { return Ok(None) };
    let done = sequence.extend(bounds[0], Some(bounds[0]), &settings.budget)?;
    Ok(done.then(|| Box::new(sequence) as Box<dyn Known>))
}

/// Reports every heap up to `bounds` to a tally, or declines with `None`.
pub(crate) fn scan<T: Accumulator>(
    rules: &Rules,
    bounds: &[u64],
    columns: &[Expr],
    settings: &Settings,
    ledger: &Ledger<T>,
) -> Result<Option<Vec<T>>> {
    ledger.run("heap", |account, resumed| {
        let fits = |bytes| bytes <= settings.budget.memory() as f64;
        if resumed.is_none()
            && let Some(bytes) = memory(rules, bounds)
            && (bytes > MANY_BYTES || !fits(bytes))
            && let Some(depth) = tuned::window_depth(rules, bounds, columns, settings)
            && (depth <= SHORT_TAKES || !fits(bytes))
        {
            return Ok(None);
        }
        let tally = report(rules, bounds[0], columns, settings, account, resumed)?;
        Ok(tally.map(|tally| vec![tally]))
    })
}

fn report<T: Accumulator>(
    rules: &Rules,
    last: u64,
    columns: &[Expr],
    settings: &Settings,
    account: &Account<T>,
    resumed: Option<Resumed<T>>,
) -> Result<Option<T>> {
    let Some(mut sequence) = start(rules, last, settings) else { return Ok(None) };
    let (mut tally, next) = match resumed {
        Some(Resumed { tally, mut input }) => {
            let next = input.at_most(last + 1)?.max(sequence.shape.least);
            sequence.load(&mut input)?;
            input.finish()?;
            (tally, next)
        }
        None => (account.tally(), sequence.shape.least),
    };
    let (budget, mut batch) = (&settings.budget, Batch::new(1, columns.len(), BATCH_ROWS));
    let search = Search::new(rules, budget.clone());
    let mut reader = Reader { rules, sequence, search, last, budget };
    for first in (next..=last).step_by(BATCH_ROWS) {
        let heaps = first..=last.min(first + BATCH_ROWS as u64 - 1);
        if !reader.sequence.extend(*heaps.end(), Some(last), budget)? {
            budget.note(|| "the engine for one heap declines a heap, and hands over".to_owned());
            return Ok(None);
        }
        batch.clear();
        for (row, heap) in heaps.enumerate() {
            batch.coordinates[row] = heap;
            batch.values[row] = reader.sequence.values.get(heap as usize).into();
            for (column, expr) in columns.iter().enumerate() {
                match reader.evaluate(expr, heap) {
                    Ok(number) => batch.set(column, row, number),
                    Err(error) if error.kind() == ErrorKind::Input => return Err(error),
                    // After a limit the last rows still count, for one may be a counterexample.
                    Err(error) => return tally.add(&batch).and(Err(error)),
                }
            }
            batch.len += 1;
        }
        tally.add(&batch)?;
        if account.is_due() {
            account.save(&[&tally], |out| {
                out.number(first + batch.len as u64);
                reader.sequence.values.save(out);
            })?;
        }
    }
    Ok(Some(tally))
}

/// Evaluates claims, which may ask for heaps beyond the range.
struct Reader<'a> {
    rules: &'a Rules,
    sequence: Sequence,
    search: Search<'a>,
    last: u64,
    budget: &'a Budget,
}

impl Reader<'_> {
    fn evaluate(&mut self, expr: &Expr, heap: u64) -> Result<Int> {
        let Self { sequence, search, budget, .. } = self;
        let reach = self.last.saturating_add(1024).saturating_mul(MAX_REACH);
        let mut oracle = |other: &[Int]| {
            let near = u64::try_from(&other[0]).ok().filter(|&heap| heap <= reach);
            match near {
                Some(heap) if sequence.extend(heap, None, budget)? => {
                    Ok(sequence.values.get(heap as usize).into())
                }
                _ => search.value(other, sequence).map(Int::from),
            }
        };
        let position = [Int::from(heap)];
        let number =
            Evaluator::new(&position, budget).with_values(self.rules, &mut oracle).number(expr);
        number.map_err(|error| error.in_position(&position))
    }
}
