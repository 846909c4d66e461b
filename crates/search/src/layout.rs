//! Numbers the ascending tuples of a box without gaps, so that a table stores each position once.

use grundy_language::Rules;

/// Coordinates that ascend, strictly or not. A lone coordinate is a chain of one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chain {
    pub members: Vec<usize>,
    pub strict: bool,
}

/// The tuples with `tuple[i] <= max[i]` in which every chain ascends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape {
    pub max: Vec<u64>,
    /// A partition of the coordinates.
    pub chains: Vec<Chain>,
}

/// What one coordinate adds to the index of a tuple.
pub enum Axis {
    Stride(u64),
    Table(Vec<u64>),
}

pub struct Layout {
    pub shape: Shape,
    pub axes: Vec<Axis>,
    pub cells: u64,
}

impl Shape {
    pub fn new(mut max: Vec<u64>, chains: Vec<Chain>) -> Self {
        for chain in &chains {
            for pair in chain.members.windows(2).rev() {
                max[pair[0]] = max[pair[0]].min(max[pair[1]]);
            }
        }
        Self { max, chains }
    }

    /// The ascending forms of a game, up to `max`.
    pub fn of(rules: &Rules, max: &[u64]) -> Self {
        let chain = |first: usize| match rules.groups.iter().find(|g| g.members.contains(&first)) {
            None => Some(Chain { members: vec![first], strict: false }),
            Some(group) if group.members[0] == first => {
                Some(Chain { members: group.members.clone(), strict: group.distinct })
            }
            Some(_) => None,
        };
        Self::new(max.to_vec(), (0..max.len()).filter_map(chain).collect())
    }

    /// Without the tuples that are above `max` on `axis`.
    pub fn cut(&self, axis: usize, max: u64) -> Self {
        let mut bounds = self.max.clone();
        bounds[axis] = bounds[axis].min(max);
        Self::new(bounds, self.chains.clone())
    }

    /// Whether a tuple that ascends is within the bounds.
    #[inline]
    pub fn contains(&self, tuple: &[u64]) -> bool {
        tuple.iter().zip(&self.max).all(|(coordinate, max)| coordinate <= max)
    }

    /// The number of tuples, up to rounding. It takes no time or memory, however large.
    pub fn size(&self) -> f64 {
        self.chains.iter().map(|chain| self.chain_size(chain)).product()
    }

    fn chain_size(&self, chain: &Chain) -> f64 {
        // `ways[k]` counts the choices of the first k members among the numbers below `next`.
        let mut ways = vec![0.0; chain.members.len() + 1];
        ways[0] = 1.0;
        let mut next = 0u128;
        for (bounded, &member) in chain.members.iter().enumerate() {
            let end = u128::from(self.max[member]) + 1;
            let fresh = (end - next) as f64;
            for k in (1..ways.len()).rev() {
                let mut choices = 1.0;
                for more in 1..=k {
                    let shift = (more - 1) as f64;
                    let factor =
                        if chain.strict { (fresh - shift).max(0.0) } else { fresh + shift };
                    choices = (choices * factor / more as f64).min(f64::MAX);
                    ways[k] = (ways[k] + ways[k - more] * choices).min(f64::MAX);
                }
            }
            ways[..=bounded].fill(0.0);
            next = end;
        }
        ways[chain.members.len()]
    }
}

impl Layout {
    /// The bytes that the tables of a layout of `shape` take, at most.
    pub fn overhead(shape: &Shape) -> f64 {
        let tabled = shape.chains.iter().flat_map(|chain| &chain.members[1..]);
        tabled.map(|&member| 8.0 * (shape.max[member] as f64 + 2.0)).sum()
    }

    /// The caller has checked [`Shape::size`] and [`Layout::overhead`] against its memory.
    pub fn new(shape: Shape) -> Self {
        let mut axes: Vec<Axis> = shape.max.iter().map(|_| Axis::Stride(0)).collect();
        let mut stride = 1u64;
        for chain in shape.chains.iter().rev() {
            // Colexicographic rank: a member worth v adds the number of ways to fill the chain up
            // to that member with numbers below v.
            let (mut previous, mut count) = (chain.members[0], shape.max[chain.members[0]] + 1);
            axes[previous] = Axis::Stride(stride);
            for &member in &chain.members[1..] {
                let below = |v: u64| {
                    if v > shape.max[previous] { count * stride } else { axes[previous].offset(v) }
                };
                let mut table = vec![0];
                for v in 0..=shape.max[member] {
                    table.push(table[v as usize] + below(v + u64::from(!chain.strict)));
                }
                count = table.pop().unwrap_or(0).checked_div(stride).unwrap_or(0);
                axes[member] = Axis::Table(table);
                previous = member;
            }
            stride *= count;
        }
        Self { shape, axes, cells: stride }
    }

    /// The same tuples in another order, in which those that differ only in the last coordinate are
    /// neighbours. It is lexicographic where the members of each chain stand together.
    pub fn by_rows(mut shape: Shape) -> Self {
        shape.chains.sort_by_key(|chain| chain.members.last().copied());
        let mut axes: Vec<Axis> = shape.max.iter().map(|_| Axis::Stride(0)).collect();
        let mut stride = 1u64;
        for Chain { members, strict } in shape.chains.iter().rev() {
            // `below` counts the ways to fill the chain from some member on, with that one below v.
            // A member adds those of its own, less those of the next that it rules out.
            let last = members[members.len() - 1];
            let (mut below, mut max) = (Axis::Stride(stride), shape.max[last]);
            axes[last] = Axis::Stride(stride);
            for &member in members.iter().rev().skip(1) {
                let ruled_out = |v: u64| below.offset((v + u64::from(*strict)).min(max + 1));
                let mut own = vec![0];
                for v in 0..=shape.max[member] {
                    own.push(own[v as usize] + below.offset(max + 1) - ruled_out(v));
                }
                let table =
                    (0..=shape.max[member]).map(|v| own[v as usize].wrapping_sub(ruled_out(v)));
                axes[member] = Axis::Table(table.collect());
                (below, max) = (Axis::Table(own), shape.max[member]);
            }
            stride = below.offset(max + 1);
        }
        Self { shape, axes, cells: stride }
    }

    /// The index of a tuple of the shape, below `cells`.
    #[inline]
    pub fn index(&self, tuple: &[u64]) -> usize {
        self.axes.iter().zip(tuple).map(|(axis, &v)| axis.offset(v)).fold(0, u64::wrapping_add)
            as usize
    }

    /// The same for many tuples, which are laid end to end.
    pub fn indices(&self, tuples: &[u64], indices: &mut Vec<u64>) {
        indices.clear();
        // With a known number of axes, the loop over them goes.
        match self.axes.len() {
            2 => self.indices_of::<2>(tuples, indices),
            3 => self.indices_of::<3>(tuples, indices),
            4 => self.indices_of::<4>(tuples, indices),
            length => indices.extend(tuples.chunks(length).map(|tuple| self.index(tuple) as u64)),
        }
    }

    fn indices_of<const N: usize>(&self, tuples: &[u64], indices: &mut Vec<u64>) {
        let axes: &[Axis; N] = self.axes.first_chunk().expect("there are so many");
        let index =
            |tuple: &[u64; N]| (0..N).map(|k| axes[k].offset(tuple[k])).fold(0, u64::wrapping_add);
        indices.extend(tuples.as_chunks().0.iter().map(index));
    }
}

impl Axis {
    #[inline]
    pub fn offset(&self, v: u64) -> u64 {
        match self {
            Axis::Stride(stride) => stride * v,
            Axis::Table(table) => table[v as usize],
        }
    }
}
