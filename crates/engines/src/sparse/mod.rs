//! The sparse engine, for ranges that fill little of their box: it goes through the positions one
//! by one, like the plain engine, but with compiled rules and a compact memo.

mod listing;
mod memo;
mod search;
mod survey;

use grundy_base::Int;
use grundy_search::reference::{SEARCH, search_each};
use grundy_search::{About, Batch, Declined, Engine, Plan, Request, Result, Searcher, WIDE};

use crate::compiler::{self, Columns, Reply};
use memo::Memo;
pub use search::Search;
pub use survey::survey;

/// The columns are run again for each value that they ask for, so many are better left to the
/// exact evaluator.
const MAX_QUESTIONS: usize = 16;

/// The fewest bytes that a [`Search`] takes for a position: a record, and its share of a full index.
pub const LEAST_BYTES: usize = 16;

pub struct SparseEngine;

impl Engine for SparseEngine {
    fn about(&self) -> About {
        About::new("sparse engine", SEARCH)
    }

    fn plan<'a>(&self, request: &'a Request<'a>) -> Result<Plan<'a>, Declined> {
        let Request { rules, range, columns, resources, .. } = request;
        if !request.is_cut() {
            return Err(Declined::Unsuited);
        }
        let digits = range.bounds().iter().max().map_or(1, |most| (most | 1).ilog(128) + 1);
        let each = Memo::bytes_per_position(range.typical_length(rules) * f64::from(digits));
        Ok(Plan::new(request.positions() * each, move |session, resumed| {
            let (search, budget) = (Search::new(rules, resources)?, &resources.budget);
            budget.note(|| "the sparse engine searches the positions one by one".to_owned());
            let code = compiler::columns(rules, columns, resources).ok();
            let mut compiled = Compiled { search, code, answers: Vec::new() };
            search_each(request, &mut compiled, session, resumed)?;
            if let left @ 1.. = compiled.search.left_over {
                budget.note(|| {
                    format!("the sparse engine left {left} positions to the plain search")
                });
            }
            Ok(())
        }))
    }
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
