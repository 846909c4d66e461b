//! How an expression is distributed over a range.

mod pace;
mod route;

use fieldwork::Fieldwork;
use grundy_tables::Question;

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

/// The answer of [`Game::count`].
#[derive(Clone, Debug, Fieldwork)]
#[fieldwork(get(doc_template = "{}"))]
pub struct Counts {
    /// The range that was counted in.
    range: Range,
    /// Each value that occurs, ascending, with its number of positions.
    rows: Vec<(Integer, Integer)>,
    /// The number of positions counted. An unordered position counts once.
    positions: Integer,
    /// With a summand, its sum for each of the rows.
    sums: Vec<Integer>,
    /// With a summand, its sum over all the positions.
    total: Option<Integer>,
    #[field(skip)]
    pub(crate) source: Source,
}

/// How counts were found.
#[derive(Clone, Copy, Debug, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Source {
    Table,
    Period,
    Sum,
    Claim,
    Discovery,
    Arithmetic,
}

impl Game {
    /// Counts the positions within `bounds` that meet `filter` by their value of the expression
    /// `by`. Both are written in the rule language, and may use the game's `def`s and parameters.
    /// From 2^64 positions on, only [`Game::count`] has an answer.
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
        self.count(Some(by), None, bounds, filter, options)?.into_stats()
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
        let counts = self.count(by, Some(summand), bounds, filter, options)?;
        let (sums, total) = (counts.sums.clone(), counts.total.clone().unwrap_or_default());
        Ok(Sum { stats: counts.into_stats()?, sums, total })
    }

    /// What [`Game::stats`] and [`Game::sum`] give, with counts of any size. Without `by`, all
    /// positions are in one row, of the value 0.
    ///
    /// Where a table would be slow or too large, all three count from a theorem: a period, a sum of
    /// games or a proved solution. Any engine but [`Engine::Auto`](crate::Engine::Auto), and a
    /// checkpoint, ask for a table.
    ///
    /// ```
    /// use grundy::{Bounds, Game, Options};
    ///
    /// let bounds = Bounds::up_to(1_000_000);
    /// let counts = Game::load("0.07")?.count(None, None, &bounds, Some("N"), &Options::new())?;
    /// assert_eq!((counts.positions(), counts.method()), (&852_938.into(), "period"));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn count(
        &self,
        by: Option<&str>,
        summand: Option<&str>,
        bounds: &Bounds,
        filter: Option<&str>,
        options: &Options,
    ) -> Result<Counts> {
        let options = &options.with_one_clock();
        let settings = options.start();
        with_deep_stack(|| {
            let typed = Topic { command: "stats", by, sum: summand, filter, ..Topic::default() };
            let question = Question {
                summand: summand.map(|text| self.number(Input::Sum, text)).transpose()?,
                by: self.number(Input::By, by.unwrap_or("0"))?,
                filter: self.filter(filter, &settings.budget)?,
            };
            let range = bounds.resolve(self, &settings)?;
            let found = if self.may_count_by_theorem(&range.inner, options) {
                self.count_any_way(&question, &range.inner, options)
            } else {
                let topic = Topic { range: Some(&range), ..typed };
                self.keeping(&topic, options, &settings, |settings| {
                    Ok((question.by_table(self.rules(), &range.inner, settings)?, Source::Table))
                })?
            };
            let (rows, source) = found.map_err(Error::new)?;
            let positions = Integer(rows.values().map(|(count, _)| count).sum());
            let total = summand.map(|_| Integer(rows.values().map(|(_, sum)| sum).sum()));
            let (rows, mut sums): (_, Vec<_>) = (rows.into_iter())
                .map(|(value, (count, sum))| ((Integer(value), Integer(count)), Integer(sum)))
                .unzip();
            sums.retain(|_| summand.is_some());
            Ok(Counts { range, rows, positions, sums, total, source })
        })
    }
}

impl Counts {
    /// A word for how they were found: `table`, `period`, `sum` of games, `claim` for a claim of the
    /// file that was proved, `discovery`, or `arithmetic` where no value is asked for.
    pub fn method(&self) -> &str {
        self.source.into()
    }

    fn into_stats(self) -> Result<Stats> {
        let narrow = |count: &Integer| {
            let error =
                || Error::limit("2^64 positions or more are counted").hint("use `Game::count`");
            count.to_u64().ok_or_else(error)
        };
        let rows = self.rows.into_iter().map(|(value, count)| Ok((value, narrow(&count)?)));
        let (positions, rows) = (narrow(&self.positions)?, rows.collect::<Result<_>>()?);
        Ok(Stats { range: self.range, rows, positions })
    }
}
