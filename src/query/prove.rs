use std::path::Path;

use serde_json::json;

use super::check::{explain_sides, sides};
use super::words::{self, BAD, DOUBTFUL, GOOD, STRONG, counted, grouped, paint};
use super::{Report, json, method};
use crate::{Finding, Game, Proof, ProofStatus, Refutation};

/// `written` is where the certificate was saved.
pub fn prove(game: &Game, proof: &Proof, written: Option<&Path>) -> Report {
    let report = Report::new(game, None, fields(proof, written), describe(game, proof));
    Report { exit: proof.status().into(), ..report }
}

fn fields(proof: &Proof, written: Option<&Path>) -> serde_json::Value {
    let claim = |finding: &Finding| {
        let found = finding.refutation();
        json!({
            "name": finding.name(),
            "condition": finding.condition(),
            "status": finding.status().to_string(),
            "assumes": finding.assumes(),
            "vacuous": finding.is_vacuous(),
            "counterexample": found.map(|found| json::position(found.position())),
            "grundy": found.and_then(Refutation::grundy).map(json::integer),
            "outcome": found.and_then(Refutation::outcome).map(|outcome| outcome.to_string()),
            "sides": sides(found.and_then(Refutation::comparison)),
            "reason": finding.reason().map(ToString::to_string),
            "expression": finding.reason().and_then(crate::Error::expression),
            "checked": finding.checked().map(json::reach),
        })
    };
    let mut fields = method::fields(proof.certificate(), proof.positions());
    fields["claims"] = proof.findings().iter().map(claim).collect();
    fields["discovered"] = proof.is_discovered().into();
    fields["certificate"] = json!(written.map(|path| path.display().to_string()));
    fields
}

fn describe(game: &Game, proof: &Proof) -> Vec<String> {
    let mut lines = vec![paint(STRONG, game), String::new()];
    let width = words::width(proof.findings().iter().map(Finding::name));
    let status_width = words::width(proof.findings().iter().map(|f| f.status().to_string()));
    for finding in proof.findings() {
        let style = match finding.status() {
            ProofStatus::Proved => GOOD,
            ProofStatus::Refuted => BAD,
            _ => DOUBTFUL,
        };
        let status = paint(style, format!("{:status_width$}", finding.status()));
        lines.push(format!("{status}  {:width$}  {}", finding.name(), finding.condition()));
        let details =
            [words::assumptions(finding.assumes(), finding.is_vacuous()), details(finding)];
        lines.extend(
            details.concat().iter().map(|detail| format!("{:status_width$}  {detail}", "")),
        );
    }
    lines.extend([String::new(), summary(proof)]);
    if let Some(certificate) = proof.certificate() {
        lines.extend(method::describe(certificate, proof.positions()));
    }
    if proof.is_discovered() {
        lines.push("The solution was discovered from the rules: no claim gave it.".to_owned());
    }
    lines
}

fn details(finding: &Finding) -> Vec<String> {
    if let Some(found) = finding.refutation() {
        let truth = match (found.grundy(), found.outcome()) {
            (Some(grundy), _) => format!(", which has value {grundy}"),
            (None, Some(crate::Outcome::P)) => ", which is a P-position".to_owned(),
            (None, Some(crate::Outcome::N)) => ", which is an N-position".to_owned(),
            (None, None) => String::new(),
        };
        let mut lines = vec![format!("at {}{truth}", paint(STRONG, found.position()))];
        lines.extend(explain_sides(found.comparison(), finding.condition()));
        return lines;
    }
    let Some(reason) = finding.reason() else { return Vec::new() };
    let mut lines = words::reason(reason);
    lines.push(match finding.checked() {
        Some((range, positions)) => {
            format!("it holds for {range} ({}), which is no proof", counted(positions, "position"))
        }
        None => "no range was checked instead".to_owned(),
    });
    lines
}

fn summary(proof: &Proof) -> String {
    let count = |test: fn(&&Finding) -> bool| proof.findings().iter().filter(test).count();
    let proved = count(|finding| finding.status() == ProofStatus::Proved);
    let claims = match (proved, proof.findings().len()) {
        (0, 1) => return format!("The claim is {}.", proof.status()),
        (0, _) => return "No claim is proved.".to_owned(),
        (1, 1) => "The claim is".to_owned(),
        (2, 2) => "Both claims are".to_owned(),
        (1, all) => format!("Only 1 of {} claims is", grouped(all)),
        (_, all) if proved == all => format!("All {} claims are", grouped(all)),
        (_, all) => format!("Only {} of {} claims are", grouped(proved), grouped(all)),
    };
    let vacuously = words::how_many_vacuously(count(|finding| finding.is_vacuous()), proved);
    format!("{claims} proved for every position{vacuously}.")
}
