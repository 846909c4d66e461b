//! Columns that an engine can only begin.
//!
//! The engine gets the *gate* of such a column: its value where that needs no more than values, as
//! for `A implies B` where `A` fails, and else [`LATER`]. A tally in between fills those in.

use std::sync::{Mutex, MutexGuard, PoisonError};

use grundy_checkpoint::{Reader, Writer};
use grundy_language::{
    Error, ErrorKind, Evaluator, Expr, Fold, Int, List, Piece, Quantity, Result, Rules, Term,
};
use grundy_search::batch::{Accumulator, Batch, WIDE, witness_order};
use grundy_search::play::mentions;

use super::Play;
use crate::outcome::is_outcome;
use crate::tuned::{MisereReader, MisereTable};
use crate::{Settings, is_misere_sum};

/// A column that is truly worth this is merely evaluated twice.
const LATER: i64 = i64::MIN + 1;

/// Whether an engine can evaluate it by itself.
pub(crate) fn is_plain(expr: &Expr) -> bool {
    !expr.contains(Term::needs_more_than_values)
}

fn is_asked(columns: &[Expr], quantity: Quantity) -> bool {
    columns.iter().any(|column| mentions(column, quantity))
}

/// The equal parts into which the memory is cut: for the engine, and for each quantity.
pub(crate) fn shares(columns: &[Expr]) -> u64 {
    let quantities = [Quantity::Grundy, Quantity::MisereGrundy, Quantity::Remoteness];
    1 + quantities.into_iter().filter(|&quantity| is_asked(columns, quantity)).count() as u64
}

/// Whether it asks for the remoteness all over a range: no condition but `P` or `N` comes first.
pub(crate) fn asks_remoteness_throughout(expr: &Expr) -> bool {
    let is_conditional = match expr.term() {
        Term::Other(Quantity::Remoteness, None) => return true,
        Term::Implies(..) | Term::If(..) => true,
        term => term.list().is_some(),
    };
    let (mut asks, mut is_narrowed) = (false, false);
    expr.term().for_each_child(&mut |child| {
        asks |= !is_narrowed && asks_remoteness_throughout(child);
        is_narrowed |= is_conditional && !is_outcome(child);
    });
    asks
}

fn gate(expr: &Expr) -> Expr {
    if is_plain(expr) {
        return expr.clone();
    }
    let new = |term| Expr::new(term, expr.span().clone());
    let constant = |value: i64| Expr::constant(value, expr.span());
    match expr.term() {
        Term::Implies(a, b) if is_plain(a) => new(Term::If(a.clone(), gate(b), constant(1))),
        Term::If(test, a, b) if is_plain(test) => new(Term::If(test.clone(), gate(a), gate(b))),
        Term::Fold(fold @ (Fold::All | Fold::Any), list) => {
            let is_early = |piece: &&Piece| matches!(piece, Piece::Item(item) if is_plain(item));
            let early = List(list.0.iter().take_while(is_early).cloned().collect());
            let (a, b) = if *fold == Fold::All { (LATER, 0) } else { (1, LATER) };
            new(Term::If(new(Term::Fold(*fold, early)), constant(a), constant(b)))
        }
        _ => constant(LATER),
    }
}

/// What is made before the scan, for [`Later`] to borrow.
pub(crate) struct Groundwork<'a> {
    rules: &'a Rules,
    bounds: &'a [u64],
    columns: &'a [Expr],
    misere: Rules,
    table: Option<MisereTable>,
    /// With the engine's share of the memory.
    pub settings: Settings,
    /// The same for each quantity.
    aside: Settings,
}

impl<'a> Groundwork<'a> {
    /// `may_sweep` allows a table of the whole box.
    pub fn new(
        rules: &'a Rules,
        bounds: &'a [u64],
        columns: &'a [Expr],
        may_sweep: bool,
        settings: &Settings,
    ) -> Result<Self> {
        let with_memory = |bytes| {
            let budget = settings.budget.with_memory(bytes);
            Settings { budget, ..settings.clone() }
        };
        let (misere, memory) = (rules.with_misere(true), settings.budget.memory());
        let may_tune = may_sweep && !is_misere_sum(&misere, 1);
        let table = match may_tune && is_asked(columns, Quantity::MisereGrundy) {
            true => MisereTable::new(&misere, bounds, &with_memory(memory / 2))?,
            false => None,
        };
        let rest = memory.saturating_sub(table.as_ref().map_or(0, MisereTable::bytes));
        let settings = with_memory(rest / shares(columns));
        // A thread of the engine that waited for other threads would take on a second block.
        let aside =
            Settings { threads: 1, budget: settings.budget.unobserved(), ..settings.clone() };
        Ok(Self { rules, bounds, columns, misere, table, settings, aside })
    }
}

/// What the tallies of one scan share.
pub(crate) struct Later<'a> {
    ground: &'a Groundwork<'a>,
    /// The columns for the engine.
    pub gates: Vec<Expr>,
    /// The numbers of the columns that are not their own gates.
    open: Vec<usize>,
    /// Evaluates those columns as far as the table of misère values goes.
    reader: Option<MisereReader<'a>>,
    exact: Mutex<Exact<'a>>,
}

struct Exact<'a> {
    play: Play<'a>,
    /// The first position at which a column is undefined.
    undefined: Option<(Vec<u64>, Error)>,
}

/// Completes batches on their way to `inner`.
pub(crate) struct Completing<'a, 'b, T> {
    later: &'b Later<'a>,
    batch: Batch,
    inner: T,
}

impl<'a> Later<'a> {
    pub fn new(ground: &'a Groundwork<'a>) -> Self {
        let Groundwork { rules, bounds, columns, misere, table, aside, .. } = ground;
        let open: Vec<usize> = (0..columns.len()).filter(|&k| !is_plain(&columns[k])).collect();
        let mut play = Play::new(rules, misere, bounds, aside);
        let reader = table.as_ref().and_then(|table| {
            play.use_misere_table(table);
            let columns: Vec<Expr> = open.iter().map(|&k| columns[k].clone()).collect();
            table.reader(rules, bounds, &columns, aside)
        });
        let exact = Mutex::new(Exact { play, undefined: None });
        Self { ground, gates: columns.iter().map(gate).collect(), open, reader, exact }
    }

    pub fn before<T>(&self, inner: T) -> Completing<'a, '_, T> {
        let batch = Batch::new(self.ground.rules.dimension(), self.gates.len(), 0);
        Completing { later: self, batch, inner }
    }

    /// The result of the whole scan, from that of the engine.
    pub fn finish<T>(&self, scanned: Result<Vec<Completing<T>>>) -> Result<Vec<T>> {
        match (scanned, self.exact().undefined.take()) {
            (Err(error), _) if error.kind() == ErrorKind::Input => Err(error),
            // Bad input goes before a limit.
            (_, Some((_, error))) => Err(error),
            (scanned, None) => Ok(scanned?.into_iter().map(|tally| tally.inner).collect()),
        }
    }

    fn exact(&self) -> MutexGuard<'_, Exact<'a>> {
        self.exact.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Fills in the open columns. The batch ends before the first row that cannot be completed.
    fn complete(&self, batch: &mut Batch) -> Result<()> {
        if let Some(read) = self.reader.as_ref().and_then(|reader| reader.run(batch)) {
            for (&column, read) in self.open.iter().zip(&read) {
                let entries = batch.columns[column].iter_mut().zip(read);
                entries.filter(|(a, b)| **a == LATER && **b != WIDE).for_each(|(a, b)| *a = *b);
            }
        }
        let is_open = |batch: &Batch, row: usize| {
            self.open.iter().any(|&column| batch.columns[column][row] == LATER)
        };
        let Some(first) = (0..batch.len).find(|&row| is_open(batch, row)) else { return Ok(()) };
        let mut exact = self.exact();
        for row in first..batch.len {
            // Once a column is undefined, all that is left to find is an earlier such position.
            let is_late = |(first, _): &(Vec<u64>, _)| witness_order(first, batch.position(row));
            if !is_open(batch, row) || exact.undefined.as_ref().is_some_and(|u| is_late(u).is_lt())
            {
                continue;
            }
            match self.evaluate(&mut exact.play, batch, row) {
                Ok(()) => {}
                Err(error) if error.kind() == ErrorKind::Input => {
                    exact.undefined = Some((batch.position(row).to_vec(), error));
                }
                Err(error) => {
                    batch.len = if exact.undefined.is_none() { row } else { 0 };
                    return Err(error);
                }
            }
        }
        if exact.undefined.is_some() {
            batch.clear();
        }
        Ok(())
    }

    fn evaluate(&self, play: &mut Play, batch: &mut Batch, row: usize) -> Result<()> {
        let Groundwork { rules, columns, aside, .. } = self.ground;
        let position: Vec<Int> = batch.position(row).iter().map(|&c| c.into()).collect();
        let value = batch.values[row];
        let mut oracle = |quantity, parts: &[Int]| match quantity {
            Quantity::Grundy if parts == position => Ok(value.into()),
            _ => play.quantity(quantity, parts).map(Int::from),
        };
        let mut evaluator = Evaluator::new(&position, &aside.budget).with_play(rules, &mut oracle);
        for &column in &self.open {
            if batch.columns[column][row] == LATER {
                let number = evaluator.number(&columns[column]);
                batch.set(column, row, number.map_err(|error| error.in_position(&position))?);
            }
        }
        Ok(())
    }
}

impl<T: Accumulator> Accumulator for Completing<'_, '_, T> {
    fn add(&mut self, batch: &Batch) -> Result<()> {
        self.batch.copy_from(batch);
        let completed = self.later.complete(&mut self.batch);
        // Even after a limit the last rows count, for one may be a counterexample.
        self.inner.add(&self.batch).and(completed)
    }

    fn save(tallies: &[&Self], out: &mut Writer) {
        T::save(&Vec::from_iter(tallies.iter().map(|outer| &outer.inner)), out);
    }

    fn load(&mut self, input: &mut Reader) -> Result<()> {
        self.inner.load(input)
    }

    fn is_whole(&self) -> bool {
        self.later.exact().undefined.is_none()
    }
}
