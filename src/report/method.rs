//! How something was proved, for `prove`, `discover` and `verify`.

use serde_json::{Value, json};

use super::json;
use crate::certificate::base_json;
use crate::words::{DOUBTFUL, GOOD, counted, grouped, paint};
use crate::{Aspect, Certificate, Method, Range, Solution};

pub fn fields(certificate: Option<&Certificate>, positions: Option<u64>) -> Value {
    let mut fields = solution_fields(certificate.and_then(Certificate::solution));
    fields["method"] = json!(certificate.map(|certificate| certificate.method().to_string()));
    if let Some(further) = certificate.map(Certificate::further_solutions) {
        let described = further.map(|(name, solution)| {
            let mut fields = solution_fields(Some(solution));
            fields["quantity"] = name.into();
            fields
        });
        let described: Vec<Value> = described.collect();
        fields["further"] = described.into();
    }
    fields["positions"] = json!(positions.map(json::count));
    fields
}

pub fn solution_fields(solution: Option<Solution>) -> Value {
    json!({
        "solved": solution.map(|s| if s.gives_values() { "grundy" } else { "outcome" }),
        "measure": solution.map(|s| s.measure()),
        "states": solution.map(|s| s.states()),
        "base": solution.map(|s| base_json(s.base())),
    })
}

/// What the solution of a certificate gives.
pub fn solved(certificate: &Certificate) -> &'static str {
    let gives_values = certificate.solution().is_some_and(|solution| solution.gives_values());
    match (gives_values, certificate.game().is_misere()) {
        (true, false) => "the Grundy values",
        (true, true) => "the misère Grundy values",
        (false, _) => "the P-positions",
    }
}

/// `positions` is there for a proof by exhaustion.
pub fn describe(certificate: &Certificate, positions: Option<u64>) -> Vec<String> {
    if certificate.method() != Method::Solution {
        return vec![match positions {
            Some(all) if certificate.against().is_some() => {
                format!(
                    "The proof is by exhaustion of the {} that they share.",
                    counted(all, "position")
                )
            }
            Some(1) => "The proof is by exhaustion of the game's only position.".to_owned(),
            Some(all) => {
                format!("The proof is by exhaustion of all {} positions of the game.", grouped(all))
            }
            None => "The proof is by arithmetic alone: it says nothing of values.".to_owned(),
        }];
    }
    let mut given =
        Vec::from_iter(certificate.solution().map(|s| (solved(certificate).to_owned(), s)));
    given.extend(certificate.further_solutions().map(|(name, solution)| {
        (
            if solution.gives_values() {
                format!("`{name}`")
            } else {
                format!("the zeros of `{name}`")
            },
            solution,
        )
    }));
    if let Some((other, _)) = certificate.against() {
        given[0].0 += " of the first game";
        given
            .extend(other.solution().map(|s| (format!("{} of the second game", solved(other)), s)));
    }
    let opening = match (certificate.solution(), given.len()) {
        (Some(_), 1) => "The proof is by a solution that meets the four conditions:",
        (None, 1) => "The proof is by a solution:",
        _ => "The proof is by solutions:",
    };
    let lines =
        given.into_iter().flat_map(|(solved, solution)| describe_solution(&solved, solution));
    [opening.to_owned()].into_iter().chain(lines).collect()
}

/// Names the engine that a proof by exhaustion rests on, if it rests on one.
pub fn trust(engine: Option<&str>) -> Option<String> {
    engine.map(|engine| format!("It trusts the {engine}."))
}

fn describe_solution(solved: &str, solution: Solution) -> [String; 2] {
    let base = solution.base();
    let measure = measure(solution.measure());
    [
        format!(
            "  an automaton of {} in {base} gives {solved}",
            counted(solution.states(), "state")
        ),
        format!("  every move lowers the measure {measure}"),
    ]
}

pub(super) fn measure(components: &[String]) -> String {
    match components {
        [only] => only.clone(),
        tuple => format!("({}), in lexicographic order", tuple.join(", ")),
    }
}

/// What is known of a claim that is undecided.
pub fn checked((range, positions): (&Range, u64)) -> String {
    format!("it holds for {range} ({}), which is no proof", counted(positions, "position"))
}

/// What a proof about two games says.
pub fn statement(aspect: Aspect) -> String {
    format!("the two games have the same {} at every position that they share", noun(aspect))
}

/// The verdict on two games that are proved to agree. `shared` counts their positions, if known.
pub fn agreement(aspect: Aspect, shared: Option<u64>) -> Vec<String> {
    let mut lines = vec![format!("{}  {}", paint(GOOD, "proved"), statement(aspect))];
    if shared == Some(0) {
        lines.push(format!("        {}", paint(DOUBTFUL, "vacuously: they share no position")));
    }
    lines.push(String::new());
    lines
}

pub fn noun(aspect: Aspect) -> &'static str {
    if aspect == Aspect::Outcomes { "outcomes" } else { "values" }
}
