//! The code that finds the least value that no option has.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Value};

use super::emitter::Emitter;
use super::skip::{self, IN_REGISTERS, Skip};
use crate::storage::Lines;

/// The values of the options of one position.
pub(super) struct Options {
    /// The addresses of bitsets.
    pub lines: Vec<Value>,
    /// Single values; a negative one stands for no option.
    pub singles: Vec<Value>,
    /// An array, and the stamp that it holds at the place of each further value.
    pub marks: Option<Marks>,
    /// A word before which the lines leave no bit free, and its offset in a line.
    pub mex_lower_bound: [Value; 2],
}

/// A bit of a line.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub offset: Value,
    pub bit: Value,
}

#[derive(Clone, Copy)]
pub(super) struct Marks {
    pub entries: Value,
    pub stamp: Value,
}

impl Emitter<'_> {
    pub fn mex(&mut self, options: &Options, lines: &Lines, skip: Option<Skip>) -> (Value, Spot) {
        let [word, offset] = options.mex_lower_bound.map(|value| self.variable(value));
        let (top, next_bit, done) = (self.block(), self.block(), self.block());
        let next_word = self.cold_block();
        let taken_singly = if options.marks.is_some() { self.block() } else { self.cold_block() };
        self.enter(top);
        let (current, at, mut taken) = (self.get(word), self.get(offset), self.constant(0).value);
        for &line in &options.lines {
            let address = self.ins().iadd(line, at);
            let bits = self.load(8, address, 0);
            taken = self.ins().bor(taken, bits);
        }
        let free = self.ins().bnot(taken);
        let free = self.variable(free);

        self.enter(next_bit);
        let bits = self.get(free);
        self.proceed_if(bits, next_word);
        let (base, place) = (self.ins().ishl_imm_s(current, 6), self.ins().ctz(bits));
        let value = self.ins().iadd(base, place);
        for &single in &options.singles {
            let same = self.ins().icmp(IntCC::Equal, value, single);
            self.leave_if(same, taken_singly);
        }
        if let Some(Marks { entries, stamp }) = options.marks {
            // A value without room is the caller's to notice.
            let has_room =
                self.ins().icmp_imm_s(IntCC::UnsignedLessThan, value, lines.limit as i64);
            self.proceed_if(has_room, done);
            let entry = self.element(entries, value, 4);
            let entry = self.load(4, entry, 0);
            let seen = self.ins().icmp(IntCC::Equal, entry, stamp);
            self.leave_if(seen, taken_singly);
        }
        self.jump(done, taken_singly);
        let below = self.ins().iadd_imm_s(bits, -1);
        let rest = self.ins().band(bits, below);
        self.set(free, rest);
        self.jump(next_bit, next_word);

        let following = self.ins().iadd_imm_s(current, 1);
        let following = self.open_word(following, &options.lines, lines, skip);
        let following_at = self.word_offset(following, lines);
        self.set(word, following);
        self.set(offset, following_at);
        self.jump(top, done);
        let negated = self.ins().ineg(bits);
        (value, Spot { offset: at, bit: self.ins().band(bits, negated) })
    }

    /// The bit that stands for `place`.
    pub fn spot(&mut self, place: Value, lines: &Lines) -> Spot {
        let (one, word) = (self.constant(1), self.ins().ushr_imm_s(place, 6));
        Spot { offset: self.word_offset(word, lines), bit: self.ins().ishl(one.value, place) }
    }

    /// [`Lines::word_offset`] as code.
    fn word_offset(&mut self, word: Value, lines: &Lines) -> Value {
        if lines.is_long() {
            return self.ins().ishl_imm_s(word, 3);
        }
        let (chunk, within) = (self.ins().ushr_imm_s(word, 3), self.ins().band_imm_s(word, 7));
        let start = self.ins().imul_imm_s(chunk, lines.plane as i64);
        self.element(start, within, 8)
    }

    /// A word from `from` on, with none between them in which the lines leave a bit free.
    fn open_word(
        &mut self,
        from: Value,
        addresses: &[Value],
        lines: &Lines,
        skip: Option<Skip>,
    ) -> Value {
        let (mut chunk, plane) =
            (self.ins().ushr_imm_s(from, 3), self.constant(lines.plane as i64).value);
        for &line in addresses.iter().filter(|_| lines.is_long()) {
            let last = self.constant(lines.chunks() as i64 - 1).value;
            let full = self.call(skip::full_chunks as *const (), &[line, plane, last]);
            chunk = self.ins().smax(chunk, full);
        }
        let Some(skip) = skip else {
            let word = self.ins().ishl_imm_s(chunk, 3);
            return self.ins().smax(word, from);
        };
        let mut arguments = vec![chunk, plane];
        if addresses.len() <= IN_REGISTERS {
            arguments.extend(addresses);
        } else {
            let list = self.scratch(addresses.len());
            addresses.iter().enumerate().for_each(|(k, &line)| self.store(8, line, list, 8 * k));
            arguments.extend([list, self.constant(addresses.len() as i64).value]);
        }
        arguments.resize(2 + IN_REGISTERS, plane);
        let word = self.call(skip as *const (), &arguments);
        self.ins().smax(word, from)
    }
}
