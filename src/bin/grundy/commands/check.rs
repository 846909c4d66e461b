use std::io;
use std::path::{Path, PathBuf};

use grundy::query::{Command, Query};
use grundy::report::{self, Exit};
use grundy::{Error, Result, ValueFile};

use super::Ask;
use crate::against::{PairArgs, rules_at};
use crate::arguments::RangeArgs;
use crate::checkpoint::CheckpointArgs;
use crate::print;

const EXAMPLES: &str = "\
Examples:
  grundy check amalgamation --max 40
  grundy check amalgamation --max 255 --claim conjecture1 --set t=4
  grundy check wythoff --max 500 --claim 'P and x > 0 implies y <= 2 * x'
  grundy check nim --for-all 'n >= 1' --max 7
  grundy check kayles --against b002186.txt
  grundy check wythoff --against b000201.txt --where 'P and x > 0' --by x
  grundy check amalgamation --against nim --outcomes

A claim that holds is true on the range named in the output. That is evidence, not a proof.
Of a family, only the members that the output names are checked, each within the bounds.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    range: RangeArgs,

    /// A claim of the file by name, or a new condition, in place of all the file's (repeatable)
    #[arg(long = "claim", value_name = "NAME|COND", allow_hyphen_values = true)]
    claims: Vec<String>,

    /// Check the small members of the family in which the parameters meet this condition (repeatable)
    #[arg(long, value_name = "COND", allow_hyphen_values = true, conflicts_with = "against")]
    for_all: Vec<String>,

    /// In place of the claims, compare with another game, or with a b-file, a list of terms or a
    /// table (`-` for standard input). For such a file the range is its own, unless one is given
    #[arg(long, value_name = "GAME|FILE", conflicts_with_all = ["claims", "checkpoint"])]
    against: Option<PathBuf>,

    /// The file of --against is about the positions that meet this condition, as for `table`
    #[arg(long = "where", value_name = "COND", allow_hyphen_values = true, requires = "against")]
    filter: Option<String>,

    /// The file of --against has this expression in place of the value, as for `table`
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true, requires = "against")]
    #[arg(conflicts_with = "outcomes")]
    by: Option<String>,

    #[command(flatten)]
    pair: PairArgs,

    #[command(flatten)]
    keep: CheckpointArgs,
}

pub fn run(ask @ Ask { own: args, .. }: &Ask<Args>) -> Result<Exit> {
    let (claims, for_all) = (args.claims.clone(), args.for_all.clone());
    let mut query = Query { claims, for_all, ..args.range.query(Command::Check) };
    let game = match &args.against {
        None => ask.game.load()?,
        Some(path) => {
            let Some(rules) = rules_at(path)? else { return against_values(ask, path) };
            if args.filter.is_some() || args.by.is_some() {
                return Err(Error::input("`--where` and `--by` need a file of values, not a game"));
            }
            args.pair.load(&ask.game, rules, &mut query)?
        }
    };
    let report = ask.keeping(&args.keep, &game, &query)?;
    if report.unsettled.is_some() && ask.run.json {
        print::json(&report.fields)?;
    }
    ask.run.show(&report.settled()?)
}

fn against_values(Ask { game, own: args, run }: &Ask<Args>, path: &Path) -> Result<Exit> {
    if !args.pair.set_against.is_empty() {
        return Err(Error::input("`--set-against` needs a second game, not a file of values"));
    } else if path == "-" && game.path() == path {
        return Err(Error::input("the rules and the values cannot both be standard input"));
    }
    let (game, bounds) = (game.load()?, args.range.bounds()?);
    let file = match path == "-" {
        true => ValueFile::read("standard input", io::stdin())?,
        false => ValueFile::open(path)?,
    };
    let file = args.filter.as_deref().into_iter().fold(file, ValueFile::filter);
    let file = args.by.as_deref().into_iter().fold(file, ValueFile::by);
    let file = if args.pair.outcomes { file.outcomes() } else { file };
    let found = run.compute(|options| game.compare(&file, &bounds, options))?;
    let exit = run.show(&report::compare(&game, &file, &found))?;
    match found.title_lines() {
        [] => {}
        [line] => run.note(&format!("line {line} was passed over as a title")),
        all @ [.., last] => {
            run.note(&format!("{} lines up to line {last} were passed over as titles", all.len()));
        }
    }
    Ok(exit)
}
