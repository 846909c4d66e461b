//! Holds a certificate against a table. Its automaton is run as docs/certificates.md describes,
//! by code that shares nothing with the prover.

use std::fs;

use serde_json::Value;

use crate::Result;
use crate::answer::{agree, json, list, number};
use crate::measure::Program;
use crate::programs::grundy_alone;

/// Verifies a certificate, and compares its answers with a table of about so many arrangements.
/// `game` makes a command about the game.
pub fn confirm(path: &str, game: &dyn Fn(&str) -> Program, arrangements: f64) -> Result<()> {
    let verified = json(&grundy_alone("verify").arg(path).run()?)?;
    agree(path, verified["status"].as_str(), Some("valid"))?;
    let dimension = list(&verified["coordinates"])?.len();
    let max = arrangements.powf(1.0 / dimension as f64).min(5000.0) as u64;

    let certificate: Value = serde_json::from_str(&fs::read_to_string(path)?)?;
    let automaton = &certificate["automaton"];
    let table = json(&game("table").args("--list --max").arg(max).run()?)?;
    let rows = list(&table["rows"])?;
    for row in rows {
        let row = list(row)?.iter().map(number).collect::<Result<Vec<_>>>()?;
        let (position, value) = (&row[..dimension], row[dimension]);
        let work = format!("{path} at {position:?}, of value {value}");
        agree(&work, gives(automaton, position, value)?, true)?;
        agree(&work, gives(automaton, position, u64::from(value == 0))?, false)?;
    }
    for claim in list(&certificate["claims"])? {
        let condition = claim["condition"].as_str().ok_or("a claim has no condition")?;
        game("check").arg("--claim").arg(condition).arg("--max").arg(max).run()?;
    }
    if rows.is_empty() { Err(format!("{path}: the table is empty").into()) } else { Ok(()) }
}

/// Whether the automaton allows that the position has this value.
fn gives(automaton: &Value, position: &[u64], value: u64) -> Result<bool> {
    let radix = automaton["base"].as_u64();
    if radix.is_none() && automaton["base"] != "fibonacci" {
        return Err(format!("the benchmark cannot read the base {}", automaton["base"]).into());
    }
    let mut tracks: Vec<_> = position.iter().map(|&pile| digits(pile, radix)).collect();
    match automaton["kind"].as_str() {
        Some("outcome") => return Ok(accepts(automaton, &tracks)? == (value == 0)),
        Some("place") => tracks.push((0..=value).map(|k| usize::from(k == value)).collect()),
        _ => tracks.push(digits(value, radix)),
    }
    accepts(automaton, &tracks)
}

fn accepts(automaton: &Value, tracks: &[Vec<usize>]) -> Result<bool> {
    let mut places: Vec<usize> = (0..tracks.iter().map(Vec::len).max().unwrap_or(0)).collect();
    if automaton["order"] == "most-first" {
        places.reverse();
    }
    let target = |edge: &Value, letter| edge.as_str()?.strip_prefix(letter)?.parse::<usize>().ok();
    let mut state = &automaton["states"][0];
    for place in places {
        let mut edge = &state[1];
        while let Some(node) = target(edge, 'n') {
            let node = &automaton["nodes"][node];
            edge = &node[1][*tracks[number(&node[0])? as usize].get(place).unwrap_or(&0)];
        }
        state = &automaton["states"][target(edge, 's').ok_or("an edge leads nowhere")?];
    }
    Ok(state[0] == true)
}

/// The least significant first. Without a radix the numeration is Fibonacci's.
fn digits(mut rest: u64, radix: Option<u64>) -> Vec<usize> {
    let (mut weights, mut weight, mut before) = (Vec::new(), 1, 1);
    while weight <= rest {
        weights.push(weight);
        (weight, before) = (radix.map_or(weight + before, |radix| weight * radix), weight);
    }
    let mut digits = vec![0; weights.len()];
    for (digit, weight) in digits.iter_mut().zip(weights).rev() {
        (*digit, rest) = ((rest / weight) as usize, rest % weight);
    }
    digits
}
