//! Bottom-up enumeration of terms by cost. Of those that agree on the samples, the first is kept.

use grundy_base::Result;
use hashbrown::HashSet;

use crate::context::Context;
use crate::lanes::{self, Lanes, WIDTH};
use crate::term::{Node, Op, Term, Unary, binary, by, step, unary};

const HIGHEST_COST: usize = 24;

pub struct Entry {
    pub term: Term,
    pub lanes: Lanes,
    pub cost: usize,
    pub hash: u64,
    pub is_place: bool,
    pub is_natural: bool,
}

/// Terms that are defined on the samples and not constant there, cheapest first.
pub struct Bank {
    pub entries: Vec<Entry>,
    /// The coordinates of the samples.
    pub block: Vec<Lanes>,
    seen: HashSet<u64>,
    capacity: usize,
    offers: usize,
}

const WEIGHTS: [u64; WIDTH] = {
    let (mut weights, mut state, mut i) = ([0; WIDTH], 1u64, 0);
    while i < WIDTH {
        state = (state ^ state >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(1);
        weights[i] = state;
        i += 1;
    }
    weights
};

/// A linear hash: that of a sum is the sum of the hashes. Adding a constant does not change it.
pub fn hash(lanes: &[i32]) -> u64 {
    let (first, mut hash) = (i64::from(lanes[0]), 0u64);
    for (&value, weight) in lanes.iter().zip(&WEIGHTS) {
        hash = hash.wrapping_add(weight.wrapping_mul((i64::from(value) - first) as u64));
    }
    hash
}

impl Bank {
    pub fn grow(context: &Context, block: &[Lanes], capacity: usize) -> Result<Self> {
        Self::grow_from(context, &context.grammar.leaves, block, capacity)
    }

    /// With other leaves than the grammar's, each after its cost.
    pub fn grow_from(
        context: &Context,
        leaves: &[(usize, Term)],
        block: &[Lanes],
        capacity: usize,
    ) -> Result<Self> {
        let room = context.problem.budget.memory() / (4 * size_of::<Entry>() as u64);
        let capacity = capacity.min(room as usize);
        let (entries, seen) = (Vec::with_capacity(capacity), HashSet::with_capacity(capacity));
        let mut bank = Self { entries, block: block.to_vec(), seen, capacity, offers: 0 };
        let grammar = &context.grammar;
        let mut ops = vec![(1, Op::Add), (1, Op::Sub), (2, Op::Min), (2, Op::Max)];
        if grammar.binary {
            ops.extend([(1, Op::Xor), (2, Op::BitOr), (2, Op::BitAnd)]);
        }
        // The entries of each cost.
        let mut levels = Vec::new();
        for cost in 0..=HIGHEST_COST {
            let start = bank.entries.len();
            let level =
                |less: usize| cost.checked_sub(less).map_or(0..0, |c| Clone::clone(&levels[c]));
            for (_, leaf) in leaves.iter().filter(|(of_leaf, _)| *of_leaf == cost) {
                bank.offer(&leaf.at(block), cost, |_| leaf.clone());
            }
            for &(price, op, ref k) in &grammar.steps {
                let (operand, is_constant) = (k.at(block), matches!(**k, Node::Constant(_)));
                for a in level(price) {
                    let fits = !bank.entries[a].is_place
                        || is_constant && matches!(op, Op::Add | Op::Mod | Op::Min);
                    if fits && bank.goes_on(context, 1)? {
                        let lanes = lanes::binary(op, &bank.entries[a].lanes, &operand);
                        bank.offer(&lanes, cost, |entries| step(op, &entries[a].term, k));
                    }
                }
            }
            for a in level(3) {
                if bank.goes_on(context, 3)? {
                    bank.offer_functions(a, cost, grammar.binary);
                }
            }
            for &(price, op) in &ops {
                for left in 1..cost.saturating_sub(price) {
                    let (lefts, rights) = (level(cost - left), level(price + left));
                    for a in lefts {
                        let from = if op == Op::Sub { 0 } else { a + 1 };
                        let rights = rights.start.max(from)..rights.end;
                        if bank.goes_on(context, rights.len())? {
                            rights.for_each(|b| bank.offer_pair(op, a, b, cost));
                        }
                    }
                }
            }
            levels.push(start..bank.entries.len());
        }
        Ok(bank)
    }

    fn goes_on(&mut self, context: &Context, offers: usize) -> Result<bool> {
        self.offers += offers;
        let has_room = self.entries.len() < self.capacity && self.offers < 6 * self.capacity;
        Ok(has_room && context.spend(5 * WIDTH * offers)?)
    }

    fn offer_functions(&mut self, a: usize, cost: usize, digits: bool) {
        let functions: &[Unary] = match (self.entries[a].is_place, digits) {
            (true, _) => &[Unary::TwoToThe],
            (false, true) => &[Unary::Abs, Unary::V2, Unary::BitLength, Unary::Popcount],
            (false, false) => &[Unary::Abs],
        };
        for &function in functions {
            let lanes = lanes::unary(function, &self.entries[a].lanes);
            let term = |entries: &[Entry]| unary(function, &entries[a].term);
            if function == Unary::Popcount {
                // The prover counts ones only modulo a constant.
                let parity = lanes::map(&lanes, |ones| ones % 2);
                self.offer(&parity, cost, |entries| by(Op::Mod, &term(entries), 2));
            } else {
                self.offer(&lanes, cost, term);
            }
        }
    }

    fn offer_pair(&mut self, op: Op, a: usize, b: usize, cost: usize) {
        let (left, right) = (&self.entries[a], &self.entries[b]);
        let allowed = match op {
            Op::Min | Op::Max => left.is_place == right.is_place,
            _ if left.is_place || right.is_place => false,
            Op::Add | Op::Sub => true,
            _ => left.is_natural && right.is_natural,
        };
        if allowed {
            let lanes = lanes::binary(op, &left.lanes, &right.lanes);
            self.offer(&lanes, cost, |entries| binary(op, &entries[a].term, &entries[b].term));
        }
    }

    fn offer(&mut self, lanes: &Lanes, cost: usize, term: impl FnOnce(&[Entry]) -> Term) {
        let hash = hash(lanes);
        let is_full = self.entries.len() == self.capacity;
        if is_full || hash == 0 || !self.seen.insert(hash.wrapping_add(lanes[0] as u64)) {
            return;
        }
        // This also keeps out what is undefined.
        if lanes.iter().all(|value| value.unsigned_abs() < 1 << 28) {
            let term = term(&self.entries);
            let (is_place, is_natural) = (term.is_place(), lanes.iter().all(|&value| value >= 0));
            self.entries.push(Entry { term, lanes: *lanes, cost, hash, is_place, is_natural });
        }
    }
}
