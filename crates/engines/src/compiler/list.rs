//! Lists as code: streamed where that will do, else held on the stack.

use cranelift_codegen::ir::Value;
use grundy_language::{Binary, Compare, List, Piece};

use super::emitter::{Emitter, Num};
use super::play::Repeats;
use super::runtime;

/// A longer list of varying length is left to the plain evaluator.
const MAX_HELD: usize = 512;
/// A longer list of constants is data, not code.
const MAX_UNROLLED: usize = 16;

/// A list in memory, with bounds on its elements.
pub(super) struct Held {
    address: Value,
    pub length: Num,
    low: i64,
    high: i64,
}

impl Emitter<'_> {
    /// Runs `visit` on each element. Its code is written once for each piece.
    pub fn for_each_element(
        &mut self,
        list: &List,
        repeats: Repeats,
        visit: &mut dyn FnMut(&mut Self, Num),
    ) {
        let outer = std::mem::replace(&mut self.repeats, repeats);
        self.stream(list, visit);
        self.repeats = outer;
    }

    fn stream(&mut self, list: &List, visit: &mut dyn FnMut(&mut Self, Num)) {
        if list.0.len() > MAX_UNROLLED
            && let Some(held) = self.constants(list)
        {
            return self.for_each_held(&held, visit);
        }
        for piece in &list.0 {
            match piece {
                Piece::Item(item) => {
                    let element = self.number(item);
                    visit(self, element);
                }
                Piece::Bound(name) => {
                    self.bound_sum(name).into_iter().for_each(|element| visit(self, element));
                }
                Piece::For(clauses, body) => {
                    self.for_each_binding(clauses, &mut |e| e.stream(body, visit));
                }
                Piece::Sorted(inner) | Piece::Set(inner) => {
                    let held = self.copy(inner);
                    let once = self.constant(matches!(piece, Piece::Set(_)).into());
                    let arguments = [held.address, held.length.value, once.value];
                    let length = self.call(runtime::sort as *const (), &arguments);
                    let length = self.bounded(length, 0, held.length.high);
                    self.for_each_held(&Held { length, ..held }, &mut *visit);
                }
            }
        }
    }

    pub fn hold(&mut self, list: &List) -> Held {
        self.constants(list).unwrap_or_else(|| self.copy(list))
    }

    pub fn for_each_held(&mut self, held: &Held, body: impl FnOnce(&mut Self, Num)) {
        let (first, last) = (self.constant(0), self.apply(held.length, Binary::Sub, 1));
        self.repeat(first, last, |e, index| {
            let element = e.read(held, index);
            body(e, element);
        });
    }

    /// The index is in range.
    pub fn read(&mut self, held: &Held, index: Num) -> Num {
        let address = self.element(held.address, index.value, 8);
        let value = self.load(8, address, 0);
        self.bounded(value, held.low, held.high)
    }

    fn constants(&mut self, list: &List) -> Option<Held> {
        let items = list.items()?.into_iter();
        let numbers = items.map(|item| i64::try_from(item.as_constant()?).ok());
        let numbers: Vec<i64> = numbers.collect::<Option<_>>()?;
        let (low, high) = (*numbers.iter().min()?, *numbers.iter().max()?);
        let length = self.constant(numbers.len() as i64);
        let address = self.address(numbers.as_ptr().expose_provenance());
        self.data.push(numbers);
        Some(Held { address, length, low, high })
    }

    fn copy(&mut self, list: &List) -> Held {
        let room = list.items().map_or(MAX_HELD, |items| items.len());
        let (address, length) = (self.scratch(room), self.variable_at(0));
        let (mut low, mut high) = (i64::MAX, i64::MIN);
        let current = |e: &mut Self| {
            let value = e.get(length);
            e.bounded(value, 0, room as i64)
        };
        self.for_each_element(list, Repeats::Dropped, &mut |e, element| {
            let index = current(e);
            e.expect(index, Compare::Less, room as i64, e.fail);
            let slot = e.element(address, index.value, 8);
            e.store(8, element.value, slot, 0);
            let next = e.apply(index, Binary::Add, 1);
            e.set(length, next.value);
            (low, high) = (low.min(element.low), high.max(element.high));
        });
        Held { address, length: current(self), low, high }
    }
}
