//! The code that looks for a P-position among the options of one cell, for the engine for outcomes.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{Block, Endianness, InstBuilder, MemFlagsData, Value};
use grundy_language::Compare;
use grundy_search::Axis;

use super::emitter::{Emitter, Num};
use super::runtime::Probed;
use crate::planner::Site;
use crate::storage::OutcomeStore;

/// What a probe of the cells up to `max` looks up, and where.
pub(crate) struct Lookups<'a> {
    pub max: &'a [u64],
    /// None of them splits. Each has the finished face that it leads to, if there is one.
    pub sites: Vec<(&'a Site<'a>, Option<&'a OutcomeStore>)>,
    /// Knows the cells that come before the one at hand.
    pub own: Option<&'a OutcomeStore>,
}

impl Lookups<'_> {
    /// The bytes of all stores that are read.
    pub(super) fn bytes(&self) -> usize {
        let faces = self.sites.iter().filter_map(|&(_, face)| face);
        faces.chain(self.own).map(OutcomeStore::end).max().unwrap_or(0)
    }
}

/// Writes the function that [`super::runtime::Probe`] describes.
pub(super) fn emit(e: &mut Emitter, parameters: &[Value], lookups: &Lookups) {
    let &[cell, bytes] = parameters else { unreachable!() };
    let (absent, won, verdict) = (e.block(), e.block(), e.variable_at(Probed::Lost as i64));
    let coordinate = |(k, &max): (usize, &u64)| {
        let value = e.load(8, cell, 8 * k);
        e.bounded(value, 0, max as i64)
    };
    let position: Vec<Num> = lookups.max.iter().enumerate().map(coordinate).collect();
    e.coordinates.clone_from(&position);
    e.demand_legal(absent);
    for &(site, face) in &lookups.sites {
        e.coordinates = site.arrange(&position);
        e.for_each_binding(&site.case.clauses, &mut |e| {
            let (next, missed) = (e.block(), e.cold_block());
            let mut tuple = e.tuple(site, &site.case.parts[0]);
            e.demand_natural_position(&mut tuple, next);
            let option = e.ascending(&tuple);
            if let Some(store) = face.or(lookups.own) {
                if face.is_none() {
                    demand_earlier(e, &option, &position, missed);
                }
                let is_lost = look_up(e, store, bytes, &option, missed);
                e.leave_if(is_lost, won);
                e.jump(next, missed);
            } else {
                e.enter(missed);
            }
            // A later option may yet show a win.
            e.set_to(verdict, Probed::Missed as i64);
            e.enter(next);
        });
    }
    let verdict = e.get(verdict);
    e.ins().return_(&[verdict]);
    for (block, answer) in
        [(won, Probed::Won), (absent, Probed::NoPosition), (e.fail, Probed::Failed)]
    {
        e.builder.switch_to_block(block);
        let answer = e.constant(answer as i64);
        e.ins().return_(&[answer.value]);
    }
}

/// Goes on if `option` is lexicographically before `position`, and in a row of no greater height.
fn demand_earlier(e: &mut Emitter, option: &[Num], position: &[Num], otherwise: Block) {
    let (earlier, height) = (e.block(), position.len() - 2);
    let is_below = e.compare(Compare::LessEq, option[height], position[height]);
    e.expect(is_below, Compare::NotEqual, 0, otherwise);
    for (&ours, &theirs) in option.iter().zip(position) {
        let less = e.compare(Compare::Less, ours, theirs);
        e.leave_if(less.value, earlier);
        let equal = e.compare(Compare::Equal, ours, theirs);
        e.proceed_if(equal.value, otherwise);
    }
    e.jump(otherwise, earlier);
}

/// Not 0 if `store` has a position in ascending form as a P-position.
fn look_up(
    e: &mut Emitter,
    store: &OutcomeStore,
    bytes: Value,
    option: &[Num],
    outside: Block,
) -> Value {
    for (&coordinate, &max) in option.iter().zip(&store.max) {
        e.expect(coordinate, Compare::LessEq, max as i64, outside);
    }
    let mut index = e.constant(0).value;
    for (coordinate, axis) in option.iter().zip(&store.layout.axes) {
        index = match axis {
            // Every axis adds 0 for 0.
            _ if coordinate.constant() == Some(0) => index,
            Axis::Stride(stride) => e.element(index, coordinate.value, *stride),
            Axis::Table(table) => {
                let table = e.address(table.as_ptr().expose_provenance());
                let entry = e.element(table, coordinate.value, 8);
                let rank = e.load(8, entry, 0);
                e.ins().iadd(index, rank)
            }
        };
    }
    let start = e.ins().iadd_imm_s(bytes, store.start as i64);
    let flags = MemFlagsData::trusted().with_endianness(Endianness::Little);
    if store.by_rows {
        let address = e.element(start, index, 4);
        let entry = e.ins().uload32(flags, address, 0);
        let wanted = e.ins().iadd_imm_s(option[option.len() - 1].value, 1);
        return e.ins().icmp(IntCC::Equal, entry, wanted);
    }
    let [three, seven, one] = [3, 7, 1].map(|number| e.constant(number).value);
    let (byte, bit) = (e.ins().ushr(index, three), e.ins().band(index, seven));
    let address = e.ins().iadd(start, byte);
    let byte = e.ins().uload8(I64, flags, address, 0);
    let shifted = e.ins().ushr(byte, bit);
    e.ins().band(shifted, one)
}
