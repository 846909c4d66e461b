//! How evenly the blocks cover the subsets of the points.

use grundy_base::{Budget, Int, Result};

use crate::Design;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Balance {
    /// The largest t, up to the block size, for which all t-subsets lie in equally many blocks.
    pub strength: usize,
    /// That many.
    pub lambda: usize,
    /// Unless this is a Steiner system: a subset that does not lie in exactly one block, and the
    /// number that it does lie in.
    pub flaw: Option<(Vec<usize>, usize)>,
}

pub fn balance(design: &Design, budget: &Budget) -> Result<Balance> {
    let (v, k, b) = (design.points(), design.block_size(), design.blocks.len());
    // The subsets of a complete design can be far too many to visit.
    if (0..k).fold(Int::ONE, |subsets, i| subsets * (v - i) / (i + 1)) == Int::from(b) {
        return Ok(Balance { strength: k, lambda: 1, flaw: None });
    }
    budget.check_memory(2 * design.bytes() + v as u64 * b as u64 / 8)?;
    let cover = Cover::new(design, budget);
    let (mut strength, mut lambda) = (0, b);
    while strength < k {
        // Count in two ways the pairs of a further point and a block, both through a given subset.
        let (pairs, further) = (lambda as u64 * (k - strength) as u64, (v - strength) as u64);
        let next = (pairs / further) as usize;
        if !pairs.is_multiple_of(further) || cover.exception(strength + 1, next)?.is_some() {
            break;
        }
        (strength, lambda) = (strength + 1, next);
    }
    let is_steiner = strength > 0 && lambda == 1;
    let flaw = if is_steiner { None } else { cover.exception(nearest_strength(v, k, b), 1)? };
    Ok(Balance { strength, lambda, flaw })
}

/// The size of subset that lies in nearest to one block on average. The average falls with the
/// size, so no other size could be the strength of a Steiner system with this many blocks.
fn nearest_strength(v: usize, k: usize, b: usize) -> usize {
    let average = |t: usize, previous: f64| previous * (k - t) as f64 / (v - t) as f64;
    let (mut t, mut here) = (1, average(0, b as f64));
    while t < k && here * average(t, here) > 1.0 {
        (t, here) = (t + 1, average(t, here));
    }
    t
}

struct Cover<'a> {
    /// For each point, one bit for each block.
    through: Vec<Vec<u64>>,
    blocks: usize,
    budget: &'a Budget,
}

impl<'a> Cover<'a> {
    fn new(design: &Design, budget: &'a Budget) -> Self {
        let blocks = design.blocks.len();
        let mut through = vec![vec![0; blocks.div_ceil(64)]; design.points()];
        for (index, block) in design.blocks.iter().enumerate() {
            for &point in block {
                through[point][index / 64] |= 1 << (index % 64);
            }
        }
        Self { through, blocks, budget }
    }

    /// The first subset of this size that does not lie in `lambda` blocks, with its own number.
    fn exception(&self, size: usize, lambda: usize) -> Result<Option<(Vec<usize>, usize)>> {
        let mut subset = Vec::new();
        let count = self.extend(&mut subset, &Vec::from_iter(0..self.blocks), size, lambda)?;
        Ok(count.map(|count| (subset, count)))
    }

    /// Adds `more` points to `subset`, which lies in `blocks`, until it is an exception.
    fn extend(
        &self,
        subset: &mut Vec<usize>,
        blocks: &[usize],
        more: usize,
        lambda: usize,
    ) -> Result<Option<usize>> {
        if more == 0 {
            return Ok((blocks.len() != lambda).then_some(blocks.len()));
        }
        self.budget.check_time()?;
        let mut kept = Vec::new();
        for point in subset.last().map_or(0, |last| last + 1)..=self.through.len() - more {
            let bits = &self.through[point];
            kept.clear();
            kept.extend(blocks.iter().filter(|&&index| bits[index / 64] >> (index % 64) & 1 == 1));
            subset.push(point);
            if let Some(count) = self.extend(subset, &kept, more - 1, lambda)? {
                return Ok(Some(count));
            }
            subset.pop();
        }
        Ok(None)
    }
}
