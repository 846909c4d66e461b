//! What discovery has to tell.

use grundy_automata::{Base, Numeration};
use grundy_base::Error;
use grundy_kernel::{Kind, Proved, Solution};
use grundy_language::Quantity;

use crate::verdict::Checked;

/// What is worth looking for, from the most to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Goal {
    /// The values, or else the P-positions, and a formula for them.
    Everything,
    /// The same, but any solution will do without a formula.
    Values,
    /// The values or the P-positions, whichever comes first.
    Outcomes,
    /// The P-positions alone, and a formula for them. With `plus` they take the values.
    OnlyOutcomes,
}

#[derive(Clone, Debug)]
pub struct Discovery {
    pub solved: Option<Solved>,
    /// Why the Grundy function was not found, or the P-positions where they alone are the goal.
    pub reason: Option<Error>,
    /// What was tried and did not lead to the solution.
    pub attempts: Vec<Attempt>,
    /// The largest table.
    pub reach: Option<Checked>,
}

/// A game with a proved solution for `grundy`. Its formula is among the claims that are proved.
#[derive(Clone, Debug)]
pub struct Solved {
    pub proved: Proved,
    /// Whether it comes from discovery, and not from a claim.
    pub discovered: bool,
    /// Whether the formula, or without one the solution, gives only the P-positions.
    pub is_outcome: bool,
    /// The `E` of `grundy == E`, or for outcomes the `C` of `P iff C`.
    pub formula: Option<String>,
    /// The solution in words: its period if it has one, and otherwise only without a formula.
    pub description: Option<String>,
    /// Where the values are solved but have no short formula, the `C` of `P iff C`.
    pub outcome_formula: Option<String>,
}

impl Solved {
    pub(crate) fn new(proved: Proved, discovered: bool) -> Self {
        let solution = proved.proof().solution(Quantity::Grundy);
        let is_outcome = solution.is_some_and(|solution| solution.kind == Kind::Outcome);
        Self {
            proved,
            discovered,
            is_outcome,
            formula: None,
            description: None,
            outcome_formula: None,
        }
    }

    pub fn solution(&self) -> &Solution {
        self.proved.proof().solution(Quantity::Grundy).expect("the game is solved")
    }

    pub(crate) fn base(&self) -> Base {
        self.solution().automaton.numeration.base
    }

    pub(crate) fn meets(&self, goal: Goal) -> bool {
        goal >= Goal::Outcomes || self.solution().kind != Kind::Outcome
    }
}

#[derive(Clone, Debug)]
pub struct Attempt {
    /// What the automaton was to give, such as "the P-positions".
    pub subject: String,
    pub numeration: Numeration,
    /// For each table, its number of digits and the states of the guess that it led to.
    pub growth: Vec<(u32, usize)>,
    /// The counterexamples that were taken from the prover.
    pub repairs: usize,
    pub end: End,
}

impl Attempt {
    /// Whether each of the last two tables raised the number of states. Fewer show no trend.
    pub(super) fn keeps_growing(&self) -> bool {
        matches!(self.growth[..], [.., (_, a), (_, b), (_, c)] if a < b && b < c)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// The last number of states is only a lower bound.
    TooManyStates,
    /// Each larger table needed many more states.
    Growing,
    /// The guesses were refuted, or were too costly to check.
    Unproved,
    /// Something else succeeded, the time ran out, or the tables show no trend.
    Unfinished,
}
