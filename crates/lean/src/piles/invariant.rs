//! Looks for an invariant: takes in one pile after another until no new summary turns up.
//!
//! Those of a certificate are for the kernel's summaries, which have more numbers than Lean can afford.

use grundy_base::Result;
use grundy_language::Compare;

use super::in_doubt;
use super::summary::{Op, Summary, pile};
use crate::bridge::variables;
use crate::replay::Replay;
use crate::term::{Head, Sort, Term};

const MOST_ROUNDS: usize = 24;

/// A sum never settles. From the threshold on, it may be any larger number with the same remainder.
#[derive(Clone, Copy)]
pub struct Widening {
    pub threshold: u32,
    pub modulus: u32,
}

/// Holds of `some` if that is the summary of piles that all meet `admitted`.
pub fn invariant(
    replay: &mut Replay,
    summary: &Summary,
    some: &[Term],
    admitted: &Term,
    widening: Widening,
) -> Result<Term> {
    let (mut draft, fewer) = (replay.draft(), variables("fewer", some.len()));
    let grown = summary.with(&[pile()], &fewer);
    let grown = Term::all(some.iter().zip(&grown).map(|(own, new)| own.equals(new)));
    let mut set =
        draft.automaton_of(&Term::all(some.iter().map(|own| own.equals(&Term::number(0)))))?;
    // Widening would forget that one sum stays at most another.
    let sums = Vec::from_iter((0..some.len()).filter(|&k| summary.accumulators[k].op == Op::Sum));
    let (shares, mut facts) =
        (summary.with(&[pile()], &vec![Term::number(0); some.len()]), Vec::new());
    for (&a, &b) in
        sums.iter().flat_map(|a| sums.iter().map(move |b| (a, b))).filter(|(a, b)| a != b)
    {
        let lasts = admitted.with(Head::Implies, &shares[a].compare(Compare::LessEq, &shares[b]));
        if draft.is_true(&lasts.for_all(&lasts.free(), &[]))? {
            facts.push(some[a].compare(Compare::LessEq, &some[b]));
        }
    }
    for _ in 0..MOST_ROUNDS {
        let image = grown.for_some(&fewer, &[set.substituted(some, &fewer)]);
        let mut union = set.or(&image.for_some(&[pile()], std::slice::from_ref(admitted)));
        let is_closed = union.with(Head::Implies, &set);
        if draft.is_true(&is_closed.for_all(&is_closed.free(), &[]))? {
            return replay.copy(&draft, &set);
        }
        for &sum in &sums {
            union = draft.automaton_of(&union.or(&widening.widened(&union, &some[sum])))?;
        }
        set = draft.automaton_of(&union.for_some(&[], &facts))?;
    }
    Err(in_doubt(&format!("they settle within {MOST_ROUNDS} piles")))
}

impl Widening {
    fn widened(self, set: &Term, sum: &Term) -> Term {
        let [smaller, steps] = ["smaller", "steps"].map(|name| [Term::var(name, Sort::Nat)]);
        let added = Term::number(self.modulus).with(Head::Mul, &steps[0]);
        let is_larger = sum.equals(&smaller[0].with(Head::Add, &added)).for_some(&steps, &[]);
        let is_large = smaller[0].compare(Compare::GreaterEq, &Term::number(self.threshold));
        set.substituted(std::slice::from_ref(sum), &smaller)
            .for_some(&smaller, &[is_large.and(&is_larger)])
    }
}
