//! Lists what play reaches without finding any value, where it only leads down.
//!
//! That takes a bit for each cell below the start, in place of a hash table. Every move is seen to
//! lead to a lexicographically earlier position, so play ends.

use grundy_language::Rules;
use grundy_search::{Layout, Resources, Result, Shape};

use super::listing::{OptionList, each};

const MAX_CELLS: f64 = (1u64 << 31) as f64;

/// The positions that play reaches from `start`, in ascending form and end to end. `None` leaves
/// the question to a search: play leaves the box, a move fails, or memory is short.
pub fn descend(rules: &Rules, start: &[u64], resources: &Resources) -> Result<Option<Vec<u64>>> {
    let (shape, budget, dimension) = (Shape::of(rules, start), &resources.budget, start.len());
    let room = budget.memory() as f64 / 4.0;
    if shape.size() > MAX_CELLS || shape.size() / 8.0 + Layout::overhead(&shape) > room {
        return Ok(None);
    }
    let Ok(mut options) = OptionList::new(rules, resources) else { return Ok(None) };
    let layout = Layout::by_rows(shape);
    let mut seen = vec![0u64; layout.cells.div_ceil(64) as usize];
    let (mut met, mut position, mut done) = (start.to_vec(), start.to_vec(), 0);
    while done < met.len() {
        budget.check_time()?;
        position.copy_from_slice(&met[done..done + dimension]);
        done += dimension;
        let words = options.of(&position)?.filter(|_| (size_of_val(&*met) as f64) < room);
        let Some(words) = words else { return Ok(None) };
        for parts in each(words, dimension) {
            for part in parts.chunks_exact(dimension) {
                if !layout.shape.contains(part) || *part >= *position {
                    return Ok(None);
                }
                let index = layout.index(part);
                if seen[index / 64] >> (index % 64) & 1 == 0 {
                    seen[index / 64] |= 1 << (index % 64);
                    met.extend_from_slice(part);
                }
            }
        }
    }
    Ok(Some(met))
}
