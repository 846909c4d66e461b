//! The shapes of the intermediate form that the engines and the prover look for.

use grundy_language::{Clause, Expr, List, Piece, Term};

use crate::file;

fn join<T>(items: &[T], show: impl Fn(&T) -> String) -> String {
    items.iter().map(show).collect::<Vec<_>>().join(", ")
}

fn expr(e: &Expr) -> String {
    match e.term() {
        Term::Const(value) => value.to_string(),
        Term::Coord(index) => format!("c{index}"),
        Term::Var(var) => format!("v{}", var.0),
        Term::Binary(op, a, b) => format!("{op:?}({}, {})", expr(a), expr(b)),
        Term::Compare(op, a, b) => format!("{op:?}({}, {})", expr(a), expr(b)),
        Term::Fold(fold, items) => format!("{fold:?}({})", list(items)),
        Term::Member(a, items) => format!("{} in [{}]", expr(a), list(items)),
        other => format!("{other:?}"),
    }
}

fn list(items: &List) -> String {
    join(&items.0, |piece| match piece {
        Piece::Item(item) => expr(item),
        Piece::For(clauses, body) => format!("[{}: {}]", join(clauses, clause), list(body)),
        other => format!("{other:?}"),
    })
}

fn clause(clause: &Clause) -> String {
    match clause {
        Clause::Range { var, low, high } => format!("v{} {}..{}", var.0, expr(low), expr(high)),
        Clause::In { var, list: items } => format!("v{} in {}", var.0, items.0.len()),
        Clause::Endless { var, low, .. } => format!("v{} {}..", var.0, expr(low)),
        Clause::Options { .. } => "options".to_owned(),
        Clause::Lists { family, .. } => family.name().to_owned(),
        Clause::If(condition) => format!("if {}", expr(condition)),
    }
}

#[test]
fn moves_become_cases() {
    for (rule, wanted) in [
        ("p[0] -> u for u < p[0]", "v0 0..Sub(c0, 1): v0, c1"),
        ("p -> a, b for 1 <= a < b <= p[1]", "v0 1..Sub(c1, 1), v1 Add(v0, 1)..c1: v0, v1"),
        ("p[i] -> 0 for i < 2", ": 0, c1 | : c0, 0"),
        ("p[0] -> s for s in {3, 1, 2} if s != 2", ": 1, c1 | : 3, c1"),
        ("p[0] -> k for k <= 10 ** 7", "v0 0..10000000: v0, c1"),
        ("p[0] -> s for s in [k for k < 64, j < 1], t in {}", ""),
        ("p[0] -> 0 if p[0] > 1 and p[1] > 2", "if Greater(c0, 1), if Greater(c1, 2): 0, c1"),
    ] {
        let file = file(&format!("position p[2]\nmove {rule}"));
        let cases = file.rules().moves[0].cases.iter().map(|case| {
            format!("{}: {}", join(&case.clauses, clause), join(case.single().unwrap(), expr))
        });
        assert_eq!(cases.collect::<Vec<_>>().join(" | "), wanted, "{rule}");
    }
}

#[test]
fn expressions_are_expanded_and_folded() {
    let file = file("param L = [k for k < 65]\nposition p[2]\ndef f(a) = a + 2 * 3");
    for (text, wanted) in [
        ("P", "Equal(Grundy, 0)"),
        ("0 < p[0] <= p[1]", "All(Less(0, c0), LessEq(c0, c1))"),
        ("count(q > 0 for q in p)", "Sum(Greater(c0, 0), Greater(c1, 0))"),
        ("sum(q for q in p if q > 0)", "Sum([if Greater(c0, 0): c0], [if Greater(c1, 0): c1])"),
        ("p[0] in {p[1], 1}", "c0 in [c1, 1]"),
        ("floor(f(p[0]) / 2)", "Div(Add(c0, 6), 2)"),
        ("sum(f(k) for k < 20)", "310"),
        ("sum(k for k < 20)", "Sum([v0 0..19: v0])"),
        ("sum(f(k) for k <= 10 ** 7)", "Sum([v0 0..10000000: Add(v0, 6)])"),
        ("sum(k for k in L)", "Sum([v0 in 65: v0])"),
    ] {
        assert_eq!(expr(&file.number("--by", text).unwrap()), wanted, "{text}");
    }
}

#[test]
fn the_sides_of_a_comparison_keep_their_text() {
    let file = file("position x, y\ndef f(a) = a + 1\nclaim (x xor y) // 2 == f(y)");
    let Term::Compare(_, a, b) = file.rules().claims[0].condition.term() else { panic!() };
    assert_eq!([a.span().text(), b.span().text()], ["(x xor y) // 2", "f(y)"]);
}

#[test]
fn statements_are_recorded() {
    let file = file(
        "game  A   title; # not this\nmisere\nposition p[2], t\nbase Fibonacci\ndecreasing t, p
        move t -> 0\nmove plus: t -> 0 plus 0\nmove t -> 1\nclaim legal: true\nclaim N",
    );
    let rules = file.rules();
    assert_eq!(rules.title.as_deref(), Some("A title"));
    assert_eq!(join(&rules.moves, |m| m.name.clone()), "move1, plus, move3");
    assert_eq!(join(&rules.claims, |c| c.name.clone()), "legal, claim2");
    assert_eq!(join(rules.decreasing.as_ref().unwrap(), expr), "c2, c0, c1");
    assert_eq!((rules.base.as_deref(), rules.is_misere()), (Some("fibonacci"), true));
    assert_eq!(crate::file("position n\nbase 3").rules().base.as_deref(), Some("3"));
}
