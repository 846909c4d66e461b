//! Proves claims for every position. docs/proofs.md says why the method is sound.
//!
//! `translate` turns expressions into first-order formulas (`logic`), `theory` states with them
//! what has to be shown, and `decide` settles each statement with automata. Where no claim gives
//! the solution, `discover` looks for it, with guesses from `learn`.

mod agreement;
mod discover;
mod evidence;
pub mod export;
mod learn;
mod measure;
mod needs;
mod period;
pub mod premise;
mod prove;
mod refute;
mod solve;
mod stack;
mod statement;
mod strategy;
mod verify;

pub use agreement::{Agreement, Disagreement, Pair, prove_agreement, verify_agreement};
pub use discover::{Attempt, Discovery, End, Goal, Solved, Tables, discover};
pub use evidence::Checked;
pub use grundy_kernel::{Kind, Proof, Solution};
pub use period::{PeriodProof, PeriodReport, period};
pub use prove::{Counterexample, Report, Verdict, prove, prove_as_claimed};
pub use solve::{Found, solve};
pub use statement::{Source, Statement, statement};
pub use strategy::{Answer, value};
pub use verify::{Validity, verify};
