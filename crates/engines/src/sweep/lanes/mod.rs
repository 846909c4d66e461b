//! Sweeps a tile of three Nim-like piles with vector instructions, eight cells at a time.
//!
//! The cells (x, s - x, z) share no line, so they are the lanes of one vector. Whether a value is
//! the mex of a cell depends only on the same value, or on smaller ones. So the tile is swept once
//! for each word of 64 values, on a compact copy of that word of its lines, and with no branch that
//! depends on a cell.
//!
//! Unsafe for those instructions, and because it writes the lines and calls compiled code.
#![allow(unsafe_code)]
#![cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]

mod cube;
#[cfg(target_arch = "x86_64")]
mod vector;

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use grundy_search::{Declined, Resources};

use crate::compiler::{self, Setting, Singles};
use crate::planner::{Order, Site};
use crate::storage::{Array, Lines};
pub(super) use cube::Cube;
use cube::{Addresses, CELLS, MAX_SINGLES, OPEN, SIDE, place};

pub(super) struct Lanes<'a> {
    lines: &'a Lines,
    /// For each axis, the number of the bundle of its lines, and the coordinates behind a key.
    axes: Vec<(usize, &'a [usize])>,
    /// The lines through a tile along one axis are a *patch*. For each bundle, patch and word, this
    /// has bits that all those lines are known to have. A word that they fill need not be read.
    common: Vec<Vec<AtomicU64>>,
    max: &'a [u64],
    /// Neighbours in a group.
    ties: Vec<(usize, usize)>,
    singles: Singles<'a>,
}

impl<'a> Lanes<'a> {
    /// `None` unless the processor has the instructions, each axis has one ray, and every other move
    /// has a single option on a face.
    pub fn new(setting: &'a Setting, resources: &'a Resources) -> Result<Option<Self>, Declined> {
        let (rules, stage) = (setting.plan.rules, &setting.plan.stages[setting.stage]);
        let (region, mut axes) = (&stage.region, Vec::new());
        for (number, bundle) in stage.bundles.iter().enumerate() {
            axes.extend(bundle.users.iter().map(|(_, sources)| (number, sources.as_slice())));
        }
        axes.sort_by_key(|(_, sources)| sources[0]);
        let (rays, others): (Vec<&Site>, Vec<_>) =
            region.sites.iter().partition(|s| s.ray.is_some());
        let mut rays = rays.iter().flat_map(|site| &site.ray);
        let suits = is_present()
            && !resources.is_portable
            && !(stage.stored || stage.is_remoteness || rules.is_misere())
            && rules.legal.is_empty()
            && setting.plan.cell_bytes() == 2
            && region.order == Order::Tiles
            && stage.tiling().sides() == [SIDE as u64; 3]
            && stage.bundles.iter().all(|bundle| bundle.is_along_axis())
            && axes.iter().map(|(_, sources)| sources[0]).eq(0..3)
            && rays.clone().count() == 3
            && rays.all(|ray| ray.always_complete && ray.guards.is_empty())
            && others.len() <= MAX_SINGLES
            && !others.iter().any(|site| site.loops());
        if !suits {
            return Ok(None);
        }
        // A tile with two equal coordinates has one line in two directions.
        let pairs = rules.groups.iter().flat_map(|group| group.members.windows(2));
        let (ties, mut least) = (Vec::from_iter(pairs.map(|pair| (pair[0], pair[1]))), [0; 3]);
        ties.iter().for_each(|&(a, b)| least[b] = least[a] + SIDE as u64);
        if !(0..3).all(|k| least[k] + SIDE as u64 <= region.swept.max[k] + 1) {
            return Ok(None);
        }
        super::note(resources, || "sweeps whole tiles in lanes, with AVX-512".into());
        let layout = compiler::TileLayout { side: SIDE, least, place, cells: CELLS, none: OPEN };
        let singles = compiler::singles(setting, &others, layout, resources)?;
        let lines = setting.lines;
        let words =
            |array: &Array| patches(array, 1) * patches(array, 2) * (lines.limit / 64) as usize;
        let common =
            lines.bundles.iter().map(|array| (0..words(array)).map(|_| 0.into()).collect());
        Ok(Some(Self {
            lines,
            axes,
            common: common.collect(),
            max: &region.swept.max,
            ties,
            singles,
        }))
    }

    /// Whether the tile at this corner is a whole cube.
    pub fn takes(&self, corner: &[u64]) -> bool {
        corner.iter().zip(self.max).all(|(corner, max)| corner + SIDE as u64 <= max + 1)
            && self.ties.iter().all(|&(a, b)| corner[a] < corner[b])
    }

    /// Gives the cells of a tile their values. It says `Some(false)` if the tile is for the kernel,
    /// with its lines as they were, and `None` if a value has no room.
    ///
    /// # Safety
    /// It [takes](Self::takes) the tile, and no other thread works on a line through it.
    pub unsafe fn solve(&self, cube: &mut Cube, corner: &[u64]) -> Option<bool> {
        // SAFETY: the tile lies in the region.
        if !unsafe { self.singles.run(corner, cube.singles_mut(self.singles.count)) } {
            return Some(false);
        }
        let words = (self.lines.limit / 64) as usize;
        let known = [0, 1, 2].map(|axis| {
            let (bundle, sources) = self.axes[axis];
            let [row, column] = [1, 2].map(|entry| corner[sources[entry]] as usize / SIDE);
            let patch = row * patches(&self.lines.bundles[bundle], 2) + column;
            &self.common[bundle][patch * words..][..words]
        });
        let tile = Tile {
            lines: self.lines,
            addresses: self.addresses(corner),
            known,
            singles: self.singles.count,
        };
        #[cfg(target_arch = "x86_64")]
        // SAFETY: `new` has seen the instructions, and the lines are this thread's.
        return unsafe { vector::solve(&tile, cube) }.then_some(true);
        #[cfg(not(target_arch = "x86_64"))]
        unreachable!("{} words have no lanes here", tile.known[0].len())
    }

    fn addresses(&self, corner: &[u64]) -> Addresses {
        // The address of a line is a sum with one term for each of the two other axes.
        Addresses::new(std::array::from_fn(|axis| {
            let (bundle, sources) = self.axes[axis];
            let (array, mut terms) = (&self.lines.bundles[bundle], [[0; SIDE]; 3]);
            for (entry, &source) in sources.iter().enumerate().skip(1) {
                let offset = |k: usize| array.layout.axes[entry].offset(corner[source] + k as u64);
                let start = if entry == 1 { array.address } else { 0 };
                terms[source] =
                    std::array::from_fn(|k| start + (offset(k) * array.slot_bytes) as usize);
            }
            terms
        }))
    }
}

/// The lines through one tile.
struct Tile<'a> {
    lines: &'a Lines,
    addresses: Addresses,
    /// For each axis and word, bits that all of them have.
    known: [&'a [AtomicU64]; 3],
    /// How many moves have a single option.
    singles: usize,
}

impl Tile<'_> {
    /// Whether no cell can have a value in this word.
    #[inline]
    fn is_full(&self, word: usize) -> bool {
        let [x, y, z] = self.known;
        x[word].load(Relaxed) | y[word].load(Relaxed) | z[word].load(Relaxed) == u64::MAX
    }
}

/// How many patches a bundle has along an entry of its keys.
fn patches(array: &Array, entry: usize) -> usize {
    array.layout.shape.max[entry] as usize / SIDE + 1
}

fn is_present() -> bool {
    #[cfg(target_arch = "x86_64")]
    return is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512cd")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512vl");
    #[cfg(not(target_arch = "x86_64"))]
    false
}
