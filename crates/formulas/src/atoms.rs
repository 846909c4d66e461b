//! Comparisons and congruences of features, and their truth at 64 rows in one word.

use grundy_base::Result;

use crate::context::Context;
use crate::features::Feature;
use crate::lanes::{UNDEFINED, WIDTH};
use crate::rows::Row;
use crate::term::{Node, Op, Term, among, binary, by};

/// Features up to this cost get every kind of test.
const SIMPLE: usize = 6;

/// No feature is compared with a larger constant.
const FARTHEST: i32 = 24;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Test {
    Compare(Op, i32),
    /// A modulus, a residue, and whether the feature has it.
    Residue(i32, i32, bool),
}

pub struct Atom {
    pub feature: usize,
    pub test: Test,
    pub cost: usize,
}

pub struct Atoms {
    features: Vec<Feature>,
    /// Those of one feature stand together, and among them those of one modulus.
    pub list: Vec<Atom>,
}

impl Atoms {
    pub fn new(context: &Context, features: Vec<Feature>) -> Self {
        let constants = &context.grammar.constants;
        let bounds = context.problem.table.bounds();
        // A constant near the edge of the table would describe the table and not the game.
        let rows = &context.rows;
        let judged = rows.order.iter().take(rows.counterexamples).map(|&row| rows.size(row)).max();
        let side = bounds.iter().copied().max().unwrap_or(0).min(1000) as i32;
        let written = constants.last().map_or(0, |k| k + 1);
        let mut moduli =
            [&constants[..], if bounds.len() <= 3 { &[5, 6, 8] } else { &[] }].concat();
        moduli.sort_unstable();
        moduli.dedup();
        moduli.retain(|&m| m <= side.max(2) && m <= FARTHEST);
        let mut list = Vec::new();
        for (index, feature) in features.iter().enumerate() {
            // `y == 2 * x` reads better than `y // 2 == x`, and `x < 4` than `x // 4 == 0`.
            let is_plain = feature.term().is_linear()
                || feature.left.is_tally() && feature.right.as_ref().is_none_or(|r| r.is_tally());
            let cost = feature.cost + if is_plain { 4 } else { 6 };
            let mut add = |test: Test, extra: i32| {
                list.push(Atom { feature: index, test, cost: cost + extra as usize });
            };
            if feature.is_condition() {
                add(Test::Compare(Op::Equal, 1), 0);
                add(Test::Compare(Op::Equal, 0), 1);
                continue;
            }
            let is_simple = feature.cost <= SIMPLE;
            let reach = match feature.cost {
                _ if feature.left.is_bounded() => bounds.len().max(written as usize) as i32,
                ..=2 => (side / 3).max(judged.filter(|&size| size <= FARTHEST).unwrap_or(1)),
                3..=4 => (side / 3).clamp(1, 2 * written),
                _ if is_simple || bounds.len() <= 3 => (side / 4).clamp(1, written),
                _ => (side / 6).clamp(1, 3),
            };
            let reach = reach.min(FARTHEST);
            let is_natural = feature.right.is_none() && feature.left.is_tally();
            for c in if is_natural { 0 } else { -reach }..=reach {
                let extra = if c == 0 { 0 } else { 2 + c.abs().min(6) };
                add(Test::Compare(Op::Equal, c), extra);
                if feature.left.is_condition() {
                    continue;
                }
                // These two are `<` and `>` without a constant.
                add(Test::Compare(Op::AtMost, c), if c == -1 { 2 } else { extra + 1 });
                add(Test::Compare(Op::AtLeast, c), if c == 1 { 2 } else { extra + 1 });
                if is_simple {
                    add(Test::Compare(Op::NotEqual, c), extra + 2);
                }
            }
            let is_residue =
                matches!(*feature.left, Node::Binary(Op::Mod, ..)) && feature.right.is_none();
            if !is_residue
                && (feature.cost <= SIMPLE + 1 || bounds.len() <= 3 && feature.cost <= 10)
            {
                for (m, r) in moduli.iter().flat_map(|&m| (0..m).map(move |r| (m, r))) {
                    add(Test::Residue(m, r, true), 1 + m.min(5));
                    if m > 2 && is_simple {
                        add(Test::Residue(m, r, false), 2 + m.min(5));
                    }
                }
            }
        }
        Self { features, list }
    }

    pub fn is_equation(&self, atom: usize) -> bool {
        let Atom { feature, test, .. } = self.list[atom];
        matches!(test, Test::Compare(Op::Equal, _)) && !self.features[feature].is_condition()
    }

    /// The features that are conditions themselves.
    pub fn conditions(&self) -> Vec<Term> {
        self.features.iter().filter(|feature| feature.is_condition()).map(Feature::term).collect()
    }

    /// For each atom, a bit for each of the first 64 rows.
    pub fn truths(&self, context: &Context, rows: &[Row]) -> Result<Vec<u64>> {
        context.spend(8 * self.list.len() + 16 * WIDTH * self.features.len())?;
        let (block, mut words) = (context.rows.block(rows), Vec::with_capacity(self.list.len()));
        for atoms in self.list.chunk_by(|a, b| a.feature == b.feature) {
            let lanes = self.features[atoms[0].feature].term().at(&block);
            let defined = || lanes.iter().enumerate().filter(|&(_, &value)| value != UNDEFINED);
            let slot =
                |value: i32| (value.clamp(-FARTHEST - 1, FARTHEST + 1) + FARTHEST + 1) as usize;
            let mut at_most = [0u64; 2 * FARTHEST as usize + 3];
            defined().for_each(|(lane, &value)| at_most[slot(value)] |= 1 << lane);
            (1..at_most.len()).for_each(|slot| at_most[slot] |= at_most[slot - 1]);
            let all = at_most[slot(i32::MAX)];
            let (mut modulus, mut residues) = (0, [0u64; FARTHEST as usize]);
            words.extend(atoms.iter().map(|atom| match atom.test {
                Test::Compare(op, c) => {
                    let (below, up_to) = (at_most[slot(c - 1)], at_most[slot(c)]);
                    match op {
                        Op::AtMost => up_to,
                        Op::AtLeast => all ^ below,
                        Op::Equal => up_to ^ below,
                        _ => all ^ up_to ^ below,
                    }
                }
                Test::Residue(m, r, holds) => {
                    if m != modulus {
                        (modulus, residues) = (m, Default::default());
                        defined()
                            .for_each(|(lane, v)| residues[v.rem_euclid(m) as usize] |= 1 << lane);
                    }
                    residues[r as usize] ^ if holds { 0 } else { all }
                }
            }));
        }
        Ok(words)
    }

    pub fn term(&self, atom: usize) -> Term {
        let Atom { feature, test, .. } = self.list[atom];
        let feature = &self.features[feature];
        match (test, &feature.right) {
            (Test::Residue(m, r, holds), _) => among(&by(Op::Mod, &feature.term(), m), &[r], holds),
            (Test::Compare(op @ (Op::Equal | Op::NotEqual), c), Some(right))
                if matches!(
                    (&*feature.left, &**right),
                    (Node::Coordinate(_), Node::Binary(Op::Mul, ..))
                ) =>
            {
                binary(op, &feature.left, &by(Op::Add, right, c))
            }
            (Test::Compare(op @ (Op::Equal | Op::NotEqual), c @ ..=0), Some(right))
                if right.is_linear() && feature.left.is_linear() || feature.left.is_condition() =>
            {
                binary(op, right, &by(Op::Add, &feature.left, -c))
            }
            (Test::Compare(Op::AtMost, -1), Some(right)) => binary(Op::Less, &feature.left, right),
            (Test::Compare(Op::AtLeast, 1), Some(right)) => {
                binary(Op::Greater, &feature.left, right)
            }
            (Test::Compare(op, c), Some(right)) => {
                binary(op, &feature.left, &by(Op::Add, right, c))
            }
            (Test::Compare(op, c), None) => by(op, &feature.left, c),
        }
    }
}
