//! What a search does, or fails to do, cannot make the kernel accept something false.

use grundy_automata::{Base, Numeration, Order};
use grundy_base::Budget;
use grundy_kernel::{Given, Measure, Pair, Proof, Question, Reading, Step, Topic, Verifier};
use grundy_language::{Offer, Quantity, RuleFile};
use grundy_prover::{Validity, verify, verify_agreement};
use grundy_tables::Settings;

use crate::support::{game, parse, report};

const BINARY: Numeration = Numeration { base: Base::Radix(2), order: Order::LeastFirst };
const NIM: &str = "position x, y\nunordered x, y\nmove x -> u for u < x\n";

fn formula(file: &RuleFile, text: &str, reading: Reading) -> Step {
    let said = file.number("", text).unwrap();
    Step::Solution(
        Quantity::Grundy,
        Given::Formula(Offer { part: None, said, is_outcome: false }, reading),
    )
}

fn ending<'a>(file: &'a RuleFile, budget: &'a Budget) -> Verifier<'a> {
    let mut verifier = Verifier::new(file, BINARY, budget).unwrap();
    let measure = Measure::parse(file, vec!["x + y".to_owned()]).unwrap();
    verifier.require(&Step::Termination(measure)).unwrap();
    verifier
}

#[test]
fn a_solution_counts_only_once_it_is_accepted() {
    let (file, budget) = (parse(&format!("{NIM}claim grundy == x + y")), Budget::default());
    let (claim, mut verifier) = (&file.rules().claims[0], ending(&file, &budget));
    let (step, wrong) = (Step::Claim(claim.clone()), formula(&file, "x + y", Reading::AsWritten));
    assert!(verifier.attempt(&wrong).unwrap().is_some());
    assert!(verifier.attempt(&step).is_err());
    // A search may state what it likes in the verifier's theory.
    verifier.theory().obligations(&wrong).unwrap();
    assert!(verifier.attempt(&step).is_err());
    assert_eq!(*verifier.proved().proof(), Proof::Arithmetic);

    verifier.require(&formula(&file, "x xor y", Reading::AsWritten)).unwrap();
    assert!(verifier.attempt(&wrong).unwrap().is_some());
    assert!(verifier.attempt(&step).unwrap().is_some());
    assert!(!verifier.proved().covers(claim));
}

#[test]
#[should_panic = "the theory is its own"]
fn the_theory_of_another_game_cannot_be_slipped_in() {
    let (file, other, budget) =
        (parse("position x\nmove x -> x + 1"), parse("position x"), Budget::default());
    let mut verifier = Verifier::new(&file, BINARY, &budget).unwrap();
    *verifier.theory() = grundy_kernel::Theory::new(other.rules(), BINARY, &budget);
    let _ = verifier.attempt(&Step::Moves);
}

#[test]
#[should_panic = "play is shown to end first"]
fn no_solution_is_accepted_without_a_measure() {
    let (file, budget) = (parse("position x\nmove x -> x + 1"), Budget::default());
    let mut verifier = Verifier::new(&file, BINARY, &budget).unwrap();
    let _ = verifier.attempt(&formula(&file, "x % 2", Reading::AsWritten));
}

#[test]
fn a_formula_for_the_ascending_form_has_to_be_read_sorted() {
    let (file, budget) = (parse(NIM), Budget::default());
    let (mut verifier, lopsided) = (ending(&file, &budget), "if x <= y then x xor y else 0");
    let failure = verifier.attempt(&formula(&file, lopsided, Reading::AsWritten)).unwrap();
    assert_eq!(failure.unwrap().broken.topic, Topic::Symmetry);
    verifier.require(&formula(&file, lopsided, Reading::Sorted)).unwrap();
    assert!(verifier.attempt(&formula(&file, "y - x", Reading::Sorted)).unwrap().is_some());
}

#[test]
fn a_legal_for_the_ascending_form_is_read_sorted() {
    let file = parse(&format!("{NIM}legal x >= 1\nclaim grundy == (x - 1) xor (y - 1)"));
    let budget = Budget::default();
    let mut verifier = Verifier::new(&file, BINARY, &budget).unwrap();
    let failure = verifier.attempt(&Step::Positions(Reading::AsWritten)).unwrap();
    assert_eq!(failure.unwrap().broken.name, "position_is_symmetric");
    assert!(report(&file).proved().is_some());
}

#[test]
fn a_finite_game_names_the_engine_only_beyond_the_reference_search() {
    let (hexad, settings) = (game("hexad"), Settings::default());
    // The reference search has a limit of time, which `steiner` may pass on a busy machine.
    let Validity::Valid(proved) =
        verify(&hexad, &hexad.rules().claims[..2], &Proof::Exhaustion, &settings)
    else {
        panic!("hexad is not valid")
    };
    assert_eq!((proved.positions(), proved.engine()), (Some(905), None));

    for (bound, has_engine) in [(5, false), (1500, true)] {
        let rules = format!("{NIM}legal y <= {bound}\n");
        let file = parse(&format!("{rules}claim grundy * grundy == (x xor y) ** 2"));
        assert_eq!(report(&file).proved().unwrap().engine().is_some(), has_engine);
        let twin = parse(&format!("{rules}claim P iff x == y and y != {bound}"));
        let validity = verify(&twin, &twin.rules().claims, &Proof::Exhaustion, &settings);
        let place = format!("fails at ({bound}, {bound})");
        assert!(matches!(validity, Validity::Invalid(why) if why.message().contains(&place)));
    }
}

#[test]
fn the_reference_search_compares_every_arrangement() {
    let (finite, settings) = (parse(&format!("{NIM}legal y <= 5")), Settings::default());
    let ordered = "position a, b\nmove a -> u for u < a\nmove b -> u for u < b\n";
    let lopsided = parse(&format!("{ordered}move a, b -> 0, 1 if a == 3 and b == 2"));
    for (other, agree) in [(parse(ordered), true), (lopsided, false)] {
        for files in [[&finite, &other], [&other, &finite]] {
            let pair = Pair { files, outcomes: false };
            let searched = Question::Agreement(pair).by_search(&settings.budget).unwrap();
            assert_eq!(searched.map(|proved| proved.positions()), agree.then_some(Some(21)));
            let validity = verify_agreement(pair, [&Proof::Exhaustion; 2], &settings);
            assert_eq!(matches!(validity, Validity::Invalid(_)), !agree, "{validity:?}");
        }
    }
}
