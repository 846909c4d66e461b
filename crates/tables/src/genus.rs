//! Conway's genus of sums and of the positions of a range.

use grundy_base::{Int, Result};
use grundy_language::Rules;
use grundy_search::exact;
use grundy_search::range::Range;

use crate::selector::{Genus, Settings, genus_analysis};
use crate::value::positions;

/// About what a position and its genus take, here and in the caller's copy, beside the coordinates.
const BYTES_PER_ROW: usize = 256;

/// The parts of a sum in ascending form, and its genus.
pub fn genus(
    rules: &Rules,
    parts: &[Vec<Int>],
    settings: &Settings,
) -> Result<(Vec<Vec<Int>>, Genus)> {
    let parts = positions(rules, parts, settings)?;
    let genus = genus_analysis(rules, settings)?.genus(&parts.concat(), 0)?;
    Ok((parts, genus))
}

/// Every position of the range with its genus, in lexicographic order.
pub fn genera(rules: &Rules, range: &Range, settings: &Settings) -> Result<Vec<(Vec<Int>, Genus)>> {
    let (mut analysis, mut rows) = (genus_analysis(rules, settings)?, Vec::new());
    range.for_each(rules, &settings.budget, |tuple| {
        let position = exact(tuple);
        let kept = rows.len() * (BYTES_PER_ROW + size_of_val(&*position));
        let genus = analysis.genus(&position, kept)?;
        rows.push((position, genus));
        settings.budget.progress(rows.len() as u64, None);
        Ok(())
    })?;
    Ok(rows)
}
