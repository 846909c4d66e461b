//! Values and winning moves of large heaps, from the sequence or from its proved period.

use grundy_base::{Budget, Int, Result};
use grundy_language::Rules;
use grundy_search::{Method, Resources, Value, WinningMoves, after_move, places};

use super::period::{Period, next_look, proved};
use super::sequence::Sequence;
use super::theorem::Hypotheses;

struct Heaps {
    sequence: Sequence,
    period: Option<(Period, Hypotheses)>,
}

/// Hears of a move and the heaps that it leaves, and says whether to go on.
type Visit<'a> = dyn FnMut(usize, Vec<Int>) -> bool + 'a;

/// The value of a sum whose values add by xor, or `None` if the engine cannot find it.
pub fn value(
    rules: &Rules,
    parts: &[Vec<Int>],
    beside: u32,
    max_moves: usize,
    resources: &Resources,
) -> Result<Option<Value>> {
    let largest = parts.iter().map(|part| u64::try_from(&part[0]).unwrap_or(u64::MAX)).max();
    let Some(heaps) = Heaps::reaching(rules, largest.unwrap_or(0), resources)? else {
        return Ok(None);
    };
    let grundy = parts.iter().fold(beside, |sum, part| sum ^ heaps.value(&part[0]));
    let (mut found, mut complete, budget) = (WinningMoves::new(max_moves), true, &resources.budget);
    // A move holds the whole sum twice, and a heap may have any number of digits.
    let digits: usize = parts.iter().map(|part| part[0].to_string().len()).sum();
    let bytes_per_move = 256 + 128 * (parts.len() + 1) + 2 * digits;
    for place in places(parts) {
        if grundy == 0 || !complete {
            break;
        }
        let (part, wanted) = (&parts[place], grundy ^ heaps.value(&parts[place][0]));
        let mut added = Ok(true);
        let listed = heaps.options(&part[0], wanted, budget, &mut |index, left| {
            let to = after_move(parts, place, &left);
            added = budget
                .check_time()
                .and_then(|()| found.add_sized(index, to, bytes_per_move, budget));
            matches!(added, Ok(true))
        });
        added?;
        budget.check_time()?;
        let Some(listed) = listed else { return Ok(None) };
        complete = listed;
    }
    let method = if heaps.period.is_some() { Method::Period } else { Method::Table };
    let winning_moves = found.into_list();
    Ok(Some(Value {
        parts: parts.to_vec(),
        grundy: grundy.into(),
        winning_moves,
        complete,
        method,
    }))
}

impl Heaps {
    fn reaching(rules: &Rules, largest: u64, resources: &Resources) -> Result<Option<Self>> {
        let sequence = Sequence::new(rules, resources.is_portable);
        let Some(mut sequence) = sequence else { return Ok(None) };
        let hypotheses = sequence.hypotheses();
        if hypotheses.is_none() && largest.saturating_mul(2) > resources.budget.memory() {
            return Ok(None);
        }
        resources.budget.note(|| sequence.describe());
        let mut last = 0;
        loop {
            last = largest.min(hypotheses.map_or(largest, |_| next_look(last)));
            if !sequence.extend(last, None, &resources.budget)? {
                return Ok(None);
            } else if last == largest {
                return Ok(Some(Self { sequence, period: None }));
            }
            let (values, least) = (&sequence.values, sequence.shape.least);
            let period =
                hypotheses.and_then(|h| Some((proved(&h, values, least, values.len())?, h)));
            if period.is_some() {
                return Ok(Some(Self { sequence, period }));
            }
        }
    }

    /// A heap that is small enough to go through, and whose options stand for those of `heap`.
    fn stand_in(&self, heap: &Int) -> usize {
        let small = match &self.period {
            Some((period, hypotheses)) => {
                // Two more periods leave room for a split of every kind with two free parts.
                let floor = Int::from(hypotheses.first_implied(period) + 2 * period.period);
                if *heap > floor { (heap - &floor) % period.period + floor } else { heap.clone() }
            }
            None => heap.clone(),
        };
        usize::try_from(small).expect("the sequence or its period reaches the heap")
    }

    fn value(&self, heap: &Int) -> u32 {
        self.small_value(self.stand_in(heap))
    }

    fn small_value(&self, heap: usize) -> u32 {
        let values = &self.sequence.values;
        match self.period {
            Some((Period { period, preperiod, .. }, _)) if heap >= values.len() => {
                values.get((preperiod + (heap as u64 - preperiod) % period) as usize)
            }
            _ => values.get(heap),
        }
    }

    /// Visits the options with the value `wanted`, and says whether it got through all of them.
    fn options(&self, heap: &Int, wanted: u32, budget: &Budget, visit: &mut Visit) -> Option<bool> {
        let (shape, small) = (&self.sequence.shape, self.stand_in(heap));
        let excess = heap - Int::from(small);
        for take in &shape.takes {
            let mut holes = Vec::new();
            let window = take.at(small, &mut holes, budget)?;
            for left in (window.first..window.end).step_by(take.step as usize) {
                let wins = self.small_value(left) == wanted && !holes.contains(&left);
                if wins && !visit(take.index, vec![&excess + left]) {
                    return Some(false);
                }
            }
        }
        for split in &shape.splits {
            let pairs = split.at(small, budget)?;
            let wins =
                |&a: &usize| self.small_value(a) ^ self.small_value(pairs.total - a) == wanted;
            // Of a free part, one period stands for all that follow.
            let (free, period) = match &self.period {
                Some((period, h)) if !excess.is_zero() => {
                    (h.free_part(period) as usize, period.period as usize)
                }
                _ => (pairs.end, 0),
            };
            for first in (pairs.first..pairs.end.min(free + period)).filter(wins) {
                let (mut smaller, total) = (Int::from(first), &excess + pairs.total);
                while &smaller * 2 <= total {
                    if !visit(split.index, vec![smaller.clone(), &total - &smaller]) {
                        return Some(false);
                    } else if first < free {
                        break;
                    }
                    smaller += period;
                }
            }
        }
        Some(true)
    }
}
