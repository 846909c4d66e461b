//! The numeration and the limits under which automata are built.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::{Automaton, Numeration};

/// The limit that ended an operation.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Exhausted {
    /// The stop flag was raised.
    Time,
    Memory,
    Work,
}

pub type Result<T> = std::result::Result<T, Exhausted>;

/// No operation gets more, which keeps every index within 31 bits.
const MAX_MEMORY: u64 = 8 << 30;
/// Diagrams are walked recursively, so their depth must fit on a thread's stack.
pub(crate) const MAX_LEVELS: usize = 4096;
/// The units of work between two looks at the limits.
pub(crate) const POLL_INTERVAL: u64 = 1024;
/// What an operation costs however small its arguments are.
const OVERHEAD: u64 = 16;

/// Builds automata in one numeration. It stays usable after an error.
///
/// Operations panic on an automaton of another numeration and, except for
/// [`from_listing`](Self::from_listing), in a base that is not [supported](crate::Base::is_supported).
pub struct Context<'a> {
    pub(crate) numeration: Numeration,
    stop: &'a AtomicBool,
    memory: u64,
    work: u64,
    work_limit: u64,
    next_poll: u64,
}

impl<'a> Context<'a> {
    /// Operations end with [`Exhausted::Time`] soon after `stop` becomes true.
    pub fn new(numeration: Numeration, stop: &'a AtomicBool) -> Self {
        Self { numeration, stop, memory: MAX_MEMORY, work: 0, work_limit: u64::MAX, next_poll: 0 }
    }

    pub fn numeration(&self) -> Numeration {
        self.numeration
    }

    /// Limits what one operation may allocate. The default, 8 GiB, is also the most.
    pub fn set_memory(&mut self, bytes: u64) {
        self.memory = bytes.min(MAX_MEMORY);
    }

    /// The work done so far: the same on every run, and roughly proportional to time.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// Operations end with [`Exhausted::Work`] once [`work`](Self::work) has passed `total`.
    pub fn set_work_limit(&mut self, total: u64) {
        self.work_limit = total;
    }

    /// Everything or nothing.
    pub fn constant(&self, value: bool) -> Automaton {
        Automaton::constant(self.numeration, value)
    }

    /// Opens an operation on `arguments`.
    pub(crate) fn begin(&mut self, arguments: &[&Automaton]) -> Result<()> {
        for argument in arguments {
            assert_eq!(argument.numeration(), self.numeration, "automaton of another numeration");
        }
        self.work += OVERHEAD;
        self.poll(0)
    }

    /// Counts work, and now and then checks the limits; `bytes` is what the operation holds.
    #[inline]
    pub(crate) fn spend(&mut self, units: usize, bytes: impl FnOnce() -> usize) -> Result<()> {
        self.work += units as u64;
        if self.work < self.next_poll { Ok(()) } else { self.poll(bytes()) }
    }

    /// Checks the limits now, for an operation that holds or is about to hold `bytes`.
    pub(crate) fn poll(&mut self, bytes: usize) -> Result<()> {
        self.next_poll = self.work + POLL_INTERVAL;
        self.check_time()?;
        if self.work > self.work_limit {
            Err(Exhausted::Work)
        } else if bytes as u64 > self.memory {
            Err(Exhausted::Memory)
        } else {
            Ok(())
        }
    }

    pub(crate) fn check_time(&self) -> Result<()> {
        if self.stop.load(Ordering::Relaxed) { Err(Exhausted::Time) } else { Ok(()) }
    }

    /// The number of levels in a diagram over so many tracks.
    pub(crate) fn levels(&self, tracks: usize) -> Result<usize> {
        let levels = tracks * self.numeration.base.bits() as usize;
        if levels <= MAX_LEVELS { Ok(levels) } else { Err(Exhausted::Memory) }
    }
}
