//! Tells early that a search cannot fit.
//!
//! A search keeps every position that play reaches. Where positions have many options, it can take
//! hours to fill its memory. Breadth first, many options are new, and counting them takes moments.
//! The count is never too high, so no search is refused that would have fitted.

use std::collections::VecDeque;

use grundy_base::{Error, Int, Result};
use grundy_language::Rules;
use grundy_search::Resources;

use super::listing::{OptionList, each};

/// With fewer options for each position, the search itself soon meets the limit.
const LEAST_OPTIONS: usize = 16;
/// The survey gives up once fewer than one option in so many is new, after a first look.
const LEAST_YIELD: usize = 24;
const FIRST_LOOK: usize = 1 << 20;
const MAX_POSITIONS: u64 = 1 << 32;

/// Fails if play from `start`, in ascending form, is seen to reach more positions than fit in memory
/// at `bytes` each.
pub fn survey(rules: &Rules, start: &[Int], bytes: usize, resources: &Resources) -> Result<()> {
    let (budget, dimension) = (&resources.budget, rules.dimension());
    let room = (budget.memory() / bytes as u64).min(MAX_POSITIONS) as usize;
    let start: Option<Vec<u64>> = start.iter().map(|n| u64::try_from(n).ok()).collect();
    let Some(mut position) = start else { return Ok(()) };
    // Play that keeps growing is an error of another kind, and is left to the search.
    let sum = |tuple: &[u64]| tuple.iter().fold(0, |sum: u64, &n| sum.saturating_add(n));
    let most = sum(&position);
    let tuples: f64 = (1..=dimension).map(|k| most as f64 / k as f64 + 1.0).product();
    let list = (tuples > room as f64).then(|| OptionList::new(rules, resources));
    let Some(Ok(mut list)) = list else { return Ok(()) };

    // Eight bits for each position that fits. Positions that share a bit count once.
    let mut seen = vec![0u8; room + 1];
    let mut waiting = VecDeque::from(position.clone());
    let (mut met, mut options, mut visited) = (0usize, 0, 0);
    while !waiting.is_empty()
        && options >= visited * LEAST_OPTIONS
        && options <= FIRST_LOOK + met * LEAST_YIELD
    {
        budget.check_time()?;
        position.iter_mut().zip(waiting.drain(..dimension)).for_each(|(slot, n)| *slot = n);
        let Some(words) = list.of(&position)? else { break };
        let parts = each(words, dimension).flat_map(|parts| parts.chunks_exact(dimension));
        parts.filter(|part| sum(part) <= most).for_each(|part| {
            let bit = place(part, 8 * seen.len());
            let is_new = seen[bit / 8] >> (bit % 8) & 1 == 0;
            seen[bit / 8] |= 1 << (bit % 8);
            (met, options) = (met + usize::from(is_new), options + 1);
            if is_new && waiting.len() < room / 8 {
                waiting.extend(part);
            }
        });
        visited += 1;
        if met.saturating_mul(bytes) as u64 > budget.memory() {
            let limit = budget.memory_limit();
            let error = Error::limit(format!("the search would pass the memory limit of {limit}"));
            let reason = format!("play reaches at least {met} positions, and a search keeps each");
            return Err(budget.short_of_memory(error.hint(reason)));
        }
    }
    Ok(())
}

/// A hash below `places`. The tuples of a small cube get neighbouring places, so that those along a
/// ray mostly share a line of the cache.
#[inline]
fn place(tuple: &[u64], places: usize) -> usize {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let side = 9 / tuple.len();
    let mix = |hash: u64, &n: &u64| (hash.rotate_left(29) ^ n >> side).wrapping_mul(ODD);
    let cube = (u128::from(tuple.iter().fold(1, mix)) * places as u128) >> 64;
    let within = tuple.iter().fold(0, |within, &n| within << side | n & ((1 << side) - 1));
    let place = cube as usize + within as usize;
    if place < places { place } else { place % places }
}
