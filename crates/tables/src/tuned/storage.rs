//! Memory that compiled code reads and writes.
//!
//! Unsafe because that code holds plain addresses and runs on several threads at once, which no
//! Rust reference can describe. Rust itself only reads, and does so atomically.
#![allow(unsafe_code)]

use std::sync::atomic::{AtomicU16, AtomicU32, Ordering};

use grundy_language::{Budget, Error, Result};
use memmap2::{MmapOptions, MmapRaw};

use crate::batch::Known;
use crate::layout::{Layout, Shape};

/// Zeroed memory, aligned to a page. The system provides a page when it is first touched.
pub(crate) struct Zeroed(MmapRaw);

impl Zeroed {
    pub fn new(bytes: u64) -> Result<Self> {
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

    pub fn address(&self) -> usize {
        self.0.as_mut_ptr().expose_provenance()
    }
}

/// One slot of `slot_bytes` for each tuple of a shape.
pub(crate) struct Array {
    pub layout: Layout,
    pub slot_bytes: u64,
    pub memory: Zeroed,
}

impl Array {
    pub fn new(shape: Shape, slot_bytes: u64) -> Result<Self> {
        let layout = Layout::new(shape);
        Ok(Self { memory: Zeroed::new(layout.cells * slot_bytes)?, layout, slot_bytes })
    }
}

/// The values of a region. A cell is 0 until it holds a value with the top bit set, so a cell that
/// is not 0 also proves that its tuple is a position.
pub(crate) struct Store {
    pub cells: Array,
    pub mirrored: bool,
}

impl Store {
    /// The bit that marks a cell as known.
    pub fn mark(&self) -> i64 {
        1 << (8 * self.cells.slot_bytes - 1)
    }
}

impl Known for Store {
    fn value(&self, position: &[u64]) -> Option<u64> {
        let Array { layout, slot_bytes, memory } = &self.cells;
        if !layout.shape.contains(position) {
            return None;
        }
        let index = layout.index(position);
        assert!((index as u64) < layout.cells, "a position ascends");
        let cells = memory.0.as_mut_ptr();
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
