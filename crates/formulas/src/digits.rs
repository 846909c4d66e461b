//! Conditions on binary digits: powers of two and their multiples, `v2` and `bit_length`.

use grundy_base::Result;
use hashbrown::HashSet;

use crate::context::Context;
use crate::features::{self, Feature};
use crate::lanes::WIDTH;
use crate::rows::Row;
use crate::term::{Op, Term, Unary, binary, by, coordinate, negation, unary};

/// So many linear forms are looked at. Of the conditions on each, a few are kept, and so many in all.
const FORMS: usize = 14;
const FEW: usize = 4;
const KEPT: usize = 32;

/// Below this, much holds of a number by chance.
const LEAST: i32 = 3;

/// The conditions that hold far more often on the set than on the others. Each is defined
/// everywhere.
pub fn features(context: &Context, set: &[Row], others: &[Row]) -> Result<Vec<Feature>> {
    if !context.grammar.binary {
        return Ok(Vec::new());
    }
    let rows = &context.rows;
    let mut forms = features::linear(context, FORMS);
    forms.retain(|form| !form.left.is_bounded());
    forms.sort_by_key(|form| form.cost);
    let (block, mut seen) = (rows.block(&rows.order), HashSet::new());
    forms.retain(|form| seen.insert(form.term().at(&block)));
    let spread = |all: &[Row]| Vec::from_iter(all.iter().step_by(1 + all.len() / 256).copied());
    let samples = [set, others].map(spread);
    let mut ranked = best(context, of_pairs(&context.free()), &samples)?;
    for form in forms.iter().take(FORMS) {
        let term = form.term();
        let is_signed = rows.evaluate(&term, &rows.order).take(8 * WIDTH).any(|at| at.1 < 0);
        let term = if is_signed { unary(Unary::Abs, &term) } else { term };
        let shifted = [0, 1, 2, -1, 3, -2, 4, -3, 5, 6, 7, 8].into_iter().flat_map(|shift: i32| {
            let cost = 4 + form.cost / 2 + shift.unsigned_abs().min(3) as usize;
            of_number(&term, shift).into_iter().map(move |(more, term)| (cost + more, term))
        });
        let large = samples.each_ref().map(|all| rows.failing(&by(Op::Less, &term, LEAST), all));
        ranked.extend(best(context, shifted.collect(), &large)?);
    }
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    Ok(ranked.into_iter().take(KEPT).map(|(_, feature)| feature).collect())
}

/// The few conditions that say most for their cost, on rows inside and outside the set.
fn best(
    context: &Context,
    conditions: Vec<(usize, Term)>,
    samples: &[Vec<Row>; 2],
) -> Result<Vec<(f64, Feature)>> {
    if samples.iter().any(Vec::is_empty) || !context.spend(30 * WIDTH * conditions.len())? {
        return Ok(Vec::new());
    }
    let blocks = samples.each_ref().map(|rows| {
        let rows = Vec::from_iter(rows.iter().rev().cycle().take(2 * WIDTH).copied());
        Vec::from_iter(rows.chunks(WIDTH).map(|part| context.rows.block(part)))
    });
    let with_gain = |(cost, left): (usize, Term)| {
        let [inside, outside] = blocks.each_ref().map(|blocks| {
            let lanes = blocks.iter().flat_map(|block| left.at(block));
            lanes.filter(|&holds| holds == 1).count() as f64
        });
        let gain = inside * ((inside + 1.0) / (outside + 1.0)).ln() / cost as f64;
        (gain > 1.0).then_some((gain, Feature { left, right: None, cost }))
    };
    let mut ranked = Vec::from_iter(conditions.into_iter().filter_map(with_gain));
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    ranked.truncate(FEW);
    Ok(ranked)
}

/// Conditions on `form + shift`, for a form that is never negative, each with a cost.
fn of_number(form: &Term, shift: i32) -> Vec<(usize, Term)> {
    let n = by(Op::Add, form, shift);
    let is_positive = by(Op::Greater, form, -shift);
    let guarded = |least: i32, condition: Term| {
        if shift >= least { condition } else { binary(Op::And, &is_positive, &condition) }
    };
    let (twos, length) = (unary(Unary::V2, &n), unary(Unary::BitLength, &n));
    let mut conditions = vec![(0, guarded(0, by(Op::Equal, &unary(Unary::Popcount, &n), 1)))];
    for odd in (3..16).step_by(2) {
        let multiple = by(Op::Mul, &unary(Unary::TwoToThe, &twos), odd);
        conditions.push((2, guarded(1, binary(Op::Equal, &n, &multiple))));
    }
    for (modulus, residue) in [(2, 0), (2, 1), (3, 0), (3, 1), (3, 2)] {
        let has_residue = |place: &Term| by(Op::Equal, &by(Op::Mod, place, modulus), residue);
        let cost = modulus as usize - 2;
        conditions.push((cost, guarded(1, has_residue(&twos))));
        // A length often seems to tell where it is only the size that differs.
        conditions.extend((modulus == 2).then(|| (4, guarded(0, has_residue(&length)))));
        if shift <= 0 {
            let is_small = if shift == 0 { by(Op::Equal, form, 0) } else { negation(&is_positive) };
            conditions.push((cost, binary(Op::Or, &is_small, &has_residue(&twos))));
        }
    }
    conditions
}

/// Conditions that compare the digits of two coordinates.
fn of_pairs(coordinates: &[usize]) -> Vec<(usize, Term)> {
    let mut conditions = Vec::new();
    for (&a, &b) in coordinates.iter().flat_map(|a| coordinates.iter().map(move |b| (a, b))) {
        let (x, y) = (coordinate(a), coordinate(b));
        let compare = |op: Op, place: Unary| binary(op, &unary(place, &x), &unary(place, &y));
        let are_positive = by(Op::Greater, &binary(Op::Min, &x, &y), 0);
        let twos = |op: Op| (7, binary(Op::And, &are_positive, &compare(op, Unary::V2)));
        if a < b {
            conditions.extend([twos(Op::Equal), twos(Op::NotEqual)]);
            conditions.push((7, compare(Op::Equal, Unary::BitLength)));
        }
        if a != b {
            conditions.extend([twos(Op::Less), twos(Op::AtMost)]);
            let is_below = binary(Op::Less, &y, &unary(Unary::TwoToThe, &unary(Unary::V2, &x)));
            conditions.push((7, binary(Op::Or, &by(Op::Equal, &x, 0), &is_below)));
        }
    }
    conditions
}
