//! Values of finite ranges, fast. This crate knows nothing of syntax or automata.

mod arrangements;
mod blame;
mod check;
mod contrast;
mod gaps;
mod heap;
mod ledger;
mod misere;
mod moves;
mod outcome;
mod packed;
mod pages;
mod plain;
mod play;
mod scan;
mod settings;
mod solver;
mod sparse;
mod stats;
mod sum;
mod table;
mod tuned;
mod value;
mod winning;

pub use grundy_checkpoint::{Checkpoint, Subject};
pub use grundy_search::play::is_misere_sum;
pub use grundy_search::range::Range;

pub use check::{Check, Comparison, Counterexample, Side, Unfinished, Verdict, check};
pub use contrast::{Contrast, check_comparable, contrast};
pub use heap::{Confirm, Period, PeriodSearch, Theorem, find_period, has_period_theorem};
pub use misere::{Genus, genera, genus};
pub use moves::{arrange, find_move, gentle_move, legal_moves, opening};
pub use play::{Class, Classes, Fastest, Paired, Witness, classify, fastest};
pub use settings::{Engine, Settings};
pub use sparse::reachable;
pub use stats::{Stats, stats};
pub use sum::{Total, sums};
pub use table::{Entry, Table, relay_rows, table, table_by};
pub use value::{Method, Value, WinningMove, value};

#[cfg(test)]
mod tests;
