//! True and false exports to Walnut, run by [`crate::interpreter`]. This is not the real Walnut.

use grundy_automata::{Base, Order};
use grundy_kernel::Proof;
use grundy_prover::export::Source;
use grundy_prover::export::{WalnutFiles, mona, walnut};

use crate::cases::{self, Broken, CATALOGUE, Case, FINITE, PLAY};
use crate::families;
use crate::interpreter::run;

const ORDERS: [Order; 2] = [Order::LeastFirst, Order::MostFirst];

fn check(case: &Case) -> WalnutFiles {
    let files = walnut(&case.statements, &case.heading).unwrap();
    case.judge(&run(&files.script, &files.automata));
    files
}

fn check_both_orders(mut case: Case) {
    for order in ORDERS {
        case.statements[0].numeration.order = order;
        check(&case);
    }
}

#[test]
fn the_catalogue_is_true() {
    for (game, set) in CATALOGUE {
        let [formula, automaton] = cases::proved(game, &cases::rules(game), set);
        assert!(check(&formula).automata.is_empty());
        assert_eq!(check(&automaton).automata.len(), 1);
    }
}

#[test]
fn a_proof_by_exhaustion_is_true() {
    cases::proved("finite", FINITE, "").into_iter().for_each(check_both_orders);
}

#[test]
fn options_misere_values_and_remoteness_are_true() {
    cases::proved("play", PLAY, "").iter().for_each(|case| drop(check(case)));
}

#[test]
fn false_twins_are_false() {
    cases::false_twins().iter().for_each(|case| drop(check(case)));
}

#[test]
fn judges_proofs_about_families() {
    use families::{DIVIDED, INDUCTION, MEMBERS, PARAMETER, SUMMARY};
    for example in [PARAMETER, DIVIDED, INDUCTION, SUMMARY, MEMBERS] {
        example.cases().iter().for_each(|case| drop(check(case)));
    }
}

#[test]
fn each_proof_of_a_script_has_its_own_numeration() {
    let [_, mut case] = cases::proved("ternary", &cases::in_base("3"), "");
    for order in ORDERS {
        let [_, mut nim] = cases::proved("nim", &cases::rules("nim"), "n=2");
        nim.statements[0].numeration.order = order;
        case.statements.extend(nim.statements);
    }
    assert_eq!(check(&case).automata.len(), 3);
}

#[test]
fn agrees_with_arithmetic_in_every_numeration() {
    check_both_orders(cases::arithmetic(true));
    for base in [Base::Radix(2), Base::Radix(3), Base::Fibonacci] {
        let mut case = cases::arithmetic(false);
        case.statements[0].numeration.base = base;
        check_both_orders(case);
    }
}

#[test]
fn automata_are_written_in_every_numeration() {
    for base in ["2", "3", "12", "fibonacci", "pell", "ostrowski(3)"] {
        cases::proved(base, &cases::in_base(base), "").into_iter().for_each(check_both_orders);
    }
}

#[test]
fn roots_are_taken_with_an_automaton_that_is_checked() {
    let rules = "position x, y\nmove x -> u for u < x
        claim twice: y == isqrt(C * x ** 2) and x > 0 implies isqrt(C * y ** 2) < C * x
        claim twin: y == isqrt(C * x ** 2) implies isqrt(C * y ** 2) < C * x";
    let case = |radicand| {
        let file = cases::parse(&rules.replace('C', radicand), "");
        let case = Case::new("roots", &file, &Proof::Arithmetic, Source::Claims);
        Case { broken: Broken::Exactly(vec!["claim_twin".to_owned()]), ..case }
    };
    check_both_orders(case("5"));
    check_both_orders(case("2"));

    let pell = case("2");
    let mut files = check(&pell);
    files.automata[0].1 = "lsd_ost2 lsd_ost2\n0 1\n0 0 -> 0\n".to_owned();
    assert!(run(&files.script, &files.automata).contains(&("slope_is_right".to_owned(), false)));

    assert!(mona(&pell.statements, &pell.heading).unwrap_err().message().contains("Pell"));
    let other = case("3");
    let error = walnut(&other.statements, &other.heading).unwrap_err();
    assert!(error.message().contains("Chebyshev(4)"), "{error}");
}

#[test]
fn is_not_misled_by_names_or_comments() {
    cases::awkward().into_iter().for_each(check_both_orders);
}

#[test]
fn a_large_alphabet_is_refused() {
    let text = "base 10\nposition a, b, c, d\nmove a -> a - 1 if a > 0 and b == c and c == d\n\
                claim value: grundy == (if b == c and c == d then a % 2 else 0)";
    let file = cases::parse(text, "");
    let case = Case::new("wide", &file, &cases::proof(&file), Source::Automaton);
    assert!(walnut(&case.statements, &case.heading).unwrap_err().message().contains("10^5"));
}

#[test]
fn the_interpreter_has_the_traps_of_walnut() {
    let script = r#"
        eval precedence "?msd_2 1=1 | 1=2 & 1=2";
        eval difference "?msd_2 Ax,y x-y>=0";
        def below "?msd_2 y<x";
        eval alphabetical "?msd_2 $below(1,2)";
        eval reach "?msd_2 Ex x=1 & x=2";
        eval invalid "?msd_fib ~Ex x=3 & x+x=6";"#;
    let answers = run(script, &[]);
    assert_eq!(answers.len(), 5);
    assert!(answers.iter().all(|(_, holds)| !holds), "{answers:?}");
}

#[test]
#[should_panic(expected = "adjacent ones")]
fn the_interpreter_refuses_invalid_fibonacci_words() {
    let file = "msd_fib\n0 0\n0 -> 0\n1 -> 1\n1 0\n1 -> 2\n2 1\n";
    run("eval some \"?msd_fib Ex $f(x)\";", &[("f.txt".to_owned(), file.to_owned())]);
}
