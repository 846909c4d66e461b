//! Turns the proofs of a certificate into files for Lean. docs/lean.md describes them.
//!
//! Only `statement` has to be believed, or else its output read. Lean checks the rest.

#![forbid(unsafe_code)]

mod bridge;
mod cost;
mod exhaustion;
mod modules;
mod piles;
mod print;
mod project;
mod replay;
mod solved;
mod statement;
mod term;

pub use project::{Project, Section, project};
