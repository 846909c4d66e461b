//! Loops that keep running unions, and their near misses, against the plain engine.

use fastrand::Rng;
use grundy_base::Result;
use grundy_language::RuleFile;
use grundy_tables::{Engine, Range, Settings, stats};

use crate::agreement::seeds;
use crate::checkpoints::in_pieces;
use crate::support::{Notes, TUNED, parse, rows, settings};

const ORTHANT: &str = "covers an orthant";
const PREFIX: &str = "gains options along an axis";

/// Each move, and what the notes say of it if it is the only one.
const MOVES: &[(&str, Option<&str>)] = &[
    ("X, Y -> u, v for u < X, v <= Y", Some(ORTHANT)),
    ("X, Y -> u, v for u <= X, v < Y", Some(ORTHANT)),
    ("X, Y -> u, v for u < X, v < Y", Some(ORTHANT)),
    ("X, Y -> u, v for u <= X, v <= Y if u + v < X + Y", Some(ORTHANT)),
    ("X, Y -> X - i, Y - 2 * j for i <= X, j <= Y if i + j > 0", Some(ORTHANT)),
    ("X, Y -> u, v for u < X, v <= Y if Z % 3 != 1", Some(ORTHANT)),
    ("X, Y, Z -> u, v, w for u <= X, v < Y, w <= Z", Some(ORTHANT)),
    ("X, Y, Z -> u, v, w for u < X, v < Y, w < Z", Some(ORTHANT)),
    ("X, Y, Z -> u, v, w for u <= X, v <= Y, w <= Z if u + v + w != X + Y + Z", Some(ORTHANT)),
    ("X, Y, Z -> X - k, Y - k, w for 1 <= k <= X, w <= Z", Some(ORTHANT)),
    ("X, Y -> u, min(Y, u) for u < X", Some(PREFIX)),
    ("X, Y -> min(X, u), min(Y, u // 2) for u < X", Some(PREFIX)),
    ("X -> u for u < X if (u + Y) % 3 != 0", Some(PREFIX)),
    ("X, Y -> u, 0 for Z <= u < X", Some(PREFIX)),
    ("X, Y -> u, v for u < X, v <= min(u, Y)", Some(PREFIX)),
    ("X, Y -> u, v for u < X, 1 <= v <= Y", Some(PREFIX)),
    ("X -> u for u < min(2 * X // 3, isqrt(X) + Y) if u % 2 == 0", Some(PREFIX)),
    ("X -> u for u < (X * 7) % 5 * X // 5 if u % 2 == 0", None),
    ("X, Y -> u, v for u <= X, v <= Y if u + v + 1 < X + Y", None),
    ("X, Y -> X - i, Y - j for i <= X, j <= Y if i > j", None),
    ("X, Y -> X - i, Y - j for i <= X, j <= Y if i + j == 1", None),
    ("X, Y -> min(X - 1, u), Y for u < 2 * X if u % 2 == 0", None),
    ("X -> u for u < X if (X - u) % 3 != 0", None),
    ("X, Y -> X - 1, min(X, u, Y) for u < X + 3", None),
];
const SPLIT: &str = "X, Y -> u, Y plus u // 2, 0 for u < X";

/// The values, and the remoteness unless the game splits.
fn answers(file: &RuleFile, max: &[u64], settings: &Settings) -> Result<String> {
    let (rules, range) = (file.rules(), Range::new(file.rules(), max.to_vec())?);
    let by = file.number("--by", "((remoteness * 99 + x) * 99 + y) * 99 + z")?;
    let lengths =
        rules.splitting_move().is_none().then(|| stats(rules, &range, &by, None, settings));
    Ok(format!("{:?} {:?}", rows(rules, &range, settings)?, lengths.transpose()?))
}

/// It gives the notes of the tuned engine.
fn agree(text: &str, max: &[u64]) -> String {
    let file = parse(text);
    let expected = answers(&file, max, &settings(Engine::Plain, 1)).unwrap();
    let notes = TUNED.map(|(engine, threads)| {
        let mut settings = settings(engine, threads);
        let notes = Notes::attach(&mut settings);
        let found = answers(&file, max, &settings).unwrap();
        assert!(found == expected, "{max:?}\n{text}\n{}", notes.text());
        assert!(notes.tuned(), "{text}\n{}", notes.text());
        notes.text()
    });
    notes.concat()
}

fn filled(template: &str, [x, y, z]: [&str; 3]) -> String {
    format!("\nmove {}", template.replace('X', x).replace('Y', y).replace('Z', z))
}

#[test]
fn each_shape_is_recognised_and_its_near_misses_are_not() {
    for &(template, way) in MOVES {
        for group in ["", "\nunordered x, y, z"] {
            let text = format!("position x, y, z{group}{}", filled(template, ["x", "y", "z"]));
            let notes = agree(&text, &[7, 6, 7]);
            let found = [ORTHANT, PREFIX].into_iter().find(|way| notes.contains(way));
            assert_eq!(found, way, "{text}\n{notes}");
        }
    }
}

/// From v = 63 on the condition leaves 64 bits, in the middle of a turn of the outer loop.
#[test]
fn a_turn_that_fails_leaves_nothing_for_a_position_with_fewer_turns() {
    for turns in ["2 - x % 2", "x // 3"] {
        let rule = format!("x, y -> 0, v for u < {turns}, v < y if u == 1 and 2 ** v > 0");
        agree(&format!("position x, y, z\nmove {rule}"), &[7, 70, 0]);
    }
}

#[test]
fn mixtures_agree() {
    for seed in seeds(40) {
        let mut rng = Rng::with_seed(seed);
        let groups = ["", "unordered x, y", "unordered x, z", "unordered x, y, z", "distinct y, z"];
        let (mut text, mut names) =
            (format!("position x, y, z\n{}", groups[rng.usize(..5)]), ["x", "y", "z"]);
        for _ in 0..2 {
            rng.shuffle(&mut names);
            text += &filled(MOVES[rng.usize(..MOVES.len())].0, names);
        }
        text += &match rng.u8(..6) {
            0 | 1 => "\nmisere".to_owned(),
            2 => "\nlegal (x + y + z) % 5 != 3".to_owned(),
            3 => filled(SPLIT, names),
            _ => String::new(),
        };
        agree(&text, &[rng.u64(3..9), rng.u64(6..9), rng.u64(7..9)]);
    }
}

/// Here there are several tiles, and values that outgrow the first room for them.
#[test]
fn large_values_agree_and_go_on_where_they_stopped() {
    let text = "position x, y\nmove x, y -> u, v for u <= x, v <= y if u + v < x + y\n\
                move x, y -> u, 2 * (min(y, u) // 2) for u < x";
    let nim = "position x, y\nmove x, y -> u, v for u < x, v <= 0 + y\nmove y -> v for v < y if v % 7 != 3";
    for text in [text, nim] {
        let file = parse(text);
        let range = Range::new(file.rules(), vec![700, 70]).unwrap();
        let ask = |settings: &Settings| rows(file.rules(), &range, settings);
        let (found, resumed) = in_pieces(&mut Rng::with_seed(1), (Engine::Auto, 1 << 30), &ask);
        // With so little memory, every option is looked up.
        let mut thrifty = settings(Engine::Auto, 2);
        thrifty.budget = thrifty.budget.with_memory(700_000);
        let notes = Notes::attach(&mut thrifty);
        assert!(resumed > 0 && found.unwrap() == ask(&thrifty).unwrap());
        assert!(notes.tuned_alone() && !notes.text().contains(ORTHANT), "{}", notes.text());
    }
}
