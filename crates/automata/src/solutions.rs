//! Listing the tuples that go with given numbers.

use dashu_int::UBig;

use crate::automaton::ascending;
use crate::diagram::Link;
use crate::hash::PairMap;
use crate::numeration::digit_at;
use crate::unroll::{Arrow, Unrolled};
use crate::{Automaton, Context, Numeration, Order, Result, Track};

impl Context<'_> {
    /// Up to `limit` different tuples for `free` that are in `a` together with the `fixed` numbers;
    /// fewer only if there are no more. A track that is neither fixed nor free may hold anything.
    /// The order is the same on every run, but is not that of size.
    ///
    /// The time is about the number of digits times the number of nodes that a letter can reach.
    pub fn solutions(
        &mut self,
        a: &Automaton,
        fixed: &[(Track, UBig)],
        free: &[Track],
        limit: usize,
    ) -> Result<Vec<Vec<UBig>>> {
        let value = |track| fixed.iter().find(|pair| pair.0 == track).map(|pair| &pair.1);
        let is_hidden = |track: &Track| value(*track).is_none() && !free.contains(track);
        let hidden: Vec<Track> = a.tracks.iter().copied().filter(is_hidden).collect();
        let a = &self.exists(a, &hidden)?;
        let tracks = ascending(a.tracks.iter().chain(free).copied());
        if a.is_empty() || limit == 0 {
            return Ok(Vec::new());
        } else if tracks.is_empty() {
            return Ok(vec![Vec::new()]);
        }
        let lane = |&track: &Track| Lane {
            column: a.column(track),
            fixed: value(track).map(|value| self.numeration.base.digits(value)),
        };
        let search = Search {
            a,
            dead: a.sink(false),
            lanes: tracks.iter().map(lane).collect(),
            outputs: free
                .iter()
                .map(|track| tracks.partition_point(|other| other < track))
                .collect(),
        };
        let fixed_length = search.lanes.iter().flat_map(|lane| &lane.fixed).map(Vec::len).max();
        let mut extra = 0;
        loop {
            let length = fixed_length.unwrap_or(0) + extra;
            let unrolled = search.unroll(self, vec![0], length)?;
            let (accepts, last) = (unrolled.accepts(), unrolled.last.clone());
            let found =
                if accepts { search.list(self, &unrolled.trim(), limit)? } else { Vec::new() };
            if found.len() == limit || !search.may_be_longer(self, length, last)? {
                return Ok(found);
            }
            extra = 2 * extra + 1;
        }
    }
}

/// A track of the automaton, or a free one that it ignores.
struct Lane {
    column: Option<usize>,
    fixed: Option<Vec<u8>>,
}

struct Search<'a> {
    a: &'a Automaton,
    dead: Link,
    lanes: Vec<Lane>,
    /// The lane of each free track.
    outputs: Vec<usize>,
}

impl<'a> Search<'a> {
    fn digits(&self, lane: &Lane, place: usize) -> std::ops::RangeInclusive<u8> {
        match &lane.fixed {
            Some(digits) => digit_at(digits, place)..=digit_at(digits, place),
            None => 0..=(self.a.numeration.base.digit_count() - 1) as u8,
        }
    }

    fn unroll(
        &self,
        context: &mut Context,
        start: Vec<Link>,
        length: usize,
    ) -> Result<Unrolled<'a>> {
        let mut unrolled = Unrolled::new(self.a, start);
        for time in 0..length {
            let place = self.a.numeration.order.place(time, length);
            unrolled.begin_letter();
            for lane in &self.lanes {
                unrolled.step(context, lane.column, self.digits(lane, place), |link| {
                    link != self.dead
                })?;
            }
        }
        Ok(unrolled)
    }

    /// False only if no solution has more than `length` digits, and false for every great enough
    /// length if there are finitely many. Words of that length lead from the start to `last`.
    fn may_be_longer(&self, context: &mut Context, length: usize, last: Vec<Link>) -> Result<bool> {
        Ok(match self.a.numeration.order {
            Order::LeastFirst => {
                self.beyond(context, last)?.iter().any(|&state| self.a.is_accepting(state))
            }
            Order::MostFirst => {
                let start = self.beyond(context, vec![0])?;
                self.unroll(context, start, length)?.accepts()
            }
        })
    }

    /// The states that follow `start` on words that are zero on the fixed tracks but not on all.
    fn beyond(&self, context: &mut Context, start: Vec<Link>) -> Result<Vec<Link>> {
        let (graph, bits) = (&self.a.graph, self.a.numeration.base.bits());
        let mut pending: Vec<_> =
            start.iter().map(|&state| (graph.roots[state as usize], 0, false)).collect();
        let (mut seen, mut count, mut states) = (PairMap::with_capacity(0), 0, Vec::new());
        while let Some((link, at, nonzero)) = pending.pop() {
            context.spend(2, || seen.bytes() + size_of_val(&pending[..]))?;
            if seen.get_or_insert(link, 2 * at as u32 + u32::from(nonzero), count) != count {
                continue;
            }
            count += 1;
            let Some(lane) = self.lanes.get(at) else {
                states.extend(nonzero.then_some(link));
                pending.push((graph.roots[link as usize], 0, nonzero));
                continue;
            };
            for digit in self.digits(lane, usize::MAX) {
                let next =
                    lane.column.map_or(link, |column| graph.follow(link, bits, column, digit));
                pending.push((next, at + 1, nonzero || digit != 0));
            }
        }
        Ok(states)
    }

    /// The first `limit` paths through `steps`, in which no arrow is a dead end.
    fn list(
        &self,
        context: &mut Context,
        steps: &[Vec<Arrow>],
        limit: usize,
    ) -> Result<Vec<Vec<UBig>>> {
        let Numeration { base, order } = self.a.numeration;
        let width = self.lanes.len();
        let (mut found, mut path) = (Vec::new(), Vec::<usize>::with_capacity(steps.len()));
        // Before each step of the path, on the lane that it reads.
        let mut rooms = vec![self.a.numeration.room(); steps.len() + width];
        let arrow = |path: &[usize], step: usize| steps[step][path[step]];
        loop {
            while let Some(arrows) = steps.get(path.len()) {
                let mut from = 0;
                if let Some(step) = path.len().checked_sub(1) {
                    let Arrow { to, digit, .. } = arrow(&path, step);
                    (from, rooms[step + width]) = (to, rooms[step].after(digit.into()));
                }
                path.push(arrows.partition_point(|arrow| arrow.from < from));
            }
            let number = |&lane: &usize| {
                let mut digits: Vec<u8> = (lane..steps.len())
                    .step_by(width)
                    .map(|step| arrow(&path, step).digit)
                    .collect();
                if order == Order::MostFirst {
                    digits.reverse();
                }
                base.number(&digits)
            };
            found.push(self.outputs.iter().map(number).collect());
            context.spend(4 + steps.len(), || {
                found.len() * (32 + 24 * self.outputs.len() + steps.len())
            })?;
            if found.len() == limit {
                return Ok(found);
            }
            loop {
                let Some(taken) = path.pop() else { return Ok(found) };
                let step = path.len();
                // An invalid digit would name the same number as the zero that was taken first.
                let is_valid = |digit| rooms[step].allows(digit, step + width >= steps.len());
                let next = steps[step].get(taken + 1).filter(|next| is_valid(next.digit.into()));
                if next.is_some_and(|next| next.from == steps[step][taken].from) {
                    path.push(taken + 1);
                    break;
                }
            }
        }
    }
}
