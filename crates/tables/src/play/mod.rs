//! What goes beyond the values of a game: options, misère values beside normal ones, remoteness.
//!
//! No engine knows of these. [`later`] evaluates them on the batches that any engine hands over.

mod classes;
mod fastest;
mod later;

use grundy_language::{Expr, Int, Quantity, Result, Rules, Term};

use crate::Settings;
use crate::batch::Known;
use crate::misere::Analysis;
use crate::plain::Search;
use crate::solver::Solver;
pub use classes::{Class, Classes, Paired, Witness, classify};
pub use fastest::{Fastest, fastest};
pub(crate) use later::{Groundwork, Later, asks_remoteness_throughout, is_plain, shares};

/// Orders options from the best for the player to move: the fastest win, or the slowest loss.
pub(crate) fn haste(is_misere: bool, remoteness: u64) -> (bool, u64) {
    if is_lost(is_misere, remoteness) { (false, remoteness) } else { (true, u64::MAX - remoteness) }
}

/// The parity of the remoteness says who moves last.
fn is_lost(is_misere: bool, remoteness: u64) -> bool {
    remoteness.is_multiple_of(2) != is_misere
}

/// Whether an expression asks for a quantity, other than the value of the position at hand.
pub(crate) fn mentions(expr: &Expr, wanted: Quantity) -> bool {
    expr.contains(|term| match term {
        Term::GrundyAt(_) => wanted == Quantity::Grundy,
        Term::Other(quantity, _) | Term::OfSum(quantity, _) => *quantity == wanted,
        _ => false,
    })
}

/// Every quantity of positions and sums. What it has worked out it keeps.
pub(crate) struct Play<'a> {
    values: Solver<'a>,
    misere_values: Solver<'a>,
    remoteness: Remoteness<'a>,
}

impl<'a> Play<'a> {
    /// `misere` is the misère form of `rules`. A table, if it comes to one, reaches up to `corner`.
    /// Each quantity may take all the memory of `settings`.
    pub fn new(
        rules: &'a Rules,
        misere: &'a Rules,
        corner: &[u64],
        settings: &'a Settings,
    ) -> Self {
        let corner = [corner.iter().map(|&coordinate| Int::from(coordinate)).collect()];
        Self {
            values: Solver::new(rules, &corner, settings),
            misere_values: Solver::new(misere, &corner, settings),
            remoteness: Remoteness::new(rules, settings),
        }
    }

    fn use_misere_table(&mut self, table: &'a dyn Known) {
        self.misere_values.use_table(table);
    }

    /// The parts are in ascending form and laid end to end.
    pub fn quantity(&mut self, quantity: Quantity, parts: &[Int]) -> Result<u64> {
        match quantity {
            Quantity::Grundy => self.values.value_of_sum(parts),
            Quantity::MisereGrundy => self.misere_values.value_of_sum(parts),
            Quantity::Remoteness => self.remoteness.of(parts),
        }
    }
}

struct Remoteness<'a> {
    rules: &'a Rules,
    settings: &'a Settings,
    splits: bool,
    positions: Search<'a>,
    /// The remoteness of a sum does not follow from those of its parts.
    sums: Option<Analysis<'a>>,
}

impl<'a> Remoteness<'a> {
    fn new(rules: &'a Rules, settings: &'a Settings) -> Self {
        let positions = Search::new(rules, settings.budget.clone()).for_remoteness();
        Self { rules, settings, splits: rules.splitting_move().is_some(), positions, sums: None }
    }

    fn of(&mut self, parts: &[Int]) -> Result<u64> {
        if !self.splits && parts.len() == self.rules.dimension() {
            return self.positions.value(parts, &());
        }
        let sums = match &mut self.sums {
            Some(sums) => sums,
            none => none.insert(Analysis::of_graph(self.rules, &self.settings.budget)?),
        };
        sums.remoteness(&parts.chunks(self.rules.dimension()).collect::<Vec<_>>())
    }
}
