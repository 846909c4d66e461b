//! Counts from theorems, far beyond any table.

use crate::answer::{agree, json};
use crate::measure::{Program, race};
use crate::report::{cells, verdict};
use crate::{Result, Scale};

const MOST_SECONDS: f64 = 10.0;

/// Project Euler's problem 301.
const MULTIPLES: &str = "P and pile[0] >= 1 and pile[1] == 2 * pile[0] and pile[2] == 3 * pile[0]";

pub fn run(scale: Scale) -> Result<()> {
    let (digits, fibonacci) = scale.pick((30, 2_178_309), (12, 377));
    let (heap, lost) = scale.pick((100_000, 2_586_528_661_783), (29, 1160));
    let multiples = format!("P-positions (n, 2n, 3n) of `nim`, n ≤ 2^{digits}");
    let jobs: [(&str, &str, u64, &str, u64); 4] = [
        (&multiples, "nim", 3 << digits, MULTIPLES, fibonacci),
        (
            &format!("P-positions of three heaps up to {heap}, taking squares"),
            "bench/papers/squares.game",
            heap,
            "P",
            lost,
        ),
        ("N-positions of 0.07 up to 10^6", "0.07", 1_000_000, "N", 852_938),
        ("N-positions of 0.07 up to 10^18", "0.07", 10u64.pow(18), "N", 852_941_176_470_588_232),
    ];
    say!("| Work | Count | Method | Time | Memory | Target | Result |");
    say!("|---|--:|---|--:|--:|---|---|");
    for (work, game, max, filter, expected) in jobs {
        let stats = Program::new(env!("CARGO_BIN_EXE_grundy")).arg("stats").arg(game);
        let stats = stats.args("--json --quiet --by 0 --max").arg(max).arg("--where").arg(filter);
        let [run] = race(scale.pick(3, 1), [&stats])?;
        let fields = json(&run)?;
        let [count, method] =
            ["positions", "method"].map(|name| fields[name].to_string().replace('"', ""));
        agree(work, &count, &expected.to_string())?;
        let result = verdict(run.seconds <= MOST_SECONDS);
        say!("| {work} | {count} | {method} | {} | at most 10 s | {result} |", cells(&run));
    }
    Ok(())
}
