//! What has to be trusted for a proof. docs/proofs.md says why the methods are sound.
//!
//! [`translate`] turns expressions into first-order formulas ([`logic`]). With them a [`Theory`]
//! lists the obligations of each [`Step`] of a proof, and automata decide those for the
//! [`Verifier`]. A finite game is gone through instead, as a [`Question`]. Either way the answer
//! is a [`Proved`], which nothing outside this crate can make. Nothing in it looks for a proof.

#![forbid(unsafe_code)]

mod agreement;
mod decide;
mod exhaustion;
pub mod listing;
pub mod logic;
mod members;
mod proof;
mod proved;
#[cfg(test)]
mod random;
mod theory;
pub mod translate;
mod verifier;

pub use agreement::{Pair, compare};
pub use decide::{context, exhausted};
pub use exhaustion::{EngineWord, Question};
pub use members::{by_members, few_members};
pub use proof::{
    BINARY, Kind, MAX_RADIX, Measure, Proof, Reach, Solution, Summarised, read as read_listing,
    too_many_tracks,
};
pub use proved::Proved;
pub use theory::{Closure, Growth, Invariants, Summaries};
pub use theory::{Given, Obligation, Reading, Recursion, Step, Theory, Topic, quantities};
pub use verifier::{Failure, Verifier};
