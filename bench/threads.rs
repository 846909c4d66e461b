//! Each engine on two threads beside one, and how its cost grows with the range.

use crate::answer::{agree, json, number};
use crate::measure::{Program, race};
use crate::programs::grundy_alone;
use crate::report::Target::Faster;
use crate::report::{Row, cells, print_header, typed};
use crate::{Result, Scale};

/// A way to compute, a command, and the size that goes after it: in a full run, for a tenth of
/// those positions, and in a quick run. A `~` is a space within an argument.
const JOBS: &[(&str, &str, [u64; 3])] = &[
    ("Outcomes", "stats amalgamation --set t=1 --where P --by 0 --max", [16_383, 7600, 40]),
    ("Outcomes, every position", "stats amalgamation --where N --by x%2 --max", [1100, 510, 30]),
    ("Outcomes, by levels", "stats yama --where P --by 0 --max", [16_000, 5059, 90]),
    ("Tuned, with unions", "stats chomp --by grundy --max", [500, 231, 20]),
    ("Tuned, by levels", "stats yama --by grundy --max", [7000, 2213, 90]),
    ("Tuned, by weighted levels", "stats sharing --by grundy --max", [230, 106, 20]),
    ("Remoteness", "stats wythoff --sum remoteness --max", [9000, 2846, 90]),
    ("Options", "stats wythoff --by any(P(o)~for~o~in~options) --max", [1400, 442, 30]),
    ("Sparse, partitions", "stats lctr --by grundy --total", [62, 47, 22]),
    ("Sparse, no order", "stats bench/papers/levelling.game --by grundy --max", [90, 41, 13]),
];

fn job(command: &str, size: u64, threads: u32) -> Program {
    let (name, rest) = command.split_once(' ').unwrap_or((command, ""));
    let words = rest.split(' ').map(|word| word.replace('~', " "));
    words.fold(grundy_alone(name), Program::arg).arg(size).arg("--threads").arg(threads)
}

pub fn run(scale: Scale) -> Result<()> {
    print_header();
    let mut growth = Vec::new();
    for &(way, command, [full, tenth, quick]) in JOBS {
        let (size, smaller) = scale.pick((full, tenth), (quick, quick / 2));
        let programs = [&job(command, size, 2), &job(command, size, 1), &job(command, smaller, 1)];
        let [two, one, less] = race(scale.pick(3, 1), programs)?;
        let work = format!("{way}: `{} {size}`", typed(command));
        agree(&work, &two.output, &one.output)?;
        Row::new((&work, &two), ("one thread", &one), Faster(1.6)).print();
        let positions =
            number(&json(&one)?["positions"])? as f64 / number(&json(&less)?["positions"])? as f64;
        let memory =
            one.peak_bytes.zip(less.peak_bytes).map_or(f64::NAN, |(a, b)| a as f64 / b as f64);
        let time = one.seconds / less.seconds;
        growth.push(format!(
            "| {way} | {smaller} | {} | {size} | {positions:.1}× | {time:.1}× | {memory:.1}× |",
            cells(&less)
        ));
    }
    say!("\n| Work | Size | Time | Memory | Size | Positions counted | Time | Memory |");
    say!("|---|--:|--:|--:|--:|--:|--:|--:|");
    growth.iter().for_each(|row| say!("{row}"));
    Ok(())
}
