//! Questions other than a table of values, and the writing of a table, on one thread.

use std::collections::BTreeSet;
use std::fs;
use std::io::{BufRead, BufReader, Read};

use crate::answer::{Totals, agree, json, list, number};
use crate::measure::{Program, race};
use crate::programs::{c_baseline, grundy, scratch};
use crate::report::Target::Within;
use crate::report::{Row, print_header};
use crate::{Result, Scale};

const WINNING_MOVES: &str = "count(P(o) for o in options)";

pub fn run(scale: Scale) -> Result<()> {
    print_header();
    wythoff(scale.pick(400, 30), scale.pick(10, 1), [1.0, 3.0])?;
    wythoff(scale.pick(2000, 70), scale.pick(2, 1), [0.1, 1.0])?;
    lctr(scale)?;
    output(scale)
}

/// The baseline visits every option.
fn wythoff(max: u64, rounds: u32, most: [f64; 2]) -> Result<()> {
    let sum = |summand| {
        grundy("stats", "wythoff", &format!("--max {max} --threads 1 --sum")).arg(summand)
    };
    let programs = [&c_baseline("remoteness")?.arg(max), &sum("remoteness"), &sum(WINNING_MOVES)];
    let [baseline, lengths, wins] = race(rounds, programs)?;
    let expected = [baseline.output.trim().parse()?, winning_moves(max)];
    for (k, (summand, ours)) in
        [("remoteness", &lengths), (WINNING_MOVES, &wins)].iter().enumerate()
    {
        let work = format!("`stats wythoff --max {max} --sum '{summand}'`");
        agree(&work, number(&json(ours)?["sum"])?, expected[k])?;
        Row::new((&work, ours), ("remoteness.c", &baseline), Within(most[k])).print();
    }
    Ok(())
}

/// For each of Wythoff's pairs, the different positions up to `max` that have it as an option.
fn winning_moves(max: u64) -> u64 {
    let pairs = (0u64..).map(|n| ((n + (5 * n * n).isqrt()) / 2, n)).map(|(x, n)| (x, x + n));
    let before = |(x, y): (u64, u64)| {
        let rays = (1..=max).flat_map(|k| [[x + k, y], [x, y + k], [x + k, y + k]]);
        let sorted = rays.map(|[a, b]| (a.min(b), a.max(b))).filter(|position| position.1 <= max);
        BTreeSet::from_iter(sorted).len() as u64
    };
    pairs.take_while(|pair| pair.1 <= max).map(before).sum()
}

fn lctr(scale: Scale) -> Result<()> {
    let total = scale.pick(60, 20);
    let (work, options) = (format!("`stats lctr --total {total}`"), format!("--total {total}"));
    let stats = grundy("stats", "lctr", &options).args("--by grundy --threads 1");
    let [baseline, ours] = race(scale.pick(5, 1), [&c_baseline("lctr")?.arg(total), &stats])?;
    let counts =
        Vec::from_iter(list(&json(&ours)?["rows"])?.iter().map(|row| row["count"].to_string()));
    agree(&work, counts.join(" ").as_str(), baseline.output.trim())?;
    Row::new((&work, &ours), ("lctr.c", &baseline), Within(2.0)).print();
    Ok(())
}

/// What a file costs depends on the disk, so each is also written to nowhere, and copied.
fn output(scale: Scale) -> Result<()> {
    let options = format!("--max {} --threads 1", scale.pick(511, 20));
    let stats = grundy("stats", "amalgamation", &options).args("--by grundy");
    for (format, name, most) in [("npy", "`.npy`", 2.0), ("csv", "CSV", 4.0)] {
        let (path, copy) = (scratch(&format!("table.{format}")), scratch("table.copy"));
        let table = |path: &str| {
            let line =
                format!("table games/amalgamation.game {options} --format {format} --quiet -o");
            Program::new(env!("CARGO_BIN_EXE_grundy")).args(&line).arg(path)
        };
        let disk = Program::new("dd").args("bs=4M conv=fsync status=none");
        let disk = disk.arg(format!("if={path}")).arg(format!("of={copy}"));
        let [counted, dropped, saved, copied] =
            race(scale.pick(5, 1), [&stats, &table("/dev/null"), &table(&path), &disk])?;
        let work = format!("`table amalgamation --max {}` as {name}", scale.pick(511, 20));
        agree(&work, totals(&path, format)?, Totals::of_stats(&counted)?)?;
        let against = ("`stats` of that range", &counted);
        Row::new((&format!("{work}, to `/dev/null`"), &dropped), against, Within(most)).print();
        let work = format!("The same to a file of {} MB", fs::metadata(&path)?.len() / 1_000_000);
        Row::new((&work, &saved), against, Within(most)).print();
        Row::new(("The same", &saved), ("a copy of that file by `dd`", &copied), Within(2.0))
            .print();
        [path, copy].iter().try_for_each(fs::remove_file)?;
    }
    Ok(())
}

/// Reads a little at a time, since this process counts towards the memory of every later child.
fn totals(path: &str, format: &str) -> Result<Totals> {
    let (mut file, mut totals) = (BufReader::new(fs::File::open(path)?), Totals::default());
    let mut add = |value: u64| {
        totals.positions += 1;
        totals.p_positions += u64::from(value == 0);
        totals.value_sum += value;
    };
    // Both formats begin with one line.
    file.skip_until(b'\n')?;
    if format == "csv" {
        for line in file.lines() {
            add(line?.rsplit(',').next().unwrap_or_default().parse()?);
        }
    } else {
        let mut row = [[0; 4]; 4];
        while file.read_exact(row.as_flattened_mut()).is_ok() {
            add(u32::from_le_bytes(row[3]).into());
        }
    }
    Ok(totals)
}
