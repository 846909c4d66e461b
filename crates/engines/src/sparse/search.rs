//! Depth-first search on machine words, with compiled moves.
//!
//! The plain search takes every position that is out of the ordinary: where a number is too
//! large, an expression is undefined, or play goes round or keeps growing. So errors are its own.

use grundy_base::{Budget, Error, Int};
use grundy_language::Rules;
use grundy_search::{Declined, Resources, Result, exact, reference};

use super::listing::{OptionList, each};
use super::memo::{Id, Memo, OPEN, WAITING};

/// The moves that raise the sum of the coordinates on one line, before the plain search takes over.
const MAX_RISES: u32 = 1000;

pub struct Search<'a> {
    rules: &'a Rules,
    budget: Budget,
    options: OptionList<'a>,
    memo: Memo,
    plain: reference::Search<'a>,
    /// How many positions it was handed.
    pub left_over: u64,
    /// A position stays here while it is open, below those of its options that lack a value.
    stack: Vec<Task>,
    // Scratch space: a position, and the values of its options.
    position: Vec<u64>,
    seen: Vec<bool>,
}

#[derive(Clone, Copy)]
struct Task {
    id: Id,
    rises: u32,
}

enum Step {
    Solved(u64),
    /// Options without a value are on the stack.
    Deferred,
    ForPlain,
}

impl<'a> Search<'a> {
    pub fn new(rules: &'a Rules, resources: &'a Resources) -> Result<Self, Declined> {
        let budget = &resources.budget;
        Ok(Self {
            rules,
            budget: budget.clone(),
            options: OptionList::new(rules, resources)?,
            memo: Memo::default(),
            plain: reference::Search::new(rules, budget.clone()),
            left_over: 0,
            stack: Vec::new(),
            position: vec![0; rules.dimension()],
            seen: Vec::new(),
        })
    }

    /// The value of a position of any size, in ascending form.
    pub fn exact_value(&mut self, position: &[Int]) -> Result<u64> {
        match position.iter().map(u64::try_from).collect::<Result<Vec<_>, _>>() {
            Ok(words) => self.value(&words),
            Err(_) => self.plain.value(position, &self.memo),
        }
    }

    /// The value of a position in ascending form.
    pub fn value(&mut self, position: &[u64]) -> Result<u64> {
        let root = self.memo.meet(position)?;
        self.stack.push(Task { id: root, rises: 0 });
        let outcome = self.solve_stack();
        for Task { id, .. } in self.stack.drain(..) {
            if self.memo.state(id) == OPEN {
                self.memo.set(id, WAITING);
            }
        }
        outcome.map(|()| self.memo.state(root).into())
    }

    /// Takes note of a value, below 2^31, that an earlier run found.
    pub fn recall(&mut self, position: &[u64], value: u64) -> Result<()> {
        let id = self.memo.meet(position)?;
        self.memo.set(id, value as u32);
        self.budget.check_memory(self.bytes())
    }

    /// Visits every position that can be reached from those solved so far, some of them twice.
    pub fn for_each_met(&self, visit: &mut dyn FnMut(&[u64]) -> Result<()>) -> Result<()> {
        let mut position = self.position.clone();
        for id in self.memo.ids() {
            self.memo.read(id, &mut position);
            visit(&position)?;
        }
        self.plain.for_each_met(visit)
    }

    pub fn bytes(&self) -> u64 {
        let scratch = size_of_val(&*self.stack) + self.options.bytes() + self.seen.len();
        (self.memo.bytes() + scratch) as u64 + self.plain.bytes()
    }

    fn solve_stack(&mut self) -> Result<()> {
        while let Some(&task) = self.stack.last() {
            let height = self.stack.len() - 1;
            if self.memo.state(task.id) >= OPEN {
                self.budget.check_time()?;
                self.budget.check_memory(self.bytes())?;
                self.memo.set(task.id, OPEN);
                self.memo.read(task.id, &mut self.position);
                let value = match self.step(task)? {
                    Step::Solved(value) => value,
                    Step::Deferred => continue,
                    Step::ForPlain => {
                        self.left_over += 1;
                        self.plain.value(&exact(&self.position), &self.memo)?
                    }
                };
                let state = u32::try_from(value).ok().filter(|&state| state < OPEN);
                let too_large = || Error::limit("a value is above the limit of 2^32");
                self.memo.set(task.id, state.ok_or_else(too_large)?);
            }
            self.stack.truncate(height);
        }
        Ok(())
    }

    fn step(&mut self, task: Task) -> Result<Step> {
        let words = if task.rises > MAX_RISES { None } else { self.options.of(&self.position)? };
        let Some(words) = words else { return Ok(Step::ForPlain) };
        if words.is_empty() {
            return Ok(Step::Solved(self.rules.is_misere().into()));
        }
        let (dimension, height) = (self.position.len(), self.stack.len());
        let size = |position: &[u64]| position.iter().map(|&n| u128::from(n)).sum::<u128>();
        // Every option takes a word, so the mex is at most their number.
        self.seen.clear();
        self.seen.resize(words.len() + 1, false);
        for parts in each(words, dimension) {
            let mut sum = 0;
            for part in parts.chunks_exact(dimension) {
                let id = self.memo.meet(part)?;
                match self.memo.state(id) {
                    OPEN => return Ok(Step::ForPlain),
                    WAITING => {
                        let rises = task.rises + u32::from(size(part) > size(&self.position));
                        self.stack.push(Task { id, rises });
                    }
                    value => sum ^= value,
                }
            }
            if let Some(seen) = self.seen.get_mut(sum as usize) {
                *seen = true;
            }
        }
        if self.stack.len() > height {
            // The first option goes on top: it is mostly the smallest, which keeps the line short.
            self.stack[height..].reverse();
            return Ok(Step::Deferred);
        }
        Ok(Step::Solved(self.seen.iter().take_while(|&&seen| seen).count() as u64))
    }
}
