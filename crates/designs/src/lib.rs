//! Block designs: their strength, their automorphisms, and their games.
//!
//! This crate knows nothing of engines. Of the language it takes only errors, integers and limits.

mod automorphisms;
mod balance;
mod design;
mod game;
mod refine;

pub use automorphisms::{Group, automorphisms};
pub use balance::{Balance, balance};
pub use design::{Design, MAX_POINTS};
pub use game::{distribution, rule_file};

#[cfg(test)]
mod tests;
