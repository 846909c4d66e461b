//! Who wins a position or a sum of positions, and how.

use grundy_language::{Int, Result, Rules};

use crate::Settings;

#[derive(Clone, Debug)]
pub struct Value {
    /// The parts in ascending form, in the order given.
    pub parts: Vec<Vec<Int>>,
    pub grundy: u64,
    pub winning_moves: Vec<WinningMove>,
    /// Whether no winning move is left out.
    pub complete: bool,
    pub method: Method,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WinningMove {
    /// The place of the move in `Rules::moves`.
    pub index: usize,
    /// Every position of the resulting sum, in ascending form.
    pub to: Vec<Vec<Int>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// A search of the positions that can be reached.
    Search,
    /// A table of the positions below, and a search beyond it.
    Table,
}

/// The value of the sum of `parts`, each in any arrangement, and up to `max_moves` winning moves.
pub fn value(
    _rules: &Rules,
    _parts: &[Vec<Int>],
    _max_moves: usize,
    _settings: &Settings,
) -> Result<Value> {
    Err(grundy_language::Error::limit("not built yet"))
}
