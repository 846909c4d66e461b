//! The largest runs on amalgamation Nim, the time for each position on the way there, and what the
//! frontier and a checkpoint cost. All on the default threads.

use std::fs;

use crate::answer::{agree, json, list, number};
use crate::measure::{Program, Run, race};
use crate::programs::{grundy, grundy_alone, scratch};
use crate::report::{cells, verdict};
use crate::{Result, Scale};

const MOST_SECONDS: f64 = 900.0;
const MOST_BYTES: u64 = 12_000_000_000;
/// Each has ten times the positions of the one before.
const CURVE: [u64; 5] = [189, 409, 882, 1901, 4095];

/// No move lowers a pile by more than 3, so the table need not be kept.
const SHORT_MOVES: &str = "\
position x, y
move x -> x - k for 1 <= k <= 2
move y -> y - k for 1 <= k <= 3
claim grundy == x % 3 xor y % 4
";

pub fn run(scale: Scale) -> Result<()> {
    let sizes = if scale == Scale::Full { &CURVE[..] } else { &[10, 22] };
    say!("| Piles up to | Time | Memory | For each position | Rise | Bitsets grow by | Result |");
    say!("|--:|--:|--:|--:|--:|--:|---|");
    let mut runs: Vec<(String, Run)> = Vec::new();
    let mut before: Option<(u64, f64)> = None;
    for &max in sizes {
        let line = stats("amalgamation", "grundy>z", &format!("--set t=1 --max {max}"));
        let [run] = race(if max < 1000 { scale.pick(3, 1) } else { 1 }, [&line])?;
        let work = format!("Values of three piles to {max}, t = 1");
        let each = run.seconds * 1e9 / counted(&work, &run, 3, max)? as f64;
        let step = before.map_or("| |".to_owned(), |(smaller, time)| {
            let (rise, growth) = (each / time, max as f64 / smaller as f64);
            format!("{rise:.2}× | {growth:.2}× | {}", verdict(rise <= growth))
        });
        say!("| {max} | {} | {each:.1} ns | {step} |", cells(&run));
        (before, runs) = (Some((max, each)), vec![(work, run)]);
    }

    let max = scale.pick(4095, 20);
    let run =
        stats("amalgamation", "grundy//2==nimsum([x,y,z])//2", &format!("--max {max}")).run()?;
    let work = format!("Values of three piles to {max}, t = 2");
    counted(&work, &run, 3, max)?;
    agree(&work, number(&json(&run)?["rows"][0]["value"])?, 1)?;
    runs.push((work, run));

    let max = scale.pick(511, 12);
    let line = stats("amalgamation-n", "grundy//2==nimsum(pile)//2", &format!("--max {max}"));
    let (work, run) = (format!("Values of four piles to {max}"), line.run()?);
    counted(&work, &run, 4, max)?;
    runs.push((work, run));

    let max = scale.pick(127, 6);
    let line = grundy_alone("check").arg("examples/amalgamation/five-piles.game").arg("--claim");
    let run = line.arg("paired").arg("--max").arg(max).succeeds_with(&[0, 1]).run()?;
    let work = format!("Values of five piles to {max}");
    counted(&work, &run, 5, max)?;
    runs.push((work, run));

    let max = scale.pick(1023, 12);
    let lost = |filter: &str, max: u64| {
        stats("amalgamation-n", "nimsum(pile)<=1", &format!("--where {filter} --max {max}")).run()
    };
    let work = format!("P-positions of four piles to {max}");
    // This filter needs the values, so another engine vouches for a part of the range.
    agree(&work, answer(&lost("P", max / 8)?)?, answer(&lost("grundy<1", max / 8)?)?)?;
    runs.push((work, lost("P", max)?));

    say!("\n| Work | Time | Memory | Answer | Target | Result |\n|---|--:|--:|---|---|---|");
    for (work, run) in runs {
        let is_met = run.seconds <= MOST_SECONDS && run.peak_bytes.is_some_and(|b| b <= MOST_BYTES);
        let (cells, answer) = (cells(&run), answer(&run)?);
        say!("| {work} | {cells} | {answer} | 15 min; 12 GB | {} |", verdict(is_met));
    }
    say!("\n| Work | Time | Memory | Against | Time | Memory |\n|---|--:|--:|---|--:|--:|");
    frontier(scale)?;
    checkpoint(scale)
}

fn stats(game: &str, by: &str, options: &str) -> Program {
    grundy("stats", game, options).arg("--by").arg(by)
}

/// The positions of a run, which must be all those of so many piles.
fn counted(work: &str, run: &Run, piles: u64, max: u64) -> Result<u64> {
    let expected = (1..=piles).fold(1, |count, k| count * (max + k) / k);
    agree(work, number(&json(run)?["positions"])?, expected).map(|()| expected)
}

/// How many positions meet the condition that they were counted by, or the status of a claim.
fn answer(run: &Run) -> Result<String> {
    let fields = json(run)?;
    if let Some(status) = fields["claims"][0]["status"].as_str() {
        return Ok(format!("the claim {status}"));
    }
    let met = list(&fields["rows"])?.iter().find(|row| row["value"] == 1);
    let met = met.map_or(Ok(0), |row| number(&row["count"]))?;
    Ok(format!("{met} of {}", number(&fields["positions"])?))
}

fn frontier(scale: Scale) -> Result<()> {
    let (path, max) = (scratch("short-moves.game"), scale.pick(20_000, 50));
    fs::write(&path, SHORT_MOVES)?;
    let check = || grundy_alone("check").arg(&path).arg("--max").arg(max);
    let looking_around = check().arg("--claim").arg("grundy(x, y) == x % 3 xor y % 4");
    let [window, whole] = race(1, [&check(), &looking_around])?;
    let (work, other) = ("`check` of short moves on two piles", "a claim that keeps the table");
    say!("| {work} to {max} | {} | {other} | {} |", cells(&window), cells(&whole));
    Ok(())
}

fn checkpoint(scale: Scale) -> Result<()> {
    let (directory, max) = (scratch("checkpoint"), scale.pick(1901, 20));
    let line = || stats("amalgamation", "grundy", &format!("--max {max}"));
    if fs::exists(&directory)? {
        fs::remove_dir_all(&directory)?;
    }
    let saving = line().args("--checkpoint-every 3 --checkpoint").arg(&directory);
    let [kept, plain] = race(1, [&saving, &line()])?;
    let work = format!("`stats amalgamation --max {max}`, saved every 3 s");
    agree(&work, &kept.output, &plain.output)?;
    say!("| {work} | {} | no checkpoint | {} |", cells(&kept), cells(&plain));
    Ok(())
}
