//! Deals the rows of a box to the threads, in *legs* that follow one another lexicographically.
//!
//! No option lies in a later plane or at a greater height. So a leg may sweep its rows up to some
//! height once all earlier legs have come that far, and the threads follow one another up the planes.

use std::cmp::Ordering;
use std::sync::{Arc, Condvar, Mutex, PoisonError};

use grundy_language::Rules;
use grundy_search::range::{Odometer, Region};
use grundy_search::{Shape, lock};

/// A box has about so many legs, unless they would have more rows, or more cells that count.
const LEGS: f64 = 64.0;
const MAX_ROWS: f64 = (1 << 16) as f64;
const MAX_CELLS: u64 = 1 << 22;

/// Rows of one plane.
#[derive(Clone)]
pub(super) struct Strip {
    /// Some cell of the plane.
    pub cell: Vec<u64>,
    pub heights: (u64, u64),
    pub slant: Slant,
}

/// Where the rows of a plane begin.
#[derive(Clone, Copy)]
pub(super) struct Slant {
    at_zero: u64,
    /// All ones if that rises with the height, and else 0.
    tie: u64,
}

impl Slant {
    #[inline(always)]
    pub fn at(self, height: u64) -> u64 {
        self.at_zero.wrapping_add(height & self.tie)
    }
}

pub(super) struct Leg {
    pub strips: Vec<Strip>,
    pub before: Arc<Baton>,
    pub own: Arc<Baton>,
    /// The cells up to its end.
    pub done: u64,
}

/// The height below which a leg and all earlier ones are swept, or one of two greater numbers.
pub(super) struct Baton(Mutex<u64>, Condvar);

impl Baton {
    pub const SWEPT: u64 = u64::MAX - 1;
    pub const REPORTED: u64 = u64::MAX;

    fn new(height: u64) -> Arc<Self> {
        Arc::new(Self(Mutex::new(height), Condvar::new()))
    }

    pub fn reach(&self, height: u64) {
        *lock(&self.0) = height;
        self.1.notify_all();
    }

    pub fn wait_for(&self, height: u64) {
        drop(
            self.1
                .wait_while(lock(&self.0), |at| *at < height)
                .unwrap_or_else(PoisonError::into_inner),
        );
    }
}

/// Whatever becomes of a leg, none waits for it for ever.
impl Drop for Leg {
    fn drop(&mut self) {
        self.own.reach(Baton::REPORTED);
    }
}

pub(super) struct Legs {
    planes: Option<Odometer>,
    /// What is left of the last plane.
    rest: Option<Strip>,
    /// The first row that is not dealt, without its last coordinate, and the cells before it.
    pub start: Vec<u64>,
    pub done: u64,
    last: Arc<Baton>,
    tie: u64,
    top: u64,
    /// Where every row ends.
    pub end: u64,
    rows_per_leg: u64,
    rows_per_strip: u64,
}

impl Legs {
    /// A row that `is_brief` costs little however long it is.
    pub fn new(rules: &Rules, max: &[u64], is_brief: bool) -> Self {
        let (height, last) = (max.len() - 2, max.len() - 1);
        let (mut planes, end) = (Region::below(rules, max), max[last]);
        // Without room for the height to rise, each run is the first row of a plane.
        let top = planes.as_mut().map_or(0, |all| std::mem::take(&mut all.0[height].high) as u64);
        let is_tied = rules.groups.iter().any(|group| group.members.ends_with(&[height, last]));
        let most = if is_brief {
            MAX_ROWS as u64
        } else {
            MAX_CELLS.div_ceil(end + 1).min(MAX_ROWS as u64)
        };
        let rows = Shape::of(rules, max).size() / (end + 1) as f64;
        let rows_per_leg = ((rows / LEGS) as u64).clamp(1, most);
        Self {
            planes: planes.map(|planes| planes.odometer(rules)),
            rest: None,
            start: vec![0; last],
            done: 0,
            last: Baton::new(Baton::REPORTED),
            tie: if is_tied { u64::MAX } else { 0 },
            top,
            end,
            rows_per_leg,
            rows_per_strip: if height == 0 { rows_per_leg } else { most },
        }
    }

    fn next_plane(&mut self) -> Option<Strip> {
        loop {
            let (cell, height) = (self.planes.as_mut()?.advance()?, self.start.len() - 1);
            let (bottom, corner) = (cell[height], cell[height + 1]);
            let low = match cell[..height].cmp(&self.start[..height]) {
                Ordering::Less => continue,
                Ordering::Equal => bottom.max(self.start[height]),
                Ordering::Greater => bottom,
            };
            if low <= self.top {
                let slant =
                    Slant { at_zero: corner.wrapping_sub(bottom & self.tie), tie: self.tie };
                return Some(Strip { cell: cell.to_vec(), heights: (low, self.top), slant });
            }
        }
    }
}

impl Iterator for Legs {
    type Item = Leg;

    fn next(&mut self) -> Option<Leg> {
        let (mut strips, mut rows) = (Vec::new(), 0);
        while rows < self.rows_per_leg
            && let Some(mut strip) = self.rest.take().or_else(|| self.next_plane())
        {
            let (low, slant) = (strip.heights.0, strip.slant);
            let high = self.top.min(low + self.rows_per_strip - 1);
            self.rest =
                (high < self.top).then(|| Strip { heights: (high + 1, self.top), ..strip.clone() });
            strip.heights.1 = high;
            rows += high - low + 1;
            let cells = (high - low + 1) * (2 * self.end + 2 - slant.at(low) - slant.at(high)) / 2;
            self.done = self.done.saturating_add(cells);
            strips.push(strip);
        }
        let (last, height) = (strips.last()?, self.start.len() - 1);
        self.start[..height].copy_from_slice(&last.cell[..height]);
        self.start[height] = last.heights.1 + 1;
        let own = Baton::new(0);
        let before = std::mem::replace(&mut self.last, own.clone());
        Some(Leg { strips, before, own, done: self.done })
    }
}
