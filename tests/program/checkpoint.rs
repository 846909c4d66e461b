use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, Command};
use std::thread;
use std::time::Duration;

use crate::support::{command, finish, grundy, inside};

const STATE: &str = "kept/grundy.checkpoint";
const STATS: &str = "stats amalgamation --set t=1 --max 150 --by grundy --json";

/// A line for each engine and each kind of question.
const LINES: [&str; 7] = [
    STATS,
    "table amalgamation --set t=1 --max 100 --outcomes --format csv",
    "check amalgamation --set t=3 --max 100 --claim conjecture1 --json",
    "table ryuo --max 400 --where 'grundy < 3' --format csv",
    "table grundys-game --max 30000 --where P --format csv",
    "stats lctr --total 12 --by grundy --sum 'row[0]' --json",
    "period 0.127 --json",
];

/// Starts the program, and waits until it has saved so often.
fn after_saves(directory: &Path, line: &str, saves: usize) -> Child {
    let line = format!("{line} --checkpoint kept --checkpoint-every 0 -v");
    let mut child = command(&line).current_dir(directory).spawn().unwrap();
    let notes = BufReader::new(child.stderr.as_mut().unwrap()).lines().map(Result::unwrap);
    notes.filter(|note| note.contains("saved a checkpoint")).take(saves).for_each(drop);
    child
}

fn kill(mut child: Child) {
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn a_run_that_is_killed_at_random_moments_ends_with_the_same_output() {
    let seed = fastrand::u64(..);
    let mut random = fastrand::Rng::with_seed(seed);
    for line in LINES {
        let directory = tempfile::tempdir().unwrap();
        for threads in 1..=3 {
            let line = format!("{line} --threads {threads}");
            let child = after_saves(directory.path(), &line, random.usize(1..4));
            thread::sleep(Duration::from_micros(random.u64(..3000)));
            kill(child);
        }
        let resumed = inside(directory.path(), &format!("{line} --checkpoint kept -v"));
        let whole = grundy(line);
        assert_eq!((resumed.code, &resumed.out), (whole.code, &whole.out), "{line}, seed {seed}");
        resumed.says("goes on from the checkpoint");
    }
}

#[test]
fn ctrl_c_and_the_time_limit_save_the_work_first() {
    let directory = tempfile::tempdir().unwrap();
    let line = "stats amalgamation --set t=1 --max 1500 --by grundy --checkpoint kept -v";
    let mut child = command(line).current_dir(directory.path()).spawn().unwrap();
    let mut notes = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    notes.find(|note| note.contains("takes the mex")).unwrap();
    let second = inside(directory.path(), line);
    Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap();
    let said = Vec::from_iter(notes).join("\n");
    assert_eq!(child.wait().unwrap().signal(), Some(libc::SIGINT), "{said}");
    assert!(said.contains("the work so far is in `kept`"), "{said}");
    second.refuses("another run is using it");

    let before = fs::read(directory.path().join(STATE)).unwrap();
    let timed = inside(directory.path(), &format!("{line} --timeout 0")).exits(3);
    timed.says("goes on from the checkpoint").says("the work so far is in `kept`");
    assert!(fs::read(directory.path().join(STATE)).unwrap() != before);
}

#[test]
fn a_write_that_fails_leaves_the_last_checkpoint() {
    let directory = tempfile::tempdir().unwrap();
    let whole = grundy(STATS).exits(0).out;
    // A limit on the size of files stands in for a full disk, and is reached ever later.
    for blocks in [0, 300, 900] {
        let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" {STATS} \"$@\"");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_grundy")]);
        shell.args(["--checkpoint", "kept", "--checkpoint-every", "0"]);
        let piped = std::process::Stdio::piped;
        shell.current_dir(directory.path()).stdin(piped()).stdout(piped()).stderr(piped());
        finish(&mut shell, b"").exits(3).says("cannot write the checkpoint");
        assert!(!directory.path().join("kept/grundy.draft").exists());
    }
    let resumed = inside(directory.path(), &format!("{STATS} --checkpoint kept -v")).exits(0);
    assert_eq!(resumed.says("goes on from the checkpoint").out, whole);
}

#[cfg(target_os = "linux")]
#[test]
fn a_table_that_could_not_be_written_is_not_computed_again() {
    let directory = tempfile::tempdir().unwrap();
    let line = "table wythoff --max 99 --format csv --checkpoint kept -v";
    inside(directory.path(), &format!("{line} -o /dev/full")).exits(2).says("sweeps up to");
    let again = inside(directory.path(), line).exits(0);
    assert!(!again.err.contains("sweeps up to"), "{}", again.err);
    assert_eq!(again.out, grundy("table wythoff --max 99 --format csv").out);
}

#[test]
fn a_damaged_or_foreign_checkpoint_is_refused_and_left_untouched() {
    let directory = tempfile::tempdir().unwrap();
    let (directory, line) = (directory.path(), "stats my.game --max 150 --by grundy");
    let rules = grundy("games amalgamation").out;
    fs::write(directory.join("my.game"), &rules).unwrap();
    kill(after_saves(directory, line, 1));
    let sound = fs::read(directory.join(STATE)).unwrap();
    let refuses = |bytes: &[u8], line: &str, cause: &str| {
        fs::write(directory.join(STATE), bytes).unwrap();
        inside(directory, &format!("{line} --checkpoint kept")).refuses(cause);
        assert!(fs::read(directory.join(STATE)).unwrap() == bytes, "{cause}");
    };
    for place in [0, 30, sound.len() / 2, sound.len() - 1] {
        let mut flipped = sound.clone();
        flipped[place] ^= 4;
        refuses(&flipped, line, "it is damaged");
        refuses(&sound[..place], line, "it is damaged");
    }
    refuses(&[b"grundy checkpoint 2", &sound[19..]].concat(), line, "from a later grundy");
    refuses(&sound, &format!("{line} --set t=4"), "differ in the parameters");
    refuses(&sound, &format!("{line} --misere"), "differ in the rules");
    refuses(&sound, &format!("{line} --where P"), "differ in the filter");
    refuses(&sound, "stats my.game --max 151 --by grundy", "differ in the bounds");
    refuses(&sound, "stats my.game --max 150 --by x", "differ in the expression");
    refuses(&sound, "check my.game --max 150", "differ in the command");
    refuses(&sound, &format!("{line} --engine plain"), "does not run under these options");
    fs::write(directory.join("my.game"), rules.replace("u < x", "u < x - 1")).unwrap();
    refuses(&sound, line, "differ in the rules");

    fs::write(directory.join("my.game"), format!("# Mine.\r\n{rules}\n")).unwrap();
    inside(directory, &format!("{line} --checkpoint kept")).exits(0);
    inside(directory, &format!("{line} --checkpoint my.game")).refuses("it is not a directory");
}

#[test]
fn a_run_with_no_time_at_all_still_gets_to_its_end() {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/checkpoints");
    let (directory, line) = (tempfile::tempdir().unwrap(), "stats yield.game --max 30 --by grundy");
    let step = format!("{line} --timeout 0 --checkpoint '{}'", directory.path().display());
    let last = (0..20).map(|_| inside(&samples, &step)).find(|run| run.code != Some(3));
    assert_eq!(last.unwrap().exits(0).out, inside(&samples, line).out);
}

/// Each line of the index names a sample and the command that was stopped in the middle of it.
#[test]
fn the_samples_of_version_1_go_on_from_their_middle() {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/checkpoints");
    let index = fs::read_to_string(samples.join("index.txt")).unwrap();
    for (name, line) in index.lines().map(|line| line.split_once(' ').unwrap()) {
        let directory = tempfile::tempdir().unwrap();
        let (state, sample) = (directory.path().join("grundy.checkpoint"), samples.join(name));
        fs::copy(&sample, &state).unwrap();
        let kept = format!("{line} -v --checkpoint '{}'", directory.path().display());
        let (resumed, whole) = (inside(&samples, &kept), inside(&samples, line));
        assert_eq!((resumed.code, &resumed.out), (whole.code, &whole.out), "{name}");
        resumed.says("goes on from the checkpoint");
        let was_finished = fs::read(state).unwrap() == fs::read(sample).unwrap();
        assert_eq!(was_finished, name.contains("finished"), "{name}");
    }
}

#[test]
fn a_checkpoint_of_hexad_from_before_its_claim_steiner_still_fits() {
    let (now, directory) = (grundy::Game::load("hexad").unwrap(), tempfile::tempdir().unwrap());
    let (released, _) = now.text().split_once("\n# The number of P-positions").unwrap();
    fs::write(directory.path().join("old.game"), released).unwrap();
    fs::write(directory.path().join("other.game"), released.replace("21", "22")).unwrap();
    let run = |game| inside(directory.path(), &format!("stats {game} --by P --checkpoint kept"));
    let stored = run("old.game").exits(0).out;
    run("other.game").refuses("rules");
    assert_eq!(run("hexad").exits(0).out, stored);
}
