//! Picks an order of the positions in which options come first.

use std::iter::successors;

/// Every order here puts a tuple after those that are nowhere greater, as running lines need.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    /// No move raises a coordinate, so tiles on one wavefront are independent.
    Tiles,
    /// By the sum of the coordinates if `by_sum`, then by the coordinates in this order.
    Lexicographic { by_sum: bool, priority: Vec<usize> },
}

const MAX_WEIGHT: u64 = 4;
/// With more coordinates, only their plain sum is tried.
const MAX_WEIGHTED: usize = 6;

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

/// The least positive weights of a sum that falls on all the steps and in all the directions.
pub(crate) fn weights(steps: &[Step], directions: &[Vec<i64>]) -> Option<Vec<u64>> {
    let dimension = steps.first()?.0.len();
    let change =
        |(from, to): &Step| Vec::from_iter((0..dimension).map(|k| to[k] as i64 - from[k] as i64));
    let changes = Vec::from_iter(steps.iter().map(change).chain(directions.iter().cloned()));
    let count = if dimension > MAX_WEIGHTED { 1 } else { MAX_WEIGHT.pow(dimension as u32) };
    let digits = |code: u64| successors(Some(code), |rest| Some(rest / MAX_WEIGHT)).take(dimension);
    let choices = (0..count).map(|code| Vec::from_iter(digits(code).map(|d| 1 + d % MAX_WEIGHT)));
    let falls = |weights: &Vec<u64>| {
        let weigh =
            |change: &Vec<i64>| weights.iter().zip(change).map(|(&w, c)| w as i64 * c).sum();
        changes.iter().map(weigh).all(|change: i64| change < 0)
    };
    choices.filter(falls).min_by_key(|weights| weights.iter().sum::<u64>())
}
