//! The border between Rust and the compiled code.
//!
//! Unsafe because calling generated code is. Where it reads or writes a table, checking each cell
//! would cost as much as the work, so the caller has to see that it lies in the right shape.
#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::mem::transmute;
use std::sync::Mutex;

use cranelift_jit::JITModule;
use cranelift_module::FuncId;
use grundy_search::Batch;

use super::Setting;
use super::asker::{Asker, MAX_NUMBER, Met, Oracle};
use super::single::NO_ROOM;

/// In the list of values, stands for a cell that has none.
pub(super) const NO_POSITION: u64 = u64::MAX;

/// One compiled function. It holds the addresses of things that live for `'a`.
pub(super) struct Code<'a> {
    entry: usize,
    // The mutex only makes the module shareable; it is not touched until the code is freed.
    module: Mutex<Option<JITModule>>,
    _data: Vec<Vec<i64>>,
    _borrows: PhantomData<&'a ()>,
}

impl Code<'_> {
    pub fn new(module: JITModule, function: FuncId, data: Vec<Vec<i64>>) -> Self {
        let entry = module.get_finalized_function(function).expose_provenance();
        Self { entry, module: Mutex::new(Some(module)), _data: data, _borrows: PhantomData }
    }

    fn entry(&self) -> *const () {
        std::ptr::with_exposed_provenance(self.entry)
    }
}

impl Drop for Code<'_> {
    fn drop(&mut self) {
        if let Ok(module) = self.module.get_mut()
            && let Some(module) = module.take()
        {
            // SAFETY: every call borrows `self`, so none is running.
            unsafe { module.free_memory() };
        }
    }
}

/// The working memory of one thread.
pub(crate) struct Scratch {
    seen: Vec<u32>,
    stamp: u64,
    mex_lower_bound: [u64; 2],
    /// The value of each cell of the last run.
    values: Vec<u64>,
}

impl Scratch {
    /// For runs of up to `cells` cells, and values below the power of two `value_bound`.
    pub fn new(cells: usize, value_bound: u64) -> Self {
        Self {
            seen: vec![0; value_bound as usize + 1],
            stamp: 0,
            mex_lower_bound: [0; 2],
            values: vec![0; cells],
        }
    }

    /// Lets every mex start at this word, which lies at this offset in its line.
    pub fn start_at(&mut self, word: u64, offset: u64) {
        self.mex_lower_bound = [word, offset];
    }

    /// Room for the values of a run of so many cells, for a reader.
    pub fn values_mut(&mut self, cells: usize) -> &mut [u64] {
        &mut self.values[..cells]
    }

    /// The values of the last run, which had so many cells.
    pub fn values(&self, cells: usize) -> &[u64] {
        &self.values[..cells]
    }

    /// Says that a cell at which the kernel stopped is no position.
    pub fn skip(&mut self, cell: usize) {
        self.values[cell] = NO_POSITION;
    }
}

#[repr(C)]
pub(super) struct Frame {
    /// Holds the stamp of a position at the value of each of its options.
    pub seen: *mut u32,
    pub stamp: u64,
    /// The first word that a mex has to look at, and its offset in a line.
    pub mex_lower_bound: [u64; 2],
    pub values: *mut u64,
    /// Not 0 if the kernel stopped at a value that there is no room for.
    pub overflow: u64,
}

/// Why a kernel returned.
pub(crate) enum Stop {
    Finished,
    /// It cannot work out this cell.
    Unknown(usize),
    Overflow,
}

/// Gives cells their values, in order, and records them in the lines and the table.
pub(crate) struct Kernel<'a> {
    code: Code<'a>,
    limit: u64,
    value_bound: u64,
}

impl<'a> Kernel<'a> {
    pub(super) fn new(code: Code<'a>, setting: &Setting) -> Self {
        let limit = setting.plan.stages[setting.stage].limit;
        Self { code, limit, value_bound: setting.plan.value_bound() }
    }

    /// Works on the cells of a pattern from `start` on. `known` is the value of that first cell.
    ///
    /// # Safety
    /// Every cell lies in the region of the stage, `start` is one of them if its value is known,
    /// and no other thread works on a line through them.
    pub unsafe fn run(
        &self,
        scratch: &mut Scratch,
        corner: &[u64],
        pattern: &[u32],
        start: usize,
        known: Option<u64>,
    ) -> Stop {
        type Function =
            unsafe extern "C" fn(&mut Frame, *const u64, *const u32, usize, usize, u64) -> usize;
        let cells = pattern.len() / corner.len();
        assert!(cells <= scratch.values.len() && self.value_bound < scratch.seen.len() as u64);
        if known.is_some_and(|value| value >= self.limit - 1) {
            return Stop::Overflow;
        }
        if scratch.stamp + cells as u64 >= u32::MAX.into() {
            scratch.seen.fill(0);
            scratch.stamp = 0;
        }
        let (seen, values) = (scratch.seen.as_mut_ptr(), scratch.values.as_mut_ptr());
        let mut frame = Frame {
            seen,
            stamp: scratch.stamp,
            mex_lower_bound: scratch.mex_lower_bound,
            values,
            overflow: 0,
        };
        let forced = known.map_or(0, |value| value + 1);
        // SAFETY: this is the signature that `Setting::emit` implements; see the contract.
        let stopped = unsafe {
            let function = transmute::<*const (), Function>(self.code.entry());
            function(&mut frame, corner.as_ptr(), pattern.as_ptr(), start, cells, forced)
        };
        scratch.stamp = frame.stamp;
        match frame.overflow {
            0 if stopped >= cells => Stop::Finished,
            0 => Stop::Unknown(stopped),
            _ => Stop::Overflow,
        }
    }
}

#[repr(C)]
pub(super) struct Output {
    pub coordinates: *mut u64,
    pub values: *mut u64,
    pub columns: *const *mut i64,
    /// Not 0 if an entry of a column was left to the plain evaluator.
    pub gaps: u64,
}

/// Fills a batch from cells that have their values.
pub(crate) struct Reader<'a> {
    pub(super) code: Code<'a>,
    pub(super) columns: usize,
}

impl Reader<'_> {
    /// Returns whether there are gaps: entries that are `WIDE` for want of an answer.
    ///
    /// # Safety
    /// Every cell ascends, and lies in the box that the reader was compiled for.
    pub unsafe fn run(
        &self,
        scratch: &Scratch,
        corner: &[u64],
        pattern: &[u32],
        batch: &mut Batch,
    ) -> bool {
        type Function =
            unsafe extern "C" fn(&mut Output, *const u64, *const u32, *const u64, usize) -> usize;
        let cells = pattern.len() / corner.len();
        assert!(cells <= scratch.values.len() && cells <= batch.values.len());
        assert!(pattern.len() <= batch.coordinates.len() && batch.columns.len() == self.columns);
        batch.clear();
        let columns: Vec<*mut i64> =
            batch.columns.iter_mut().map(|c| c[..cells].as_mut_ptr()).collect();
        let mut output = Output {
            coordinates: batch.coordinates.as_mut_ptr(),
            values: batch.values.as_mut_ptr(),
            columns: columns.as_ptr(),
            gaps: 0,
        };
        // SAFETY: this is the signature that `reader::emit` implements; see the contract.
        batch.len = unsafe {
            let function = transmute::<*const (), Function>(self.code.entry());
            function(&mut output, corner.as_ptr(), pattern.as_ptr(), scratch.values.as_ptr(), cells)
        };
        output.gaps != 0
    }
}

/// What a probe found.
#[repr(u64)]
pub(crate) enum Probed {
    /// None of the options that it looked up is a P-position.
    Lost,
    Won,
    /// No option is known to be a P-position, but some are in no store.
    Missed,
    /// The cell breaks `legal`.
    NoPosition,
    /// An expression is undefined or leaves 64 bits, or time is up.
    Failed,
}

/// Looks up options of a cell in the stores of the engine for outcomes.
pub(crate) struct Probe<'a> {
    pub(super) code: Code<'a>,
    pub(super) dimension: usize,
    pub(super) bytes: usize,
}

impl Probe<'_> {
    /// # Safety
    /// `cell` ascends, and lies in the box that the probe was compiled for.
    #[inline]
    pub unsafe fn run(&self, cell: &[u64], stores: &[u8]) -> Probed {
        type Function = unsafe extern "C" fn(*const u64, *const u8) -> Probed;
        assert!(cell.len() == self.dimension && stores.len() >= self.bytes);
        // SAFETY: this is the signature that `probe::emit` implements. It reads the cell, and holds
        // each option against the box of its store.
        unsafe {
            transmute::<*const (), Function>(self.code.entry())(cell.as_ptr(), stores.as_ptr())
        }
    }
}

/// Sorts a list for compiled code, drops repeats unless `once` is 0, and returns the length.
///
/// # Safety
/// `list` points to `length` numbers that nothing else uses.
pub(super) unsafe extern "C" fn sort(list: *mut i64, length: usize, once: u64) -> usize {
    // SAFETY: by the contract above.
    let list = unsafe { std::slice::from_raw_parts_mut(list, length) };
    list.sort_unstable();
    let mut kept = 0;
    for index in 0..length {
        if once == 0 || kept == 0 || list[kept - 1] != list[index] {
            list[kept] = list[index];
            kept += 1;
        }
    }
    kept
}

/// Lists the options of one position.
pub(crate) struct Options<'a> {
    pub(super) code: Code<'a>,
    pub(super) dimension: usize,
    /// It takes all later coordinates to be 0.
    pub(super) length: usize,
    /// Whether it goes through all moves and arrangements of an ascending form by itself.
    pub arranges: bool,
}

/// Why compiled code listed no options.
pub(crate) enum Unlisted {
    NoRoom,
    /// It takes the exact evaluator.
    Failed,
}

impl Options<'_> {
    /// Writes each option as its number of parts and then their ascending forms, and returns the
    /// words written. Unless it `arranges`, it takes only the given case, counted over all moves.
    pub fn run(&self, arranged: &[u64], case: usize, out: &mut [u64]) -> Result<usize, Unlisted> {
        type Function = unsafe extern "C" fn(*const u64, usize, *mut u64, usize) -> i64;
        assert!(arranged.len() == self.dimension && out.len() as u64 <= MAX_NUMBER);
        if !are_small(&arranged[..self.length]) {
            return Err(Unlisted::Failed);
        }
        // SAFETY: this is the signature that `single::options` implements. It reads one position,
        // and holds every write against the length of `out`.
        let words = unsafe {
            let function = transmute::<*const (), Function>(self.code.entry());
            function(arranged.as_ptr(), case, out.as_mut_ptr(), out.len())
        };
        usize::try_from(words)
            .map_err(|_| if words == NO_ROOM { Unlisted::NoRoom } else { Unlisted::Failed })
    }
}

/// Evaluates the columns at one position.
pub struct Columns<'a> {
    pub(super) code: Code<'a>,
    pub(super) count: usize,
    pub(super) max: Vec<u64>,
    /// Neighbours in a group, and the least gap between them.
    pub(super) pairs: Vec<(usize, usize, u64)>,
}

impl Columns<'_> {
    /// Works out the entries that are `WIDE`, as far as it can.
    pub fn run(
        &self,
        (position, grundy): (&[u64], u64),
        entries: &mut [i64],
        met: &mut Met,
        oracle: &mut Oracle,
    ) {
        type Function = unsafe extern "C" fn(*const u64, u64, *mut i64, &mut Asker) -> u64;
        assert!(position.len() == self.max.len() && entries.len() == self.count);
        if grundy <= MAX_NUMBER
            && position.iter().zip(&self.max).all(|(coordinate, max)| coordinate <= max)
            && self.pairs.iter().all(|&(a, b, gap)| position[a] + gap <= position[b])
        {
            // SAFETY: this is the signature that `single::columns` implements. It writes one entry
            // for each column, and the position has just been seen to ascend and to be in bounds.
            unsafe {
                let function = transmute::<*const (), Function>(self.code.entry());
                function(
                    position.as_ptr(),
                    grundy,
                    entries.as_mut_ptr(),
                    &mut Asker { oracle, met },
                );
            }
        }
    }
}

/// Looks up the single options of all cells of a tile.
pub(crate) struct Singles<'a> {
    pub(super) code: Code<'a>,
    /// The moves, and the places that each takes.
    pub count: usize,
    pub(super) cells: usize,
}

impl Singles<'_> {
    /// Says whether it found them all.
    ///
    /// # Safety
    /// The tile at `corner` lies in the region, and within the bounds of its layout.
    pub unsafe fn run(&self, corner: &[u64], out: &mut [u16]) -> bool {
        type Function = unsafe extern "C" fn(*const u64, *mut u16) -> u64;
        assert!(corner.len() == 3 && out.len() == self.count * self.cells);
        // SAFETY: this is the signature that `tile::emit` implements; see the contract.
        unsafe {
            transmute::<*const (), Function>(self.code.entry())(corner.as_ptr(), out.as_mut_ptr())
                != 0
        }
    }
}

fn are_small(numbers: &[u64]) -> bool {
    numbers.iter().fold(0, |bits, number| bits | number) < MAX_NUMBER
}
