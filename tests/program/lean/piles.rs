//! Any number of piles.

use std::collections::BTreeSet;
use std::fs;

use grundy::{Certificate, Export, Options, StatedBy, Tool};
use grundy_base::{Budget, Int};
use grundy_language::RuleFile;
use serde_json::json;

use super::{accepted, export, installed, lake};

/// As in Moves.lean.
const SIDE: u64 = 5;

#[test]
fn lean_accepts_nim_but_no_false_twin() {
    if !installed() {
        return;
    }
    let project = accepted("prove nim", "", 2);
    let path = project.path().join("Statement.lean");
    let text = fs::read_to_string(&path).unwrap();
    assert!(text.contains("∀ n : Nat, n ≥ 1 →") && text.contains("pile.length = n"), "{text}");
    for (old, new) in
        [("u < pile0 →", "u + 1 = pile0 →"), ("= pile.foldr (· ^^^ ·) 0", "= pile.sum")]
    {
        assert!(text.contains(old), "no `{old}` in:\n{text}");
        fs::write(&path, text.replace(old, new)).unwrap();
        let output = lake(project.path(), &["build"]).expect_err(new);
        assert!(
            output.contains("error: Proof/") && !output.contains("error: Statement"),
            "{output}"
        );
    }
}

#[test]
fn lean_accepts_misere_play_on_two_piles_and_a_coordinate() {
    let rules = "param n = 2\nmisere\nposition end, rest[n]\nunordered rest\n\
                 def others(a) = a % 2\n\
                 move end -> end - 1\n\
                 move rest[0] -> rest[0] - 1 if any(p > 0 for p in rest)\n\
                 move rest[0], rest[1] -> rest[0] - 1, rest[1] - 2\n\
                 claim odd for all n >= 2: P iff others(end) != nimsum(others(p) for p in rest)";
    if installed() {
        accepted("prove -", rules, 2);
    }
}

/// With a claim that does not speak of play, so that the moves may be anything.
fn stated(moves: &str) -> (String, grundy::Result<Export>) {
    let rules = format!(
        "param n = 3\nposition x, pile[n]\nunordered pile\n{moves}\nclaim plain for all n >= 2: x + n >= 2"
    );
    let certificate = json!({
        "format": "grundy certificate",
        "version": 3,
        "rules": Vec::from_iter(rules.lines()),
        "parameters": [{ "name": "n", "value": "3" }],
        "claims": [{ "name": "plain", "condition": "x + n >= 2", "proof": 0 }],
        "proofs": [{ "for_all": ["n >= 2"], "method": "summary", "measure": [], "solution": [], "invariants": [] }],
    });
    let certificate = Certificate::read("proof", certificate.to_string().as_bytes()).unwrap();
    (rules, certificate.export(Tool::Lean, StatedBy::Formula, &Options::new()))
}

/// Positions with their options, for two and for three piles.
type Moves = BTreeSet<[Vec<Int>; 2]>;

fn ours(rules: &str) -> Moves {
    let (mut moves, budget) = (Moves::new(), Budget::default());
    for n in 2..=3 {
        let file =
            RuleFile::parse("rules", rules.as_bytes(), &[("n".into(), n.to_string())]).unwrap();
        for number in 0..SIDE.pow(n + 1) {
            let mut position =
                Vec::from_iter((0..=n).map(|k| Int::from(number / SIDE.pow(k) % SIDE)));
            if file.rules().admit(&mut position, &budget).unwrap() {
                let options = file.rules().options(&position, &budget).unwrap();
                moves.extend(options.into_iter().map(|option| [position.clone(), option]));
            }
        }
    }
    moves
}

/// From a line that Moves.lean prints.
fn leans(line: &str) -> Moves {
    let rows: Vec<[Vec<u64>; 3]> = serde_json::from_str(line).unwrap_or_else(|_| panic!("{line}"));
    let ascending = |mut position: Vec<u64>| {
        position[1..].sort_unstable();
        position.into_iter().map(Int::from).collect()
    };
    let wanted = rows.into_iter().filter(|[n, ..]| (2..=3).contains(&n[0]));
    wanted.map(|[_, from, to]| [from, to].map(ascending)).collect()
}

#[test]
fn lean_finds_the_same_moves_and_folds() {
    if !installed() {
        return;
    }
    let games = [
        "move pile[0] -> pile[0] - s for 1 <= s <= 2 if x < nimsum(x, pile)",
        "move pile[1] -> pile[0] - x if pile[1] != 2\nmove x -> pile[0] - 1",
        "legal sum(pile) != 4\nmove pile[0], pile[1] -> pile[0] + pile[1], 0",
        "move x, pile[0] -> max(pile) - 1, min(x + 1, pile)",
        "move x -> sum(p - 1 for p in pile if p > 1 and p != 3)",
        "def few = count(p < 2 for p in pile)\nmove x -> few + len(pile)",
        "move x -> len(p for p in pile if p % 2 == 1)",
        "move x -> min(p + 1 for p in pile if p > 1) if any(p > 1 for p in pile)",
        "move x -> max(p % 3 for p in pile) + sum(sorted(pile))",
        "move x -> 0 if all(p < 4 for p in pile if p % 2 == 0)\nmove x -> 1 if 3 in pile",
    ];
    let games = games.map(|moves| match stated(moves) {
        (rules, Ok(export)) => (rules, export.text().to_owned()),
        (rules, Err(error)) => panic!("{rules}\n{error}"),
    });
    let mut script = include_str!("Moves.lean").to_owned();
    for (k, (_, statement)) in games.iter().enumerate() {
        script +=
            &format!("namespace G{k}\n{statement}end G{k}\n#eval printMoves `G{k}.Statement\n");
    }
    let directory = tempfile::tempdir().unwrap();
    fs::write(directory.path().join("Moves.lean"), script).unwrap();
    let options = ["-DautoImplicit=false", "-Dlinter.all=false", "-Dlinter.unusedVariables=false"];
    let output = lake(directory.path(), &[&["env", "lean", "Moves.lean"], &options[..]].concat());
    let output = output.unwrap_or_else(|output| panic!("{output}"));
    assert_eq!(output.lines().count(), games.len(), "{output}");
    for ((rules, statement), line) in games.iter().zip(output.lines()) {
        let (ours, leans) = (ours(rules), leans(line));
        assert!(!ours.is_empty(), "{rules}");
        assert_eq!(ours.symmetric_difference(&leans).next(), None, "{rules}\n{statement}");
    }
}

#[test]
fn what_lean_cannot_have_of_piles_is_refused_by_name() {
    for (moves, cause) in [
        ("move pile[i] -> 0 for i < n", "a pile whose index varies"),
        ("move pile[2] -> 0 if n > 2", "a move on over 2"),
        ("move pile[0] -> 0 if n < 2 or pile[1] > 0", "this index"),
        ("legal pile[0] > 0", "this index"),
        ("move x -> count(p == max(pile) for p in pile)", "more than one pile"),
        ("move x -> sum(p - 1 for p in pile)", "may be negative"),
        ("move x -> sum([p, 1] for p in pile)", "several elements"),
        ("move x -> min(x, [p for p in pile if p > 0])", "this function of such a list"),
    ] {
        let message = stated(moves).1.unwrap_err().to_string();
        assert!(
            message.contains("does not cover") && message.contains(cause),
            "{moves}: {message}"
        );
    }
}

#[test]
fn lean_gets_one_member_where_the_piles_have_an_order() {
    let rules = "param n = 2\nposition pile[n]\nmove pile[i] -> u for i < n, u < pile[i]\n\
                 claim bouton for all n >= 1: grundy == nimsum(pile)";
    let export = export("prove -", rules).unwrap();
    let [note] = export.notes() else { panic!("{:?}", export.notes()) };
    assert!(note.contains("only for n = 2") && note.contains("not `unordered`"), "{note}");
    assert!(!export.text().contains("List"), "{}", export.text());
}
