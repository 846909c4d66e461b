//! The code that turns a run of cells into a batch: it drops what is no position, and evaluates
//! the columns on the rest.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Value};
use grundy_language::{Binary, Compare, Expr};
use grundy_search::WIDE;

use super::emitter::Emitter;
use super::runtime::{NO_POSITION, Output};
use crate::planner::MAX_TERMS;
use crate::storage::Store;

/// Writes the function that [`super::runtime::Reader`] describes. Values come from the table
/// if there is one, else from the kernel's list.
pub(super) fn emit(
    e: &mut Emitter,
    parameters: &[Value],
    max: &[u64],
    columns: &[Expr],
    positions: bool,
    table: Option<&Store>,
) {
    let &[output, corner, pattern, values, end] = parameters else { unreachable!() };
    let (index, rows) = (e.variable_at(0), e.variable_at(0));
    let [top, next, exit] = [(); 3].map(|()| e.block());
    e.enter(top);
    let (cell, row) = (e.get(index), e.get(rows));
    let more = e.ins().icmp(IntCC::UnsignedLessThan, cell, end);
    e.proceed_if(more, exit);
    let position = e.read_cell(corner, pattern, cell, max);

    let grundy = if let Some(store) = table {
        let address = e.slot(&store.cells, &position);
        let cell = e.load(store.cells.slot_bytes, address, 0);
        e.proceed_if(cell, next);
        let cell = e.bounded(cell, store.mark(), 2 * store.mark() - 1);
        e.apply(cell, Binary::Sub, store.mark())
    } else {
        let address = e.element(values, cell, 8);
        let value = e.load(8, address, 0);
        let present = e.ins().icmp_imm_s(IntCC::NotEqual, value, NO_POSITION as i64);
        e.proceed_if(present, next);
        e.bounded(value, 0, u32::MAX.into())
    };
    e.grundy = Some(grundy);

    let coordinates = e.load(8, output, offset_of!(Output, coordinates));
    let coordinates = e.element(coordinates, row, 8 * max.len() as u64);
    for (k, coordinate) in position.iter().enumerate().filter(|_| positions) {
        e.store(8, coordinate.value, coordinates, 8 * k);
    }
    let write = |e: &mut Emitter, holder: Value, offset: usize, value: Value| {
        let vector = e.load(8, holder, offset);
        let slot = e.element(vector, row, 8);
        e.store(8, value, slot, 0);
    };
    write(e, output, offset_of!(Output, values), grundy.value);

    let mut terms = 0;
    for (k, column) in columns.iter().enumerate() {
        let (result, after) = (e.variable_at(WIDE), e.block());
        e.fail = e.cold_block();
        terms += column.size();
        let number = if terms <= MAX_TERMS { e.number(column) } else { e.give_up() };
        e.expect(number, Compare::NotEqual, WIDE, e.fail);
        e.set(result, number.value);
        e.jump(after, e.fail);
        e.store(8, end, output, offset_of!(Output, gaps));
        e.enter(after);
        let (vectors, result) = (e.load(8, output, offset_of!(Output, columns)), e.get(result));
        write(e, vectors, 8 * k, result);
    }
    let row = e.ins().iadd_imm_s(row, 1);
    e.set(rows, row);

    e.enter(next);
    let following = e.ins().iadd_imm_s(cell, 1);
    e.set(index, following);
    e.jump(top, exit);
    let rows = e.get(rows);
    e.ins().return_(&[rows]);
}
