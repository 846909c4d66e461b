//! Hash tables with open addressing, for keys that are links.

use crate::context::POLL_INTERVAL;
use crate::diagram::{Graph, Link, NODE, NONE, Node};
use crate::{Context, Result};

const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

/// How many entries fit into `slots` slots.
fn room(slots: usize) -> usize {
    slots / 8 * 5
}

/// The bytes of a table, with those of its successor if it may grow before the next poll.
fn bytes_with_growth(bytes: usize, room: usize) -> usize {
    if room <= POLL_INTERVAL as usize { 3 * bytes } else { bytes }
}

/// Twice as many slots, with each entry in the first free one from its `home` on. A table of
/// gigabytes takes seconds to double, so `poll` is called in between.
fn doubled<T: Copy + PartialEq>(
    slots: &[T],
    free: T,
    home: impl Fn(&T) -> usize,
    mut poll: impl FnMut() -> Result<()>,
) -> Result<Vec<T>> {
    const CHUNK: usize = 1 << 16;
    let size = 2 * slots.len();
    let mut larger = Vec::with_capacity(size);
    while larger.len() < size {
        poll()?;
        larger.resize(size.min(larger.len() + CHUNK), free);
    }
    for chunk in slots.chunks(CHUNK) {
        poll()?;
        for entry in chunk.iter().filter(|&&entry| entry != free) {
            let mut at = home(entry);
            while larger[at] != free {
                at = (at + 1) & (size - 1);
            }
            larger[at] = *entry;
        }
    }
    Ok(larger)
}

#[inline]
fn pair_hash(a: u32, b: u32) -> u64 {
    let key = (u64::from(a) << 32 | u64::from(b)).wrapping_mul(MULTIPLIER);
    (key ^ key >> 32).wrapping_mul(MULTIPLIER)
}

/// A map from pairs of numbers to numbers. The first of a pair is never [`NONE`].
pub(crate) struct PairMap {
    slots: Vec<[u32; 3]>,
    shift: u32,
    room: usize,
}

impl PairMap {
    pub fn with_capacity(entries: usize) -> Self {
        let mut map = Self { slots: Vec::new(), shift: 0, room: 0 };
        map.reset(entries);
        map
    }

    /// Empties the map, in time proportional to the number of `entries` that are expected next.
    pub fn reset(&mut self, entries: usize) {
        let slots = (entries * 8 / 5 + 1).next_power_of_two().max(8);
        self.slots.clear();
        self.slots.resize(slots, [NONE; 3]);
        self.shift = 64 - slots.ilog2();
        self.room = room(slots);
    }

    pub fn bytes(&self) -> usize {
        bytes_with_growth(size_of_val(&self.slots[..]), self.room)
    }

    /// The slot that holds the pair, or else the free slot where it belongs.
    #[inline]
    fn slot(&self, a: u32, b: u32) -> usize {
        let mut at = (pair_hash(a, b) >> self.shift) as usize;
        loop {
            let slot = &self.slots[at];
            if (slot[0] == a && slot[1] == b) || slot[0] == NONE {
                return at;
            }
            at = (at + 1) & (self.slots.len() - 1);
        }
    }

    #[inline]
    pub fn get(&self, a: u32, b: u32) -> Option<u32> {
        let slot = &self.slots[self.slot(a, b)];
        (slot[0] != NONE).then_some(slot[2])
    }

    /// The value of the pair, which becomes `value` if it has none.
    #[inline]
    pub fn get_or_insert(&mut self, a: u32, b: u32, value: u32) -> u32 {
        let at = self.slot(a, b);
        if self.slots[at][0] != NONE {
            return self.slots[at][2];
        }
        self.slots[at] = [a, b, value];
        self.room -= 1;
        if self.room == 0 {
            self.grow(|| Ok(())).expect("nothing stops it");
        }
        value
    }

    /// Grows now, where it can be stopped, if the next entry would make it grow.
    #[inline]
    pub fn make_room(&mut self, context: &Context) -> Result<()> {
        if self.room == 1 { self.grow(|| context.check_time()) } else { Ok(()) }
    }

    /// As [`Graph::node`], but an equal node is used again. The map holds those of this level.
    #[inline]
    pub fn node(&mut self, graph: &mut Graph, Node { level, low, high }: Node) -> Link {
        if low == high {
            return low;
        }
        let new = NODE + graph.nodes.len() as Link;
        let link = self.get_or_insert(low, high, new);
        if link == new { graph.node(level, low, high) } else { link }
    }

    #[cold]
    fn grow(&mut self, poll: impl FnMut() -> Result<()>) -> Result<()> {
        let home = |entry: &[u32; 3]| (pair_hash(entry[0], entry[1]) >> (self.shift - 1)) as usize;
        self.slots = doubled(&self.slots, [NONE; 3], home, poll)?;
        self.shift -= 1;
        self.room += room(self.slots.len() / 2);
        Ok(())
    }
}

/// A map from lists of numbers to numbers. An entry is named by its place in the arena.
pub(crate) struct ListMap {
    /// A hash and an entry; 0 marks a free slot.
    slots: Vec<(u32, u32)>,
    /// For each entry its value, its length and its list.
    arena: Vec<u32>,
    shift: u32,
    room: usize,
}

impl ListMap {
    pub fn with_capacity(entries: usize) -> Self {
        let slots = (entries * 2).next_power_of_two().max(8);
        let mut arena = Vec::with_capacity(entries * 4);
        arena.push(0);
        Self { slots: vec![(0, 0); slots], arena, shift: 32 - slots.ilog2(), room: room(slots) }
    }

    pub fn bytes(&self) -> usize {
        bytes_with_growth(size_of_val(&self.slots[..]), self.room) + size_of_val(&self.arena[..])
    }

    /// The entry for `list`. A new one has the value [`NONE`].
    #[inline]
    pub fn entry(&mut self, list: &[u32], context: &Context) -> Result<u32> {
        let mix = |hash: u64, &item: &u32| {
            (hash.rotate_left(29) ^ u64::from(item)).wrapping_mul(MULTIPLIER)
        };
        let hash = (list.iter().fold(MULTIPLIER, mix) >> 32) as u32;
        let mut at = (hash >> self.shift) as usize;
        loop {
            match self.slots[at] {
                (_, 0) => break,
                (other, entry) if other == hash && self.list(entry).iter().eq(list) => {
                    return Ok(entry);
                }
                _ => at = (at + 1) & (self.slots.len() - 1),
            }
        }
        let entry = self.arena.len() as u32;
        self.arena.extend([NONE, list.len() as u32]);
        self.arena.extend_from_slice(list);
        self.slots[at] = (hash, entry);
        self.room -= 1;
        if self.room == 0 {
            self.grow(context)?;
        }
        Ok(entry)
    }

    #[inline]
    pub fn list(&self, entry: u32) -> &[u32] {
        let entry = entry as usize;
        &self.arena[entry + 2..][..self.arena[entry + 1] as usize]
    }

    #[inline]
    pub fn value(&mut self, entry: u32) -> &mut u32 {
        &mut self.arena[entry as usize]
    }

    #[cold]
    fn grow(&mut self, context: &Context) -> Result<()> {
        let home = |slot: &(u32, u32)| (slot.0 >> (self.shift - 1)) as usize;
        self.slots = doubled(&self.slots, (0, 0), home, || context.check_time())?;
        self.shift -= 1;
        self.room = room(self.slots.len() / 2);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicBool;

    use super::*;
    use crate::{Base, Exhausted, Numeration, Order};

    #[test]
    fn a_table_that_grows_keeps_its_entries_and_can_be_stopped() {
        for stopped in [false, true] {
            let stop = AtomicBool::new(stopped);
            let numeration = Numeration { base: Base::Radix(2), order: Order::LeastFirst };
            let context = Context::new(numeration, &stop);
            let (mut pairs, mut lists) = (PairMap::with_capacity(0), ListMap::with_capacity(0));
            let paired = (0..1000).try_for_each(|k| {
                pairs.make_room(&context).map(|()| assert_eq!(pairs.get_or_insert(k, 7, k), k))
            });
            let mut list = || (0..1000).map(|k| lists.entry(&[k], &context)).collect();
            let listed: Result<Vec<u32>> = list();
            if stopped {
                assert_eq!((paired, listed), (Err(Exhausted::Time), Err(Exhausted::Time)));
            } else {
                assert_eq!(listed, list());
                assert!((0..1000).all(|k| pairs.get(k, 7) == Some(k)));
            }
        }
    }
}
