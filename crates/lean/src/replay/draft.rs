//! Automata for a search, of which Lean is to see only the result.

use grundy_base::Result;

use super::Replay;
use crate::term::{Head, Term};

impl Replay<'_> {
    /// One that knows the same automata, and whose text nobody reads.
    pub fn draft(&self) -> Self {
        Self {
            automata: self.automata.clone(),
            nodes: self.nodes.clone(),
            numbers: self.numbers.clone(),
            ..Self::new(self.digits.base, self.digits.budget)
        }
    }

    /// The same formula as one automaton.
    pub fn automaton_of(&mut self, formula: &Term) -> Result<Term> {
        Ok(self.decide(formula)?.holds())
    }

    pub fn is_true(&mut self, sentence: &Term) -> Result<bool> {
        let fact = self.decide(sentence)?;
        Ok(self.answer(fact.automaton, 0))
    }

    /// Takes over a result of [`Self::automaton_of`] from a draft.
    pub fn copy(&mut self, draft: &Self, holds: &Term) -> Result<Term> {
        let Head::Holds(old) = holds.head() else { unreachable!("it is one automaton") };
        let mut new = self.declare((*draft.automata[old.number]).clone())?;
        new.negations = old.negations;
        Ok(Term::new(Head::Holds(new), holds.parts().to_vec()))
    }
}
