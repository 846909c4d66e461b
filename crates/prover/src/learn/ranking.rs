//! The order in which states are tried as the target of a transition: a loop, then where the other
//! letters of its state lead, then where most transitions lead.

use std::cmp::Reverse;

#[derive(Default)]
pub(super) struct Ranking {
    /// The state whose transitions are being settled.
    source: usize,
    /// For each state, how many transitions lead to it, and whether one of the source's does.
    uses: Vec<(usize, bool)>,
    /// The targets of the source, and all states. In each the most used comes first.
    near: Vec<usize>,
    all: Vec<usize>,
}

impl Ranking {
    /// Adds a state, which the source has led to.
    pub fn add_state(&mut self) {
        self.near.push(self.uses.len());
        self.all.push(self.uses.len());
        self.uses.push((0, true));
    }

    /// Turns to the transitions that leave this state.
    pub fn leave(&mut self, source: usize) {
        if source != std::mem::replace(&mut self.source, source) {
            self.near.drain(..).for_each(|state| self.uses[state].1 = false);
        }
    }

    /// Every state once, the likeliest first.
    pub fn states(&self) -> impl Iterator<Item = usize> {
        let far = self.all.iter().filter(|&&state| !self.uses[state].1);
        let others = self.near.iter().chain(far).copied().filter(|&state| state != self.source);
        [self.source].into_iter().chain(others)
    }

    /// Notes that the source has led to a state.
    pub fn count_use(&mut self, state: usize) {
        let (count, is_near) = self.uses[state];
        self.near.extend((!is_near).then_some(state));
        self.uses[state] = (count + 1, true);
        let key = |state: usize| (Reverse(self.uses[state].0), state);
        for list in [&mut self.near, &mut self.all] {
            let old = list.iter().position(|&other| other == state).expect("it is in both");
            let new = list[..old].partition_point(|&other| key(other) < key(state));
            list[new..=old].rotate_right(1);
        }
    }
}
