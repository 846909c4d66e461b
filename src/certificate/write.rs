//! A certificate as JSON, with one rule, claim, state or node to a line.

use std::io::Write;

use grundy_automata::{Base, Edge, Order};
use grundy_prover::{Kind, Proof, Solution};
use serde_json::Value;

use super::{Certificate, FORMAT, MAX_BYTES};
use crate::{Aspect, Error, Result};

impl Certificate {
    /// Writes the certificate as JSON. The same certificate always gives the same bytes.
    pub fn write(&self, mut out: impl Write) -> Result<()> {
        let text = self.to_json();
        if text.len() as u64 > MAX_BYTES {
            return Err(Error::limit("the certificate would be larger than the limit of 256 MiB"));
        }
        out.write_all(text.as_bytes()).and_then(|()| out.flush()).map_err(Error::output)
    }

    fn to_json(&self) -> String {
        let mut fields =
            vec![format!(r#""format": "{FORMAT}""#), format!(r#""version": {}"#, self.version())];
        fields.extend(self.game_fields(1));
        fields.push(list("claims", 1, self.claims().map(named("condition"))));
        fields.push(format!(r#""method": "{}""#, self.method()));
        fields.extend(self.solution().into_iter().flat_map(|found| solution(found.0, 1)));
        let further = self.further_solutions().map(|(name, found)| {
            let quantity = format!(r#""quantity": "{name}""#);
            format!("{{{}}}", lines(2, [quantity].into_iter().chain(solution(found.0, 3))))
        });
        fields.extend(matches!(self.proof, Proof::Joint(_)).then(|| list("further", 1, further)));
        if let Some((other, aspect)) = self.against() {
            let compares = if aspect == Aspect::Outcomes { "outcomes" } else { "values" };
            let mut inner = vec![format!(r#""compares": "{compares}""#)];
            inner.extend(other.game_fields(2));
            inner.extend(other.solution().into_iter().flat_map(|found| solution(found.0, 2)));
            fields.push(format!(r#""against": {{{}}}"#, lines(1, inner)));
        }
        format!("{{{}}}\n", lines(0, fields))
    }

    fn game_fields(&self, depth: usize) -> [String; 2] {
        [
            list("rules", depth, self.game.text().trim_end().lines().map(quote)),
            list("parameters", depth, self.game.parameters().map(named("value"))),
        ]
    }
}

fn named(field: &str) -> impl Fn((&str, &str)) -> String {
    move |(name, text)| format!(r#"{{"name": {}, "{field}": {}}}"#, quote(name), quote(text))
}

fn solution(solution: &Solution, depth: usize) -> [String; 2] {
    [
        list("measure", depth, solution.measure.iter().map(|text| quote(text))),
        format!(r#""automaton": {{{}}}"#, lines(depth, automaton(solution, depth + 1))),
    ]
}

fn automaton(Solution { kind, automaton, .. }: &Solution, depth: usize) -> [String; 6] {
    let kind = match kind {
        Kind::Value => "value",
        Kind::Place => "place",
        Kind::Outcome => "outcome",
    };
    let base = match automaton.numeration.base {
        Base::Radix(radix) => radix.to_string(),
        Base::Fibonacci => quote("fibonacci"),
    };
    let order = match automaton.numeration.order {
        Order::LeastFirst => "least-first",
        Order::MostFirst => "most-first",
    };
    let states =
        automaton.states.iter().map(|s| format!("[{}, {}]", s.accepting, edge(&s.transitions)));
    let nodes = automaton.nodes.iter().map(|node| {
        let children: Vec<String> = node.children.iter().map(edge).collect();
        format!("[{}, [{}]]", node.track, children.join(", "))
    });
    [
        format!(r#""kind": "{kind}""#),
        format!(r#""base": {base}"#),
        format!(r#""order": "{order}""#),
        format!(r#""tracks": {:?}"#, automaton.tracks),
        list("states", depth, states),
        list("nodes", depth, nodes),
    ]
}

fn edge(edge: &Edge) -> String {
    match edge {
        Edge::State(state) => format!(r#""s{state}""#),
        Edge::Node(node) => format!(r#""n{node}""#),
    }
}

fn quote(text: &str) -> String {
    Value::from(text).to_string()
}

fn list(name: &str, depth: usize, items: impl IntoIterator<Item = String>) -> String {
    format!(r#""{name}": [{}]"#, lines(depth, items))
}

/// What stands between two brackets that are `depth` levels deep.
fn lines(depth: usize, items: impl IntoIterator<Item = String>) -> String {
    let indent = "  ".repeat(depth);
    let lines: Vec<String> = items.into_iter().map(|item| format!("\n{indent}  {item}")).collect();
    if lines.is_empty() { String::new() } else { format!("{}\n{indent}", lines.join(",")) }
}
