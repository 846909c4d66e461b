//! The code that gives a cell its remoteness in place of a mex.
//!
//! Only the best option counts, so a line holds one number: the greatest *key* of its cells. A lost
//! option has a greater key than any other, and the greater the sooner it is lost. 0 is for none.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Value};

use super::emitter::{Emitter, Num};
use super::kernel::Setting;
use super::lines::Line;

/// The key of a lost option is this minus its remoteness, and that of another is 1 plus it.
const TOP: i64 = 1 << 40;

impl Setting<'_> {
    pub(super) fn remoteness(&self, e: &mut Emitter, position: &[Num], lines: &[Line]) -> Value {
        let best = e.variable_at(0);
        let consider = |e: &mut Emitter, key: Value| {
            let so_far = e.get(best);
            let better = e.ins().umax(so_far, key);
            e.set(best, better);
        };
        for site in self.looked_up() {
            e.coordinates = site.arrange(position);
            self.for_each_option(e, site, &site.case.clauses, &mut |e, value, excess| {
                let value = e.ins().iadd_imm_s(value, -excess);
                let key = e.remoteness_key(value);
                consider(e, key);
            });
        }
        for line in self.options_on(e, position, lines) {
            let key = e.load(8, line, 0);
            consider(e, key);
        }
        let (key, above) = (e.get(best), e.constant(TOP + 1));
        let wins = e.ins().icmp_imm_s(IntCC::UnsignedGreaterThan, key, TOP / 2);
        let won = e.ins().isub(above.value, key);
        e.ins().select(wins, won, key)
    }
}

impl Emitter<'_> {
    pub fn remoteness_key(&mut self, remoteness: Value) -> Value {
        let (top, is_odd) = (self.constant(TOP), self.ins().band_imm_s(remoteness, 1));
        let (lost, won) =
            (self.ins().isub(top.value, remoteness), self.ins().iadd_imm_s(remoteness, 1));
        let (odd, even) = if self.rules.is_misere() { (lost, won) } else { (won, lost) };
        self.ins().select(is_odd, odd, even)
    }

    pub fn keep_best(&mut self, line: Value, key: Value) {
        let old = self.load(8, line, 0);
        let best = self.ins().umax(old, key);
        self.store(8, best, line, 0);
    }
}
