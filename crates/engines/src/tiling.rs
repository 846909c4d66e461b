//! Lists the ascending tuples of a box, and cuts a box into tiles.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use grundy_search::{Chain, Shape};

/// A tile has about this many cells, so that its lines stay in the cache.
const TILE_CELLS: f64 = 4096.0;
/// The most cells that go to the compiled code at once. Their batch stays in the first cache.
pub(crate) const RUN: usize = 256;
/// The patterns of tiles are forgotten once they hold this many numbers.
const MAX_CACHED: usize = 1 << 22;

/// The tuples between `low` and `high` in which the chains ascend.
pub(crate) struct Walk<'a> {
    pub low: Vec<u64>,
    pub high: Vec<u64>,
    pub chains: &'a [Chain],
    /// The coordinates, from the one that changes least often to the one that changes most.
    pub priority: &'a [usize],
    /// Only tuples with this sum, under these weights.
    pub sum: Option<(u64, &'a [u64])>,
}

/// The weighted sum of the coordinates.
#[inline]
pub(crate) fn level_of(weights: &[u64], tuple: &[u64]) -> u64 {
    weights.iter().zip(tuple).map(|(weight, coordinate)| weight * coordinate).sum()
}

impl Walk<'_> {
    /// Cuts it into at most so many, along the coordinate that changes least often.
    pub fn pieces(&self, count: u64) -> Vec<Self> {
        let axis = self.priority[0];
        let (low, mut high) = (self.low[axis], self.high[axis]);
        if let Some((sum, weights)) = self.sum {
            // The later members of its chain are at least as large.
            let members = self.chains.iter().map(|chain| &chain.members);
            let tied = members.flat_map(|all| all.iter().skip_while(|&&member| member != axis));
            high = high.min(sum / tied.map(|&member| weights[member]).sum::<u64>());
        }
        let each = (high + 1).saturating_sub(low).div_ceil(count).max(1);
        let piece = |first: u64| {
            let mut piece = Self { low: self.low.clone(), high: self.high.clone(), ..*self };
            (piece.low[axis], piece.high[axis]) = (first, high.min(first + each - 1));
            piece
        };
        (low..=high).step_by(each as usize).map(piece).collect()
    }

    pub fn for_each<E>(&self, visit: &mut impl FnMut(&[u64]) -> Result<(), E>) -> Result<(), E> {
        // One pair of bounds for each depth of the recursion.
        let mut bounds = [self.low.as_slice(), &self.high].concat().repeat(self.priority.len());
        self.descend(self.priority, &mut bounds, visit)
    }

    fn descend<E>(
        &self,
        open: &[usize],
        bounds: &mut [u64],
        visit: &mut impl FnMut(&[u64]) -> Result<(), E>,
    ) -> Result<(), E> {
        let dimension = self.low.len();
        let (here, deeper) = bounds.split_at_mut(2 * dimension);
        let (low, high) = here.split_at_mut(dimension);
        let Some((&next, open)) = open.split_first() else { return Ok(()) };
        if !self.tighten(low, high) {
            return Ok(());
        }
        let (mut first, mut last) = (low[next], high[next]);
        if let Some((sum, weights)) = self.sum {
            let Some(mut slack) = sum.checked_sub(level_of(weights, low)) else { return Ok(()) };
            let Some(mut excess) = level_of(weights, high).checked_sub(sum) else { return Ok(()) };
            // A division costs more than all the rest.
            if weights[next] > 1 {
                (slack, excess) = (slack / weights[next], excess / weights[next]);
            }
            (first, last) = (first.max(last.saturating_sub(excess)), last.min(first + slack));
        }
        // The sum settles the last coordinate.
        if let (Some((sum, weights)), &[other]) = (self.sum, open) {
            let (least, most) = (low[other], high[other]);
            (low[next], low[other]) = (0, 0);
            let left = sum - level_of(weights, low);
            let mut pairs =
                self.chains.iter().flat_map(|c| c.members.windows(2).map(|p| (p, c.strict)));
            let tie = pairs.find(|(pair, _)| pair.contains(&next) && pair.contains(&other));
            for value in first..=last {
                let rest = left - value * weights[next];
                (low[next], low[other]) =
                    (value, if weights[other] > 1 { rest / weights[other] } else { rest });
                if low[other] * weights[other] == rest
                    && (least..=most).contains(&low[other])
                    && tie.is_none_or(|(pair, strict)| {
                        low[pair[0]] + u64::from(strict) <= low[pair[1]]
                    })
                {
                    visit(low)?;
                }
            }
            return Ok(());
        }
        for value in first..=last {
            (low[next], high[next]) = (value, value);
            if open.is_empty() {
                visit(low)?;
            } else {
                deeper[..dimension].copy_from_slice(low);
                deeper[dimension..2 * dimension].copy_from_slice(high);
                self.descend(open, deeper, visit)?;
            }
        }
        Ok(())
    }

    /// Passes the bounds along the chains, and says whether any tuple is left.
    fn tighten(&self, low: &mut [u64], high: &mut [u64]) -> bool {
        for Chain { members, strict } in self.chains {
            let gap = u64::from(*strict);
            for pair in members.windows(2) {
                low[pair[1]] = low[pair[1]].max(low[pair[0]] + gap);
            }
            for pair in members.windows(2).rev() {
                high[pair[0]] = high[pair[0]].min(high[pair[1]].saturating_sub(gap));
            }
        }
        low.iter().zip(high).all(|(low, high)| low <= high)
    }
}

/// A box cut into blocks, which threads share out, and those into tiles, which fit the cache.
pub(crate) struct Tiling<'a> {
    pub shape: &'a Shape,
    /// The chains without `strict`: distinct coordinates may lie in one tile.
    loose: Vec<Chain>,
    priority: Vec<usize>,
    ones: Vec<u64>,
    /// The same for all members of a chain, so that tiles ascend as their tuples do.
    sides: Vec<u64>,
    tiles_per_block: u64,
    /// The box is cut along this axis into slabs of so many blocks, which are swept in turn.
    axis: usize,
    blocks_per_slab: u64,
}

/// The offsets of the cells of a tile from its corner, by the form of the tile.
#[derive(Default)]
pub(crate) struct Patterns {
    known: HashMap<Vec<u64>, Arc<[u32]>>,
    size: usize,
}

impl<'a> Tiling<'a> {
    pub fn new(shape: &'a Shape) -> Self {
        let mut sides = vec![1; shape.max.len()];
        let extent = |sides: &[u64]| -> f64 {
            sides.iter().zip(&shape.max).map(|(side, max)| (max + 1).min(*side) as f64).product()
        };
        let mut growing = true;
        while std::mem::take(&mut growing) {
            for Chain { members, .. } in &shape.chains {
                let mut wider = sides.clone();
                members.iter().for_each(|&member| wider[member] *= 2);
                // Few tuples of a tile ascend along a long chain, so it can always take side 2.
                let forced =
                    members.len() > 4 && sides[members[0]] == 1 && extent(&sides) <= TILE_CELLS;
                if extent(&wider) > extent(&sides) && (extent(&wider) <= TILE_CELLS || forced) {
                    (sides, growing) = (wider, true);
                }
            }
        }
        let loose = shape.chains.iter().map(|chain| Chain { strict: false, ..chain.clone() });
        let tiles = shape.size() / TILE_CELLS;
        let tiles_per_block = if tiles > 2000.0 && shape.max.len() <= 4 { 2 } else { 1 };
        let priority = (0..shape.max.len()).collect();
        let (axis, blocks_per_slab) = (0, u32::MAX.into());
        Self {
            shape,
            loose: loose.collect(),
            priority,
            ones: vec![1; sides.len()],
            sides,
            tiles_per_block,
            axis,
            blocks_per_slab,
        }
    }

    /// In slabs of at least this thickness, in place of one.
    pub fn in_slabs(self, axis: usize, thickness: u64) -> Self {
        Self { axis, blocks_per_slab: thickness.div_ceil(self.block_sides()[axis]), ..self }
    }

    pub fn sides(&self) -> &[u64] {
        &self.sides
    }

    pub fn block_sides(&self) -> Vec<u64> {
        self.sides.iter().map(|side| side * self.tiles_per_block).collect()
    }

    fn last_tile(&self) -> impl Iterator<Item = u64> {
        self.shape.max.iter().zip(&self.sides).map(|(max, side)| max / side)
    }

    fn last_block(&self) -> Vec<u64> {
        self.last_tile().map(|tile| tile / self.tiles_per_block).collect()
    }

    /// The blocks of each slab, along its axis.
    pub fn slabs(&self) -> impl Iterator<Item = RangeInclusive<u64>> {
        let (last, each) = (self.last_block()[self.axis], self.blocks_per_slab);
        (0..=last / each).map(move |slab| slab * each..=last.min(slab * each + each - 1))
    }

    /// The coordinates of a slab, along its axis.
    pub fn span(&self, slab: &RangeInclusive<u64>) -> RangeInclusive<u64> {
        let side = self.block_sides()[self.axis];
        slab.start() * side..=self.shape.max[self.axis].min((slab.end() + 1) * side - 1)
    }

    /// The wavefronts of a slab. Of two blocks on one, neither has a cell below one of the other.
    pub fn waves(&self, slab: &RangeInclusive<u64>) -> impl Iterator<Item = Walk<'_>> {
        let (mut low, mut high) = (vec![0; self.sides.len()], self.last_block());
        (low[self.axis], high[self.axis]) = (*slab.start(), *slab.end());
        (*slab.start()..=high.iter().sum()).map(move |sum| {
            let (low, high) = (low.clone(), high.clone());
            Walk {
                low,
                high,
                chains: &self.loose,
                priority: &self.priority,
                sum: Some((sum, &self.ones)),
            }
        })
    }

    /// The least and the greatest coordinates in a block.
    pub fn extent(&self, block: &[u64]) -> (Vec<u64>, Vec<u64>) {
        let span = |((block, side), max): ((&u64, &u64), &u64)| {
            let side = side * self.tiles_per_block;
            (block * side, (block * side + side - 1).min(*max))
        };
        block.iter().zip(&self.sides).zip(&self.shape.max).map(span).unzip()
    }

    /// Calls `visit` with each tile of a block, as a corner and the offsets of its cells from it.
    pub fn for_each_tile<E>(
        &self,
        block: &[u64],
        patterns: &mut Patterns,
        visit: &mut impl FnMut(&[u64], &[u32]) -> Result<(), E>,
    ) -> Result<(), E> {
        let low: Vec<u64> = block.iter().map(|block| block * self.tiles_per_block).collect();
        let ends = low.iter().zip(self.last_tile());
        let high = ends.map(|(low, last)| last.min(low + self.tiles_per_block - 1)).collect();
        let tiles = Walk { low, high, chains: &self.loose, priority: &self.priority, sum: None };
        tiles.for_each(&mut |tile| {
            let corner: Vec<u64> = tile.iter().zip(&self.sides).map(|(t, side)| t * side).collect();
            visit(&corner, &self.pattern(&corner, patterns))
        })
    }

    fn pattern(&self, corner: &[u64], patterns: &mut Patterns) -> Arc<[u32]> {
        let dimension = corner.len();
        let reach =
            |index: usize| (self.shape.max[index] - corner[index]).min(self.sides[index] - 1);
        let mut form: Vec<u64> = (0..dimension).map(reach).collect();
        let pairs = self.loose.iter().flat_map(|chain| chain.members.windows(2));
        form.push(pairs.map(|pair| u64::from(corner[pair[0]] == corner[pair[1]]) << pair[0]).sum());
        if let Some(pattern) = patterns.known.get(&form) {
            return Arc::clone(pattern);
        }

        let high = corner.iter().zip(&form).map(|(corner, reach)| corner + reach).collect();
        let (chains, priority) = (&self.shape.chains, &self.priority);
        let mut offsets: Vec<u32> = Vec::new();
        let walk = Walk { low: corner.to_vec(), high, chains, priority, sum: None };
        let Ok(()) = walk.for_each::<std::convert::Infallible>(&mut |cell| {
            offsets.extend(cell.iter().zip(corner).map(|(cell, corner)| (cell - corner) as u32));
            Ok(())
        });
        // By wavefronts again, so that neighbours in time share no line and overlap in the CPU.
        let mut cells: Vec<&[u32]> = offsets.chunks(dimension).collect();
        cells.sort_by_cached_key(|cell| cell.iter().sum::<u32>());
        let pattern: Arc<[u32]> = cells.concat().into();

        if patterns.size > MAX_CACHED {
            *patterns = Patterns::default();
        }
        patterns.size += offsets.len() + 4 * form.len();
        patterns.known.insert(form, Arc::clone(&pattern));
        pattern
    }
}
