//! The values of the heaps from 0 on, in two bytes each for as long as they fit.

use grundy_base::Result;
use grundy_checkpoint::{Reader, Writer};

pub enum Values {
    Narrow(Vec<u16>),
    Wide(Vec<u32>),
}

impl Default for Values {
    fn default() -> Self {
        Self::Narrow(Vec::new())
    }
}

impl Values {
    #[expect(clippy::len_without_is_empty, reason = "it is the next heap")]
    #[inline]
    pub fn len(&self) -> usize {
        match self {
            Self::Narrow(values) => values.len(),
            Self::Wide(values) => values.len(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.len() * if matches!(self, Self::Narrow(_)) { 2 } else { 4 }
    }

    #[inline]
    pub fn get(&self, heap: usize) -> u32 {
        match self {
            Self::Narrow(values) => values[heap].into(),
            Self::Wide(values) => values[heap],
        }
    }

    #[inline]
    pub fn push(&mut self, value: u32) {
        match (&mut *self, u16::try_from(value)) {
            (Self::Narrow(values), Ok(narrow)) => values.push(narrow),
            (Self::Narrow(values), Err(_)) => {
                *self = Self::Wide(values.iter().map(|&old| old.into()).chain([value]).collect());
            }
            (Self::Wide(values), _) => values.push(value),
        }
    }

    pub fn narrow(&self) -> Option<&[u16]> {
        if let Self::Narrow(values) = self { Some(values) } else { None }
    }

    pub fn save(&self, out: &mut Writer) {
        out.list(0..self.len(), |out, heap| out.number(self.get(heap).into()));
    }

    /// Reads the values, and keeps a multiple of `whole` of them. None is above `most` at its heap.
    pub fn load(whole: usize, most: impl Fn(u64) -> u64, input: &mut Reader) -> Result<Self> {
        let (count, mut values) = (input.count()?, Self::default());
        for heap in 0..count {
            let value = input.at_most(most(heap as u64).min(u32::MAX.into()))?;
            if heap < count / whole * whole {
                values.push(value as u32);
            }
        }
        Ok(values)
    }
}
