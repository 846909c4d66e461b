//! Two games side by side.

use grundy_base::Int;
use grundy_kernel::{Pair, Proof, Proved};
use grundy_prover::{Validity, Verdict, prove_agreement, verify_agreement};
use grundy_tables::Settings;

use crate::support::{parse, proof, report};

const NIM: &str =
    "position x, y \n unordered x, y \n move x -> u for u < x \n claim grundy == x xor y";

/// Where the games first differ. That they never do has to pass `verify`.
fn difference(first: &str, second: &str, outcomes: bool) -> Option<Vec<Int>> {
    let (files, settings) = ([&parse(first), &parse(second)], Settings::default());
    let pair = Pair { files, outcomes };
    match prove_agreement(pair, &settings).unwrap() {
        Verdict::Proved(proved) => {
            let validity = verify_agreement(pair, proofs(&proved), &settings);
            assert!(matches!(validity, Validity::Valid(_)), "{validity:?}");
            None
        }
        Verdict::Refuted(found) => Some(found.position),
        open => panic!("{second}\n{open:?}"),
    }
}

fn proofs(proved: &Proved) -> [&Proof; 2] {
    [proved.proof(), proved.against().unwrap().0.proof()]
}

fn at(position: [u64; 2]) -> Option<Vec<Int>> {
    Some(position.map(Int::from).into())
}

#[test]
fn an_added_move_may_change_nothing() {
    let with = |extra: &str| format!("{NIM} \n move x, y -> {extra}");
    assert_eq!(difference(NIM, &with("x - 1, y - 2"), true), None);
    assert_eq!(difference(NIM, &with("x - 1, y - 2"), false), None);
    assert_eq!(difference(NIM, &with("x - 3, y - 3"), true), at([3, 3]));
    assert_eq!(difference(NIM, &with("x - 1, y - 3"), true), None);
    assert!(difference(NIM, &with("x - 1, y - 3"), false).is_some());
    for outcomes in [false, true] {
        let far = with("x - 3, y - 3 if x == 10 ** 9 and y == x");
        assert_eq!(difference(NIM, &far, outcomes), at([1_000_000_000; 2]));
    }
}

#[test]
fn every_arrangement_counts() {
    let ordered = "position a, b \n move a -> u for u < a \n move b -> u for u < b";
    assert_eq!(difference(NIM, ordered, false), None);
    let lopsided = format!("{ordered} \n move a, b -> 0, 1 if a == 9001 and b == 9000");
    assert_eq!(difference(NIM, &lopsided, false), at([9001, 9000]));
    let lopsided = format!("{ordered} \n move a, b -> 0, 1 if a == 3 and b == 2");
    assert_eq!(difference(NIM, &lopsided, false), at([3, 2]));
}

#[test]
fn a_finite_game_is_gone_through() {
    let finite = format!("{NIM} \n legal y <= 1500");
    assert_eq!(difference(NIM, &finite, false), None);
    let changed = format!("{finite} \n move x, y -> 0, 0 if x == 1500");
    assert_eq!(difference(NIM, &changed, true), at([1500, 1500]));
}

#[test]
fn misere_games_that_split_are_compared_on_small_ranges() {
    let rules = "position n \n misere \n move n -> a plus n - a - 1 for a < n";
    let found = difference(rules, &format!("{rules} \n move n -> n - 2"), false);
    assert_eq!(found, Some(vec![Int::from(2)]));
}

#[test]
fn proofs_do_not_pass_for_other_games_or_for_more() {
    let (nim, settings) = (parse(NIM), Settings::default());
    let variant = parse(&format!("{NIM} \n move x, y -> x - 1, y - 3"));
    let pair = Pair { files: [&nim, &variant], outcomes: true };
    let Ok(Verdict::Proved(proved)) = prove_agreement(pair, &settings) else { panic!() };
    let is_valid =
        |pair| matches!(verify_agreement(pair, proofs(&proved), &settings), Validity::Valid(_));
    assert!(is_valid(pair) && !is_valid(Pair { outcomes: false, ..pair }));
    let other = parse(&format!("{NIM} \n move x, y -> x - 3, y - 3"));
    assert!(!is_valid(Pair { files: [&nim, &other], ..pair }));

    // Each solution is right, and they differ.
    let misere = parse(&format!("{NIM} xor (y <= 1) \n misere"));
    let solved = [&nim, &misere].map(|file| proof(&report(file)).unwrap());
    let validity =
        verify_agreement(Pair { files: [&nim, &misere], ..pair }, solved.each_ref(), &settings);
    assert!(
        matches!(&validity, Validity::Invalid(why) if why.message().contains("(0, 0)")),
        "{validity:?}"
    );
}
