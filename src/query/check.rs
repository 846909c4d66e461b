use serde_json::json;

use super::{Query, pair};
use crate::report::{self, Report, json};
use crate::words::{self, STRONG, counted, grouped, one_line, paint};
use crate::{Check, Counterexample, Game, Options, Result, Side, Status, Verdict};

pub fn answer(query: &Query, game: &Game, options: &Options) -> Result<Report> {
    if let Some(other) = &query.against {
        return pair::check(query, [game, &other.parse(options)?], options);
    }
    let check = &game.check(&query.claims(), &query.bounds()?, options)?;
    let report = Report::new(game, Some(check.range()), fields(check), describe(game, check));
    let unsettled = check.stopped_by().filter(|_| check.status() != Status::Fails).cloned();
    Ok(Report { warnings: warnings(check), unsettled, ..report.with_status(check.status()) })
}

fn warnings(check: &Check) -> Vec<String> {
    if let Some(limit) = check.stopped_by() {
        return vec![format!("the check did not finish: {limit}")];
    } else if check.positions() == 0 {
        return vec!["the range has no positions, so every claim holds vacuously".to_owned()];
    }
    let vacuous = check.verdicts().iter().filter(|v| v.premise_met() == Some(0)).map(Verdict::name);
    vacuous
        .map(|name| format!("no position met the premise of `{name}`: it holds vacuously"))
        .collect()
}

fn fields(check: &Check) -> serde_json::Value {
    let claim = |verdict: &Verdict| {
        let found = verdict.counterexample();
        json!({
            "name": verdict.name(),
            "condition": verdict.condition(),
            "status": verdict.status().to_string(),
            "counterexample": found.map(|found| json::position(found.position())),
            "grundy": found.map(|found| json::integer(found.grundy())),
            "misere_grundy": found.and_then(Counterexample::misere_grundy),
            "remoteness": found.and_then(Counterexample::remoteness),
            "sides": sides(found.and_then(Counterexample::comparison)),
            "assumes": verdict.assumes(),
            "vacuous": verdict.is_vacuous(),
            "premise_met": verdict.premise_met().map(json::count),
        })
    };
    json!({
        "complete": check.stopped_by().is_none(),
        "positions": json::count(check.positions()),
        "arrangements": json::integer(check.arrangements()),
        "claims": check.verdicts().iter().map(claim).collect::<Vec<_>>(),
    })
}

pub fn sides(comparison: Option<(&str, &[Side; 2])>) -> serde_json::Value {
    let side = |s: &Side| json!({ "text": s.text(), "value": json::integer(s.value()) });
    json!(comparison.map(|(_, sides)| sides.each_ref().map(side)))
}

fn describe(game: &Game, check: &Check) -> Vec<String> {
    let is_complete = check.stopped_by().is_none();
    let mut scope = counted(check.positions(), "position");
    if !is_complete {
        scope = "Only some of the positions".to_owned();
    } else if *check.arrangements() != check.positions().into() {
        scope += &format!(" ({})", counted(check.arrangements(), "arrangement"));
    }
    let within = words::within(check.range());
    let mut lines = vec![paint(STRONG, game), format!("{scope} {within}"), String::new()];

    lines.extend(report::verdicts(check.verdicts().iter().map(|verdict| {
        let mut details = words::assumptions(verdict.assumes(), false);
        details.extend(
            verdict.counterexample().into_iter().flat_map(|c| explain(c, verdict, is_complete)),
        );
        details.extend(verdict.premise_met().map(|met| {
            let vacuous = if met == 0 { ", so it holds vacuously" } else { "" };
            format!("{} met the premise{vacuous}", counted(met, "position"))
        }));
        (verdict.status(), verdict.name(), one_line(verdict.condition()), details)
    })));
    lines.extend([String::new(), summary(check)]);
    lines
}

fn explain(found: &Counterexample, verdict: &Verdict, is_first: bool) -> Vec<String> {
    let at = if is_first { "first at" } else { "at" };
    let position = paint(STRONG, found.position());
    let mut facts = vec![format!("value {}", found.grundy())];
    facts.extend(found.misere_grundy().map(|value| format!("misère value {value}")));
    facts.extend(found.remoteness().map(|moves| format!("remoteness {moves}")));
    let mut lines = vec![format!("{at} {position}, which has {}", facts.join(" and "))];
    lines.extend(explain_sides(found.comparison(), verdict.condition()));
    lines
}

/// What both sides of the comparison to blame are worth.
pub fn explain_sides(comparison: Option<(&str, &[Side; 2])>, claim: &str) -> Vec<String> {
    let mut lines = Vec::new();
    let Some((text, sides)) = comparison else { return lines };
    if one_line(text) != one_line(claim) {
        lines.push(format!("in the part {}:", one_line(text)));
    }
    for side in sides {
        let (text, value) = (one_line(side.text()), side.value());
        if side.is_condition() {
            lines.push(format!("  {text} is {}", *value != 0.into()));
        } else if text != value.to_string() {
            lines.push(format!("  {text} is {value}"));
        }
    }
    lines
}

fn summary(check: &Check) -> String {
    if check.stopped_by().is_some() {
        return "The check stopped at a limit, so there may be earlier counterexamples.".to_owned();
    }
    let all = check.verdicts().len();
    let held = check.verdicts().iter().filter(|v| v.status() == Status::Holds).count();
    let vacuous = check.verdicts().iter().filter(|verdict| verdict.is_vacuous()).count();
    let place = if check.range().is_exhaustive() {
        "at every position of the game".to_owned()
    } else {
        format!("for {}", check.range())
    };
    let place = place + &words::how_many_vacuously(vacuous, held);
    match (held, all) {
        (0, 1) => "The claim fails.".to_owned(),
        (0, _) => "No claim holds.".to_owned(),
        (1, 1) => format!("The claim holds {place}."),
        (2, 2) => format!("Both claims hold {place}."),
        (1, _) => format!("Only 1 of {} claims holds {place}.", grouped(all)),
        _ if held == all => format!("All {} claims hold {place}.", grouped(all)),
        _ => format!("Only {} of {} claims hold {place}.", grouped(held), grouped(all)),
    }
}
