//! Sets that are told apart by a count: of the piles, or the pairs of piles, that meet a condition.
//! The condition is one comparison or two, and treats the piles of a pair alike.

use std::sync::Arc;

use grundy_base::Result;
use hashbrown::HashSet;

use crate::bank::{Bank, Entry};
use crate::context::Context;
use crate::lanes::{self, Lanes, WIDTH};
use crate::rows::Row;
use crate::term::{Family, Node, Op, Term, Unary, among, binary, by, coordinate, unary};

/// The blocks of the sample. The first half of each is inside the set, and the second outside.
const BLOCKS: usize = 12;
const INSIDE: u64 = u64::MAX >> (WIDTH / 2);

/// Six piles have fifteen pairs.
const MOST_PILES: usize = 6;

/// So many counts that fit the sample are tried on all rows.
const TRIES: usize = 12;

struct Comparison {
    term: Term,
    cost: usize,
    /// For each block and each pile or pair, a bit for each row.
    truths: Vec<u64>,
}

/// A condition on a count that holds inside and fails outside.
pub fn separate(
    context: &Context,
    inside: &[Row],
    outside: &[Row],
    scale: usize,
) -> Result<Option<Term>> {
    let half = |rows: &[Row], block: usize| {
        Vec::from_iter(rows.iter().cycle().skip(block * WIDTH / 2).take(WIDTH / 2).copied())
    };
    let block =
        |number| context.rows.block(&[half(inside, number), half(outside, number)].concat());
    let blocks = Vec::from_iter((0..BLOCKS).map(block));
    let families = context.grammar.families.iter();
    for family in families.filter(|family| (3..=MOST_PILES).contains(&family.members.len())) {
        for size in [1, 2] {
            let blocks = blocks.iter().flat_map(|block| family.subsets_in_front(size, block));
            let blocks = Vec::from_iter(blocks);
            let comparisons = comparisons(context, family, size, &blocks, 100 + 5 * scale)?;
            context.spend(10 * comparisons.len().pow(2))?;
            let both = (0..comparisons.len()).flat_map(|b| (0..=b).rev().map(move |a| (a, b)));
            let both = both.map(|(a, b)| (&comparisons[a], &comparisons[b]));
            let found = both.filter(|(a, b)| count_decides(a, b)).take(TRIES).find_map(|(a, b)| {
                let is_one = a.term == b.term;
                let body = if is_one { a.term.clone() } else { binary(Op::And, &a.term, &b.term) };
                let count = Arc::new(Node::Count(family.clone(), size, body));
                let condition = where_taken(context, &count, inside);
                let holds = context.rows.evaluate(&condition, outside).any(|at| at.1 != 0);
                (!holds).then_some(condition)
            });
            if found.is_some() {
                return Ok(found);
            }
        }
    }
    Ok(None)
}

/// Short terms in the first `size` members, compared with the constants: the cheapest first.
fn comparisons(
    context: &Context,
    family: &Family,
    size: usize,
    blocks: &[Vec<Lanes>],
    terms: usize,
) -> Result<Vec<Comparison>> {
    let (a, b) = (coordinate(family.members[0]), coordinate(family.members[1]));
    let mut leaves = vec![(2, a.clone())];
    if size == 2 {
        let ops = [Op::Min, Op::Max, Op::Add, Op::BitAnd, Op::Xor, Op::BitOr];
        let ops = &ops[..if context.grammar.binary { 6 } else { 3 }];
        leaves = ops.iter().map(|&op| (2, binary(op, &a, &b))).collect();
        leaves.push((2, unary(Unary::Abs, &binary(Op::Sub, &a, &b))));
    }
    // A late subset has the larger piles, on which fewer terms agree by chance.
    let bank = Bank::grow_from(context, &leaves, &blocks[blocks.len() - 1], terms)?;
    let of_term = |entry: &Entry| {
        let mut comparisons = Vec::new();
        let term = bank.term(entry);
        let values = Vec::from_iter(blocks.iter().map(|block| term.at(block)));
        for k in [0, 1].iter().chain(&context.grammar.constants) {
            let is_written = *k == 0 || context.grammar.written.contains(k);
            for op in [Op::Equal, Op::AtLeast, Op::AtMost, Op::Less, Op::NotEqual] {
                let word =
                    |values: &Lanes| lanes::as_bits(&lanes::binary(op, values, &[*k; WIDTH]));
                let (term, truths) = (by(op, &term, *k), values.iter().map(word).collect());
                let cost = entry.cost + usize::from(!is_written);
                comparisons.push(Comparison { term, cost, truths });
            }
        }
        comparisons
    };
    let each = context.problem.crew.map(&bank.entries, &of_term);
    let (mut comparisons, mut seen) = (Vec::from_iter(each.into_iter().flatten()), HashSet::new());
    context.spend(3 * WIDTH * blocks.len() * comparisons.len())?;
    comparisons.sort_by_key(|comparison| comparison.cost);
    comparisons.retain(|comparison| seen.insert(comparison.truths.clone()));
    Ok(comparisons)
}

/// Whether no number of subsets that meet both occurs inside and outside.
fn count_decides(a: &Comparison, b: &Comparison) -> bool {
    let subsets = a.truths.len() / BLOCKS;
    let (mut inside, mut outside) = (0u32, 0u32);
    a.truths.chunks(subsets).zip(b.truths.chunks(subsets)).all(|(a, b)| {
        // The rows with each count so far.
        let mut with = [0; MOST_PILES * (MOST_PILES - 1) / 2 + 1];
        with[0] = u64::MAX;
        for subset in 0..subsets {
            let meets = a[subset] & b[subset];
            for count in (0..=subset).rev() {
                with[count + 1] |= with[count] & meets;
                with[count] &= !meets;
            }
        }
        for (count, rows) in with[..=subsets].iter().enumerate() {
            inside |= u32::from(rows & INSIDE != 0) << count;
            outside |= u32::from(rows & !INSIDE != 0) << count;
        }
        inside & outside == 0
    })
}

/// That the count is one of those that it has at the rows.
fn where_taken(context: &Context, count: &Term, rows: &[Row]) -> Term {
    let mut taken = Vec::from_iter(context.rows.evaluate(count, rows).map(|at| at.1));
    taken.sort_unstable();
    taken.dedup();
    among(count, &taken, true)
}
