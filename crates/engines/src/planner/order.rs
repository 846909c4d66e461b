//! Picks an order of the positions in which options come first.

/// Every order here puts a tuple after those that are nowhere greater, as running lines need.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    /// No move raises a coordinate, so tiles on one wavefront are independent.
    Tiles,
    /// By the sum of the coordinates if `by_sum`, then by the coordinates in this order.
    Lexicographic { by_sum: bool, priority: Vec<usize> },
}

const MAX_WEIGHT: u64 = 4;
/// At most so many weights are chosen, and the others are 1.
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

/// The least weights of a sum that falls on all the steps and in all the directions. With many
/// coordinates, only their plain sum is tried.
pub(crate) fn weights(steps: &[Step], directions: &[Vec<i64>]) -> Option<Vec<u64>> {
    let dimension = steps.first()?.0.len();
    let change =
        |(from, to): &Step| Vec::from_iter((0..dimension).map(|k| to[k] as i64 - from[k] as i64));
    let changes = Vec::from_iter(steps.iter().map(change).chain(directions.iter().cloned()));
    let axes = Vec::from_iter((0..dimension).filter(|_| dimension <= MAX_WEIGHTED));
    least_weights(dimension, &Vec::from_iter(axes.chunks(1)), &changes)
}

/// The least positive weights under which every change is a fall. The members of a class have the
/// same weight, and a coordinate in no class has 1.
pub(crate) fn least_weights(
    dimension: usize,
    classes: &[&[usize]],
    changes: &[Vec<i64>],
) -> Option<Vec<u64>> {
    let choices = (0..MAX_WEIGHT.pow(classes.len().min(MAX_WEIGHTED) as u32)).map(|mut code| {
        let mut weights = vec![1; dimension];
        for class in classes {
            class.iter().for_each(|&member| weights[member] += code % MAX_WEIGHT);
            code /= MAX_WEIGHT;
        }
        weights
    });
    let falls = |weights: &Vec<u64>| changes.iter().all(|change| weigh(weights, change) < 0);
    choices.filter(falls).min_by_key(|weights| weights.iter().sum::<u64>())
}

/// What a change of the coordinates adds to their weighted sum.
pub(crate) fn weigh(weights: &[u64], change: &[i64]) -> i64 {
    weights.iter().zip(change).map(|(&weight, step)| weight as i64 * step).sum()
}
