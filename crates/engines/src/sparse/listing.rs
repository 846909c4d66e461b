//! The options of one position at a time, from compiled moves.

use grundy_base::Budget;
use grundy_language::Rules;
use grundy_search::{Declined, Resources, Result};

use crate::compiler::{self, Options, Unlisted};

/// The words that the options of one position may take.
const MAX_ROOM: usize = 1 << 24;

pub(super) struct OptionList<'a> {
    rules: &'a Rules,
    budget: &'a Budget,
    code: Options<'a>,
    /// For each option, the number of its parts and then their ascending forms.
    words: Vec<u64>,
}

impl<'a> OptionList<'a> {
    pub fn new(rules: &'a Rules, resources: &'a Resources) -> Result<Self, Declined> {
        let code = compiler::options(rules, resources)?;
        Ok(Self { rules, budget: &resources.budget, code, words: vec![0; 1024] })
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.words)
    }

    /// What [`each`] reads the options of `position` from; `None` if the code cannot list them.
    pub fn of(&mut self, position: &[u64]) -> Result<Option<&[u64]>> {
        let Self { rules, budget, code, words } = self;
        let (most, mut end) = (MAX_ROOM.min(budget.memory() as usize / 64), 0);
        let mut list = |arranged: &[u64], case: usize| loop {
            match code.run(arranged, case, &mut words[end..]) {
                Ok(more) => {
                    end += more;
                    break true;
                }
                Err(Unlisted::NoRoom) if words.len() < most => words.resize(2 * words.len(), 0),
                Err(_) => break false,
            }
        };
        if rules.groups.is_empty() {
            return Ok(list(position, 0).then(|| &words[..end]));
        }
        for (index, case) in rules.moves.iter().flat_map(|family| &family.cases).enumerate() {
            let mut visit = |arranged: &[u64]| budget.check_time().map(|()| list(arranged, index));
            if !rules.for_each_arrangement(case, position, &mut visit)? {
                return Ok(None);
            }
        }
        Ok(Some(&words[..end]))
    }
}

/// Each option, as its parts end to end.
#[inline]
pub(super) fn each(mut words: &[u64], dimension: usize) -> impl Iterator<Item = &[u64]> {
    std::iter::from_fn(move || {
        let count = *words.split_off_first()?;
        words.split_off(..count as usize * dimension)
    })
}
