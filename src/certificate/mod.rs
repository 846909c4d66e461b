//! Proofs that can be saved, checked again and used.

mod export;
mod fields;
mod read;
mod rules_outline;
mod value;
mod write;

use std::fmt;

use grundy_automata::Base;
use grundy_kernel::{Kind, Pair, Proof, Proved};
use grundy_language::{Claim, Quantity, decode};
use grundy_prover::Validity;
use grundy_prover::premise::is_vacuous;
use grundy_tables::Settings;

use crate::printable::printable;
use crate::stack::with_deep_stack;
use crate::{Error, Game, Options, Result};

pub use export::{Export, StatedBy, Tool};
pub(crate) use fields::base_json;

const FORMAT: &str = "grundy certificate";
/// Version 2 differs from version 1 only in that a range of a binder may reach below 0.
const VERSION: u64 = 2;
const MAX_BYTES: u64 = 256 << 20;

/// A game, claims about it, and what it takes to prove them. One that was read from a file
/// proves nothing until it is [verified](Certificate::verify).
///
/// ```
/// use grundy::{Certificate, Game, Method, Options};
///
/// let proof = Game::load("nim")?.prove(&[], &Options::new())?;
/// let mut file = Vec::new();
/// proof.certificate().unwrap().write(&mut file)?;
///
/// let certificate = Certificate::read("nim.json", file.as_slice())?;
/// certificate.verify(&Options::new())?;
/// assert_eq!(certificate.method(), Method::Solution);
/// assert!(certificate.claims().eq([("bouton", "grundy == nimsum(pile)")]));
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Certificate {
    game: Game,
    claims: Vec<ListedClaim>,
    proof: Proof,
    /// A second game that it agrees with. Neither side then has claims.
    against: Option<(Box<Certificate>, Aspect)>,
}

/// A claim, with the text that it is shown by.
#[derive(Clone, Debug)]
pub(crate) struct ListedClaim {
    pub claim: Claim,
    pub text: String,
}

/// How the claims of a certificate are proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// The game is finite, and every position is tried.
    Exhaustion,
    /// The claims do not speak of values, and automata decide them.
    Arithmetic,
    /// An automaton is shown to solve the game, and the claims follow from it.
    Solution,
}

/// The measure and the automaton of a certificate.
#[derive(Clone, Copy, Debug)]
pub struct Solution<'a>(&'a grundy_kernel::Solution);

/// What [`Certificate::verify`] has to say of a valid certificate.
#[derive(Clone, Debug)]
pub struct Verification {
    proved: Proved,
    vacuous: Vec<String>,
}

/// What two games are to agree in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Aspect {
    /// The Grundy values.
    #[default]
    Values,
    /// Only which positions are P-positions.
    Outcomes,
}

impl Certificate {
    pub(crate) fn new(game: &Game, claims: Vec<ListedClaim>, mut proof: Proof) -> Self {
        let measures = proof.solutions_mut().flat_map(|solution| &mut solution.measure);
        measures.for_each(|text| *text = plain_line(text));
        Self { game: game.clone(), claims, proof, against: None }
    }

    /// That of two games, if what is proved is that they agree.
    pub(crate) fn of_agreement([first, second]: [&Game; 2], proved: &Proved) -> Option<Self> {
        let side = |game, proved: &Proved| Self::new(game, Vec::new(), proved.proof().clone());
        let (theirs, outcomes) = proved.against()?;
        let aspect = if *outcomes { Aspect::Outcomes } else { Aspect::Values };
        Some(side(first, proved).agreeing_with(side(second, theirs), aspect))
    }

    fn agreeing_with(self, other: Self, aspect: Aspect) -> Self {
        Self { against: Some((Box::new(other), aspect)), ..self }
    }

    /// If it asserts that a second game agrees with the first: the part for that game, and what
    /// they agree in.
    pub fn against(&self) -> Option<(&Certificate, Aspect)> {
        self.against.as_ref().map(|(other, aspect)| (&**other, *aspect))
    }

    /// The game that the certificate is about.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The name and the text of each claim that it asserts. The rules may make others.
    pub fn claims(&self) -> impl Iterator<Item = (&str, &str)> {
        self.claims.iter().map(|listed| (listed.claim.name.as_str(), listed.text.as_str()))
    }

    /// The order of unordered coordinates that the claim of this name is read in, such as `x ≤ y`.
    /// `None` if the claim is seen to be the same in any order.
    pub fn assumes(&self, claim: &str) -> Option<String> {
        let listed = self.claims.iter().find(|listed| listed.claim.name == claim)?;
        self.game.rules().assumed_order(&listed.claim.condition)
    }

    /// The earliest version of the format in which it means what it means now.
    fn version(&self) -> u64 {
        let measures = self.proof.solutions().flat_map(|(_, solution)| &solution.measure);
        let texts = self.claims.iter().map(|listed| &listed.text).chain(measures);
        let own = if self.game.has_signed_range(texts.map(String::as_str)) { 2 } else { 1 };
        self.against().map_or(own, |(other, _)| other.version().max(own))
    }

    /// How the claims are proved.
    pub fn method(&self) -> Method {
        match self.proof {
            Proof::Exhaustion => Method::Exhaustion,
            Proof::Arithmetic => Method::Arithmetic,
            Proof::Solved(_) | Proof::Joint(_) => Method::Solution,
        }
    }

    /// The solution for the Grundy values or the P-positions, if the proof has one.
    pub fn solution(&self) -> Option<Solution<'_>> {
        self.proof.solution(Quantity::Grundy).map(Solution)
    }

    /// The solutions for `misere_grundy` and `remoteness` that the claims need, with those names.
    pub fn further_solutions(&self) -> impl Iterator<Item = (&'static str, Solution<'_>)> {
        let further = self.proof.solutions().filter(|(quantity, _)| *quantity != Quantity::Grundy);
        further.map(|(quantity, solution)| (quantity.name(), Solution(solution)))
    }

    /// Derives from the rules all that has to be shown, and shows it. The error is of the kind
    /// [`Invalid`](crate::ErrorKind::Invalid) if something is false, and of the kind
    /// [`Limit`](crate::ErrorKind::Limit) if that could not be decided.
    pub fn verify(&self, options: &Options) -> Result<Verification> {
        let settings = options.start_proof();
        with_deep_stack(|| {
            let claims = self.claims.iter().map(|listed| &listed.claim);
            let proved = self.verify_within(&settings)?;
            let vacuous = claims.filter(|c| is_vacuous(&proved, c, &settings));
            let vacuous = vacuous.map(|claim| claim.name.clone()).collect();
            Ok(Verification { proved, vacuous })
        })
    }

    fn verify_within(&self, settings: &Settings) -> Result<Proved> {
        let claims = self.conditions().map_err(Error::invalid)?;
        let validity = match self.against() {
            Some((other, aspect)) => {
                let files = [&self.game.file, &other.game.file];
                let pair = Pair { files, outcomes: aspect == Aspect::Outcomes };
                grundy_prover::verify_agreement(pair, [&self.proof, &other.proof], settings)
            }
            None => grundy_prover::verify(&self.game.file, &claims, &self.proof, settings),
        };
        match validity {
            Validity::Valid(proved) => Ok(proved),
            Validity::Invalid(why) => Err(Error::invalid(why)),
            Validity::Undecided(why) => Err(Error::new(why)),
        }
    }

    /// The claims, unless one of them passes itself off as a claim of the rules.
    fn conditions(&self) -> grundy_base::Result<Vec<Claim>> {
        let checked = |ListedClaim { claim, text }: &ListedClaim| match own(&self.game, &claim.name)
        {
            Some((_, stated)) if stated != *text => Err(grundy_base::Error::input(format!(
                "claim `{}` is listed as `{text}`, but the rules state it as `{stated}`",
                claim.name
            ))),
            _ => Ok(claim.clone()),
        };
        self.claims.iter().map(checked).collect()
    }
}

/// The claim that the rules make under this name, and its text.
fn own<'a>(game: &'a Game, name: &str) -> Option<(&'a Claim, String)> {
    let claim = game.rules().claims.iter().find(|claim| claim.name == name)?;
    Some((claim, plain_line(claim.condition.span().text())))
}

/// An expression on one line, without comments. Certificates parse the very line that they show,
/// so nothing can hide in it.
pub(crate) fn plain_line(text: &str) -> String {
    let text = decode(text.as_bytes());
    let code = text.lines().map(|line| line.split(['#', '＃']).next().unwrap_or(line));
    let is_blank =
        |c: char| c.is_whitespace() || "\u{200b}\u{200e}\u{200f}\u{2060}\u{feff}".contains(c);
    let words = code.flat_map(|line| line.split(is_blank)).filter(|word| !word.is_empty());
    printable(&words.collect::<Vec<_>>().join(" "))
}

impl<'a> Solution<'a> {
    /// Expressions whose tuple every move lowers, in lexicographic order.
    pub fn measure(&self) -> &'a [String] {
        &self.0.measure
    }

    /// Whether the automaton gives Grundy values, and not only the P-positions.
    pub fn gives_values(&self) -> bool {
        self.0.kind != Kind::Outcome
    }

    /// The number of states of the automaton.
    pub fn states(&self) -> usize {
        self.0.automaton.states.len()
    }

    /// The base in which it reads numbers, or `None` for a numeration such as Fibonacci's.
    pub fn radix(&self) -> Option<u32> {
        self.base().radix()
    }

    pub(crate) fn base(&self) -> Base {
        self.0.automaton.numeration.base
    }
}

impl Verification {
    /// The number of positions of the game, where the proof is by exhaustion.
    pub fn positions(&self) -> Option<u64> {
        self.proved.positions()
    }

    /// The engine that was trusted, where a proof by exhaustion is too large for the reference
    /// search.
    pub fn trusted_engine(&self) -> Option<&str> {
        self.proved.engine()
    }

    /// Whether the claim of this name is true only because no position meets its premise.
    pub fn is_vacuous(&self, claim: &str) -> bool {
        self.vacuous.iter().any(|name| name == claim)
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Exhaustion => "exhaustion",
            Self::Arithmetic => "arithmetic",
            Self::Solution => "solution",
        })
    }
}
