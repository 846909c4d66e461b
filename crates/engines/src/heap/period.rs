//! Finds periods in the values of the heaps.

use std::ops::Range;

use super::theorem::Hypotheses;
use super::values::Values;

/// From the preperiod on, `grundy(n + period) == grundy(n) + saltus`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    pub period: u64,
    pub preperiod: u64,
    pub saltus: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theorem {
    /// For a finite octal game.
    GuySmith,
    /// For a finite subtraction game.
    Window,
}

/// The heap at which to look for a period next.
pub fn next_look(last: u64) -> u64 {
    last + last / 8 + 16
}

/// The period of a game that meets the hypotheses, if the first `heaps` values prove it.
pub fn proved(
    hypotheses: &Hypotheses,
    values: &Values,
    least: u64,
    heaps: usize,
) -> Option<Period> {
    let term = |heap: usize| u64::from(values.get(heap));
    let period = least_shift(&term, least as usize..heaps, hypotheses.stretch(heaps))?;
    let period = trace_back(values, least, heaps, period)?;
    (period.saltus == 0 && hypotheses.first_implied(&period) + period.period <= heaps as u64)
        .then_some(period)
}

/// A period that has lasted for three turns and for the later half of the heaps.
pub fn seen(values: &Values, least: u64, heaps: usize) -> Option<Period> {
    let count = heaps.checked_sub(least as usize + 1).filter(|&count| count >= 8)?;
    let period = seen_in_last(values, least, 0..heaps, count / 2)?;
    (period.preperiod + 3 * period.period <= heaps as u64).then_some(period)
}

/// A period that set in late, but has lasted for so many turns and for a sixteenth of the heaps.
pub fn seen_lately(values: &Values, least: u64, heaps: usize, turns: usize) -> Option<Period> {
    let length = (heaps / 16).max(2 * turns);
    seen_in_last(values, least, heaps.checked_sub(length + length / turns)?..heaps, length)
}

/// The least period with which the last `length` differences occur again among `heaps`.
fn seen_in_last(values: &Values, least: u64, heaps: Range<usize>, length: usize) -> Option<Period> {
    let difference = |heap: usize| u64::from(values.get(heap).wrapping_sub(values.get(heap - 1)));
    let period = least_shift(&difference, heaps.start.max(least as usize + 1)..heaps.end, length)?;
    trace_back(values, least, heaps.end, period)
}

/// How far back the values have the period that they have at the end, unless they fall.
fn trace_back(values: &Values, least: u64, heaps: usize, period: usize) -> Option<Period> {
    let rise = |heap: usize| values.get(heap + period).checked_sub(values.get(heap));
    let saltus = rise(heaps - 1 - period)?;
    let exception = (least as usize..heaps - period).rfind(|&heap| rise(heap) != Some(saltus));
    let preperiod = exception.map_or(least, |heap| heap as u64 + 1);
    Some(Period { period: period as u64, preperiod, saltus: saltus.into() })
}

/// The least shift at which the last `length` terms occur again, by a rolling hash.
fn least_shift(term: &impl Fn(usize) -> u64, heaps: Range<usize>, length: usize) -> Option<usize> {
    const BASE: u64 = 0x9e37_79b9_7f4a_7c15;
    let start = heaps.end.checked_sub(length).filter(|&start| start > heaps.start && length > 0)?;
    let prepend = |hash: u64, heap: usize| hash.wrapping_mul(BASE).wrapping_add(term(heap));
    let (wanted, top) = ((start..heaps.end).rfold(0, prepend), BASE.wrapping_pow(length as u32));
    let mut hash = wanted;
    let again = (heaps.start..start).rfind(|&first| {
        hash = prepend(hash, first).wrapping_sub(term(first + length).wrapping_mul(top));
        hash == wanted && (0..length).all(|k| term(first + k) == term(start + k))
    });
    again.map(|first| start - first)
}
