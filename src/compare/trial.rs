//! Which table a file is held against, and how the two fit.

use std::convert::Infallible;

use grundy_language::Expr;
use grundy_tables::{Settings, Table};

use super::Comparison;
use super::align::Overlay;
use crate::tabular::values::{self, Key, Reader, Term, Terms};
use crate::{Bounds, Error, Game, Range, Result, Status, ValueFile};

/// How far the offset of a sequence is moved to either side, in search of agreement.
const MAX_SHIFT: i64 = 8;
/// Fewer terms than this agree after some shift by chance.
const LEAST_EVIDENCE: u64 = 6;
/// Unless bounds are given, a file may call for a table of this many positions,
const FREE_CELLS: f64 = 1e6;
/// or of this many for each of its terms.
const CELLS_PER_TERM: f64 = 100.0;
/// There are about a million partitions of the numbers up to this.
const FREE_PARTITIONS: u64 = 50;

pub(super) struct Trial<'a> {
    game: &'a Game,
    file: &'a ValueFile,
    bounds: &'a Bounds,
    settings: &'a Settings,
    given: Vec<Option<u64>>,
    filter: Option<Expr>,
    /// Whether the values decide which positions belong in the file, so that none may be missing.
    is_set: bool,
}

impl<'a> Trial<'a> {
    pub fn new(
        game: &'a Game,
        file: &'a ValueFile,
        bounds: &'a Bounds,
        settings: &'a Settings,
    ) -> Result<Self> {
        let (given, filter) =
            (bounds.given(game)?, game.filter(file.filter.as_deref(), &settings.budget)?);
        let is_set = file.outcomes || filter.as_ref().is_some_and(is_about_play);
        Ok(Self { game, file, bounds, settings, given, filter, is_set })
    }

    pub fn run(mut self) -> Result<Comparison> {
        let (game, file, source) = (self.game, self.file, &self.file.source);
        self.settings.budget.check_memory(values::memory(source)).map_err(Error::new)?;
        let reach = || Ok(self.bounds.resolve(game, self.settings)?.reach);
        let terms = Reader { source, file, game, reach: &reach }.read()?;
        let dimension = game.coordinates().len();
        if file.outcomes && terms.key == Key::Position && terms.list[0].value.is_some() {
            return Err(source.error("has a column of values").hint("leave out `--outcomes`"));
        } else if terms.key == Key::Position {
            self.is_set |= terms.list[0].value.is_none();
            return self.by_position(&terms);
        } else if dimension == 1 && file.by.is_none() && (self.is_set || self.filter.is_some()) {
            self.is_set = true;
            return self.as_heaps(&terms);
        } else if self.filter.is_some() {
            return self.in_order(&terms);
        } else if dimension > 2 || file.outcomes {
            let message =
                format!("reads as {}, but the game has {dimension} coordinates", terms.reading);
            let names = game.coordinates().join(",");
            return Err(source.error(&message).hint(format!(
                "`--where` says which positions are meant; a table has the header `{names},grundy`"
            )));
        }
        let found = self.by_position(&terms)?;
        if found.status() == Status::Fails && dimension == 1 && file.by.is_none() && rises(&terms) {
            let file = &file.clone().outcomes();
            let lost = Trial::new(game, file, self.bounds, self.settings)?.run();
            if lost.is_ok_and(|lost| lost.status() == Status::Holds) {
                let error = source.error("may list the values of the game, or its P-positions");
                return Err(
                    error.hint("add `--where P`, or put `n,grundy` above a table of values")
                );
            }
        }
        Ok(found)
    }

    /// For one coordinate under a condition, a sequence lists the heaps that meet it.
    fn as_heaps(&self, terms: &Terms) -> Result<Comparison> {
        let unclear = || {
            let message = "may list heaps, though not in order from index 1, or else their values";
            self.file.source.error(message).hint("put a header such as `n,grundy` above values")
        };
        let heap = |term: &Term| {
            let key = Vec::from_iter(term.value.as_ref()?.to_u64());
            Some(Term { key, value: None, line: term.line })
        };
        let ascents = terms.list.windows(2).filter(|pair| pair[0].value < pair[1].value).count();
        if 4 * (ascents + 1) < 3 * terms.list.len() {
            return Err(unclear());
        }
        let found = self.by_position(&Terms {
            key: Key::Position,
            list: terms.list.iter().filter_map(heap).collect(),
            reading: format!("{}, whose terms are heaps", terms.reading),
            title_lines: terms.title_lines.clone(),
            doubt: terms.doubt.clone(),
        })?;
        let first = terms.list[0].key[0].min(1);
        let is_numbered = (first..).zip(&terms.list).all(|(index, term)| term.key[0] == index);
        let is_sound = found.status() == Status::Fails || is_numbered && rises(terms);
        if is_sound { Ok(found) } else { Err(unclear()) }
    }

    /// Each term says where it belongs, so the table goes as far as they do.
    fn by_position(&self, terms: &Terms) -> Result<Comparison> {
        let (game, bounds) = (self.game, self.bounds);
        let mut overlay = self.overlay(terms);
        let reach = overlay.fit(0, None);
        if reach.compared == 0 {
            return Err(self.nothing_compared());
        }
        let is_open = bounds.is_box() && self.given.contains(&None);
        let has_parts = game.rules().partition.is_some();
        if is_open && !(has_parts && reach.total <= FREE_PARTITIONS) {
            self.refuse_huge(&self.range_up_to(reach.extent.clone())?, reach.compared)?;
        }
        let range = if !bounds.is_box() {
            bounds.resolve(game, self.settings)?
        } else if is_open && has_parts {
            overlay.total = Some(reach.total);
            bounds.clone().total(reach.total).resolve(game, self.settings)?
        } else {
            // A margin for the shifts costs little only where there is one coordinate.
            let margin = if self.given.len() == 1 && !self.is_set { MAX_SHIFT as u64 } else { 0 };
            for ((max, given), end) in overlay.max.iter_mut().zip(&self.given).zip(&reach.extent) {
                *max =
                    given.filter(|_| self.is_set).unwrap_or(end.saturating_add(margin).min(*max));
            }
            self.range_up_to(overlay.max.clone())?
        };
        let table = self.table(&range)?;

        // A position that is out of reach, or that fails a condition on its coordinates alone, is
        // not asked about. One that fails a condition on its value is a difference.
        let plain = self.filter.as_ref().filter(|filter| !is_about_play(filter));
        let scope = if plain.is_some() || bounds.has_start() {
            let text = plain.and(self.file.filter.as_deref()).unwrap_or("1");
            let meets = game.file.number("--where", text).map_err(Error::new)?;
            let scope =
                grundy_tables::table_by(game.rules(), &range.inner, &meets, None, self.settings);
            Some(scope.map_err(Error::new)?)
        } else {
            None
        };
        let is_aside = |position: &[u64]| {
            scope.as_ref().is_some_and(|scope| match scope.get(position) {
                Some(code) => scope.entry(code) == grundy_tables::Entry::Natural(0),
                None => bounds.has_start(),
            })
        };
        let overlay = Overlay { is_aside: &is_aside, ..overlay };
        let mut found = self.judge(&overlay, terms, &table)?;
        if terms.key != Key::Position && self.given.len() > 1 {
            found.reading += ", by antidiagonals";
        }
        if self.is_set {
            // Where no bound is given, a file that stops at some total lacks nothing beyond it.
            let is_free = bounds.is_box() && self.given.iter().all(Option::is_none);
            let (count, first) =
                overlay.missing(&table, if is_free { reach.total } else { u64::MAX });
            found.compared += count;
            found.terms += count;
            found.differences += count;
            found.first_difference = found.first_difference.or(first);
        }
        if self.is_set || range.total().is_some() || range.start().is_some() {
            found.range = range;
        }
        Ok(found)
    }

    /// Under a condition, a sequence runs through the positions that meet it.
    fn in_order(&self, terms: &Terms) -> Result<Comparison> {
        let (game, source) = (self.game, &self.file.source);
        let is_line = self.file.by.is_none() || matches!(terms.key, Key::Coordinate(_));
        let unclear = || {
            let error = source.error("is a sequence, but `--where` leaves no line of positions");
            error.hint(
                "say with `--by` what its terms are, such as `--by grundy`, or give `--outcomes`",
            )
        };
        if is_line && self.is_set {
            return Err(unclear());
        }
        let indices = terms.list.iter().map(|term| term.key[0]);
        let (least, last) = (indices.clone().min().unwrap_or(0), indices.max().unwrap_or(0));
        let is_open = self.bounds.is_box() && self.given.contains(&None);
        let mut range = self.bounds.resolve(game, self.settings)?;
        let (table, order, first) = loop {
            let (table, mut order) = (self.table(&range)?, Vec::new());
            let bytes = table.rows().saturating_mul(48 + 8 * self.given.len() as u64);
            self.settings.budget.check_memory(bytes).map_err(Error::new)?;
            let Ok(()) = table.for_each_row(|position, _| {
                order.push(position.to_vec());
                Ok::<(), Infallible>(())
            });
            let runs = |&k: &usize| order.windows(2).all(|pair| pair[0][k] + 1 == pair[1][k]);
            let axis = match terms.key {
                Key::Coordinate(axis) => Some(axis).filter(runs),
                _ => (0..self.given.len()).find(runs),
            };
            // `table` counts from 1, and a line goes by the coordinate that runs along it.
            let first = match (terms.key, is_line) {
                (_, true) if axis.is_none() => return Err(unclear()),
                (Key::Place, _) => 0,
                (_, true) => order.first().zip(axis).map_or(0, |(position, k)| position[k]),
                (_, false) => least.min(1),
            };
            let is_covered = last.saturating_sub(first) < order.len() as u64;
            if !is_covered && range.is_exhaustive() {
                let count = order.len();
                return Err(
                    source.error(&format!("goes on past the {count} positions that it is about"))
                );
            } else if is_covered || !is_open {
                break (table, order, first);
            }
            let wider = |(given, max): (&Option<u64>, &u64)| given.unwrap_or(max + max / 4 + 1);
            range =
                self.range_up_to(self.given.iter().zip(range.inner.max()).map(wider).collect())?;
            self.refuse_huge(&range, terms.list.len() as u64)?;
        };
        // A larger range may put positions between these, unless each lies beyond those before it.
        let is_firm = order.is_sorted_by_key(|position| position.iter().max().copied());
        let overlay = Overlay { order: Some((order, first)), ..self.overlay(terms) };
        let mut found = self.judge(&overlay, terms, &table)?;
        if found.status() == Status::Fails && is_open && !is_firm && !range.is_exhaustive() {
            let error = source.error("is a sequence whose order depends on the range");
            return Err(error.hint("give the `--max` that it was made with"));
        }
        if let Some((order, first)) = &overlay.order {
            let index = least.max(*first) - first + found.offset.unwrap_or(0);
            let start = order.get(index as usize).map(|at| grundy_base::show_position(at));
            found.reading += ", along the positions that meet the condition";
            found.reading.extend(start.map(|start| format!(" from {start}")));
        }
        Ok(found)
    }

    fn judge(&self, overlay: &Overlay, terms: &Terms, table: &Table) -> Result<Comparison> {
        let mut fit = overlay.fit(0, Some(table));
        let is_row = self.given.len() == 1 || overlay.order.is_some();
        if terms.key == Key::Place && is_row && fit.differences > 0 {
            // A list starts at the first position or the second: whichever agrees for longer.
            let is_heap = |&n: &i64| overlay.order.is_some() || table.get(&[n as u64]).is_some();
            let later = overlay.fit((1..=MAX_SHIFT).find(is_heap).unwrap_or(1), Some(table));
            let is_whole = later.compared + later.shift.unsigned_abs() >= fit.compared;
            if later.compared > 1 && is_whole && later.first.is_none_or(|t| Some(t) > fit.first) {
                fit = later;
            }
        }
        if fit.compared == 0 {
            return Err(self.nothing_compared());
        } else if let Some(doubt) = terms.doubt.as_ref().filter(|_| fit.differences > 0) {
            return Err(doubt.clone());
        }
        let agrees = |shift: &i64| {
            let shifted = overlay.fit(fit.shift + shift, Some(table));
            shifted.differences == 0 && shifted.compared >= LEAST_EVIDENCE.max(fit.compared / 2)
        };
        let mut shifts = (1..=if is_row { MAX_SHIFT } else { 1 }).flat_map(|shift| [-shift, shift]);
        Ok(Comparison {
            reading: terms.reading.clone(),
            title_lines: terms.title_lines.clone(),
            terms: terms.list.len() as u64,
            compared: fit.compared,
            offset: (terms.key == Key::Place).then_some(fit.shift.unsigned_abs()),
            differences: fit.differences,
            first_difference: overlay.first_difference(&fit, table),
            shift: fit.first.and_then(|_| shifts.find(agrees)),
            range: self.range_up_to(fit.extent.clone())?,
        })
    }

    fn overlay<'t>(&'t self, terms: &'t Terms) -> Overlay<'t> {
        Overlay {
            game: self.game,
            terms: &terms.list,
            max: self.given.iter().map(|max| max.unwrap_or(u64::MAX)).collect(),
            total: self.bounds.most_total(),
            order: None,
            is_aside: &|_| false,
        }
    }

    /// What `table` would write.
    fn table(&self, range: &Range) -> Result<Table> {
        let (game, file, range) = (self.game, self.file, &range.inner);
        let lost = file.outcomes.then(|| game.lost_and(self.filter.clone())).transpose()?;
        let filter = lost.as_ref().or(self.filter.as_ref());
        let table = match &file.by {
            Some(by) => game.file.number("--by", by).and_then(|by| {
                grundy_tables::table_by(game.rules(), range, &by, filter, self.settings)
            }),
            None => grundy_tables::table(game.rules(), range, filter, self.settings),
        };
        table.map_err(Error::new)
    }

    fn range_up_to(&self, max: Vec<u64>) -> Result<Range> {
        let inner = grundy_tables::Range::new(self.game.rules(), max).map_err(Error::new)?;
        Ok(Range::new(self.game, inner))
    }

    fn nothing_compared(&self) -> Error {
        let name = self.file.name();
        let and = if self.filter.is_some() { " and meets the condition" } else { "" };
        Error::input(format!("no term of `{name}` lies within the bounds{and}"))
            .hint("raise `--max`, or leave out what narrows the range")
    }

    fn refuse_huge(&self, range: &Range, terms: u64) -> Result<()> {
        if range.inner.cells(self.game.rules()) <= FREE_CELLS.max(CELLS_PER_TERM * terms as f64) {
            return Ok(());
        }
        let message = format!(
            "`{}` calls for a table with {range}, which is past the limit of a million positions",
            self.file.name()
        );
        Err(Error::limit(message).hint("`--max N` says how far to compare, and lifts this limit"))
    }
}

fn rises(terms: &Terms) -> bool {
    terms.list.is_sorted_by(|a, b| a.value < b.value)
}

fn is_about_play(condition: &Expr) -> bool {
    condition.contains(grundy_language::Term::is_about_play)
}
