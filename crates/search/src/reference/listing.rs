//! Goes through a range one position at a time, for the engines that search.

use grundy_base::{Budget, Error, Int};
use grundy_checkpoint::{Reader, Writer};
use grundy_language::Rules;

use super::{Reference, check};
use crate::batch::{Batch, WIDE, exact};
use crate::engine::{About, Declined, Engine, Halt, Plan, Request, Result, Searcher};
use crate::exact_fallback::ExactFallback;
use crate::session::EngineSession;

/// The name of all searches in a checkpoint, which holds just the values of the positions done.
pub const SEARCH: &str = "search";
const BATCH_ROWS: usize = 256;

/// The reference search as an engine. It declines no scan.
pub struct ReferenceEngine;

impl Engine for ReferenceEngine {
    fn about(&self) -> About {
        About { takes_misere_sums: true, ..About::new("plain engine", SEARCH) }
    }

    fn plan<'a>(&self, request: &'a Request<'a>) -> Result<Plan<'a>, Declined> {
        Ok(Plan::new(search_bytes(request), |session, resumed| {
            let budget = &request.resources.budget;
            budget.note(|| "the plain engine takes every move".to_owned());
            search_each(request, &mut Reference::values(request.rules, budget), session, resumed)
        }))
    }

    fn sums<'a>(
        &self,
        rules: &'a Rules,
        budget: &'a Budget,
    ) -> Result<Box<dyn Searcher + 'a>, Halt> {
        Ok(Box::new(Reference::values(rules, budget)))
    }
}

impl Searcher for Reference<'_> {
    fn solve(&mut self, position: &[Int]) -> Result<u64> {
        self.of(position)
    }

    /// A search of sums does not look here: a value says too little of how a part behaves in one.
    fn recall(&mut self, position: &[u64], value: u64) -> Result<()> {
        self.positions.recall(position, value)
    }
}

/// About the bytes that the reference search takes for a request.
pub fn search_bytes(request: &Request) -> f64 {
    check::bytes(request.rules, request.range, request.positions())
}

/// Hands every position of the range to the session.
pub fn search_each(
    request: &Request,
    searcher: &mut dyn Searcher,
    session: &EngineSession,
    resumed: Option<Reader>,
) -> Result<(), Halt> {
    let (Request { rules, range, columns, .. }, budget) = (request, &request.resources.budget);
    let is_counted = rules.legal.is_empty() && range.fills_box() || range.start().is_some();
    let total = is_counted.then(|| request.positions().round() as u64);
    let mut values = Vec::new();
    if let Some(mut input) = resumed {
        for _ in 0..input.count()? {
            values.push(input.at_most(1 << 31)? as u32);
        }
        input.finish()?;
    }
    let (mut batch, mut done) = (Batch::new(rules.dimension(), columns.len(), BATCH_ROWS), 0);
    let flush = |batch: &mut Batch, done: usize| {
        session.add(0, batch)?;
        budget.progress(done as u64, total);
        batch.clear();
        Ok(())
    };
    let mut fallback = ExactFallback::new(rules, columns, budget);
    let outcome = range.for_each(rules, budget, |tuple| {
        done += 1;
        if let Some(&value) = values.get(done - 1) {
            return searcher.recall(tuple, value.into());
        } else if fallback.is_moot(tuple) {
            return Ok(());
        }
        let row = batch.len;
        batch.coordinates[row * tuple.len()..][..tuple.len()].copy_from_slice(tuple);
        if !searcher.quickly(tuple, &mut batch)? {
            batch.values[row] = searcher.solve(&exact(tuple))?;
            batch.columns.iter_mut().for_each(|column| column[row] = WIDE);
            fallback.fill_row(&mut batch, row, WIDE, &mut |_, other| searcher.solve(other))?;
        }
        if fallback.undefined.is_some() {
            return Ok(());
        } else if session.has_checkpoint() {
            let too_large = |_| Error::limit("a checkpoint holds no value above 2^31");
            values.push(i32::try_from(batch.values[row]).map_err(too_large)? as u32);
        }
        batch.len += 1;
        let is_due = session.is_due();
        if batch.len == BATCH_ROWS || is_due {
            flush(&mut batch, done)?;
        }
        let state = |out: &mut Writer| out.list(&values, |out, &value| out.number(value.into()));
        if is_due { session.save(state) } else { Ok(()) }
    });
    // Even after a limit the last rows count, for one may be a counterexample.
    Ok(fallback.verdict(outcome.and(flush(&mut batch, done)))?)
}
