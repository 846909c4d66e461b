//! The code that gives a run of cells their values.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{Block, InstBuilder, Value};
use grundy_language::{Binary, Compare, Part};

use super::emitter::{Emitter, Num};
use super::lookup::Entry;
use super::runtime::{Frame, NO_POSITION};
use crate::tuned::mex::{Mex, Seen};
use crate::tuned::plan::{Plan, Ray, Site, Stage, Upkeep};
use crate::tuned::storage::{Array, Store, Stores, Zeroed};

/// Everything that the code of one stage refers to.
pub(crate) struct Setting<'a> {
    pub plan: &'a Plan<'a>,
    pub stage: usize,
    pub stores: &'a Stores,
    /// The lines of each bundle of the stage.
    pub lines: &'a [Array],
    /// Stands in for a line where the conditions of its move fail.
    pub empty_line: &'a Zeroed,
    pub mex: Mex,
}

/// A line through the current position.
struct Line<'a> {
    site: &'a Site<'a>,
    upkeep: Upkeep,
    address: Value,
}

/// Where single options are marked as seen.
#[derive(Clone, Copy)]
struct Marks {
    entries: Value,
    stamp: Value,
}

impl<'a> Setting<'a> {
    fn stage(&self) -> &'a Stage<'a> {
        &self.plan.stages[self.stage]
    }

    fn store(&self, stage: usize) -> Option<&'a Store> {
        self.stores.0[stage].as_ref()
    }

    /// Under `misere` every value is marked one place up, and place 0 says that there is an option.
    fn shift(&self) -> i64 {
        self.plan.rules.is_misere().into()
    }

    /// Writes the function that [`super::runtime::Kernel`] describes.
    pub(super) fn emit(&self, e: &mut Emitter, parameters: &[Value]) {
        let &[frame, corner, pattern, start, end, forced] = parameters else { unreachable!() };
        let (index, forced, value) = (e.variable(start), e.variable(forced), e.variable_at(0));
        let [top, record, absent, next, exit] = [(); 5].map(|()| e.block());
        let (given, overflow) = (e.cold_block(), e.cold_block());
        e.enter(top);
        let cell = e.get(index);
        let more = e.ins().icmp(IntCC::UnsignedLessThan, cell, end);
        e.proceed_if(more, exit);
        let region = &self.stage().region;
        let position = e.read_cell(corner, pattern, cell, &region.swept.max);
        let lines = self.lines_through(e, &position);

        let known = e.get(forced);
        e.leave_if(known, given);
        e.demand_legal(absent);
        let mex = self.mex(e, frame, &position, &lines);
        e.expect(mex, Compare::Less, self.stage().limit as i64, overflow);
        let found = if self.shift() == 0 {
            mex.value
        } else {
            let (one, lowered) = (e.constant(1), e.ins().iadd_imm_s(mex.value, -1));
            e.ins().select(mex.value, lowered, one.value)
        };
        e.set(value, found);
        e.jump(record, given);

        let known = e.ins().iadd_imm_s(known, -1);
        e.set(value, known);
        e.set_to(forced, 0);
        e.enter(record);
        let found = e.get(value);
        self.record(e, &position, &lines, found);
        e.jump(next, absent);
        e.set_to(value, NO_POSITION as i64);

        e.enter(next);
        let (values, found) = (e.load(8, frame, offset_of!(Frame, values)), e.get(value));
        let slot = e.element(values, cell, 8);
        e.store(8, found, slot, 0);
        let following = e.ins().iadd_imm_s(cell, 1);
        e.set(index, following);
        e.jump(top, overflow);

        e.store(8, end, frame, offset_of!(Frame, overflow));
        e.jump(exit, e.fail);
        // A cell that nothing may need is left without a value.
        for (coordinate, &max) in position.iter().zip(&region.needed) {
            e.expect(*coordinate, Compare::LessEq, max as i64, absent);
        }
        e.enter(exit);
        e.ins().return_(&[cell]);
    }

    fn lines_through(&self, e: &mut Emitter, position: &[Num]) -> Vec<Line<'a>> {
        let mut lines = Vec::new();
        for (bundle, array) in self.stage().bundles.iter().zip(self.lines) {
            for (site, sources) in &bundle.users {
                let slid = e.apply(position[sources[0]], Binary::Div, -bundle.steps[0].0);
                let entries = sources.iter().zip(&bundle.steps).zip(&bundle.keys.max);
                let key = entries.map(|((&source, &(step, shift)), &max)| {
                    let travel = e.apply(slid, Binary::Mul, step);
                    let moved = e.binary(Binary::Add, position[source], travel);
                    e.apply(moved, Binary::Add, shift).within(0, max as i64)
                });
                let key: Vec<Num> = key.collect();
                let site = &self.stage().region.sites[*site];
                lines.push(Line { site, upkeep: bundle.upkeep, address: e.slot(array, &key) });
            }
        }
        lines
    }

    fn mex(&self, e: &mut Emitter, frame: Value, position: &[Num], lines: &[Line]) -> Num {
        const SEEN: usize = offset_of!(Frame, seen);
        let stamp = e.load(8, frame, SEEN + offset_of!(Seen, stamp));
        let stamp = e.ins().iadd_imm_s(stamp, 1);
        e.store(8, stamp, frame, SEEN + offset_of!(Seen, stamp));
        let marks = Marks { entries: e.load(8, frame, SEEN + offset_of!(Seen, entries)), stamp };

        for (number, site) in self.stage().region.sites.iter().enumerate() {
            e.coordinates = site.arrange(position);
            let mut users = self.stage().bundles.iter().flat_map(|bundle| &bundle.users);
            match &site.ray {
                None => e.for_each_binding(&site.case.clauses, &mut |e| self.mark(e, site, marks)),
                // A ray with no room has no options, but it may still be undefined.
                Some(ray) if !users.any(|(user, _)| *user == number) => {
                    let after = e.block();
                    ray_length(e, ray, after);
                    e.enter(after);
                }
                Some(_) => {}
            }
        }
        let chosen = e.scratch(lines.len());
        for (place, line) in lines.iter().enumerate() {
            e.coordinates = line.site.arrange(position);
            let address = self.options_on(e, line);
            e.store(8, address, chosen, 8 * place);
        }
        let (seen, count) =
            (e.ins().iadd_imm_s(frame, SEEN as i64), e.constant(lines.len() as i64));
        let mex = e.call(self.mex as *const (), &[seen, chosen, count.value]);
        e.bounded(mex, 0, i64::MAX)
    }

    /// Marks the value of the option that `site` gives under the current bindings.
    fn mark(&self, e: &mut Emitter, site: &Site, marks: Marks) {
        let (parts, no_move) = (&site.case.parts, e.block());
        let tuple = |e: &mut Emitter, part: &Part| -> Vec<Entry> {
            let entry = |value| Entry { number: e.number(value), copy_of: site.copied(value) };
            part.coordinates.iter().map(entry).collect()
        };
        let target = |part: usize| self.store(self.plan.target(self.stage, site, part));
        let mark = 1 << (8 * self.plan.cell_bytes() - 1);
        // The marks of known cells cancel in pairs; one that is left over goes into the address.
        let (sum, excess) = if parts.iter().all(|part| part.clauses.is_empty()) {
            let tuples: Vec<Vec<Entry>> = parts.iter().map(|part| tuple(e, part)).collect();
            let mut sum = e.constant(0).value;
            for (part, tuple) in tuples.iter().enumerate() {
                let cell = cell(e, target(part), tuple, no_move);
                sum = e.ins().bxor(sum, cell);
            }
            (sum, mark * (parts.len() as i64 % 2))
        } else {
            // Every value has to be evaluated, even after a part that is no position.
            let (sum, spoilt) = (e.variable_at(0), e.variable_at(0));
            for (number, part) in parts.iter().enumerate() {
                e.for_each_binding(&part.clauses, &mut |e| {
                    let (tuple, absent, after) = (tuple(e, part), e.block(), e.block());
                    let (cell, so_far) = (cell(e, target(number), &tuple, absent), e.get(sum));
                    let next = e.ins().bxor(so_far, cell);
                    e.set(sum, next);
                    e.jump(after, absent);
                    e.set_to(spoilt, 1);
                    e.enter(after);
                });
            }
            let (sum, spoilt) = (e.get(sum), e.get(spoilt));
            e.leave_if(spoilt, no_move);
            (e.ins().band_imm_s(sum, mark - 1), 0)
        };
        let entries = e.ins().iadd_imm_s(marks.entries, 4 * (self.shift() - excess));
        let entry = e.element(entries, sum, 4);
        e.store(4, marks.stamp, entry, 0);
        if self.shift() == 1 {
            e.store(4, marks.stamp, marks.entries, 0);
        }
        e.enter(no_move);
    }

    /// The address of a bitset that holds just the values of the options on `line`.
    fn options_on(&self, e: &mut Emitter, line: &Line) -> Value {
        let ray = line.site.ray.as_ref().expect("only rays have lines");
        let (chosen, after) = (e.variable_at(self.empty_line.address() as i64), e.block());
        let (length, room) = (ray_length(e, ray, after), room(e, ray));
        let complete = e.compare(Compare::GreaterEq, length, room);
        let cramped = e.not(room);
        let fine = e.binary(Binary::BitOr, complete, cramped);
        e.expect(fine, Compare::NotEqual, 0, e.fail);
        if line.upkeep == Upkeep::CatchUp {
            self.catch_up(e, ray, line.address, room);
        }
        e.set(chosen, line.address);
        e.enter(after);
        e.get(chosen)
    }

    /// Makes a line hold the `room` cells from its far end on.
    fn catch_up(&self, e: &mut Emitter, ray: &Ray, line: Value, room: Num) {
        let words = self.stage().line_bytes() as i64 / 8;
        let counter = e.ins().iadd_imm_s(line, 8 * (words - 1));
        let held = |e: &mut Emitter| {
            let held = e.load(8, counter, 0);
            e.bounded(held, 0, u32::MAX.into())
        };
        let before = held(e);
        let too_many = e.compare(Compare::Greater, before, room);
        e.when(too_many, |e| {
            let (zero, last) = (e.constant(0), e.constant(words - 1));
            e.repeat(zero, last, |e, word| {
                let address = e.element(line, word.value, 8);
                e.store(8, zero.value, address, 0);
            });
        });
        let (first, last) = (held(e), e.apply(room, Binary::Sub, 1));
        e.repeat(first, last, |e, from_far| {
            let steps = e.binary(Binary::Sub, last, from_far);
            let tuple = (0..ray.offset.len()).map(|index| {
                let near = e.apply(e.coordinates[index], Binary::Add, ray.offset[index]);
                let travel = e.apply(steps, Binary::Mul, ray.direction[index]);
                e.binary(Binary::Add, near, travel).into()
            });
            let tuple: Vec<Entry> = tuple.collect();
            let (absent, store) = (e.block(), self.store(self.stage));
            let cell = cell(e, store, &tuple, absent);
            let value = e.ins().iadd_imm_s(cell, -store.map_or(0, Store::mark));
            self.add_to_line(e, line, value);
            e.enter(absent);
            let count = e.ins().iadd_imm_s(from_far.value, 1);
            e.store(8, count, counter, 0);
        });
    }

    fn add_to_line(&self, e: &mut Emitter, line: Value, value: Value) {
        let place = e.ins().iadd_imm_s(value, self.shift());
        let (one, word) = (e.constant(1), e.ins().ushr_imm_s(place, 6));
        let bits = [(e.element(line, word, 8), e.ins().ishl(one.value, place)), (line, one.value)];
        for &(address, bit) in &bits[..1 + self.shift() as usize] {
            let old = e.load(8, address, 0);
            let new = e.ins().bor(old, bit);
            e.store(8, new, address, 0);
        }
    }

    fn record(&self, e: &mut Emitter, position: &[Num], lines: &[Line], value: Value) {
        for line in lines.iter().filter(|line| line.upkeep == Upkeep::Running) {
            self.add_to_line(e, line.address, value);
        }
        let Some(store) = self.store(self.stage) else { return };
        let mut arrangements = vec![position.to_vec()];
        for group in self.plan.rules.groups.iter().filter(|_| store.mirrored) {
            for (k, &member) in group.members.iter().enumerate() {
                let so_far = arrangements.clone();
                for &earlier in &group.members[..k] {
                    arrangements.extend(so_far.iter().cloned().map(|mut tuple| {
                        tuple.swap(earlier, member);
                        tuple
                    }));
                }
            }
        }
        let cell = e.ins().iadd_imm_s(value, store.mark());
        for tuple in &arrangements {
            let address = e.slot(&store.cells, tuple);
            e.store(store.cells.slot_bytes, cell, address, 0);
        }
    }
}

/// The cell of a tuple. Without a table, only a tuple that is no position can be dealt with.
fn cell(e: &mut Emitter, store: Option<&Store>, tuple: &[Entry], absent: Block) -> Value {
    if let Some(store) = store {
        return e.look_up(store, tuple, absent).value;
    }
    e.demand_position(tuple, absent);
    e.give_up().value
}

/// How many values the binder of a ray takes; negative for none. Jumps to `barred` if a condition
/// of the move fails.
fn ray_length(e: &mut Emitter, ray: &Ray, barred: Block) -> Num {
    // The range comes first, as it does in most rules: evaluating too much can only fail safely.
    let (first, last) = e.range(ray.low, ray.high);
    for guard in &ray.guards {
        e.demand(guard, barred);
    }
    let span = e.binary(Binary::Sub, last, first);
    e.apply(span, Binary::Add, 1)
}

/// [`Ray::room`] at the current coordinates.
fn room(e: &mut Emitter, ray: &Ray) -> Num {
    let (zero, mut room) = (e.constant(0), e.constant(i64::MAX));
    for (index, step) in ray.falling() {
        let beyond = e.apply(e.coordinates[index], Binary::Add, ray.offset[index] + step);
        let beyond = e.max(beyond, zero);
        let fits = e.apply(beyond, Binary::Div, step);
        room = e.min(room, fits);
    }
    room
}

impl Emitter<'_> {
    /// Makes cell `index` of a pattern the current coordinates, which are at most `max`.
    pub fn read_cell(
        &mut self,
        corner: Value,
        pattern: Value,
        index: Value,
        max: &[u64],
    ) -> Vec<Num> {
        let offsets = self.element(pattern, index, 4 * max.len() as u64);
        let coordinate = |(k, &max): (usize, &u64)| {
            let (base, offset) = (self.load(8, corner, 8 * k), self.load(4, offsets, 4 * k));
            let sum = self.ins().iadd(base, offset);
            self.bounded(sum, 0, max as i64)
        };
        self.coordinates = max.iter().enumerate().map(coordinate).collect();
        self.coordinates.clone()
    }
}
