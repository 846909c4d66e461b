#![no_main]

use std::sync::LazyLock;

use grundy::{Bounds, Game, Position};
use grundy_fuzz::{accepted, budget, engines_agree, lot, rows};

/// Heaps that split, groups, a partition, a finite game, `legal` and misère play.
static GAMES: LazyLock<[Game; 7]> = LazyLock::new(|| {
    ["kayles", "wythoff", "amalgamation", "lctr", "hexad", "chocolate", "misere-nim"]
        .map(|name| Game::load(name).unwrap())
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    let game = &GAMES[lot(text) as usize % GAMES.len()];
    if let Ok(parts) = Position::parse_sum(text) {
        accepted(game.value_of_sum(&parts, &budget()));
    }
    let ranges = [
        text.parse::<Position>().ok().map(|start| Bounds::default().reachable_from(start)),
        text.parse().ok(),
        text.parse().ok().map(|total| Bounds::default().total(total)),
    ];
    for range in ranges.iter().flatten() {
        engines_agree(|options| game.table(range, None, options).map(rows));
    }
});
