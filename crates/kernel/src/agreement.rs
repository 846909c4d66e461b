//! That two solved games agree at every position that they share.

use std::sync::Arc;

use grundy_base::{Budget, Error, Int, Remedy, Result};
use grundy_language::{Quantity, RuleFile};

use crate::proof::Kind;
use crate::proved::{Proved, Theorem};
use crate::theory::Step;
use crate::verifier::Verifier;

/// Two games with equally many coordinates.
#[derive(Clone, Copy)]
pub struct Pair<'a> {
    pub files: [&'a RuleFile; 2],
    /// Whether only the outcomes are to agree.
    pub outcomes: bool,
}

/// Holds the solutions of two games against each other. The inner error is the first shared
/// position of which they say different things.
pub fn compare(
    solved: [&Proved; 2],
    outcomes: bool,
    budget: &Budget,
) -> Result<std::result::Result<Proved, Vec<Int>>> {
    assert_eq!(solved[0].file().rules().dimension(), solved[1].file().rules().dimension());
    let [ours, theirs] =
        solved.map(|game| game.proof().solution(Quantity::Grundy).expect("both games are solved"));
    if ours.automaton.numeration.base != theirs.automaton.numeration.base {
        return Err(Error::limit("the solutions of the two games are in different bases"));
    }
    let by_values = !outcomes && ours.kind == theirs.kind && ours.kind != Kind::Outcome;
    let (mut first, mut second) =
        (Verifier::resume(solved[0], budget)?, Verifier::resume(solved[1], budget)?);
    let first = first.theory();
    let (is_position, says) = (first.is_position(), first.says_of_play(by_values));
    let (positions, says) = (first.lend(is_position)?, first.lend(says)?);
    let failure =
        second.attempt(&Step::Agreement { positions: positions.clone(), says, by_values })?;
    let second = second.theory();
    if let Some(failure) = failure {
        return second.least_tuple(failure.broken.violation).map(Err);
    }
    if !by_values && !outcomes {
        let reason = "the outcomes agree, but no solutions were found that compare the values";
        return Err(Error::limit(reason).remedy(Remedy::CompareOutcomes));
    }
    let both = [second.borrow(&positions)?, second.is_position()];
    let shared = second.logic().and(both);
    let positions = (!second.is_satisfiable(shared)?).then_some(0);
    let against = Some((solved[1].clone(), outcomes));
    Ok(Ok(Proved(Arc::new(Theorem { positions, against, ..Theorem::clone(&solved[0].0) }))))
}
