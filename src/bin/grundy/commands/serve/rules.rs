//! The rules in the editor, and what the page needs to know of them.

use std::time::Duration;

use grundy::report::json;
use grundy::{Game, Options, Result, RuleFile};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::play;
use super::request::Answer;
use crate::arguments::GameArgs;

/// The whole page waits for the opening position, and can do without one.
const OPENING_TIME: Duration = Duration::from_secs(5);

/// The text is all there is: a parameter has the value of its `param` line.
#[derive(PartialEq, Deserialize, Serialize)]
pub struct Rules(String);

impl Rules {
    pub fn parse(&self, options: &Options) -> Result<Game> {
        RuleFile::new("rules", self.0.as_str()).parse_within(options)
    }
}

/// The rules of the command line, with what `--set` gives written into them.
pub fn given(args: &GameArgs) -> Result<String> {
    let game = args.load()?;
    let mut pieces = game.split_at_parameters()?;
    for (written, (name, value)) in pieces.iter_mut().skip(1).step_by(2).zip(game.parameters()) {
        if args.set.iter().any(|(set, _)| set.trim() == name) {
            *written = value;
        }
    }
    Ok(pieces.concat())
}

/// The catalogue, the scale of colours and the rules of the command line.
pub fn start(given: Option<&str>) -> Result<Answer> {
    let entry = |name| {
        let game = RuleFile::builtin(name)?.parse()?;
        Ok(json!({ "name": name, "title": game.title().unwrap_or(name) }))
    };
    let games = grundy::catalogue().map(entry).collect::<Result<Vec<_>>>()?;
    Ok(json!({ "games": games, "colours": grundy::scale_colours(), "given": given }).into())
}

pub fn describe(rules: &Rules, timeout: Duration, options: &Options) -> Result<Answer> {
    let game = rules.parse(options)?;
    let opening = game.player().opening(&options.clone().timeout(timeout.min(OPENING_TIME)));
    let coins = game.coins().map(|strip| json!({ "squares": strip.squares().map(json::count) }));
    Ok(Answer::from(json!({
        "rules": rules,
        "heading": game.to_string(),
        "coordinates": game.coordinates(),
        "parameters": game.parameters().collect::<Vec<_>>(),
        "pieces": game.split_at_parameters()?,
        "claims": game.claims().collect::<Vec<_>>(),
        "misere": game.is_misere(),
        "coins": coins,
        "opening": opening.ok().map(|position| play::sum(&[position])),
    })))
}
