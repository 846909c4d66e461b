//! Options, misère values and remoteness in expressions.

use grundy_base::{Budget, Int};
use grundy_language::{Evaluator, Quantity, RuleFile};

use crate::{assert_error, file, ints, refusal};

const NIM: &str = "position x, y\nunordered x, y\nmove x -> u for u < x\nmove x -> 0 if x > 0\n";
const SPLIT: &str =
    "position n\nmove n -> a plus n - a for 1 <= a < n\nmove n -> plus([]) if n == 4";

/// The oracle writes down what it is asked: the quantity, and then the coordinates, as digits.
fn evaluate(file: &RuleFile, text: &str, position: &[i64]) -> i64 {
    let mut oracle = |quantity: Quantity, parts: &[Int]| {
        Ok(parts.iter().fold(Int::from(quantity as u8 + 1), |digits, next| digits * 10 + next))
    };
    let (position, budget) = (ints(position), Budget::default());
    let mut evaluator = Evaluator::new(&position, &budget).with_play(file.rules(), &mut oracle);
    evaluator.number(&file.number("--by", text).unwrap()).unwrap().try_into().unwrap()
}

#[test]
fn each_option_is_bound_once_in_order() {
    for (text, value) in [
        ("len(options)", 4),
        ("[10 * o[0] + o[1] for o in options][1]", 3),
        ("[grundy(o) for o in options][2]", 111),
        ("max(remoteness(o) for o in options if sum(o) < 3)", 311),
        ("count(o[0] < p[0] for o in options, p in options)", 4),
        ("misere_grundy", 213),
        ("misere_grundy(5, 2)", 225),
        ("(3, 0) in options", 1),
        ("(x, y - 1) in options and [1, 1] in options", 1),
        ("(x, y) not in options", 1),
        ("(x - 2, y) in options", 0),
    ] {
        assert_eq!(evaluate(&file(NIM), text, &[1, 3]), value, "{text}");
    }
    assert_eq!(evaluate(&file(&format!("{NIM}misere")), "misere_grundy", &[1, 3]), 113);
}

#[test]
fn an_option_of_a_game_that_splits_is_a_sum() {
    for (text, value) in [
        ("len(options)", 3),
        ("[grundy(o) for o in options][0]", 1),
        ("[remoteness(o) for o in options][1]", 313),
        ("sum(len(o) for o in options)", 4),
        ("(3, 1) in options and 3 not in options", 1),
    ] {
        assert_eq!(evaluate(&file(SPLIT), text, &[4]), value, "{text}");
    }
    // A claim may stand above the move that splits.
    file(
        "position n\nclaim all(N(o) or len(o) == 2 for o in options)\nmove n -> 0 plus 0 if n > 0",
    );
}

#[test]
fn a_file_may_use_the_names_for_its_own_ends() {
    let own = "param options = {1, 2}\nposition remoteness\ndef misere_grundy(a) = a + 1\n\
               move remoteness -> remoteness - s for s in options";
    let text = "misere_grundy(remoteness) + len(options) + (2 in options)";
    assert_eq!(evaluate(&file(own), text, &[5]), 9);
}

#[test]
fn misuse_is_refused() {
    for (line, underlined, words) in [
        ("legal len(options) > 0", "options", "only a claim"),
        ("move x -> remoteness", "remoteness", "only a claim"),
        ("def g = misere_grundy\nlegal g > 0", "g", "only a claim"),
        ("claim max(options) > 0", "options", "for o in options"),
        ("claim x in options", "x", "2 coordinates, not 1"),
        ("claim remoteness(x) > 0", "remoteness(x)", "2 coordinates, not 1"),
        ("claim (x, y) in {1}", "(x, y)", "expected a number"),
    ] {
        assert_error(&refusal(&format!("{NIM}{line}")), underlined, words);
    }
}
