//! Gives the tuples of a range numbers that fit a word, so that a value can be found without its key.

use grundy_language::Rules;
use grundy_search::range::Range;
use grundy_search::{Layout, Shape};

/// The most entries in the tables of a numbering, in all and for each position.
const MAX_ENTRIES: f64 = (1 << 22) as f64;
const PER_POSITION: f64 = 50.0;
const MAX_COUNT: f64 = (1u64 << 62) as f64;

pub(super) enum Numbering {
    Box(Layout),
    Total(Ranks),
}

/// The lexicographic order of the tuples under a total, as far as neighbours bound one another.
pub(super) struct Ranks {
    total: u64,
    axes: Vec<Axis>,
    /// [`Rules::tail`].
    tail: usize,
    count: u64,
}

struct Axis {
    max: u64,
    link: Link,
    /// For what is left of the total and a coordinate: the ways to go on with a smaller one.
    below: Vec<u64>,
}

/// How a coordinate stands to the one just before.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Link {
    Free,
    Falls,
    Rises,
}

impl Numbering {
    /// It numbers at least the positions of the range, which are about so many.
    pub fn of(rules: &Rules, range: &Range, positions: f64) -> Option<Self> {
        let entries = MAX_ENTRIES.min(PER_POSITION * positions);
        let ranks = (!range.is_box(rules)).then(|| Ranks::new(rules, range, entries)).flatten();
        ranks.map(Self::Total).or_else(|| {
            let shape = Shape::of(rules, range.bounds());
            let fits = shape.size() < MAX_COUNT && Layout::overhead(&shape) < 8.0 * entries;
            fits.then(|| Self::Box(Layout::new(shape)))
        })
    }

    pub fn count(&self) -> u64 {
        match self {
            Self::Box(layout) => layout.cells,
            Self::Total(ranks) => ranks.count,
        }
    }

    /// For a position in ascending form.
    #[inline]
    pub fn number(&self, position: &[u64]) -> Option<u64> {
        match self {
            Self::Box(layout) => {
                layout.shape.contains(position).then(|| layout.index(position) as u64)
            }
            Self::Total(ranks) => ranks.number(position),
        }
    }
}

impl Ranks {
    fn new(rules: &Rules, range: &Range, entries: f64) -> Option<Self> {
        let bounds = range.bounds();
        let most = bounds.iter().try_fold(0u64, |sum, &bound| sum.checked_add(bound))?;
        let total = range.total().map_or(most, |total| total.min(most));
        let widths: f64 = bounds.iter().map(|&bound| bound as f64 + 2.0).sum();
        if (total as f64 + 1.0) * widths > entries {
            return None;
        }
        let parts = rules.partition.as_ref().map_or(0..0, |partition| partition.members.clone());
        let mut axes: Vec<Axis> = Vec::new();
        for (index, &max) in bounds.iter().enumerate().rev() {
            let mut pairs = rules.groups.iter().flat_map(|group| group.members.windows(2));
            let link = match () {
                _ if parts.contains(&index) && index > parts.start => Link::Falls,
                _ if pairs.any(|pair| pair[1] == index && pair[0] + 1 == index) => Link::Rises,
                _ => Link::Free,
            };
            let mut below = Vec::new();
            for left in 0..=total {
                let mut ways = 0u64;
                below.push(ways);
                for coordinate in 0..=max {
                    if let Some(left) = left.checked_sub(coordinate) {
                        let onward = axes.last().map_or(1, |next| next.ways(left, coordinate));
                        ways = ways.checked_add(onward).filter(|&n| (n as f64) < MAX_COUNT)?;
                    }
                    below.push(ways);
                }
            }
            axes.push(Axis { max, link, below });
        }
        axes.reverse();
        Some(Self { total, count: axes[0].ways(total, 0), axes, tail: rules.tail() })
    }

    #[inline]
    fn number(&self, position: &[u64]) -> Option<u64> {
        let (mut number, mut left, mut before) = (0, self.total, 0);
        for (index, (axis, &coordinate)) in self.axes.iter().zip(position).enumerate() {
            if coordinate == 0 && index >= self.tail {
                break;
            } else if coordinate > left.min(axis.max) {
                return None;
            }
            number += axis.below(left, coordinate);
            if axis.link == Link::Rises {
                number -= axis.below(left, before);
            }
            (left, before) = (left - coordinate, coordinate);
        }
        Some(number)
    }
}

impl Axis {
    #[inline]
    fn below(&self, left: u64, coordinate: u64) -> u64 {
        self.below[(left * (self.max + 2) + coordinate) as usize]
    }

    /// The ways to go on from here, after the coordinate `before`.
    fn ways(&self, left: u64, before: u64) -> u64 {
        let below = |coordinate: u64| self.below(left, coordinate.min(self.max + 1));
        match self.link {
            Link::Free => below(u64::MAX),
            Link::Falls => below(before + 1),
            Link::Rises => below(u64::MAX) - below(before),
        }
    }
}
