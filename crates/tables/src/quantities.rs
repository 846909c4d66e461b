//! What goes beyond the values of a game: options, misère values beside normal ones, remoteness.

use grundy_base::{Int, Result};
use grundy_language::{Quantity, Rules};
use grundy_search::reference::Reference;
use grundy_search::{Known, exact};

use crate::selector::Settings;
use crate::solver::Solver;

/// Every quantity of positions and sums. What it has worked out it keeps.
pub(crate) struct Play<'a> {
    values: Solver<'a>,
    misere_values: Solver<'a>,
    remoteness: Reference<'a>,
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
        let corner = [exact(corner)];
        Self {
            values: Solver::new(rules, &corner, settings),
            misere_values: Solver::new(misere, &corner, settings),
            remoteness: Reference::remoteness(rules, &settings.budget),
        }
    }

    pub fn use_misere_table(&mut self, table: &'a dyn Known) {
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
