//! Runs that are stopped again and again give what the plain engine gives in one go.

use std::fmt::Debug;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fastrand::Rng;
use grundy_base::{Budget, CancelToken, ErrorKind, Observer, Result};
use grundy_language::{Claim, RuleFile};
use grundy_tables::{
    Checkpoint, Engine, Line, Range, Settings, find_period, stats, sums, table_by,
};

use crate::agreement::seeds;
use crate::random_game::random_game;
use crate::support::{catalogue, check, rows, settings};

/// Cancels the run at one of its reports of progress.
struct Stopper {
    switch: Arc<CancelToken>,
    reports_left: AtomicU64,
    resumed: AtomicU64,
}

impl Observer for Stopper {
    fn progress(&self, _done: u64, _total: Option<u64>) {
        if self.reports_left.fetch_sub(1, Relaxed) == 0 {
            self.switch.cancel();
        }
    }

    fn note(&self, text: &str) {
        self.resumed.fetch_add(text.contains("goes on from the checkpoint").into(), Relaxed);
    }
}

/// Asks until there is an answer, and then once more. It also gives how often a run went on from
/// one that was stopped.
pub fn in_pieces<T: PartialEq + Debug>(
    rng: &mut Rng,
    (engine, memory): (Engine, u64),
    ask: &dyn Fn(&Settings) -> Result<T>,
) -> (Result<T>, u64) {
    let directory = tempfile::tempdir().unwrap();
    let mut run = |reports: u64| {
        let (switch, reports_left) = (Arc::new(CancelToken::default()), rng.u64(..reports).into());
        let stopper = Arc::new(Stopper { switch: switch.clone(), reports_left, resumed: 0.into() });
        let budget = Budget::new(memory, None).tied_to(switch).observed_by(stopper.clone());
        let checkpoint = Checkpoint::open(directory.path(), Vec::new(), None, &budget).unwrap();
        let settings = settings(engine, rng.usize(1..=3)).keeping(checkpoint);
        let answer = ask(&settings);
        assert!(settings.checkpoint.unwrap().failure().is_none(), "{:?}", answer.err());
        (answer, stopper.switch.is_cancelled(), stopper.resumed.load(Relaxed))
    };
    let mut resumed = 0;
    for round in 1.. {
        let (answer, was_stopped, went_on) = run(1 << round.min(60));
        resumed += went_on;
        if !(was_stopped && answer.as_ref().is_err_and(|e| e.kind() == ErrorKind::Limit)) {
            assert_eq!(run(u64::MAX).0.ok().as_ref(), answer.as_ref().ok());
            return (answer, resumed);
        }
    }
    unreachable!()
}

/// One question of each kind, by its number, with the answer as text.
fn ask(file: &RuleFile, range: &Range, number: u64, settings: &Settings) -> Result<String> {
    let (rules, x) = (file.rules(), &file.rules().coordinates[0]);
    let by = file.number("--by", &format!("(grundy - {x} % 5) << (70 * (grundy == 3))"))?;
    let claim =
        |text: String| Claim { condition: file.condition("--claim", &text).unwrap(), name: text };
    Ok(match number % 5 {
        0 => format!("{:?}", rows(rules, range, settings)?),
        1 => format!("{:?}", stats(rules, range, &by, None, settings)?),
        2 => format!("{:?}", sums(rules, range, &by, &file.number("--by", "P")?, None, settings)?),
        3 => {
            let claims =
                [claim(format!("{x} > 2 implies grundy != 2")), claim("grundy < 1".into())];
            format!("{:?}", check(rules, range, &claims, settings)?)
        }
        _ => {
            let filter = file.condition("--where", "grundy != 1")?;
            let (table, mut text) =
                (table_by(rules, range, &by, Some(&filter), settings)?, String::new());
            table.for_each_row(|position, code| {
                text += &format!("{position:?} {:?}\n", table.entry(code));
                Result::Ok(())
            })?;
            format!("{} {} {text}", table.rows(), table.largest())
        }
    })
}

/// How often a run went on.
fn compare(file: &RuleFile, range: &Range, seed: u64, engine: Engine) -> u64 {
    let expected = ask(file, range, seed, &settings(Engine::Plain, 1));
    let ask = |settings: &Settings| ask(file, range, seed, settings);
    let (found, resumed) = in_pieces(&mut Rng::with_seed(seed), (engine, 1 << 30), &ask);
    let [found, expected] = [found, expected].map(|answer| answer.map_err(|error| error.kind()));
    assert!(found == expected, "seed {seed}, {:?}:\n{}", range.max(), file.text());
    resumed
}

#[test]
fn random_games_go_on_where_they_stopped() {
    let (mut games, mut resumed) = (0, 0);
    for seed in seeds(40) {
        let game = random_game(&mut Rng::with_seed(seed), 1e5);
        let file = RuleFile::parse("random.game", game.text.as_bytes(), &[]).unwrap();
        let range = Range::new(file.rules(), game.max.clone()).unwrap();
        let engine = if seed % 7 == 0 { Engine::Plain } else { Engine::Auto };
        (games, resumed) = (games + 1, resumed + compare(&file, &range, seed, engine).min(1));
    }
    assert!(games < 20 || 2 * resumed > games, "only {resumed} of {games} were stopped");
}

#[test]
fn every_engine_goes_on_where_it_stopped() {
    let boxed = |game: &str, max: u64| {
        let file = catalogue(game, &[]);
        let range = Range::new(file.rules(), vec![max; file.rules().dimension()]).unwrap();
        (file, range)
    };
    let lctr = catalogue("lctr", &[]);
    let partitions = Range::under_total(lctr.rules(), &vec![None; lctr.rules().dimension()], 18);
    let cases = [
        boxed("amalgamation", 35),
        boxed("wythoff", 130),
        boxed("yama", 100),
        boxed("subtraction", 20_000),
        (lctr, partitions.unwrap()),
    ];
    for (file, range) in cases {
        let resumed: u64 = (0..5).map(|seed| compare(&file, &range, seed, Engine::Auto)).sum();
        assert!(resumed >= 3, "{resumed} of {}", file.text());
    }
}

#[test]
fn heaps_that_split_go_on_where_they_stopped() {
    for game in ["grundys-game", "lasker"] {
        let file = catalogue(game, &[]);
        let range = Range::new(file.rules(), vec![20_000]).unwrap();
        let ask = |settings: &Settings| rows(file.rules(), &range, settings);
        let (found, resumed) = in_pieces(&mut Rng::with_seed(1), (Engine::Auto, 1 << 30), &ask);
        assert!(
            resumed > 0 && found.unwrap() == ask(&settings(Engine::Auto, 1)).unwrap(),
            "{game}"
        );
    }
}

#[test]
fn the_search_for_a_period_takes_the_same_course() {
    let halving = RuleFile::parse(
        "halving",
        b"position n\nmove n -> n - 1\nmove n -> isqrt(n) if n > 1",
        &[],
    );
    let cases = [
        (catalogue("grundys-game", &[]), 30_000, Engine::Auto),
        (catalogue("grundys-game", &[]), 300, Engine::Plain),
        (halving.unwrap(), 30_000, Engine::Auto),
    ];
    for (file, max, engine) in cases {
        let ask = |settings: &Settings| {
            let found = find_period(
                file.rules(),
                &Line::of_one_heap(),
                Some(max),
                settings,
                &mut |_, _, _| false,
            )?;
            found.stopped.clone().map_or_else(|| Ok(format!("{found:?}")), Err)
        };
        let (found, resumed) = in_pieces(&mut Rng::with_seed(1), (engine, 1 << 30), &ask);
        assert_eq!(found.unwrap(), ask(&settings(engine, 1)).unwrap());
        assert!(resumed > 0, "{}", file.text());
    }
}
