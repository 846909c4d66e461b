//! Depth-first search on machine words, with compiled moves.
//!
//! The plain search takes every position that is out of the ordinary: where a number is too
//! large, an expression is undefined, or play goes round or keeps growing. So errors are its own.

use std::sync::atomic::Ordering::Relaxed;

use grundy_base::{Budget, Error, Int};
use grundy_language::Rules;
use grundy_search::{Declined, Known, Resources, Result, exact, reference};

use super::listing::{OptionList, each};
use super::memo::{Id, Memo, OPEN, WAITING};
use super::shared::Shared;

/// The moves that raise the sum of the coordinates on one line, before the plain search takes over.
const MAX_RISES: u32 = 1000;

pub struct Search<'a> {
    rules: &'a Rules,
    budget: Budget,
    options: OptionList<'a>,
    memo: Memo,
    shared: Option<&'a Shared>,
    is_for_remoteness: bool,
    /// Whether it tries the last option first. Threads that go opposite ways repeat less of each other.
    pub(super) is_contrary: bool,
    plain: reference::Search<'a>,
    /// How many positions it was handed.
    pub left_over: u64,
    /// A position stays here while it is open, below those of its options that lack a value.
    stack: Vec<Task>,
    // Scratch space: a position, and the values of its options.
    position: Vec<u64>,
    values: Vec<u32>,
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
            shared: None,
            is_for_remoteness: false,
            is_contrary: false,
            plain: reference::Search::new(rules, budget.clone()),
            left_over: 0,
            stack: Vec::new(),
            position: vec![0; rules.dimension()],
            values: Vec::new(),
        })
    }

    /// Makes the remoteness the "value" of this search. No move may split.
    #[must_use]
    pub fn for_remoteness(self) -> Self {
        Self { is_for_remoteness: true, plain: self.plain.for_remoteness(), ..self }
    }

    /// Keeps values there where it can, and takes at most so many bytes beside that.
    pub(super) fn sharing(self, shared: Option<&'a Shared>, bytes: u64) -> Self {
        Self { shared, budget: self.budget.with_memory(bytes), ..self }
    }

    /// The value of a position of any size, in ascending form.
    pub fn exact_value(&mut self, position: &[Int]) -> Result<u64> {
        match position.iter().map(u64::try_from).collect::<Result<Vec<_>, _>>() {
            Ok(words) => self.value(&words),
            Err(_) => self.plain.value(position, &Both(self.shared, &self.memo)),
        }
    }

    /// The value of a position in ascending form.
    pub fn value(&mut self, position: &[u64]) -> Result<u64> {
        if let Some(value) = self.in_order(position)? {
            return Ok(value);
        }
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

    /// The value of a position whose options are all shared already, as they are where a range is
    /// gone through in the order of play. It needs no record in the memo.
    fn in_order(&mut self, position: &[u64]) -> Result<Option<u64>> {
        let Some(shared) = self.shared else { return Ok(None) };
        let Some(cell) = shared.cell(position, true) else { return Ok(None) };
        if let Some(value) = cell.load(Relaxed).checked_sub(1) {
            return Ok(Some(value.into()));
        }
        let Some(words) = self.options.of(position)? else { return Ok(None) };
        self.values.clear();
        for parts in each(words, position.len()) {
            let mut parts = parts.chunks_exact(position.len());
            let sum = parts.try_fold(0, |sum, part| Some(sum ^ shared.value(part)?));
            let Some(sum) = sum else { return Ok(None) };
            self.values.push(sum as u32);
        }
        let value = self.combine();
        cell.store(value as u32 + 1, Relaxed);
        Ok(Some(value))
    }

    /// The value that the values of the options give.
    fn combine(&self) -> u64 {
        let (values, is_misere) = (self.values.iter().copied(), self.rules.is_misere());
        u64::from(match (self.is_for_remoteness, is_misere) {
            (true, _) => reference::remoteness(is_misere, values),
            (false, true) => reference::misere_mex(values),
            (false, false) => reference::mex(values),
        })
    }

    /// Says whether there was room.
    fn share(&self, position: &[u64], value: u32) -> bool {
        let cell = self.shared.and_then(|shared| shared.cell(position, true));
        cell.map(|cell| cell.store(value + 1, Relaxed)).is_some()
    }

    /// Takes note of a value, below 2^31, that an earlier run found.
    pub fn recall(&mut self, position: &[u64], value: u64) -> Result<()> {
        if !self.share(position, value as u32) {
            let id = self.memo.meet(position)?;
            self.memo.set(id, value as u32);
        }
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
        let scratch = size_of_val(&*self.stack) + self.options.bytes() + size_of_val(&*self.values);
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
                // Another thread may have solved it since it was put here.
                let known = self.shared.and_then(|shared| shared.value(&self.position));
                let value = match known.map_or_else(|| self.step(task), |v| Ok(Step::Solved(v)))? {
                    Step::Solved(value) => value,
                    Step::Deferred => continue,
                    Step::ForPlain => {
                        self.left_over += 1;
                        self.plain.value(&exact(&self.position), &Both(self.shared, &self.memo))?
                    }
                };
                let state = u32::try_from(value).ok().filter(|&state| state < OPEN);
                let too_large = || Error::limit("a value is above the limit of 2^32");
                let state = state.ok_or_else(too_large)?;
                self.memo.set(task.id, state);
                self.share(&self.position, state);
            }
            self.stack.truncate(height);
        }
        Ok(())
    }

    fn step(&mut self, task: Task) -> Result<Step> {
        let words = if task.rises > MAX_RISES { None } else { self.options.of(&self.position)? };
        let Some(words) = words else { return Ok(Step::ForPlain) };
        let (dimension, height) = (self.position.len(), self.stack.len());
        let size = |position: &[u64]| position.iter().map(|&n| u128::from(n)).sum::<u128>();
        self.values.clear();
        for parts in each(words, dimension) {
            let mut sum = 0;
            for part in parts.chunks_exact(dimension) {
                if let Some(value) = self.shared.and_then(|shared| shared.value(part)) {
                    sum ^= value as u32;
                    continue;
                }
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
            self.values.push(sum);
        }
        if self.stack.len() > height {
            // The first option goes on top: it is mostly the smallest, which keeps the line short.
            if !self.is_contrary {
                self.stack[height..].reverse();
            }
            return Ok(Step::Deferred);
        }
        Ok(Step::Solved(self.combine()))
    }
}

/// All that a search knows.
struct Both<'a>(Option<&'a Shared>, &'a Memo);

impl Known for Both<'_> {
    fn value(&self, position: &[u64]) -> Option<u64> {
        self.0.and_then(|shared| shared.value(position)).or_else(|| self.1.value(position))
    }
}
