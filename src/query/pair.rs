//! `check` and `prove` of two games.

use serde_json::{Value, json};

use super::Query;
use crate::report::method::{self, noun, statement};
use crate::report::{Report, json};
use crate::words::{self, BAD, DOUBTFUL, GOOD, STRONG, counted, grouped, paint};
use crate::{Aspect, Divergence, Game, Options, Outcome, Result};

pub fn check(query: &Query, [game, other]: [&Game; 2], options: &Options) -> Result<Report> {
    let aspect = aspect(query);
    let check = game.check_against(other, aspect, &query.bounds()?, options)?;
    let mut fields = fields(other, aspect, check.divergence());
    fields["status"] = check.status().to_string().into();
    fields["positions"] = json::count(check.compared());
    fields["vacuous"] = (check.compared() == 0).into();
    fields["left_out"] = json::count(check.left_out());
    fields["differences"] = json::count(check.differences());

    let mut lines = heading(game, other);
    let within = words::within(check.range());
    lines.push(format!("{} {within}", counted(check.compared(), "position")));
    if let left_out @ 1.. = check.left_out() {
        lines.push(format!("{} more that the second game does not have", grouped(left_out)));
    }
    lines.push(String::new());
    if let Some(found) = check.divergence() {
        let count = counted(check.differences(), "position");
        lines.push(format!("The {} {} at {count}.", noun(aspect), paint(BAD, "differ")));
        lines.push(format!("The first is {}", explain(found)));
    } else if check.compared() == 0 {
        lines.push("The games share no position of this range, so they agree vacuously.".into());
    } else {
        lines.push(format!("The {} {} on this range.", noun(aspect), paint(GOOD, "agree")));
    }
    Ok(Report::new(game, Some(check.range()), fields, lines).with_status(check.status()))
}

pub fn prove(query: &Query, [game, other]: [&Game; 2], options: &Options) -> Result<Report> {
    let aspect = aspect(query);
    let proof = game.prove_against(other, aspect, options)?;
    let mut fields = fields(other, aspect, proof.divergence());
    fields["status"] = proof.status().to_string().into();
    fields["method"] = json!(proof.certificate().map(|proof| proof.method().to_string()));
    fields["positions"] = json!(proof.positions().map(json::count));
    fields["trusted_engine"] = json!(proof.trusted_engine());
    fields["vacuous"] = (proof.positions() == Some(0)).into();
    fields["reason"] = json!(proof.reason().map(ToString::to_string));
    fields["checked"] = json!(proof.checked().map(json::reach));

    let mut lines = heading(game, other);
    lines.push(String::new());
    if let Some(certificate) = proof.certificate() {
        lines.extend(method::agreement(aspect, proof.positions()));
        lines.extend(method::describe(certificate, proof.positions()));
        lines.extend(method::trust(proof.trusted_engine()));
    } else if let Some(found) = proof.divergence() {
        lines.push(format!("{}  {}", paint(BAD, "refuted"), statement(aspect)));
        lines.push(format!("         at {}", explain(found)));
    } else {
        lines.push(format!("{}  {}", paint(DOUBTFUL, "undecided"), statement(aspect)));
        let reason = proof.reason().into_iter().flat_map(|why| why.lines(options.front_end));
        let details = reason.chain(proof.checked().map(method::checked));
        lines.extend(details.map(|detail| format!("           {detail}")));
    }
    let report = Report::new(game, None, fields, lines).with_status(proof.status());
    Ok(report.with_certificate(proof.certificate()))
}

fn aspect(query: &Query) -> Aspect {
    if query.outcomes { Aspect::Outcomes } else { Aspect::Values }
}

fn heading(game: &Game, other: &Game) -> Vec<String> {
    vec![paint(STRONG, game), format!("against {}", paint(STRONG, other))]
}

fn explain(found: &Divergence) -> String {
    let side = |k: usize| match (found.values()[k], found.outcomes()[k]) {
        (Some(value), _) => format!("has value {value}"),
        (None, Outcome::P) => "is a P-position".to_owned(),
        (None, _) => "is an N-position".to_owned(),
    };
    let (position, first, second) = (paint(STRONG, found.position()), side(0), side(1));
    format!("{position}, which {first} in the first game and {second} in the second.")
}

fn fields(other: &Game, aspect: Aspect, found: Option<&Divergence>) -> Value {
    json!({
        "against": { "coordinates": other.coordinates(), "parameters": json::parameters(other) },
        "compares": noun(aspect),
        "counterexample": found.map(|found| json::position(found.position())),
        "grundy": found.map(|found| found.values().map(|value| value.map(json::integer))),
        "outcomes": found.map(|found| found.outcomes().map(|outcome| outcome.to_string())),
    })
}
