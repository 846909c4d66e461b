//! Claims about options, misère values and remoteness. Each true one has a false twin, and the
//! games start at 5,000 where they can, beyond the small table that `prove` looks at first.

use grundy_base::Int;
use grundy_kernel::Proof;
use grundy_language::{Quantity, RuleFile};
use grundy_prover::{Validity, Verdict, verify};
use grundy_tables::{Range, Settings, check};

use crate::support::{parse, report};

const NIM: &str =
    "position x, y \n unordered x, y \n move x -> u for u < x \n claim grundy == x xor y";
const HALVING: &str = "position n \n move n -> n // 2 if n > 0";

/// The verdict on a claim that is added to the rules.
fn verdict(rules: &str, claim: &str) -> Verdict {
    report(&parse(&format!("{rules}\nclaim {claim}"))).verdicts.pop().unwrap()
}

fn assert_proved(rules: &str, claim: &str) {
    let found = verdict(rules, claim);
    assert!(matches!(found, Verdict::Proved(_)), "{claim}: {found:?}");
}

fn assert_refuted(rules: &str, claim: &str, position: &[u64]) {
    let found = verdict(rules, claim);
    let expected: Vec<Int> = position.iter().map(|&x| x.into()).collect();
    assert!(
        matches!(&found, Verdict::Refuted(at) if at.position == expected),
        "{claim}: {found:?}"
    );
}

#[test]
fn the_winning_move_of_two_pile_nim_is_unique() {
    assert_proved(NIM, "N implies count(P(o) for o in options) == 1");
    assert_proved(NIM, "x < y implies (x, x) in options and P(x, x)");
    assert_refuted(NIM, "x > 5000 implies count(P(o) for o in options) == 1", &[5001, 5001]);
    assert_refuted(NIM, "x > 5000 implies (x - 1, y - 1) in options", &[5001, 5001]);
    let three =
        "position p[3] \n unordered p \n move p[0] -> u for u < p[0] \n claim grundy == nimsum(p)";
    assert_proved(three, "count(P(o) for o in options) <= 3");
    assert_refuted(
        three,
        "p[0] >= 4096 implies count(P(o) for o in options) < 3",
        &[4096, 4097, 4098],
    );
}

#[test]
fn options_need_no_solution_and_count_once() {
    let rules = "position n \n move n -> n - k for k in {1, 2} \n move n -> n // 2 if n > 0";
    assert_proved(rules, "len(options) <= 3 and all(o[0] < n for o in options)");
    assert_proved(rules, "n in {2, 3, 4} implies len(options) == 2");
    assert_refuted(rules, "n > 5000 implies len(options) == 2", &[5001]);
    let report = report(&parse(&format!("{rules} \n claim n > 0 implies n - 1 in options")));
    assert_eq!(crate::support::proof(&report), Some(Proof::Arithmetic));
}

#[test]
fn a_sum_is_no_option_where_the_split_is_switched_off() {
    let rules = "param split = false \n position n \n move n -> n - 1
                 move n -> a plus n - a for 1 <= a < n if split";
    assert_refuted(rules, "n > 5000 implies (n - 1, 7) in options", &[5001]);
    assert_proved(rules, "(n - 1, 7) not in options and [] not in options");
    assert_proved(rules, "n > 0 implies n - 1 in options");
}

#[test]
fn a_search_of_sums_starts_on_a_small_range() {
    let rules = "position n \n move n -> a plus n - a for 1 <= a < n";
    let found = verdict(&format!("{rules} \n legal n > 0"), "remoteness == n - 1");
    assert!(matches!(found, Verdict::Undecided { checked: Some(_), .. }), "{found:?}");
}

#[test]
fn what_is_not_first_order_says_so() {
    for (claim, reason) in [
        ("len(options) <= x + y", "compared with a constant"),
        ("sum(o[0] for o in options) >= 0", "adds up"),
        ("remoteness <= x + y", "remoteness == E"),
    ] {
        let Verdict::Undecided { reason: why, checked } = verdict(NIM, claim) else {
            panic!("{claim}")
        };
        assert!(format!("{why} {:?}", why.hints()).contains(reason) && checked.is_some(), "{why}");
    }
}

#[test]
fn misere_values_stand_beside_the_normal_ones() {
    let rules = format!("{NIM} \n claim misere_grundy == x xor y xor (y <= 1)");
    assert_proved(&rules, "misere_grundy != grundy iff y <= 1");
    assert_refuted(&rules, "y > 5000 implies misere_grundy(x, y + 1) == grundy + 1", &[1, 5001]);
    // Here the misère solution is discovered.
    let steps = "position n \n move n -> n - k for k in {1, 2}";
    assert_proved(steps, "misere_grundy == 0 iff grundy == 1");
    assert_refuted(steps, "n > 10 ** 9 implies misere_grundy != grundy", &[1_000_000_001]);
}

#[test]
fn remoteness_is_proved_from_a_formula() {
    assert_proved(NIM, "remoteness == 2 * x + (x < y)");
    assert_proved(HALVING, "remoteness == bit_length(n)");
    let steps = "position n \n move n -> n - k for k in {1, 2}";
    assert_proved(steps, "remoteness == 2 * (n // 3) + (n % 3 > 0)");
    assert_proved(
        &format!("{steps} \n misere"),
        "remoteness == (if n == 0 then 0 else 2 * ((n - 1) // 3) + 1 + (n % 3 != 1))",
    );
    assert_proved(
        &format!("{NIM} \n claim remoteness == 2 * x + (x < y)"),
        "P iff remoteness % 2 == 0",
    );

    // The winner hurries, the loser delays, and the parity is not enough.
    let formula = "remoteness == 2 * (n // 3) + (n % 3 > 0)";
    assert_refuted(&format!("{steps} \n move n -> 0 if n == 5002"), formula, &[5002]);
    assert_refuted(steps, &format!("{formula} + 2 * (n >= 5000)"), &[5000]);
    assert_refuted(steps, &format!("{formula} - 2 * (n >= 5001)"), &[5001]);
    assert_refuted(HALVING, "remoteness == bit_length(n + (n > 8000))", &[8191]);
}

/// Whatever is proved has to hold in the tables, and whatever holds there has no small counterexample.
#[test]
fn random_counts_agree_with_the_tables() {
    let (mut rng, mut verdicts) = (fastrand::Rng::with_seed(7), [0; 2]);
    let moves = [
        "x -> u for u < x",
        "x, y -> x - 1, y - k for k < 3",
        "y -> y // 2 if y > 0",
        "x, y -> y - 2, x",
    ];
    let conditions = ["o[0] == o[1]", "sum(o) % 3 == 0 and o[0] + 3 > x", "o[1] == y", "true"];
    for _ in 0..40 {
        let mut pick = |from: &[&'static str]| from[rng.usize(..from.len())];
        let (group, first, second) = (pick(&["", "unordered x, y"]), pick(&moves), pick(&moves));
        let (condition, op, bound) =
            (pick(&conditions), pick(&["<=", "!=", ">"]), pick(&["0", "1", "2", "4"]));
        let file = parse(&format!(
            "position x, y \n {group} \n move {first} \n move {second}
             claim min(x, y) > 100 implies count({condition} for o in options) {op} {bound}"
        ));
        let range = Range::new(file.rules(), vec![110; 2]).unwrap();
        let checked =
            check(file.rules(), &range, &file.rules().claims, &Settings::default()).unwrap();
        let expected = checked.claims[0].counterexample.as_ref().map(|found| &found.position);
        let found = match report(&file).verdicts.remove(0) {
            Verdict::Refuted(at) => {
                Some(at.position.iter().map(|x| u64::try_from(x).unwrap()).collect())
            }
            Verdict::Proved(_) => None,
            open => panic!("{}\n{open:?}", file.text()),
        };
        assert_eq!(found.as_ref(), expected, "{}", file.text());
        verdicts[usize::from(found.is_some())] += 1;
    }
    assert!(verdicts.iter().all(|&count| count >= 8), "{verdicts:?}");
}

#[test]
fn a_solution_for_one_quantity_does_not_pass_for_another() {
    let file: RuleFile = parse(&format!(
        "{NIM} \n claim misere_grundy == x xor y xor (y <= 1) \n claim remoteness == 2 * x + (x < y)"
    ));
    let Some(Proof::Joint(solutions)) = crate::support::proof(&report(&file)) else { panic!() };
    let quantities = [Quantity::Grundy, Quantity::MisereGrundy, Quantity::Remoteness];
    assert!(solutions.iter().map(|(quantity, _)| *quantity).eq(quantities));
    for (own, (_, solution)) in solutions.iter().enumerate() {
        for (other, quantity) in quantities.into_iter().enumerate() {
            let proof = Proof::of(vec![(quantity, solution.clone())]);
            let validity = verify(&file, &[], &proof, &Settings::default());
            assert_eq!(matches!(validity, Validity::Invalid(_)), own != other, "{validity:?}");
        }
    }
    let lacking = Proof::of(solutions[..2].to_vec());
    assert!(matches!(
        verify(&file, &file.rules().claims, &lacking, &Settings::default()),
        Validity::Invalid(_)
    ));
}
