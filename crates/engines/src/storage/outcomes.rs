//! The P-positions of a box, for the moves that are looked up singly.

use grundy_language::Rules;
use grundy_search::layout::{Layout, Shape};

use super::bundles::Directions;

/// The place of one box in the bytes that all share. Compiled code reads it.
pub(crate) struct Store {
    pub max: Vec<u64>,
    /// Whether no row has two P-positions. Then a row has four bytes, lowest first, for the last
    /// coordinate of that one plus 1. Otherwise each cell has a bit.
    pub by_rows: bool,
    pub layout: Layout,
    pub start: usize,
}

/// The rows or the cells, and the bits that each takes.
fn slots(rules: &Rules, max: &[u64], directions: &Directions) -> (Shape, u64) {
    let (mut shape, last) = (Shape::of(rules, max), max.len() - 1);
    if !directions.cover_rows() {
        return (shape, 1);
    }
    shape.max.pop();
    shape.chains.iter_mut().for_each(|chain| chain.members.retain(|&member| member != last));
    shape.chains.retain(|chain| !chain.members.is_empty());
    (shape, 32)
}

impl Store {
    pub(super) fn bytes(rules: &Rules, max: &[u64], directions: &Directions) -> f64 {
        let (shape, bits) = slots(rules, max, directions);
        shape.size() * bits as f64 / 8.0 + Layout::overhead(&shape)
    }

    /// The caller has checked [`Store::bytes`] against its memory.
    pub(super) fn new(rules: &Rules, max: &[u64], directions: &Directions, start: usize) -> Self {
        let (shape, bits) = slots(rules, max, directions);
        Self { max: max.to_vec(), by_rows: bits > 1, layout: Layout::new(shape), start }
    }

    /// The byte after its last, rounded up so that the next store is aligned.
    pub fn end(&self) -> usize {
        let cells = self.layout.cells as usize;
        self.start + 4 * if self.by_rows { cells } else { cells.div_ceil(32) }
    }

    #[inline]
    pub fn insert(&self, bytes: &mut [u8], position: &[u64]) {
        let (index, bytes) = (self.layout.index(position), &mut bytes[self.start..]);
        if self.by_rows {
            // A plan has no coordinate above 2^31.
            let entry = position[position.len() - 1] as u32 + 1;
            bytes[4 * index..][..4].copy_from_slice(&entry.to_le_bytes());
        } else {
            bytes[index / 8] |= 1 << (index % 8);
        }
    }
}
