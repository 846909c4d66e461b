//! Picks an order of the positions in which options come first.

/// Every order here puts a tuple after those that are nowhere greater, as running lines need.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    /// No move raises a coordinate, so tiles on one wavefront are independent.
    Tiles,
    /// By the sum of the coordinates if `by_sum`, then by the coordinates in this order.
    Lexicographic { by_sum: bool, priority: Vec<usize> },
}

/// A position and one of its options.
pub(crate) type Step = (Vec<u64>, Vec<u64>);

impl Order {
    /// An order in which all the steps go backward.
    pub fn fitting(steps: &[Step], dimension: usize) -> Option<Self> {
        if steps.iter().any(|(from, to)| from == to) {
            return None;
        }
        if steps.iter().all(|(from, to)| to.iter().zip(from).all(|(to, from)| to <= from)) {
            return Some(Order::Tiles);
        }
        // The sum goes first where it can: it is the likeliest to hold beyond the steps given.
        let sum = |tuple: &[u64]| tuple.iter().sum::<u64>();
        let by_sum = steps.iter().all(|(from, to)| sum(to) <= sum(from));
        let mut tied: Vec<&Step> =
            steps.iter().filter(|(from, to)| !by_sum || sum(to) == sum(from)).collect();
        let mut priority = Vec::new();
        while priority.len() < dimension {
            let next = (0..dimension).find(|index| {
                !priority.contains(index)
                    && tied.iter().all(|(from, to)| to[*index] <= from[*index])
            })?;
            tied.retain(|(from, to)| to[next] == from[next]);
            priority.push(next);
        }
        Some(Order::Lexicographic { by_sum, priority })
    }
}
