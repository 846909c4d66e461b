//! Memory that compiled code reads and writes.
//!
//! Unsafe because that code holds plain addresses and runs on several threads at once, which no
//! Rust reference can describe. Rust itself only reads, except while it has the memory to itself.
#![allow(unsafe_code)]

mod bits;
mod outcomes;

use std::ops::{Range, RangeInclusive};
use std::slice;
use std::sync::atomic::{AtomicU16, AtomicU32, AtomicUsize, Ordering};

use grundy_base::Result;
use grundy_checkpoint::{Reader, Writer};
use grundy_search::{Known, Layout, Shape, zeroed};
use memmap2::MmapRaw;

pub(crate) use bits::Bits;
pub(crate) use outcomes::OutcomeStore;

/// Zeroed memory, aligned to a page. The system provides a page when it is first touched.
struct Zeroed(MmapRaw);

impl Zeroed {
    fn new(bytes: u64) -> Result<Self> {
        Ok(Self(zeroed(bytes)?.into()))
    }

    fn address(&self) -> usize {
        self.0.as_mut_ptr().expose_provenance()
    }

    /// # Safety
    /// No compiled code may run while the bytes are in use.
    #[inline]
    unsafe fn bytes(&self) -> &[u8] {
        // SAFETY: this is the mapping, and nothing writes to it.
        unsafe { slice::from_raw_parts(self.0.as_ptr(), self.0.len()) }
    }

    fn bytes_mut(&mut self) -> &mut [u8] {
        // SAFETY: this is the mapping, and compiled code that holds its address also borrows it.
        unsafe { slice::from_raw_parts_mut(self.0.as_mut_ptr(), self.0.len()) }
    }

    /// Makes whole pages zeros again, which take no memory.
    ///
    /// # Safety
    /// No compiled code may be running, and no result of [`Zeroed::bytes`] be in use.
    unsafe fn give_back(&self, bytes: Range<usize>) {
        assert!(bytes.end <= self.0.len(), "the pages lie within the mapping");
        #[cfg(target_os = "linux")]
        {
            let advice = memmap2::UncheckedAdvice::DontNeed;
            // SAFETY: no reference to them is live. If it fails, the values merely stay.
            let _ = unsafe { self.0.unchecked_advise_range(advice, bytes.start, bytes.len()) };
        }
    }
}

/// One slot of `slot_bytes` for each tuple of a shape, from `address` on.
pub(crate) struct Array {
    pub layout: Layout,
    pub slot_bytes: u64,
    pub address: usize,
}

/// The bits in a chunk of a line: one cache line.
pub(crate) const CHUNK_BITS: u64 = 512;
/// A line with room for more values than this is long, unless there are very many.
const LONG_LINE: u64 = 8192;
/// A multiple of every usual size of a page.
const PAGES: usize = 1 << 16;

/// The bitsets of all lines of a stage.
///
/// A line is a row of chunks, `plane` bytes apart, and one chunk more: its word 0 stays 0, word 1
/// counts the leading chunks that are full, and word 2 the cells that a line has caught up with.
/// A long line lies in one piece. Short ones are interleaved, first all their first chunks, so that
/// the lines of a tile lie together and chunks that no value reaches take no memory.
pub(crate) struct Lines {
    /// The first chunks of each bundle.
    pub bundles: Vec<Array>,
    /// A line that stays empty.
    pub empty: usize,
    pub plane: u64,
    /// No bit is set from here on.
    pub limit: u64,
    long: bool,
    memory: Zeroed,
}

impl Lines {
    /// The bytes of one line for values below `limit`. An odd number of chunks spreads long lines
    /// over the sets of the cache.
    pub fn bytes_each(limit: u64) -> u64 {
        64 * ((limit / CHUNK_BITS + 1) | u64::from(limit > LONG_LINE))
    }

    /// Whether so many lines each lie in one piece. In three dimensions, few are used to their end.
    pub fn are_long(count: f64, limit: u64) -> bool {
        limit > LONG_LINE && count < 64.0 * limit as f64
    }

    /// Lines for each key of the shapes. `limit` is a multiple of [`CHUNK_BITS`].
    pub fn new(keys: impl Iterator<Item = Shape>, limit: u64) -> Result<Self> {
        let layouts: Vec<Layout> = keys.map(Layout::new).collect();
        let count = (layouts.iter().map(|layout| layout.cells).sum::<u64>() + 1) | 1;
        let memory = Zeroed::new(count * Self::bytes_each(limit))?;
        let long = Self::are_long(count as f64, limit);
        let (slot_bytes, plane) =
            if long { (Self::bytes_each(limit), 64) } else { (64, 64 * count) };
        let mut next = memory.address();
        let place = |layout: Layout| {
            let address = next;
            next += (layout.cells * slot_bytes) as usize;
            Array { layout, slot_bytes, address }
        };
        let bundles = layouts.into_iter().map(place).collect();
        Ok(Self { bundles, empty: next, plane, limit, long, memory })
    }

    pub fn is_long(&self) -> bool {
        self.long
    }

    /// Where a word lies from the start of its line.
    pub fn word_offset(&self, word: u64) -> u64 {
        word / 8 * self.plane + word % 8 * 8
    }

    /// The chunks of a line, with the last.
    pub fn chunks(&self) -> u64 {
        self.limit / CHUNK_BITS + 1
    }

    /// The bits of a chunk that are set in all the lines at these addresses.
    ///
    /// # Safety
    /// No other thread may be writing to them.
    pub unsafe fn common(&self, lines: &[usize], chunk: u64) -> [u64; 8] {
        lines.iter().fold([u64::MAX; 8], |common, line| {
            let offset = line - self.memory.address() + (chunk * self.plane) as usize;
            assert!(offset + 64 <= self.memory.0.len(), "a line lies within the lines");
            // SAFETY: the chunk is inside the mapping, and nothing writes to it.
            let bits =
                unsafe { self.memory.0.as_ptr().add(offset).cast::<[u64; 8]>().read_unaligned() };
            std::array::from_fn(|word| common[word] & bits[word])
        })
    }

    /// Where the first chunk of each line of a bundle lies in the memory.
    fn starts(&self, bundle: usize) -> impl Iterator<Item = usize> + use<> {
        let Array { layout, slot_bytes, address } = &self.bundles[bundle];
        let (first, each) = (address - self.memory.address(), *slot_bytes as usize);
        (0..layout.cells as usize).map(move |line| first + line * each)
    }

    /// Writes each line of a bundle up to its last chunk in use.
    ///
    /// # Safety
    /// No compiled code may be running.
    pub unsafe fn save(&self, bundle: usize, out: &mut Writer) {
        // SAFETY: by the contract above.
        let (memory, plane) = (unsafe { self.memory.bytes() }, self.plane as usize);
        for start in self.starts(bundle) {
            let chunks =
                (0..self.chunks() as usize - 1).map(|k| &memory[start + k * plane..][..64]);
            let used =
                chunks.clone().rposition(|chunk| chunk != [0; 64]).map_or(0, |last| last + 1);
            out.list(chunks.take(used), Writer::bytes);
        }
    }

    /// The last chunk of a line stays empty, so whatever the file holds, every mex ends.
    pub fn load(&mut self, bundle: usize, input: &mut Reader) -> Result<()> {
        let (most, plane) = (self.chunks() - 1, self.plane as usize);
        for start in self.starts(bundle) {
            for chunk in 0..input.at_most(most)? as usize {
                input.bytes(&mut self.memory.bytes_mut()[start + chunk * plane..][..64])?;
            }
        }
        Ok(())
    }
}

/// The values of a region. A cell is 0 until it holds a value with the top bit set, so a cell that
/// is not 0 also proves that its tuple is a position.
pub(crate) struct Store {
    pub cells: Array,
    pub mirrored: bool,
    /// The bytes that may hold values: all, unless there is a window.
    first: AtomicUsize,
    end: AtomicUsize,
    memory: Zeroed,
}

impl Store {
    pub fn new(shape: Shape, cell_bytes: u64, mirrored: bool) -> Result<Self> {
        let layout = Layout::new(shape);
        let memory = Zeroed::new(layout.cells * cell_bytes)?;
        let cells = Array { layout, slot_bytes: cell_bytes, address: memory.address() };
        let end = (cells.layout.cells * cell_bytes) as usize;
        Ok(Self { cells, mirrored, first: 0.into(), end: end.into(), memory })
    }

    /// Forgets the cells before these coordinates on `axis`, which is the outermost of the layout.
    /// No cell beyond them has a value yet.
    ///
    /// # Safety
    /// No other thread may be using the store.
    pub unsafe fn keep_only(&self, axis: usize, coordinates: RangeInclusive<u64>) {
        let Array { layout, slot_bytes, .. } = &self.cells;
        let start = |coordinate: u64| match coordinate > layout.shape.max[axis] {
            true => (layout.cells * slot_bytes) as usize,
            false => (layout.axes[axis].offset(coordinate) * slot_bytes) as usize,
        };
        let first = start(*coordinates.start()) / PAGES * PAGES;
        self.end.store(start(coordinates.end() + 1), Ordering::Relaxed);
        let before = self.first.swap(first, Ordering::Relaxed);
        if before < first {
            // SAFETY: by the contract above.
            unsafe { self.memory.give_back(before..first) };
        }
    }

    /// Whether it still has every value that it was given.
    pub fn is_whole(&self) -> bool {
        self.first.load(Ordering::Relaxed) == 0
    }

    /// # Safety
    /// No compiled code may be running.
    pub unsafe fn save(&self, out: &mut Writer) {
        let [first, end] = [&self.first, &self.end].map(|at| at.load(Ordering::Relaxed));
        out.number(end as u64);
        out.number(first as u64);
        // SAFETY: by the contract above.
        out.pages(unsafe { &self.memory.bytes()[first..end] });
    }

    /// Compiled code uses values as indices, so each must be below the `limit` of its stage.
    pub fn load(&mut self, limit: u64, input: &mut Reader) -> Result<()> {
        let end = input.at_most(*self.end.get_mut() as u64)?;
        let (first, each, mark) = (input.at_most(end)?, self.cells.slot_bytes, self.mark() as u64);
        input.require(first.is_multiple_of(each) && end.is_multiple_of(each))?;
        let bytes = &mut self.memory.bytes_mut()[first as usize..end as usize];
        input.pages(bytes)?;
        let is_sound = |cell: u64| cell == 0 || cell ^ mark < limit;
        input.require(match each {
            2 => bytes.as_chunks().0.iter().all(|&cell| is_sound(u16::from_ne_bytes(cell).into())),
            _ => bytes.as_chunks().0.iter().all(|&cell| is_sound(u32::from_ne_bytes(cell).into())),
        })
    }

    /// The bit that marks a cell as known.
    pub fn mark(&self) -> i64 {
        1 << (8 * self.cells.slot_bytes - 1)
    }
}

impl Known for Store {
    fn value(&self, position: &[u64]) -> Option<u64> {
        let Array { layout, slot_bytes, .. } = &self.cells;
        if !layout.shape.contains(position) {
            return None;
        }
        let index = layout.index(position);
        assert!((index as u64) < layout.cells, "a position ascends");
        let cells = self.memory.0.as_mut_ptr();
        // SAFETY: the cell is inside the mapping and aligned, and is only ever written whole.
        let cell = unsafe {
            match slot_bytes {
                2 => AtomicU16::from_ptr(cells.cast::<u16>().add(index))
                    .load(Ordering::Relaxed)
                    .into(),
                _ => AtomicU32::from_ptr(cells.cast::<u32>().add(index)).load(Ordering::Relaxed),
            }
        };
        u64::from(cell).checked_sub(self.mark() as u64)
    }
}

/// The values of the stages of a plan, where they are kept.
pub struct Stores(pub(crate) Vec<Option<Store>>);

impl Stores {
    pub fn bytes(&self) -> u64 {
        self.0.iter().flatten().map(|store| store.cells.layout.cells * store.cells.slot_bytes).sum()
    }
}

impl Known for Stores {
    fn value(&self, position: &[u64]) -> Option<u64> {
        self.0.iter().flatten().find_map(|store| store.value(position))
    }
}
