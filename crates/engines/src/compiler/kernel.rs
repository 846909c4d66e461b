//! The code that gives a run of cells their values.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{Block, InstBuilder, Value};
use grundy_language::{Clause, Compare};

use super::emitter::{Emitter, Num};
use super::lines::Line;
use super::lookup::Entry;
use super::mex::{Marks, Options, Spot};
use super::runtime::{Frame, NO_POSITION};
use super::skip::Skip;
use crate::planner::{Plan, Site, Stage, permutations};
use crate::storage::{Lines, Store, Stores};

/// Everything that the code of one stage refers to.
pub(crate) struct Setting<'a> {
    pub plan: &'a Plan<'a>,
    pub stage: usize,
    pub stores: &'a Stores,
    pub lines: &'a Lines,
    pub skip: Option<Skip>,
}

/// Beside lines, so many single options are kept in registers. More are marked in an array.
const MAX_SINGLES: usize = 16;

impl<'a> Setting<'a> {
    pub(super) fn stage(&self) -> &'a Stage<'a> {
        &self.plan.stages[self.stage]
    }

    pub(super) fn store(&self, stage: usize) -> Option<&'a Store> {
        self.stores.0[stage].as_ref()
    }

    /// Under `misere` every value is marked one place up, and place 0 says that there is an option.
    pub(super) fn shift(&self) -> i64 {
        (self.plan.rules.is_misere() && !self.stage().is_remoteness).into()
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
        let (mex, spot) = if self.stage().is_remoteness {
            (self.remoteness(e, &position, &lines), None)
        } else {
            let (mex, spot) = self.mex(e, frame, &position, &lines);
            (mex, Some(spot))
        };
        let has_room = e.ins().icmp_imm_s(IntCC::UnsignedLessThan, mex, self.stage().limit as i64);
        e.proceed_if(has_room, overflow);
        let (value, spot) = if self.shift() == 0 {
            (mex, spot)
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
        if self.looked_up().any(|site| !in_registers(site)) {
            let stamp = e.load(8, frame, offset_of!(Frame, stamp));
            let stamp = e.ins().iadd_imm_s(stamp, 1);
            e.store(8, stamp, frame, offset_of!(Frame, stamp));
            options.marks =
                Some(Marks { entries: e.load(8, frame, offset_of!(Frame, seen)), stamp });
        }

        for site in self.looked_up() {
            e.coordinates = site.arrange(position);
            let clauses = &site.case.clauses;
            if let Some(marks) = options.marks.filter(|_| !in_registers(site)) {
                self.for_each_option(e, site, clauses, &mut |e, value, excess| {
                    let entries = e.ins().iadd_imm_s(marks.entries, 4 * (self.shift() - excess));
                    let entry = e.element(entries, value, 4);
                    e.store(4, marks.stamp, entry, 0);
                    if self.shift() == 1 {
                        e.store(4, marks.stamp, marks.entries, 0);
                    }
                });
            } else {
                let single = e.variable_at(-1);
                self.for_each_option(e, site, clauses, &mut |e, value, excess| {
                    let value = e.ins().iadd_imm_s(value, -excess);
                    e.set(single, value);
                });
                options.singles.push(e.get(single));
            }
        }
        options.lines = self.options_on(e, position, lines);
        e.mex(&options, self.lines, self.skip)
    }

    /// The sites that no line stands for.
    pub(super) fn looked_up(&self) -> impl Iterator<Item = &'a Site<'a>> {
        let sites = self.stage().region.sites.iter().zip(&self.stage().unions);
        sites.filter(|(site, union)| site.ray.is_none() && union.is_none()).map(|(site, _)| site)
    }

    /// Runs `take` on each option that the last `clauses` of a site give, with a number and by how
    /// much that exceeds its value.
    pub(super) fn for_each_option(
        &self,
        e: &mut Emitter,
        site: &Site,
        clauses: &[Clause],
        take: &mut dyn FnMut(&mut Emitter, Value, i64),
    ) {
        e.for_each_binding(clauses, &mut |e| {
            let no_move = e.block();
            let (value, excess) = self.option(e, site, no_move);
            take(e, value, excess);
            e.enter(no_move);
        });
    }

    fn option(&self, e: &mut Emitter, site: &Site, no_move: Block) -> (Value, i64) {
        let parts = &site.case.parts;
        let target = |part: usize| self.store(self.plan.target(self.stage, site, part));
        let mark = 1 << (8 * self.plan.cell_bytes() - 1);
        // The marks of known cells cancel in pairs; one that is left over is the excess.
        if parts.iter().all(|part| part.clauses.is_empty()) {
            let tuples = e.parts(site);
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
                    let (tuple, absent, after) = (e.tuple(site, part), e.block(), e.block());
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

    fn record(
        &self,
        e: &mut Emitter,
        position: &[Num],
        lines: &[Line],
        value: Value,
        spot: Option<Spot>,
    ) {
        self.feed(e, lines, value, spot);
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
pub(super) fn cell(
    e: &mut Emitter,
    store: Option<&Store>,
    tuple: &[Entry],
    absent: Block,
) -> Value {
    if let Some(store) = store {
        return e.look_up(store, tuple, absent).value;
    }
    e.demand_position(tuple, absent);
    e.give_up().value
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
