//! At a limit a file works, and past it the refusal names the limit.

use grundy_base::Int;
use grundy_language::MAX_FILE_BYTES;

use crate::{evaluate, file, refusal};

#[track_caller]
fn assert_refused(text: &str, words: &str) {
    let error = refusal(&format!("position x, p[60]\n{text}"));
    assert!(error.message().contains(words), "{}", error.render(false));
    assert!(error.render(false).len() < 5000);
}

/// `first`, and then `count` lines in which `@` is the new number and `$` the one before.
fn ladder(first: &str, step: &str, count: usize) -> String {
    let line = |k: usize| step.replace('@', &(k + 1).to_string()).replace('$', &k.to_string());
    format!("{first}\n{}\n", (0..count).map(line).collect::<Vec<_>>().join("\n"))
}

#[test]
fn the_size_of_a_file() {
    let text = format!("position x\n#{}", "x".repeat(MAX_FILE_BYTES - 12));
    assert_eq!(file(&text).text().len(), MAX_FILE_BYTES);
    assert!(refusal(&(text + "x")).message().contains("1 MiB"));
}

#[test]
fn nesting() {
    let game = file("position x");
    for (open, close) in [
        ("(", ")"),
        ("-", ""),
        ("abs(", ")"),
        ("1 ** ", ""),
        ("[0, 1][", "]"),
        ("if x < 0 then 0 else ", ""),
        ("sum(", " for i < x)"),
    ] {
        let nest = |depth| format!("{}x{}", open.repeat(depth), close.repeat(depth));
        assert_eq!(evaluate(&game, &nest(200), &[1]).unwrap(), Int::ONE, "{open}");
        assert_refused(&format!("def f = {}", nest(201)), "limit of 200");
        assert_refused(&format!("def f = {}", nest(40_000)), "limit of 200");
    }
    assert_refused(&format!("claim {}P", "not ".repeat(100_000)), "limit of 200");
    assert_refused(&format!("claim {}P", "P implies ".repeat(100_000)), "limit of 200");
    let binders: Vec<_> = (0..300).map(|k| format!("u{k}")).collect();
    assert_refused(&format!("move x -> 0 for 0 < {} < x", binders.join(" < ")), "limit of 200");
}

#[test]
fn long_chains_are_not_deep() {
    let game = file("position x");
    for (first, link, wanted) in [
        ("x", " + 2 - x", 50_001),
        ("x", " xor x", 1),
        ("x", " * x", 1),
        ("2", " | x", 3),
        ("true", " and x > 0", 1),
        ("x", " <= x", 1),
    ] {
        let text = format!("{first}{}", link.repeat(50_000));
        assert_eq!(evaluate(&game, &text, &[1]).unwrap(), Int::from(wanted), "{link}");
    }
    assert_refused(&format!("def f = x{}", " // 2".repeat(50_000)), "limit of 1000");
}

#[test]
fn depth_after_expansion() {
    let text = ladder("position x\ndef f0 = x", "def f@ = max(f$, 0)", 990);
    // Reading needs no stack of the caller's, but an unoptimised evaluator needs more than 2 MiB.
    let deep = file(&text);
    let worker = std::thread::Builder::new().stack_size(8 << 20);
    let worker = worker.spawn({
        let deep = deep.clone();
        move || evaluate(&deep, "f990", &[3]).unwrap()
    });
    assert_eq!(worker.unwrap().join().unwrap(), Int::from(3));
    for (first, step, last) in [
        ("def f0 = x", "def f@ = f$ + 1", ""),
        ("def f0(a) = a", "def f@(a) = f$(a)", "legal f5000(x) > 0"),
        ("def f0(a) = a", "def f@(a) = sum(f$(a) for i < x)", "legal f5000(x) > 0"),
        ("def f0 = [x]", "def f@ = [f$ for i < x]", ""),
        ("def f0 = [x, x]", "def f@ = sorted(f$)", ""),
    ] {
        assert_refused(&(ladder(first, step, 5000) + last), "limit of 1000");
    }
}

#[test]
fn terms_after_expansion() {
    for (first, step, last) in [
        ("def f0 = x", "def f@ = f$ + f$", ""),
        ("def f0(a) = a", "def f@(a) = f$(a) + f$(a)", "legal f60(1) > 0"),
        ("def f0(a) = a + a", "def f@(a) = f$(f$(a))", "legal f60(x) > 0"),
        ("def f0 = [x]", "def f@ = [f$, f$]", ""),
    ] {
        assert_refused(&(ladder(first, step, 60) + last), "million terms");
    }
    assert_refused("move x -> 0 for a in p, b in p, c in p, d in p", "million terms");
    assert_refused("param a = sum(i for i < 10 ** 12)", "million terms");
    assert_refused("def s = sum(i for i < 10 ** 9)\nparam a = s", "million terms");
    assert_refused(&"legal x < 2 ** 1000000\n".repeat(10_000), "million terms");
}

#[test]
fn coordinates_and_integers() {
    assert_eq!(file("position p[63], x").rules().dimension(), 64);
    assert!(refusal("position p[64], x").message().contains("at most 64"));
    assert!(refusal("position p[10 ** 30]").message().contains("at most 64"));
    let bits = evaluate(&file("position x"), "bit_length(1 << (2 ** 20 - 1))", &[0]);
    assert_eq!(bits.unwrap(), Int::from(1 << 20));
    assert_refused("param a = 1 << 2 ** 20", "2^20 bits");
    assert_refused(&format!("legal x < {}", "9".repeat(400_000)), "2^20 bits");
}

#[test]
fn a_whole_array_can_be_rebuilt_at_the_greatest_length() {
    let file = file("position p[64]\nmove p -> [j % 2 for j < 64]");
    assert!(crate::options(&file, &[5; 64]).unwrap().starts_with("(0, 1, 0, 1, "));
}
