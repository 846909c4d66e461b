//! What all parts of the search share.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use grundy_base::{Budget, LEAST_MEMORY, Result};

use crate::Problem;
use crate::grammar::Grammar;
use crate::print::Printer;
use crate::rows::Rows;
use crate::term::{Node, Term};

/// A coordinate that `legal` keeps this small is a flag, such as whether a pass is left.
const LARGEST_FLAG: u64 = 3;

#[derive(Clone)]
pub struct Context<'a> {
    pub problem: &'a Problem<'a>,
    /// That of the problem, but a search that has become needless is stopped through it.
    pub budget: Budget,
    pub grammar: Grammar,
    pub printer: Printer,
    pub rows: Arc<Rows>,
    /// The flags that vary among the rows.
    pub flags: Vec<usize>,
    /// The most characters of a formula.
    pub longest: usize,
    /// Texts that the judge has turned down.
    pub refused: Vec<String>,
    pub work: Work,
}

/// The work that the pass at hand may still do, in steps of about a nanosecond. Threads may count
/// on it together, but the search reads it only once they have joined.
#[derive(Default)]
pub struct Work(AtomicUsize);

impl Work {
    pub fn get(&self) -> usize {
        self.0.load(Relaxed)
    }

    pub fn set(&self, work: usize) {
        self.0.store(work, Relaxed);
    }

    fn take(&self, steps: usize) {
        let _ = self.0.fetch_update(Relaxed, Relaxed, |left| Some(left.saturating_sub(steps)));
    }
}

impl Clone for Work {
    fn clone(&self) -> Self {
        Self(self.get().into())
    }
}

/// One way to look for a term.
pub type Method<'m> = &'m (dyn Fn(&Context) -> Result<Option<Term>> + Sync);

/// The coordinates that have a few values where others have many.
pub fn flags(problem: &Problem) -> Vec<usize> {
    let (bounds, groups) = (problem.table.bounds(), &problem.file.rules().groups);
    let is_flag = |&index: &usize| {
        bounds[index] <= LARGEST_FLAG
            && bounds.iter().any(|&bound| bound > LARGEST_FLAG + 1)
            && !problem.parameters.contains(&index)
            && groups.iter().all(|group| !group.members.contains(&index))
    };
    (0..bounds.len()).filter(is_flag).collect()
}

impl<'a> Context<'a> {
    pub fn new(problem: &'a Problem, rows: Rows, periods: &[i32]) -> Self {
        let Problem { file, binary, parameters, .. } = *problem;
        Self {
            problem,
            budget: problem.budget.clone(),
            grammar: Grammar::new(file.rules(), binary, parameters, periods),
            printer: Printer::new(file),
            flags: flags(problem),
            longest: 0,
            rows: Arc::new(rows),
            refused: Vec::new(),
            work: Work::default(),
        }
    }

    /// The part of the problem in which the first flag has this value.
    pub fn with_flag_at(&self, value: i32) -> Self {
        let mut part = Self { refused: Vec::new(), ..self.clone() };
        let flag = part.flags.remove(0);
        Arc::make_mut(&mut part.rows).order.retain(|&row| self.rows.position(row)[flag] == value);
        part
    }

    /// The coordinates that vary among the rows, and that are no parameters.
    pub fn free(&self) -> Vec<usize> {
        let (all, parameters) = (flags(self.problem), self.problem.parameters);
        let is_fixed = |index: &usize| all.contains(index) && !self.flags.contains(index);
        let coordinates = 0..self.problem.table.bounds().len();
        coordinates.filter(|index| !is_fixed(index) && !parameters.contains(index)).collect()
    }

    /// Counts work, and says whether any is left.
    pub fn spend(&self, steps: usize) -> Result<bool> {
        self.budget.check_time()?;
        self.work.take(steps);
        Ok(self.work.get() > 0)
    }

    /// What two methods find. The second is left out if the first finds a term of at most `short`
    /// characters. Each may do two thirds of the work, so that neither has to wait for the other.
    pub fn both(&self, methods: [Method; 2], short: usize) -> Result<[Option<Term>; 2]> {
        let share = self.work.get() / 3 * 2;
        let job = |index: usize, budget: &Budget| {
            let own = Self { budget: budget.clone(), work: Work(share.into()), ..self.clone() };
            let found = methods[index](&own);
            let is_long = |term: &Term| self.printer.length(term) > short;
            let goes_on = found.as_ref().is_ok_and(|found| found.iter().all(is_long));
            ((found, share - own.work.get()), goes_on)
        };
        let at_once = if self.budget.memory() < LEAST_MEMORY { 1 } else { 2 };
        let (results, mut terms) =
            (self.problem.crew.in_order(2, at_once, &self.budget, job), [None, None]);
        for (term, (found, spent)) in terms.iter_mut().zip(results) {
            self.spend(spent)?;
            *term = found?;
        }
        Ok(terms)
    }

    /// Whether the term can be printed, and is worth showing to the judge.
    pub fn allows(&self, term: &Node) -> bool {
        let text = self.printer.text(term);
        text.is_some_and(|text| text.len() <= self.longest && !self.refused.contains(&text))
    }

    pub fn fits(&self, term: &Node) -> bool {
        self.rows.misfits(term, &self.rows.order).next().is_none()
    }

    pub fn is_answer(&self, term: &Node) -> bool {
        self.allows(term) && self.fits(term)
    }

    /// Whether a sample has the same values with any two neighbours of a group exchanged.
    pub fn is_symmetric(&self, term: &Node) -> bool {
        let block = self.rows.block(&self.rows.order);
        let groups = self.problem.file.rules().groups.iter();
        groups.flat_map(|group| group.members.windows(2)).all(|pair| {
            let mut exchanged = block.clone();
            exchanged.swap(pair[0], pair[1]);
            term.at(&exchanged) == term.at(&block)
        })
    }
}
