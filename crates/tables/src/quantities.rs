//! What goes beyond the values of a game: options, misère values beside normal ones, remoteness.

use grundy_base::{Int, Result};
use grundy_language::{Quantity, Rules};
use grundy_search::{Known, Resources, exact};

use crate::selector::{CompiledSearch, Settings, compiled_search};
use crate::solver::Solver;

/// Every quantity of positions and sums. What it has worked out it keeps.
pub(crate) struct Play<'a> {
    dimension: usize,
    /// For each quantity, by its number.
    solvers: [Solver<'a>; 3],
    /// Take the place of those for single positions.
    searches: [Option<CompiledSearch<'a>>; 3],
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
        let solver = |rules| Solver::new(rules, &[exact(corner)], settings);
        let solvers = [solver(rules), solver(misere), solver(rules).for_remoteness()];
        Self { dimension: corner.len(), solvers, searches: [None, None, None] }
    }

    pub fn use_table(&mut self, quantity: Quantity, table: &'a dyn Known) {
        self.solvers[quantity as usize].use_table(table);
    }

    /// For a quantity that no table can give. `rules` are those of the form that it belongs to.
    pub fn use_search(
        &mut self,
        quantity: Quantity,
        rules: &'a Rules,
        with: (&Settings, &'a Resources),
    ) {
        if !self.solvers[quantity as usize].takes_sums(1) {
            let search = compiled_search(rules, with);
            self.searches[quantity as usize] = match quantity {
                Quantity::Remoteness => search.map(CompiledSearch::for_remoteness),
                _ => search,
            };
        }
    }

    /// The parts are in ascending form and laid end to end.
    pub fn quantity(&mut self, quantity: Quantity, parts: &[Int]) -> Result<u64> {
        match &mut self.searches[quantity as usize] {
            Some(search) if parts.len() == self.dimension => search.exact_value(parts),
            _ => self.solvers[quantity as usize].value_of_sum(parts),
        }
    }

    /// The same in machine words.
    pub fn of_words(&mut self, quantity: Quantity, parts: &[u64]) -> Result<u64> {
        match &mut self.searches[quantity as usize] {
            Some(search) if parts.len() == self.dimension => search.value(parts),
            _ => self.quantity(quantity, &exact(parts)),
        }
    }
}
