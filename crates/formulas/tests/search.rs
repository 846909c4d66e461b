//! The search from outside. The judge checks a larger range than the table.

use std::time::Duration;

use grundy_base::{Budget, Crew, ErrorKind, Result};
use grundy_formulas::{Effort, Judgement, Period, Problem, READABLE, Target, period, search};
use grundy_language::{Claim, RuleFile};
use grundy_tables::{Range, Settings, Table, check, table};

struct Game {
    file: RuleFile,
    table: Table,
    /// The cells of the judge's range.
    judged: f64,
    crew: Crew,
}

impl Game {
    fn new(text: &str, cells: f64) -> Self {
        let file = RuleFile::parse("test", text.as_bytes(), &[]).unwrap();
        let range = Range::with_cells(file.rules(), cells).unwrap();
        let table = table(file.rules(), &range, None, &Settings::default()).unwrap();
        Self { file, table, judged: 3.0 * cells, crew: Crew::new(2) }
    }

    fn from_catalogue(name: &str, cells: f64) -> Self {
        let path = format!("{}/../../games/{name}.game", env!("CARGO_MANIFEST_DIR"));
        Self::new(&std::fs::read_to_string(path).unwrap(), cells)
    }

    fn problem<'a>(&'a self, target: Target, budget: &'a Budget) -> Problem<'a> {
        let (file, table) = (&self.file, &self.table);
        Problem {
            file,
            table,
            target,
            binary: true,
            parameters: &[],
            effort: Effort::Glance,
            budget,
            crew: &self.crew,
        }
    }

    fn judge(&self, target: Target, text: &str) -> Result<Judgement> {
        let left = if target == Target::Value { "grundy ==" } else { "P iff" };
        let condition = self.file.condition("guess", &format!("{left} ({text})"))?;
        let range = Range::with_cells(self.file.rules(), self.judged)?;
        let claims = [Claim { name: "guess".into(), condition }];
        let mut checked = check(self.file.rules(), &range, &claims, &Settings::default())?;
        Ok(match checked.claims.remove(0).counterexample {
            Some(wrong) => Judgement::WrongAt(wrong.position, wrong.grundy),
            None => Judgement::Right,
        })
    }

    fn solve(&self, target: Target) -> Option<String> {
        let budget = Budget::default();
        search(&self.problem(target, &budget), &mut |text| self.judge(target, text)).unwrap()
    }
}

#[test]
fn values_of_the_catalogue() {
    for (name, cells, formula) in [
        ("nim", 5000.0, "nimsum(pile)"),
        ("chocolate", 5000.0, "x xor y xor z"),
        ("ryuo", 5000.0, "(x + y) % 3 + 3 * (x // 3 xor y // 3)"),
        ("delete-nim", 5000.0, "v2((x | y) + 1)"),
        ("yama", 5000.0, "if y <= x + 1 then 0 else x + 1"),
        ("misere-nim", 5000.0, "nimsum(pile) xor (max(pile) <= 1)"),
        ("welter", 5000.0, "welter(coin)"),
        ("lasker", 300.0, "if n == 0 then 0 else n + [-1, 0, 0, 1][n % 4]"),
    ] {
        assert_eq!(
            Game::from_catalogue(name, cells).solve(Target::Value).as_deref(),
            Some(formula)
        );
    }
    let kayles = Game::from_catalogue("kayles", 300.0).solve(Target::Value).unwrap();
    assert!(kayles.ends_with("[4, 1, 2, 8, 1, 4, 7, 2, 1, 8, 2, 7][n % 12]"), "{kayles}");
}

#[test]
fn outcomes_of_the_catalogue() {
    for (name, cells, longest) in [
        ("circular", 17_000.0, 140),
        ("nim-with-pass", 5000.0, 80),
        ("misere-nim", 5000.0, 70),
        ("moore", 5000.0, 80),
        ("subtraction", 300.0, 40),
    ] {
        let condition = Game::from_catalogue(name, cells).solve(Target::Outcome).expect(name);
        assert!(condition.len() <= longest, "{name}: {condition}");
    }
}

#[test]
fn other_games() {
    let heaps = "position p[3]\nunordered p\nmove p[0] -> p[0] - s for s in {1, 3, 4}";
    let formula = Game::new(heaps, 10_000.0).solve(Target::Value);
    assert_eq!(formula.as_deref(), Some("nimsum([0, 1, 0, 1, 2, 3, 2][q % 7] for q in p)"));
    let greedy = "position p[4]\nunordered p\nmove p[0] -> u for u < p[0] if p[0] == max(p)";
    let condition = Game::new(greedy, 5000.0).solve(Target::Outcome);
    assert_eq!(condition.as_deref(), Some("count(q == max(p) for q in p) in {2, 4}"));
    let slow = "position x, y, z\nunordered x, y, z\nmove x, y -> x - 1, y - 1";
    assert!(Game::new(slow, 10_000.0).solve(Target::Outcome).is_some());
}

#[test]
fn parameters_divide_and_multiply() {
    let king = "position x, y, m\nunordered x, y\nlegal m >= 1\nmove x -> u for u < x
                move x, y -> x - s, y - t for 1 <= s < m, 1 <= t < m - s";
    let bounded = "position p[2], k\nunordered p\nmove p[0] -> p[0] - s for 1 <= s <= k";
    for (rules, formula) in [
        (king, "m * (x // m xor y // m) + (x + y) % m"),
        (bounded, "nimsum(q % (k + 1) for q in p)"),
    ] {
        let (game, budget) = (Game::new(rules, 8000.0), Budget::default());
        let problem = Problem { parameters: &[2], ..game.problem(Target::Value, &budget) };
        let found = search(&problem, &mut |text| game.judge(Target::Value, text)).unwrap();
        assert_eq!(found.as_deref(), Some(formula));
    }
}

#[test]
fn a_counterexample_beyond_the_table_mends_the_guess() {
    let game = Game::new("position x, y\nmove x -> u for u < x if y != x + 12 or x != 1", 100.0);
    let mut guesses = Vec::new();
    let judge = &mut |text: &str| {
        guesses.push(text.to_string());
        game.judge(Target::Outcome, text)
    };
    let found = search(&game.problem(Target::Outcome, &Budget::default()), judge).unwrap();
    assert_eq!(guesses[0], "x == 0");
    assert!(found.is_some_and(|text| text.contains("13")), "{guesses:?}");
}

#[test]
fn a_game_without_a_short_formula_has_none() {
    assert_eq!(Game::from_catalogue("wythoff", 5000.0).solve(Target::Value), None);
}

#[test]
fn beatty_pairs() {
    let queen =
        |moves: &str| format!("position x, y\nunordered x, y\nmove x -> u for u < x\n{moves}");
    let wide = |a: u32| queen(&format!("move x, y -> x - k, y - k - d for 1 <= k <= x, d < {a}"));
    for (rules, part) in [
        (wide(1), "x == floor((y - x) * phi)"),
        (wide(2), "x == floor((y - x) * sqrt(2) / 2)"),
        (wide(3), "x == floor((y - x) * (sqrt(13) - 1) / 6)"),
        (format!("misere\n{}", wide(1)), "or x == 2 and y == 2"),
        (format!("misere\n{}", wide(3)), "x == (floor((y - x) * (sqrt(13) - 1)) + 2) // 6"),
    ] {
        let condition = Game::new(&rules, 33_000.0).solve(Target::Outcome).expect(part);
        assert!(condition.contains(part) && condition.len() <= 80, "{condition}");
    }
}

#[test]
fn conditions_on_binary_digits() {
    let with_pass = "position x, p\nlegal p <= 1\nmove x -> x - t for 1 <= t <= ceil(x / 2)
                     move p -> 0 if p == 1 and x > 0";
    let split = "position x, y, z\nunordered x, y, z\nlegal x > 0\nmove x, y -> a, y - a for a < y";
    for (game, condition) in [
        (
            Game::from_catalogue("sharing", 20_000.0),
            "(c == a or v2(c - a) % 2 == 0) and (b == c or a == b)",
        ),
        (
            Game::new(with_pass, 1000.0),
            "if p == 0 then popcount(x + 2) == 1 else x + 2 == 5 * 2 ** v2(x + 2) or x == 0",
        ),
        (Game::new(split, 10_000.0), "v2(y) == v2(z) and v2(x) == v2(z)"),
    ] {
        assert_eq!(game.solve(Target::Outcome).as_deref(), Some(condition));
    }
}

#[test]
fn a_condition_is_counted_over_pairs_of_piles() {
    let formula = Game::from_catalogue("amalgamation", 10_000.0).solve(Target::Value).unwrap();
    let start = "x xor y xor z xor (count(min(x, y) >= 2 and x & y < 2, min(x, z) >= 2 and ";
    assert!(formula.starts_with(start) && formula.ends_with(") in {1, 2})"), "{formula}");
}

#[test]
fn periods_take_turns_by_the_ruler_sequence() {
    let halving = "position n\nmove n -> n // 2 if n > 0 and n % 2 == 0\nmove n -> n - s for s in";
    for (set, target, part) in [
        ("{2, 3}", Target::Value, "v2(n) % 2 == 0"),
        ("{2, 3}", Target::Outcome, "v2(n) % 2"),
        ("{2, 4}", Target::Value, "== 2 ** v2(n)"),
    ] {
        let formula = Game::new(&format!("{halving} {set}"), 2000.0).solve(target).unwrap();
        assert!(formula.contains(part), "{formula}");
    }
}

#[test]
fn the_right_side_of_an_equation_goes_by_cases() {
    let rules = "position x, y, z\nunordered x, y, z\nmove x -> u for u < x
                 move x, y -> x + y, 0 if x > 0 and y > 0 and x + y <= 8";
    let condition = Game::new(rules, 50_000.0).solve(Target::Outcome).unwrap();
    assert!(condition.starts_with("x xor y xor z == (if "), "{condition}");
}

#[test]
fn a_table_of_residues_gives_way_to_a_term_in_them() {
    let rules = "position x, y\nmove x -> x - s for 1 <= s <= 5\nmove y -> v for v < y
                 move x, y -> x - 1, y - 1";
    for (play, longest) in [("", 50), ("misere\n", 120)] {
        let formula = Game::new(&format!("{play}{rules}"), 10_000.0).solve(Target::Value).unwrap();
        assert!(formula.len() <= longest, "{formula}");
    }
}

#[test]
fn periods_are_put_briefly() {
    let rules = "position n\nmove n -> n - s for 4 <= s <= 11";
    let solve = |rules: &str| Game::new(rules, 1000.0).solve(Target::Value).unwrap();
    assert_eq!(solve(rules), "n % 15 // 4");
    assert_eq!(solve(&format!("misere\n{rules}")), "[1, 0, 2, 3][n % 15 // 4]");
    for takes in ["{1, 2}", "{2, 3}"] {
        let formula =
            solve(&format!("position n\nmove n -> a plus n - s - a for s in {takes}, a <= n - s"));
        assert!(formula.len() <= READABLE, "{formula}");
    }
}

#[test]
fn the_period_is_that_of_all_values_of_a_flag() {
    let rules = "position n, f\nlegal f <= 1\nmove n -> n - s for 1 <= s <= 1 + f if n > 4 * f";
    let budget = Budget::default();
    let of = |game: Game| period(&game.problem(Target::Value, &budget));
    let expected = Period { coordinate: 0, length: 6, saltus: 0, start: 4 };
    assert_eq!(of(Game::new(rules, 400.0)), Some(expected));
    let expected = Period { coordinate: 0, length: 4, saltus: 4, start: 1 };
    assert_eq!(of(Game::from_catalogue("lasker", 200.0)), Some(expected));
    assert_eq!(of(Game::from_catalogue("grundys-game", 500.0)), None);
}

#[test]
fn no_formula_is_longer_than_its_table() {
    let rules = "position n\nlegal n < 18\nmove n -> a plus n - a for 1 <= a < n if 2 * a != n";
    assert_eq!(Game::new(rules, 100.0).solve(Target::Value), None);
}

#[test]
fn without_binary_digits_nim_has_outcomes_but_no_values() {
    let game = Game::new("position x, y\nunordered x, y\nmove x -> u for u < x", 3000.0);
    let solve = |target: Target| {
        let budget = Budget::default();
        let problem = Problem { binary: false, ..game.problem(target, &budget) };
        search(&problem, &mut |text| game.judge(target, text)).unwrap()
    };
    assert_eq!((solve(Target::Value), solve(Target::Outcome)), (None, Some("x == y".into())));
}

#[test]
fn nothing_is_returned_that_the_judge_refuses() {
    let (game, mut calls) = (Game::from_catalogue("nim", 1000.0), 0);
    let found = search(&game.problem(Target::Value, &Budget::default()), &mut |_| {
        calls += 1;
        Ok(Judgement::Unusable)
    });
    assert_eq!(found.unwrap(), None);
    assert!((1..=5).contains(&calls));
}

#[test]
fn empty_tables_and_spent_budgets() {
    assert_eq!(Game::new("position x\nlegal x > 500", 100.0).solve(Target::Value), None);
    let game = Game::from_catalogue("nim", 1000.0);
    let judge = &mut |text: &str| game.judge(Target::Value, text);
    let late = Budget::new(1 << 30, Some(Duration::ZERO));
    assert_eq!(
        search(&game.problem(Target::Value, &late), judge).unwrap_err().kind(),
        ErrorKind::Limit
    );
    assert_eq!(search(&game.problem(Target::Value, &Budget::new(100, None)), judge).unwrap(), None);
}

/// The table is large enough to be sampled.
#[test]
fn a_nim_heap_is_taken_out_before_the_cases() {
    let rules =
        "position x, y, z \n move x -> u for u < x \n move y, z -> y - k, z + 1 for 2 <= k <= y
                 move z, y -> z - k, y + 1 for 2 <= k <= z";
    let game = Game { judged: 1e5, ..Game::new(rules, 7e4) };
    let formula = game.solve(Target::Value).unwrap();
    assert!(formula.starts_with("x xor (") && formula.matches('x').count() == 2, "{formula}");
}
