//! Looks for the period of a game along one coordinate.

mod line;
mod source;

use std::time::{Duration, Instant};

use grundy_base::{Error, ErrorKind, Result};
use grundy_checkpoint::Checkpoint;
use grundy_language::Rules;

use crate::selector::{
    Period, Settings, Theorem, heap_sequence, next_look, proved, seen, seen_lately,
};
pub use line::Line;
use source::Source;

/// Without a bound, the search ends at this heap, and without a limit of time after this long.
const DEFAULT_MAX: u64 = 1 << 24;
const DEFAULT_TIME: Duration = Duration::from_secs(30);
/// Where no theorem applies and values are slow, it also ends at a period that has lasted so long.
const MANY_TURNS: u64 = 20;
const MANY_HEAPS: usize = 1000;
const FIRST_LOOK: u64 = 63;
const SLOW_LOOK: Duration = Duration::from_millis(100);

#[derive(Clone, Debug)]
pub struct PeriodSearch {
    /// The least period and preperiod, proved or only seen.
    pub period: Option<Period>,
    pub theorem: Option<Theorem>,
    pub last_heap: u64,
    pub largest_value: u64,
    /// The caller's limit that ended the search early.
    pub stopped: Option<Error>,
}

/// Hears of a period that no theorem here covers, with the least heap that is a position and the
/// values. It says whether that ends the search.
pub type Confirm<'a> = dyn FnMut(Period, u64, &dyn Fn(u64) -> u64) -> bool + 'a;

/// Looks at more and more heaps, until a period is proved or confirmed or `max` is reached.
pub fn find_period(
    rules: &Rules,
    line: &Line,
    max: Option<u64>,
    settings: &Settings,
    confirm: &mut Confirm,
) -> Result<PeriodSearch> {
    assert_eq!(line.fixed.len(), rules.dimension());
    let is_bounded = max.is_some();
    let has_our_clock = !is_bounded && settings.budget.timeout().is_none();
    let budget =
        if has_our_clock { settings.budget.within(DEFAULT_TIME) } else { settings.budget.clone() };
    let (max, own) = (max.unwrap_or(DEFAULT_MAX), Settings { budget, ..settings.clone() });
    let (sequence, hypotheses) =
        if rules.dimension() == 1 { heap_sequence(rules, settings) } else { (None, None) };
    let checkpoint = settings.claim_checkpoint();
    let mut source = Source::new(rules, line, sequence, checkpoint)?;
    // What repeats below the fixed coordinates seldom lasts.
    let largest = line.tuple(0).into_iter().max().unwrap_or(0);
    let mut last = FIRST_LOOK.max(largest.saturating_mul(4).min(DEFAULT_MAX)).min(max);
    let mut looking = Duration::ZERO;
    loop {
        // Looking through many heaps takes long and does not poll, so time is kept back for it.
        let left = own.budget.left().filter(|_| looking > SLOW_LOOK && checkpoint.is_none());
        let early = left.map(|left| own.budget.ending_after(left.saturating_sub(3 * looking)));
        let early = early.map(|budget| Settings { budget, ..own.clone() });
        let clock = early.as_ref().unwrap_or(&own);
        let (stopped, start) = (source.reach(last, clock).err(), Instant::now());
        let (values, least) = source.values();
        let heaps = values.len().min((last as usize).saturating_add(1));
        if let Some(error) = stopped.clone().filter(|e| e.kind() == ErrorKind::Input || heaps == 0)
        {
            return Err(error);
        }
        let is_last = stopped.is_some() || last == max;
        let proved = hypotheses.and_then(|h| Some((proved(&h, values, least, heaps)?, h.theorem)));
        let seen = (hypotheses.is_none() || is_last).then(|| seen(values, least, heaps)).flatten();
        let seen = seen.or_else(|| {
            is_last.then(|| seen_lately(values, least, heaps, MANY_TURNS as usize)).flatten()
        });
        looking = start.elapsed();
        let value = |heap: u64| values.get(heap as usize).into();
        // Tables of the general engines are slow, and more of them would prove nothing.
        let is_plain = |seen: Period| heaps as u64 >= MANY_TURNS * (seen.preperiod + seen.period);
        let is_enough = !is_bounded
            && source.sequence.is_none()
            && heaps >= MANY_HEAPS
            && seen.is_some_and(is_plain);
        let confirmed = proved.is_none() && seen.is_some_and(|seen| confirm(seen, least, &value));
        if proved.is_some() || confirmed || is_enough || is_last {
            if least >= heaps as u64 {
                return Err(Error::input(format!("no heap up to {} is a position", heaps - 1)));
            }
            source.keep()?;
            let our_clock = has_our_clock
                && clock.budget.check_time().is_err()
                && settings.budget.check_time().is_ok()
                && !checkpoint.is_some_and(Checkpoint::must_stop);
            return Ok(PeriodSearch {
                period: proved.map(|(period, _)| period).or(seen),
                theorem: proved.map(|(_, theorem)| theorem),
                last_heap: heaps as u64 - 1,
                largest_value: (0..heaps as u64).map(value).max().unwrap_or(0),
                stopped: stopped.filter(|_| proved.is_none() && !our_clock),
            });
        }
        // A sequence goes on where it was; a table starts again.
        last = max.min(if source.sequence.is_some() { next_look(last) } else { last + last / 2 });
    }
}
