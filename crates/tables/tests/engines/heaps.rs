//! The engine for one heap against the plain one, on seeded random rules.

use std::time::Duration;

use fastrand::Rng;
use grundy_base::{Budget, Int};
use grundy_engines::heap::{self, Sequence};
use grundy_engines::sweep::SweepEngine;
use grundy_language::{RuleFile, Rules};
use grundy_search::reference::Search;
use grundy_search::{Engine as _, Known, Resources};
use grundy_tables::{
    Engine, Line, Method, Period, Settings, Theorem, Value, find_period, has_period_theorem,
};

fn game(moves: &str) -> RuleFile {
    let text = format!("position n\n{moves}");
    RuleFile::parse("test", text.as_bytes(), &[]).unwrap_or_else(|error| panic!("{text}\n{error}"))
}

/// Every `J` and `K` becomes a small number.
fn fill(template: &str, rng: &mut Rng) -> String {
    let (j, k) = (rng.u8(1..5).to_string(), rng.u8(1..8).to_string());
    format!("move {}\n", template.replace('J', &j).replace('K', &k))
}

/// The moves of finite octal games, as people write them.
const OCTAL: &[&str] = &[
    "n -> n - J",
    "n -> n - K if n > K",
    "n -> 0 if n == K",
    "n -> n - k for J <= k <= J + K if k != 3",
    "n -> u for u < n if n - u <= K and n != 9",
    "n -> a plus n - J - a for a <= n - J",
    "n -> a plus n - J - a for 1 <= a <= (n - J) // 2",
    "n -> n - a plus a for K <= a < n if a <= n - a",
    "n -> a plus n - k - a for k in {J, K}, 2 <= a <= n if 2 * a >= n - k",
    "n -> a + K plus n - J - K - a for a < n if n >= 20",
];

const OTHERS: &[&str] = &[
    "n -> u for u < n",
    "n -> n - k for 1 <= k <= n // (J + 1)",
    "n -> n - k for 1 <= k <= min(isqrt(n), K + 3)",
    "n -> n - k for 1 <= k <= n if k not in {J, K, 2}",
    "n -> n - k for k <= n if k % 3 == 1 and k > J",
    "n -> n - K - J * i for i <= n if i != 2",
    "n -> u for u < n if n % 2 == 0 and J * u >= K and 3 * u != n",
    "n -> n // (J + 1) if n > 0",
    "n -> n - 1 - popcount(n)",
    "n -> a plus n - a for 1 <= a < n if a != n - a",
    "n -> a plus n - J - a for 1 <= a < n if a < n - J - a",
    "n -> a plus n - J - a for a <= n // (J + 2)",
    "n -> a plus n - a for n // 3 < a < n - K",
    "n -> a plus n - J - a for a <= n if n % 3 != 1",
    "n -> a plus n // 2 - a for a <= n if n > 0",
    "n -> n // 2 plus n - n // 2 if n > 1",
    "n -> K plus n - K - J",
];

fn random_game(rng: &mut Rng, others: bool) -> RuleFile {
    let mut text = String::new();
    for _ in 0..rng.usize(1..4) {
        let templates = if others && rng.bool() { OTHERS } else { OCTAL };
        text += &fill(templates[rng.usize(..templates.len())], rng);
    }
    if rng.u8(..4) == 0 {
        text += &format!("legal n >= {}\n", rng.u8(..4));
    }
    if !text.contains("plus") && rng.bool() {
        text += "misere\n";
    }
    game(&text)
}

fn with(engine: Engine) -> Settings {
    Settings { engine, ..Settings::default() }
}

fn resources(budget: Budget) -> Resources {
    Resources { budget, threads: 1, is_portable: false }
}

fn sequence(rules: &Rules, last: u64, engine: Engine) -> Sequence {
    let mut sequence =
        Sequence::new(rules, engine == Engine::Portable).expect("the shape is recognised");
    assert!(sequence.extend(last, None, &Settings::default().budget).unwrap());
    sequence
}

#[test]
fn random_rules_agree_with_the_plain_engine() {
    for seed in 0..80 {
        let file = random_game(&mut Rng::with_seed(seed), true);
        let (rules, mut plain) = (file.rules(), Search::new(file.rules(), Default::default()));
        let fast = sequence(rules, 120, [Engine::Auto, Engine::Portable][seed as usize % 2]);
        for heap in fast.least()..=120 {
            let value = plain.value(&[heap.into()], &()).unwrap();
            assert_eq!(fast.value(&[heap]), Some(value), "heap {heap} of\n{}", file.text());
        }
    }
}

/// Rare heaps and long searches come later than the plain engine can go in a test.
#[test]
fn long_sequences_agree_with_the_compiled_engine() {
    for seed in 0..24 {
        let file = random_game(&mut Rng::with_seed(1000 + seed), true);
        let compiled = SweepEngine.table(file.rules(), &[1200], &resources(Budget::default()));
        let (fast, compiled) = (sequence(file.rules(), 1200, Engine::Auto), compiled.unwrap().0);
        let differs = (0..=1200).find(|&heap| fast.value(&[heap]) != compiled.value(&[heap]));
        assert_eq!(differs, None, "{}", file.text());
    }
}

#[test]
fn what_is_undefined_or_does_not_go_down_is_left_to_others() {
    for moves in [
        "move n -> n - 1 if 100 // (n - 40) != 7",
        "move n -> u for u < 100 // (40 - n) if n < 5",
        "move n -> n + 1 if n == 40",
        "move n -> a plus n - a for a < n if n >= 40",
    ] {
        let mut sequence = Sequence::new(game(moves).rules(), false).unwrap();
        assert!(!sequence.extend(40, None, &Default::default()).unwrap(), "{moves}");
    }
}

fn period(rules: &Rules, max: u64) -> (Option<Period>, Option<Theorem>) {
    let found = find_period(
        rules,
        &Line::of_one_heap(),
        Some(max),
        &Settings::default(),
        &mut |_, _, _| false,
    )
    .unwrap();
    (found.period, found.theorem)
}

#[test]
fn proved_periods_are_least_and_go_on() {
    let mut proved = 0;
    for seed in 0..60 {
        let file = random_game(&mut Rng::with_seed(seed), false);
        assert!(has_period_theorem(file.rules()), "{}", file.text());
        let (Some(found), Some(_)) = period(file.rules(), 1500) else { continue };
        let far = sequence(file.rules(), 5000, Engine::Auto);
        let repeats = |n: u64, p: u64| far.value(&[n]) == far.value(&[n + p]);
        let lasts = |p: u64| (found.preperiod..4000).all(|n| repeats(n, p));
        let is_first = found.preperiod == 0 || !repeats(found.preperiod - 1, found.period);
        assert!(
            is_first && (1..=found.period).find(|&p| lasts(p)) == Some(found.period),
            "{}",
            file.text()
        );
        proved += 1;
    }
    assert!(proved > 20, "{proved}");
}

/// Each looks periodic up to the bound, and is not.
#[test]
fn a_period_that_breaks_later_is_not_proved() {
    let kayles = "move n -> a plus n - k - a for k in {1, 2}, a <= n - k";
    for moves in [
        "move n -> n - 1 \n move n -> n - 1000".to_owned(),
        "move n -> n - 1 \n move n -> n - 2 if n > 1000".to_owned(),
        "move n -> n - 1 \n move n -> 0 if n == 1000".to_owned(),
        "move n -> n - 1 \n move n -> n - 2 if n % 1000 == 999".to_owned(),
        "move n -> n - 1 \n move n -> u for 1000 <= u < n if u + 2 >= n".to_owned(),
        "move n -> n - 1 \n move n -> a plus n - 2 - a for 500 <= a <= n - 502".to_owned(),
        "move n -> n - k for 1 <= k <= 1 + n // 1000".to_owned(),
        format!("{kayles} \n move n -> n - 12 if n >= 1000"),
    ] {
        let file = game(&moves);
        let (Some(seen), theorem) = period(file.rules(), 900) else { panic!("{moves}") };
        let far = sequence(file.rules(), 2000, Engine::Auto);
        let breaks =
            (seen.preperiod..1900).any(|n| far.value(&[n]) != far.value(&[n + seen.period]));
        assert!(breaks && theorem.is_none(), "{moves}");
    }
    assert!(!has_period_theorem(game("move n -> n - 2 \n move n -> n + 1 if n == 3").rules()));
    assert!(!has_period_theorem(
        game("move n -> a plus n - a for 1 <= a < n if a < n - a").rules()
    ));
}

#[test]
fn large_heaps_have_the_winning_moves_of_the_plain_engine() {
    let mut by_period = 0;
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let file = random_game(rng, seed % 3 == 0);
        let heaps = if file.rules().is_misere() { 1 } else { rng.usize(1..3) };
        let parts: Vec<Vec<Int>> = (0..heaps).map(|_| vec![rng.u32(4..200).into()]).collect();
        let plain =
            grundy_tables::value(file.rules(), &parts, 10_000, &with(Engine::Plain)).unwrap();
        let fast = heap::value(file.rules(), &parts, 0, 10_000, &resources(Budget::default()))
            .unwrap()
            .unwrap();
        let answer = |value: &Value| (value.grundy, value.winning_moves.clone(), value.complete);
        assert_eq!(answer(&fast), answer(&plain), "{parts:?} in\n{}", file.text());
        by_period += usize::from(fast.method == Method::Period);
    }
    assert!(by_period > 10, "{by_period}");
}

#[test]
fn a_list_of_winning_moves_without_end_stops_at_the_first_limit() {
    let kayles = game("move n -> a plus n - k - a for k in {1, 2}, a <= n - k");
    let parts = [vec![Int::from(u64::MAX)]];
    for (memory, time, limit) in
        [(2 << 20, None, "memory"), (1 << 30, Some(Duration::from_millis(100)), "time")]
    {
        let resources = resources(Budget::new(memory, time));
        let error = heap::value(kayles.rules(), &parts, 0, usize::MAX, &resources).unwrap_err();
        assert!(error.to_string().contains(&format!("the {limit} limit")), "{error}");
    }
}
