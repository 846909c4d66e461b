//! The ways in which an automaton can give a solution.

use grundy_kernel::Kind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    /// It accepts a position together with its value.
    Value,
    /// It accepts a position together with 2 to the power of its value.
    Place,
    /// Its last state says how the value differs from a guide. This needs no track for the value.
    Residue(Guide),
    /// It accepts the P-positions.
    Outcome,
}

/// A first approximation of the value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Guide {
    Zero,
    /// The residue is the value xor the nim sum of the coordinates.
    NimSum,
    /// The residue is the value minus the sum of the coordinates.
    Sum,
}

/// What a state says of the words that end in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Label(pub i32);

impl Label {
    pub const ACCEPT: Self = Self(0);
    /// The word is rejected, or is no position.
    pub const NOTHING: Self = Self(i32::MIN);

    /// Far more than any automaton here can tell apart.
    pub fn of(number: i64) -> Self {
        Self(number.clamp(-1 << 30, 1 << 30) as i32)
    }
}

impl Guide {
    pub const ALL: [Self; 3] = [Self::Zero, Self::NimSum, Self::Sum];

    pub fn residue(self, tuple: &[u64], value: u64) -> i64 {
        let residue = match self {
            Guide::Zero => value,
            Guide::NimSum => tuple.iter().fold(value, |rest, x| rest ^ x),
            Guide::Sum => tuple.iter().fold(value, |rest, &x| rest.wrapping_sub(x)),
        };
        residue as i64
    }
}

impl Encoding {
    pub fn kind(self) -> Kind {
        match self {
            Encoding::Value | Encoding::Residue(_) => Kind::Value,
            Encoding::Place => Kind::Place,
            Encoding::Outcome => Kind::Outcome,
        }
    }

    pub fn has_value_track(self) -> bool {
        matches!(self, Encoding::Value | Encoding::Place)
    }

    pub(super) fn tracks(self, dimension: usize) -> usize {
        dimension + usize::from(self.has_value_track())
    }

    /// What the value's track holds, if it fits.
    pub fn track(self, value: u64) -> Option<u64> {
        if self == Encoding::Place { (value < 62).then(|| 1 << value) } else { Some(value) }
    }

    /// The label of a position, where there is no track for the value.
    pub(super) fn label(self, tuple: &[u64], value: u64) -> Label {
        match self {
            Encoding::Residue(guide) => Label::of(guide.residue(tuple, value)),
            _ if value == 0 => Label::ACCEPT,
            _ => Label::NOTHING,
        }
    }

    /// What is being learned, as a report names it.
    pub fn subject(self) -> &'static str {
        match self {
            Encoding::Value => "the Grundy value",
            Encoding::Place => "the Grundy value as a digit place",
            Encoding::Residue(Guide::Zero) => "a bounded Grundy value",
            Encoding::Residue(Guide::NimSum) => "the Grundy value xor the nim sum",
            Encoding::Residue(Guide::Sum) => "the Grundy value minus the sum",
            Encoding::Outcome => "the P-positions",
        }
    }
}
