//! The mex conditions of Welter's game, which make large automata from few tracks.

use grundy_automata::{Automaton, Binary, Context, Relation, Result, Track};

const VALUE: Track = 100;
const SMALLER: Track = 101;
const TERM: Track = 102;
const SUM: Track = 103;

/// `a - b` is in `relation` to `constant`.
fn difference(
    context: &mut Context,
    a: Track,
    b: Track,
    relation: Relation,
    constant: i32,
) -> Result<Automaton> {
    context.linear(&[(a, 1.into()), (b, (-1).into())], relation, &constant.into())
}

/// The relation for `VALUE xor TERM`, from one for `VALUE` and one for `TERM`.
fn nim_add(context: &mut Context, value: &Automaton, term: &Automaton) -> Result<Automaton> {
    let xor = context.binary(&Binary::Xor, &[VALUE, TERM, SUM])?;
    let step = context.and(term, &xor)?;
    let step = context.exists(&step, &[TERM])?;
    let sum = context.and(value, &step)?;
    let sum = context.exists(&sum, &[VALUE])?;
    context.rename(&sum, &[(SUM, VALUE)])
}

/// `TERM = d xor (d - 1)`, where `d = a xor b` is not zero.
fn mate(context: &mut Context, a: Track, b: Track) -> Result<Automaton> {
    let xor = context.binary(&Binary::Xor, &[a, b, 200])?;
    let less = difference(context, 200, 201, Relation::Equal, 1)?;
    let term = context.binary(&Binary::Xor, &[200, 201, TERM])?;
    let all = context.and(&xor, &less)?;
    let all = context.and(&all, &term)?;
    context.exists(&all, &[200, 201])
}

/// Where the formula (Welter's with `mates`, else the nim sum) is not the mex of the options.
pub fn counterexamples(context: &mut Context, coins: Track, mates: bool) -> Result<Automaton> {
    let coins: Vec<Track> = (0..coins).map(|coin| 2 * coin).collect();
    let mut value = context.from_tuples(&[VALUE], &[vec![0]])?;
    for (at, &coin) in coins.iter().enumerate() {
        let term = difference(context, coin, TERM, Relation::Equal, 0)?;
        value = nim_add(context, &value, &term)?;
        for &other in &coins[..at] {
            let term = mate(context, coin, other)?;
            value = if mates {
                nim_add(context, &value, &term)?
            } else {
                let distinct = context.exists(&term, &[TERM])?;
                context.and(&value, &distinct)?
            };
        }
    }
    let below = difference(context, SMALLER, VALUE, Relation::AtMost, -1)?;
    let below = context.and(&below, &value)?;
    let below = context.exists(&below, &[VALUE])?;
    let mut missed = context.rename(&below, &[(SMALLER, VALUE)])?;
    let mut repeated = context.constant(false);
    for &coin in &coins {
        let lower = difference(context, coin + 1, coin, Relation::AtMost, -1)?;
        let moved = context.rename(&value, &[(coin, coin + 1)])?;
        let moved = context.and(&moved, &lower)?;
        let option = context.exists(&moved, &[coin + 1])?;
        missed = context.minus(&missed, &option)?;
        let same = context.and(&value, &option)?;
        repeated = context.or(&repeated, &same)?;
    }
    context.or(&missed, &repeated)
}
