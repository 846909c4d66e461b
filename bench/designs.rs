//! The group of the octads, and the game distribution of the hexads, against limits of time.

use std::fs;

use crate::answer::{agree, json, number};
use crate::measure::{Program, race};
use crate::programs::grundy;
use crate::report::verdict;
use crate::{Result, Scale};

pub fn run(scale: Scale) -> Result<()> {
    let path = format!("{}/octads.txt", env!("CARGO_TARGET_TMPDIR"));
    fs::write(&path, format!("{:?}", octads()))?;
    let group = Program::new(env!("CARGO_BIN_EXE_grundy")).args("design --json --blocks").arg(path);
    let distribution = grundy("design", "hexad", "--distribution");

    say!("| Work | Time | Target | Result |\n|---|--:|---|---|");
    for (work, program, field, expected, most) in [
        ("Automorphisms of the 759 octads", group, "automorphisms", 244_823_040, 10.0),
        ("Game distribution of the hexads", distribution, "systems", 5040, 2.0),
    ] {
        let [run] = race(scale.pick(3, 1), [&program])?;
        agree(work, number(&json(&run)?[field])?, expected)?;
        let result = verdict(run.seconds <= most);
        say!("| {work} | {:.1} ms | at most {most} s | {result} |", run.seconds * 1e3);
    }
    Ok(())
}

/// From the multiples of the generator polynomial of the Golay code, each with a parity bit.
fn octads() -> Vec<Vec<u32>> {
    let word = |m: u32| (0..12).fold(0u32, |word, i| word ^ ((m >> i & 1) * (0xc75 << i)));
    let words = (0..4096).map(word).map(|word| word | (word.count_ones() % 2) << 23);
    let points = |word: u32| Vec::from_iter((0..24).filter(|point| word >> point & 1 == 1));
    words.map(points).filter(|points| points.len() == 8).collect()
}
