//! The tuned engine against the plain one, on seeded random rule files.
//!
//! `GRUNDY_SEEDS=5000` tries that many seeds, and `GRUNDY_SEEDS=17..18` replays one.

use std::fmt::Debug;
use std::{env, ops, thread};

use fastrand::Rng;
use grundy_base::{Int, Result};
use grundy_language::{Claim, Expr, RuleFile, Rules};
use grundy_tables::{Engine, Range, Settings, stats, table, value};

use crate::random_expression::Expressions;
use crate::random_game::{Game, random_game};
use crate::support::{Notes, TUNED, agrees_without_each, check, rows, settings};

pub fn seeds(default: u64) -> ops::Range<u64> {
    let Ok(text) = env::var("GRUNDY_SEEDS") else { return 0..default };
    let (first, end) = text.split_once("..").unwrap_or(("0", &text));
    let number = |text: &str| text.parse().expect("GRUNDY_SEEDS is a count or FIRST..END");
    number(first)..number(end)
}

/// One random game. If the test fails, it prints what is needed to replay it.
struct Trial {
    rng: Rng,
    game: Game,
    file: RuleFile,
    range: Range,
    /// Whether expressions speak of options, misère values and remoteness.
    play: bool,
    log: Log,
}

struct Log(Vec<String>);

impl Drop for Log {
    fn drop(&mut self) {
        if thread::panicking() {
            eprintln!("{}", self.0.join("\n"));
        }
    }
}

impl Trial {
    fn new(seed: u64, effort: f64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let game = random_game(&mut rng, effort);
        let replay = format!("GRUNDY_SEEDS={seed}..{}, max {:?}", seed + 1, game.max);
        let log = Log(vec![replay, game.text.clone()]);
        let file = RuleFile::parse("random.game", game.text.as_bytes(), &[]).unwrap();
        let range = Range::new(file.rules(), game.max.clone()).unwrap();
        Self { rng, game, file, range, play: false, log }
    }

    fn with_play(seed: u64) -> Self {
        let mut trial = Self::new(seed, 3e3);
        trial.range = Range::new(trial.rules(), trial.game.small_max(trial.rules())).unwrap();
        trial.play = true;
        trial
    }

    fn rules(&self) -> &Rules {
        self.file.rules()
    }

    fn expression(&mut self, flag: &str) -> Expr {
        let (depth, risky) = (self.rng.u32(1..4), self.rng.u8(..10) == 0);
        let other_positions = self.rng.u8(..if self.game.has_holes { 12 } else { 3 }) == 0;
        let (rng, coordinates) = (&mut self.rng, &self.game.coordinates);
        let mut writer =
            Expressions { rng, coordinates, values: true, other_positions, play: self.play, risky };
        let text = match flag {
            "--by" => writer.number(depth),
            "--where" => writer.condition(depth - 1),
            // A premise moves the first counterexample away from the origin.
            _ => format!("{} implies {}", writer.condition(1), writer.condition(depth)),
        };
        self.log.0.push(format!("{flag} '{text}'"));
        let parse = if flag == "--by" { RuleFile::number } else { RuleFile::condition };
        parse(&self.file, flag, &text).unwrap()
    }

    fn filter(&mut self) -> Option<Expr> {
        (self.rng.u8(..3) == 0).then(|| self.expression("--where"))
    }

    /// Asserts that every engine gives the plain one's list, or an error of the same kind.
    fn compare<T: PartialEq + Debug>(
        &self,
        tally: &mut Tally,
        run: impl Fn(&Settings) -> Result<Vec<T>>,
    ) {
        let (expected, mut chosen) = (run(&settings(Engine::Plain, 1)), Vec::new());
        for (engine, threads) in TUNED {
            let mut settings = settings(engine, threads);
            let notes = Notes::attach(&mut settings);
            let found = run(&settings);
            let context = format!("{engine:?} on {threads} threads\n{}", notes.text());
            match (&found, &expected) {
                (Ok(found), Ok(expected)) => {
                    let difference = found.iter().zip(expected).find(|(a, b)| a != b);
                    assert_eq!(difference, None, "(tuned, plain) differ: {context}");
                    assert_eq!(found.len(), expected.len(), "{context}");
                    tally.answers += 1;
                    tally.tuned += u64::from(notes.tuned());
                    tally.tuned_alone += u64::from(notes.tuned_alone());
                }
                (Err(found), Err(expected)) if found.kind() == expected.kind() => {}
                _ => {
                    let (found, expected) = (found.as_ref().err(), expected.as_ref().err());
                    panic!("the errors differ: {found:?}, plain {expected:?}: {context}");
                }
            }
            tally.runs += 1;
            chosen = notes.choices();
        }
        let expected = expected.map_err(|error| error.kind());
        agrees_without_each(&chosen, (&expected, ""), |with| run(with).map_err(|e| e.kind()));
    }
}

#[derive(Debug, Default)]
struct Tally {
    runs: u64,
    answers: u64,
    tuned: u64,
    tuned_alone: u64,
}

impl Tally {
    /// Engines that all fail, or that are all the plain one, agree without showing anything.
    fn assert_telling(&self) {
        println!("{self:?}");
        if self.runs >= 24 {
            assert!(self.answers * 3 > self.runs * 2, "too few answers: {self:?}");
            assert!(self.tuned * 5 > self.answers * 4, "too few on the tuned engine: {self:?}");
            assert!(self.tuned_alone * 2 > self.answers, "too much plain search: {self:?}");
        }
    }
}

fn compare_tables(seeds: ops::Range<u64>, effort: f64) {
    let mut tally = Tally::default();
    for seed in seeds {
        let trial = Trial::new(seed, effort);
        trial.compare(&mut tally, |settings| rows(trial.rules(), &trial.range, settings));
    }
    tally.assert_telling();
}

#[test]
fn tables_agree() {
    compare_tables(seeds(120), 4e4);
}

#[test]
fn tables_of_many_tiles_agree() {
    compare_tables(seeds(10), 2e6);
}

#[test]
fn filtered_tables_agree() {
    let mut tally = Tally::default();
    for seed in seeds(40) {
        let mut trial = Trial::new(seed, 1e4);
        let filter = trial.expression("--where");
        trial.compare(&mut tally, |settings| {
            let table = table(trial.rules(), &trial.range, Some(&filter), settings)?;
            let mut rows = vec![(vec![table.rows()], table.largest())];
            table.for_each_row(|position, value| {
                assert_eq!(table.get(position), Some(value));
                rows.push((position.to_vec(), value));
                Result::Ok(())
            })?;
            Ok(rows)
        });
    }
    tally.assert_telling();
}

#[test]
fn stats_agree() {
    let mut tally = Tally::default();
    for seed in seeds(150) {
        let mut trial = Trial::new(seed, 1e4);
        let (by, filter) = (trial.expression("--by"), trial.filter());
        trial.compare(&mut tally, |settings| {
            let counted = stats(trial.rules(), &trial.range, &by, filter.as_ref(), settings)?;
            assert_eq!(counted.positions, counted.rows.iter().map(|row| row.1).sum::<u64>());
            Ok(counted.rows)
        });
    }
    tally.assert_telling();
}

#[test]
fn checks_agree() {
    let mut tally = Tally::default();
    for seed in seeds(100) {
        let mut trial = Trial::new(seed, 1e4);
        let claim = |k| Claim { name: format!("claim{k}"), condition: trial.expression("--claim") };
        let claims: Vec<_> = (1..=1 + seed % 3).map(claim).collect();
        trial.compare(&mut tally, |settings| {
            Ok(vec![check(trial.rules(), &trial.range, &claims, settings)?])
        });
    }
    tally.assert_telling();
}

#[test]
fn options_misere_values_and_remoteness_agree() {
    let mut tally = Tally::default();
    for seed in seeds(80) {
        let mut trial = Trial::with_play(seed);
        let (by, filter) = (trial.expression("--by"), trial.filter());
        let claims = [Claim { name: "claim".into(), condition: trial.expression("--claim") }];
        let (rules, range) = (trial.rules(), &trial.range);
        trial.compare(&mut tally, |with| Ok(stats(rules, range, &by, filter.as_ref(), with)?.rows));
        trial.compare(&mut tally, |with| Ok(vec![check(rules, range, &claims, with)?]));
    }
    tally.assert_telling();
}

#[test]
fn values_agree() {
    let mut tally = Tally::default();
    for seed in seeds(60) {
        let mut trial = Trial::new(seed, 1e5);
        let count = if trial.rules().is_misere() { 1 } else { trial.rng.usize(1..3) };
        let mut part = || trial.game.max.iter().map(|&max| trial.rng.u64(max / 2..=max)).collect();
        let parts: Vec<Vec<u64>> = (0..count).map(|_| part()).collect();
        trial.log.0.push(format!("value of {parts:?}"));
        let exact = |part: &Vec<u64>| part.iter().map(|&k| Int::from(k)).collect();
        let parts: Vec<Vec<Int>> = parts.iter().map(exact).collect();
        trial.compare(&mut tally, |settings| {
            let found = value(trial.rules(), &parts, 1000, settings)?;
            Ok(vec![(found.parts, found.grundy, found.winning_moves, found.complete)])
        });
    }
    // A random tuple is often no position, and a search may be the better method for a small one.
    assert!(tally.runs < 100 || tally.answers * 2 > tally.runs, "{tally:?}");
}
