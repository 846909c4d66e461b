use std::path::PathBuf;

use grundy::report;

use super::prove::{prepare, report_unwritten, save};
use crate::arguments::{GameArgs, RunArgs};
use crate::exit::{Exit, Result};

const EXAMPLES: &str = "\
Examples:
  grundy discover ryuo
  grundy discover subtraction --set 'S={1, 3, 4}'
  grundy discover wythoff -o wythoff.json

The claims of the file play no part. An automaton for the Grundy values, or failing that for the
P-positions, is learned from tables and proved. Unless told otherwise, the search stops at
120 seconds or 4 GiB.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,

    /// Write a certificate of the solution to this file, which appears whole or not at all
    #[arg(short, long, value_name = "CERT")]
    output: Option<PathBuf>,

    #[command(flatten)]
    run: RunArgs,
}

pub fn run(args: &Args) -> Result<Exit> {
    let game = args.game.load()?;
    let path = args.output.as_deref();
    let file = path.map(prepare).transpose()?;
    let discovery = args.run.compute(|options| game.discover(options))?;

    // The solution is printed even if the certificate cannot be written.
    let saved = file.zip(discovery.certificate()).map(save).transpose();
    let written = path.filter(|_| matches!(saved, Ok(Some(()))));
    let exit = args.run.show(&report::discover(&game, &discovery, written))?;
    saved?;
    if let Some(path) = written {
        args.run.note(&format!("wrote a certificate to {}", path.display()));
    } else if let Some(path) = path {
        report_unwritten(&args.run, path);
    }
    Ok(exit)
}
