//! What a certificate has to say beyond the rules and the claims.

use grundy_automata::{Automaton, Base, Listing, ListingError};
use grundy_base::{Budget, Error, Int, Result};
use grundy_language::{Expr, Quantity, RuleFile};

use crate::decide::{context, exhausted};

/// The largest base that a certificate may have.
pub const MAX_RADIX: u32 = 64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Proof {
    /// The game is finite, and the claims hold at each of its positions.
    Exhaustion,
    /// The claims do not speak of values, so they are statements of arithmetic.
    Arithmetic,
    Solved(Solution),
    /// Solutions in one base for different quantities, not only for the Grundy value.
    Joint(Vec<(Quantity, Solution)>),
}

impl Proof {
    pub fn of(mut solutions: Vec<(Quantity, Solution)>) -> Self {
        solutions.sort_by_key(|(quantity, _)| *quantity as u8);
        match &solutions[..] {
            [] => Proof::Arithmetic,
            [(Quantity::Grundy, only)] => Proof::Solved(only.clone()),
            _ => Proof::Joint(solutions),
        }
    }

    pub fn solutions(&self) -> impl Iterator<Item = (Quantity, &Solution)> {
        let (only, joint) = match self {
            Proof::Solved(solution) => (Some((Quantity::Grundy, solution)), &[][..]),
            Proof::Joint(solutions) => (None, &solutions[..]),
            Proof::Exhaustion | Proof::Arithmetic => (None, &[][..]),
        };
        only.into_iter().chain(joint.iter().map(|(quantity, solution)| (*quantity, solution)))
    }

    pub fn solutions_mut(&mut self) -> impl Iterator<Item = &mut Solution> {
        let (only, joint) = match self {
            Proof::Solved(solution) => (Some(solution), &mut [][..]),
            Proof::Joint(solutions) => (None, &mut solutions[..]),
            Proof::Exhaustion | Proof::Arithmetic => (None, &mut [][..]),
        };
        only.into_iter().chain(joint.iter_mut().map(|(_, solution)| solution))
    }

    pub fn solution(&self, quantity: Quantity) -> Option<&Solution> {
        self.solutions().find(|(own, _)| *own == quantity).map(|(_, solution)| solution)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// Expressions of the rule language; every move lowers their tuple lexicographically.
    pub measure: Vec<String>,
    pub kind: Kind,
    /// Track `i` is coordinate `i`, in any arrangement. The track after them is the value.
    pub automaton: Listing,
}

impl Solution {
    /// Its automaton, of which the listing may be anything.
    pub fn read(&self, budget: &Budget) -> Result<Automaton> {
        let numeration = self.automaton.numeration;
        if matches!(numeration.base, Base::Radix(radix) if !(2..=MAX_RADIX).contains(&radix)) {
            return Err(malformed(&format!("its base is not between 2 and {MAX_RADIX}")));
        }
        context(numeration, budget).from_listing(&self.automaton).map_err(|error| match error {
            ListingError::Malformed(why) => malformed(&why),
            ListingError::Exhausted(limit) => exhausted(limit, budget),
        })
    }
}

pub fn too_many_tracks() -> Error {
    malformed("it has more tracks than the game has coordinates")
}

fn malformed(why: &str) -> Error {
    Error::input(format!("the automaton of the certificate is malformed: {why}"))
}

/// A tuple of expressions, with their texts for a certificate.
#[derive(Clone, Debug)]
pub struct Measure {
    texts: Vec<String>,
    components: Vec<Expr>,
}

impl Measure {
    pub fn parse(file: &RuleFile, texts: Vec<String>) -> Result<Self> {
        let components =
            texts.iter().map(|text| file.number("the measure", text)).collect::<Result<_>>()?;
        Ok(Self { texts, components })
    }

    pub fn texts(&self) -> &[String] {
        &self.texts
    }

    pub fn components(&self) -> &[Expr] {
        &self.components
    }
}

/// What a solution says of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Its value.
    Value,
    /// 2 to the power of its value, for values that are places of binary digits.
    Place,
    /// Only whether it is a P-position. There is no track for the value.
    Outcome,
}

impl Kind {
    /// What the value's track holds for a value, which is small if it is a place.
    pub fn encode(self, value: &Int) -> Int {
        match usize::try_from(value) {
            Ok(places) if self == Kind::Place => Int::ONE << places,
            _ => value.clone(),
        }
    }

    pub fn decode(self, track: Int) -> Option<Int> {
        if self == Kind::Place { track.trailing_zeros().map(Int::from) } else { Some(track) }
    }
}
