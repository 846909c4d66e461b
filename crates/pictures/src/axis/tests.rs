use super::*;

#[test]
fn ticks_are_round_and_on_the_axis() {
    let ticks = |ends| Vec::from_iter(Ruler::new(ends, [0.5; 2], 0.0, 500.0).ticks(90.0));
    assert_eq!(ticks((0, 100)), [0, 20, 40, 60, 80, 100]);
    assert_eq!(ticks((0, 63)), [0, 16, 32, 48]);
    assert_eq!(ticks((-13, 9)), [-10, -5, 0, 5]);
    assert_eq!(ticks((7, 8)), [7, 8]);
    assert_eq!(ticks((3, 3)), [3]);
}

#[test]
fn long_numerals_are_grouped() {
    let numerals = [1000, 10_000, -123_456, 1_234_567].map(numeral);
    assert_eq!(numerals, ["1000", "10,000", "−123,456", "1,234,567"]);
}
