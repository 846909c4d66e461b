use std::path::{Path, PathBuf};

use clap::ValueEnum;
use grundy::output::{self, Contents, OutputFile, is_standard_output};
use grundy::report::Exit;
use grundy::words::counted;
use grundy::{Error, Export, Result, StatedBy, Tool};
use serde_json::{Map, json};

use crate::arguments::{RunArgs, load_certificate};
use crate::files;
use crate::print;

const EXAMPLES: &str = "\
Examples:
  grundy prove amalgamation -o proof.json
  grundy export proof.json --to lean -o for-lean
  grundy export proof.json --to mona -o proof.mona
  grundy export proof.json --to walnut -o proof.txt
  grundy export proof.json --to walnut --automaton -o for-walnut
  grundy export proof.json --to dot -o solution.dot

The certificate is not verified: a script lets the other tool do that.

For Lean, PATH is a directory, which gets a whole Lake project. Read its Statement.lean, and check
the proof with `cd PATH && lake build`. Only an earlier export is written over.

A script for Walnut may need automata in files of their own. PATH is then a directory, which gets
`Command Files/proof.txt` and `Automata Library/`, to be copied into those of Walnut.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A file that `prove -o` or `discover -o` wrote, or `-` for standard input
    #[arg(value_name = "CERT")]
    certificate: PathBuf,

    /// The tool to write for
    #[arg(long, value_enum, value_name = "TOOL", ignore_case = true)]
    to: ToolName,

    /// Write to this file, or for Lean and for Walnut with automata to this directory [default: standard output]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,

    /// State the solution by its automaton, even if a claim gives a formula
    #[arg(long)]
    automaton: bool,

    #[command(flatten)]
    run: RunArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum ToolName {
    Mona,
    Walnut,
    Lean,
    #[value(alias = "graphviz")]
    Dot,
}

pub fn run(args: &Args) -> Result<Exit> {
    let certificate = load_certificate(&args.certificate)?;
    let tool = match args.to {
        ToolName::Mona => Tool::Mona,
        ToolName::Walnut => Tool::Walnut,
        ToolName::Lean => Tool::Lean,
        ToolName::Dot => Tool::Dot,
    };
    let path = args.output.as_deref().filter(|path| !is_standard_output(path));
    if tool == Tool::Lean && path.is_none() && !args.run.json {
        return Err(needs_directory("a project for Lean has several files"));
    }
    let names_directory =
        |path: &Path| path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator);
    if let Some(directory) = path.filter(|_| tool == Tool::Walnut) {
        output::spare(&directory.join(output::WALNUT_SCRIPT), Contents::Other)?;
    }
    let may_be_file = |path: &&Path| match tool {
        Tool::Lean => false,
        Tool::Walnut => !names_directory(path),
        _ => true,
    };
    let file = path.filter(may_be_file).map(|path| OutputFile::prepare(path, Contents::Other));
    let file = file.transpose()?;

    let solution = if args.automaton { StatedBy::Automaton } else { StatedBy::Formula };
    let export = args.run.compute(|options| certificate.export(tool, solution, options))?;
    export.notes().iter().for_each(|note| args.run.warn(note));
    let Some(path) = path else { return show(&export, tool, args.run.json) };
    let written = match file.filter(|_| export.automata().is_empty()) {
        Some(file) => {
            file.save(export.text().as_bytes())?;
            args.run.note(&format!("wrote {}", path.display()));
            vec![path.to_owned()]
        }
        None => {
            let written = output::save_export(&export, path, &[files::standard_output()])?;
            let next = match tool {
                Tool::Lean => "read Statement.lean, and run `lake build` there to check its proof",
                _ => "copy its folders into Walnut's, and `load proof.txt;`",
            };
            let count = counted(written.len(), "file");
            args.run.note(&format!("wrote {count} into the directory {}: {next}", path.display()));
            written
        }
    };
    if args.run.json {
        let files: Vec<String> = written.iter().map(|path| path.display().to_string()).collect();
        print::json(&match tool {
            Tool::Lean => json!({ "files": files, "notes": export.notes() }),
            _ => json!({ "files": files }),
        })?;
    }
    Ok(Exit::Answered)
}

fn show(export: &Export, tool: Tool, as_json: bool) -> Result<Exit> {
    let by_name = |files: &[(String, String)]| {
        Map::from_iter(files.iter().map(|(name, text)| (name.clone(), json!(text))))
    };
    if as_json {
        print::json(&match tool {
            Tool::Lean => json!({ "files": by_name(export.files()), "notes": export.notes() }),
            _ => json!({ "text": export.text(), "automata": by_name(export.automata()) }),
        })?;
    } else if export.automata().is_empty() {
        print::exactly(export.text().as_bytes())?;
    } else {
        return Err(needs_directory(
            "this script for Walnut comes with automata in files of their own",
        ));
    }
    Ok(Exit::Answered)
}

fn needs_directory(reason: &str) -> Error {
    Error::input(format!("{reason}, so it needs a directory: name one with `-o DIRECTORY`"))
}
