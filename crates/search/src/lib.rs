//! What defines the values of a finite range: its positions, and the reference search with the
//! exact evaluator. Every faster engine is held against this crate.
#![forbid(unsafe_code)]

pub mod batch;
pub mod engine;
pub mod exact_fallback;
pub mod interval;
pub mod layout;
pub mod play;
pub mod range;
pub mod reference;
pub mod session;
pub mod winning;

#[cfg(test)]
mod tests;
