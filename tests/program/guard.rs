//! Nothing that a user made is written over.

use std::fs::{self, File};
use std::os::unix::fs::symlink;
use std::path::Path;

use tempfile::tempdir;

use crate::certificate::SOLUTION;
use crate::support::{command, finish, inside};

const RULES: &str = "position n\nmove n -> n - 1\nclaim grundy == n % 2\n";

/// The command is refused, and the file stays as it was.
#[track_caller]
fn spares(here: &Path, name: &str, line: &str, cause: &str) {
    let before = fs::read(here.join(name)).unwrap();
    inside(here, line).refuses(cause);
    assert_eq!(fs::read(here.join(name)).unwrap(), before, "{line}");
}

#[test]
fn no_command_writes_over_its_input_under_any_name() {
    let directory = tempdir().unwrap();
    let here = directory.path();
    fs::create_dir(here.join("sub")).unwrap();
    for (text, line) in [
        (RULES, "table in.svg --format csv"),
        (RULES, "plot in.svg"),
        (RULES, "stats in.svg --by P"),
        (RULES, "prove in.svg"),
        (RULES, "prove 0.3 --against in.svg"),
        (RULES, "discover in.svg"),
        (RULES, "sweep period 0.3,in.svg --format csv"),
        ("0.77\n", "sweep period --games in.svg --format csv"),
        (SOLUTION, "export in.svg --to dot"),
    ] {
        fs::write(here.join("in.svg"), text).unwrap();
        let _ = symlink("in.svg", here.join("soft.svg"));
        let _ = fs::hard_link(here.join("in.svg"), here.join("hard.svg"));
        for name in ["in.svg", "sub/../in.svg", "soft.svg", "hard.svg"] {
            spares(here, "in.svg", &format!("{line} -o {name}"), "itself");
        }
    }
}

#[test]
fn what_is_hard_to_make_again_gives_way_only_to_its_own_kind() {
    let directory = tempdir().unwrap();
    let here = directory.path();
    fs::write(here.join("proof.json"), SOLUTION).unwrap();
    let wide = RULES.encode_utf16().flat_map(u16::to_le_bytes);
    let wide = Vec::from_iter([0xff, 0xfe].into_iter().chain(wide));
    // Had the work begun, it would have ended at its limit.
    let writers = [
        ("table nim --max 9999 --memory 1M --format csv", ""),
        ("plot nim --set n=2 --max 9999 --memory 1M --format svg", ""),
        ("export proof.json --to mona --timeout 0", ""),
        ("prove nim --timeout 0", "a certificate"),
        ("discover nim --timeout 0", "a certificate"),
        ("sweep period 0.77 --format jsonl", "the rows of a sweep"),
    ];
    for (name, bytes, held) in [
        ("rules.txt", RULES.as_bytes(), "rules"),
        ("wide", &wide, "rules"),
        ("misprint.csv", b"# Mine\nposition x y\nmove take 1 or 2", "rules"),
        ("unmarked", &wide[2..], "rules"),
        ("first", b"positon n\nmove n -> n - 1", "rules"),
        ("second", b"position n\nmvoe n -> n - 1", "rules"),
        ("begun.game", b"# Only an idea so far", "rules"),
        ("old.json", SOLUTION.as_bytes(), "a certificate"),
        ("rows", include_bytes!("../sweeps/v1.jsonl"), "the rows of a sweep"),
        ("rows.csv", include_bytes!("../sweeps/v1.csv"), "the rows of a sweep"),
        ("state", include_bytes!("../checkpoints/v1-heap.checkpoint"), "a checkpoint"),
    ] {
        fs::write(here.join(name), bytes).unwrap();
        for (line, _) in writers.iter().filter(|(_, writes)| *writes != held) {
            spares(here, name, &format!("{line} -o {name}"), &format!("holds {held}"));
        }
    }
    inside(here, "prove nim --set n=2 -o old.json").exits(0).says("wrote a certificate");
}

#[test]
fn a_result_that_resembles_rules_can_be_made_again() {
    let directory = tempdir().unwrap();
    let here = directory.path();
    let rules =
        "game Move left -> right\nposition row[2]\npartition row\nmove row[1] -> row[1] - 1";
    fs::write(here.join("my.game"), rules).unwrap();
    fs::write(here.join("proof.json"), SOLUTION).unwrap();
    for line in [
        "table my.game --total 3 --outcomes",
        "table my.game --total 3 --json",
        "export proof.json --to mona",
        "export proof.json --to walnut",
        "export proof.json --to dot",
        "table my.game --total 3",
    ] {
        inside(here, &format!("{line} -o out.txt")).exits(0);
    }
}

#[test]
fn a_project_for_lean_replaces_only_an_earlier_export() {
    let directory = tempdir().unwrap();
    let here = directory.path();
    fs::write(here.join("proof.json"), SOLUTION).unwrap();
    let export = |to: &str| format!("export proof.json --to lean -o {to}");
    fs::write(here.join("file"), "mine").unwrap();
    spares(here, "file", &export("file"), "`file` is a file");
    fs::create_dir(here.join("own")).unwrap();
    for name in ["own/lakefile.toml", "own/lakefile.lean", "own/Statement.lean"] {
        fs::write(here.join(name), "mine").unwrap();
        spares(here, name, &export("own"), "no part of an earlier export");
        assert_eq!(fs::read_dir(here.join("own")).unwrap().count(), 1);
        fs::rename(here.join(name), here.join("own.txt")).unwrap();
    }
    // Other files are not in the way, and rules are spared even within an export.
    inside(here, &export(".")).exits(0);
    fs::write(here.join("Theorems.lean"), RULES).unwrap();
    spares(here, "Theorems.lean", &export("."), "holds rules");
}

#[test]
fn two_outputs_never_share_a_file() {
    let directory = tempdir().unwrap();
    let here = directory.path();
    fs::create_dir(here.join("kept")).unwrap();
    for clash in ["new -o new", "a/b -o a", "kept -o kept/../kept/grundy.checkpoint"] {
        inside(here, &format!("table nim --format csv --checkpoint {clash}")).refuses("both go to");
    }
    fs::write(here.join("kept/grundy.draft"), RULES).unwrap();
    spares(here, "kept/grundy.draft", "period kayles --checkpoint kept", "holds rules");

    fs::write(here.join("proof.json"), SOLUTION).unwrap();
    let export = "export proof.json --to walnut --automaton -o out";
    let files = inside(here, &format!("{export} --json")).exits(0).json();
    let [automaton, script] =
        [files["files"][0].as_str().unwrap(), "out/Command Files/proof.txt"].map(|f| here.join(f));
    fs::write(&script, "old").unwrap();
    fs::write(&automaton, RULES).unwrap();
    spares(here, "out/Command Files/proof.txt", export, "holds rules");
    fs::remove_file(&automaton).unwrap();
    symlink(&script, &automaton).unwrap();
    spares(here, "out/Command Files/proof.txt", export, "both go to");
}

#[test]
#[cfg(target_os = "linux")]
fn files_that_the_shell_opened_count_too() {
    let directory = tempdir().unwrap();
    let path = directory.path().join("file");
    for (text, line, cause) in [
        (RULES, "table file", "the rule file itself"),
        (RULES, "sweep period file", "the rule file itself"),
        ("0 1 0 1\n", "check 0.3 --against file", "the input itself"),
        ("1 2\n1 3\n2 3\n", "design --blocks file", "the input itself"),
        (SOLUTION, "verify file", "the certificate itself"),
        ("", "prove nim -o file", "both go to"),
    ] {
        fs::write(&path, text).unwrap();
        let appended = File::options().append(true).open(&path).unwrap();
        finish(command(line).current_dir(&directory).stdout(appended), b"").refuses(cause);
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
    fs::write(&path, RULES).unwrap();
    let mut piped = command("table - -o file");
    let output = piped.current_dir(&directory).stdin(File::open(&path).unwrap()).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("the rule file itself"));
}

#[test]
fn a_file_that_hides_a_game_is_named_and_not_printed() {
    let directory = tempdir().unwrap();
    let here = directory.path();
    for name in ["nim", "0.77", "program"] {
        fs::write(here.join(name), b"\x7fELF\x02\x01\0\0secret\xff\xfe").unwrap();
    }
    fs::write(here.join("wythoff"), "secret,1\n").unwrap();
    for (line, cause) in [
        ("value nim 1 2 3", "`nim` is a binary file, and hides the built-in game"),
        ("period 0.77", "hides the built-in game"),
        ("prove kayles --against nim", "hides the built-in game"),
        ("check kayles --against 0.77", "hides the built-in game"),
        ("sweep check nim", "hides the built-in game"),
        ("table wythoff", "without rules, and hides the built-in game"),
        ("table program", "`program` is a binary file"),
    ] {
        let run = inside(here, line).exits(2);
        let said = run.out + &run.err;
        assert!(said.contains(cause) && !said.contains("secret"), "{line}: {said}");
    }
}
