use std::collections::BTreeSet;
use std::fs;

use fastrand::Rng;
use grundy_base::{Budget, Int, Result};

use crate::{Evaluator, RuleFile, Rules};

const CATALOGUE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../games");

fn parse(text: &str) -> Rules {
    let file = RuleFile::parse("test.game", text.as_bytes(), &[]);
    file.unwrap_or_else(|error| panic!("{error}\n{text}")).rules().clone()
}

fn classes(text: &str) -> Vec<Vec<usize>> {
    parse(text).moves.last().unwrap().cases[0].classes.clone()
}

/// Whether a move treats the unordered `x` and `y` alike.
fn alike(rule: &str) -> bool {
    classes(&format!("position x, y, t\nunordered x, y\nmove {rule}")).len() == 1
}

#[test]
fn catalogue_moves_have_the_expected_classes() {
    let of = |game| classes(&fs::read_to_string(format!("{CATALOGUE}/{game}.game")).unwrap());
    assert_eq!(of("nim"), [vec![0], vec![1, 2]]);
    assert_eq!(of("amalgamation"), [vec![0, 1], vec![2]]);
    assert_eq!(of("amalgamation-n"), [[0, 1], [2, 3]]);
    assert_eq!(of("one-or-all"), [Vec::from_iter(0..12)]);
    assert_eq!(of("wythoff"), [[0, 1]]);
    assert_eq!(of("yama"), [[0], [1]]);
}

#[test]
fn a_coordinate_alone_relies_on_the_order() {
    let file = RuleFile::parse("test.game", b"position x, y, t\nunordered x, y", &[]).unwrap();
    let groups = |text| file.rules().groups_ordered_by(&file.number("it", text).unwrap()).len();
    assert_eq!(["y", "x + y", "t"].map(groups), [1, 0, 0]);
}

#[test]
fn sixty_four_piles_fall_into_few_classes() {
    let of = |rule| classes(&format!("position p[64]\nunordered p\nmove {rule}"));
    assert_eq!(of("p[0] -> u for u < p[0]"), [vec![0], Vec::from_iter(1..64)]);
    assert_eq!(of("p -> [q // 2 for q in p] if any(q > 0 for q in p)").len(), 1);
    assert_eq!(of("p -> [p[i] - i for i < 64]").len(), 64);
}

#[test]
fn order_is_forgotten_where_it_cannot_matter() {
    for rule in [
        "t -> t - x - 1 - y",
        "t -> 0 if x > t and t < y",
        "t -> 0 if x // 2 == 1 or y // 2 == 1",
        "t -> abs(x - y) if t > x * 2 * y",
        "t -> x xor t xor y",
        "t -> sum(k for k < x) + sum(j for j < y)",
        "t -> sorted(x, t, y)[1]",
        "t -> u for u in {x, y}",
        "t -> len(q) for q in partitions(x + y)",
    ] {
        assert!(alike(rule), "{rule}");
    }
}

#[test]
fn order_is_kept_where_it_can_matter() {
    for rule in [
        "t -> x - y",
        "t -> [x, y][t % 2]",
        "x, t -> t, x",
        "t -> 0 if t // x > 0 and t // y > 0",
        "t -> 0 if (x - 1) & 1 == 0 or (y - 1) & 1 == 0",
        "t -> 0 if any(v2(q) == 0 for q in [x, y])",
        "t -> min(min(k for k < x), y) + min(x, [k for k < y])",
        "t -> x * j + y * k for j < 2 + t, k < j",
        "t -> len(q) for q in partitions(x, y)",
        "t -> s[0] for s in subsets([x, y, [k for k < t]])",
        "t -> min(min(q), y) + min(x, q) for q in partitions(t)",
    ] {
        assert!(!alike(rule), "{rule}");
    }
}

type Options = BTreeSet<(usize, Vec<Int>)>;

fn options(rules: &Rules, position: &[Int]) -> Result<Options> {
    let mut found = Options::new();
    rules.for_each_option(position, &Budget::default(), &mut |index, parts| {
        found.insert((index, parts.to_vec()));
        Ok(true)
    })?;
    Ok(found)
}

fn brute_force_options(rules: &Rules, position: &[Int]) -> Result<Options> {
    let mut arrangements = vec![position.to_vec()];
    for members in rules.groups.iter().map(|group| &group.members) {
        for (place, &last) in members.iter().enumerate() {
            for earlier in arrangements.clone() {
                for &other in &members[..place] {
                    let mut swapped = earlier.clone();
                    swapped.swap(other, last);
                    arrangements.push(swapped);
                }
            }
        }
    }
    let (budget, mut found, mut parts) = (Budget::default(), Options::new(), Vec::new());
    for (index, family) in rules.moves.iter().enumerate() {
        for case in &family.cases {
            for arranged in &arrangements {
                Evaluator::new(arranged, &budget).each(&case.clauses, &mut |evaluator| {
                    if rules.result(case, evaluator, &budget, &mut parts)? {
                        found.insert((index, parts.clone()));
                    }
                    Ok(true)
                })?;
            }
        }
    }
    Ok(found)
}

/// Compares at those of some random tuples that are positions, and says how many they were.
fn compare(text: &str, overrides: &[(String, String)], max: u32, rng: &mut Rng) -> usize {
    let file = RuleFile::parse("test.game", text.as_bytes(), overrides);
    let file = file.unwrap_or_else(|error| panic!("{error}\n{text}"));
    let (rules, mut compared) = (file.rules(), 0);
    for _ in 0..40 {
        let mut tuple: Vec<Int> = (0..rules.dimension()).map(|_| rng.u32(..=max).into()).collect();
        if rules.partition.is_some() {
            tuple.sort_by(|a, b| b.cmp(a));
        }
        if rules.admit(&mut tuple, &Budget::default()).unwrap() {
            let expected = brute_force_options(rules, &tuple).ok();
            assert_eq!(options(rules, &tuple).ok(), expected, "at {tuple:?} in\n{text}");
            compared += 1;
        }
    }
    compared
}

#[test]
fn catalogue_options_are_those_of_all_permutations() {
    for entry in fs::read_dir(CATALOGUE).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|ending| ending == "game") {
            let text = fs::read_to_string(&path).unwrap();
            let five_piles = [("n".to_owned(), "5".to_owned())];
            let overrides = if text.contains("param n =") { &five_piles[..] } else { &[] };
            assert!(compare(&text, overrides, 9, &mut Rng::with_seed(0)) > 0, "{path:?}");
        }
    }
}

const NUMBERS: &[&str] = &[
    "($ + $)",
    "($ - $)",
    "($ * $)",
    "($ // $)",
    "($ % $)",
    "($ xor $)",
    "($ & $)",
    "($ | $)",
    "($ >> $)",
    "abs($ - $)",
    "min($, $)",
    "max($, $)",
    "gcd($, $)",
    "len({$, $})",
    "[$, $][t % 2]",
    "sorted($, $)[t % 2]",
    "(v2($) + isqrt($))",
    "sum(# * $ for # < $ % 3)",
    "min(# + $ for # < $ % 3)",
    "nimsum(# for # in {$, $})",
    "(if ? then $ else $)",
    "count(?, ?)",
];
const CONDITIONS: &[&str] = &[
    "($ < $)",
    "($ >= $)",
    "($ == $)",
    "($ != $)",
    "(t in {$, $})",
    "(? and ?)",
    "(? or ?)",
    "(? iff ?)",
    "(? implies ?)",
    "any(t // # == 1 for # in [$, $])",
];

/// Fills each `$` with a number, each `?` with a condition, and `#` with a fresh name. An operand
/// is often the mirror image of the one before, so that many moves are symmetric or nearly so.
fn fill(template: &str, depth: u32, rng: &mut Rng) -> String {
    let name = format!("k{}", rng.u32(..));
    let (mut text, mut previous) = (String::new(), None::<(char, String)>);
    for hole in template.chars() {
        let operand = match (hole, &previous) {
            ('$' | '?', Some((kind, operand))) if *kind == hole && rng.u8(..5) > 0 => {
                operand.replace('X', "\0").replace('Y', "X").replace('\0', "Y")
            }
            ('$', _) if depth == 0 => rng.choice(["X", "Y", "X", "Z", "t", "2"]).unwrap().into(),
            ('$', _) => fill(rng.choice(NUMBERS).unwrap(), rng.u32(..depth), rng),
            ('?', _) if depth == 0 => fill("($ > 1)", 0, rng),
            ('?', _) => fill(rng.choice(CONDITIONS).unwrap(), rng.u32(..depth), rng),
            _ => {
                text.push(hole);
                continue;
            }
        };
        text += &operand;
        previous = Some((hole, operand));
    }
    text.replace('#', &name)
}

#[test]
fn random_options_are_those_of_all_permutations() {
    let moves = [
        "t -> $",
        "t -> 0 if ?",
        "t -> 0 if ? and ?",
        "X, Y -> $, $",
        "X, t -> $, $",
        "X, Y -> X - u, Y - u for u <= $ % 4 if ?",
        "t -> $ plus $",
        "t -> u - v for u <= $ % 3, v <= $ % 3",
    ];
    let layouts = ["unordered X, Y, Z", "distinct X, Y, Z", "unordered X, Y\nunordered t, Z"];
    let (seeds, mut symmetric) = (1000, 0);
    for seed in 0..seeds {
        let rng = &mut Rng::with_seed(seed);
        let rule = fill(rng.choice(moves).unwrap(), rng.u32(1..4), rng);
        let text = format!("position X, t, Y, Z\n{}\nmove {rule}", rng.choice(layouts).unwrap());
        // A part without coordinates may be undefined, which the parser can see by itself.
        if RuleFile::parse("test.game", text.as_bytes(), &[]).is_ok() {
            assert!(compare(&text, &[], 4, rng) > 0);
            let found = &parse(&text).moves[0].cases;
            let joins = |class: &Vec<usize>| class.starts_with(&[0, 2]);
            symmetric += u64::from(found.iter().any(|case| case.classes.iter().any(joins)));
        }
    }
    assert!(symmetric > seeds / 5, "only {symmetric} moves were found symmetric");
}
