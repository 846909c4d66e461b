//! What docs/hexad.md says is true. The lists of its proof are read from the page itself.

use std::collections::BTreeSet;

use grundy::minimog::Labelling::Shuffle;
use serde_json::{Value, json};

use crate::manual::{HEXAD, blocks};
use crate::minimog::{Points, number, set, subsets, sum};
use crate::support::grundy;

/// Every set of numbers between braces.
fn sets_in(text: &str) -> Vec<Points> {
    let inside = text.split('{').skip(1).map(|rest| rest.split_once('}').unwrap().0);
    inside.filter_map(|list| serde_json::from_str(&format!("[{list}]")).ok()).collect()
}

/// The sets in one of the three lists of the proof.
fn list(place: usize) -> Vec<Points> {
    let (_, proof) = HEXAD.split_once("## A proof without Grundy values").unwrap();
    sets_in(&blocks(proof, "text")[place])
}

fn sorted(mut sets: Vec<Points>) -> Vec<Points> {
    sets.sort();
    sets
}

fn six_sets(wanted: impl Fn(&Points) -> bool) -> Vec<Points> {
    sorted(subsets(6).filter(wanted).collect())
}

fn is_hexad(points: &[u8]) -> bool {
    set(points, Shuffle).is_hexad()
}

fn shared(a: &[u8], b: &[u8]) -> usize {
    a.iter().filter(|point| b.contains(point)).count()
}

/// The map that the proof calls f.
fn partner(points: &[u8], x: u8) -> u8 {
    let rest: Points = points.iter().copied().filter(|&point| point != x).collect();
    number(set(&rest, Shuffle).complete().unwrap().added())
}

fn assert_distribution(by: &str, rows: impl IntoIterator<Item = (u8, u8)>) {
    let rows = rows.into_iter().map(|(value, count)| json!({ "value": value, "count": count }));
    let found = grundy(&format!("stats hexad --where P --by {by} --json")).exits(0).json();
    assert_eq!(found["rows"], rows.collect::<Value>(), "{by}");
}

#[test]
fn sums_nim_sums_and_welter_values_are_as_kahane_and_ryba_found() {
    let middle = (24..=42).zip([2, 2, 4, 4, 6, 6, 8, 8, 10, 10, 10, 8, 8, 6, 6, 4, 4, 2, 2]);
    assert_distribution("sum(coin)", [(21, 11)].into_iter().chain(middle).chain([(45, 11)]));
    assert_distribution("nimsum(coin)", (1..=15).map(|n| (n, if n <= 3 { 12 } else { 8 })));
    assert_distribution("welter(coin)", (0..=14).map(|n| (n, if n <= 2 { 12 } else { 8 })));
}

#[test]
fn the_first_list_is_the_hexads_of_sum_21() {
    assert_eq!(list(0).len(), 11);
    assert_eq!(sorted(list(0)), six_sets(|s| is_hexad(s) && sum(s) == 21));
    assert!(
        list(0).contains(&vec![0, 1, 2, 3, 4, 11]) && list(0).contains(&vec![1, 2, 3, 4, 5, 6])
    );
}

#[test]
fn the_second_list_is_the_sets_below_21_and_each_is_next_to_a_hexad() {
    let (light, below) = (list(0), list(1));
    assert_eq!(below.len(), 19);
    assert_eq!(sorted(below.clone()), six_sets(|s| sum(s) < 21));
    for points in below {
        assert!(light.iter().any(|hexad| shared(hexad, &points) == 5), "{points:?}");
    }
}

#[test]
fn the_sets_with_six_upward_completions_are_those_below_21() {
    assert_eq!(six_sets(|s| s.iter().all(|&x| partner(s, x) > x)), sorted(list(1)));
}

#[test]
fn the_three_lemmas_hold_for_every_set_that_is_no_hexad() {
    let hexads = six_sets(|s| is_hexad(s));
    for points in six_sets(|s| !is_hexad(s)) {
        let images: Points = points.iter().map(|&x| partner(&points, x)).collect();
        assert_eq!(BTreeSet::from_iter(points.iter().chain(&images)).len(), 12);
        for hexad in &hexads {
            let pairs = points.iter().zip(&images);
            let held = pairs.filter(|(x, y)| hexad.contains(x) && hexad.contains(y)).count();
            match shared(hexad, &points) {
                4 => assert_eq!(held, 2),
                3 => assert!(held <= 1),
                _ => {}
            }
        }
    }
}

#[test]
fn the_third_list_is_the_cases_left_and_each_has_a_move_to_a_hexad() {
    let parts: [(&[u8], usize); 4] = [(&[0], 1), (&[1, 2, 3, 4], 3), (&[5, 6], 1), (&[7, 8, 9], 1)];
    let shaped = six_sets(|s| parts.iter().all(|&(part, held)| shared(s, part) == held));
    assert_eq!(shaped.len(), 24);
    assert_eq!(shaped.iter().filter(|s| sum(s) < 21).count(), 9);
    assert_eq!(shaped.iter().filter(|s| is_hexad(s)).count(), 6);
    let left: Vec<_> = shaped.into_iter().filter(|s| sum(s) >= 21 && !is_hexad(s)).collect();
    assert_eq!(list(2).into_iter().step_by(2).collect::<Vec<_>>(), left);
    for pair in list(2).chunks(2) {
        let (from, to) = (&pair[0], &pair[1]);
        assert!(shared(from, to) == 5 && sum(to) < sum(from) && list(0).contains(to), "{pair:?}");
    }
}
