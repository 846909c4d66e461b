//! Whether claims hold on a range.

use grundy_language::{Claim, Int, Result, Rules, Term};

use crate::arrangements::Arrangements;
use crate::batch::{Batch, Tally};
use crate::blame::blame;
use crate::scan::{scan, witness_order};
use crate::{Range, Settings};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Check {
    pub positions: u64,
    pub arrangements: Int,
    /// One for each claim, in order.
    pub claims: Vec<Verdict>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub name: String,
    /// The first one; `None` if the claim holds on the range.
    pub counterexample: Option<Counterexample>,
    /// For `A implies B`, the number of positions that meet `A`.
    pub premise_met: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counterexample {
    pub position: Vec<u64>,
    pub grundy: u64,
    /// The comparison that is to blame, if there is one.
    pub comparison: Option<Comparison>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Comparison {
    /// The source text of the whole comparison.
    pub text: String,
    pub left: Side,
    pub right: Side,
    /// Whether the sides are conditions, as those of `iff` are, worth 1 for true and 0 for false.
    pub conditions: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Side {
    pub text: String,
    pub value: Int,
}

/// Tries every claim at every position. A claim that is undefined at one of them is an error.
pub fn check(rules: &Rules, range: &Range, claims: &[Claim], settings: &Settings) -> Result<Check> {
    // The claims come first, then the premises of those that have one.
    let mut columns: Vec<_> = claims.iter().map(|claim| claim.condition.clone()).collect();
    let premise_of = |claim: &Claim| {
        let Term::Implies(premise, _) = claim.condition.term() else { return None };
        columns.push(premise.clone());
        Some(columns.len() - 1)
    };
    let premises: Vec<Option<usize>> = claims.iter().map(premise_of).collect();
    let new = || Findings {
        positions: 0,
        arrangements: Arrangements::new(rules),
        failures: vec![None; claims.len()],
        met: vec![0; columns.len()],
    };
    let tallies = scan(rules, range, &columns, settings, &new)?;
    let verdict = |(column, claim): (usize, &Claim)| {
        let failures = tallies.iter().filter_map(|tally| tally.failures[column].clone());
        let first = failures.min_by(|a, b| witness_order(&a.0, &b.0));
        let counterexample = first.map(|(position, grundy)| {
            let comparison = blame(rules, &claim.condition, &position, grundy, settings);
            Counterexample { position, grundy, comparison }
        });
        let met = |premise: usize| tallies.iter().map(|tally| tally.met[premise]).sum();
        Verdict { name: claim.name.clone(), counterexample, premise_met: premises[column].map(met) }
    };
    Ok(Check {
        positions: tallies.iter().map(|tally| tally.positions).sum(),
        arrangements: tallies.iter().map(|tally| tally.arrangements.total()).sum(),
        claims: claims.iter().enumerate().map(verdict).collect(),
    })
}

struct Findings<'a> {
    positions: u64,
    arrangements: Arrangements<'a>,
    /// For each claim, the first position at which it fails, and the value there.
    failures: Vec<Option<(Vec<u64>, u64)>>,
    /// For each column, the number of positions that meet it.
    met: Vec<u64>,
}

impl Tally for Findings<'_> {
    fn add(&mut self, batch: &Batch) -> Result<()> {
        self.positions += batch.len as u64;
        self.arrangements.add(batch);
        for (column, total) in self.met.iter_mut().enumerate() {
            let truths = batch.column(column);
            let met = truths.iter().filter(|&&truth| truth != 0).count();
            *total += met as u64;
            let Some(first) = self.failures.get_mut(column).filter(|_| met < batch.len) else {
                continue;
            };
            for row in (0..batch.len).filter(|&row| truths[row] == 0) {
                let position = batch.position(row);
                if first.as_ref().is_none_or(|(first, _)| witness_order(position, first).is_lt()) {
                    *first = Some((position.to_vec(), batch.values[row]));
                }
            }
        }
        Ok(())
    }
}
