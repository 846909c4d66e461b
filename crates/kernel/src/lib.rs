//! What has to be trusted for a proof. docs/proofs.md says why the method is sound.

#![forbid(unsafe_code)]

pub mod decide;
pub mod logic;
mod proof;
pub mod theory;
pub mod translate;

pub use proof::{Kind, Proof, Solution};
