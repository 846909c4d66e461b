//! The sweep for games in which a ray raises a coordinate, so that options do not come first in
//! the order of rows.
//!
//! The *level* of a position is a weighted sum of its coordinates that every move lowers. So play
//! ends, and stays at or below the level of the far corner of the range. The options along a ray are
//! the tuples on the line of the nearest one that are at its level or below. So a P-position goes
//! onto the lines of a ray once the sweep is as far above it as a position is above that option.

use std::ops::RangeInclusive;

use grundy_checkpoint::{Reader, Writer};
use grundy_language::Rules;
use grundy_search::range::Region;
use grundy_search::{Declined, Halt, Resources, Shape, exact};
use hashbrown::HashSet;
use rayon::prelude::*;

use super::descent;
use super::report::Reporter;
use super::slopes::Slope;
use crate::planner::{MAX_COORDINATE, Ray, Site, least_weights, permutations, weigh};
use crate::threads;
use crate::tiling::level_of;

/// A level is shared out if the one before had so many cells, in so many pieces.
const LEAST_LEVEL: u64 = 2048;
const PIECES: u64 = 32;
/// Each P-position is marked in every arrangement.
const MAX_ARRANGEMENTS: f64 = 720.0;

pub(super) struct Levels<'a> {
    rules: &'a Rules,
    resources: &'a Resources,
    /// The rules without the moves that have lines.
    others: Rules,
    weights: Vec<u64>,
    bounds: &'a [u64],
    /// The box around what play from the range can reach.
    shape: Shape,
    slopes: Vec<Slope<'a>>,
    /// The arrangements of a position, as orders of its coordinates.
    orders: Vec<Vec<u64>>,
    line_bytes: u64,
    /// The P-positions so far, by level, and the same for looking up.
    lost: Vec<Box<[u64]>>,
    known: HashSet<Box<[u64]>>,
    /// The next level, and once there is none, the rows of the range that are reported.
    level: u64,
    rows: u64,
}

/// Whether the options are, at every position, all that lies beyond the nearest on its line.
pub(super) fn is_whole(ray: &Ray) -> bool {
    ray.always_complete && ray.guards.is_empty()
}

pub(super) fn raises(ray: &Ray, axis: usize) -> bool {
    ray.direction[axis] > 0 || ray.offset[axis] > 0
}

/// The least weights, equal within a group, under which the rays lead down.
fn weights(shape: &Shape, rays: &[&Ray]) -> Option<Vec<u64>> {
    let classes = Vec::from_iter(shape.chains.iter().map(|chain| &*chain.members));
    let changes = rays.iter().flat_map(|ray| [ray.direction.clone(), ray.offset.clone()]);
    least_weights(shape.max.len(), &classes, &Vec::from_iter(changes))
}

impl<'a> Levels<'a> {
    /// `whole` are the sites of the rays that get lines, and `others` the rest.
    pub fn new(
        rules: &'a Rules,
        bounds: &'a [u64],
        (whole, others): (&[Site<'a>], &[Site]),
        resources: &'a Resources,
    ) -> Result<Self, Declined> {
        let cases = Vec::from_iter(whole.chunk_by(|a, b| a.case_number == b.case_number));
        let rays = Vec::from_iter(cases.iter().filter_map(|sites| sites[0].ray.as_ref()));
        let orders = rules.groups.iter().flat_map(|g| 1..=g.members.len()).map(|k| k as f64);
        if !descent::is_shown(rules, others, false) {
            return Err(Declined::Shape(
                "beside a ray that raises, the moves are not shown to lower",
            ));
        } else if orders.product::<f64>() > MAX_ARRANGEMENTS {
            return Err(Declined::Shape("a position has too many arrangements"));
        } else if bounds.iter().any(|&bound| bound > MAX_COORDINATE) {
            return Err(Declined::Shape("a coordinate is above 2^31"));
        }
        let range = Shape::of(rules, bounds);
        let weights = weights(&range, &rays)
            .ok_or(Declined::Shape("no weighted sum falls along every ray"))?;
        let (top, mut max) = (level_of(&weights, bounds), bounds.to_vec());
        let mut widest = max.clone();
        for members in range.chains.iter().map(|chain| &chain.members) {
            if members.iter().any(|&axis| rays.iter().any(|ray| raises(ray, axis))) {
                let share = |(above, &axis): (u64, &usize)| max[axis] = top / weights[axis] / above;
                (1..).zip(members.iter().rev()).for_each(share);
            }
            members.iter().for_each(|&axis| widest[axis] = max[members[members.len() - 1]]);
        }
        let shape = Shape::of(rules, &max);
        // The nearest option is looked for even where it is no position.
        for (axis, widest) in widest.iter_mut().enumerate() {
            *widest += rays.iter().map(|ray| ray.offset[axis].max(0) as u64).max().unwrap_or(0);
        }
        let bytes: f64 = rays.iter().map(|ray| Slope::bytes(ray, &widest)).sum();
        if shape.size() > 300.0 * range.size() + 1e6 {
            return Err(Declined::Shape("play leaves the range too far behind"));
        } else if bytes > (resources.budget.memory() as f64).min(1e15) {
            return Err(Declined::Memory(bytes));
        }

        let mut without = rules.clone();
        let mut numbers = 0..;
        for family in &mut without.moves {
            let has_lines = |number| whole.iter().any(|site| site.case_number == number);
            family.cases.retain(|_| !numbers.next().is_some_and(has_lines));
        }
        let slopes = rays.iter().zip(cases).map(|(ray, sites)| Slope::new(ray, sites, &widest));
        Ok(Self {
            rules,
            resources,
            others: without,
            weights,
            bounds,
            shape,
            slopes: slopes.collect::<Result<_, _>>()?,
            orders: permutations(rules, |_| true),
            line_bytes: bytes as u64,
            lost: Vec::new(),
            known: HashSet::new(),
            level: 0,
            rows: 0,
        })
    }

    /// The P-positions are all the state: the lines follow from them.
    fn save(&self, rows: u64, out: &mut Writer) {
        out.numbers(&self.weights);
        out.number(self.level);
        out.number(rows);
        out.list(&self.lost, |out, position| position.iter().for_each(|&c| out.number(c)));
    }

    fn load(&mut self, input: &mut Reader) -> grundy_base::Result<()> {
        let weights = input.numbers()?;
        input.require(weights == self.weights)?;
        (self.level, self.rows) = (input.number()?, input.number()?);
        for _ in 0..input.count()? {
            let position = self.shape.max.iter().map(|&max| input.at_most(max));
            let mut position: Vec<u64> = position.collect::<Result<_, _>>()?;
            self.rules.sort(&mut position);
            self.add(&position)?;
        }
        Ok(())
    }

    /// Goes on from a `saved` state, if there is one.
    pub fn run(&mut self, reporter: &mut Reporter, saved: Option<Reader>) -> Result<(), Halt> {
        let Self { resources, weights, .. } = self;
        resources.budget.note(|| {
            format!("engine for outcomes: a bit for each line, by the sum with weights {weights:?}")
        });
        if let Some(mut input) = saved {
            self.load(&mut input)?;
            input.finish()?;
        }
        let (top, pool) = (level_of(&self.weights, self.bounds), threads::pool(self.resources));
        let mut cells = 0;
        while self.level <= top {
            self.resources.budget.check_time()?;
            for slope in &mut self.slopes {
                let nearest = self.level as i64 + weigh(&self.weights, &slope.ray.offset);
                let is_due = |lost: &&[u64]| level_of(&self.weights, lost) as i64 <= nearest;
                while let Some(lost) = self.lost.get(slope.marked).map(|p| &**p).filter(is_due) {
                    slope.mark(&self.orders, lost);
                    slope.marked += 1;
                }
            }
            let pieces = pool.as_ref().filter(|_| cells >= LEAST_LEVEL).map_or(1, |_| PIECES);
            let each = (self.shape.max[0].min(self.level / self.weights[0]) + 1).div_ceil(pieces);
            let piece = |piece: u64| self.lost_among(piece * each..=piece * each + each - 1);
            let found: Vec<_> = match pool.as_ref().filter(|_| pieces > 1) {
                Some(pool) => pool.install(|| {
                    (0..pieces as u32)
                        .into_par_iter()
                        .with_max_len(1)
                        .map(|k| piece(k.into()))
                        .collect()
                }),
                None => vec![piece(0)],
            };
            cells = 0;
            for piece in found {
                let (lost, seen) = piece?;
                lost.chunks(self.bounds.len()).try_for_each(|cell| self.add(cell))?;
                cells += seen;
            }
            self.level += 1;
            self.resources.budget.progress(self.level, Some(top + 1));
            reporter.rest(|out| self.save(0, out))?;
        }
        self.report(reporter)
    }

    /// The P-positions of the level with these first coordinates, end to end, and the cells tried.
    fn lost_among(&self, first: RangeInclusive<u64>) -> Result<(Vec<u64>, u64), Halt> {
        let (mut cell, mut open, mut lost) = (self.bounds.to_vec(), Vec::new(), Vec::new());
        let seen = self.list_open(&mut cell, (0, first), self.level, &mut open);
        self.resources.budget.check_memory(self.bytes() + size_of_val(&*open) as u64)?;
        for cell in open.chunks(cell.len()) {
            if self.is_lost(cell)? {
                lost.extend_from_slice(cell);
            }
        }
        Ok((lost, seen))
    }

    /// Lists the cells on no marked line whose coordinates from `axis` on weigh `left`, with that
    /// one `among` these. It gives the number of cells tried.
    fn list_open(
        &self,
        cell: &mut [u64],
        (axis, among): (usize, RangeInclusive<u64>),
        left: u64,
        open: &mut Vec<u64>,
    ) -> u64 {
        let (Self { weights, shape, .. }, last) = (self, cell.len() - 1);
        let before = |axis: usize| {
            let mut pairs = shape.chains.iter().flat_map(|chain| chain.members.windows(2));
            pairs.find(|pair| pair[1] == axis).map(|pair| pair[0])
        };
        let room = level_of(&weights[axis + 1..], &shape.max[axis + 1..]);
        let least = left.saturating_sub(room).div_ceil(weights[axis]);
        let (below_last, last_weight) = (before(last), weights[last]);
        let first = before(axis).map_or(least, |other| cell[other].max(least));
        let (most, mut seen) = (shape.max[axis].min(left / weights[axis]).min(*among.end()), 0);
        for coordinate in first.max(*among.start())..=most {
            let left = left - coordinate * weights[axis];
            cell[axis] = coordinate;
            if axis + 1 < last {
                seen += self.list_open(cell, (axis + 1, 0..=u64::MAX), left, open);
                continue;
            }
            seen += 1;
            cell[last] = if last_weight == 1 { left } else { left / last_weight };
            if below_last.is_some_and(|other| cell[last] < cell[other]) {
                break;
            } else if cell[last] * last_weight == left
                && !self.slopes.iter().any(|s| s.is_marked(cell))
            {
                open.extend_from_slice(cell);
            }
        }
        seen
    }

    /// Whether a cell from which no ray leads to a P-position is one.
    fn is_lost(&self, cell: &[u64]) -> Result<bool, Halt> {
        let (mut position, budget) = (exact(cell), &self.resources.budget);
        budget.check_time()?;
        let mut words = Vec::new();
        Ok(self.rules.admit(&mut position, budget)?
            && self.others.for_each_option(&position, budget, &mut |_, parts| {
                words.clear();
                words.extend(parts.iter().map(|c| u64::try_from(c).unwrap_or(u64::MAX)));
                Ok(!self.known.contains(&*words))
            })?
            && !(self.rules.is_misere()
                && self.rules.for_each_option(&position, budget, &mut |_, _| Ok(false))?))
    }

    fn add(&mut self, position: &[u64]) -> grundy_base::Result<()> {
        self.lost.push(position.into());
        self.known.insert(position.into());
        self.resources.budget.check_memory(self.bytes())
    }

    pub fn bytes(&self) -> u64 {
        self.line_bytes + (self.lost.len() * (2 * size_of_val(self.bounds) + 96)) as u64
    }

    /// Goes through the range in lexicographic order.
    fn report(&self, reporter: &mut Reporter) -> Result<(), Halt> {
        let Some(region) = Region::below(self.rules, self.bounds) else { return Ok(()) };
        let is_inside = |lost: &&[u64]| lost.iter().zip(self.bounds).all(|(c, bound)| c <= bound);
        let mut lost = Vec::from_iter(self.known.iter().map(|p| &**p).filter(is_inside));
        lost.sort_unstable();
        let (mut lost, last, mut rows) = (lost.into_iter().peekable(), self.bounds.len() - 1, 0);
        region.for_each_run(self.rules, |cell, end| {
            rows += 1;
            let is_new = rows > self.rows;
            while let Some(position) = lost.next_if(|lost| lost[..last] <= cell[..last]) {
                if is_new && position[..last] == cell[..last] {
                    if reporter.needs_all() {
                        reporter.won(cell, position[last])?;
                    }
                    reporter.lost(position)?;
                    cell[last] = position[last] + 1;
                }
            }
            if is_new && reporter.needs_all() {
                reporter.won(cell, end + 1)?;
            }
            if is_new { reporter.rest(|out| self.save(rows, out)) } else { Ok(()) }
        })
    }
}
