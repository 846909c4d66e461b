//! Recognises a game whose coordinates do not affect one another as a sum of games.
//!
//! Coordinates are *tied* if one case of a move reads or changes both, or one condition of `legal`
//! reads both. Each move is then made in one block of tied coordinates and ignores the others. So in
//! normal play the value of a position is the xor of the values of its blocks (Sprague, Grundy).

use std::collections::BTreeSet;
use std::sync::Arc;

use grundy_base::{Int, Result};

use crate::file::Parsed;
use crate::{Case, Clause, Expr, Group, Legal, Move, Part, RuleFile, Rules, Term};

/// One of the games in a sum.
#[derive(Clone, Debug)]
pub struct Summand {
    /// It has the names of the first copy. Its text is still that of the whole game.
    pub file: RuleFile,
    /// The coordinates of each copy of it. There are several only where each member of an unordered
    /// group is a copy.
    pub copies: Vec<Vec<usize>>,
    /// The place of each of its moves among those of the whole game.
    pub moves: Vec<usize>,
}

type Coordinates = BTreeSet<usize>;

impl RuleFile {
    /// The games of which this is the sum, if it has at least two blocks.
    pub fn summands(&self) -> Option<Vec<Summand>> {
        let rules = self.rules();
        let is_plain = rules.varying == 0 && rules.piles.is_none() && rules.divided.is_empty();
        // Misère values do not add, and each part that `plus` leaves has all the coordinates.
        if !is_plain || rules.is_misere() || rules.splitting_move().is_some() {
            return None;
        }
        let legal = conditions(rules);
        let blocks = blocks(rules, &legal).filter(|blocks| blocks.concat().len() > 1)?;
        blocks.into_iter().map(|copies| self.summand(&legal, copies).ok()).collect()
    }

    fn summand(&self, legal: &[Legal], copies: Vec<Vec<usize>>) -> Result<Summand> {
        let (whole, first) = (self.rules(), &copies[0]);
        let place = |k: &usize| first.iter().position(|own| own == k);
        let inside = |group: &Group| {
            let members = group.members.iter().map(place).collect::<Option<_>>()?;
            Some(Group { members, ..group.clone() })
        };
        let groups = Vec::from_iter(whole.groups.iter().filter_map(inside));
        let (mut places, mut moves) = (Vec::new(), Vec::new());
        for (index, family) in whole.moves.iter().enumerate() {
            let mut cases = Vec::new();
            // A move on any member of a group applies to each of them, in some arrangement.
            for (case, copy) in family.cases.iter().flat_map(|c| copies.iter().map(move |k| (c, k)))
            {
                if touched(case).iter().all(|k| copy.contains(k)) {
                    cases.push(case_within(case, copy, &groups)?);
                }
            }
            if !cases.is_empty() {
                places.push(index);
                moves.push(Move { name: family.name.clone(), span: family.span.clone(), cases });
            }
        }
        let rules = Rules {
            title: whole.title.clone(),
            parameters: whole.parameters.clone(),
            coordinates: first.iter().map(|&k| whole.coordinates[k].clone()).collect(),
            groups,
            legal: legal_within(legal, first),
            moves,
            base: whole.base.clone(),
            ..Rules::default()
        };
        let mut parsed = Parsed { rules, ..Parsed::clone(&self.0) };
        parsed.kept =
            Some(first.iter().map(|&k| self.0.kept.as_ref().map_or(k, |own| own[k])).collect());
        Ok(Summand { file: Self(Arc::new(parsed)), copies, moves: places })
    }
}

/// The copies of each summand. `None` if some rule belongs to no coordinate.
fn blocks(rules: &Rules, legal: &[Legal]) -> Option<Vec<Vec<Vec<usize>>>> {
    let mut blocks = Vec::from_iter((0..rules.dimension()).map(|k| Coordinates::from([k])));
    let cases = rules.moves.iter().flat_map(|family| &family.cases).map(touched);
    for tied in cases.chain(legal.iter().map(|own| read_by(&own.condition))) {
        (!tied.is_empty()).then(|| tie(&mut blocks, tied))?;
    }
    let mut summands = Vec::new();
    for Group { members, distinct, span: _ } in &rules.groups {
        // `legal` sees the ascending form, so it ties the members unless it asks the same of each.
        let asked = |k: usize| legal_within(legal, &[k]).into_iter().map(|own| own.condition);
        let is_alone = |&k: &usize| blocks.contains(&[k].into()) && asked(k).eq(asked(members[0]));
        if !distinct && members.iter().all(is_alone) {
            blocks.retain(|block| !members.iter().any(|k| block.contains(k)));
            summands.push(members.iter().map(|&k| vec![k]).collect());
        } else {
            tie(&mut blocks, members.iter().copied().collect());
        }
    }
    summands.extend(blocks.into_iter().map(|block| vec![Vec::from_iter(block)]));
    summands.sort();
    Some(summands)
}

fn tie(blocks: &mut Vec<Coordinates>, tied: Coordinates) {
    let joined = blocks.extract_if(.., |block| !block.is_disjoint(&tied)).flatten().collect();
    blocks.push(joined);
}

/// The conditions of `legal`, taken apart at each `and`.
fn conditions(rules: &Rules) -> Vec<Legal> {
    let each = |Legal { condition, span }: &Legal| {
        let asks = |own: &Expr| own.as_constant() != Some(&Int::ONE);
        let parts = condition.conjuncts().into_iter().filter(asks);
        Vec::from_iter(parts.map(|condition| Legal { condition, span: span.clone() }))
    };
    rules.legal.iter().flat_map(each).collect()
}

fn read_by(expr: &Expr) -> Coordinates {
    let mut read = Coordinates::new();
    expr.walk(&mut |inner| {
        if let Term::Coord(k) = inner.term() {
            read.insert(*k);
        }
    });
    read
}

/// The coordinates that a case reads or changes.
fn touched(case: &Case) -> Coordinates {
    let mut touched = Coordinates::new();
    for clause in &case.clauses {
        clause.for_each_expr(&mut |expr| touched.extend(read_by(expr)));
    }
    for (k, expr) in case.parts[0].coordinates.iter().enumerate() {
        if *expr.term() != Term::Coord(k) {
            touched.extend(read_by(expr).into_iter().chain([k]));
        }
    }
    touched
}

fn legal_within(legal: &[Legal], block: &[usize]) -> Vec<Legal> {
    let own = |Legal { condition, span }: &Legal| {
        Some(Legal { condition: condition.within(block).ok()?, span: span.clone() })
    };
    legal.iter().filter_map(own).collect()
}

fn case_within(case: &Case, block: &[usize], groups: &[Group]) -> Result<Case> {
    let clauses = Clause::with_exprs(&case.clauses, &mut |expr| expr.within(block))?;
    let result = block.iter().map(|&k| case.parts[0].coordinates[k].within(block));
    let coordinates = result.collect::<Result<_>>()?;
    Ok(Case::new(clauses, vec![Part { coordinates, ..case.parts[0].clone() }], groups))
}
