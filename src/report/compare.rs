//! `check --against`.

use std::io;
use std::path::Path;

use grundy::{Comparison, Difference, Game, Status, ValueFile};
use serde_json::json;

use crate::arguments::{GameArgs, RangeArgs, RunArgs};
use crate::exit::{Exit, Failure, Result};
use crate::json;
use crate::report::{self, BAD, GOOD, STRONG, counted, grouped, paint};

/// What the file holds, in the flags of `table`.
pub struct Holds<'a> {
    pub filter: Option<&'a str>,
    pub by: Option<&'a str>,
    pub outcomes: bool,
}

pub fn run(
    game: &GameArgs,
    path: &Path,
    holds: &Holds,
    range: &RangeArgs,
    run: &RunArgs,
) -> Result<Exit> {
    let is_piped = path.as_os_str() == "-";
    if is_piped && game.path() == path {
        return Err(Failure::input("the rules and the values cannot both be standard input"));
    }
    let (game, bounds) = (game.load()?, range.bounds()?);
    let file = if is_piped {
        ValueFile::read("standard input", io::stdin())?
    } else {
        ValueFile::open(path)?
    };
    let file = holds.filter.into_iter().fold(file, ValueFile::filter);
    let file = holds.by.into_iter().fold(file, ValueFile::by);
    let file = if holds.outcomes { file.outcomes() } else { file };
    let comparison = run.compute(|options| game.compare(&file, &bounds, options))?;
    if run.json {
        json::print(&game, Some(comparison.range()), fields(&comparison))?;
    } else {
        report::print(&describe(&game, &file, holds, &comparison))?;
    }
    match comparison.title_lines() {
        [] => {}
        [line] => run.note(&format!("line {line} was passed over as a title")),
        lines @ [.., last] => {
            run.note(&format!(
                "{} lines up to line {last} were passed over as titles",
                lines.len()
            ));
        }
    }
    Ok(if comparison.status() == Status::Holds { Exit::Answered } else { Exit::ClaimFails })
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

fn describe(game: &Game, file: &ValueFile, holds: &Holds, comparison: &Comparison) -> Vec<String> {
    let (compared, range) = (comparison.compared(), comparison.range());
    let mut source = format!("Read {} as {}", file.name(), comparison.reading());
    // Under a condition, an index is no heap.
    let heap = game
        .coordinates()
        .first()
        .filter(|_| game.coordinates().len() == 1 && holds.filter.is_none());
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
        explain(first, holds),
    ));
    lines.extend(comparison.shift().map(|shift| explain_shift(heap, comparison, shift)));
    lines
}

fn explain(difference: &Difference, holds: &Holds) -> String {
    let kind = if holds.outcomes { "P-position" } else { "position" };
    let kind =
        format!("{kind}{}", if holds.filter.is_some() { " that meets `--where`" } else { "" });
    let value = if holds.by.is_some() { "gives" } else { "has value" };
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
