use std::io;
use std::path::PathBuf;

use grundy::report::{self, Exit, json};
use grundy::{Design, Error, Game, Result};
use serde_json::json;

use crate::arguments::{GameArgs, RunArgs};
use crate::print;

const EXAMPLES: &str = "\
Examples:
  grundy design hexad
  grundy design hexad --distribution
  grundy design --blocks fano.txt
  grundy design --blocks fano.txt --game > fano.game";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("game", |game| game.required(false).required_unless_present("blocks")))]
pub struct Args {
    #[command(flatten)]
    source: Option<GameArgs>,

    /// Take the blocks from a file, or `-` for standard input, and not from a game's P-positions
    #[arg(long, value_name = "FILE", conflicts_with_all = ["game", "set", "misere"])]
    blocks: Option<PathBuf>,

    /// Print a rule file whose P-positions are the blocks of this S(t, t+1, v)
    #[arg(long = "game", conflicts_with = "distribution")]
    rule_file: bool,

    /// Count the positions of that game for every distinct relabelling of the points
    #[arg(long)]
    distribution: bool,

    #[command(flatten)]
    run: RunArgs,
}

pub fn run(args: &Args) -> Result<Exit> {
    let game = args.source.as_ref().map(GameArgs::load).transpose()?;
    let design = load(args, game.as_ref())?;
    if args.distribution {
        let rows = args.run.compute(|options| design.distribution(options))?;
        return args.run.show(&report::distribution(game.as_ref(), &rows));
    } else if !args.rule_file {
        let analysis = args.run.compute(|options| design.analyse(options))?;
        return args.run.show(&report::design(game.as_ref(), &design, &analysis));
    }
    let made = args.run.compute(|options| design.game(options))?;
    let fields = json!({ "rules": made.text() });
    match (game, args.run.json) {
        (Some(game), true) => print::json(&json::about(&game, None, fields))?,
        (None, true) => print::json(&fields)?,
        (_, false) => print::exactly(made.text().as_bytes())?,
    }
    Ok(Exit::Answered)
}

fn load(args: &Args, game: Option<&Game>) -> Result<Design> {
    let design = match (game, &args.blocks) {
        (Some(game), _) => return args.run.compute(|options| game.design(options)),
        (_, Some(path)) if path.as_os_str() == "-" => Design::read("standard input", io::stdin())?,
        (_, Some(path)) => Design::open(path)?,
        (None, None) => return Err(Error::input("give a game, or `--blocks FILE`")),
    };
    match design.title_lines() {
        [] => {}
        [line] => args.run.note(&format!("line {line} is taken for a title")),
        [first, .., last] => {
            args.run.note(&format!("lines {first} to {last} are taken for a title"))
        }
    }
    if let Some(pair) = design.points().windows(2).find(|pair| pair[0] + 1 < pair[1]) {
        args.run.warn(&format!("{} is in no block, so it is not counted as a point", pair[0] + 1));
    }
    Ok(design)
}
