use serde_json::json;

use super::Query;
use crate::family::theorem;
use crate::report::argument::describe_all;
use crate::report::{Report, json, method};
use crate::wording::FrontEnd;
use crate::words::{self, DOUBTFUL, GOOD, STRONG, counted, grouped, paint};
use crate::{Aspect, Attempt, AttemptEnd, Discovery, Game, Member, Options, Result};

/// The text shows so many attempts on each subject, and so many tables of each attempt.
const ATTEMPTS_SHOWN: usize = 3;
const TABLES_SHOWN: usize = 5;

pub fn answer(query: &Query, game: &Game, options: &Options) -> Result<Report> {
    let aspect = if query.outcomes { Aspect::Outcomes } else { Aspect::Values };
    let found = &game.discover_for_all(&query.for_all(), aspect, options)?;
    let report = Report::new(game, None, fields(found), describe(game, found, options.front_end));
    Ok(report.with_status(found.status()).with_certificate(found.certificate()))
}

fn fields(discovery: &Discovery) -> serde_json::Value {
    let attempt = |attempt: &Attempt| {
        let table = |(digits, states): &(u32, usize)| json!({ "digits": digits, "states": states });
        json!({
            "subject": attempt.subject(),
            "base": crate::certificate::base_json(attempt.base()),
            "order": if attempt.is_most_first() { "most-first" } else { "least-first" },
            "growth": attempt.growth().iter().map(table).collect::<Vec<_>>(),
            "repairs": attempt.repairs(),
            "end": attempt.end().to_string(),
        })
    };
    let member = |(member, own): &(Member, Discovery)| {
        let mut fields = solution_fields(own);
        fields["parameters"] = json::member(member);
        fields
    };
    let mut fields = solution_fields(discovery);
    fields["for_all"] = json!(discovery.for_all());
    fields["conjecture"] = json!(discovery.conjecture());
    fields["members"] = discovery.members().iter().map(member).collect();
    fields["reason"] = json!(discovery.reason().map(ToString::to_string));
    fields["attempts"] = discovery.attempts().iter().map(attempt).collect();
    fields["reach"] = json!(discovery.reach().map(json::reach));
    fields
}

fn solution_fields(discovery: &Discovery) -> serde_json::Value {
    let solved = |aspect| if aspect == Aspect::Outcomes { "outcome" } else { "grundy" };
    let mut fields = method::solution_fields(discovery.solution());
    fields["solved"] = json!(discovery.solved().map(solved));
    fields["status"] = discovery.status().to_string().into();
    fields["formula"] = json!(discovery.formula());
    fields["assumes"] = json!(assumes(discovery));
    fields["outcome_formula"] = json!(discovery.outcome_formula());
    fields["outcome_assumes"] = json!(discovery.outcome_assumes());
    fields["description"] = json!(discovery.description());
    fields
}

/// The order of unordered coordinates that the formula is read in.
fn assumes(discovery: &Discovery) -> Option<String> {
    let certificate = discovery.certificate()?;
    certificate.assumes(certificate.claims().next()?.0)
}

fn describe(game: &Game, discovery: &Discovery, front_end: FrontEnd) -> Vec<String> {
    let heading = game.heading_for([discovery.family.as_ref()].into_iter());
    let mut lines = vec![paint(STRONG, heading), String::new()];
    let reason = discovery.reason().map(|reason| reason.lines(front_end)).unwrap_or_default();
    let conjecture = discovery.conjecture().into_iter().flat_map(|claim| {
        [
            theorem(discovery.for_all(), claim),
            "this holds on small tables, but is not proved:".into(),
        ]
    });
    let reason = Vec::from_iter(conjecture.chain(reason));
    let Some(certificate) = discovery.certificate() else {
        lines.extend(labelled(&paint(DOUBTFUL, "undecided"), "undecided".len(), reason));
        lines.extend(attempts(discovery, front_end));
        lines.extend(members(discovery.members()));
        let end = match discovery.for_all() {
            Some(_) => "Nothing is proved for the whole family.",
            None => "No solution was found, and nothing is proved.",
        };
        lines.extend([String::new(), end.to_owned()]);
        return lines;
    };

    lines.extend(labelled(&paint(GOOD, "proved"), "proved".len(), solution(discovery)));
    lines.push(String::new());
    if discovery.for_all().is_some() {
        lines.push("This is true at every position, with the parameters as stated.".to_owned());
        lines.extend(describe_all(certificate, &discovery.proofs));
    } else {
        lines.push("This is true at every position.".to_owned());
        lines.extend(method::describe(certificate, None));
    }
    if discovery.formula().is_none() {
        let subject = if discovery.outcome_formula().is_some() { " for the values" } else { "" };
        lines.extend([String::new(), format!("No short formula was found{subject}.")]);
        lines.push(front_end.how_to_draw(None));
    }
    if !reason.is_empty() {
        lines.extend([String::new(), "Only the P-positions are solved, not the values:".into()]);
        lines.extend(reason.iter().map(|line| format!("  {line}")));
    }
    lines
}

/// What is proved, as a formula or in words.
fn solution(discovery: &Discovery) -> Vec<String> {
    let Some(certificate) = discovery.certificate() else { return Vec::new() };
    let mut lines = Vec::new();
    if let Some((_, claim)) = certificate.claims().next() {
        lines.push(paint(STRONG, theorem(discovery.for_all(), claim)));
        lines.extend(assumes(discovery).map(|order| format!("with {order}")));
        lines.extend(discovery.description().map(str::to_owned));
    } else {
        let description = discovery.description().unwrap_or("given by an automaton");
        lines.push(format!("{}: {}", method::solved(certificate), paint(STRONG, description)));
    }
    if let Some(condition) = discovery.outcome_formula() {
        lines.push(paint(STRONG, format!("P iff {condition}")));
        lines.extend(discovery.outcome_assumes().map(|order| format!("with {order}")));
    }
    lines
}

fn members(members: &[(Member, Discovery)]) -> Vec<String> {
    let mut lines = Vec::new();
    if !members.is_empty() {
        lines.extend([String::new(), "What is proved for the first members:".to_owned()]);
    }
    let width = words::width(members.iter().map(|(member, _)| member.to_string()));
    for (member, own) in members {
        let mut found = solution(own);
        found.extend(found.is_empty().then(|| "nothing, in the time that it had".to_owned()));
        lines.extend(labelled(&format!("  {member:width$}"), width + 2, found));
    }
    lines
}

/// Lines in a column beside a label that is `width` wide on the screen.
fn labelled(label: &str, width: usize, lines: Vec<String>) -> Vec<String> {
    let margin = |place| if place == 0 { label.to_owned() } else { " ".repeat(width) };
    lines.iter().enumerate().map(|(place, line)| format!("{}  {line}", margin(place))).collect()
}

/// The attempts by subject, and of each subject those that came nearest.
fn attempts(discovery: &Discovery, front_end: FrontEnd) -> Vec<String> {
    let mut subjects: Vec<Vec<&Attempt>> = Vec::new();
    for attempt in discovery.attempts() {
        match subjects.iter_mut().find(|same| same[0].subject() == attempt.subject()) {
            Some(same) => same.push(attempt),
            None => subjects.push(vec![attempt]),
        }
    }
    let mut lines = Vec::new();
    if !subjects.is_empty() {
        lines.push(String::new());
        lines.push("States of the automata that fit tables of more and more digits:".to_owned());
    }
    let width = words::width(discovery.attempts().iter().map(numeration));
    for same in &mut subjects {
        same.sort_by_key(|attempt| remoteness(attempt));
        let (shown, others) = same.split_at(same.len().min(ATTEMPTS_SHOWN));
        lines.push(format!("  {}", same[0].subject()));
        lines.extend(shown.iter().map(|a| format!("    {:width$}  {}", numeration(a), growth(a))));
        if !others.is_empty() {
            lines.push(format!("    and {}", counted(others.len(), "other attempt")));
        }
    }
    if subjects.iter().any(|same| same.len() > ATTEMPTS_SHOWN) {
        lines.extend(front_end.all_fields().map(|fields| format!("{fields} lists every attempt.")));
    }
    if let Some((range, positions)) = discovery.reach() {
        lines.extend(lines.is_empty().then(String::new));
        lines.push(format!("The tables reached {range} ({}).", counted(positions, "position")));
    }
    lines
}

/// A guess that reached the prover goes first, and then the slowest growth in the last step.
fn remoteness(attempt: &Attempt) -> (bool, bool, usize) {
    let percent = match attempt.growth() {
        [.., (_, before), (_, last)] => 100 * last / before.max(&1),
        _ => usize::MAX,
    };
    (attempt.end() != AttemptEnd::Unproved, attempt.end() == AttemptEnd::TooManyStates, percent)
}

fn numeration(attempt: &Attempt) -> String {
    let base = attempt.base().short_name();
    format!("{base}, {} digit first", if attempt.is_most_first() { "high" } else { "low" })
}

/// `12, 31, 80 at 4 to 6 digits: growing`.
fn growth(attempt: &Attempt) -> String {
    let tables = &attempt.growth()[attempt.growth().len().saturating_sub(TABLES_SHOWN)..];
    let mut states: Vec<String> = tables.iter().map(|(_, states)| grouped(states)).collect();
    if let Some(last) = states.last_mut().filter(|_| attempt.end() == AttemptEnd::TooManyStates) {
        last.insert_str(0, "≥ ");
    }
    let states = states.join(", ");
    let figures = match tables {
        [] => String::new(),
        [(digits, _)] => format!("{states} at {}: ", counted(digits, "digit")),
        [(first, _), .., (last, _)] => format!("{states} at {first} to {last} digits: "),
    };
    let repairs = match attempt.repairs() {
        0 => String::new(),
        repairs => format!(" after {}", counted(repairs, "repair")),
    };
    format!("{figures}{}{repairs}", attempt.end())
}
