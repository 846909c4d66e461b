//! Larger and larger tables: first those that come cheaply, and then any that time allows.

#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

use grundy_base::{Error, ErrorKind, Result};
use grundy_language::{Expr, Rules};
use grundy_tables::{Range, Settings};

use crate::evidence::on_clock;
use crate::learn::Data;
use crate::verdict::Checked;

/// The most cells of each table. The last is made only for a promising guess.
const CELLS: [f64; 7] = [9e2, 6e3, 5e4, 4e5, 3e6, 2.4e7, 1.9e8];
/// The share of the time limit that one table may take, without and with a promising guess.
const SHARES: [u32; 2] = [40, 6];
/// A table that is quicker than this says little about the time of the next.
const MEASURABLE: f64 = 0.03;
/// A forecast may be too high by this factor.
const DOUBT: f64 = 4.0;

pub(super) struct TableSchedule<'a> {
    rules: &'a Rules,
    settings: &'a Settings,
    stage: usize,
    /// The largest coordinate, the cells and the seconds of each table so far.
    made: Vec<(u64, f64, f64)>,
    pub reach: Option<Checked>,
    /// Whether a table may take all the time that is left.
    is_patient: bool,
    /// The limit that stands in the way of a larger table.
    pub obstacle: Option<Obstacle>,
}

pub(super) enum Obstacle {
    Time,
    Other(Error),
}

impl<'a> TableSchedule<'a> {
    pub fn new(rules: &'a Rules, settings: &'a Settings) -> Self {
        Self {
            rules,
            settings,
            stage: 1,
            made: Vec::new(),
            reach: None,
            is_patient: false,
            obstacle: None,
        }
    }

    /// The smallest table, or the whole of a finite game.
    pub fn first(&mut self, whole: Option<Range>) -> Result<Data<'a>> {
        let smallest = || Range::new(self.rules, vec![1; self.rules.dimension()]);
        let range = whole.or(self.largest_range(CELLS[0], 0.0)?).map_or_else(smallest, Ok)?;
        if range.cells(self.rules) > CELLS[CELLS.len() - 1] {
            return Err(Error::limit(
                "the game has too many coordinates for a table to learn from",
            ));
        }
        self.tabulate(range, None, self.settings)
    }

    /// The next table, unless it would take too long or too much memory. Given the expression `N`
    /// as `won`, it has outcomes alone.
    pub fn next(&mut self, promising: bool, won: Option<&Expr>) -> Result<Option<Data<'a>>> {
        let budget = &self.settings.budget;
        let whole = budget.timeout().unwrap_or(Duration::from_secs(120));
        // A short limit is no reason to stop before the guesses have had a chance.
        let share =
            (whole / SHARES[usize::from(promising)]).max(Duration::from_secs(2).min(whole / 3));
        let left = budget.left().unwrap_or(whole);
        let time = if self.is_patient { left } else { share };
        let seconds = time.as_secs_f64();
        while let Some(&cells) = CELLS[..CELLS.len() - usize::from(!promising)].get(self.stage) {
            self.stage += 1;
            let mut range = self.largest_range(cells, seconds)?;
            if range.is_none() && self.is_patient {
                range = self.largest_range(cells, DOUBT * seconds)?;
            }
            let Some(range) = range else {
                if self.largest_range(cells, f64::INFINITY)?.is_some() {
                    self.obstacle = Some(Obstacle::Time);
                }
                continue;
            };
            let own = if self.is_patient { budget.clone() } else { budget.within(time) };
            let settings = on_clock(self.settings, own);
            self.obstacle = None;
            return match self.tabulate(range, won, &settings) {
                Err(error) if error.kind() == ErrorKind::Limit => {
                    let is_slow = settings.budget.check_time().is_err();
                    self.obstacle =
                        Some(if is_slow { Obstacle::Time } else { Obstacle::Other(error) });
                    self.stage = CELLS.len();
                    budget.check_time().map(|()| None)
                }
                data => data.map(Some),
            };
        }
        Ok(None)
    }

    /// Goes back to the tables that were too slow for their share. Says whether there are any.
    pub fn become_patient(&mut self) -> bool {
        if self.is_patient || !matches!(self.obstacle, Some(Obstacle::Time)) {
            return false;
        }
        let cells = self.made.last().map_or(0.0, |&(_, cells, _)| cells);
        (self.is_patient, self.stage) = (true, CELLS.partition_point(|&most| most <= cells));
        true
    }

    /// Its coordinates are all the numbers of so many binary digits, or else of one and a half.
    fn largest_range(&self, cells: f64, seconds: f64) -> Result<Option<Range>> {
        let (last, fewest) = self.made.last().map_or((0, 0.0), |&(max, cells, _)| (max, cells));
        // With `plus` the time may grow as the square of the cells, which small tables do not show.
        let is_careful = self.rules.splitting_move().is_some() && last > 0 && fewest <= CELLS[1];
        let step = 2f64.powi(self.rules.dimension().max(3) as i32);
        let cells = if is_careful { cells.min(step * fewest) } else { cells };
        let whole_digits = (1..40).rev().map(|digits| (1 << digits) - 1);
        let half_digit = (last + 1).is_power_of_two().then_some(last + last.div_ceil(2));
        for max in whole_digits.chain(half_digit.filter(|_| self.stage + 1 >= CELLS.len())) {
            let range = Range::new(self.rules, vec![max; self.rules.dimension()])?;
            let size = range.cells(self.rules);
            if max > last && size > fewest && size <= cells && self.forecast(size) <= seconds {
                return Ok(Some(range));
            }
        }
        Ok(None)
    }

    /// The seconds for a table, if they go on growing by the same power of the cells.
    fn forecast(&self, cells: f64) -> f64 {
        match self.made[..] {
            [.., (_, few, quick), (_, many, slow)] if slow > MEASURABLE => {
                let power = (slow / quick).log(many / few).clamp(1.0, 2.0);
                slow * (cells / many).powf(power)
            }
            _ => 0.0,
        }
    }

    fn tabulate(
        &mut self,
        range: Range,
        won: Option<&Expr>,
        settings: &Settings,
    ) -> Result<Data<'a>> {
        let (budget, start) = (&settings.budget, Instant::now());
        let table = match won {
            Some(won) => grundy_tables::table_by(self.rules, &range, won, None, settings)?,
            None => grundy_tables::table(self.rules, &range, None, settings)?,
        };
        let (seconds, positions) = (start.elapsed().as_secs_f64(), table.rows());
        let mut data = Data::new(self.rules, table, &range);
        data.has_values = won.is_none();
        budget.note(|| format!("the table reaches {}", data.max));
        self.made.push((data.max, data.cells, seconds));
        self.reach = (positions > 0).then_some(Checked { range, positions });
        Ok(data)
    }
}
