//! Counts that need no table of the whole range: from a proved period, and for a sum of games.

mod census;
mod periodic;
mod reading;
mod spectrum;

use std::collections::BTreeMap;

use grundy_base::{Error, Int, Result};
use grundy_language::{Expr, RuleFile, Rules};
use grundy_search::range::Range;

use crate::selector::Settings;
use crate::stats::{BYTES_PER_ROW, stats};
use crate::sum::sums;
use census::Census;
pub use periodic::Periodic;
use reading::Reading;

/// What `stats` asks of a range.
#[derive(Clone, Debug)]
pub struct Question {
    pub filter: Option<Expr>,
    /// This and the summand are evaluated only where the filter holds.
    pub by: Expr,
    pub summand: Option<Expr>,
}

/// For each value of `by` that occurs: its number of positions, and the sum over them or else 0.
pub type Rows = BTreeMap<Int, (Int, Int)>;

impl Question {
    /// The most rows that an answer may have.
    pub fn most_rows(settings: &Settings) -> u64 {
        settings.budget.memory() / BYTES_PER_ROW as u64
    }

    /// Goes through every position.
    pub fn by_table(&self, rules: &Rules, range: &Range, settings: &Settings) -> Result<Rows> {
        let (by, filter) = (&self.by, self.filter.as_ref());
        let Some(summand) = &self.summand else {
            let rows = stats(rules, range, by, filter, settings)?.rows.into_iter();
            return Ok(rows.map(|(value, count)| (value, (count.into(), Int::ZERO))).collect());
        };
        let rows = sums(rules, range, summand, by, filter, settings)?.into_iter();
        Ok(rows.map(|(value, own)| (value, (own.positions.into(), own.sum))).collect())
    }

    /// From the values of each summand alone. An error says only that this way is closed.
    pub fn by_summands(&self, file: &RuleFile, range: &Range, settings: &Settings) -> Result<Rows> {
        let summands = file.summands().ok_or_else(|| Error::limit("the game is no sum"))?;
        let reading = Reading::new(self, range)?;
        summands.iter().try_for_each(|summand| reading.factors(&summand.copies).map(|_| ()))?;
        let mut censuses = Vec::new();
        for summand in &summands {
            let (rules, copies) = (summand.file.rules(), &summand.copies);
            let largest = |k: usize| copies.iter().map(|copy| range.bounds()[copy[k]]).max();
            let bounds = Vec::from_iter((0..rules.dimension()).filter_map(largest));
            let census = match Periodic::find(rules, bounds[0], settings) {
                Ok(periodic) => Census::of_period(&periodic, copies, &reading, settings)?,
                Err(_) => Census::of_table(rules, bounds, copies, &reading, settings)?,
            };
            censuses.push(census.stretches);
        }
        reading.rows(file.rules(), spectrum::combine(censuses, &settings.budget)?, settings)
    }

    /// From the period of a game on one heap. An error says only that this way is closed.
    pub fn by_period(
        &self,
        rules: &Rules,
        periodic: &Periodic,
        range: &Range,
        settings: &Settings,
    ) -> Result<Rows> {
        let reading = Reading::new(self, range)?;
        let census = Census::of_period(periodic, &[vec![0]], &reading, settings)?;
        reading.rows(rules, spectrum::combine(vec![census.stretches], &settings.budget)?, settings)
    }
}
