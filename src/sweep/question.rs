//! What a sweep asks of each member.

use std::fmt;
use std::panic::{self, AssertUnwindSafe};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::{Member, Row};
use crate::report::{self, Asked, Report};
use crate::{Bounds, Error, Game, Options, Position, Result};

/// A member without a limit could hold up all the others for ever.
const TIME: Duration = Duration::from_secs(120);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Command {
    Value,
    Stats,
    Check,
    Prove,
    Discover,
    Period,
    Classify,
}

/// A command with its flags as they are typed. Rows carry it, so the names are a stored format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    pub command: Command,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub position: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub claims: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none", rename = "where")]
    pub filter: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub total: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
}

impl Question {
    /// Refuses what would be wrong for every member.
    pub fn check(&self) -> Result<()> {
        use Command::{Check, Classify, Period, Prove, Stats, Value};
        let command = self.command;
        let flags: [(&str, bool, &[Command]); 7] = [
            ("position", self.position.is_some(), &[Value]),
            ("claim", !self.claims.is_empty(), &[Check, Prove]),
            ("by", self.by.is_some(), &[Stats]),
            ("where", self.filter.is_some(), &[Stats]),
            ("max", self.max.is_some(), &[Stats, Check, Classify, Period]),
            ("total", self.total.is_some(), &[Stats, Check, Classify]),
            ("from", self.from.is_some(), &[Stats, Check, Classify]),
        ];
        for (flag, given, suits) in flags {
            if given && !suits.contains(&command) {
                return Err(Error::input(format!("a sweep of `{command}` takes no `--{flag}`")));
            }
        }
        match command {
            Value => self.parts().map(drop),
            Stats => self.expression().and(self.bounds()).map(drop),
            Period => self.last_heap().map(drop),
            _ => self.bounds().map(drop),
        }
    }

    /// Never fails: what goes wrong is the row. The limits of `options` are this member's own.
    pub fn answer(&self, member: &Member, options: &Options) -> Row {
        // Without a bound, the search for a period has a shorter limit of its own.
        let default = (self.command != Command::Period || self.max.is_some()).then_some(TIME);
        let start = Instant::now();
        let options = options.or_timeout(default).counted_from(start);
        let work = AssertUnwindSafe(|| self.ask(&member.load(&options)?, &options));
        match panic::catch_unwind(work) {
            Ok(outcome) => Row::new(self, member, outcome, start.elapsed()),
            Err(_) => Row::lost(self, member, "an internal error ended the computation"),
        }
    }

    fn ask(&self, game: &Game, options: &Options) -> Result<Report> {
        let claims = Vec::from_iter(self.claims.iter().map(String::as_str));
        Ok(match self.command {
            Command::Value => report::value(game, &game.value_of_sum(&self.parts()?, options)?),
            Command::Stats => {
                let (by, filter) = (self.expression()?, self.filter.as_deref());
                let stats = game.stats(by, &self.bounds()?, filter, options)?;
                report::stats(game, &stats, None, &Asked { by: Some(by), sum: None, filter })
            }
            Command::Check => report::check(game, &game.check(&claims, &self.bounds()?, options)?)?,
            Command::Prove => report::prove(game, &game.prove(&claims, options)?, None),
            Command::Discover => report::discover(game, &game.discover(options)?, None),
            Command::Period => report::period(game, &game.period(self.last_heap()?, options)?),
            Command::Classify => report::classify(game, &game.classify(&self.bounds()?, options)?),
        })
    }

    fn parts(&self) -> Result<Vec<Position>> {
        Position::parse_sum(self.needs("position", &self.position)?)
    }

    fn expression(&self) -> Result<&str> {
        self.needs("by", &self.by)
    }

    fn needs<'a>(&self, flag: &str, given: &'a Option<String>) -> Result<&'a str> {
        let missing = || Error::input(format!("a sweep of `{}` needs `--{flag}`", self.command));
        given.as_deref().ok_or_else(missing)
    }

    fn bounds(&self) -> Result<Bounds> {
        Bounds::as_typed(self.max.as_deref(), self.total, self.from.as_deref())
    }

    fn last_heap(&self) -> Result<Option<u64>> {
        let wrong =
            |max| Error::input(format!("the bound `{max}` is no natural number below 2^64"));
        self.max.as_ref().map(|max| max.trim().parse().map_err(|_| wrong(max))).transpose()
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}
