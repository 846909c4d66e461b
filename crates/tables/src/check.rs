//! Whether claims hold on a range.

use grundy_language::{Claim, Int, Result, Rules};

use crate::{Range, Settings};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Check {
    pub positions: u64,
    pub arrangements: Int,
    /// One for each claim, in order.
    pub claims: Vec<Verdict>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub name: String,
    /// The first one; `None` if the claim holds on the range.
    pub counterexample: Option<Counterexample>,
    /// For `A implies B`, the number of positions that meet `A`.
    pub premise_met: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counterexample {
    pub position: Vec<u64>,
    pub grundy: u64,
    /// The comparison that is to blame, if there is one.
    pub comparison: Option<Comparison>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Comparison {
    /// The source text of the whole comparison.
    pub text: String,
    pub left: Side,
    pub right: Side,
    /// Whether the sides are conditions, as those of `iff` are, worth 1 for true and 0 for false.
    pub conditions: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Side {
    pub text: String,
    pub value: Int,
}

pub fn check(
    _rules: &Rules,
    _range: &Range,
    _claims: &[Claim],
    _settings: &Settings,
) -> Result<Check> {
    Err(grundy_language::Error::limit("not built yet"))
}
