//! The cells of a table in a checkpoint.

use std::collections::BTreeMap;

use grundy_base::Result;
use grundy_checkpoint::{Reader, Writer as Output};
use grundy_search::range::trimmed;
use grundy_search::{Layout, Shape, zeroed};

use super::accumulators::Writer;
use super::{Cells, cell, dense_bytes};

pub(super) fn save(cells: &Cells, out: &mut Output) {
    out.number(matches!(cells, Cells::Dense { .. }).into());
    match cells {
        Cells::Dense { planes, .. } => out.list(planes, |out, plane| out.pages(plane)),
        Cells::Sparse(map) => out.list(map, |out, (position, &code)| {
            out.numbers(position);
            out.number(code);
        }),
        Cells::Lost(_) => unreachable!("only a `Lister` keeps these"),
    }
}

/// `is_code` says whether a number stands for an entry.
pub(super) fn load(
    writer: &Writer,
    is_code: &dyn Fn(u64) -> bool,
    input: &mut Reader,
) -> Result<Cells> {
    let Writer { rules, bounds, budget, .. } = *writer;
    if input.flag()? {
        budget.check_memory(dense_bytes(rules, bounds) as u64 / 2)?;
        let (layout, mut planes) = (Layout::new(Shape::of(rules, bounds)), Vec::new());
        for count in 1..=input.at_most(8)? {
            budget.check_memory(layout.cells.saturating_mul(count))?;
            let mut plane = zeroed(layout.cells)?;
            input.pages(&mut plane)?;
            planes.push(plane);
        }
        if writer.others.is_some() {
            let cells = (0..layout.cells as usize).map(|index| cell(&planes, index));
            input.require(cells.filter_map(|cell| cell.checked_sub(1)).all(is_code))?;
        }
        return Ok(Cells::Dense { layout, planes });
    }
    let (count, mut map) = (input.count()?, BTreeMap::new());
    budget.check_memory((count * writer.entry) as u64)?;
    for _ in 0..count {
        let (position, code) = (input.numbers()?, input.number()?);
        let fits =
            position.len() <= bounds.len() && position.iter().zip(bounds).all(|(c, b)| c <= b);
        input.require(fits && is_code(code))?;
        map.insert(trimmed(&position).into(), code);
    }
    Ok(Cells::Sparse(map))
}
