//! `table --format bfile`.

use std::fs;

use crate::support::{grundy, inside, with_rules};

fn lines(first: usize, terms: &[u64]) -> String {
    (first..).zip(terms).map(|(index, term)| format!("{index} {term}\n")).collect()
}

#[test]
fn one_coordinate_gives_its_values_or_the_heaps_that_meet_a_condition() {
    let dawson = grundy("table dawson --max 11 --format bfile").exits(0);
    assert_eq!(dawson.out, lines(0, &[0, 1, 1, 2, 0, 3, 1, 1, 0, 3, 3, 2]));
    let losing = grundy("table grundys-game --max 25 --where P --format bfile").exits(0);
    assert_eq!(losing.out, lines(1, &[0, 1, 2, 4, 7, 10, 20, 23]));
    let late = "position n\nlegal n >= 2\nmove n -> n - 1";
    assert_eq!(with_rules(late, "table - --max 4 --format bfile").out, lines(2, &[0, 1, 0]));
}

#[test]
fn two_coordinates_go_by_whole_antidiagonals() {
    let wythoff = grundy("table wythoff --max 3 --format bfile").exits(0);
    assert_eq!(wythoff.out, lines(0, &[0, 1, 1, 2, 2, 2, 3, 0, 0, 3]));
    let first = "position x, y\nmove x -> u for u < x";
    let run = with_rules(first, "table - --max x=2,y=9 --format bfile");
    assert_eq!(run.out, lines(0, &[0, 0, 1, 0, 1, 2]));
}

#[test]
fn the_name_of_the_file_chooses_the_format() {
    let directory = tempfile::tempdir().unwrap();
    let written = |name: &str| {
        inside(directory.path(), &format!("table kayles --max 4 -o {name}")).exits(0);
        fs::read_to_string(directory.path().join(name)).unwrap()
    };
    assert_eq!(written("b002186.txt"), lines(0, &[0, 1, 2, 3, 1]));
    assert!(written("b2.txt").starts_with("Kayles"));
}

#[test]
fn what_is_no_sequence_is_refused() {
    grundy("table nim --max 100000 --format bfile").refuses("the game has 3");
    grundy("table wythoff --where P --format bfile").refuses("pairs");
    grundy("table kayles --grid --format bfile").refuses("no grid");
    grundy("table welter --set n=2 --format bfile").refuses("(0, 0) is no position");
    grundy("table subtraction --from 12 --format bfile").refuses("(12) does not reach 9");
    let gapped = "position n\nlegal n != 3\nmove n -> n - 1";
    with_rules(gapped, "table - --format bfile").refuses("3 is no position");
}
