//! The games that ship with the program.

use std::collections::{BTreeSet, HashMap};

use grundy_base::{Budget, Int, Result};
use grundy_language::{Evaluator, RuleFile, Rules};

use crate::ints;

/// The name and text of every game, in a fixed order.
pub fn games() -> Vec<(String, String)> {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../games")).unwrap();
    let paths = folder.map(|entry| entry.unwrap().path());
    let paths: BTreeSet<_> = paths.filter(|p| p.extension().is_some_and(|e| e == "game")).collect();
    assert!(!paths.is_empty());
    let name = |path: &std::path::Path| path.file_stem().unwrap().to_string_lossy().into_owned();
    paths.iter().map(|path| (name(path), std::fs::read_to_string(path).unwrap())).collect()
}

fn value(rules: &Rules, position: &[Int], known: &mut HashMap<Vec<Int>, usize>) -> Result<usize> {
    if let Some(&value) = known.get(position) {
        return Ok(value);
    }
    let mut seen = BTreeSet::new();
    rules.for_each_option(position, &Budget::default(), &mut |_, parts| {
        let mut sum = 0;
        for part in parts.chunks(rules.dimension()) {
            sum ^= value(rules, part, known)?;
        }
        seen.insert(sum);
        Ok(true)
    })?;
    let mex = (0..).find(|value| !seen.contains(value)).unwrap();
    let value = if seen.is_empty() && rules.is_misere() { 1 } else { mex };
    known.insert(position.to_vec(), value);
    Ok(value)
}

/// The claims are published theorems, so they check rules and claims against each other.
#[test]
fn the_claims_of_every_game_hold_on_small_positions() {
    for (name, text) in games() {
        let file = RuleFile::parse(&name, text.as_bytes(), &[]);
        let file = file.unwrap_or_else(|error| panic!("{}", error.render(false)));
        let (rules, budget, mut known) = (file.rules(), Budget::default(), HashMap::new());
        let dimension = rules.dimension() as u32;
        let side: i64 = match dimension {
            _ if name == "hexad" => 8,
            1 => 90,
            2 | 3 => 9,
            4 => 6,
            5 => 3,
            _ => 2,
        };
        let mut checked = 0;
        // A partition gets at most four parts.
        let (side, used) = if rules.partition.is_some() { (5, 4) } else { (side, dimension) };
        for code in 0..side.pow(used) {
            let mut tuple: Vec<_> = (0..used).map(|k| code / side.pow(k) % side).collect();
            tuple.resize(rules.dimension(), 0);
            let mut position = ints(&tuple);
            if !rules.admit(&mut position, &budget).unwrap() || position != ints(&tuple) {
                continue;
            }
            for claim in &rules.claims {
                let mut oracle = |other: &[Int]| value(rules, other, &mut known).map(Int::from);
                let mut evaluator =
                    Evaluator::new(&position, &budget).with_values(rules, &mut oracle);
                let holds = evaluator.truth(&claim.condition).unwrap();
                assert!(holds, "{name}: {} fails at {tuple:?}", claim.name);
            }
            checked += 1;
        }
        assert!(checked > 0, "{name}");
    }
}
