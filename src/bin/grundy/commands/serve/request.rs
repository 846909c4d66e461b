//! What the page can ask. Each question brings its rules along, so none names a file.

use grundy::{Options, RuleFile};
use serde::Deserialize;
use serde_json::json;

use super::map::{Area, Download, Slice};
use super::play::{Choice, Part};
use super::rules::Rules;
use super::{Server, claims, map, play, rules};
use crate::exit::Result;

/// A position is text only where someone may have typed it.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Question {
    Start {},
    Builtin { name: String },
    Rules { rules: Rules },
    Map { rules: Rules, slice: Slice, area: Area },
    Download { rules: Rules, slice: Slice, area: Area, format: Download },
    Value { rules: Rules, position: String },
    Check { rules: Rules, claims: Vec<String>, max: String },
    Prove { rules: Rules, claims: Vec<String> },
    Discover { rules: Rules },
    Begin { rules: Rules, from: String },
    Move { rules: Rules, from: Vec<Part>, choice: Choice },
    Reply { rules: Rules, from: Vec<Part> },
    Hint { rules: Rules, from: Vec<Part> },
}

pub struct Answer {
    pub fields: serde_json::Value,
    pub file: Vec<u8>,
}

impl From<serde_json::Value> for Answer {
    fn from(fields: serde_json::Value) -> Self {
        Self { fields, file: Vec::new() }
    }
}

impl Question {
    pub fn answer(self, server: &Server, options: &Options) -> Result<Answer> {
        let seat = |rules| server.seats.at(rules, options);
        match self {
            Self::Start {} => rules::start(server.given.as_deref()),
            Self::Builtin { name } => {
                Ok(json!({ "text": RuleFile::builtin(&name)?.parse()?.text() }).into())
            }
            Self::Rules { rules } => rules::describe(&rules, server.timeout, options),
            Self::Map { rules, slice, area } => {
                map::cells(&rules.parse(options)?, &slice, &area, options)
            }
            Self::Download { rules, slice, area, format } => {
                map::download(&rules.parse(options)?, &slice, &area, format, options)
            }
            Self::Value { rules, position } => {
                play::value(&rules.parse(options)?, &position, options)
            }
            Self::Check { rules, claims, max } => {
                claims::check(&rules.parse(options)?, &claims, &max, options)
            }
            Self::Prove { rules, claims } => {
                claims::prove(&rules.parse(options)?, &claims, options)
            }
            Self::Discover { rules } => claims::discover(&rules.parse(options)?, options),
            Self::Begin { rules, from } => seat(rules)?.begin(&from, options),
            Self::Move { rules, from, choice } => seat(rules)?.make_move(&from, choice, options),
            Self::Reply { rules, from } => seat(rules)?.reply(&from, options),
            Self::Hint { rules, from } => seat(rules)?.hint(&from, options),
        }
    }
}
