//! The entries of a batch that compiled code leaves to the exact evaluator.

use grundy_language::{Error, ErrorKind, Expr, Int, Result};
use grundy_search::batch::{Batch, Known, WIDE, witness_order};

use crate::plain::Search;

/// The first position at which a column is undefined.
pub(crate) type Undefined = Option<(Vec<u64>, Error)>;

/// Works out the entries that are [`WIDE`], with the values of `others` at hand.
pub(crate) fn fill(
    batch: &mut Batch,
    columns: &[Expr],
    (search, others): (&mut Search, &dyn Known),
    undefined: &mut Undefined,
) -> Result<()> {
    for row in 0..batch.len {
        let position = batch.position(row).to_vec();
        if undefined.as_ref().is_some_and(|(first, _)| witness_order(first, &position).is_lt()) {
            continue;
        }
        let known = Besides { position: &position, value: batch.values[row], others };
        for (column, expr) in columns.iter().enumerate() {
            if batch.columns[column][row] != WIDE {
                continue;
            }
            let exact: Vec<Int> = position.iter().map(|&coordinate| coordinate.into()).collect();
            match search.evaluate(expr, &exact, &known) {
                Ok(number) => batch.set(column, row, number),
                Err(error) if error.kind() == ErrorKind::Limit => return Err(error),
                Err(error) => {
                    *undefined = Some((position, error));
                    break;
                }
            }
        }
    }
    Ok(())
}

/// One value, which may be in no table, besides those that are.
struct Besides<'a> {
    position: &'a [u64],
    value: u64,
    others: &'a dyn Known,
}

impl Known for Besides<'_> {
    fn value(&self, position: &[u64]) -> Option<u64> {
        if position == self.position { Some(self.value) } else { self.others.value(position) }
    }
}
