use std::collections::BTreeSet;

use grundy::minimog::{Labelling, Point, Set, hexads};
use grundy::{Game, Options, Outcome, Position};
use serde_json::json;

use crate::support::grundy;

/// Ascending points, where 11 stands for infinity in the modulo-11 labelling.
pub type Points = Vec<u8>;

pub fn subsets(size: u32) -> impl Iterator<Item = Points> {
    let masks = (0..1u32 << 12).filter(move |mask| mask.count_ones() == size);
    masks.map(|mask| (0..12).filter(|point| (mask >> point) & 1 == 1).collect())
}

pub fn set(points: &[u8], labelling: Labelling) -> Set {
    let text = format!("{points:?}");
    let text = if labelling == Labelling::Modulo11 { text.replace("11", "inf") } else { text };
    Set::parse(&text, labelling).unwrap()
}

pub fn number(point: Point) -> u8 {
    if let Point::Number(number) = point { number } else { 11 }
}

pub fn numbers(set: Set) -> Points {
    set.points().into_iter().map(number).collect()
}

pub fn sum(points: &[u8]) -> u8 {
    points.iter().sum()
}

fn orbit(start: Points, maps: [fn(u8) -> u8; 2]) -> BTreeSet<Points> {
    let (mut seen, mut waiting) = (BTreeSet::new(), vec![start]);
    while let Some(mut points) = waiting.pop() {
        points.sort_unstable();
        if seen.insert(points.clone()) {
            waiting.extend(maps.map(|map| points.iter().copied().map(map).collect()));
        }
    }
    seen
}

/// The hexads without the MINIMOG: by the two shuffles, or by t + 1 and -1/t modulo 11.
fn by_symmetry(labelling: Labelling) -> BTreeSet<Points> {
    if labelling == Labelling::Shuffle {
        return orbit(vec![0, 1, 2, 3, 4, 11], [|t| 11 - t, |t| (2 * t).min(23 - 2 * t)]);
    }
    let shift = |t| if t == 11 { 11 } else { (t + 1) % 11 };
    let invert = |t| if t == 11 { 0 } else { (1..11).find(|u| t * u % 11 == 10).unwrap_or(11) };
    orbit((0..=5).map(|t| t * t % 11).collect(), [shift, invert])
}

#[test]
fn three_routes_give_the_same_hexads() {
    let table = grundy("table hexad --where P --json").exits(0).json()["rows"].take();
    let rows: Vec<Points> = serde_json::from_value(table).unwrap();
    let by_play: Vec<_> = rows.iter().map(|row| row[..6].to_vec()).collect();
    assert_eq!(by_play.len(), 132);
    assert_eq!(grundy("minimog list --json").exits(0).json()["hexads"], json!(by_play));
    assert_eq!(Vec::from_iter(by_symmetry(Labelling::Shuffle)), by_play);
    assert_eq!(grundy("minimog list").prints("{0, 1, 2, 3, 4, 11}\n").out.lines().count(), 132);
}

#[test]
fn every_five_points_complete_to_their_one_hexad() {
    for labelling in [Labelling::Shuffle, Labelling::Modulo11] {
        let all = by_symmetry(labelling);
        assert!(hexads(labelling).into_iter().map(numbers).eq(all.iter().cloned()));
        assert_eq!(subsets(5).count(), 792);
        for five in subsets(5) {
            let through: Vec<_> =
                all.iter().filter(|h| five.iter().all(|p| h.contains(p))).collect();
            let found = set(&five, labelling).complete().unwrap();
            assert_eq!(through, [&numbers(found.hexad())]);
            assert_eq!(sum(&five) + number(found.added()), sum(through[0]));
            let working = found.working();
            assert_eq!(working.matches(": no, ").count(), 3, "{working}");
            assert!(working.contains(&found.reason()), "{working}");
            assert!(found.reason().contains(&format!("add {}", found.added())), "{working}");
        }
    }
}

#[test]
fn the_moves_are_those_that_the_search_finds() {
    let (game, options) = (Game::load("hexad").unwrap(), Options::new());
    let positions: Vec<_> = subsets(6).filter(|coins| sum(coins) >= 21).collect();
    assert_eq!(positions.len(), 905);
    for coins in positions {
        let value = game.value(Position::from_iter(coins.clone()), &options).unwrap();
        let searched: BTreeSet<_> =
            value.winning_moves().iter().map(|m| m.to()[0].clone()).collect();
        let position = set(&coins, Labelling::Shuffle);
        let wins = position.exchanges().unwrap().into_iter().filter(|exchange| exchange.wins());
        let by_hand = wins.map(|win| Position::from_iter(numbers(win.completion().hexad())));
        assert_eq!(by_hand.collect::<BTreeSet<_>>(), searched, "{position}");
        assert_eq!(position.is_hexad(), value.outcome() == Outcome::P, "{position}");
    }
}

#[test]
fn the_json_of_move_is_that_of_value() {
    for coins in ["0 1 2 4 6 9", "6 7 8 9 10 11", "1 2 3 4 5 6"] {
        let by_hand = grundy(&format!("minimog move {coins} --json")).exits(0).json();
        let searched = grundy(&format!("value hexad {coins} --json")).json();
        for field in ["position", "outcome", "winning_moves"] {
            assert_eq!(by_hand[field], searched[field], "{coins}");
        }
    }
    grundy("minimog move 1 2 3 4 5 6").exits(0).prints("P-position");
}

#[test]
fn points_may_be_cards_or_infinity() {
    for cards in ["K A 2 3 J", "j,q,a,2,3", "'{0, 1, 2, 3, 11}'"] {
        let found = grundy(&format!("minimog complete {cards} --json")).exits(0).json();
        assert_eq!(found["hexad"], json!([0, 1, 2, 3, 4, 11]));
    }
    let found = grundy("minimog complete inf 1 2 3 4 --labelling modulo-11 --json").json();
    assert_eq!(found["hexad"], json!([1, 2, 3, 4, 10, "inf"]));
}

#[test]
fn show_draws_and_relabels() {
    assert_eq!(grundy("minimog show 0 6 --json").json()["relabelled"], json!([0, "inf"]));
    let back = grundy("minimog --labelling modulo-11 show 0 inf").exits(0);
    back.prints("[∞]").prints("not a hexad").prints("shuffle labelling it is {0, 6}");
    assert!(!grundy("minimog show").exits(0).prints("Kitten").out.contains('['));
    let tex = grundy("minimog show inf 6 --labelling modulo-11 --format tex").exits(0);
    let tex = tex.prints(r"0 & 0 & 3 & \fbox{$\infty$} & 2 \\");
    // Once in the MINIMOG, and at each corner of the kitten's triangle.
    assert_eq!(tex.out.matches(r"\fbox{$6$}").count(), 4);
}

#[test]
fn each_mistake_has_its_own_message() {
    for (line, message) in [
        ("complete 1 2 3 4 4", "the point 4 is repeated"),
        ("move K Q 5 6 7 8", "the point 0 is repeated"),
        ("complete", "too few points"),
        ("complete 1 2 3 4", "too few points: a hexad is completed from 5, not 4"),
        ("complete 1 2 3 4 5 6", "too many points"),
        ("move 7 8 9 10 11", "too few points: a position has 6, not 5"),
        ("move 1 2 3 4 5 6 7", "too many points"),
        ("complete 1 2 3 4 12", "`12` is above 11"),
        ("show 99999999999999999999999", "is above 11"),
        ("show 11 --labelling modulo-11", "is above 10"),
        ("show inf", "needs the modulo-11 labelling"),
        ("show -1", "`-1` is not a point"),
        ("show 1.5", "`1.5` is not a point"),
        ("show --json --format tex", "choose one"),
        ("move 0 1 2 3 4 10", "its sum is 20, below 21"),
        ("move 1 2 3 4 5 7 --labelling modulo-11", "not the P-positions"),
    ] {
        grundy(&format!("minimog {line}")).refuses(message);
    }
}
