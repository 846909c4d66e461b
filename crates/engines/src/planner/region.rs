//! Finds the boxes that a sweep has to cover: the range itself, and what moves reach from it.

use grundy_language::{Part, Rules};
use grundy_search::Shape;

use super::order::{self, Order, Step};
use super::sample::{MAX_COORDINATE, Pick, Sampler};
use super::site::Site;

const MAX_REGIONS: usize = 24;
const MAX_CLIMB: usize = 200_000;
const PICKS: [Pick; 4] = [Pick::First, Pick::Last, Pick::Any, Pick::Any];

/// A box that is swept as a whole.
///
/// The first region holds the range. The others are *faces*: a move that empties a pile, such as
/// a merge, may leave the range by far, but only for a box with fewer dimensions.
pub(crate) struct Region<'a> {
    /// The bit set of the coordinates that are 0 throughout; empty for the first region.
    pub zeros: u64,
    /// Every position up to here gets a value.
    pub needed: Vec<u64>,
    /// Larger where coordinates grow in play. The extra cells get a value if their options have.
    pub swept: Shape,
    pub order: Order,
    /// Where there are no tiles: those of a sum that every move was seen to lower. The cells with
    /// one sum are a *level*, and share no line.
    pub weights: Option<Vec<u64>>,
    pub sites: Vec<Site<'a>>,
    /// Whether a move that is no ray was seen to stay in the region.
    pub reads_itself: bool,
    /// The most by which such a move was seen to lower each coordinate.
    pub falls: Vec<u64>,
}

/// Why there is no cover.
pub(crate) enum Obstacle {
    NoOrder,
    TooFar,
    /// The faces are too many, or a move leads back out of one.
    Faces,
}

pub(crate) struct Cover<'a, 'b> {
    pub rules: &'a Rules,
    pub sites: &'b [Site<'a>],
    pub sampler: &'b mut Sampler<'a>,
    pub with_faces: bool,
    /// No region may have more cells than this.
    pub max_cells: f64,
}

/// The zeros and the bounds of the faces that still have to be explored.
type Pending = Vec<(u64, Vec<u64>)>;

impl<'a> Cover<'a, '_> {
    /// The regions for a range. Moves lead from a region only to itself and to later ones.
    pub fn regions(&mut self, needed: &[u64]) -> Result<Vec<Region<'a>>, Obstacle> {
        let (mut regions, mut pending) = (Vec::new(), vec![(0, needed.to_vec())]);
        while let Some((zeros, needed)) = pending.pop() {
            regions.push(self.explore(zeros, needed, &mut pending)?);
            if regions.len() + pending.len() > MAX_REGIONS {
                return Err(Obstacle::Faces);
            }
            pending.sort_by_key(|(zeros, _): &(u64, _)| zeros.count_zeros());
        }
        Ok(regions)
    }

    fn explore(
        &mut self,
        zeros: u64,
        needed: Vec<u64>,
        pending: &mut Pending,
    ) -> Result<Region<'a>, Obstacle> {
        let swept = Shape::of(self.rules, &needed);
        self.within_reach(&swept)?;
        let positions = self.sampler.positions(&swept.max);
        let mut sites = self.sites.to_vec();
        // The arrangements of a case share their lines, so they are rays together or not at all.
        for same_case in sites.chunk_by_mut(|a, b| a.case_number == b.case_number) {
            let short = |site| positions.iter().any(|p| self.sampler.stops_short(site, p));
            if same_case.iter().any(short) {
                same_case.iter_mut().for_each(|site| site.ray = None);
            }
        }
        let (needed, falls) = (swept.max.clone(), vec![0; needed.len()]);
        let (order, weights, reads_itself) = (Order::Tiles, None, false);
        let mut region =
            Region { zeros, needed, swept, order, weights, sites, reads_itself, falls };

        let mut steps = Vec::new();
        for position in &positions {
            self.follow(&mut region, position, &PICKS, pending, &mut steps)?;
        }
        // Once more from some options, which finds positions that random tuples rarely are.
        let stride = steps.len() / 12 + 1;
        let reached: Vec<Vec<u64>> =
            steps.iter().step_by(stride).map(|(_, to)| to.clone()).collect();
        for position in &reached {
            self.follow(&mut region, position, &PICKS, pending, &mut steps)?;
        }
        let dimension = self.rules.dimension();
        region.order = Order::fitting(&steps, dimension).ok_or(Obstacle::NoOrder)?;
        if region.order != Order::Tiles {
            let directions = Vec::from_iter(region.sites.iter().filter_map(Site::direction));
            region.weights = order::weights(&steps, &directions);
        }

        // Follow play for as long as it pushes the box outward.
        let options = steps.into_iter().rev().map(|(_, to)| to);
        let mut outside: Vec<Vec<u64>> = options.filter(|to| !region.swept.contains(to)).collect();
        let mut climbed = 0;
        while let Some(position) = outside.pop() {
            // A sibling may have reached as far already, and yet be the one that leads no farther.
            widen(&mut region.swept.max, &position);
            climbed += 1;
            self.within_reach(&region.swept)?;
            if climbed > MAX_CLIMB {
                return Err(Obstacle::TooFar);
            }
            let mut steps = Vec::new();
            self.follow(&mut region, &position, &PICKS[..2], pending, &mut steps)?;
            let options = steps.into_iter().map(|(_, to)| to);
            outside.extend(options.filter(|to| !region.swept.contains(to)));
        }
        if climbed > 0 {
            // The lines of play that were followed need not be the very farthest.
            let margin = |max: &mut u64| *max = (*max + *max / 32 + 2).min(MAX_COORDINATE);
            region.swept.max.iter_mut().filter(|max| **max > 0).for_each(margin);
        }
        Ok(region)
    }

    fn within_reach(&self, shape: &Shape) -> Result<(), Obstacle> {
        let near = shape.max.iter().all(|max| *max <= MAX_COORDINATE);
        if near && shape.size() <= self.max_cells { Ok(()) } else { Err(Obstacle::TooFar) }
    }

    /// Records options of `position`: in `steps` if they stay in the region, else in `pending`.
    fn follow(
        &mut self,
        region: &mut Region,
        position: &[u64],
        picks: &[Pick],
        pending: &mut Pending,
        steps: &mut Vec<Step>,
    ) -> Result<(), Obstacle> {
        for site in &region.sites {
            for (part, option) in self.sampler.options(site, position, picks) {
                let face = region.face(self.rules, site, &site.case.parts[part]);
                if let Some(zeros) = face.filter(|_| self.with_faces) {
                    let bounds = with_margin(&option, &region.swept.max);
                    match pending.iter_mut().find(|(known, _)| *known == zeros) {
                        Some((_, max)) => widen(max, &bounds),
                        None => pending.push((zeros, bounds)),
                    }
                    continue;
                }
                if option.iter().enumerate().any(|(k, c)| region.zeros >> k & 1 == 1 && *c > 0) {
                    return Err(Obstacle::Faces);
                }
                if site.ray.is_none() {
                    region.reads_itself = true;
                    let falls = position.iter().zip(&option).map(|(a, b)| a.saturating_sub(*b));
                    widen(&mut region.falls, &Vec::from_iter(falls));
                }
                steps.push((position.to_vec(), option));
            }
        }
        Ok(())
    }
}

impl Region<'_> {
    /// The zeros of the face that `part` always lies in, if that is smaller than this region.
    pub fn face(&self, rules: &Rules, site: &Site, part: &Part) -> Option<u64> {
        let zeros = site.zeros_after(rules, part, self.zeros);
        let smaller = zeros != self.zeros && zeros & self.zeros == self.zeros;
        (smaller && site.ray.is_none()).then_some(zeros)
    }

    /// Whether every position that is swept gets a value.
    pub fn is_gapless(&self) -> bool {
        self.needed == self.swept.max
    }
}

/// Bounds a little beyond `option`, since the samples may have missed the very farthest one.
fn with_margin(option: &[u64], parent: &[u64]) -> Vec<u64> {
    let bound = |(&coordinate, &parent): (&u64, &u64)| match coordinate {
        0 => 0,
        _ if coordinate <= parent => parent,
        _ => coordinate + coordinate / 32 + 4,
    };
    option.iter().zip(parent).map(bound).collect()
}

pub(crate) fn widen(max: &mut [u64], tuple: &[u64]) {
    max.iter_mut().zip(tuple).for_each(|(max, coordinate)| *max = (*max).max(*coordinate));
}
