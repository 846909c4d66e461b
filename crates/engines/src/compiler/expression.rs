//! Expressions and binders as code. It mirrors the plain evaluator, and evaluates no less.

use cranelift_codegen::ir::Block;
use grundy_language::{Binary, Clause, Compare, Expr, Fold, List, ListFamily, Quantity, Term, Var};

use super::emitter::{Emitter, Num};
use super::play::Repeats;

/// The plain evaluator refuses longer ranges, so it must be the one to meet them.
const MAX_RANGE: i64 = 1 << 32;

impl Emitter<'_> {
    pub fn number(&mut self, expr: &Expr) -> Num {
        match expr.term() {
            Term::Const(value) => match i64::try_from(value) {
                Ok(value) => self.constant(value),
                Err(_) => self.give_up(),
            },
            Term::Coord(index) => self.coordinates[*index],
            Term::Var(var) => match self.bindings.iter().rev().find(|(bound, _)| bound == var) {
                Some((_, value)) => *value,
                None => self.give_up(),
            },
            Term::Unary(op, a) => {
                let a = self.number(a);
                self.unary(*op, a)
            }
            Term::Binary(op, a, b) => {
                let (a, b) = (self.number(a), self.number(b));
                self.binary(*op, a, b)
            }
            Term::Compare(op, a, b) => {
                let (a, b) = (self.number(a), self.number(b));
                self.compare(*op, a, b)
            }
            Term::Iff(a, b) => {
                let (a, b) = (self.number(a), self.number(b));
                self.compare(Compare::Equal, a, b)
            }
            Term::Implies(a, b) => {
                let a = self.number(a);
                self.choose(a, |e| e.number(b), |e| e.constant(1))
            }
            Term::If(condition, a, b) => {
                let condition = self.number(condition);
                self.choose(condition, |e| e.number(a), |e| e.number(b))
            }
            Term::Fold(fold @ (Fold::All | Fold::Any), list) => {
                self.settle(*fold, list, !expr.term().binds_options())
            }
            Term::Fold(fold, list) => self.fold(*fold, list),
            // Compiled code does not meet options in their order.
            Term::Index(..) if expr.term().binds_options() => self.give_up(),
            Term::Index(list, index) => {
                let (held, index) = (self.hold(list), self.number(index));
                self.expect(index, Compare::GreaterEq, 0, self.fail);
                let inside = self.compare(Compare::Less, index, held.length);
                self.proceed_if(inside.value, self.fail);
                self.read(&held, index)
            }
            Term::Member(element, list) => self.member(element, list),
            Term::Grundy => self.grundy.unwrap_or_else(|| self.give_up()),
            Term::GrundyAt(tuple) => self.quantity_at(Quantity::Grundy, Some(tuple)),
            Term::Other(quantity, tuple) => self.quantity_at(*quantity, tuple.as_deref()),
            Term::OfSum(quantity, list) => self.quantity_of_sum(*quantity, list),
            Term::IsOption(tuple, owner) => self.is_option(tuple, owner),
            Term::Undefined(_) => self.give_up(),
        }
    }

    fn choose(
        &mut self,
        condition: Num,
        then: impl FnOnce(&mut Self) -> Num,
        otherwise: impl FnOnce(&mut Self) -> Num,
    ) -> Num {
        if let Some(constant) = condition.constant() {
            return if constant != 0 { then(self) } else { otherwise(self) };
        }
        let (result, second, after) = (self.variable_at(0), self.block(), self.block());
        self.proceed_if(condition.value, second);
        let a = then(self);
        self.set(result, a.value);
        self.jump(after, second);
        let b = otherwise(self);
        self.set(result, b.value);
        self.enter(after);
        let value = self.get(result);
        self.bounded(value, a.low.min(b.low), a.high.max(b.high))
    }

    /// Goes on if `condition` holds, else jumps to `otherwise`. Returns `false` if it never holds.
    pub fn demand(&mut self, condition: &Expr, otherwise: Block) -> bool {
        if let Term::Fold(Fold::All, list) = condition.term()
            && let Some(items) = list.items()
        {
            return items.into_iter().all(|item| self.demand(item, otherwise));
        }
        let holds = self.number(condition);
        self.expect(holds, Compare::NotEqual, 0, otherwise);
        holds.constant() != Some(0)
    }

    /// `all` or `any`. Among options it may not stop early: in their true order, an undefined
    /// element might come before the one that settles it.
    fn settle(&mut self, fold: Fold, list: &List, may_stop: bool) -> Num {
        let neutral = i64::from(fold == Fold::All);
        let (result, after) = (self.variable_at(neutral), self.block());
        self.for_each_element(list, Repeats::Harmless, &mut |e, element| {
            let (settled, next) = (if may_stop { e.block() } else { e.cold_block() }, e.block());
            e.expect(element, Compare::Equal, neutral, settled);
            e.jump(next, settled);
            e.set_to(result, 1 - neutral);
            e.jump(if may_stop { after } else { next }, next);
        });
        self.enter(after);
        let value = self.get(result);
        self.bounded(value, 0, 1)
    }

    fn fold(&mut self, fold: Fold, list: &List) -> Num {
        let needs_element = matches!(fold, Fold::Min | Fold::Max);
        let neutral = match fold {
            Fold::Min => i64::MAX,
            Fold::Max => i64::MIN,
            _ => 0,
        };
        let step = |e: &mut Self, so_far: Num, element: Num| match fold {
            Fold::Min => e.min(so_far, element),
            Fold::Max => e.max(so_far, element),
            Fold::Nimsum => e.binary(Binary::Xor, so_far, element),
            Fold::Gcd => e.gcd(so_far, element),
            Fold::Len => e.apply(so_far, Binary::Add, 1),
            Fold::Sum | Fold::All | Fold::Any => e.binary(Binary::Add, so_far, element),
        };
        if let Some(items) = list.items().filter(|items| !items.is_empty()) {
            let start = self.constant(neutral);
            return items.into_iter().fold(start, |so_far, item| {
                let element = self.number(item);
                step(self, so_far, element)
            });
        }
        let (result, empty) = (self.variable_at(neutral), self.variable_at(1));
        let current = |e: &mut Self| {
            let value = e.get(result);
            e.bounded(value, i64::MIN, i64::MAX)
        };
        let repeats = match fold {
            Fold::Min | Fold::Max | Fold::Gcd => Repeats::Harmless,
            Fold::Sum | Fold::Nimsum => Repeats::of_sum(list),
            _ => Repeats::Dropped,
        };
        self.for_each_element(list, repeats, &mut |e, mut element| {
            let (after, was_cold) = (e.block(), e.cold);
            if repeats == Repeats::LastKept {
                let matters = e.cold_block();
                e.leave_if(element.value, matters);
                e.jump(after, matters);
                e.cold = true;
                e.demand_new_option(after);
                if element.low == 0 {
                    element = e.bounded(element.value, 1, element.high.max(1));
                }
            }
            let so_far = current(e);
            let next = step(e, so_far, element);
            e.set(result, next.value);
            e.set_to(empty, 0);
            e.cold = was_cold;
            e.enter(after);
        });
        if needs_element {
            let empty = self.get(empty);
            self.leave_if(empty, self.fail);
        }
        current(self)
    }

    fn member(&mut self, element: &Expr, list: &List) -> Num {
        let (element, found) = (self.number(element), self.variable_at(0));
        self.for_each_element(list, Repeats::Harmless, &mut |e, other| {
            let (so_far, equal) = (e.get(found), e.compare(Compare::Equal, element, other));
            let so_far = e.bounded(so_far, 0, 1);
            let next = e.binary(Binary::BitOr, so_far, equal);
            e.set(found, next.value);
        });
        let value = self.get(found);
        self.bounded(value, 0, 1)
    }

    /// Runs `body` for every way to meet the clauses. Its code is written at most once.
    pub fn for_each_binding(&mut self, clauses: &[Clause], body: &mut dyn FnMut(&mut Self)) {
        let Some((first, rest)) = clauses.split_first() else { return body(self) };
        let mut with = |e: &mut Self, var: Var, value: Num| {
            e.bindings.push((var, value));
            e.for_each_binding(rest, body);
            e.bindings.pop();
        };
        match first {
            Clause::Range { var, low, high } => {
                let (first, last) = self.range(low, high);
                if last.high.saturating_sub(first.low) >= MAX_RANGE {
                    let span = self.binary(Binary::Sub, last, first);
                    self.expect(span, Compare::Less, MAX_RANGE, self.fail);
                }
                self.repeat(first, last, |e, value| with(e, *var, value));
            }
            Clause::In { var, list } => {
                let held = self.hold(list);
                self.for_each_held(&held, |e, value| with(e, *var, value));
            }
            Clause::Options { vars, of } => self.bind_options(vars, of, rest, body),
            Clause::Lists { var, family: ListFamily::Options(of), .. } => {
                self.bind_options(&[*var], of, rest, body);
            }
            Clause::Lists { .. } | Clause::Endless { .. } => {
                self.give_up();
            }
            Clause::If(condition) => {
                let after = self.block();
                if self.demand(condition, after) {
                    self.for_each_binding(rest, body);
                }
                self.enter(after);
            }
        }
    }

    /// The first and the last value of a binder.
    pub fn range(&mut self, low: &Expr, high: &Expr) -> (Num, Num) {
        let (low, zero) = (self.number(low), self.constant(0));
        (self.max(low, zero), self.number(high))
    }
}
