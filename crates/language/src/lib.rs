//! The rule language: text to checked [`Rules`], and their plain exact evaluator.
//!
//! This crate knows nothing of engines or files.

pub mod arithmetic;
mod budget;
mod cancel;
mod code;
mod decode;
mod definedness;
mod error;
mod evaluate;
mod expr;
mod family;
mod file;
mod limits;
mod list;
mod lower;
mod machine;
mod misere;
mod number_theory;
mod options;
mod partition;
mod play;
mod render;
mod rules;
mod source;
mod stack;
mod stored;
mod suggest;
mod symmetry;
mod syntax;

pub use budget::{Budget, Observer};
pub use cancel::Switch;
pub use code::rules_of_code;
pub use decode::decode;
pub use error::{Error, ErrorKind, Result};
pub use evaluate::Evaluator;
pub use expr::{Binary, Compare, Expr, Fold, Quantity, Term, Unary, Var};
pub use file::RuleFile;
pub use limits::MAX_FILE_BYTES;
pub use list::{Clause, Family, List, Piece};
pub use machine::Machine;
pub use partition::Partition;
pub use play::{FullOracle, Oracle};
pub use rules::{Case, Claim, Group, Legal, Move, Parameter, Part, Rules, show_position};
pub use source::{Source, Span, one_line};
pub use stack::on_stack;
pub use stored::StoredText;

/// An exact integer.
pub type Int = dashu_int::IBig;
