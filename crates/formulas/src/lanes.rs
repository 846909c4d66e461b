//! The values of a term at 64 positions at once.

use crate::term::{Node, Op, Unary};

pub const WIDTH: usize = 64;

/// Stands for an error of evaluation, and for a number too large for a lane.
pub const UNDEFINED: i32 = i32::MIN;

pub type Lanes = [i32; WIDTH];

#[inline(always)]
pub fn map(a: &Lanes, f: impl Fn(i32) -> i32) -> Lanes {
    zip(a, a, |a, _| f(a))
}

#[inline(always)]
fn zip(a: &Lanes, b: &Lanes, f: impl Fn(i32, i32) -> i32) -> Lanes {
    let mut out = [0; WIDTH];
    for i in 0..WIDTH {
        out[i] = if a[i] == UNDEFINED || b[i] == UNDEFINED { UNDEFINED } else { f(a[i], b[i]) };
    }
    out
}

pub fn unary(op: Unary, a: &Lanes) -> Lanes {
    map(a, |a| match op {
        Unary::Abs => a.abs(),
        Unary::V2 if a > 0 => a.trailing_zeros() as i32,
        Unary::BitLength if a >= 0 => 32 - a.leading_zeros() as i32,
        Unary::Popcount if a >= 0 => a.count_ones() as i32,
        Unary::TwoToThe if (0..31).contains(&a) => 1 << a,
        _ => UNDEFINED,
    })
}

pub fn binary(op: Op, a: &Lanes, b: &Lanes) -> Lanes {
    let bits = |a: i32, b: i32, result: i32| if a | b < 0 { UNDEFINED } else { result };
    match op {
        Op::Add => zip(a, b, |a, b| a.checked_add(b).unwrap_or(UNDEFINED)),
        Op::Sub => zip(a, b, |a, b| a.checked_sub(b).unwrap_or(UNDEFINED)),
        Op::Mul => zip(a, b, |a, b| a.checked_mul(b).unwrap_or(UNDEFINED)),
        Op::Div => zip(a, b, |a, b| if b > 0 { a.div_euclid(b) } else { UNDEFINED }),
        Op::Mod => zip(a, b, |a, b| if b > 0 { a.rem_euclid(b) } else { UNDEFINED }),
        Op::Xor => zip(a, b, |a, b| bits(a, b, a ^ b)),
        Op::BitAnd => zip(a, b, |a, b| bits(a, b, a & b)),
        Op::BitOr => zip(a, b, |a, b| bits(a, b, a | b)),
        Op::Min => zip(a, b, i32::min),
        Op::Max => zip(a, b, i32::max),
        Op::Equal => zip(a, b, |a, b| (a == b).into()),
        Op::NotEqual => zip(a, b, |a, b| (a != b).into()),
        Op::Less => zip(a, b, |a, b| (a < b).into()),
        Op::AtMost => zip(a, b, |a, b| (a <= b).into()),
        Op::Greater => zip(a, b, |a, b| (a > b).into()),
        Op::AtLeast => zip(a, b, |a, b| (a >= b).into()),
        Op::And => select(a, b, a),
        Op::Or => select(a, a, b),
    }
}

fn select(condition: &Lanes, then: &Lanes, otherwise: &Lanes) -> Lanes {
    std::array::from_fn(|i| match condition[i] {
        UNDEFINED => UNDEFINED,
        0 => otherwise[i],
        _ => then[i],
    })
}

impl Node {
    /// `block` has the lanes of each coordinate.
    pub fn at(&self, block: &[Lanes]) -> Lanes {
        self.with(block, &[UNDEFINED; WIDTH])
    }

    fn with(&self, block: &[Lanes], element: &Lanes) -> Lanes {
        let of = |term: &Node| term.with(block, element);
        match self {
            Node::Constant(value) => [*value; WIDTH],
            Node::Coordinate(index) => block[*index],
            Node::Element => *element,
            Node::Unary(op, a) => unary(*op, &of(a)),
            Node::Binary(op, a, b) => binary(*op, &of(a), &of(b)),
            Node::Fold(op, family, body) => {
                let values = family.members.iter().map(|&member| body.with(block, &block[member]));
                values.reduce(|a, b| binary(*op, &a, &b)).unwrap_or([UNDEFINED; WIDTH])
            }
            Node::Count(family, size, body) => {
                let blocks = family.subsets_in_front(*size, block);
                blocks
                    .iter()
                    .fold([0; WIDTH], |count, block| binary(Op::Add, &count, &body.at(block)))
            }
            Node::Floor(slope, a) => {
                map(&of(a), |a| slope.times(a).try_into().unwrap_or(UNDEFINED))
            }
            Node::Welter(family) => {
                let mut total = [0; WIDTH];
                for (count, &a) in family.members.iter().enumerate() {
                    total = binary(Op::Xor, &total, &block[a]);
                    for &b in &family.members[..count] {
                        let mate = zip(&block[a], &block[b], |a, b| (a ^ b) ^ ((a ^ b) - 1));
                        total = binary(Op::Xor, &total, &mate);
                    }
                }
                total
            }
            Node::Columns(family, modulus) => std::array::from_fn(|i| {
                let numbers = || family.members.iter().map(|&member| block[member][i]);
                let places = 32 - numbers().max().unwrap_or(0).leading_zeros();
                let ones = |place: u32| numbers().map(|number| number >> place & 1).sum::<i32>();
                (0..places).all(|place| ones(place) % modulus == 0).into()
            }),
            Node::Rotated(family, body) => {
                let (mut turned, mut any) = (block.to_vec(), [0; WIDTH]);
                let first = family.members[0];
                for _ in &family.members {
                    any = binary(Op::Or, &any, &body.at(&turned));
                    turned[first..first + family.members.len()].rotate_left(1);
                }
                any
            }
            Node::If(condition, a, b) => select(&of(condition), &of(a), &of(b)),
            Node::Index(list, a) => {
                map(&of(a), |a| list.get(a as usize).copied().unwrap_or(UNDEFINED))
            }
            Node::In(a, set, inside) => map(&of(a), |a| (set.contains(&a) == *inside).into()),
        }
    }
}
