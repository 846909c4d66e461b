#![no_main]

use grundy::{Bounds, Position};
use grundy_fuzz::accepted;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(parts) = accepted(Position::parse_sum(text)) {
        let shown = Vec::from_iter(parts.iter().map(Position::to_string));
        assert_eq!(Position::parse_sum(&shown.join(" plus ")).unwrap(), parts);
    }
    accepted(text.parse::<Position>());
    accepted(text.parse::<Bounds>());
});
