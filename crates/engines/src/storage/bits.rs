//! Bits that several threads read and set.
//!
//! Unsafe because a search reads whole vectors, which may hold bits that another thread is setting.
//! Those belong to other lines, and never bear on its result.
#![allow(unsafe_code)]

use std::slice;
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use grundy_search::Declined;

use super::Zeroed;

pub(crate) struct Bits {
    memory: Zeroed,
    /// Whether two threads may write to one byte at a time, which makes each write slower.
    pub is_contended: bool,
}

impl Bits {
    pub fn new(bytes: u64) -> Result<Self, Declined> {
        let memory = Zeroed::new(bytes).map_err(|error| Declined::Fault(error.to_string()))?;
        Ok(Self { memory, is_contended: false })
    }

    /// To be let go of before this thread sets a bit.
    #[inline(always)]
    pub fn bytes(&self) -> &[u8] {
        // SAFETY: see the module's note.
        unsafe { self.memory.bytes() }
    }

    pub fn bytes_mut(&mut self) -> &mut [u8] {
        self.memory.bytes_mut()
    }

    #[inline(always)]
    pub fn set(&self, byte: usize, bits: u8) {
        // SAFETY: this is the mapping, and every write to it while it is shared is atomic.
        let bytes: &[AtomicU8] =
            unsafe { slice::from_raw_parts(self.memory.0.as_ptr().cast(), self.memory.0.len()) };
        if self.is_contended {
            bytes[byte].fetch_or(bits, Relaxed);
        } else {
            bytes[byte].store(bytes[byte].load(Relaxed) | bits, Relaxed);
        }
    }
}
