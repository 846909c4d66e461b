//! Solutions that are found from the rules alone.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use grundy_automata::Base;
use grundy_base::{Budget, Int, Observer};
use grundy_kernel::{Kind, Proof};
use grundy_language::{Claim, RuleFile};
use grundy_prover::{
    Goal, Report, Solved, Tables, Validity, Verdict, discover, prove, prove_as_claimed, value,
    verify,
};
use grundy_tables::Settings;

use crate::support::{game, parse, proof, rows, true_value};

const TWO_PILES: &str = "position x, y\nmove x -> u for u < x\nmove y -> u for u < y\n";
const DIAGONAL: &str = "move x, y -> x - k, y - k for 1 <= k <= x\n";
const ONE_OR_TWO: &str = "position n\nmove n -> n - s for s in {1, 2}\n";

fn assert_valid(file: &RuleFile, claims: &[Claim], proof: &Proof) {
    let validity = verify(file, claims, proof, &Settings::default());
    assert!(matches!(validity, Validity::Valid(_)), "{}\n{validity:?}", file.text());
}

/// Whether the solution gives a position this value, as far as it gives values.
fn gives(solved: &Solved, position: &[Int], truth: &Int) -> bool {
    let answer = value(&solved.proved, &[position.to_vec()], 0, &Budget::default()).unwrap();
    answer.lost == truth.is_zero() && answer.grundy.is_none_or(|grundy| grundy == *truth)
}

/// A solution that passes `verify` with its formula, and agrees with rows from all over a table.
fn solved(file: &RuleFile, goal: Goal) -> Solved {
    let discovery = discover(file, goal, None, Tables::Any, &Settings::default()).unwrap();
    let solved = discovery.solved.unwrap_or_else(|| panic!("{:?}", discovery.reason));
    let subject = if solved.solution().kind == Kind::Outcome { "P iff" } else { "grundy ==" };
    let claim = solved.formula.as_ref().map(|formula| Claim {
        name: "formula".to_owned(),
        condition: file.condition("formula", &format!("{subject} ({formula})")).unwrap(),
    });
    assert_valid(file, claim.as_slice(), &Proof::Solved(solved.solution().clone()));
    let rows = rows(file, 2000.0);
    let lost = rows.iter().rfind(|(_, value)| value.is_zero());
    for (position, truth) in rows.iter().step_by(rows.len() / 5 + 1).chain(lost) {
        assert!(gives(&solved, position, truth), "{}\n{position:?}", file.text());
    }
    solved
}

#[test]
fn a_rule_file_can_ask_for_every_named_base() {
    for base in Base::named() {
        let file = parse(&format!("position n\nbase {}", base.word()));
        assert_eq!(file.rules().base.as_deref().and_then(Base::from_word), Some(base));
    }
}

fn form(solved: &Solved) -> (Kind, Base) {
    (solved.solution().kind, solved.solution().automaton.numeration.base)
}

/// The report of `prove` on all claims. Whatever it calls proved has to pass `verify`.
fn proved(file: &RuleFile) -> Report {
    let claims = &file.rules().claims;
    let report = prove(file, claims, &Settings::default()).unwrap();
    let pairs = claims.iter().zip(&report.verdicts);
    let proved: Vec<Claim> =
        pairs.filter(|(_, v)| matches!(v, Verdict::Proved(_))).map(|(c, _)| c.clone()).collect();
    assert_valid(file, &proved, &proof(&report).unwrap_or_else(|| panic!("{report:?}")));
    report
}

#[test]
fn formulas_are_found() {
    assert_eq!(solved(&parse(TWO_PILES), Goal::Everything).formula.unwrap(), "x xor y");
    assert_eq!(solved(&parse(ONE_OR_TWO), Goal::Everything).formula.unwrap(), "n % 3");
}

#[test]
fn values_are_learned_as_residues() {
    let solved = solved(&game("amalgamation"), Goal::Values);
    assert_eq!(form(&solved), (Kind::Value, Base::Radix(2)));
    assert!(solved.description.unwrap().starts_with("the nim sum, with its last bit flipped"));
}

#[test]
fn values_are_learned_on_a_track() {
    // The value is about x, and so far from both the sum and the nim sum.
    let moves = "move x -> u for u < x\nmove y -> y - 1\nmove y -> y // 2 if y > 0";
    let solved = solved(&parse(&format!("position x, y\n{moves}")), Goal::Values);
    assert_eq!(form(&solved), (Kind::Value, Base::Radix(2)));
    assert!(solved.description.unwrap().starts_with("a function whose graph"));
}

#[test]
fn values_are_found_as_places() {
    assert_eq!(form(&solved(&game("delete-nim"), Goal::Values)), (Kind::Place, Base::Radix(2)));
}

#[test]
fn other_bases_are_tried() {
    assert_eq!(form(&solved(&game("mark3"), Goal::Outcomes)).1, Base::Radix(3));
    assert_eq!(form(&solved(&game("wythoff"), Goal::Outcomes)), (Kind::Outcome, Base::Fibonacci));
}

#[test]
fn the_slope_of_the_p_positions_gives_the_base() {
    let found = form(&solved(&parse(&crate::roots::fraenkel(2)), Goal::Outcomes));
    assert_eq!(found, (Kind::Outcome, Base::Ostrowski(2)));
}

#[test]
fn the_result_does_not_depend_on_the_threads() {
    for name in ["ryuo", "mark3", "sharing", "wythoff"] {
        let file = game(name);
        let [one, three] = [1, 3].map(|threads| {
            // With so much time, no table is left out for being slow.
            let budget = Budget::new(4 << 30, Some(Duration::from_secs(36_000)));
            let settings = Settings { threads, budget, ..Settings::default() };
            let found = discover(&file, Goal::Everything, None, Tables::Any, &settings).unwrap();
            let solved = found.solved.unwrap();
            let reason = found.reason.map(|reason| reason.to_string());
            (solved.solution().clone(), solved.formula, reason, format!("{:?}", found.attempts))
        });
        assert_eq!(one, three, "{name}");
    }
}

#[test]
fn a_finite_game_is_listed() {
    let file = parse(&format!("{TWO_PILES}{DIAGONAL}legal x <= 9 and y <= 13"));
    assert_eq!(solved(&file, Goal::Values).solution().kind, Kind::Value);
}

/// Ends the time as soon as a note begins with some words, and keeps the notes.
struct EndAt(&'static str, Budget, Mutex<Vec<String>>);

impl Observer for EndAt {
    fn note(&self, text: &str) {
        self.2.lock().unwrap().push(text.to_owned());
        self.1.expired().fetch_or(text.starts_with(self.0), SeqCst);
    }
}

/// What discovery has found and noted by then.
fn until(words: &'static str, file: &RuleFile) -> (Option<Solved>, String) {
    let budget = Budget::default();
    let observer = Arc::new(EndAt(words, budget.clone(), Mutex::default()));
    let settings = Settings { budget: budget.observed_by(observer.clone()), ..Settings::default() };
    let found = discover(file, Goal::Everything, None, Tables::Any, &settings).unwrap();
    (found.solved, observer.2.lock().unwrap().join("\n"))
}

#[test]
fn an_automaton_is_proved_first_and_kept_when_the_time_ends() {
    for text in [TWO_PILES, &format!("{TWO_PILES}legal x <= 5 and y <= 5")] {
        let file = parse(text);
        let solved = until("looking for a formula", &file).0.unwrap();
        assert_eq!(solved.formula, None);
        assert_valid(&file, &[], &Proof::Solved(solved.solution().clone()));
    }
}

#[test]
fn measures_are_found_where_tokens_are_only_moved_about() {
    let levelling = "position x, y, z
        move x, y -> x - k, y + k for 1 <= k < x - y
        move x -> x - k for 1 <= k < x - z
        move y, x -> y - k, x + k for 1 <= k < y - x
        move y, z -> y - k, z + k for 1 <= k < y - z
        move z, x -> z - k, x + k for 1 <= k < z - x
        move z, y -> z - k, y + k for 1 <= k < z - y";
    let heaping = "param min = 1\nposition x, y
        move x, y -> x - min, y + min if x <= y
        move x, y -> x + min, y - min if y < x";
    for (text, term) in
        [(levelling, "(x + y + z, abs(x - y) + abs(x - z) + abs(y - z))"), (heaping, "MIN(x, y)")]
    {
        let notes = until("the measure is", &parse(text)).1;
        assert!(notes.contains(term), "{notes}");
    }
}

/// Ends a search as soon as the prover has turned down a guess.
struct FirstRefusal {
    budget: Budget,
    formulas: AtomicUsize,
}

impl Observer for FirstRefusal {
    fn progress(&self, _: u64, _: Option<u64>) {}

    fn note(&self, text: &str) {
        let another =
            text.starts_with("trying the formula") && self.formulas.fetch_add(1, SeqCst) > 0;
        if another || text.contains("is wrong at") {
            self.budget.expired().store(true, SeqCst);
        }
    }
}

/// No table tells these games from the simple ones, whose formulas give 0 at the far position.
#[test]
fn a_difference_beyond_every_table_is_not_overlooked() {
    let far = Int::from(10).pow(9);
    let twins = [
        (format!("{TWO_PILES}move x, y -> 0, 0 if x == {far} and y == x"), vec![far.clone(); 2]),
        (format!("{ONE_OR_TWO}move n -> 0 if n == 3 * {far}"), vec![3 * &far]),
    ];
    for (text, position) in twins {
        let (file, budget) = (parse(&text), Budget::default());
        let observer = Arc::new(FirstRefusal { budget: budget.clone(), formulas: 0.into() });
        let settings = Settings { budget: budget.observed_by(observer), ..Settings::default() };
        match discover(&file, Goal::Values, None, Tables::Any, &settings).unwrap().solved {
            Some(solved) => {
                assert!(!gives(&solved, &position, &Int::ZERO), "{text}");
            }
            None => assert!(settings.budget.check_time().is_err(), "nothing was tried: {text}"),
        }
    }
}

#[test]
fn the_prover_repairs_what_the_tables_do_not_show() {
    let far = 1 << 20;
    let file = parse(&format!("position n\nmove n -> n - 1 if n != {far} + 1"));
    let discovery = discover(&file, Goal::Values, None, Tables::Any, &Settings::default()).unwrap();
    assert!(discovery.reach.unwrap().range.max()[0] < far);
    let solved = discovery.solved.unwrap();
    for (n, truth) in [(far - 1, 1), (far, 0), (far + 1, 0), (far + 2, 1), (far * far, 1)] {
        assert!(gives(&solved, &[n.into()], &truth.into()), "{n}");
    }
}

#[test]
fn conjecture_1_is_proved_without_a_formula() {
    let amalgamation = game("amalgamation");
    let (text, _) = amalgamation.text().split_once("# The exact value").unwrap();
    let file = parse(text);
    let unaided = prove_as_claimed(&file, &file.rules().claims, &Settings::default()).unwrap();
    assert!(matches!(unaided.verdicts[..], [Verdict::Undecided { .. }]), "{unaided:?}");
    let report = proved(&file);
    assert!(report.discovered && matches!(report.verdicts[..], [Verdict::Proved(_)]), "{report:?}");
}

#[test]
fn a_discovered_solution_refutes_beyond_the_tables() {
    let file = parse(&format!("{TWO_PILES}claim grundy < 2 ** 70\nclaim grundy <= x + y"));
    let report = proved(&file);
    let [Verdict::Refuted(found), Verdict::Proved(_)] = &report.verdicts[..] else {
        panic!("{report:?}")
    };
    let nim_sum = &found.position[0] ^ &found.position[1];
    assert!(report.discovered && nim_sum >= Int::ONE << 70);
    assert_eq!(found.grundy, Some(nim_sum));
}

#[test]
fn a_wrong_solution_in_the_file_spoils_nothing() {
    // The first is refuted by a table, the second only by the automata.
    for wrong in ["n % 4", "(if n == 100003 then 0 else n % 3)"] {
        let file = parse(&format!("{ONE_OR_TWO}claim grundy == {wrong}\nclaim grundy <= 2"));
        let report = proved(&file);
        let [Verdict::Refuted(found), Verdict::Proved(_)] = &report.verdicts[..] else {
            panic!("{report:?}")
        };
        assert!(report.discovered);
        assert_eq!(found.grundy, Some(true_value(&file, &found.position)));
    }
}

/// Discovery cannot find the values of Wythoff's game, and would use up the time in trying.
#[test]
fn a_finite_game_is_gone_through_before_discovery() {
    let text = format!("{TWO_PILES}{DIAGONAL}legal x <= 560 and y <= 560\nclaim grundy <= x + y");
    let file = parse(&text);
    let budget = Budget::new(1 << 30, Some(Duration::from_secs(10)));
    let report = prove(&file, &file.rules().claims, &Settings { budget, ..Settings::default() });
    assert_eq!(proof(&report.unwrap()), Some(Proof::Exhaustion));
}
