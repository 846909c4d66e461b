//! Reproduces the results of independent solvers, those too large for the tests as well.

use std::fs;

use serde_json::{Map, Value, json};

use crate::answer::{self, Totals, agree, list, number};
use crate::programs::grundy;
use crate::{Result, Scale};

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/crates/tables/tests/data/tables.jsonl");

/// The lines about whole tables. The others count P-positions of ranges too large to tabulate.
fn lines() -> Result<Vec<Value>> {
    let text = fs::read_to_string(PATH).map_err(|error| format!("{PATH}: {error}"))?;
    let lines = text.lines().map(serde_json::from_str).collect::<serde_json::Result<Vec<Value>>>();
    Ok(lines?.into_iter().filter(|line| line.get("positions").is_some()).collect())
}

/// The expected totals of a game with its default parameters.
pub fn totals(game: &str, max: u64) -> Result<Totals> {
    let wanted =
        |line: &Value| line["game"] == game && line["max"] == max && line["set"] == json!({});
    let line = lines()?.into_iter().find(wanted).ok_or_else(|| format!("no line for {game}"))?;
    Ok(Totals {
        positions: number(&line["positions"])?,
        p_positions: number(&line["p_positions"])?,
        value_sum: number(&line["value_sum"])?,
    })
}

pub fn run(scale: Scale) -> Result<()> {
    say!("| Range | Positions | Reproduced |\n|---|--:|---|");
    for line in lines()? {
        if number(&line["positions"])? <= scale.pick(u64::MAX, 20_000) {
            reproduce(&line)?;
        }
    }
    Ok(())
}

fn reproduce(line: &Value) -> Result<()> {
    let game = line["game"].as_str().ok_or("a line names no game")?;
    let mut options = format!("--max {}", line["max"]);
    for (name, value) in line["set"].as_object().into_iter().flatten() {
        options += &format!(" --set {name}={value}");
    }
    let totals = Totals::of_stats(&grundy("stats", game, &options).args("--by grundy").run()?)?;
    let mut fields = Vec::new();
    for (field, expected) in line.as_object().into_iter().flatten() {
        let found = match field.as_str() {
            "game" | "set" | "max" => continue,
            "positions" => json!(totals.positions),
            "p_positions" => json!(totals.p_positions),
            "value_sum" => json!(totals.value_sum),
            "weighted_sum" => json!(weighted_sum(game, &options)?),
            "claims" => claims(game, &options, expected)?,
            _ => return Err(format!("{PATH}: unknown field `{field}`").into()),
        };
        agree(&format!("`{field}` of {game} {options}"), &found, expected)?;
        fields.push(field.as_str());
    }
    say!("| `{game} {options}` | {} | {} |", totals.positions, fields.join(", "));
    Ok(())
}

fn weighted_sum(game: &str, options: &str) -> Result<u64> {
    let table = answer::json(&grundy("table", game, options).run()?)?;
    let term = |(row, weight): (&Value, u64)| -> Result<u64> {
        Ok(weight * number(list(row)?.last().ok_or("a row is empty")?)?)
    };
    list(&table["rows"])?.iter().zip(1..).map(term).sum()
}

/// The verdicts on the claims that `expected` names.
fn claims(game: &str, options: &str, expected: &Value) -> Result<Value> {
    let checked = answer::json(&grundy("check", game, options).succeeds_with(&[0, 1]).run()?)?;
    let mut verdicts = Map::new();
    for claim in list(&checked["claims"])? {
        let name = claim["name"].as_str().ok_or("a claim has no name")?;
        let field = if claim["status"] == "fails" { "counterexample" } else { "status" };
        verdicts.insert(name.to_owned(), claim[field].clone());
    }
    verdicts.retain(|name, _| expected.get(name).is_some());
    Ok(verdicts.into())
}
