//! The different orders of positions, counted exactly.

use grundy_base::Int;
use grundy_language::Rules;
use grundy_search::Batch;
use hashbrown::HashMap;

/// Patterns below this are counted in an array.
const SMALL: usize = 1 << 12;

/// The number of orders depends only on which neighbours in a group are equal, so positions are
/// counted by that pattern of ties: a bit for each pair of neighbours, of which there are at most 63.
pub(crate) struct Arrangements<'a> {
    rules: &'a Rules,
    neighbours: Vec<(usize, usize)>,
    /// The total of a run before this one.
    pub earlier: Int,
    untied: u64,
    small: Vec<u64>,
    other: HashMap<u64, u64>,
}

impl<'a> Arrangements<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let pairs = rules.groups.iter().flat_map(|group| group.members.windows(2));
        let neighbours = pairs.map(|pair| (pair[0], pair[1])).collect();
        let (small, other) = (vec![0; SMALL], HashMap::new());
        Self { rules, neighbours, earlier: Int::ZERO, untied: 0, small, other }
    }

    pub fn add(&mut self, batch: &Batch) {
        let mut untied = 0;
        for position in batch.coordinates.chunks_exact(batch.dimension).take(batch.len) {
            let tied =
                |ties, &(a, b): &(usize, usize)| ties << 1 | u64::from(position[a] == position[b]);
            match self.neighbours.iter().rfold(0, tied) {
                0 => untied += 1,
                ties if ties < SMALL as u64 => self.small[ties as usize] += 1,
                ties => *self.other.entry(ties).or_insert(0) += 1,
            }
        }
        self.untied += untied;
    }

    pub fn total(&self) -> Int {
        let small = (0..).zip(&self.small).chain([(0, &self.untied)]);
        let patterns = small.chain(self.other.iter().map(|(&ties, count)| (ties, count)));
        let met = patterns.filter(|&(_, &count)| count > 0);
        met.map(|(ties, &count)| self.orders(ties) * count).sum::<Int>() + &self.earlier
    }

    /// A product of multinomial coefficients, built up one member at a time.
    fn orders(&self, mut ties: u64) -> Int {
        let mut orders = Int::ONE;
        for group in &self.rules.groups {
            let mut equal = 1;
            for members in 2..=group.members.len() {
                equal = if ties & 1 == 1 { equal + 1 } else { 1 };
                orders = orders * members / equal;
                ties >>= 1;
            }
        }
        orders
    }
}
