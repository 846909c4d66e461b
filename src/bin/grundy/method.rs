//! How something was proved, for `prove` and `verify`.

use grundy::Certificate;
use serde_json::{Value, json};

use crate::json;
use crate::report::{counted, grouped};

pub fn fields(certificate: Option<&Certificate>, positions: Option<u64>) -> Value {
    let solution = certificate.and_then(Certificate::solution);
    json!({
        "method": certificate.map(|certificate| certificate.method().to_string()),
        "positions": positions.map(json::count),
        "solved": solution.map(|s| if s.gives_values() { "grundy" } else { "outcome" }),
        "measure": solution.map(|s| s.measure()),
        "states": solution.map(|s| s.states()),
        "base": solution.map(|s| s.radix().map_or(json!("fibonacci"), Value::from)),
    })
}

/// `positions` is there for a proof by exhaustion.
pub fn describe(certificate: &Certificate, positions: Option<u64>) -> Vec<String> {
    let Some(solution) = certificate.solution() else {
        return vec![match positions {
            Some(1) => "The proof is by exhaustion of the game's only position.".to_owned(),
            Some(all) => {
                format!("The proof is by exhaustion of all {} positions of the game.", grouped(all))
            }
            None => "The proof is by arithmetic alone: it says nothing of values.".to_owned(),
        }];
    };
    let solved = match (solution.gives_values(), certificate.game().is_misere()) {
        (true, false) => "the Grundy values",
        (true, true) => "the misère Grundy values",
        (false, _) => "the P-positions",
    };
    let base =
        solution.radix().map_or("Fibonacci numeration".to_owned(), |radix| format!("base {radix}"));
    let measure = match solution.measure() {
        [only] => only.clone(),
        tuple => format!("({}), in lexicographic order", tuple.join(", ")),
    };
    vec![
        "The proof is by a solution that meets the four conditions:".to_owned(),
        format!(
            "  an automaton of {} in {base} gives {solved}",
            counted(solution.states(), "state")
        ),
        format!("  every move lowers the measure {measure}"),
    ]
}
