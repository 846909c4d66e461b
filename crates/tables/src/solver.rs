//! Values or the remoteness of single positions: a search, helped by a table once that looks cheaper.

use grundy_base::{Int, Result};
use grundy_language::Rules;
use grundy_search::range::tighten;
use grundy_search::reference::{Memo, Reference, Search};
use grundy_search::{Known, Searcher, Shape, is_misere_sum};

use crate::selector::{self, QuantityTable, Settings, misere_sums, survey};

/// A search of this many options is over before a table would be set up.
const LEAST_PATIENCE: u64 = 30_000;
/// The tuned engine fills several cells in the time that a search takes for one option.
const CELLS_PER_OPTION: f64 = 16.0;
/// A search takes less memory than this for each option, so it stops short of the limit.
const BYTES_PER_OPTION: u64 = 256;

pub(crate) struct Solver<'a> {
    rules: &'a Rules,
    settings: &'a Settings,
    search: Search<'a>,
    /// The bounds of a table that has not been tried, and the options to look at before trying.
    untried: Option<(Vec<u64>, u64)>,
    table: Option<Box<dyn Known + 'a>>,
    /// Takes the place of both where values do not add.
    sums: Option<Box<dyn Searcher + 'a>>,
    is_for_remoteness: bool,
}

impl<'a> Solver<'a> {
    /// A table, if it comes to one, holds everything below the `positions`.
    pub fn new(rules: &'a Rules, positions: &[Vec<Int>], settings: &'a Settings) -> Self {
        let largest = |axis: usize| u64::try_from(positions.iter().map(|p| &p[axis]).max()?).ok();
        let max: Option<Vec<u64>> = (0..rules.dimension()).map(largest).collect();
        let untried = max.map(|max| {
            let bounds = tighten(rules, &max);
            let even = (Shape::of(rules, &bounds).size() / CELLS_PER_OPTION) as u64;
            (bounds, even.max(LEAST_PATIENCE).min(settings.budget.memory() / BYTES_PER_OPTION))
        });
        let search = Search::new(rules, settings.budget.clone()).with_progress();
        Self { rules, settings, search, untried, table: None, sums: None, is_for_remoteness: false }
    }

    /// Makes the remoteness the "value" of this solver.
    #[must_use]
    pub fn for_remoteness(self) -> Self {
        Self { search: self.search.for_remoteness(), is_for_remoteness: true, ..self }
    }

    /// Whether a sum of so many positions has to be searched whole.
    pub fn takes_sums(&self, parts: usize) -> bool {
        match self.is_for_remoteness {
            true => parts != 1 || self.rules.splitting_move().is_some(),
            false => self.rules.is_misere() && (parts != 1 || is_misere_sum(self.rules, 1)),
        }
    }

    pub fn has_table(&self) -> bool {
        self.table.is_some()
    }

    /// Takes this table, and makes no other.
    pub fn use_table(&mut self, table: &'a dyn Known) {
        self.table = Some(Box::new(table));
        self.untried = None;
    }

    /// The value of a sum whose parts are in ascending form and laid end to end.
    pub fn value_of_sum(&mut self, sum: &[Int]) -> Result<u64> {
        let mut parts = sum.chunks(self.rules.dimension());
        if !self.takes_sums(parts.len()) {
            return parts.try_fold(0, |sum, part| Ok(sum ^ self.value(part)?));
        }
        let Self { rules, settings, .. } = *self;
        match &mut self.sums {
            Some(sums) => sums.solve(sum),
            none if self.is_for_remoteness => {
                none.insert(Box::new(Reference::remoteness(rules, &settings.budget))).solve(sum)
            }
            none => none.insert(misere_sums(rules, settings)?).solve(sum),
        }
    }

    /// The value of a position in ascending form, in a game whose values add by xor.
    pub fn value(&mut self, position: &[Int]) -> Result<u64> {
        if let Some((_, patience)) = self.untried
            && let Some(value) = self.search.value_within(position, &(), patience)?
        {
            return Ok(value);
        }
        if let Some((bounds, _)) = self.untried.take() {
            self.try_table(&bounds)?;
            if self.table.is_none() {
                survey(self.rules, position, Memo::least_bytes(position.len()), self.settings)?;
            }
        }
        self.search.value(position, self.table.as_deref().unwrap_or(&()))
    }

    fn try_table(&mut self, bounds: &[u64]) -> Result<()> {
        let (rules, budget) = (self.rules, &self.settings.budget);
        let spare = self.settings.with_memory(budget.memory().saturating_sub(self.search.bytes()));
        let table = if self.is_for_remoteness {
            let boxed = |table: QuantityTable| {
                let bytes = table.bytes();
                (Box::new(table) as Box<dyn Known>, bytes)
            };
            selector::quantity_table((rules, true), bounds, &[], &spare)
                .map(|table| table.map(boxed))
        } else {
            selector::table(rules, bounds, &spare)
        };
        match table {
            Ok(Some((table, taken))) => {
                let rest = budget.with_memory(budget.memory().saturating_sub(taken));
                let search = Search::new(rules, rest).with_progress();
                self.search = if self.is_for_remoteness { search.for_remoteness() } else { search };
                self.table = Some(table);
            }
            Ok(None) => {}
            // The fault may lie at a position that play never reaches. If not, the search finds it.
            Err(error) => {
                budget.check_time()?;
                budget.note(|| format!("the search goes on without a table: {error}"));
            }
        }
        Ok(())
    }
}
