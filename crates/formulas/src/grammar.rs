//! What terms are made of in a given game: leaves, constants and steps, each with a cost.

use std::sync::Arc;

use grundy_language::{Expr, Rules};

use crate::term::{Family, Node, Op, Term, binary, by, constant, coordinate, join};

/// Constants of the rules above this are left out.
pub const LARGEST_CONSTANT: i32 = 64;

#[derive(Clone)]
pub struct Grammar {
    pub binary: bool,
    pub families: Vec<Arc<Family>>,
    /// The constants of the rules.
    pub written: Vec<i32>,
    /// Small numbers, those of the rules, and their neighbours: ascending, from 2.
    pub constants: Vec<i32>,
    /// What may divide besides the constants: the parameters, and short terms in them.
    pub moduli: Vec<Term>,
    pub leaves: Vec<(usize, Term)>,
    /// Operations whose second operand is a constant or one of the moduli.
    pub steps: Vec<(usize, Op, Term)>,
}

impl Grammar {
    /// The `periods` that a table shows count as constants.
    pub fn new(rules: &Rules, binary: bool, parameters: &[usize], periods: &[i32]) -> Self {
        let written = constants_of(rules);
        let near = written.iter().flat_map(|&k| [k, k + 1, k - 1]);
        let mut constants = Vec::new();
        for k in [2, 3, 4].iter().chain(periods).chain(&written).copied().chain(near) {
            if (2..=LARGEST_CONSTANT + 1).contains(&k)
                && constants.len() < 10
                && !constants.contains(&k)
            {
                constants.push(k);
            }
        }
        constants.sort_unstable();
        let mut steps = vec![(2, Op::Add, 1), (2, Op::Add, -1), (3, Op::Mul, 2), (4, Op::Mul, 3)];
        steps.extend([(3, Op::Min, 1), (4, Op::Max, 0), (3, Op::Equal, 0), (3, Op::AtMost, 1)]);
        steps.extend(binary.then_some((3, Op::Xor, 1)));
        for &k in &constants {
            let cost = if k == 2 { 2 } else { 3 };
            steps.extend([(cost, Op::Mod, k), (cost, Op::Div, k), (4, Op::Min, k)]);
            steps.extend([(4, Op::Add, k), (4, Op::Add, -k)]);
        }
        let mut steps = Vec::from_iter(steps.into_iter().map(|(c, op, k)| (c, op, constant(k))));
        let mut moduli = Vec::new();
        for (cost, modulus) in moduli_of(parameters) {
            steps.extend([Op::Mod, Op::Div, Op::Mul].map(|op| (cost, op, modulus.clone())));
            moduli.push(modulus);
        }
        let families = families(rules, parameters);
        let mut grammar =
            Self { binary, families, written, constants, moduli, leaves: Vec::new(), steps };
        grammar.add_aggregates(rules);
        let cost = if rules.dimension() > 5 { 3 } else { 2 };
        grammar.leaves.extend((0..rules.dimension()).map(|index| (cost, coordinate(index))));
        grammar
    }

    /// The moduli and the constants.
    pub fn divisors(&self) -> impl Iterator<Item = Term> {
        self.moduli.iter().cloned().chain(self.constants.iter().map(|&k| constant(k)))
    }

    fn add_aggregates(&mut self, rules: &Rules) {
        let element = Arc::new(Node::Element);
        let mut maps = vec![by(Op::Greater, &element, 0), by(Op::Equal, &element, 1)];
        for divisor in self.divisors() {
            maps.extend([Op::Mod, Op::Div].map(|op| binary(op, &element, &divisor)));
        }
        for family in self.families.clone() {
            let cost = if family.array.is_some() { 2 } else { 3 };
            for op in [Op::Add, Op::Xor, Op::Min, Op::Max] {
                if op == Op::Xor && !self.binary {
                    continue;
                }
                self.leaves.push((cost, fold(op, &family, &element)));
                let cost = if matches!(op, Op::Add | Op::Xor) { 5 } else { 7 };
                self.leaves.extend(maps.iter().map(|map| (cost, fold(op, &family, map))));
            }
            for op in [Op::Max, Op::Min].into_iter().filter(|_| family.members.len() > 2) {
                let is_extreme = binary(Op::Equal, &element, &fold(op, &family, &element));
                self.leaves.push((6, fold(Op::Add, &family, &is_extreme)));
            }
            if !self.binary {
                continue;
            }
            let differ = rules.groups.iter().any(|g| g.distinct && g.members == family.members);
            self.leaves.extend(differ.then(|| (3, Arc::new(Node::Welter(family.clone())))));
            for modulus in 3..family.members.len().min(7) as i32 + 1 {
                self.leaves.push((6, Arc::new(Node::Columns(family.clone(), modulus))));
            }
        }
    }
}

/// Each with the cost of a step by it.
fn moduli_of(parameters: &[usize]) -> Vec<(usize, Term)> {
    let mut moduli = Vec::new();
    for (count, &index) in parameters.iter().enumerate() {
        let m = coordinate(index);
        moduli.extend([(3, by(Op::Add, &m, 1)), (4, by(Op::Mul, &m, 2)), (2, m.clone())]);
        let earlier = parameters[..count].iter();
        moduli.extend(earlier.map(|&other| (4, binary(Op::Add, &coordinate(other), &m))));
    }
    moduli.sort_by_key(|&(cost, _)| cost);
    moduli
}

/// `op` over the family. A short term over a few named coordinates is written out.
pub fn fold(op: Op, family: &Arc<Family>, body: &Term) -> Term {
    let put = |&member: &usize| match &**body {
        Node::Element => Some(coordinate(member)),
        Node::Binary(step, a, k) if **a == Node::Element && k.is_linear() && k != a => {
            Some(binary(*step, &coordinate(member), k))
        }
        _ => None,
    };
    let is_short = family.members.len() <= 3 || **body == Node::Element;
    let items = family.members.iter().map(put).collect::<Option<Vec<_>>>();
    let written_out =
        items.filter(|_| family.array.is_none() && is_short).and_then(|t| join(op, t));
    written_out.unwrap_or_else(|| Arc::new(Node::Fold(op, family.clone(), body.clone())))
}

/// The arrays, the groups, and all coordinates together but for the parameters.
fn families(rules: &Rules, parameters: &[usize]) -> Vec<Arc<Family>> {
    let all = Vec::from_iter((0..rules.dimension()).filter(|index| !parameters.contains(index)));
    let array = |index: usize| rules.coordinates[index].split_once('[').map(|(name, _)| name);
    let runs = all.chunk_by(|&a, &b| array(a).is_some() && array(a) == array(b));
    let arrays = runs.map(|run| (run, array(run[0])));
    let others = rules.groups.iter().map(|group| &group.members).chain([&all]);
    let mut families: Vec<Arc<Family>> = Vec::new();
    for (members, array) in arrays.chain(others.map(|members| (&members[..], None))) {
        if members.len() > 1 && families.iter().all(|family| family.members != members) {
            families
                .push(Arc::new(Family { members: members.into(), array: array.map(Into::into) }));
        }
    }
    families
}

/// The constants of the parameters, the moves and `legal`. Claims are not looked at.
fn constants_of(rules: &Rules) -> Vec<i32> {
    let mut found = Vec::from_iter(rules.parameters.iter().filter_map(|p| p.value.parse().ok()));
    let mut visit = |expr: &Expr| {
        expr.walk(&mut |expr| found.extend(expr.as_constant().and_then(|k| i32::try_from(k).ok())));
    };
    rules.legal.iter().for_each(|legal| visit(&legal.condition));
    for case in rules.moves.iter().flat_map(|family| &family.cases) {
        let clauses = case.clauses.iter().chain(case.parts.iter().flat_map(|part| &part.clauses));
        clauses.for_each(|clause| clause.for_each_expr(&mut visit));
        case.parts.iter().flat_map(|part| &part.coordinates).for_each(&mut visit);
    }
    let mut found = Vec::from_iter(found.into_iter().map(i32::saturating_abs));
    found.retain(|k| (2..=LARGEST_CONSTANT).contains(k));
    found.sort_unstable_by(|a, b| b.cmp(a));
    found.dedup();
    found
}
