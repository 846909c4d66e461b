//! The code that keeps the lines through a cell up to date, and reads its options off them.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{Block, InstBuilder, Value};
use grundy_language::{Binary, Compare};

use super::emitter::{Emitter, Num};
use super::kernel::{Setting, cell};
use super::lookup::Entry;
use super::mex::Spot;
use super::skip;
use crate::planner::{Orthant, Prefix, Ray, Site, Union, Upkeep};
use crate::storage::Store;

/// A line through the current position.
pub(super) struct Line {
    /// By its number.
    site: usize,
    upkeep: Upkeep,
    /// If not, it only feeds other lines.
    is_read: bool,
    address: Value,
}

impl Setting<'_> {
    pub(super) fn lines_through(&self, e: &mut Emitter, position: &[Num]) -> Vec<Line> {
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
                let (upkeep, is_read) = (bundle.upkeep, !self.stage().readers(bundle).is_empty());
                lines.push(Line { site: *site, upkeep, is_read, address: e.slot(array, &key) });
            }
        }
        lines
    }

    /// The addresses of lines that between them hold just the options of the rays and unions.
    pub(super) fn options_on(
        &self,
        e: &mut Emitter,
        position: &[Num],
        lines: &[Line],
    ) -> Vec<Value> {
        let (sites, mut addresses) = (&self.stage().region.sites, Vec::new());
        // A ray with no room has no options, but it may still be undefined.
        for (number, site) in sites.iter().enumerate() {
            if let Some(ray) = site.ray.as_ref().filter(|_| lines.iter().all(|l| l.site != number))
            {
                let after = e.block();
                e.coordinates = site.arrange(position);
                ray_length(e, ray, after);
                e.enter(after);
            }
        }
        for line in lines.iter().filter(|line| line.is_read) {
            let (chosen, barred) = (e.variable_at(self.lines.empty as i64), e.block());
            let site = &sites[line.site];
            e.coordinates = site.arrange(position);
            match (&site.ray, &self.stage().unions[line.site]) {
                (Some(ray), _) => self.prepare_ray(e, ray, line, barred),
                (_, Some(Union::Prefix(prefix))) => {
                    self.prepare_prefix(e, site, prefix, line, barred)
                }
                (_, Some(Union::Orthant(orthant))) => _ = ray_length(e, &orthant.rays[0], barred),
                (None, None) => unreachable!("a site that is looked up has no line"),
            }
            e.set(chosen, line.address);
            e.enter(barred);
            addresses.push(e.get(chosen));
        }
        addresses
    }

    fn prepare_ray(&self, e: &mut Emitter, ray: &Ray, line: &Line, barred: Block) {
        let (length, room) = (ray_length(e, ray, barred), room(e, ray));
        if !ray.always_complete {
            let complete = e.compare(Compare::GreaterEq, length, room);
            e.expect(complete, Compare::NotEqual, 0, e.fail);
        }
        if line.upkeep != Upkeep::CatchUp {
            return;
        }
        // Its cells are counted from the far end.
        let last = e.apply(room, Binary::Sub, 1);
        self.catch_up(e, line.address, room, |e, from_far| {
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
            self.add_to_lines(e, &[line.address], value, None);
            e.enter(absent);
        });
    }

    fn prepare_prefix(
        &self,
        e: &mut Emitter,
        site: &Site,
        prefix: &Prefix,
        line: &Line,
        barred: Block,
    ) {
        prefix.guards.iter().for_each(|guard| _ = e.demand(guard, barred));
        let (first, last) = e.range(prefix.low, prefix.high);
        let length = length(e, first, last);
        e.expect(length, Compare::LessEq, u32::MAX.into(), e.fail);
        self.catch_up(e, line.address, length.within(0, u32::MAX.into()), |e, number| {
            let bound = e.binary(Binary::Add, first, number);
            e.bindings.push((prefix.var, bound.within(first.low, last.high)));
            self.for_each_option(e, site, prefix.rest, &mut |e, value, excess| {
                let (value, after) = (e.ins().iadd_imm_s(value, -excess), e.block());
                // A sum, or a cell of a face, may be worth more than any mex that there is room for.
                if !self.stage().is_remoteness {
                    let most = self.lines.limit as i64 - self.shift();
                    let fits = e.ins().icmp_imm_s(IntCC::UnsignedLessThan, value, most);
                    e.proceed_if(fits, if self.shift() == 0 { after } else { e.fail });
                }
                self.add_to_lines(e, &[line.address], value, None);
                e.enter(after);
            });
            e.bindings.pop();
        });
    }

    /// Makes a line hold what `add` puts on it for each number below `count`.
    fn catch_up(
        &self,
        e: &mut Emitter,
        line: Value,
        count: Num,
        add: impl FnOnce(&mut Emitter, Num),
    ) {
        let (chunks, plane) = (self.lines.chunks(), self.lines.plane);
        let counter = e.ins().iadd_imm_s(line, ((chunks - 1) * plane + 16) as i64);
        let held = |e: &mut Emitter| {
            let held = e.load(8, counter, 0);
            e.bounded(held, 0, u32::MAX.into())
        };
        let before = held(e);
        let too_many = e.compare(Compare::Greater, before, count);
        e.when(too_many, |e| {
            let (zero, last) = (e.constant(0), e.constant(chunks as i64 - 1));
            e.repeat(zero, last, |e, chunk| {
                let address = e.element(line, chunk.value, plane);
                (0..8).for_each(|word| e.store(8, zero.value, address, 8 * word));
            });
        });
        let (first, last) = (held(e), e.apply(count, Binary::Sub, 1));
        e.repeat(first, last, |e, number| {
            add(e, number);
            let count = e.ins().iadd_imm_s(number.value, 1);
            e.store(8, count, counter, 0);
        });
    }

    /// Passes the value of the current position on to the lines that do not catch up.
    pub(super) fn feed(&self, e: &mut Emitter, lines: &[Line], value: Value, spot: Option<Spot>) {
        let running = lines.iter().filter(|line| line.upkeep == Upkeep::Running);
        self.add_to_lines(e, &Vec::from_iter(running.map(|line| line.address)), value, spot);
        let case = |line: &Line| self.stage().region.sites[line.site].case_number;
        for same_case in lines.chunk_by(|a, b| case(a) == case(b)) {
            if let Some(Union::Orthant(orthant)) = &self.stage().unions[same_case[0].site] {
                let layers = same_case.chunks(same_case.len() / orthant.rays.len());
                let layers = layers.map(|layer| layer.iter().map(|line| line.address).collect());
                self.feed_layers(e, orthant, &Vec::from_iter(layers), value, spot);
            }
        }
    }

    /// For the last layers of an orthant, each with a line for every arrangement. With equal
    /// coordinates two of those are one line, so each step is made in all before the next.
    fn feed_layers(
        &self,
        e: &mut Emitter,
        orthant: &Orthant,
        layers: &[Vec<Value>],
        value: Value,
        spot: Option<Spot>,
    ) {
        let [layer, next, ..] = layers else {
            return self.add_to_lines(e, &layers[0], value, spot);
        };
        let absorb = |e: &mut Emitter| {
            for (&line, &other) in layer.iter().zip(next) {
                if self.stage().is_remoteness {
                    let key = e.load(8, other, 0);
                    e.keep_best(line, key);
                } else {
                    let sizes = [self.lines.plane, self.lines.chunks() - 1];
                    let [plane, chunks] = sizes.map(|size| e.constant(size as i64).value);
                    e.call(skip::absorb as *const (), &[line, other, plane, chunks]);
                }
            }
        };
        // A ray that has to take a step does not reach the position itself.
        if orthant.rays[orthant.rays.len() + 1 - layers.len()].is_own_line() {
            absorb(e);
            self.feed_layers(e, orthant, &layers[1..], value, spot);
        } else {
            self.feed_layers(e, orthant, &layers[1..], value, spot);
            absorb(e);
        }
    }

    /// `spot` is the bit for `value`, if that is at hand.
    fn add_to_lines(&self, e: &mut Emitter, lines: &[Value], value: Value, spot: Option<Spot>) {
        if self.stage().is_remoteness {
            let key = e.remoteness_key(value);
            return lines.iter().for_each(|&line| e.keep_best(line, key));
        }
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
}

/// How many values the binder of a ray takes. Jumps to `barred` if a condition
/// of the move fails.
fn ray_length(e: &mut Emitter, ray: &Ray, barred: Block) -> Num {
    // The range comes first, as it does in most rules: evaluating too much can only fail safely.
    let (first, last) = e.range(ray.low, ray.high);
    for guard in &ray.guards {
        e.demand(guard, barred);
    }
    length(e, first, last)
}

fn length(e: &mut Emitter, first: Num, last: Num) -> Num {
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
