//! The catalogue, and the ways to name a game.

use std::fs;

use serde_json::json;

use crate::support::{grundy, inside, with_rules};

const GAMES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/games");

#[test]
fn the_catalogue_is_the_games_directory() {
    let files = fs::read_dir(GAMES).unwrap().map(|entry| entry.unwrap().file_name());
    let names = files.filter_map(|name| Some(name.to_str()?.strip_suffix(".game")?.to_owned()));
    let mut names: Vec<String> = names.collect();
    names.sort();
    assert_eq!(grundy::catalogue().collect::<Vec<_>>(), names);
    let listing = grundy("games").exits(0).prints("Wythoff's game").out;
    assert!(listing.lines().map(|line| line.split(' ').next().unwrap()).eq(&names));
}

#[test]
fn a_game_is_printed_as_its_file() {
    let file = fs::read(format!("{GAMES}/misere-nim.game")).unwrap();
    assert_eq!(grundy("games misere-nim").exits(0).bytes, file);
    let nim = grundy("games nim --json").exits(0).json();
    assert_eq!(nim["parameters"], json!({ "n": "3" }));
    assert_eq!(nim["claims"], json!(["bouton"]));
    let all = grundy("games --json").json();
    assert!(all["games"].as_array().unwrap().contains(&nim));
}

#[test]
fn an_unknown_name_gets_the_nearest() {
    grundy("games withoff").refuses("`wythoff`");
    grundy("value Amalgamaton 1 2 3").refuses("`amalgamation`");
    grundy("value nowhere/nim.game 1 2 3").refuses("`nim`");
    grundy("value qqqqq 1").refuses("grundy games");
}

#[test]
fn a_file_shadows_a_built_in_game_and_a_directory_does_not() {
    let directory = tempfile::tempdir().unwrap();
    let here = directory.path();
    fs::create_dir(here.join("nim")).unwrap();
    fs::create_dir(here.join("notes")).unwrap();
    fs::write(here.join("kayles"), "position n\nmove n -> u for u < n").unwrap();
    assert_eq!(inside(here, "value nim 1 2 4 --json").json()["grundy"], 7);
    assert_eq!(inside(here, "value kayles 20 --json").json()["grundy"], 20);
    inside(here, "value notes 1").refuses("directory");
}

#[test]
fn rules_come_from_standard_input_as_people_save_them() {
    let rules = "\u{feff}position n\r\nmove n → n − s for s ∈ {1, 2}\r\n";
    assert_eq!(with_rules(rules, "value - 5 --json").exits(0).json()["grundy"], 2);
}

#[test]
fn an_error_in_the_rules_shows_its_line() {
    let run = with_rules("position x, y\nmove x -> x ^ y\n", "value - 1 2");
    let run = run.refuses("move x -> x ^ y").says("xor");
    assert!(!run.err.contains('\x1b'), "colours belong on a terminal");
}

#[test]
fn a_file_past_the_limit_is_refused() {
    with_rules(&format!("position n\n#{}", "-".repeat(1 << 20)), "value - 1").says("1 MiB");
    #[cfg(unix)]
    grundy("value /dev/zero 1").refuses("is a binary file");
}
