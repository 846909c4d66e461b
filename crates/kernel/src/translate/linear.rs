//! Integer combinations of variables.

use std::collections::BTreeMap;

use grundy_base::Int;

use crate::logic::Var;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Linear {
    /// No factor is 0.
    pub terms: BTreeMap<Var, Int>,
    pub constant: Int,
}

impl Linear {
    pub fn constant(number: impl Into<Int>) -> Self {
        Self { terms: BTreeMap::new(), constant: number.into() }
    }

    pub fn as_constant(&self) -> Option<&Int> {
        self.terms.is_empty().then_some(&self.constant)
    }

    pub fn as_var(&self) -> Option<Var> {
        let (var, factor) = self.terms.first_key_value()?;
        (self.terms.len() == 1 && factor.is_one() && self.constant.is_zero()).then_some(*var)
    }

    /// `self + factor * other`.
    pub fn plus_times(&self, other: &Self, factor: &Int) -> Self {
        let mut sum = self.plus_constant(&other.constant * factor);
        for (var, own) in &other.terms {
            *sum.terms.entry(*var).or_default() += own * factor;
        }
        sum.terms.retain(|_, factor| !factor.is_zero());
        sum
    }

    pub fn plus(&self, other: &Self) -> Self {
        self.plus_times(other, &Int::ONE)
    }

    pub fn minus(&self, other: &Self) -> Self {
        self.plus_times(other, &Int::NEG_ONE)
    }

    pub fn times(&self, factor: &Int) -> Self {
        Self::default().plus_times(self, factor)
    }

    pub fn plus_constant(&self, number: impl Into<Int>) -> Self {
        Self { terms: self.terms.clone(), constant: &self.constant + number.into() }
    }

    /// A number that is at least as large as both.
    pub(crate) fn join(&self, other: &Self) -> Self {
        let mut excess = other.minus(self);
        excess.terms.retain(|_, factor| *factor > Int::ZERO);
        excess.constant = excess.constant.max(Int::ZERO);
        self.plus(&excess)
    }

    /// The last coordinate that it depends on.
    pub fn anchor(&self) -> usize {
        self.terms.last_key_value().map_or(0, |(var, _)| var.anchor())
    }
}

impl From<Var> for Linear {
    fn from(var: Var) -> Self {
        Self { terms: BTreeMap::from([(var, Int::ONE)]), constant: Int::ZERO }
    }
}
