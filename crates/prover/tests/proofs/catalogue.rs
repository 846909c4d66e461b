//! Known theorems are proved, and known falsehoods are not.

use grundy_base::{ErrorKind, Int};
use grundy_kernel::Proof;
use grundy_prover::{Verdict, prove};
use grundy_tables::Settings;

use crate::support::{confirm, game, parse, report};

#[test]
fn theorems_are_proved() {
    let names = "amalgamation, amalgamation-every-even-threshold, misere-nim, yama, delete-nim, \
        chocolate k=2, chocolate k=4, chocolate k=6, ryuo m=3, ryuo m=4, ryuo m=5, sharing, moore, \
        circular, lasker, hexad";
    let sized = |name, most| (1..=most).map(move |n| format!("{name} n={n}"));
    for name in
        names.split(", ").map(String::from).chain(sized("nim", 12)).chain(sized("welter", 6))
    {
        let report = report(&game(&name));
        let proved = report.verdicts.iter().all(|verdict| matches!(verdict, Verdict::Proved(_)));
        assert!(proved && report.proved().is_some(), "{name}: {:?}", report.verdicts);
        assert_eq!(crate::support::proof(&report) == Some(Proof::Exhaustion), name == "hexad");
    }
}

#[test]
fn welters_function_is_the_value_of_his_game_and_of_no_other() {
    let rules = "position coin[4]\ndistinct coin\nmove coin[0] -> s for s < coin[0]
        def welter = 0\nclaim grundy == welter(coin) + welter\n";
    assert!(matches!(report(&parse(rules)).verdicts[0], Verdict::Proved(_)));
    let twin = parse(&format!("{}legal coin[0] != 10 ** 9", rules.replace("[4]", "[2]")));
    let Verdict::Refuted(found) = &report(&twin).verdicts[0] else { panic!("it is false") };
    assert!(found.position[0] > Int::from(10u64.pow(9)), "{found:?}");
}

#[test]
fn falsehoods_have_true_counterexamples() {
    for file in ["amalgamation t=1", "amalgamation-n", "chocolate k=3"].map(game) {
        for (claim, verdict) in file.rules().claims.iter().zip(report(&file).verdicts) {
            let Verdict::Refuted(found) = verdict else { panic!("{}: {verdict:?}", claim.name) };
            confirm(&file, claim, &found);
        }
    }
}

#[test]
fn a_move_beyond_every_table_refutes() {
    let file = parse(
        "position x, y\nmove x -> u for u < x\nmove y -> u for u < y
         move x, y -> x - 1, y - 1 if x > 10 ** 12\nclaim grundy == x xor y",
    );
    let Verdict::Refuted(found) = &report(&file).verdicts[0] else { panic!("it is false") };
    // The options of Nim have every value up to x but x - 1, which the new move supplies.
    let x = Int::from(10u64.pow(12) + 1);
    assert_eq!(found.position, [x.clone(), Int::ONE]);
    assert_eq!(found.grundy, Some(x + 1));
}

#[test]
fn a_product_of_variables_is_undecided() {
    let Verdict::Undecided { reason, checked } = &report(&game("euclid")).verdicts[0] else {
        panic!("no automaton can tell")
    };
    assert!(reason.message().contains("no automaton") && reason.span().is_some(), "{reason}");
    assert!(checked.as_ref().is_some_and(|checked| checked.positions > 0));
}

#[test]
fn endless_play_is_never_proved() {
    let far = "position x\ndef far = x >= 10 ** 12\n";
    let cycle = "move x -> 10 ** 12 + 1 if x == 10 ** 12\nmove x -> 10 ** 12 if x == 10 ** 12 + 1
        claim grundy == (x == 10 ** 12)\n";
    for rules in [
        "move x -> x + 1 if far\nclaim grundy == (far and x % 2 == 1)\n",
        "move x -> x + 1 if far\nclaim grundy == (far and x % 2 == 1)\ndecreasing -x",
        cycle,
        &format!("{cycle}decreasing bit_length(x)"),
    ] {
        let verdict = report(&parse(&format!("{far}{rules}"))).verdicts.remove(0);
        let Verdict::Undecided { reason, .. } = verdict else { panic!("{rules}\n{verdict:?}") };
        assert!(reason.message().contains("no measure"), "{reason}");
    }
}

#[test]
fn outcomes_do_not_add() {
    let file = parse(
        "position n\ndef B = 10 ** 6\nlegal n >= B
         move n -> B + a plus n - k - a for 1 <= k <= 2, a <= n - B - k\nclaim P iff (n - B) % 3 == 0",
    );
    assert!(report(&file).proved().is_none());
}

#[test]
fn what_is_undefined_far_out_is_bad_input() {
    for line in [
        "claim grundy == x + (v2(abs(x - 10 ** 9)) < 0)",
        "claim grundy == x\nclaim grundy(if x > 10 ** 9 then -1 else 0) >= 0",
        "claim grundy == x\nmove x -> 0 if x > 0 and (10 ** 9 - x) | 1 == 1",
    ] {
        let file = parse(&format!("position x\nmove x -> u for u < x\n{line}"));
        let error = prove(&file, &file.rules().claims, &Settings::default()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Input, "{error}");
    }
}

#[test]
fn one_proof_covers_claims_of_every_kind() {
    let finite = "position x\nlegal x <= 9\nmove x -> x - 1\nclaim any(u == x for u < 10 ** 20)";
    assert!(report(&parse(&format!("{finite}\nclaim x * x != 2"))).proved().is_some());
    assert!(report(&parse("position x\nlegal x < 0\nclaim grundy == 7")).proved().is_some());
    let mixed =
        "position x\nmove x -> x - 1\nclaim x >= 0\nclaim P iff x % 2 == 0\nclaim grundy == x % 2";
    assert!(
        report(&parse(mixed)).verdicts.iter().all(|verdict| matches!(verdict, Verdict::Proved(_)))
    );
}
