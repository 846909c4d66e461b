//! The MINIMOG, beside any game that it solves.

use grundy::minimog::{Labelling, Set, hexads};
use grundy::{Bounds, ErrorKind, Game, Options, Position, Result};
use serde_json::{Value, json};

/// Whether the game has six coins on twelve squares, and its P-positions are the hexads.
pub fn solves(game: &Game, options: &Options) -> Result<bool> {
    if game.coordinates().len() != 6 || game.coins().and_then(|strip| strip.squares()) != Some(12) {
        return Ok(false);
    }
    let table = match game.outcomes(&Bounds::up_to(11), None, options) {
        // Play may never come to the position at which the rules fail.
        Err(error) if error.kind() == ErrorKind::Input => return Ok(false),
        table => table?,
    };
    let mut lost = Vec::new();
    table.for_each(|coins, _| lost.extend(set(&[coins.iter().copied().collect()])));
    Ok(lost == hexads(Labelling::Shuffle))
}

/// The three rows of the array, and under them the count and the reading of each column.
pub fn rows(parts: &[Position]) -> Option<Vec<Value>> {
    let rows = set(parts)?.rows().into_iter().enumerate();
    let row =
        |(k, (heading, cells))| json!({ "heading": heading, "cells": cells, "are_points": k < 3 });
    Some(rows.map(row).collect())
}

/// How the move to a hexad is found by hand.
pub fn reason(from: &[Position], to: &[Position]) -> Option<String> {
    let (exchanges, hexad) = (set(from)?.exchanges().ok()?, set(to)?);
    let found = exchanges.iter().find(|exchange| exchange.completion().hexad() == hexad)?;
    let (dropped, reason) = (found.dropped(), found.completion().reason());
    Some(format!("In the MINIMOG, lift the coin on {dropped} and complete the rest ({reason})."))
}

fn set(parts: &[Position]) -> Option<Set> {
    let [coins] = parts else { return None };
    Set::parse(&coins.to_string(), Labelling::Shuffle).ok()
}
