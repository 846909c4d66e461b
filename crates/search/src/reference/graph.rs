//! The positions as the rules give them, with no theory: the plain engine's view of a sum.

use grundy_language::Result;

use super::forms::Forms;
use super::lists::{Lists, misere_mex};
use super::sums::Question;
use crate::play::haste;

#[derive(Default)]
pub(super) struct Graph {
    /// For each position, its options by their numbers in `sums`.
    options: Lists,
    sums: Lists,
}

impl Graph {
    /// Adds a position whose options are sums of earlier ones.
    pub fn add(&mut self, options: &Lists) -> Result<u32> {
        let options = options.iter().map(|sum| self.sums.push(sum)).collect::<Result<Vec<_>>>()?;
        self.options.push(&options)
    }

    pub fn bytes(&self) -> usize {
        self.options.bytes() + self.sums.bytes()
    }
}

/// Asks for the misère value of a sum of positions or, given `forms`, for its form.
pub(super) struct Plainly<'a> {
    pub graph: &'a Graph,
    pub forms: Option<&'a mut Forms>,
}

impl Question for Plainly<'_> {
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
        match &mut self.forms {
            Some(forms) => forms.with_options(options, None),
            None => Ok(misere_mex(options.iter().copied())),
        }
    }

    fn bytes(&self) -> usize {
        self.graph.bytes() + self.forms.as_ref().map_or(0, |forms| forms.bytes())
    }
}

/// Asks for the remoteness of a sum of positions.
pub(super) struct Hurried<'a> {
    pub plainly: Plainly<'a>,
    pub is_misere: bool,
}

impl Question for Hurried<'_> {
    fn for_each_option(&self, part: u32, visit: impl FnMut(&[u32]) -> Result<()>) -> Result<()> {
        self.plainly.for_each_option(part, visit)
    }

    fn tidy(&self, sum: &mut Vec<u32>) {
        self.plainly.tidy(sum);
    }

    fn combine(&mut self, _: &[u32], options: &mut Vec<u32>) -> Result<u32> {
        let best = options.iter().min_by_key(|&&left| haste(self.is_misere, left.into()));
        Ok(best.map_or(0, |left| left + 1))
    }

    fn bytes(&self) -> usize {
        self.plainly.bytes()
    }
}
