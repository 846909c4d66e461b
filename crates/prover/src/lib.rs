//! Looks for proofs and refutations. Whatever it finds is a hint for the kernel, which alone can
//! call something proved.
//!
//! `prove` takes a solution from a claim, and `measure` finds why play ends. Where no claim gives
//! the solution, `discover` looks for it, with guesses from `learn`. `evidence` asks the tables.
//!
//! Formulas are walked recursively, so callers need a stack of `Machine::prover_stack` bytes.

mod agreement;
mod candidate;
mod count;
mod discover;
mod evidence;
pub mod export;
mod family;
mod learn;
mod measure;
mod needs;
mod period;
pub mod premise;
mod prove;
mod refute;
mod strategy;
mod verdict;
mod verify;

pub use agreement::{Disagreement, prove_agreement};
pub use count::{count, count_by_period, count_from};
pub use discover::{Attempt, Discovery, End, Goal, Solved, Tables, discover, theorem};
pub use family::{
    FamilyDiscovery, FamilyFinding, FamilyFormula, MemberCounterexample, discover_family,
    is_vacuous_for_all, prove_family, small_members,
};
pub use period::{PeriodProof, PeriodReport, period};
pub use prove::{Report, may_solve_as_claimed, prove, prove_as_claimed, solve};
pub use strategy::{Answer, admit, value, value_beside};
pub use verdict::{Checked, Counterexample, Verdict};
pub use verify::{Validity, verify, verify_agreement, verify_family};
