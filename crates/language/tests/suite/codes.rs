//! Take-and-break codes, against a reading that tries every way to share out the tokens.

use fastrand::Rng;
use grundy_base::{Budget, Int};
use grundy_language::rules_of_code;

use crate::file;

/// A number of heaps, whether more will do, and the suffix.
type Digit = Vec<(usize, bool, &'static str)>;

fn rules(code: &str) -> String {
    rules_of_code(code).unwrap().unwrap_or_else(|error| panic!("{error}"))
}

/// Sorted, and with any repeats. An empty heap is left out.
fn options(code: &str, heaps: usize) -> Vec<Vec<Vec<usize>>> {
    let file = file(&rules(code));
    let of_heap = |heap: usize| {
        let mut found = Vec::new();
        let mut note = |_, parts: &[Int]| {
            let sizes = parts.iter().map(|part| usize::try_from(part).unwrap());
            let mut sizes: Vec<_> = sizes.filter(|&size| size > 0).collect();
            sizes.sort_unstable();
            found.push(sizes);
            Ok(true)
        };
        file.rules().for_each_option(&[heap.into()], &Budget::default(), &mut note).unwrap();
        found.sort();
        found
    };
    (0..=heaps).map(of_heap).collect()
}

/// Cuts a row of tokens in every way, and keeps the ascending results.
fn sharings(tokens: usize) -> Vec<Vec<usize>> {
    if tokens == 0 {
        return vec![Vec::new()];
    }
    let cut = |cuts: usize| {
        let row: Vec<usize> = (0..tokens).collect();
        row.chunk_by(|&left, _| cuts >> left & 1 == 0).map(<[_]>::len).collect::<Vec<_>>()
    };
    (0..1 << (tokens - 1)).map(cut).filter(|sizes| sizes.is_sorted()).collect()
}

fn allows(digit: &Digit, sizes: &[usize]) -> bool {
    let equal_pairs = sizes.windows(2).filter(|pair| pair[0] == pair[1]).count();
    digit.iter().any(|&(heaps, or_more, suffix)| {
        let suits = match suffix {
            _ if sizes.len() < 2 => true,
            "!" => equal_pairs == 0,
            "?" => equal_pairs < sizes.len() - 1,
            "=" => equal_pairs == sizes.len() - 1,
            _ => true,
        };
        suits && (sizes.len() == heaps || or_more && sizes.len() > heaps)
    })
}

/// A digit that leaves at least `fewest` heaps, and one way to write it.
fn random_digit(rng: &mut Rng, fewest: usize) -> (Digit, String) {
    let suffix = |rng: &mut Rng| rng.choice(["", "", "", "!", "?", "="]).unwrap();
    let (shared, style) = (suffix(rng), rng.u8(..10));
    if style == 0 && fewest == 0 {
        return (vec![(0, true, shared)], format!("*{shared}"));
    }
    if style > 2 {
        let value = rng.u32(..if style > 4 { 8 } else { 24 + 12 * (fewest == 0) as u32 });
        let value = value >> fewest << fewest;
        let digit = (0..6).filter(|bit| value >> bit & 1 == 1).map(|bit| (bit, false, shared));
        let text = format!("{}{shared}", char::from_digit(value, 36).unwrap());
        return (
            digit.collect(),
            if value > 15 || rng.bool() { text.to_uppercase() } else { text },
        );
    }
    let (mut digit, mut items, mut heaps) = (Digit::new(), Vec::new(), fewest);
    for left in (0..rng.usize(1..4)).rev() {
        heaps += rng.choice([0, 0, 1, 2, 9]).unwrap();
        let (or_more, own) = (left == 0 && rng.bool(), suffix(rng));
        let own = if shared.is_empty() { own } else { "" };
        digit.push((heaps, or_more, if shared.is_empty() { own } else { shared }));
        items.push(format!("{heaps}{own}{}", if or_more { "+" } else { "" }));
        heaps += 1;
    }
    (digit, format!("{{{}}}{shared}", items.join(",")))
}

#[test]
fn random_codes_have_each_of_their_options_once() {
    const HEAPS: usize = 14;
    let sharings: Vec<_> = (0..=HEAPS).map(sharings).collect();
    for seed in 0..400 {
        let rng = &mut Rng::with_seed(seed);
        let (first, before) = random_digit(rng, 2);
        let (length, repeating) = (rng.usize(..4), rng.usize(..4));
        let mut draw =
            |count| -> (Vec<_>, String) { (0..count).map(|_| random_digit(rng, 0)).unzip() };
        let (digits, after) = draw(length.max(usize::from(repeating == 0)));
        let (tail, repeated) = draw(repeating);
        let brackets = if tail.is_empty() { String::new() } else { format!("[{repeated}]") };
        let code = format!("{before}.{after}{brackets}");
        for (heap, found) in options(&code, HEAPS).into_iter().enumerate() {
            let all = [&first].into_iter().chain(&digits).chain(tail.iter().cycle());
            let mut expected = Vec::new();
            for (rest, digit) in (0..=heap).rev().zip(all) {
                expected.extend(sharings[rest].iter().filter(|s| allows(digit, s)).cloned());
            }
            expected.sort();
            assert_eq!(found, expected, "heap {heap} of\n{}", rules(&code));
        }
    }
}

#[test]
fn the_rules_have_the_simplest_shape() {
    for (code, moves) in [
        ("0.1", "clear: n -> 0 if n == 1"),
        ("0.02", "shorten: n -> n - 2 if n > 2"),
        ("0.0330003", "take: n -> n - j for j in {2, 3, 7}"),
        ("00.33[33]", "take: n -> n - k for 1 <= k <= n"),
        ("0.0[300]", "take: n -> n - 2 - 3 * i for i <= (n - 2) // 3"),
        ("4!.0", "split_different: n -> a plus n - a for 1 <= a <= (n - 1) // 2"),
        ("{2+}.0", "split2_or_more: n -> plus(q) for q in partitions(n) if len(q) >= 2"),
    ] {
        assert_eq!(rules(code).split_once("move ").unwrap().1.trim_end(), moves);
    }
}

#[test]
fn what_is_no_code_of_ours_is_refused_by_name() {
    let long = format!("0.{}", "7".repeat(999));
    for (code, words) in [
        ("80.0", "add tokens"),
        ("2.0", "a pass"),
        ("*.0", "a pass"),
        ("5.0", "no heap"),
        ("O.77", "letter O"),
        ("0,77", "expected a point"),
        ("077", "expected a point"),
        ("0.", "found the end"),
        ("0.7.7", "found `.`"),
        ("0.7!?", "found `?`"),
        ("0.7 7", "found ` `"),
        ("0.[]", "a digit to repeat"),
        ("0.[3", "`]`"),
        ("0.[3]7", "nothing can follow"),
        ("0.{}", "a number of heaps"),
        ("0.{2-4}", "found `-`"),
        ("0.{2+,3!}", "covers 3 twice"),
        ("0.{2!,3}=", "both inside and after"),
        ("0.{1001}", "limit of 1000"),
        ("0.{99999999999999999999999}", "limit of 1000"),
        (&long, "limit of 1000 characters"),
    ] {
        let message = rules_of_code(code).unwrap().unwrap_err().message();
        assert!(message.contains(words), "{code}: {message}");
    }
}

#[test]
fn the_names_of_files_are_no_codes() {
    for name in ["nim", "3", "0", "g.game", "0.77.GAME", "4.txt", "./0.77", "..", "my.1", ".rules"]
    {
        assert!(rules_of_code(name).is_none(), "{name}");
    }
}

#[test]
fn the_longest_codes_stay_within_the_limits_of_a_file() {
    for code in [format!("0.{}", "Z".repeat(998)), format!("0.[{}0]", "V".repeat(995))] {
        assert_eq!(options(&code, 1)[1], [Vec::<usize>::new()]);
    }
}
