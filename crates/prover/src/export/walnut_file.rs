//! An automaton in Walnut's text format, which lists every letter.

use std::collections::HashMap;
use std::fmt::Write;

use grundy_automata::{Edge, Listing};
use grundy_language::{Error, Result};

use super::listing::is_dead;

const MAX_LETTERS: u32 = 1 << 16;
/// Of states times letters.
const MAX_TRANSITIONS: usize = 1 << 23;

/// `listing` is minimal and has a track, so it accepts something, and it ignores padding.
pub(super) fn write(listing: &Listing) -> Result<String> {
    let (digits, tracks) = (listing.numeration.base.digit_count(), listing.tracks.len() as u32);
    let Some(letters) = digits.checked_pow(tracks).filter(|&letters| letters <= MAX_LETTERS) else {
        let reason = format!(
            "Walnut lists every letter, and the automaton has {digits}^{tracks}, more than {MAX_LETTERS}"
        );
        return Err(Error::limit(reason));
    };
    let spell =
        |letter: u32| (0..tracks).rev().map(|place| letter / digits.pow(place) % digits).collect();
    let alphabet: Vec<Vec<u32>> = (0..letters).map(spell).collect();

    // Walnut does not confine a file to valid words, so a state knows the last letter.
    let numeration = listing.numeration;
    let (mut states, mut numbers) = (vec![(0, 0)], HashMap::from([((0, 0), 0)]));
    let mut text = vec![numeration.walnut_name(); tracks as usize].join(" ") + "\n";
    let mut number = 0;
    while let Some(&(state, last)) = states.get(number) {
        if states.len() * alphabet.len() > MAX_TRANSITIONS {
            return Err(Error::limit(format!(
                "the automaton has more than {MAX_TRANSITIONS} transitions, too many for Walnut"
            )));
        }
        text += &format!("\n{number} {}\n", u8::from(listing.states[state as usize].accepting));
        let is_valid = |&(letter, _): &(u32, _)| numeration.read_after(last, letter) == letter;
        for (letter, digits) in (0..).zip(&alphabet).filter(is_valid) {
            let next =
                (follow(listing, state, digits), numeration.restriction().map_or(0, |_| letter));
            if !is_dead(listing, next.0) {
                let target = *numbers.entry(next).or_insert_with(|| {
                    states.push(next);
                    states.len() - 1
                });
                let line = digits.iter().try_for_each(|digit| write!(text, "{digit} "));
                line.and_then(|()| writeln!(text, "-> {target}")).expect("a string takes any text");
            }
        }
        number += 1;
    }
    Ok(text)
}

fn follow(listing: &Listing, state: u32, digits: &[u32]) -> u32 {
    let mut edge = listing.states[state as usize].transitions;
    loop {
        match edge {
            Edge::State(next) => return next,
            Edge::Node(node) => {
                let node = &listing.nodes[node as usize];
                let column = listing.tracks.partition_point(|&track| track < node.track);
                edge = node.children[digits[column] as usize];
            }
        }
    }
}
