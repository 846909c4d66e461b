//! Misère play of sums, and of games that split, where values do not add.

mod analysis;
mod forms;
mod genus;

use grundy_language::{Expr, Int, Result, Rules};
use grundy_search::batch::Accumulator;
use grundy_search::reference::Reference;

use crate::ledger::Ledger;
use crate::plain::{Listing, SEARCH, Searcher};
use crate::value::positions;
use crate::winning::{WinningMoves, after_move};
use crate::{Engine, Method, Range, Settings, Value};
use analysis::Analysis;
pub use genus::Genus;

/// About what a position and its genus take, here and in the caller's copy, beside the coordinates.
const BYTES_PER_ROW: usize = 256;

/// Hands every position of the range to the tally.
pub(crate) fn scan<T: Accumulator>(
    rules: &Rules,
    range: &Range,
    columns: &[Expr],
    settings: &Settings,
    ledger: &Ledger<T>,
) -> Result<Vec<T>> {
    let listing = Listing { rules, range, columns, budget: &settings.budget };
    ledger.run_last(SEARCH, |account, resumed| {
        listing.scan(&mut MisereValues::new(rules, settings)?, account, resumed)
    })
}

pub(crate) enum MisereValues<'a> {
    Forms(Box<Analysis<'a>>),
    Plain(Box<Reference<'a>>),
}

impl<'a> MisereValues<'a> {
    pub fn new(rules: &'a Rules, settings: &'a Settings) -> Result<Self> {
        Ok(match settings.engine {
            Engine::Plain => Self::Plain(Reference::values(rules, &settings.budget).into()),
            _ => Self::Forms(Analysis::new(rules, &settings.budget)?.into()),
        })
    }

    pub fn value(&mut self, sum: &[Int]) -> Result<u64> {
        match self {
            Self::Forms(analysis) => analysis.value(sum),
            Self::Plain(reference) => reference.of(sum),
        }
    }
}

fn analysis<'a>(rules: &'a Rules, settings: &'a Settings) -> Result<Analysis<'a>> {
    let new = if settings.engine == Engine::Plain { Analysis::of_graph } else { Analysis::new };
    new(rules, &settings.budget)
}

impl Searcher for MisereValues<'_> {
    fn solve(&mut self, position: &[Int]) -> Result<u64> {
        self.value(position)
    }

    /// A value says too little of how a position behaves in a sum.
    fn recall(&mut self, _: &[u64], _: u64) -> Result<()> {
        Ok(())
    }
}

/// As [`crate::value()`].
pub(crate) fn value(
    rules: &Rules,
    parts: &[Vec<Int>],
    max_moves: usize,
    settings: &Settings,
) -> Result<Value> {
    let (parts, budget) = (positions(rules, parts, settings)?, &settings.budget);
    let mut analysis = MisereValues::new(rules, settings)?;
    let grundy = analysis.value(&parts.concat())?;
    let (mut found, mut complete) = (WinningMoves::new(max_moves), true);
    for (place, part) in parts.iter().enumerate() {
        if grundy == 0 || !complete || parts[..place].contains(part) {
            continue;
        }
        complete = rules.for_each_option(part, budget, &mut |index, option| {
            let to = after_move(&parts, place, option);
            Ok(analysis.value(&to.concat())? != 0 || found.add(index, to, budget)?)
        })?;
    }
    let winning_moves = found.into_list();
    Ok(Value { parts, grundy, winning_moves, complete, method: Method::Search })
}

/// The parts of a sum in ascending form, and its genus.
pub fn genus(
    rules: &Rules,
    parts: &[Vec<Int>],
    settings: &Settings,
) -> Result<(Vec<Vec<Int>>, Genus)> {
    let parts = positions(rules, parts, settings)?;
    let genus = analysis(rules, settings)?.genus(&parts.concat(), 0)?;
    Ok((parts, genus))
}

/// Every position of the range with its genus, in lexicographic order.
pub fn genera(rules: &Rules, range: &Range, settings: &Settings) -> Result<Vec<(Vec<Int>, Genus)>> {
    let (mut analysis, mut rows) = (analysis(rules, settings)?, Vec::new());
    range.for_each(rules, &settings.budget, |tuple| {
        let position: Vec<Int> = tuple.iter().map(|&coordinate| coordinate.into()).collect();
        let kept = rows.len() * (BYTES_PER_ROW + size_of_val(&*position));
        let genus = analysis.genus(&position, kept)?;
        rows.push((position, genus));
        settings.budget.progress(rows.len() as u64, None);
        Ok(())
    })?;
    Ok(rows)
}
