//! How an expression is distributed over a range.

use fieldwork::Fieldwork;

use crate::checkpoint::Topic;
use crate::stack::with_deep_stack;
use crate::wording::Input;
use crate::{Bounds, Error, Game, Integer, Options, Range, Result};

/// The answer of [`Game::stats`].
#[derive(Clone, Debug, Fieldwork)]
#[fieldwork(get(doc_template = "{}"))]
pub struct Stats {
    /// The range that was searched.
    range: Range,
    /// Each value that occurs, ascending, with its number of positions.
    rows: Vec<(Integer, u64)>,
    /// The number of positions counted. An unordered position counts once.
    positions: u64,
}

/// The answer of [`Game::sum`].
#[derive(Clone, Debug, Fieldwork)]
#[fieldwork(get(doc_template = "{}"))]
pub struct Sum {
    /// The positions, counted by the value of `by`, which is 0 if none was given.
    stats: Stats,
    /// The sum for each of the [`Stats::rows`].
    sums: Vec<Integer>,
    /// The sum over all the positions.
    total: Integer,
}

impl Game {
    /// Counts the positions within `bounds` that meet `filter` by their value of the expression
    /// `by`. Both are written in the rule language, and may use the game's `def`s and parameters.
    ///
    /// ```
    /// use grundy::{Bounds, Game, Options};
    ///
    /// let hexad = Game::load("hexad")?;
    /// let sums = hexad.stats("sum(coin)", &Bounds::default(), Some("P"), &Options::new())?;
    /// assert!(sums.range().is_exhaustive());
    /// assert_eq!(sums.positions(), 132);
    /// assert_eq!(sums.rows()[0], (21.into(), 11));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn stats(
        &self,
        by: &str,
        bounds: &Bounds,
        filter: Option<&str>,
        options: &Options,
    ) -> Result<Stats> {
        let settings = options.start();
        with_deep_stack(|| {
            let typed = Topic { command: "stats", by: Some(by), filter, ..Topic::default() };
            let by = self.number(Input::By, by)?;
            let filter = self.filter(filter, &settings.budget)?;
            let range = bounds.resolve(self, &settings)?;
            let topic = Topic { range: Some(&range), ..typed };
            let found = self.keeping(&topic, options, &settings, |settings| {
                grundy_tables::stats(self.rules(), &range.inner, &by, filter.as_ref(), settings)
            });
            let found = found?.map_err(Error::new)?;
            let rows = found.rows.into_iter().map(|(value, n)| (Integer(value), n)).collect();
            Ok(Stats { range, rows, positions: found.positions })
        })
    }

    /// Adds up the expression `summand` over the positions within `bounds` that meet `filter`, and
    /// also apart for each value of the expression `by`. An unordered position counts once.
    ///
    /// ```
    /// use grundy::{Bounds, Game, Options};
    ///
    /// let wythoff = Game::load("wythoff")?;
    /// let sum = wythoff.sum("x + y", None, &Bounds::up_to(7), Some("P"), &Options::new())?;
    /// assert_eq!(sum.total(), &(3 + 8 + 11).into());
    /// assert_eq!(sum.stats().positions(), 4);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn sum(
        &self,
        summand: &str,
        by: Option<&str>,
        bounds: &Bounds,
        filter: Option<&str>,
        options: &Options,
    ) -> Result<Sum> {
        let settings = options.start();
        with_deep_stack(|| {
            let typed =
                Topic { command: "stats", by, sum: Some(summand), filter, ..Topic::default() };
            let summand = self.number(Input::Sum, summand)?;
            let by = self.number(Input::By, by.unwrap_or("0"))?;
            let filter = self.filter(filter, &settings.budget)?;
            let range = bounds.resolve(self, &settings)?;
            let (rules, filter) = (self.rules(), filter.as_ref());
            let topic = Topic { range: Some(&range), ..typed };
            let groups = self.keeping(&topic, options, &settings, |settings| {
                grundy_tables::sums(rules, &range.inner, &summand, &by, filter, settings)
            });
            let groups = groups?.map_err(Error::new)?;
            let positions = groups.values().map(|group| group.positions).sum();
            let total = Integer(groups.values().map(|group| &group.sum).sum());
            let (rows, sums) = (groups.into_iter())
                .map(|(value, group)| ((Integer(value), group.positions), Integer(group.sum)))
                .unzip();
            Ok(Sum { stats: Stats { range, rows, positions }, sums, total })
        })
    }
}
