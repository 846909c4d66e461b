//! Expressions that speak of other positions, and those that stand alone.

use grundy_base::{Budget, Int};
use grundy_language::Evaluator;

use crate::{assert_error, file, ints};

#[test]
fn claims_speak_of_other_positions() {
    let file = file("position x, y\nunordered x, y\nlegal y < 9\ndef lost(a) = P(a, 0)");
    let number = |text: &str| {
        let (position, budget) = (ints(&[1, 2]), Budget::default());
        let mut oracle = |at: &[Int]| Ok(&at[0] * 10 + &at[1]);
        let mut evaluator =
            Evaluator::new(&position, &budget).with_values(file.rules(), &mut oracle);
        evaluator.number(&file.number("--by", text).unwrap())
    };
    let cases = [("grundy", 12), ("P", 0), ("N", 1), ("grundy(5, x)", 15), ("N([y, x])", 1)];
    for (text, wanted) in cases.into_iter().chain([("lost(0)", 1)]) {
        assert_eq!(number(text).unwrap(), Int::from(wanted), "{text}");
    }
    assert_error(&number("P(9, x)").unwrap_err(), "P(9, x)", "(1, 9) is no position");
}

#[test]
fn an_expression_of_the_command_line_has_its_own_source() {
    let error = file("position x").condition("--claim", "x + 1").unwrap_err();
    assert_error(&error, "x + 1", "expected a condition");
    assert_eq!(error.span().unwrap().source.name, "--claim");
}
