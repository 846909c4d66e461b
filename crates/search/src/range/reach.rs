//! The set of positions that play from one can reach.

use grundy_base::{Budget, Result};
use grundy_language::Rules;

use super::{Region, Share};
use crate::layout::{Layout, Shape};

/// A position that is listed takes this, beside its coordinates.
const BYTES_PER_KEPT: usize = 32;
/// Where the box has at most so many cells for each position, every cell gets a bit.
const DENSE: f64 = 160.0;

pub type Visit<'a> = dyn FnMut(&[u64]) -> Result<()> + 'a;

pub(super) struct Reach {
    pub start: Vec<u64>,
    /// The greatest value of each coordinate.
    pub extent: Vec<u64>,
    pub count: usize,
    pub bytes: usize,
    positions: Positions,
}

enum Positions {
    Bits(Layout, Vec<u64>),
    /// [`trimmed`] and in order.
    List(Vec<Box<[u64]>>),
}

/// A tuple without its last zeros. That keeps the lexicographic order.
#[inline]
pub fn trimmed(tuple: &[u64]) -> &[u64] {
    &tuple[..tuple.iter().rposition(|&n| n != 0).map_or(0, |last| last + 1)]
}

impl Reach {
    /// `for_each` lists the positions, perhaps some twice, from a search that takes `beside` bytes.
    pub fn new(
        rules: &Rules,
        start: Vec<u64>,
        (budget, beside): (&Budget, u64),
        for_each: &dyn Fn(&mut Visit) -> Result<()>,
    ) -> Result<Self> {
        let (mut extent, mut met, mut bytes) = (vec![0; start.len()], 0.0, 0);
        for_each(&mut |position| {
            extent.iter_mut().zip(position).for_each(|(most, &n)| *most = n.max(*most));
            (met, bytes) = (met + 1.0, bytes + BYTES_PER_KEPT + size_of_val(trimmed(position)));
            budget.check_time()
        })?;
        let shape = Shape::of(rules, &extent);
        let (positions, count);
        if shape.size() + 8.0 * Layout::overhead(&shape) <= DENSE * met {
            bytes = (shape.size() / 8.0 + Layout::overhead(&shape)) as usize;
            budget.check_memory(beside + bytes as u64)?;
            let layout = Layout::by_rows(shape);
            let mut bits = vec![0u64; layout.cells.div_ceil(64) as usize];
            for_each(&mut |position| {
                let index = layout.index(position);
                bits[index / 64] |= 1 << (index % 64);
                budget.check_time()
            })?;
            count = bits.iter().map(|word| word.count_ones() as usize).sum();
            positions = Positions::Bits(layout, bits);
        } else {
            budget.check_memory(beside + bytes as u64)?;
            let mut list: Vec<Box<[u64]>> = Vec::new();
            for_each(&mut |position| {
                list.push(trimmed(position).into());
                budget.check_time()
            })?;
            list.sort_unstable();
            list.dedup();
            (count, positions) = (list.len(), Positions::List(list));
        }
        Ok(Self { start, extent, count, bytes, positions })
    }

    /// For a tuple that ascends, within the extent.
    #[inline]
    pub fn has(&self, tuple: &[u64]) -> bool {
        match &self.positions {
            Positions::Bits(layout, bits) => {
                let index = layout.index(tuple);
                bits[index / 64] >> (index % 64) & 1 == 1
            }
            Positions::List(list) => list.binary_search_by(|p| (**p).cmp(trimmed(tuple))).is_ok(),
        }
    }

    /// In lexicographic order.
    pub fn for_each(
        &self,
        rules: &Rules,
        budget: &Budget,
        share: Option<&Share>,
        visit: &mut Visit,
    ) -> Result<()> {
        let each =
            share.map_or(usize::MAX, |share| (self.count as f64 / share.pieces) as usize + 1);
        let (mut met, mut is_ours) = (0, true);
        let mut offer = |position: &[u64]| {
            budget.check_time()?;
            if let Some(share) = share.filter(|_| met % each == 0) {
                is_ours = (share.is_ours)()?;
            }
            met += 1;
            if is_ours { visit(position) } else { Ok(()) }
        };
        if let Positions::List(list) = &self.positions {
            let mut tuple = Vec::new();
            return list.iter().try_for_each(|position| {
                position[..].clone_into(&mut tuple);
                tuple.resize(rules.dimension(), 0);
                offer(&tuple)
            });
        }
        let Some(region) = Region::below(rules, &self.extent) else { return Ok(()) };
        region.for_each_run(rules, |tuple, end| {
            let last = tuple.len() - 1;
            (tuple[last]..=end).try_for_each(|coordinate| {
                tuple[last] = coordinate;
                if self.has(tuple) { offer(tuple) } else { Ok(()) }
            })
        })
    }
}

impl std::fmt::Debug for Reach {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} positions from {:?}", self.count, self.start)
    }
}
