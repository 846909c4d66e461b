//! The P-positions of a box, for the moves that are looked up singly.

use grundy_language::Rules;
use grundy_search::{Layout, Shape};

use super::Bits;

/// The place of one box in the bytes that all share. Compiled code reads it.
pub(crate) struct OutcomeStore {
    pub max: Vec<u64>,
    /// Whether no row has two P-positions. Then a row has four bytes, lowest first, for the last
    /// coordinate of that one plus 1. Otherwise each cell has a bit.
    pub by_rows: bool,
    pub layout: Layout,
    pub start: usize,
}

/// The rows or the cells, and the bits that each takes.
fn slots(rules: &Rules, max: &[u64], by_rows: bool) -> (Shape, u64) {
    let (mut shape, last) = (Shape::of(rules, max), max.len() - 1);
    if !by_rows {
        return (shape, 1);
    }
    shape.max.pop();
    shape.chains.iter_mut().for_each(|chain| chain.members.retain(|&member| member != last));
    shape.chains.retain(|chain| !chain.members.is_empty());
    (shape, 32)
}

impl OutcomeStore {
    pub fn bytes(rules: &Rules, max: &[u64], by_rows: bool) -> f64 {
        let (shape, bits) = slots(rules, max, by_rows);
        shape.size() * bits as f64 / 8.0 + Layout::overhead(&shape)
    }

    /// The caller has checked [`OutcomeStore::bytes`] against its memory.
    pub fn new(rules: &Rules, max: &[u64], by_rows: bool, start: usize) -> Self {
        Self {
            max: max.to_vec(),
            by_rows,
            layout: Layout::new(slots(rules, max, by_rows).0),
            start,
        }
    }

    /// The byte after its last, rounded up so that the next store is aligned.
    pub fn end(&self) -> usize {
        let cells = self.layout.cells as usize;
        self.start + 4 * if self.by_rows { cells } else { cells.div_ceil(32) }
    }

    #[inline]
    pub fn insert(&self, bits: &Bits, position: &[u64]) {
        let index = self.layout.index(position);
        if self.by_rows {
            // A plan has no coordinate above 2^31.
            let entry = position[position.len() - 1] as u32 + 1;
            (self.start + 4 * index..)
                .zip(entry.to_le_bytes())
                .for_each(|(at, byte)| bits.set(at, byte));
        } else {
            bits.set(self.start + index / 8, 1 << (index % 8));
        }
    }
}
