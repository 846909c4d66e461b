//! Solved games with one thing changed. They are moved far from 0, so that the prover's own
//! tables see no position and every verdict is that of the automata.

use fastrand::Rng;
use grundy_base::Int;
use grundy_prover::Verdict;

use crate::seeds::seeds;
use crate::support::{confirm, holds, parse, report, rows};

/// The piles are `a` and `b`. Each `«...¦...»` is a place to mutate, with the true text first.
const GAMES: [&str; 7] = [
    "unordered x, y\nmove x -> B + u for «0¦1» <= u < a «¦if a != 3¦if u != b¦if a <= b»
     «¦move x, y -> x - 1, y - 1¦move x, y -> x + b, B if a >= 2 and b >= 2¦misere¦legal a != 2»
     claim grundy == a xor b «¦xor (a == 5)¦xor (a == b)»\nclaim P iff a == b «¦or a == 6»
     claim grundy(y + 3, x) != grundy «¦+ 1¦- 3»",
    "«distinct¦unordered» x, y\nmove x -> B + u for u < a «¦if u != 2»
     claim grundy == (a xor b) - «1¦2¦0»\nclaim a «<¦>» b",
    "unordered x, y\n«misere¦»\nmove x -> B + u for u < a «¦if a != 4»
     claim P iff (if b <= «1¦2¦0» then a + b == 1 else a == b)\nclaim P implies b - a <= «1¦0»",
    "unordered x, y\nmove x, y -> B + u, x - «1¦2» - u for u < a «¦if u != 3»
     claim grundy == v2((a | b) + «1¦2¦3») «¦- 1¦+ 1»\nclaim N iff (a | b) % «2¦4» == 1",
    "legal y == B\nmove x -> B + u for u < a\nmove x -> B + u plus x - u for «1¦2» <= u < a «¦if a < 9»
     claim grundy == (if a == 0 then 0 else a + (a % 4 == «3¦2») - (a % 4 == «0¦1»))",
    "legal y == B\nmove x -> plus(B + u for k < 2 if k < a % «3¦2») for u < a «if a % 3 == 1¦¦if a > 4»
     move x -> B + u for u < a\nclaim grundy == a «¦+ (a > 7)»",
    "base «3¦fibonacci¦2»\nmove x -> x - k for k in {1, «2¦3¦4»}\nlegal b <= «a¦2¦a + 1»\n«¦misere»
     claim grundy == (a - b) % «3¦2»\nclaim P iff (a - b) % 3 == «0¦1»",
];

pub fn mutant(rng: &mut Rng, game: usize, offset: u64, mutations: usize) -> String {
    let rules = mutated(rng, GAMES[game % GAMES.len()], mutations);
    format!(
        "position x, y\ndef B = {offset}\ndef a = x - B\ndef b = y - B\nlegal x >= B and y >= B\n{rules}"
    )
}

/// A form with at most so many of its places mutated.
pub fn mutated(rng: &mut Rng, form: &str, mutations: usize) -> String {
    let chosen: Vec<usize> =
        (0..mutations).map(|_| rng.usize(1..=form.matches('«').count())).collect();
    let mut text = String::new();
    for (place, piece) in form.split('«').enumerate() {
        let (choices, rest) = piece.split_once('»').unwrap_or(("", piece));
        let choices: Vec<&str> = choices.split('¦').collect();
        text += choices[if chosen.contains(&place) { rng.usize(1..choices.len()) } else { 0 }];
        text += rest;
    }
    text
}

#[test]
fn every_verdict_agrees_with_the_tables() {
    const OFFSET: u64 = 1 << 24;
    let (mut proved, mut refuted) = (0, 0);
    for seed in seeds(70) {
        let (game, mutations) = (seed as usize, if seed < 7 { 0 } else { 1 + seed as usize % 2 });
        let [near, far] =
            [0, OFFSET].map(|at| parse(&mutant(&mut Rng::with_seed(seed), game, at, mutations)));
        for (claim, verdict) in near.rules().claims.iter().zip(report(&far).verdicts) {
            match verdict {
                Verdict::Proved(_) => {
                    proved += 1;
                    for (position, _) in rows(&near, 80.0) {
                        assert!(holds(&near, claim, &position), "{}\n{position:?}", far.text());
                    }
                }
                Verdict::Refuted(mut found) => {
                    refuted += 1;
                    assert!(mutations > 0, "{}\n{found:?}", far.text());
                    found.position.iter_mut().for_each(|x| *x -= Int::from(OFFSET));
                    confirm(&near, claim, &found);
                }
                Verdict::Undecided { reason, .. } => {
                    let is_fault = reason.message().contains("disagree");
                    assert!(mutations > 0 && !is_fault, "{}\n{reason}", far.text());
                }
            }
        }
    }
    assert!(seeds(70).count() < 70 || (proved >= 15 && refuted >= 15), "{proved}, {refuted}");
}
