//! Columns that an engine can only begin.
//!
//! The engine gets the *gate* of such a column: its value where that needs no more than values, as
//! for `A implies B` where `A` fails, and else [`DEFERRED`]. Those are filled in on the
//! way to the accumulators.

use std::sync::Mutex;

use grundy_base::Result;
use grundy_language::{Expr, Fold, List, Piece, Quantity, Rules, Term};
use grundy_search::{Batch, Completion, ExactFallback, Resources, WIDE, lock, mentions};

use crate::quantities::Play;
use crate::selector::{Columns, Met, QuantityTable, Settings, compiled_columns, quantity_table};
use crate::wanted::is_outcome;

/// A column that is truly worth this is merely evaluated twice.
pub(crate) const DEFERRED: i64 = i64::MIN + 1;

/// Whether an engine can evaluate it by itself.
pub(crate) fn is_plain(expr: &Expr) -> bool {
    !expr.contains(Term::needs_more_than_values)
}

fn is_asked(columns: &[Expr], quantity: Quantity) -> bool {
    columns.iter().any(|column| mentions(column, quantity))
}

/// The equal parts into which the memory is cut: for the engine, and for each quantity.
fn shares(columns: &[Expr]) -> u64 {
    1 + Quantity::ALL.into_iter().filter(|&quantity| is_asked(columns, quantity)).count() as u64
}

/// The number of [`shares`], if the search for remoteness has to keep the whole range in one.
pub(crate) fn remoteness_shares(columns: &[Expr]) -> Option<u64> {
    columns.iter().any(asks_remoteness_throughout).then(|| shares(columns))
}

/// Whether it asks for the remoteness all over a range: no condition but `P` or `N` comes first.
fn asks_remoteness_throughout(expr: &Expr) -> bool {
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

pub(crate) fn gate(expr: &Expr) -> Expr {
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
            let (a, b) = if *fold == Fold::All { (DEFERRED, 0) } else { (1, DEFERRED) };
            new(Term::If(new(Term::Fold(*fold, early)), constant(a), constant(b)))
        }
        _ => constant(DEFERRED),
    }
}

/// What is made before the scan, for [`Deferred`] to borrow.
pub(crate) struct Groundwork<'a> {
    rules: &'a Rules,
    bounds: &'a [u64],
    columns: &'a [Expr],
    misere: Rules,
    /// For each quantity, by its number.
    tables: [Option<QuantityTable>; 3],
    /// With the engine's share of the memory.
    pub settings: Settings,
    /// The same for each quantity.
    aside: Settings,
    resources: Resources,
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
        let (misere, mut rest) = (rules.with_misere(true), settings.budget.memory());
        let open = Vec::from_iter(columns.iter().filter(|column| !is_plain(column)).cloned());
        let mut tables = [None, None, None];
        for quantity in Quantity::ALL.into_iter().filter(|&one| may_sweep && is_asked(&open, one)) {
            let form = if quantity == Quantity::MisereGrundy { &misere } else { rules };
            let kind = (form, quantity == Quantity::Remoteness);
            let table = quantity_table(kind, bounds, &open, &settings.with_memory(rest / 2))?;
            if let Some(table) = &table {
                settings.budget.note(|| format!("a table gives `{}`", quantity.name()));
                rest = rest.saturating_sub(table.bytes());
            }
            tables[quantity as usize] = table;
        }
        let settings = settings.with_memory(rest / shares(columns));
        // A thread of the engine that waited for other threads would take on a second block.
        let aside =
            Settings { threads: 1, budget: settings.budget.unobserved(), ..settings.clone() };
        Ok(Self {
            rules,
            bounds,
            columns,
            misere,
            tables,
            settings,
            resources: aside.resources(),
            aside,
        })
    }
}

/// Completes the batches of all threads.
pub(crate) struct Deferred<'a> {
    /// The numbers of the columns that are not their own gates, and the code for those.
    open: Vec<usize>,
    code: Option<Columns<'a>>,
    exact: Mutex<(ExactFallback<'a>, Play<'a>)>,
}

impl<'a> Deferred<'a> {
    pub fn new(ground: &'a Groundwork<'a>) -> Self {
        let Groundwork { rules, bounds, columns, misere, tables, aside, resources, .. } = ground;
        let open: Vec<usize> = (0..columns.len()).filter(|&k| !is_plain(&columns[k])).collect();
        let compiled = Vec::from_iter(open.iter().map(|&k| columns[k].clone()));
        let mut play = Play::new(rules, misere, bounds, aside);
        for quantity in Quantity::ALL.into_iter().filter(|&one| is_asked(&compiled, one)) {
            let form = if quantity == Quantity::MisereGrundy { misere } else { *rules };
            match &tables[quantity as usize] {
                Some(table) => play.use_table(quantity, table),
                None => play.use_search(quantity, form, (aside, resources)),
            }
        }
        let tables = tables.each_ref().map(Option::as_ref);
        let code = compiled_columns((rules, bounds), &compiled, tables, (aside, resources));
        let exact = Mutex::new((ExactFallback::new(rules, columns, &aside.budget), play));
        Self { open, code, exact }
    }

    pub fn with_play<T>(&self, work: impl FnOnce(&mut Play<'a>) -> T) -> T {
        work(&mut lock(&self.exact).1)
    }

    /// Fills in what compiled code can.
    fn run(&self, code: &Columns, batch: &mut Batch) {
        let (mut entries, mut met) = (vec![0; self.open.len()], Met::default());
        // Once it is needed, the lock is kept for the rest of the batch.
        let (mut exact, mut has_failed) = (None, false);
        // The exact evaluator meets an error again, and says where. It may take long to meet.
        let mut oracle = |quantity, parts: &[u64]| {
            let (_, play) = &mut **exact.get_or_insert_with(|| lock(&self.exact));
            let answer = (!has_failed).then(|| play.of_words(quantity, parts).ok()).flatten();
            has_failed = answer.is_none();
            answer
        };
        for row in 0..batch.len {
            for (entry, &column) in entries.iter_mut().zip(&self.open) {
                *entry = if batch.columns[column][row] == DEFERRED { WIDE } else { 0 };
            }
            if !entries.contains(&WIDE) {
                continue;
            }
            code.run((batch.position(row), batch.values[row]), &mut entries, &mut met, &mut oracle);
            for (&entry, &column) in entries.iter().zip(&self.open) {
                let slot = &mut batch.columns[column][row];
                if *slot == DEFERRED && entry != WIDE {
                    *slot = entry;
                }
            }
        }
    }

    /// The result of the whole scan, from that of the engine.
    pub fn verdict<T>(&self, scanned: Result<T>) -> Result<T> {
        lock(&self.exact).0.verdict(scanned)
    }
}

impl Completion for Deferred<'_> {
    fn complete(&self, batch: &mut Batch) -> Result<()> {
        self.code.iter().for_each(|code| self.run(code, batch));
        if !self.open.iter().any(|&column| batch.column(column).contains(&DEFERRED)) {
            return Ok(());
        }
        let (fallback, play) = &mut *lock(&self.exact);
        fallback.fill(batch, DEFERRED, &mut |quantity, parts| play.quantity(quantity, parts))
    }

    fn is_whole(&self) -> bool {
        lock(&self.exact).0.undefined.is_none()
    }
}
