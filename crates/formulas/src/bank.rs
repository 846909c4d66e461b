//! Bottom-up enumeration of terms by cost. Of those that agree on the samples, the first is kept.

use grundy_base::Result;
use hashbrown::hash_map::Entry::{Occupied, Vacant};
use hashbrown::{HashMap, HashSet};

use crate::context::Context;
use crate::lanes::{self, Lanes, WIDTH};
use crate::term::{Node, Op, Term, Unary, binary, by, step, unary};

const HIGHEST_COST: usize = 24;

pub struct Entry {
    recipe: Recipe,
    pub lanes: Lanes,
    pub cost: usize,
    pub hash: u64,
    pub is_place: bool,
    pub is_natural: bool,
}

/// How a term is made of earlier entries. Few terms are ever needed, so they are built on demand.
enum Recipe {
    Leaf(Term),
    Step(Op, u32, Term),
    Unary(Unary, u32),
    /// The prover counts ones only modulo a constant.
    ParityOfOnes(u32),
    Pair(Op, u32, u32),
}

/// Terms that are defined on the samples and not constant there, cheapest first.
pub struct Bank {
    pub entries: Vec<Entry>,
    /// The coordinates of the samples.
    pub block: Vec<Lanes>,
    /// The cheapest entry with each hash, and its first lane.
    by_hash: HashMap<u64, (u32, i32)>,
    /// The hashes and first lanes of the entries that differ from those by a constant.
    shifted: HashSet<(u64, i32)>,
    capacity: usize,
    offers: usize,
}

/// Of 32 bits, because every vector unit multiplies those.
static WEIGHTS: [u32; WIDTH] = {
    let (mut weights, mut state, mut i) = ([0; WIDTH], 1u64, 0);
    while i < WIDTH {
        state = (state ^ state >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(1);
        weights[i] = (state >> 32) as u32;
        i += 1;
    }
    weights
};

/// A linear hash: that of a sum is the sum of the hashes. Adding a constant does not change it.
pub fn hash(lanes: &Lanes) -> u64 {
    let (first, mut hash, mut bias) = (lanes[0], 0u64, 0u64);
    for (&value, &weight) in lanes.iter().zip(&WEIGHTS) {
        let natural = (value.wrapping_sub(first) ^ i32::MIN) as u32;
        hash = hash.wrapping_add(u64::from(natural) * u64::from(weight));
        bias += u64::from(weight);
    }
    hash.wrapping_sub(bias << 31)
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
        let room = context.budget.memory() / (4 * size_of::<Entry>() as u64);
        let capacity = capacity.min(room as usize);
        let mut bank = Self {
            entries: Vec::with_capacity(capacity),
            block: block.to_vec(),
            by_hash: HashMap::with_capacity(capacity),
            shifted: HashSet::new(),
            capacity,
            offers: 0,
        };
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
                bank.offer(&leaf.at(block), cost, || Recipe::Leaf(leaf.clone()));
            }
            for &(price, op, ref k) in &grammar.steps {
                let (operand, is_constant) = (k.at(block), matches!(**k, Node::Constant(_)));
                for a in level(price) {
                    let fits = !bank.entries[a].is_place
                        || is_constant && matches!(op, Op::Add | Op::Mod | Op::Min);
                    if fits && bank.goes_on(context, 1)? {
                        let lanes = lanes::binary(op, &bank.entries[a].lanes, &operand);
                        bank.offer(&lanes, cost, || Recipe::Step(op, a as u32, k.clone()));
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
            if !bank.goes_on(context, 0)? && leaves.iter().all(|&(of_leaf, _)| of_leaf <= cost) {
                break;
            }
            levels.push(start..bank.entries.len());
        }
        Ok(bank)
    }

    pub fn term(&self, entry: &Entry) -> Term {
        let of = |index: u32| self.term(&self.entries[index as usize]);
        match entry.recipe {
            Recipe::Leaf(ref leaf) => leaf.clone(),
            Recipe::Step(op, a, ref k) => step(op, &of(a), k),
            Recipe::Unary(function, a) => unary(function, &of(a)),
            Recipe::ParityOfOnes(a) => by(Op::Mod, &unary(Unary::Popcount, &of(a)), 2),
            Recipe::Pair(op, a, b) => binary(op, &of(a), &of(b)),
        }
    }

    /// The cheapest entry with this hash, and so with given values up to a constant.
    pub fn with_hash(&self, hash: u64) -> Option<&Entry> {
        self.by_hash.get(&hash).map(|&(index, _)| &self.entries[index as usize])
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
            if function == Unary::Popcount {
                let parity = lanes::map(&lanes, |ones| ones & 1);
                self.offer(&parity, cost, || Recipe::ParityOfOnes(a as u32));
            } else {
                self.offer(&lanes, cost, || Recipe::Unary(function, a as u32));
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
            self.offer(&lanes, cost, || Recipe::Pair(op, a as u32, b as u32));
        }
    }

    fn offer(&mut self, lanes: &Lanes, cost: usize, recipe: impl FnOnce() -> Recipe) {
        // This also keeps out what is undefined.
        if self.entries.len() == self.capacity || !lanes::are_within(lanes, 1 << 28) {
            return;
        }
        let hash = hash(lanes);
        let is_new = hash != 0
            && match self.by_hash.entry(hash) {
                Occupied(known) => {
                    known.get().1 != lanes[0] && self.shifted.insert((hash, lanes[0]))
                }
                Vacant(place) => {
                    place.insert((self.entries.len() as u32, lanes[0]));
                    true
                }
            };
        if !is_new {
            return;
        }
        let recipe = recipe();
        let is_place = match recipe {
            Recipe::Leaf(ref leaf) => leaf.is_place(),
            Recipe::Unary(function, _) => matches!(function, Unary::V2 | Unary::BitLength),
            Recipe::Step(op, a, _) | Recipe::Pair(op, a, _) => {
                op != Op::Mod && self.entries[a as usize].is_place
            }
            Recipe::ParityOfOnes(_) => false,
        };
        let is_natural = lanes.iter().fold(0, |all, value| all | value) >= 0;
        self.entries.push(Entry { recipe, lanes: *lanes, cost, hash, is_place, is_natural });
    }
}
