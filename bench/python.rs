//! `.table` from Python beside the library's own time, each in a process of its own.
//!
//! A full run installs the package. `GRUNDY_PYTHON` names an interpreter that has it already, and
//! without one a quick run is skipped.

use std::env;
use std::time::Instant;

use grundy::{Bounds, Format, Game, Layout, Options};

use crate::answer::agree;
use crate::measure::{Program, Run};
use crate::programs::scratch;
use crate::report::{Row, Target, print_header};
use crate::{Result, Scale};

/// Makes the benchmark the library's side, with this bound.
const LIBRARY: &str = "GRUNDY_LIBRARY_TABLE";
/// Three coordinates and a value, of 32 bits each.
const ROW_BYTES: u64 = 16;

pub fn run(scale: Scale) -> Result<()> {
    if let Ok(max) = env::var(LIBRARY) {
        return library(max.parse()?);
    }
    let interpreter = match env::var("GRUNDY_PYTHON") {
        Ok(interpreter) => interpreter,
        Err(_) if scale == Scale::Full => install()?,
        Err(_) => {
            say!("Skipped: set GRUNDY_PYTHON to an interpreter that has the package.");
            return Ok(());
        }
    };
    let max = scale.pick(511, 40);
    let python = Program::new(interpreter).arg("bench/baselines/table.py").arg(max);
    let itself = env::current_exe()?;
    let rust = Program::new("env").arg(format!("{LIBRARY}={max}")).arg(itself.display());
    let rust = rust.arg("python");

    let (mut ours, mut theirs) = (Timing::of(&python)?, Timing::of(&rust)?);
    for _ in 1..scale.pick(5, 1) {
        ours.improve(&python)?;
        theirs.improve(&rust)?;
    }
    agree("the rows and the sum of the values", (ours.rows, ours.sum), (theirs.rows, theirs.sum))?;

    print_header();
    let work = format!("`.table` of amalgamation Nim up to {max}");
    Row::new((&work, &ours.table), ("`Game::table`", &theirs.table), Target::Within(1.2)).print();
    // A copy would take the size of the array again. Python itself takes far less than half.
    let array = ours.rows * ROW_BYTES;
    let work = format!("The same with `.rows`, an array of {} MB", array / 1_000_000);
    let against = ("The same with `Table::write` into memory", &theirs.array);
    let most_bytes = theirs.array.peak_bytes.map(|peak| peak + array / 2);
    Row { most_bytes, ..Row::new((&work, &ours.array), against, Target::Within(1.2)) }.print();
    Ok(())
}

/// As a user would, so with the release profile.
fn install() -> Result<String> {
    let place = scratch("python");
    Program::new("python3").args("-m venv --clear").arg(&place).run()?;
    let interpreter = format!("{place}/bin/python");
    Program::new(&interpreter).args("-m pip install --quiet .").run()?;
    Ok(interpreter)
}

/// Does and prints what `baselines/table.py` does.
fn library(max: u64) -> Result<()> {
    let (game, start) = (Game::load("amalgamation")?, Instant::now());
    let table = game.table(&Bounds::up_to(max), None, &Options::new().threads(1))?;
    let tabulated = start.elapsed().as_secs_f64();
    let mut array = Vec::with_capacity((table.len() * ROW_BYTES) as usize + 1024);
    table.write(Format::Npy, Layout::List, &mut array)?;
    let written = start.elapsed().as_secs_f64();
    let mut sum = 0;
    table.for_each(|_, value| sum += value);
    println!("{tabulated} {written} {} {sum}", table.len());
    Ok(())
}

/// What one side says of itself, without its start-up.
struct Timing {
    table: Run,
    array: Run,
    rows: u64,
    sum: u64,
}

impl Timing {
    fn of(program: &Program) -> Result<Self> {
        let run = program.run()?;
        let words = Vec::from_iter(run.output.lines().last().unwrap_or_default().split(' '));
        let [table, array, rows, sum] = words[..] else {
            return Err(format!("no timing in {:?}", run.output).into());
        };
        Ok(Self {
            table: Run { seconds: table.parse()?, peak_bytes: None, output: String::new() },
            array: Run { seconds: array.parse()?, ..run.clone() },
            rows: rows.parse()?,
            sum: sum.parse()?,
        })
    }

    fn improve(&mut self, program: &Program) -> Result<()> {
        let next = Self::of(program)?;
        self.table.seconds = self.table.seconds.min(next.table.seconds);
        self.array.seconds = self.array.seconds.min(next.array.seconds);
        self.array.peak_bytes = self.array.peak_bytes.max(next.array.peak_bytes);
        Ok(())
    }
}
