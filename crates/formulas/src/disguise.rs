//! Nim in disguise: the P-positions are those of Nim once each size of a pile is read as another.

use std::rc::Rc;

use crate::Target;
use crate::context::Context;
use crate::grammar::fold;
use crate::sequence::Sequence;
use crate::term::{Node, Op, Term, by};

/// The sizes that are read off the table. A formula has no room for a longer list of exceptions.
const SIZES: u64 = 128;

/// `nimsum(f(p) for p in piles) == 0`, with an `f` that is periodic but for exceptions.
pub fn condition(context: &Context) -> Option<Term> {
    let (table, piles) = (context.problem.table, context.free());
    if context.problem.target != Target::Outcome || !context.grammar.binary || piles.len() < 3 {
        return None;
    }
    let family = context.grammar.families.iter().find(|family| family.members == piles)?;
    let mut position = context.rows.tuple(context.rows.order[0]);
    piles.iter().for_each(|&pile| position[pile] = 0);
    let mut is_lost = |sizes: [usize; 3]| {
        piles.iter().zip(sizes).for_each(|(&pile, size)| position[pile] = size as u64);
        table.get(&position) == Some(0)
    };
    // A size that balances two smaller ones stands for their nim sum, and any other for a new digit.
    let (mut values, mut digit) = (vec![0], 1i32);
    for n in 1..=table.bounds()[piles[2]].min(SIZES) as usize {
        let mut pairs = (1..n).flat_map(|b| (0..b).map(move |a| (a, b)));
        let balanced = pairs.find(|&(a, b)| is_lost([a, b, n]));
        values.push(balanced.map_or(digit, |(a, b)| values[a] ^ values[b]));
        digit = digit.checked_mul(if balanced.is_some() { 1 } else { 2 })?;
    }
    let body = Sequence { first: 0, values }.number(&Rc::new(Node::Element), &context.printer)?;
    let condition = by(Op::Equal, &fold(Op::Xor, family, &body), 0);
    context.is_answer(&condition).then_some(condition)
}
