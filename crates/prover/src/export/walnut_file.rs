//! An automaton in Walnut's text format, which lists every letter.

use std::collections::HashMap;
use std::fmt::Write;

use grundy_automata::{Listing, Numeration};
use grundy_base::{Error, Result};

use super::listing::is_dead;

const MAX_LETTERS: u32 = 1 << 16;
/// Of states times letters. Walnut 7.1.0 ran out of 6 GB on a proof with twice as many.
const MAX_TRANSITIONS: usize = 1 << 20;

/// Refuses a formula of which a single state would have too many transitions.
pub(super) fn admit(numeration: Numeration, variables: usize) -> Result<()> {
    let digits = numeration.base.digit_count() as usize;
    match digits.checked_pow(variables as u32) {
        Some(..=MAX_TRANSITIONS) => Ok(()),
        _ => Err(too_large(&format!(
            "a formula in {variables} variables has {digits}^{variables} letters"
        ))),
    }
}

fn too_large(size: &str) -> Error {
    Error::limit(format!("the proof is too large for Walnut: {size}"))
        .hint(format!(
            "Walnut lists every letter in every state, and may run out of memory beyond {MAX_TRANSITIONS} of them"
        ))
        .hint("`grundy verify` checks the certificate itself")
}

/// `listing` is minimal and has a track, so it accepts something, and it ignores padding.
pub(super) fn write(listing: &Listing) -> Result<String> {
    let (digits, tracks) = (listing.numeration.base.digit_count(), listing.tracks.len() as u32);
    let Some(letters) = digits.checked_pow(tracks).filter(|&letters| letters <= MAX_LETTERS) else {
        let reason = format!(
            "Walnut lists every letter, and the automaton has {digits}^{tracks}, more than {MAX_LETTERS}"
        );
        return Err(Error::limit(reason));
    };
    let too_many = |states: usize| {
        too_large(&format!("its automaton has {states} states and {letters} letters"))
    };
    if listing.states.len() * letters as usize > MAX_TRANSITIONS {
        return Err(too_many(listing.states.len()));
    }
    let spell =
        |letter: u32| (0..tracks).rev().map(|place| letter / digits.pow(place) % digits).collect();
    let alphabet: Vec<Vec<u32>> = (0..letters).map(spell).collect();

    // Walnut does not confine a file to valid words, so a state knows the room on each track.
    let numeration = listing.numeration;
    let start = (0, vec![numeration.room(); tracks as usize]);
    let (mut states, mut numbers) = (vec![start.clone()], HashMap::from([(start, 0)]));
    let mut text = vec![numeration.walnut_name(); tracks as usize].join(" ") + "\n";
    let mut number = 0;
    while let Some((state, rooms)) = states.get(number).cloned() {
        if states.len() * alphabet.len() > MAX_TRANSITIONS {
            return Err(too_many(states.len()));
        }
        let accepts =
            listing.states[state as usize].accepting && rooms.iter().all(|room| room.may_end());
        text += &format!("\n{number} {}\n", u8::from(accepts));
        for digits in &alphabet {
            let read = || rooms.iter().zip(digits);
            if read().any(|(room, &digit)| digit > room.highest()) {
                continue;
            }
            let next = (
                listing.follow(state, |column| digits[column] as usize),
                Vec::from_iter(read().map(|(room, &digit)| room.after(digit))),
            );
            if !is_dead(listing, next.0) {
                let target = *numbers.entry(next).or_insert_with_key(|next| {
                    states.push(next.clone());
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
