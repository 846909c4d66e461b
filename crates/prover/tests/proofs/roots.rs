//! Theorems with irrational slopes, each beside a false twin.

use grundy_automata::{Base, Numeration, Order};
use grundy_base::{Budget, Int};
use grundy_kernel::{Reading, Step, Theory};
use grundy_prover::Verdict;

use crate::support::{game, parse, report, solution};

/// After A. S. Fraenkel, How to beat your Wythoff games' opponent on three fronts, 1982.
pub fn fraenkel(a: u32) -> String {
    format!(
        "param a = {a}\nposition x, y\nunordered x, y\nmove x -> u for u < x
         move x, y -> x - k, y - k - d for 1 <= k <= x, d < a\n"
    )
}

const BEATTY: &str = "def n = (y - x) // a
    claim P iff (y - x) % a == 0 and x == ((2 - a) * n + isqrt((a * a + 4) * n ** 2)) // 2";

#[test]
fn wythoffs_theorem_is_proved_however_it_is_spelt() {
    assert_eq!(solution(&game("wythoff")).automaton.numeration.base, Base::Fibonacci);
    for formula in ["x == floor((y - x) * phi)", "y == floor((y - x) * (3 + sqrt(5)) / 2)"] {
        solution(&parse(&format!("{}claim P iff {formula}", fraenkel(1))));
    }
}

#[test]
fn fraenkels_theorem_is_proved_and_its_twin_refuted() {
    let bases = [Base::Fibonacci, Base::Ostrowski(2), Base::Ostrowski(3), Base::Fibonacci];
    for (a, base) in (1..).zip(bases) {
        let rules = fraenkel(a);
        assert_eq!(solution(&parse(&format!("{rules}{BEATTY}"))).automaton.numeration.base, base);

        // The twin leaves out the P-positions beyond any small table.
        let twin = parse(&format!("{rules}{BEATTY} and x <= 2000"));
        let Verdict::Refuted(found) = &report(&twin).verdicts[0] else { panic!("it is false") };
        let a = i64::from(a);
        let smaller = |n: i64| ((2 - a) * n + ((a * a + 4) * n * n).isqrt()) / 2;
        let n = (0..).find(|&n| smaller(n) > 2000).unwrap();
        assert_eq!(found.position, [smaller(n), smaller(n) + a * n].map(Int::from));
    }
}

#[test]
fn a_base_of_the_same_field_is_taken_as_asked() {
    for (asked, base) in [("chebyshev(3)", Base::Chebyshev(3)), ("pell", Base::Fibonacci)] {
        let file = parse(&format!("{}base {asked}\n{BEATTY}", fraenkel(1)));
        assert_eq!(solution(&file).automaton.numeration.base, base);
    }
}

/// Beatty's theorem for sqrt(3), whose continued fraction has the period 1, 2.
#[test]
fn two_beatty_sequences_share_out_the_numbers() {
    let claim = "position x\nmove x -> x - 1
        claim x > 0 implies (any(x == floor(n * sqrt(3)) for n <= x)
            != any(x == floor(n * (3 + sqrt(3)) / 2) for n <= x))";
    assert!(matches!(report(&parse(claim)).verdicts[0], Verdict::Proved(_)));
    // A slope that is off by less than a table shows.
    let twin =
        parse(&claim.replace("sqrt(3)) for n <= x)", "sqrt(3)) + (n > 10 ** 7) for n <= x)"));
    let Verdict::Refuted(found) = &report(&twin).verdicts[0] else { panic!("it is false") };
    assert_eq!(found.position, [Int::from((3 * (10_u64.pow(7) + 1).pow(2)).isqrt())]);
}

#[test]
fn a_root_in_the_rules_picks_the_base_unless_it_has_few_values() {
    let rules = "position x\nclaim P iff x % 2 == 0\n";
    for (step, base) in [
        ("x - 1 if floor(x * sqrt(2)) < 2 * x", Base::Ostrowski(2)),
        ("x - 1 if floor(x % 5 * sqrt(2)) < 9", Base::Radix(2)),
    ] {
        let file = parse(&format!("{rules}move x -> {step}"));
        assert_eq!(solution(&file).automaton.numeration.base, base);
    }
}

#[test]
fn roots_that_no_base_can_follow_are_named() {
    for (claim, words) in [
        ("floor(x * sqrt(19)) >= x", "sqrt(19) has too many digits"),
        ("floor(x * sqrt(2)) <= floor(x * sqrt(5))", "sqrt(5) needs Fibonacci numeration"),
        (
            "x & 1 <= floor(x * sqrt(2))",
            "sqrt(2) needs Pell numeration, and this proof is in base 2",
        ),
    ] {
        let report = report(&parse(&format!("position x\nmove x -> x - 1\nclaim {claim}")));
        let Verdict::Undecided { reason, .. } = &report.verdicts[0] else { panic!("{claim}") };
        assert!(reason.message().contains(words), "{reason}");
    }
}

#[test]
fn the_obligation_on_the_slope_holds() {
    let file = parse("position x\nmove x -> x - 1\nclaim floor(x * phi) >= x");
    let budget = Budget::default();
    for base in [Base::Fibonacci, Base::Chebyshev(3), Base::Ostrowski(4)] {
        let numeration = Numeration { base, order: Order::MostFirst };
        let mut theory = Theory::new(file.rules(), numeration, &budget);
        theory.obligations(&Step::Positions(Reading::AsWritten)).unwrap();
        assert!(theory.slope_obligation().is_none());
        theory.obligations(&Step::Claim(file.rules().claims[0].clone())).unwrap();
        let violation = theory.slope_obligation().unwrap().violation;
        assert!(!theory.is_satisfiable(violation).unwrap(), "{base}");
    }
}
