//! Reads the answers of the programs, so that no time is reported for a wrong one.

use std::fmt::Debug;

use serde_json::Value;

use crate::Result;
use crate::measure::Run;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    pub positions: u64,
    pub p_positions: u64,
    pub value_sum: u64,
}

impl Totals {
    /// From `grundy stats --by grundy --json`.
    pub fn of_stats(run: &Run) -> Result<Self> {
        let mut totals = Self::default();
        for row in list(&json(run)?["rows"])? {
            let (value, count) = (number(&row["value"])?, number(&row["count"])?);
            totals.positions += count;
            totals.p_positions += if value == 0 { count } else { 0 };
            totals.value_sum += value * count;
        }
        Ok(totals)
    }

    /// From the words `positions=`, `zeros=` and `sum=`, or from three bare numbers in that order.
    pub fn of_baseline(run: &Run) -> Result<Self> {
        let words: Vec<&str> = run.output.split_whitespace().collect();
        let field = |label: &str, place: usize| -> Result<u64> {
            let labelled = words.iter().find_map(|word| word.strip_prefix(label));
            let digits = labelled.or(words.get(place).copied()).and_then(|word| word.parse().ok());
            Ok(digits.ok_or_else(|| format!("no `{label}` in {:?}", run.output))?)
        };
        Ok(Self {
            positions: field("positions=", 0)?,
            p_positions: field("zeros=", 1)?,
            value_sum: field("sum=", 2)?,
        })
    }
}

pub fn agree<T: PartialEq + Debug>(work: &str, found: T, expected: T) -> Result<()> {
    if found == expected {
        return Ok(());
    }
    Err(format!("{work}: grundy gives {found:?}, but {expected:?} is expected").into())
}

pub fn json(run: &Run) -> Result<Value> {
    Ok(serde_json::from_str(&run.output)?)
}

pub fn number(value: &Value) -> Result<u64> {
    Ok(value.as_u64().ok_or_else(|| format!("{value} is no natural number"))?)
}

pub fn list(value: &Value) -> Result<&[Value]> {
    Ok(value.as_array().ok_or_else(|| format!("{value} is no list"))?)
}
