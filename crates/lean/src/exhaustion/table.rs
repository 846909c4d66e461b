//! The value and the rank of every position of a finite game, as `Entries` of the checker.

use std::collections::BTreeMap;

use grundy_base::{Budget, Error, Int, Result};
use grundy_language::{Binary, Expr, Fold, Legal, Rules, Term as Rule, Unary};
use grundy_search::exact;
use grundy_search::range::Range;
use grundy_search::reference::Reference;

use crate::print::arguments;
use crate::statement::uncovered;
use crate::term::Term;

/// As in `valueOf` and `rankOf`.
const VALUE_BITS: u32 = 32;

/// What a coordinate adds to the key of a position. It is the same for all of a group.
#[derive(Clone)]
enum Share {
    Alone { scale: Int },
    InGroup { scale: Int, base: u64, count: u64 },
}

pub struct Table {
    shares: Vec<Share>,
    /// By key. The rank is the length of the longest play.
    entries: BTreeMap<Int, u64>,
    /// The sum of all values.
    pub values: f64,
}

impl Table {
    /// `positions` are all that there are, and each coordinate stays below its end.
    pub fn new(
        rules: &Rules,
        ends: &[u64],
        positions: &[Vec<u64>],
        budget: &Budget,
    ) -> Result<Self> {
        let mut table = Self { shares: shares(rules, ends), entries: BTreeMap::new(), values: 0.0 };
        let mut reference = Reference::values(rules, budget);
        for position in positions {
            let mut waiting = vec![exact(position)];
            while let Some(position) = waiting.pop() {
                if table.entries.contains_key(&table.key(&position)) {
                    continue;
                }
                // This also shows that play ends.
                let value = reference.of(&position)?;
                let (mut rank, mut unknown) = (0, Vec::new());
                rules.for_each_option(&position, budget, &mut |_, parts| {
                    rank = rank.max(1);
                    for part in parts.chunks(rules.dimension()) {
                        match table.entries.get(&table.key(part)) {
                            Some(entry) => rank = rank.max((entry >> VALUE_BITS) + 1),
                            None => unknown.push(part.to_vec()),
                        }
                    }
                    Ok(true)
                })?;
                if !unknown.is_empty() {
                    waiting.push(position);
                    waiting.extend(unknown);
                } else if value >> VALUE_BITS == 0 {
                    table.values += value as f64;
                    table.entries.insert(table.key(&position), rank << VALUE_BITS | value);
                } else {
                    return Err(Error::too_large("a value is too large for Lean's table"));
                }
            }
        }
        Ok(table)
    }

    fn key(&self, position: &[Int]) -> Int {
        let share = |(share, x): (&Share, &Int)| match share {
            Share::Alone { scale } => scale * x,
            Share::InGroup { scale, base, count } => {
                let place = usize::try_from(x % Int::from(*count)).unwrap_or_default();
                scale * Int::from(*base).pow(place)
            }
        };
        self.shares.iter().zip(position).map(share).sum()
    }

    /// The definitions of `table` and of `key`.
    pub fn text(&self, coordinates: &[Term]) -> String {
        let share = |(share, x): (&Share, &Term)| match share {
            Share::Alone { scale } => format!("(Nat.mul (nat_lit {scale}) {x})"),
            Share::InGroup { scale, base, count } => {
                format!("(share (nat_lit {scale}) (nat_lit {base}) (nat_lit {count}) {x})")
            }
        };
        let shares = self.shares.iter().zip(coordinates).map(share);
        let key = shares.reduce(|sum, own| format!("(Nat.add {sum} {own})")).unwrap_or_default();
        let mut text = String::new();
        let table = tree(&Vec::from_iter(&self.entries), &mut text);
        text + &format!(
            "def table : Entries := {table}\ndef key ({} : Nat) : Nat := {key}\n",
            arguments(coordinates).trim_start()
        )
    }
}

/// For each coordinate a number that it stays below, in any arrangement of a position. Only the
/// linear conditions of `legal` count, since `omega` has to find the same.
pub fn ends(rules: &Rules) -> Result<Vec<u64>> {
    if Range::whole(rules).is_none() {
        return Err(Error::input(
            "the proof is by exhaustion, but `legal` is not shown to bound the game",
        ));
    }
    let (mut waiting, mut legal) =
        (Vec::from_iter(rules.legal.iter().map(|own| &own.condition)), Vec::new());
    while let Some(condition) = waiting.pop() {
        if let Rule::Fold(Fold::All, list) = condition.term()
            && let Some(items) = list.items()
        {
            waiting.extend(items);
        } else if !condition.contains(|term| !is_linear(term)) {
            legal.push(Legal { condition: condition.clone(), span: condition.span().clone() });
        }
    }
    let whole = Range::whole(&Rules { legal, ..rules.clone() })
        .ok_or_else(|| uncovered("a game that is finite only by a condition that is not linear"))?;
    let mut ends = Vec::from_iter(whole.max().iter().map(|most| most.saturating_add(1)));
    for members in rules.groups.iter().map(|group| &group.members) {
        let end = members.iter().map(|&k| ends[k]).max().unwrap_or_default();
        members.iter().for_each(|&k| ends[k] = end);
    }
    Ok(ends)
}

/// Whether this term itself is one that `omega` knows.
fn is_linear(term: &Rule) -> bool {
    let is_constant = |expr: &Expr| expr.as_constant().is_some();
    match term {
        Rule::Unary(op, _) => matches!(op, Unary::Neg | Unary::Not | Unary::Abs),
        Rule::Binary(Binary::Mul, a, b) => is_constant(a) || is_constant(b),
        Rule::Binary(Binary::Div | Binary::Mod, _, divisor) => is_constant(divisor),
        Rule::Binary(op, ..) => matches!(op, Binary::Add | Binary::Sub),
        Rule::Fold(Fold::Nimsum | Fold::Gcd, _) => false,
        _ => term.list().is_none_or(|list| list.items().is_some()),
    }
}

/// No two positions get one key: a group counts how often each number occurs in it.
fn shares(rules: &Rules, ends: &[u64]) -> Vec<Share> {
    let (mut shares, mut next) = (Vec::<Share>::new(), Int::ONE);
    for (k, &count) in ends.iter().enumerate() {
        let scale = next.clone();
        shares.push(match rules.groups.iter().find(|group| group.members.contains(&k)) {
            Some(group) if group.members[0] < k => shares[group.members[0]].clone(),
            Some(group) => {
                let base = if group.distinct { 2 } else { group.members.len() as u64 + 1 };
                next *= Int::from(base).pow(count as usize);
                Share::InGroup { scale, base, count }
            }
            None => {
                next *= Int::from(count);
                Share::Alone { scale }
            }
        });
    }
    shares
}

/// A search tree. Large branches become definitions of their own, which Lean reads faster.
fn tree(entries: &[(&Int, &u64)], definitions: &mut String) -> String {
    let middle = entries.len() / 2;
    let Some((key, entry)) = entries.get(middle) else { return "Entries.none".to_owned() };
    let [before, after] =
        [&entries[..middle], &entries[middle + 1..]].map(|own| tree(own, definitions));
    let node = format!("(Entries.node {before} (nat_lit {key:#x}) (nat_lit {entry:#x}) {after})");
    if !(128..=256).contains(&entries.len()) {
        return node;
    }
    let name = format!("branch{}", definitions.len());
    *definitions += &format!("def {name} : Entries := {node}\n");
    name
}
