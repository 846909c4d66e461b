//! The automaton of a solution as a Graphviz picture.

use std::collections::BTreeMap;

use grundy_automata::{Edge, Listing};
use grundy_base::{Budget, Error, Result};

use super::{Heading, listing};
use grundy_kernel::{Kind, Solution, too_many_tracks};

const MAX_STATES: usize = 300;
const MAX_PATTERNS: usize = 5000;

struct Drawing<'a> {
    listing: &'a Listing,
    /// The patterns of digits for each pair of states.
    edges: BTreeMap<(u32, u32), Vec<String>>,
    patterns: usize,
}

/// `coordinates` are the names of the game's coordinates.
pub fn dot(solution: &Solution, coordinates: &[String], heading: &Heading) -> Result<String> {
    let listing = solution.read(&Budget::default())?.listing();
    let (value, accepts): (&[&str], _) = match solution.kind {
        Kind::Value => (&["value"], "each position with its value"),
        Kind::Place => (&["2^value"], "each position with 2 to the power of its value"),
        Kind::Divided => (
            &["the value's remainder", "the value's quotient"],
            "each position with its value, divided by the first divisor",
        ),
        Kind::Outcome => (&[], "the P-positions"),
    };
    let tracks =
        Vec::from_iter(coordinates.iter().map(String::as_str).chain(value.iter().copied()));
    if listing.tracks.iter().any(|&track| track as usize >= tracks.len()) {
        return Err(too_many_tracks());
    }
    // The start is drawn even if it is dead.
    let states = (0..listing.states.len() as u32)
        .filter(|&state| state == 0 || !listing::is_dead(&listing, state));
    let states: Vec<u32> = states.collect();
    if states.len() > MAX_STATES {
        return Err(too_large(format!("{} states, more than {MAX_STATES}", states.len())));
    }

    let mut caption = vec![heading.title.clone()];
    caption.extend(heading.parameters.iter().map(|(name, value)| format!("{name} = {value}")));
    caption.push(format!("Accepts {accepts}, in {}.", listing.numeration));
    caption.push(format!("A label has one digit each of {}; * is any digit.", tracks.join(", ")));
    caption.extend(
        listing.numeration.base.restriction().map(|how| format!("Only words {how} count.")),
    );
    let mut text = format!(
        "digraph solution {{\n  label={};\n  labelloc=t;\n  rankdir=LR;\n",
        label(&caption)
    );
    text += "  node [shape=circle];\n  edge [fontname=monospace];\n  start [shape=point];\n  start -> 0;\n";
    let mut drawing = Drawing { listing: &listing, edges: BTreeMap::new(), patterns: 0 };
    for &state in &states {
        let listed = &listing.states[state as usize];
        text +=
            &format!("  {state}{};\n", if listed.accepting { " [shape=doublecircle]" } else { "" });
        drawing.walk(state, listed.transitions, &mut vec!["*".to_owned(); tracks.len()])?;
    }
    for ((from, to), patterns) in &drawing.edges {
        text += &format!("  {from} -> {to} [label={}];\n", label(patterns));
    }
    Ok(text + "}\n")
}

fn too_large(size: String) -> Error {
    Error::limit(format!("the automaton is too large to draw: it has {size}"))
}

impl Drawing<'_> {
    /// Adds the paths from an edge on; `pattern` has the digits that led to it.
    fn walk(&mut self, from: u32, edge: Edge, pattern: &mut [String]) -> Result<()> {
        let listing = self.listing;
        let gap = if listing.numeration.base.digit_count() > 10 { " " } else { "" };
        match edge {
            Edge::State(to) if listing::is_dead(listing, to) => {}
            Edge::State(_) if self.patterns == MAX_PATTERNS => {
                return Err(too_large(format!("more than {MAX_PATTERNS} patterns of digits")));
            }
            Edge::State(to) => {
                self.patterns += 1;
                self.edges.entry((from, to)).or_default().push(pattern.join(gap));
            }
            Edge::Node(node) => {
                let node = &listing.nodes[node as usize];
                for (first, &child) in node.children.iter().enumerate() {
                    if node.children[..first].contains(&child) {
                        continue;
                    }
                    let alike =
                        (first..node.children.len()).filter(|&digit| node.children[digit] == child);
                    let alike: Vec<String> = alike.map(|digit| digit.to_string()).collect();
                    pattern[node.track as usize] = if alike.len() == 1 {
                        alike.concat()
                    } else {
                        format!("[{}]", alike.join(gap))
                    };
                    self.walk(from, child, pattern)?;
                }
                "*".clone_into(&mut pattern[node.track as usize]);
            }
        }
        Ok(())
    }
}

/// A quoted string of several lines. Graphviz expands both `\N` and `&amp;` in it.
fn label(lines: &[String]) -> String {
    let escape = |line: &String| {
        let line = line.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
        line.replace(char::is_control, " ")
    };
    format!("\"{}\"", lines.iter().map(escape).collect::<Vec<_>>().join("\\n"))
}
