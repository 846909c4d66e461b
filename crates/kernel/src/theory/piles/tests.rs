//! The accumulators against the folds that they stand for, on real piles in any order.

use fastrand::Rng;
use grundy_base::{Budget, Int, Result};
use grundy_language::{Evaluator, Expr, Family, Quantifier, RuleFile};

use super::folds::{MAX_TOUCHED, Summary};
use crate::random::{Grammar, seeds, write};

/// `#` is a number and `?` a condition. `^` is a number and `!` a condition about the pile `p`.
const FOLDS: &Grammar = &[
    (
        '#',
        "x; k; 1; pile[0]; pile[n - 1]; sum(pile); nimsum(pile); min(pile); max(pile); len(pile)",
        "sum(^ for p in pile); sum(^ for p in pile if !); nimsum(^ for p in pile if !); \
        min(^ for p in pile); max(^ for p in pile if !); min(x, [^ for p in pile if !]); \
        count(! for p in pile); len([^ for p in pile if !]); sum([x, pile, #]); max({x, pile}); \
        sum(^ for p in [x, pile] if !); sum(^ for p in [q + 1 for q in pile if q != 2]); \
        len({pile}); sum(^ for p in {pile}); max(^ for p in {pile}); sum(^ for p in sorted(pile)); \
        pile[1]; pile[2]; pile[n - 2]; pile[len(pile) - 3]; sorted(pile)[1]; sorted(pile)[n - 2]; \
        sum(pile[i] % 3 for i < n); sum(pile[i] for 1 <= i < n); sum(i * pile[i] for i < n); \
        count(pile[i] == max(pile) for i < len(pile)); sum(p >> x & 1 for p in pile) % 3; \
        sum((p + k) >> x & 1 for p in pile) % 4; count((p >> x) % 2 == 1 for p in pile) % 2; \
        # + #; if ? then # else #; ?",
    ),
    (
        '?',
        "0 in pile; k in pile; x in pile",
        "all(! for p in pile); any(! for p in pile); all(! for p in pile if !); \
        any(! for p in pile if !); all(^ < # for p in pile); any(# >= ^ for p in pile if !); \
        all(not # <= ^ for p in pile); any(^ > # for p in pile); k in [^ for p in pile if !]; \
        max(pile) in [^ for p in pile]; any([?, [! for p in pile]]); \
        any([[^ >= # for p in pile], ?]); all([[! for p in pile], ?, [^ < # for p in pile]]); \
        0 in [#, [^ for p in pile]]; # < #; ? and ?",
    ),
    (
        '^',
        "p; p; 0; 1; p % 3; p // 2; p + k",
        "^ + ^; ^ - 1; ^ xor 1; 6 // ^; min(^, k); if ! then ^ else ^; !; ^ * len(pile); p + x; \
        (p < max(pile)) - 1 + ^; p - (p == min(pile))",
    ),
    (
        '!',
        "p > 0; p % 2 == 0; p <= k; p == max(pile); p > min(pile); 6 // p > 1",
        "^ < ^; ^ == 1; not !; ! and !; ! or !; p < max(pile); max(pile) <= p; min(pile) != p; \
        p >= min(pile); p % 3 == max(q % 3 for q in pile); p // 2 > min(q // 2 for q in pile); \
        p == max(q for q in pile if q % 2 == 0); p < max(q for q in pile if q % 2 == 0); \
        p != min(q for q in pile if q > 0); p == max(x, pile); any(q < p for q in pile); p < x",
    ),
];

/// The value of a summarised expression, once the piles have been taken in as they come.
fn by_summary(summary: &Summary, expr: &Expr, coordinates: &[Int], piles: &[Int]) -> Result<Int> {
    let (budget, touched) = (Budget::default(), vec![Int::ZERO; 2 * MAX_TOUCHED]);
    let at = |pile: &Int, state: &[Int], expr: &Expr| {
        let all = [coordinates, std::slice::from_ref(pile), &touched, state].concat();
        Evaluator::new(&all, &budget).number(expr)
    };
    let mut state = vec![Int::ZERO; summary.accumulators.len()];
    for pile in piles {
        let steps = summary.accumulators.iter().map(|own| at(pile, &state, &own.step));
        state = steps.collect::<Result<_>>()?;
    }
    at(&Int::ZERO, &state, expr)
}

/// The one game with `x` and any number of piles, and some of its members with their parameters.
struct Games(RuleFile, Vec<([Int; 2], RuleFile)>);

fn games(group: &str) -> Games {
    let rules = format!("param n = 1\nparam k = 1\nposition x, pile[n]\n{group}\nmove x -> x - 1");
    let (file, budget) = (RuleFile::parse("", rules.as_bytes(), &[]).unwrap(), Budget::default());
    let family =
        Family::new(&file, &Quantifier::parse(&file, "", &["n >= 1, k"]).unwrap()).unwrap();
    let members = [[1, 1], [2, 0], [3, 2], [4, 1], [6, 3]].map(|own| own.map(Int::from));
    let members = members.map(|own| (own.clone(), family.member(&own, &budget).unwrap()));
    Games(family.as_one_game(&budget).unwrap(), members.into())
}

/// A summary may be undefined where the fold is not. Returns whether it ever had a value.
fn agrees(text: &str, Games(game, members): &Games, rng: &mut Rng) -> bool {
    let mut summary = Summary::new(game.rules(), game.rules().piles.as_ref().unwrap());
    summary.witnesses = rng.usize(1..4);
    let Ok(expr) = game.number("", text).and_then(|expr| summary.of_statement(&expr)) else {
        return false;
    };
    let mut had_a_value = false;
    for (parameters, member) in members {
        let (fold, length) = (member.number("", text), member.rules().dimension() - 1);
        for _ in 0..12 {
            let most = rng.u8(1..9);
            let mut position = Vec::from_iter((0..=length).map(|_| Int::from(rng.u8(..=most))));
            let (coordinates, mut piles) =
                ([&parameters[..], &position[..1]].concat(), position[1..].to_vec());
            rng.shuffle(&mut piles);
            member.rules().sort(&mut position);
            if let Ok(found) = by_summary(&summary, &expr, &coordinates, &piles) {
                let wanted = fold
                    .clone()
                    .and_then(|fold| Evaluator::new(&position, &Budget::default()).number(&fold));
                assert_eq!(Some(found), wanted.ok(), "{text} at {coordinates:?}, {piles:?}");
                had_a_value = true;
            }
        }
    }
    had_a_value
}

#[test]
fn random_folds_have_the_values_of_their_summaries() {
    let (games, mut summarised) = ([games(""), games("unordered pile")], 0);
    for seed in seeds(1500) {
        let rng = &mut Rng::with_seed(seed);
        let text = write(rng, FOLDS, if seed % 3 == 0 { '?' } else { '#' }, 1 + seed as u32 % 4);
        summarised += usize::from(agrees(&text, &games[rng.usize(..4).min(1)], rng));
    }
    assert!(2 * summarised >= seeds(1500).count(), "only {summarised} were summarised");
}

#[test]
fn a_filter_has_to_be_defined_even_if_its_fold_is_always_0() {
    let rng = &mut Rng::with_seed(0);
    assert!(agrees("sum(0 for p in pile if 6 // p > 1)", &games(""), rng));
    assert!(agrees("count(p > max(pile) for p in pile if 6 // p > 1)", &games(""), rng));
}

#[test]
fn the_greatest_may_be_negative_or_missing_where_piles_tie() {
    let rng = &mut Rng::with_seed(0);
    assert!(agrees("max(p for p in pile if p > min(pile))", &games(""), rng));
    assert!(agrees("max(p - (p == min(pile)) for p in pile)", &games(""), rng));
}
