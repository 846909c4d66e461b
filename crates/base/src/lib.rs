//! What every other crate needs: errors and their places, budgets, threads, and the machine's limits.
//!
//! This crate knows nothing of games, and nothing of the front end that it serves.

#![forbid(unsafe_code)]

mod budget;
mod cancel;
mod crew;
mod error;
mod machine;
mod remedy;
mod render;
mod source;
mod stack;

pub use budget::{Budget, Observer};
pub use cancel::CancelToken;
pub use crew::{Crew, LEAST_MEMORY};
pub use error::{Error, ErrorKind, Result, show_position};
pub use machine::Machine;
pub use remedy::Remedy;
pub use source::{Source, Span, one_line};
pub use stack::{on_large_stack, on_stack};

/// An exact integer.
pub type Int = dashu_int::IBig;
