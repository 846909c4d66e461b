use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;

use serde_json::{Value, json};

use crate::support::{command, grundy, inside, with_rules};

const CODES: &str = "sweep period 0.77 0.07,0.137 0.33";

fn rows(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn column(rows: &[Value], pointer: &str) -> Value {
    rows.iter().map(|row| row.pointer(pointer).cloned().unwrap_or_default()).collect()
}

fn read(directory: &Path, name: &str) -> String {
    fs::read_to_string(directory.join(name)).unwrap()
}

#[test]
fn a_row_holds_what_the_command_prints_alone() {
    let run = grundy("sweep check amalgamation --set t=1..4 --claim conjecture1 --max 40 --jobs 3");
    let rows = rows(&run.exits(1).says("4 members: 2 fails, 2 holds").out);
    assert_eq!(column(&rows, "/status"), json!(["fails", "holds", "fails", "holds"]));
    for (row, t) in rows.iter().zip(1..) {
        let alone = format!("check amalgamation --set t={t} --claim conjecture1 --max 40 --json");
        assert_eq!(row["result"], grundy(&alone).json());
        assert_eq!(row["set"], json!({ "t": t.to_string() }));
    }
}

#[test]
fn every_command_can_be_swept() {
    for (line, pointer, expected) in [
        ("period 0.77 0.07", "/result/period", json!([12, 34])),
        ("period subtraction --set 'S={1, 2},{1, 3, 4}'", "/result/period", json!([3, 7])),
        ("value nim wythoff --position 3,5", "/status", json!(["error", "answered"])),
        ("value 0.[3] --position 1 --misere", "/result/outcome", json!(["P"])),
        ("stats nim --set n=1..3 --by P --max 1", "/result/positions", json!([2, 3, 4])),
        ("prove 0.33 0.333 --claim 'grundy == n % 3'", "/status", json!(["proved", "refuted"])),
        ("discover nim --set n=2..4:2", "/result/solved", json!(["grundy", "grundy"])),
        ("classify wythoff --total 6", "/result/total", json!([6])),
    ] {
        assert_eq!(
            column(&rows(&grundy(&format!("sweep {line}")).out), pointer),
            expected,
            "{line}"
        );
    }
}

#[test]
fn a_failure_or_a_limit_ends_one_member_only() {
    let rules = "param k = 1\nposition x\nmove x -> x - 6 // k";
    let run = with_rules(rules, "sweep value - nowhere.game --set k=0,2 --position 9").exits(2);
    let found = rows(&run.out);
    assert_eq!(column(&found, "/status"), json!(["error", "answered", "error", "error"]));
    assert!(found[2]["error"].as_str().unwrap().contains("neither a file nor a built-in game"));

    let run =
        grundy("sweep stats nim --set n=6,1 --by grundy --max 3000 --memory 32M --engine table")
            .exits(3);
    assert_eq!(column(&rows(&run.out), "/status"), json!(["undecided", "answered"]));
    // The first member uses up its time, and the second still has its own.
    let run = grundy("sweep period grundys-game 0.33 --max 100000000 --timeout 1").exits(3);
    assert_eq!(column(&rows(&run.out), "/result/period"), json!([null, 3]));
}

#[test]
fn a_file_that_is_cut_anywhere_is_completed() {
    let directory = tempfile::tempdir().unwrap();
    let directory = directory.path();
    for name in ["rows.jsonl", "rows.csv"] {
        let line = format!("{CODES} -o {name}");
        inside(directory, &line).exits(0);
        let whole = read(directory, name);
        inside(directory, &line).exits(0).says("has 4 members already");
        assert_eq!(read(directory, name), whole);
        for length in (3..whole.len()).step_by(whole.len() / 7) {
            fs::write(directory.join(name), &whole[..length]).unwrap();
            inside(directory, &line).exits(0).says("4 members: 4 proved");
            let (resumed, kept) = (read(directory, name), whole[..length].rfind('\n').unwrap_or(0));
            assert_eq!(resumed[..kept], whole[..kept]);
            assert_eq!(resumed.lines().count(), whole.lines().count(), "{resumed}");
        }
    }
}

#[test]
fn a_killed_sweep_goes_on_and_two_cannot_share_a_file() {
    let directory = tempfile::tempdir().unwrap();
    let directory = directory.path();
    let line = "sweep period 0.77 grundys-game 0.33 --max 100000000 -o rows.jsonl";
    let mut first = command(line).current_dir(directory).spawn().unwrap();
    let note = BufReader::new(first.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    let second = inside(directory, line);
    first.kill().unwrap();
    first.wait().unwrap();
    assert!(note.contains("1/3 0.77: proved"), "{note}");
    second.refuses("another sweep is writing to it");

    inside(directory, &format!("{line} --timeout 0.5")).exits(3).says("has 1 member already");
    let periods = column(&rows(&read(directory, "rows.jsonl")), "/result/period");
    assert_eq!(periods, json!([12, null, 3]));
}

#[test]
fn retry_replaces_only_the_rows_without_an_answer() {
    let directory = tempfile::tempdir().unwrap();
    let line = "sweep stats nim --set n=3,1 --by P --max 100 -o rows.jsonl";
    let statuses = || column(&rows(&read(directory.path(), "rows.jsonl")), "/status");
    inside(directory.path(), &format!("{line} --engine plain --memory 1M")).exits(3);
    inside(directory.path(), line).exits(3).says("has 2 members already");
    assert_eq!(statuses(), json!(["undecided", "answered"]));
    inside(directory.path(), &format!("{line} --retry")).exits(0).says("has 1 member already");
    assert_eq!(statuses(), json!(["answered", "answered"]));

    // One claim fails at once, and the other stays open.
    let line =
        "sweep check wythoff --claim 'grundy < 1' --claim 'grundy >= 0' --max 300 -o c.jsonl";
    inside(directory.path(), &format!("{line} --engine plain --timeout 0.3")).exits(1);
    inside(directory.path(), &format!("{line} --retry")).exits(1);
    assert_eq!(rows(&read(directory.path(), "c.jsonl"))[0]["result"]["complete"], true);
}

#[test]
fn a_file_of_another_sweep_is_refused_and_left_alone() {
    let directory = tempfile::tempdir().unwrap();
    let directory = directory.path();
    let write = |name, text: &str| fs::write(directory.join(name), text).unwrap();
    write("my.game", "position n\nmove n -> n - 1");
    let line = "sweep period my.game -o rows.jsonl";
    inside(directory, line).exits(0);
    let whole = read(directory, "rows.jsonl");
    let refuses = |name, text: &str, line: &str, cause| {
        write(name, text);
        inside(directory, line).refuses(cause);
        assert_eq!(read(directory, name), text);
    };
    refuses("rows.jsonl", &whole, &format!("{line} --max 99"), "another question");
    refuses("rows.jsonl", "my notes", line, "line 1 is no row of a sweep");
    refuses("rows.jsonl", &format!("{{\"sweep\":1,\n{whole}"), line, "line 1 is no row");
    refuses("rows.jsonl", &whole.replace("\"sweep\":1", "\"sweep\":2"), line, "a later grundy");
    refuses("rows.csv", "x,y\n1,2\n", "sweep period my.game -o rows.csv", "its columns are not");
    write("my.game", "position n\nmove n -> n - 2");
    refuses("rows.jsonl", &whole, line, "is about other rules");
}

#[test]
fn one_name_stands_for_one_text_whichever_members_are_asked_for() {
    let directory = tempfile::tempdir().unwrap();
    let directory = directory.path();
    let write = |step: &str| {
        let rules = format!("param t = 1\nposition n\nmove n -> n - {step}");
        fs::write(directory.join("r.game"), rules).unwrap();
    };
    for name in ["r.jsonl", "r.csv"] {
        let sweep = |rest| inside(directory, &format!("sweep period r.game {rest} -o {name}"));
        // The rows about a misprint go once it is mended.
        write("tt");
        sweep("--set t=5..6").exits(2);
        write("t");
        sweep("--set t=1..2").exits(0);
        let kept = read(directory, name);
        assert_eq!(kept.matches("rules_sha256").count(), 2);
        write("2 * t");
        for other in ["--set t=3..4", "--set t=2..3 --retry", "--set t=1 --misere"] {
            sweep(other).refuses("`r.game` is about other rules");
        }
        fs::remove_file(directory.join("r.game")).unwrap();
        sweep("--set t=3..4").refuses("is about other rules");
        write("t");
        sweep("--set t=3..4 --max 50").refuses("another question");
        assert_eq!(read(directory, name), kept);
        sweep("--set t=3..4").exits(0);
        assert!(read(directory, name).starts_with(&kept));
    }
}

#[test]
fn files_of_version_1_are_resumed_whole() {
    let directory = tempfile::tempdir().unwrap();
    fs::write(directory.path().join("kept.game"), include_str!("../sweeps/kept.game")).unwrap();
    for (name, kept) in [
        ("v1.jsonl", include_str!("../sweeps/v1.jsonl")),
        ("v1.csv", include_str!("../sweeps/v1.csv")),
    ] {
        for saved in [kept.to_owned(), format!("\u{feff}{}\r\n", kept.replace('\n', "\r\n"))] {
            fs::write(directory.path().join(name), saved).unwrap();
            let line = format!("sweep check kept.game --set k=1..3 --max 20 -o {name}");
            inside(directory.path(), &line).exits(1).says("has 3 members already");
            assert_eq!(read(directory.path(), name), kept);
        }
    }
}

#[test]
fn csv_has_the_answers_in_columns_and_no_formulas() {
    let run = grundy("sweep period 0.77 =HYPERLINK(1) --format csv").exits(2);
    run.prints("game,misere,status,period,preperiod,saltus,last_heap,reason,seconds,json\n")
        .prints("\n0.77,false,proved,12,71,0,")
        .prints("\n'=HYPERLINK(1),false,error,");
}

#[test]
fn what_is_wrong_for_every_member_is_refused_at_once() {
    grundy("sweep period 0.77 --claim P").refuses("takes no `--claim`");
    grundy("sweep stats nim").refuses("needs `--by`");
    grundy("sweep check nim --max x").refuses("no natural number");
    grundy("sweep check nim --set n=4..1").refuses("no range of values");
    grundy("sweep check nim -o rows.txt").refuses("gives no format");
    grundy("sweep period --games nowhere.txt").refuses("cannot read");
    grundy("sweep check nim --set n=1..9999 --set k=1..9999").exits(3).says("1,000,000 members");
}

#[test]
fn bounds_in_several_flags_are_the_question_that_they_are_in_one() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("rows.jsonl");
    let sweep = |max| grundy(&format!("sweep classify wythoff {max} -o '{}'", path.display()));
    // That is how the first release stored both.
    sweep("--max x=5,y=7").exits(0);
    sweep("--max x=5 --max y=7").exits(0).says("the file has 1 member already");
    sweep("--max x=5 --max y=8").refuses("another question");
}

#[test]
fn rows_about_hexad_from_before_its_claim_steiner_are_kept_unless_they_lack_it() {
    let now = grundy::Game::load("hexad").unwrap();
    let (released, _) = now.text().split_once("\n# The number of P-positions").unwrap();
    assert!(released.ends_with("claim welter_is_never_15: P implies welter != 15\n"));
    for (question, is_kept) in [
        ("stats GAME --by P", true),
        ("check GAME --claim nimsum_is_never_0", true),
        ("check GAME", false),
    ] {
        let directory = tempfile::tempdir().unwrap();
        let sweep = |game| {
            let line = format!("sweep {} -o rows.jsonl", question.replace("GAME", game));
            inside(directory.path(), &line).exits(0);
            read(directory.path(), "rows.jsonl")
        };
        fs::write(directory.path().join("old.game"), released).unwrap();
        let stored = sweep("old.game").replace("old.game", "hexad");
        fs::write(directory.path().join("rows.jsonl"), &stored).unwrap();
        let resumed = sweep("hexad");
        assert_eq!((resumed == stored, resumed.contains("steiner")), (is_kept, !is_kept));
    }
}
