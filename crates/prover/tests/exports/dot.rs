//! The pictures.

use grundy_automata::{Base, Edge, Order};
use grundy_base::ErrorKind;
use grundy_kernel::Solution;
use grundy_prover::export::{Heading, dot};

use crate::cases;

fn draw(text: &str, set: &str) -> (Solution, Vec<String>, grundy_base::Result<String>) {
    let file = cases::parse(text, set);
    let (solution, names) = (cases::solution(&file), file.rules().coordinates.clone());
    let heading = Heading { title: "\"a\" \\N &amp;\n];".to_owned(), ..Heading::default() };
    let picture = dot(&solution, &names, &heading);
    (solution, names, picture)
}

/// Follows the edges of the picture.
fn accepts(picture: &str, solution: &Solution, numbers: &[u32]) -> bool {
    let numeration = solution.automaton.numeration;
    let Base::Radix(radix) = numeration.base else { unreachable!() };
    let mut state = "0";
    for time in 0..6 {
        let place = if numeration.order == Order::LeastFirst { time } else { 5 - time };
        let fits = |mut pattern: &str| {
            numbers.iter().all(|number| {
                let length =
                    if pattern.starts_with('[') { pattern.find(']').unwrap() + 1 } else { 1 };
                let (digits, rest) = pattern.split_at(length);
                pattern = rest;
                digits == "*" || digits.contains(&(number / radix.pow(place) % radix).to_string())
            })
        };
        let from = format!("  {state} -> ");
        let edges = picture.lines().filter_map(|line| {
            line.strip_prefix(&from)?.strip_suffix("\"];")?.split_once(" [label=\"")
        });
        let taken: Vec<_> = edges.filter(|(_, label)| label.split("\\n").any(fits)).collect();
        match taken[..] {
            [] => return false,
            [(next, _)] => state = next,
            _ => panic!("two edges fit"),
        }
    }
    picture.contains(&format!("\n  {state} [shape=doublecircle];"))
}

#[test]
fn the_picture_accepts_the_values() {
    for base in ["2", "5"] {
        let text = format!(
            "{}\nclaim again: P iff x % 3 == 0",
            cases::in_base(base).replace("position x", "position y, x")
        );
        let (solution, _, picture) = draw(&text, "");
        let picture = picture.unwrap();
        for (x, value) in (0..40).flat_map(|x| (0..5).map(move |value| (x, value))) {
            assert_eq!(accepts(&picture, &solution, &[7, x, value]), x % 3 == value, "{x} {value}");
        }
    }
}

#[test]
fn the_dead_state_is_left_out_and_the_title_is_escaped() {
    let picture = draw(&cases::rules("nim"), "n=2").2.unwrap();
    assert!(
        picture.ends_with(
            "  0 [shape=doublecircle];\n  0 -> 0 [label=\"000\\n011\\n101\\n110\"];\n}\n"
        ),
        "{picture}"
    );
    assert!(picture.contains(r#"label="\"a\" \\N &amp;amp; ];\n"#), "{picture}");
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    let (mut solution, names, picture) = draw(&cases::rules("nim"), "n=13");
    assert!(picture.unwrap_err().message().contains("too large to draw"));
    let refusal =
        |solution: &Solution, names| dot(solution, names, &Heading::default()).unwrap_err().kind();
    assert_eq!(refusal(&solution, &names[..3]), ErrorKind::Input);
    solution.automaton.states[0].transitions = Edge::Node(u32::MAX);
    assert_eq!(refusal(&solution, &names), ErrorKind::Input);
}
