//! The entries of a batch that are left to the exact evaluator.

use grundy_base::{Budget, Error, ErrorKind, Int, Result};
use grundy_language::{Evaluator, Expr, Quantity, Rules};

use crate::batch::{Batch, keep_first, witness_order};

/// Gives a quantity of a sum whose parts are in ascending form and laid end to end. The columns of
/// an engine ask only for values of single positions.
pub type Oracle<'a> = dyn FnMut(Quantity, &[Int]) -> Result<u64> + 'a;

pub struct ExactFallback<'a> {
    rules: &'a Rules,
    columns: &'a [Expr],
    budget: &'a Budget,
    /// The first position at which a column is undefined. From then on no row counts.
    pub undefined: Option<(Vec<u64>, Error)>,
    position: Vec<Int>,
}

impl<'a> ExactFallback<'a> {
    pub fn new(rules: &'a Rules, columns: &'a [Expr], budget: &'a Budget) -> Self {
        Self { rules, columns, budget, undefined: None, position: Vec::new() }
    }

    /// Once a column is undefined, all that is left to find is an earlier such position.
    pub fn is_moot(&self, position: &[u64]) -> bool {
        self.undefined.as_ref().is_some_and(|(first, _)| witness_order(first, position).is_lt())
    }

    /// Works out the entries that are `gap`. The batch ends before the first row that fails.
    pub fn fill(&mut self, batch: &mut Batch, gap: i64, oracle: &mut Oracle) -> Result<()> {
        let filled = (0..batch.len).try_for_each(|row| {
            let is_open = batch.columns.iter().any(|column| column[row] == gap);
            match is_open && !self.is_moot(batch.position(row)) {
                true => self.fill_row(batch, row, gap, oracle).inspect_err(|_| batch.len = row),
                false => Ok(()),
            }
        });
        if self.undefined.is_some() {
            batch.clear();
        }
        filled
    }

    /// The same for one row, which has its position and its value. It fails only at a limit.
    pub fn fill_row(
        &mut self,
        batch: &mut Batch,
        row: usize,
        gap: i64,
        oracle: &mut Oracle,
    ) -> Result<()> {
        self.position.clear();
        self.position.extend(batch.position(row).iter().map(|&coordinate| Int::from(coordinate)));
        let (here, value) = (&*self.position, batch.values[row]);
        let mut oracle = |quantity, parts: &[Int]| match quantity {
            Quantity::Grundy if parts == here => Ok(value.into()),
            _ => oracle(quantity, parts).map(Int::from),
        };
        let mut evaluator = Evaluator::new(here, self.budget).with_play(self.rules, &mut oracle);
        for (column, expr) in self.columns.iter().enumerate() {
            if batch.columns[column][row] != gap {
                continue;
            }
            match evaluator.number(expr).map_err(|error| error.in_position(here)) {
                Ok(number) if self.undefined.is_none() => batch.set(column, row, number),
                Ok(_) => {}
                Err(error) if error.kind() == ErrorKind::Input => {
                    self.undefined = Some((batch.position(row).to_vec(), error));
                    break;
                }
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// Takes over the undefined position of another thread, if that comes first.
    pub fn join(&mut self, other: Self) {
        if let Some((position, error)) = other.undefined {
            keep_first(&mut self.undefined, &position, error);
        }
    }

    /// How a scan ends that came to this `result`. Bad input goes before a limit.
    pub fn verdict<T>(&mut self, result: Result<T>) -> Result<T> {
        match (result, self.undefined.take()) {
            (Err(error), _) if error.kind() == ErrorKind::Input => Err(error),
            (_, Some((_, error))) => Err(error),
            (result, None) => result,
        }
    }
}
