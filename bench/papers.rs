//! Games from papers and problem sites, at the sizes that are asked for there.

use std::fs;
use std::io::{BufRead, BufReader, Read};

use crate::answer::{agree, json, number};
use crate::measure::{Program, race};
use crate::programs::{c_baseline, grundy, grundy_alone, scratch};
use crate::report::Target::Within;
use crate::report::{Row, cells, print_header, verdict};
use crate::{Result, Scale};

/// Project Euler's problem 260.
const STONE_GAME: &str = "\
position x, y, z
unordered x, y, z
move x -> u for u < x
move x, y -> x - k, y - k for 1 <= k <= min(x, y)
move x, y, z -> x - k, y - k, z - k for 1 <= k <= min(x, y, z)
";

pub fn run(scale: Scale) -> Result<()> {
    print_header();
    stone_game(scale)?;
    unrestricted_amalgamation(scale)?;
    ratio_wythoff(scale)
}

fn stone_game(scale: Scale) -> Result<()> {
    let path = scratch("stones.game");
    fs::write(&path, STONE_GAME)?;
    let stats = |max: u64, filter: &str| {
        let options = format!("--max {max} --where {filter} --sum x+y+z --threads 1");
        grundy_alone("stats").arg(&path).args(&options)
    };
    let (max, other_max) = scale.pick((1000, 1023), (30, 31));
    let work = format!("Project Euler 260, piles up to {max}");
    let other = format!("--max {other_max} --by grundy");
    let values = grundy("stats", "amalgamation", &format!("{other} --threads 1"));
    let [ours, theirs] = race(scale.pick(3, 1), [&stats(max, "P"), &values])?;
    agree(&work, number(&json(&stats(100, "P").run()?)?["sum"])?, 173_895)?;
    // This filter needs the values, so another engine vouches for the answer.
    agree(&work, &json(&ours)?["sum"], &json(&stats(max, "grundy<1").run()?)?["sum"])?;
    let against = format!("`stats amalgamation {other}`");
    Row::new((&work, &ours), (&against, &theirs), Within(4.0)).print();
    Ok(())
}

/// The baseline only counts the P-positions, while `table` writes them as well.
fn unrestricted_amalgamation(scale: Scale) -> Result<()> {
    let (max, path) = (scale.pick(16_383, 100), scratch("outcomes.npy"));
    let options = format!("--set t=1 --max {max} --outcomes");
    let work = format!("`table amalgamation {options}`, to .npy");
    let table = Program::new(env!("CARGO_BIN_EXE_grundy"))
        .args(&format!("table games/amalgamation.game {options} --threads 1 --quiet -o"))
        .arg(&path);
    let [baseline, ours] =
        race(scale.pick(3, 1), [&c_baseline("outcome")?.arg(max).arg(1), &table])?;

    // It is read a little at a time, since this process counts towards the memory of later programs.
    let mut file = BufReader::new(fs::File::open(&path)?);
    file.skip_until(b'\n')?;
    // The list has the narrowest type that holds `max`.
    let (mut number, width, mut count, mut sum) =
        ([0; 2], if max < 256 { 1 } else { 2 }, 0u64, 0u64);
    while file.read_exact(&mut number[..width]).is_ok() {
        (count, sum) = (count + 1, sum + u64::from(u16::from_le_bytes(number)));
    }
    fs::remove_file(&path)?;
    let rows = count / 3;
    agree(&work, format!("{rows} {sum}").as_str(), baseline.output.trim())?;
    let row = Row::new((&work, &ours), ("outcome.c", &baseline), Within(1.0));
    Row { most_bytes: Some(256_000_000), ..row }.print();
    Ok(())
}

/// Project Euler's problem 665.
fn ratio_wythoff(scale: Scale) -> Result<()> {
    let (total, expected) = scale.pick((10_000_000, 11_541_685_709_674), (1000, 117_002));
    let work = format!("Project Euler 665, x + y up to {total}");
    let stats = grundy_alone("stats").arg("bench/papers/ratio-wythoff.game");
    let stats = stats.args(&format!("--total {total} --where P --sum x+y --threads 1"));
    let [run] = race(scale.pick(3, 1), [&stats])?;
    agree(&work, number(&json(&run)?["sum"])?, expected)?;
    let result = verdict(run.seconds <= 30.0);
    say!("\n| Work | Time | Memory | Target | Result |\n|---|--:|--:|---|---|");
    say!("| {work} | {} | at most 30 s | {result} |", cells(&run));
    Ok(())
}
