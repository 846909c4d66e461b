//! Positions of machine words with their states, packed so that a look-up reads one record.

use std::hash::BuildHasher;

use grundy_base::{Error, Result};
use grundy_search::Known;
use grundy_search::range::trimmed;
use hashbrown::{DefaultHashBuilder, HashTable};

/// A record, by its place in units of [`UNIT`] bytes.
pub(super) type Id = u32;

const UNIT: usize = 4;
/// A record is a state of 4 bytes, a length of 2, and the key.
const HEAD: usize = 6;
/// Of 64 coordinates with ten bytes each.
const LONGEST_KEY: usize = 640;

/// The states that are no values: met as an option, and on the line of play.
pub(super) const WAITING: u32 = u32::MAX;
pub(super) const OPEN: u32 = u32::MAX - 1;

#[derive(Default)]
pub(super) struct Memo {
    index: HashTable<Id>,
    hasher: DefaultHashBuilder,
    records: Vec<u8>,
    scratch: Vec<u8>,
}

impl Memo {
    /// About what a position takes, if its key has so many bytes.
    pub fn bytes_per_position(key: f64) -> f64 {
        // A bucket has 5 bytes, and 7 in 16 are in use just after the index has doubled.
        18.0 + (HEAD + UNIT / 2) as f64 + key
    }

    /// While the index doubles, the old one is still there, so it counts one and a half times.
    pub fn bytes(&self) -> usize {
        self.index.allocation_size() * 3 / 2 + self.records.len()
    }

    /// Finds a position, or adds it as waiting.
    pub fn meet(&mut self, position: &[u64]) -> Result<Id> {
        let Self { index, hasher, records, scratch } = self;
        scratch.resize(LONGEST_KEY, 0);
        let packed = pack(position, scratch);
        let hash = hasher.hash_one(packed);
        if let Some(&id) = index.find(hash, |&id| key(records, id) == packed) {
            return Ok(id);
        }
        let id = Id::try_from(records.len() / UNIT)
            .map_err(|_| Error::limit("the positions of the search pass the limit of 16 GiB"))?;
        records.extend(WAITING.to_le_bytes());
        records.extend((packed.len() as u16).to_le_bytes());
        records.extend(packed);
        records.resize(records.len().next_multiple_of(UNIT), 0);
        index.insert_unique(hash, id, |&id| hasher.hash_one(key(records, id)));
        Ok(id)
    }

    pub fn ids(&self) -> impl Iterator<Item = Id> {
        self.index.iter().copied()
    }

    pub fn read(&self, id: Id, position: &mut [u64]) {
        position.fill(0);
        let numbers = key(&self.records, id).split_inclusive(|&byte| byte < 0x80);
        for (coordinate, digits) in position.iter_mut().zip(numbers) {
            *coordinate = digits.iter().rfold(0, |n, &byte| n << 7 | u64::from(byte & 0x7f));
        }
    }

    pub fn state(&self, id: Id) -> u32 {
        let bytes = &self.records[id as usize * UNIT..][..4];
        u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]])
    }

    pub fn set(&mut self, id: Id, state: u32) {
        self.records[id as usize * UNIT..][..4].copy_from_slice(&state.to_le_bytes());
    }
}

impl Known for Memo {
    fn value(&self, position: &[u64]) -> Option<u64> {
        let mut scratch = [0; LONGEST_KEY];
        let packed = pack(position, &mut scratch);
        let id = self
            .index
            .find(self.hasher.hash_one(packed), |&id| key(&self.records, id) == packed)?;
        Some(self.state(*id)).filter(|&state| state < OPEN).map(u64::from)
    }
}

fn key(records: &[u8], id: Id) -> &[u8] {
    let record = &records[id as usize * UNIT..];
    &record[HEAD..][..u16::from_le_bytes([record[4], record[5]]).into()]
}

/// Seven bits to a byte, without the zeros at the end.
fn pack<'a>(position: &[u64], out: &'a mut [u8]) -> &'a [u8] {
    let mut length = 0;
    for mut number in trimmed(position).iter().copied() {
        while number >= 0x80 {
            out[length] = number as u8 | 0x80;
            (number, length) = (number >> 7, length + 1);
        }
        out[length] = number as u8;
        length += 1;
    }
    &out[..length]
}
