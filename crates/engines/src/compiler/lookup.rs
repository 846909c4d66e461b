//! Code that finds a tuple in a table.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{Block, InstBuilder, Value};
use grundy_language::{Compare, Part};
use grundy_search::Axis;

use super::emitter::{Emitter, Num};
use crate::planner::Site;
use crate::storage::{Array, Store};

/// A coordinate of a tuple.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub number: Num,
    /// The coordinate of the current ascending form that it copies. Copies need no sorting.
    pub copy_of: Option<usize>,
}

impl From<Num> for Entry {
    fn from(number: Num) -> Self {
        Self { number, copy_of: None }
    }
}

impl Emitter<'_> {
    /// The cell of a tuple in any arrangement. Jumps to `absent` if the tuple is no position, and
    /// fails if it is one that has no value here.
    pub fn look_up(&mut self, store: &Store, tuple: &[Entry], absent: Block) -> Num {
        let (missing, found) = (self.cold_block(), self.block());
        let cell = self.cell_or(store, tuple, missing);
        self.jump(found, missing);
        // Only a tuple without a value has to be held against `legal`.
        let was_cold = std::mem::replace(&mut self.cold, true);
        self.demand_position(tuple, absent);
        self.cold = was_cold;
        self.jump(self.fail, found);
        cell
    }

    /// The same, but it jumps to `missing` in both cases.
    pub fn cell_or(&mut self, store: &Store, tuple: &[Entry], missing: Block) -> Num {
        let shape = &store.cells.layout.shape;
        let fits =
            |key: &Vec<Num>| key.iter().zip(&shape.max).all(|(c, &max)| max > 0 || c.high <= 0);
        let unsorted = store.mirrored.then(|| self.by_depth(tuple)).filter(fits);
        let key = unsorted.unwrap_or_else(|| self.ascending(tuple));
        let mut inside = Vec::new();
        for (coordinate, &max) in key.iter().zip(&shape.max) {
            if coordinate.low < 0 || coordinate.high > max as i64 {
                let code = IntCC::UnsignedLessThanOrEqual;
                let fits = self.ins().icmp_imm_s(code, coordinate.value, max as i64);
                self.proceed_if(fits, missing);
            }
            inside.push(coordinate.within(0, max as i64));
        }
        if !store.mirrored {
            self.demand_distinct(&key, missing);
        }
        let address = self.slot(&store.cells, &inside);
        let cell = self.load(store.cells.slot_bytes, address, 0);
        self.proceed_if(cell, missing);
        self.bounded(cell, store.mark(), 2 * store.mark() - 1)
    }

    /// Goes on if a tuple in any arrangement is a position, else jumps to `absent`.
    pub fn demand_position(&mut self, tuple: &[Entry], absent: Block) {
        let mut natural = Vec::new();
        for entry in tuple {
            self.expect(entry.number, Compare::GreaterEq, 0, absent);
            natural.push(Entry { number: entry.number.within(0, i64::MAX), ..*entry });
        }
        if self.rules.legal.is_empty() && self.rules.groups.iter().all(|group| !group.distinct) {
            return;
        }
        let ascending = self.ascending(&natural);
        self.demand_distinct(&ascending, absent);
        let outer = std::mem::replace(&mut self.coordinates, ascending);
        self.demand_legal(absent);
        self.coordinates = outer;
    }

    /// The same, after which its bounds say that no coordinate is negative.
    pub fn demand_natural_position(&mut self, tuple: &mut [Entry], absent: Block) {
        self.demand_position(tuple, absent);
        tuple.iter_mut().for_each(|entry| entry.number = entry.number.within(0, i64::MAX));
    }

    /// A part of a move, as the site writes it.
    pub fn tuple(&mut self, site: &Site, part: &Part) -> Vec<Entry> {
        let entry = |value| Entry { number: self.number(value), copy_of: site.copied(value) };
        part.coordinates.iter().map(entry).collect()
    }

    /// All its parts, none of which has binders of its own.
    pub fn parts(&mut self, site: &Site) -> Vec<Vec<Entry>> {
        site.case.parts.iter().map(|part| self.tuple(site, part)).collect()
    }

    /// Goes on if the current coordinates meet `legal`, else jumps to `absent`.
    pub fn demand_legal(&mut self, absent: Block) {
        for legal in &self.rules.legal {
            self.demand(&legal.condition, absent);
        }
    }

    fn demand_distinct(&mut self, ascending: &[Num], absent: Block) {
        for group in self.rules.groups.iter().filter(|group| group.distinct) {
            for pair in group.members.windows(2) {
                let differ =
                    self.compare(Compare::NotEqual, ascending[pair[0]], ascending[pair[1]]);
                self.expect(differ, Compare::NotEqual, 0, absent);
            }
        }
    }

    /// The address of the slot of a tuple of the array's shape.
    pub fn slot(&mut self, array: &Array, tuple: &[Num]) -> Value {
        let mut terms: Vec<(&Num, &Axis)> = tuple.iter().zip(&array.layout.axes).collect();
        // What changes least is added first, so that it can leave the inner loops.
        terms.sort_by_key(|(coordinate, _)| coordinate.depth);
        let mut address = self.kept_address(&array.address);
        let mut ranks = self.constant(0).value;
        for (coordinate, axis) in terms {
            match axis {
                // Every axis adds 0 for 0.
                _ if coordinate.constant() == Some(0) => {}
                Axis::Stride(stride) => {
                    address = self.element(address, coordinate.value, stride * array.slot_bytes);
                }
                Axis::Table(table) => {
                    let table = self.address(table.as_ptr().expose_provenance());
                    let entry = self.element(table, coordinate.value, 8);
                    let rank = self.load(8, entry, 0);
                    ranks = self.ins().iadd(ranks, rank);
                }
            }
        }
        self.element(address, ranks, array.slot_bytes)
    }

    pub fn ascending(&mut self, tuple: &[Entry]) -> Vec<Num> {
        let mut sorted: Vec<Num> = tuple.iter().map(|entry| entry.number).collect();
        for group in &self.rules.groups {
            let entries = group.members.iter().map(|&member| tuple[member]);
            let in_order =
                |entry: &Entry| entry.copy_of.is_some_and(|k| group.members.contains(&k));
            let (mut copies, mut others): (Vec<Entry>, Vec<Entry>) = entries.partition(in_order);
            copies.sort_by_key(|entry| entry.copy_of);
            others.sort_by_key(|entry| entry.number.depth);
            let mut chain: Vec<Num> = copies.iter().map(|entry| entry.number).collect();
            for other in others {
                chain = self.insert(&chain, other.number);
            }
            group.members.iter().zip(chain).for_each(|(&member, number)| sorted[member] = number);
        }
        sorted
    }

    /// Inserts a number into an ascending chain, without branches.
    fn insert(&mut self, chain: &[Num], new: Num) -> Vec<Num> {
        let place = |k: usize| {
            let capped = chain.get(k).map_or(new, |&above| self.min(above, new));
            if k == 0 { capped } else { self.max(chain[k - 1], capped) }
        };
        (0..=chain.len()).map(place).collect()
    }

    /// An arrangement for a mirrored table: zeros first, as a face has them, and last what the
    /// innermost loop changes, so that the loop walks through neighbouring cells.
    fn by_depth(&self, tuple: &[Entry]) -> Vec<Num> {
        let key = |entry: &Entry| (entry.number.constant() != Some(0), entry.number.depth);
        let mut places: Vec<((bool, u32), usize)> = tuple.iter().map(key).zip(0..).collect();
        self.rules.sort(&mut places);
        places.iter().map(|&(_, place)| tuple[place].number).collect()
    }
}
