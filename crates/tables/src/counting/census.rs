//! The positions of one summand, counted by their values.

use std::ops::RangeInclusive;

use grundy_base::{Error, Int, Result};
use grundy_language::Rules;
use grundy_search::range::Range;

use super::periodic::Periodic;
use super::reading::Reading;
use super::spectrum::{Stretch, Weight};
use crate::selector::Settings;
use crate::table::table;

/// Each number below the largest value takes time and memory, whether it occurs or not.
const MOST_VALUES: u64 = 1 << 22;

/// The first coordinate is cut wherever the bounds of some copy begin or end.
pub(super) struct Census {
    ends: Vec<i128>,
    /// Between each two ends.
    pub stretches: Vec<Stretch>,
}

impl Census {
    fn new(copies: &[Vec<usize>], reading: &Reading) -> Self {
        let sides = Vec::from_iter(copies.iter().map(|copy| &reading.sides[copy[0]]));
        let mut ends = Vec::from_iter(sides.iter().flat_map(|own| [*own.start(), own.end() + 1]));
        ends.sort_unstable();
        ends.dedup();
        let stretch = |pair: &[i128]| Stretch {
            admits: sides.iter().map(|side| side.contains(&pair[0])).collect(),
            weights: Vec::new(),
        };
        Self { stretches: ends.windows(2).map(stretch).collect(), ends }
    }

    pub fn of_table(
        rules: &Rules,
        bounds: Vec<u64>,
        copies: &[Vec<usize>],
        reading: &Reading,
        settings: &Settings,
    ) -> Result<Self> {
        let (mut census, factors) = (Self::new(copies, reading), reading.factors(copies)?);
        let others: Vec<&RangeInclusive<i128>> =
            copies[0][1..].iter().map(|&k| &reading.sides[k]).collect();
        let table = table(rules, &Range::new(rules, bounds)?, None, settings)?;
        table.for_each_row(|position, value| {
            let after = census.ends.partition_point(|&end| end <= position[0].into());
            let is_inside = others.iter().zip(&position[1..]).all(|(s, &n)| s.contains(&n.into()));
            if is_inside && (1..census.ends.len()).contains(&after) {
                let sum = factors.iter().zip(position).map(|(factor, &n)| factor * n).sum();
                census.add(after - 1, value, &Weight { count: Int::ONE, sum }, settings)?;
            }
            settings.budget.check_time()
        })?;
        Ok(census)
    }

    pub fn of_period(
        Periodic { first, turn }: &Periodic,
        copies: &[Vec<usize>],
        reading: &Reading,
        settings: &Settings,
    ) -> Result<Self> {
        let (mut census, factor) = (Self::new(copies, reading), &reading.factors(copies)?[0]);
        let period = turn.len() as i128;
        for (stretch, pair) in census.ends.clone().windows(2).enumerate() {
            let (low, end) = (pair[0], pair[1]);
            for (heap, value) in (0..).zip(first).filter(|(heap, _)| (low..end).contains(heap)) {
                let weight = Weight { count: Int::ONE, sum: factor * heap };
                value
                    .iter()
                    .try_for_each(|&value| census.add(stretch, value, &weight, settings))?;
            }
            // The later heaps with one remainder are an arithmetic progression.
            for least in (low.max(first.len() as i128)..end).take(turn.len()) {
                let count = (end - 1 - least) / period + 1;
                let sum = Int::from(2 * least + (count - 1) * period) * count / 2 * factor;
                let value = turn[((least - first.len() as i128) % period) as usize];
                census.add(stretch, value, &Weight { count: count.into(), sum }, settings)?;
            }
            settings.budget.check_time()?;
        }
        Ok(census)
    }

    fn add(&mut self, at: usize, value: u64, weight: &Weight, settings: &Settings) -> Result<()> {
        let (stretches, weights) = (self.stretches.len(), &mut self.stretches[at].weights);
        if value >= weights.len() as u64 {
            if value >= MOST_VALUES {
                return Err(Error::limit("a game of the sum has too many different values"));
            }
            settings.budget.check_memory(2 * value * (stretches * size_of::<Weight>()) as u64)?;
            weights.resize(value as usize + 1, Weight::default());
        }
        weights[value as usize].add(weight);
        Ok(())
    }
}
