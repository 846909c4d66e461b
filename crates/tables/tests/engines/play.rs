//! Options, misère values, remoteness and classes, against their definitions on random games.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use fastrand::Rng;
use grundy_base::{Budget, ErrorKind, Int};
use grundy_language::{Claim, RuleFile, Rules};
use grundy_tables::{Engine, Range, check, classify, fastest, stats};

use crate::random_game::random_game;
use crate::support::{Notes, catalogue, parse, rows, settings};

/// Its parts, sorted.
type Sum = Vec<Vec<Int>>;

#[derive(Clone, Copy)]
struct Facts {
    /// In normal and in misère play.
    values: [u64; 2],
    remoteness: u64,
}

/// Recursion over whole sums, with no theory.
struct Brute<'a> {
    rules: &'a Rules,
    known: HashMap<Sum, Facts>,
}

impl Brute<'_> {
    fn options(&self, sum: &Sum) -> BTreeSet<Sum> {
        let mut options = BTreeSet::new();
        for place in 0..sum.len() {
            let mut visit = |_, parts: &[Int]| {
                let mut option = sum.clone();
                option.remove(place);
                option.extend(parts.chunks(self.rules.dimension()).map(<[Int]>::to_vec));
                option.sort();
                options.insert(option);
                Ok(true)
            };
            self.rules.for_each_option(&sum[place], &Budget::default(), &mut visit).unwrap();
        }
        options
    }

    fn below(&mut self, sum: &Sum) -> Vec<Facts> {
        self.options(sum).iter().map(|option| self.facts(option)).collect()
    }

    fn facts(&mut self, sum: &Sum) -> Facts {
        if let Some(facts) = self.known.get(sum) {
            return *facts;
        }
        let below = self.below(sum);
        let mex = |k: usize| (0..).find(|&v| below.iter().all(|o| o.values[k] != v)).unwrap();
        let lost = below.iter().filter(|o| self.value(o) == 0).map(|o| o.remoteness).min();
        let next = lost.or(below.iter().map(|o| o.remoteness).max());
        let values = [mex(0), if below.is_empty() { 1 } else { mex(1) }];
        let facts = Facts { values, remoteness: next.map_or(0, |next| next + 1) };
        self.known.insert(sum.clone(), facts);
        facts
    }

    fn value(&self, facts: &Facts) -> u64 {
        facts.values[usize::from(self.rules.is_misere())]
    }

    /// Whether a position meets each definition, in the order of `Class::ALL`.
    fn classes(&mut self, sum: &Sum) -> [bool; 6] {
        let ([i, j], below) = (self.facts(sum).values, self.below(sum));
        let reaches = |from: &[Facts], values| from.iter().any(|o| o.values == values);
        let (swap, options) = (i + j == 1, self.options(sum));
        let mut further = options.iter().map(|option| self.below(option));
        [
            i * j > 0 || i + j < 2,
            swap || i == j,
            swap || reaches(&below, [0, 1]) == reaches(&below, [1, 0]),
            swap || i == j && i >= 2,
            !swap || below.iter().all(|o| o.values == [j, i]),
            !swap || further.all(|next| next.is_empty() || reaches(&next, [i, j])),
        ]
    }
}

/// Runs `test` on small random games in which play ends, with the positions of their ranges.
fn on_random_games(test: impl Fn(&RuleFile, &Range, &[Sum], &mut Brute)) {
    let (mut splitting, mut misere) = (0, 0);
    for seed in 0..60 {
        let game = random_game(&mut Rng::with_seed(seed), 600.0);
        let file = RuleFile::parse("random.game", game.text.as_bytes(), &[]).unwrap();
        let rules = file.rules();
        let range = Range::new(rules, game.small_max(rules)).unwrap();
        let Ok(rows) = rows(rules, &range, &settings(Engine::Plain, 1)) else { continue };
        let sum = |row: &(Vec<u64>, u64)| vec![row.0.iter().map(|&c| Int::from(c)).collect()];
        let positions: Vec<Sum> = rows.iter().map(sum).collect();
        println!("seed {seed}, max {:?}\n{}", range.max(), game.text);
        test(&file, &range, &positions, &mut Brute { rules, known: HashMap::new() });
        splitting += u32::from(rules.splitting_move().is_some());
        misere += u32::from(rules.is_misere());
    }
    assert!(splitting >= 3 && misere >= 3, "{splitting} games split, and {misere} are misère");
}

#[test]
fn quantities_and_options_are_as_defined() {
    on_random_games(|file, range, positions, brute| {
        let names = file.rules().coordinates.iter();
        let place = names.fold("0".to_owned(), |code, name| format!("({code}) * 1000 + {name}"));
        let by = format!(
            "((((({place}) * 1000 + misere_grundy) * 1000 + remoteness) * 1000 + len(options)) * 1000
             + count(P(o) for o in options)) * 10 ** 6
             + sum(remoteness(o) + 7 * misere_grundy(o) + sum(o) for o in options)"
        );
        let mut expected = BTreeMap::new();
        for sum in positions {
            let (facts, below) = (brute.facts(sum), brute.below(sum));
            let wins = below.iter().filter(|o| brute.value(o) == 0).count();
            let digits = [facts.values[1], facts.remoteness, below.len() as u64, wins as u64];
            let digits = sum[0].iter().cloned().chain(digits.map(Int::from));
            let code = digits.fold(Int::ZERO, |code, digit| code * 1000 + digit) * 1_000_000
                + below.iter().map(|o| o.remoteness + 7 * o.values[1]).sum::<u64>()
                + brute.options(sum).iter().flatten().flatten().sum::<Int>();
            *expected.entry(code).or_insert(0) += 1;
        }
        let by = file.number("--by", &by).unwrap();
        for engine in [Engine::Plain, Engine::Auto] {
            let found = stats(file.rules(), range, &by, None, &settings(engine, 2)).unwrap();
            assert_eq!(found.rows, Vec::from_iter(expected.clone()), "{engine:?}");
        }
    });
}

/// Compiled code meets options in another order, and some of them twice.
#[test]
fn compiled_options_are_the_different_ones() {
    let sums = "position n, m\nmove n, m -> a, m plus n - 1 - a, m // 2 for a < n\nmove m -> m - 1";
    let sparse = "position a, b, idle[9]\nlegal sum(idle) == 0 or a + b == 0\nunordered a, b\n\
                  move a -> u for u < a\nmove a, b -> a - 1, b - 1";
    let single = [
        "count(P(o) for o in options) + 9 * nimsum(o[0] + k for o in options, k < 3)",
        "sum(grundy(r) for o in options, r in options(o)) + mex([remoteness(o) for o in options])",
        "max([0, [misere_grundy(o) * o[1] for o in options if o[0] % 2 == 1]])",
        "[[o[1] for o in options], 0, 0][1]",
        "sum(len(options([c + len(options) - len(options) for c in o])) for o in options)",
        "all(1 // (o[0] + o[1] - 3) < 0 for o in options)",
        "any(all(N(r) for r in options(o)) for o in options) + 2 * (3 in [grundy(o) for o in options])",
    ];
    let split = [
        "sum(grundy(o) + 5 * o[0] + 99 * o[len(o) - 1] for o in options)",
        "len(options) + 99 * ((1, m, 2, m // 2) in options)",
    ];
    for (file, max, columns) in [
        (catalogue("wythoff", &[]), vec![9; 2], &single[..]),
        (catalogue("amalgamation", &[]), vec![5; 3], &single),
        (catalogue("welter", &[]), vec![7; 4], &single),
        (parse(sparse), vec![8, 8, 1, 1, 1, 1, 1, 1, 1, 1, 1], &single),
        (parse(sums), vec![9, 4], &split),
    ] {
        let (rules, max) = (file.rules(), Vec::from_iter(max.into_iter().map(Some)));
        let total = if max.len() > 4 { 4 } else { 99 };
        let range = Range::under_total(rules, &max, total).unwrap();
        let names = rules.coordinates.iter();
        let place = names.fold("0".to_owned(), |code, name| format!("({code}) * 10 + {name}"));
        for column in columns {
            let by = file.number("--by", &format!("({place}) * 10 ** 6 + ({column})")).unwrap();
            let [fast, plain] = [Engine::Auto, Engine::Plain].map(|engine| {
                let counted = stats(rules, &range, &by, None, &settings(engine, 2));
                counted.map_err(|error| error.render(false))
            });
            assert_eq!(fast, plain, "{column}\n{}", file.text());
        }
    }
}

#[test]
fn the_best_moves_are_as_defined() {
    on_random_games(|file, _, positions, brute| {
        let pairs = positions.iter().take(4).map(|sum| [&sum[..], &positions[0]].concat());
        for parts in positions.iter().rev().take(6).cloned().chain(pairs) {
            let found = fastest(file.rules(), &parts, 9999, &settings(Engine::Auto, 1)).unwrap();
            let sorted = |sum: &Sum| {
                let mut sum = sum.clone();
                sum.sort();
                sum
            };
            let (facts, options) = (brute.facts(&sorted(&parts)), brute.options(&parts));
            assert_eq!(found.remoteness, facts.remoteness, "{parts:?}");
            for (best, left) in found.winning_moves.iter().chain(&found.delaying_move) {
                assert!(options.contains(&sorted(&best.to)));
                assert_eq!(brute.facts(&sorted(&best.to)).remoteness, *left);
            }
            let first = found.winning_moves.first().or(found.delaying_move.as_ref());
            assert_eq!(first.map_or(0, |(_, left)| left + 1), facts.remoteness);
            assert!(found.complete && found.winning_moves.is_sorted_by_key(|(_, left)| left));
            let mut wins = options;
            wins.retain(|option| {
                let facts = brute.facts(option);
                brute.value(&facts) == 0
            });
            assert_eq!(wins, found.winning_moves.iter().map(|(m, _)| sorted(&m.to)).collect());
        }
    });
}

#[test]
fn classes_are_as_defined() {
    on_random_games(|file, range, positions, brute| {
        let found = classify(file.rules(), range, &settings(Engine::Auto, 2)).unwrap();
        assert_eq!(found.positions, positions.len() as u64);
        let mut ordered: Vec<_> = positions.iter().map(|sum| (sum, brute.classes(sum))).collect();
        ordered.sort_by_key(|(sum, _)| sum[0].iter().max());
        for (class, witness) in found.witnesses.into_iter().enumerate() {
            let first = ordered.iter().find(|(_, meets)| !meets[class]);
            let first = first.map(|(sum, _)| (sum[0].clone(), brute.facts(sum).values.into()));
            assert_eq!(witness.map(|w| (w.position.parts, w.position.values)), first, "{class}");
        }
    });
}

fn claim(file: &RuleFile, text: &str) -> [Claim; 1] {
    [Claim { name: "claim".into(), condition: file.condition("--claim", text).unwrap() }]
}

#[test]
fn three_row_chomp_has_one_winning_first_move() {
    let file = catalogue("chomp", &[]);
    let (rules, mut settings) = (file.rules(), settings(Engine::Auto, 2));
    let (range, notes) = (Range::new(rules, vec![100; 3]).unwrap(), Notes::attach(&mut settings));
    let found = check(rules, &range, &rules.claims, &settings).unwrap().claims.remove(1);
    assert_eq!((found.counterexample, found.premise_met), (None, Some(100)), "{}", found.name);
    assert!(notes.tuned_alone(), "{}", notes.text());
    // Other positions have several.
    let twin = claim(&file, "N and row[0] < 6 implies count(P(o) for o in options) == 1");
    assert!(check(rules, &range, &twin, &settings).unwrap().claims[0].counterexample.is_some());
}

#[test]
fn the_first_undefined_position_is_named() {
    let file = catalogue("wythoff", &[]);
    let range = Range::new(file.rules(), vec![150; 2]).unwrap();
    let claims = claim(&file, "x + y == 141 implies remoteness(x - 200, y) > 0");
    for engine in [Engine::Plain, Engine::Auto] {
        let error = check(file.rules(), &range, &claims, &settings(engine, 2)).unwrap_err().error;
        assert_eq!(error.kind(), ErrorKind::Input);
        assert!(error.render(false).contains("(70, 71)"), "{}", error.render(false));
    }
}
