use clap::CommandFactory;
use clap_complete::Shell;
use grundy::Result;
use grundy::report::Exit;

use crate::Program;
use crate::print;

const EXAMPLES: &str = "\
Examples:
  grundy completions bash > ~/.local/share/bash-completion/completions/grundy
  grundy completions fish > ~/.config/fish/completions/grundy.fish";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell to write the script for
    shell: Shell,
}

pub fn run(args: &Args) -> Result<Exit> {
    // Through a buffer, because the generator panics if a write fails.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Program::command(), "grundy", &mut script);
    print::exactly(&script)?;
    Ok(Exit::Answered)
}
