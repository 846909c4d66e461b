//! Tuples in lexicographic order, at a few bytes each.
//!
//! In a *block* of neighbouring tuples, each coordinate is kept as its excess over the least one at
//! its place, in as many bits as the largest excess takes.

use std::cmp::Ordering;
use std::convert::Infallible;

use grundy_checkpoint::{Reader, Writer};

const BLOCK: usize = 128;
/// An excess is read in one word, from any bit of the first byte on.
const MAX_COORDINATE: u64 = (1 << 56) - 1;

pub(crate) struct Packed {
    dimension: usize,
    /// Ends in a word to spare.
    bytes: Vec<u8>,
    /// By block, and then by place.
    columns: Vec<Column>,
    /// The last tuples end to end, a block at most, which are not packed yet.
    tail: Vec<u64>,
}

#[derive(Clone, Copy)]
struct Column {
    least: u64,
    /// The first byte times 256, plus the bits of an excess.
    start_and_bits: u64,
}

impl Packed {
    pub fn new(dimension: usize) -> Self {
        Self { dimension, bytes: vec![0; 8], columns: Vec::new(), tail: Vec::new() }
    }

    pub fn len(&self) -> u64 {
        ((self.columns.len() * BLOCK + self.tail.len()) / self.dimension) as u64
    }

    pub fn bytes(&self) -> u64 {
        (self.bytes.len() + size_of_val(&*self.columns)) as u64
    }

    /// Adds ascending tuples, laid end to end and with no coordinate above [`MAX_COORDINATE`], and
    /// says `true`, if the first comes after all others.
    pub fn extend(&mut self, mut tuples: &[u64]) -> bool {
        let last = self.tail.rchunks(self.dimension).next();
        if tuples.chunks(self.dimension).next().is_some_and(|first| Some(first) <= last) {
            return false;
        }
        while !tuples.is_empty() {
            if self.tail.len() == BLOCK * self.dimension {
                self.pack_tail();
            }
            let room = BLOCK * self.dimension - self.tail.len();
            let (now, later) = tuples.split_at(room.min(tuples.len()));
            self.tail.extend_from_slice(now);
            tuples = later;
        }
        true
    }

    pub fn contains(&self, tuple: &[u64]) -> bool {
        let (mut low, mut high) = (0, self.columns.len() / self.dimension * BLOCK);
        while low < high {
            let middle = low.midpoint(high);
            let block = &self.columns[middle / BLOCK * self.dimension..][..self.dimension];
            let other = block.iter().map(|column| column.get(&self.bytes, middle % BLOCK));
            match other.cmp(tuple.iter().copied()) {
                Ordering::Less => low = middle + 1,
                Ordering::Equal => return true,
                Ordering::Greater => high = middle,
            }
        }
        self.tail.chunks(self.dimension).any(|other| other == tuple)
    }

    /// Visits the tuples a block at a time, laid end to end.
    pub fn for_each_block<E>(
        &self,
        mut visit: impl FnMut(&[u64]) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut tuples = vec![0; BLOCK * self.dimension];
        for block in self.columns.chunks(self.dimension) {
            for (place, column) in block.iter().enumerate() {
                let slots = tuples.chunks_exact_mut(self.dimension).map(|tuple| &mut tuple[place]);
                match column.bits() {
                    0 => slots.for_each(|slot| *slot = column.least),
                    _ => slots
                        .enumerate()
                        .for_each(|(row, slot)| *slot = column.get(&self.bytes, row)),
                }
            }
            visit(&tuples)?;
        }
        visit(&self.tail)
    }

    pub fn for_each<E>(&self, mut visit: impl FnMut(&[u64]) -> Result<(), E>) -> Result<(), E> {
        self.for_each_block(|tuples| tuples.chunks_exact(self.dimension).try_for_each(&mut visit))
    }

    /// Writes each tuple as the place at which it first differs, the rise there, and the rest.
    pub fn save(&self, out: &mut Writer) {
        out.number(self.len());
        let mut last = vec![0; self.dimension];
        let Ok(()) = self.for_each::<Infallible>(|tuple| {
            let place = (0..last.len() - 1).take_while(|&k| tuple[k] == last[k]).count();
            out.number(place as u64);
            out.number(tuple[place] - last[place]);
            tuple[place + 1..].iter().for_each(|&coordinate| out.number(coordinate));
            last.copy_from_slice(tuple);
            Ok(())
        });
    }

    /// Adds the tuples that [`Packed::save`] wrote, which lie within `bounds`, to an empty list.
    pub fn load(&mut self, bounds: &[u64], input: &mut Reader) -> grundy_base::Result<()> {
        let mut tuple = vec![0; bounds.len()];
        for _ in 0..input.count()? {
            let place = input.at_most(bounds.len() as u64 - 1)? as usize;
            let rise = input.at_most(bounds[place].min(MAX_COORDINATE) - tuple[place])?;
            tuple[place] += rise;
            for later in place + 1..bounds.len() {
                tuple[later] = input.at_most(bounds[later].min(MAX_COORDINATE))?;
            }
            input.require(self.extend(&tuple))?;
        }
        Ok(())
    }

    fn pack_tail(&mut self) {
        let (first, last) =
            (&self.tail[..self.dimension], &self.tail[(BLOCK - 1) * self.dimension..]);
        let shared = first.iter().zip(last).take_while(|(a, b)| a == b).count();
        for place in 0..self.dimension {
            let numbers = || self.tail.chunks_exact(self.dimension).map(|tuple| tuple[place]);
            // Up to the first place at which the tuples differ, the numbers ascend.
            let (least, most) = match place <= shared {
                true => (first[place], last[place]),
                false => numbers().fold((u64::MAX, 0), |(a, b), n| (a.min(n), b.max(n))),
            };
            let (start, bits) = (self.bytes.len() - 8, 64 - (most - least).leading_zeros());
            self.columns
                .push(Column { least, start_and_bits: (start as u64) << 8 | u64::from(bits) });
            if bits == 0 {
                continue;
            }
            self.bytes.resize(self.bytes.len() + BLOCK / 8 * bits as usize, 0);
            let (bytes, mut at, mut word, mut filled) = (&mut self.bytes[start..], 0, 0, 0);
            for number in numbers() {
                word |= (number - least) << filled;
                bytes[at..at + 8].copy_from_slice(&word.to_le_bytes());
                let whole = (filled + bits) / 8;
                (at, word, filled) =
                    (at + whole as usize, word >> (8 * whole), (filled + bits) % 8);
            }
        }
        self.tail.clear();
    }
}

impl Column {
    #[inline(always)]
    fn bits(self) -> usize {
        self.start_and_bits as usize % 64
    }

    #[inline(always)]
    fn get(self, bytes: &[u8], row: usize) -> u64 {
        let bit = row * self.bits();
        let at = (self.start_and_bits >> 8) as usize + bit / 8;
        let word = u64::from_le_bytes(bytes[at..at + 8].try_into().expect("the length is right"));
        self.least + (word >> (bit % 8) & ((1 << self.bits()) - 1))
    }
}

#[cfg(test)]
mod tests;
