//! What Lean will need to check a project. The constants are fitted to the benchmark.

use grundy_base::{Error, Result};

const MOST_SECONDS: f64 = 3600.0;
const MOST_BYTES: f64 = 16e9;
/// What Lean takes before it checks anything.
const IDLE_BYTES: f64 = 7e8;

/// An estimate.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    /// On one core.
    pub seconds: f64,
    /// For the largest theorem: Lean forgets nothing while it checks one.
    pub bytes: f64,
}

impl Cost {
    /// One theorem for the kernel, of so many steps on numbers of so many bits.
    pub fn of_check(steps: usize, bits: usize) -> Self {
        let (steps, bytes) = (steps as f64, bits as f64 / 8.0);
        Self { seconds: 0.02 + steps * (6e-4 + bytes * 1e-8), bytes: steps * (4e4 + 6.0 * bytes) }
    }

    /// A theorem of so many bytes of text.
    pub fn add_text(&mut self, length: usize) -> Result<()> {
        self.add(Self { seconds: 0.01 + length as f64 * 5e-5, bytes: 0.0 })
    }

    /// The bytes of Lean's largest process.
    pub fn peak(self) -> f64 {
        IDLE_BYTES + self.bytes
    }

    /// Refuses as soon as the sum is too large.
    pub fn add(&mut self, other: Self) -> Result<()> {
        *self = Self { seconds: self.seconds + other.seconds, bytes: self.bytes.max(other.bytes) };
        if self.seconds <= MOST_SECONDS && self.peak() <= MOST_BYTES {
            return Ok(());
        }
        Err(Error::too_large(format!(
            "the proof is too large for Lean: it would take an estimated {:.0} minutes and {:.0} GB or more, \
             and the limits are {:.0} minutes and {:.0} GB",
            (self.seconds / 60.0).ceil(),
            (self.peak() / 1e9).ceil(),
            MOST_SECONDS / 60.0,
            MOST_BYTES / 1e9,
        )))
    }
}
