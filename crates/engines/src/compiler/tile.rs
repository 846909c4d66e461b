//! The code that looks up the single options of a whole tile, for a sweep in lanes.

use cranelift_codegen::ir::{InstBuilder, Value};
use grundy_language::Binary;

use super::Setting;
use super::emitter::{Emitter, Num};
use crate::planner::Site;

/// Where the cells of a cube lie in an array of 16-bit numbers.
pub(crate) struct TileLayout {
    pub side: usize,
    /// No corner is below this one.
    pub least: [u64; 3],
    /// A sum of a term for x, and of multiples of y and z.
    pub place: fn(usize, usize, usize) -> usize,
    pub cells: usize,
    /// Stands where a move is not allowed.
    pub none: u16,
}

/// Writes the function that [`super::runtime::Singles`] describes.
pub(super) fn emit(
    e: &mut Emitter,
    parameters: &[Value],
    (setting, sites): (&Setting, &[&Site]),
    TileLayout { side, least, place, cells, none }: TileLayout,
) {
    let &[corner, out] = parameters else { unreachable!() };
    let max = &setting.stage().region.swept.max;
    let corner = [0, 1, 2].map(|k| {
        let value = e.load(8, corner, 8 * k);
        e.bounded(value, least[k] as i64, (max[k] + 1) as i64 - side as i64)
    });
    let starts = Vec::from_iter((0..side).map(|x| 2 * place(x, 0, 0) as i64));
    let table = e.address(starts.as_ptr().expose_provenance());
    e.data.push(starts);
    let (first, last) = (e.constant(0), e.constant(side as i64 - 1));
    for (number, site) in sites.iter().enumerate() {
        let row = |e: &mut Emitter, x: Num, y: Num| {
            let entry = e.element(table, x.value, 8);
            let start = e.load(8, entry, 0);
            let start = e.ins().iadd(out, start);
            let start = e.element(start, y.value, 2 * place(0, 1, 0) as u64);
            let [x, y] = [(0, x), (1, y)].map(|(k, step)| e.binary(Binary::Add, corner[k], step));
            for step in 0..side {
                // Unrolled, but the table is to be read along it.
                let z = Num { depth: e.depth + 1, ..e.apply(corner[2], Binary::Add, step as i64) };
                e.coordinates = site.arrange(&[x, y, z]);
                let single = e.variable_at(none.into());
                setting.for_each_option(e, site, &site.case.clauses, &mut |e, value, excess| {
                    let value = e.ins().iadd_imm_s(value, -excess);
                    e.set(single, value);
                });
                let value = e.get(single);
                e.store(2, value, start, 2 * (number * cells + place(0, 0, step)));
            }
        };
        e.repeat(first, last, |e, x| e.repeat(first, last, |e, y| row(e, x, y)));
    }
    let done = e.constant(1);
    e.ins().return_(&[done.value]);
    e.builder.switch_to_block(e.fail);
    let failed = e.constant(0);
    e.ins().return_(&[failed.value]);
}
