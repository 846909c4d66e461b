//! The second game of `check --against` and `prove --against`.

use std::path::Path;

use grundy::query::Query;
use grundy::{Game, Result, RuleFile};

use crate::arguments::{GameArgs, assignment};
use crate::clock;

#[derive(clap::Args)]
pub struct PairArgs {
    /// Compare two games by their outcomes alone; for `check`, a file then lists the P-positions
    #[arg(long, requires = "against")]
    pub outcomes: bool,

    /// Give a parameter of the second game a value of its own; --set goes to both (repeatable)
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment, requires = "against")]
    pub set_against: Vec<(String, String)>,
}

impl PairArgs {
    /// Gives the first game, and puts the second in `query`. `--set` goes to each that has the
    /// parameter.
    pub fn load(&self, first: &GameArgs, second: RuleFile, query: &mut Query) -> Result<Game> {
        let parse = |file: &RuleFile| file.parse_within(&clock::options());
        let mut files = [first.file()?, if first.misere { second.misere() } else { second }];
        let plain = [parse(&files[0])?, parse(&files[1])?];
        for (name, value) in &first.set {
            let has = plain.each_ref().map(|game| game.parameters().any(|(own, _)| own == name));
            // Where neither has it, the first game says so.
            for k in (0..2).filter(|&k| has[k] || k == 0 && !has[1]) {
                files[k] = files[k].clone().set(name, value);
            }
        }
        let [first, second] = files;
        let mut second = second.into_text()?;
        second.set.extend(self.set_against.iter().cloned());
        (query.against, query.outcomes) = (Some(second), self.outcomes);
        parse(&first)
    }
}

/// The rules at a path, under a name or with a code, unless the path holds something else.
pub fn rules_at(path: &Path) -> Result<Option<RuleFile>> {
    let ending = path.extension().map(|ending| ending.to_string_lossy());
    let is_named_so = ending.as_deref() == Some("game");
    // What follows the point of a code is no ending of a file.
    let is_bare = ending.is_none_or(|ending| !ending.starts_with(char::is_alphabetic));
    // A pipe can be read only once, and is taken for values.
    if path == "-" || path.exists() && !path.is_file() && !path.is_dir() {
        return Ok(None);
    }
    match RuleFile::find(path) {
        Ok(file) if file.is_in_the_way() || is_named_so || !path.is_file() => Ok(Some(file)),
        Ok(file) => Ok(file.looks_like_rules().then_some(file)),
        Err(error) if is_named_so || is_bare && !path.exists() => Err(error),
        Err(_) => Ok(None),
    }
}
