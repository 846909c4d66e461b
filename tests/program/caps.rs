//! Under a cap on memory, work is done or refused with exit code 3, and never aborts.

use std::process::{Command, Stdio};

use crate::support::{Run, command, finish, grundy, with_rules};

const CAPS: [&str; 2] = ["-v 150000", "-d 100000"];

fn capped(cap: &str, line: &str, input: &[u8]) -> Run {
    let program = command(line);
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("ulimit {cap} && exec \"$0\" \"$@\"")]);
    shell.arg(program.get_program()).args(program.get_args());
    finish(shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()), input)
}

#[test]
fn small_work_is_done_under_a_cap() {
    for cap in CAPS {
        capped(cap, "prove amalgamation", b"").exits(0);
        let line = "stats wythoff --max 300 --by P --threads 64";
        assert_eq!(capped(cap, line, b"").exits(0).out, grundy(line).out);
        let sweep = capped(cap, "sweep prove nim --set n=1..3 --jobs 100", b"").exits(0);
        assert_eq!(sweep.out.lines().count(), 3);
    }
}

#[test]
fn the_limit_of_memory_follows_the_cap() {
    for cap in CAPS {
        for flag in ["", "--memory 8G"] {
            let run = capped(cap, &format!("table amalgamation --max 700 {flag}"), b"");
            run.exits(3).says("would fit; or raise the cap");
        }
    }
}

#[test]
fn memory_that_nothing_counts_ends_the_program_too() {
    let endless = "verify /dev/zero";
    for cap in CAPS {
        capped(cap, endless, b"").exits(3).says("memory");
    }
    grundy(&format!("{endless} --memory 1M")).exits(3).says("memory limit");
}

#[test]
fn lists_rows_and_files_count() {
    let limit = "the memory limit of";
    let list = "position n\nclaim len(sorted(2 ** 9999 + i for i < 10 ** 6 + n)) > 0";
    with_rules(list, "check - --max 1 --memory 8M").exits(3).says(limit);
    grundy("stats wythoff --max 300 --by '1000 * x + y + 99999' --memory 8M").exits(3).says(limit);
    with_rules(&"0\n".repeat(100_000), "check kayles --against - --memory 8M").exits(3).says(limit);
}

/// Without a look ahead, each of these would take many minutes to fill its memory.
#[test]
fn a_search_that_cannot_fit_is_refused_before_it_begins() {
    for line in ["stats nim --from 9000,9000,9000 --by P", "value wythoff 9000 9001 --fastest"] {
        grundy(&format!("{line} --memory 20M --timeout 60")).exits(3).says("play reaches at least");
    }
    for filter in ["", "--where P"] {
        let line = format!("stats wythoff --max 9000 --by remoteness {filter} --timeout 60");
        capped(CAPS[0], &line, b"").exits(3).says("would fit");
    }
}

#[test]
fn a_share_of_the_memory_is_named_as_one() {
    let run = grundy("check amalgamation --against nim --max 5000 --memory 100M");
    run.exits(3).says("the limit is 100 MiB").says("has to share that memory");
}

#[test]
fn a_search_that_fits_is_not_refused() {
    // The box around each is far too large.
    let even = "position x, y\nmove x -> x - 1000 * k for 1 <= k <= x // 1000\n\
        move y -> y - 1000 * k for 1 <= k <= y // 1000";
    let run = with_rules(even, "stats - --from 40000,40000 --by P --memory 1M --json");
    assert_eq!(run.exits(0).json()["positions"], 41 * 41);
    with_rules(even, "value - 40000 39000 --fastest --memory 1M").exits(0);
    grundy("stats wythoff --max 2000 --where 'x + y < 9' --by remoteness --memory 60M").exits(0);
    grundy("stats subtraction --max 200000 --where 'grundy == 9' --by remoteness --memory 9M")
        .exits(0);
}

#[test]
fn a_refusal_names_what_the_engine_for_outcomes_needs() {
    let run = grundy("stats nim --max 90000 --by P --memory 100M --engine table");
    run.exits(3).says("MiB of memory, and the limit is 100 MiB").says("`--max 28");
}
