use grundy_base::Budget;

use super::{HEXAD, NIM, game, ints, up_to};
use crate::range::{Range, estimate_positions, for_each_position};

const CHOMP: &str = "position row[8]\nlegal all(row[i] >= row[i + 1] for i < 7)";

fn with_move(text: &str) -> grundy_language::RuleFile {
    game(&format!("position x, y, z\n{text}\nmove x -> u for u < x"))
}

fn default_range(text: &str) -> Range {
    Range::default_for(game(text).rules(), &Budget::default()).unwrap()
}

#[test]
fn a_game_is_whole_only_if_legal_bounds_every_coordinate() {
    let whole = |text: &str| up_to(&with_move(text), 20).is_exhaustive();
    assert!(whole("legal x + y + z <= 20"));
    assert!(whole("legal x <= y and y <= z and z <= 20"));
    assert!(whole("unordered x, y, z\nlegal z * z < 441"));
    assert!(!whole("legal x + y + z <= 21"));
    assert!(!whole("unordered x, y, z\nlegal y <= 5"));
    assert!(!whole("legal max(x, y, z) <= 5 or x == 10 ** 40"));
    // Outside the range `legal` is undefined at x = 30, which exhaustion would never notice.
    assert!(!whole("legal 1 // (x - 30) < 5 and max(x, y, z) <= 5"));
}

#[test]
fn the_default_range_is_the_whole_game_or_a_modest_one() {
    let hexad = default_range(HEXAD);
    assert_eq!((hexad.max(), hexad.is_exhaustive()), (&[11; 6][..], true));
    let nim = default_range(NIM);
    assert_eq!((nim.max(), nim.is_exhaustive()), (&[40; 3][..], false));
    let pass = default_range("position x, pass\nlegal pass <= 1\nmove x -> u for u < x");
    assert_eq!(pass.max(), [100, 1]);
    let coins = default_range("position c[40]\ndistinct c\nmove c[0] -> s for s < c[0]");
    assert!((39..45).contains(&coins.max()[0]), "{coins:?}");
}

#[test]
fn coordinates_without_a_bound_do_not_cut_off_those_with_one() {
    let nim = game(NIM);
    let partial = |max| Range::partial(nim.rules(), max, &Budget::default()).unwrap();
    assert_eq!(partial(&[None, None, Some(500)]).max(), [500; 3]);
    assert_eq!(partial(&[Some(70), None, None]).max(), [70; 3]);
    assert_eq!(partial(&[Some(3), None, None]).max(), [3, 40, 40]);
    assert_eq!(up_to(&game(HEXAD), u64::MAX).bounds(), [11; 6]);
}

#[test]
fn pruning_loses_no_position_and_keeps_the_order() {
    let budget = Budget::default();
    for groups in ["", "unordered x, z", "distinct x, y, z", "distinct y, z"] {
        for legal in ["true", "y <= z // 3", "(x + y) % 4 == 1 or z > 9", "x * y == z", "x > 20"] {
            let file = with_move(&format!("{groups}\nlegal {legal}"));
            let range = Range::new(file.rules(), vec![11, 9, 12]).unwrap();
            let mut listed = Vec::new();
            let list = |tuple: &[u64]| {
                listed.push(tuple.to_vec());
                Ok(())
            };
            for_each_position(file.rules(), range.bounds(), &budget, None, list).unwrap();
            let tuples = (0..12 * 10 * 13).map(|n| vec![n / 130, n / 13 % 10, n % 13]);
            let positions = tuples.filter(|tuple| {
                file.rules().position(&ints(tuple), &budget).is_ok_and(|p| p == ints(tuple))
            });
            assert_eq!(listed, positions.collect::<Vec<_>>(), "{groups}; {legal}");
        }
    }
}

#[test]
fn sparse_games_are_estimated_within_a_factor_of_two() {
    let chomp = game(&format!("{CHOMP}\nmove row[0] -> row[0] - 1"));
    let diagonal = with_move("legal x == y and y == z");
    // Chomp has as many positions as there are ways to choose 8 of 12 + 8.
    for (file, max, positions) in [(chomp, 12, 125_970.0), (diagonal, 1_000_000, 1e6)] {
        let estimate =
            estimate_positions(file.rules(), up_to(&file, max).bounds(), &Budget::default());
        assert!((0.5..2.0).contains(&(estimate / positions)), "{estimate} for {positions}");
    }
}
