//! Memory that compiled code reads and writes.
//!
//! Unsafe because that code holds plain addresses and runs on several threads at once, which no
//! Rust reference can describe. Rust itself only reads.
#![allow(unsafe_code)]

use std::sync::atomic::{AtomicU16, AtomicU32, Ordering};

use grundy_language::{Budget, Error, Result};
use memmap2::{MmapOptions, MmapRaw};

use crate::batch::Known;
use crate::layout::{Layout, Shape};

/// Zeroed memory, aligned to a page. The system provides a page when it is first touched.
struct Zeroed(MmapRaw);

impl Zeroed {
    fn new(bytes: u64) -> Result<Self> {
        let map = MmapOptions::new().len(bytes.max(1) as usize).map_anon().map_err(|cause| {
            let size = Budget::show_bytes(bytes as f64);
            Error::limit(format!("the system cannot provide {size} of memory: {cause}"))
        })?;
        // Sweeps jump between far-apart lines, so small pages cost much. The advice may be ignored.
        #[cfg(target_os = "linux")]
        if bytes >= 4 << 20 {
            let _ = map.advise(memmap2::Advice::HugePage);
        }
        Ok(Self(map.into()))
    }

    fn address(&self) -> usize {
        self.0.as_mut_ptr().expose_provenance()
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
/// A line with room for more values than this is long.
const LONG_LINE: u64 = 8192;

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
    memory: Zeroed,
}

impl Lines {
    /// The bytes of one line for values below `limit`. An odd number of chunks spreads long lines
    /// over the sets of the cache.
    pub fn bytes_each(limit: u64) -> u64 {
        64 * ((limit / CHUNK_BITS + 1) | u64::from(limit > LONG_LINE))
    }

    /// Lines for each key of the shapes. `limit` is a multiple of [`CHUNK_BITS`].
    pub fn new(keys: impl Iterator<Item = Shape>, limit: u64) -> Result<Self> {
        let layouts: Vec<Layout> = keys.map(Layout::new).collect();
        let count = (layouts.iter().map(|layout| layout.cells).sum::<u64>() + 1) | 1;
        let memory = Zeroed::new(count * Self::bytes_each(limit))?;
        let long = limit > LONG_LINE;
        let (slot_bytes, plane) =
            if long { (Self::bytes_each(limit), 64) } else { (64, 64 * count) };
        let mut next = memory.address();
        let place = |layout: Layout| {
            let address = next;
            next += (layout.cells * slot_bytes) as usize;
            Array { layout, slot_bytes, address }
        };
        let bundles = layouts.into_iter().map(place).collect();
        Ok(Self { bundles, empty: next, plane, limit, memory })
    }

    pub fn is_long(&self) -> bool {
        self.limit > LONG_LINE
    }

    /// Where a word lies from the start of its line.
    pub fn word_offset(&self, word: u64) -> u64 {
        word / 8 * self.plane + word % 8 * 8
    }

    /// The chunks of a line, with the last.
    pub fn chunks(&self) -> u64 {
        self.limit / CHUNK_BITS + 1
    }

    /// The bits of a chunk that are set in all the lines at these addresses. No other thread may be
    /// writing to them.
    pub fn common(&self, lines: &[usize], chunk: u64) -> [u64; 8] {
        lines.iter().fold([u64::MAX; 8], |common, line| {
            let offset = line - self.memory.address() + (chunk * self.plane) as usize;
            assert!(offset + 64 <= self.memory.0.len(), "a line lies within the lines");
            // SAFETY: the chunk is inside the mapping, and nothing writes to it.
            let bits =
                unsafe { self.memory.0.as_ptr().add(offset).cast::<[u64; 8]>().read_unaligned() };
            std::array::from_fn(|word| common[word] & bits[word])
        })
    }
}

/// The values of a region. A cell is 0 until it holds a value with the top bit set, so a cell that
/// is not 0 also proves that its tuple is a position.
pub(crate) struct Store {
    pub cells: Array,
    pub mirrored: bool,
    memory: Zeroed,
}

impl Store {
    pub fn new(shape: Shape, cell_bytes: u64, mirrored: bool) -> Result<Self> {
        let layout = Layout::new(shape);
        let memory = Zeroed::new(layout.cells * cell_bytes)?;
        let cells = Array { layout, slot_bytes: cell_bytes, address: memory.address() };
        Ok(Self { cells, mirrored, memory })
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
pub(crate) struct Stores(pub Vec<Option<Store>>);

impl Known for Stores {
    fn value(&self, position: &[u64]) -> Option<u64> {
        self.0.iter().flatten().find_map(|store| store.value(position))
    }
}
