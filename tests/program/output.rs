//! Files, links, devices and pipes.

use std::fs::{self, File, Permissions};
use std::io;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;

use grundy::Error;
use grundy::output::{Contents, OutputFile};
use tempfile::tempdir;

use crate::support::{command, finish, grundy, inside};

const KAYLES: &str = "n,grundy\n0,0\n1,1\n2,2\n";

fn entries(directory: &Path) -> usize {
    fs::read_dir(directory).unwrap().count()
}

fn mode(path: &Path) -> u32 {
    fs::metadata(path).unwrap().permissions().mode() & 0o777
}

#[test]
fn the_ending_picks_the_format() {
    let directory = tempdir().unwrap();
    let here = directory.path();
    for format in ["csv", "json", "npy", "tex", "txt", "CSV"] {
        let run = inside(here, &format!("table wythoff --max 5 -o t.{format}")).exits(0);
        assert_eq!(run.says("wrote 21 positions").out, "");
        let expected = grundy(&format!("table wythoff --max 5 --format {format}")).bytes;
        assert_eq!(fs::read(here.join(format!("t.{format}"))).unwrap(), expected);
    }
    inside(here, "table wythoff -o t.xlsx").refuses("--format");
    assert_eq!(inside(here, "table kayles --max 2 -o t.dat --format csv --quiet").err, "");
    assert_eq!(fs::read_to_string(here.join("t.dat")).unwrap(), KAYLES);
}

#[test]
fn a_failure_leaves_the_directory_as_it_was() {
    let directory = tempdir().unwrap();
    let here = directory.path();
    fs::write(here.join("old.csv"), "precious").unwrap();
    for name in ["old.csv", "new.csv"] {
        inside(here, &format!("table kayles --max 9 --where '1 // (9 - n) == 0' -o {name}"))
            .exits(2);
        inside(here, &format!("table nim --max 200 --timeout 0 -o {name}")).exits(3);
        inside(here, &format!("table welter --set n=12 --max 12 --grid -o {name}")).exits(3);
    }
    assert_eq!(fs::read_to_string(here.join("old.csv")).unwrap(), "precious");
    assert_eq!(entries(here), 1);
}

#[test]
fn a_bad_path_is_refused_before_the_work() {
    let directory = tempdir().unwrap();
    fs::create_dir(directory.path().join("taken.csv")).unwrap();
    for path in ["missing/t.csv", "taken.csv", "new.csv/"] {
        // Had the work begun, it would have ended at the limit of memory.
        let line = format!("table nim --max 1000000 --memory 1M -o {path}");
        inside(directory.path(), &line).refuses(&format!("cannot write `{path}`"));
    }
}

#[test]
fn permissions_are_the_usual_ones_or_those_of_the_old_file() {
    let directory = tempdir().unwrap();
    let here = directory.path();
    fs::write(here.join("usual"), "").unwrap();
    inside(here, "table kayles --max 2 -o t.csv").exits(0);
    assert_eq!(mode(&here.join("t.csv")), mode(&here.join("usual")));
    fs::set_permissions(here.join("t.csv"), Permissions::from_mode(0o640)).unwrap();
    inside(here, "table kayles --max 2 -o t.csv").exits(0);
    assert_eq!(mode(&here.join("t.csv")), 0o640);
    assert_eq!(entries(here), 2);
}

#[test]
fn a_link_is_written_through() {
    let directory = tempdir().unwrap();
    let here = directory.path();
    fs::create_dir(here.join("paper")).unwrap();
    symlink("../real.csv", here.join("paper/link.csv")).unwrap();
    // The link dangles the first time, and not the second.
    for max in [1, 2] {
        inside(here, &format!("table kayles --max {max} -o paper/link.csv")).exits(0);
        assert!(here.join("paper/link.csv").is_symlink());
    }
    assert_eq!(fs::read_to_string(here.join("real.csv")).unwrap(), KAYLES);
}

#[test]
fn standard_output_may_be_named_and_appended_to() {
    assert_eq!(grundy("table kayles --max 2 --format csv -o -").exits(0).out, KAYLES);
    let directory = tempdir().unwrap();
    let log = directory.path().join("log");
    fs::write(&log, "earlier\n").unwrap();
    let mut program = command("table kayles --max 2 --format csv -o /dev/stdout");
    finish(program.stdout(File::options().append(true).open(&log).unwrap()), b"").exits(0);
    assert_eq!(fs::read_to_string(&log).unwrap(), format!("earlier\n{KAYLES}"));
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for (line, code) in [
        ("table nim --max 40", 0),
        ("games", 0),
        ("completions bash", 0),
        ("value nim 1 2 4 --json", 0),
        ("check nim --max 3 --claim P", 1),
    ] {
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        assert_eq!(finish(command(line).stdout(writer), b"").exits(code).err, "", "{line}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_reported() {
    for line in ["table nim --max 3", "value nim 1 2 3"] {
        let full = File::options().write(true).open("/dev/full").unwrap();
        finish(command(line).stdout(full), b"").refuses("cannot write");
    }
}

#[test]
fn a_failure_midway_leaves_the_old_file_and_nothing_else() {
    let directory = tempdir().unwrap();
    let entries = || fs::read_dir(directory.path()).unwrap().count();
    let path = directory.path().join("values.csv");
    fs::write(&path, "old").unwrap();
    let outcome = OutputFile::prepare(&path, Contents::Other).unwrap().write(|out| {
        out.write_all(b"half").unwrap();
        // So a kill at this moment would leave nothing either.
        assert!(cfg!(windows) || entries() == 1);
        Err(Error::input("stopped"))
    });
    assert!(outcome.is_err());
    assert_eq!((fs::read_to_string(&path).unwrap().as_str(), entries()), ("old", 1));
}

#[test]
fn rules_that_are_saved_during_the_work_are_spared() {
    let directory = tempdir().unwrap();
    let path = directory.path().join("new.txt");
    let file = OutputFile::prepare(&path, Contents::Other).unwrap();
    fs::write(&path, "position n\nmove n -> n - 1").unwrap();
    assert!(file.save(b"table").unwrap_err().to_string().contains("holds rules"));
    assert!(fs::read_to_string(&path).unwrap().starts_with("position"));
}
