#![no_main]

use std::sync::LazyLock;

use grundy::{Bounds, Engine, Game, ValueFile};
use grundy_fuzz::{accepted, budget, lot};

/// A file is read for a game, so there is one of each dimension. Few moves keep tables cheap.
static GAMES: LazyLock<[Game; 3]> = LazyLock::new(|| {
    [
        "position n\nmove n -> n - 1",
        "position x, y\nunordered x, y\nmove x -> x - 1",
        "position x, y, z\nlegal y <= z\nmove x -> x - 1",
    ]
    .map(|rules| rules.parse().unwrap())
});

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let Some(file) = accepted(ValueFile::read("values", text)) else { return };
    let bounds = if lot(text).is_multiple_of(16) { Bounds::default() } else { Bounds::up_to(6) };
    // Compiling the moves would take far longer than reading the file.
    let options = budget().engine(Engine::Plain);
    let file = match lot(text) % 7 {
        0 => file.outcomes(),
        1 => file.filter("P"),
        2 => file.filter("N").by("-grundy"),
        _ => file,
    };
    for game in &*GAMES {
        let Some(found) = accepted(game.compare(&file, &bounds, &options)) else { continue };
        assert!(found.differences() <= found.compared() && found.compared() <= found.terms());
        assert_eq!(found.differences() > 0, found.first_difference().is_some());
        if let Some(first) = found.first_difference() {
            let [ours, theirs] = first.values();
            assert!(ours.is_none() || ours != theirs);
        }
    }
});
