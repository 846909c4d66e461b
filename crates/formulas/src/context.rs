//! What all parts of the search share.

use std::cell::Cell;

use grundy_base::Result;

use crate::Problem;
use crate::grammar::Grammar;
use crate::print::Printer;
use crate::rows::Rows;
use crate::term::Node;

/// Longer text is no formula that a person would print.
pub const LONGEST: usize = 600;

pub struct Context<'a> {
    pub problem: &'a Problem<'a>,
    pub grammar: Grammar,
    pub printer: Printer,
    pub rows: Rows,
    /// Texts that the judge has turned down.
    pub refused: Vec<String>,
    /// The work that the pass at hand may still do, in steps of about a nanosecond.
    pub work: Cell<usize>,
}

impl Context<'_> {
    /// Counts work, and says whether any is left.
    pub fn spend(&self, steps: usize) -> Result<bool> {
        self.problem.budget.check_time()?;
        self.work.set(self.work.get().saturating_sub(steps));
        Ok(self.work.get() > 0)
    }

    /// Whether the term can be printed, and is worth showing to the judge.
    pub fn allows(&self, term: &Node) -> bool {
        let text = self.printer.text(term);
        text.is_some_and(|text| text.len() <= LONGEST && !self.refused.contains(&text))
    }

    pub fn is_answer(&self, term: &Node) -> bool {
        self.allows(term) && self.rows.misfits(term, &self.rows.order).next().is_none()
    }
}
