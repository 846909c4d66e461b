//! The moves that a player is offered and allowed, against the options that the rules define.

use std::collections::BTreeSet;

use fastrand::Rng;
use grundy_base::{Budget, ErrorKind, Int};
use grundy_language::{RuleFile, Rules};
use grundy_tables::{Engine, Range, find_move, gentle_move, legal_moves, opening, value};

use crate::random_game::random_game;
use crate::support::{catalogue, rows, settings};

type Sum = Vec<Vec<Int>>;

fn sorted(mut sum: Sum) -> Sum {
    sum.sort();
    sum
}

/// Each with the index of its move.
fn options(rules: &Rules, sum: &[Vec<Int>]) -> BTreeSet<(usize, Sum)> {
    let mut options = BTreeSet::new();
    for place in 0..sum.len() {
        let mut visit = |index, parts: &[Int]| {
            let mut option = sum.to_vec();
            option.splice(place..=place, parts.chunks(rules.dimension()).map(<[Int]>::to_vec));
            options.insert((index, sorted(option)));
            Ok(true)
        };
        rules.for_each_option(&sum[place], &Budget::default(), &mut visit).unwrap();
    }
    options
}

fn is_listed_and_found(rules: &Rules, from: &Sum, rng: &mut Rng) -> BTreeSet<(usize, Sum)> {
    let (budget, expected) = (&Budget::default(), options(rules, from));
    let (listed, complete) = legal_moves(rules, from, usize::MAX, budget).unwrap();
    let listed: Vec<_> = listed.into_iter().map(|found| (found.index, sorted(found.to))).collect();
    assert!(complete && listed.iter().eq(&expected), "from {from:?}: {listed:?}");
    for (_, to) in rng.choose_multiple(expected.iter(), 12) {
        let found = find_move(rules, from, to, budget).unwrap();
        assert_eq!(&sorted(found.to), to);
        assert!(expected.contains(&(found.index, to.clone())), "{from:?} to {to:?}");
    }
    let gentle = gentle_move(rules, from, budget).unwrap();
    assert_eq!(gentle.is_none(), expected.is_empty());
    assert!(gentle.is_none_or(|found| expected.contains(&(found.index, sorted(found.to)))));
    expected
}

/// Returns the numbers of positions that were accepted and refused as moves.
fn agrees(rules: &Rules, range: &Range, rng: &mut Rng) -> [u32; 2] {
    let Ok(rows) = rows(rules, range, &settings(Engine::Plain, 1)) else { return [0, 0] };
    let all: Sum = rows.iter().map(|row| row.0.iter().map(|&c| Int::from(c)).collect()).collect();
    let mut counts = [0, 0];
    for from in rng.choose_multiple(all.iter(), 3).into_iter().chain(all.last()) {
        is_listed_and_found(rules, &vec![from.clone(), rng.choice(&all).unwrap().clone()], rng);
        let from = vec![from.clone()];
        let expected = is_listed_and_found(rules, &from, rng);
        for to in rng.choose_multiple(all.iter(), 10) {
            // Parts without a move need not be named.
            let is_meant = |option: &Sum| {
                let Some(place) = option.iter().position(|part| part == to) else { return false };
                options(rules, &[&option[..place], &option[place + 1..]].concat()).is_empty()
            };
            let found = find_move(rules, &from, std::slice::from_ref(to), &Budget::default());
            let is_move = expected.iter().any(|(_, option)| is_meant(option));
            assert_eq!(found.is_ok(), is_move, "{from:?} to {to:?}: {found:?}");
            match found {
                Ok(found) => {
                    assert!(is_meant(&found.to));
                    assert!(expected.contains(&(found.index, sorted(found.to))));
                }
                Err(error) => assert_eq!(error.kind(), ErrorKind::Input),
            }
            counts[usize::from(!is_move)] += 1;
        }
    }
    counts
}

#[test]
fn the_moves_of_random_games_are_their_options() {
    let mut counts = [0, 0];
    for seed in 0..120 {
        let rng = &mut Rng::with_seed(seed);
        let game = random_game(rng, 3000.0);
        println!("seed {seed}\n{}", game.text);
        let file = RuleFile::parse("random.game", game.text.as_bytes(), &[]).unwrap();
        let rules = file.rules();
        let max = if rules.is_misere() { game.small_max(rules) } else { game.max };
        let [accepted, refused] = agrees(rules, &Range::new(rules, max).unwrap(), rng);
        counts = [counts[0] + accepted, counts[1] + refused];
    }
    assert!(counts.iter().all(|&count| count > 200), "{counts:?}");
}

#[test]
fn the_catalogue_has_the_right_moves_and_openings() {
    let plain = settings(Engine::Plain, 1);
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../games")).unwrap() {
        let name = entry.unwrap().path().file_stem().unwrap().to_str().unwrap().to_owned();
        println!("{name}");
        let file = catalogue(&name, &[]);
        let rules = file.rules();
        let cells = if rules.dimension() == 1 { 40.0 } else { 1000.0 };
        let range = Range::with_cells(rules, cells).unwrap();
        assert_ne!(agrees(rules, &range, &mut Rng::with_seed(1)), [0, 0]);
        let start = opening(rules, &plain).unwrap();
        assert_eq!(value(rules, &[start], 1, &plain).unwrap().winning_moves.len(), 1);
    }
}
