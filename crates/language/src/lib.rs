//! The rule language: text to checked [`Rules`], and their plain exact evaluator.
//!
//! This crate knows nothing of engines or files.

#![forbid(unsafe_code)]

mod code;
mod decode;
mod definedness;
mod evaluate;
mod file;
mod limits;
mod lower;
mod misere;
mod rules;
mod stored;
mod suggest;
mod symmetry;
mod syntax;

pub use code::rules_of_code;
pub use decode::decode;
pub use evaluate::{Evaluator, FullOracle, Oracle, arithmetic};
pub use file::RuleFile;
pub use limits::MAX_FILE_BYTES;
pub use rules::{Binary, Compare, Expr, Fold, Quantity, Term, Unary, Var};
pub use rules::{Case, Claim, Group, Legal, Move, Parameter, Part, Rules};
pub use rules::{Clause, Family, List, Partition, Piece};
pub use stored::StoredText;
