//! Takes a quantifier case by case, according to what remainders carry into quotients.
//!
//! A prover that reads the least significant digit first learns of a carry only at the end. To
//! drop a variable it has to follow all carries at once, which costs far more than each in turn.

use grundy_base::Int;
use grundy_kernel::logic::{Formula, Logic, Node, Var};
use hashbrown::HashSet;

/// Each comparison doubles the number of cases.
const MAX_COMPARISONS: usize = 4;

/// The terms add up to at most the constant.
type Inequality = (Vec<(Var, Int)>, Int);

/// Cases for the formula `whole`, which binds some variables in `body`. They are all ways to choose
/// between some comparisons and their opposites, so one always holds. There may be just the empty one.
pub(super) fn cases(
    logic: &Logic,
    whole: Formula,
    bound: &[Var],
    body: Formula,
) -> Vec<Vec<Formula>> {
    let is_visible = |var: &Var| bound.contains(var) || logic.free(whole).contains(var);
    let (mut open, mut seen) = (vec![body], HashSet::new());
    let (mut met, mut pairs) = (Vec::<(Inequality, Formula)>::new(), Vec::new());
    while let Some(formula) = open.pop() {
        let free = logic.free(formula);
        if !seen.insert(formula) || !free.iter().any(|var| bound.contains(var)) {
            continue;
        }
        match (inequality(logic, formula), logic.node(formula)) {
            (Some(own), _) if free.iter().all(is_visible) => {
                let opposite = opposite(&own);
                match met.iter().position(|known| known.0 == opposite) {
                    Some(place) => pairs.push([met.remove(place).1, formula]),
                    None => met.push((own, formula)),
                }
            }
            (None, Node::And(parts) | Node::Or(parts)) => open.extend(parts),
            (None, Node::Exists(_, inner)) => open.push(*inner),
            _ => {}
        }
    }
    pairs.iter().take(MAX_COMPARISONS).fold(vec![Vec::new()], |cases, pair| {
        cases.iter().flat_map(|case| pair.map(|side| [&case[..], &[side]].concat())).collect()
    })
}

fn inequality(logic: &Logic, formula: Formula) -> Option<Inequality> {
    match logic.node(formula) {
        Node::Linear { terms, equal: false, constant } => Some((terms.clone(), constant.clone())),
        Node::Not(inner) => inequality(logic, *inner).as_ref().map(opposite),
        _ => None,
    }
}

fn opposite((terms, constant): &Inequality) -> Inequality {
    (terms.iter().map(|(var, factor)| (*var, -factor)).collect(), -constant - Int::ONE)
}
