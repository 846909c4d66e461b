//! Sets that lie along a line of any slope, as the Beatty pairs of Wythoff's game do.

use std::sync::Arc;

use grundy_base::Result;

use crate::context::Context;
use crate::features::Feature;
use crate::rows::Row;
use crate::slope::Beatty;
use crate::term::{Node, Op, Term, Unary, binary, by, coordinate, unary};

/// For two coordinates, how far one is from a Beatty sequence in their difference or in the other.
pub fn features(context: &Context, set: &[Row]) -> Result<Vec<Feature>> {
    let (free, mut features) = (context.free(), Vec::new());
    // With more coordinates a table is too short to show a slope.
    let [x, y, ..] = free[..] else { return Ok(features) };
    if free.len() > 3 {
        return Ok(features);
    }
    let pairs = [(x, y)].into_iter().chain(free.get(2).into_iter().flat_map(|&z| [(x, z), (y, z)]));
    let set = &set[..set.len().min(2000)];
    for (value, n) in pairs.flat_map(|(x, y)| readings(&coordinate(x), &coordinate(y))) {
        let [ns, values] = [&n, &value].map(|term| context.rows.evaluate(term, set).map(|at| at.1));
        context.spend(200 * set.len())?;
        let (line, offset, over) = match Beatty::through(ns.zip(values).collect()) {
            Some(Beatty::Irrational { slope, shift, offset, over }) => {
                (Arc::new(Node::Floor(slope, by(Op::Add, &n, shift))), offset, over)
            }
            Some(Beatty::Rational { factor, offset, over }) if factor > 0 => {
                (by(Op::Mul, &n, factor), offset, over)
            }
            _ => continue,
        };
        let right = by(Op::Div, &by(Op::Add, &line, offset), over);
        let cost = 6 + features.len().min(3);
        features.push(Feature::difference(value, right, cost));
    }
    Ok(features)
}

/// What may be the value of the sequence, and what its index.
fn readings(x: &Term, y: &Term) -> [(Term, Term); 5] {
    let distance = unary(Unary::Abs, &binary(Op::Sub, x, y));
    [
        (x.clone(), binary(Op::Sub, y, x)),
        (y.clone(), binary(Op::Sub, x, y)),
        (binary(Op::Min, x, y), distance),
        (y.clone(), x.clone()),
        (x.clone(), y.clone()),
    ]
}
