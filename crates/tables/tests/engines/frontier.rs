//! Sweeps that keep only a part of their table.
#![cfg(target_os = "linux")]

use fastrand::Rng;
use grundy_base::{Budget, Result};
use grundy_language::RuleFile;
use grundy_tables::{Engine, Range, Settings, sums};

use crate::checkpoints::in_pieces;
use crate::support::{Notes, settings};

const WINDOW: &str = "kept while a later position can need them";
/// Less than any of the tables below takes.
const MEMORY: u64 = 1 << 20;

/// For each value, its number of positions and a sum that tells which they are.
fn digest(text: &str, max: &[u64], settings: &Settings) -> Result<String> {
    let file = RuleFile::parse("frontier.game", text.as_bytes(), &[])?;
    let (rules, names) = (file.rules(), file.rules().coordinates.join(" * 7919 + "));
    let summand = file.number("--sum", &format!("({names}) ** 2 % 1000003"))?;
    let range = Range::new(rules, max.to_vec())?;
    Ok(format!(
        "{:?}",
        sums(rules, &range, &summand, &file.number("--by", "grundy")?, None, settings)?
    ))
}

fn within(memory: u64, text: &str, max: &[u64]) -> (Result<String>, String) {
    let mut short = Settings { budget: Budget::new(memory, None), ..settings(Engine::Auto, 2) };
    let notes = Notes::attach(&mut short);
    (digest(text, max, &short), notes.text())
}

#[test]
fn a_table_that_does_not_fit_is_swept_in_slabs() {
    let games: [(&str, &[u64]); 6] = [
        ("position n\nmove n -> n - j for j in {2, 5, 7}", &[600_000]),
        (
            "position x, y\nunordered x, y\nmove x -> x - 2\nmove x, y -> x - 1, y - 3",
            &[1100, 1100],
        ),
        ("position x, y\nmove x -> x // 2 if x > 0\nmove y -> y - k for 1 <= k <= 2", &[300, 2000]),
        ("position x, y\nmisere\nmove y -> u for u < y\nmove x, y -> x - 1, y - 1", &[2500, 220]),
        ("position x, y\nlegal (x + y) % 5 > 0\nmove x -> x - 2\nmove y -> y - 1", &[800, 800]),
        (
            "position x, y, z\nunordered x, y\nmove x -> x - 1\nmove y, z -> y - 1, z - 2",
            &[40, 40, 700],
        ),
    ];
    for (seed, (text, max)) in (0..).zip(games) {
        let (found, notes) = within(MEMORY, text, max);
        assert!(notes.contains(WINDOW) && !notes.contains("starts again"), "{text}\n{notes}");
        // One plain table shows that the whole table, which is quicker, is a fair judge.
        let engine = if seed == 1 { Engine::Plain } else { Engine::Auto };
        let expected = digest(text, max, &settings(engine, 1)).unwrap();
        assert_eq!(found.unwrap(), expected, "{text}");

        let ask = |settings: &Settings| digest(text, max, settings);
        let (found, resumed) = in_pieces(&mut Rng::with_seed(seed), (Engine::Auto, MEMORY), &ask);
        assert!(resumed > 0 && found.unwrap() == expected, "{text}");
    }
}

#[test]
fn a_move_that_the_samples_miss_brings_back_the_whole_table() {
    let text = "position n\nmove n -> n - 1\nmove n -> n - 600001 if n == 654320\nmove n -> n - 4";
    let expected = digest(text, &[700_000], &settings(Engine::Plain, 1)).unwrap();
    let (found, notes) = within(2 * MEMORY, text, &[700_000]);
    assert!(notes.contains(WINDOW) && notes.contains("starts again"), "{notes}");
    assert_eq!(found.unwrap(), expected);
    assert!(within(MEMORY, text, &[700_000]).0.is_err());
}
