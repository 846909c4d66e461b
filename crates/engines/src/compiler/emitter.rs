//! Control flow and memory access for generated code.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I64};
use cranelift_codegen::ir::{
    AbiParam, Block, InstBuilder, MemFlagsData, Signature, StackSlotData, StackSlotKind, Value,
};
use cranelift_frontend::{FuncInstBuilder, FunctionBuilder, Variable};
use grundy_base::Budget;
use grundy_language::{Compare, Rules, Var};

use super::play::{BoundOption, Repeats};
use crate::storage::Store;

/// A loop that may run longer than this looks at the clock in every round.
const LONG_LOOP: i64 = 1 << 22;

/// A 64-bit number in generated code, with bounds that hold wherever it is used. The bounds
/// remove most checks for overflow, signs and table edges.
#[derive(Clone, Copy)]
pub(super) struct Num {
    pub value: Value,
    pub low: i64,
    pub high: i64,
    /// How deep the innermost loop is with which it changes.
    pub depth: u32,
}

/// Writes one function. Whatever it cannot compute exactly jumps to `fail`, and the caller then
/// asks the plain evaluator, which knows the number or the error.
pub(super) struct Emitter<'a> {
    pub builder: FunctionBuilder<'a>,
    pub rules: &'a Rules,
    pub budget: &'a Budget,
    /// Lists of constants, which must live as long as the code.
    pub data: &'a mut Vec<Vec<i64>>,
    pub fail: Block,
    pub depth: u32,
    /// Whether new blocks are rarely run, and so are laid out apart.
    pub cold: bool,
    pub coordinates: Vec<Num>,
    pub bindings: Vec<(Var, Num)>,
    /// The value of the position, where it is known.
    pub grundy: Option<Num>,
    pub tables: Tables<'a>,
    /// The address of a [`super::asker::Asker`], for what there is no table of.
    pub asker: Option<Value>,
    /// The options that the loops around are at, outermost first.
    pub options: Vec<BoundOption>,
    pub repeats: Repeats,
}

/// The stores of each [`grundy_language::Quantity`], by its number: that of a box, and then its faces.
pub(crate) type Tables<'a> = [Vec<&'a Store>; 3];

impl Num {
    pub fn constant(&self) -> Option<i64> {
        (self.low == self.high).then_some(self.low)
    }

    /// The same number, now that it is known to lie within these bounds as well.
    pub fn within(self, low: i64, high: i64) -> Self {
        // Bounds that cross mean that the code is never reached.
        let low = self.low.max(low);
        Self { low, high: self.high.min(high).max(low), ..self }
    }
}

impl<'a> Emitter<'a> {
    pub fn ins(&mut self) -> FuncInstBuilder<'_, 'a> {
        self.builder.ins()
    }

    pub fn constant(&mut self, number: i64) -> Num {
        Num { value: self.ins().iconst(I64, number), low: number, high: number, depth: 0 }
    }

    pub fn address(&mut self, address: usize) -> Value {
        self.ins().iconst(I64, address as i64)
    }

    /// An address that outlives the code. Cranelift builds a constant anew in every round of a
    /// loop, but keeps in a register what it has read from memory.
    pub fn kept_address(&mut self, address: &usize) -> Value {
        if self.depth == 0 {
            return self.address(*address);
        }
        let holder = self.address(std::ptr::from_ref(address).expose_provenance());
        self.ins().load(I64, MemFlagsData::trusted().with_readonly().with_can_move(), holder, 0)
    }

    /// A number of which only the bounds are known.
    pub fn bounded(&mut self, value: Value, low: i64, high: i64) -> Num {
        if low >= high { self.constant(low) } else { Num { value, low, high, depth: self.depth } }
    }

    pub fn variable(&mut self, initial: Value) -> Variable {
        let variable = self.builder.declare_var(I64);
        self.set(variable, initial);
        variable
    }

    pub fn variable_at(&mut self, initial: i64) -> Variable {
        let initial = self.constant(initial);
        self.variable(initial.value)
    }

    pub fn set(&mut self, variable: Variable, value: Value) {
        self.builder.def_var(variable, value);
    }

    pub fn set_to(&mut self, variable: Variable, number: i64) {
        let number = self.constant(number);
        self.set(variable, number.value);
    }

    pub fn get(&mut self, variable: Variable) -> Value {
        self.builder.use_var(variable)
    }

    pub fn block(&mut self) -> Block {
        let block = self.builder.create_block();
        if self.cold {
            self.builder.set_cold_block(block);
        }
        block
    }

    pub fn cold_block(&mut self) -> Block {
        let block = self.builder.create_block();
        self.builder.set_cold_block(block);
        block
    }

    /// Ends the current block with a jump to `target`, and goes on writing in `next`.
    pub fn jump(&mut self, target: Block, next: Block) {
        self.ins().jump(target, []);
        self.builder.switch_to_block(next);
    }

    /// Falls through into `block`.
    pub fn enter(&mut self, block: Block) {
        self.jump(block, block);
    }

    /// Goes on if `condition` is not 0, else jumps to `otherwise`.
    pub fn proceed_if(&mut self, condition: Value, otherwise: Block) {
        let next = self.block();
        self.ins().brif(condition, next, [], otherwise, []);
        self.builder.switch_to_block(next);
    }

    /// Jumps to `target` if `condition` is not 0, else goes on.
    pub fn leave_if(&mut self, condition: Value, target: Block) {
        let next = self.block();
        self.ins().brif(condition, target, [], next, []);
        self.builder.switch_to_block(next);
    }

    /// Goes on if the comparison holds, else jumps to `otherwise`.
    pub fn expect(&mut self, a: Num, op: Compare, b: i64, otherwise: Block) {
        let b = self.constant(b);
        let holds = self.compare(op, a, b);
        if holds.constant() != Some(1) {
            self.proceed_if(holds.value, otherwise);
        }
    }

    /// Leaves everything from here on to the plain evaluator.
    pub fn give_up(&mut self) -> Num {
        let never = self.constant(0);
        self.proceed_if(never.value, self.fail);
        never
    }

    pub fn when(&mut self, condition: Num, body: impl FnOnce(&mut Self)) {
        match condition.constant() {
            Some(0) => {}
            Some(_) => body(self),
            None => {
                let after = self.block();
                self.proceed_if(condition.value, after);
                body(self);
                self.enter(after);
            }
        }
    }

    /// Runs `body` for every number from `first` to `last`, and fails if time is up.
    pub fn repeat(&mut self, first: Num, last: Num, body: impl FnOnce(&mut Self, Num)) {
        let any = self.compare(Compare::LessEq, first, last);
        self.when(any, |e| {
            e.check_time();
            let (counter, top, after) = (e.variable(first.value), e.block(), e.block());
            e.enter(top);
            e.depth += 1;
            if last.high.saturating_sub(first.low) > LONG_LOOP {
                e.check_time();
            }
            let current = e.get(counter);
            let number = e.bounded(current, first.low, last.high);
            body(e, number);
            let next = e.ins().iadd_imm_s(current, 1);
            e.set(counter, next);
            // Past the largest number the counter would wrap, so there the test goes before the step.
            let more = if last.high < i64::MAX {
                e.ins().icmp(IntCC::SignedLessThanOrEqual, next, last.value)
            } else {
                e.ins().icmp(IntCC::SignedLessThan, current, last.value)
            };
            e.ins().brif(more, top, [], after, []);
            e.builder.switch_to_block(after);
            e.depth -= 1;
        });
    }

    fn check_time(&mut self) {
        let flag = self.address(self.budget.expired().as_ptr().expose_provenance());
        let expired = self.ins().atomic_load(I8, MemFlagsData::trusted(), flag);
        self.leave_if(expired, self.fail);
    }

    /// The address of element `index` of an array of elements of `bytes` each.
    pub fn element(&mut self, base: Value, index: Value, bytes: u64) -> Value {
        let offset = self.ins().imul_imm_s(index, bytes as i64);
        self.ins().iadd(base, offset)
    }

    /// Reads an unsigned number of 2 or 4 bytes, or any of 8.
    pub fn load(&mut self, bytes: u64, address: Value, offset: usize) -> Value {
        let (flags, offset) = (MemFlagsData::trusted(), offset as i32);
        match bytes {
            2 => self.ins().uload16(I64, flags, address, offset),
            4 => self.ins().uload32(flags, address, offset),
            _ => self.ins().load(I64, flags, address, offset),
        }
    }

    pub fn store(&mut self, bytes: u64, value: Value, address: Value, offset: usize) {
        let (flags, offset) = (MemFlagsData::trusted(), offset as i32);
        match bytes {
            2 => self.ins().istore16(flags, value, address, offset),
            4 => self.ins().istore32(flags, value, address, offset),
            _ => self.ins().store(flags, value, address, offset),
        };
    }

    /// Room for `length` numbers on the stack.
    pub fn scratch(&mut self, length: usize) -> Value {
        let slot = StackSlotData::new(StackSlotKind::ExplicitSlot, 8 * length as u32, 3);
        let slot = self.builder.create_sized_stack_slot(slot);
        self.ins().stack_addr(I64, slot, 0)
    }

    /// Calls an `extern "C"` function whose arguments and result all have 64 bits.
    pub fn call(&mut self, function: *const (), arguments: &[Value]) -> Value {
        let mut signature = Signature::new(self.builder.func.signature.call_conv);
        signature.params = vec![AbiParam::new(I64); arguments.len()];
        signature.returns = vec![AbiParam::new(I64)];
        let signature = self.builder.import_signature(signature);
        let function = self.address(function.expose_provenance());
        let call = self.ins().call_indirect(signature, function, arguments);
        self.builder.inst_results(call)[0]
    }
}
