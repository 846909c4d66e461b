//! Proofs that can be saved, checked again and used.

mod argument;
mod export;
mod fields;
mod lean;
mod proof_fields;
mod read;
mod rules_outline;
mod value;
mod write;

use grundy_automata::Base;
use grundy_kernel::{Kind, Pair, Proof, Proved};
use grundy_language::{Claim, Family, Quantity, decode};
use grundy_prover::premise::is_vacuous;
use grundy_prover::{Validity, is_vacuous_for_all};
use grundy_tables::Settings;

use crate::printable::printable;
use crate::stack::with_deep_stack;
use crate::{Error, Game, Options, Result};

pub(crate) use argument::{Argument, Proofs};
pub use export::{Export, StatedBy, Tool};
pub(crate) use fields::base_json;

const FORMAT: &str = "grundy certificate";
/// In version 2 a range of a binder may reach below 0. Version 3 has `for all`, `proofs` and more bases.
const VERSION: u64 = 3;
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
    /// The proof about the game as it stands: of the claims that name no other, and of its solution.
    proof: Option<Proof>,
    arguments: Vec<Argument>,
    /// A second game that it agrees with. Neither side then has claims.
    against: Option<(Box<Certificate>, Aspect)>,
}

/// A claim, with the text that it is shown by.
#[derive(Clone, Debug)]
pub(crate) struct ListedClaim {
    pub claim: Claim,
    pub text: String,
    /// The place of the [`Argument`] that proves it, if one does.
    argument: Option<usize>,
}

/// How the claims of a certificate are proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Method {
    /// The game is finite, and every position is tried.
    Exhaustion,
    /// The claims do not speak of values, and automata decide them.
    Arithmetic,
    /// An automaton is shown to solve the game, and the claims follow from it.
    Solution,
    /// An automaton is shown to solve a part of the game, which is all that the claims speak of.
    Part,
    /// The claims relate values to values, and follow by induction with the values left unknown.
    Induction,
    /// There is any number of piles, of which those that a move leaves alone are known by a summary.
    Summary,
    /// A family has only a few members, and each has a proof of its own.
    Members,
}

/// The measure and the automaton of a certificate.
#[derive(Clone, Copy, Debug)]
pub struct Solution<'a>(pub(crate) &'a grundy_kernel::Solution);

/// What [`Certificate::verify`] has to say of a valid certificate.
#[derive(Clone, Debug)]
pub struct Verification {
    pub(crate) proofs: Proofs,
    vacuous: Vec<String>,
}

/// What two games are to agree in, or what is to be discovered.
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
    pub(crate) fn new(game: &Game, claims: Vec<ListedClaim>, proof: Option<Proof>) -> Self {
        Self {
            game: game.clone(),
            claims,
            proof: proof.map(plain),
            arguments: Vec::new(),
            against: None,
        }
    }

    /// That of some claims, each with its family and its proof, and of a proof about the game as it
    /// stands, which some of them may have. `None` without claims.
    pub(crate) fn of_claims(
        game: &Game,
        own: Option<Proved>,
        claims: Vec<(ListedClaim, Option<&Family>, &Proved)>,
    ) -> Option<(Self, Proofs)> {
        let mut certificate =
            Self::new(game, Vec::new(), own.as_ref().map(|own| own.proof().clone()));
        let mut proofs = Proofs { own, others: Vec::new() };
        for (mut listed, family, proved) in claims {
            if !proofs.own.as_ref().is_some_and(|own| own.is_same_as(proved)) {
                let known = proofs.others.iter().position(|other| other.is_same_as(proved));
                listed.argument = known.or(Some(proofs.others.len()));
                if known.is_none() {
                    certificate.arguments.push(Argument::new(
                        family.cloned(),
                        proved.file().divisors(),
                        proved.proof().clone(),
                    ));
                    proofs.others.push(proved.clone());
                }
            }
            certificate.claims.push(listed);
        }
        (!certificate.claims.is_empty()).then_some((certificate, proofs))
    }

    /// That of two games, if what is proved is that they agree.
    pub(crate) fn of_agreement([first, second]: [&Game; 2], proved: &Proved) -> Option<Self> {
        let side =
            |game, proved: &Proved| Self::new(game, Vec::new(), Some(proved.proof().clone()));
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
        listed.assumed_order(&self.game, self.family_of(claim))
    }

    /// The conditions on the parameters, if it asserts the claim of this name for a whole family.
    pub fn for_all(&self, claim: &str) -> Option<String> {
        Some(self.family_of(claim)?.quantifier().to_string())
    }

    pub(crate) fn family_of(&self, claim: &str) -> Option<&Family> {
        let listed = self.claims.iter().find(|listed| listed.claim.name == claim)?;
        self.arguments[listed.argument?].family.as_ref()
    }

    /// The earliest version of the format in which it means what it means now.
    fn version(&self) -> u64 {
        let measures = self.solutions().flat_map(|(_, solution)| &solution.measure);
        let texts = self.claims.iter().map(|listed| &listed.text).chain(measures);
        let has_old_bases = self.solutions().all(|(_, solution)| {
            matches!(solution.automaton.numeration.base, Base::Radix(_) | Base::Fibonacci)
        });
        let is_plain = self.arguments.is_empty() && self.game.rules().quantifiers.is_empty();
        let own = match is_plain && has_old_bases {
            true => 1 + u64::from(self.game.has_signed_range(texts.map(String::as_str))),
            false => 3,
        };
        self.against().map_or(own, |(other, _)| other.version().max(own))
    }

    /// How the claims are proved. Where it has several proofs, this is that about the game as it
    /// stands, or else the first.
    pub fn method(&self) -> Method {
        Method::of(self.proof.as_ref().unwrap_or_else(|| &self.arguments[0].proof))
    }

    /// How the claim of this name is proved.
    pub fn method_of(&self, claim: &str) -> Option<Method> {
        let listed = self.claims.iter().find(|listed| listed.claim.name == claim)?;
        Some(
            listed
                .argument
                .map_or_else(|| self.method(), |place| Method::of(&self.arguments[place].proof)),
        )
    }

    /// The solution for the Grundy values or the P-positions of the whole game, with the values
    /// that its parameters have, if there is one.
    pub fn solution(&self) -> Option<Solution<'_>> {
        self.proof.as_ref()?.solution(Quantity::Grundy).map(Solution)
    }

    /// The solutions for `misere_grundy` and `remoteness` that the claims need, with those names.
    pub fn further_solutions(&self) -> impl Iterator<Item = (&'static str, Solution<'_>)> {
        let further = self.solutions().filter(|(quantity, _)| *quantity != Quantity::Grundy);
        further.map(|(quantity, solution)| (quantity.name(), Solution(solution)))
    }

    fn solutions(&self) -> impl Iterator<Item = (Quantity, &grundy_kernel::Solution)> {
        self.proof.iter().flat_map(Proof::solutions)
    }

    /// Each proof with its family and the names of its claims: that about the game as it stands
    /// first, if there is one.
    pub(crate) fn sections(&self) -> impl Iterator<Item = (Option<&Family>, &Proof, Vec<&str>)> {
        let names = |place| self.listed(place).map(|listed| listed.claim.name.as_str()).collect();
        let others = self
            .arguments
            .iter()
            .enumerate()
            .map(move |(k, own)| (own.family.as_ref(), &own.proof, names(Some(k))));
        self.proof.iter().map(move |proof| (None, proof, names(None))).chain(others)
    }

    fn listed(&self, argument: Option<usize>) -> impl Iterator<Item = &ListedClaim> {
        self.claims.iter().filter(move |listed| listed.argument == argument)
    }

    /// Derives from the rules all that has to be shown, and shows it. The error is of the kind
    /// [`Invalid`](crate::ErrorKind::Invalid) if something is false, and of the kind
    /// [`Limit`](crate::ErrorKind::Limit) if that could not be decided.
    pub fn verify(&self, options: &Options) -> Result<Verification> {
        let settings = options.start_proof();
        with_deep_stack(|| {
            self.refuse_impostors().map_err(Error::invalid)?;
            let own =
                self.proof.as_ref().map(|proof| self.verify_own(proof, &settings)).transpose()?;
            let verified = |(k, argument): (usize, &Argument)| {
                valid(argument.verify(&self.game, &Vec::from_iter(self.listed(Some(k))), &settings))
            };
            let others =
                self.arguments.iter().enumerate().map(verified).collect::<Result<Vec<_>>>()?;
            let is_vacuous = |ListedClaim { claim, text, argument }: &&ListedClaim| {
                let proved = argument
                    .map_or(own.as_ref(), |k| others.get(k))
                    .expect("each claim has a proof");
                match self.family_of(&claim.name) {
                    Some(family) => is_vacuous_for_all(
                        family,
                        &self.game.claim_text(&claim.name, text),
                        proved,
                        &settings,
                    ),
                    None => is_vacuous(proved, claim, &settings),
                }
            };
            let vacuous = self
                .claims
                .iter()
                .filter(is_vacuous)
                .map(|listed| listed.claim.name.clone())
                .collect();
            Ok(Verification { proofs: Proofs { own, others }, vacuous })
        })
    }

    /// Verifies the proof about the game as it stands.
    fn verify_own(&self, proof: &Proof, settings: &Settings) -> Result<Proved> {
        self.refuse_impostors().map_err(Error::invalid)?;
        let claims = Vec::from_iter(self.listed(None).map(|listed| listed.claim.clone()));
        valid(match self.against() {
            Some((other, aspect)) => {
                let files = [&self.game.file, &other.game.file];
                let pair = Pair { files, outcomes: aspect == Aspect::Outcomes };
                let theirs = other.proof.as_ref().expect("each of two games has a proof");
                grundy_prover::verify_agreement(pair, [proof, theirs], settings)
            }
            None => grundy_prover::verify(&self.game.file, &claims, proof, settings),
        })
    }

    /// Refuses a claim that passes itself off as a claim of the rules.
    fn refuse_impostors(&self) -> grundy_base::Result<()> {
        self.claims.iter().try_for_each(|ListedClaim { claim, text, .. }| {
            match own(&self.game, &claim.name) {
                Some((_, stated)) if stated != *text => Err(grundy_base::Error::input(format!(
                    "claim `{}` is listed as `{text}`, but the rules state it as `{stated}`",
                    claim.name
                ))),
                _ => Ok(()),
            }
        })
    }
}

fn valid(validity: Validity) -> Result<Proved> {
    match validity {
        Validity::Valid(proved) => Ok(proved),
        Validity::Invalid(why) => Err(Error::invalid(why)),
        Validity::Undecided(why) => Err(Error::new(why)),
    }
}

/// With each expression as a [`plain_line`].
fn plain(mut proof: Proof) -> Proof {
    proof.texts_mut().into_iter().for_each(|text| *text = plain_line(text));
    proof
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
        self.proofs.positions()
    }

    /// The engine that was trusted, where a proof by exhaustion is too large for the reference
    /// search.
    pub fn trusted_engine(&self) -> Option<&str> {
        self.proofs.engine()
    }

    /// Whether the claim of this name is true only because no position meets its premise.
    pub fn is_vacuous(&self, claim: &str) -> bool {
        self.vacuous.iter().any(|name| name == claim)
    }
}

impl Method {
    pub(crate) fn of(proof: &Proof) -> Self {
        match proof {
            Proof::Exhaustion => Self::Exhaustion,
            Proof::Arithmetic => Self::Arithmetic,
            Proof::Solved(_) | Proof::Joint(_) => Self::Solution,
            Proof::Part { .. } => Self::Part,
            Proof::Induction { .. } => Self::Induction,
            Proof::Summary(_) => Self::Summary,
            Proof::Members(_) => Self::Members,
        }
    }
}

impl ListedClaim {
    pub fn new(claim: Claim, text: String) -> Self {
        Self { claim, text, argument: None }
    }

    /// The order of unordered coordinates that it is read in, in a game or throughout a family.
    pub fn assumed_order(&self, game: &Game, family: Option<&Family>) -> Option<String> {
        let throughout = family.and_then(|family| {
            Game::order_for_all(family, &game.claim_text(&self.claim.name, &self.text))
        });
        throughout.unwrap_or_else(|| game.rules().assumed_order(&self.claim.condition))
    }
}
