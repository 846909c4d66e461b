use serde_json::json;

use super::check::{explain_sides, sides};
use super::{Query, pair};
use crate::report::{self, Report, json, method};
use crate::wording::FrontEnd;
use crate::words::{self, STRONG, grouped, paint};
use crate::{Finding, Game, Options, Proof, ProofStatus, Refutation, Result};

pub fn answer(query: &Query, game: &Game, options: &Options) -> Result<Report> {
    if let Some(other) = &query.against {
        return pair::prove(query, [game, &other.parse(options)?], options);
    }
    let proof = &game.prove(&query.claims(), options)?;
    let report = Report::new(game, None, fields(proof), describe(game, proof, options.front_end));
    Ok(report.with_status(proof.status()).with_certificate(proof.certificate()))
}

fn fields(proof: &Proof) -> serde_json::Value {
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
    fields["trusted_engine"] = json!(proof.trusted_engine());
    fields["discovered"] = proof.is_discovered().into();
    fields
}

fn describe(game: &Game, proof: &Proof, front_end: FrontEnd) -> Vec<String> {
    let mut lines = vec![paint(STRONG, game), String::new()];
    lines.extend(report::verdicts(proof.findings().iter().map(|finding| {
        let assumed = words::assumptions(finding.assumes(), finding.is_vacuous());
        let details = [assumed, details(finding, front_end)].concat();
        (finding.status(), finding.name(), finding.condition().to_owned(), details)
    })));
    lines.extend([String::new(), summary(proof)]);
    if let Some(certificate) = proof.certificate() {
        lines.extend(method::describe(certificate, proof.positions()));
    }
    lines.extend(method::trust(proof.trusted_engine()));
    if proof.is_discovered() {
        lines.push("The solution was discovered from the rules: no claim gave it.".to_owned());
    }
    lines
}

fn details(finding: &Finding, front_end: FrontEnd) -> Vec<String> {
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
    let mut lines = reason.lines(front_end);
    lines.push(finding.checked().map_or("no range was checked instead".into(), method::checked));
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
