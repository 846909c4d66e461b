use std::path::{Path, PathBuf};

use grundy::output::{Contents, OutputFile, is_standard_output};
use grundy::{Certificate, report};

use super::pair::{self, PairArgs};
use crate::arguments::{GameArgs, RunArgs};
use crate::exit::{Exit, Failure, Result};
use crate::report::counted;

const EXAMPLES: &str = "\
Examples:
  grundy prove amalgamation
  grundy prove nim --set n=5 -o nim5.json
  grundy prove kayles --against 0.77
  grundy prove amalgamation --claim conjecture1 --claim 'P implies (x + y + z) % 2 == 0'

A claim that is proved is true at every position. The prover starts from a claim of the form
`grundy == E` or `P iff C`, or else tries to discover the solution. Unless told otherwise, it
stops at 120 seconds or 4 GiB.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,

    /// A claim of the file by name, or a new condition, in place of all the file's (repeatable)
    #[arg(long = "claim", value_name = "NAME|COND", allow_hyphen_values = true)]
    claims: Vec<String>,

    /// In place of the claims, prove that another game has the same values
    #[arg(long, value_name = "GAME", conflicts_with = "claims")]
    against: Option<PathBuf>,

    #[command(flatten)]
    pair: PairArgs,

    /// Write a certificate of the proved claims to this file, which appears whole or not at all
    #[arg(short, long, value_name = "CERT")]
    output: Option<PathBuf>,

    #[command(flatten)]
    run: RunArgs,
}

pub fn run(args: &Args) -> Result<Exit> {
    if let Some(other) = &args.against {
        return pair::prove(&args.game, other, &args.pair, args.output.as_deref(), &args.run);
    }
    let game = args.game.load()?;
    let path = args.output.as_deref();
    let file = path.map(prepare).transpose()?;
    let claims: Vec<&str> = args.claims.iter().map(String::as_str).collect();
    let proof = args.run.compute(|options| game.prove(&claims, options))?;

    // The findings are printed even if the certificate cannot be written.
    let saved = file.zip(proof.certificate()).map(save).transpose();
    let written = path.filter(|_| matches!(saved, Ok(Some(()))));
    let exit = args.run.show(&report::prove(&game, &proof, written))?;
    saved?;
    if let Some((path, certificate)) = written.zip(proof.certificate()) {
        let claims = counted(certificate.claims().count(), "claim");
        args.run.note(&format!("wrote a certificate for {claims} to {}", path.display()));
    } else if let Some(path) = path {
        report_unwritten(&args.run, path);
    }
    Ok(exit)
}

pub fn report_unwritten(run: &RunArgs, path: &Path) {
    let kept =
        if path.is_file() { format!("; {} is unchanged", path.display()) } else { String::new() };
    run.warn(&format!("nothing was proved, so no certificate was written{kept}"));
}

pub fn prepare(path: &Path) -> Result<OutputFile> {
    if is_standard_output(path) {
        return Err(Failure::input(
            "the findings go to standard output: name a file for the certificate",
        ));
    }
    Ok(OutputFile::prepare(path, Contents::Certificate)?)
}

pub fn save((file, certificate): (OutputFile, &Certificate)) -> grundy::Result<()> {
    file.write(|out| certificate.write(out))
}
