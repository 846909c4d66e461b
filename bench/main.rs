//! The benchmark: the `grundy` program beside hand-written ones, start-up included.
//!
//! `cargo bench` runs every section, and `cargo bench -- NAME` only that one. With `--quick`, or
//! under `cargo test --bench speed`, the sizes are tiny: that checks the benchmark, not the speed.
//! A wrong answer fails the run; a missed target is only reported.
//!
//! With `GRUNDY_VARIANTS=DIR`, the benchmark only writes the rule files that `discover` generates.
//! `GRUNDY_VARIANT_SEED=N` gives them other numbers.

mod answer;
mod counting;
mod designs;
mod discover;
mod earlier;
mod heaps;
mod lean;
mod measure;
mod papers;
mod peak_memory;
mod pictures;
mod programs;
mod proofs;
mod python;
mod reach;
mod reference;
mod replay;
mod report;
mod tables;
mod variants;

use std::env;
use std::process::ExitCode;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Scale {
    Full,
    Quick,
}

impl Scale {
    fn pick<T>(self, full: T, quick: T) -> T {
        if self == Scale::Full { full } else { quick }
    }
}

type Section = fn(Scale) -> Result<()>;

const SECTIONS: &[(&str, Section)] = &[
    ("tables", tables::run),
    ("proofs", proofs::run),
    ("lean", lean::run),
    ("lean-catalogue", lean::catalogue),
    ("discover", discover::run),
    ("heaps", heaps::run),
    ("designs", designs::run),
    ("papers", papers::run),
    ("counting", counting::run),
    ("pictures", pictures::run),
    ("python", python::run),
    ("reach", reach::run),
    ("earlier", earlier::run),
    ("reference", reference::run),
];

fn run() -> Result<()> {
    if let Some(directory) = env::var_os("GRUNDY_VARIANTS") {
        return variants::write(directory.as_ref());
    }
    let (flags, names): (Vec<_>, Vec<_>) = env::args().skip(1).partition(|a| a.starts_with('-'));
    let has = |flag: &str| flags.iter().any(|given| given == flag);
    // Cargo passes `--bench` only where it has built with the release profile.
    let scale = if has("--bench") && !has("--quick") { Scale::Full } else { Scale::Quick };
    let known: Vec<&str> = SECTIONS.iter().map(|section| section.0).collect();
    if let Some(name) = names.iter().find(|name| !known.contains(&name.as_str())) {
        return Err(format!("no section is called `{name}`; there are {}", known.join(", ")).into());
    }
    if scale == Scale::Quick {
        println!("Quick run: the answers are checked, but the times mean nothing.");
    }
    for (name, section) in SECTIONS {
        if names.is_empty() || names.iter().any(|wanted| wanted == name) {
            println!("\n## {name}\n");
            section(scale)?;
        }
    }
    Ok(())
}

fn main() -> ExitCode {
    let Err(error) = run() else { return ExitCode::SUCCESS };
    eprintln!("error: {error}");
    ExitCode::FAILURE
}
