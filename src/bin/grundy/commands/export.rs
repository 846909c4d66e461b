use std::fs;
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
  grundy export proof.json --to mona -o proof.mona
  grundy export proof.json --to walnut -o proof.txt
  grundy export proof.json --to walnut --automaton -o for-walnut
  grundy export proof.json --to dot -o solution.dot

The certificate is not verified: a script lets the other tool do that.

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

    /// Write to this file, or for Walnut with automata to this directory [default: standard output]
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
    if tool == Tool::Lean {
        let export =
            args.run.compute(|options| certificate.export(tool, StatedBy::Formula, options))?;
        export.notes().iter().for_each(|note| args.run.note(note));
        for (name, text) in export.files() {
            let path = path.unwrap().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        return Ok(Exit::Answered);
    }
    let names_directory =
        |path: &Path| path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator);
    if let Some(directory) = path.filter(|_| tool == Tool::Walnut) {
        output::spare(&directory.join(SCRIPT), Contents::Other)?;
    }
    let file = path
        .filter(|path| tool != Tool::Walnut || !names_directory(path))
        .map(|path| OutputFile::prepare(path, Contents::Other))
        .transpose()?;

    let solution = if args.automaton { StatedBy::Automaton } else { StatedBy::Formula };
    let export = args.run.compute(|options| certificate.export(tool, solution, options))?;
    let Some(path) = path else { return show(&export, args.run.json) };
    let written = match file.filter(|_| export.automata().is_empty()) {
        Some(file) => {
            file.save(export.text().as_bytes())?;
            args.run.note(&format!("wrote {}", path.display()));
            vec![path.to_owned()]
        }
        None => {
            let written = save_for_walnut(&export, path)?;
            args.run.note(&format!(
                "wrote {} into the directory {}: copy its folders into Walnut's, and `load proof.txt;`",
                counted(written.len(), "file"),
                path.display()
            ));
            written
        }
    };
    if args.run.json {
        let files: Vec<String> = written.iter().map(|path| path.display().to_string()).collect();
        print::json(&json!({ "files": files }))?;
    }
    Ok(Exit::Answered)
}

fn show(export: &Export, as_json: bool) -> Result<Exit> {
    if as_json {
        let automata = export.automata().iter().map(|(name, text)| (name.clone(), json!(text)));
        print::json(
            &json!({ "text": export.text(), "automata": automata.collect::<Map<_, _>>() }),
        )?;
    } else if export.automata().is_empty() {
        print::exactly(export.text().as_bytes())?;
    } else {
        return Err(Error::input(format!("{SEVERAL_FILES}: name one with `-o DIRECTORY`")));
    }
    Ok(Exit::Answered)
}

const SCRIPT: &str = "Command Files/proof.txt";
const SEVERAL_FILES: &str =
    "this script for Walnut comes with automata in files of their own, so it needs a directory";

/// Lays the files out as Walnut does. The script goes last, so it never lacks an automaton.
fn save_for_walnut(export: &Export, directory: &Path) -> Result<Vec<PathBuf>> {
    if directory.exists() && !directory.is_dir() {
        return Err(Error::input(format!(
            "{SEVERAL_FILES}, and `{}` is a file",
            directory.display()
        )));
    }
    let library = directory.join("Automata Library");
    let automata = export.automata().iter().map(|(name, text)| (library.join(name), text.as_str()));
    let texts = Vec::from_iter(automata.chain([(directory.join(SCRIPT), export.text())]));
    let places = texts.iter().map(|(path, _)| (path.clone(), "a file for Walnut"));
    output::keep_apart(&[], &Vec::from_iter(places.chain([files::standard_output()])))?;
    let mut prepared = Vec::new();
    for (path, text) in &texts {
        let folder = path.parent().unwrap_or(directory);
        fs::create_dir_all(folder).map_err(|error| Error::unwritable(folder, &error))?;
        prepared.push((OutputFile::prepare(path, Contents::Other)?, text.as_bytes()));
    }
    output::save_all(prepared)?;
    Ok(texts.into_iter().map(|(path, _)| path).collect())
}
