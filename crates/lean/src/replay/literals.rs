//! Automata and sets of states as the checker's data.

use grundy_base::{Error, Int, Result};
use hashbrown::HashMap;

use super::automaton::{Automaton, Digits};

/// As in `Table`.
const ENTRY_BITS: usize = 20;
const LEAF_ENTRIES: usize = 256;

pub fn number(value: &Int) -> String {
    format!("(nat_lit {value:#x})")
}

/// Lean's kernel files a literal under its lowest 64 bits, which many large states share.
pub fn salted(value: &Int) -> String {
    if u64::try_from(value).is_ok() {
        return number(value);
    }
    let salted = (value << 32) + value % Int::from(4_294_967_291_u32);
    format!("(Nat.shiftRight {} (nat_lit 32))", number(&salted))
}

/// The number that has these bits.
pub fn bits(places: impl Iterator<Item = usize>) -> Int {
    places.map(|place| Int::ONE << place).sum()
}

/// A search tree of ascending numbers.
pub fn states(set: &[Int]) -> String {
    let Some(middle) = set.get(set.len() / 2) else { return "States.none".to_owned() };
    node(&states(&set[..set.len() / 2]), middle, &states(&set[set.len() / 2 + 1..]))
}

pub fn node(smaller: &str, state: &Int, larger: &str) -> String {
    format!("(States.node {smaller} {} {larger})", salted(state))
}

/// The entries of an array, of which the first has this index.
pub fn table(entries: &[u32], first: usize) -> String {
    if entries.len() <= LEAF_ENTRIES {
        let packed = entries.iter().rfold(Int::ZERO, |rest, &entry| (rest << ENTRY_BITS) + entry);
        return format!("(Table.leaf {})", number(&packed));
    }
    let half = entries.len().div_ceil(LEAF_ENTRIES) / 2 * LEAF_ENTRIES;
    let (before, from_there) =
        (table(&entries[..half], first), table(&entries[half..], first + half));
    format!("(Table.split (nat_lit {}) {before}\n  {from_there})", first + half)
}

/// The nodes that lead from state to state, bit by bit.
struct Nodes<'a> {
    digits: Digits<'a>,
    entries: Vec<u32>,
    known: HashMap<[u32; 2], u32>,
}

impl Nodes<'_> {
    /// Where the next bit leads, if the first `bit` bits of this track's digit are those of `digit`.
    fn children(&mut self, row: &[u32], bit: usize, digit: usize) -> [u32; 2] {
        [digit, digit | 1 << bit].map(|digit| {
            if bit + 1 < self.digits.bits() {
                return self.node(row, bit + 1, digit);
            }
            // Bits that spell no digit are read as 0 by every automaton.
            let (length, digit) = (
                row.len() / self.digits.count(),
                if digit < self.digits.count() { digit } else { 0 },
            );
            match &row[digit * length..][..length] {
                [state] => *state,
                rest => self.node(rest, 0, 0),
            }
        })
    }

    fn node(&mut self, row: &[u32], bit: usize, digit: usize) -> u32 {
        let children = self.children(row, bit, digit);
        *self.known.entry(children).or_insert_with(|| {
            self.entries.extend(children);
            self.entries.len() as u32 / 2 - 1
        })
    }
}

/// With the number of its nodes.
pub fn automaton(automaton: &Automaton, digits: Digits) -> Result<(String, usize)> {
    let mut nodes =
        Nodes { digits, entries: vec![0; 2 * automaton.states()], known: HashMap::new() };
    for state in (0..automaton.states()).filter(|_| automaton.tracks > 0) {
        let children = nodes.children(automaton.row(state as u32), 0, 0);
        nodes.entries[2 * state..][..2].copy_from_slice(&children);
    }
    if nodes.entries.len() / 2 > 1 << ENTRY_BITS {
        return Err(Error::too_large(
            "the proof is too large for Lean: one of its automata has over 2^20 nodes",
        ));
    }
    let accepting = bits((0..automaton.states()).filter(|&state| automaton.accepts[state]));
    let text = format!(
        "Automaton.of (nat_lit {}) {} {}",
        automaton.states(),
        number(&accepting),
        table(&nodes.entries, 0)
    );
    Ok((text, nodes.entries.len() / 2))
}
