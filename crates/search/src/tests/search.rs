use grundy_base::{Budget, Error, ErrorKind};

use super::{game, ints};
use crate::batch::Known;
use crate::reference::Search;

fn search(text: &str, position: &[u64], memory: u64) -> Result<u64, Error> {
    Search::new(game(text).rules(), Budget::new(memory, None)).value(&ints(position), &())
}

fn heap(moves: &str, n: u64) -> Result<u64, Error> {
    search(&format!("position n\n{moves}"), &[n], 1 << 30)
}

#[test]
fn parts_add_by_xor_and_misere_starts_from_one() {
    // Kayles, from Guy and Smith.
    let kayles = |n| heap("move n -> a plus n - k - a for k in {1, 2}, a <= n - k", n).unwrap();
    assert_eq!((0..12).map(kayles).collect::<Vec<_>>(), [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6]);
    let misere = |n| heap("misere\nmove n -> u for u < n", n).unwrap();
    assert_eq!((0..4).map(misere).collect::<Vec<_>>(), [1, 0, 2, 3]);
}

#[test]
fn long_lines_take_neither_the_call_stack_nor_quadratic_memory() {
    assert_eq!(heap("move n -> n - 1", 200_001).unwrap(), 1);
    let largest_first = "position n\nmove n -> n - k for 1 <= k <= n";
    assert_eq!(search(largest_first, &[1000], 250_000).unwrap(), 1000);
    assert_eq!(search(largest_first, &[1000], 20_000).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn a_cycle_is_shown_with_its_moves() {
    let error = heap("move down: n -> n - 1\nmove up: n -> 2 if n == 0", 5).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Input);
    assert!(error.message().ends_with("(2) -[down]-> (1) -[down]-> (0) -[up]-> (2)"), "{error}");
    assert!(error.span().unwrap().text().contains("up"));
    for moves in ["move stay: n -> n", "move stay: n -> 0 plus n if n > 0"] {
        assert!(heap(moves, 3).unwrap_err().message().ends_with("(3) -[stay]-> (3)"));
    }
    let long = heap("move n -> (n + 1) % 5000", 0).unwrap_err().message();
    assert!(long.contains("5000 moves") && long.len() < 300, "{long}");
}

#[test]
fn endless_growth_stops_at_a_limit() {
    for next in ["n + 1", "2 * n", "n * n + 2", "2 ** n", "n ** 2000"] {
        let error = heap(&format!("move n -> {next}"), 2).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit, "{error}");
        assert!(error.message().starts_with("play may never end"), "{error}");
    }
}

#[test]
fn growth_that_legal_bounds_is_followed_to_its_end() {
    assert_eq!(heap("legal n <= 1000011\nmove n -> n + 1", 0).unwrap(), 1);
}

#[test]
fn a_search_goes_on_after_an_error() {
    let file = game("position n\nmove n -> n - 1 if 1 // (n - 5) < 9\nmove n -> 0 if n > 0");
    let mut search = Search::new(file.rules(), Budget::default());
    for _ in 0..2 {
        let error = search.value(&ints(&[8]), &()).unwrap_err();
        assert_eq!(error.message(), "division by 0 at position (5)");
        assert_eq!(search.value(&ints(&[4]), &()).unwrap(), 2);
    }
}

#[test]
fn known_values_are_not_searched() {
    struct Planted;
    impl Known for Planted {
        fn value(&self, position: &[u64]) -> Option<u64> {
            (position == [4]).then_some(7)
        }
    }
    let file = game("position n\nmove n -> n - 1");
    let mut search = Search::new(file.rules(), Budget::default());
    assert_eq!([4, 5].map(|n| search.value(&ints(&[n]), &Planted).unwrap()), [7, 0]);
}
