//! The code that gives a run of cells their values.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{Block, InstBuilder, Value};
use grundy_language::{Binary, Compare, Part};

use super::emitter::{Emitter, Num};
use super::lookup::Entry;
use super::mex::{Marks, Options, Spot};
use super::runtime::{Frame, NO_POSITION};
use super::skip::Skip;
use crate::planner::{Plan, Ray, Site, Stage, Upkeep, permutations};
use crate::storage::{Lines, Store, Stores};

/// Everything that the code of one stage refers to.
pub(crate) struct Setting<'a> {
    pub plan: &'a Plan<'a>,
    pub stage: usize,
    pub stores: &'a Stores,
    pub lines: &'a Lines,
    pub skip: Option<Skip>,
}

/// A line through the current position.
struct Line<'a> {
    site: &'a Site<'a>,
    upkeep: Upkeep,
    address: Value,
}

/// Beside lines, so many single options are kept in registers. More are marked in an array.
const MAX_SINGLES: usize = 16;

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
        let (index, region) = (e.variable(start), &self.stage().region);
        let [top, absent, next, exit] = [(); 4].map(|()| e.block());
        let (given, overflow) = (e.cold_block(), e.cold_block());
        let answer = |e: &mut Emitter, cell: Value, value: Value| {
            let values = e.load(8, frame, offset_of!(Frame, values));
            let slot = e.element(values, cell, 8);
            e.store(8, value, slot, 0);
        };
        e.leave_if(forced, given);
        e.jump(top, given);
        let position = e.read_cell(corner, pattern, start, &region.swept.max);
        let (lines, value) = (self.lines_through(e, &position), e.ins().iadd_imm_s(forced, -1));
        self.record(e, &position, &lines, value, None);
        answer(e, start, value);
        let following = e.ins().iadd_imm_s(start, 1);
        e.set(index, following);

        e.enter(top);
        let cell = e.get(index);
        let more = e.ins().icmp(IntCC::UnsignedLessThan, cell, end);
        e.proceed_if(more, exit);
        let position = e.read_cell(corner, pattern, cell, &region.swept.max);
        e.demand_legal(absent);
        let lines = self.lines_through(e, &position);
        let (mex, spot) = self.mex(e, frame, &position, &lines);
        let has_room = e.ins().icmp_imm_s(IntCC::UnsignedLessThan, mex, self.stage().limit as i64);
        e.proceed_if(has_room, overflow);
        let (value, spot) = if self.shift() == 0 {
            (mex, Some(spot))
        } else {
            let (one, lowered) = (e.constant(1), e.ins().iadd_imm_s(mex, -1));
            (e.ins().select(mex, lowered, one.value), None)
        };
        self.record(e, &position, &lines, value, spot);
        answer(e, cell, value);
        e.jump(next, absent);
        let nothing = e.constant(NO_POSITION as i64);
        answer(e, cell, nothing.value);

        e.enter(next);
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
        for (bundle, array) in self.stage().bundles.iter().zip(&self.lines.bundles) {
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

    fn mex(
        &self,
        e: &mut Emitter,
        frame: Value,
        position: &[Num],
        lines: &[Line],
    ) -> (Value, Spot) {
        let sites = &self.stage().region.sites;
        let mex_lower_bound =
            [0, 8].map(|offset| e.load(8, frame, offset_of!(Frame, mex_lower_bound) + offset));
        let mut options =
            Options { lines: Vec::new(), singles: Vec::new(), marks: None, mex_lower_bound };
        let is_single = |site: &Site| site.ray.is_none() && !site.loops();
        let singles = sites.iter().filter(|site| is_single(site)).count();
        let in_registers =
            |site: &Site| is_single(site) && singles <= MAX_SINGLES && self.shift() == 0;
        if sites.iter().any(|site| site.ray.is_none() && !in_registers(site)) {
            let stamp = e.load(8, frame, offset_of!(Frame, stamp));
            let stamp = e.ins().iadd_imm_s(stamp, 1);
            e.store(8, stamp, frame, offset_of!(Frame, stamp));
            options.marks =
                Some(Marks { entries: e.load(8, frame, offset_of!(Frame, seen)), stamp });
        }

        for (number, site) in sites.iter().enumerate() {
            e.coordinates = site.arrange(position);
            let mut users = self.stage().bundles.iter().flat_map(|bundle| &bundle.users);
            match (&site.ray, options.marks.filter(|_| !in_registers(site))) {
                (None, Some(marks)) => self.for_each_option(e, site, &mut |e, value, excess| {
                    let entries = e.ins().iadd_imm_s(marks.entries, 4 * (self.shift() - excess));
                    let entry = e.element(entries, value, 4);
                    e.store(4, marks.stamp, entry, 0);
                    if self.shift() == 1 {
                        e.store(4, marks.stamp, marks.entries, 0);
                    }
                }),
                (None, None) => {
                    let single = e.variable_at(-1);
                    self.for_each_option(e, site, &mut |e, value, excess| {
                        let value = e.ins().iadd_imm_s(value, -excess);
                        e.set(single, value);
                    });
                    options.singles.push(e.get(single));
                }
                // A ray with no room has no options, but it may still be undefined.
                (Some(ray), _) if !users.any(|(user, _)| *user == number) => {
                    let after = e.block();
                    ray_length(e, ray, after);
                    e.enter(after);
                }
                (Some(_), _) => {}
            }
        }
        for line in lines {
            e.coordinates = line.site.arrange(position);
            options.lines.push(self.options_on(e, line));
        }
        e.mex(&options, self.lines, self.skip)
    }

    /// Runs `take` on each option of `site`, with a number and by how much that exceeds its value.
    fn for_each_option(
        &self,
        e: &mut Emitter,
        site: &Site,
        take: &mut dyn FnMut(&mut Emitter, Value, i64),
    ) {
        e.for_each_binding(&site.case.clauses, &mut |e| {
            let no_move = e.block();
            let (value, excess) = self.option(e, site, no_move);
            take(e, value, excess);
            e.enter(no_move);
        });
    }

    fn option(&self, e: &mut Emitter, site: &Site, no_move: Block) -> (Value, i64) {
        let parts = &site.case.parts;
        let tuple = |e: &mut Emitter, part: &Part| -> Vec<Entry> {
            let entry = |value| Entry { number: e.number(value), copy_of: site.copied(value) };
            part.coordinates.iter().map(entry).collect()
        };
        let target = |part: usize| self.store(self.plan.target(self.stage, site, part));
        let mark = 1 << (8 * self.plan.cell_bytes() - 1);
        // The marks of known cells cancel in pairs; one that is left over is the excess.
        if parts.iter().all(|part| part.clauses.is_empty()) {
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
        }
    }

    /// The address of a bitset that holds just the values of the options on `line`.
    fn options_on(&self, e: &mut Emitter, line: &Line) -> Value {
        let ray = line.site.ray.as_ref().expect("only rays have lines");
        let (chosen, after) = (e.variable_at(self.lines.empty as i64), e.block());
        let (length, room) = (ray_length(e, ray, after), room(e, ray));
        if !ray.always_complete {
            let complete = e.compare(Compare::GreaterEq, length, room);
            e.expect(complete, Compare::NotEqual, 0, e.fail);
        }
        if line.upkeep == Upkeep::CatchUp {
            self.catch_up(e, ray, line.address, room);
        }
        e.set(chosen, line.address);
        e.enter(after);
        e.get(chosen)
    }

    /// Makes a line hold the `room` cells from its far end on.
    fn catch_up(&self, e: &mut Emitter, ray: &Ray, line: Value, room: Num) {
        let (chunks, plane) = (self.lines.chunks(), self.lines.plane);
        let counter = e.ins().iadd_imm_s(line, ((chunks - 1) * plane + 16) as i64);
        let held = |e: &mut Emitter| {
            let held = e.load(8, counter, 0);
            e.bounded(held, 0, u32::MAX.into())
        };
        let before = held(e);
        let too_many = e.compare(Compare::Greater, before, room);
        e.when(too_many, |e| {
            let (zero, last) = (e.constant(0), e.constant(chunks as i64 - 1));
            e.repeat(zero, last, |e, chunk| {
                let address = e.element(line, chunk.value, plane);
                (0..8).for_each(|word| e.store(8, zero.value, address, 8 * word));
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
            self.add_to_lines(e, &[line], value, None);
            e.enter(absent);
            let count = e.ins().iadd_imm_s(from_far.value, 1);
            e.store(8, count, counter, 0);
        });
    }

    /// `spot` is the bit for `value`, if that is at hand.
    fn add_to_lines(&self, e: &mut Emitter, lines: &[Value], value: Value, spot: Option<Spot>) {
        let place = e.ins().iadd_imm_s(value, self.shift());
        let mut spots = vec![spot.unwrap_or_else(|| e.spot(place, self.lines))];
        if self.shift() == 1 {
            spots.push(Spot { offset: e.constant(0).value, bit: e.constant(1).value });
        }
        for (&line, spot) in lines.iter().flat_map(|line| spots.iter().map(move |s| (line, s))) {
            let address = e.ins().iadd(line, spot.offset);
            let old = e.load(8, address, 0);
            let new = e.ins().bor(old, spot.bit);
            e.store(8, new, address, 0);
        }
    }

    fn record(
        &self,
        e: &mut Emitter,
        position: &[Num],
        lines: &[Line],
        value: Value,
        spot: Option<Spot>,
    ) {
        let running = lines.iter().filter(|line| line.upkeep == Upkeep::Running);
        self.add_to_lines(e, &running.map(|line| line.address).collect::<Vec<_>>(), value, spot);
        let Some(store) = self.store(self.stage) else { return };
        let is_free = |member: &usize| store.mirrored && store.cells.layout.shape.max[*member] > 0;
        let cell = e.ins().iadd_imm_s(value, store.mark());
        for order in permutations(self.plan.rules, is_free) {
            let tuple = Vec::from_iter(order.iter().map(|&k| position[k as usize]));
            let address = e.slot(&store.cells, &tuple);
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

/// How many values the binder of a ray takes. Jumps to `barred` if a condition
/// of the move fails.
fn ray_length(e: &mut Emitter, ray: &Ray, barred: Block) -> Num {
    // The range comes first, as it does in most rules: evaluating too much can only fail safely.
    let (first, last) = e.range(ray.low, ray.high);
    for guard in &ray.guards {
        e.demand(guard, barred);
    }
    let span = e.binary(Binary::Sub, last, first);
    let (length, zero) = (e.apply(span, Binary::Add, 1), e.constant(0));
    e.max(length, zero)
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
