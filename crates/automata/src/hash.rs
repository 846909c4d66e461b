//! Hash tables with open addressing, for keys that are links.

use crate::context::POLL_INTERVAL;
use crate::diagram::NONE;

const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

/// How many entries fit into `slots` slots.
fn room(slots: usize) -> usize {
    slots / 8 * 5
}

/// The bytes of a table, with those of its successor if it may grow before the next poll.
fn bytes_with_growth(bytes: usize, room: usize) -> usize {
    if room <= POLL_INTERVAL as usize { 3 * bytes } else { bytes }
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
        let key = (u64::from(a) << 32 | u64::from(b)).wrapping_mul(MULTIPLIER);
        let mut at = ((key ^ key >> 32).wrapping_mul(MULTIPLIER) >> self.shift) as usize;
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
            self.grow();
        }
        value
    }

    #[cold]
    fn grow(&mut self) {
        let larger = vec![[NONE; 3]; self.slots.len() * 2];
        let old = std::mem::replace(&mut self.slots, larger);
        self.shift -= 1;
        self.room = room(old.len());
        for entry in old.into_iter().filter(|entry| entry[0] != NONE) {
            let at = self.slot(entry[0], entry[1]);
            self.slots[at] = entry;
        }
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
    pub fn entry(&mut self, list: &[u32]) -> u32 {
        let mix = |hash: u64, &item: &u32| {
            (hash.rotate_left(29) ^ u64::from(item)).wrapping_mul(MULTIPLIER)
        };
        let hash = (list.iter().fold(MULTIPLIER, mix) >> 32) as u32;
        let mut at = (hash >> self.shift) as usize;
        loop {
            match self.slots[at] {
                (_, 0) => break,
                (other, entry) if other == hash && self.list(entry).iter().eq(list) => {
                    return entry;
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
            self.grow();
        }
        entry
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
    fn grow(&mut self) {
        let larger = vec![(0, 0); self.slots.len() * 2];
        let old = std::mem::replace(&mut self.slots, larger);
        self.shift -= 1;
        self.room = room(old.len());
        for slot in old.into_iter().filter(|slot| slot.1 != 0) {
            let mut at = (slot.0 >> self.shift) as usize;
            while self.slots[at].1 != 0 {
                at = (at + 1) & (self.slots.len() - 1);
            }
            self.slots[at] = slot;
        }
    }
}
