//! The speed of the table engines. They run on one thread unless a row says otherwise.

use crate::answer::{Totals, agree, json, list, number};
use crate::measure::{Program, Run, race};
use crate::programs::{c_baseline, grundy, python_baseline};
use crate::report::Target::{Faster, Within};
use crate::report::{Row, print_header};
use crate::{Result, Scale, reference};

pub fn run(scale: Scale) -> Result<()> {
    print_header();
    let three_piles = beside_tuned_c(scale, 2, 0.4)?;
    beside_tuned_c(scale, 1, 0.5)?;
    let (max, rounds) = (scale.pick(511, 20), scale.pick(2, 1));
    claims(max, "--threads 1", ("dense.c", c_baseline("dense")?), rounds, 10.0)?;
    other_shapes(scale, &three_piles)?;
    for (game, max, most) in [("chomp", 220, 1.0), ("kayles", 50_000, 2.0), ("moore", 40, 0.25)] {
        beside_plain_loop(scale, game, scale.pick(max, 10), most)?;
    }
    claims(scale.pick(40, 10), "", ("memo.py", python_baseline("memo")?), scale.pick(20, 2), 20.0)
}

fn rounds(scale: Scale) -> u32 {
    scale.pick(5, 1)
}

fn stats(game: &str, options: &str, threads: u32) -> Program {
    grundy("stats", game, &format!("{options} --by grundy --threads {threads}"))
}

/// Gives the run on one thread.
fn beside_tuned_c(scale: Scale, threshold: u32, most: f64) -> Result<Run> {
    let max = scale.pick(1023, 31);
    let options = format!("--max {max} --set t={threshold}");
    let work = format!("`stats amalgamation {options}`");
    let baseline = c_baseline("tuned")?.arg(max).arg(threshold);
    let [one, two] = [1, 2].map(|threads| stats("amalgamation", &options, threads));
    let [baseline, one, two] = race(rounds(scale), [&baseline, &one, &two])?;
    for ours in [&one, &two] {
        agree(&work, Totals::of_stats(ours)?, Totals::of_baseline(&baseline)?)?;
    }
    let (_, path) = baseline.output.split_once("path=").ok_or("tuned.c names no path")?;
    let name = format!("tuned.c ({})", path.trim());
    let row = Row::new((&work, &one), (&name, &baseline), Within(most));
    Row { most_bytes: Some(1_000_000_000), ..row }.print();
    Row::new(("The same, two threads", &two), ("one thread", &one), Faster(1.7)).print();
    Ok(one)
}

/// The baseline only tabulates, while `check` tests the three claims as well.
fn claims(
    max: u64,
    threads: &str,
    (name, baseline): (&str, Program),
    rounds: u32,
    speedup: f64,
) -> Result<()> {
    let options = format!("--set t=2 --max {max} {threads}");
    let note = if threads.is_empty() { ", default threads" } else { "" };
    let work = format!("`check amalgamation --set t=2 --max {max}`{note}");
    let check = grundy("check", "amalgamation", &options);
    let [baseline, ours] = race(rounds, [&baseline.arg(max), &check])?;

    let (checked, expected) = (json(&ours)?, Totals::of_baseline(&baseline)?);
    let holding = list(&checked["claims"])?.iter().filter(|claim| claim["status"] == "holds");
    agree(&work, (number(&checked["positions"])?, holding.count()), (expected.positions, 3))?;
    // `check` prints no values, so a run that is not timed vouches for them.
    let values = stats("amalgamation", &format!("--max {max}"), 1).run()?;
    agree(&work, Totals::of_stats(&values)?, expected)?;
    Row::new((&work, &ours), (name, &baseline), Faster(speedup)).print();
    Ok(())
}

fn other_shapes(scale: Scale, three_piles: &Run) -> Result<()> {
    let (four_max, wythoff_max) = scale.pick((127, 8191), (12, 100));
    let wythoff = Totals::of_baseline(&c_baseline("wythoff")?.arg(wythoff_max).run()?)?;
    for (game, max, expected) in [
        ("amalgamation-n", four_max, reference::totals("amalgamation-n", four_max)?),
        ("wythoff", wythoff_max, wythoff),
    ] {
        let work = format!("`stats {game} --max {max}`");
        let [ours] = race(rounds(scale), [&stats(game, &format!("--max {max}"), 1)])?;
        agree(&work, Totals::of_stats(&ours)?, expected)?;
        let workload = expected.positions as f64 / Totals::of_stats(three_piles)?.positions as f64;
        let row =
            Row::new((&work, &ours), ("the first row, per position", three_piles), Within(4.0));
        Row { workload, ..row }.print();
    }
    Ok(())
}

fn beside_plain_loop(scale: Scale, game: &str, max: u64, most: f64) -> Result<()> {
    let work = format!("`stats {game} --max {max}`");
    let programs = [&c_baseline(game)?.arg(max), &stats(game, &format!("--max {max}"), 1)];
    let [baseline, ours] = race(rounds(scale), programs)?;
    agree(&work, Totals::of_stats(&ours)?, Totals::of_baseline(&baseline)?)?;
    Row::new((&work, &ours), (&format!("{game}.c"), &baseline), Within(most)).print();
    Ok(())
}
