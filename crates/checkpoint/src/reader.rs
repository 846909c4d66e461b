//! Reads what [`crate::Writer`] wrote. A right checksum does not vouch for the contents, so no
//! length or index is trusted.

use std::io::Read;

use grundy_base::{Error, Int, Result};

use crate::directory::Contents;
use crate::{Checkpoint, PAGE};

pub struct Reader<'a> {
    checkpoint: &'a Checkpoint,
    contents: Contents,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(checkpoint: &'a Checkpoint, contents: Contents) -> Self {
        Self { checkpoint, contents }
    }

    #[inline]
    pub fn number(&mut self) -> Result<u64> {
        let mut number = 0;
        for shift in (0..64).step_by(7) {
            let mut byte = [0];
            self.bytes(&mut byte)?;
            number |= u64::from(byte[0] & 0x7f) << shift;
            if byte[0] < 0x80 {
                return Ok(number);
            }
        }
        Err(self.damaged())
    }

    pub fn at_most(&mut self, most: u64) -> Result<u64> {
        let number = self.number()?;
        self.require(number <= most).map(|()| number)
    }

    pub fn flag(&mut self) -> Result<bool> {
        Ok(self.at_most(1)? == 1)
    }

    /// The length of a list, each item of which takes a byte at least.
    pub fn count(&mut self) -> Result<usize> {
        Ok(self.at_most(self.contents.limit())? as usize)
    }

    pub fn numbers(&mut self) -> Result<Vec<u64>> {
        (0..self.count()?).map(|_| self.number()).collect()
    }

    /// Adds a stored count to `total`. No run counts to 2^60, so later sums cannot overflow.
    pub fn add_to(&mut self, total: &mut u64) -> Result<()> {
        *total += self.at_most((1u64 << 60).saturating_sub(*total))?;
        Ok(())
    }

    pub fn integer(&mut self) -> Result<Int> {
        Int::from_str_radix(&self.text()?, 16).map_err(|_| self.damaged())
    }

    pub fn text(&mut self) -> Result<String> {
        let mut bytes = vec![0; self.count()?];
        self.bytes(&mut bytes)?;
        String::from_utf8(bytes).map_err(|_| self.damaged())
    }

    #[inline]
    pub fn bytes(&mut self, bytes: &mut [u8]) -> Result<()> {
        let Self { checkpoint, contents } = self;
        let failed = |error| checkpoint.fail(checkpoint.directory.unreadable(&error));
        contents.read_exact(bytes).map_err(failed)
    }

    /// Fills memory that holds zeros, and leaves its unused pages untouched.
    pub fn pages(&mut self, memory: &mut [u8]) -> Result<()> {
        for page in memory.chunks_mut(PAGE) {
            if self.flag()? {
                self.bytes(page)?;
            }
        }
        Ok(())
    }

    pub fn require(&self, is_sound: bool) -> Result<()> {
        if is_sound { Ok(()) } else { Err(self.damaged()) }
    }

    #[cold]
    pub fn damaged(&self) -> Error {
        self.refuse("it is damaged")
    }

    /// Ends the run, and leaves the checkpoint as it is.
    pub fn refuse(&self, cause: &str) -> Error {
        self.checkpoint.fail(self.checkpoint.directory.refusal(cause))
    }

    /// Says that all of the state is taken over, so that a later one may replace it.
    pub fn finish(self) -> Result<()> {
        self.require(self.contents.limit() == 0)?;
        self.checkpoint.state().waiting = None;
        self.checkpoint.strict.note(|| "goes on from the checkpoint".to_owned());
        Ok(())
    }
}
