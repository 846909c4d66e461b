//! The period of a game with one heap and perhaps some flags, however long a formula would be.

use crate::context::flags;
use crate::sequence::Sequence;
use crate::{Problem, Target};

const LONGEST_SEQUENCE: u64 = 1 << 20;
const MOST_FLAGS: usize = 3;

/// From `start` on, adding `length` to the coordinate adds `saltus` to the value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    pub coordinate: usize,
    pub length: usize,
    pub saltus: i64,
    pub start: usize,
}

/// The least period that the table shows for all values of the flags. It is only a guess.
pub fn period(problem: &Problem) -> Option<Period> {
    let (table, flags) = (problem.table, flags(problem));
    let bounds = table.bounds();
    if flags.len() + 1 != bounds.len() || flags.len() > MOST_FLAGS {
        return None;
    }
    let coordinate = (0..bounds.len()).find(|index| !flags.contains(index))?;
    let mut lines = vec![vec![0; bounds.len()]];
    for &flag in &flags {
        let with = |line: &Vec<u64>, value| [&line[..flag], &[value], &line[flag + 1..]].concat();
        lines = (0..=bounds[flag]).flat_map(|v| lines.iter().map(move |l| with(l, v))).collect();
    }
    let mut common = None::<Period>;
    for mut position in lines {
        let sequence = Sequence::of((0..=bounds[coordinate].min(LONGEST_SEQUENCE)).map(|size| {
            position[coordinate] = size;
            let value = i32::try_from(table.get(&position)?).ok()?;
            Some(if problem.target == Target::Outcome { (value == 0).into() } else { value })
        }));
        if sequence.values.is_empty() {
            continue;
        }
        let cycle = sequence.period(sequence.values.len() / 3)?;
        let start = sequence.exceptions(&cycle).into_values().flatten().max().map_or(0, |n| n + 1);
        let (length, saltus) = (cycle.cycle.len(), cycle.saltus.into());
        let own = Period { coordinate, length, saltus, start: start as usize };
        common = Some(common.map_or(Some(own), |common| common.with(own))?);
    }
    common
}

/// Whether the table shows a period so often that it is unlikely to end.
pub fn is_periodic(problem: &Problem) -> bool {
    period(problem).is_some_and(|Period { coordinate, length, start, .. }| {
        (start + 8 * length) as u64 <= problem.table.bounds()[coordinate]
    })
}

impl Period {
    /// The least period of both, if they rise alike.
    fn with(self, other: Self) -> Option<Self> {
        let turns = (1..=other.length).find(|k| (k * self.length).is_multiple_of(other.length))?;
        let (length, saltus) = (turns * self.length, turns as i64 * self.saltus);
        let start = self.start.max(other.start);
        let rise_alike = (length / other.length) as i64 * other.saltus == saltus;
        rise_alike.then_some(Self { length, saltus, start, ..self })
    }
}
