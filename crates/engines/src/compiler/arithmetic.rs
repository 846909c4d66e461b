//! The operators in 64 bits. A result that does not fit, or is undefined, fails; nothing wraps.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{InstBuilder, Value};
use grundy_language::{Binary, Compare, Unary};

use super::emitter::{Emitter, Num};

/// What a helper returns where it has no answer.
const NO_ANSWER: i64 = i64::MIN;

impl Emitter<'_> {
    fn result(&mut self, value: Value, low: i64, high: i64, a: Num, b: Num) -> Num {
        let result = self.bounded(value, low, high);
        Num { depth: result.depth.min(a.depth.max(b.depth)), ..result }
    }

    pub fn compare(&mut self, op: Compare, a: Num, b: Num) -> Num {
        let same = a.constant().is_some() && a.constant() == b.constant();
        let apart = a.high < b.low || b.high < a.low;
        let (code, always, never) = match op {
            Compare::Less => (IntCC::SignedLessThan, a.high < b.low, a.low >= b.high),
            Compare::LessEq => (IntCC::SignedLessThanOrEqual, a.high <= b.low, a.low > b.high),
            Compare::Greater => return self.compare(Compare::Less, b, a),
            Compare::GreaterEq => return self.compare(Compare::LessEq, b, a),
            Compare::Equal => (IntCC::Equal, same, apart),
            Compare::NotEqual => (IntCC::NotEqual, apart, same),
        };
        let holds = self.ins().icmp(code, a.value, b.value);
        let holds = self.ins().uextend(I64, holds);
        self.result(holds, always.into(), (!never).into(), a, b)
    }

    pub fn min(&mut self, a: Num, b: Num) -> Num {
        if a.high <= b.low || b.high <= a.low {
            return if a.high <= b.low { a } else { b };
        }
        let least = self.ins().smin(a.value, b.value);
        self.result(least, a.low.min(b.low), a.high.min(b.high), a, b)
    }

    pub fn max(&mut self, a: Num, b: Num) -> Num {
        if a.high <= b.low || b.high <= a.low {
            return if a.high <= b.low { b } else { a };
        }
        let greatest = self.ins().smax(a.value, b.value);
        self.result(greatest, a.low.max(b.low), a.high.max(b.high), a, b)
    }

    /// `a op constant`.
    pub fn apply(&mut self, a: Num, op: Binary, constant: i64) -> Num {
        let constant = self.constant(constant);
        self.binary(op, a, constant)
    }

    pub fn unary(&mut self, op: Unary, a: Num) -> Num {
        let zero = self.constant(0);
        let (value, high) = match op {
            Unary::Neg => return self.binary(Binary::Sub, zero, a),
            Unary::Not => return self.compare(Compare::Equal, a, zero),
            Unary::Abs => {
                let negated = self.unary(Unary::Neg, a);
                return self.max(a, negated).within(0, i64::MAX);
            }
            Unary::Isqrt => {
                let a = self.at_least(a, 0);
                (self.call(isqrt as *const (), &[a.value]), a.high.isqrt())
            }
            Unary::Popcount => {
                let a = self.at_least(a, 0);
                (self.ins().popcnt(a.value), bit_length(a.high))
            }
            Unary::BitLength => {
                let (a, width) = (self.at_least(a, 0), self.constant(64));
                let leading = self.ins().clz(a.value);
                (self.ins().isub(width.value, leading), bit_length(a.high))
            }
            Unary::Prime | Unary::Fibonacci | Unary::TrialBound => {
                let (function, high) = match op {
                    Unary::Prime => (prime as *const (), 1),
                    Unary::Fibonacci => (fibonacci as *const (), i64::MAX),
                    _ => (trial_bound as *const (), a.high.max(0).isqrt()),
                };
                let value = self.call(function, &[a.value]);
                let answer = self.bounded(value, -1, high.max(1));
                self.expect(answer, Compare::GreaterEq, 0, self.fail);
                (value, high)
            }
            Unary::V2 => {
                let a = self.at_least(a, 1);
                (self.ins().ctz(a.value), bit_length(a.high))
            }
        };
        self.result(value, 0, high, a, a)
    }

    pub fn binary(&mut self, op: Binary, a: Num, b: Num) -> Num {
        match op {
            Binary::Add | Binary::Sub | Binary::Mul => self.ring(op, a, b),
            Binary::Div => self.divide(a, b).0,
            Binary::Mod => self.divide(a, b).1,
            Binary::Pow => match b.constant() {
                Some(exponent @ 1..=4) => {
                    (1..exponent).fold(a, |p, _| self.ring(Binary::Mul, p, a))
                }
                _ => self.helper(power, a, b),
            },
            Binary::BitAnd | Binary::BitOr | Binary::Xor | Binary::Shl | Binary::Shr => {
                let (a, b) = (self.at_least(a, 0), self.at_least(b, 0));
                self.bitwise(op, a, b)
            }
        }
    }

    pub fn gcd(&mut self, a: Num, b: Num) -> Num {
        self.helper(gcd, a, b).within(0, i64::MAX)
    }

    fn at_least(&mut self, a: Num, least: i64) -> Num {
        self.expect(a, Compare::GreaterEq, least, self.fail);
        a.within(least, i64::MAX)
    }

    fn helper(&mut self, function: extern "C" fn(i64, i64) -> i64, a: Num, b: Num) -> Num {
        let value = self.call(function as *const (), &[a.value, b.value]);
        let result = self.result(value, i64::MIN, i64::MAX, a, b);
        self.at_least(result, NO_ANSWER + 1)
    }

    fn ring(&mut self, op: Binary, a: Num, b: Num) -> Num {
        let corners = [(a.low, b.low), (a.low, b.high), (a.high, b.low), (a.high, b.high)];
        let mut corners = corners.map(|(a, b)| match op {
            Binary::Add => i128::from(a) + i128::from(b),
            Binary::Sub => i128::from(a) - i128::from(b),
            _ => i128::from(a) * i128::from(b),
        });
        corners.sort_unstable();
        if let (Ok(low), Ok(high)) = (i64::try_from(corners[0]), i64::try_from(corners[3])) {
            let value = match op {
                Binary::Add => self.ins().iadd(a.value, b.value),
                Binary::Sub => self.ins().isub(a.value, b.value),
                _ => self.ins().imul(a.value, b.value),
            };
            return self.result(value, low, high, a, b);
        }
        let (value, overflow) = match op {
            Binary::Add => self.ins().sadd_overflow(a.value, b.value),
            Binary::Sub => self.ins().ssub_overflow(a.value, b.value),
            _ => self.ins().smul_overflow(a.value, b.value),
        };
        self.leave_if(overflow, self.fail);
        let clamp = |bound: i128| bound.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        self.result(value, clamp(corners[0]), clamp(corners[3]), a, b)
    }

    /// The quotient, rounded down, and the remainder.
    fn divide(&mut self, a: Num, b: Num) -> (Num, Num) {
        self.expect(b, Compare::NotEqual, 0, self.fail);
        if a.low >= 0 && b.low >= 0 {
            let b = b.within(1, i64::MAX);
            let quotient = self.ins().udiv(a.value, b.value);
            let product = self.ins().imul(quotient, b.value);
            let rest = self.ins().isub(a.value, product);
            let quotient = self.result(quotient, a.low / b.high, a.high / b.low, a, b);
            return (quotient, self.result(rest, 0, a.high.min(b.high - 1), a, b));
        }
        let a = self.at_least(a, -i64::MAX);
        let truncated = self.ins().sdiv(a.value, b.value);
        let product = self.ins().imul(truncated, b.value);
        let inexact = self.ins().icmp(IntCC::NotEqual, product, a.value);
        let signs = self.ins().bxor(a.value, b.value);
        let negative = self.ins().icmp_imm_s(IntCC::SignedLessThan, signs, 0);
        let rounded_up = self.ins().band(inexact, negative);
        let rounded_up = self.ins().uextend(I64, rounded_up);
        let quotient = self.ins().isub(truncated, rounded_up);
        // The product may wrap, but the remainder fits, so the difference is exact.
        let product = self.ins().imul(quotient, b.value);
        let rest = self.ins().isub(a.value, product);
        let reach = a.high.max(-a.low);
        let (least, greatest) = (b.low.min(-1) + 1, b.high.max(1) - 1);
        (self.result(quotient, -reach, reach, a, b), self.result(rest, least, greatest, a, b))
    }

    /// Both operands are natural.
    fn bitwise(&mut self, op: Binary, a: Num, b: Num) -> Num {
        let ones = i64::MAX >> (63 - bit_length(a.high | b.high));
        let (value, high) = match op {
            Binary::BitAnd => (self.ins().band(a.value, b.value), a.high.min(b.high)),
            Binary::BitOr => (self.ins().bor(a.value, b.value), ones),
            Binary::Xor => (self.ins().bxor(a.value, b.value), ones),
            Binary::Shr => {
                // The processor takes the number of places modulo 64.
                let widest = self.constant(63);
                let places = self.min(b, widest);
                (self.ins().ushr(a.value, places.value), a.high >> places.low)
            }
            _ => {
                self.expect(b, Compare::LessEq, 62, self.fail);
                let one = self.constant(1);
                let factor = self.ins().ishl(one.value, b.value);
                let factor = self.result(factor, 1 << b.low.min(62), 1 << b.high.min(62), b, b);
                return self.ring(Binary::Mul, a, factor);
            }
        };
        self.result(value, 0, high, a, b)
    }
}

fn bit_length(natural: i64) -> i64 {
    (64 - natural.leading_zeros()).into()
}

extern "C" fn isqrt(natural: u64) -> u64 {
    natural.isqrt()
}

extern "C" fn power(base: i64, exponent: i64) -> i64 {
    u32::try_from(exponent)
        .ok()
        .and_then(|exponent| base.checked_pow(exponent))
        .unwrap_or(NO_ANSWER)
}

extern "C" fn gcd(a: i64, b: i64) -> i64 {
    let (mut a, mut b) = (a.unsigned_abs(), b.unsigned_abs());
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a.try_into().unwrap_or(NO_ANSWER)
}

/// What the exact evaluator makes of `a`, or -1 if that is an error or too large.
fn exactly(op: Unary, a: i64) -> i64 {
    let value = grundy_language::arithmetic::unary(op, a.into());
    value.ok().and_then(|value| i64::try_from(value).ok()).unwrap_or(-1)
}

extern "C" fn prime(a: i64) -> i64 {
    exactly(Unary::Prime, a)
}

extern "C" fn fibonacci(a: i64) -> i64 {
    exactly(Unary::Fibonacci, a)
}

extern "C" fn trial_bound(a: i64) -> i64 {
    exactly(Unary::TrialBound, a)
}
