//! The quantities that conditions speak of: linear forms, and terms of the enumeration.

use grundy_base::Result;
use hashbrown::HashMap;

use crate::bank::{Bank, Entry, hash};
use crate::context::Context;
use crate::lanes::WIDTH;
use crate::rows::Row;
use crate::term::{Node, Op, Term, binary, by, combination, coordinate, join, like_terms, side};

/// The lanes of a bank that hold rows of the set; the others hold rows outside it.
const INSIDE: usize = 44;

/// The first of those lanes hold large rows.
const LARGE: usize = 26;

/// The quantity `left - right`.
#[derive(Clone)]
pub struct Feature {
    pub left: Term,
    pub right: Option<Term>,
    pub cost: usize,
}

impl Feature {
    /// In a linear one, each coordinate stands on one side only.
    pub fn difference(mut left: Term, mut right: Term, cost: usize) -> Self {
        if left.is_linear() && right.is_linear() {
            let (parts, offset) = like_terms(&[(1, &left), (-1, &right)]);
            (left, right) = (side(&parts, 1), by(Op::Add, &side(&parts, -1), -offset));
        }
        Self { left, right: Some(right), cost }
    }

    pub fn is_condition(&self) -> bool {
        self.right.is_none() && self.left.is_condition()
    }

    pub fn term(&self) -> Term {
        self.right.as_ref().map_or(self.left.clone(), |right| binary(Op::Sub, &self.left, right))
    }
}

/// The `count` or so cheapest linear forms, and the plain aggregates of the families.
pub fn linear(context: &Context, count: usize) -> Vec<Feature> {
    let rules = context.problem.file.rules();
    let dimension = rules.dimension();
    let mut sizes = vec![1, 2, 3];
    sizes.extend(context.grammar.constants.iter().filter(|&&k| k > 3 && dimension <= 3));
    let mut features = Vec::new();
    for (cost, leaf) in
        context.grammar.leaves.iter().filter(|(_, leaf)| leaf.is_tally() && !leaf.is_linear())
    {
        let cost = (context.printer.length(leaf) / 4).max(*cost);
        features.push(Feature { left: leaf.clone(), right: None, cost });
        if let Node::Fold(Op::Min | Op::Max, family, _) = &**leaf {
            let is_sorted =
                |member: &&usize| rules.groups.iter().any(|g| g.members.contains(member));
            for &member in family.members.iter().filter(|member| !is_sorted(member)) {
                features.push(Feature {
                    left: coordinate(member),
                    right: Some(leaf.clone()),
                    cost: 4,
                });
            }
        }
    }
    let mut forms = Vec::new();
    for weight in 2..=16 {
        extend(&mut Vec::new(), weight, dimension, &sizes, &mut forms);
        if forms.len() > 3 * count {
            break;
        }
    }
    // An equation between sums of as many terms is the likeliest.
    let cost = |form: &[(i32, usize)]| {
        let balance = form.iter().map(|(k, _)| k).sum::<i32>().unsigned_abs() as usize;
        form.iter().map(|&(k, _)| weight(k)).sum::<usize>() + balance.min(3)
            - usize::from(form.len() == 1)
    };
    forms.sort_by_key(|form| cost(form));
    for form in forms.iter().take(count) {
        let side = |sign: i32| {
            let parts = form.iter().filter(|(k, _)| k.signum() == sign);
            let parts = Vec::from_iter(parts.map(|&(k, index)| (k.abs(), coordinate(index))));
            (!parts.is_empty()).then(|| combination(&parts, 0))
        };
        let (left, right) = match (side(1), side(-1)) {
            (Some(first), Some(second)) => (second, Some(first)),
            (left, _) => (left.unwrap_or_else(|| coordinate(0)), None),
        };
        features.push(Feature { left, right, cost: cost(form) });
    }
    features
}

fn weight(coefficient: i32) -> usize {
    match coefficient.abs() {
        1 => 2,
        2 => 5,
        _ => 7,
    }
}

/// Coefficients with their coordinates.
type Form = Vec<(i32, usize)>;

/// Adds the forms that go on from `form` with this much weight, and are no multiple of another.
fn extend(form: &mut Form, left: usize, dimension: usize, sizes: &[i32], forms: &mut Vec<Form>) {
    if left == 0 {
        let divides_all = |d: &i32| *d > 1 && form.iter().all(|(k, _)| k % d == 0);
        forms.extend((!sizes.iter().any(divides_all)).then(|| form.clone()));
        return;
    }
    let (next, signs) = form.last().map_or((0, &[1][..]), |&(_, last)| (last + 1, &[-1, 1]));
    for index in next..dimension {
        for k in sizes.iter().flat_map(|size| signs.iter().map(move |sign| sign * size)) {
            if weight(k) <= left {
                form.push((k, index));
                extend(form, left - weight(k), dimension, sizes, forms);
                form.pop();
            }
        }
    }
}

/// The cheapest terms, and the terms and differences of terms that are most often constant on
/// the set and not outside it.
pub fn enumerated(
    context: &Context,
    set: &[Row],
    others: &[Row],
    scale: usize,
) -> Result<Vec<Feature>> {
    // The end of a list has few small positions, which tend to be exceptions.
    let large = set.iter().rev().cycle().take(LARGE);
    let sample = large.chain(set.iter().cycle().take(INSIDE - LARGE)).chain(others.iter().cycle());
    let block = context.rows.block(&Vec::from_iter(sample.copied().take(WIDTH)));
    let bank = Bank::grow(context, &block, 5000 * scale)?;
    let (entries, term) = (&bank.entries, |a: usize| bank.term(&bank.entries[a]));
    let mut pairs: Vec<(usize, Option<usize>)> = (0..entries.len()).map(|a| (a, None)).collect();
    let few = entries.len().min(150 + 30 * scale);
    pairs.extend((0..few).flat_map(|a| (0..a).map(move |b| (a, Some(b)))));
    for lanes in [LARGE, INSIDE] {
        let mut first_with = HashMap::with_capacity(entries.len());
        for (a, entry) in entries.iter().enumerate() {
            let mut inside = entry.lanes;
            inside[lanes..].fill(entry.lanes[0]);
            let b = *first_with.entry(hash(&inside)).or_insert(a);
            pairs.extend((a != b && a >= few).then_some((a, Some(b))));
        }
    }
    let cost = |(a, b): (usize, Option<usize>)| entries[a].cost + b.map_or(0, |b| entries[b].cost);
    let promise = |&(a, b): &(usize, Option<usize>)| {
        let promise = promise(&entries[a], b.map(|b| &entries[b]))?;
        Some((3 * cost((a, b)) as i32 - 2 * promise, a, b))
    };
    context.spend(3 * WIDTH * pairs.len())?;
    let ranked = context.problem.crew.map_chunks(&pairs, &promise);
    let mut ranked = Vec::from_iter(ranked.flatten());
    ranked.sort_unstable();
    ranked.dedup();
    let cheapest = (0..entries.len()).filter(|&a| !term(a).is_linear());
    let cheapest = cheapest.take(60 + 15 * scale).map(|a| (a, None));
    let chosen = cheapest.chain(ranked.iter().take(40 + 10 * scale).map(|&(_, a, b)| (a, b)));
    let feature = |(a, b): (usize, Option<usize>)| {
        let (left, cost) = (term(a), cost((a, b)) + 1);
        match b {
            Some(b) => Feature::difference(left, term(b), cost),
            None => Feature { left, right: None, cost },
        }
    };
    Ok(chosen.map(feature).chain(nim_sums(context)).collect())
}

/// The nim sums of three out of a few coordinates, which a bank reaches late.
fn nim_sums(context: &Context) -> impl Iterator<Item = Feature> {
    let dimension = context.problem.table.bounds().len();
    let count = if context.grammar.binary && dimension <= 8 { dimension } else { 0 };
    let triples = (0..count).flat_map(|c| (0..c).flat_map(move |b| (0..b).map(move |a| [a, b, c])));
    let sums = triples.filter_map(|triple| join(Op::Xor, triple.map(coordinate)));
    sums.map(|left| Feature { left, right: None, cost: 8 })
}

/// How much better than chance the commonest small value of `a - b` picks out the set.
fn promise(a: &Entry, b: Option<&Entry>) -> Option<i32> {
    if b.is_some_and(|b| a.is_place || b.is_place) {
        return None;
    }
    let mut differences = a.lanes;
    differences.iter_mut().zip(b.map_or(&[0; WIDTH], |b| &b.lanes)).for_each(|(a, b)| *a -= b);
    let (inside, outside) = differences.split_at(INSIDE);
    let count =
        |lanes: &[i32], value: i32| lanes.iter().map(|&d| i32::from(d == value)).sum::<i32>();
    (-3..=3)
        .map(|value| count(inside, value) - 2 * count(outside, value))
        .max()
        .filter(|&best| best > 4)
}
