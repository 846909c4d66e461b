//! Lean's own evaluation of the moves in `Statement.lean`, beside our options.

use std::collections::BTreeSet;
use std::fs;

use fastrand::Rng;
use grundy::{Certificate, Options, StatedBy, Tool};
use grundy_base::{Budget, Int};
use grundy_language::RuleFile;
use serde_json::json;

use super::{installed, lake};

/// As in Moves.lean. No name that a rule file here binds gets to its `reach`.
const SIDE: u8 = 5;
const SEEDS: u64 = 24;
const CLAIM: &str = "claim plain for all t >= 0: x + t >= t";

/// Rules in which Lean's meaning and ours could part, and which a seed would hardly give.
const CHOSEN: &[&str] = &[
    "def f(a) = count(true for a <= i <= 1)\nmove x -> f(t - 3)",
    "move x -> min(x + 1, sorted([]), {}) + max(0 - y - 1, sorted([]))",
    "move x, y -> (if x >= y then x - y else 0) + (x - y) % 3, x - y + 2",
    "move x -> x - y + 4 if x >= y or (y - x) // -2 < -1 or x - y == -1",
    "move x -> 2 ** y - x + (x << 1 >> 2) + (x xor y & 3) + popcount(y) + v2(x + 1) + bit_length(x)",
    "move x -> gcd(x - 2, y) + [y, x - 1, 3][x % 3] + (-2) ** y",
];

struct Writer {
    random: Rng,
    names: Vec<&'static str>,
    has_defs: bool,
}

impl Writer {
    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.random.usize(..items.len())]
    }

    fn number(&mut self, depth: u32) -> String {
        if depth == 0 {
            return match self.random.usize(..4) {
                0 => format!("({})", self.random.i8(-2..4)),
                _ => self.pick(&self.names.clone()).to_owned(),
            };
        }
        let other = self.random.u32(..depth);
        let [a, b] = [depth - 1, other].map(|depth| self.number(depth));
        let divisor = self.pick(&["2", "3", "-2", "-3", "(y + 1)", "(2 * x - 3)"]);
        match self.random.usize(..13) {
            0 => format!("({a} + {b})"),
            1 => format!("({a} * {b})"),
            2 => format!("({a} // {divisor})"),
            3 => format!("({a} % {divisor})"),
            4 => format!("{}({a}, {b})", self.pick(&["min", "max"])),
            5 => format!("{}({a})", self.pick(&["abs", "-"])),
            6 => format!("(if {} then {a} else {b})", self.comparison(depth - 1)),
            7 => format!("(if {a} >= {b} then {a} - {b} else {b} - {a} - 2)"),
            8 if self.has_defs => format!("f({a}, {b})"),
            9 => format!("sum(i - {} for x - 2 <= i <= y if i != 1)", self.number(0)),
            _ => format!("({a} - {b})"),
        }
    }

    fn comparison(&mut self, depth: u32) -> String {
        let sign = self.pick(&["<", "<=", ">", ">=", "==", "!="]);
        format!("({} {sign} {})", self.number(depth), self.number(0))
    }

    fn condition(&mut self) -> String {
        let (a, b) = (self.comparison(2), self.comparison(1));
        match self.random.usize(..7) {
            0 => format!("not {a}"),
            1 => format!("{}({a} or j == x for 1 <= j < y)", self.pick(&["all", "any"])),
            2 => format!("g({})", self.number(1)),
            _ => format!("{a} {} {b}", self.pick(&["and", "or", "implies", "iff"])),
        }
    }

    fn rules(seed: u64) -> String {
        let names = vec!["x", "y", "t", "a", "b"];
        let mut this = Self { random: Rng::with_seed(seed), names, has_defs: false };
        let mut text = this.pick(&["", "", "unordered x, y\n", "distinct x, y\n"]).to_owned();
        text += &format!("def f(a, b) = {}\n", this.number(2));
        this.has_defs = true;
        this.names.pop();
        text += &format!("def g(a) = {}\n", this.comparison(1));
        this.names.pop();
        text += this.pick(&["", "", "legal (x - y) % 3 != 1\n", "legal y - 2 * x <= t\n"]);
        let splits = this.random.usize(..3) == 0;
        this.names.push("u");
        for _ in 0..2 {
            let binder = this.pick(&[
                "u < x",
                "x - 2 <= u < y",
                "y - x < u <= 3",
                "-2 <= u <= 1",
                "-x <= u <= y",
                "u in {1, 3}",
                "u in {-1, 2}",
                "u <= (x - y) % 4",
            ]);
            let [a, b] = [2, 1].map(|depth| this.number(depth));
            let result = match splits {
                true => format!("x -> {a} plus {b}"),
                false => format!("x, y -> {a}, {b}"),
            };
            text += &format!("move {result} for {binder} if {}\n", this.condition());
        }
        text
    }
}

/// The value of `t`, a position, and its option.
type Moves = BTreeSet<(u8, Vec<Int>, Vec<Int>)>;

fn ours(text: &str) -> Moves {
    let (mut moves, budget) = (Moves::new(), Budget::default());
    for t in 0..SIDE {
        let file = RuleFile::parse("rules", text.as_bytes(), &[("t".into(), t.to_string())]);
        let file = file.unwrap();
        for (x, y) in (0..SIDE).flat_map(|x| (0..SIDE).map(move |y| (x, y))) {
            let mut position = vec![Int::from(x), Int::from(y)];
            if file.rules().admit(&mut position, &budget).unwrap() {
                let options = file.rules().options(&position, &budget).unwrap();
                moves.extend(options.into_iter().map(|option| (t, position.clone(), option)));
            }
        }
    }
    moves
}

/// From a line that Moves.lean prints.
fn leans(line: &str, is_unordered: bool) -> Moves {
    let rows: Vec<Vec<Vec<u64>>> = serde_json::from_str(line).unwrap_or_else(|_| panic!("{line}"));
    let one = |mut row: Vec<Vec<u64>>| {
        if is_unordered {
            row.iter_mut().for_each(|position| position.sort_unstable());
        }
        row[2..].sort_unstable();
        let joined = |parts: &[Vec<u64>]| parts.concat().into_iter().map(Int::from).collect();
        (row[0][0] as u8, joined(&row[1..2]), joined(&row[2..]))
    };
    rows.into_iter().map(one).collect()
}

#[test]
fn lean_finds_the_same_moves() {
    if !installed() {
        return;
    }
    let whole = |rules: String| format!("param t = 1\nposition x, y\n{rules}\n{CLAIM}");
    let chosen = CHOSEN.iter().map(|&rules| rules.to_owned());
    let games = Vec::from_iter(chosen.chain((0..SEEDS).map(Writer::rules)).map(whole));
    let (mut script, mut statements) = (include_str!("Moves.lean").to_owned(), Vec::new());
    for (k, rules) in games.iter().enumerate() {
        // A claim of mere arithmetic has the same proof whatever the moves are, even if play never ends.
        let certificate = json!({
            "format": "grundy certificate",
            "version": 3,
            "rules": Vec::from_iter(rules.lines()),
            "parameters": [{ "name": "t", "value": "1" }],
            "claims": [{ "name": "plain", "condition": "x + t >= t", "proof": 0 }],
            "proofs": [{ "for_all": ["t >= 0"], "method": "arithmetic" }],
        });
        let export = Certificate::read("proof", certificate.to_string().as_bytes())
            .and_then(|own| own.export(Tool::Lean, StatedBy::Formula, &Options::new()))
            .unwrap_or_else(|error| panic!("{rules}\n{error}"));
        script += &format!("namespace G{k}\n{}end G{k}\n", export.text());
        script += &format!("#eval printMoves `G{k}.Statement\n");
        statements.push(export.text().to_owned());
    }
    let directory = tempfile::tempdir().unwrap();
    fs::write(directory.path().join("Moves.lean"), script).unwrap();
    let options = ["-DautoImplicit=false", "-Dlinter.all=false", "-Dlinter.unusedVariables=false"];
    let output = lake(directory.path(), &[&["env", "lean", "Moves.lean"], &options[..]].concat());
    let output = output.unwrap_or_else(|output| panic!("{output}"));
    assert_eq!(output.lines().count(), games.len(), "{output}");

    let mut with_moves = 0;
    for ((rules, statement), line) in games.iter().zip(statements).zip(output.lines()) {
        let (ours, leans) = (ours(rules), leans(line, statement.contains("inductive Same")));
        let first = ours.symmetric_difference(&leans).next();
        assert_eq!(first, None, "{rules}\n{statement}");
        with_moves += usize::from(!ours.is_empty());
    }
    assert!(4 * with_moves > 3 * games.len(), "only {with_moves} games have a move");
}
