//! The speed of the prover, on one thread, beside MONA on the export of the same obligations.

use std::env;
use std::time::Duration;

use crate::answer::{agree, json, list};
use crate::measure::{Failure, Program, Run, race};
use crate::programs::{grundy, grundy_alone, scratch};
use crate::report::Target::Within;
use crate::report::{Row, cells, print_header};
use crate::{Result, Scale};

const MOST_SECONDS: u64 = 60;
const MOST_BYTES: u64 = 2_000_000_000;
/// The times are compared only where MONA takes longer than this.
const NOTICEABLE_SECONDS: f64 = 0.1;
/// A run that is shorter than this is repeated.
const SHORT_SECONDS: f64 = 2.0;

/// Each game with a parameter, and whether the quick run takes it.
const GAMES: &[(&str, &str, bool)] = &[
    ("amalgamation", "t=2", true),
    ("amalgamation-every-even-threshold", "", false),
    ("nim", "n=3", true),
    ("nim", "n=10", false),
    ("nim", "n=12", false),
    ("misere-nim", "n=3", false),
    ("yama", "", false),
    ("delete-nim", "", true),
    ("chocolate", "k=2", false),
    ("chocolate", "k=4", false),
    ("chocolate", "k=6", false),
    ("ryuo", "m=3", false),
    ("ryuo", "m=4", false),
    ("ryuo", "m=5", false),
    ("sharing", "", false),
    ("moore", "", false),
    ("circular", "", false),
    ("lasker", "", false),
    ("hexad", "", false),
    ("welter", "n=4", false),
    ("welter", "n=5", false),
    ("welter", "n=6", false),
];

const PAIRS: &str = "crates/prover/tests/proofs/families/games/pairs.game";
const EVEN: &str = "t >= 2 and t % 2 == 0";

/// Theorems about families and parts: the rule file, the condition, and the claim. The quick run
/// takes the first.
const THEOREMS: &[[&str; 3]] = &[
    ["games/nim.game", "n >= 1", "bouton"],
    ["games/misere-nim.game", "n >= 1", "bouton"],
    ["crates/prover/tests/proofs/families/games/greedy.game", "n >= 1", "losing"],
    ["examples/families/bounded-nim.game", "n >= 1 and k >= 1", "value"],
    ["games/moore.game", "n >= 2", "moore"],
    ["games/amalgamation.game", EVEN, "conjecture1"],
    ["games/amalgamation.game", EVEN, "formula"],
    ["games/ryuo.game", "m >= 1", "value"],
    ["examples/families/two-vectors.game", "a + b > 0 and c + d > 0", "p_to_p"],
    [PAIRS, "t >= 1", "equal_pairs"],
    [PAIRS, "", "formula"],
    [PAIRS, EVEN, "formula"],
    ["games/chomp.game", "", "row[2] == 2 implies (P iff row[0] == row[1] + 2)"],
];

pub fn run(scale: Scale) -> Result<()> {
    // Without a file MONA prints its usage and fails, but it does start.
    if Program::new("mona").attempt(Duration::MAX).is_err() {
        if scale == Scale::Full || env::var_os("CI").is_some_and(|ci| !ci.is_empty()) {
            return Err("this section needs the program `mona`".into());
        }
        eprintln!("test the benchmark of proofs ... ignored, needs mona");
        return Ok(());
    }
    print_header();
    beside_the_baseline(scale)?;
    let mut games = GAMES.iter().filter(|(.., quick)| scale.pick(true, *quick));
    games.try_for_each(|(game, set, _)| beside_the_export(scale, game, set))?;
    say!("\n| Game | For all | Claim | Time | Memory | Target | Result |");
    say!("|---|---|---|--:|--:|---|---|");
    THEOREMS[..scale.pick(THEOREMS.len(), 1)].iter().try_for_each(|&theorem| in_time(theorem))
}

fn in_time([path, for_all, claim]: [&str; 3]) -> Result<()> {
    let mut prover = grundy_alone("prove").arg(path).arg("--claim").arg(claim);
    let mut condition = String::new();
    if !for_all.is_empty() {
        prover = prover.arg("--for-all").arg(for_all);
        condition = format!("`{for_all}`");
    }
    let game = path.rsplit('/').next().unwrap_or(path).trim_end_matches(".game");
    let work = format!("`{game}` | {condition} | `{claim}`");
    let prover = prover.args("--threads 1 -o").arg(scratch("proof.json"));
    let (measured, result) = match prover.attempt(Duration::from_secs(MOST_SECONDS))? {
        Ok(run) => all_proved(&work, &run).map(|()| (cells(&run), "met"))?,
        Err(Failure::Ended(status)) if status.code() == Some(3) => {
            ("undecided |".to_owned(), "**missed**")
        }
        Err(Failure::Ended(status)) => return Err(format!("{work} failed: {status}").into()),
        Err(Failure::TooSlow) => (format!("over {MOST_SECONDS} s |"), "**missed**"),
    };
    say!("| {work} | {measured} | {MOST_SECONDS} s | {result} |");
    Ok(())
}

fn prove(game: &str, options: &str) -> Program {
    grundy("prove", game, options).args("--threads 1 -o").arg(scratch("proof.json"))
}

fn mona(file: &str) -> Program {
    Program::new("mona").arg("-q").arg(file)
}

fn all_proved(work: &str, ours: &Run) -> Result<()> {
    let answer = json(ours)?;
    let statuses: Vec<_> =
        list(&answer["claims"])?.iter().map(|claim| claim["status"].as_str()).collect();
    agree(work, &statuses, &vec![Some("proved"); statuses.len().max(1)])
}

fn valid(work: &str, theirs: &Run) -> Result<()> {
    if theirs.output.starts_with("Formula is valid") {
        return Ok(());
    }
    Err(format!("{work}: MONA does not find the proof valid").into())
}

/// The baseline has only the two mex conditions.
fn beside_the_baseline(scale: Scale) -> Result<()> {
    let (work, baseline) =
        ("`prove amalgamation --set t=2`", mona("bench/baselines/amalgamation.mona"));
    let [ours, theirs] = race(scale.pick(20, 1), [&prove("amalgamation", "--set t=2"), &baseline])?;
    all_proved(work, &ours)?;
    valid(work, &theirs)?;
    Row::new((work, &ours), ("MONA on amalgamation.mona", &theirs), Within(5.0)).print();
    Ok(())
}

fn beside_the_export(scale: Scale, game: &str, set: &str) -> Result<()> {
    let options = if set.is_empty() { String::new() } else { format!(" --set {set}") };
    let work = format!("`prove {game}{options}`");
    let (prover, checker) = (prove(game, &options), mona(&scratch("proof.mona")));
    let limit = Duration::from_secs(MOST_SECONDS);
    let mut ours = match prover.attempt(limit)? {
        Ok(run) => run,
        Err(Failure::Ended(status)) => return Err(format!("{work} failed: {status}").into()),
        Err(Failure::TooSlow) => {
            say!("| {work} | over {MOST_SECONDS} s | | | | | | {MOST_SECONDS} s | **missed** |");
            return Ok(());
        }
    };
    all_proved(&work, &ours)?;

    let export =
        Program::new(env!("CARGO_BIN_EXE_grundy")).arg("export").arg(scratch("proof.json"));
    let export = export.args("--quiet --to mona -o").arg(scratch("proof.mona"));
    let mut theirs = match export.attempt(Duration::MAX)? {
        Ok(_) => checker.attempt(limit)?.map_err(|failure| match failure {
            Failure::Ended(_) => "aborts".to_owned(),
            Failure::TooSlow => format!("over {MOST_SECONDS} s"),
        }),
        Err(Failure::Ended(status)) if status.code() == Some(3) => {
            Err("too large to export".to_owned())
        }
        Err(_) => return Err(format!("{work}: the export failed").into()),
    };
    if let Ok(theirs) = &mut theirs {
        valid(&work, theirs)?;
        if ours.seconds.max(theirs.seconds) < SHORT_SECONDS {
            [ours, *theirs] = race(scale.pick(5, 1), [&prover, &checker])?;
        }
    }
    print_row(&work, &ours, &theirs);
    Ok(())
}

/// `theirs` may say why MONA gave no answer.
fn print_row(work: &str, ours: &Run, theirs: &std::result::Result<Run, String>) {
    let (mut target, mut fast_enough) =
        (format!("{MOST_SECONDS} s; {} MB", MOST_BYTES / 1_000_000), true);
    let (other, ratio) = match theirs {
        Ok(theirs) => {
            if theirs.seconds > NOTICEABLE_SECONDS {
                target += "; no slower";
                fast_enough = ours.seconds <= theirs.seconds;
            }
            (cells(theirs), format!("{:.2}× the time", ours.seconds / theirs.seconds))
        }
        Err(why) => (format!("{why} |"), String::new()),
    };
    let result = match ours.peak_bytes {
        _ if !fast_enough => "**missed**",
        Some(peak) if peak > MOST_BYTES => "**missed**",
        Some(_) => "met",
        None => "memory not measured",
    };
    say!(
        "| {work} | {} | MONA on the export | {other} | {ratio} | {target} | {result} |",
        cells(ours)
    );
}
