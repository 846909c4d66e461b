use grundy_base::{Error, ErrorKind, Int, Remedy};
use grundy_language::{Claim, RuleFile};

use super::{HEXAD, NIM, game, ints, plain, up_to, with_memory};
use crate::{Check, Settings, Table, check, stats, table, value};

fn check_one(file: &RuleFile, max: u64, claim: &str) -> Result<Check, Error> {
    let claim =
        Claim { name: "claim".into(), condition: file.condition("--claim", claim).unwrap() };
    Ok(check(file.rules(), &up_to(file, max), &[claim], &plain())?)
}

fn rows(table: &Table) -> Vec<(Vec<u64>, u64)> {
    let mut rows = Vec::new();
    let listed = table.for_each_row(|position, value| {
        rows.push((position.to_vec(), value));
        Ok::<_, ()>(())
    });
    assert_eq!((listed, rows.len() as u64), (Ok(()), table.rows()));
    rows
}

#[test]
fn winning_moves_are_listed_once_and_up_to_a_limit() {
    let nim = game(NIM);
    let moves = |position: &[u64], most| {
        let value = value(nim.rules(), &[ints(position)], most, &plain()).unwrap();
        (value.winning_moves.into_iter().flat_map(|m| m.to).collect::<Vec<_>>(), value.complete)
    };
    assert_eq!(
        moves(&[7, 5, 3], 3),
        (vec![ints(&[2, 5, 7]), ints(&[3, 4, 7]), ints(&[3, 5, 6])], true)
    );
    assert_eq!(moves(&[3, 3, 3], 1), (vec![ints(&[0, 3, 3])], true));
    assert_eq!(moves(&[1, 2, 3], 0), (vec![], true));
    let (some, complete) = moves(&[7, 5, 3], 2);
    assert_eq!((some.len(), complete), (2, false));
}

#[test]
fn a_winning_move_in_a_sum_may_raise_a_value() {
    let file = game("position n\nmove n -> n - 1");
    let value = value(file.rules(), &[ints(&[2]), ints(&[5])], 10, &plain()).unwrap();
    let sums: Vec<_> = value.winning_moves.into_iter().map(|m| m.to.concat()).collect();
    assert_eq!((value.grundy, sums), (1, vec![ints(&[1, 5]), ints(&[2, 4])]));
}

#[test]
fn coordinates_may_be_of_any_size() {
    let file = game("position n\nmove n -> n // 2 if n > 0");
    // 10^300 has 997 binary digits, and every move takes one.
    let value = value(file.rules(), &[vec![Int::from(10).pow(300)]], 10, &Settings::default());
    assert_eq!(value.unwrap().grundy, 1);
}

#[test]
fn stats_counts_numbers_of_any_size_where_the_filter_holds() {
    let hexad = game(HEXAD);
    let by = hexad.number("--by", "grundy").unwrap();
    let all = stats(hexad.rules(), &up_to(&hexad, u64::MAX), &by, None, &plain()).unwrap();
    assert_eq!((all.positions, &all.rows[0]), (905, &(Int::ZERO, 132)));

    let file = game("position n\nmove n -> n - 1");
    let by = file.number("--by", "[-(2 ** 63), -1, 2 ** 70, 10 ** 6, 3, 3][n - 1]").unwrap();
    let filter = file.condition("--where", "n > 0").unwrap();
    let some = stats(file.rules(), &up_to(&file, 6), &by, Some(&filter), &plain()).unwrap();
    let expected = [(-1i128 << 63, 1), (-1, 1), (3, 2), (1_000_000, 1), (1 << 70, 1)];
    assert_eq!(some.rows, expected.map(|(value, count)| (Int::from(value), count)));
}

#[test]
fn arrangements_fill_the_box() {
    let check = check_one(&game(NIM), 9, "grundy == x xor y xor z").unwrap();
    assert_eq!((check.positions, check.arrangements), (220, Int::from(1000)));
    assert_eq!(check.claims[0].counterexample, None);
    let wide = game("position a[62], x, y\nunordered a\ndistinct x, y\nmove x -> x - 1");
    assert_eq!(check_one(&wide, 2, "x < y").unwrap().arrangements, Int::from(3).pow(62) * 6);
}

#[test]
fn the_first_counterexample_comes_with_its_comparison() {
    let nim = game(NIM);
    let verdict = |claim| check_one(&nim, 9, claim).unwrap().claims.remove(0);
    let sides = |claim| {
        let found = verdict(claim).counterexample.unwrap().comparison.unwrap();
        let (left, right) = (found.left, found.right);
        format!("{}: {}, {}: {}", left.text, left.value, right.text, right.value)
    };
    let first = verdict("x + y + z < 6").counterexample.unwrap();
    assert_eq!((first.position, first.grundy), (vec![2, 2, 2], 2));
    assert_eq!(verdict("x == 9 implies N").premise_met, Some(1));
    assert_eq!(verdict("x > 9 implies N").premise_met, Some(0));
    assert_eq!(sides("z > 0 implies x <= y and grundy < z + 1"), "grundy: 3, z + 1: 3");
    assert_eq!(sides("all(k * k < 10 for k <= z)"), "k * k: 16, 10: 10");
    assert_eq!(sides("P iff x == y"), "P: 0, x == y: 1");
    assert_eq!(sides("P"), "grundy: 1, 0: 0");
    assert_eq!(sides("P(x, y, z + 5)"), "grundy(x, y, z + 5): 5, 0: 0");
}

#[test]
fn an_undefined_claim_names_its_first_position() {
    let error = check_one(&game(NIM), 9, "1 // (x + y + z - 6) > 5").unwrap_err();
    assert_eq!(error.message(), "division by 0 at position (2, 2, 2)");
}

#[test]
fn a_table_keeps_wide_values_and_answers_in_any_arrangement() {
    let file = game("position x, y\ndistinct x, y\nmove x -> u for u < x");
    let filter = file.condition("--where", "y != 7").unwrap();
    let range = crate::Range::new(file.rules(), vec![2, 300]).unwrap();
    let table = table(file.rules(), &range, Some(&filter), &plain()).unwrap();
    // Welter's function for two coins.
    let pairs = (0..=2).flat_map(|x| (x + 1..=300).map(move |y| (vec![x, y], (x ^ y) - 1)));
    assert_eq!(rows(&table), pairs.filter(|row| row.0[1] != 7).collect::<Vec<_>>());
    assert_eq!((table.largest(), table.get(&[300, 2])), (301, Some(301)));
    for absent in [&[1, 1][..], &[7, 0], &[3, 4], &[0, 301], &[0]] {
        assert_eq!(table.get(absent), None, "{absent:?}");
    }
}

#[test]
fn a_sparse_table_takes_no_room_for_its_box() {
    let file = game("position x, y\nlegal y == x ** 5\nmove x, y -> x - 1, (x - 1) ** 5");
    let table = table(file.rules(), &up_to(&file, u64::MAX), None, &with_memory(1 << 22)).unwrap();
    assert_eq!(rows(&table), (0..=7131u64).map(|x| (vec![x, x.pow(5)], x % 2)).collect::<Vec<_>>());
    assert_eq!((table.get(&[3, 243]), table.get(&[3, 244])), (Some(1), None));
}

#[test]
fn a_range_that_cannot_fit_is_refused_with_one_that_does() {
    let (nim, settings) = (game(NIM), with_memory(100_000));
    let tabulate = |max| table(nim.rules(), &up_to(&nim, max), None, &settings);
    let error = tabulate(u64::MAX).err().unwrap();
    assert_eq!(error.kind(), ErrorKind::Limit);
    let Remedy::SmallerMax(fitting) = error.remedies()[0] else { panic!("{error}") };
    assert_eq!(tabulate(fitting).unwrap().get(&[fitting; 3]), Some(fitting));
    assert!(tabulate(fitting + 1).err().unwrap().message().starts_with("this range needs"));
}
