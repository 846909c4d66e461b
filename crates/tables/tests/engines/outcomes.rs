//! The engine for outcomes against the plain one, on seeded random rule files.

use std::fmt::Debug;

use fastrand::Rng;
use grundy_base::{Int, Result};
use grundy_language::{Claim, RuleFile};
use grundy_tables::{Engine, EngineKind, Range, Settings, stats, sums, table, table_by};

use crate::agreement::seeds;
use crate::checkpoints::in_pieces;
use crate::random_expression::Expressions;
use crate::random_game::random_game;
use crate::support::{Notes, agrees_without_each, catalogue, check, parse, settings};

/// Asserts that `run` gives the same on `other` and on the default engine, and says whether the
/// engine for outcomes answered.
fn agrees<T: PartialEq + Debug>(
    other: Engine,
    context: &str,
    run: impl Fn(&Settings) -> Result<T>,
) -> bool {
    let mut fast = settings(Engine::Auto, 2);
    let notes = Notes::attach(&mut fast);
    let [found, expected] = [&fast, &settings(other, 1)].map(|s| run(s).map_err(|e| e.kind()));
    assert!(found == expected, "{context}\n{}\n{found:.400?}\n{expected:.400?}", notes.text());
    if other == Engine::Plain {
        let run = |with: &Settings| run(with).map_err(|error| error.kind());
        agrees_without_each(&notes.choices(), (&expected, context), run);
    }
    found.is_ok() && notes.choices().contains(&EngineKind::Outcomes)
}

fn lost(file: &RuleFile, max: &[u64], filter: &str, settings: &Settings) -> Result<Vec<Vec<u64>>> {
    let (range, filter) = (Range::new(file.rules(), max.to_vec())?, file.condition("", filter)?);
    let (table, mut rows) = (table(file.rules(), &range, Some(&filter), settings)?, Vec::new());
    table.for_each_row(|position, value| {
        assert_eq!((value, table.get(position)), (0, Some(0)));
        rows.push(position.to_vec());
        Result::Ok(())
    })?;
    assert_eq!(table.rows(), rows.len() as u64);
    for row in &rows {
        let mut next = row.clone();
        next[max.len() - 1] += 1;
        assert_eq!(table.get(&next).is_some(), rows.binary_search(&next).is_ok());
    }
    Ok(rows)
}

#[test]
fn random_games_agree() {
    const RAYS: &[&str] = &[
        "X -> u for u < X",
        "X -> X - 3 * k for 1 <= k <= X",
        "X, Y -> X - k, Y - k for 1 <= k <= min(X, Y)",
        "X, Y -> X - 2 * k, Y - 3 * k for 1 <= k <= Y",
    ];
    let (mut runs, mut taken, mut totals) = (0, 0, 0);
    for seed in seeds(300) {
        let mut rng = Rng::with_seed(seed);
        let mut game = random_game(&mut rng, 1e4);
        let mut names = game.coordinates.clone();
        if names.len() == 1 {
            continue;
        }
        for _ in 0..rng.u8(..3) {
            rng.shuffle(&mut names);
            let ray = rng.choice(RAYS).unwrap().replace('X', &names[0]).replace('Y', &names[1]);
            game.text += &format!("\nmove {ray}");
        }
        if !game.text.contains("misere") && !game.text.contains("plus") && rng.u8(..4) == 0 {
            game.text += "\nmisere";
        }
        let (risky, coordinates) = (rng.u8(..10) == 0, &game.coordinates);
        let mut writer = Expressions {
            play: false,
            rng: &mut rng,
            coordinates,
            values: false,
            other_positions: false,
            risky,
        };
        let (condition, number) = (writer.condition(1), writer.number(2));
        let context = format!("seed {seed}, {:?}\n{}\n{condition}\n{number}", game.max, game.text);
        let file = parse(&game.text);
        let (rules, range) = (file.rules(), Range::new(file.rules(), game.max.clone()).unwrap());
        let expr = |text: &str| file.number("", text).unwrap();
        runs += 1;
        if !agrees(Engine::Plain, &context, |settings| lost(&file, &game.max, "P", settings)) {
            continue;
        }
        taken += 1;
        assert!(agrees(Engine::Portable, &context, |s| lost(&file, &game.max, "P", s)));
        let (filter, number) = (expr(&format!("P and {condition}")), expr(&number));
        let max = Vec::from_iter(game.max.iter().copied().map(Some));
        let cut =
            Range::under_total(rules, &max, rng.u64(..=game.max.iter().sum::<u64>())).unwrap();
        let kept = &if seed % 2 == 0 { filter.clone() } else { expr("N") };
        totals += usize::from(agrees(Engine::Plain, &context, |settings| {
            sums(rules, &cut, &number, &expr(&names[0]), Some(kept), settings)
        }));
        match seed % 5 {
            0 => agrees(Engine::Plain, &context, |settings| {
                let condition = expr(&format!("{condition} implies P"));
                Ok(check(rules, &range, &[Claim { name: "c".into(), condition }], settings)?)
            }),
            1 => agrees(Engine::Plain, &context, |s| {
                stats(rules, &range, &number, Some(&expr("N")), s)
            }),
            2 => agrees(Engine::Plain, &context, |settings| {
                sums(rules, &range, &number, &expr(&names[0]), Some(&filter), settings)
            }),
            kind => agrees(Engine::Plain, &context, |settings| {
                let (by, filter) =
                    if kind == 3 { (&number, &filter) } else { (&expr("N"), &expr(&condition)) };
                let (table, mut rows) =
                    (table_by(rules, &range, by, Some(filter), settings)?, vec![]);
                table.for_each_row(|position, code| {
                    rows.push(format!("{position:?} {:?}", table.entry(code)));
                    Result::Ok(())
                })?;
                Ok(rows)
            }),
        };
    }
    println!("{taken} of {runs} games took the engine for outcomes");
    assert!(runs < 50 || taken * 4 > runs, "only {taken} of {runs}");
    assert!(runs < 50 || totals * 2 > taken, "only {totals} of {taken} under a total");
}

#[test]
fn rays_that_raise_a_coordinate_agree() {
    const RISING: &[&str] = &[
        "X, Y -> X - k, Y + k for 1 <= k <= X",
        "X, Y -> X - 2 * k, Y + k for 1 <= k <= X",
        "X, Y -> X - 3 * k - 1, Y + 2 * k for 0 <= k <= X",
        "X, Y -> X - k, Y + 1 for 2 <= k <= X",
        "X, Y -> u, Y + 2 for u < X - 2",
        "X, Y, Z -> X - k, Y - k, Z + k for 1 <= k <= min(X, Y)",
        "X, Y, Z -> X - 2 * k, Y + k, Z - 1 for 1 <= k <= X",
    ];
    const OTHERS: &[&str] = &[
        "move X -> u for u < X",
        "move Y -> Y - k for 2 <= k <= Y",
        "move X, Y -> X - k, Y - 2 * k for 1 <= k <= X",
        "move X -> X // 2 if X > 0",
        "move Y -> u for u < Y if X % 2 == 0",
        "move X, Y -> X + Y, 0 if X > 0 and Y > 0",
        "legal (x + y) % 5 != 3",
        "misere",
    ];
    let (mut runs, mut taken) = (0, 0);
    for seed in seeds(150) {
        let mut rng = Rng::with_seed(seed);
        let mut names = ["x", "y", "z"][..rng.usize(2..=3)].to_vec();
        let mut text = format!("position {}\n", names.join(", "));
        let members = names[rng.usize(..names.len() - 1)..].join(", ");
        text += ["", "", &format!("unordered {members}\n"), &format!("distinct {members}\n")]
            [rng.usize(..4)];
        let rising = format!("move {}", RISING[rng.usize(..2 * names.len() + 1)]);
        for line in [&*rising].into_iter().chain(rng.choose_multiple(OTHERS.iter().copied(), 2)) {
            rng.shuffle(&mut names);
            text += &line
                .replace('X', names[0])
                .replace('Y', names[1])
                .replace('Z', names[names.len() - 1]);
            text += "\n";
        }
        let max = Vec::from_iter(names.iter().map(|_| rng.u64(2..[24, 8][names.len() - 2])));
        let (file, context) = (parse(&text), format!("seed {seed}, {max:?}\n{text}"));
        let (rules, range) = (file.rules(), Range::new(file.rules(), max.clone()).unwrap());
        let [summand, by] = ["x * 1000 + y * y", "P"].map(|text| file.number("", text).unwrap());
        runs += 1;
        if agrees(Engine::Plain, &context, |settings| lost(&file, &max, "P", settings)) {
            taken += 1;
            assert!(agrees(Engine::Plain, &context, |s| sums(
                rules, &range, &summand, &by, None, s
            )));
        }
    }
    assert!(runs < 50 || taken * 2 > runs, "only {taken} of {runs}");
}

/// Rows of several words, and faces, are beyond the plain engine in a test.
#[test]
fn long_rows_agree_with_the_values() {
    let set = |t: &str| [("t".to_owned(), t.to_owned())];
    let steps = "position x, y\nmove x -> x - 2 * k for 1 <= k <= x\n\
        move y -> y - 3 * k for 1 <= k <= y\nmove x, y -> x - k, y - 5 * k for 1 <= k <= x";
    for (file, max) in [
        (catalogue("wythoff", &[]), vec![900; 2]),
        (parse(steps), vec![300, 1000]),
        (catalogue("amalgamation", &set("1")), vec![20, 40, 500]),
        (catalogue("amalgamation-n", &[]), vec![20; 4]),
        (catalogue("yama", &[]), vec![300; 2]),
        (catalogue("nim", &[]), vec![2, 700, 1100]),
        (catalogue("welter", &[("n".into(), "3".into())]), vec![70; 3]),
    ] {
        let of = |filter| lost(&file, &max, filter, &settings(Engine::Auto, 1)).unwrap();
        assert_eq!(of("P"), of("grundy < 1"));
        assert!(agrees(Engine::Portable, "", |settings| lost(&file, &max, "P", settings)));
    }
}

/// From 2,048 cells in a row on, the search skips what it remembers to be marked.
#[test]
fn very_long_rows_agree_with_the_values() {
    const RAYS: &[&str] = &[
        "x -> u for u < x",
        "y -> u for u < y",
        "z -> u for u < z",
        "z -> z - 2 * k for 1 <= k <= z",
        "x, y -> x - k, y - k for 1 <= k <= x",
        "x, z -> x - k, z - k for 1 <= k <= x",
        "y, z -> y - k, z - 3 * k for 1 <= k <= y",
        "z -> z - 7",
    ];
    for seed in seeds(24) {
        let mut rng = Rng::with_seed(seed);
        let moves = RAYS.iter().filter(|_| rng.bool()).map(|ray| format!("\nmove {ray}"));
        let text = format!("position x, y, z\nmove {}{}", RAYS[0], String::from_iter(moves));
        let (file, max) = (parse(&text), [rng.u64(1..12), rng.u64(1..12), rng.u64(2048..2200)]);
        let of = |filter| lost(&file, &max, filter, &settings(Engine::Auto, 1)).unwrap();
        assert!(of("P") == of("grundy < 1"), "{text}");
        assert!(agrees(Engine::Portable, &text, |settings| lost(&file, &max, "P", settings)));
    }
    // Here the runs grow long. Bouton's theorem gives the answer.
    let found = lost(&catalogue("nim", &[]), &[2100; 3], "P", &settings(Engine::Auto, 1)).unwrap();
    let triples = (0..=2100).flat_map(|a| (a..=2100).map(move |b| vec![a, b, a ^ b]));
    assert!(triples.filter(|t| (t[1]..=2100).contains(&t[2])).eq(found));
}

/// Here a search leaps over long runs of marked lines.
#[test]
fn long_gaps_between_p_positions_are_leapt_over() {
    let found = lost(&catalogue("wythoff", &[]), &[100_000; 2], "P", &settings(Engine::Auto, 1));
    let pairs = (0u64..).map(|n| ((n + (5 * n * n).isqrt()) / 2, n)).map(|(x, n)| vec![x, x + n]);
    assert!(pairs.take_while(|pair| pair[1] <= 100_000).eq(found.unwrap()));
    let ratio = parse(
        "position x, y\nunordered x, y\nmove x -> u for u < x\n\
         move x, y -> x - k, y - k for 1 <= k <= x\nmove x, y -> x - k, y - 2 * k for 1 <= k <= x",
    );
    let of = |filter| lost(&ratio, &[3000, 7000], filter, &settings(Engine::Auto, 2)).unwrap();
    assert!(of("P") == of("grundy < 1"));
}

/// At (5, 9) a ray shows the win, so the faulty move is never looked up.
#[test]
fn a_fault_at_a_position_that_is_skipped_is_still_an_error() {
    for fault in
        ["x -> x", "x -> x - 1 - 0 // (y - 9)", "x, y -> y, x", "x, y -> 0, x + y + 1 // (y - 9)"]
    {
        let only_here = if fault.ends_with("y, x") { "x * y == 45" } else { "x == 5 and y == 9" };
        let file = parse(&format!(
            "position x, y\nmove x -> u for u < x\nmove y -> u for u < y\nmove {fault} if {only_here}"
        ));
        assert!(lost(&file, &[300, 300], "P", &settings(Engine::Auto, 1)).is_err(), "{fault}");
    }
}

#[test]
fn a_ray_that_stops_short_has_no_line() {
    for high in ["min(x, y, 4)", "min(x, y - 1)", "min(x, z)"] {
        let file = parse(&format!(
            "position x, y, z\nmove z -> u for u < z\nmove x, y -> x - k, y - k for 1 <= k <= {high}"
        ));
        agrees(Engine::Plain, high, |settings| lost(&file, &[12; 3], "P", settings));
    }
}

/// The figure is given in Project Euler's problem 260.
#[test]
fn the_stone_game_has_the_published_sum() {
    let file = parse(
        "position x, y, z\nunordered x, y, z\nmove x -> u for u < x\n\
         move x, y -> x - k, y - k for 1 <= k <= min(x, y)\n\
         move x, y, z -> x - k, y - k, z - k for 1 <= k <= min(x, y, z)",
    );
    let range = Range::new(file.rules(), vec![100; 3]).unwrap();
    let [summand, by, filter] = ["x + y + z", "0", "P"].map(|text| file.number("", text).unwrap());
    assert!(agrees(Engine::Portable, "", |settings| {
        let totals = sums(file.rules(), &range, &summand, &by, Some(&filter), settings)?;
        assert_eq!(totals[&Int::ZERO].sum, Int::from(173_895));
        Ok(())
    }));
}

/// The figures are given in Project Euler's problem 665.
#[test]
fn a_range_under_a_total_is_served_like_a_box() {
    let ratio = parse(
        "position x, y\nunordered x, y\nmove x -> u for u < x\n\
         move x, y -> x - k, y - k for 1 <= k <= x\nmove x, y -> x - k, y - 2 * k for 1 <= k <= x",
    );
    let under =
        |file: &RuleFile, total| Range::under_total(file.rules(), &[None; 2], total).unwrap();
    let [summand, by, filter] = ["x + y", "0", "P"].map(|text| ratio.number("", text).unwrap());
    let sum = |total, settings: &Settings| {
        let totals =
            sums(ratio.rules(), &under(&ratio, total), &summand, &by, Some(&filter), settings)?;
        Ok(totals[&Int::ZERO].sum.clone())
    };
    for (total, expected) in [(10, 21), (100, 1164), (1000, 117_002)] {
        assert_eq!(sum(total, &Settings::default()).unwrap(), Int::from(expected));
        assert!(agrees(Engine::Portable, "", |settings| sum(total, settings)));
    }
    // The column is undefined only beyond the total. In `yama`, play leaves the range.
    for file in [&ratio, &catalogue("yama", &[])] {
        let names = &file.rules().coordinates;
        let text = format!("P and 1 // (61 - {} - {}) >= 0", names[0], names[1]);
        let (filter, range) = (file.condition("", &text).unwrap(), under(file, 60));
        assert!(agrees(Engine::Plain, "", |settings| {
            let mut rows = Vec::new();
            table(file.rules(), &range, Some(&filter), settings)?.for_each_row(|position, _| {
                rows.push(position.to_vec());
                Result::Ok(())
            })?;
            Ok(rows)
        }));
    }
}

#[test]
fn a_sweep_goes_on_where_it_stopped() {
    let steps = "position x, y\nmove x -> x - 2 * k for 1 <= k <= x\nmove y -> y // 3 if y > 0";
    let mut rng = Rng::with_seed(1);
    for (file, max) in [
        (catalogue("wythoff", &[]), vec![1500; 2]),
        (parse(steps), vec![2000, 9]),
        (catalogue("yama", &[]), vec![200; 2]),
        (catalogue("amalgamation", &[]), vec![30; 3]),
        (catalogue("amalgamation-n", &[]), vec![8; 4]),
    ] {
        let (rules, won) = (file.rules(), file.number("", "N").unwrap());
        let range = Range::new(rules, max.iter().map(|&max| max.min(600)).collect()).unwrap();
        let list = |s: &Settings| Ok(format!("{:?}", lost(&file, &max, "P", s)?));
        let count = |s: &Settings| Ok(format!("{:?}", stats(rules, &range, &won, None, s)?));
        for ask in [&list as &dyn Fn(&Settings) -> Result<String>, &count] {
            assert!(agrees(Engine::Portable, "", ask));
            let (found, resumed) = in_pieces(&mut rng, (Engine::Auto, 1 << 30), ask);
            assert!(resumed > 0 && found.unwrap() == ask(&settings(Engine::Auto, 1)).unwrap());
        }
    }
}
