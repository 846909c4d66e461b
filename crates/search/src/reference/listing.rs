//! Goes through a range one position at a time, for the engines that search.

use grundy_checkpoint::Writer;
use grundy_language::{Budget, Error, ErrorKind, Evaluator, Expr, Int, Result, Rules};
use grundy_search::batch::{Accumulator, Batch, witness_order};

use crate::Range;
use crate::ledger::{Account, Resumed};

/// The name of all searches in a checkpoint, which holds just the values of the positions done.
pub(crate) const SEARCH: &str = "search";
const BATCH_ROWS: usize = 256;

/// Gives values to positions in ascending form.
pub(crate) trait Searcher {
    fn solve(&mut self, position: &[Int]) -> Result<u64>;

    /// Takes note of a value that an earlier run found, if that is of any use.
    fn recall(&mut self, position: &[u64], value: u64) -> Result<()>;

    /// Tries to fill in the value and the columns of the next row without the exact evaluator,
    /// and says whether it did.
    fn quickly(&mut self, _position: &[u64], _batch: &mut Batch) -> Result<bool> {
        Ok(false)
    }
}

/// What a search is asked.
#[derive(Clone, Copy)]
pub(crate) struct Listing<'a> {
    pub rules: &'a Rules,
    pub range: &'a Range,
    pub columns: &'a [Expr],
    pub budget: &'a Budget,
}

/// The first position at which a column is undefined.
type Undefined = Option<(Vec<u64>, Error)>;

impl Listing<'_> {
    /// Hands every position of the range to a tally.
    pub fn scan<T: Accumulator>(
        self,
        searcher: &mut dyn Searcher,
        account: &Account<T>,
        resumed: Option<Resumed<T>>,
    ) -> Result<T> {
        let Self { rules, range, columns, budget } = self;
        let is_counted = rules.legal.is_empty() && range.fills_box() || range.start().is_some();
        let total = is_counted.then(|| range.estimate(rules, budget).round() as u64);
        let (mut tally, mut values) = match resumed {
            Some(Resumed { tally, mut input }) => {
                let values = (0..input.count()?).map(|_| Ok(input.at_most(1 << 31)? as u32));
                let values = values.collect::<Result<Vec<u32>>>()?;
                input.finish()?;
                (tally, values)
            }
            None => (account.tally(), Vec::new()),
        };
        let (mut batch, mut done) = (Batch::new(rules.dimension(), columns.len(), BATCH_ROWS), 0);
        let flush = |batch: &mut Batch, tally: &mut T, done: usize| {
            tally.add(batch)?;
            budget.progress(done as u64, total);
            batch.clear();
            Ok(())
        };
        let mut undefined: Undefined = None;
        let outcome = range.for_each(rules, budget, |tuple| {
            done += 1;
            if let Some(&value) = values.get(done - 1) {
                return searcher.recall(tuple, value.into());
            }
            // Once a column is undefined, all that is left to find is an earlier such position.
            if undefined.as_ref().is_some_and(|(first, _)| witness_order(first, tuple).is_lt()) {
                return Ok(());
            }
            self.fill_row(searcher, tuple, &mut batch, &mut undefined)?;
            if undefined.is_some() {
                return Ok(());
            } else if account.has_checkpoint() {
                let too_large = |_| Error::limit("a checkpoint holds no value above 2^31");
                values.push(i32::try_from(batch.values[batch.len]).map_err(too_large)? as u32);
            }
            batch.len += 1;
            let is_due = account.is_due();
            if batch.len == BATCH_ROWS || is_due {
                flush(&mut batch, &mut tally, done)?;
            }
            let state =
                |out: &mut Writer| out.list(&values, |out, &value| out.number(value.into()));
            if is_due { account.save(&[&tally], state) } else { Ok(()) }
        });
        match (outcome, undefined) {
            (Err(error), _) if error.kind() == ErrorKind::Input => Err(error),
            // Bad input goes before a limit.
            (_, Some((_, error))) => Err(error),
            // Even after a limit the last rows count, for one may be a counterexample.
            (outcome, None) => outcome.and(flush(&mut batch, &mut tally, done)).map(|()| tally),
        }
    }

    /// Fills in the row after the last one in use.
    fn fill_row(
        self,
        searcher: &mut dyn Searcher,
        tuple: &[u64],
        batch: &mut Batch,
        undefined: &mut Undefined,
    ) -> Result<()> {
        let row = batch.len;
        batch.coordinates[row * tuple.len()..][..tuple.len()].copy_from_slice(tuple);
        if searcher.quickly(tuple, batch)? {
            return Ok(());
        }
        let position: Vec<Int> = tuple.iter().map(|&coordinate| coordinate.into()).collect();
        batch.values[row] = searcher.solve(&position)?;
        for (column, expr) in self.columns.iter().enumerate() {
            let mut oracle = |other: &[Int]| Ok(searcher.solve(other)?.into());
            let evaluator = Evaluator::new(&position, self.budget);
            let number = evaluator.with_values(self.rules, &mut oracle).number(expr);
            match number.map_err(|error| error.in_position(&position)) {
                Ok(number) if undefined.is_none() => batch.set(column, row, number),
                Ok(_) => {}
                Err(error) if error.kind() == ErrorKind::Input => {
                    *undefined = Some((tuple.to_vec(), error));
                    break;
                }
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }
}
