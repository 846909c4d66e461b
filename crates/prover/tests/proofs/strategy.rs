//! Values and winning moves from a solution.

use fastrand::Rng;
use grundy_base::Int;
use grundy_kernel::Kind;
use grundy_prover::value;
use grundy_tables::{Settings, WinningMove};

use crate::mutated_rules::mutant;
use crate::seeds::seeds;
use crate::support::{game, parse, rows, solution, verified};

/// Neither the order of the moves nor that of the parts of a sum is promised.
fn sorted(moves: Vec<WinningMove>) -> Vec<(usize, Vec<Vec<Int>>)> {
    let mut moves: Vec<_> = moves.into_iter().map(|found| (found.index, found.to)).collect();
    moves.iter_mut().for_each(|(_, to)| to.sort());
    moves.sort();
    moves
}

#[test]
fn answers_are_those_of_the_tables() {
    let made = (0..7).map(|game| parse(&mutant(&mut Rng::with_seed(0), game, 0, 0)));
    let named = ["amalgamation", "misere-nim", "welter n=3", "moore", "lasker"].map(game);
    for file in made.chain(named) {
        let (solution, rows, settings) = (solution(&file), rows(&file, 150.0), Settings::default());
        let proved = verified(&file, &solution).unwrap();
        let adds = !file.rules().is_misere() && solution.kind != Kind::Outcome;
        for seed in seeds(12) {
            let mut rng = Rng::with_seed(seed);
            let count = if adds { rng.usize(1..=3) } else { 1 };
            let parts: Vec<_> =
                (0..count).map(|_| rows[rng.usize(..rows.len())].0.clone()).collect();
            let most = [1, 1000, 1000][seed as usize % 3];
            let found = value(&proved, &parts, most, &settings.budget).unwrap();
            let wanted = grundy_tables::value(file.rules(), &parts, usize::MAX, &settings).unwrap();
            let context = format!("{}\n{parts:?}", file.text());
            let known = solution.kind != Kind::Outcome || wanted.grundy == 0;
            assert_eq!(found.grundy, known.then(|| wanted.grundy.into()), "{context}");
            assert_eq!((found.lost, found.parts), (wanted.grundy == 0, wanted.parts), "{context}");
            let (moves, all) = (sorted(found.winning_moves), sorted(wanted.winning_moves));
            assert_eq!(found.complete, all.len() <= most, "{context}");
            assert_eq!(moves.len(), all.len().min(most), "{context}");
            assert!(moves.is_sorted_by(|a, b| a < b), "{context}");
            assert!(moves.iter().all(|found| all.contains(found)), "{context}");
        }
    }
}

#[test]
fn coordinates_may_have_a_thousand_digits() {
    let file = game("nim");
    let piles = vec![Int::from(10).pow(999), Int::from(7).pow(1183), Int::from(3).pow(2097)];
    let total = piles.iter().fold(Int::ZERO, |total, pile| total ^ pile);
    let wanted = (0..3).filter(|&k| (&piles[k] ^ &total) < piles[k]).map(|k| {
        let mut to = piles.clone();
        to[k] ^= &total;
        to.sort();
        WinningMove { index: 0, to: vec![to] }
    });
    let wanted = sorted(wanted.collect());
    let proved = verified(&file, &solution(&file)).unwrap();
    let found = value(&proved, &[piles], 10, &Settings::default().budget).unwrap();
    assert_eq!((found.grundy, found.complete), (Some(total), true));
    assert_eq!(sorted(found.winning_moves), wanted);
}

#[test]
fn a_wrong_solution_gives_no_answer() {
    let (file, budget) = (game("nim"), Settings::default().budget);
    let nim = solution(&file);
    assert!(verified(&game("amalgamation"), &nim).is_none());
    assert!(value(&verified(&file, &nim).unwrap(), &[], 1, &budget).is_err());
}
