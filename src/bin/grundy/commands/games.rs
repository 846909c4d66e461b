use grundy::report::{self, Exit};
use grundy::words::{STRONG, paint, width};
use grundy::{Game, Result, RuleFile};
use serde_json::{Value, json};

use crate::print;

const EXAMPLES: &str = "\
Examples:
  grundy games
  grundy games wythoff
  grundy games 0.77                       The rules of a take-and-break code
  grundy games amalgamation > my.game     Start a game of your own from a copy";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The built-in game or the take-and-break code whose rule file to print
    name: Option<String>,

    /// Print its misère form
    #[arg(long, requires = "name")]
    misere: bool,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<Exit> {
    let builtin = |name: &str| {
        let file = RuleFile::builtin(name)?;
        if args.misere { file.misere() } else { file }.parse()
    };
    if let Some(name) = &args.name {
        let game = builtin(name)?;
        if args.json {
            print::json(&report::game(&game))?;
        } else {
            print::exactly(game.text().as_bytes())?;
        }
        return Ok(Exit::Answered);
    }
    let games = grundy::catalogue().map(builtin).collect::<Result<Vec<_>>>()?;
    if args.json {
        print::json(&json!({ "games": games.iter().map(report::game).collect::<Value>() }))?;
    } else {
        let column = width(games.iter().map(Game::name));
        let line = |g: &Game| format!("{}  {g}", paint(STRONG, format!("{:column$}", g.name())));
        print::lines(&games.iter().map(line).collect::<Vec<_>>())?;
    }
    Ok(Exit::Answered)
}
