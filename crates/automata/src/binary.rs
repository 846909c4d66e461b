//! Relations between the bits of numbers in base 2.

use crate::automaton::first_tracks;
use crate::{Automaton, Base, Context, Order, Result, Track};

/// A relation that only base 2 can express, with the tracks that it takes.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub enum Binary {
    /// `(a, b, c)`: `c = a & b`.
    And,
    /// `(a, b, c)`: `c = a | b`.
    Or,
    /// `(a, b, c)`: `c = a xor b`.
    Xor,
    /// `(p)`: `p = 2^k` for some `k`.
    Power,
    /// `(x, p)`: `x > 0` and `p = 2^v2(x)`.
    LowestBit,
    /// `(x, p)`: `p = 2^bit_length(x)`.
    BitLength,
    /// `(p)`: `p = 2^k` with `k % modulus == residue`. Empty if the modulus is zero.
    PlaceMod { modulus: u32, residue: u32 },
    /// `(x)`: `popcount(x) % modulus == residue`. Empty if the modulus is zero.
    PopcountMod { modulus: u32, residue: u32 },
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum State {
    Reading(u32),
    /// The one bit of `p` has been read.
    Done,
    Dead,
}

impl Binary {
    /// The number of tracks.
    pub fn arity(&self) -> usize {
        match self {
            Binary::And | Binary::Or | Binary::Xor => 3,
            Binary::LowestBit | Binary::BitLength => 2,
            Binary::Power | Binary::PlaceMod { .. } | Binary::PopcountMod { .. } => 1,
        }
    }

    /// Reads the bits of one place, least significant place first.
    fn step(&self, state: State, [a, b, c]: [bool; 3]) -> State {
        use State::{Dead, Done, Reading};
        let require = |condition, next| if condition { next } else { Dead };
        match (self, state) {
            (_, Dead) => Dead,
            (Binary::And, _) => require(c == (a & b), state),
            (Binary::Or, _) => require(c == (a | b), state),
            (Binary::Xor, _) => require(c == (a ^ b), state),
            (Binary::LowestBit, Done) => require(!b, Done),
            (_, Done) => require(!a && !b, Done),
            (Binary::Power, _) if a => Done,
            (Binary::Power, _) => state,
            (Binary::LowestBit, _) => require(a == b, if a { Done } else { state }),
            // The state is 1 just after a zero of `x`, where `p` must not have its bit.
            (Binary::BitLength, Reading(zero)) if b => require(!a && zero == 0, Done),
            (Binary::BitLength, _) => Reading((!a).into()),
            (Binary::PlaceMod { residue, .. }, Reading(k)) if a => require(k == *residue, Done),
            (Binary::PlaceMod { modulus, .. }, Reading(k)) => Reading((k + 1) % modulus),
            (Binary::PopcountMod { modulus, .. }, Reading(k)) => {
                Reading((k + u32::from(a)) % modulus)
            }
        }
    }

    fn accepts(&self, state: State) -> bool {
        match self {
            Binary::And | Binary::Or | Binary::Xor => state != State::Dead,
            Binary::PopcountMod { residue, .. } => state == State::Reading(*residue),
            _ => state == State::Done,
        }
    }

    fn depends_on_order(&self) -> bool {
        matches!(self, Binary::LowestBit | Binary::BitLength | Binary::PlaceMod { .. })
    }
}

impl Context<'_> {
    /// The `relation` between `tracks`, which may repeat.
    ///
    /// # Panics
    /// If the base is not 2, or the number of tracks is not the relation's arity.
    pub fn binary(&mut self, relation: &Binary, tracks: &[Track]) -> Result<Automaton> {
        assert_eq!(self.numeration.base, Base::Radix(2), "{relation:?} needs base 2");
        assert_eq!(tracks.len(), relation.arity(), "wrong number of tracks for {relation:?}");
        self.begin(&[])?;
        if let Binary::PlaceMod { modulus, residue } | Binary::PopcountMod { modulus, residue } =
            relation
            && residue >= modulus
        {
            return Ok(self.constant(false));
        }
        let graph = self.explore(
            &[1, 2, 4][..tracks.len()],
            State::Reading(0),
            |&state, letter| relation.step(state, [1, 2, 4].map(|bit| letter & bit != 0)),
            |&state| relation.accepts(state),
        )?;
        let mut automaton = self.minimise(graph, &first_tracks(tracks.len()))?;
        if self.numeration.order == Order::MostFirst && relation.depends_on_order() {
            automaton = self.turn(automaton)?;
        }
        self.place_on(&automaton, tracks)
    }
}
