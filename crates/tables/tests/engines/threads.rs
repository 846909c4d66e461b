//! Ranges that are large enough for each engine to share them among threads.

use grundy_base::{ErrorKind, Result};
use grundy_language::RuleFile;
use grundy_tables::EngineKind::{self, Outcomes, Sparse, Sweep};
use grundy_tables::{Engine, Range, Settings, reachable, stats, table};

use crate::support::{Notes, catalogue, parse, settings, under};

fn listed(
    file: &RuleFile,
    range: &Range,
    filter: &str,
    with: &Settings,
) -> Result<Vec<(Vec<u64>, u64)>> {
    let (filter, mut rows) = (file.condition("--where", filter)?, Vec::new());
    table(file.rules(), range, Some(&filter), with)?.for_each_row(|position, value| {
        rows.push((position.to_vec(), value));
        Result::Ok(())
    })?;
    Ok(rows)
}

fn agree(file: &RuleFile, range: &Range, filter: &str, kind: EngineKind, other: &Settings) {
    let expected = listed(file, range, filter, other).unwrap();
    let (condition, by) = (file.condition("", filter).unwrap(), file.number("", "N").unwrap());
    for threads in [1, 2, 5] {
        let mut with = settings(Engine::Auto, threads);
        let notes = Notes::attach(&mut with);
        let counted = stats(file.rules(), range, &by, Some(&condition), &with).unwrap();
        assert_eq!(counted.positions, expected.len() as u64, "{threads} threads\n{}", file.text());
        assert!(listed(file, range, filter, &with).unwrap() == expected, "{}", file.text());
        assert!(notes.choices().contains(&kind), "{}\n{}", file.text(), notes.text());
    }
}

fn cube(file: &RuleFile, max: u64) -> Range {
    Range::new(file.rules(), vec![max; file.rules().dimension()]).unwrap()
}

#[test]
fn outcomes_agree_with_values() {
    let stones = "position x, y, z\nunordered x, y, z\nmove x -> u for u < x\n\
                  move x, y -> x - k, y - k for 1 <= k <= x";
    let steps = "position x, y, z\nmove x -> x - 2 * k for 1 <= k <= x\nmove z -> z - 3\n\
                 move y, z -> y - 1, z // 2\nlegal (x + z) % 7 != 5";
    let values = Settings { switched_off: vec![Outcomes], ..Settings::default() };
    for (file, max) in [
        (catalogue("amalgamation", &[]), 120),
        (catalogue("amalgamation-n", &[]), 30),
        (catalogue("wythoff", &[]), 300),
        (parse(stones), 100),
        (parse(steps), 50),
    ] {
        for filter in ["P", &format!("N iff {} % 64 == 9", file.rules().coordinates[0])] {
            agree(&file, &cube(&file, max), filter, Outcomes, &values);
        }
    }
    let rising =
        parse("position x, y, z\nmove x, y -> x - k, y + 1 for 2 <= k <= x\nmove z -> u for u < z");
    agree(&rising, &cube(&rising, 50), "P", Outcomes, &values);
}

#[test]
fn levels_agree_with_the_plain_engine() {
    let uneven = "position x, y, z\nmove x, y -> x - 1, y + 1 if y < 20\nmove y -> u for u < y\nmove z -> z - 2";
    let shared = "position a, b, c\nunordered a, b, c\nmove a, b -> a - 1, b + 1 if b + 2 <= a\nmove a -> a - 3";
    let yama = "position x, y, z\nmove x, y -> x - k, y + 1 for 2 <= k <= x\nmove z -> z - 1";
    for (text, max) in [(uneven, 25), (shared, 62), (yama, 22)] {
        let file = parse(text);
        agree(&file, &cube(&file, max), "grundy >= 0", Sweep, &settings(Engine::Plain, 1));
    }
}

#[test]
fn tiles_beyond_a_total_are_not_missed() {
    let plain = settings(Engine::Plain, 1);
    let two = parse("position x, y\nmove x -> x - 1\nmove x, y -> x - 2, y - 3");
    for (file, total) in
        [(catalogue("amalgamation", &[]), 56), (catalogue("ryuo", &[]), 140), (two, 200)]
    {
        agree(&file, &under(file.rules(), total), "grundy >= 0", Sweep, &plain);
    }
}

#[test]
fn sparse_ranges_agree_with_the_plain_engine() {
    let (plain, lctr) =
        (settings(Engine::Plain, 1), catalogue("lctr", &[("n".into(), "10".into())]));
    // So many are listed that short partitions get code of their own.
    agree(&lctr, &under(lctr.rules(), 33), "grundy >= 0", Sparse, &plain);
    let few = parse("position a[9]\nlegal sum(a) <= 6\nmove a[i] -> u for i < 9, u < a[i]");
    agree(&few, &cube(&few, 6), "grundy >= 0", Sparse, &plain);
    let piles =
        parse("position a[8], b\nunordered a\nmove a[0], b -> a[0] - 2, b + 1\nmove b -> b - 1");
    agree(&piles, &under(piles.rules(), 22), "grundy >= 0", Sparse, &plain);
    let steps = parse("position x, y, z\nmove x -> x - 13\nmove y -> y - 11\nmove z -> z - 7");
    let start = [200, 200, 99].map(Into::into);
    let reach = reachable(steps.rules(), &start, &[None; 3], None, &plain).unwrap();
    agree(&steps, &reach, "grundy >= 0", Sparse, &plain);
}

#[test]
fn a_search_that_only_fits_one_thread_gets_one() {
    let file = parse(
        "position a[6], n\nlegal n == 0 or sum(a) == 0\nmove a[0] -> a[0] - 1\nmove n -> n - 1 if n > 1\n\
         move a, n -> [0 for i < 6], 50000 + a[1] if n == 0 and sum(a) > 0",
    );
    let counts = [1, 8].map(|threads| {
        let mut with = settings(Engine::Auto, threads);
        with.budget = with.budget.with_memory(6 << 20);
        stats(
            file.rules(),
            &under(file.rules(), 9),
            &file.number("", "grundy").unwrap(),
            None,
            &with,
        )
        .unwrap()
    });
    assert_eq!(counts[0], counts[1]);
}

#[test]
fn threads_meet_the_same_error() {
    let rules = "position row[12]\npartition row\nmove row[i] -> row[i] - 1 for i < 12";
    let faulty = format!("{rules}\nmove row[0] -> row[0] - 1 // (row[1] - 7) - 2");
    let planes = "position x, y, z\nmove x -> u for u < x\nmove z -> u for u < z";
    for (file, filter) in [
        (parse(&faulty), "grundy >= 0"),
        (parse(rules), "grundy // (row[2] - 4) >= 0"),
        (parse(planes), "N and 1 // (x + y + z - 19) >= 0"),
    ] {
        let errors = [1, 2, 5].map(|threads| {
            let error =
                listed(&file, &under(file.rules(), 24), filter, &settings(Engine::Auto, threads));
            error.map(drop).map_err(|error| (error.kind(), error.render(false))).unwrap_err()
        });
        assert!(
            errors.iter().all(|error| error.0 == ErrorKind::Input && *error == errors[0]),
            "{errors:?}"
        );
    }
}
