//! The time and the memory that Lean takes to check exports. The memory is that of its largest process.

use std::fs;
use std::path::Path;
use std::time::Duration;

use grundy::{Certificate, Export, Options, StatedBy, Tool};

use crate::answer::{json, list};
use crate::measure::{Program, Run};
use crate::programs::{grundy_alone, scratch};
use crate::report::{cells, typed};
use crate::{Result, Scale};

const AXIOMS: [&str; 3] = ["propext", "Classical.choice", "Quot.sound"];
const PAIRS: &str =
    "prove crates/prover/tests/proofs/families/games/pairs.game --claim equal_pairs --for-all t>=1";

/// The command that writes a certificate, and the most seconds and gigabytes that Lean should take.
/// The quick run takes the first.
const THEOREMS: &[(&str, u32, Option<u32>)] = &[
    ("prove lasker", 180, None),
    ("prove delete-nim", 180, None),
    ("prove mark3", 180, None),
    ("prove misere-nim", 180, None),
    ("prove ryuo", 180, None),
    ("discover wythoff", 180, None),
    ("prove amalgamation --set t=2", 180, Some(6)),
    ("prove hexad", 120, None),
    ("prove amalgamation --claim conjecture1", 600, None),
    (PAIRS, 600, None),
];

pub fn run(scale: Scale) -> Result<()> {
    if scale == Scale::Quick {
        certify(THEOREMS[0].0)?.run()?;
        say!("`{}` gives {} files for Lean.", THEOREMS[0].0, export()?.files().len());
        return Ok(());
    }
    say!("| Work | Time | Memory | Target | Result |\n|---|--:|--:|---|---|");
    let checker = build_checker()?;
    say!("| The checker | {} | 120 s | {} |", cells(&checker), result(&checker, 120, None));
    for &(line, seconds, gigabytes) in THEOREMS {
        certify(line)?.run()?;
        let target = gigabytes.map_or(format!("{seconds} s"), |gb| format!("{seconds} s; {gb} GB"));
        let (measured, result) = match export() {
            Err(refusal) => ("|".to_owned(), format!("**refused**: {refusal}")),
            Ok(export) => {
                let run = check(&export)?.map_err(|why| format!("`{line}`: {why}"))?;
                let notes = export.notes().iter().map(|note| format!("; {note}"));
                (
                    cells(&run),
                    result(&run, seconds, gigabytes).to_owned() + &String::from_iter(notes),
                )
            }
        };
        say!("| `{}` | {measured} | {target} | {result} |", typed(line));
    }
    Ok(())
}

/// Each claim of the catalogue that grundy proves, on its own.
pub fn catalogue(scale: Scale) -> Result<()> {
    if scale == Scale::Quick {
        say!("Only a full run has Lean check the catalogue.");
        return Ok(());
    }
    build_checker()?;
    say!("| Game | Claim | Time | Memory | Lean |\n|---|---|--:|--:|---|");
    let (mut proved, mut accepted, mut narrowed, mut rejected) = (0, 0, 0, 0);
    let games = json(&Program::new(env!("CARGO_BIN_EXE_grundy")).args("games --json").run()?)?;
    for game in list(&games["games"])? {
        let name = game["name"].as_str().ok_or("a game has no name")?;
        for claim in list(&game["claims"])?.iter().filter_map(|claim| claim.as_str()) {
            let prover = certify(&format!("prove {name} --claim {claim} --timeout 30"))?;
            if json(&prover.succeeds_with(&[0, 1, 3]).run()?)?["claims"][0]["status"] != "proved" {
                continue;
            }
            proved += 1;
            let row = match export() {
                Err(refusal) => format!("| | **refused**: {refusal}"),
                Ok(export) => match (check(&export)?, export.notes()) {
                    (Ok(run), []) => {
                        accepted += 1;
                        format!("{} | accepts", cells(&run))
                    }
                    (Ok(run), notes) => {
                        narrowed += 1;
                        format!("{} | **accepts less**: {}", cells(&run), notes.join("; "))
                    }
                    (Err(why), _) => {
                        rejected += 1;
                        format!("| | **failed**: {why}")
                    }
                },
            };
            say!("| `{name}` | `{claim}` | {row} |");
        }
    }
    say!(
        "\nLean accepts {accepted} of {proved} proofs as they are stated ({:.0}%; the aim is 90%), \
         and {narrowed} more for one member of their family.",
        100.0 * f64::from(accepted) / f64::from(proved)
    );
    if rejected > 0 { Err(format!("Lean fails on {rejected} exports").into()) } else { Ok(()) }
}

fn result(run: &Run, seconds: u32, gigabytes: Option<u32>) -> &'static str {
    match (gigabytes, run.peak_bytes) {
        _ if run.seconds > f64::from(seconds) => "**missed**",
        (Some(most), Some(peak)) if peak > u64::from(most) * 1_000_000_000 => "**missed**",
        (Some(_), None) => "memory not measured",
        _ => "met",
    }
}

/// The command that writes the certificate for [`export`].
fn certify(line: &str) -> Result<Program> {
    let (command, rest) = line.split_once(' ').ok_or("a command needs a game")?;
    Ok(grundy_alone(command).args(rest).arg("-o").arg(scratch("for-lean.json")))
}

fn export() -> grundy::Result<Export> {
    let certificate = Certificate::open(scratch("for-lean.json"))?;
    certificate.export(Tool::Lean, StatedBy::Formula, &Options::new())
}

/// Writes a project afresh, and gives its directory.
fn save(export: &Export, name: &str) -> Result<String> {
    let directory = scratch(name);
    if fs::exists(&directory)? {
        fs::remove_dir_all(&directory)?;
    }
    for (path, text) in export.files() {
        let path = Path::new(&directory).join(path);
        path.parent().map(fs::create_dir_all).transpose()?;
        fs::write(path, text)?;
    }
    Ok(directory)
}

fn lake(directory: &str) -> Program {
    Program::new("lake").arg("--dir").arg(directory).arg("build")
}

fn build_checker() -> Result<Run> {
    certify(THEOREMS[0].0)?.run()?;
    lake(&save(&export()?, "lean-checker")?).arg("Checker").run()
}

/// Builds all but the checker, or says why Lean does not accept it.
fn check(export: &Export) -> Result<std::result::Result<Run, String>> {
    let directory = save(export, "lean-project")?;
    let built = [".lake", "lake-manifest.json"].map(|own| scratch(&format!("lean-checker/{own}")));
    Program::new("cp").arg("-Rp").arg(&built[0]).arg(&built[1]).arg(&directory).run()?;
    let Ok(run) = lake(&directory).attempt(Duration::MAX)? else {
        return Ok(Err("`lake build` fails".to_owned()));
    };
    let lists = run.output.split("depends on axioms: [").skip(1);
    let mut axioms = lists.flat_map(|rest| rest.split(']').next()).flat_map(|own| own.split(','));
    Ok(match axioms.find(|axiom| !AXIOMS.contains(&axiom.trim())) {
        Some(axiom) => Err(format!("a theorem rests on `{}`", axiom.trim())),
        None if !run.output.contains("'Theorems.") => Err("Lean names no theorem".to_owned()),
        None => Ok(run.clone()),
    })
}
