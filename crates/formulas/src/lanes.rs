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
        out[i] = if (a[i] == UNDEFINED) | (b[i] == UNDEFINED) { UNDEFINED } else { f(a[i], b[i]) };
    }
    out
}

pub fn unary(op: Unary, a: &Lanes) -> Lanes {
    match op {
        Unary::Abs => map(a, i32::wrapping_abs),
        Unary::V2 => map(a, |a| if a > 0 { a.trailing_zeros() as i32 } else { UNDEFINED }),
        Unary::BitLength => {
            map(a, |a| if a >= 0 { 32 - a.leading_zeros() as i32 } else { UNDEFINED })
        }
        Unary::Popcount => map(a, |a| if a >= 0 { a.count_ones() as i32 } else { UNDEFINED }),
        Unary::TwoToThe => map(a, |a| if (0..31).contains(&a) { 1 << a } else { UNDEFINED }),
    }
}

/// `a + b`. Unlike `checked_add`, this compiles to vector instructions.
#[inline(always)]
fn add(a: i32, b: i32) -> i32 {
    let sum = a.wrapping_add(b);
    if (a ^ sum) & (b ^ sum) < 0 { UNDEFINED } else { sum }
}

/// Whether all lanes lie from `-bound` to below `bound`, which is a power of two.
pub fn are_within(lanes: &Lanes, bound: i32) -> bool {
    lanes.iter().fold(0, |all, &value| all | (value ^ value >> 31)) < bound
}

/// The usual product or division: of numbers below 2^20 by one from 2 to 512. It can neither
/// overflow nor be undefined, and a multiplication does the dividing.
fn by_small_number(op: Op, a: &Lanes, b: &Lanes) -> Option<Lanes> {
    let k = b[0];
    if !(2..=512).contains(&k) || *b != [k; WIDTH] || !are_within(a, 1 << 20) {
        return None;
    }
    let (turns, reciprocal) = ((1 << 20) / k + 1, u32::MAX / k as u32 + 1);
    let quotient =
        |a: i32| ((u64::from((a + turns * k) as u32) * u64::from(reciprocal)) >> 32) as i32 - turns;
    let mut out = *a;
    match op {
        Op::Mul => out.iter_mut().for_each(|a| *a *= k),
        Op::Div => out.iter_mut().for_each(|a| *a = quotient(*a)),
        _ => out.iter_mut().for_each(|a| *a -= k * quotient(*a)),
    }
    Some(out)
}

pub fn binary(op: Op, a: &Lanes, b: &Lanes) -> Lanes {
    let bits = |a: i32, b: i32, result: i32| if a | b < 0 { UNDEFINED } else { result };
    match op {
        Op::Add => zip(a, b, add),
        Op::Sub => zip(a, b, |a, b| add(a, b.wrapping_neg())),
        Op::Mul | Op::Div | Op::Mod if let Some(lanes) = by_small_number(op, a, b) => lanes,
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

/// A bit for each lane in which a condition holds.
pub fn as_bits(holds: &Lanes) -> u64 {
    let bytes = holds.map(|holds| u8::from(holds == 1));
    // The product gathers the lowest bits of eight bytes in its highest byte.
    let gather =
        |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    bytes.as_chunks().0.iter().rfold(0, |word, eight| word << 8 | gather(eight))
}

fn select(condition: &Lanes, then: &Lanes, otherwise: &Lanes) -> Lanes {
    let mut out = [0; WIDTH];
    for i in 0..WIDTH {
        let (condition, then, otherwise) = (condition[i], then[i], otherwise[i]);
        let chosen = if condition == 0 { otherwise } else { then };
        out[i] = if condition == UNDEFINED { UNDEFINED } else { chosen };
    }
    out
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
            Node::Columns(family, modulus) => {
                let piles = || family.members.iter().map(|&member| &block[member]);
                let largest = piles().flatten().fold(0, |all, number| all | number);
                (0..32 - largest.leading_zeros()).fold([1; WIDTH], |so_far, place| {
                    let add = |ones, pile| zip(&ones, pile, |ones, a| ones + (a >> place & 1));
                    let rest = binary(Op::Mod, &piles().fold([0; WIDTH], add), &[*modulus; WIDTH]);
                    zip(&so_far, &rest, |so_far, rest| so_far & i32::from(rest == 0))
                })
            }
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
