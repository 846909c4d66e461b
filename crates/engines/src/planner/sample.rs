//! Looks at a few positions and options to see how a game behaves.
//!
//! Only speed depends on what is seen here. The compiled code checks each guess where it relies
//! on it, and hands the position to the plain search if the guess was wrong.

use fastrand::Rng;
use grundy_base::{Budget, Int, Result};
use grundy_language::{Clause, Evaluator, Expr, Rules, Term};
use grundy_search::exact;

use super::site::Site;

const POSITIONS: usize = 24;
const TRIES: usize = 400;
/// Coordinates above this are out of the tuned engine's reach.
pub(crate) const MAX_COORDINATE: u64 = 1 << 31;

/// Which value a binder takes.
#[derive(Clone, Copy)]
pub(crate) enum Pick {
    First,
    Last,
    Any,
}

pub(crate) struct Sampler<'a> {
    rules: &'a Rules,
    budget: &'a Budget,
    random: Rng,
}

impl<'a> Sampler<'a> {
    pub fn new(rules: &'a Rules, budget: &'a Budget) -> Self {
        Self { rules, budget, random: Rng::with_seed(0) }
    }

    /// Positions up to `max`: the far corner, some near it, some small, some anywhere.
    pub fn positions(&mut self, max: &[u64]) -> Vec<Vec<u64>> {
        let mut positions = Vec::new();
        for attempt in 0..TRIES {
            let coordinate = |&max: &u64| match attempt % 4 {
                _ if attempt == 0 => max,
                0 => max - self.random.u64(0..=max.min(2 + attempt as u64 / 16)),
                1 => self.random.u64(0..=max.min(8)),
                _ => self.random.u64(0..=max),
            };
            let mut tuple = exact(&max.iter().map(coordinate).collect::<Vec<_>>());
            if self.rules.admit(&mut tuple, self.budget).unwrap_or(false) {
                positions.push(narrow(&tuple));
            }
            if positions.len() == POSITIONS {
                break;
            }
        }
        positions
    }

    /// Some of the positions that `site` leads to, each with the index of its part.
    pub fn options(
        &mut self,
        site: &Site,
        position: &[u64],
        picks: &[Pick],
    ) -> Vec<(usize, Vec<u64>)> {
        let arranged = exact(&site.arrange(position));
        let mut options = Vec::new();
        for &pick in if site.loops() { picks } else { &picks[..1] } {
            // An error here is the sweep's to report, if the position turns out to matter.
            options.extend(self.option(site, &arranged, pick).unwrap_or_default());
        }
        options
    }

    fn option(
        &mut self,
        site: &Site,
        arranged: &[Int],
        pick: Pick,
    ) -> Result<Vec<(usize, Vec<u64>)>> {
        let mut evaluator = Evaluator::new(arranged, self.budget);
        let mut parts = Vec::new();
        if !self.meet(&site.case.clauses, &mut evaluator, pick)? {
            return Ok(parts);
        }
        for (index, part) in site.case.parts.iter().enumerate() {
            if self.meet(&part.clauses, &mut evaluator, pick)? {
                let values = part.coordinates.iter().map(|value| evaluator.number(value));
                let mut tuple = values.collect::<Result<Vec<Int>>>()?;
                if !self.rules.admit(&mut tuple, self.budget)? {
                    return Ok(Vec::new());
                }
                parts.push((index, narrow(&tuple)));
            }
        }
        Ok(parts)
    }

    /// Gives each binder one value, and says whether the conditions hold for those.
    fn meet(&mut self, clauses: &[Clause], evaluator: &mut Evaluator, pick: Pick) -> Result<bool> {
        for clause in clauses {
            let (var, value) = match clause {
                Clause::If(condition) if evaluator.truth(condition)? => continue,
                Clause::If(_)
                | Clause::Lists { .. }
                | Clause::Options { .. }
                | Clause::Endless { .. } => return Ok(false),
                Clause::In { var, list } => {
                    let list = evaluator.list(list)?;
                    (var, self.pick(list.len() as u64, pick).map(|k| list[k as usize].clone()))
                }
                Clause::Range { var, low, high } => {
                    let (low, count) = range(evaluator, low, high)?;
                    (var, self.pick(count, pick).map(|step| low + step))
                }
            };
            let Some(value) = value else { return Ok(false) };
            evaluator.bind(*var, value);
        }
        Ok(true)
    }

    fn pick(&mut self, count: u64, pick: Pick) -> Option<u64> {
        let last = count.checked_sub(1)?;
        Some(match pick {
            Pick::First => 0,
            Pick::Last => last,
            Pick::Any => self.random.u64(0..=last),
        })
    }

    /// Whether the ray of `site` stops before a coordinate would turn negative.
    pub fn stops_short(&self, site: &Site, position: &[u64]) -> bool {
        let Some(ray) = &site.ray else { return false };
        let arranged = site.arrange(position);
        let coordinates = exact(&arranged);
        let mut evaluator = Evaluator::new(&coordinates, self.budget);
        ray.guards.iter().all(|guard| evaluator.truth(guard).unwrap_or(false))
            && range(&mut evaluator, ray.low, ray.high).is_ok_and(|(_, n)| n < ray.room(&arranged))
    }

    /// Other positions that `column` may ask about at `position`.
    pub fn mentioned(&self, column: &Expr, position: &[u64]) -> Vec<Vec<u64>> {
        let (position, mut others) = (exact(position), Vec::new());
        column.walk(&mut |expr| {
            let (Term::GrundyAt(values) | Term::Other(_, Some(values))) = expr.term() else {
                return;
            };
            let mut evaluator = Evaluator::new(&position, self.budget);
            let tuple: Result<Vec<Int>> = values.iter().map(|v| evaluator.number(v)).collect();
            if let Ok(mut tuple) = tuple
                && self.rules.admit(&mut tuple, self.budget).unwrap_or(false)
            {
                others.push(narrow(&tuple));
            }
        });
        others
    }
}

/// The first value of a binder, and how many it has.
fn range(evaluator: &mut Evaluator, low: &Expr, high: &Expr) -> Result<(Int, u64)> {
    let low = evaluator.number(low)?.max(Int::ZERO);
    let count = (evaluator.number(high)? - &low + Int::ONE).max(Int::ZERO);
    Ok((low, u64::try_from(count).unwrap_or(u64::MAX)))
}

/// Caps the coordinates just above [`MAX_COORDINATE`], which is as bad as anything larger.
fn narrow(position: &[Int]) -> Vec<u64> {
    position.iter().map(|c| u64::try_from(c).unwrap_or(u64::MAX).min(MAX_COORDINATE + 1)).collect()
}
