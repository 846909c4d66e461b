//! Whole games through `play`.

use std::io::Write;

use serde_json::json;

use crate::manual::blocks;
use crate::support::{Run, command, finish, grundy};

fn play(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    finish(&mut command(&format!("play {arguments}")), input.as_ref())
}

#[test]
fn the_games_of_the_manual_are_real() {
    let transcripts = blocks(include_str!("../../docs/play.md"), "console");
    assert!(transcripts.len() > 1);
    for transcript in transcripts {
        let (line, shown) = transcript.split_once('\n').unwrap();
        let typed = shown.split_inclusive('\n').filter_map(|line| line.strip_prefix("> "));
        let run = play(line.strip_prefix("$ grundy play ").unwrap(), typed.collect::<String>());
        assert_eq!(run.exits(0).out, shown);
    }
}

#[test]
fn the_winner_is_named_under_both_conventions() {
    for (arguments, input, end, winner) in [
        ("nim 0 0 2", "0 0 0", "I cannot move, so you win.", "you"),
        ("nim 0 0 2", "0 0 1", "You cannot move, so I win.", "grundy"),
        ("nim 0 0 2 --misere", "0 0 0", "I cannot move, and under misère play", "grundy"),
        ("nim 0 0 2 --misere", "0 0 1", "that means you win.", "you"),
        ("nim 0 0 2 --second", "", "so I win.", "grundy"),
        ("nim 0 0 0", "", "so I win.", "grundy"),
        ("nim 0 0 0 --second", "", "so you win.", "you"),
        ("misere-nim 0 0 0", "", "that means you win.", "you"),
        ("ruler 1", "nothing", "so you win.", "you"),
        ("ruler 1 --misere", "1 to nothing", "that means I win.", "grundy"),
        ("kayles 3", "1 + 1\n0", "so you win.", "you"),
        ("lctr 2 2 --second", "()", "so you win.", "you"),
    ] {
        let run = play(&format!("{arguments} --json"), input).exits(0).says(end);
        assert_eq!(run.json()["winner"], winner, "{arguments}");
    }
}

#[test]
fn a_wrong_move_is_explained_and_asked_again() {
    for (arguments, input, why) in [
        ("nim 1 2 4", "1 2 4", "a move must change it"),
        ("nim 1 2 4", "1 2", "(1, 2) has 2 coordinates"),
        ("nim 1 2 4", "0 1 3", "no move leads to (0, 1, 3); the nearest moves are to"),
        ("nim 1 2 4", "3 to 1", "there is no 3 in (1, 2, 4)"),
        ("nim 1 2 4", "4 to -1", "natural numbers"),
        ("nim 1 2 4", "1 2 1.5", "`1.5` is not a whole number; write a position as"),
        ("nim 1 2 4", "4 to", "neither a move nor a command"),
        ("nim 1 2 4", "1 1 1 to 0 1 1", "(1, 1, 1) is no part of (1, 2, 4)"),
        ("amalgamation 1 3 8", "0 4 8", "`merge` needs `x >= t`, and here x = 1"),
        ("hexad 1 2 3 4 5 7", "7 to 0", "`sum(coin) >= 21`"),
        ("welter 1 2 5 7", "7 to 5", "5 comes twice"),
        ("welter 1 2 5 7", "6 to 3", "no coin is on square 6"),
        ("kayles 3 plus 4", "2", "name the whole sum"),
        ("kayles 1 plus 2", "1", "name the whole sum: (1) + (0) + (0) or (1) + (0) + (1)"),
        ("kayles 1 plus 9", "1 + 7", "name the whole sum: (1) + (0) + (7) or (1) + (1) + (7)"),
        ("kayles 1 plus 9", "1 + 6", "one part becomes, name the whole sum: (1) + (1) + (6)"),
        ("kayles 1 plus 3", "1", "no move leads to (1); if that is what one part becomes"),
        ("kayles 9 plus 2", "9 to 6", "no move leads to (6)"),
        ("wythoff 1 2 plus 3 4", "1 1 plus 3 3", "only one part"),
        ("circular 1 1 2 3 4", "1 to 0", "say which you mean"),
    ] {
        let run = play(&format!("{arguments} --json"), input).exits(0).says("Try again").says(why);
        assert!(run.err.ends_with("> \nThe game is left unfinished.\n"), "{}", run.err);
        assert_eq!(run.json()["moves"], json!([]));
    }
}

#[test]
fn a_move_with_one_reading_is_played() {
    for (arguments, input, to) in [
        ("kayles 1 plus 2", "2 to 1", json!([[1], [0], [1]])),
        ("kayles 1 plus 2", "(1) + (0) + (1)", json!([[1], [0], [1]])),
        ("kayles 1 plus 2", "(1) + (0) + (0)", json!([[1], [0], [0]])),
        ("kayles 1 plus 2", "2 to nothing", json!([[1], [0], [0]])),
        ("kayles 1 plus 1", "1", json!([[0], [0], [1]])),
        ("kayles 1 plus 9", "3 + 4", json!([[1], [3], [4]])),
        ("kayles 0 plus 5", "0 + 3", json!([[0], [0], [3]])),
        ("0.77 1 plus 9", "1 + 7", json!([[1], [7]])),
    ] {
        let record = play(&format!("{arguments} --json"), input).exits(0).json();
        assert_eq!(record["moves"][0]["to"], to, "{arguments}: {input}");
    }
}

#[test]
fn undo_takes_back_a_move_and_its_reply() {
    let input = "undo\n1 1 0\nundo\nundo\n3 to 0\nquit\n0 0 1\n";
    let record = play("nim 1 3 1 --json", input).exits(0).says("no move to take back").json();
    assert_eq!(record["start"], json!([[1, 1, 3]]));
    let moves = json!([
        { "by": "you", "move": "take", "to": [[0, 1, 1]] },
        { "by": "grundy", "move": "take", "to": [[0, 0, 1]] },
    ]);
    assert_eq!((&record["moves"], &record["winner"]), (&moves, &json!(null)));
    play("nim 1 2 4 --second", "undo").exits(0).prints("no move to take back");
}

#[test]
fn following_the_hints_wins_from_the_opening() {
    for arguments in ["wythoff", "wythoff --second", "lasker --second", "dawson --misere"] {
        let mut input = String::new();
        let last = loop {
            let run = play(arguments, format!("{input}hint\n")).exits(0);
            let Some((_, hint)) = run.out.split_once("You can win") else { break run };
            input += hint.lines().next().unwrap().split_once('→').unwrap().1;
            input.push('\n');
        };
        assert!(!last.prints("you win.").out.contains("Try again"));
    }
    play("nim 1 2 3", "hint").prints("every move loses");
}

#[test]
fn odd_input_does_no_harm() {
    let run = play("nim 0 0 2", b"\xef\xbb\xbfHELP\r\n\xff\xfe\x1b[2J\0\r\n\r\n(0,0,0)\r\n");
    assert!(!run.exits(0).prints("take back").prints("Try").prints("you win").out.contains('\x1b'));
    play("nim 0 0 2", vec![b'1'; 2 << 20]).exits(2).says("1 MiB");
    grundy("play - 1").refuses("standard input");
    grundy("play welter 1 2 3 3").refuses("distinct");
}

#[test]
fn a_closed_pipe_ends_the_game() {
    let mut child = command("play nim 1 2 4").spawn().unwrap();
    drop(child.stdout.take());
    let mut input = child.stdin.take().unwrap();
    assert!((0..1_000_000).any(|_| input.write_all(b"help\n").is_err()));
    drop(input);
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn what_is_out_of_reach_is_not_guessed() {
    let arguments = "chomp 900 800 700 600 --set rows=4 --memory 1M --engine plain";
    let run = play(arguments, "hint\n600 to 599\n").exits(3).says("limit");
    let run = run.prints("That is out of reach").prints("(900, 800, 700, 599) is out of reach");
    assert!(!run.out.contains("I play"));
}
