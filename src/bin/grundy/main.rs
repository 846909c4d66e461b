//! The command line: a thin layer over the `grundy` library.

mod against;
#[cfg(unix)]
mod allocator;
mod arguments;
mod checkpoint;
mod clock;
mod commands;
mod files;
mod picture_file;
mod print;
mod progress;
mod watch;

use std::process::ExitCode;

use clap::error::{ContextKind, ErrorKind::UnknownArgument};
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser};
use grundy::Error;

use crate::commands::Command;

const AFTER_HELP: &str = "\
Examples:
  grundy games                          List the built-in games
  grundy value wythoff 4 6              Who wins, and how
  grundy table wythoff --max 12         A grid of Grundy values
  grundy plot wythoff -o wythoff.png    A picture of them
  grundy stats hexad --by grundy        How the values are distributed
  grundy check my.game --max 100        Test the claims of a rule file
  grundy prove amalgamation             Prove them for every position
  grundy discover ryuo                  Find the solution, and prove it
  grundy serve                          All of this on a local page

Exit codes:
  0  Answered; every claim holds or is proved
  1  A claim fails or is refuted; a certificate is invalid
  2  Bad input
  3  No answer: undecided, or a limit of time, memory or size was reached";

/// A workbench for impartial combinatorial games
#[derive(Parser)]
#[command(name = "grundy", version, after_help = AFTER_HELP, max_term_width = 100)]
struct Program {
    #[command(subcommand)]
    command: Command,
}

fn main() -> ExitCode {
    #[cfg(unix)]
    allocator::fit_to_cap();
    let outcome = match Program::command().try_get_matches() {
        Ok(matches) => {
            watch::start(memory_of_whole(&matches));
            start_clock(&matches);
            let program = Program::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
            files::keep_apart(&matches).and_then(|()| program.command.run())
        }
        Err(error) if is_negative_number(&error) => {
            Err(Error::input("a number is negative, but coordinates are natural numbers"))
        }
        Err(error) => error.exit(),
    };
    clock::work_ends();
    let exit = outcome.unwrap_or_else(print::failure);
    checkpoint::pass_on();
    ExitCode::from(exit as u8)
}

/// `--memory`, unless it is the limit of each of several jobs.
fn memory_of_whole(matches: &ArgMatches) -> Option<u64> {
    let (_, flags) =
        matches.subcommand().filter(|(name, _)| !matches!(*name, "sweep" | "serve"))?;
    flags.try_get_one("memory").ok()?.copied()
}

/// Starts the clock of `--timeout`, unless that is the limit of each of several jobs or moves.
fn start_clock(matches: &ArgMatches) {
    if let Some((name, flags)) = matches.subcommand()
        && !matches!(name, "sweep" | "serve" | "play")
        && let Ok(Some(&limit)) = flags.try_get_one("timeout")
    {
        let is_given = |flag| flags.try_get_raw(flag).is_ok_and(|values| values.is_some());
        clock::start(limit, is_given("output") || is_given("checkpoint"));
    }
}

/// Whether something like `-1,2` was taken for an unknown flag.
fn is_negative_number(error: &clap::Error) -> bool {
    let word = error.get(ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
    error.kind() == UnknownArgument && matches!(word.as_bytes(), [b'-', b'0'..=b'9', ..])
}
