//! Code for one position at a time, which needs no table: its options, and the columns at it.

use cranelift_codegen::ir::{InstBuilder, Value};
use cranelift_frontend::Variable;
use grundy_language::{Binary, Case, Compare, Expr};
use grundy_search::WIDE;

use super::asker::MAX_NUMBER;
use super::emitter::{Emitter, Num};
use super::lookup::Entry;
use crate::planner::Site;

/// What the code for options returns in place of a result.
const FAILED: i64 = -1;
pub(super) const NO_ROOM: i64 = -2;

/// Writes the function that [`super::runtime::Options`] describes.
pub(super) fn options(
    e: &mut Emitter,
    parameters: &[Value],
    length: usize,
    sites: Option<&[Site]>,
) {
    let &[position, chosen, out, room] = parameters else { unreachable!() };
    let max = |k: usize| if k < length { MAX_NUMBER as i64 } else { 0 };
    e.coordinates = e.read_tuple(position, 0, max);
    let (chosen, room) = (e.bounded(chosen, -1, i64::MAX), e.bounded(room, 0, MAX_NUMBER as i64));
    let (end, full) = (e.variable_at(0), e.cold_block());
    // Takes so many words at the end of the output, and gives their address.
    let take = |e: &mut Emitter, words: usize| {
        let first = current(e, end);
        let next = e.apply(first, Binary::Add, words as i64);
        let fits = e.compare(Compare::LessEq, next, room);
        e.proceed_if(fits.value, full);
        e.set(end, next.value);
        e.element(out, first.value, 8)
    };
    let list = |e: &mut Emitter, case: &Case, site: Option<&Site>| {
        e.for_each_binding(&case.clauses, &mut |e| match case.single() {
            Some(values) => one_part(e, values, site, &take),
            None => option(e, case, end, &take),
        });
    };
    let (rules, position) = (e.rules, e.coordinates.clone());
    if let Some(sites) = sites {
        for site in sites {
            e.coordinates = site.arrange(&position);
            list(e, site.case, Some(site));
        }
    } else {
        for (index, case) in (0..).zip(rules.moves.iter().flat_map(|family| &family.cases)) {
            let after = e.block();
            e.expect(chosen, Compare::Equal, index, after);
            list(e, case, None);
            e.enter(after);
        }
    }
    let words = e.get(end);
    e.ins().return_(&[words]);
    for (block, result) in [(full, NO_ROOM), (e.fail, FAILED)] {
        e.builder.switch_to_block(block);
        let result = e.constant(result);
        e.ins().return_(&[result.value]);
    }
}

fn current(e: &mut Emitter, counter: Variable) -> Num {
    let value = e.get(counter);
    e.bounded(value, 0, MAX_NUMBER as i64)
}

fn one_part(
    e: &mut Emitter,
    values: &[Expr],
    site: Option<&Site>,
    take: &dyn Fn(&mut Emitter, usize) -> Value,
) {
    let entry =
        |value| Entry { number: e.number(value), copy_of: site.and_then(|s| s.copied(value)) };
    let tuple = Vec::from_iter(values.iter().map(entry));
    let no_move = e.block();
    e.demand_position(&tuple, no_move);
    let (head, one) = (take(e, 1 + values.len()), e.constant(1));
    e.store(8, one.value, head, 0);
    let address = e.ins().iadd_imm_s(head, 8);
    e.write_ascending(&tuple, address);
    e.enter(no_move);
}

/// As in the plain evaluator, every part is worked out before any is tried as a position.
fn option(
    e: &mut Emitter,
    case: &Case,
    end: Variable,
    take: &dyn Fn(&mut Emitter, usize) -> Value,
) {
    let (dimension, start) = (e.rules.dimension(), e.get(end));
    let (head, parts) = (take(e, 1), e.variable_at(0));
    for part in &case.parts {
        e.for_each_binding(&part.clauses, &mut |e| {
            let address = take(e, dimension);
            for (k, coordinate) in part.coordinates.iter().enumerate() {
                let number = e.number(coordinate);
                e.store(8, number.value, address, 8 * k);
            }
            let so_far = current(e, parts);
            let next = e.apply(so_far, Binary::Add, 1);
            e.set(parts, next.value);
        });
    }
    let (no_move, after, count) = (e.block(), e.block(), current(e, parts));
    e.store(8, count.value, head, 0);
    let (first, last) = (e.constant(0), e.apply(count, Binary::Sub, 1));
    e.repeat(first, last, |e, part| {
        let address = e.element(head, part.value, 8 * dimension as u64);
        let address = e.ins().iadd_imm_s(address, 8);
        let tuple = e.read_tuple(address, i64::MIN, |_| i64::MAX);
        let tuple: Vec<Entry> = tuple.into_iter().map(Entry::from).collect();
        e.demand_position(&tuple, no_move);
        if !e.rules.groups.is_empty() {
            e.write_ascending(&tuple, address);
        }
    });
    e.jump(after, no_move);
    e.set(end, start);
    e.enter(after);
}

/// Writes the function that [`super::runtime::Columns`] describes.
pub(super) fn columns(e: &mut Emitter, parameters: &[Value], columns: &[Expr], max: &[u64]) {
    let &[position, grundy, entries, asker] = parameters else { unreachable!() };
    e.coordinates = e.read_tuple(position, 0, |k| max[k] as i64);
    (e.grundy, e.asker) = (Some(e.bounded(grundy, 0, MAX_NUMBER as i64)), Some(asker));
    for (k, column) in columns.iter().enumerate() {
        let (entry, after) = (e.load(8, entries, 8 * k), e.block());
        let entry = e.bounded(entry, i64::MIN, i64::MAX);
        e.expect(entry, Compare::Equal, WIDE, after);
        e.fail = e.cold_block();
        let number = e.number(column);
        e.store(8, number.value, entries, 8 * k);
        e.jump(after, e.fail);
        e.enter(after);
    }
    e.ins().return_(&[grundy]);
}

impl Emitter<'_> {
    fn read_tuple(&mut self, address: Value, low: i64, high: impl Fn(usize) -> i64) -> Vec<Num> {
        let dimension = self.rules.dimension();
        let read = |k: usize| {
            let value = self.load(8, address, 8 * k);
            self.bounded(value, low, high(k))
        };
        (0..dimension).map(read).collect()
    }

    fn write_ascending(&mut self, tuple: &[Entry], address: Value) {
        for (k, coordinate) in self.ascending(tuple).into_iter().enumerate() {
            self.store(8, coordinate.value, address, 8 * k);
        }
    }
}
