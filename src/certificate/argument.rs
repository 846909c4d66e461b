//! The proofs in a certificate besides that about the game as it stands.

use grundy_kernel::{Proof, Proved};
use grundy_language::{ClaimText, Family};
use grundy_prover::Validity;
use grundy_tables::Settings;

use super::{ListedClaim, plain, plain_line};
use crate::Game;

/// A proof about a family, or one that solves less than the whole game.
#[derive(Clone, Debug)]
pub(crate) struct Argument {
    pub family: Option<Family>,
    /// The coordinates that it carries as a quotient and a remainder, each with its divisor.
    pub divisors: Vec<(String, String)>,
    pub proof: Proof,
}

/// The kernel's word on each proof of a certificate.
#[derive(Clone, Debug, Default)]
pub(crate) struct Proofs {
    pub own: Option<Proved>,
    /// One for each [`Argument`].
    pub others: Vec<Proved>,
}

impl Argument {
    pub fn new(family: Option<Family>, divisors: &[(String, String)], proof: Proof) -> Self {
        let divisors =
            divisors.iter().map(|(name, divisor)| (plain_line(name), plain_line(divisor)));
        Self { family, divisors: divisors.collect(), proof: plain(proof) }
    }

    pub fn verify(&self, game: &Game, claims: &[&ListedClaim], settings: &Settings) -> Validity {
        match &self.family {
            Some(family) => grundy_prover::verify_family(
                family,
                &self.divisors,
                &texts(game, claims),
                &self.proof,
                settings,
            ),
            None => {
                let claims = Vec::from_iter(claims.iter().map(|listed| listed.claim.clone()));
                grundy_prover::verify(&game.file, &claims, &self.proof, settings)
            }
        }
    }
}

pub(super) fn texts(game: &Game, claims: &[&ListedClaim]) -> Vec<ClaimText> {
    claims.iter().map(|listed| game.claim_text(&listed.claim.name, &listed.text)).collect()
}

impl Proofs {
    /// In the order of [`Certificate::sections`](super::Certificate::sections).
    pub fn iter(&self) -> impl Iterator<Item = &Proved> {
        self.own.iter().chain(&self.others)
    }

    pub fn positions(&self) -> Option<u64> {
        self.own.as_ref()?.positions()
    }

    pub fn engine(&self) -> Option<&str> {
        self.iter().find_map(Proved::engine)
    }
}
