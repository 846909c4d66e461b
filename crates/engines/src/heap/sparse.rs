//! The sparse space of Berlekamp, Conway and Guy.
//!
//! Call a heap *common* if its value has an odd number of ones under some mask, and *rare*
//! otherwise. Two common heaps have an even number together. So a value with an odd number belongs
//! to a split only if one part is rare, and those splits are few. That holds for any mask: the
//! choice affects only the speed.

#[derive(Clone, Copy, PartialEq, Eq)]
struct Mask {
    bits: u16,
    /// If 1, the parity of the heap plus `shift` counts as one more bit under the mask.
    twist: usize,
    shift: usize,
}

#[derive(Default)]
pub(super) struct SparseSpace {
    mask: Option<Mask>,
    /// Ascending.
    pub rare: Vec<u32>,
    /// The heaps by value, and then by parity.
    census: Vec<u32>,
    next_review: usize,
}

impl Mask {
    #[inline]
    fn is_odd(self, value: u16, heap: usize) -> bool {
        let folded = (value & self.bits) ^ (heap & self.twist) as u16;
        folded.count_ones() % 2 == 1
    }

    #[inline]
    fn is_rare(self, value: u16, heap: usize) -> bool {
        !self.is_odd(value, heap + self.shift)
    }
}

impl SparseSpace {
    /// Whether every pair of heaps with this total and this nim sum has a rare one.
    #[inline]
    pub fn needs_rare(&self, value: u16, total: usize) -> bool {
        self.mask.is_some_and(|mask| mask.is_odd(value, total))
    }

    #[inline]
    pub fn add(&mut self, heap: usize, value: u16) {
        let cell = 2 * usize::from(value) + heap % 2;
        if cell >= self.census.len() {
            self.census.resize((cell + 1).next_power_of_two().max(2), 0);
        }
        self.census[cell] += 1;
        if self.mask.is_some_and(|mask| mask.is_rare(value, heap)) {
            self.rare.push(heap as u32);
        }
    }

    #[inline]
    pub fn is_used(&self) -> bool {
        self.mask.is_some()
    }

    pub fn is_due(&self, heaps: usize) -> bool {
        heaps >= self.next_review
    }

    /// Takes the mask with the fewest rare heaps, unless more than one in `rarity` are. `taken` is the
    /// parity of what every split takes away, if they agree.
    pub fn review(&mut self, values: &[u16], taken: Option<usize>, rarity: usize) {
        self.next_review = values.len() + values.len() / 4 + 64;
        // After the Walsh-Hadamard transform, each mask has its even heaps minus its odd ones.
        let mut balance: Vec<i64> = self.census.iter().map(|&count| count.into()).collect();
        for half in (0..balance.len().checked_ilog2().unwrap_or(0)).map(|bit| 1 << bit) {
            for block in balance.chunks_mut(2 * half) {
                let (low, high) = block.split_at_mut(half);
                low.iter_mut().zip(high).for_each(|(a, b)| (*a, *b) = (*a + *b, *a - *b));
            }
        }
        let masks = balance.iter().enumerate().filter_map(|(cell, &balance)| {
            let (bits, twist) = ((cell / 2) as u16, cell % 2);
            let shift = if twist == 1 { taken? } else { 0 };
            let rare = (values.len() as i64 + if shift == 1 { -balance } else { balance }) / 2;
            Some((rare as usize, Mask { bits, twist, shift }))
        });
        let best = masks.min_by_key(|&(rare, _)| rare);
        let mask = best.filter(|(rare, _)| rare * rarity <= values.len()).map(|(_, mask)| mask);
        if std::mem::replace(&mut self.mask, mask) != mask {
            let is_rare =
                |&heap: &u32| mask.is_some_and(|m| m.is_rare(values[heap as usize], heap as usize));
            self.rare = (0..values.len() as u32).filter(is_rare).collect();
        }
    }
}
