//! Counts from theorems, held against the tables.

use fastrand::Rng;
use grundy_base::ErrorKind;
use grundy_language::RuleFile;
use grundy_prover::{Goal, Tables, count, count_by_period, count_from, solve};
use grundy_tables::{Periodic, Question, Range, Settings};

use crate::seeds::seeds;
use crate::support::{game, parse};

const OF_OUTCOMES: [&str; 12] = [
    "0",
    "P",
    "N",
    "X",
    "X + Y",
    "X - 2 * Y + C",
    "(X + Y) % 3",
    "max(X, C) * -2 ** 70",
    "if P then X else -Y",
    "12 // (X % 16 - C)",
    "X // 4",
    "[3, 1, 4][X % 4]",
];
const OF_VALUES: [&str; 8] = [
    "grundy",
    "grundy % 3",
    "grundy - C",
    "grundy xor X",
    "6 // (grundy % 8)",
    "bit_length(grundy)",
    "v2(Y + 1) - 1",
    "grundy > Y",
];
const FILTERS: [&str; 10] = [
    "P",
    "N",
    "X >= C",
    "Y < C + 9",
    "C <= X <= 3 * C",
    "Y == C",
    "X < Y",
    "X % 2 == 1",
    "X != C",
    "1 // (X % 5) == 0",
];

/// `X` and `Y` stand for coordinates, and `C` for a small number.
fn question(file: &RuleFile, numbers: &[&str], filters: &[&str], random: &mut Rng) -> Question {
    let names = &file.rules().coordinates;
    let mut text = |texts: &[&str]| {
        let [x, y] = [0; 2].map(|_| random.choice(names).unwrap());
        let text = random.choice(texts).unwrap().replace("ALL", &names.join(" + "));
        text.replace('X', x).replace('Y', y).replace('C', &random.u8(..12).to_string())
    };
    let [by, summand] = [0; 2].map(|_| file.number("number", &text(numbers)).unwrap());
    let mut conditions = Vec::from([0; 3].map(|_| text(filters)));
    conditions.truncate(random.usize(..4));
    let filter = (!conditions.is_empty()).then(|| conditions.join(" and "));
    let filter = filter.map(|text| file.condition("filter", &text).unwrap());
    Question { filter, by, summand: random.bool().then_some(summand) }
}

fn range(file: &RuleFile, most: u64, random: &mut Rng) -> Range {
    let (rules, same) = (file.rules(), random.bool().then(|| random.u64(..=most)));
    let max = (0..rules.dimension()).map(|_| same.unwrap_or_else(|| random.u64(..=most)));
    let max = Vec::from_iter(max);
    match random.u8(..4) {
        0 => Range::under_total(rules, &Vec::from_iter(max.into_iter().map(Some)), most),
        _ => Range::new(rules, max),
    }
    .unwrap()
}

/// Says whether there was an answer. Bad input must be bad for the table too.
fn agrees(
    found: grundy_base::Result<grundy_tables::Rows>,
    (file, question, range): (&RuleFile, &Question, &Range),
    seed: u64,
) -> bool {
    let expected = question.by_table(file.rules(), range, &Settings::default());
    let context = format!("seed {seed}, {range:?}\n{}", file.text());
    match &found {
        Ok(_) => assert_eq!(found.as_ref().ok(), expected.as_ref().ok(), "{context}"),
        Err(error) if error.kind() == ErrorKind::Input => {
            assert!(expected.is_err_and(|own| own.kind() == ErrorKind::Input), "{context}{error}");
        }
        Err(_) => {}
    }
    found.is_ok()
}

#[test]
fn a_solution_counts_as_a_table_does() {
    let fibonacci = "position x, y\nunordered x, y\nbase fibonacci\nmove x -> x - 1\n\
                     claim grundy == (x + y) % 2";
    let ternary = "position x, y\nbase 3\nlegal x != 4 or y == 0\nmove y -> u for u < y\n\
                   claim grundy == y";
    let distinct = "position x, y\ndistinct x, y\nmove x -> u for u < x\n\
                    claim grundy == (x xor y) - 1";
    let [pell, chebyshev] =
        ["pell", "chebyshev(3)"].map(|base| fibonacci.replace("fibonacci", base));
    let places = "position n\nmove n -> u for u <= n // 2 if n > 0\nclaim grundy == bit_length(n)";
    let mut games = Vec::from(["nim", "misere-nim", "lasker"].map(game));
    games.extend([fibonacci, &pell, &chebyshev, ternary, distinct, places].map(parse));
    let (settings, numbers) = (Settings::default(), [&OF_OUTCOMES[..], &OF_VALUES].concat());
    for file in games {
        let solved = solve(&file, Goal::Outcomes, None, Tables::Cheap, &settings).unwrap();
        let answered = seeds(16).filter(|&seed| {
            let random = &mut Rng::with_seed(seed);
            let (asked, range) =
                (question(&file, &numbers, &FILTERS, random), range(&file, 40, random));
            agrees(count_from(&solved, &asked, &range, &settings), (&file, &asked, &range), seed)
        });
        assert!(5 * answered.count() > seeds(16).count(), "{}", file.text());
    }
}

#[test]
fn a_fault_in_the_rules_beyond_the_range_is_no_bad_input() {
    let file = parse("position n\nmove n -> n - 1\nmove n -> n if n == 500\nclaim grundy == n % 2");
    let range = Range::new(file.rules(), vec![100]).unwrap();
    for by in ["grundy", "n % 2"] {
        let asked = Question { filter: None, by: file.number("by", by).unwrap(), summand: None };
        let error = count(&file, &asked, &range, &Settings::default()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit);
    }
}

#[test]
fn a_period_counts_as_a_table_does() {
    let games = [
        game("kayles"),
        game("dawson"),
        game("subtraction"),
        parse("position n\nlegal n >= 3\nmove n -> n - s for s in {2, 4, 7}"),
        parse("position n\nmisere\nmove n -> n - s for s in {1, 4}"),
    ];
    let (settings, numbers) = (Settings::default(), [&OF_OUTCOMES[..], &OF_VALUES].concat());
    let (mut directly, mut by_automata) = (0, 0);
    for (game, file) in games.iter().enumerate() {
        let periodic = Periodic::find(file.rules(), 1 << 20, &settings).unwrap();
        for seed in seeds(12) {
            let random = &mut Rng::with_seed(seed * 8 + game as u64);
            let (asked, range) =
                (question(file, &numbers, &FILTERS, random), range(file, 400, random));
            let found = count_by_period(file, &periodic, &asked, &range, &settings);
            by_automata += usize::from(agrees(found, (file, &asked, &range), seed));
            let asked = question(file, &OF_SUMS, &FILTERS[..6], random);
            let found = asked.by_period(file.rules(), &periodic, &range, &settings);
            directly += usize::from(agrees(found, (file, &asked, &range), seed));
        }
    }
    assert!(directly.min(by_automata) > seeds(12).count(), "{directly}, {by_automata}");
}

const OF_SUMS: [&str; 9] =
    ["0", "P", "grundy", "grundy", "grundy * grundy - C", "6 // grundy", "N", "ALL + C", "3 * X"];

/// Three coordinates, which some of the lines tie together.
fn perhaps_a_sum(random: &mut Rng) -> String {
    const FRAMES: [&str; 14] = [
        "",
        "",
        "unordered a, b, c",
        "unordered a, b, c",
        "unordered a, c",
        "distinct a, b",
        "unordered a, b, c\nlegal a != 3 and b != 3 and c != 3",
        "unordered a, b, c\nlegal c != 3",
        "unordered b, c\nlegal a != 2 and b <= 4",
        "legal b >= 2",
        "legal a + c != 5",
        "legal 6 // (a - 9) < 99",
        "misere",
        "unordered a, b\nmisere",
    ];
    const MOVES: [&str; 10] = [
        "X -> X - k * k for 1 <= k <= isqrt(X)",
        "X -> X - s for s in {1, 3, 4}",
        "X -> X - s for s in {2, 5}",
        "X -> u for u < X",
        "X -> X // 2 if X > 0",
        "X -> X - 2 if X % 3 == 0",
        "X -> X - 1 if Y > 2",
        "a, b -> a - k, b - k for 1 <= k <= a",
        "X -> X - 1 - Y % 2",
        "X -> X - 1 - 6 // (14 - X) % 2",
    ];
    let mut text = format!("position a, b, c\n{}\n", random.choice(FRAMES).unwrap());
    for _ in 0..random.usize(1..5) {
        let [x, y] = [0; 2].map(|_| random.choice(["a", "b", "c"]).unwrap());
        let line = random.choice(MOVES).unwrap().replace('X', x).replace('Y', y);
        text += &format!("move {line}\n");
    }
    text
}

#[test]
fn a_sum_of_games_counts_as_a_table_does() {
    let answered = seeds(300).filter(|&seed| {
        let random = &mut Rng::with_seed(seed);
        let file = parse(&perhaps_a_sum(random));
        let (asked, range) =
            (question(&file, &OF_SUMS, &FILTERS[..6], random), range(&file, 16, random));
        let found = asked.by_summands(&file, &range, &Settings::default());
        found.is_ok() && agrees(found, (&file, &asked, &range), seed)
    });
    assert!(8 * answered.count() > seeds(300).count());
}

#[test]
fn summands_with_periods_count_as_a_table_does() {
    let file =
        parse("position a, b, c\nunordered a, b\nmove a -> a - s for s in {1, 2}\nmove c -> c - 1");
    let [by, summand] = ["grundy", "2 * a + 2 * b - c"].map(|text| file.number("", text).unwrap());
    let filter = file.condition("", "a >= 7 and c > 100").ok();
    let asked = Question { filter, by, summand: Some(summand) };
    let range = Range::new(file.rules(), vec![31, 260, 170]).unwrap();
    for summand in file.summands().unwrap() {
        Periodic::find(summand.file.rules(), 170, &Settings::default()).unwrap();
    }
    assert!(agrees(
        asked.by_summands(&file, &range, &Settings::default()),
        (&file, &asked, &range),
        0
    ));
}
