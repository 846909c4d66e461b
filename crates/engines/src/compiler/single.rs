//! Code for one position at a time, which needs no table: its options, and the columns at it.

use cranelift_codegen::ir::{InstBuilder, Value};
use cranelift_frontend::Variable;
use grundy_language::{Binary, Case, Compare, Expr};

use super::emitter::{Emitter, Num};
use super::lookup::Entry;

/// The code takes no larger coordinate or value.
pub(crate) const MAX_NUMBER: u64 = 1 << 40;
/// What the functions return in place of a result.
pub(super) const FAILED: i64 = -1;
pub(super) const NO_ROOM: i64 = -2;

/// How the code for columns asks for the values of other positions. It cannot wait for an answer,
/// so it writes the position down and fails, and is run again with one more answer.
#[derive(Clone, Copy)]
pub(super) struct Questions {
    /// Room for a position, which starts with `FAILED` until one is asked for.
    position: Value,
    answers: Value,
    answered: Num,
    asked: Variable,
}

/// Writes the function that [`super::runtime::Options`] describes.
pub(super) fn options(e: &mut Emitter, parameters: &[Value]) {
    let &[position, chosen, out, room] = parameters else { unreachable!() };
    e.coordinates = e.read_tuple(position, 0, MAX_NUMBER as i64);
    let (chosen, room) = (e.bounded(chosen, -1, i64::MAX), e.bounded(room, 0, MAX_NUMBER as i64));
    let (end, full) = (e.variable_at(0), e.cold_block());
    let rules = e.rules;
    for (index, case) in (0..).zip(rules.moves.iter().flat_map(|family| &family.cases)) {
        let after = e.block();
        if !rules.groups.is_empty() {
            e.expect(chosen, Compare::Equal, index, after);
        }
        // Takes so many words at the end of the output, and gives their address.
        let take = |e: &mut Emitter, words: usize| {
            let first = current(e, end);
            let next = e.apply(first, Binary::Add, words as i64);
            let fits = e.compare(Compare::LessEq, next, room);
            e.proceed_if(fits.value, full);
            e.set(end, next.value);
            e.element(out, first.value, 8)
        };
        e.for_each_binding(&case.clauses, &mut |e| option(e, case, end, &take));
        e.enter(after);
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
        let tuple = e.read_tuple(address, i64::MIN, i64::MAX);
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
pub(super) fn columns(e: &mut Emitter, parameters: &[Value], columns: &[Expr]) {
    let &[at, grundy, out, position, answers, answered] = parameters else { unreachable!() };
    e.coordinates = e.read_tuple(at, 0, MAX_NUMBER as i64);
    e.grundy = Some(e.bounded(grundy, 0, MAX_NUMBER as i64));
    let (answered, asked) = (e.bounded(answered, 0, MAX_NUMBER as i64), e.variable_at(0));
    e.questions = Some(Questions { position, answers, answered, asked });
    for (k, column) in columns.iter().enumerate() {
        let number = e.number(column);
        e.store(8, number.value, out, 8 * k);
    }
    let done = e.constant(0);
    e.ins().return_(&[done.value]);
    e.builder.switch_to_block(e.fail);
    let failed = e.constant(FAILED);
    e.ins().return_(&[failed.value]);
}

impl Emitter<'_> {
    /// The value of another position, where there is no table.
    pub fn ask(&mut self, tuple: &[Entry]) -> Num {
        let Some(Questions { position, answers, answered, asked }) = self.questions else {
            return self.give_up();
        };
        let (number, known) = (current(self, asked), self.block());
        let is_answered = self.compare(Compare::Less, number, answered);
        self.leave_if(is_answered.value, known);
        self.demand_position(tuple, self.fail);
        self.write_ascending(tuple, position);
        self.jump(self.fail, known);
        let next = self.apply(number, Binary::Add, 1);
        self.set(asked, next.value);
        let address = self.element(answers, number.value, 8);
        let answer = self.load(8, address, 0);
        self.bounded(answer, 0, MAX_NUMBER as i64)
    }

    fn read_tuple(&mut self, address: Value, low: i64, high: i64) -> Vec<Num> {
        let dimension = self.rules.dimension();
        let read = |k: usize| {
            let value = self.load(8, address, 8 * k);
            self.bounded(value, low, high)
        };
        (0..dimension).map(read).collect()
    }

    fn write_ascending(&mut self, tuple: &[Entry], address: Value) {
        for (k, coordinate) in self.ascending(tuple).into_iter().enumerate() {
            self.store(8, coordinate.value, address, 8 * k);
        }
    }
}
