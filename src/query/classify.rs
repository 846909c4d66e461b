use serde_json::{Value, json};

use super::Query;
use crate::report::{Report, json};
use crate::words::{self, BAD, GOOD, STRONG, counted, paint};
use crate::{Class, Classification, Game, Options, Result, Witness};

pub fn answer(query: &Query, game: &Game, options: &Options) -> Result<Report> {
    let found = &game.classify(&query.bounds()?, options)?;
    let classes = found.classes().map(|(class, witness)| {
        let (name, holds) = (class.to_string(), witness.is_none());
        json!({ "name": name, "holds": holds, "witness": witness.map(fields) })
    });
    let (positions, classes) = (json::count(found.positions()), classes.collect::<Value>());
    let fields = json!({ "positions": positions, "classes": classes });
    let mut report = Report::new(game, Some(found.range()), fields, describe(game, found));
    if found.positions() == 0 {
        let warning = "the range has no positions, so the game is vacuously in every class";
        report.warnings.push(warning.to_owned());
    }
    Ok(report)
}

fn fields(witness: &Witness) -> Value {
    json!({
        "position": json::sum(witness.parts()),
        "grundy": witness.values().0,
        "misere_grundy": witness.values().1,
        "option": witness.option().map(fields),
    })
}

fn describe(game: &Game, found: &Classification) -> Vec<String> {
    let scope =
        format!("{} {}", counted(found.positions(), "position"), words::within(found.range()));
    let mut lines = vec![paint(STRONG, game), scope, String::new()];
    lines.extend(found.classes().map(|(class, witness)| match witness {
        None => format!("{class:10}  {}", paint(GOOD, "yes")),
        Some(witness) => format!("{class:10}  {}   {}", paint(BAD, "no"), explain(class, witness)),
    }));
    lines.push(String::new());
    if found.classes().any(|(_, witness)| witness.is_some()) {
        lines.push("The values i|j are i in normal play and j in misère play.".to_owned());
    }
    if found.classes().any(|(_, witness)| witness.is_none()) {
        lines.push(match found.range().is_exhaustive() {
            true => "\"Yes\" holds at every position of the game.".to_owned(),
            false => format!("\"Yes\" holds for {}, and is not proved beyond.", found.range()),
        });
    }
    lines
}

fn explain(class: Class, witness: &Witness) -> String {
    let (normal, misere) = witness.values();
    let here = format!("{} has {normal}|{misere}", words::sum(witness.parts()));
    let Some(option) = witness.option() else { return here };
    let (i, j) = option.values();
    let both = format!("{here} and moves to {} with {i}|{j}", words::sum(option.parts()));
    match class {
        Class::Miserable => format!("{both}, but to no {j}|{i}"),
        Class::Returnable => format!("{both}, which moves to no {normal}|{misere}"),
        _ => both,
    }
}
