//! Random expressions for the tests.

use fastrand::Rng;

#[path = "../../prover/tests/proofs/seeds.rs"]
mod seeds;
pub use seeds::seeds;

/// For each sort: its symbol, its leaves, and its other forms. In a form, `$` is a new name.
pub type Grammar = [(char, &'static str, &'static str)];

pub fn write(rng: &mut Rng, grammar: &Grammar, symbol: char, depth: u32) -> String {
    let Some((_, leaves, forms)) = grammar.iter().find(|sort| sort.0 == symbol) else {
        return symbol.to_string();
    };
    let forms = if depth == 0 || rng.u8(..5) == 0 { leaves } else { forms };
    let form = rng.choice(Vec::from_iter(forms.split("; "))).expect("there is a form");
    let form = form.replace('$', &format!("u{}", rng.u32(..)));
    let parts = form.chars().map(|own| write(rng, grammar, own, depth.saturating_sub(1)));
    format!("({})", String::from_iter(parts))
}
