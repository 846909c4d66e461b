//! Ranges that are no boxes: their positions against a filtered box, and the engines against the
//! plain one.

use std::collections::BTreeSet;

use fastrand::Rng;
use grundy_base::{Budget, ErrorKind, Int, Remedy, Result};
use grundy_language::{Claim, RuleFile, Rules};
use grundy_tables::{Engine, EngineKind, Range, Settings, stats};

use crate::agreement::seeds;
use crate::random_expression::Expressions;
use crate::random_game::random_game;
use crate::support::{Notes, agrees_without_each, catalogue, check, parse, rows, settings, under};

fn exact(tuple: &[u64]) -> Vec<Int> {
    tuple.iter().map(|&n| n.into()).collect()
}

fn from(rules: &Rules, start: &[u64], settings: &Settings) -> Result<Range> {
    grundy_tables::reachable(rules, &exact(start), &vec![None; rules.dimension()], None, settings)
}

/// Straight from the definition.
fn reachable(rules: &Rules, start: &[u64]) -> BTreeSet<Vec<Int>> {
    let (mut found, mut open) = (BTreeSet::new(), vec![exact(start)]);
    while let Some(position) = open.pop() {
        if found.insert(position.clone()) {
            let mut visit = |_, parts: &[Int]| {
                let parts = parts.chunks(rules.dimension());
                open.extend(parts.filter(|part| !found.contains(*part)).map(<[Int]>::to_vec));
                Ok(true)
            };
            rules.for_each_option(&position, &Budget::default(), &mut visit).unwrap();
        }
    }
    found
}

/// Asserts that the rows, a count and a check on a range are those of the plain engine. Returns
/// whether the sparse engine had it all to itself.
fn agree(
    file: &RuleFile,
    rng: &mut Rng,
    names: &[String],
    range: impl Fn(&Settings) -> Result<Range>,
) -> bool {
    let (rules, risky, other_positions) = (file.rules(), rng.u8(..10) == 0, rng.bool());
    let mut writer =
        Expressions { rng, coordinates: names, values: true, other_positions, play: false, risky };
    let (by, claim) = (writer.number(2), writer.condition(2));
    let context = format!("{}\n--by '{by}' --claim '{claim}'", file.text());
    let by = file.number("--by", &by).unwrap();
    let claims =
        [Claim { name: "claim".into(), condition: file.condition("--claim", &claim).unwrap() }];
    let run = |settings: &Settings| {
        let range = range(settings).map_err(|error| error.kind())?;
        std::result::Result::<_, ErrorKind>::Ok((
            rows(rules, &range, settings).map_err(|error| error.kind()),
            stats(rules, &range, &by, None, settings).map_err(|error| error.kind()),
            check(rules, &range, &claims, settings).map_err(|stop| stop.error.kind()),
        ))
    };
    let mut auto = settings(Engine::Auto, 2);
    let notes = Notes::attach(&mut auto);
    let expected = run(&settings(Engine::Plain, 1));
    assert_eq!(run(&auto), expected, "{context}\n{}", notes.text());
    let chosen = notes.choices();
    agrees_without_each(&chosen, (&expected, &context), run);
    chosen.contains(&EngineKind::Sparse)
        && !chosen.contains(&EngineKind::Reference)
        && !notes.text().contains("plain search")
}

#[test]
fn totals_and_reaches_of_random_games_agree() {
    let (plain, mut tried) = (settings(Engine::Plain, 1), 0);
    for seed in seeds(50) {
        let mut rng = Rng::with_seed(seed);
        let game = random_game(&mut rng, 3e3);
        let (file, max) = (parse(&game.text), Vec::from_iter(game.max.iter().copied().map(Some)));
        let (rules, total) = (file.rules(), rng.u64(..=game.max.iter().sum::<u64>()));
        let cut = |_: &Settings| Range::under_total(rules, &max, total);
        agree(&file, &mut rng, &game.coordinates, cut);
        let Ok(mut all) = rows(rules, &Range::new(rules, game.max.clone()).unwrap(), &plain) else {
            continue;
        };
        all.retain(|(position, _)| position.iter().sum::<u64>() <= total);
        assert_eq!(rows(rules, &cut(&plain).unwrap(), &plain).unwrap(), all, "seed {seed}");
        let Some((start, _)) = rng.choice(&all) else { continue };
        agree(&file, &mut rng, &game.coordinates, |settings| from(rules, start, settings));
        let Ok(range) = from(rules, start, &Settings::default()) else { continue };
        let listed = rows(rules, &range, &plain).unwrap();
        let listed = listed.iter().map(|(position, _)| exact(position));
        assert!(listed.eq(reachable(rules, start)), "seed {seed}");
        tried += 1;
    }
    assert!(tried * 2 > seeds(50).count(), "only {tried} games had a reach");
}

/// Idle coordinates make the box so large that the sparse engine gets every shape of rules.
#[test]
fn the_sparse_engine_agrees_on_random_games() {
    let mut alone = 0;
    for seed in seeds(60) {
        let mut rng = Rng::with_seed(seed);
        let game = random_game(&mut rng, 1e3);
        let widen = |line: &str| match line.starts_with("position") {
            true => format!("{line}, idle[12]\nlegal sum(idle) <= 1\n"),
            false => format!("{line}\n"),
        };
        let file = parse(&game.text.lines().map(widen).collect::<String>());
        let rules = file.rules();
        let max = Vec::from_iter(game.max.iter().copied().chain([1; 12]).map(Some));
        let total = rng.u64(1..=1 + game.max.iter().sum::<u64>());
        let idle = (0..12).map(|k| format!("idle[{k}]"));
        let names = Vec::from_iter(game.coordinates.iter().cloned().chain(idle));
        alone +=
            usize::from(agree(&file, &mut rng, &names, |_| Range::under_total(rules, &max, total)));
    }
    assert!(alone * 2 > seeds(60).count(), "only {alone} games ran on the sparse engine alone");
}

#[test]
fn games_on_partitions_agree() {
    const MOVES: [&str; 8] = [
        "row[i] -> row[i] - 1 for i < 9",
        "row[i] -> u for i < 3, u < row[i]",
        "row -> [max(p - k, 0) for p in row] for 1 <= k <= row[0] if prime(k + 1)",
        "row -> [min(p, d - 1) for p in row] for d in divisors(row[0] + 1) if d <= row[0]",
        "row -> conjugate([max(p - 1, 0) for p in conjugate(row)], 9) if row[0] > 0",
        "row -> conjugate([p - 1 for p in row if p > 0], 9) if row[0] > 0",
        "row[0] -> row[0] - fibonacci(k) for 2 <= k <= 7",
        "row -> [min(p, 1) for p in row] plus [max(p - 1, 0) for p in row] if row[0] > 1",
    ];
    let names = Vec::from_iter((0..9).map(|k| format!("row[{k}]")));
    for seed in seeds(16) {
        let mut rng = Rng::with_seed(seed);
        let moves = [MOVES[seed as usize % 8], MOVES[rng.usize(..8)]].join("\nmove ");
        let more = ["", "legal row[1] != 2", "legal row[0] <= 2 * row[1] + 3"][rng.usize(..3)];
        let file = parse(&format!("position row[9]\n{more}\npartition row\nmove {moves}"));
        let rules = file.rules();
        assert!(agree(&file, &mut rng, &names, |_| Ok(under(rules, 9))), "{}", file.text());
        agree(&file, &mut rng, &names, |settings| from(rules, &[4, 3, 1], settings));
    }
}

#[test]
fn partitions_are_counted_as_euler_did() {
    let lctr = catalogue("lctr", &[]);
    let size = lctr.number("--by", "sum(row)").unwrap();
    let count = |file: &RuleFile, filter: Option<&str>| {
        let filter = filter.map(|filter| file.condition("--where", filter).unwrap());
        let (rules, settings) = (file.rules(), Settings::default());
        stats(rules, &under(rules, 30), &size, filter.as_ref(), &settings).unwrap().rows
    };
    let all = count(&lctr, None);
    assert_eq!([all[0].1, all[8].1, all[30].1], [1, 22, 5604]);
    assert!(count(&lctr, Some("P")).contains(&(8.into(), 11)));
    // The cost follows the positions also where `legal` does the work of `partition`.
    let spelt = parse("position row[60]\nlegal all(row[i] >= row[i + 1] for i < 59)");
    let found = rows(spelt.rules(), &under(spelt.rules(), 12), &Settings::default()).unwrap();
    assert_eq!(found.len() as u64, all[..=12].iter().map(|row| row.1).sum::<u64>());
}

#[test]
fn a_fault_outside_the_range_is_no_error() {
    let file = parse("position x, y\nmove x -> x - 1 if 1 // (x + y - 50) < 2");
    let count = |total| rows(file.rules(), &under(file.rules(), total), &Settings::default());
    assert_eq!(count(49).unwrap().len(), 50 * 51 / 2);
    assert_eq!(count(50).unwrap_err().kind(), ErrorKind::Input);
}

#[test]
fn a_box_that_legal_leaves_nearly_empty_is_searched() {
    let file = parse("position a[8]\nlegal sum(a) <= 9\nmove a[i] -> u for i < 8, u < a[i]");
    let (mut settings, rules) = (Settings::default(), file.rules());
    let notes = Notes::attach(&mut settings);
    let by = file.number("--by", "grundy == nimsum(a)").unwrap();
    let found = stats(rules, &Range::whole(rules).unwrap(), &by, None, &settings).unwrap();
    assert_eq!(found.rows, [(Int::ONE, 24310)]);
    assert_eq!(notes.choices(), [EngineKind::Sparse], "{}", notes.text());
}

#[test]
fn endless_play_and_huge_ranges_are_refused() {
    let cycle = parse("position x, y\nmove x, y -> y, x if x != y");
    let error = from(cycle.rules(), &[1, 2], &Settings::default()).unwrap_err();
    assert!(error.message().contains("cycle"), "{error}");
    let growth = parse("position x\nmove x -> 2 * x + 1");
    let error = from(growth.rules(), &[1], &Settings::default()).unwrap_err();
    assert!(error.message().contains("never end"), "{error}");
    let lctr = catalogue("lctr", &[]);
    let error = rows(lctr.rules(), &under(lctr.rules(), 200), &Settings::default()).unwrap_err();
    assert!(matches!(error.remedies()[0], Remedy::SmallerTotal(_)), "{error}");
}
