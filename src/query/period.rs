use serde_json::json;

use super::Query;
use crate::report::{Report, json};
use crate::words::{DOUBTFUL, GOOD, STRONG, grouped, paint};
use crate::{Game, Options, PeriodProof, Periodicity, Result};

pub fn answer(query: &Query, game: &Game, options: &Options) -> Result<Report> {
    let found = &game.period_at(&query.fixed()?, query.last_heap()?, options)?;
    let report = Report::new(game, None, fields(game, found), describe(game, found));
    let warning = found.stopped_by().map(|limit| format!("the search ended early: {limit}"));
    Ok(Report { warnings: Vec::from_iter(warning), ..report.with_status(found.status()) })
}

fn fields(game: &Game, found: &Periodicity) -> serde_json::Value {
    let mut fields = json!({
        "status": found.status().to_string(),
        "period": found.period().map(json::count),
        "preperiod": found.preperiod().map(json::count),
        "saltus": found.saltus().map(json::count),
        "method": found.proof().map(|proof| proof.to_string()),
        "fails_at": found.fails_at().map(json::integer),
        "last_heap": json::count(found.last_heap()),
        "largest_value": json::count(found.largest_value()),
        "reason": found.stopped_by().map(ToString::to_string),
    });
    for (name, value) in game.fixed_on(&found.line) {
        fields["at"][name] = json!(json::count(value));
    }
    fields
}

fn describe(game: &Game, found: &Periodicity) -> Vec<String> {
    let (n, last) = (&game.coordinates()[found.line.free], grouped(found.last_heap()));
    let grundy = |heap: String| {
        let mut tuple = Vec::from_iter(found.line.fixed.iter().map(u64::to_string));
        tuple[found.line.free] = heap;
        format!("grundy({})", tuple.join(", "))
    };
    let fixed = game.fixed_on(&found.line).map(|(name, value)| format!(", {name} = {value}"));
    let last = last + &String::from_iter(fixed);
    let largest = grouped(found.largest_value());
    let largest = format!("The largest value for {n} ≤ {last} is {largest}.");
    let mut lines = vec![paint(STRONG, game), String::new()];
    let (Some(period), Some(preperiod), Some(saltus)) =
        (found.period(), found.preperiod(), found.saltus())
    else {
        let none = paint(DOUBTFUL, "No period");
        lines.extend([
            format!("{none} was found for {n} ≤ {last}. There may be one beyond."),
            largest,
        ]);
        return lines;
    };

    let mut numbers = format!("period {}, preperiod {}", grouped(period), grouped(preperiod));
    let mut law = format!("{} == {}", grundy(format!("{n} + {period}")), grundy(n.clone()));
    if saltus > 0 {
        numbers += &format!(", saltus {}", grouped(saltus));
        law += &format!(" + {saltus}");
    }
    let (style, scope, ground) = match found.proof() {
        Some(proof) => (GOOD, format!("for every {n} ≥ {preperiod}"), explain(proof).to_owned()),
        None => (
            DOUBTFUL,
            format!("for {preperiod} ≤ {n} ≤ {}", found.last_heap().saturating_sub(period)),
            match found.fails_at() {
                Some(heap) => format!(
                    "This does not last: the prover finds another value at {n} = {}.",
                    grouped(heap)
                ),
                None => "This is not proved: it may fail for larger heaps.".to_owned(),
            },
        ),
    };
    let status = paint(style, found.status());
    lines.extend([format!("{status}  {numbers}"), String::new(), format!("{law} {scope}.")]);
    lines.extend([ground, largest]);
    lines
}

fn explain(proof: PeriodProof) -> &'static str {
    match proof {
        PeriodProof::GuySmith => "The proof is by the periodicity theorem of Guy and Smith.",
        PeriodProof::Window => {
            "The proof: a value depends only on a window of earlier ones, and a whole window recurs."
        }
        _ => "The proof is by automata, as in `grundy prove`.",
    }
}
