//! `table --outcomes` writes a `.npy` file while it works.

use std::fs;

use crate::support::{grundy, inside};

#[test]
fn the_file_is_that_of_the_whole_list() {
    let directory = tempfile::tempdir().unwrap();
    // `legal` leaves 64 bits only once much is written, and then another engine starts afresh.
    let late = "position x, y, z\nlegal x * 2 ** 55 + 1 > y - 60\nmove z -> u for u < z";
    fs::write(directory.path().join("late.game"), late).unwrap();
    for (question, note) in [
        ("amalgamation --set t=1 --max 400", "engine for outcomes:"),
        ("wythoff --max 255 --where 'x % 2 == 1'", "engine for outcomes:"),
        ("wythoff --max 9 --where 'x > 9'", "engine for outcomes:"),
        ("yama --max 70", "engine for outcomes:"),
        ("late.game --max x=257,y=60,z=1", "64 bits"),
        ("kayles --max 70000", "one heap"),
        ("nim --from 3,4,5", "wrote 7 positions"),
        ("nim --max 9 --checkpoint kept", "wrote"),
    ] {
        let table = |rest| inside(directory.path(), &format!("table {question} --outcomes {rest}"));
        table("-o lost.npy --verbose").exits(0).says(note);
        let written = fs::read(directory.path().join("lost.npy")).unwrap();
        assert!(written == table("--format npy").exits(0).bytes, "{question}");
    }
}

#[test]
fn the_list_takes_no_memory() {
    let directory = tempfile::tempdir().unwrap();
    let question = "table nim --max 2047 --outcomes --memory 1500K";
    grundy(&format!("{question} --format npy")).exits(3).says("memory limit");
    inside(directory.path(), &format!("{question} -o lost.npy")).exits(0).says("700,075 positions");
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_old_file() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("lost.npy");
    fs::write(&path, "old").unwrap();
    let script =
        "trap '' XFSZ; ulimit -f 200; exec \"$0\" table nim --max 1023 --outcomes -o \"$1\"";
    let mut shell = std::process::Command::new("sh");
    let output =
        shell.args(["-c", script, env!("CARGO_BIN_EXE_grundy")]).arg(&path).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("too large"));
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(fs::read_dir(directory.path()).unwrap().count(), 1);
}
