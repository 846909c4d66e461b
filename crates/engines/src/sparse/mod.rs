//! The sparse engine, for ranges that fill little of their box: it goes through the positions one
//! by one, like the plain engine, but with compiled rules and a compact memo.

mod listing;
mod memo;
mod search;
mod survey;
mod within;

use grundy_language::{Error, Expr, Int, Result, Rules};
use grundy_search::batch::{Accumulator, Batch, WIDE};
use grundy_search::range::{BYTES_PER_KEPT, check_length};

use crate::ledger::Ledger;
use crate::plain::{Listing, SEARCH, Searcher};
use crate::tuned::jit::{self, Columns, Reply};
use crate::{Range, Settings};
use memo::Memo;
pub(crate) use search::Search;
pub(crate) use survey::survey;
pub(crate) use within::Within;

/// The columns are run again for each value that they ask for, so many are better left to the
/// exact evaluator.
const MAX_QUESTIONS: usize = 16;

/// The fewest bytes that a [`Search`] takes for a position: a record, and its share of a full index.
pub(crate) const LEAST_BYTES: usize = 16;

/// About the bytes that [`scan`] takes for each position.
pub(crate) fn bytes_per_position(rules: &Rules, range: &Range) -> f64 {
    let digits = range.bounds().iter().max().map_or(1, |most| (most | 1).ilog(128) + 1);
    Memo::bytes_per_position(range.typical_length(rules) * f64::from(digits))
}

/// Hands every position of the range to the tally, or declines with `None`.
pub(crate) fn scan<T: Accumulator>(
    rules: &Rules,
    range: &Range,
    columns: &[Expr],
    settings: &Settings,
    ledger: &Ledger<T>,
) -> Result<Option<Vec<T>>> {
    ledger.run(SEARCH, |account, resumed| {
        let (search, budget) = (Search::new(rules, settings), &settings.budget);
        if !search.is_compiled() {
            return Ok(None);
        }
        budget.note(|| "the sparse engine searches the positions one by one".to_owned());
        let code = jit::columns(rules, columns, settings).ok();
        let mut compiled = Compiled { search, code, answers: Vec::new() };
        let tally =
            Listing { rules, range, columns, budget }.scan(&mut compiled, account, resumed)?;
        let left = compiled.search.left_over;
        if left > 0 {
            budget.note(|| format!("the sparse engine left {left} positions to the plain search"));
        }
        Ok(Some(vec![tally]))
    })
}

/// The search, with the compiled columns.
struct Compiled<'a> {
    search: Search<'a>,
    code: Option<Columns<'a>>,
    answers: Vec<u64>,
}

impl Searcher for Compiled<'_> {
    fn solve(&mut self, position: &[Int]) -> Result<u64> {
        self.search.exact_value(position)
    }

    fn recall(&mut self, position: &[u64], value: u64) -> Result<()> {
        self.search.recall(position, value)
    }

    fn quickly(&mut self, position: &[u64], batch: &mut Batch) -> Result<bool> {
        let Self { search, code: Some(code), answers } = self else { return Ok(false) };
        let row = batch.len;
        batch.values[row] = search.value(position)?;
        answers.clear();
        loop {
            match code.run(position, batch.values[row], answers) {
                Reply::Columns(results) if !results.contains(&WIDE) => {
                    batch.columns.iter_mut().zip(results).for_each(|(column, &n)| column[row] = n);
                    return Ok(true);
                }
                // The exact evaluator meets any error again, and says where.
                Reply::Question(other)
                    if answers.len() < MAX_QUESTIONS
                        && let Ok(value) = search.value(other) =>
                {
                    answers.push(value);
                }
                _ => return Ok(false),
            }
        }
    }
}

/// The positions that play from `start` can reach, itself too, as far as they lie within the other
/// limits. Of a sum, every part counts. It takes a search of them all.
pub fn reachable(
    rules: &Rules,
    start: &[Int],
    max: &[Option<u64>],
    total: Option<u64>,
    settings: &Settings,
) -> Result<Range> {
    check_length(rules, max.len())?;
    let start = rules.position(start, &settings.budget)?;
    let is_whole = total.is_none() && max.iter().all(Option::is_none);
    survey(rules, &start, LEAST_BYTES + if is_whole { BYTES_PER_KEPT } else { 0 }, settings)?;
    let start = start.iter().map(u64::try_from).collect::<std::result::Result<Vec<_>, _>>();
    let start =
        start.map_err(|_| Error::limit("a range has no coordinate beyond the limit of 2^64"))?;
    let mut search = Search::new(rules, settings);
    search.value(&start)?;
    let memory = (&settings.budget, search.bytes());
    Range::reached(start, (max, total), memory, |visit| search.for_each_met(visit))
}
