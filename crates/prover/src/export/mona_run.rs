//! States in WS1S that an automaton accepts: there are sets that spell out an accepting run.

use grundy_automata::{Edge, ListedNode, Listing};
use grundy_base::Result;

use super::heading::comment;
use super::listing::is_dead;
use super::mona::{check_size, wrap};
use super::names::Names;
use super::script::Text;

/// MONA is quadratic in the length of a chain of `|`, so longer ones are bracketed.
const CHAIN: usize = 8;

struct Run<'a> {
    listing: &'a Listing,
    tracks: &'a [String],
    /// The sets that hold the bits of the state, as a list of arguments.
    sets: String,
    states: Vec<String>,
    /// The tests so far: written out, or as a call where they are shared.
    tests: Vec<Text>,
}

/// `listing` is minimal, in base 2, and reads the least significant digit first.
pub(super) fn write(
    name: &str,
    tracks: &[String],
    listing: &Listing,
    names: &mut Names,
) -> Result<String> {
    let uses = uses(listing);
    check_size(listing.states.len() + uses.iter().filter(|&&uses| uses > 1).count())?;
    let live: Vec<u32> =
        (0..listing.states.len() as u32).filter(|&state| !is_dead(listing, state)).collect();
    // No other variable has an underscore.
    let sets: Vec<String> =
        (0..=(listing.states.len().max(2) - 1).ilog2()).map(|bit| format!("Q_{bit}")).collect();
    let states = (0..listing.states.len())
        .map(|state| names.predicate(&format!("{name}_in{state}")))
        .collect();
    let mut run = Run { listing, tracks, sets: sets.join(", "), states, tests: Vec::new() };

    let mut text = comment(
        "It starts in state 0 and reads the least significant bits first. The sets Q hold the bits of\n\
         the state in which it reads place i. The state that rejects whatever follows is left out.",
    );
    for &state in &live {
        let bit = |(bit, set): (usize, &String)| {
            format!("i {} {set}", if state >> bit & 1 == 1 { "in" } else { "notin" })
        };
        let bits: Vec<String> = sets.iter().enumerate().map(bit).collect();
        text += &wrap(&format!(
            "pred {}(var1 i, var2 {}) = {};",
            run.states[state as usize],
            run.sets,
            bits.join(" & ")
        ));
    }
    for (node, uses) in listing.nodes.iter().zip(uses) {
        let mut test = run.test(node);
        if uses > 1 {
            let name = names.predicate(&format!("{name}_test{}", run.tests.len()));
            let sets = format!("{}, {}", tracks[run.column(node)..].join(", "), run.sets);
            text += &wrap(&format!("pred {name}(var1 i, var2 {sets}) = {};", test.bare));
            test = Text::tight(format!("{name}(i, {sets})"));
        }
        run.tests.push(test);
    }

    let steps = live.iter().map(|&state| {
        let next =
            run.edge(listing.states[state as usize].transitions).unwrap_or(Text::tight("false"));
        Text::join("&", &[run.is_in(state, "i"), next])
    });
    let steps: Vec<Text> = steps.collect();
    let (step, all) = (names.predicate(&format!("{name}_step")), tracks.join(", "));
    text += &format!("pred {step}(var1 i, var2 {all}, {}) =\n", run.sets);
    text.extend(
        any(&steps, "\n").lines().map(|line| wrap(&format!("\t{line}")).replace('\t', "  ")),
    );
    text.insert(text.len() - 1, ';');

    let accepting = live.iter().filter(|&&state| listing.states[state as usize].accepting);
    let accepting: Vec<Text> = accepting.map(|&state| run.is_in(state, "end")).collect();
    let has_bit: Vec<String> = tracks.iter().map(|track| format!("i in {track}")).collect();
    let (sets, start) = (&run.sets, run.is_in(0, "0").bare);
    Ok(text
        + &wrap(&format!(
            "pred {name}(var2 {all}) = ex2 {sets}: ex1 end: {start} & (all1 i: i < end => {step}(i, {all}, {sets})) \
             & (all1 i: ({}) => i < end) & ({});",
            has_bit.join(" | "),
            any(&accepting, " ")
        )))
}

impl Run<'_> {
    fn is_in(&self, state: u32, place: &str) -> Text {
        Text::tight(format!("{}({place}, {})", self.states[state as usize], self.sets))
    }

    fn column(&self, node: &ListedNode) -> usize {
        self.listing.tracks.partition_point(|&track| track < node.track)
    }

    /// Says that the next state is the one that the edge leads to. `None` for the dead state.
    fn edge(&self, edge: Edge) -> Option<Text> {
        match edge {
            Edge::State(state) => {
                (!is_dead(self.listing, state)).then(|| self.is_in(state, "i + 1"))
            }
            Edge::Node(node) => Some(self.tests[node as usize].clone()),
        }
    }

    fn test(&self, node: &ListedNode) -> Text {
        let track = &self.tracks[self.column(node)];
        let way = |(sign, &child): (&str, &Edge)| {
            Some(Text::join("&", &[Text::tight(format!("i {sign} {track}")), self.edge(child)?]))
        };
        let ways: Vec<Text> =
            ["notin", "in"].into_iter().zip(&node.children).filter_map(way).collect();
        Text::join("|", &ways)
    }
}

/// How often each node is referred to.
fn uses(listing: &Listing) -> Vec<usize> {
    let mut uses = vec![0; listing.nodes.len()];
    let roots = listing.states.iter().map(|state| &state.transitions);
    for edge in roots.chain(listing.nodes.iter().flat_map(|node| &node.children)) {
        if let Edge::Node(node) = edge {
            uses[*node as usize] += 1;
        }
    }
    uses
}

fn any(cases: &[Text], gap: &str) -> String {
    let parts: Vec<String> = match cases.len() {
        0 => return "false".to_owned(),
        1..=CHAIN => cases.iter().map(Text::operand).collect(),
        count => cases
            .chunks(count.div_ceil(CHAIN).max(CHAIN))
            .map(|chunk| format!("({})", any(chunk, gap)))
            .collect(),
    };
    parts.join(&format!(" |{gap}"))
}
