//! What the examples in the library's documentation do not show.

use std::sync::{Arc, Mutex};
use std::thread;

use grundy::{Bounds, ErrorKind, Format, Game, Layout, Observer, Options, RuleFile, Status};

#[test]
fn games_and_results_can_cross_threads() {
    fn shared<T: Send + Sync>(value: T) -> T {
        value
    }
    let (game, options) = shared((Game::load("nim").unwrap(), Options::new()));
    let table = shared(game.table(&Bounds::up_to(3), None, &options)).unwrap();
    assert_eq!(thread::spawn(move || table.get(&[3, 0, 1])).join().unwrap(), Some(2));
}

#[test]
fn a_table_has_nothing_outside_its_range() {
    let table = Game::load("wythoff").unwrap().table(&Bounds::up_to(3), None, &Options::new());
    let table = table.unwrap();
    assert_eq!(table.len(), 10);
    for outside in [&[4, 0][..], &[u64::MAX, u64::MAX], &[1], &[1, 2, 3], &[]] {
        assert_eq!(table.get(outside), None, "{outside:?}");
    }
    let full = table.write(Format::Csv, Layout::List, [0; 4].as_mut_slice()).unwrap_err();
    assert!(matches!(full.kind(), ErrorKind::Output(_)));
}

#[test]
fn the_last_value_of_a_parameter_counts() {
    let file = RuleFile::builtin("subtraction").unwrap().set("S", "{9}").set("S", "{1, 2}");
    let game = file.parse().unwrap();
    assert_eq!(game.to_string(), "Subtraction game (S = {1, 2})");
    let check = game.check(&["grundy == n % 3"], &Bounds::up_to(50), &Options::new()).unwrap();
    assert_eq!(check.status(), Status::Holds);
}

#[test]
fn deep_rules_do_not_overflow_the_stack_of_the_caller() {
    let mut rules = String::from("position n\nmove n -> n - 1\ndef d0 = n\n");
    for depth in 1..150 {
        rules += &format!("def d{depth} = abs(d{} * 1 + n)\n", depth - 1);
    }
    rules += "claim d149 == 150 * n";
    let work = move || {
        let game: Game = rules.parse()?;
        game.check(&[], &Bounds::up_to(5), &Options::new()).map(|check| check.status())
    };
    let caller = thread::Builder::new().stack_size(512 << 10).spawn(work).unwrap();
    assert_eq!(caller.join().unwrap().unwrap(), Status::Holds);
}

#[test]
fn an_observer_hears_notes() {
    #[derive(Default)]
    struct Notes(Mutex<Vec<String>>);
    impl Observer for Notes {
        fn note(&self, text: &str) {
            self.0.lock().unwrap().push(text.to_owned());
        }
    }
    let notes = Arc::new(Notes::default());
    let options = Options::new().observer(notes.clone());
    Game::load("nim").unwrap().check(&[], &Bounds::up_to(9), &options).unwrap();
    assert!(!notes.0.lock().unwrap().is_empty());
}
