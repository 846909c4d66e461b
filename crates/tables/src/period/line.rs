//! The positions along one coordinate, with the others fixed.

use grundy_language::Rules;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// The coordinate that varies, which is called the heap.
    pub free: usize,
    /// A value for every coordinate. That of the heap does not count.
    pub fixed: Vec<u64>,
}

impl Line {
    /// All of a game with one coordinate.
    pub fn of_one_heap() -> Self {
        Self { free: 0, fixed: vec![0] }
    }

    /// Not always in ascending form.
    pub fn tuple(&self, heap: u64) -> Vec<u64> {
        let mut tuple = self.fixed.clone();
        tuple[self.free] = heap;
        tuple
    }

    /// The first heap above all that `distinct` rules out.
    pub(super) fn start(&self, rules: &Rules) -> u64 {
        let groups =
            rules.groups.iter().filter(|own| own.distinct && own.members.contains(&self.free));
        let rivals = groups.flat_map(|group| &group.members).filter(|&&k| k != self.free);
        rivals.map(|&k| self.fixed[k].saturating_add(1)).max().unwrap_or(0)
    }
}
