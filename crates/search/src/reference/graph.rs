//! The positions as the rules give them, with no theory: the reference search's view of a sum.

use grundy_base::Result;

use super::{Lists, Numbering, Question};

#[derive(Default)]
pub struct Graph {
    /// For each position, its options by their numbers in `sums`.
    options: Lists,
    sums: Lists,
}

impl Numbering for Graph {
    fn define(&mut self, options: &Lists, _: usize) -> Result<u32> {
        let options = options.iter().map(|sum| self.sums.push(sum)).collect::<Result<Vec<_>>>()?;
        self.options.push(&options)
    }

    fn bytes(&self) -> usize {
        self.options.bytes() + self.sums.bytes()
    }
}

/// Gives the answer for a sum from the answers for its options.
pub trait Combine {
    fn combine(&mut self, options: &mut Vec<u32>) -> Result<u32>;

    fn bytes(&self) -> usize {
        0
    }
}

/// Asks about a sum of positions.
pub struct OverGraph<'a, C> {
    pub graph: &'a Graph,
    pub combine: &'a mut C,
}

impl<C: Combine> Question for OverGraph<'_, C> {
    fn for_each_option(
        &self,
        part: u32,
        mut visit: impl FnMut(&[u32]) -> Result<()>,
    ) -> Result<()> {
        self.graph.options[part].iter().try_for_each(|&sum| visit(&self.graph.sums[sum]))
    }

    /// Parts without moves make no difference.
    fn tidy(&self, sum: &mut Vec<u32>) {
        sum.retain(|&part| !self.graph.options[part].is_empty());
        sum.sort_unstable();
    }

    fn combine(&mut self, _: &[u32], options: &mut Vec<u32>) -> Result<u32> {
        self.combine.combine(options)
    }

    fn bytes(&self) -> usize {
        self.graph.bytes() + self.combine.bytes()
    }
}
