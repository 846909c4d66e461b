use std::path::PathBuf;

use grundy::report;

use super::against::{self, Holds};
use super::pair::{self, PairArgs};
use crate::arguments::{GameArgs, RangeArgs, RunArgs};
use crate::checkpoint::CheckpointArgs;
use crate::exit::{Exit, Failure, Result};
use crate::json;

const EXAMPLES: &str = "\
Examples:
  grundy check amalgamation --max 40
  grundy check amalgamation --max 255 --claim conjecture1 --set t=4
  grundy check wythoff --max 500 --claim 'P and x > 0 implies y <= 2 * x'
  grundy check kayles --against b002186.txt
  grundy check wythoff --against b000201.txt --where 'P and x > 0' --by x
  grundy check amalgamation --against nim --outcomes

A claim that holds is true on the range named in the output. That is evidence, not a proof.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,

    #[command(flatten)]
    range: RangeArgs,

    /// A claim of the file by name, or a new condition, in place of all the file's (repeatable)
    #[arg(long = "claim", value_name = "NAME|COND", allow_hyphen_values = true)]
    claims: Vec<String>,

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

    #[command(flatten)]
    run: RunArgs,
}

pub fn run(args: &Args) -> Result<Exit> {
    if let Some(path) = &args.against {
        let (filter, by) = (args.filter.as_deref(), args.by.as_deref());
        if let Some(rules) = pair::rules_at(path).transpose()? {
            if filter.or(by).is_some() {
                return Err(Failure::input(
                    "`--where` and `--by` need a file of values, not a game",
                ));
            }
            return pair::check(&args.game, rules, &args.pair, &args.range, &args.run);
        } else if !args.pair.set_against.is_empty() {
            return Err(Failure::input(
                "`--set-against` needs a second game, not a file of values",
            ));
        }
        let holds = Holds { filter, by, outcomes: args.pair.outcomes };
        return against::run(&args.game, path, &holds, &args.range, &args.run);
    }
    let (game, bounds) = (args.game.load()?, args.range.bounds()?);
    let claims: Vec<&str> = args.claims.iter().map(String::as_str).collect();
    let check = args.keep.compute(&args.run, |options| game.check(&claims, &bounds, options))?;
    let found = report::check(&game, &check);
    if found.is_err() && args.run.json {
        json::print_bare(&report::check_so_far(&game, &check).fields)?;
    }
    args.run.show(&found?)
}
