//! Runs the part of Walnut's language that the exports use, from its documented behaviour. It
//! shares no code with the exporter, and panics where Walnut would complain or might go wrong.

mod formula;
mod words;

use std::collections::{HashMap, HashSet};
use std::sync::atomic::AtomicBool;

use grundy_automata::{Automaton, Base, Context, Numeration, Order};

/// Each predicate with its number of arguments, which are its tracks from 0 on.
type Library = HashMap<String, (usize, Automaton)>;

/// The name and the truth of each `eval`.
pub fn run(script: &str, files: &[(String, String)]) -> Vec<(String, bool)> {
    let (mut library, mut answers) = (Library::new(), Vec::new());
    for (name, text) in files {
        library.insert(name.strip_suffix(".txt").unwrap().to_owned(), words::file(text));
    }
    let mut defined = HashSet::new();
    // Java ends a line at a carriage return too.
    let lines = script.split(['\n', '\r']).map(str::trim);
    for line in lines.filter(|line| !line.is_empty() && !line.starts_with('#')) {
        if let Some(definition) = line.strip_prefix("ost ") {
            let (name, fraction) = definition.split_once(' ').unwrap();
            let a = name.strip_prefix("ost").unwrap();
            assert_eq!(fraction, format!("[0 {a}] [{a}];"));
            assert!(defined.insert(name), "{name} again");
            continue;
        }
        for system in line.split(['?', ' ']).filter_map(|word| word.get(1..)?.strip_prefix("sd_")) {
            assert!(!system.starts_with("ost") || defined.contains(system), "no {system}");
        }
        let command = line.strip_suffix("\";").and_then(|line| line.split_once(" \""));
        let (head, body) = command.unwrap_or_else(|| panic!("no command: {line}"));
        let head: Vec<&str> = head.split(' ').collect();
        let name = head[1].to_owned();
        assert!(name.starts_with(|c: char| c.is_ascii_alphabetic()), "{name}");
        assert!(name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_'), "{name}");
        let (arity, automaton) = match head[..] {
            ["reg", _, ref systems @ ..] => words::regular(systems, body),
            ["def" | "eval", _] => formula::read(body, &library),
            _ => panic!("unknown command: {line}"),
        };
        assert_eq!(arity == 0, head[0] == "eval", "only an `eval` is closed: {line}");
        if arity == 0 {
            answers.push((name.clone(), automaton.is_universal()));
        }
        // The names are those of files, on any file system.
        assert!(library.keys().all(|known| !known.eq_ignore_ascii_case(&name)), "{name} again");
        library.insert(name, (arity, automaton));
    }
    answers
}

fn context(system: &str) -> Context<'static> {
    static NEVER: AtomicBool = AtomicBool::new(false);
    let (order, base) = match system.split_once('_') {
        Some(("msd", base)) => (Order::MostFirst, base),
        Some(("lsd", base)) => (Order::LeastFirst, base),
        _ => panic!("no numeration: {system}"),
    };
    let base = match base.strip_prefix("ost") {
        Some(a) => Base::Ostrowski(a.parse().unwrap()),
        None if base == "fib" => Base::Fibonacci,
        None => Base::Radix(base.parse().unwrap()),
    };
    Context::new(Numeration { base, order }, &NEVER)
}
