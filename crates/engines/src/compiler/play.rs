//! Code for what a column asks about play: the options of a position, and the quantities of others.

use std::mem::{replace, swap};

use cranelift_codegen::ir::{Block, InstBuilder, Value};
use grundy_language::{Binary, Clause, Compare, Expr, List, Owner, Piece, Quantity, Term, Var};

use super::asker::{self, MAX_NUMBER};
use super::emitter::{Emitter, Num};
use super::lookup::Entry;
use crate::planner::Site;
use crate::storage::Store;

/// Each loop over options is written out for every move. Past this length, the code gives up.
const MAX_INSTRUCTIONS: usize = 50_000;

/// The parts of a sum, each in any arrangement.
type Parts = Vec<Vec<Entry>>;

/// The option at which a loop is.
pub(super) struct BoundOption {
    /// One for each coordinate, or in a game with `plus` one for the whole sum.
    vars: Vec<Var>,
    parts: Parts,
}

/// What becomes of an option that several moves lead to. A claim means it once.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Repeats {
    Dropped,
    /// The result is the same with them, as for a minimum.
    Harmless,
    /// The innermost loop keeps them, and its consumer drops those that would matter.
    LastKept,
}

impl Repeats {
    /// For a sum, to which most options often add 0.
    pub fn of_sum(list: &List) -> Self {
        let [Piece::For(clauses, List(body))] = list.0.as_slice() else { return Self::Dropped };
        let binder = clauses.iter().rfind(|clause| !matches!(clause, Clause::If(_)));
        match (binder.is_some_and(Clause::binds_options), body.as_slice()) {
            (true, [Piece::Item(_)]) => Self::LastKept,
            _ => Self::Dropped,
        }
    }
}

impl<'a> Emitter<'a> {
    /// A quantity of a tuple, or else of the position at hand.
    pub fn quantity_at(&mut self, quantity: Quantity, tuple: Option<&[Expr]>) -> Num {
        let Some(tuple) = tuple else { return self.quantity(quantity, &[self.here()]) };
        // As its move wrote it, an option often needs no sorting.
        let names = |option: &&BoundOption| {
            option.vars.iter().map(|&var| Term::Var(var)).eq(tuple.iter().map(|c| c.term().clone()))
        };
        let parts = match self.options.iter().rfind(names) {
            Some(option) => option.parts.clone(),
            None => vec![tuple.iter().map(|c| self.number(c).into()).collect()],
        };
        self.quantity(quantity, &parts)
    }

    pub fn quantity_of_sum(&mut self, quantity: Quantity, list: &List) -> Num {
        let [Piece::Bound(name)] = list.0.as_slice() else { return self.give_up() };
        let Some(parts) = self.parts_of(name) else { return self.give_up() };
        if quantity != Quantity::Grundy || self.rules.is_misere() {
            return self.quantity(quantity, &parts);
        }
        let zero = self.constant(0);
        parts.chunks(1).fold(zero, |sum, part| {
            let value = self.quantity(quantity, part);
            self.binary(Binary::Xor, sum, value)
        })
    }

    /// The coordinates of the sum that a name stands for.
    pub fn bound_sum(&mut self, name: &Expr) -> Vec<Num> {
        match self.parts_of(name) {
            Some(parts) => self.in_order(&parts),
            None => vec![self.give_up()],
        }
    }

    fn parts_of(&self, name: &Expr) -> Option<Parts> {
        let Term::Var(var) = name.term() else { return None };
        Some(self.options.iter().rfind(|option| option.vars == [*var])?.parts.clone())
    }

    fn here(&self) -> Vec<Entry> {
        let own = |(k, &number): (usize, &Num)| Entry { number, copy_of: Some(k) };
        self.coordinates.iter().enumerate().map(own).collect()
    }

    /// From a table if there is one, and else from the asker.
    fn quantity(&mut self, quantity: Quantity, parts: &[Vec<Entry>]) -> Num {
        if let [tuple] = parts
            && let Some(store) = self.store_for(quantity, tuple)
        {
            let cell = self.cell_or(store, tuple, self.fail);
            return self.apply(cell, Binary::Sub, store.mark());
        }
        let Some(asker) = self.asker else { return self.give_up() };
        parts.iter().for_each(|tuple| self.demand_position(tuple, self.fail));
        let words = Vec::from_iter(parts.iter().flat_map(|tuple| self.ascending(tuple)));
        let number = self.constant(quantity as i64).value;
        self.call_with_words(asker::quantity as *const (), [asker, number], &words)
    }

    /// The smallest face that the tuple is seen to lie in, or else the box.
    fn store_for(&self, quantity: Quantity, tuple: &[Entry]) -> Option<&'a Store> {
        let (stores, is_zero) = (&self.tables[quantity as usize], |e: &Entry| e.number.high <= 0);
        let mut nonzero = Vec::from_iter(tuple.iter().map(|entry| !is_zero(entry)));
        self.rules.sort(&mut nonzero);
        let holds = |store: &&&Store| {
            let max = &store.cells.layout.shape.max;
            max.iter().zip(&nonzero).all(|(&max, &nonzero)| max > 0 || !nonzero)
        };
        stores.iter().rfind(holds).or(stores.first()).copied()
    }

    /// Calls a function of the asker, and fails if that does.
    fn call_with_words(&mut self, function: *const (), first: [Value; 2], words: &[Num]) -> Num {
        let (address, length) = (self.scratch(words.len()), self.constant(words.len() as i64));
        words.iter().enumerate().for_each(|(k, word)| self.store(8, word.value, address, 8 * k));
        let answer = self.call(function, &[first[0], first[1], address, length.value]);
        let answer = self.bounded(answer, -1, MAX_NUMBER as i64);
        self.expect(answer, Compare::GreaterEq, 0, self.fail);
        answer.within(0, i64::MAX)
    }

    /// Runs `body` for each option and each way to meet the clauses that follow.
    pub fn bind_options(
        &mut self,
        vars: &[Var],
        owner: &Option<Owner>,
        rest: &[Clause],
        body: &mut dyn FnMut(&mut Self),
    ) {
        let Some(asker) = self.asker else {
            self.give_up();
            return;
        };
        let is_last = rest.iter().all(|clause| matches!(clause, Clause::If(_)));
        // The owner comes first, since a loop inside it has the same level as this one.
        let (position, repeats) = (self.owner(owner), self.repeats);
        if repeats != Repeats::Harmless {
            let level = self.constant(self.options.len() as i64).value;
            self.call(asker::forget as *const (), &[asker, level]);
        }
        let is_sum = self.rules.splitting_move().is_some();
        self.for_each_option(&position, &mut |e, parts| {
            let (bound, next) = (e.bindings.len(), e.block());
            if let ([tuple], false) = (parts.as_slice(), is_sum) {
                let ascending = e.ascending(tuple);
                e.bindings.extend(vars.iter().copied().zip(ascending));
            }
            e.options.push(BoundOption { vars: vars.to_vec(), parts });
            if repeats == Repeats::Dropped || repeats == Repeats::LastKept && !is_last {
                e.demand_new_option(next);
            }
            e.for_each_binding(rest, body);
            e.options.pop();
            e.bindings.truncate(bound);
            e.enter(next);
        });
    }

    /// Goes on if the innermost loop has not been here with its option before.
    pub fn demand_new_option(&mut self, otherwise: Block) {
        let (Some(asker), Some(option)) = (self.asker, self.options.last()) else { return };
        let words = self.in_order(&option.parts.clone());
        let level = self.constant(self.options.len() as i64 - 1).value;
        let is_new = self.call_with_words(asker::is_new as *const (), [asker, level], &words);
        self.proceed_if(is_new.value, otherwise);
    }

    pub fn is_option(&mut self, tuple: &[Expr], owner: &Option<Owner>) -> Num {
        let entries = Vec::from_iter(tuple.iter().map(|c| Entry::from(self.number(c))));
        let parts = Vec::from_iter(entries.chunks(self.rules.dimension()).map(<[Entry]>::to_vec));
        let position = self.owner(owner);
        let (wanted, found) = (self.in_order(&parts), self.variable_at(0));
        self.for_each_option(&position, &mut |e, parts| {
            let (option, next) = (e.in_order(&parts), e.block());
            if option.len() == wanted.len() {
                for (&ours, &theirs) in option.iter().zip(&wanted) {
                    let same = e.compare(Compare::Equal, ours, theirs);
                    e.proceed_if(same.value, next);
                }
                e.set_to(found, 1);
            }
            e.enter(next);
        });
        let value = self.get(found);
        self.bounded(value, 0, 1)
    }

    /// The owner in ascending form, or the position at hand.
    fn owner(&mut self, owner: &Option<Owner>) -> Vec<Num> {
        let Some(Owner { tuple, .. }) = owner else { return self.coordinates.clone() };
        let mut tuple = Vec::from_iter(tuple.iter().map(|c| Entry::from(self.number(c))));
        self.demand_natural_position(&mut tuple, self.fail);
        self.ascending(&tuple)
    }

    /// Runs `body` for every move from a position in ascending form.
    fn for_each_option(&mut self, position: &[Num], body: &mut dyn FnMut(&mut Self, Parts)) {
        let is_fixed = |site: &Site| site.case.parts.iter().all(|part| part.clauses.is_empty());
        let sites = Site::all(self.rules).filter(|sites| sites.iter().all(is_fixed));
        let Some(sites) = sites else {
            self.give_up();
            return;
        };
        for site in &sites {
            if self.builder.func.dfg.num_insts() > MAX_INSTRUCTIONS {
                self.give_up();
                return;
            }
            // A move has coordinates and names of its own.
            let mut coordinates = replace(&mut self.coordinates, site.arrange(position));
            let mut bindings = std::mem::take(&mut self.bindings);
            self.for_each_binding(&site.case.clauses, &mut |e| {
                let (mut parts, next) = (e.parts(site), e.block());
                parts.iter_mut().for_each(|tuple| e.demand_natural_position(tuple, next));
                let mut switch = |e: &mut Self| {
                    swap(&mut e.coordinates, &mut coordinates);
                    swap(&mut e.bindings, &mut bindings);
                };
                switch(e);
                body(e, parts);
                switch(e);
                e.enter(next);
            });
            (self.coordinates, self.bindings) = (coordinates, bindings);
        }
    }

    /// The parts in ascending form and in lexicographic order, end to end.
    fn in_order(&mut self, parts: &[Vec<Entry>]) -> Vec<Num> {
        let mut parts = Vec::from_iter(parts.iter().map(|tuple| self.ascending(tuple)));
        for k in (1..parts.len()).flat_map(|end| (1..=end).rev()) {
            let mut is_later = self.constant(0).value;
            for (&a, &b) in parts[k - 1].iter().zip(&parts[k]).rev() {
                let [same, above] =
                    [Compare::Equal, Compare::Greater].map(|op| self.compare(op, a, b));
                is_later = self.ins().select(same.value, is_later, above.value);
            }
            for axis in 0..parts[k].len() {
                let (a, b) = (parts[k - 1][axis], parts[k][axis]);
                [parts[k - 1][axis], parts[k][axis]] = [(b, a), (a, b)].map(|(swapped, kept)| {
                    let value = self.ins().select(is_later, swapped.value, kept.value);
                    self.bounded(value, a.low.min(b.low), a.high.max(b.high))
                });
            }
        }
        parts.concat()
    }
}
