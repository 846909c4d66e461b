use serde_json::json;

use super::words::{self, STRONG, counted, paint};
use super::{Report, json};
use crate::{Game, Move, Outcome, Value};

pub fn value(game: &Game, value: &Value) -> Report {
    Report::new(game, None, fields(value), describe(game, value))
}

fn fields(value: &Value) -> serde_json::Value {
    let moves = value.winning_moves().iter().map(move_fields);
    let mut fields = json!({
        "position": json::sum(value.parts()),
        "grundy": value.grundy().map(json::integer),
        "outcome": value.outcome().to_string(),
        "winning_moves": moves.collect::<Vec<_>>(),
        "winning_moves_complete": value.winning_moves_complete(),
        "method": value.method(),
    });
    if let Some(remoteness) = value.remoteness() {
        fields["remoteness"] = json!(remoteness);
        fields["delaying_move"] = json!(value.delaying_move().map(move_fields));
    }
    fields
}

fn move_fields(found: &Move) -> serde_json::Value {
    let mut fields = json!({ "move": found.name(), "to": json::sum(found.to()) });
    if let Some(remoteness) = found.remoteness() {
        fields["remoteness"] = json!(remoteness);
    }
    fields
}

fn describe(game: &Game, value: &Value) -> Vec<String> {
    let mut lines = vec![paint(STRONG, game)];
    let position = words::sum(value.parts());
    let kind = if game.is_misere() { "misère Grundy value" } else { "Grundy value" };
    lines.push(match value.grundy() {
        Some(grundy) => format!("{position} has {kind} {}.", paint(STRONG, grundy)),
        None => format!("The {kind} of {position} is not known: the solution gives only outcomes."),
    });
    lines.push(match value.outcome() {
        Outcome::P => "It is a P-position: the player to move loses.".to_owned(),
        Outcome::N => "It is an N-position: the player to move wins.".to_owned(),
    });
    let source = match value.method() {
        "claim" => Some("a claim of the file, which was proved for every position"),
        "discovery" => Some("a solution that was discovered and proved for every position"),
        _ => None,
    };
    lines.extend(source.map(|source| format!("The answer comes from {source}.")));
    lines.extend(value.remoteness().map(|moves| {
        let length = counted(moves, "move");
        format!("Its remoteness is {moves}: {length} if the winner hurries and the loser delays.")
    }));
    if let Some(slowest) = value.delaying_move() {
        lines.extend([String::new(), "The move that delays longest:".to_owned()]);
        lines.extend(list(std::slice::from_ref(slowest), None));
    }
    if value.outcome() == Outcome::P {
        return lines;
    }

    let moves = value.winning_moves();
    let number = counted(moves.len(), "winning move");
    lines.push(String::new());
    lines.push(match (moves.is_empty(), value.winning_moves_complete()) {
        (true, true) => "There is no move, and under misère play that wins.".to_owned(),
        (true, false) => "No winning move is listed; `--moves N` lists some.".to_owned(),
        (false, true) => format!("{number}:"),
        (false, false) => format!("{number}, and more that `--moves N` would list:"),
    });
    lines.extend(list(moves, moves.first().and_then(Move::remoteness)));
    lines
}

/// Marks the moves that leave the remoteness `fastest`.
fn list(moves: &[Move], fastest: Option<u64>) -> Vec<String> {
    let name_width = words::width(moves.iter().map(Move::name));
    let width = words::width(moves.iter().map(|found| words::sum(found.to())));
    let line = |found: &Move| {
        let (name, to) = (found.name(), words::sum(found.to()));
        let Some(left) = found.remoteness() else {
            return format!("  {name:name_width$} → {to}");
        };
        let mark = if fastest == Some(left) { ", the fastest" } else { "" };
        format!("  {name:name_width$} → {to:width$}  remoteness {left}{mark}")
    };
    moves.iter().map(line).collect()
}
