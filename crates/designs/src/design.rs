//! Points, and blocks of one size.

use grundy_base::{Error, Result};

/// Searches recurse once for each point at worst.
pub const MAX_POINTS: usize = 4096;

/// At least one block, none empty and no two equal. A point is the rank of its label.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Design {
    /// Ascending.
    pub(crate) labels: Vec<u64>,
    /// Each ascending, in lexicographic order.
    pub(crate) blocks: Vec<Vec<usize>>,
}

impl Design {
    /// The points are those of the blocks and `other_points`. The caller sees to it that the blocks
    /// are different sets of one positive size.
    pub fn new(blocks: &[Vec<u64>], other_points: impl IntoIterator<Item = u64>) -> Result<Self> {
        if blocks.is_empty() {
            return Err(Error::input("there are no blocks"));
        }
        let mut labels: Vec<u64> = blocks.iter().flatten().copied().chain(other_points).collect();
        labels.sort_unstable();
        labels.dedup();
        labels.shrink_to_fit();
        if labels.len() > MAX_POINTS {
            let message = format!("there are more points than the limit of {MAX_POINTS}");
            return Err(Error::limit(message));
        }
        let rank = |label: &u64| labels.partition_point(|other| other < label);
        let mut blocks: Vec<Vec<usize>> =
            blocks.iter().map(|block| block.iter().map(rank).collect()).collect();
        blocks.iter_mut().for_each(|block| block.sort_unstable());
        blocks.sort_unstable();
        Ok(Self { labels, blocks })
    }

    pub fn labels(&self) -> &[u64] {
        &self.labels
    }

    pub fn blocks(&self) -> &[Vec<usize>] {
        &self.blocks
    }

    pub fn points(&self) -> usize {
        self.labels.len()
    }

    pub fn block_size(&self) -> usize {
        self.blocks[0].len()
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.blocks.len() as u64 * (40 + 8 * self.block_size() as u64)
    }

    /// Whether the permutation takes every block to a block.
    pub(crate) fn is_kept_by(&self, permutation: &[usize]) -> bool {
        let mut image = Vec::new();
        self.blocks.iter().all(|block| {
            image.clear();
            image.extend(block.iter().map(|&point| permutation[point]));
            image.sort_unstable();
            self.blocks.binary_search(&image).is_ok()
        })
    }
}
