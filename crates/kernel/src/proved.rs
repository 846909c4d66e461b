//! The kernel's word that something is true.

use std::sync::Arc;

use grundy_automata::{Automaton, Numeration};
use grundy_language::{Claim, Quantity, RuleFile};

use crate::proof::{Measure, Proof, Solution};

/// Claims that hold at every position of a game, and the proof for a certificate. Clones share it.
#[derive(Clone, Debug)]
pub struct Proved(pub(crate) Arc<Theorem>);

#[derive(Clone, Debug)]
pub(crate) struct Theorem {
    pub file: RuleFile,
    pub proof: Proof,
    pub shown: Shown,
    /// That in which automata showed it, unless it is by exhaustion.
    pub numeration: Option<Numeration>,
    pub positions: Option<u64>,
    pub engine: Option<String>,
    pub against: Option<(Proved, bool)>,
}

/// What has been shown of one game.
#[derive(Clone, Debug, Default)]
pub(crate) struct Shown {
    /// Every move lowers it.
    pub measure: Option<Measure>,
    /// At most one for each quantity, also as an automaton that is ready for use.
    pub solutions: Vec<(Quantity, Solution, Automaton)>,
    pub claims: Vec<Claim>,
    /// The proof that was accepted last, if it is not by solutions of the whole game.
    pub other_proof: Option<Proof>,
    /// For a proof by summaries, the folds of the piles that it keeps track of, as they are written.
    pub folds: Vec<String>,
}

impl Theorem {
    pub fn new(file: &RuleFile, proof: Proof, shown: Shown) -> Self {
        let (numeration, positions, engine, against) = (None, None, None, None);
        Self { file: file.clone(), proof, shown, numeration, positions, engine, against }
    }
}

impl Shown {
    pub fn covers(&self, claim: &Claim) -> bool {
        self.claims.iter().any(|own| own.condition.identity() == claim.condition.identity())
    }
}

impl Proved {
    pub fn file(&self) -> &RuleFile {
        &self.0.file
    }

    /// Whether both are clones of one.
    pub fn is_same_as(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub fn proof(&self) -> &Proof {
        &self.0.proof
    }

    /// Whether this very claim is among those that are proved.
    pub fn covers(&self, claim: &Claim) -> bool {
        self.0.shown.covers(claim)
    }

    /// For a proof by summaries, the folds of the piles that it keeps track of, as they are written.
    pub fn folds(&self) -> &[String] {
        &self.0.shown.folds
    }

    /// The number of positions, where the proof is by exhaustion or two games share none.
    pub fn positions(&self) -> Option<u64> {
        self.0.positions
    }

    /// The engine whose word was taken, where the reference search did not go through the game.
    pub fn engine(&self) -> Option<&str> {
        self.0.engine.as_deref()
    }

    /// If what is proved is that two games agree: the part for the second, and whether they agree
    /// only in their outcomes.
    pub fn against(&self) -> Option<&(Proved, bool)> {
        self.0.against.as_ref()
    }
}
