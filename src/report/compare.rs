//! The values of a game, held against a file.

use serde_json::json;

use super::{Report, json};
use crate::words::{BAD, GOOD, STRONG, counted, grouped, paint};
use crate::{Comparison, Difference, Game, ValueFile};

pub fn compare(game: &Game, file: &ValueFile, found: &Comparison) -> Report {
    let lines = describe(game, file, found);
    Report::new(game, Some(found.range()), fields(found), lines).with_status(found.status())
}

fn fields(comparison: &Comparison) -> serde_json::Value {
    let first = comparison.first_difference().map(|difference| {
        json!({
            "position": json::position(difference.position()),
            "grundy": difference.values()[0].map(json::integer),
            "expected": difference.values()[1].map(json::integer),
            "line": Some(difference.line()).filter(|&line| line > 0),
        })
    });
    json!({
        "status": comparison.status().to_string(),
        "reading": comparison.reading(),
        "terms": comparison.terms(),
        "compared": comparison.compared(),
        "offset": comparison.offset(),
        "differences": comparison.differences(),
        "first_difference": first,
        "shift": comparison.shift(),
    })
}

fn describe(game: &Game, file: &ValueFile, comparison: &Comparison) -> Vec<String> {
    let (compared, range) = (comparison.compared(), comparison.range());
    let mut source = format!("Read {} as {}", file.name(), comparison.reading());
    // Under a condition, an index is no heap.
    let heap = game
        .coordinates()
        .first()
        .filter(|_| game.coordinates().len() == 1 && file.filter.is_none());
    if let Some((offset, heap)) = comparison.offset().zip(heap) {
        source += &format!(", starting at {heap} = {offset}");
    }
    let mut scope = format!("Compared {} with {range}", counted(compared, "term"));
    if comparison.terms() > compared {
        scope += &format!(", and left out {} beyond", grouped(comparison.terms() - compared));
    }
    let mut lines = vec![paint(STRONG, game), source + ".", scope + ".", String::new()];

    let Some(first) = comparison.first_difference() else {
        lines.push(format!("The values {}.", paint(GOOD, "agree")));
        return lines;
    };
    let line = if first.line() == 0 { String::new() } else { format!(" on line {}", first.line()) };
    lines.push(format!(
        "The values {} in {}, first{line}: {} {}.",
        paint(BAD, "differ"),
        counted(comparison.differences(), "term"),
        paint(STRONG, first.position()),
        explain(first, file),
    ));
    lines.extend(comparison.shift().map(|shift| explain_shift(heap, comparison, shift)));
    lines
}

fn explain(difference: &Difference, file: &ValueFile) -> String {
    let kind = if file.outcomes { "P-position" } else { "position" };
    let kind =
        format!("{kind}{}", if file.filter.is_some() { " that meets `--where`" } else { "" });
    let value = if file.by.is_some() { "gives" } else { "has value" };
    match difference.values() {
        [Some(ours), Some(theirs)] => format!("{value} {ours}, but the file has {theirs}"),
        [Some(_), None] => format!("is a {kind}, but the file lacks it"),
        [None, Some(theirs)] => format!("is no {kind}, but the file has {theirs}"),
        [None, None] => format!("is no {kind}, but the file lists it"),
    }
}

fn explain_shift(heap: Option<&String>, comparison: &Comparison, shift: i64) -> String {
    let start = comparison.offset().map(|offset| shift.saturating_add_unsigned(offset));
    let (sign, size) = (if shift < 0 { '-' } else { '+' }, shift.abs());
    let remedy = match (start, heap) {
        (Some(start @ 0..), Some(heap)) => format!("if the list starts at {heap} = {start}"),
        (Some(start @ ..0), _) => format!("without the first {}", counted(-start, "term")),
        (None, Some(heap)) => format!("if the term at {heap} is the value of {heap} {sign} {size}"),
        _ if shift < 0 => format!("if {size} is taken from every index of the file"),
        _ => format!("if {size} is added to every index of the file"),
    };
    format!("The offset seems to be shifted: they agree {remedy}.")
}
