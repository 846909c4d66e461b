//! This build beside an earlier one, which `GRUNDY_EARLIER` names, on one job of each kind.

use std::env;
use std::ffi::OsStr;

use serde_json::Value;

use crate::answer::json;
use crate::measure::{Program, race};
use crate::report::Target::Within;
use crate::report::{Row, print_header};
use crate::{Result, Scale};

/// A command, and the size that goes after it in a full run and in a quick one.
const JOBS: &[(&str, [u64; 2])] = &[
    ("stats amalgamation --by grundy --max", [767, 9]),
    ("stats amalgamation --set t=1 --by grundy --max", [639, 9]),
    ("check amalgamation --set t=2 --max", [511, 9]),
    ("stats amalgamation-n --by grundy --max", [127, 9]),
    ("stats wythoff --by grundy --max", [6000, 9]),
    ("stats chomp --by grundy --max", [180, 9]),
    ("stats moore --by grundy --max", [40, 5]),
    ("stats amalgamation --set t=1 --where P --by 0 --max", [6000, 9]),
    ("stats yama --where P --by 0 --max", [10_000, 9]),
    ("stats 0.6 --by grundy --max", [400_000, 9]),
    ("stats 0.007 --by grundy --max", [100_000, 9]),
    ("stats lctr --by grundy --total", [45, 5]),
    ("stats wythoff --by remoteness --max", [150, 9]),
    ("stats kayles --misere --by grundy --max", [45, 9]),
    ("stats wythoff --engine plain --by grundy --max", [200, 9]),
    ("period 0.56 --max", [1_000_000, 0]),
    ("prove amalgamation --set t=", [2, 2]),
    ("prove nim --set n=", [12, 2]),
    ("prove ryuo --set m=", [3, 2]),
    ("prove welter --set n=", [6, 2]),
    ("prove hexad --timeout", [120, 120]),
    ("discover ryuo --set m=", [3, 2]),
    ("discover amalgamation --set t=", [2, 0]),
];

pub fn run(scale: Scale) -> Result<()> {
    let own = OsStr::new(env!("CARGO_BIN_EXE_grundy"));
    let earlier = match env::var_os("GRUNDY_EARLIER") {
        Some(path) => path,
        None if scale == Scale::Quick => own.to_owned(),
        None => {
            say!("Set GRUNDY_EARLIER to the program of an earlier release.");
            return Ok(());
        }
    };
    print_header();
    for &(command, [full, quick]) in JOBS {
        // Some jobs have no small form.
        let size @ 1.. = scale.pick(full, quick) else { continue };
        let line = format!("{command} {size}").replace("= ", "=");
        let [ours, theirs] = [own, &earlier]
            .map(|path| Program::new(path).args(&line).args("--json --quiet --threads 1"));
        let rounds = scale.pick(if line.starts_with("prove") { 15 } else { 5 }, 1);
        let [ours, theirs] = race(rounds, [&ours, &theirs])?;
        if !says_all_of(&json(&ours)?, &json(&theirs)?) {
            return Err(format!("the two builds differ on `{line}`").into());
        }
        Row::new((&format!("`{line}`"), &ours), ("earlier", &theirs), Within(1.05)).print();
    }
    Ok(())
}

/// A later build may add fields, and may search in another way.
fn says_all_of(later: &Value, earlier: &Value) -> bool {
    match (later, earlier) {
        (Value::Object(later), Value::Object(earlier)) => earlier.iter().all(|(name, value)| {
            ["attempts", "reach"].contains(&name.as_str())
                || later.get(name).is_some_and(|later| says_all_of(later, value))
        }),
        (Value::Array(later), Value::Array(earlier)) => {
            later.len() == earlier.len()
                && later.iter().zip(earlier).all(|(a, b)| says_all_of(a, b))
        }
        _ => later == earlier,
    }
}
