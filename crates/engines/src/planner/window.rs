//! Keeps only the part of a table that later positions can still need.
//!
//! If no move that is looked up lowers some coordinate by much, the box is swept in *slabs* along
//! that axis, and the memory of the table is given back behind the sweep. A cell that was given back
//! has no value, so a move that reaches farther than the samples showed costs a fresh start with
//! the whole table, and never a wrong value.

use std::ops::RangeInclusive;

use grundy_base::Machine;
use grundy_search::Shape;

use super::{Order, Plan, Upkeep};
use crate::tiling::Tiling;

/// A smaller table is kept whole, unless memory is short.
const LARGE_TABLE: f64 = (32 << 20) as f64;
/// The whole table still takes addresses, which `ulimit -v` counts as memory.
const MAX_ADDRESSES: f64 = (1u64 << 45) as f64;
/// Thinner slabs spend their time on giving back memory, and in a plane leave threads idle.
const SLAB_BYTES: f64 = (8 << 20) as f64;
const ROWS_IN_A_PLANE: f64 = 1024.0;

pub(crate) struct Window {
    /// The last coordinate of its chain.
    pub axis: usize,
    /// How far back along the axis a position may look.
    pub depth: u64,
    /// Of a slab, before that is rounded up to whole blocks.
    pub thickness: u64,
}

impl Plan<'_> {
    /// Gives the range a window, if that saves most of a large table.
    pub fn follow_frontier(&mut self, memory: u64) {
        let (shape, each) = (&self.stages[0].region.swept, self.cell_bytes() as f64);
        let (table, memory) = (shape.size() * each, memory as f64);
        let Some(mut window) = self.window(1) else { return };
        let layer = top(shape, window.axis, 1) * each;
        let is_plane = shape.max.iter().filter(|&&max| max > 0).count() == 2;
        let wanted = (SLAB_BYTES / layer).max(if is_plane { ROWS_IN_A_PLANE } else { 1.0 });
        window.thickness = wanted.min(memory / 8.0 / layer).max(1.0) as u64;
        let addresses = Machine::this().mappable().map_or(MAX_ADDRESSES, |_| memory);
        let is_large = (LARGE_TABLE.min(memory / 2.0)..addresses).contains(&table);
        if is_large && window.cells(shape) < shape.size() / 2.0 {
            (self.stages[0].window, self.stages[0].mirrored) = (Some(window), false);
        }
    }

    /// The window along the best axis, if the table of the range can have one.
    pub fn window(&self, thickness: u64) -> Option<Window> {
        let (stage, region) = (&self.stages[0], &self.stages[0].region);
        let suits = cfg!(target_os = "linux")
            && region.reads_itself
            && region.order == Order::Tiles
            && region.is_gapless()
            && !self.looks_around
            && stage.bundles.iter().all(|bundle| bundle.upkeep == Upkeep::Running);
        let axes = region.swept.chains.iter().filter_map(|chain| chain.members.last());
        // The samples may have missed the very farthest move.
        let windows =
            axes.map(|&axis| Window { axis, depth: 2 * region.falls[axis] + 8, thickness });
        let share = |window: &Window| window.depth as f64 / region.swept.max[window.axis] as f64;
        windows.filter(|_| suits).min_by(|a, b| share(a).total_cmp(&share(b)))
    }
}

impl Window {
    /// The coordinates along the axis that the sweep of a slab reads or writes.
    pub fn needed_by(&self, slab: RangeInclusive<u64>) -> RangeInclusive<u64> {
        slab.start().saturating_sub(self.depth)..=*slab.end()
    }

    /// The most cells that take memory at once. The system keeps page tables for the others.
    pub fn cells(&self, shape: &Shape) -> f64 {
        let slab = self.thickness.next_multiple_of(Tiling::new(shape).block_sides()[self.axis]);
        top(shape, self.axis, self.depth + slab) + shape.size() / 512.0
    }

    /// The same tuples, numbered so that those of a slab lie together.
    pub fn arrange(&self, shape: &Shape) -> Shape {
        let mut shape = shape.clone();
        shape.chains.sort_by_key(|chain| !chain.members.contains(&self.axis));
        shape
    }
}

/// The number of cells in the last `layers` along `axis`.
fn top(shape: &Shape, axis: usize, layers: u64) -> f64 {
    let lower = shape.max[axis].checked_sub(layers).map(|max| shape.cut(axis, max).size());
    (shape.size() - lower.unwrap_or(0.0)).max(1.0)
}
