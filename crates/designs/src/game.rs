//! The game of a Steiner system S(t, t + 1, v), from Y. Irie, Combinatorial Game Distributions of
//! Steiner Systems, arXiv:2001.00415. It is Welter's game, confined to the blocks and the sets that
//! have a move to a block.

use std::collections::{BTreeMap, HashSet};

use grundy_base::{Budget, Error, Int, Result};
use grundy_language::MAX_FILE_BYTES;

use crate::{Design, automorphisms, balance};

/// A set of points, for counting.
type Set = u16;
const MAX_SYSTEMS: u64 = 10_000_000;

fn require_steiner(design: &Design, budget: &Budget) -> Result<()> {
    let (found, k, v) = (balance(design, budget)?, design.block_size(), design.points());
    let what = match (found.flaw, found.strength) {
        (None, t) if t + 1 == k => return Ok(()),
        (None, t) => format!("an S({t}, {k}, {v})"),
        (Some(_), _) => "no Steiner system".to_owned(),
    };
    Err(Error::input(format!(
        "a game needs a Steiner system S(t, t + 1, v), and these blocks are {what}"
    )))
}

/// The rules of the game. They hold nothing of the input but numbers.
pub fn rule_file(design: &Design, budget: &Budget) -> Result<String> {
    require_steiner(design, budget)?;
    let (k, v) = (design.block_size(), design.points());
    let (t, last) = (k - 1, v - 1);
    let mut text = format!(
        "\
# Y. Irie, Combinatorial Game Distributions of Steiner Systems, arXiv:2001.00415.
# The points of the system, in ascending order, are the squares 0 to {last}.
game The game of a Steiner system S({t}, {k}, {v})

position coin[{k}]
distinct coin

# A set of squares is written as the sum of 2 ** square.
def occupied = sum(1 << c for c in coin)
def blocks = [
"
    );
    for (index, block) in design.blocks.iter().enumerate() {
        let sum: Int = block.iter().map(|&point| Int::ONE << point).sum();
        let comma = if index + 1 < design.blocks.len() { "," } else { "" };
        let points: Vec<String> = block.iter().map(usize::to_string).collect();
        text += &format!("    {sum}{comma}  # {}\n", points.join(" "));
        if text.len() > MAX_FILE_BYTES {
            return Err(Error::limit("the game would pass the limit of 1 MiB for a rule file"));
        }
    }
    text += &format!(
        "\
]

legal max(coin) <= {last}
# A block, or one move from a block. A coin that lands on another leaves too few binary ones.
legal any(occupied - (1 << c) + (1 << s) in blocks for c in coin, s <= c)

move slide: coin[0] -> s for s < coin[0]

claim blocks_are_P: P iff occupied in blocks
"
    );
    Ok(text)
}

/// Each number of positions, ascending, with the number of distinct relabellings of the system
/// whose game has that many.
pub fn distribution(design: &Design, budget: &Budget) -> Result<Vec<(u64, u64)>> {
    require_steiner(design, budget)?;
    let (v, systems) = (design.points(), count_systems(design, budget)?);
    budget.check_memory(systems * 2 * (56 + 2 * design.blocks.len() as u64))?;

    // A transposition and a full cycle generate all permutations.
    let swap = |set: Set| set & !3 | (set & 1) << 1 | set >> 1 & 1;
    let turn = |set: Set| set >> 1 | (set & 1) << (v - 1);
    let as_set = |block: &Vec<usize>| block.iter().map(|&point| 1 << point).sum();
    let mut first: Box<[Set]> = design.blocks.iter().map(as_set).collect();
    first.sort_unstable();
    let mut seen = HashSet::with_capacity(systems as usize);
    seen.insert(first.clone());
    let (mut waiting, mut rows) = (vec![first], BTreeMap::new());
    let (mut marks, mut done) = (vec![0; 1 << v], 0);
    while let Some(blocks) = waiting.pop() {
        budget.check_time()?;
        done += 1;
        budget.progress(done, Some(systems));
        *rows.entry(count_positions(&blocks, v, &mut marks, done)).or_insert(0) += 1;
        for relabel in [&swap as &dyn Fn(Set) -> Set, &turn] {
            let mut image: Box<[Set]> = blocks.iter().map(|&block| relabel(block)).collect();
            image.sort_unstable();
            if seen.insert(image.clone()) {
                waiting.push(image);
            }
        }
    }
    Ok(rows.into_iter().collect())
}

/// The number of distinct relabellings, if it is within the limits.
fn count_systems(design: &Design, budget: &Budget) -> Result<u64> {
    let refuse = |why| Error::limit(format!("the distribution is too large to count: {why}"));
    let (v, most) = (design.points(), Set::BITS as usize);
    if v > most {
        return Err(refuse(format!("there are {v} points, and the limit is {most}")));
    }
    let systems = (1..=v).map(Int::from).product::<Int>() / automorphisms(design, budget)?.order;
    u64::try_from(&systems).ok().filter(|&systems| systems <= MAX_SYSTEMS).ok_or_else(|| {
        refuse(format!("there are {systems} relabellings, and the limit is {MAX_SYSTEMS}"))
    })
}

/// Sets each position's entry of `marks` to `mark`, which must be new.
fn count_positions(blocks: &[Set], v: usize, marks: &mut [u64], mark: u64) -> u64 {
    let mut positions = blocks.len() as u64;
    for &block in blocks {
        for to in (0..v).filter(|to| block >> to & 1 == 1) {
            // No such set is a block, since it shares t points with one.
            for from in (to + 1..v).filter(|from| block >> from & 1 == 0) {
                let entry = &mut marks[usize::from(block ^ 1 << to ^ 1 << from)];
                positions += u64::from(*entry != mark);
                *entry = mark;
            }
        }
    }
    positions
}
