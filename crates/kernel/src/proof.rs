//! What a certificate has to say beyond the rules and the claims.

use grundy_automata::{Automaton, Base, Listing, ListingError, Numeration, Order};
use grundy_base::{Budget, Error, Int, Result};
use grundy_language::{ClaimText, Expr, Quantity, RuleFile};

use crate::decide::{context, exhausted};

/// The largest base that a certificate may have.
pub const MAX_RADIX: u32 = 64;

/// It can say all that the rule language has, so it is taken where nothing speaks for another.
pub const BINARY: Numeration = Numeration { base: Base::Radix(2), order: Order::LeastFirst };

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Proof {
    /// The game is finite, and the claims hold at each of its positions.
    Exhaustion,
    /// The claims do not speak of values, so they are statements of arithmetic.
    Arithmetic,
    Solved(Solution),
    /// Solutions in one base for different quantities, not only for the Grundy value.
    Joint(Vec<(Quantity, Solution)>),
    /// A solution for the Grundy values on the positions that `part` accepts.
    Part {
        part: Listing,
        solution: Solution,
    },
    /// Induction on a measure that every move lowers, with the values left unknown.
    Induction {
        measure: Vec<String>,
        reach: Reach,
    },
    /// For any number of piles.
    Summary(Summarised),
    /// For each member of a finite family in turn: its parameters, and its proof.
    Members(Vec<(Vec<Int>, Proof)>),
}

/// How far from a position induction looks, in moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reach {
    /// The value is the mex of the options' values, this far from each position that the claim names.
    pub recursion: usize,
    /// The claim is assumed this far from the position.
    pub hypothesis: usize,
}

/// The hints for a proof by summaries.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summarised {
    /// The claims whose formulas make up the solution, if one is needed.
    pub solution: Vec<ClaimText>,
    pub measure: Vec<String>,
    /// Folds of the piles to keep track of, besides those in the rules and the claims.
    pub folds: Vec<String>,
    /// One for each [`Closure`](crate::Closure), in the order in which they are asked for.
    pub invariants: Vec<Listing>,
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

    /// Those of the whole game.
    pub fn solutions(&self) -> impl Iterator<Item = (Quantity, &Solution)> {
        let (only, joint) = match self {
            Proof::Solved(solution) => (Some((Quantity::Grundy, solution)), &[][..]),
            Proof::Joint(solutions) => (None, &solutions[..]),
            _ => (None, &[][..]),
        };
        only.into_iter().chain(joint.iter().map(|(quantity, solution)| (*quantity, solution)))
    }

    /// The expressions in it.
    pub fn texts_mut(&mut self) -> Vec<&mut String> {
        match self {
            Proof::Exhaustion | Proof::Arithmetic => Vec::new(),
            Proof::Solved(solution) | Proof::Part { solution, .. } => {
                solution.measure.iter_mut().collect()
            }
            Proof::Joint(solutions) => {
                solutions.iter_mut().flat_map(|own| &mut own.1.measure).collect()
            }
            Proof::Induction { measure, .. } => measure.iter_mut().collect(),
            Proof::Summary(Summarised { solution, measure, folds, .. }) => solution
                .iter_mut()
                .flat_map(|claim| &mut claim.text)
                .chain(measure)
                .chain(folds)
                .collect(),
            Proof::Members(members) => {
                members.iter_mut().flat_map(|own| own.1.texts_mut()).collect()
            }
        }
    }

    /// That of its automata, if it has any.
    pub fn numeration(&self) -> Option<Numeration> {
        match self {
            Proof::Part { part, .. } => Some(part.numeration),
            Proof::Summary(proof) => proof.invariants.first().map(|own| own.numeration),
            Proof::Induction { .. } => Some(BINARY),
            _ => self.solutions().next().map(|(_, solution)| solution.automaton.numeration),
        }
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
    pub fn read(&self, budget: &Budget) -> Result<Automaton> {
        read(&self.automaton, budget)
    }
}

/// The automaton of a listing that may be anything.
pub fn read(listing: &Listing, budget: &Budget) -> Result<Automaton> {
    if matches!(listing.numeration.base, Base::Radix(radix) if !(2..=MAX_RADIX).contains(&radix)) {
        return Err(malformed(&format!("its base is not between 2 and {MAX_RADIX}")));
    }
    context(listing.numeration, budget).from_listing(listing).map_err(|error| match error {
        ListingError::Malformed(why) => malformed(&why),
        ListingError::Exhausted(limit) => exhausted(limit, budget),
    })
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
    /// The remainder and then the quotient of its value, by the first divisor of the rules.
    Divided,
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

    /// The number of tracks after the coordinates.
    pub fn tracks(self) -> usize {
        match self {
            Kind::Outcome => 0,
            Kind::Value | Kind::Place => 1,
            Kind::Divided => 2,
        }
    }
}
